// Package awk is the awk utility. It translates its program to ish, and runs that on a machine of its own.
package awk

import (
	"fmt"
	"strings"

	"github.com/ish-lang/ish/compiler"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
	module "github.com/ish-lang/ish/stdlib/internal/awk"
	"github.com/ish-lang/ish/stdlib/internal/utility"
	translator "github.com/ish-lang/ish/transpile/awk"
	"github.com/ish-lang/ish/vm"
)

// All gives awk under each of its names. library must have the dialect.
func All(library func() *builtin.Library) (all []*utility.Utility) {
	for _, name := range []string{"awk", "gawk", "mawk", "nawk"} {
		u := &utility.Utility{
			Name: name, Effects: effect.ReadLocal | effect.WriteLocal | effect.Exec, InOrder: true, Trouble: 2,
			Flags: "F|field-separator= v|assign= f|file= e|source= i|include= r|re-interval",
			Run:   func(c *utility.Call) error { return run(c, library()) }, Touches: touches,
		}
		if name == "awk" || name == "gawk" {
			u.Exact = isExact
		}
		all = append(all, u)
	}
	return all
}

const commandLine = "cmd. line"

// operands gives those that follow the program.
func operands(c *utility.Call) []string {
	if c.Has("f", "e") || len(c.Operands) == 0 {
		return c.Operands
	}
	return c.Operands[1:]
}

func readProgram(c *utility.Call) (*diag.Source, error) {
	if !c.Has("f", "e") {
		if len(c.Operands) == 0 {
			return nil, utility.Usage("no program was given")
		}
		return &diag.Source{Name: commandLine, Text: c.Operands[0]}, nil
	}
	name, parts := commandLine, []string(nil)
	for _, flag := range c.Flags {
		switch flag.Name {
		case "e":
			parts = append(parts, flag.Value)
		case "f":
			text, err := c.ReadFile(flag.Value)
			if err != nil {
				return nil, fmt.Errorf("fatal: cannot open source file `%s' for reading: %w", flag.Value, err)
			}
			if parts = append(parts, string(text)); len(parts) == 1 {
				name = flag.Value
			}
		}
	}
	return &diag.Source{Name: name, Text: strings.Join(parts, "\n")}, nil
}

// arguments gives the command line as awk.run reads it.
func arguments(c *utility.Call) (args []string) {
	for _, flag := range c.Flags {
		switch flag.Name {
		case "F":
			args = append(args, "-v", "FS="+flag.Value)
		case "v":
			args = append(args, "-v", flag.Value)
		}
	}
	return append(append(args, "--"), operands(c)...)
}

// bytesPerSourceByte is about the most that a program takes as it is compiled.
const bytesPerSourceByte = 400

func run(c *utility.Call, library *builtin.Library) error {
	source, err := readProgram(c)
	if err == nil {
		err = c.Budget.Reserve(len(source.Text) * bytesPerSourceByte)
	}
	if err != nil {
		return err
	}
	translation := translator.Translate(source)
	if translation.Err != nil {
		return report(c, translation.Err)
	}
	for _, warning := range translation.Warnings {
		c.Warn("%swarning: %s", module.Place(warning.Location), warning.Message)
	}
	for _, name := range c.Values("i") {
		if name != "inplace" {
			return utility.Usage("-i can only include inplace")
		}
		editInPlace(translation.File)
	}
	program, err := compiler.Compile(resolve.File(translation.File, resolve.Options{Library: library}))
	if err == nil {
		machine := vm.Machine{Host: narrowing{c.Host}, EndShell: func(c *builtin.Context, _ string, err error) error { return module.End(c, err) }}
		_, err = machine.Run(program, &builtin.Script{Name: c.Name, Args: arguments(c), Library: library}, c.Budget)
	}
	if err != nil {
		return report(c, diag.From(err))
	}
	return nil
}

func editInPlace(file *ast.File) {
	call := &ast.Call{Fn: &ast.Field{X: &ast.Ident{Name: "awk"}, Name: &ast.Ident{Name: "edit_in_place"}}}
	file.Body.Stmts = append([]ast.Stmt{&ast.ExprStmt{X: call}}, file.Body.Stmts...)
}

// narrowing gives a machine no more than the utility has.
type narrowing struct{ own *host.Handle }

func (n narrowing) Handle(budget *host.Budget, effects effect.Set) *host.Handle {
	return n.own.With(budget).Only(effects)
}

// report words a failure as gawk would, and sets the status.
func report(c *utility.Call, e *diag.Error) error {
	place := module.Place(e.Location)
	for _, detail := range e.Details {
		if input, ok := detail.Value.(string); ok && detail.Name == module.InputDetail {
			place += input
		}
	}
	if e.Builtin == "awk.run" {
		place = ""
	}
	switch {
	case utility.Ends(e):
		return e
	case e.Code == diag.Exited:
		c.Status = e.Status
	case e.Code == diag.OutputClosed:
		c.Host.Raise(host.SIGPIPE)
	case e.Code == diag.Parse:
		c.Fail("%s%s", place, e.Message)
		c.Status = 1
	case e.Message == value.DivisionByZero().Message:
		c.Fail("%sfatal: division by zero attempted", place)
	default:
		c.Fail("%sfatal: %s", place, e.Message)
	}
	return nil
}
