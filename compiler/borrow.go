package compiler

import (
	"slices"

	"github.com/ish-lang/ish/internal/resolve"

	"github.com/ish-lang/ish/grammar/ast"
)

// This pass upholds the third rule in internal/value/ownership.go.
//
// An owner is a variable whose container some assignment changes in place. Reading
// one gives a borrowed value, which is free as long as the owner is not written to
// while the value is still wanted. The pass walks the code in the order that it runs,
// with a clock, and wherever such a write could come in between, it pins the value
// for that long. A borrowed value that is kept for good is frozen instead.

// loans are the owners whose containers a value may be, or be part of.
type loans []*resolve.Binding

// anyOwner stands for more owners than are worth listing.
var anyOwner = &resolve.Binding{UpdatedElsewhere: true, Captured: true}

const maxLoans = 8

func (l loans) plus(more loans) loans {
	for _, owner := range more {
		if !slices.Contains(l, owner) {
			l = append(slices.Clip(l), owner)
		}
	}
	if len(l) > maxLoans {
		return loans{anyOwner}
	}
	return l
}

// A borrow is an operand, or a variable's first value, and when it was computed.
type borrow struct {
	loans loans
	since int
	expr  ast.Expr // of an operand
	loops int      // of a variable: how many loops enclose its declaration
}

type borrower struct {
	*facts
	clock     int
	lastCall  int
	lastWrite map[*resolve.Binding]int
	variables map[*resolve.Binding]borrow
	loops     [][]*resolve.Binding // for each enclosing loop, the variables from just outside it that it reads
	finally   int                  // how many finally blocks lie between here and the function's end
}

func findBorrows(f *facts, main *resolve.Function) {
	b := &borrower{facts: f, lastWrite: map[*resolve.Binding]int{}, variables: map[*resolve.Binding]borrow{}}
	b.function(main.Node)
}

// threatened reports whether a write may have changed the borrowed value by now.
func (b *borrower) threatened(borrowed borrow) bool {
	return slices.ContainsFunc(borrowed.loans, func(owner *resolve.Binding) bool {
		return b.lastWrite[owner] > borrowed.since || owner.UpdatedElsewhere && b.lastCall > borrowed.since
	})
}

func (b *borrower) now() int {
	b.clock++
	return b.clock
}

func (b *borrower) function(node *ast.Func) {
	// Its calls happen when it is called, and its writes to outer variables count as those of any call.
	loops, finally, lastCall := b.loops, b.finally, b.lastCall
	b.loops, b.finally = nil, 0
	for _, param := range node.Params {
		var given loans
		if param.Default != nil {
			given = b.expr(param.Default)
		}
		b.declare(b.Names[param.Name], given)
	}
	b.result(node.Body, b.expr(node.Body))
	b.loops, b.finally, b.lastCall = loops, finally, lastCall
	for _, captured := range b.Functions[node].Captures {
		if len(b.variables[captured].loans) > 0 {
			b.shared[captured] = true
		}
	}
}

// result freezes what a function returns if an owner outlives the call, or a finally block could write to it.
func (b *borrower) result(expr ast.Expr, borrowed loans) {
	outlives := func(owner *resolve.Binding) bool { return owner.Captured || owner.Global != 0 || b.finally > 0 }
	if slices.ContainsFunc(borrowed, outlives) {
		b.shared[expr] = true
	}
}

func (b *borrower) declare(v *resolve.Binding, borrowed loans) {
	switch {
	case v == nil:
	case v.Updated, v.Assigned && len(borrowed) > 0:
		b.shared[v] = true
	case len(borrowed) > 0 && v.InRegister():
		b.variables[v] = borrow{loans: borrowed, since: b.now(), loops: len(b.loops)}
	}
}

func (b *borrower) pattern(pattern ast.Pattern, borrowed loans) {
	for _, name := range resolve.PatternNames(pattern) {
		b.declare(b.Names[name], borrowed)
	}
}

