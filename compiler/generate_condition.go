package compiler

import (
	"github.com/ish-lang/ish/grammar/ast"
	op "github.com/ish-lang/ish/internal/bytecode"
)

// isTest reports whether an expression is best generated as jumps.
func isTest(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.Unary:
		return e.Op != ast.Neg
	case *ast.Binary:
		return e.Op >= ast.Or && e.Op <= ast.NotIn && e.Op != ast.In
	}
	return false
}

// branch jumps if the condition comes out as when, and otherwise goes on.
func (g *generator) branch(cond ast.Expr, when bool, to *label) {
	defer g.freeFrom(g.free)
	held := len(g.cleanups)
	var test op.Instruction
	binary, _ := cond.(*ast.Binary)
	literal, _ := cond.(*ast.Bool)
	switch {
	case literal != nil:
		if literal.Value == when {
			g.goTo(cond, to)
		}
		return
	case commandOf(cond) != nil:
		test = op.Instruction{Op: op.JumpIf, A: g.reserve(1)}
		g.command(cond, test.A, op.AsCondition)
	case !isTest(cond):
		test = op.Instruction{Op: op.JumpIf, A: g.operand(cond)}
	case binary == nil:
		g.branch(cond.(*ast.Unary).X, !when, to)
		return
	case binary.Op == ast.And || binary.Op == ast.Or:
		g.logical(binary, when, to)
		return
	default:
		var negated bool
		test, negated = g.comparison(binary)
		when = when != negated
	}
	if when {
		test.N = op.When
	}
	g.release(cond, held, discarded) // nothing can write between here and the test
	g.jump(cond, test, to)
}

func (g *generator) logical(e *ast.Binary, when bool, to *label) {
	var decided label
	if decisive := e.Op == ast.Or; decisive == when {
		g.branch(e.X, decisive, to)
	} else {
		g.branch(e.X, decisive, &decided)
	}
	g.branch(e.Y, when, to)
	g.place(&decided)
}

// comparison computes the operands, and returns the test for e or for its negation.
// There is no NaN, so a > b is exactly the negation of a <= b.
func (g *generator) comparison(e *ast.Binary) (test op.Instruction, negated bool) {
	if e.Op == ast.NotIn {
		r := g.reserve(1)
		g.emit(e, op.Instruction{Op: op.In, A: r, B: g.operand(e.X), C: g.operand(e.Y)})
		return op.Instruction{Op: op.JumpIf, A: r}, true
	}
	plain, withInt := op.JumpEq, op.JumpEqInt
	switch e.Op {
	case ast.Lt, ast.Ge:
		plain, withInt = op.JumpLt, op.JumpLtInt
	case ast.Le, ast.Gt:
		plain, withInt = op.JumpLe, op.JumpLeInt
	default:
	}
	test.A = g.operand(e.X)
	if n, ok := smallInt(e.Y); ok {
		test.Op, test.B = withInt, n
	} else if v, ok := scalarOf(e.Y); ok && plain == op.JumpEq {
		test.Op, test.B = op.JumpEqConst, g.constant(v)
	} else {
		test.Op, test.B = plain, g.operand(e.Y)
	}
	return test, e.Op == ast.Ne || e.Op == ast.Ge || e.Op == ast.Gt
}
