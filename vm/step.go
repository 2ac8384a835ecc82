package vm

import (
	"fmt"

	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/value"
)

// step runs the top frame's instruction in full, and moves on to the one that follows.
// It leaves out only the instructions that [thread.interpret] always finishes.
func (t *thread) step() error {
	f := t.top()
	fn, in, base := f.fn, f.pc, f.base
	distance := int32(1)
	switch {
	case in.Op == op.Builtin, in.Op == op.Perform:
		result, err := t.callBuiltin(fn.Builtins[in.B], t.stack[base+int(in.A):], int(in.C))
		if err != nil {
			return err
		}
		t.stack[base+int(in.A)] = result
	case in.Op.Assigns():
		result, err := t.evaluate(fn, in, t.stack[base:])
		if err != nil {
			var ok bool
			if result, ok = beyondFinite(in, t.stack[base:]); !ok || !t.program.Infinities {
				return err
			}
		}
		t.stack[base+int(in.A)] = result
	case in.Op.Jumps():
		taken, err := t.test(fn, in, t.stack[base:])
		if err == nil && taken {
			distance, err = in.C, t.tick()
		}
		if err != nil {
			return err
		}
	case in.Op == op.CallFunction:
		return t.enter(fn.Functions[in.B], nil, base+int(in.A), t.stack[base+int(in.A):][:in.C])
	case in.Op == op.Call, in.Op == op.Apply:
		if entered, err := t.callValue(in, base); entered || err != nil {
			return err
		}
	case in.Op == op.Resume:
		return t.resume(t.stack[base+int(in.A)])
	default:
		if err := t.perform(fn, in, t.stack[base:]); err != nil {
			return err
		}
	}
	t.top().pc = after(in, distance)
	return nil
}

// evaluate gives the new value of R[A].
func (t *thread) evaluate(fn *op.Function, in *op.Instruction, r []value.Value) (value.Value, error) {
	switch in.Op {
	case op.GetGlobal:
		return value.Null(), usedTooEarly(t.program.Globals[in.B])
	case op.NewCell:
		r[in.A].Freeze()
		return value.CellValue(&value.Cell{Value: r[in.A], Maker: t.id}), nil
	case op.GetCell:
		if t.isForeign(r[in.B].Cell()) {
			return value.Null(), foreignCell()
		}
		if v := t.cell(r[in.B].Cell()).Value; !v.IsUnset() {
			return v, nil
		}
		return value.Null(), usedTooEarly(fn.Constants[in.C].Str())
	case op.Closure:
		return closure(fn.Functions[in.B], r), nil
	case op.LoadBuiltin:
		return value.NewFunction(fn.Builtins[in.B], nil), nil

	case op.Add:
		return value.Add(r[in.B], r[in.C], t.budget)
	case op.Sub:
		return value.Sub(r[in.B], r[in.C])
	case op.Mul:
		return value.Mul(r[in.B], r[in.C], t.budget)
	case op.Div:
		return value.Div(r[in.B], r[in.C])
	case op.FloorDiv:
		return value.FloorDiv(r[in.B], r[in.C])
	case op.Mod:
		return value.Mod(r[in.B], r[in.C])
	case op.Pow:
		return value.Pow(r[in.B], r[in.C])
	case op.Neg:
		return value.Neg(r[in.B])
	case op.AddInt:
		return value.Add(r[in.B], value.Int(int(in.C)), t.budget)
	case op.SubInt:
		return value.Sub(r[in.B], value.Int(int(in.C)))
	case op.MulInt:
		return value.Mul(r[in.B], value.Int(int(in.C)), t.budget)
	case op.ModInt:
		return value.Mod(r[in.B], value.Int(int(in.C)))
	case op.In:
		found, err := value.Contains(r[in.C], r[in.B])
		return value.Bool(found), err

	case op.Format:
		return t.format(r[in.B : in.B+in.C])
	case op.NewArray:
		return value.ArrayOf(r[in.B : in.B+in.C]...), nil
	case op.NewRecord:
		shape := fn.Shapes[in.C]
		return shape.New(r[in.B:][:len(shape.Keys())]...), nil
	case op.Field:
		return t.field(r[in.B], &fn.Fields[in.C], in.N)
	case op.Index:
		return t.index(r[in.B], r[in.C], in.N)
	case op.Slice:
		return value.Slice(r[in.B], r[in.C], r[in.C+1], &t.runes)
	case op.Omit:
		return omit(r[in.B], fn.Shapes[in.C]), nil

	case op.Own:
		return r[in.A].Own(t.budget)
	case op.SetField:
		return t.setField(r[in.A], fn.Fields[in.C].Name, r[in.B], in.N, &fn.Fields[in.C])
	case op.SetIndex:
		return t.setIndex(r[in.A], r[in.C], r[in.B], in.N)
	case op.AddTo:
		return t.addTo(r[in.A], r[in.C])
	case op.Push:
		return t.push(r[in.A], r[in.B:in.B+1])
	case op.Extend:
		return t.extend(r[in.A], r[in.B])
	case op.Merge:
		return t.merge(r[in.A], r[in.B])
	case op.Shrink:
		return t.shrink(r[in.A], r[in.C], r[in.C+1])

	case op.RunCommand:
		return t.runCommand(fn.Commands[in.B], r[in.A:in.A+in.C])
	case op.Broadcast:
		return t.broadcast(r[in.A], r[in.B])
	case op.Collect:
		return r[in.A].Collect(t.budget)
	default:
		return t.intrinsic(in, r)
	}
}

