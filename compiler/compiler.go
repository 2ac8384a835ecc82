// Package compiler turns syntax trees into bytecode, in passes:
//
//	resolve   binds each name and each call, and loads imports
//	check     refuses what cannot run, such as a break outside a loop
//	borrow    finds where a value must be kept from changing under its reader
//	generate  allocates registers and emits instructions
//	effects   works out what each call may do, and writes that into the code
//
// No pass changes the tree; what they learn goes into one [facts].
//
// To embed ish, use the root package's Session.
package compiler

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
)

// Options say what a source can refer to.
type Options struct {
	Library *builtin.Library
	// Import returns the file that path means in the file from. It must return the
	// same *ast.File whenever it means the same file.
	Import func(from *ast.File, path string) (*ast.File, error)
	// Scope, if not nil, has the definitions of earlier sources and will take this one's.
	Scope *Scope
}

// Compile compiles a file and all that it imports. The error is a *diag.Error.
func Compile(file *ast.File, options Options) (*bytecode.Executable, error) {
	facts := resolve(file, options)
	for _, m := range facts.modules {
		check(facts, m.file)
	}
	if len(facts.errors) > 0 {
		return nil, facts.firstError()
	}
	for _, m := range facts.modules {
		findBorrows(facts, m.main)
	}
	program := generate(facts, options.Library)
	inferEffects(program, options.Scope != nil)
	options.Scope.propose(facts)
	return program, nil
}

// facts are what the passes have learnt.
type facts struct {
	modules   []*module // each after those that it imports, and so the script last
	functions map[*ast.Func]*function
	names     map[ast.Node]*binding // for names, rows, and fields that name a module's member
	calls     map[ast.Expr]*call
	rowBodies map[ast.Expr]bool         // expressions that a leading dot makes into lambdas
	imports   map[*ast.Import]*module   // only the import that runs the module
	early     map[*ast.Block][]*binding // variables that need their cell from the start of the block
	globals   []string
	errors    []*diag.Error

	pinned map[ast.Expr]bool // operands to keep unchanged while later code runs
	shared map[ast.Expr]bool // values to freeze
}

// firstError prefers an imported file's errors, since the importer's may follow from them.
func (f *facts) firstError() *diag.Error {
	rank := map[*diag.Source]int{}
	for i, m := range f.modules {
		rank[m.file.Source] = i + 1
	}
	return slices.MinFunc(f.errors, func(a, b *diag.Error) int {
		if a.Source != b.Source {
			return rank[a.Source] - rank[b.Source]
		}
		return a.Range.Start - b.Range.Start
	})
}

// A module is one file.
type module struct {
	file    *ast.File
	main    *function
	names   map[string]*binding // its top level, as it stands at the end
	exports []*binding
	loading bool
}

// A function is a named function, a lambda, or the top level of a file.
type function struct {
	name     string
	node     *ast.Func
	source   *diag.Source
	parent   *function
	hoisted  *scope // for a named function, the block that declares it
	captures []*binding
	captured map[*binding]bool
	code     *bytecode.Function
}

// A call is a call or a pipeline stage, with the piped value among its arguments.
type call struct {
	// One of these three says what is called.
	builtin  *builtin.Decl
	function *function
	callee   ast.Expr

	args      []ast.Expr
	piped     int // which argument came through |, or -1
	spreads   bool
	broadcast bool // callee applies to each item of the only argument
}
