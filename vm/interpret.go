package vm

import (
	"unsafe"

	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/value"
)

// at and after check no bounds: the verifier has.

func at(registers *value.Value, i int32) *value.Value {
	return (*value.Value)(unsafe.Add(unsafe.Pointer(registers), int(i)*value.Size))
}

func after(in *op.Instruction, distance int32) *op.Instruction {
	return (*op.Instruction)(unsafe.Add(unsafe.Pointer(in), int(distance)*int(unsafe.Sizeof(*in))))
}

// interpret runs the top frame until it returns or fails.
//
// Each case finishes the instruction if it can do so at once, and otherwise falls out
// of the switch to [thread.step]. Keep the function small: past 5,000 nodes the Go
// compiler stops inlining into it, which halves its speed.
func (t *thread) interpret() error {
	var (
		floor    = len(t.frames) - 1
		fn       *op.Function
		in       *op.Instruction
		r        *value.Value
		callee   *op.Function
		captures []value.Value
		holds    bool
		err      error
	)
	goto load

call:
	{
		caller := t.top()
		base, depth := caller.base+int(in.A), len(t.frames)
		if t.fuel--; !t.canEnterAtOnce(callee, base, in.C) {
			goto slow
		}
		caller.pc = in
		t.frames = t.frames[:depth+1]
		t.frames[depth].fn, t.frames[depth].base = callee, base
		r = at(r, in.A)
		for i, captured := range captures {
			*at(r, in.C+int32(i)) = captured
		}
		fn, in = callee, unsafe.SliceData(callee.Code)
		goto dispatch
	}

test:
	if holds != (in.N != 0) {
		goto next
	}
jump:
	if t.fuel--; t.fuel < 0 {
		t.top().pc = in
		if err = t.refuel(); err != nil {
			goto fail
		}
	}
	in = after(in, in.C)
	goto dispatch

next:
	in = after(in, 1)
dispatch:
	switch in.Op {
	case op.Move:
		*at(r, in.A) = *at(r, in.B)
		goto next
	case op.Const:
		*at(r, in.A) = fn.Constants[in.B]
		goto next
	case op.GetGlobal:
		if v := t.globals[in.B]; !v.IsUnset() {
			*at(r, in.A) = v
			goto next
		}
	case op.SetGlobal:
		if v := *at(r, in.A); in.N != 0 || v.IsFrozen() {
			t.globals[in.B], t.globalsChanged = v, true
			goto next
		}
	case op.GetCell:
		if c := at(r, in.B).Cell(); c.Maker == t.id && !c.Value.IsUnset() {
			*at(r, in.A) = c.Value
			goto next
		}
	case op.SetCell:
		if c, v := at(r, in.B).Cell(), *at(r, in.A); c.Maker == t.id && (in.N != 0 || v.IsFrozen()) {
			c.Value = v
			goto next
		}
	case op.Share:
		if at(r, in.A).IsFrozen() {
			goto next
		}
	case op.Own:
		if at(r, in.A).IsOwned() {
			goto next
		}

	case op.Add, op.AddTo:
		if x, y := *at(r, in.B), *at(r, in.C); x.IsInt() && y.IsInt() {
			if n, fits := value.AddInts(x.Int(), y.Int()); fits {
				*at(r, in.A) = value.Int(n)
				goto next
			}
		} else if x.IsNumber() && y.IsNumber() {
			if f := x.Number() + y.Number(); finite(f) {
				*at(r, in.A) = value.Float(f)
				goto next
			}
		}
	case op.Sub:
		if x, y := *at(r, in.B), *at(r, in.C); x.IsInt() && y.IsInt() {
			if n, fits := value.SubInts(x.Int(), y.Int()); fits {
				*at(r, in.A) = value.Int(n)
				goto next
			}
		} else if x.IsNumber() && y.IsNumber() {
			if f := x.Number() - y.Number(); finite(f) {
				*at(r, in.A) = value.Float(f)
				goto next
			}
		}
	case op.Mul:
		if x, y := *at(r, in.B), *at(r, in.C); x.IsInt() && y.IsInt() {
			if n, fits := value.MulInts(x.Int(), y.Int()); fits {
				*at(r, in.A) = value.Int(n)
				goto next
			}
		} else if x.IsNumber() && y.IsNumber() {
			if f := x.Number() * y.Number(); finite(f) {
				*at(r, in.A) = value.Float(f)
				goto next
			}
		}
	case op.Div:
		if x, y := *at(r, in.B), *at(r, in.C); x.IsNumber() && y.IsNumber() {
			if f := x.Number() / y.Number(); finite(f) {
				*at(r, in.A) = value.Float(f)
				goto next
			}
		}
	case op.FloorDiv:
		if x, y := *at(r, in.B), *at(r, in.C); x.IsInt() && y.IsInt() && x.Int() >= 0 && y.Int() > 0 {
			*at(r, in.A) = value.Int(x.Int() / y.Int())
			goto next
		}
	case op.Mod:
		if x, y := *at(r, in.B), *at(r, in.C); x.IsInt() && y.IsInt() && y.Int() > 0 {
			*at(r, in.A) = value.Int(x.Int() % y.Int())
			goto next
		}
	case op.AddInt:
		if x := *at(r, in.B); x.IsInt() {
			if n, fits := value.AddInts(x.Int(), int64(in.C)); fits {
				*at(r, in.A) = value.Int(n)
				goto next
			}
		}
	case op.SubInt:
		if x := *at(r, in.B); x.IsInt() {
			if n, fits := value.SubInts(x.Int(), int64(in.C)); fits {
				*at(r, in.A) = value.Int(n)
				goto next
			}
		}
	case op.MulInt:
		if x := *at(r, in.B); x.IsInt() {
			if n, fits := value.MulInts(x.Int(), int64(in.C)); fits {
				*at(r, in.A) = value.Int(n)
				goto next
			}
		}
	case op.ModInt:
		if x := *at(r, in.B); x.IsInt() && in.C > 0 {
			*at(r, in.A) = value.Int(x.Int() % int64(in.C))
			goto next
		}

	case op.Len:
		if x := *at(r, in.B); x.IsArray() {
			*at(r, in.A) = value.Int(len(x.Items()))
			goto next
		}
	case op.Index:
		if x, i := *at(r, in.B), *at(r, in.C); x.IsArray() && i.IsInt() {
			if items := x.Items(); uint64(i.Int()) < uint64(len(items)) {
				*at(r, in.A) = items[i.Int()]
				goto next
			}
		}
	case op.SetIndex:
		if items, ok := at(r, in.A).OwnedItems(); ok {
			if v, i := *at(r, in.B), *at(r, in.C); i.IsInt() && uint64(i.Int()) < uint64(len(items)) && (in.N != 0 || v.IsFrozen()) {
				items[i.Int()] = v
				goto next
			}
		}
	case op.Push:
		if v := *at(r, in.B); v.IsFrozen() && at(r, in.A).TryPush(v) {
			goto next
		}
	case op.Field:
		if x := *at(r, in.B); x.IsRecord() {
			if place := fn.Fields[in.C].Hit(x.Record()); place != nil {
				*at(r, in.A) = *place
				goto next
			}
		}
	case op.SetField:
		if x, v := *at(r, in.A), *at(r, in.B); x.IsRecord() && x.IsOwned() && (in.N != 0 || v.IsFrozen()) {
			if place := fn.Fields[in.C].Hit(x.Record()); place != nil {
				*place = v
				goto next
			}
		}

	case op.Jump:
		goto jump
	case op.JumpIf:
		if x := *at(r, in.A); x.IsTrue() || x.IsFalse() {
			holds = x.IsTrue()
			goto test
		}
	case op.JumpKind:
		if value.Kinds(in.N).Has(at(r, in.A).Kind()) {
			goto next
		}
		goto jump
	case op.JumpEq:
		if x, y := *at(r, in.A), *at(r, in.B); x.IsInt() && y.IsInt() {
			holds = x.Int() == y.Int()
			goto test
		} else if x.IsFloat() && y.IsFloat() {
			holds = x.Float() == y.Float()
			goto test
		}
	case op.JumpLt:
		if x, y := *at(r, in.A), *at(r, in.B); x.IsInt() && y.IsInt() {
			holds = x.Int() < y.Int()
			goto test
		} else if x.IsFloat() && y.IsFloat() {
			holds = x.Float() < y.Float()
			goto test
		}
	case op.JumpLe:
		if x, y := *at(r, in.A), *at(r, in.B); x.IsInt() && y.IsInt() {
			holds = x.Int() <= y.Int()
			goto test
		} else if x.IsFloat() && y.IsFloat() {
			holds = x.Float() <= y.Float()
			goto test
		}
	case op.JumpEqConst:
		if k := fn.Constants[in.B]; k.IsNull() {
			holds = at(r, in.A).IsNull()
			goto test
		}
	case op.JumpEqInt:
		if x := *at(r, in.A); x.IsInt() {
			holds = x.Int() == int64(in.B)
			goto test
		}
	case op.JumpLtInt:
		if x := *at(r, in.A); x.IsInt() {
			holds = x.Int() < int64(in.B)
			goto test
		}
	case op.JumpLeInt:
		if x := *at(r, in.A); x.IsInt() {
			holds = x.Int() <= int64(in.B)
			goto test
		}
	case op.RangeNext:
		number, left, step := at(r, in.A), at(r, in.A+1), at(r, in.A+2)
		if left.Int() == 0 {
			goto next
		}
		*at(r, in.B) = *number
		*number, *left = value.Int(number.Int()+step.Int()), value.Int(left.Int()-1)
		goto jump
	case op.IterNext:
		if x, i := *at(r, in.A), at(r, in.A+1).Int(); x.IsArray() {
			if items := x.Items(); uint64(i) < uint64(len(items)) {
				*at(r, in.B), *at(r, in.A+1) = items[i], value.Int(i+1)
				goto jump
			}
			goto next
		}

	case op.Builtin:
		if quick := fn.Builtins[in.B].Quick; quick != nil {
			if v, ok := quick(unsafe.Slice(at(r, in.A), in.C)); ok {
				*at(r, in.A) = v
				goto next
			}
		}
		if quick := fn.Builtins[in.B].QuickIn; quick != nil {
			if v, ok := quick(t.shell, unsafe.Slice(at(r, in.A), in.C)); ok {
				*at(r, in.A) = v
				goto next
			}
		}
	case op.CallFunction:
		callee, captures = fn.Functions[in.B], nil
		goto call
	case op.Call:
		if x := *at(r, in.B); x.IsFunction() {
			if callee, _ = x.Function().Code.(*op.Function); callee != nil {
				captures = x.Function().Captures
				goto call
			}
		}
	case op.Return:
		*r = *at(r, in.A)
		if t.frames = t.frames[:len(t.frames)-1]; len(t.frames) == floor {
			t.lastOwner = in.N != 0
			return nil
		}
		fn, in = t.top().fn, t.top().pc
		r = at(r, -in.A)
		goto next
	}

slow:
	t.top().pc = in
	if err = t.step(); err == nil {
		goto load
	}
fail:
	if err = t.unwind(err, floor); err != nil {
		return err
	}
load:
	{
		f := t.top()
		fn, in, r = f.fn, f.pc, &t.stack[f.base]
	}
	goto dispatch
}

func finite(f float64) bool { return f-f == 0 } // infinity less itself is NaN
