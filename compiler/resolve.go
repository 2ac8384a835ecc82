package compiler

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// A resolution is the state that the files of one program share while they are resolved.
type resolution struct {
	*facts
	Options
	loaded   map[*ast.File]*module
	builtins map[string]*binding
}

// A resolver binds the names of one file.
type resolver struct {
	*resolution
	module *module
	scope  *scope
	row    *binding        // what a leading dot reads, inside a stage's argument
	ended  map[string]bool // names whose blocks have ended, for a hint
}

func resolve(file *ast.File, options Options) *facts {
	r := &resolution{
		facts: &facts{
			functions: map[*ast.Func]*function{},
			names:     map[ast.Node]*binding{},
			calls:     map[ast.Expr]*call{},
			rowBodies: map[ast.Expr]bool{},
			imports:   map[*ast.Import]*module{},
			early:     map[*ast.Block][]*binding{},
			pinned:    map[ast.Expr]bool{},
			shared:    map[ast.Expr]bool{},
		},
		Options:  options,
		loaded:   map[*ast.File]*module{},
		builtins: map[string]*binding{},
	}
	if options.Scope != nil {
		r.globals = slices.Clip(options.Scope.globals)
	}
	r.file(file, "main", options.Scope)
	return r.facts
}

// file resolves a module. If kept is not nil, its definitions outlive the run.
func (res *resolution) file(file *ast.File, name string, kept *Scope) *module {
	m := &module{file: file, loading: true}
	res.loaded[file] = m
	r := &resolver{resolution: res, module: m, scope: &scope{}, ended: map[string]bool{}}
	if kept != nil {
		r.scope.names = kept.names
	}
	if file.Dialect != nil {
		r.fail(file.Dialect, diag.New(diag.Unimplemented, "the dialect %q is not supported", file.Dialect.Name))
	}
	m.main = r.newFunction(name, &ast.Func{Range: file.Range, Body: file.Body})
	top := r.open(m.main)
	top.topLevel, top.imported = true, len(res.loaded) > 1
	r.statements(file.Body)
	m.names, m.loading = r.scope.names, false
	if kept != nil {
		for _, name := range sortedKeys(m.names) {
			r.keep(m.names[name])
		}
	}
	res.modules = append(res.modules, m)
	return m
}

// keep lets sources that have yet to be written use a variable in any way that it allows.
func (r *resolver) keep(b *binding) {
	if b.kind == variable {
		r.makeGlobal(b)
		b.assigned, b.updated, b.updatedElsewhere = b.mutable, b.mutable, b.mutable
	}
}

func (r *resolver) fail(at ast.Node, err *diag.Error) {
	r.errors = append(r.errors, err.At(r.module.file.Source, at.Span()))
}

func (r *resolver) open(f *function) *scope {
	r.scope = &scope{parent: r.scope, function: f}
	return r.scope
}

func (r *resolver) close() {
	if r.scope.function == r.scope.parent.function {
		for name := range r.scope.names {
			r.ended[name] = true
		}
	}
	r.scope = r.scope.parent
}

func (r *resolver) block(block *ast.Block) {
	r.open(r.scope.function)
	r.statements(block)
	r.close()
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
		if b.function = f; r.scope.topLevel {
			b.kind = staticFunction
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
		r.bind(stmt.Name.Name, r.names[stmt.Name])
		r.function(r.functions[stmt.Func], false)
		if stmt.Pub {
			r.export(r.names[stmt.Name])
		}
	case *ast.For:
		r.expr(stmt.Items)
		r.open(r.scope.function)
		r.pattern(stmt.Pattern, true)
		r.block(stmt.Body)
		r.close()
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
		if b := r.names[name]; f.captured[b] {
			r.makeEarly(b)
		}
	} else {
		r.expr(let.Value)
		r.pattern(let.Pattern, let.Mut)
	}
	if b := r.names[let.Pattern]; b != nil {
		b.kinds = kindsOf(let.Type)
	}
	if let.Pub {
		for _, name := range patternNames(let.Pattern) {
			r.export(r.names[name])
		}
	}
}

