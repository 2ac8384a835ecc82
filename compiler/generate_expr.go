package compiler

import (
	"math"

	"github.com/ish-lang/ish/internal/resolve"

	"github.com/ish-lang/ish/grammar/ast"
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/value"
)

// expr generates an expression. A target register must not hold a variable that is
// in scope, since it may be written to before the expression ends; see [writesLast].
func (g *generator) expr(expr ast.Expr, to target) {
	switch {
	case !g.shared[expr] || to == discarded:
		g.unshared(expr, to)
	case to == returned:
		defer g.freeFrom(g.free)
		g.leave(expr, g.operand(expr))
	default:
		g.unshared(expr, to)
		g.emit(expr, op.Instruction{Op: op.Share, A: to})
	}
}

func (g *generator) unshared(expr ast.Expr, to target) {
	switch e := expr.(type) {
	case *ast.Block:
		g.block(e, to)
		return
	case *ast.Assign:
		g.assign(e)
		g.null(e, to)
		return
	}
	defer g.freeFrom(g.free)
	if g.control(expr, to) {
		return
	}
	held := len(g.cleanups)
	switch {
	case to == returned:
		g.leave(expr, g.operand(expr))
	case to == discarded && commandOf(expr) != nil:
		g.command(expr, g.reserve(1), op.AsStatement)
	case to == discarded:
		r := g.reserve(1)
		if g.lazy(expr, r); g.isLazy(expr) {
			g.emit(expr, op.Instruction{Op: op.Drain, A: r})
		}
	default:
		if g.lazy(expr, to); g.isLazy(expr) {
			g.emit(expr, op.Instruction{Op: op.Collect, A: to})
		}
	}
	g.release(expr, held, to)
}

func (g *generator) null(at ast.Node, to target) {
	switch to {
	case discarded:
	case returned:
		defer g.freeFrom(g.free)
		r := g.reserve(1)
		g.load(at, r, value.Null())
		g.leave(at, r)
	default:
		g.load(at, to, value.Null())
	}
}

// viaTemporary generates an expression for a register that it may also read.
func (g *generator) viaTemporary(expr ast.Expr, to register) {
	defer g.freeFrom(g.free)
	if g.writesLast(expr) {
		g.expr(expr, to)
	} else {
		g.move(expr, to, g.operand(expr))
	}
}

// writesLast reports whether an expression touches its target only with an instruction that ends it.
func (g *generator) writesLast(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.Binary:
		return e.Op != ast.Coalesce
	case *ast.Ident, *ast.Null, *ast.Bool, *ast.Int, *ast.Float, *ast.String, *ast.Unary, *ast.Field, *ast.Index:
		b := g.Names[expr]
		return b == nil || b.Kind == resolve.Variable
	}
	return false
}

// operand returns a register that holds the value: a variable's own, or a new one.
func (g *generator) operand(expr ast.Expr) register {
	if b := g.Names[expr]; b != nil && b.InRegister() && !g.pinned[expr] && !g.shared[expr] {
		return g.registers[b]
	}
	return g.argument(expr)
}

// argument puts a value in a new register, and pins it if it must wait there.
func (g *generator) argument(expr ast.Expr) register {
	r := g.reserve(1)
	if g.expr(expr, r); g.pinned[expr] {
		g.pin(expr, r)
	}
	return r
}

// arguments puts values in consecutive new registers, and returns the first. A nil stands for null.
func (g *generator) arguments(at ast.Node, exprs ...ast.Expr) register {
	first := g.free
	for _, expr := range exprs {
		if expr == nil {
			g.null(at, g.reserve(1))
		} else {
			g.argument(expr)
		}
	}
	g.code.Registers = max(g.code.Registers, first+1) // even an empty window must be in range
	return first
}

// lazy generates an expression that is no control flow, and leaves any stream
// ungathered. The caller releases what it pinned.
func (g *generator) lazy(expr ast.Expr, to register) {
	defer g.freeFrom(g.free)
	if v, ok := g.constantOf(expr); ok {
		g.load(expr, to, v)
		return
	}
	if b := g.Names[expr]; b != nil {
		g.named(expr, b, to, 0)
		return
	}
	if c := g.Calls[expr]; c != nil {
		g.call(expr, c, to)
		return
	}
	switch e := expr.(type) {
	case *ast.Command, *ast.Pipe:
		g.command(e, to, op.AsText)
	case *ast.Func:
		g.closure(e, to, 0)
	case *ast.Template:
		g.template(e, to)
	case *ast.Array:
		g.array(e, e.Items, to)
	case *ast.Record:
		g.record(e, to)
	case *ast.Field, *ast.Index:
		g.access(e, to, 0)
	case *ast.Slice:
		g.emit(e, op.Instruction{Op: op.Slice, A: to, B: g.operand(e.X), C: g.arguments(e, e.From, e.To)})
	case *ast.Unary:
		g.emit(e, op.Instruction{Op: op.Neg, A: to, B: g.operand(e.X)})
	case *ast.Binary:
		g.binary(e, to)
	}
}

