package pwsh

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// These make nodes at the place that is being translated.

// enter moves to a node, and gives the function that moves back.
func (t *translator) enter(n psparse.Node) (leave func()) {
	outer := t.at
	t.at = n.Range()
	return func() { t.at = outer }
}

func (t *translator) ident(name string) *ast.Ident { return &ast.Ident{Range: t.at, Name: name} }
func (t *translator) str(s string) *ast.String     { return &ast.String{Range: t.at, Value: s} }
func (t *translator) int(n int) *ast.Int           { return &ast.Int{Range: t.at, Value: int64(n)} }
func (t *translator) bool(b bool) *ast.Bool        { return &ast.Bool{Range: t.at, Value: b} }
func (t *translator) null() *ast.Null              { return &ast.Null{Range: t.at} }

func (t *translator) array(items ...ast.Expr) *ast.Array {
	return &ast.Array{Range: t.at, Items: items}
}

func (t *translator) field(x ast.Expr, name string) *ast.Field {
	return &ast.Field{Range: t.at, X: x, Name: t.ident(name)}
}

func (t *translator) index(x, key ast.Expr) *ast.Index {
	return &ast.Index{Range: t.at, X: x, Key: key}
}

// call calls a member of the module. Arguments at the end that are nil are left out.
func (t *translator) call(member string, args ...ast.Expr) *ast.Call {
	for len(args) > 0 && args[len(args)-1] == nil {
		args = args[:len(args)-1]
	}
	return &ast.Call{Range: t.at, Fn: t.field(t.ident("pwsh"), member), Args: args}
}

// calleeOf gives the member of the module that x calls, or "".
func calleeOf(x ast.Node) string {
	if call, ok := x.(*ast.Call); ok {
		if member, ok := call.Fn.(*ast.Field); ok {
			if module, ok := member.X.(*ast.Ident); ok && module.Name == "pwsh" {
				return member.Name.Name
			}
		}
	}
	return ""
}

// pipe adds a stage, which is a command literal or a call. input may be nil.
func (t *translator) pipe(input, stage ast.Expr) ast.Expr {
	if input == nil {
		return stage
	}
	if call, ok := stage.(*ast.Call); ok && len(call.Args) == 0 {
		stage = call.Fn
	}
	return &ast.Pipe{Range: input.Span().To(stage.Span()), X: input, Stage: stage}
}

func (t *translator) binary(x ast.Expr, op ast.Op, y ast.Expr) ast.Expr {
	return &ast.Binary{Range: t.at, X: x, Op: op, OpRange: t.at, Y: y}
}

func (t *translator) unary(op ast.Op, x ast.Expr) ast.Expr {
	return &ast.Unary{Range: t.at, Op: op, X: x}
}

func (t *translator) assign(target ast.Expr, op ast.Op, x ast.Expr) {
	t.do(&ast.Assign{Range: t.at, Target: target, Op: op, Value: x})
}

func (t *translator) when(condition ast.Expr, then func()) *ast.If {
	return &ast.If{Range: t.at, Cond: condition, Then: t.gather(then)}
}

// giving makes a block whose value is x.
func (t *translator) giving(x ast.Expr) *ast.Block {
	return t.gather(func() { t.do(t.settled(x)) })
}

// sequence makes an expression of statements and the value that follows them, since ish has no bare blocks.
func (t *translator) sequence(lower func() ast.Expr) ast.Expr {
	return t.when(t.bool(true), func() { t.do(t.settled(lower())) })
}

type field struct {
	key   string
	value ast.Expr
}

func (t *translator) record(fields ...field) *ast.Record {
	record := &ast.Record{Range: t.at}
	for _, f := range fields {
		record.Entries = append(record.Entries, &ast.Entry{Range: t.at, Key: t.str(f.key), Value: f.value})
	}
	return record
}

func (t *translator) optionalRecord(fields []field) ast.Expr {
	if len(fields) == 0 {
		return nil
	}
	return t.record(fields...)
}

func (t *translator) emit(stmts ...ast.Stmt) { t.out.Stmts = append(t.out.Stmts, stmts...) }

// do adds an expression as a statement.
func (t *translator) do(x ast.Expr) *ast.ExprStmt {
	stmt := &ast.ExprStmt{Range: t.at, X: x}
	t.emit(stmt)
	return stmt
}

// gather gives the statements that lower adds. What lower does to the context ends with it.
func (t *translator) gather(lower func()) *ast.Block {
	block, outer := &ast.Block{Range: t.at}, t.context
	t.out = block
	lower()
	t.context = outer
	return block
}

// temporary gives a name that the script does not use. It may hide an earlier temporary.
func (t *translator) temporary(name string) string {
	for t.taken[name] {
		name += "_"
	}
	return name
}

// let gives a name to a value that is used more than once.
func (t *translator) let(base string, x ast.Expr, mutable bool) func() ast.Expr {
	name := t.temporary(base)
	t.emit(&ast.Let{Range: t.at, Mut: mutable, Pattern: t.ident(name), Value: x})
	return func() ast.Expr { return t.ident(name) }
}

func endsInCommand(x ast.Expr) bool { return ast.LastCommand(x) != nil }

// settled keeps a command literal a value, in the places where it would otherwise stream.
func (t *translator) settled(x ast.Expr) ast.Expr {
	if endsInCommand(x) {
		return t.call("value", x)
	}
	return x
}

// isScalar reports whether x is sure to be one item as output: neither null nor a collection.
func isScalar(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.String, *ast.Template, *ast.Int, *ast.Float, *ast.Bool, *ast.Record, *ast.Unary:
		return true
	case *ast.Binary:
		switch x.Op {
		case ast.And, ast.Or, ast.In, ast.NotIn, ast.Sub, ast.Div, ast.Mod:
			return true
		}
		return isScalar(x.X)
	}
	switch calleeOf(x) {
	case "format", "join", "object", "ordered", "table", "block", "type", "is", "isnot", "contains", "notcontains":
		return true
	}
	return false
}

// isNeverNull reports whether a function may return x in place of writing it.
func isNeverNull(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.Array:
		return true
	case *ast.Binary:
		if x.Op != ast.Mul && x.Op != ast.Coalesce && (x.Op != ast.Add || isScalar(x.Y)) {
			return true
		}
	}
	return isScalar(x)
}

func isLiteral(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.String, *ast.Int, *ast.Float, *ast.Bool, *ast.Null:
		return true
	case *ast.Unary:
		return x.Op == ast.Neg && isLiteral(x.X)
	case *ast.Array:
		return all(x.Items, isLiteral)
	case *ast.Record:
		return all(x.Entries, func(e *ast.Entry) bool { return isLiteral(e.Value) })
	}
	return false
}