// test reports whether to jump.
func (t *thread) test(fn *op.Function, in *op.Instruction, r []value.Value) (bool, error) {
	var (
		x     = r[in.A]
		holds bool
		order int
		err   error
	)
	switch in.Op {
	case op.IterNext:
		return t.iterNext(in, r)
	case op.Finally:
		r[in.A] = value.Int(t.top().index() + 1)
		return true, nil
	case op.JumpIf:
		holds, err = x.Truth()
	case op.JumpEq:
		holds = value.Equal(x, r[in.B])
	case op.JumpEqInt:
		holds = value.Equal(x, value.Int(int(in.B)))
	case op.JumpEqConst:
		holds = value.Equal(x, fn.Constants[in.B])
	case op.JumpLt, op.JumpLe:
		order, err = value.Compare(x, r[in.B])
		holds = order < 0 || order == 0 && in.Op == op.JumpLe
	case op.JumpLtInt, op.JumpLeInt:
		order, err = value.Compare(x, value.Int(int(in.B)))
		holds = order < 0 || order == 0 && in.Op == op.JumpLeInt
	default:
		panic(fmt.Sprint("vm: no slow path for ", in.Op))
	}
	return holds == (in.N == op.When), err
}

// perform runs an instruction that has no result.
func (t *thread) perform(fn *op.Function, in *op.Instruction, r []value.Value) error {
	x := r[in.A]
	switch in.Op {
	case op.SetGlobal:
		t.globals[in.B], t.globalsChanged = kept(x, in.N), true
	case op.SetCell:
		if t.isForeign(r[in.B].Cell()) {
			return foreignCell()
		}
		t.cell(r[in.B].Cell()).Value = kept(x, in.N)
	case op.Share:
		x.Freeze()
	case op.Pin:
		t.hold(x, nil)
	case op.Release:
		t.release(int(in.C))
	case op.Expect:
		if kinds := value.Kinds(in.N); !kinds.Has(x.Kind()) {
			return wrongType(fn.Constants[in.B].Str(), kinds, x)
		}
	case op.Drain:
		return drain(x)
	case op.RangeStart:
		return t.rangeStart(fn.Builtins[in.B], r[in.A:], int(in.C))
	case op.IterStart:
		return t.iterStart(r[in.A:])
	case op.Throw:
		return t.Failure(x)
	case op.Mismatch:
		return mismatch(x, fn.Constants[in.B].Str())
	case op.NoMember:
		return noMember(fn.Constants[in.B].Items())
	default:
		panic(fmt.Sprint("vm: no slow path for ", in.Op))
	}
	return nil
}

func closure(code *op.Function, r []value.Value) value.Value {
	captures := make([]value.Value, len(code.Captures))
	for i, register := range code.Captures {
		captures[i] = r[register]
	}
	return value.NewFunction(code, captures)
}

// intrinsic does what the builtin named like the opcode does, and calls it for any case that may fail.
func (t *thread) intrinsic(in *op.Instruction, r []value.Value) (value.Value, error) {
	x, y := r[in.B], r[in.B]
	if in.Op == op.Len {
		if length, ok := value.Len(x, &t.runes); ok {
			return value.Int(length), nil
		}
	} else if in.Op != op.BitNot {
		y = r[in.C]
	}
	if x.IsInt() && y.IsInt() {
		if n, ok := wrapping(in.Op, x.Int(), y.Int()); ok {
			return value.Int(n), nil
		}
	}
	return t.callBuiltinValue(t.script.Library.Lookup(in.Op.String()), []value.Value{x, y}[:in.Op.Inputs()])
}

func wrapping(code op.Op, x, y int64) (int64, bool) {
	switch {
	case code == op.BitAnd:
		return x & y, true
	case code == op.BitOr:
		return x | y, true
	case code == op.BitXor:
		return x ^ y, true
	case code == op.BitNot:
		return ^x, true
	case code == op.WrappingAdd:
		return x + y, true
	case code == op.WrappingSub:
		return x - y, true
	case code == op.WrappingMul:
		return x * y, true
	case code == op.ShiftLeft && uint64(y) < 64:
		return x << y, true
	case code == op.ShiftRight && uint64(y) < 64:
		return x >> y, true
	case code == op.TruncDiv && y != 0:
		return x / y, true
	}
	return 0, false
}
