package sh

import (
	"strconv"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
)

// These make nodes at the place of the command in progress.

func (t *translator) ident(name string) *ast.Ident { return &ast.Ident{Range: t.at, Name: name} }
func (t *translator) str(s string) *ast.String     { return &ast.String{Range: t.at, Value: s} }
func (t *translator) int(n int64) *ast.Int         { return &ast.Int{Range: t.at, Value: n} }
func (t *translator) bool(b bool) *ast.Bool        { return &ast.Bool{Range: t.at, Value: b} }
func (t *translator) null() *ast.Null              { return &ast.Null{Range: t.at} }

func (t *translator) array(items ...ast.Expr) *ast.Array {
	return &ast.Array{Range: t.at, Items: items}
}

// call calls a builtin; a member of "bash" is that of the dialect's module. Arguments at the end that are nil are left out.
func (t *translator) call(name string, args ...ast.Expr) *ast.Call {
	for len(args) > 0 && args[len(args)-1] == nil {
		args = args[:len(args)-1]
	}
	var callee ast.Expr = t.ident(name)
	if module, member, dotted := strings.Cut(name, "."); dotted {
		if module == "bash" {
			module = t.dialect()
		}
		callee = &ast.Field{Range: t.at, X: t.ident(module), Name: t.ident(member)}
	}
	return &ast.Call{Range: t.at, Fn: callee, Args: args}
}

// calleeOf gives the member of the bash module that a node calls, or "".
func calleeOf(node ast.Node) string {
	if call, ok := node.(*ast.Call); ok {
		if member, ok := call.Fn.(*ast.Field); ok {
			return member.Name.Name
		}
	}
	return ""
}

func (t *translator) binary(x ast.Expr, op ast.Op, y ast.Expr) ast.Expr {
	return &ast.Binary{Range: t.at, X: x, Op: op, OpRange: t.at, Y: y}
}

func (t *translator) not(x ast.Expr) ast.Expr {
	switch e := x.(type) {
	case *ast.Bool:
		return t.bool(!e.Value)
	case *ast.Binary:
		opposite := map[ast.Op]ast.Op{
			ast.Eq: ast.Ne, ast.Ne: ast.Eq, ast.Lt: ast.Ge, ast.Ge: ast.Lt, ast.Gt: ast.Le, ast.Le: ast.Gt, ast.In: ast.NotIn, ast.NotIn: ast.In,
		}
		if op, ok := opposite[e.Op]; ok {
			return t.binary(e.X, op, e.Y)
		}
	case *ast.Unary:
		if e.Op == ast.Not {
			return e.X
		}
	}
	return &ast.Unary{Range: t.at, Op: ast.Not, X: x}
}

// truth makes a Bool of a condition. As a value, a command would give its output.
func (t *translator) truth(condition ast.Expr) ast.Expr {
	if ast.LastCommand(condition) == nil {
		return condition
	}
	return &ast.Unary{Range: t.at, Op: ast.Not, X: &ast.Unary{Range: t.at, Op: ast.Not, X: condition}}
}

// choose gives one of two values.
func (t *translator) choose(condition, then, otherwise ast.Expr) ast.Expr {
	return &ast.If{Range: t.at, Cond: condition, Then: t.giving(then), Else: t.giving(otherwise)}
}

// giving makes a block whose value is x.
func (t *translator) giving(x ast.Expr) *ast.Block {
	if ast.LastCommand(x) != nil { // at the end of a block it would be a statement
		x = t.template([]ast.TemplatePart{{Range: t.at, X: x}})
	}
	return &ast.Block{Range: t.at, Stmts: []ast.Stmt{&ast.ExprStmt{Range: t.at, X: x}}}
}

func (t *translator) template(parts []ast.TemplatePart) ast.Expr {
	return &ast.Template{Range: t.at, Parts: parts}
}

func (t *translator) lambda(body ast.Expr) *ast.Func { return &ast.Func{Range: t.at, Body: body} }

type field struct {
	key   string
	value ast.Expr
}

func (t *translator) record(fields ...field) ast.Expr {
	record := &ast.Record{Range: t.at}
	for _, f := range fields {
		record.Entries = append(record.Entries, &ast.Entry{Range: t.at, Key: t.str(f.key), Value: f.value})
	}
	return record
}

func (t *translator) emit(stmt ast.Stmt) { *t.out = append(*t.out, stmt) }

// do adds an expression as a statement.
func (t *translator) do(x ast.Expr) { t.emit(&ast.ExprStmt{Range: t.at, X: x}) }

// ok sets the status that a command would have set, after plain ish that stands for it.
func (t *translator) ok() { t.do(t.call("bash.ok")) }

// gather gives the statements that lower adds.
func (t *translator) gather(lower func()) *ast.Block {
	block, outer := &ast.Block{Range: t.at}, t.context
	t.out, t.nested = &block.Stmts, true
	lower()
	t.context = outer
	return block
}

// temporary gives a name that the script does not use.
func (t *translator) temporary(base string) string {
	for {
		name := base
		if t.temporaries[base]++; t.temporaries[base] > 1 {
			name += "_" + strconv.Itoa(t.temporaries[base])
		}
		if !t.facts.names[name] {
			return name
		}
	}
}

// bind gives a name for a value that is used more than once.
func (t *translator) bind(base string, x ast.Expr, mutable bool) func() *ast.Ident {
	name := t.temporary(base)
	t.emit(&ast.Let{Range: t.at, Mut: mutable, Pattern: t.ident(name), Value: x})
	return func() *ast.Ident { return t.ident(name) }
}

// isReserved reports whether a name is a keyword of ish, or one that translated code calls.
func isReserved(name string) bool {
	switch name {
	case "and", "break", "catch", "continue", "else", "false", "finally", "fn", "for", "if", "import", "in", "let", "match", "mut",
		"not", "null", "or", "pub", "return", "throw", "true", "try", "while", "_",
		"bash", "zsh", "len", "str", "int", "range", "starts_with", "ends_with", "trunc_div", "shl", "shr",
		"wrapping_add", "wrapping_sub", "wrapping_mul", "bit_and", "bit_or", "bit_xor", "bit_not":
		return true
	}
	return false
}
