package sh

import (
	"math/bits"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/arith"
	"github.com/ish-lang/ish/internal/shell/name"
)

// Bash's arithmetic wraps around and ish's does not, so an operator is used only where the result is known to fit.
const (
	smallBits   = 40 // a length, a status or a modest constant
	stepBits    = 10 // what a counter moves by
	counterBits = 61 // how far such steps can take it in years of running
	anyBits     = 64
)

func bitsOf(n int64) int { return bits.Len64(uint64(max(n, -n))) }

func (t *translator) number(n int64) operand { return operand{t.int(n), integer, bitsOf(n)} }

func unbounded(x ast.Expr) operand { return operand{x, integer, anyBits} }

// arithmetic lowers an expression to an Int. In Zsh it gives what $(( … )) does, which may be text; see [translator.wholeNumber].
func (t *translator) arithmetic(x syntax.ArithmExpr) operand {
	switch {
	case x == nil:
		return t.number(0)
	case t.options.Zsh:
		return t.formula(x).expansion()
	case t.needsText(x):
		return t.evaluated(t.arithmeticText(x, inArithmetic), "bash.int")
	}
	if w, ok := x.(*syntax.Word); ok {
		return t.leaf(w, "bash.int")
	}
	return t.term(x)
}

// needsText reports whether an expression has no shape until it has been expanded.
func (t *translator) needsText(x syntax.ArithmExpr) bool {
	switch e := x.(type) {
	case *syntax.ParenArithm:
		return t.needsText(e.X)
	case *syntax.UnaryArithm:
		return (e.Op == syntax.Inc || e.Op == syntax.Dec) && !t.isPlace(e.X) || t.needsText(e.X)
	case *syntax.BinaryArithm:
		_, assigns := assignedWith(e.Op)
		return assigns && !t.isPlace(e.X) || t.needsText(e.X) || t.needsText(e.Y)
	case *syntax.Word:
		return t.pastesExpression(e.Parts)
	}
	return true
}

// pastesExpression reports whether a word has operators within quotes, or a $name that has been seen to hold some.
func (t *translator) pastesExpression(parts []syntax.WordPart) bool {
	return slices.ContainsFunc(parts, func(part syntax.WordPart) bool {
		switch p := part.(type) {
		case *syntax.DblQuoted:
			return !arith.IsOperand(strings.ReplaceAll(outline(p.Parts), hole, "0")) || t.pastesExpression(p.Parts)
		case *syntax.ParamExp:
			return p.Param != nil && p.Dollar.IsValid() && t.facts.holdsExpression[p.Param.Value]
		}
		return false
	})
}

// placeOf gives the variable that a word is, and its subscript.
func placeOf(x syntax.ArithmExpr) (variable string, index syntax.ArithmExpr, ok bool) {
	w, isWord := x.(*syntax.Word)
	if !isWord || len(w.Parts) != 1 {
		return "", nil, false
	}
	switch p := w.Parts[0].(type) {
	case *syntax.Lit:
		return p.Value, nil, name.IsValid(p.Value)
	case *syntax.ParamExp:
		if !p.Dollar.IsValid() || p.Short && p.Index != nil {
			return p.Param.Value, p.Index, everyElement(p) == ""
		}
	}
	return "", nil, false
}

// isPlace reports whether x can be read and then assigned, with its subscript computed for each.
func (t *translator) isPlace(x syntax.ArithmExpr) bool {
	_, index, ok := placeOf(x)
	return ok && (index == nil || !contains(index, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.UnaryArithm:
			return n.Op == syntax.Inc || n.Op == syntax.Dec
		case *syntax.BinaryArithm:
			_, assigns := assignedWith(n.Op)
			return assigns
		case *syntax.Lit:
			return strings.Contains(n.Value, "RANDOM")
		}
		_, substitutes := node.(*syntax.CmdSubst)
		return substitutes
	}))
}

// arithmeticText gives an expression as it was written, with its words expanded.
func (t *translator) arithmeticText(x syntax.ArithmExpr, in setting) (pieces []piece) {
	done := x.Pos()
	var visit func(syntax.ArithmExpr)
	visit = func(x syntax.ArithmExpr) {
		switch e := x.(type) {
		case *syntax.ParenArithm:
			visit(e.X)
		case *syntax.UnaryArithm:
			visit(e.X)
		case *syntax.BinaryArithm:
			visit(e.X)
			visit(e.Y)
		case *syntax.Word:
			variable, index, isPlace := placeOf(e)
			if isPlace {
				t.spelt(variable, e)
			}
			if isPlace && index != nil {
				visit(index)
				return
			}
			pieces = append(pieces, piece{literal: t.between(done, e.Pos()), quoted: true})
			pieces, done = append(pieces, t.pieces(e.Parts, in)...), e.End()
		}
	}
	visit(x)
	pieces = append(pieces, piece{literal: t.between(done, x.End()), quoted: true})
	return merged(slices.DeleteFunc(pieces, func(p piece) bool { return p.isLiteral() && p.literal == "" }))
}

