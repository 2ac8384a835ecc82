package ish

import (
	"github.com/ish-lang/ish/compiler"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/guard"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib"
	"github.com/ish-lang/ish/transpile/pwsh"
	"github.com/ish-lang/ish/transpile/sh"
	"github.com/ish-lang/ish/vm"
)

// A shellRun is one run of a shell script.
type shellRun struct {
	machine *vm.Machine
	budget  *host.Budget
	facts   builtin.Script
	guard   *guard.Guard
	dialect string
}

func (r shellRun) script(source *diag.Source, prelude string) error {
	var err error
	if prelude != "" {
		first := r
		first.facts.Continues = true
		err = first.run(&diag.Source{Name: source.Name, Text: prelude})
	}
	if err == nil {
		err = r.run(source)
	}
	if err == nil {
		return nil
	}
	e := diag.From(err).With("dialect", r.dialect)
	e.Stack = nil // its calls are the translation's, not the script's
	return e
}

func (r shellRun) run(source *diag.Source) (err error) {
	if r.dialect == "pwsh" {
		return r.runPowerShell(source)
	}
	var program *bytecode.Executable
	zsh := r.dialect == "zsh"
	if shell := r.machine.Shell(r.dialect); r.facts.Continues {
		// It reads as eval would, with the shell's aliases, and has no part in the session's ish definitions.
		code := builtin.ShellCode{Zsh: zsh, ExpandAliases: zsh}
		if shell != nil {
			code = shell.Reading()
		}
		code.Name, code.Text = source.Name, source.Text
		program, err = compileFragment(code)
	} else {
		program, err = compileShell(source, sh.Options{Zsh: zsh, Set: r.facts.ShellOptions, Open: shell != nil})
	}
	if err != nil {
		return err
	}
	return r.start(program)
}

func (r shellRun) start(program *bytecode.Executable) error {
	r.guard.Foresee(program)
	_, err := r.machine.Run(program, &r.facts, r.budget)
	return err
}

func compileShell(source *diag.Source, options sh.Options) (*bytecode.Executable, error) {
	result := sh.Translate(source, options)
	if result.Err != nil && result.Err.Code == diag.BudgetExceeded { // any other is raised when its line is reached
		return nil, result.Err
	}
	return compileTranslated(result.File)
}

func compileFragment(code builtin.ShellCode) (*bytecode.Executable, error) {
	if code.Pwsh {
		options := pwsh.Options{Open: true, Data: code.Form == builtin.DataFile}
		program, _, err := compilePowerShell(&diag.Source{Name: code.Name, Text: code.Text}, options)
		return program, err
	}
	file, err := sh.Fragment(code)
	if err != nil {
		return nil, err
	}
	return compileTranslated(file)
}

func compileTranslated(file *ast.File) (*bytecode.Executable, error) {
	return compiler.Compile(resolve.File(file, resolve.Options{Library: stdlib.Library()}))
}

// translator compiles the source that a running script comes up with.
type translator struct{}

func (translator) Describe(body string, zsh bool) string { return sh.Describe(body, zsh) }

func (translator) Compile(code builtin.ShellCode) (value.Value, error) {
	program, err := compileFragment(code)
	if err == nil {
		err = bytecode.Verify(program)
	}
	if err != nil {
		return value.Null(), err
	}
	if code.Form == builtin.Commands || code.Pwsh {
		return value.NewFunction(program.Main, nil), nil
	}
	return value.NewFunction(program.Functions[1], nil), nil // the one that the file declares
}
