package sh

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/arith"
)

// This file has arithmetic that assigns, and arithmetic that stands as a command.

// assignedWith gives the operator that an assignment applies first, or Assgn for none.
func assignedWith(op syntax.BinAritOperator) (syntax.BinAritOperator, bool) {
	switch op {
	case syntax.Assgn:
		return op, true
	case syntax.AddAssgn:
		return syntax.Add, true
	case syntax.SubAssgn:
		return syntax.Sub, true
	case syntax.MulAssgn:
		return syntax.Mul, true
	case syntax.QuoAssgn:
		return syntax.Quo, true
	case syntax.RemAssgn:
		return syntax.Rem, true
	case syntax.AndAssgn:
		return syntax.And, true
	case syntax.OrAssgn:
		return syntax.Or, true
	case syntax.XorAssgn:
		return syntax.Xor, true
	case syntax.ShlAssgn:
		return syntax.Shl, true
	case syntax.ShrAssgn:
		return syntax.Shr, true
	default:
		return op, false
	}
}

// An update is place = y, place op= y, or a ++ or -- seen as one.
type update struct {
	place syntax.ArithmExpr
	op    syntax.BinAritOperator
	y     syntax.ArithmExpr // nil for 1
	post  bool
}

func updateOf(x syntax.ArithmExpr) (u update, ok bool) {
	switch e := x.(type) {
	case *syntax.BinaryArithm:
		op, assigns := assignedWith(e.Op)
		return update{place: e.X, op: op, y: e.Y}, assigns
	case *syntax.UnaryArithm:
		if u = (update{place: e.X, op: syntax.Add, post: e.Post}); e.Op == syntax.Dec {
			u.op = syntax.Sub
		}
		return u, e.Op == syntax.Inc || e.Op == syntax.Dec
	}
	return u, false
}

func (t *translator) updated(u update) operand {
	if u.op == syntax.Assgn {
		return t.arithmetic(u.y)
	}
	old, y := t.term(u.place), t.number(1)
	if u.y != nil {
		y = t.arithmetic(u.y)
	}
	return t.operation(old, u.op, y)
}

// assignedTerm lowers an assignment whose value is used. In ish that is no expression, so the variable stays the shell's.
func (t *translator) assignedTerm(x syntax.ArithmExpr) operand {
	u, _ := updateOf(x)
	variable, index, _ := placeOf(u.place)
	t.pinVariable(variable, x, "is assigned in the middle of an expression")
	value := t.updated(u)
	return operand{t.call("bash.assign", t.str(variable), value.x, t.subscript(variable, index)), integer, value.bits}
}

// isStep reports whether an expression only moves a variable by a little.
func isStep(variable string, x syntax.ArithmExpr) bool {
	if w, ok := x.(*syntax.Word); ok { // as all of Zsh's are
		n, _, err := arith.ParseZsh(w.Lit(), 0)
		return err == nil && movesLittle(variable, n)
	}
	small := func(x syntax.ArithmExpr) bool {
		w, ok := x.(*syntax.Word)
		if !ok {
			return x == nil
		}
		n, ok := canonicalInt(w.Lit())
		return ok && bitsOf(n) <= stepBits
	}
	if u, ok := updateOf(x); ok {
		return (u.op == syntax.Add || u.op == syntax.Sub) && small(u.y) || u.op == syntax.Assgn && isStep(variable, u.y)
	}
	e, ok := x.(*syntax.BinaryArithm)
	if !ok || e.Op != syntax.Add && e.Op != syntax.Sub || !small(e.Y) {
		return false
	}
	w, ok := e.X.(*syntax.Word)
	if !ok || len(w.Parts) != 1 {
		return false
	}
	param, ok := w.Parts[0].(*syntax.ParamExp)
	return w.Lit() == variable || ok && param.Short && param.Index == nil && param.Param.Value == variable
}

// calculation lowers an expression to statements, where it is assignments, and gives its value if that is wanted.
// The value is an Int or a Bool, or nil if there is nothing left to compute.
func (t *translator) calculation(x syntax.ArithmExpr, wanted bool) ast.Expr {
	if t.options.Zsh {
		return t.formula(x).command(wanted)
	}
	if e, ok := x.(*syntax.BinaryArithm); ok && e.Op == syntax.Comma && !t.needsText(x) {
		if first := t.calculation(e.X, false); first != nil {
			t.do(first)
		}
		return t.calculation(e.Y, wanted)
	}
	u, ok := updateOf(x)
	variable, index, _ := placeOf(u.place)
	if !ok || t.needsText(x) || index != nil || !t.planning && t.variable(variable).mode == shellsOwn {
		value := t.nonzero(x)
		if test, ok := value.(*ast.Binary); ok && !wanted && calleeOf(test.X) != "" {
			if zero, ok := test.Y.(*ast.Int); ok && zero.Value == 0 {
				return test.X
			}
		}
		return value
	}
	value := t.updated(u)
	if t.planning && isStep(variable, x) {
		value.bits = smallBits
	}
	if t.assignTo(t.variable(variable), "bash.assign", value); !wanted {
		return nil
	}
	var ifFalse int64
	if u.post {
		ifFalse = map[syntax.BinAritOperator]int64{syntax.Add: 1, syntax.Sub: -1}[u.op]
	}
	return t.binary(t.term(u.place).x, ast.Ne, t.int(ifFalse))
}