// spellsNames notes the names, and parts of names, in text that the shell may evaluate.
func (t *translator) spellsNames(pieces []piece) {
	for i, p := range pieces {
		for _, word := range namesIn(p.literal) {
			t.spelt(word, nil)
			if i > 0 && strings.HasPrefix(p.literal, word) || i+1 < len(pieces) && strings.HasSuffix(p.literal, word) {
				t.parts[word], t.longestPart = true, max(t.longestPart, len(word))
			}
		}
	}
}

// evaluated gives text as a number, by way of the shell unless it is plainly one.
func (t *translator) evaluated(pieces []piece, evaluator string) operand {
	t.spellsNames(pieces)
	value := t.value(pieces)
	if literal, ok := value.x.(*ast.String); ok {
		trimmed := strings.TrimSpace(literal.Value)
		if n, ok := arith.Decimal(trimmed); ok {
			return t.number(n)
		}
		if n, err := arith.Literal(trimmed); err == nil && trimmed[0] <= '9' && trimmed[0] >= '0' {
			return t.number(n)
		}
		evaluator = "bash.int"
	}
	if value.kind == integer {
		return value
	}
	t.evaluatesText()
	return unbounded(t.call(evaluator, value.x))
}

func (t *translator) leaf(w *syntax.Word, evaluator string) operand {
	variable, index, ok := placeOf(w)
	switch {
	case !ok:
		return t.evaluated(t.pieces(w.Parts, inArithmetic), evaluator)
	case index != nil:
		t.evaluatesText()
		return unbounded(t.call("bash.number", t.str(t.byName(variable, w)), t.subscript(variable, index)))
	case variable == "LINENO" && !t.fragment:
		return t.number(int64(t.lineAt(t.span(w).Start)))
	}
	return t.readNumber(variable, w)
}

func (t *translator) term(x syntax.ArithmExpr) operand {
	switch e := x.(type) {
	case *syntax.ParenArithm:
		return t.arithmetic(e.X)
	case *syntax.UnaryArithm:
		return t.unaryTerm(e)
	case *syntax.BinaryArithm:
		return t.binaryTerm(e)
	}
	return t.leaf(x.(*syntax.Word), "bash.operand")
}

func (t *translator) unaryTerm(e *syntax.UnaryArithm) operand {
	switch e.Op {
	case syntax.Inc, syntax.Dec:
		if !e.Post {
			return t.assignedTerm(e)
		}
		variable, index, _ := placeOf(e.X)
		args := []ast.Expr{t.str(t.byName(variable, e)), nil, t.subscript(variable, index)}
		if e.Op == syntax.Dec {
			args[1] = t.int(-1)
		} else if index != nil {
			args[1] = t.int(1)
		}
		t.evaluatesText()
		return unbounded(t.call("bash.increment", args...))
	case syntax.Not:
		return operand{t.call("int", t.nonzero(e)), integer, 1}
	case syntax.BitNegation:
		return unbounded(t.call("bit_not", t.term(e.X).x))
	case syntax.Plus:
		return t.term(e.X)
	}
	return t.negated(t.term(e.X))
}

func (t *translator) negated(o operand) operand {
	if n, ok := o.x.(*ast.Int); ok {
		return t.number(-n.Value)
	}
	if o.bits < anyBits {
		return operand{&ast.Unary{Range: t.at, Op: ast.Neg, X: o.x}, integer, o.bits}
	}
	return unbounded(t.call("wrapping_sub", t.int(0), o.x))
}

