package awk

import (
	"math"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/awkparse"
	"github.com/ish-lang/ish/internal/diag"
)

// A kind is what is known of the value of a lowered expression.
type kind uint8

const (
	anyKind    kind = iota
	numberKind      // a Float
	truthKind       // a Bool, which awk sees as 1 or 0
)

// value lowers an expression to one of awk's values, and nil to nil.
func (t *translator) value(source awkparse.Expr) ast.Expr {
	if source == nil {
		return nil
	}
	x, _ := t.typedValue(source)
	return x
}

func (t *translator) values(sources []awkparse.Expr) []ast.Expr {
	values := make([]ast.Expr, len(sources))
	for i, source := range sources {
		values[i] = t.value(source)
	}
	return values
}

func (t *translator) typedValue(source awkparse.Expr) (ast.Expr, kind) {
	x, k := t.expr(source)
	if k == truthKind {
		return t.call("num", x), numberKind
	}
	return x, k
}

func (t *translator) number(source awkparse.Expr) ast.Expr {
	x, k := t.expr(source)
	if k != numberKind {
		return t.call("num", x)
	}
	return x
}

func (t *translator) condition(source awkparse.Expr) ast.Expr {
	x, k := t.expr(source)
	if literal, ok := x.(*ast.Float); ok {
		return t.bool(literal.Value != 0)
	}
	switch k {
	case truthKind:
		return x
	case numberKind:
		return t.binary(x, ast.Ne, t.float(0))
	default:
		return t.call("test", x)
	}
}

// regex lowers an expression that stands where a regular expression does.
func (t *translator) regex(source awkparse.Expr) ast.Expr {
	if literal, ok := source.(*awkparse.Regex); ok {
		return t.str(literal.Text)
	}
	return t.value(source)
}

func (t *translator) expr(source awkparse.Expr) (ast.Expr, kind) {
	defer t.leave(t.enter(source))
	switch e := source.(type) {
	case *awkparse.Number:
		if math.IsInf(e.Value, 0) {
			return t.call("num", t.str("+inf")), numberKind
		}
		return t.float(e.Value), numberKind
	case *awkparse.String:
		return t.str(e.Value), anyKind
	case *awkparse.Regex:
		return t.call("record_matches", t.str(e.Text)), truthKind
	case *awkparse.Variable:
		return t.variable(e)
	case *awkparse.Field:
		return t.call("field", t.fieldNumber(e)), anyKind
	case *awkparse.Element:
		return t.call("get", t.array(e.Array), t.key(e.Keys)), anyKind
	case *awkparse.In:
		return t.call("has", t.array(e.Array), t.key(e.Keys)), truthKind
	case *awkparse.Group:
		return t.expr(e.Items[0])
	case *awkparse.Unary:
		return t.unary(e)
	case *awkparse.Binary:
		return t.operation(e)
	case *awkparse.Concat:
		return t.call("concat", t.values(e.Parts)...), anyKind
	case *awkparse.Choice:
		cond := t.condition(e.Cond)
		then, thenKind := t.typedValue(e.Then)
		otherwise, elseKind := t.typedValue(e.Else)
		return t.choose(cond, then, otherwise), min(thenKind, elseKind)
	case *awkparse.Assign:
		return t.assignedValue(e)
	case *awkparse.Getline:
		return t.getline(e), numberKind
	default:
		return t.callOf(source.(*awkparse.Call))
	}
}

func (t *translator) unary(e *awkparse.Unary) (ast.Expr, kind) {
	switch e.Op {
	case "!":
		return t.not(t.condition(e.X)), truthKind
	case "-":
		return &ast.Unary{Range: t.at, Op: ast.Neg, X: t.number(e.X)}, numberKind
	default:
		return t.number(e.X), numberKind
	}
}

func (t *translator) operation(e *awkparse.Binary) (ast.Expr, kind) {
	switch e.Op {
	case "&&":
		return t.binary(t.condition(e.X), ast.And, t.condition(e.Y)), truthKind
	case "||":
		return t.binary(t.condition(e.X), ast.Or, t.condition(e.Y)), truthKind
	case "~":
		return t.call("matches", t.value(e.X), t.regex(e.Y)), truthKind
	case "!~":
		return t.not(t.call("matches", t.value(e.X), t.regex(e.Y))), truthKind
	case "==":
		return t.comparison(e, ast.Eq, "eq"), truthKind
	case "!=":
		return t.comparison(e, ast.Ne, "ne"), truthKind
	case "<":
		return t.comparison(e, ast.Lt, "lt"), truthKind
	case "<=":
		return t.comparison(e, ast.Le, "le"), truthKind
	case ">":
		return t.comparison(e, ast.Gt, "gt"), truthKind
	case ">=":
		return t.comparison(e, ast.Ge, "ge"), truthKind
	}
	if divisor, ok := e.Y.(*awkparse.Number); ok && divisor.Value == 0 && (e.Op == "/" || e.Op == "%") {
		t.fail(e, diag.Parse, "error: division by zero attempted")
	}
	return t.arithmetic(t.number(e.X), e.Op, t.number(e.Y)), numberKind
}

// comparison is ish's own where both sides are known to be numbers. Otherwise their values decide how they compare.
func (t *translator) comparison(e *awkparse.Binary, op ast.Op, member string) ast.Expr {
	x, xKind := t.typedValue(e.X)
	y, yKind := t.typedValue(e.Y)
	if xKind == numberKind && yKind == numberKind {
		return t.binary(x, op, y)
	}
	return t.call(member, x, y)
}

func (t *translator) arithmetic(x ast.Expr, op string, y ast.Expr) ast.Expr {
	switch op {
	case "+":
		return t.binary(x, ast.Add, y)
	case "-":
		return t.binary(x, ast.Sub, y)
	case "*":
		return t.binary(x, ast.Mul, y)
	case "/":
		return t.binary(x, ast.Div, y)
	case "%":
		return t.call("mod", x, y)
	default:
		return t.call("pow", x, y)
	}
}
