package awk

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/awkparse"
)

// enter gives the nodes that are made from now on the place of a node of awk's, until leave.
func (t *translator) enter(node awkparse.Stmt) (outer ast.Range) {
	outer, t.at = t.at, node.Span()
	return outer
}

func (t *translator) leave(outer ast.Range) { t.at = outer }

func (t *translator) ident(name string) *ast.Ident { return &ast.Ident{Range: t.at, Name: name} }
func (t *translator) param(name string) *ast.Param {
	return &ast.Param{Range: t.at, Name: t.ident(name)}
}
func (t *translator) str(s string) *ast.String { return &ast.String{Range: t.at, Value: s} }
func (t *translator) int(n int) ast.Expr       { return &ast.Int{Range: t.at, Value: int64(n)} }
func (t *translator) float(n float64) ast.Expr { return &ast.Float{Range: t.at, Value: n} }
func (t *translator) bool(b bool) ast.Expr     { return &ast.Bool{Range: t.at, Value: b} }
func (t *translator) null() ast.Expr           { return &ast.Null{Range: t.at} }
func (t *translator) not(x ast.Expr) ast.Expr  { return &ast.Unary{Range: t.at, Op: ast.Not, X: x} }

func (t *translator) binary(x ast.Expr, op ast.Op, y ast.Expr) ast.Expr {
	return &ast.Binary{Range: t.at, X: x, Op: op, OpRange: t.at, Y: y}
}

func (t *translator) assign(name string, x ast.Expr) ast.Expr {
	return &ast.Assign{Range: t.at, Target: t.ident(name), Value: x}
}

// call calls a member of the awk module. An argument that is nil is left out, or else null.
func (t *translator) call(member string, args ...ast.Expr) *ast.Call {
	for len(args) > 0 && args[len(args)-1] == nil {
		args = args[:len(args)-1]
	}
	for i, arg := range args {
		if arg == nil {
			args[i] = t.null()
		}
	}
	return &ast.Call{Range: t.at, Fn: &ast.Field{Range: t.at, X: t.ident("awk"), Name: t.ident(member)}, Args: args}
}

func (t *translator) emit(stmt ast.Stmt) { *t.out = append(*t.out, stmt) }

// do adds an expression as a statement.
func (t *translator) do(x ast.Expr) { t.emit(&ast.ExprStmt{Range: t.at, X: x}) }

// gather gives the statements that lower adds.
func (t *translator) gather(lower func()) *ast.Block {
	block, outer := &ast.Block{Range: t.at}, t.out
	t.out = &block.Stmts
	lower()
	t.out = outer
	return block
}

func (t *translator) when(condition ast.Expr, then func()) *ast.If {
	return &ast.If{Range: t.at, Cond: condition, Then: t.gather(then)}
}

func (t *translator) choose(condition, then, otherwise ast.Expr) ast.Expr {
	choice := t.when(condition, func() { t.do(then) })
	if chained, ok := otherwise.(*ast.If); ok {
		choice.Else = chained
	} else {
		choice.Else = t.gather(func() { t.do(otherwise) })
	}
	return choice
}

// sequence makes one expression of the statements that lower adds and the value that it gives.
// In ish an assignment is a statement, and only an if can put statements into an expression.
func (t *translator) sequence(lower func() ast.Expr) ast.Expr {
	var last ast.Expr
	sequence := t.when(t.bool(true), func() {
		last = lower()
		t.do(last)
	})
	if len(sequence.Then.Stmts) == 1 {
		return last
	}
	return sequence
}

// bind computes a value once, and gives what reads it.
func (t *translator) bind(base string, x ast.Expr) func() ast.Expr {
	name := t.fresh(base)
	t.emit(&ast.Let{Range: t.at, Pattern: t.ident(name), Value: x})
	return func() ast.Expr { return t.ident(name) }
}
