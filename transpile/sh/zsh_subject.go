package sh

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/name"
	"github.com/ish-lang/ish/transpile/internal/shparse"
)

func isEvery(s *shparse.ZshSubscript) bool {
	return s.From.Flags == nil && s.To == nil && (s.Key.Lit() == "@" || s.Key.Lit() == "*")
}

// fetch gives the expansion its first value: that of its subject, under its subscripts.
func (e *zshExpansion) fetch() {
	required := e.needsValue()
	subscripts := e.Subscripts
	if e.Name == "@" {
		e.apart = true
	}
	switch inner := e.indirection(); {
	case e.has("P"):
		e.value, subscripts = e.subject(e.Name, subscripts, true, false)
		e.subscript(subscripts)
		e.apart = e.has("@")
		e.value, subscripts = e.lookUp(e.asText(e.joined(piece{operand: e.value})), "", nil, required, true)
	case inner != nil: // the subscripts and flags work on the variable itself, which may be an association
		inner.value, inner.Subscripts = inner.subject(inner.Name, inner.Subscripts, true, false)
		inner.subscript(inner.Subscripts)
		e.value, subscripts = e.lookUp(e.asText(e.joined(piece{operand: inner.value})), "", subscripts, required, true)
	default:
		e.value, subscripts = e.subject(e.Name, subscripts, required, true)
	}
	e.subscript(subscripts)
}

// needsValue reports whether it cannot tell an unset subject from an empty one.
func (e *zshExpansion) needsValue() bool {
	return !e.IsSet && !isConditional(e.Op) && !strings.HasPrefix(e.Op, ":^")
}

// indirection gives the subject if that is ${(P)…} and no more.
func (e *zshExpansion) indirection() *zshExpansion {
	node, ok := e.Nested.(*syntax.ParamExp)
	if !ok {
		return nil
	}
	inner := &zshExpansion{translator: e.translator, ZshParam: new(*e.Param(node)), node: node, site: e.site}
	if inner.Bad != "" || !inner.has("P") || !inner.hasOnly("P") || inner.Op != "" || inner.Length || inner.IsSet || inner.Modifiers != nil || inner.Split != syntax.OptUnset {
		return nil
	}
	return inner
}

// subject gives the value of a name or of what is nested, and the subscripts that it has not used. Flags apply if it is final.
func (e *zshExpansion) subject(name string, subscripts []*shparse.ZshSubscript, required, final bool) (operand, []*shparse.ZshSubscript) {
	switch plain := subscripts == nil && (!final || !e.has("t")); {
	case e.Nested != nil:
		return e.nested(), subscripts
	case name == "":
		return operand{x: e.str("")}, subscripts
	case (name == "@" || name == "*") && (plain || len(subscripts) == 1 && isEvery(subscripts[0])):
		return operand{x: e.call("zsh.args"), kind: list}, subscripts
	case name == "#" && plain:
		return operand{e.call("zsh.count"), integer, smallBits}, nil
	case name == "?" && plain:
		return operand{e.call("zsh.status"), integer, smallBits}, nil
	case name == "LINENO" && plain && !e.fragment:
		return operand{e.int(e.lineNumber(e.node)), integer, smallBits}, nil
	case isDigits(name) && plain && required && len(name) < 10:
		n, _ := strconv.ParseInt(name, 10, 64)
		return operand{x: e.call("zsh.arg", e.int(n))}, nil
	}
	return e.lookUp(e.str(name), name, subscripts, required, final)
}

func (e *zshExpansion) nested() operand {
	in := unquoted
	if e.site.isQuoted() {
		in = inQuotedBraces
	}
	pieces := e.zshPieces([]syntax.WordPart{e.Nested}, site{setting: in})
	if len(pieces) == 1 && pieces[0].x != nil && !pieces[0].quoted && e.GlobSubst == syntax.OptUnset {
		e.wild = true
	}
	if _, isOutput := e.Nested.(*syntax.CmdSubst); isOutput && pieces[0].handling&split != 0 { // an array even if it is one word
		return operand{x: e.call("zsh.split", pieces[0].x), kind: list}
	}
	return e.nestedValue(pieces)
}

// lookUp reads a variable, with its first subscript. Its name is known, unless that is computed.
func (e *zshExpansion) lookUp(named ast.Expr, known string, subscripts []*shparse.ZshSubscript, required, final bool) (operand, []*shparse.ZshSubscript) {
	if final && e.has("t") {
		if known != "" {
			e.byName(known, e.node)
		}
		if isConditional(e.Op) {
			return operand{x: e.call("zsh.nonempty", e.call("zsh.type_of", named)), kind: textOrList}, subscripts
		}
		return operand{x: e.call("zsh.type_of", named)}, subscripts
	}
	var v *variable
	if name.IsValid(known) {
		if v = e.variable(known); required && len(subscripts) > 0 && !isEvery(subscripts[0]) && subscripts[0].To == nil && e.facts.mayTurnOn["nounset"] {
			e.byName(known, e.node)
		}
		if x := e.own(v, e.node); x != nil {
			return operand{x, v.kind(), v.bits()}, subscripts
		}
	}
	result := operand{kind: textOrList}
	var key ast.Expr
	switch first := subscripts[:min(len(subscripts), 1)]; {
	case len(first) == 0:
	case isEvery(first[0]):
		if e.mayBeOn("ksharrays") {
			key = e.record(field{"all", e.bool(true)})
		}
	default:
		mayBeKey := known == "" || e.mayBeAssociation(known)
		if key, subscripts = e.zshKey(first[0], mayBeKey), subscripts[1:]; isOneElement(first[0], mayBeKey) {
			result.kind = text
		}
	}
	if known != "" && e.isScalar(known) {
		result.kind = text
	}
	reader := map[kind]string{text: "var", textOrList: "value"}[result.kind]
	switch keyed := final && (known == "" || !e.isScalar(known)); {
	case keyed && e.has("k"):
		reader, result.kind = map[bool]string{true: "pairs", false: "keys"}[e.has("v")], textOrList
	case keyed && e.has("v") && key != nil:
		reader, result.kind = "values", textOrList
	case !required:
		reader = "get"
	}
	if result.x = e.call("zsh."+reader, named, key); v != nil {
		if reader == "keys" || reader == "pairs" || reader == "values" {
			e.byName(known, e.node)
		}
		e.asked(result.x, v, e.node)
	}
	return result, subscripts
}

// subscript applies subscripts to the value.
func (e *zshExpansion) subscript(subscripts []*shparse.ZshSubscript) {
	for _, s := range subscripts {
		switch {
		case isEvery(s):
			e.apart = e.apart || s.Key.Lit() == "@"
		case s.To != nil:
			e.apply("at", e.zshKey(s, false))
		case !e.needsValue():
			e.become(text, "element", e.zshKey(s, false))
		default:
			e.become(text, "at", e.zshKey(s, false))
		}
	}
}

// isOneElement reports whether a subscript cannot give an array, as any search of an association does.
func isOneElement(s *shparse.ZshSubscript, mayBeKey bool) bool {
	return s.To == nil && (!mayBeKey || !s.From.Has("rRiIkK"))
}
