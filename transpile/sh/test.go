package sh

import (
	"strings"

	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/shparse"
)

// test lowers the inside of [[ … ]].
func (t *translator) test(x syntax.TestExpr) ast.Expr {
	switch e := x.(type) {
	case *syntax.ParenTest:
		return t.test(e.X)
	case *syntax.UnaryTest:
		if e.Op == shparse.UnknownCondition {
			return t.refuse(e, "unknown condition: "+t.written(e.X))
		}
		if e.Op == syntax.TsNot {
			return t.not(t.test(e.X))
		}
		return t.unaryTest(e.Op.String(), t.testOperand(e.X.(*syntax.Word)))
	case *syntax.BinaryTest:
		return t.binaryTest(e)
	}
	return t.unaryTest("-n", t.testOperand(x.(*syntax.Word)))
}

// testOperand gives the text of a word, which Zsh globs if it ends in (#q…).
func (t *translator) testOperand(w *syntax.Word) ast.Expr {
	if !t.options.Zsh || !strings.Contains(outline(w.Parts), "(#q") || !t.mayBeOn("extendedglob") {
		return t.wordText(w)
	}
	pieces := t.withFolders(t.zshPieces(w.Parts, site{}), false)
	if !hasBare(pieces, "(#q") {
		return t.text(pieces)
	}
	return t.call("zsh.join", t.zshFields(pieces), t.str(" "))
}

func (t *translator) unaryTest(op string, operand ast.Expr) ast.Expr {
	switch op {
	case "-z":
		return t.binary(operand, ast.Eq, t.str(""))
	case "-n":
		return t.binary(operand, ast.Ne, t.str(""))
	case "-e", "-a":
		return t.call("bash.exists", operand)
	case "-f":
		return t.call("bash.is_file", operand)
	case "-d":
		return t.call("bash.is_dir", operand)
	}
	return t.call("bash.is", t.str(op), operand)
}

func numericComparison(op string) (ast.Op, bool) {
	plain, ok := map[string]ast.Op{"-eq": ast.Eq, "-ne": ast.Ne, "-lt": ast.Lt, "-le": ast.Le, "-gt": ast.Gt, "-ge": ast.Ge}[op]
	return plain, ok
}

func (t *translator) binaryTest(e *syntax.BinaryTest) ast.Expr {
	if op, ok := map[syntax.BinTestOperator]ast.Op{syntax.AndTest: ast.And, syntax.OrTest: ast.Or}[e.Op]; ok {
		return t.binary(t.test(e.X), op, t.test(e.Y))
	}
	left, right := t.pieces(e.X.(*syntax.Word).Parts, unquoted), t.pieces(e.Y.(*syntax.Word).Parts, unquoted)
	if op, ok := numericComparison(e.Op.String()); ok && t.options.Zsh {
		return t.binary(t.numberIn(left).x, op, t.numberIn(right).x)
	} else if ok {
		return t.safely(t.binary(t.evaluated(left, "bash.int").x, op, t.evaluated(right, "bash.int").x))
	}
	switch e.Op {
	case syntax.TsMatch, syntax.TsMatchShort:
		return t.matches(t.text(left), right)
	case syntax.TsNoMatch:
		return t.not(t.matches(t.text(left), right))
	case shparse.PCREMatch:
		return t.call("zsh.matches_regex", t.text(left), t.text(right), t.bool(true))
	case syntax.TsReMatch:
		if t.options.Zsh { // quotes there only keep the shell from reading the expression
			return t.call("zsh.matches_regex", t.text(left), t.text(right))
		}
		return t.call("bash.matches_regex", t.text(left), t.pattern(right, inRegex))
	case syntax.TsBefore:
		return t.binary(t.text(left), ast.Lt, t.text(right))
	case syntax.TsAfter:
		return t.binary(t.text(left), ast.Gt, t.text(right))
	default:
		return t.call("bash.compare", t.text(left), t.str(e.Op.String()), t.text(right))
	}
}

// plainTestWords gives the arguments of test or [, or nil for any other command.
func (t *translator) plainTestWords(call *syntax.CallExpr) []*syntax.Word {
	last := len(call.Args) - 1
	switch {
	case t.isBuiltin(call, "[") && last > 1 && call.Args[last].Lit() == "]":
		return call.Args[1:last]
	case t.isBuiltin(call, "test") && last > 0 && !t.facts.opaque: // sourced files often have a function of that name
		return call.Args[1:]
	}
	return nil
}

// plainTest lowers true, false, test or [ as a condition, if it cannot be malformed. Otherwise it gives nil.
func (t *translator) plainTest(call *syntax.CallExpr) ast.Expr {
	if t.options.Zsh && t.facts.namesPipeStatus() { // these set it, unlike [[ ]]
		return nil
	}
	if succeeds := t.isBuiltin(call, "true") || t.isBuiltin(call, ":"); len(call.Args) == 1 && (succeeds || t.isBuiltin(call, "false")) {
		return t.bool(succeeds)
	}
	written := t.plainTestWords(call)
	if written == nil || t.substitutesIn(written) && t.inTrial || t.facts.mayTurnOn["xtrace"] && !t.facts.opaque {
		return nil
	}
	// Lowering has effects, so it is tried on a copy that keeps none. Trials do not nest, or their cost would multiply.
	trial := *t
	trial.inTrial = true
	trial.out, trial.comments, trial.occurrences, trial.temporaries = new([]ast.Stmt), nil, map[ast.Node]occurrence{}, map[string]int{}
	if trial.testOf(trial.wordList(written)) == nil {
		return nil
	}
	return t.testOf(t.wordList(written))
}

func (t *translator) testOf(words []word) ast.Expr {
	if len(words) == 0 || slices.ContainsFunc(words, func(w word) bool { return !isOneField(w.pieces) }) {
		return nil
	}
	literal := func(i int) string {
		written, _ := constant(words[i].pieces)
		return written
	}
	switch n := len(words); {
	case n == 1:
		return t.unaryTest("-n", t.text(words[0].pieces))
	case n == 3 && (literal(1) == "=" || literal(1) == "=="):
		return t.binary(t.text(words[0].pieces), ast.Eq, t.text(words[2].pieces))
	case n == 3 && literal(1) == "!=":
		return t.binary(t.text(words[0].pieces), ast.Ne, t.text(words[2].pieces))
	case n == 3 && literal(0) != "!":
		op, numeric := numericComparison(literal(1))
		if x, y := t.plainInteger(words[0].pieces), t.plainInteger(words[2].pieces); numeric && x != nil && y != nil {
			return t.binary(x, op, y)
		}
	case n == 2 && len(literal(0)) == 2 && literal(0)[0] == '-' && slices.Contains([]byte("znefdrwxsLh"), literal(0)[1]):
		return t.unaryTest(literal(0), t.text(words[1].pieces))
	case n <= 4 && literal(0) == "!" && (n != 3 || len(literal(1)) == 2):
		if inner := t.testOf(words[1:]); inner != nil {
			return t.not(inner)
		}
	}
	return nil
}

// plainInteger gives a word as an Int, if it is certain to be one.
func (t *translator) plainInteger(pieces []piece) ast.Expr {
	written, _ := constant(pieces)
	if n, ok := canonicalInt(written); ok {
		return t.int(n)
	}
	if value := t.value(pieces); value.kind == integer {
		return value.x
	}
	return nil
}
