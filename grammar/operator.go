package grammar

import (
	"github.com/antlr4-go/antlr/v4"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/grammar/internal/parser"
)

// A precedence says how tightly an operator binds.
type precedence uint8

const (
	assigning precedence = iota
	coalescing
	disjoining
	conjoining
	negating
	comparing
	piping
	adding
	multiplying
	prefixing
	raising
)

type operator struct {
	ast.Range
	op         ast.Op
	precedence precedence
	prefix     bool
}

// An operand's range includes any parentheses around it.
type operand struct {
	ast.Range
	x ast.Expr
}

func prefixOperator(t *token) operator {
	switch t.kind {
	case parser.IshParserNOT:
		return operator{t.Range, ast.NotWord, negating, true}
	case parser.IshParserBANG:
		return operator{t.Range, ast.Not, prefixing, true}
	default:
		return operator{t.Range, ast.Neg, prefixing, true}
	}
}

// infixOperators is indexed by the kind of an operator's first token.
var infixOperators = [...]struct {
	op         ast.Op
	precedence precedence
}{
	parser.IshParserASSIGN:        {ast.NoOp, assigning},
	parser.IshParserPLUS_ASSIGN:   {ast.Add, assigning},
	parser.IshParserMINUS_ASSIGN:  {ast.Sub, assigning},
	parser.IshParserSTAR_ASSIGN:   {ast.Mul, assigning},
	parser.IshParserSLASH_ASSIGN:  {ast.Div, assigning},
	parser.IshParserCOALESCE:      {ast.Coalesce, coalescing},
	parser.IshParserOR_OR:         {ast.Or, disjoining},
	parser.IshParserOR:            {ast.Or, disjoining},
	parser.IshParserAND_AND:       {ast.And, conjoining},
	parser.IshParserAND:           {ast.And, conjoining},
	parser.IshParserEQUAL:         {ast.Eq, comparing},
	parser.IshParserNOT_EQUAL:     {ast.Ne, comparing},
	parser.IshParserLESS:          {ast.Lt, comparing},
	parser.IshParserLESS_EQUAL:    {ast.Le, comparing},
	parser.IshParserGREATER:       {ast.Gt, comparing},
	parser.IshParserGREATER_EQUAL: {ast.Ge, comparing},
	parser.IshParserIN:            {ast.In, comparing},
	parser.IshParserNOT:           {ast.NotIn, comparing},
	parser.IshParserPLUS:          {ast.Add, adding},
	parser.IshParserMINUS:         {ast.Sub, adding},
	parser.IshParserSTAR:          {ast.Mul, multiplying},
	parser.IshParserSLASH:         {ast.Div, multiplying},
	parser.IshParserSLASH_SLASH:   {ast.FloorDiv, multiplying},
	parser.IshParserPERCENT:       {ast.Mod, multiplying},
	parser.IshParserCARET:         {ast.Pow, raising},
}

// expression builds an expression that may not assign. It returns nil for one that is absent.
func (b *builder) expression(ctx antlr.ParserRuleContext) ast.Expr {
	if ctx == nil {
		return nil
	}
	return b.group(ctx, false)
}

// action builds an expression where it may be an assignment.
func (b *builder) action(ctx antlr.ParserRuleContext) ast.Expr { return b.group(ctx, true) }

// group builds an expression or a stageBody, grouping its chain by precedence.
func (b *builder) group(ctx antlr.ParserRuleContext, mayAssign bool) ast.Expr {
	c := chain{builder: b, base: len(b.operators), mayAssign: mayAssign}
	// Each rule of a chain names the rest of it last, so the walk is a loop.
	for rest := ctx; rest != nil; {
		rest = c.take(rest)
	}
	c.reduce(assigning)
	return c.pop().x
}

// A chain is the state of the shunting-yard algorithm for one expression.
type chain struct {
	*builder
	base      int // the operators below this belong to enclosing chains
	mayAssign bool
}

// take adds the children of ctx to the chain, but returns the one that holds the rest of it, if any does.
func (c *chain) take(ctx antlr.ParserRuleContext) antlr.ParserRuleContext {
	for _, child := range ctx.GetChildren() {
		switch child := child.(type) {
		case *parser.OperandContext:
			c.pushOperand(child)
		case *parser.InfixContext:
			c.pushInfix(child)
		case *parser.OperationContext:
			return child
		case *parser.PipeContext:
			return child
		case *parser.ExpressionContext:
			return child
		case *parser.StageBodyContext:
			return child
		default:
			if pipe, ok := ctx.(*parser.PipeContext); ok {
				return c.applyPipe(pipe)
			}
			c.pushLast(ctx)
			return nil
		}
	}
	return nil
}

func (c *chain) push(x operand) { c.operands = append(c.operands, x) }

func (c *chain) pop() operand {
	top := len(c.operands) - 1
	x := c.operands[top]
	c.operands = c.operands[:top]
	return x
}

// pending returns the latest operator that lacks its right operand, or nil.
func (c *chain) pending() *operator {
	if len(c.operators) == c.base {
		return nil
	}
	return &c.operators[len(c.operators)-1]
}

func (c *chain) pushOperand(ctx *parser.OperandContext) {
	var x operand
	for _, child := range ctx.GetChildren() {
		switch child := child.(type) {
		case *parser.PrefixContext:
			c.operators = append(c.operators, prefixOperator(first(child)))
		case *parser.PrimaryContext:
			x = c.firstOperand(child)
		default:
			x = c.suffix(x, child)
		}
	}
	c.push(x)
}

