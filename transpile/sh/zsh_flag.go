package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/name"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/transpile/internal/shparse"
)

// flagText gives the argument of a flag. After (p) it has escapes, or is the value of a variable.
func (t *translator) flagText(written string, escaped bool) ast.Expr {
	if !escaped {
		return t.str(written)
	}
	if variable, ok := strings.CutPrefix(written, "$"); ok && name.IsValid(variable) {
		return t.call("zsh.var", t.str(t.byName(variable, nil)))
	}
	text, _ := quote.AppendZshDecoded(nil, written, quote.ZshDollar)
	return t.str(string(text))
}

// follows reports whether an odd number of some flag comes before another.
func (e *zshExpansion) follows(f *shparse.ZshFlag, name string) (on bool) {
	for i := 0; &e.Flags[i] != f; i++ {
		on = on != (e.Flags[i].Name == name)
	}
	return on
}

func (e *zshExpansion) argument(f *shparse.ZshFlag, i int) ast.Expr {
	return e.flagText(f.Args[i], e.follows(f, "p"))
}

// separator gives the text that the last of some flags joins with or splits at, or nil.
func (e *zshExpansion) separator(letters string) ast.Expr {
	switch f := e.last(letters); {
	case f == nil:
		return nil
	case f.Name == "0":
		return e.str("\x00")
	case f.Args == nil:
		return e.str("\n")
	default:
		return e.argument(f, 0)
	}
}

// assignsArray reports whether it is ${(A)name=word}, which splits before it assigns.
func (e *zshExpansion) assignsArray() bool { return e.has("A") && strings.HasSuffix(e.Op, "=") }

// regroup is the rules that join and split by force.
func (e *zshExpansion) regroup() {
	splits := (e.has("sf0") || e.Split == syntax.OptOn) && !e.site.single && !e.Length && !e.assignsArray()
	if j := e.last("j"); j != nil && e.follows(j, "~") && !e.site.isQuoted() && !e.wild {
		e.apply("literal")
		e.wild = true
	}
	if e.has("jF") || !e.has("@") && (splits || e.site.single) {
		e.join()
	}
	switch {
	case !splits:
		if e.has("LUCqQbuoOinalr") && e.Split == syntax.OptUnset && !e.site.isQuoted() && !e.site.single && !e.Length && e.mayBeOn("shwordsplit") {
			e.become(textOrList, "split_by_option")
		}
		return
	case e.has("sf0"):
		e.become(textOrList, "split_at", e.separator("sf0"))
	case e.hasOnly("@jFPkvpSMRBEN"):
		e.handling |= split
	default:
		e.become(list, "split")
		e.become(textOrList, "collapse")
		e.handling &^= elided
		return
	}
	if !e.has("@") || e.handling&split != 0 {
		e.handling |= elided
	}
}

// transform is the rules that follow, which work on each word or on their order.
func (e *zshExpansion) transform() {
	if e.value.kind >= list && !e.apart && e.RcExpand != syntax.OptOn && (e.has("qlr") || e.hasNamed("q-") || e.hasNamed("q+")) {
		e.value = operand{x: e.binary(e.call("zsh.nonempty", e.value.x), ast.Coalesce, e.str("")), kind: textOrList} // no elements are an empty text
	}
	if f := e.last("LUC"); f != nil {
		e.apply(map[string]string{"L": "lower", "U": "upper", "C": "capitalize"}[f.Name])
	}
	if f := e.last("g"); f != nil {
		e.apply("unescape", e.str(f.Args[0]))
	}
	if e.has("%") {
		e.apply("prompt", e.trueIf(e.count("%") > 1))
	}
	e.quote()
	if e.has("D") {
		e.apply("abbreviate")
	}
	if e.has("V") {
		e.apply("visible")
	}
	if f := e.last("Z"); f != nil {
		e.become(textOrList, "tokens", e.str(f.Args[0]))
	} else if e.has("z") {
		e.become(textOrList, "tokens")
	}
	if e.has("A") && e.value.kind != list {
		e.become(list, "all")
	}
	if e.site.single && e.has("@zZA") && e.value.kind >= list {
		e.become(text, "join")
	}
	if e.value.kind >= list {
		e.order()
	}
	e.pad()
	if e.has("e") {
		e.apply("expand")
	}
}

func (t *translator) trueIf(holds bool) ast.Expr {
	if holds {
		return t.bool(true)
	}
	return nil
}

func (e *zshExpansion) hasNamed(name string) bool {
	return slices.ContainsFunc(e.Flags, func(f shparse.ZshFlag) bool { return f.Name == name })
}

func (e *zshExpansion) quote() {
	switch level := e.count("q") - e.count("Q"); {
	case e.hasNamed("q-"):
		e.apply("quote", e.str("minimal"))
	case e.hasNamed("q+"):
		e.apply("quote", e.str("readable"))
	case e.has("b"):
		e.apply("quote", e.str("pattern"))
	case level < 0:
		e.apply("unquote", e.trueIf(e.has("X")))
	case level == 1:
		e.apply("quote")
	case level > 1:
		e.apply("quote", e.str([...]string{"single", "double", "dollar"}[min(level, 4)-2]))
	}
}

func (e *zshExpansion) order() {
	if e.has("u") {
		e.apply("unique")
	}
	var options []field
	for _, o := range [...][2]string{{"O", "descending"}, {"i", "ignore_case"}, {"n-", "numeric"}, {"-", "signed"}} {
		if e.has(o[0]) {
			options = append(options, field{o[1], e.bool(true)})
		}
	}
	switch {
	case e.has("a") && e.has("O"):
		e.apply("reversed")
	case e.has("a"):
	case options != nil:
		e.apply("sorted", e.record(options...))
	case e.has("o"):
		e.apply("sorted")
	}
}

func (e *zshExpansion) pad() {
	var sides []field
	for _, side := range [...][2]string{{"l", "left"}, {"r", "right"}} {
		f := e.last(side[0])
		if f == nil {
			continue
		}
		sides = append(sides, field{side[1], e.wholeNumber(f.Number).x})
		for i := range f.Args {
			sides = append(sides, field{side[1] + [...]string{"_fill", "_once"}[i], e.argument(f, i)})
		}
	}
	if sides != nil && e.has("m") {
		sides = append(sides, field{"columns", e.bool(true)})
	}
	if sides != nil {
		e.apply("pad", e.record(sides...))
	}
}
