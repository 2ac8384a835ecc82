package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/shparse"
)

// A zshExpansion is a parameter expansion on its way through Zsh's rules, each of which wraps the value in a call.
type zshExpansion struct {
	*translator
	*shparse.ZshParam
	node  *syntax.ParamExp
	site  site
	value operand

	apart    bool // quotes do not join its elements
	handling handling
	wild     bool
}

// zshParameter lowers $name and ${…}.
func (t *translator) zshParameter(node *syntax.ParamExp, at site) []piece {
	return t.orUnbraced(node, at, t.expansionOf(new(*t.Param(node)), node, at))
}

func (t *translator) expansionOf(z *shparse.ZshParam, node *syntax.ParamExp, at site) []piece {
	e := &zshExpansion{translator: t, ZshParam: z, node: node, site: at}
	if e.Bad != "" {
		return []piece{{operand: operand{x: t.call("zsh.fail", t.str(e.Bad), t.bool(false))}, quoted: true}}
	}
	e.apart, e.wild = e.has("@"), e.GlobSubst == syntax.OptOn && !at.isQuoted()
	if !at.isQuoted() {
		e.handling = elided
	}
	if e.isFinalChoice() {
		if pieces, ok := e.choice(); ok {
			return pieces
		}
	}
	e.fetch()
	e.operate()
	e.measure()
	e.regroup()
	e.transform()
	return []piece{e.piece()}
}

func (e *zshExpansion) piece() piece {
	if e.value.kind == integer {
		return piece{operand: e.value, quoted: true}
	}
	if e.handling == elided && e.isFilled(e.value.x) && !e.mayBeOn("shwordsplit", "globsubst") {
		e.handling = 0
	}
	several := e.value.kind >= list || e.handling&split != 0
	if e.RcExpand == syntax.OptOn && several {
		e.handling |= crossed
	}
	switch {
	case e.RcExpand == syntax.OptOff, e.Split == syntax.OptOff, e.GlobSubst == syntax.OptOff:
	case e.site.isQuoted() || e.has("sf0lr"):
		if several && e.facts.mayTurnOn["rcexpandparam"] {
			e.handling |= optional
		}
	case e.mayBeOn("globsubst"), !e.site.single && e.mayBeOn("shwordsplit", "rcexpandparam"):
		e.handling |= optional
	}
	return piece{operand: e.value, quoted: !e.wild, handling: e.handling}
}

// orUnbraced adds what $name[…] and $name:x mean under KSH_ARRAYS, where the expansion ends with the name.
func (t *translator) orUnbraced(node *syntax.ParamExp, at site, usual []piece) []piece {
	z, written := t.Param(node), t.written(node)
	rest, unbraced := strings.CutPrefix(written, "$"+z.Name)
	if !unbraced || rest == "" || z.Name == "" || strings.ContainsAny(rest, "$`") || !t.facts.mayTurnOn["ksharrays"] {
		return usual
	}
	plain := append(t.expansionOf(&shparse.ZshParam{Name: z.Name}, node, at), zshText(rest, at.setting)...)
	return []piece{{choice: &choice{t.call("zsh.is", t.str("-o"), t.str("ksharrays")), plain, usual}}}
}

// count gives how many of the flags are among some letters.
func (e *zshExpansion) count(letters string) (n int) {
	for _, f := range e.Flags {
		if strings.Contains(letters, f.Name) {
			n++
		}
	}
	return n
}

func (e *zshExpansion) has(letters string) bool { return e.count(letters) > 0 }

// hasOnly reports whether there are no flags but these.
func (e *zshExpansion) hasOnly(letters string) bool { return e.count(letters) == len(e.Flags) }

// last gives the last flag that is among some letters, or nil.
func (e *zshExpansion) last(letters string) *shparse.ZshFlag {
	for i, f := range slices.Backward(e.Flags) {
		if strings.Contains(letters, f.Name) {
			return &e.Flags[i]
		}
	}
	return nil
}

// apply passes the value through a member that gives the same kind.
func (e *zshExpansion) apply(member string, args ...ast.Expr) {
	if e.value.kind == integer {
		e.value = operand{x: e.asText(e.value)}
	}
	e.value.x = e.call("zsh."+member, append([]ast.Expr{e.value.x}, args...)...)
}

func (e *zshExpansion) become(k kind, member string, args ...ast.Expr) {
	e.apply(member, args...)
	e.value.kind, e.value.bits = k, smallBits
}

// join makes one text of an array, with the separator of the flags or else that of IFS.
func (e *zshExpansion) join() {
	if e.value.kind < list {
		return
	}
	if calleeOf(e.value.x) == "value" && !e.has("jF") {
		e.value = e.joined(piece{operand: e.value})
		return
	}
	e.become(text, "join", e.separator("jF"))
}

// joinInQuotes is Zsh's rule that double quotes join an array before any operator sees it.
func (e *zshExpansion) joinInQuotes() {
	switch {
	case !e.site.isQuoted() || e.apart || e.Length || e.IsSet || e.value.kind < list:
	case e.needsValue():
		e.join()
	default:
		e.become(text, "joined", e.separator("jF"))
	}
}

// measure is the rules for ${+name}, (#) and ${#name}.
func (e *zshExpansion) measure() {
	if e.IsSet {
		e.value = operand{e.call("zsh.is_set", e.value.x), integer, 1}
	}
	if e.has("#") {
		e.evaluatesText()
		e.apply("character")
	}
	call, _ := e.value.x.(*ast.Call)
	switch unit := e.last("cwW"); {
	case !e.Length:
	case unit != nil && unit.Name == "c":
		e.become(text, "join", orElse(e.separator("jF"), e.str(" ")))
		e.become(integer, "length")
	case unit != nil:
		e.become(integer, "word_count", orElse(e.separator("sf0"), e.null()), e.bool(unit.Name == "W"))
	case e.has("m") && e.value.kind < list:
		e.become(integer, "width")
	case calleeOf(e.value.x) == "args":
		e.value = operand{e.call("zsh.count"), integer, smallBits}
	case calleeOf(e.value.x) == "value" && len(call.Args) == 1: // without copying the elements
		e.value = operand{e.renamed(call, "zsh.count"), integer, smallBits}
	case e.value.kind == list:
		e.value = operand{e.call("len", e.value.x), integer, smallBits}
	default:
		e.become(integer, "length")
	}
}

func orElse(x, otherwise ast.Expr) ast.Expr {
	if x == nil {
		return otherwise
	}
	return x
}
