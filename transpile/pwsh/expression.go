package pwsh

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// expr lowers an expression. The result may be a bare command literal.
func (t *translator) expr(expr psparse.Expr) ast.Expr {
	if name := t.hoisted[expr]; name != nil {
		return name()
	}
	defer t.enter(expr)()
	switch x := expr.(type) {
	case *psparse.Number:
		return t.number(x)
	case *psparse.String:
		return t.str(x.Value)
	case *psparse.Expandable:
		return t.template(mapped(x.Parts, t.templatePart)...)
	case *psparse.Variable:
		return t.variable(x)
	case *psparse.Array:
		return t.array(mapped(x.Items, t.expr)...)
	case *psparse.Hash:
		return t.hash("table", x)
	case *psparse.Paren:
		return t.value(x.Body)
	case *psparse.SubExpr:
		if x.AsArray {
			return t.arrayExpression(x.Body)
		}
		return t.subExpression(x.Body)
	case *psparse.ScriptBlock:
		return t.scriptBlock(x)
	case *psparse.TypeLiteral:
		return t.call("type", t.str(t.typeName(x.Type)))
	case *psparse.Cast:
		return t.cast(x)
	case *psparse.Attributed:
		return t.expr(x.Operand) // an attribute only means something on the target of an assignment
	case *psparse.Unary:
		return t.prefixed(x)
	case *psparse.Binary:
		return t.operation(x)
	case *psparse.Ternary:
		return &ast.If{Range: t.at, Cond: t.expr(x.Cond), Then: t.giving(t.perhaps(x.Then)), Else: t.giving(t.perhaps(x.Else))}
	case *psparse.Member:
		return t.property(x)
	case *psparse.Call:
		return t.method(x)
	case *psparse.Index:
		if entry := entryOf(x); entry != nil {
			return t.property(entry)
		}
		return t.unlessNull(x.Optional, t.expr(x.Target), func(subject ast.Expr) ast.Expr { return t.index(subject, t.expr(x.Key)) })
	}
	return t.refuse(expr, "this argument", "")
}

// perhaps lowers an operand that may not be computed.
func (t *translator) perhaps(x psparse.Expr) ast.Expr {
	defer func(guarded bool) { t.guarded = guarded }(t.guarded)
	t.guarded = true
	return t.expr(x)
}

// number casts a literal of a type that ish would not give it.
func (t *translator) number(n *psparse.Number) ast.Expr {
	var typeName string
	switch v := n.Value.(type) {
	case int:
		return t.integer(int64(v))
	case int64:
		if v != int64(int32(v)) {
			return t.integer(v)
		}
		return t.call("cast", t.str("long"), t.integer(v))
	case float64:
		if math.Signbit(v) {
			return t.unary(ast.Neg, &ast.Float{Range: t.at, Value: -v})
		}
		return &ast.Float{Range: t.at, Value: v}
	case psparse.Decimal:
		return t.call("cast", t.str("decimal"), t.str(fmt.Sprint(v)+"d")) // the suffix keeps its trailing zeros
	case *big.Int:
		typeName = "bigint"
	case int8:
		typeName = "sbyte"
	case uint8:
		typeName = "byte"
	default:
		typeName = fmt.Sprintf("%T", v) // Go's names for the rest are .NET's too
	}
	return t.call("cast", t.str(typeName), t.str(fmt.Sprint(n.Value)))
}

func (t *translator) integer(n int64) ast.Expr {
	if n < 0 && n != math.MinInt64 {
		return t.unary(ast.Neg, t.integer(-n))
	}
	return &ast.Int{Range: t.at, Value: n}
}

// isCanonical reports whether a number is written just as it prints.
func isCanonical(n *psparse.Number) bool {
	_, isDecimal := n.Value.(psparse.Decimal)
	return !isDecimal && fmt.Sprint(n.Value) == n.Text && !strings.Contains(n.Text, "e")
}

func (t *translator) template(parts ...ast.TemplatePart) ast.Expr {
	return &ast.Template{Range: t.at, Parts: parts}
}

func (t *translator) templatePart(part psparse.Expr) ast.TemplatePart {
	if text, ok := constantText(part); ok {
		return ast.TemplatePart{Range: part.Range(), Text: text}
	}
	// As text, a value and its output are alike, and so are null and no output.
	if sub, ok := part.(*psparse.SubExpr); ok && only(sub.Body) != nil {
		if s, ok := only(sub.Body).(*psparse.If); ok && isChoice(s) {
			return ast.TemplatePart{Range: part.Range(), X: t.choice(s, t.value)}
		}
		if isOutput(only(sub.Body)) {
			return ast.TemplatePart{Range: part.Range(), X: t.value(only(sub.Body))}
		}
	}
	return ast.TemplatePart{Range: part.Range(), X: t.expr(part)}
}

