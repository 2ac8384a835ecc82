// Package resolve binds each name and call in a program, loads its imports, and
// refuses what cannot run. The compiler and the editor tools both start from its result.
package resolve

import (
	"cmp"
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

// File resolves and checks a file and all that it imports. It goes on past errors.
func File(file *ast.File, options Options) *Program {
	p := bindNames(file, options)
	for _, m := range p.Modules {
		check(p, m)
	}
	if p.sortErrors(); len(p.Errors) == 0 {
		options.Scope.propose(p)
	}
	return p
}

// A Program is what is known about a file and all that it imports.
type Program struct {
	Modules   []*Module // each after those that it imports, and so the script last
	Functions map[*ast.Func]*Function
	Names     map[ast.Node]*Binding // for names, rows, and fields that name a module's member
	Calls     map[ast.Expr]*Call
	rowBodies map[ast.Expr]bool         // expressions that a leading dot makes into lambdas
	Imports   map[*ast.Import]*Module   // only the import that runs the module
	Imported  map[*ast.Import]*Module   // every import that loaded
	Early     map[*ast.Block][]*Binding // variables that need their cell from the start of the block
	Globals   []string
	Errors    []*diag.Error
	Library   *builtin.Library
	Open      bool // later sources may use its definitions
}

// sortErrors puts an imported file's first, since the importer's may follow from them.
func (p *Program) sortErrors() {
	rank := map[*diag.Source]int{}
	for i, m := range p.Modules {
		rank[m.File.Source] = i + 1
	}
	slices.SortStableFunc(p.Errors, func(a, b *diag.Error) int {
		return cmp.Or(rank[a.Source]-rank[b.Source], a.Range.Start-b.Range.Start)
	})
}

// A Module is one file.
type Module struct {
	File    *ast.File
	Body    *ast.Block       // the file's, or what its dialect rewrites that to
	Dialect *builtin.Dialect // nil in plain ish
	Main    *Function
	Names   map[string]*Binding // its top level, as it stands at the end
	Exports []*Binding
	loading bool
}

// A Function is a named function, a lambda, or the top level of a file.
type Function struct {
	Name     string
	Node     *ast.Func
	Source   *diag.Source
	Parent   *Function
	hoisted  *scope // for a named function, the block that declares it
	Captures []*Binding
	captured map[*Binding]bool
	Code     *bytecode.Function
}

// A Call is a call or a pipeline stage, with the piped value among its arguments.
type Call struct {
	// One of these three says what is called.
	Builtin  *builtin.Decl
	Function *Function
	Callee   ast.Expr

	Args      []ast.Expr
	Piped     int // which argument came through |, or -1
	Spreads   bool
	Broadcast bool // callee applies to each item of the only argument
}
