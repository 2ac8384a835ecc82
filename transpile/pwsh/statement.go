package pwsh

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

func (t *translator) block(b *psparse.Block) *ast.Block {
	return t.gather(func() { t.statements(b) })
}

// branch lowers a block that may not run.
func (t *translator) branch(b *psparse.Block) *ast.Block {
	return t.gather(func() { t.guarded = true; t.statements(b) })
}

// statements lowers a block. Its traps and its types hold from its start, so they may have to move there.
func (t *translator) statements(b *psparse.Block) {
	start, traps := len(t.out.Stmts), t.array()
	var trapsName func() ast.Expr
	if slices.ContainsFunc(nodes(b.Stmts), is[*psparse.Trap]) {
		trapsName = t.let("traps", traps, false)
	}
	early := needsTypesEarly(b)
	var enums, classes []ast.Stmt
	for _, stmt := range b.Stmts {
		t.remarksBefore(stmt.Range().Start)
		t.blankAbove(stmt.Range().Start)
		first := len(t.out.Stmts)
		switch trap, isTrap := stmt.(*psparse.Trap); {
		case isTrap:
			traps.Items = append(traps.Items, t.trap(trap)...)
		case trapsName != nil && !is[*psparse.Function](stmt) && typeDefinedBy(stmt) == "":
			t.trapped(stmt, trapsName())
		default:
			t.statement(stmt)
		}
		t.lastEnd = stmt.Range().End
		if early && is[*psparse.Enum](stmt) {
			enums = append(enums, t.takeFrom(max(start, aboveRemarks(t.out.Stmts, first)))...)
		} else if early && is[*psparse.Class](stmt) {
			classes = append(classes, t.takeFrom(max(start, aboveRemarks(t.out.Stmts, first)))...)
		}
	}
	t.remarksBefore(b.End)
	t.out.Stmts = slices.Insert(t.out.Stmts, start, append(enums, classes...)...) // a static property may be of any enum
}

// takeFrom removes the statements from an index on.
func (t *translator) takeFrom(i int) (taken []ast.Stmt) {
	t.out.Stmts, taken = t.out.Stmts[:i], slices.Clone(t.out.Stmts[i:])
	return taken
}

func (t *translator) statement(stmt psparse.Stmt) {
	defer t.enter(stmt)()
	switch s := stmt.(type) {
	case *psparse.Command, *psparse.Pipeline:
		t.do(t.written(s))
	case *psparse.Chain:
		t.chain(s)
	case *psparse.Background:
		t.do(t.refuse(s, "a background job", "start a program with Start-Process"))
	case *psparse.Assign:
		t.succeeding(s, func() { t.assignment(s) })
	case *psparse.If:
		t.conditional(s)
	case *psparse.While:
		t.while(s)
	case *psparse.For:
		t.counting(s)
	case *psparse.ForEach:
		t.forEach(s)
	case *psparse.Switch:
		t.switching(s)
	case *psparse.Try:
		t.attempt(s)
	case *psparse.Trap: // where no block has it, as after an =, it guards nothing
	case *psparse.Jump:
		t.jump(s)
	case *psparse.Function:
		t.defineFunction(s)
	case *psparse.Data:
		t.data(s)
	case *psparse.Class:
		t.class(s)
	case *psparse.Enum:
		t.enum(s)
	case psparse.Expr:
		t.expressionStatement(s)
	}
}

func (t *translator) expressionStatement(x psparse.Expr) {
	switch {
	case onlyJump(x) != nil: // as in `test -d out || $(exit 1)`
		t.jump(onlyJump(x))
	case isIncrement(x):
		u := x.(*psparse.Unary)
		t.succeeding(x, func() { t.step(u.Operand, u.Op) })
	case isVoid(x):
		t.succeeding(x, func() { t.discard(t.expr(x.(*psparse.Cast).Operand)) })
	default:
		t.do(t.written(x))
	}
}

// onlyJump gives the throw or the exit that is all of a $( … ), or nil.
func onlyJump(x psparse.Expr) *psparse.Jump {
	if sub, ok := x.(*psparse.SubExpr); ok {
		if j, ok := only(sub.Body).(*psparse.Jump); ok && (j.Keyword == "throw" || j.Keyword == "exit") {
			return j
		}
	}
	return nil
}

// discard is not a plain statement, whose value would be output at the end of a function.
func (t *translator) discard(x ast.Expr) {
	t.emit(&ast.Let{Range: t.at, Pattern: t.ident("_"), Value: x})
}

// written gives an expression that, as a statement, writes the output of a pipeline or of an expression.
func (t *translator) written(s psparse.Stmt) ast.Expr {
	if !isPipeline(s) {
		return t.call("write", t.settled(t.value(s)))
	}
	stream := t.stream(s)
	if endsInCommand(stream) {
		return stream
	}
	return t.pipe(stream, t.call("write"))
}

// succeeding lowers a statement that writes nothing, and so must set $? for itself. If it fails, that resets it.
func (t *translator) succeeding(s psparse.Stmt, lower func()) {
	if !t.readsStatus || contains(s, is[*psparse.Command]) {
		lower()
		return
	}
	if contains(s, func(n psparse.Node) bool { return isNamed(n, "?") }) {
		lower()
		t.do(t.call("ok"))
		return
	}
	t.do(t.call("ok"))
	lower()
}

