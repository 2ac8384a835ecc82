package sh

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
)

// isConditional reports whether an operator asks if its subject is set.
func isConditional(op string) bool { return strings.ContainsAny(op, "-+=?") }

// isFinalChoice reports whether the word of - or + goes unchanged into the word around it.
func (e *zshExpansion) isFinalChoice() bool {
	if e.site.single && (e.site.isQuoted() || e.Nested != nil || e.Word == nil || !strings.ContainsAny(outline(e.Word.Parts), "*?[(|<#^")) {
		return false // one text is enough, unless it may be part of a pattern
	}
	return (strings.HasSuffix(e.Op, "-") || strings.HasSuffix(e.Op, "+")) && e.hasOnly("@Pkvt") && !e.Length && !e.IsSet &&
		e.RcExpand != syntax.OptOn && (e.Split != syntax.OptOn || !e.site.isQuoted())
}

// choice gives the pieces of such an expansion, if one value cannot stand for both the subject and the word.
func (e *zshExpansion) choice() (pieces []piece, needed bool) {
	isPlain := !contains(e.Word, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Lit:
			return !e.site.isQuoted() && strings.ContainsAny(n.Value, "*?[(|<#^{ ")
		case *syntax.SglQuoted, *syntax.DblQuoted, *syntax.CmdSubst:
			return !e.site.isQuoted()
		case *syntax.ParamExp:
			z := e.Param(n)
			return !e.isScalar(z.Name) || z.Nested != nil || z.Flags != nil || z.Split == syntax.OptOn || z.GlobSubst == syntax.OptOn
		}
		return false
	})
	if isPlain && e.Split != syntax.OptOn {
		return nil, false
	}
	e.fetch()
	condition := e.binary(e.found(), ast.Ne, e.null())
	word := e.splitOperand()
	var nothing []piece
	if e.site.isQuoted() {
		nothing = []piece{{quoted: true}}
		word = merged(append(word, nothing...))
	}
	if strings.HasSuffix(e.Op, "+") {
		return []piece{{choice: &choice{condition, word, nothing}}}, true
	}
	if e.Nested != nil { // it must not be expanded twice
		return []piece{e.eitherWord(word)}, true
	}
	e.Op = "" // now it is known to be set
	e.fetch()
	e.joinInQuotes()
	e.regroup()
	return []piece{{choice: &choice{condition, []piece{e.piece()}, word}}}, true
}

// eitherWord gives the value that has been found, or else what a word expands to.
func (e *zshExpansion) eitherWord(word []piece) piece {
	fallback := operand{x: e.str("")}
	if len(word) > 0 {
		fallback = e.fields(word)
	}
	e.value = operand{x: e.binary(e.value.x, ast.Coalesce, fallback.x), kind: textOrList}
	e.regroup()
	return e.piece()
}

// found makes the value null where the word is to be used.
func (e *zshExpansion) found() ast.Expr {
	if e.value.kind == integer {
		e.value = operand{x: e.asText(e.value)}
	}
	if e.joinInQuotes(); strings.HasPrefix(e.Op, ":") {
		e.apply("nonempty")
	}
	return e.value.x
}

// conditional is ${name:-word} and its kin.
func (e *zshExpansion) conditional() {
	e.joinInQuotes()
	subject := e.value
	found := e.found()
	var word operand
	switch e.Op[len(e.Op)-1] {
	case '?':
		message := e.operand(e.Word, true)
		if written, isConstant := constant(message); isConstant && written == "" {
			message = []piece{{literal: "parameter not set"}}
		}
		word.x = e.call("zsh.fail", e.text(append([]piece{{literal: e.Name + ": "}}, message...)))
	case '=':
		word = e.assigned()
	default:
		word = e.nestedValue(e.operand(e.Word, false))
	}
	if word.kind == integer {
		word = operand{x: e.asText(word)}
	}
	literal, isLiteral := word.x.(*ast.String)
	switch {
	case e.Op == "::=", e.Op == ":-" && e.Name == "" && e.Nested == nil:
		e.value = word
	case strings.HasSuffix(e.Op, "+"):
		e.value = operand{x: e.choose(e.binary(found, ast.Ne, e.null()), word.x, e.str("")), kind: eitherKind(word.kind, text)}
	case isLiteral && subject.kind == text:
		e.value.x = e.defaulted(subject.x, literal, strings.HasPrefix(e.Op, ":"))
	default:
		e.value = operand{x: e.binary(found, ast.Coalesce, word.x), kind: eitherKind(e.value.kind, word.kind)}
	}
}

func eitherKind(a, b kind) kind {
	if a == b {
		return a
	}
	return textOrList
}

// splitOperand lowers a word of which whatever is not quoted may be split, even its literal text.
func (e *zshExpansion) splitOperand() []piece {
	pieces := e.operand(e.Word, false)
	for i, p := range pieces {
		isSpaced := p.isBare() && strings.ContainsAny(p.literal, " \t\n:")
		if isSpaced && (e.Split == syntax.OptOn || e.mayBeOn("shwordsplit")) {
			p = piece{operand: operand{x: e.str(p.literal)}, handling: elided | optional}
		}
		if p.handling&elided != 0 && e.Split == syntax.OptOn {
			p.handling = p.handling&^optional | split
		}
		pieces[i] = p
	}
	return pieces
}

// assigned gives the assignment of ${name=word}.
func (e *zshExpansion) assigned() operand {
	var value operand
	if e.assignsArray() {
		if value = e.nestedValue(e.splitOperand()); e.has("sf0") {
			value.x = e.call("zsh.split_at", value.x, e.separator("sf0"))
		} else if e.Split == syntax.OptOn && e.site.isQuoted() {
			value.x = e.call("zsh.split", value.x)
		}
		value = operand{x: e.call("zsh.all", value.x), kind: list}
	} else {
		value.x = e.text(e.operand(e.Word, true))
	}
	var target, key ast.Expr = e.str(e.Name), nil
	switch {
	case e.has("P"):
		named := *e
		named.value, _ = e.subject(e.Name, e.Subscripts, true, false)
		target = e.asText(e.joined(piece{operand: named.value}))
	case e.Nested != nil || e.Name == "":
		return operand{x: e.call("zsh.fail", e.str("not an identifier: "), e.bool(false))}
	case e.Subscripts != nil && !isEvery(e.Subscripts[0]):
		key = e.zshKey(e.Subscripts[0], e.mayBeAssociation(e.Name))
	}
	if e.byName(e.Name, e.node); e.count("A") > 1 {
		value.x = e.call("zsh.associate", target, value.x)
	} else {
		value.x = e.call("zsh.assign", target, value.x, key)
	}
	return value
}
