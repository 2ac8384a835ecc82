package shparse

import (
	"strconv"

	"mvdan.cc/sh/v3/syntax"
)

// atModifier looks ahead for a colon and a modifier.
func (r *paramReader) atModifier() bool {
	if !r.at(":") {
		return false
	}
	i := 1
	for i > 0 && oneOf(r.peek(i), "gwfFW") {
		if i++; oneOf(r.peek(i-1), "FW") {
			i = r.argumentEnd(i)
		}
	}
	return i > 0 && (oneOf(r.peek(i), "aAcehlPqQrstu") || r.peek(i) == '&' && (r.braced || r.mode != asUnquoted))
}

func (r *paramReader) modifier() {
	var m ZshModifier
	for r.take(1); m.Name == 0 && !r.done(); {
		switch c := r.literal(1).Value[0]; c {
		case 'g':
			m.Global = true
		case 'f':
			m.Repeat = true
		case 'F':
			m.Times = r.flagNumber()
		case 'w':
			m.EachWord = true
		case 'W':
			m.EachWord, m.Sep = true, r.flagText()
		default:
			m.Name = c
		}
	}
	switch {
	case m.Name == 's':
		r.substitute(&m)
	case r.braced && oneOf(m.Name, "ht"):
		m.Count, _ = strconv.Atoi(r.literal(r.span(0, isDigit)).Value)
	}
	r.Modifiers = append(r.Modifiers, m)
}

// atEnd says whether the text that could be part of the expansion ends here.
func (r *paramReader) atEnd() bool {
	switch {
	case r.done():
		return true
	case r.braced:
		return r.at("}") && r.braces == 0
	case r.mode == asUnquoted:
		return isMeta(r.peek(0))
	}
	return r.at(`"`) && r.mode == asQuoted || r.at("}") && r.mode <= asQuotedValue
}

// substitute reads the /old/new/ of the modifier s.
func (r *paramReader) substitute(m *ZshModifier) {
	if r.atEnd() {
		r.fail(zshBadExpansion)
		return
	}
	delimiter, _ := r.delimiters(0)
	side := func() *syntax.Word {
		var b wordBuilder
		for !r.at(delimiter) && !r.atEnd() {
			switch {
			case r.at(`\`):
				r.keep(&b, "", 2)
			case r.mode == asUnquoted:
				r.braces = nested(r.braces, r.peek(0), '{', '}')
				r.part(&b, asUnquoted)
			default:
				r.part(&b, asQuotedValue)
			}
		}
		return r.nonEmpty(b.flush())
	}
	r.take(len(delimiter))
	if m.Old = side(); r.accept(delimiter) == "" {
		r.fail(zshBadExpansion)
	}
	m.New = side()
	if r.accept(delimiter) != "" && r.accept(":G") != "" {
		m.Global = true
	}
}
