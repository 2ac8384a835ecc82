package vm

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// maxEntries bounds the Go stack, which grows when a builtin calls back into ish.
const maxEntries = 10_000

// Fold implements [builtin.Thread].
func (t *thread) Fold(fn value.Value, total *builtin.Total, item value.Value) (err error) {
	_, compiled := fn.Function().Code.(*op.Function)
	t.handingOver = total.Owned
	total.Value, err = t.Call(fn, []value.Value{total.Value, item})
	if total.Owned = compiled && t.lastOwner; !total.Owned {
		total.Value.Freeze()
	}
	return err
}

// Call implements [builtin.Thread].
func (t *thread) Call(fn value.Value, args []value.Value) (value.Value, error) {
	handingOver := t.handingOver
	t.handingOver = false
	if !fn.IsFunction() {
		return value.Null(), notCallable(fn)
	}
	code, compiled := fn.Function().Code.(*op.Function)
	if t.entries >= maxEntries {
		return value.Null(), t.budget.TooDeep()
	}
	if !compiled {
		return t.callBuiltinValue(fn.Function().Code.(*builtin.Decl), args)
	}
	base := 0
	if len(t.frames) > 0 {
		base = t.top().base + int(t.top().fn.Registers)
	}
	captures := fn.Function().Captures
	if t.fuel--; t.canEnterAtOnce(code, base, int32(len(args))) {
		r := t.stack[base:]
		for i, arg := range args { //nolint:staticcheck // for one or two, a loop is quicker than copy
			r[i] = arg
		}
		for i, captured := range captures {
			r[len(args)+i] = captured
		}
		t.frames = append(t.frames, frame{fn: code, pc: &code.Code[0], base: base})
	} else if err := t.enter(code, captures, base, args); err != nil {
		return value.Null(), err
	}
	if first := &code.Code[0]; handingOver && first.Op == op.Share && first.A == 0 {
		t.top().pc = after(first, 1)
	}
	t.entries++
	err := t.interpret()
	t.entries--
	if err != nil {
		return value.Null(), err
	}
	return t.stack[base], nil
}

// callValue runs Call or Apply. It reports whether it entered a new frame; if not, R[A] has the result.
func (t *thread) callValue(in *op.Instruction, base int) (entered bool, err error) {
	fn, first := t.stack[base+int(in.B)], base+int(in.A)
	if !fn.IsFunction() {
		return false, notCallable(fn)
	}
	args := t.stack[first:][:in.C]
	if in.Op == op.Apply {
		args = t.stack[first].Items()
	}
	if code, compiled := fn.Function().Code.(*op.Function); compiled {
		return true, t.enter(code, fn.Function().Captures, first, args)
	}
	result, err := t.callBuiltinValue(fn.Function().Code.(*builtin.Decl), args)
	t.stack[first] = result
	return false, err
}

// canEnterAtOnce reports whether a call needs nothing of [thread.enter] but the frame.
func (t *thread) canEnterAtOnce(fn *op.Function, base int, count int32) bool {
	return fn.Arity == count && t.fuel >= 0 && len(t.frames) < cap(t.frames) && base+int(fn.Registers) <= len(t.stack)
}

// enter pushes a frame whose registers start at base. args may be there already.
func (t *thread) enter(fn *op.Function, captures []value.Value, base int, args []value.Value) error {
	if err := t.tick(); err != nil {
		return err
	}
	if top := base + max(int(fn.Registers), len(args)); top > len(t.stack) {
		if err := t.growStack(top); err != nil {
			return err
		}
	}
	if len(t.frames) == cap(t.frames) {
		if len(t.frames) >= t.maxDepth {
			return t.budget.TooDeep()
		}
		t.frames = append(make([]frame, 0, min(2*len(t.frames)+8, t.maxDepth)), t.frames...)
	}
	r := t.stack[base:]
	if err := fitArguments(fn, r, copy(r, args)); err != nil {
		return err
	}
	for i, captured := range captures {
		r[fn.FirstCapture()+i] = captured
	}
	t.frames = append(t.frames, frame{fn: fn, pc: &fn.Code[0], base: base})
	return nil
}

// fitArguments gathers the rest arguments, and marks those left out so that their defaults apply.
func fitArguments(fn *op.Function, r []value.Value, count int) error {
	if count < fn.Required || count > fn.Params && !fn.Rest {
		return builtin.WrongCount(fn.Name, fn.Required, fn.Params, fn.Rest, count)
	}
	for i := count; i < fn.Params; i++ {
		r[i] = value.Unset()
	}
	if fn.Rest {
		r[fn.Params] = value.ArrayOf(r[fn.Params:max(count, fn.Params)]...)
	}
	return nil
}

func (t *thread) growStack(needed int) error {
	stack, err := value.Grow(t.stack, max(needed, 16)-len(t.stack), t.budget)
	t.stack = stack[:cap(stack)]
	return err
}

// callBuiltin calls a builtin with the first count values of window, which has room for all its parameters.
func (t *thread) callBuiltin(decl *builtin.Decl, window []value.Value, count int) (value.Value, error) {
	signature := decl.Parsed()
	if !signature.Takes(count) {
		return value.Null(), blame(decl.CheckCount(count), decl)
	}
	if t.fuel -= host.BuiltinSteps; t.fuel < 0 {
		if err := t.refuel(); err != nil {
			return value.Null(), err
		}
	}
	size := max(count, len(signature.Params))
	args := window[:size:size]
	for i := count; i < size; i++ {
		args[i] = value.Null()
	}
	if signature.Streams() {
		args = slices.Clone(args) // the stream outlives the registers
	}
	if err := decl.Bind(args, t.budget); err != nil {
		return value.Null(), err
	}
	result, err := decl.Run(t.context(decl, decl.Effects), args)
	switch {
	case err != nil:
		return value.Null(), blame(err, decl)
	case signature.Streams():
		return t.supervise(result, decl), nil
	}
	return result, nil
}

// callBuiltinValue calls a builtin where a stream would become visible, and so gathers its result.
func (t *thread) callBuiltinValue(decl *builtin.Decl, args []value.Value) (value.Value, error) {
	window := make([]value.Value, max(len(args), len(decl.Parsed().Params)))
	copy(window, args)
	t.entries++
	result, err := t.callBuiltin(decl, window, len(args))
	if err == nil {
		result, err = result.Collect(t.budget)
	}
	t.entries--
	return result, err
}

func (t *thread) runCommand(command *op.Command, window []value.Value) (value.Value, error) {
	t.fuel -= host.CommandSteps
	result, err := t.RunCommand(t.context(nil, command.Effects()), command, window[0], slices.Clone(window[1:]))
	return t.supervise(result, nil), err
}

// blame names the builtin in an error of its own, but not in one that came from a callback.
func blame(err error, decl *builtin.Decl) *diag.Error {
	e := diag.From(err)
	if decl != nil && e.Builtin == "" && e.Source == nil {
		e.Builtin = decl.FunctionName()
	}
	return e
}
