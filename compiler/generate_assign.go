package compiler

import (
	"github.com/ish-lang/ish/grammar/ast"
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/resolve"
)

// assign computes the keys and the right side first. Then it takes each container on the
// path out of its parent, changes the innermost, and puts them all back.
func (g *generator) assign(assign *ast.Assign) {
	root, steps := resolve.SplitPlace(assign.Target)
	b := g.Names[root]
	if b.DeclaredBy == assign {
		g.declare(assign, b, assign.Value)
		return
	}
	defer g.freeFrom(g.free)
	defer g.release(assign, len(g.cleanups), discarded)
	replaces := assign.Op == ast.NoOp && resolve.SelfSlice(assign) == nil
	if replaces && len(steps) == 0 {
		g.replace(assign, b)
		return
	}

	keys := make([]int32, len(steps))
	for i, step := range steps {
		if index, ok := step.(*ast.Index); ok {
			keys[i] = g.operand(index.Key)
		}
	}
	var (
		replacement register
		update      func(register)
	)
	if replaces {
		replacement = g.operand(assign.Value)
	} else {
		update = g.update(assign, b.Updated)
	}

	path := []register{g.registers[b]}
	if !b.InRegister() {
		path[0] = g.reserve(1)
		g.fetch(root, b, path[0])
	}
	flags := op.PutBack
	for i, step := range steps {
		if replaces && i == len(steps)-1 {
			path, flags = append(path, replacement), 0
			break
		}
		path = append(path, g.reserve(1))
		g.emit(step, op.Instruction{Op: op.Own, A: path[i]})
		g.step(step, op.Field, op.Index, op.Instruction{A: path[i+1], B: path[i], C: keys[i]})
	}
	if !replaces {
		update(path[len(steps)])
	}
	for i := len(steps) - 1; i >= 0; i-- {
		g.step(steps[i], op.SetField, op.SetIndex, op.Instruction{A: path[i], B: path[i+1], C: keys[i], N: flags})
		flags = op.PutBack
	}
	g.store(assign, b, path[0], op.PutBack)
}

// step emits one of two instructions, for a field or for an index.
func (g *generator) step(step ast.Expr, ifField, ifIndex op.Op, in op.Instruction) {
	in.Op = ifIndex
	if field, ok := step.(*ast.Field); ok {
		in.Op, in.C = ifField, g.field(field.Name.Name)
	}
	g.emit(step, in)
}

// replace generates `name = value`.
func (g *generator) replace(assign *ast.Assign, b *resolve.Binding) {
	if b.InRegister() && b.Kinds == 0 {
		g.viaTemporary(assign.Value, g.registers[b])
		return
	}
	r := g.operand(assign.Value)
	g.expect(assign, r, b.Kinds, b.Name)
	g.store(assign, b, r, 0)
}

// update computes the right side of a compound assignment, and returns what applies it to a register.
func (g *generator) update(assign *ast.Assign, inPlace bool) func(register) {
	var in op.Instruction
	array, _ := assign.Value.(*ast.Array)
	switch slice := resolve.SelfSlice(assign); {
	case slice != nil:
		in = op.Instruction{Op: op.Shrink, C: g.arguments(slice, slice.From, slice.To)}
	case assign.Op == ast.Add && array != nil && len(array.Items) == 1 && !resolve.IsSpread(array.Items[0]):
		in = op.Instruction{Op: op.Push, B: g.operand(array.Items[0])}
	case assign.Op == ast.Add && inPlace && resolve.MayBeArray(assign.Value):
		in = op.Instruction{Op: op.AddTo, C: g.operand(assign.Value)}
	default:
		in = arithmetic(assign.Op, 0, 0, g.rightOperand(assign.Op, assign.Value))
	}
	return func(r register) {
		if in.A = r; in.Op != op.Push {
			in.B = r
		}
		// A typed variable must keep its old value if the new one does not fit.
		if b := g.Names[assign.Target]; b != nil && b.Kinds != 0 && in.Op != op.Push && in.Op != op.Shrink {
			checked := g.reserve(1)
			g.move(assign, checked, r)
			in.A, in.B = checked, checked
			g.emit(assign, in)
			g.expect(assign, checked, b.Kinds, b.Name)
			g.move(assign, r, checked)
			return
		}
		g.emit(assign, in)
	}
}
