// Package compiler turns syntax trees into bytecode, in passes:
//
//	resolve   binds each name and each call, and loads imports
//	check     refuses what cannot run, such as a break outside a loop
//	borrow    finds where a value must be kept from changing under its reader
//	generate  allocates registers and emits instructions
//	effects   works out what each call may do, and writes that into the code
//
// The first two are in internal/resolve, since editors need them too. No pass changes the tree.
//
// To embed ish, use the root package's Session.
package compiler

import (
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/resolve"
)

// Compile compiles a resolved program, or else returns the first of its errors.
func Compile(resolved *resolve.Program) (*bytecode.Executable, error) {
	if len(resolved.Errors) > 0 {
		return nil, resolved.Errors[0]
	}
	f := &facts{Program: resolved, pinned: map[any]bool{}, shared: map[any]bool{}}
	for _, m := range f.Modules {
		findBorrows(f, m.Main)
	}
	executable := generate(f)
	inferEffects(executable, f.Open)
	return executable, nil
}

// facts add what the borrow pass finds. A key is an [ast.Expr], or a binding for a variable's first value.
type facts struct {
	*resolve.Program
	pinned map[any]bool // to keep unchanged while later code runs
	shared map[any]bool // to freeze
}