func (b *borrower) read(v *resolve.Binding) loans {
	if v.Updated {
		return loans{v}
	}
	borrowed, ok := b.variables[v]
	if ok {
		if b.threatened(borrowed) {
			b.pinned[v] = true
		}
		if len(b.loops) > borrowed.loops {
			b.loops[borrowed.loops] = append(b.loops[borrowed.loops], v)
		}
	}
	return borrowed.loans
}

// loop walks a loop. What it reads on one turn it may read on the next, after all of its writes.
func (b *borrower) loop(walk func()) {
	b.loops = append(b.loops, nil)
	walk()
	last := len(b.loops) - 1
	for _, v := range b.loops[last] {
		if b.threatened(b.variables[v]) {
			b.pinned[v] = true
		}
	}
	b.loops = b.loops[:last]
}

func (b *borrower) statement(stmt ast.Stmt) loans {
	switch s := stmt.(type) {
	case *ast.ExprStmt:
		return b.expr(s.X)
	case *ast.Let:
		b.pattern(s.Pattern, b.expr(s.Value))
	case *ast.FuncDecl:
		b.function(s.Func)
	case *ast.Import:
		b.lastCall = b.now()
	case *ast.While:
		b.loop(func() {
			b.expr(s.Cond)
			b.expr(s.Body)
		})
	case *ast.For:
		// The loop itself pins what it goes through, but not what a stream's stages were given.
		var operands []borrow
		var items loans
		streams := b.streamsIntoLoop(s.Items) && !isRange(b.Calls[s.Items])
		if streams {
			items = b.lazy(s.Items, &operands)
		} else {
			items = b.expr(s.Items)
		}
		b.loop(func() {
			if b.pattern(s.Pattern, items); streams {
				b.lastCall = b.now()
			}
			b.expr(s.Body)
		})
		b.settle(operands)
	}
	return nil
}

func (b *borrower) expr(expr ast.Expr) loans {
	var operands []borrow
	borrowed := b.lazy(expr, &operands)
	b.settle(operands)
	return borrowed
}

// lazy walks an expression whose operands are wanted until the caller settles them.
func (b *borrower) lazy(expr ast.Expr, operands *[]borrow) loans {
	if v := b.Names[expr]; v != nil {
		return b.read(v)
	}
	if c := b.Calls[expr]; c != nil {
		return b.call(c, operands)
	}
	switch e := expr.(type) {
	case *ast.Func:
		b.function(e)
	case *ast.Field:
		return b.expr(e.X)
	case *ast.Spread:
		return b.expr(e.X)
	case *ast.Index:
		container := b.operand(e.X, operands)
		b.operand(e.Key, operands)
		return container
	case *ast.Pipe:
		b.stream(e.X, operands)
		b.children(e.Stage, operands)
	case *ast.Binary:
		if e.Op == ast.Coalesce || e.Op == ast.And || e.Op == ast.Or {
			return b.expr(e.X).plus(b.expr(e.Y))
		}
		b.children(e, operands)
	case *ast.Assign:
		b.assign(e)
	case *ast.Block, *ast.If, *ast.Match, *ast.Try, *ast.Return, *ast.Branch:
		return b.control(e)
	default:
		b.children(e, operands) // the result is new, and has frozen whatever it holds
	}
	return nil
}

func (b *borrower) children(node ast.Node, operands *[]borrow) {
	ast.Children(node, func(child ast.Node) {
		if expr, ok := child.(ast.Expr); ok {
			b.operand(expr, operands)
		} else {
			b.children(child, operands)
		}
	})
}

// operand walks an expression whose value waits in a register while later code runs.
func (b *borrower) operand(expr ast.Expr, operands *[]borrow) loans {
	if spread, ok := expr.(*ast.Spread); ok {
		expr = spread.X
	}
	borrowed := b.expr(expr)
	waiting := borrowed
	if v := b.Names[expr]; v != nil && v.Assigned && v.InRegister() {
		waiting = waiting.plus(loans{v}) // its own register would serve, unless it is assigned meanwhile
	}
	if len(waiting) > 0 {
		*operands = append(*operands, borrow{loans: waiting, since: b.now(), expr: expr})
	}
	return borrowed
}

