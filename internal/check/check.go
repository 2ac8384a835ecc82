// Package check finds mistakes in a program without running it, and infers its types.
package check

import (
	"cmp"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/resolve"
)

// A Result is what is known of a program.
type Result struct {
	Findings []*Finding // of all its files, sorted

	exprs    map[ast.Expr]*Type
	bindings map[*resolve.Binding]*Type
}

// Program checks a program, which may have errors. They are among the findings.
func Program(program *resolve.Program) *Result {
	r := &Result{}
	for _, err := range program.Errors {
		r.Findings = append(r.Findings, &Finding{Error: err, Severity: Error})
	}
	r.Findings = Sort(r.Findings)
	return r
}

// TypeOf gives the type of an expression, which is Any where nothing is known.
// That of an [*ast.Row] is the row of its stage.
func (r *Result) TypeOf(expr ast.Expr) *Type { return cmp.Or(r.exprs[expr], anything) }

// TypeOfBinding gives the type of all that a name ever stands for.
func (r *Result) TypeOfBinding(b *resolve.Binding) *Type { return cmp.Or(r.bindings[b], anything) }

type function struct{}

func (*function) String() string { return "Function" }
