package compiler

import (
	"github.com/ish-lang/ish/grammar/ast"
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
)

func (gen *generation) dialectName() string {
	if gen.module.Dialect == nil {
		return ""
	}
	return gen.module.Dialect.Name
}

// dialectMain generates the top level of a file in a dialect. It has no value, its
// functions become the shell's, and the shell may go on after a statement fails.
func (g *generator) dialectMain(block *ast.Block) {
	g.hoist(block)
	for _, stmt := range block.Stmts {
		if g.module.Dialect.Rewrite != nil {
			g.statement(stmt)
			continue
		}
		switch s := stmt.(type) {
		case *ast.FuncDecl:
			g.defineInShell(s)
		case *ast.For, *ast.While:
			g.recoverable(s, func() { g.statement(s) }, nil)
		case *ast.ExprStmt:
			if g.declares(s) {
				g.statement(s)
			} else {
				g.recoverable(s, func() { g.statement(s) }, nil)
			}
		case *ast.Let:
			g.recoverableLet(s)
		default:
			g.statement(s)
		}
	}
	g.null(block, returned)
}

func (g *generator) declares(stmt *ast.ExprStmt) bool {
	assign, ok := stmt.X.(*ast.Assign)
	return ok && g.Names[assign.Target] != nil && g.Names[assign.Target].DeclaredBy == assign
}

func (g *generator) defineInShell(decl *ast.FuncDecl) {
	defer g.freeFrom(g.free)
	if len(decl.Func.Params) > 0 {
		return // the shell could not call it
	}
	name := g.reserve(1)
	g.load(decl, name, value.String(decl.Name.Name))
	g.named(decl, g.Names[decl.Name], g.reserve(1), 0)
	g.callBuiltin(decl, g.module.Dialect.Define, name, 2, 0)
}

// recoverableLet leaves a variable empty, as a shell would, if its value was abandoned.
func (g *generator) recoverableLet(let *ast.Let) {
	b := g.Names[let.Pattern]
	if b == nil || resolve.KindsOf(let.Type) != 0 {
		g.let(let)
		return
	}
	r := g.reserve(1)
	g.recoverable(let, func() { g.expr(let.Value, r) }, func() { g.load(let, r, value.String("")) })
	if g.define(let, b, r); b.Global != 0 || b.Early {
		g.freeFrom(r)
	}
}

// recoverable generates body, and a handler that lets the dialect decide whether a failure is the end. If not, instead runs.
func (g *generator) recoverable(at ast.Node, body, instead func()) {
	defer g.freeFrom(g.free)
	start := g.pc()
	if body(); g.pc() == start {
		return
	}
	handler := op.Handler{Start: start, End: g.pc(), Register: g.reserve(1), Finally: true}
	var end label
	g.goTo(at, &end)
	handler.Target = g.pc()
	g.code.Handlers = append(g.code.Handlers, handler)
	if g.callBuiltin(at, g.module.Dialect.Recover, handler.Register, 1, 0); instead != nil {
		instead()
	}
	g.place(&end)
}
