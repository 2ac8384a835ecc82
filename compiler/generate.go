package compiler

import (
	"github.com/ish-lang/ish/grammar/ast"
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
)

// A generation is what the functions of one program share while their code is made.
type generation struct {
	*facts
	executable *op.Executable
	shapes     map[string]*value.Shape
	module     *resolve.Module // the one in progress
}

// A generator makes the code of one function.
type generator struct {
	*generation
	emitter
	fn        *resolve.Function
	registers map[*resolve.Binding]register
	cleanups  []*finally // what must happen on the way out, innermost last; nil releases a hold
	loops     []loop
}

// A target says what becomes of an expression's value: it goes to a register, or else one of these.
type target = register

const (
	discarded target = -1
	returned  target = -2
)

func generate(f *facts) *op.Executable {
	g := &generation{
		facts: f, executable: &op.Executable{Globals: f.Globals}, shapes: map[string]*value.Shape{},
	}
	for i := range f.Modules {
		g.module = f.Modules[len(f.Modules)-1-i]
		if i == 0 {
			g.executable.Dialect = g.dialectName()
			g.executable.Infinities = g.module.Dialect != nil && g.module.Dialect.Infinities
		}
		g.generate(g.module.Main, i == 0)
	}
	g.executable.Main = g.executable.Functions[0]
	return g.executable
}

// generate generates f. The last value of an imported file is not wanted.
func (gen *generation) generate(f *resolve.Function, wantsResult bool) {
	code := f.Code
	code.Name, code.Source, code.Range = f.Name, f.Source, f.Node.Range
	gen.executable.Functions = append(gen.executable.Functions, code)
	g := &generator{
		generation: gen,
		emitter:    emitter{code: code, constants: map[constantKey]int32{}, shapes: gen.shapes},
		fn:         f,
		registers:  map[*resolve.Binding]register{},
	}
	g.parameters()
	switch {
	case f == g.module.Main && g.module.Dialect != nil:
		g.dialectMain(g.module.Body)
	case wantsResult:
		g.expr(f.Node.Body, returned)
	default:
		g.expr(f.Node.Body, discarded)
		g.null(f.Node, returned)
	}
	if last := code.Code[len(code.Code)-1]; !last.Op.Ends() {
		g.emit(f.Node, op.Instruction{Op: op.Return}) // never reached, but the verifier cannot tell
	}
}

func (g *generator) parameters() {
	params := g.fn.Node.Params
	g.reserve(len(params))
	for _, captured := range g.fn.Captures {
		g.registers[captured] = g.reserve(1)
	}
	g.code.Registers = max(g.code.Registers, 1) // for the result
	for i, param := range params {
		r := register(i)
		switch {
		case param.Rest:
			g.code.Rest = true
		case param.Default == nil:
			g.code.Params, g.code.Required = i+1, i+1
		default:
			g.code.Params = i + 1
			var given label
			g.jump(param, op.Instruction{Op: op.JumpKind, A: r, N: 1 << value.UnsetKind}, &given)
			g.viaTemporary(param.Default, r)
			g.place(&given)
		}
		g.expect(param, r, resolve.KindsOf(param.Type), param.Name.Name)
		g.define(param, g.Names[param.Name], r)
	}
	if g.code.Arity = int32(g.code.Params); g.code.Rest {
		g.code.Arity = -1
	}
}

func (g *generator) expect(at ast.Node, r register, kinds value.Kinds, what string) {
	if kinds != 0 && kinds != value.AnyKind {
		g.emit(at, op.Instruction{Op: op.Expect, A: r, B: g.text(what), N: uint16(kinds)})
	}
}

// define gives a variable its first value, which is in r. It keeps r if it needs a register.
func (g *generator) define(at ast.Node, b *resolve.Binding, r register) {
	switch {
	case b.Global != 0, b.Early:
		g.store(at, b, r, 0)
		return
	case b.InCell():
		g.emit(at, op.Instruction{Op: op.NewCell, A: r})
	case g.shared[b]:
		g.emit(at, op.Instruction{Op: op.Share, A: r})
	case g.pinned[b]:
		g.pin(at, r)
	}
	g.registers[b] = r
}

// fetch puts a variable's value in r.
func (g *generator) fetch(at ast.Node, b *resolve.Binding, r register) {
	switch {
	case b.Global != 0:
		g.emit(at, op.Instruction{Op: op.GetGlobal, A: r, B: int32(b.Global - 1)})
	case b.InCell():
		g.emit(at, op.Instruction{Op: op.GetCell, A: r, B: g.registers[b], C: g.text(b.Name)})
	default:
		g.move(at, r, g.registers[b])
	}
}

// store gives a variable the value in r.
func (g *generator) store(at ast.Node, b *resolve.Binding, r register, flags uint16) {
	switch {
	case b.Global != 0:
		g.emit(at, op.Instruction{Op: op.SetGlobal, A: r, B: int32(b.Global - 1), N: flags})
	case b.InCell():
		g.emit(at, op.Instruction{Op: op.SetCell, A: r, B: g.registers[b], N: flags})
	default:
		g.move(at, g.registers[b], r)
	}
}

func (g *generator) block(block *ast.Block, to target) {
	defer g.freeFrom(g.free)
	held := len(g.cleanups)
	g.hoist(block)
	last, delivered := block.Last().(*ast.ExprStmt)
	delivered = delivered && commandOf(last.X) == nil
	for _, stmt := range block.Stmts {
		if delivered && stmt == last {
			g.expr(last.X, to)
		} else {
			g.statement(stmt)
		}
	}
	if !delivered {
		g.null(block, to)
	}
	g.release(block, held, to)
}

// hoist makes the block's named functions, and first the cells that they capture.
func (g *generator) hoist(block *ast.Block) {
	for _, b := range g.Early[block] {
		r := g.reserve(1)
		g.registers[b] = r
		g.load(block, r, value.Unset())
		g.emit(block, op.Instruction{Op: op.NewCell, A: r})
	}
	for _, stmt := range block.Stmts {
		if decl, ok := stmt.(*ast.FuncDecl); ok {
			if b := g.Names[decl.Name]; b.Kind == resolve.StaticFunction {
				g.generate(b.Function, true)
			} else {
				g.declare(decl, b, decl.Func)
			}
		}
	}
}

func (g *generator) statement(stmt ast.Stmt) {
	switch s := stmt.(type) {
	case *ast.ExprStmt:
		g.expr(s.X, discarded)
	case *ast.Let:
		g.let(s)
	case *ast.For:
		g.forLoop(s)
	case *ast.While:
		g.whileLoop(s)
	case *ast.Import:
		if m := g.Imports[s]; m != nil {
			defer g.freeFrom(g.free)
			g.emit(s, op.Instruction{Op: op.CallFunction, A: g.reserve(1), B: add(&g.code.Functions, m.Main.Code)})
		}
	}
}

func (g *generator) let(let *ast.Let) {
	if b := g.Names[let.Pattern]; b != nil {
		g.declare(let, b, let.Value)
		return
	}
	variables := g.reserveVariables(let.Pattern)
	defer g.freeFrom(g.free)
	subject := g.operand(let.Value)
	g.expect(let.Value, subject, resolve.KindsOf(let.Type), "the value")
	g.destructure(let.Pattern, subject, variables)
}

// declare computes a new variable's first value.
func (g *generator) declare(at ast.Node, b *resolve.Binding, initial ast.Expr) {
	r := g.reserve(1)
	g.expr(initial, r)
	g.expect(initial, r, b.Kinds, b.Name)
	g.define(at, b, r)
	if b.Global != 0 || b.Early {
		g.freeFrom(r)
	}
}