func (t *translator) binaryTerm(e *syntax.BinaryArithm) operand {
	if _, assigns := assignedWith(e.Op); assigns {
		return t.assignedTerm(e)
	}
	switch e.Op {
	case syntax.TernQuest:
		condition, branches := t.nonzero(e.X), e.Y.(*syntax.BinaryArithm)
		then, otherwise := t.arithmetic(branches.X), t.arithmetic(branches.Y)
		return operand{t.choose(condition, then.x, otherwise.x), integer, max(then.bits, otherwise.bits)}
	case syntax.Comma:
		return unbounded(&ast.Index{Range: t.at, X: t.array(t.arithmetic(e.X).x, t.arithmetic(e.Y).x), Key: t.int(1)})
	}
	if _, compares := comparisonOf(e.Op); compares || e.Op == syntax.AndArit || e.Op == syntax.OrArit {
		return operand{t.call("int", t.nonzero(e)), integer, 1}
	}
	if e.Op == syntax.Add { // a sum that is pasted into a sum groups the same
		return t.operation(t.arithmetic(e.X), e.Op, t.arithmetic(e.Y))
	}
	if e.Op == syntax.Sub {
		return t.operation(t.arithmetic(e.X), e.Op, t.term(e.Y))
	}
	return t.operation(t.term(e.X), e.Op, t.term(e.Y))
}

func (t *translator) operation(x operand, op syntax.BinAritOperator, y operand) operand {
	constant, isConstant := y.x.(*ast.Int)
	bounded := func(plain ast.Op, wrapping string, bits int) operand {
		if bits < anyBits {
			return operand{t.binary(x.x, plain, y.x), integer, bits}
		}
		return unbounded(t.call(wrapping, x.x, y.x))
	}
	switch op {
	case syntax.Add:
		return bounded(ast.Add, "wrapping_add", max(x.bits, y.bits)+1)
	case syntax.Sub:
		return bounded(ast.Sub, "wrapping_sub", max(x.bits, y.bits)+1)
	case syntax.Mul:
		return bounded(ast.Mul, "wrapping_mul", x.bits+y.bits)
	case syntax.Quo:
		if isConstant && constant.Value != 0 {
			return operand{t.call("trunc_div", x.x, y.x), integer, x.bits}
		}
		return operand{t.call("bash.divide", x.x, y.x), integer, x.bits}
	case syntax.Rem:
		if isConstant && constant.Value != 0 {
			return operand{t.binary(x.x, ast.Mod, y.x), integer, min(x.bits, y.bits)}
		}
		return operand{t.call("bash.remainder", x.x, y.x), integer, min(x.bits, y.bits)}
	case syntax.Shl, syntax.Shr:
		if !isConstant || uint64(constant.Value) >= anyBits {
			y.x = t.call("bit_and", y.x, t.int(anyBits-1))
		}
	default:
	}
	builtin := map[syntax.BinAritOperator]string{
		syntax.Pow: "bash.power", syntax.And: "bit_and", syntax.Or: "bit_or", syntax.Xor: "bit_xor", syntax.Shl: "shl", syntax.Shr: "shr",
	}[op]
	if builtin == "" {
		return unbounded(t.call("bash.fail", t.str(op.String()+": syntax error in expression"), t.bool(false)))
	}
	return unbounded(t.call(builtin, x.x, y.x))
}

func comparisonOf(op syntax.BinAritOperator) (ast.Op, bool) {
	plain, ok := map[syntax.BinAritOperator]ast.Op{
		syntax.Eql: ast.Eq, syntax.Neq: ast.Ne, syntax.Lss: ast.Lt, syntax.Leq: ast.Le, syntax.Gtr: ast.Gt, syntax.Geq: ast.Ge,
	}[op]
	return plain, ok
}

// nonzero lowers an expression to a Bool.
func (t *translator) nonzero(x syntax.ArithmExpr) ast.Expr {
	if t.options.Zsh {
		return t.formula(x).condition()
	}
	if x != nil && !t.needsText(x) {
		switch e := x.(type) {
		case *syntax.ParenArithm:
			return t.nonzero(e.X)
		case *syntax.UnaryArithm:
			if e.Op == syntax.Not {
				return t.not(t.nonzero(e.X))
			}
		case *syntax.BinaryArithm:
			if op, ok := comparisonOf(e.Op); ok {
				return t.binary(t.arithmetic(e.X).x, op, t.arithmetic(e.Y).x)
			}
			if op, ok := map[syntax.BinAritOperator]ast.Op{syntax.AndArit: ast.And, syntax.OrArit: ast.Or}[e.Op]; ok {
				return t.binary(t.nonzero(e.X), op, t.nonzero(e.Y))
			}
		}
	}
	value := t.arithmetic(x).x
	if n, ok := value.(*ast.Int); ok {
		return t.bool(n.Value != 0)
	}
	return t.binary(value, ast.Ne, t.int(0))
}
