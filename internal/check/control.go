package check

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

func (c *checker) block(block *ast.Block, u use) *Type {
	defer c.scope.restore(c.scope.mark())
	defer func(outer ast.Stmt) { c.statement = outer }(c.statement)
	if c.reporting && block == c.module.Body {
		c.importNames()
	}
	result, last, live := nullType, block.Last(), c.reachable
	for i, stmt := range block.Stmts {
		if live && !c.reachable && runs(stmt) {
			live = false
			c.unreachable(block.Stmts[i:])
		}
		c.statement = stmt
		if x, ok := stmt.(*ast.ExprStmt); ok && stmt == last {
			result = c.lastExpr(x.X, u)
		} else {
			c.stmt(stmt)
		}
	}
	if !c.reachable {
		return never
	}
	return result
}

// lastExpr gives the value of a block that ends in expr.
func (c *checker) lastExpr(expr ast.Expr, u use) *Type {
	t := c.expr(expr, u)
	switch {
	case u == discarded:
		c.leadingMinus(expr)
	case isCommand(expr) && u == returned:
		c.frame.endsInCommand = true
	case isCommand(expr):
		c.warn(expr, NullCommand, "a command that ends a block gives null, and its output goes to ours").
			WithHint("for its output, bind it first: let out = `…`; out")
	}
	if isCommand(expr) {
		return nullType
	}
	return t
}

func isCommand(expr ast.Expr) bool {
	if pipe, ok := expr.(*ast.Pipe); ok {
		expr = pipe.Stage
	}
	_, ok := expr.(*ast.Command)
	return ok
}

func (c *checker) stmt(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.ExprStmt:
		effects := c.effects
		t := c.expr(s.X, discarded)
		if !c.leadingMinus(s.X) && c.effects == effects {
			c.idleValue(s.X, t)
		}
	case *ast.Let:
		c.let(s)
	case *ast.FuncDecl:
		c.define(s.Name, c.namedFunction(c.Names[s.Name], s.Func))
	case *ast.For:
		c.forLoop(s)
	case *ast.While:
		c.condition(s.Cond, used)
		reachable, breaks := c.reachable, c.breaks
		c.reachable = reachable && !isLiteral(s.Cond, false)
		c.block(s.Body, discarded)
		c.reachable = reachable && (!isLiteral(s.Cond, true) || c.breaks > breaks)
	}
}

func isLiteral(expr ast.Expr, truth bool) bool {
	literal, ok := expr.(*ast.Bool)
	return ok && literal.Value == truth
}

func (c *checker) forLoop(loop *ast.For) {
	defer c.scope.restore(c.scope.mark())
	items := c.expr(loop.Items, used)
	item := items.items()
	if items.may(texts | records) {
		item = union(item, stringType.testedIf(items.tested))
	}
	if items.cannot(arrays | texts | records) {
		err := diag.New(diag.BadArg, "cannot loop over %s", items.brief())
		if items.is(ints) {
			err.WithHint("to count, write for i in range(n)")
		}
		c.fail(loop.Items, err)
	}
	c.pattern(loop.Pattern, item, true)
	c.lostUpdate(loop)
	reachable := c.reachable
	c.block(loop.Body, discarded)
	c.reachable = reachable
}

// condition checks what must be a Bool or null. Its use is that of the outcome.
func (c *checker) condition(cond ast.Expr, u use) {
	t := c.expr(cond, u)
	if isCommand(cond) {
		if c.reporting {
			c.exprs[cond] = boolType
		}
		return
	}
	if t.cannot(bools | nulls) {
		err := mismatch("a condition", "Bool or null", t)
		switch {
		case t.is(functions):
			err.WithHint("a function needs parentheses to be called: f()")
		case t.field("exists").is(bools):
			err.WithHint("read its field: .exists")
		default:
			err.WithHint(`nothing converts by itself, so compare it: n != 0, s != "", len(xs) > 0`)
		}
		c.fail(cond, err)
	}
	c.testTag(cond)
	if call := c.Calls[cond]; call != nil && call.Builtin == nil {
		for _, arg := range call.Args {
			c.test(arg)
		}
	}
}

