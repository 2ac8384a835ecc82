package shparse

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// subscript reads [ … ] after a parameter.
func (r *paramReader) subscript() {
	r.take(1)
	groups := 0
	var quote byte
	subscript := r.zshSubscript(func() bool {
		c := r.peek(0)
		switch {
		case r.braced:
			groups = nested(groups, c, '{', '}') + choose(c == '}' && groups == 0, -1, 0)
			return groups < 0
		case r.mode != asUnquoted:
			return r.atEnd()
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case groups == 0 && c != '(':
			return isMeta(c)
		default:
			groups = nested(groups, c, '(', ')')
		}
		return false
	})
	if r.accept("]") == "" {
		r.fail("invalid subscript")
	}
	r.Subscripts = append(r.Subscripts, subscript)
}

// zshSubscript reads up to the closing bracket, unless cut says that the word ends first.
func (p *zshParser) zshSubscript(cut func() bool) *ZshSubscript {
	brackets, groups := 0, 0
	index := func(flags []ZshFlag, stops string) ZshIndex {
		mode := asKey
		if flagged := (ZshIndex{Flags: flags}); flagged.Has("rRiI") && !flagged.Has("e") {
			mode = asKeyPattern
		}
		return ZshIndex{Flags: flags, Word: p.text(mode, func() bool {
			c := p.peek(0)
			if brackets == 0 && (c == ']' || groups == 0 && oneOf(c, stops)) {
				return true
			}
			brackets, groups = nested(brackets, c, '[', ']'), nested(groups, c, '(', ')')
			return cut()
		})}
	}
	s := &ZshSubscript{From: index(p.subscriptFlags(), ",")}
	s.Key = s.From.Word
	if comma := p.here(); p.accept(",") != "" {
		flags := p.subscriptFlags()
		between := &syntax.Lit{ValuePos: position(comma), ValueEnd: p.pos(), Value: string(p.out[comma:])}
		to := index(flags, "")
		s.To, s.Key = &to, wordOf(slices.Concat(s.From.Word.Parts, []syntax.WordPart{between}, to.Word.Parts)...)
	}
	return s
}

// Has reports whether one of its flags is among some letters.
func (i ZshIndex) Has(letters string) bool {
	return slices.ContainsFunc(i.Flags, func(f ZshFlag) bool { return strings.Contains(letters, f.Name) })
}

// parts gives all that is expanded in a subscript, each thing once.
func (s *ZshSubscript) parts() (parts []syntax.WordPart) {
	numbers := func(index *ZshIndex) {
		for _, flag := range index.Flags {
			if flag.Number != nil {
				parts = append(parts, flag.Number.Parts...)
			}
		}
	}
	if numbers(&s.From); s.To != nil {
		numbers(s.To)
	}
	return append(parts, s.Key.Parts...)
}

func (p *zshParser) subscriptFlags() []ZshFlag {
	if !p.atSubscriptFlags() {
		return nil
	}
	r := paramReader{zshParser: p, ZshParam: &ZshParam{}}
	for p.take(1); !p.done() && p.accept(")") == ""; {
		flag := ZshFlag{Name: p.literal(1).Value}
		switch flag.Name {
		case "s":
			flag.Args = []string{r.flagText()}
		case "n", "b":
			flag.Number = r.flagNumber()
		}
		r.Flags = append(r.Flags, flag)
	}
	return r.Flags
}

// atSubscriptFlags tells flags from a parenthesis of arithmetic or of a key.
func (p *zshParser) atSubscriptFlags() bool {
	if !p.at("(") {
		return false
	}
	i := 1
	for i > 0 && oneOf(p.peek(i), "wpfrRiIkKenbs") {
		if i++; oneOf(p.peek(i-1), "nbs") {
			i = p.argumentEnd(i)
		}
	}
	return i > 1 && p.peek(i) == ')'
}
