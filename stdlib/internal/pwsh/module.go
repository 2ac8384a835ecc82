// Package pwsh is the module that `dialect "pwsh"` brings in: all that a translated script cannot say in plain ish.
package pwsh

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/desugar"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/cmdlet"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// Dialect defines the types and the cmdlets, and gives the dialect, whose library adds the module to base. Call it once.
func Dialect(base *builtin.Library) *builtin.Dialect {
	dotnet.Define()
	commands := engine.Install(cmdlet.All())
	decls := slices.Concat(valueDecls(), variableDecls(), flowDecls(), switchDecls(), errorDecls(), outputDecls(), commandDecls(), classDecls())
	for _, c := range commands.All {
		decls = append(decls, cmdletDecl(c))
	}
	family := builtin.Family{
		Title:    "pwsh",
		Summary:  "What a script translated from PowerShell calls where ish has no way of its own, and a member for each cmdlet.",
		Builtins: decls,
	}
	return &builtin.Dialect{Name: "pwsh", Library: base.With(family), Rewrite: desugar.PowerShell, Catalog: commands}
}

func giving(run func(r *engine.Runspace, args []value.Value) (ps.Value, error)) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		v, err := run(engine.Of(c), args)
		return ps.ToIsh(v), err
	}
}

func acting(run func(r *engine.Runspace, args []value.Value) error) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		return value.Null(), run(engine.Of(c), args)
	}
}

func doing(run func(r *engine.Runspace)) builtin.Func {
	return func(c *builtin.Context, _ []value.Value) (value.Value, error) {
		run(engine.Of(c))
		return value.Null(), nil
	}
}
