package ps

import (
	"strconv"
	"strings"
)

const formatException = "System.FormatException"

// Format gives the text of v in a format such as "N2". A value that has no formats ignores it.
func Format(c *Context, v Value, format string) (string, error) {
	if formattable, ok := v.(Formattable); ok {
		return formattable.Format(format)
	}
	if IsNumber(v) {
		return formatNumber(c, v, format)
	}
	if TypeOf(v) == CustomObjectType {
		return Text(c, v)
	}
	return ToString(c, v)
}

// FormatAll is String.Format: it fills in each {index,width:format}.
func FormatAll(c *Context, template string, args []Value) (string, error) {
	var out strings.Builder
	for at := 0; ; {
		brace := strings.IndexAny(template[at:], "{}")
		if brace < 0 {
			return pairSurrogates(out.String() + template[at:]), nil
		}
		out.WriteString(template[at : at+brace])
		at += brace + 1
		if at < len(template) && template[at] == template[at-1] {
			out.WriteByte(template[at])
			at++
			continue
		}
		if template[at-1] == '}' {
			return "", badTemplate(at, "Unexpected closing brace without a corresponding opening brace.")
		}
		p := placeholder{template: template, at: at}
		text, err := p.fill(c, args)
		if err != nil {
			return "", err
		}
		out.WriteString(text)
		at = p.at
	}
}

// A placeholder reads what follows an opening brace.
type placeholder struct {
	template string
	at       int
	err      error
}

func (p *placeholder) fill(c *Context, args []Value) (string, error) {
	index, width, format := p.read()
	if p.err != nil {
		return "", p.err
	}
	if index >= len(args) {
		return "", Fail(formatException, "Index (zero based) must be greater than or equal to zero and less than the size of the argument list.")
	}
	text, err := Format(c, args[index], format)
	if err == nil {
		err = c.reserve(len(text)+max(width, -width), 1)
	}
	if err != nil || width == 0 {
		return text, err
	}
	padding := strings.Repeat(" ", max(0, max(width, -width)-Length(c, text)))
	if width < 0 {
		return text + padding, nil
	}
	return padding + text, nil
}

func (p *placeholder) read() (index, width int, format string) {
	index = p.number()
	if p.span(" "); p.take(',') {
		if p.span(" "); p.take('-') {
			width = -p.number()
		} else {
			width = p.number()
		}
		p.span(" ")
	}
	if p.take(':') {
		start := p.at
		for p.at < len(p.template) && p.template[p.at] != '}' && p.template[p.at] != '{' {
			p.at++
		}
		format = p.template[start:p.at]
	}
	if !p.take('}') {
		p.fail(endsEarly)
	}
	return index, width, format
}

const endsEarly = "Format item ends prematurely."

func (p *placeholder) fail(reason string) {
	if p.at == len(p.template) {
		reason = endsEarly
	}
	if p.err == nil {
		p.err = badTemplate(p.at, reason)
	}
}

func (p *placeholder) take(b byte) bool {
	found := p.at < len(p.template) && p.template[p.at] == b
	if found {
		p.at++
	}
	return found
}

func (p *placeholder) span(of string) string {
	start := p.at
	p.at = len(p.template) - len(strings.TrimLeft(p.template[start:], of))
	return p.template[start:p.at]
}

func (p *placeholder) number() int {
	n, err := strconv.ParseInt(p.span("0123456789"), 10, 32)
	if err != nil {
		p.fail("Expected an ASCII digit.")
	}
	return int(n)
}

func badTemplate(offset int, reason string) error {
	return Fail(formatException, "Input string was not in a correct format. Failure to parse near offset %d. %s", offset, reason)
}