// stream walks an operand that may not run until its consumer does.
func (b *borrower) stream(expr ast.Expr, operands *[]borrow) loans {
	if b.isLazy(expr) {
		return b.lazy(expr, operands)
	}
	return b.operand(expr, operands)
}

func (b *borrower) settle(operands []borrow) {
	for _, operand := range operands {
		if b.threatened(operand) {
			b.pinned[operand.expr] = true
		}
	}
}

// call takes the result to be any part of any argument.
func (b *borrower) call(c *resolve.Call, operands *[]borrow) (borrowed loans) {
	if c.Callee != nil {
		borrowed = b.operand(c.Callee, operands)
	}
	runsCode := c.Builtin == nil
	for i, arg := range c.Args {
		if b.passesLazily(c, i) {
			borrowed, runsCode = borrowed.plus(b.lazy(arg, operands)), true
		} else {
			borrowed = borrowed.plus(b.operand(arg, operands))
		}
		runsCode = runsCode || c.Spreads || resolve.TakesFunction(c.Builtin.Parsed().Param(i))
	}
	if runsCode {
		b.lastCall = b.now()
	}
	return borrowed
}

func (b *borrower) assign(assign *ast.Assign) {
	root, steps := resolve.SplitPlace(assign.Target)
	v := b.Names[root]
	if v.DeclaredBy == assign {
		b.declare(v, b.expr(assign.Value))
		return
	}
	var operands []borrow
	for _, step := range steps {
		if index, ok := step.(*ast.Index); ok {
			b.operand(index.Key, &operands)
		}
	}
	if slice := resolve.SelfSlice(assign); slice != nil {
		b.children(slice, &operands)
	} else if borrowed := b.expr(assign.Value); len(steps) == 0 && assign.Op == ast.NoOp && v.InRegister() {
		b.shared[assign.Value] = v.Updated || len(borrowed) > 0
	}
	b.settle(operands)
	b.lastWrite[v] = b.now()
	b.lastWrite[anyOwner] = b.clock
}

func (b *borrower) control(expr ast.Expr) (borrowed loans) {
	switch e := expr.(type) {
	case *ast.Block:
		last := e.Last()
		for _, stmt := range e.Stmts {
			if result := b.statement(stmt); stmt == last {
				borrowed = result
			}
		}
	case *ast.If:
		b.expr(e.Cond)
		if borrowed = b.expr(e.Then); e.Else != nil {
			borrowed = borrowed.plus(b.expr(e.Else))
		}
	case *ast.Match:
		var operands []borrow
		subject := b.operand(e.Subject, &operands)
		for _, arm := range e.Arms {
			if b.pattern(arm.Pattern, subject); arm.Guard != nil {
				b.expr(arm.Guard)
				b.settle(operands) // later arms will look at the subject again
			}
			borrowed = borrowed.plus(b.expr(arm.Body))
		}
	case *ast.Try:
		return b.try(e)
	case *ast.Return:
		if e.X != nil {
			b.result(e.X, b.expr(e.X))
		}
	}
	return borrowed
}

func (b *borrower) try(try *ast.Try) (borrowed loans) {
	if try.Finally != nil {
		b.finally++
	}
	for _, block := range []*ast.Block{try.Body, try.Catch} {
		if block != nil {
			result := b.expr(block)
			b.shared[block] = try.Finally != nil && len(result) > 0
			borrowed = borrowed.plus(result)
		}
		if block == try.Body && try.Error != nil {
			b.pattern(try.Error, nil)
		}
	}
	if try.Finally != nil {
		b.finally--
		b.expr(try.Finally)
	}
	return borrowed
}
