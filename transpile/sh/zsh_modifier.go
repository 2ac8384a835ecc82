package sh

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/shparse"
)

func (e *zshExpansion) modify(m shparse.ZshModifier) {
	if m.Repeat || m.Times != nil || m.EachWord {
		name := e.temporary("text")
		each, once := *e, m
		each.value = operand{x: e.ident(name)}
		member, argument := "repeatedly", ast.Expr(nil)
		switch {
		case m.Times != nil:
			once.Times, argument = nil, e.wholeNumber(m.Times).x
		case m.Repeat:
			once.Repeat = false
		default:
			if once.EachWord, member = false, "each_word"; m.Sep != "" {
				argument = e.str(m.Sep)
			}
		}
		each.modify(once)
		e.apply(member, &ast.Func{Range: e.at, Params: []*ast.Param{{Range: e.at, Name: e.ident(name)}}, Body: each.value.x}, argument)
		return
	}
	switch m.Name {
	case 's', '&':
		e.substitute(m)
	case 'q':
		e.apply("quote", e.str("modifier"))
	case 'h', 't':
		var count ast.Expr
		if m.Count > 0 {
			count = e.int(int64(m.Count))
		}
		e.apply(map[byte]string{'h': "head", 't': "tail"}[m.Name], count)
	default:
		e.apply(map[byte]string{
			'a': "absolute", 'A': "resolved", 'P': "real_path", 'c': "program", 'e': "extension", 'r': "root",
			'l': "lower", 'u': "upper", 'Q': "unquote",
		}[m.Name])
	}
}

// substitute is :s/old/new/. Where it leaves something out, the last one in the source has it.
func (e *zshExpansion) substitute(m shparse.ZshModifier) {
	if m.Name == '&' {
		m.New = e.lastSubstitution.New
	}
	if m.Name == '&' || outline(m.Old.Parts) == "" {
		m.Old = e.lastSubstitution.Old
	}
	if m.Old == nil {
		e.value = operand{x: e.call("zsh.fail", e.str("no previous substitution"), e.bool(false))}
		return
	}
	e.lastSubstitution = m
	old := func() []piece { return e.side(m.Old, e.mayBeOn("histsubstpattern")) }
	var with []piece
	for _, p := range e.side(m.New, !e.site.isQuoted() || e.mayBeOn("histsubstpattern")) {
		if !p.isBare() {
			with = append(with, p)
			continue
		}
		for i, between := range strings.Split(p.literal, "&") {
			if i > 0 {
				with = append(with, old()...)
			}
			with = append(with, piece{literal: between})
		}
	}
	var all ast.Expr
	if m.Global {
		all = e.bool(true)
	}
	e.apply("substitute", e.text(old()), e.text(with), all)
}

// side lowers the old or the new text of :s. Unless it expands, a parameter in it is the text that is written.
func (e *zshExpansion) side(w *syntax.Word, expands bool) (pieces []piece) {
	for _, part := range w.Parts {
		if _, isParameter := part.(*syntax.ParamExp); isParameter && !expands {
			pieces = append(pieces, piece{literal: e.written(part), quoted: true})
		} else {
			pieces = append(pieces, e.zshPieces([]syntax.WordPart{part}, site{unquoted, true})...)
		}
	}
	return pieces
}
