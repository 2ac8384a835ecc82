package compiler

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/resolve"
)

// window starts a run of registers whose first will take a result: to itself, if nothing lies above it.
func (g *generator) window(to register) register {
	if to == g.free-1 {
		g.free = to
	}
	g.code.Registers = max(g.code.Registers, g.free+1)
	return g.free
}

func (g *generator) call(node ast.Expr, c *resolve.Call, to register) {
	var at ast.Node = node
	if pipe, ok := node.(*ast.Pipe); ok {
		at = pipe.Stage
	}
	switch {
	case c.Broadcast:
		subject := g.window(to)
		g.pass(c, 0)
		fn := g.reserve(1)
		g.closure(c.Callee.(*ast.Func), fn, op.Callback)
		g.emit(at, op.Instruction{Op: op.Broadcast, A: subject, B: fn})
		g.move(at, to, subject)
	case c.Spreads:
		fn, args := g.callee(at, c), g.reserve(1)
		g.array(at, c.Args, args)
		g.emit(at, op.Instruction{Op: op.Apply, A: args, B: fn})
		g.move(at, to, args)
	case c.Builtin != nil:
		g.builtinCall(at, c, to)
	default:
		in := op.Instruction{Op: op.Call, C: int32(len(c.Args))}
		if c.Function != nil {
			in.Op, in.B = op.CallFunction, add(&g.code.Functions, c.Function.Code)
		} else {
			in.B = g.callee(at, c)
		}
		g.window(to)
		in.A = g.arguments(at, c.Args...)
		g.emit(at, in)
		g.move(at, to, in.A)
	}
}

// callee returns a register that holds what is called, as a value.
func (g *generator) callee(at ast.Node, c *resolve.Call) register {
	if c.Callee != nil {
		return g.operand(c.Callee)
	}
	r := g.reserve(1)
	if c.Function != nil {
		g.named(at, &resolve.Binding{Kind: resolve.StaticFunction, Function: c.Function}, r, 0)
	} else {
		g.named(at, &resolve.Binding{Kind: resolve.BuiltinName, Builtin: c.Builtin}, r, 0)
	}
	return r
}

func (g *generator) builtinCall(at ast.Node, c *resolve.Call, to register) {
	if code, ok := op.Intrinsic(c.Builtin.FunctionName(), len(c.Args)); ok && !g.passesLazily(c, 0) {
		in := op.Instruction{Op: code, A: to, B: g.operand(c.Args[0])}
		if len(c.Args) > 1 {
			in.C = g.operand(c.Args[1])
		}
		g.emit(at, in)
		return
	}
	first := g.window(to)
	var flags uint16
	for i := range c.Args {
		flags |= g.pass(c, i)
	}
	g.callBuiltin(at, c.Builtin, first, len(c.Args), flags)
	g.move(at, to, first)
}

func (g *generator) callBuiltin(at ast.Node, decl *builtin.Decl, first register, count int, flags uint16) {
	code := op.Perform
	if decl.Effects.IsPure() {
		code = op.Builtin
	}
	g.code.Registers = max(g.code.Registers, first+int32(len(decl.Parsed().Params)))
	g.emit(at, op.Instruction{Op: code, A: first, B: g.builtin(decl), C: int32(count), N: flags})
}

// pass puts argument i of a builtin in a new register. It returns CallsValue if the
// builtin may call the argument and nothing is known about it.
func (g *generator) pass(c *resolve.Call, i int) (flags uint16) {
	arg := c.Args[i]
	if g.passesLazily(c, i) {
		g.lazy(arg, g.reserve(1))
		return 0
	}
	if c.Builtin == nil || !resolve.TakesFunction(c.Builtin.Parsed().Param(i)) {
		g.argument(arg)
		return 0
	}
	if lambda, ok := arg.(*ast.Func); ok {
		g.closure(lambda, g.reserve(1), op.Callback)
		return 0
	}
	if b := g.Names[arg]; b != nil && b.Kind != resolve.Variable {
		g.named(arg, b, g.reserve(1), op.Callback)
		return 0
	}
	g.argument(arg)
	if _, literal := scalarOf(arg); literal {
		return 0
	}
	return op.CallsValue
}

// command generates a command literal, or a pipeline that ends in one.
func (g *generator) command(expr ast.Expr, to register, use op.CommandUse) {
	defer g.freeFrom(g.free)
	literal := commandOf(expr)
	pipe, piped := expr.(*ast.Pipe)
	first := g.window(to)
	switch {
	case !piped:
		g.null(literal, g.reserve(1))
	case g.isLazy(pipe.X):
		g.lazy(pipe.X, g.reserve(1))
	default:
		g.argument(pipe.X)
	}
	command := &op.Command{Use: use, Piped: piped, Dialect: g.dialectName()}
	for _, program := range literal.Programs {
		command.Programs = append(command.Programs, g.commandProgram(command, program))
	}
	g.emit(literal, op.Instruction{
		Op: op.RunCommand, A: first, B: add(&g.code.Commands, command), C: int32(1 + command.Values),
	})
	g.move(literal, to, first)
}

func (g *generator) commandProgram(command *op.Command, source *ast.Program) (program op.Program) {
	for _, variable := range source.Env {
		program.Env = append(program.Env, op.EnvVar{Name: variable.Name, Value: g.word(command, variable.Value)})
	}
	for _, word := range source.Words {
		program.Words = append(program.Words, g.word(command, word))
	}
	for _, r := range source.Redirects {
		redirect := op.Redirect{FD: r.FD, Op: redirectOps[r.Op], ToFD: r.ToFD}
		if r.Target != nil {
			redirect.Target = g.word(command, r.Target)
		}
		program.Redirects = append(program.Redirects, redirect)
		if r.Op == ast.WriteBoth || r.Op == ast.AppendBoth {
			program.Redirects = append(program.Redirects, op.Redirect{FD: 2, Op: op.Duplicate, ToFD: 1})
		}
	}
	return program
}

var redirectOps = [...]op.RedirectOp{
	ast.Read: op.ReadFile, ast.Duplicate: op.Duplicate,
	ast.Write: op.WriteFile, ast.WriteBoth: op.WriteFile,
	ast.Append: op.AppendFile, ast.AppendBoth: op.AppendFile,
}

// word puts the word's values in the next registers.
func (g *generator) word(command *op.Command, source *ast.Word) (word op.Word) {
	for _, p := range source.Parts {
		part := op.Part{Text: p.Text, Quoted: p.Quoted}
		if p.X != nil {
			g.argument(p.X)
			part.Hole, part.Value = true, command.Values
			command.Values++
		}
		word = append(word, part)
	}
	return word
}