// kindsOf gives the kinds that a written type allows, or 0 if there is none.
func kindsOf(t *ast.Type) (all value.Kinds) {
	if t != nil {
		for _, name := range t.Names {
			kinds, _ := value.KindsNamed(name.Name)
			all |= kinds
		}
	}
	return all
}

func (r *resolver) pattern(pattern ast.Pattern, mutable bool) {
	for _, name := range patternNames(pattern) {
		r.declare(name, mutable)
	}
	// The later choices of an or-pattern bind the same variables as the first.
	ast.Inspect(pattern, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok && r.names[name] == nil && name.Name != "_" {
			r.names[name] = r.scope.names[name.Name]
		}
		return true
	})
}

func (r *resolver) declare(name *ast.Ident, mutable bool) *binding {
	b := r.names[name] // a function above may have used it already
	if b == nil {
		b = &binding{name: name.Name, scope: r.scope}
		r.names[name] = b
	}
	b.mutable = mutable
	r.bind(name.Name, b)
	return b
}

func (r *resolver) bind(name string, b *binding) {
	if r.scope.names == nil {
		r.scope.names = map[string]*binding{}
	}
	if name != "_" {
		r.scope.names[name] = b
	}
}

func (r *resolver) newFunction(name string, node *ast.Func) *function {
	f := &function{
		name: name, node: node, source: r.module.file.Source, parent: r.scope.function, code: new(bytecode.Function),
	}
	r.functions[node] = f
	return f
}

// function resolves parameters and body. Inside a row function, a leading dot reads the parameter.
func (r *resolver) function(f *function, overRow bool) {
	outerRow := r.row
	r.row = nil
	r.open(f)
	for _, param := range f.node.Params {
		if param.Default != nil {
			r.expr(param.Default)
		}
		b := r.declare(param.Name, true)
		b.kinds = kindsOf(param.Type)
		if overRow {
			r.row = b
		}
	}
	r.expr(f.node.Body)
	r.close()
	r.row = outerRow
}

// lookup finds a name among the program's own definitions.
func (r *resolver) lookup(name string) *binding {
	for s := r.scope; s != nil; s = s.parent {
		if b := s.names[name]; b != nil {
			return b
		}
	}
	return nil
}

// lookupLater finds a name that is declared below the named function that we are in.
func (r *resolver) lookupLater(name string, onlyLetMut bool) *binding {
	for s := r.scope; s != nil; s = s.parent {
		if d, ok := s.later(name); ok && (d.letMut || !onlyLetMut) {
			if r.names[d.name] == nil {
				r.names[d.name] = &binding{name: name, scope: s}
			}
			return r.names[d.name]
		}
	}
	return nil
}

// lookupBuiltin finds a builtin, a module of builtins, or a member of one by its dotted name.
func (r *resolver) lookupBuiltin(name string) *binding {
	if r.builtins[name] == nil {
		decl := r.Library.Lookup(name)
		if decl == nil && r.Library.Members(name) == nil {
			return nil
		}
		r.builtins[name] = &binding{name: name, kind: builtinName, builtin: decl}
	}
	return r.builtins[name]
}

// use records that node stands for b, and lets the current function reach b.
func (r *resolver) use(node ast.Node, b *binding) {
	r.names[node] = b
	if b.kind != variable || b.scope.function == r.scope.function {
		return
	}
	if b.scope.topLevel {
		r.makeGlobal(b)
		return
	}
	b.captured = true
	for f := r.scope.function; f != b.scope.function && !f.captured[b]; f = f.parent {
		if f.captured == nil {
			f.captured = map[*binding]bool{}
		}
		f.captured[b], f.captures = true, append(f.captures, b)
		if f.hoisted == b.scope {
			r.makeEarly(b)
		}
	}
}

func (r *resolver) makeGlobal(b *binding) {
	if b.global == 0 {
		r.globals = append(r.globals, b.name)
		b.global = len(r.globals)
	}
}

func (r *resolver) makeEarly(b *binding) {
	if !b.early {
		b.early = true
		r.early[b.scope.block] = append(r.early[b.scope.block], b)
	}
}
