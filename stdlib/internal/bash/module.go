// Package bash is the module that `dialect "bash"` brings in: all that a translated script cannot say in plain ish.
package bash

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
	"github.com/ish-lang/ish/stdlib/internal/shell/builtins"
)

// Dialect gives the dialect, whose library adds the module to base.
func Dialect(base *builtin.Library) *builtin.Dialect {
	family := builtin.Family{
		Title:    "bash",
		Summary:  "What a script translated from Bash calls where ish has no way of its own. Patterns are Bash's.",
		Builtins: Decls(),
	}
	library := base.With(family)
	return &builtin.Dialect{
		Name: "bash", Library: library, Define: library.Lookup("bash.define"), Recover: RecoverDecl(),
		HasCommand: func(name string) bool { return builtins.Lookup(name) != nil },
	}
}

// Decls declares the members of the module afresh.
func Decls() []*builtin.Decl {
	return slices.Concat(variableDecls(), wordDecls(), textDecls(), arithmeticDecls(), commandDecls(), statusDecls(), testDecls(), interactDecls())
}

// InShell is for the members of another dialect's module, which work on the same kind of shell.
func InShell(run func(p *shell.Proc, args []value.Value) (value.Value, error)) builtin.Func {
	return inShell(run)
}

// inShell makes a builtin of a function that works on the calling thread's shell, which gets the builtin's own
// access to the host meanwhile. A [shell.Fault] abandons the top-level command.
func inShell(run func(p *shell.Proc, args []value.Value) (value.Value, error)) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		p, err := procOf(c)
		if err != nil {
			return value.Null(), err
		}
		outer := p.Host
		p.Host = c.Host
		result, err := run(p, args)
		err = p.Abandon(err)
		p.Host = outer
		return result, err
	}
}

func builtinNamed(name string, zsh bool) shell.Builtin {
	if zsh {
		return builtins.LookupZsh(name)
	}
	return builtins.Lookup(name)
}

// procOf starts or resumes the shell when it is first needed.
func procOf(c *builtin.Context) (p *shell.Proc, err error) {
	state := c.Thread.Shell()
	if p, ok := (*state).(*shell.Proc); ok {
		return p, nil
	}
	h := c.Thread.Access(effect.ReadLocal)
	if suspended, ok := (*state).(*shell.Suspended); ok {
		p, err = suspended.Resume(c.Thread, h, c.Script)
	} else {
		p, err = shell.New(c.Thread, h, c.Script, builtinNamed)
	}
	if err == nil {
		*state = p
	}
	return p, err
}