// named puts what a name stands for in a register. flags apply if that is a function.
func (g *generator) named(at ast.Node, b *resolve.Binding, to register, flags uint16) {
	switch {
	case b.Kind == resolve.Variable:
		g.fetch(at, b, to)
	case b.Kind == resolve.StaticFunction:
		g.emit(at, op.Instruction{Op: op.Closure, A: to, B: add(&g.code.Functions, b.Function.Code), N: flags})
	case b.Kind == resolve.MissingMember:
		details := append([]string{b.Module.Name, b.Name}, g.MembersOf(b.Module)...)
		g.emit(at, op.Instruction{Op: op.NoMember, B: g.constant(value.Strings(details))})
	case b.Builtin == nil:
		g.moduleRecord(at, b, to)
	case b.Builtin.Parsed().Constant:
		g.callBuiltin(at, b.Builtin, to, 0, 0)
	default:
		g.emit(at, op.Instruction{Op: op.LoadBuiltin, A: to, B: g.builtin(b.Builtin), N: flags})
	}
}

// moduleRecord makes the Record that a module is when it is used as a value.
func (g *generator) moduleRecord(at ast.Node, module *resolve.Binding, to register) {
	defer g.freeFrom(g.free)
	names := g.MembersOf(module)
	first := g.reserve(len(names) + 1)
	for i, name := range names {
		member := &resolve.Binding{Kind: resolve.BuiltinName, Builtin: g.Library.Lookup(module.Name + "." + name)}
		if module.Kind == resolve.ImportedModule {
			member = module.Members[i]
		}
		g.named(at, member, first+register(i), 0)
	}
	g.emit(at, op.Instruction{Op: op.NewRecord, A: to, B: first, C: add(&g.code.Shapes, g.shape(names))})
}

func (g *generator) closure(node *ast.Func, to register, flags uint16) {
	f := g.Functions[node]
	for _, captured := range f.Captures {
		f.Code.Captures = append(f.Code.Captures, g.registers[captured])
	}
	g.generate(f, true)
	g.emit(node, op.Instruction{Op: op.Closure, A: to, B: add(&g.code.Functions, f.Code), N: flags})
}

// access reads a field or an index.
func (g *generator) access(expr ast.Expr, to register, flags uint16) {
	switch e := expr.(type) {
	case *ast.Field:
		if e.Optional {
			flags = op.OrNull | op.Lenient
		}
		g.emit(e, op.Instruction{Op: op.Field, A: to, B: g.operand(e.X), C: g.field(e.Name.Name), N: flags})
	case *ast.Index:
		g.emit(e, op.Instruction{Op: op.Index, A: to, B: g.operand(e.X), C: g.operand(e.Key), N: flags})
	}
}

func (g *generator) binary(e *ast.Binary, to register) {
	if e.Op == ast.In {
		g.emit(e, op.Instruction{Op: op.In, A: to, B: g.operand(e.X), C: g.operand(e.Y)})
		return
	}
	g.emit(e, arithmetic(e.Op, to, g.operand(e.X), g.rightOperand(e.Op, e.Y)))
}

// A rightOperand is a register or, for the operators that can take one, a small Int.
type rightOperand struct {
	x         int32
	immediate bool
}

func (g *generator) rightOperand(operator ast.Op, expr ast.Expr) rightOperand {
	if n, ok := smallInt(expr); ok && arithmeticOps[operator].withInt != 0 {
		return rightOperand{n, true}
	}
	return rightOperand{g.operand(expr), false}
}

var arithmeticOps = [...]struct{ plain, withInt op.Op }{
	ast.Add: {op.Add, op.AddInt}, ast.Sub: {op.Sub, op.SubInt}, ast.Mul: {op.Mul, op.MulInt}, ast.Mod: {op.Mod, op.ModInt},
	ast.Div: {plain: op.Div}, ast.FloorDiv: {plain: op.FloorDiv}, ast.Pow: {plain: op.Pow},
}

func arithmetic(operator ast.Op, to, left register, right rightOperand) op.Instruction {
	code := arithmeticOps[operator].plain
	if right.immediate {
		code = arithmeticOps[operator].withInt
	}
	return op.Instruction{Op: code, A: to, B: left, C: right.x}
}

func smallInt(expr ast.Expr) (int32, bool) {
	v, ok := scalarOf(expr)
	return int32(v.Int()), ok && v.IsInt() && v.Int() >= math.MinInt32 && v.Int() <= math.MaxInt32
}