// firstOperand builds a primary. The least Int takes its sign along, since its magnitude is no Int.
func (c *chain) firstOperand(ctx *parser.PrimaryContext) operand {
	t, sign := first(ctx), c.pending()
	if t.kind == parser.IshParserNUMBER && sign != nil && sign.op == ast.Neg && c.tokens[t.index+1].kind != parser.IshParserCARET {
		if least := c.leastInt(sign.Range, t); least != nil {
			c.operators = c.operators[:len(c.operators)-1]
			return operand{least.Range, least}
		}
	}
	return operand{span(ctx), c.primary(ctx)}
}

// pushLast adds the lambda or jump that ends a chain.
func (c *chain) pushLast(ctx antlr.ParserRuleContext) {
	if before := c.pending(); before != nil && before.precedence > conjoining {
		keyword := first(ctx).Range
		refuse(c.errorf(keyword, "expected a value after `%s`, found `%s`", before.op, c.text(keyword)))
	}
	c.push(operand{span(ctx), c.lambdaOrJump(ctx)})
}

func (c *chain) pushInfix(ctx *parser.InfixContext) {
	entry := infixOperators[first(ctx).kind]
	o := operator{Range: span(ctx), op: entry.op, precedence: entry.precedence}
	c.reduce(o.precedence + 1)
	switch before := c.pending(); {
	case o.precedence == assigning:
		c.checkAssignment(ctx, before != nil)
	case o.precedence == comparing && before != nil && before.precedence == comparing:
		refuse(c.errorf(o.Range, "comparisons do not chain").
			WithHint("join them with `&&`: `a %s b && b %s c`", before.op, o.op))
	case o.precedence != raising:
		c.reduce(o.precedence)
	}
	c.operators = append(c.operators, o)
}

// applyPipe applies a stage to all before it that binds more tightly, and returns the rest of the chain.
func (c *chain) applyPipe(ctx *parser.PipeContext) antlr.ParserRuleContext {
	c.reduce(piping)
	c.push(c.pipe(c.pop(), ctx))
	if next := ctx.Pipe(); next != nil {
		return next
	}
	return ctx.Operation()
}

// reduce applies the pending operators that bind at least as tightly as least.
func (c *chain) reduce(least precedence) {
	for o := c.pending(); o != nil && o.precedence >= least; o = c.pending() {
		c.operators = c.operators[:len(c.operators)-1]
		y := c.pop()
		var node ast.Expr
		if o.prefix {
			node = &ast.Unary{Range: o.To(y.Range), Op: o.op, X: y.x}
		} else if x := c.pop(); o.precedence == assigning {
			node = &ast.Assign{Range: x.To(y.Range), Target: x.x, Op: o.op, Value: y.x}
		} else {
			node = &ast.Binary{Range: x.To(y.Range), X: x.x, Op: o.op, OpRange: o.Range, Y: y.x}
		}
		c.push(operand{node.Span(), node})
	}
}

// checkAssignment checks the place of an assignment, and its target, which is the top operand.
func (c *chain) checkAssignment(ctx *parser.InfixContext, second bool) {
	target, at := c.operands[len(c.operands)-1], span(ctx)
	if second {
		refuse(c.errorf(at, "assignments do not chain").WithHint("write a statement for each, or compare with `==`"))
	}
	if !c.mayAssign {
		err := c.errorf(at, "an assignment is not a value")
		if name, ok := target.x.(*ast.Ident); ok && first(ctx).kind == parser.IshParserASSIGN && isArgument(ctx) {
			refuse(err.WithHint("arguments have no names: pass them in order, and options as a record, `{%s: …}`; to compare, write `==`", name.Name))
		}
		refuse(err.WithHint("to compare, write `==`; to assign, write a statement of its own"))
	}
	if !isPlace(target.x) {
		refuse(c.errorf(target.Range, "cannot assign to this").WithHint("%s", placeHint(target.x)))
	}
}

// isArgument reports whether the operator is the first in an argument of a call.
func isArgument(infix *parser.InfixContext) bool {
	item, ok := infix.GetParent().GetParent().GetParent().(*parser.ItemContext)
	if ok {
		_, ok = item.GetParent().GetParent().(*parser.ArgumentsContext)
	}
	return ok
}

// isPlace reports whether x is a name, or a path of fields and indexes from one.
// The path may also start at a call, which only a dialect can assign; resolving the file refuses it elsewhere.
func isPlace(x ast.Expr) bool {
	for steps := 0; ; steps++ {
		switch node := x.(type) {
		case *ast.Ident:
			return true
		case *ast.Index:
			x = node.X
		case *ast.Field:
			if node.Optional {
				return false
			}
			x = node.X
		case *ast.Call:
			return steps > 0
		default:
			return false
		}
	}
}

func placeHint(x ast.Expr) string {
	switch x.(type) {
	case *ast.Array, *ast.Record:
		return "to take a value apart, write `let` before the pattern"
	case *ast.Binary, *ast.Unary:
		return "to compare, write `==`; to assign on a condition, write `if c { x = … }`"
	default:
		return "a target is a name, or fields and indexes of one, such as `r.items[0]`"
	}
}
