package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/name"
	"github.com/ish-lang/ish/transpile/internal/shparse"
)

// operate applies the operator and the modifiers.
func (e *zshExpansion) operate() {
	if e.Op == ":" {
		e.slice()
	}
	if isConditional(e.Op) {
		e.conditional()
		return
	}
	e.joinInQuotes()
	switch e.Op {
	case "#", "##", "%", "%%":
		e.trim()
	case ":#":
		e.apply(map[bool]string{true: "matching", false: "without"}[e.has("M")], e.pattern(), e.searchOptions("*"))
	case "/", "//", ":/":
		e.replace()
	case ":|", ":*", ":^", ":^^":
		e.combine()
	}
	for _, m := range e.Modifiers {
		e.modify(m)
	}
}

// operand lowers the word of an operator that is a value.
func (e *zshExpansion) operand(w *syntax.Word, single bool) []piece {
	if w == nil {
		return nil
	}
	if e.site.isQuoted() {
		return e.zshPieces(w.Parts, site{inQuotedBraces, single})
	}
	return e.withFolders(e.zshPieces(w.Parts, site{unquoted, single}), false)
}

func (e *zshExpansion) slice() {
	offset, length := e.wholeNumber(e.Word).x, ast.Expr(nil)
	if e.With != nil {
		length = e.wholeNumber(e.With).x
	}
	if (e.Name == "@" || e.Name == "*") && !e.has("P") {
		e.apply("slice_args", offset, length)
	} else {
		e.apply("slice", offset, length)
	}
}

// searchOptions gives what the flags say of a search, or nil.
func (e *zshExpansion) searchOptions(letters string) ast.Expr {
	var fields []field
	var flags string
	for _, letter := range letters {
		if e.has(string(letter)) {
			flags += string(letter)
		}
	}
	if flags != "" {
		fields = append(fields, field{"flags", e.str(flags)})
	}
	if nth := e.last("I"); nth != nil {
		fields = append(fields, field{"nth", e.wholeNumber(nth.Number).x})
	}
	if fields == nil {
		return nil
	}
	return e.record(fields...)
}

func (e *zshExpansion) pattern() ast.Expr {
	return e.operandPattern(e.zshPieces(e.Word.Parts, site{unquoted, true}))
}

func (e *zshExpansion) trim() {
	member := map[string]string{"#": "trim_prefix", "##": "trim_longest_prefix", "%": "trim_suffix", "%%": "trim_longest_suffix"}[e.Op]
	e.apply(member, e.pattern(), e.searchOptions("SMRBEN*"))
}

func (e *zshExpansion) replace() {
	pattern := e.zshPieces(e.Word.Parts, site{unquoted, true})
	which := map[string]string{"/": "first", "//": "all", ":/": "whole"}[e.Op]
	if len(pattern) > 0 && pattern[0].isBare() {
		for _, anchor := range [...][2]string{{"#%", "whole"}, {"#", "prefix"}, {"%", "suffix"}} {
			if rest, anchored := strings.CutPrefix(pattern[0].literal, anchor[0]); anchored {
				if pattern[0].literal = rest; which != "whole" {
					which = anchor[1]
				}
				break
			}
		}
	}
	with := e.text(e.operand(e.With, true))
	_, isConstant := with.(*ast.String)
	if !isConstant && (hasBare(pattern, "(#") || slices.ContainsFunc(pattern, func(p piece) bool { return !p.quoted && !p.isLiteral() })) {
		with = e.lambda(e.giving(with)) // it may read what each match sets
	}
	options := e.searchOptions("S*")
	args := []ast.Expr{e.operandPattern(pattern), with, nil, options}
	if which != "first" || options != nil {
		args[2] = e.str(which)
	}
	e.apply("replace", args...)
}

// combine is the operators whose operand names another array.
func (e *zshExpansion) combine() {
	written, _ := literalOf(e.Word)
	if !name.IsValid(written) {
		e.value = operand{x: e.call("zsh.fail", e.str("not an identifier: "+e.written(e.Word)), e.bool(false))}
		return
	}
	other, _ := e.lookUp(e.str(written), written, []*shparse.ZshSubscript{{Key: &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: "@"}}}}}, false, false)
	switch e.Op {
	case ":|":
		e.apply("difference", other.x)
	case ":*":
		e.apply("intersection", other.x)
	default:
		e.become(textOrList, "zip", other.x, e.trueIf(e.Op == ":^^"))
	}
}