// callsAny reports whether a tree calls one of these members of the bash module, other than in a function that it defines.
func callsAny(root ast.Node, members ...string) (found bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		_, declares := node.(*ast.FuncDecl)
		found = found || slices.Contains(members, calleeOf(node))
		return !found && !declares
	})
	return found
}

func mayDivideByZero(node ast.Node) bool { return callsAny(node, "divide", "remainder") }

// canFail reports whether lowered arithmetic may meet an error.
func (t *translator) canFail(root ast.Node) (found bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		switch calleeOf(node) {
		case "int", "operand", "number", "increment", "divide", "remainder", "power", "evaluate", "arithmetic", "update", "math":
			found = true
		case "store":
			found = found || t.facts.opaque || t.facts.refusesAssignments
		case "assign":
			found = found || t.facts.opaque || t.facts.refusesAssignments || len(node.(*ast.Call).Args) > 2
		}
		return !found
	})
	return found
}

// guarded gives the value of a calculation after adding its statements. An error in one that
// stands as a command only makes it fail, so where there may be one, all of it is a function.
func (t *translator) guarded(x syntax.ArithmExpr, wanted bool) ast.Expr {
	var value ast.Expr
	body := t.gather(func() { value = t.calculation(x, wanted) })
	if t.planning && !mayDivideByZero(body) || !t.canFail(body) && (value == nil || !t.canFail(value)) {
		*t.out = append(*t.out, body.Stmts...)
		return value
	}
	if len(body.Stmts) == 0 {
		return t.call("bash.calculate", t.lambda(value))
	}
	if value != nil {
		body.Stmts = append(body.Stmts, t.giving(value).Stmts...)
	}
	return t.call("bash.calculate", t.lambda(body))
}

func hasEffect(x ast.Expr) (found bool) {
	ast.Inspect(x, func(node ast.Node) bool {
		_, runs := node.(*ast.Command)
		found = found || runs || calleeOf(node) != ""
		return !found
	})
	return found
}

// isPlainCount reports whether an expression sets a variable to a constant, or moves it by a constant.
func isPlainCount(x syntax.ArithmExpr) bool {
	u, ok := updateOf(x)
	if _, index, isPlace := placeOf(u.place); !ok || !isPlace || index != nil {
		return false
	}
	y, isWord := u.y.(*syntax.Word)
	return u.y == nil || isWord && isDigits(y.Lit()) && (u.op == syntax.Assgn || u.op == syntax.Add || u.op == syntax.Sub)
}

// attempt lowers a part of for (( )). If it may meet an error, it gives the condition that it did not. Otherwise it gives nil.
func (t *translator) attempt(x syntax.ArithmExpr) ast.Expr {
	if x == nil {
		return nil
	}
	t.mark(x)
	body := t.gather(func() {
		if value := t.calculation(x, false); value != nil && hasEffect(value) {
			t.do(value)
		}
	})
	// A plain count fails only if the counter is spoilt, and then the whole command may as well be abandoned.
	// In Zsh any error there ends the script.
	if t.planning || t.options.Zsh || !t.canFail(body) || isPlainCount(x) {
		*t.out = append(*t.out, body.Stmts...)
		return nil
	}
	body.Stmts = append(body.Stmts, t.giving(t.bool(true)).Stmts...)
	return t.call("bash.calculate", t.lambda(body))
}

// arithmeticStatement lowers an expression whose truth does not matter.
func (t *translator) arithmeticStatement(x syntax.ArithmExpr) {
	if value := t.guarded(x, false); value != nil && hasEffect(value) {
		t.do(value)
	}
}

// arithmeticCommand lowers (( … )) as a statement.
func (t *translator) arithmeticCommand(x syntax.ArithmExpr, live bool) {
	if live || t.facts.mayExit() {
		t.do(t.call("bash.check", t.guarded(x, true)))
	} else {
		t.arithmeticStatement(x)
	}
}

// arithmeticCondition lowers (( … )) as a condition.
func (t *translator) arithmeticCondition(x syntax.ArithmExpr) ast.Expr { return t.safely(t.nonzero(x)) }

// safely makes a condition false where its arithmetic meets an error.
func (t *translator) safely(condition ast.Expr) ast.Expr {
	if !t.canFail(condition) {
		return condition
	}
	return t.call("bash.calculate", t.lambda(condition))
}