// hash lowers @{ … } as the member that makes it: table, ordered or object. A plain table is a Record.
func (t *translator) hash(member string, h *psparse.Hash) ast.Expr {
	var entries []ast.Expr
	var fields []field
	flush := func() {
		if len(fields) > 0 {
			entries, fields = append(entries, t.record(fields...)), nil
		}
	}
	for _, e := range h.Entries {
		if key, ok := constantText(e.Key); ok {
			fields = append(fields, field{key, t.value(e.Value)})
		} else {
			flush()
			entries = append(entries, t.array(t.expr(e.Key), t.value(e.Value)))
		}
	}
	if member == "table" && len(entries) == 0 {
		return t.record(fields...)
	}
	flush()
	return t.call(member, entries...)
}

// asTable keeps a Record a hashtable, where the callee would read it as something else.
func (t *translator) asTable(x ast.Expr) ast.Expr {
	if _, isRecord := x.(*ast.Record); isRecord {
		return t.call("table", x)
	}
	return x
}

// entryOf reads $table[[object]$key] as $table.$key: the cast tells an ordered table that a number is no position.
func entryOf(n *psparse.Index) *psparse.Member {
	cast, ok := withoutParens(n.Key).(*psparse.Cast)
	if !ok || strings.TrimPrefix(fold(cast.Type.Name), "system.") != "object" {
		return nil
	}
	return &psparse.Member{Span: n.Span, Target: n.Target, Name: cast.Operand, Optional: n.Optional}
}

func (t *translator) cast(c *psparse.Cast) ast.Expr {
	key := fold(c.Type.Name)
	switch operand := c.Operand.(type) {
	case *psparse.Hash:
		switch key {
		case "ordered":
			return t.hash("ordered", operand)
		case "pscustomobject", "system.management.automation.pscustomobject":
			return t.hash("object", operand)
		}
	case *psparse.Variable:
		if key == "ref" {
			return t.call("ref", t.str(qualifiedName(operand)))
		}
	}
	if key == "pscustomobject" { // which anywhere but in a cast is only another name for psobject
		return t.call("cast", t.str("Automation.PSCustomObject"), t.expr(c.Operand))
	}
	return t.converted("cast", t.typeName(c.Type), t.expr(c.Operand))
}

func (t *translator) prefixed(u *psparse.Unary) ast.Expr {
	switch u.Op {
	case "++", "--":
		return t.incremented(u)
	case "not":
		return t.unary(ast.Not, t.expr(u.Operand))
	case "-":
		return t.unary(ast.Neg, t.expr(u.Operand))
	case "+":
		return t.binary(t.int(0), ast.Add, t.expr(u.Operand))
	}
	return t.call(u.Op, t.expr(u.Operand))
}

// operatorFor gives ish's operator for one of PowerShell's, or NoOp if it has none.
func operatorFor(op string) ast.Op {
	switch op {
	case "+":
		return ast.Add
	case "-":
		return ast.Sub
	case "*":
		return ast.Mul
	case "/":
		return ast.Div
	case "%":
		return ast.Mod
	case "eq":
		return ast.Eq
	case "ne":
		return ast.Ne
	case "lt":
		return ast.Lt
	case "le":
		return ast.Le
	case "gt":
		return ast.Gt
	case "ge":
		return ast.Ge
	case "in":
		return ast.In
	case "notin":
		return ast.NotIn
	case "and":
		return ast.And
	case "or":
		return ast.Or
	case "??":
		return ast.Coalesce
	}
	return ast.NoOp
}

func (t *translator) operation(b *psparse.Binary) ast.Expr {
	left := t.expr(b.Left)
	switch b.Op {
	case "and", "or", "??":
		return t.operate(left, b.Op, t.perhaps(b.Right))
	case "is", "isnot", "as":
		if literal, ok := b.Right.(*psparse.TypeLiteral); ok {
			return t.call(b.Op, left, t.str(t.typeName(literal.Type)))
		}
	}
	return t.operate(left, b.Op, t.expr(b.Right))
}

func (t *translator) operate(left ast.Expr, op string, right ast.Expr) ast.Expr {
	if own := operatorFor(op); own != ast.NoOp {
		return t.binary(left, own, right)
	}
	switch op {
	case "..":
		op = "range"
	case "f", "replace", "creplace", "split", "csplit":
		if op == "f" {
			op = "format"
		}
		if list, ok := right.(*ast.Array); ok && len(list.Items) > 1 && all(list.Items, isNoSpread) {
			return t.call(op, append([]ast.Expr{left}, list.Items...)...)
		}
	}
	return t.call(op, left, right)
}
