package compiler

import (
	"slices"

	"github.com/ish-lang/ish/internal/resolve"

	"github.com/ish-lang/ish/grammar/ast"
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/value"
)

type loop struct {
	label     string
	cleanups  int // how many were pending at the start of its body
	next, end *label
}

// A finally block is a subroutine, so that every way out of its try shares one copy.
type finally struct {
	start  label
	state  register // what Resume needs
	result register // keeps a value that is being returned clear of the block's own registers
}

// control generates expr if it is control flow, and reports whether it was.
func (g *generator) control(expr ast.Expr, to target) bool {
	switch e := expr.(type) {
	case *ast.If:
		g.ifElse(e, to)
	case *ast.Match:
		g.match(e, to)
	case *ast.Try:
		g.try(e, to)
	case *ast.Throw:
		g.emit(e, op.Instruction{Op: op.Throw, A: g.operand(e.X)})
	case *ast.Branch:
		g.breakOrContinue(e)
	case *ast.Return:
		if e.X == nil {
			g.null(e, returned)
		} else {
			g.expr(e.X, returned)
		}
	default:
		if binary, ok := e.(*ast.Binary); ok && binary.Op == ast.Coalesce {
			g.coalesce(binary, to)
		} else if isTest(e) {
			g.choose(e, e, to, &ast.Bool{Range: e.Span(), Value: true}, &ast.Bool{Range: e.Span()})
		} else {
			return false
		}
	}
	return true
}

func (g *generator) ifElse(e *ast.If, to target) {
	otherwise := e.Else
	if otherwise == nil && to != discarded {
		otherwise = &ast.Null{Range: e.Range}
	}
	g.choose(e, e.Cond, to, e.Then, otherwise)
}

// choose generates one of two expressions, as cond says. otherwise may be nil.
func (g *generator) choose(at ast.Node, cond ast.Expr, to target, then, otherwise ast.Expr) {
	var skip, end label
	g.branch(cond, false, &skip)
	g.expr(then, to)
	if otherwise != nil && to != returned {
		g.goTo(at, &end)
	}
	g.place(&skip)
	if otherwise != nil {
		g.expr(otherwise, to)
	}
	g.place(&end)
}

func (g *generator) coalesce(e *ast.Binary, to target) {
	r := to
	if to < 0 {
		r = g.reserve(1)
	}
	switch b := g.Names[e.X]; {
	case b != nil && b.Kind == resolve.MissingMember:
		g.null(e, r)
	case b == nil && isAccess(e.X):
		mark, held := g.free, len(g.cleanups)
		g.access(e.X, r, op.OrNull)
		g.release(e, held, r)
		g.freeFrom(mark)
	default:
		g.expr(e.X, r)
	}
	var present label
	g.jump(e, op.Instruction{Op: op.JumpKind, A: r, N: 1 << value.NullKind}, &present)
	g.expr(e.Y, r)
	g.place(&present)
	if to == returned {
		g.leave(e, r)
	}
}

func isAccess(expr ast.Expr) bool {
	switch expr.(type) {
	case *ast.Field, *ast.Index:
		return true
	}
	return false
}

func (g *generator) whileLoop(s *ast.While) {
	var test label
	g.goTo(s, &test)
	body := g.place(new(label))
	end := g.loopBody(s.Label, &test, func() { g.expr(s.Body, discarded) })
	g.branch(s.Cond, true, body)
	g.place(end)
}

// loopBody generates the body and places next after it. It returns where break goes.
func (g *generator) loopBody(name *ast.Ident, next *label, body func()) *label {
	l := loop{cleanups: len(g.cleanups), next: next, end: new(label)}
	if name != nil {
		l.label = name.Name
	}
	g.loops = append(g.loops, l)
	body()
	g.loops = g.loops[:len(g.loops)-1]
	g.place(next)
	return l.end
}

func (g *generator) forLoop(s *ast.For) {
	defer g.freeFrom(g.free)
	defer g.release(s, len(g.cleanups), discarded)
	advance := g.startIteration(s.Items)
	advance.B = g.reserve(1)
	var next label
	g.goTo(s, &next)
	body := g.place(new(label))
	end := g.loopBody(s.Label, &next, func() {
		defer g.release(s, len(g.cleanups), discarded)
		if b := g.Names[s.Pattern]; b != nil {
			g.define(s.Pattern, b, advance.B)
		} else {
			g.destructure(s.Pattern, advance.B, g.reserveVariables(s.Pattern))
		}
		g.expr(s.Body, discarded)
	})
	g.jump(s.Items, advance, body)
	g.place(end)
}

