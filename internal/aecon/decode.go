package aecon

import (
	"fmt"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// A decoder's methods give values of no use once its allowance has an error.
type decoder struct {
	allowance
	text    string // what is left to read
	line    int
	records value.RecordBuilder
}

func (d *decoder) fail(format string, args ...any) value.Value {
	if d.err == nil {
		d.err = diag.New(diag.BadValue, "bad AECON at line %d: %s", d.line, fmt.Sprintf(format, args...))
	}
	return value.Null()
}

func (d *decoder) expected(what string) value.Value {
	if d.text == "" {
		return d.fail("expected %s, but nothing follows", what)
	}
	return d.fail("expected %s, but found %s", what, value.String(d.text))
}

func (d *decoder) document() value.Value {
	switch {
	case d.text == "":
		return value.Null()
	case strings.HasPrefix(d.text, "@handle "):
		d.err = diag.New(diag.BadValue, "this is the preview of a result, not all of it").WithHint("get the value with handle(id)")
		return value.Null()
	case strings.Contains(d.text, "\n") && d.text[0] != '[' && d.text[0] != '{':
		return d.table(0, false)
	}
	return d.cell(d.text, 0)
}

// cell reads text that is all one value.
func (d *decoder) cell(text string, depth int) value.Value {
	switch text[0] {
	case '"':
		return value.String(readText(text))
	case '[', '{':
		outer := d.text
		d.text = text
		v := d.value(depth, itemEnd)
		if d.skipSpace(); d.text != "" {
			d.expected("nothing after the value")
		}
		d.text = outer
		return v
	}
	return readBare(text)
}

// accept passes prefix, if it is next.
func (d *decoder) accept(prefix string) (found bool) {
	d.text, found = strings.CutPrefix(d.text, prefix)
	return found
}

func (d *decoder) skipSpace() {
	rest := strings.TrimLeft(d.text, " \t\n")
	d.line += strings.Count(d.text[:len(d.text)-len(rest)], "\n")
	d.text = rest
}

// value reads an inline value. bareEnd finds where one without quotes or brackets ends.
func (d *decoder) value(depth int, bareEnd func(text string) int) value.Value {
	d.skipSpace()
	switch {
	case !d.charge(2 * value.Size):
		return value.Null()
	case strings.HasPrefix(d.text, `"`):
		return value.String(d.quoted())
	case d.accept(openTable):
		d.line++
		return d.table(depth, true)
	case d.accept("["):
		return d.array(depth + 1)
	case d.accept("{"):
		return d.record(depth + 1)
	}
	bare := strings.TrimRight(d.text[:bareEnd(d.text)], " ")
	if bare == "" {
		return d.expected("a value")
	}
	d.text = d.text[len(bare):]
	return readBare(bare)
}

func (d *decoder) quoted() string {
	s, rest, ok := cutQuoted(d.text)
	if !ok {
		d.fail("the String %s has no closing quote, or has a bad escape", value.String(d.text))
	}
	d.text = rest
	return s
}

// within reports whether a container may be that deep.
func (d *decoder) within(depth int) bool {
	if depth > value.MaxDepth && d.err == nil {
		d.err = value.TooDeep()
	}
	return d.err == nil
}

// more passes what parts the members of a container, or else its closing bracket.
func (d *decoder) more(closer string, first bool) bool {
	before := len(d.text)
	if d.skipSpace(); d.accept(closer) {
		return false
	}
	if d.text == "" || !first && !d.accept(",") && len(d.text) == before {
		d.expected(closer)
	}
	d.skipSpace()
	return d.err == nil
}

func (d *decoder) array(depth int) value.Value {
	bareEnd := itemEnd
	if strings.HasPrefix(d.text, " ") {
		bareEnd = wordEnd
	}
	var items []value.Value
	for d.within(depth) && d.more("]", items == nil) {
		items = append(items, d.value(depth, bareEnd))
	}
	return value.Array(items)
}

func (d *decoder) record(depth int) value.Value {
	mark := d.records.Mark()
	for d.within(depth) && d.more("}", d.records.Mark() == mark) {
		key := d.text[:indexOrEnd(d.text, "=:}\n")]
		if strings.HasPrefix(d.text, `"`) {
			key = d.quoted()
		} else {
			d.text = d.text[len(key):]
		}
		switch d.skipSpace(); {
		case d.accept("="):
			d.records.Set(key, d.value(depth, fieldEnd))
		case d.accept(":"):
			d.records.Set(key, d.value(depth, itemEnd))
		default:
			d.expected("= after the key " + value.String(key).String())
		}
	}
	return d.records.BuildFrom(mark)
}

func itemEnd(text string) int { return indexOrEnd(text, ",]}\n") }

func wordEnd(text string) int { return indexOrEnd(text, ",]}\n ") }

// fieldEnd finds the closing brace, or the space before the next key.
func fieldEnd(text string) int {
	space := -1
	for i := range len(text) {
		switch c := text[i]; {
		case c == '}', c == '\n':
			return i
		case c == ' ':
			space = i
		case space >= 0 && (c == '=' || c == '"' && space == i-1):
			return space
		}
	}
	return len(text)
}

func indexOrEnd(text, chars string) int {
	if i := strings.IndexAny(text, chars); i >= 0 {
		return i
	}
	return len(text)
}
