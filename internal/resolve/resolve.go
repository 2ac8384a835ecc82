package resolve

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// A resolution is the state that the files of one program share while they are resolved.
type resolution struct {
	*Program
	importFile func(from *ast.File, path string) (*ast.File, error)
	loaded     map[*ast.File]*Module
	builtins   map[string]*Binding
	plain      *builtin.Library // without what any file's dialect adds
}

// A resolver binds the names of one file.
type resolver struct {
	*resolution
	module *Module
	scope  *scope
	row    *Binding        // what a leading dot reads, inside a stage's argument
	ended  map[string]bool // names whose blocks have ended, for a hint
}

func bindNames(file *ast.File, options Options) *Program {
	r := &resolution{
		Program: &Program{
			Library:   options.Library,
			Open:      options.Scope != nil,
			Functions: map[*ast.Func]*Function{},
			Names:     map[ast.Node]*Binding{},
			Calls:     map[ast.Expr]*Call{},
			rowBodies: map[ast.Expr]bool{},
			Imports:   map[*ast.Import]*Module{},
			Imported:  map[*ast.Import]*Module{},
			Early:     map[*ast.Block][]*Binding{},
		},
		importFile: options.Import,
		plain:      options.Library,
		loaded:     map[*ast.File]*Module{},
		builtins:   map[string]*Binding{},
	}
	if options.Scope != nil {
		r.Globals = slices.Clip(options.Scope.globals)
	}
	r.file(file, "main", options.Scope)
	return r.Program
}

// file resolves a module. If kept is not nil, its definitions outlive the run.
func (res *resolution) file(file *ast.File, name string, kept *Scope) *Module {
	m := &Module{File: file, Body: file.Body, loading: true}
	res.loaded[file] = m
	r := &resolver{resolution: res, module: m, scope: &scope{}, ended: map[string]bool{}}
	if kept != nil {
		r.scope.names = kept.names
	}
	if file.Dialect != nil {
		r.useDialect(file.Dialect)
	}
	m.Main = r.newFunction(name, &ast.Func{Range: file.Range, Body: m.Body})
	top := r.enter(m.Main)
	top.topLevel, top.imported = true, len(res.loaded) > 1
	r.statements(m.Body)
	m.Names, m.loading = r.scope.names, false
	if kept != nil {
		for _, name := range sortedKeys(m.Names) {
			r.keep(m.Names[name])
		}
	}
	res.Modules = append(res.Modules, m)
	return m
}

func (r *resolver) useDialect(line *ast.Dialect) {
	if r.module.Dialect = r.Library.Dialect(line.Name); r.module.Dialect == nil {
		r.fail(line, diag.New(diag.Unimplemented, "the dialect %q is not supported", line.Name).WithHint(`there are "bash", "zsh", "pwsh" and "awk"`))
		return
	}
	r.Library = r.module.Dialect.Library
	if rewrite := r.module.Dialect.Rewrite; rewrite != nil {
		body, errs := rewrite(r.module.File, r.isModule)
		r.module.Body, r.Errors = body, append(r.Errors, errs...)
	}
}

// isModule reports whether a name is that of a module, as far as builtins and earlier sources go.
func (r *resolver) isModule(name string) bool {
	if b := r.lookup(name); b != nil {
		return b.Kind == ImportedModule
	}
	return r.Library.Members(name) != nil
}

// keep lets sources that have yet to be written use a variable in any way that it allows.
func (r *resolver) keep(b *Binding) {
	if b.Kind == Variable {
		r.makeGlobal(b)
		b.Assigned, b.Updated, b.UpdatedElsewhere = b.Mutable, b.Mutable, b.Mutable
	}
}

func (r *resolver) location(node ast.Node) diag.Location {
	return diag.Location{Source: r.module.File.Source, Range: node.Span()}
}

func (r *resolver) fail(at ast.Node, err *diag.Error) {
	r.Errors = append(r.Errors, err.At(r.module.File.Source, at.Span()))
}

func (r *resolver) enter(f *Function) *scope {
	r.scope = &scope{parent: r.scope, function: f}
	return r.scope
}

func (r *resolver) leave() {
	if r.scope.function == r.scope.parent.function {
		for name := range r.scope.names {
			r.ended[name] = true
		}
	}
	r.scope = r.scope.parent
}

func (r *resolver) block(block *ast.Block) {
	r.enter(r.scope.function)
	r.statements(block)
	r.leave()
}

func (r *resolver) statements(block *ast.Block) {
	s := r.scope
	for _, stmt := range block.Stmts {
		r.hoist(stmt)
	}
	s.block = block
	for i, stmt := range block.Stmts {
		s.current = i
		r.statement(stmt)
	}
}

// hoist declares what is in scope from the start of its block.
func (r *resolver) hoist(stmt ast.Stmt) {
	switch stmt := stmt.(type) {
	case *ast.FuncDecl:
		f := r.newFunction(stmt.Name.Name, stmt.Func)
		f.hoisted = r.scope
		b := r.declare(stmt.Name, false)
		if b.Function = f; r.scope.topLevel {
			b.Kind = StaticFunction
		}
	case *ast.Import:
		if r.scope.topLevel {
			r.importNames(stmt)
		}
	}
}

func (r *resolver) statement(stmt ast.Stmt) {
	switch stmt := stmt.(type) {
	case *ast.ExprStmt:
		r.expr(stmt.X)
	case *ast.Let:
		r.let(stmt)
	case *ast.FuncDecl:
		r.bind(stmt.Name.Name, r.Names[stmt.Name])
		r.function(r.Functions[stmt.Func], false)
		if stmt.Pub {
			r.export(r.Names[stmt.Name])
		}
	case *ast.For:
		r.expr(stmt.Items)
		r.enter(r.scope.function)
		r.pattern(stmt.Pattern, true)
		r.block(stmt.Body)
		r.leave()
	case *ast.While:
		r.expr(stmt.Cond)
		r.block(stmt.Body)
	}
}

