package check

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

func (c *checker) unary(e *ast.Unary, u use) *Type {
	if e.Op != ast.Neg {
		c.condition(e.X, u)
		return boolType
	}
	return c.expect(e.X, c.expr(e.X, used), value.Numbers, "what is negated")
}

func (c *checker) binary(e *ast.Binary, u use) *Type {
	switch e.Op {
	case ast.Coalesce:
		return c.coalesce(e, u)
	case ast.And, ast.Or:
		c.condition(e.X, used)
		reachable := c.reachable
		c.reachable = reachable && !isLiteral(e.X, e.Op == ast.Or)
		c.condition(e.Y, u)
		c.reachable = reachable
		return boolType
	default:
	}
	x, y := c.expr(e.X, used), c.expr(e.Y, used)
	c.frame.lastOperand = y
	switch e.Op {
	case ast.Eq, ast.Ne:
		c.equality(e, x, y)
		return boolType
	case ast.In, ast.NotIn:
		c.membership(e, x, y)
		return boolType
	default:
		return c.operate(e, e.Op, x, y)
	}
}

func (c *checker) coalesce(e *ast.Binary, u use) *Type {
	var x *Type
	switch left := e.X.(type) {
	case *ast.Field:
		x = c.note(left, c.field(left, true))
	case *ast.Index:
		x = c.note(left, c.index(left, true))
	default:
		x = c.expr(left, max(used, min(u, returned)))
	}
	reachable := c.reachable
	c.reachable = reachable && (x.may(nulls) || x.kinds == 0)
	y := c.expr(e.Y, u)
	c.reachable = reachable
	return union(x.only(value.AnyKind&^nulls), y)
}

// equality never fails, but may guard what would.
func (c *checker) equality(e *ast.Binary, x, y *Type) {
	if x.is(nulls) != y.is(nulls) {
		return // whatever is known of the other side holds once it is not null
	}
	if x.is(nulls) || !x.may(y.kinds) {
		c.test(e.X)
		c.test(e.Y)
	}
	c.testTag(e.X)
	c.testTag(e.Y)
}

func (c *checker) membership(e *ast.Binary, item, whole *Type) {
	if whole.cannot(arrays) && (whole.cannot(records|texts) || item.cannot(texts)) {
		c.fail(e, diag.New(diag.BadArg, "cannot look for %s in %s", item.brief(), whole.brief()))
	}
	c.testTag(e.X)
	if key, ok := e.X.(*ast.String); ok {
		c.ask(e.Y, whole.only(records), key.Value)
	} else if whole.may(records) {
		c.test(e.Y)
	}
}

// operate gives the type of arithmetic or ordering.
func (c *checker) operate(at ast.Node, op ast.Op, x, y *Type) *Type {
	if x.kinds == 0 || y.kinds == 0 {
		return never
	}
	result := outcome(op, x, y)
	if result.kinds != 0 {
		return result.testedIf(x.tested || y.tested)
	}
	if !x.tested && !y.tested {
		c.fail(at, badOperands(op, x, y))
	}
	return anything
}

// outcome is never where the operator fails for all values of the types.
func outcome(op ast.Op, x, y *Type) *Type {
	both := x.kinds & y.kinds
	var numbers value.Kinds
	if x.may(value.Numbers) && y.may(value.Numbers) {
		numbers = both&ints | (x.kinds|y.kinds)&floats
	}
	switch {
	case op >= ast.Lt && op <= ast.Ge:
		if numbers != 0 || both&(texts|bools|arrays) != 0 {
			return boolType
		}
		return never
	case op == ast.Add:
		return union(ofKinds(numbers), union(x.only(both&(texts|arrays)), y.only(both&(texts|arrays))))
	case op == ast.Mul:
		return union(ofKinds(numbers), union(repeated(x, y), repeated(y, x)))
	case op == ast.Div && numbers != 0:
		return floatType
	case op == ast.Pow && numbers != 0:
		return ofKinds(numbers | floats)
	}
	return ofKinds(numbers)
}

func repeated(t, times *Type) *Type {
	if !times.may(ints) {
		return never
	}
	return t.only(texts | arrays)
}

func badOperands(op ast.Op, x, y *Type) *diag.Error {
	err := diag.New(diag.BadArg, "cannot apply %s to %s and %s", op, x.brief(), y.brief())
	switch {
	case x.is(functions) || y.is(functions):
		err.WithHint("a function needs parentheses to be called: f()")
	case op == ast.Add && x.is(arrays):
		err.WithHint("to add one item, put it in brackets: xs + [x]")
	case op == ast.Add && x.is(records) && y.is(records):
		err.WithHint("to merge Records, write {...a, ...b}")
	case op == ast.Add && (x.may(texts) || y.may(texts)):
		err.WithHint(`to put a value into text, write "n=${n}"; to add text as a number, int(text)`)
	case x.may(texts) && y.may(value.Numbers), x.may(value.Numbers) && y.may(texts):
		err.WithHint("turn the text into a number with int(text) or float(text)")
	}
	return err
}
