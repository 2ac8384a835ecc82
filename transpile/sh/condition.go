package sh

import (
	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
)

// conditions lowers a list whose last command decides.
func (t *translator) conditions(stmts []*syntax.Stmt, live bool) ast.Expr {
	if len(stmts) == 1 {
		return t.condition(stmts[0], live)
	}
	if len(stmts) == 0 {
		return t.judged(t.bool(true), live)
	}
	return t.tested(t.gather(func() { t.survivable = true; t.statements(stmts, 0, true) }), t.escapes(stmts...))
}

// condition gives whether a command succeeds. Within it, a failure is no error.
func (t *translator) condition(s *syntax.Stmt, live bool) ast.Expr {
	defer func(at ast.Range, survivable bool) { t.at, t.survivable = at, survivable }(t.at, t.survivable)
	t.at, t.survivable = t.span(s), true
	if s.Negated && !s.Background {
		inner := *s
		inner.Negated = false
		if live && t.facts.namesPipeStatus() {
			return t.call("bash.negate", t.truth(t.condition(&inner, true)))
		}
		return t.judged(t.not(t.condition(&inner, false)), live)
	}
	if !s.Background && len(s.Redirs) == 0 {
		if x := t.directCondition(s, live); x != nil {
			return x
		}
	}
	marksLines := t.facts.marksLines
	t.facts.marksLines = t.facts.debugs // no other trap runs for a condition
	body := t.gather(func() { t.statement(s, true) })
	t.facts.marksLines = marksLines
	if x := soleExpression(body); ast.LastCommand(x) != nil {
		return x
	}
	return t.tested(body, t.escapes(s))
}

// directCondition gives a condition that needs no command, or nil.
func (t *translator) directCondition(s *syntax.Stmt, live bool) ast.Expr {
	switch c := s.Cmd.(type) {
	case *syntax.BinaryCmd:
		if op, ok := map[syntax.BinCmdOperator]ast.Op{syntax.AndStmt: ast.And, syntax.OrStmt: ast.Or}[c.Op]; ok {
			return t.binary(t.condition(c.X, live || t.facts.readsStatus(c.Y)), op, t.condition(c.Y, live))
		}
	case *syntax.Block:
		return t.conditions(c.Stmts, live)
	}
	if t.facts.debugs {
		return nil
	}
	switch c := s.Cmd.(type) {
	case *syntax.TestClause:
		return t.judged(t.test(c.X), live)
	case *syntax.ArithmCmd:
		return t.judged(t.arithmeticCondition(c.X), live)
	case *syntax.CallExpr:
		if x := t.plainTest(c); x != nil {
			return t.judged(x, live)
		}
	}
	return nil
}

// judged makes a condition of plain ish set the status, if that is live.
func (t *translator) judged(condition ast.Expr, live bool) ast.Expr {
	if !live {
		return condition
	}
	return t.call("bash.holds", t.truth(condition))
}

// tested runs statements as a condition. If a jump may leave them, they cannot be a lambda.
func (t *translator) tested(body *ast.Block, escapes bool) ast.Expr {
	if !escapes {
		return t.call("bash.test", t.lambda(body))
	}
	return t.restoring(t.gather(func() {
		t.do(t.call("bash.lenient"))
		if *t.out = append(*t.out, body.Stmts...); !isJump(body.Last()) {
			t.do(t.binary(t.call("bash.status"), ast.Eq, t.int(0)))
		}
	}))
}

// soleExpression gives the only statement of a block, if that is an expression.
func soleExpression(block *ast.Block) ast.Expr {
	if len(block.Stmts) == 1 {
		if stmt, ok := block.Stmts[0].(*ast.ExprStmt); ok {
			return stmt.X
		}
	}
	return nil
}
