package ishfmt

import (
	"math"

	"github.com/ish-lang/ish/grammar/ast"
)

// A level says how tightly an operator binds.
type level uint8

const (
	nothing level = iota
	opening       // not an operator, but the { after a header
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
	selecting // a call, a field or an index
)

func levelOf(op ast.Op) level {
	switch op {
	case ast.Coalesce:
		return coalescing
	case ast.Or:
		return disjoining
	case ast.And:
		return conjoining
	case ast.NotWord:
		return negating
	case ast.Add, ast.Sub:
		return adding
	case ast.Mul, ast.Div, ast.FloorDiv, ast.Mod:
		return multiplying
	case ast.Not, ast.Neg:
		return prefixing
	case ast.Pow:
		return raising
	}
	return comparing
}

// A place is what surrounds an expression, up to the nearest brackets.
type place struct {
	left, right level // the operators on either side
	inStage     bool  // in a stage's lambda, which a | would end
	afterArrow  bool  // directly after =>, where a { may open a block
	header      bool  // before a block, from which its further lines must stand apart
}

// before gives the place of the operand on the left of an operator, and after that of the one on its right.
func (at place) before(op level) place { at.right = op; return at }
func (at place) after(op level) place  { at.left, at.afterArrow = op, false; return at }

// needsParentheses reports whether x would parse as something else in its place.
func (p *printer) needsParentheses(x ast.Expr, at place) bool {
	switch x := x.(type) {
	case *ast.Binary:
		own := levelOf(x.Op)
		return own < at.left || own < at.right ||
			own == at.left && own != raising ||
			own == at.right && (own == raising || own == comparing)
	case *ast.Unary:
		return at.right > levelOf(x.Op)
	case *ast.Int:
		return x.Value < 0 && at.right > prefixing
	case *ast.Float:
		return math.Signbit(x.Value) && at.right > prefixing
	case *ast.Pipe:
		_, lambda := x.Stage.(*ast.Func)
		return at.inStage || at.left > piping || at.right == selecting || lambda && at.right > opening && at.right != piping
	case *ast.Func, *ast.Throw:
		return at.left > conjoining || at.right > opening
	case *ast.Branch:
		return at.left > conjoining || at.right > opening || at.right == opening && x.Label == nil
	case *ast.Return:
		return at.left > conjoining || at.right > opening || at.right == opening && x.X == nil
	case *ast.Record:
		return at.afterArrow && len(x.Entries) == 1 && p.isShorthand(x.Entries[0])
	}
	return false
}
