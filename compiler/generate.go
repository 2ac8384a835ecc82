package compiler

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/value"
)

// A generation is what the functions of one program share while their code is made.
type generation struct {
	*facts
	library *builtin.Library
	program *op.Executable
	shapes  map[string]*value.Shape
}

// A generator makes the code of one function.
type generator struct {
	*generation
	emitter
	fn        *function
	registers map[*binding]register
	cleanups  []*finally // what must happen on the way out, innermost last; nil releases a hold
	loops     []loop
}

// A target says what becomes of an expression's value: it goes to a register, or else one of these.
type target = register

const (
	discarded target = -1
	returned  target = -2
)

func generate(f *facts, library *builtin.Library) *op.Executable {
	g := &generation{
		facts: f, library: library, program: &op.Executable{Globals: f.globals}, shapes: map[string]*value.Shape{},
	}
	for i := range f.modules {
		g.function(f.modules[len(f.modules)-1-i].main, i == 0)
	}
	g.program.Main = g.program.Functions[0]
	return g.program
}

// function generates f. The last value of an imported file is not wanted.
func (gen *generation) function(f *function, wantsResult bool) {
	code := f.code
	code.Name, code.Source, code.Range = f.name, f.source, f.node.Range
	gen.program.Functions = append(gen.program.Functions, code)
	g := &generator{
		generation: gen,
		emitter:    emitter{code: code, constants: map[constantKey]int32{}, shapes: gen.shapes},
		fn:         f,
		registers:  map[*binding]register{},
	}
	g.parameters()
	if wantsResult {
		g.expr(f.node.Body, returned)
	} else {
		g.expr(f.node.Body, discarded)
		g.null(f.node, returned)
	}
	if last := code.Code[len(code.Code)-1]; !last.Op.Ends() {
		g.emit(f.node, op.Instruction{Op: op.Return}) // never reached, but the verifier cannot tell
	}
}

func (g *generator) parameters() {
	params := g.fn.node.Params
	g.reserve(len(params))
	for _, captured := range g.fn.captures {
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
		g.expect(param, r, kindsOf(param.Type), param.Name.Name)
		g.define(param, g.names[param.Name], r)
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
func (g *generator) define(at ast.Node, b *binding, r register) {
	switch {
	case b.global != 0, b.early:
		g.store(at, b, r, 0)
		return
	case b.inCell():
		g.emit(at, op.Instruction{Op: op.NewCell, A: r})
	case b.shared:
		g.emit(at, op.Instruction{Op: op.Share, A: r})
	case b.pinned:
		g.pin(at, r)
	}
	g.registers[b] = r
}

// fetch puts a variable's value in r.
func (g *generator) fetch(at ast.Node, b *binding, r register) {
	switch {
	case b.global != 0:
		g.emit(at, op.Instruction{Op: op.GetGlobal, A: r, B: int32(b.global - 1)})
	case b.inCell():
		g.emit(at, op.Instruction{Op: op.GetCell, A: r, B: g.registers[b], C: g.text(b.name)})
	default:
		g.move(at, r, g.registers[b])
	}
}

// store gives a variable the value in r.
func (g *generator) store(at ast.Node, b *binding, r register, flags uint16) {
	switch {
	case b.global != 0:
		g.emit(at, op.Instruction{Op: op.SetGlobal, A: r, B: int32(b.global - 1), N: flags})
	case b.inCell():
		g.emit(at, op.Instruction{Op: op.SetCell, A: r, B: g.registers[b], N: flags})
	default:
		g.move(at, g.registers[b], r)
	}
}

func (g *generator) block(block *ast.Block, to target) {
	defer g.freeFrom(g.free)
	held := len(g.cleanups)
	g.hoist(block)
	delivered := false
	for i, stmt := range block.Stmts {
		last, ok := stmt.(*ast.ExprStmt)
		if delivered = ok && i == len(block.Stmts)-1 && commandOf(last.X) == nil; delivered {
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
	for _, b := range g.early[block] {
		r := g.reserve(1)
		g.registers[b] = r
		g.load(block, r, value.Unset())
		g.emit(block, op.Instruction{Op: op.NewCell, A: r})
	}
	for _, stmt := range block.Stmts {
		if decl, ok := stmt.(*ast.FuncDecl); ok {
			if b := g.names[decl.Name]; b.kind == staticFunction {
				g.function(b.function, true)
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
		if m := g.imports[s]; m != nil {
			defer g.freeFrom(g.free)
			g.emit(s, op.Instruction{Op: op.CallFunction, A: g.reserve(1), B: add(&g.code.Functions, m.main.code)})
		}
	}
}

func (g *generator) let(let *ast.Let) {
	if b := g.names[let.Pattern]; b != nil {
		g.declare(let, b, let.Value)
		return
	}
	variables := g.reserveVariables(let.Pattern)
	defer g.freeFrom(g.free)
	subject := g.operand(let.Value)
	g.expect(let.Value, subject, kindsOf(let.Type), "the value")
	g.destructure(let.Pattern, subject, variables)
}

// declare computes a new variable's first value.
func (g *generator) declare(at ast.Node, b *binding, initial ast.Expr) {
	r := g.reserve(1)
	g.expr(initial, r)
	g.expect(initial, r, b.kinds, b.name)
	g.define(at, b, r)
	if b.global != 0 || b.early {
		g.freeFrom(r)
	}
}
