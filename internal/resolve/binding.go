package resolve

import (
	"maps"
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// A Binding is what a name stands for.
type Binding struct {
	Name     string
	Kind     BindingKind
	Declared diag.Location // of its name; zero for a builtin

	Function *Function     // of any named function
	Builtin  *builtin.Decl // of a BuiltinName; nil if the name is only a module
	Members  []*Binding    // of an ImportedModule
	Module   *Binding      // what a MissingMember is missing from

	// The rest is about a variable.
	scope      *scope
	DeclaredBy *ast.Assign // if it has no let
	Mutable    bool
	Kinds      value.Kinds // its written type, or 0
	Global     int         // its number plus one, or 0

	Captured         bool
	Early            bool // a closure captures it before it has a value
	Assigned         bool // after its declaration
	Updated          bool // an assignment may change its container in place
	UpdatedElsewhere bool // and one in another function may, so any call may
}

// A BindingKind is a sort of Binding.
type BindingKind uint8

// The sorts of Binding.
const (
	Variable       BindingKind = iota
	StaticFunction             // a named function at the top of a file, which captures nothing
	BuiltinName                // a builtin, a module of builtins, or both
	ImportedModule
	MissingMember
)

// InCell reports whether closures must share the variable, rather than copy it.
func (b *Binding) InCell() bool { return b.Captured && (b.Assigned || b.Early) }

// InRegister reports whether the variable's register holds its value.
func (b *Binding) InRegister() bool { return b.Kind == Variable && b.Global == 0 && !b.InCell() }

// A scope is a block, a function's parameters, or the names of a pattern.
type scope struct {
	parent   *scope
	function *Function
	names    map[string]*Binding
	topLevel bool
	imported bool // it is the top level of a file that another imports

	block    *ast.Block // nil unless the scope is one
	current  int        // which of its statements is being resolved
	upcoming map[string][]declaration
}

// A declaration is a statement's introduction of a name.
type declaration struct {
	statement int
	name      *ast.Ident
	letMut    bool
}

// later returns the first declaration of a name after the current statement, if that is
// a named function: being hoisted, it can use what its block declares below it.
func (s *scope) later(name string) (declaration, bool) {
	if s.block == nil {
		return declaration{}, false
	}
	if _, inFunction := s.block.Stmts[s.current].(*ast.FuncDecl); !inFunction {
		return declaration{}, false
	}
	if s.upcoming == nil {
		s.upcoming = declarationsOf(s.block)
	}
	for _, d := range s.upcoming[name] {
		if d.statement > s.current {
			return d, true
		}
	}
	return declaration{}, false
}

func declarationsOf(block *ast.Block) map[string][]declaration {
	found := map[string][]declaration{}
	for i, stmt := range block.Stmts {
		switch stmt := stmt.(type) {
		case *ast.Let:
			for _, name := range PatternNames(stmt.Pattern) {
				found[name.Name] = append(found[name.Name], declaration{i, name, stmt.Mut})
			}
		case *ast.ExprStmt:
			if assign, ok := stmt.X.(*ast.Assign); ok && assign.Op == ast.NoOp {
				if name, ok := assign.Target.(*ast.Ident); ok {
					found[name.Name] = append(found[name.Name], declaration{statement: i, name: name})
				}
			}
		}
	}
	return found
}

// PatternNames lists the names that a pattern binds. Of an or-pattern it takes the first choice.
func PatternNames(pattern ast.Pattern) []*ast.Ident {
	var names []*ast.Ident
	ast.Inspect(pattern, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Ident:
			if node.Name != "_" {
				names = append(names, node)
			}
		case *ast.OrPattern:
			names = append(names, PatternNames(node.Choices[0])...)
			return false
		}
		return true
	})
	return names
}

// A Scope carries top-level definitions from one source to the next, as a REPL needs.
// The zero Scope is empty.
type Scope struct {
	names    map[string]*Binding
	proposed map[string]*Binding
	globals  []string
}

func (s *Scope) propose(f *Program) {
	if s != nil {
		s.proposed, s.globals = f.Modules[len(f.Modules)-1].Names, f.Globals
	}
}

// Commit keeps the definitions of the source that was compiled last, now that it has run.
// A variable that the run did not get to set is dropped, and so hides no older one.
func (s *Scope) Commit(isSet func(global int) bool) {
	if s.names == nil {
		s.names = map[string]*Binding{}
	}
	for name, b := range s.proposed {
		if b.Kind != Variable || isSet(b.Global-1) {
			s.names[name] = b
		}
	}
	s.proposed = nil
}

// Names lists what is defined, sorted.
func (s *Scope) Names() []string { return slices.Sorted(maps.Keys(s.names)) }

// Global gives the number of the global that holds a variable.
func (s *Scope) Global(name string) (int, bool) {
	if b := s.names[name]; b != nil && b.Kind == Variable {
		return b.Global - 1, true
	}
	return 0, false
}