func (c *checker) ifElse(e *ast.If, u use) *Type {
	c.condition(e.Cond, used)
	before := c.reachable
	c.reachable = before && !isLiteral(e.Cond, false)
	then, after := c.block(e.Then, u), c.reachable
	c.reachable = before && !isLiteral(e.Cond, true)
	otherwise := nullType
	if e.Else != nil {
		otherwise = c.expr(e.Else, u)
	}
	c.reachable = c.reachable || after
	return union(then, otherwise)
}

func (c *checker) match(e *ast.Match, u use) *Type {
	subject := c.expr(e.Subject, used)
	c.testTag(e.Subject)
	result, before, after := never, c.reachable, false
	c.shadowedArms(e.Arms)
	for _, arm := range e.Arms {
		mark := c.scope.mark()
		c.reachable = before
		if _, isName := arm.Pattern.(*ast.Ident); !isName && !subject.is(bools|value.Numbers|texts) {
			c.test(e.Subject)
		}
		c.pattern(arm.Pattern, subject.testedIf(arm.Guard != nil && !subject.fixed), false)
		if arm.Guard != nil {
			c.condition(arm.Guard, used)
		}
		result = union(result, c.expr(arm.Body, u))
		after = after || c.reachable
		c.scope.restore(mark)
	}
	c.reachable = after
	return result
}

func (c *checker) try(e *ast.Try, u use) *Type {
	before, outer, bodyUse := c.reachable, c.guard, u
	if e.Catch != nil {
		c.frame.catches = true
		c.guard = max(outer, guardOf(e.Body))
		if c.givesError(e) {
			bodyUse = max(u, returned)
		}
	}
	result := c.block(e.Body, bodyUse)
	c.guard = outer
	after := c.reachable
	if e.Catch != nil {
		mark := c.scope.mark()
		if e.Error != nil {
			c.define(e.Error, errorType())
		}
		c.reachable = before
		result = union(result, c.block(e.Catch, u))
		after = after || c.reachable
		c.scope.restore(mark)
	}
	if e.Finally != nil {
		c.reachable = before
		c.block(e.Finally, discarded)
		after = after && c.reachable
	}
	c.reachable = after
	return result
}

// guardOf takes a short try block for a test of whether its code fails.
func guardOf(body *ast.Block) guard {
	const short = 2 // the attempt, and what to do if it works
	if len(body.Stmts) > short {
		return caught
	}
	for _, stmt := range body.Stmts {
		switch stmt.(type) {
		case *ast.For, *ast.While:
			return caught
		}
	}
	return expected
}

// givesError reports whether the value of a try is something from its error, so that null means success.
func (c *checker) givesError(e *ast.Try) bool {
	last, ok := e.Catch.Last().(*ast.ExprStmt)
	return ok && e.Error != nil && c.root(last.X) == c.Names[e.Error]
}

// errorType is that of what catch binds. A thrown Record may bring fields of any type.
func errorType() *Type {
	return recordOf([]Field{
		{"code", stringType.testedIf(true)}, {"message", stringType.testedIf(true)}, {"retryable", boolType.testedIf(true)},
		{"hint", anything}, {"did_you_mean", anything}, {"builtin", anything},
	}, false)
}

// leave handles what never gives a value.
func (c *checker) leave(expr ast.Expr) *Type {
	switch e := expr.(type) {
	case *ast.Return:
		t, at := nullType, ast.Node(e)
		if e.X != nil {
			t, at = c.expr(e.X, returned), e.X
		}
		c.gives(at, t)
	case *ast.Throw:
		c.expr(e.X, used)
		c.effects++
	case *ast.Branch:
		c.breaks++ // a continue too may leave a loop, by its label
	}
	c.reachable = false
	return never
}
