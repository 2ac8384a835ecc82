// Package desugar gives ish's syntax the meaning that it has in PowerShell. It rewrites operators,
// members, conditions and commands into calls of the pwsh module, so that nothing after it need know of them.
//
// The tree that it is given is not changed. The result shares its names and literals.
package desugar

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
)

// PowerShell rewrites the body of a file. isModule tells the names of builtin modules from those of variables that earlier sources defined.
func PowerShell(file *ast.File, isModule func(name string) bool) (*ast.Block, []*diag.Error) {
	r := &rewriter{source: file.Source, isModule: isModule, imported: map[string]bool{}, inScope: map[string]int{}, recovers: true}
	body := r.block(file.Body)
	return body, r.errors
}

type rewriter struct {
	source   *ast.Source
	isModule func(name string) bool
	imported map[string]bool // the aliases of imports
	errors   []*diag.Error

	inScope  map[string]int // how many declarations each name has
	declared []string       // the same in order, to end them with their blocks
	recovers bool           // the script goes on if a statement here fails
	row      *ast.Ident     // what stands for a leading dot, if ish itself will not bind it
}

func (r *rewriter) fail(at ast.Node, what string) {
	r.errors = append(r.errors, diag.New(diag.Parse, "%s has no meaning in PowerShell", what).At(r.source, at.Span()))
}

func (r *rewriter) declare(pattern ast.Node) {
	ast.Inspect(pattern, func(node ast.Node) bool {
		if name, ok := node.(*ast.Ident); ok {
			r.inScope[name.Name]++
			r.declared = append(r.declared, name.Name)
		}
		return true
	})
}

// enter starts a scope, and gives the function that ends it.
func (r *rewriter) enter() (leave func()) {
	count, recovers := len(r.declared), r.recovers
	return func() {
		for _, name := range r.declared[count:] {
			r.inScope[name]--
		}
		r.declared, r.recovers = r.declared[:count], recovers
	}
}

// isModuleMember reports whether x is a dotted name such as pwsh.write.
func (r *rewriter) isModuleMember(x ast.Expr) bool {
	field, ok := x.(*ast.Field)
	if !ok {
		return false
	}
	name, ok := field.X.(*ast.Ident)
	return ok && r.inScope[name.Name] == 0 && (r.imported[name.Name] || r.isModule(name.Name))
}

// memberOf gives "write" for pwsh.write, and "" for what is no member of that module.
func (r *rewriter) memberOf(x ast.Expr) string {
	if field, ok := x.(*ast.Field); ok && r.isModuleMember(x) && field.X.(*ast.Ident).Name == "pwsh" {
		return field.Name.Name
	}
	return ""
}

// call makes a call of a member of the module.
func call(at ast.Node, member string, args ...ast.Expr) *ast.Call {
	return &ast.Call{Range: at.Span(), Fn: hidden(at, "pwsh."+member), Args: args}
}

// hidden makes a name that takes no room in the source. With a dot or a space in it, no variable can hide it.
func hidden(at ast.Node, name string) *ast.Ident {
	start := at.Span().Start
	return &ast.Ident{Range: ast.Range{Start: start, End: start}, Name: name}
}

func text(at ast.Node, s string) *ast.String { return &ast.String{Range: at.Span(), Value: s} }

func statement(x ast.Expr) ast.Stmt { return &ast.ExprStmt{Range: x.Span(), X: x} }

func blockOf(at ast.Node, stmts ...ast.Stmt) *ast.Block {
	return &ast.Block{Range: at.Span(), Stmts: stmts}
}

func mapped[T any](items []T, f func(T) T) []T {
	results := make([]T, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}
