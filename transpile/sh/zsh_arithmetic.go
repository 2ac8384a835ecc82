package sh

import (
	"math"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/arith"
	"github.com/ish-lang/ish/internal/shell/name"
)

// A quantity is lowered arithmetic of Zsh. Unless it is known to be an Int, it may also be a Float.
type quantity struct {
	x     ast.Expr
	isInt bool
	bits  int
}

func exactly(o operand) quantity { return quantity{o.x, true, o.bits} }

func (q quantity) operand() operand { return operand{q.x, integer, q.bits} }

// truncated drops any fraction.
func (t *translator) truncated(q quantity) operand {
	switch {
	case q.isInt:
		return q.operand()
	case calleeOf(q.x) == "evaluate":
		return unbounded(t.call("zsh.int", q.x.(*ast.Call).Args...))
	}
	return unbounded(t.call("zsh.whole", q.x))
}

// numberIn gives a word as a number.
func (t *translator) numberIn(pieces []piece) quantity { return t.pasted(pieces, "zsh.evaluate") }

func (t *translator) pasted(pieces []piece, evaluator string) quantity {
	if x := t.plainInteger(pieces); x != nil {
		if n, isConstant := x.(*ast.Int); isConstant {
			return exactly(t.number(n.Value))
		}
		return exactly(t.value(pieces))
	}
	if len(pieces) == 1 && t.guessesInteger(pieces[0].x) {
		return exactly(unbounded(pieces[0].x))
	}
	if len(pieces) == 1 && calleeOf(pieces[0].x) == "numeral" && len(pieces[0].x.(*ast.Call).Args) == 1 { // it would only be read back
		return quantity{x: pieces[0].x.(*ast.Call).Args[0]}
	}
	return quantity{x: t.call(evaluator, t.evaluatedLater(pieces))}
}

// term lowers a node where a whole expression may stand.
func (f *formula) term(n *arith.Node) quantity {
	switch n.Shape {
	case arith.Constant:
		return f.constant(n.Number)
	case arith.Reference:
		return f.reference(n, "zsh.evaluate")
	case arith.Character:
		variable, key := f.place(n.Text)
		return quantity{f.call("zsh.character_code", variable, key), true, smallBits}
	case arith.Call:
		args := []ast.Expr{f.str(n.Text)}
		for _, argument := range n.Operands {
			args = append(args, f.term(argument).x)
		}
		return quantity{x: f.call("zsh.math", args...)}
	case arith.Group:
		return f.term(n.Operands[0])
	case arith.Unary:
		return f.signed(n)
	case arith.Choice:
		condition, then, otherwise := f.holds(n.Operands[0], false), f.term(n.Operands[1]), f.term(n.Operands[2])
		return quantity{f.choose(condition, then.x, otherwise.x), then.isInt && otherwise.isInt, max(then.bits, otherwise.bits)}
	case arith.Update, arith.Postfix:
		return f.changed(n)
	default:
		return f.infix(n)
	}
}

// tight lowers a node beside an operator, which would break into an expression that was pasted there.
func (f *formula) tight(n *arith.Node) quantity {
	if n.Shape == arith.Reference {
		return f.reference(n, "zsh.operand")
	}
	return f.term(n)
}

func (f *formula) constant(n arith.Number) quantity {
	switch x := n.Float(); {
	case !n.IsFloat():
		return exactly(f.number(n.Int()))
	case math.IsInf(x, 0), math.IsNaN(x): // ish cannot spell these
		return quantity{x: f.call("zsh.evaluate", f.str(n.String()))}
	default:
		return quantity{x: &ast.Float{Range: f.at, Value: x}}
	}
}

func (f *formula) reference(n *arith.Node, evaluator string) quantity {
	switch {
	case f.holeOf(n) != nil:
		return f.pasted(f.expanded(n.Text), evaluator)
	case n.Text == "LINENO" && !f.fragment:
		return exactly(f.number(f.lineNumber(f.word)))
	case n.Text == "#":
		return quantity{f.call("zsh.count"), true, smallBits}
	case n.Text == "?":
		return quantity{f.call("zsh.status"), true, smallBits}
	case !name.IsValid(n.Text):
		variable, key := f.place(n.Text)
		f.evaluatesText()
		return quantity{x: f.call("zsh.number", variable, key)}
	}
	o := f.read(n.Text, f.word, "zsh.number")
	if o.kind == integer || f.guessInteger(f.variable(n.Text)) {
		return exactly(o)
	}
	if f.evaluatesText(); calleeOf(o.x) == "number" {
		return quantity{x: o.x}
	}
	return quantity{x: f.call("zsh.evaluate", o.x)}
}

// place gives the name and the key, if any, by which the shell finds a variable.
func (f *formula) place(reference string) (variable, key ast.Expr) {
	array, subscript, indexed := splitReference(reference)
	if variable = f.str(f.byName(array, f.word)); !indexed {
		return variable, nil
	}
	if !f.mayBeAssociation(array) && !strings.ContainsAny(subscript, "(,") {
		if root, _ := f.readArithmetic(subscript); root != nil && root.Shape != arith.Character && !root.Contains(joinsStandIn) && f.holeOf(root) == nil {
			return variable, f.truncated(f.term(root)).x
		}
	}
	pieces := f.expanded(subscript)
	if x := f.plainInteger(pieces); x != nil {
		return variable, x
	}
	if f.facts.associative[array] && !f.facts.opaque && len(pieces) == 1 && !pieces[0].isLiteral() {
		return variable, f.text(pieces)
	}
	return variable, f.evaluatedLater(pieces)
}

