// Package awk is the module that `dialect "awk"` brings in: all that a translated program cannot say in plain ish.
//
// awk's values are ish's. One that was never set is null, a number is a Float, and a string is a String,
// which is marked if it came from input and so may count as a number. An array is opaque, since awk shares it.
package awk

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

// Dialect gives the dialect, whose library adds the module to base.
func Dialect(base *builtin.Library) *builtin.Dialect {
	family := builtin.Family{
		Title:   "awk",
		Summary: "What a program translated from awk calls where ish has no way of its own.",
		Builtins: slices.Concat(
			runMembers(), variableMembers(), valueMembers(), comparisonMembers(), recordMembers(), arrayMembers(), sortMembers(),
			inputMembers(), outputMembers(), commandMembers(), textMembers(), regexMembers(), numberMembers(), timeMembers(), editMembers(),
		),
	}
	return &builtin.Dialect{Name: "awk", Library: base.With(family), Rewrite: refuseOtherThreads, Infinities: true}
}

// refuseOtherThreads leaves a file as it is. It refuses what would need a shell, or could take an array to another thread.
func refuseOtherThreads(file *ast.File, _ func(string) bool) (*ast.Block, []*diag.Error) {
	var errs []*diag.Error
	ast.Inspect(file.Body, func(node ast.Node) bool {
		refused := false
		switch n := node.(type) {
		case *ast.Command, *ast.Import:
			refused = true
		case *ast.Let:
			refused = n.Pub
		case *ast.FuncDecl:
			refused = n.Pub
		case *ast.Field:
			refused = n.Name.Name == "par_map"
		case *ast.Ident:
			refused = n.Name == "par_map"
		}
		if refused {
			errs = append(errs, diag.New(diag.Unimplemented, "the awk dialect has no command literals, import, pub or par_map").At(file.Source, node.Span()))
		}
		return !refused
	})
	return file.Body, errs
}

// A method implements a member. It reports a failure through [process.fail].
type method func(p *process, args []value.Value) value.Value

func member(signature string, effects effect.Set, m method, summary, example string) *builtin.Decl {
	return &builtin.Decl{
		Signature: "awk." + signature, Effects: effects, Summary: summary, Example: example,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			p, result := processOf(c), value.Null()
			if p.err == nil { // or else it has been tried as a hot member, and has failed
				result = m(p, args)
			}
			err := p.err
			p.err = nil
			return result, err
		},
	}
}

func pure(signature string, m method, summary, example string) *builtin.Decl {
	return member(signature, effect.Pure, m, summary, example)
}

// hot is pure for a member that inner loops call, and spares it the checked call.
// The method must take any values, and must neither call back nor warn.
func hot(signature string, m method, summary, example string) *builtin.Decl {
	d := pure(signature, m, summary, example)
	params, _, hasRest := strings.Cut(signature, "...") // parsing every signature would slow the start of every program
	count := strings.Count(params, ": ")
	d.QuickIn = func(shell any, args []value.Value) (value.Value, bool) {
		p, started := shell.(*process)
		if !started || len(args) < count || len(args) > count && !hasRest {
			return value.Null(), false
		}
		result := m(p, args)
		return result, p.err == nil
	}
	return d
}

func quick(d *builtin.Decl, try func(args []value.Value) (value.Value, bool)) *builtin.Decl {
	d.Quick = try
	return d
}
