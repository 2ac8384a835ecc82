package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
)

// This file has what a command decides about the patterns among its words.

// sparingProgram lowers a command so that, if it is a program, a pattern that matches nothing does not end the script.
// A command literal sees to that for the patterns that it spells.
func (t *translator) sparingProgram(name *syntax.Word, lower func()) {
	from := len(*t.out)
	lower()
	written, isLiteral := literalOf(name)
	if !isLiteral || t.facts.functions[written] != nil || slices.Contains([]string{"print", "echo", "printf", "set", "cd", "source", "."}, written) {
		return
	}
	if body := (&ast.Block{Range: t.at, Stmts: slices.Clone((*t.out)[from:])}); mayMatchNothing(body) {
		*t.out = (*t.out)[:from]
		t.do(t.call("zsh.globbing", t.str(written), t.lambda(body)))
	}
}

// mayMatchNothing reports whether a tree calls for a glob, other than one with the qualifier N.
func mayMatchNothing(root ast.Node) (found bool) {
	isStrict := func(x ast.Expr) bool {
		pattern, ok := x.(*ast.String)
		return !ok || !strings.HasSuffix(pattern.Value, ")") || !strings.Contains(pattern.Value[strings.LastIndexByte(pattern.Value, '(')+1:], "N")
	}
	ast.Inspect(root, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.Func:
			return false
		case *ast.Call:
			found = found || calleeOf(n) == "glob" && isStrict(n.Args[0])
		case *ast.Entry:
			key, _ := n.Key.(*ast.String)
			pattern, isText := n.Value.(*ast.String)
			found = found || key != nil && (key.Value == "wild" || isText && (key.Value == "glob" || key.Value == "bare") && strings.ContainsAny(pattern.Value, "*?[(<^#") && isStrict(pattern))
		}
		return !found
	})
	return found
}

// withoutGlobs gives the command after a noglob, with its wildcards quoted, or else the command as it is.
func (t *translator) withoutGlobs(call *syntax.CallExpr) *syntax.CallExpr {
	at := 0
	for at < len(call.Args) && slices.Contains([]string{"builtin", "exec", "-"}, call.Args[at].Lit()) {
		at++
	}
	if at >= len(call.Args)-1 || call.Args[at].Lit() != "noglob" || t.facts.functions["noglob"] != nil {
		return call
	}
	quoted := &syntax.CallExpr{Assigns: call.Assigns, Args: slices.Clone(call.Args[:at])}
	for _, w := range call.Args[at+1:] {
		parts := slices.Clone(w.Parts)
		for i, part := range parts {
			if lit, ok := part.(*syntax.Lit); ok {
				parts[i] = &syntax.Lit{ValuePos: lit.ValuePos, ValueEnd: lit.ValueEnd, Value: quoteWildcards(lit.Value, i == 0)}
			}
		}
		quoted.Args = append(quoted.Args, &syntax.Word{Parts: parts})
	}
	return quoted
}

func quoteWildcards(text string, startsWord bool) string {
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) {
			out.WriteByte('\\')
			i++
		} else if strings.IndexByte("*?[]()|<>#^", text[i]) >= 0 || text[i] == '~' && (i > 0 || !startsWord) {
			out.WriteByte('\\')
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