func (r *resolver) let(let *ast.Let) {
	name, simple := let.Pattern.(*ast.Ident)
	if lambda, ok := let.Value.(*ast.Func); ok && simple {
		r.pattern(name, let.Mut)
		f := r.newFunction(name.Name, lambda)
		r.function(f, false)
		if b := r.Names[name]; f.captured[b] {
			r.makeEarly(b)
		}
	} else {
		r.expr(let.Value)
		r.pattern(let.Pattern, let.Mut)
	}
	if b := r.Names[let.Pattern]; b != nil {
		b.Kinds = KindsOf(let.Type)
	}
	if let.Pub {
		for _, name := range PatternNames(let.Pattern) {
			r.export(r.Names[name])
		}
	}
}

// KindsOf gives the kinds that a written type allows, or 0 if there is none.
func KindsOf(t *ast.Type) (all value.Kinds) {
	if t != nil {
		for _, name := range t.Names {
			kinds, _ := value.KindsNamed(name.Name)
			all |= kinds
		}
	}
	return all
}

func (r *resolver) pattern(pattern ast.Pattern, mutable bool) {
	for _, name := range PatternNames(pattern) {
		r.declare(name, mutable)
	}
	// The later choices of an or-pattern bind the same variables as the first.
	ast.Inspect(pattern, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && r.Names[name] == nil && name.Name != "_" {
			r.Names[name] = r.scope.names[name.Name]
		}
		return true
	})
}

func (r *resolver) declare(name *ast.Ident, mutable bool) *Binding {
	b := r.Names[name] // a function above may have used it already
	if b == nil {
		b = &Binding{Name: name.Name, scope: r.scope}
		r.Names[name] = b
	}
	b.Mutable, b.Declared = mutable, r.location(name)
	r.bind(name.Name, b)
	return b
}

func (r *resolver) bind(name string, b *Binding) {
	if r.scope.names == nil {
		r.scope.names = map[string]*Binding{}
	}
	if name != "_" {
		r.scope.names[name] = b
	}
}

func (r *resolver) newFunction(name string, node *ast.Func) *Function {
	f := &Function{
		Name: name, Node: node, Source: r.module.File.Source, Parent: r.scope.function, Code: new(bytecode.Function),
	}
	r.Functions[node] = f
	return f
}

// function resolves parameters and body. Inside a row function, a leading dot reads the parameter.
func (r *resolver) function(f *Function, overRow bool) {
	outerRow := r.row
	r.row = nil
	r.enter(f)
	for _, param := range f.Node.Params {
		if param.Default != nil {
			r.expr(param.Default)
		}
		b := r.declare(param.Name, true)
		b.Kinds = KindsOf(param.Type)
		if overRow {
			r.row = b
		}
	}
	r.expr(f.Node.Body)
	r.leave()
	r.row = outerRow
}

// lookup finds a name among the program's own definitions.
func (r *resolver) lookup(name string) *Binding {
	for s := r.scope; s != nil; s = s.parent {
		if b := s.names[name]; b != nil {
			return b
		}
	}
	return nil
}

// lookupLater finds a name that is declared below the named function that we are in.
// A plain assignment declares a name of its own, unless that is a let mut or has been read from above.
func (r *resolver) lookupLater(name string, onlyLetMut bool) *Binding {
	for s := r.scope; s != nil; s = s.parent {
		if d, ok := s.later(name); ok && (d.letMut || !onlyLetMut || r.Names[d.name] != nil) {
			if r.Names[d.name] == nil {
				r.Names[d.name] = &Binding{Name: name, scope: s}
			}
			return r.Names[d.name]
		}
	}
	return nil
}

// lookupBuiltin finds a builtin, a module of builtins, or a member of one by its dotted name.
func (r *resolver) lookupBuiltin(name string) *Binding {
	if r.module.Dialect == nil && r.plain.Lookup(name) == nil && r.plain.Members(name) == nil {
		return nil
	}
	if r.builtins[name] == nil {
		decl := r.Library.Lookup(name)
		if decl == nil && r.Library.Members(name) == nil {
			return nil
		}
		r.builtins[name] = &Binding{Name: name, Kind: BuiltinName, Builtin: decl}
	}
	return r.builtins[name]
}

// use records that node stands for b, and lets the current function reach b.
func (r *resolver) use(node ast.Node, b *Binding) {
	r.Names[node] = b
	if b.Kind != Variable || b.scope.function == r.scope.function {
		return
	}
	if b.scope.topLevel {
		r.makeGlobal(b)
		return
	}
	b.Captured = true
	for f := r.scope.function; f != b.scope.function && !f.captured[b]; f = f.Parent {
		if f.captured == nil {
			f.captured = map[*Binding]bool{}
		}
		f.captured[b], f.Captures = true, append(f.Captures, b)
		if f.hoisted == b.scope {
			r.makeEarly(b)
		}
	}
}

func (r *resolver) makeGlobal(b *Binding) {
	if b.Global == 0 {
		r.Globals = append(r.Globals, b.Name)
		b.Global = len(r.Globals)
	}
}

func (r *resolver) makeEarly(b *Binding) {
	if !b.Early {
		b.Early = true
		r.Early[b.scope.block] = append(r.Early[b.scope.block], b)
	}
}