func (t *translator) chain(c *psparse.Chain) {
	if inner := withoutParens(c.Left); isPipeline(inner) { // writing its value would set $? anew
		t.statement(inner)
	} else {
		t.statement(c.Left)
	}
	var succeeded ast.Expr = t.call("var", t.str("?"))
	if c.Op == "||" {
		succeeded = t.unary(ast.Not, succeeded)
	}
	t.do(t.when(succeeded, func() { t.guarded = true; t.statement(c.Right) }))
}

func (t *translator) conditional(s *psparse.If) {
	t.hoistAssignment(s.Clauses[0].Cond)
	t.do(t.ifChain(s, t.branch))
}

// ifChain lowers the conditions of an if, and leaves its blocks to a function.
func (t *translator) ifChain(s *psparse.If, block func(*psparse.Block) *ast.Block) *ast.If {
	defer func(guarded bool) { t.guarded = guarded }(t.guarded)
	var links []*ast.If
	for _, c := range s.Clauses {
		condition := t.value(c.Cond)
		t.guarded = true
		links = append(links, &ast.If{Range: t.at, Cond: condition, Then: block(c.Body)})
	}
	var otherwise *ast.Block
	if s.Else != nil {
		otherwise = block(s.Else)
	}
	return linked(links, otherwise)
}

// linked joins ifs by else. There is at least one, and otherwise may be nil.
func linked(links []*ast.If, otherwise *ast.Block) *ast.If {
	for i, link := range links[1:] {
		links[i].Else = link
	}
	if otherwise != nil {
		links[len(links)-1].Else = otherwise
	}
	return links[0]
}

func (t *translator) data(s *psparse.Data) {
	if s.Variable == "" {
		t.statements(s.Body)
		return
	}
	t.do(t.call("set", t.str(s.Variable), t.subExpression(s.Body)))
}

// value lowers a statement where its value is used. The result may be a bare command literal.
func (t *translator) value(stmt psparse.Stmt) ast.Expr {
	if name := t.hoisted[stmt]; name != nil {
		return name()
	}
	defer t.enter(stmt)()
	switch s := stmt.(type) {
	case psparse.Expr:
		return t.expr(s)
	case *psparse.Assign:
		return t.sequence(func() ast.Expr { return t.assigned(s)() })
	case *psparse.Command, *psparse.Pipeline:
		stream := t.stream(s)
		if endsInCommand(stream) {
			return stream
		}
		return t.call("value", stream)
	case *psparse.If:
		if s.Else != nil && isChoice(s) {
			return t.choice(s, t.collapsed)
		}
	}
	return t.call("value", t.enclosed(func() { t.statement(stmt) }))
}

// isChoice reports whether each block of an if is a single value.
func isChoice(s *psparse.If) bool {
	isValue := func(b *psparse.Block) bool { return only(b) != nil && (isOutput(only(b)) || isPipeline(only(b))) }
	return all(s.Clauses, func(c psparse.Clause) bool { return isValue(c.Body) }) && (s.Else == nil || isValue(s.Else))
}

func (t *translator) choice(s *psparse.If, value func(psparse.Stmt) ast.Expr) ast.Expr {
	return t.ifChain(s, func(b *psparse.Block) *ast.Block { return t.giving(value(only(b))) })
}

// collapsed gives the output of a statement as a value, which unrolls an array of one item.
func (t *translator) collapsed(s psparse.Stmt) ast.Expr {
	x := t.value(s)
	if !is[psparse.Expr](s) || isScalar(x) || isNamed(s, "null") {
		return x
	}
	return t.call("value", x)
}

// subExpression lowers $( … ).
func (t *translator) subExpression(b *psparse.Block) ast.Expr {
	if len(b.Stmts) == 0 {
		return t.null()
	}
	if j, ok := only(b).(*psparse.Jump); ok && j.Keyword == "throw" && j.Value != nil {
		return t.call("throw", t.value(j.Value))
	}
	if s := only(b); s != nil && (isOutput(s) || isPipeline(s) || is[*psparse.If](s)) {
		return t.collapsed(s)
	}
	return t.call("value", t.enclosed(func() { t.statements(b) }))
}

// arrayExpression lowers @( … ).
func (t *translator) arrayExpression(b *psparse.Block) ast.Expr {
	if s := only(b); isPipeline(s) {
		return t.call("array", t.stream(s))
	}
	if !all(b.Stmts, isOutput) || len(b.Stmts) > 1 && !t.inTry && slices.ContainsFunc(b.Stmts, isRisky) { // the others go on if one fails
		return t.call("array", t.enclosed(func() { t.statements(b) }))
	}
	result := t.array()
	for _, s := range b.Stmts {
		x := t.value(s)
		switch list, isList := x.(*ast.Array); {
		case isList:
			result.Items = append(result.Items, list.Items...)
		case isScalar(x) || isNamed(s, "null"):
			result.Items = append(result.Items, x)
		case len(b.Stmts) == 1:
			return t.call("array", t.settled(x))
		default:
			result.Items = append(result.Items, &ast.Spread{Range: t.at, X: t.call("array", t.settled(x))})
		}
	}
	return result
}
