package awk

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/value"
)

func textMembers() []*builtin.Decl {
	return []*builtin.Decl{
		hot("length(x: Any) -> Float", func(p *process, args []value.Value) value.Value {
			if a := asArray(args[0]); a != nil {
				return number(a.size)
			}
			return number(p.length(p.text(args[0])))
		}, "Counts the characters of a text, or the elements of an array.", `awk.length(1234.0)  #=> 4.0`),
		hot("substr(text: Any, start: Any, ...length: Any) -> String", (*process).substr,
			"Gives part of a text, counting from 1.", `awk.substr("hello", 2.0, 3.0)  #=> "ell"`),
		hot("index(text: Any, part: Any) -> Float", func(p *process, args []value.Value) value.Value {
			before, _, found := strings.Cut(p.folded(p.text(args[0])), p.folded(p.text(args[1])))
			if !found {
				return number(0)
			}
			return number(1 + p.length(before))
		}, "Gives the position of part in text, or 0.", `awk.index("hello", "l")  #=> 3.0`),
		hot("tolower(text: Any) -> String", func(p *process, args []value.Value) value.Value { return value.String(p.toLower(p.text(args[0]))) },
			"Gives text in lower case.", `awk.tolower("Ab")  #=> "ab"`),
		hot("toupper(text: Any) -> String", func(p *process, args []value.Value) value.Value {
			return value.String(p.mapLetters(p.text(args[0]), unicode.ToUpper))
		}, "Gives text in upper case.", `awk.toupper("Ab")  #=> "AB"`),
		hot("sprintf(format: Any, ...values: Any) -> String", func(p *process, args []value.Value) value.Value {
			return value.String(p.finish(p.format(p.scratch[:0], p.text(args[0]), args[1:])))
		}, "Gives what printf would write.", `awk.sprintf("%03d", 7.0)  #=> "007"`),
	}
}

// A character is a code point in a UTF-8 locale, and otherwise a byte.

func (p *process) length(text string) int {
	if !p.isUTF8 {
		return len(text)
	}
	if len(text) < smallText {
		return utf8.RuneCountInString(text)
	}
	return p.Runes.Count(text)
}

// prefixSize gives the bytes in the first characters of a text.
func (p *process) prefixSize(text string, count int) (size int) {
	if !p.isUTF8 || count >= len(text) {
		return min(count, len(text))
	}
	for ; count > 0 && size < len(text); count-- {
		_, width := utf8.DecodeRuneInString(text[size:])
		size += width
	}
	return size
}

func (p *process) substr(args []value.Value) value.Value {
	text, skipped := p.text(args[0]), max(p.integer(args[1]), 1)-1
	if p.isUTF8 {
		skipped = p.Runes.Offset(text, skipped) // which is quick when a loop walks along a long text
	}
	if text = text[min(skipped, len(text)):]; len(args) > 2 {
		text = text[:p.prefixSize(text, max(p.integer(args[2]), 0))]
	}
	return value.String(text)
}

func (p *process) toLower(text string) string { return p.mapLetters(text, unicode.ToLower) }

// mapLetters is [strings.Map], but keeps bytes that are not characters.
func (p *process) mapLetters(text string, change func(rune) rune) string {
	if len(text) > smallText && !p.reserve(len(text)) {
		return ""
	}
	var changed strings.Builder
	changed.Grow(len(text))
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if r < utf8.RuneSelf || p.isUTF8 && size > 1 {
			changed.WriteRune(change(r))
		} else {
			changed.WriteString(text[:size])
		}
		text = text[size:]
	}
	return changed.String()
}