// joinsStandIn reports whether an expansion is only part of a name.
func joinsStandIn(n *arith.Node) bool {
	variable, _, _ := splitReference(n.Text)
	return strings.ContainsFunc(variable, isStandIn) && (n.Shape != arith.Reference || len([]rune(n.Text)) > 1) ||
		changes(n) && strings.ContainsFunc(n.Operands[0].Text, isStandIn)
}

func (f *formula) signed(n *arith.Node) quantity {
	if n.Text == "!" {
		return quantity{f.call("int", f.holds(n, false)), true, 1}
	}
	q := f.tight(n.Operands[0])
	switch constant, isFloat := q.x.(*ast.Float); {
	case n.Text == "+":
		return q
	case n.Text == "~":
		return exactly(unbounded(f.call("bit_not", f.truncated(q).x)))
	case q.isInt:
		return exactly(f.negated(q.operand()))
	case isFloat && constant.Value != 0:
		return quantity{x: &ast.Unary{Range: f.at, Op: ast.Neg, X: q.x}}
	}
	return quantity{x: f.call("zsh.multiply", f.int(-1), q.x)}
}

func zshComparison(op string) (ast.Op, bool) {
	plain, ok := map[string]ast.Op{"==": ast.Eq, "!=": ast.Ne, "<": ast.Lt, "<=": ast.Le, ">": ast.Gt, ">=": ast.Ge}[op]
	return plain, ok
}

func (f *formula) infix(n *arith.Node) quantity {
	left, right := n.Operands[0], n.Operands[1]
	switch _, compares := zshComparison(n.Text); {
	case compares, n.Text == "&&", n.Text == "||", n.Text == "^^":
		return quantity{f.call("int", f.holds(n, false)), true, 1}
	case n.Text == ",":
		first, last := f.term(left), f.term(right)
		last.x = &ast.Index{Range: f.at, X: f.array(first.x, last.x), Key: f.int(1)}
		return last
	case n.Text == "+": // a sum that is pasted into a sum groups the same
		return f.applied(f.term(left), n.Text, f.term(right))
	case n.Text == "-":
		return f.applied(f.term(left), n.Text, f.tight(right))
	}
	return f.applied(f.tight(left), n.Text, f.tight(right))
}

// applied works an operator as Bash's would be, if it is certain to be working on integers.
func (f *formula) applied(x quantity, op string, y quantity) quantity {
	onIntegers := map[string]syntax.BinAritOperator{
		"+": syntax.Add, "-": syntax.Sub, "*": syntax.Mul, "/": syntax.Quo, "%": syntax.Rem, "**": syntax.Pow,
		"&": syntax.And, "|": syntax.Or, "^": syntax.Xor, "<<": syntax.Shl, ">>": syntax.Shr,
	}[op]
	member := map[string]string{"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "%": "remainder", "**": "power"}[op]
	exponent, isConstant := y.x.(*ast.Int)
	if member == "" || x.isInt && y.isInt && (op != "**" || isConstant && exponent.Value >= 0) {
		return exactly(f.operation(f.truncated(x), onIntegers, f.truncated(y)))
	}
	return quantity{x: f.call("zsh."+member, x.x, y.x)}
}

// updated gives the new value of the variable that a node changes.
func (f *formula) updated(n *arith.Node) quantity {
	switch {
	case n.Shape == arith.Postfix:
		return f.applied(f.term(n.Operands[0]), n.Text, exactly(f.number(1)))
	case n.Text == "":
		return f.term(n.Operands[1])
	}
	return f.applied(f.term(n.Operands[0]), n.Text, f.term(n.Operands[1]))
}

// changed lowers an assignment that the shell makes. In ish none is an expression.
func (f *formula) changed(n *arith.Node) quantity {
	variable, key := f.place(n.Operands[0].Text)
	format := f.formatRecord()
	if key == nil && format != nil {
		key = f.null()
	}
	if n.Shape == arith.Update && n.Text == "" {
		return quantity{x: f.call("zsh.store", variable, f.term(n.Operands[1]).x, key, format)}
	}
	if f.evaluatesText(); n.Shape == arith.Update {
		return quantity{x: f.call("zsh.update", variable, f.str(n.Text+"="), f.term(n.Operands[1]).x, key, format)}
	}
	if key == nil && stepOf(n) == 1 {
		return quantity{x: f.call("zsh.increment", variable)}
	}
	return quantity{x: f.call("zsh.increment", variable, f.int(stepOf(n)), key)}
}

// holds lowers a node to a Bool. The logical operators look only at the whole part of their operands.
func (f *formula) holds(n *arith.Node, wholePart bool) ast.Expr {
	switch op, compares := zshComparison(n.Text); {
	case n.Shape == arith.Group:
		return f.holds(n.Operands[0], wholePart)
	case n.Shape == arith.Unary && n.Text == "!":
		return f.not(f.holds(n.Operands[0], false))
	case n.Shape != arith.Binary:
	case compares:
		return f.binary(f.tight(n.Operands[0]).x, op, f.tight(n.Operands[1]).x)
	default:
		if op, isLogical := map[string]ast.Op{"&&": ast.And, "||": ast.Or, "^^": ast.Ne}[n.Text]; isLogical {
			return f.binary(f.holds(n.Operands[0], true), op, f.holds(n.Operands[1], true))
		}
	}
	q := f.term(n)
	if wholePart {
		q.x = f.truncated(q).x
	}
	if constant, ok := q.x.(*ast.Int); ok {
		return f.bool(constant.Value != 0)
	}
	return f.binary(q.x, ast.Ne, f.int(0))
}
