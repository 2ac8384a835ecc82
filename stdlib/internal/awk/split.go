package awk

import (
	"math"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/internal/value"
)

// A splitter is a way to divide a text into fields.
type splitter struct {
	kind    splitKind
	pattern string
	columns []column
}

type splitKind uint8

const (
	atBlanks splitKind = iota
	atByte
	atRegex
	byCharacter
	byContent // the pattern matches the fields, as FPAT does
	byWidth
)

type column struct{ skip, width int }

// splitterAt reads a separator as FS is read.
func (p *process) splitterAt(separator string) splitter {
	switch {
	case separator == " ":
		return splitter{kind: atBlanks}
	case separator == "":
		return splitter{kind: byCharacter}
	case len(separator) == 1:
		return splitter{kind: atByte, pattern: separator}
	}
	p.regex(separator) // a bad one is reported now
	return splitter{kind: atRegex, pattern: separator}
}

// columns reads FIELDWIDTHS.
func (p *process) columns(widths string) (columns []column) {
	for word := range strings.FieldsSeq(widths) {
		skip, width, skips := strings.Cut(word, ":")
		if !skips {
			skip, width = "0", word
		}
		if width == "*" {
			width = strconv.Itoa(math.MaxInt32)
		}
		before, skipErr := strconv.ParseUint(skip, 10, 31)
		size, widthErr := strconv.ParseUint(width, 10, 31)
		if skipErr != nil || widthErr != nil {
			p.failf(diag.BadArg, "invalid FIELDWIDTHS value, for field %d, near `%s'", len(columns)+1, word)
		}
		columns = append(columns, column{int(before), int(size)})
	}
	return columns
}

func (p *process) addField(fields []value.Value, text string) []value.Value {
	if len(fields) == cap(fields) && !p.reserve(2*value.Size*len(fields)) {
		return fields
	}
	return append(fields, fromInput(text))
}

func isBlank(c byte) bool { return c <= ' ' && (c == ' ' || c == '\t' || c == '\n') }

// splitAtBlanks adds fields until there are count, and gives what is left.
func (p *process) splitAtBlanks(fields []value.Value, text string, count int) (_ []value.Value, rest string, isDone bool) {
	i := 0
	for len(fields) < count {
		for i < len(text) && isBlank(text[i]) {
			i++
		}
		if i == len(text) {
			return fields, "", true
		}
		start := i
		for i < len(text) && !isBlank(text[i]) {
			i++
		}
		fields = p.addField(fields, text[start:i])
	}
	return fields, text[i:], false
}

func (p *process) splitAtByte(fields []value.Value, text string, separator byte, count int) (_ []value.Value, rest string, isDone bool) {
	for len(fields) < count {
		end := strings.IndexByte(text, separator)
		if end < 0 {
			return p.addField(fields, text), "", true
		}
		fields, text = p.addField(fields, text[:end]), text[end+1:]
	}
	return fields, text, false
}

// split divides a whole text. If gaps is not nil, it gets what follows each field, and at 0 what comes before the first.
func (p *process) split(fields []value.Value, text string, s splitter, gaps *array) []value.Value {
	if text == "" {
		return fields
	}
	if gaps == nil && s.kind == atBlanks {
		fields, _, _ = p.splitAtBlanks(fields, text, math.MaxInt)
		return fields
	}
	if gaps == nil && s.kind == atByte {
		fields, _, _ = p.splitAtByte(fields, text, s.pattern[0], math.MaxInt)
		return fields
	}
	used := 0
	addGap := func(end int) {
		if gaps != nil && (end > used || s.kind == byContent || len(fields) > 0 && s.kind == byCharacter && end < len(text)) {
			*p.slot(gaps, value.Int(len(fields))) = fromInput(text[used:end])
		}
	}
	p.eachField(text, s, func(start, end int) {
		addGap(start)
		fields, used = p.addField(fields, text[start:end]), end
	})
	addGap(len(text))
	return fields
}

func (p *process) eachField(text string, s splitter, found func(start, end int)) {
	at := 0
	switch s.kind {
	case byCharacter:
		for at < len(text) {
			end := at + p.prefixSize(text[at:], 1)
			found(at, end)
			at = end
		}
	case byWidth:
		for _, c := range s.columns {
			if at += p.prefixSize(text[at:], c.skip); at < len(text) {
				end := at + p.prefixSize(text[at:], c.width)
				found(at, end)
				at = end
			}
		}
	case byContent:
		p.eachMatch(p.regex(s.pattern), text, found)
	case atBlanks:
		p.eachMatch(p.regex("[^ \t\n]+"), text, found)
	case atByte, atRegex:
		if s.kind == atByte {
			s.pattern = ere.Quote(s.pattern)
		}
		p.eachMatch(p.regex(s.pattern), text, func(start, end int) {
			if end > start {
				found(at, start)
				at = end
			}
		})
		found(at, len(text))
	}
}

// splitInto is split and patsplit.
func (p *process) splitInto(args []value.Value, s splitter) value.Value {
	var gaps *array
	if len(args) > 3 && !args[3].IsNull() {
		gaps = p.array(args[3])
		gaps.fill(nil)
	}
	text, target := p.text(args[0]), p.array(args[1])
	if target == gaps {
		p.failf(diag.BadArg, "cannot use the same array for the fields and their separators")
		return value.Null()
	}
	target.fill(p.split(target.emptied(), text, s, gaps))
	return number(target.size)
}