// startIteration returns the instruction that advances it.
func (g *generator) startIteration(items ast.Expr) op.Instruction {
	state := g.free
	if c := g.Calls[items]; isRange(c) {
		g.arguments(items, c.Args...)
		g.reserve(3 - len(c.Args))
		g.emit(items, op.Instruction{Op: op.RangeStart, A: state, B: g.builtin(c.Builtin), C: int32(len(c.Args))})
		return op.Instruction{Op: op.RangeNext, A: state}
	}
	if g.streamsIntoLoop(items) {
		if g.lazy(items, g.reserve(1)); g.lazyKinds(items) == 1<<value.TextKind {
			g.callBuiltin(items, g.Library.Lookup("lines"), state, 1, 0)
		}
	} else {
		g.expr(items, g.reserve(1))
	}
	g.reserve(1)
	g.emit(items, op.Instruction{Op: op.IterStart, A: state})
	g.cleanups = append(g.cleanups, nil)
	return op.Instruction{Op: op.IterNext, A: state}
}

func isRange(c *resolve.Call) bool {
	return c != nil && c.Builtin != nil && c.Builtin.FunctionName() == "range" && !c.Spreads && c.Builtin.Parsed().Takes(len(c.Args))
}

func (g *generator) breakOrContinue(e *ast.Branch) {
	for _, l := range slices.Backward(g.loops) {
		if e.Label == nil || e.Label.Name == l.label {
			if g.cleanUp(e, l.cleanups); e.Continue {
				g.goTo(e, l.next)
			} else {
				g.goTo(e, l.end)
			}
			return
		}
	}
}

// leave returns the value in r from the function.
func (g *generator) leave(at ast.Node, r register) {
	g.expect(at, r, resolve.KindsOf(g.fn.Node.Result), "the result of "+g.fn.Name)
	if i := slices.IndexFunc(g.cleanups, func(f *finally) bool { return f != nil }); i >= 0 {
		g.move(at, g.cleanups[i].result, r)
		r = g.cleanups[i].result
	}
	g.cleanUp(at, 0)
	in := op.Instruction{Op: op.Return, A: r}
	if b := g.Names[at]; b != nil && b.Updated && b.InRegister() && g.registers[b] == r {
		in.N = op.LastOwner
	}
	g.emit(at, in)
}

func (g *generator) pin(at ast.Node, r register) {
	g.emit(at, op.Instruction{Op: op.Pin, A: r})
	g.cleanups = append(g.cleanups, nil)
}

// release ends the holds taken since there were count. A value that was returned has seen to that.
func (g *generator) release(at ast.Node, count int, to target) {
	if to != returned {
		g.cleanUp(at, count)
	}
	g.cleanups = g.cleanups[:count]
}

// cleanUp generates the cleanups after the first count, for a jump that leaves them.
func (g *generator) cleanUp(at ast.Node, count int) {
	for i := len(g.cleanups) - 1; i >= count; i-- {
		if f := g.cleanups[i]; f != nil {
			g.jump(at, op.Instruction{Op: op.Finally, A: f.state}, &f.start)
			continue
		}
		holds := int32(1)
		for ; i > count && g.cleanups[i-1] == nil; i-- {
			holds++
		}
		g.emit(at, op.Instruction{Op: op.Release, C: holds})
	}
}

func (g *generator) try(e *ast.Try, to target) {
	if to == returned {
		r := g.reserve(1)
		g.try(e, r)
		g.leave(e, r)
		return
	}
	if e.Finally == nil {
		g.tryCatch(e, to)
		return
	}
	f := &finally{state: g.reserve(1), result: g.reserve(1)}
	start := g.pc()
	g.cleanups = append(g.cleanups, f)
	g.tryCatch(e, to)
	handler := op.Handler{Start: start, End: g.pc(), Register: f.state, Finally: true}
	g.release(e, len(g.cleanups)-1, to)
	var end label
	g.goTo(e, &end)
	handler.Target = g.place(&f.start).pc
	g.code.Handlers = append(g.code.Handlers, handler)
	g.expr(e.Finally, discarded)
	g.emit(e.Finally, op.Instruction{Op: op.Resume, A: f.state})
	g.place(&end)
}

func (g *generator) tryCatch(e *ast.Try, to target) {
	defer g.freeFrom(g.free)
	start := g.pc()
	if g.expr(e.Body, to); e.Catch == nil {
		return
	}
	handler := op.Handler{Start: start, End: g.pc(), Register: g.reserve(1)}
	var end label
	g.goTo(e, &end)
	handler.Target = g.pc()
	g.code.Handlers = append(g.code.Handlers, handler)
	if b := g.Names[e.Error]; b != nil {
		g.define(e.Error, b, handler.Register)
	}
	g.expr(e.Catch, to)
	g.place(&end)
}
