package ish

import (
	"github.com/ish-lang/ish/compiler"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib"
	"github.com/ish-lang/ish/transpile/bash"
)

// translator compiles the Bash that a running script comes up with.
type translator struct{}

func (translator) Describe(body string) string { return bash.Describe(body) }

func (translator) Compile(code builtin.ShellCode) (value.Value, error) {
	file, err := bash.Fragment(code)
	if err != nil {
		return value.Null(), err
	}
	program, err := compiler.Compile(resolve.File(file, resolve.Options{Library: stdlib.Library()}))
	if err == nil {
		err = bytecode.Verify(program)
	}
	if err != nil {
		return value.Null(), err
	}
	if code.Form == builtin.Commands {
		return value.NewFunction(program.Main, nil), nil
	}
	return value.NewFunction(program.Functions[1], nil), nil // the one that the file declares
}
