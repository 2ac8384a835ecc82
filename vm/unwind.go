package vm

import (
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// unwind pops frames until one handles the failure, and points it at its handler.
// If no frame above floor does, it returns the failure.
func (t *thread) unwind(err error, floor int) error {
	failure := diag.From(err)
	t.locate(failure)
	t.fuel -= host.FailureSteps
	for ; len(t.frames) > floor; t.frames = t.frames[:len(t.frames)-1] {
		handler := handlerFor(t.top(), failure.Code.Unwinding())
		if handler == nil {
			t.releaseFrom(0)
			continue
		}
		t.releaseFrom(handler.Start)
		if failure.Code == diag.Interrupted {
			t.budget.Resume()
		}
		if handler.Finally {
			t.registers()[handler.Register] = value.OpaqueValue(pending{failure})
		} else {
			t.caught = caught{value.OfError(failure), failure}
			t.registers()[handler.Register] = t.caught.record
		}
		t.top().pc = &t.top().fn.Code[handler.Target]
		return nil
	}
	return failure
}

// locate gives a failure its place and its stack, unless it has them.
func (t *thread) locate(failure *diag.Error) {
	if failure.Source == nil {
		failure.Location = t.top().location()
	}
	if failure.Stack != nil {
		return
	}
	for ; t != nil; t = t.parent() {
		for i := len(t.frames) - 1; i >= 0 && len(failure.Stack) < diag.MaxFrames; i-- {
			f := &t.frames[i]
			failure.Stack = append(failure.Stack, diag.Frame{Function: f.fn.Name, Location: f.location()})
		}
	}
	failure.Stack[0].Location = failure.Location
}

func handlerFor(f *frame, unwinding diag.Unwinding) *op.Handler {
	pc := f.index()
	for i, h := range f.fn.Handlers {
		if h.Start <= pc && pc < h.End && (unwinding == diag.Catchable || unwinding == diag.CleanupOnly && h.Finally) {
			return &f.fn.Handlers[i]
		}
	}
	return nil
}

// releaseFrom releases what the top frame took at or after instruction pc.
func (t *thread) releaseFrom(pc int) {
	for len(t.holds) > 0 {
		if h := t.holds[len(t.holds)-1]; h.depth < len(t.frames) || h.pc < pc {
			return
		}
		t.release(1)
	}
}

// pending is a failure that waits for a finally block to end.
type pending struct{ *diag.Error }

func (pending) TypeName() string { return "Error" }
func (p pending) String() string { return p.Message }
func (p pending) Failure() error { return p.Error }

// resume ends a finally block: it goes back to where it was entered, or on with the failure.
func (t *thread) resume(state value.Value) error {
	if !state.IsInt() {
		return state.Opaque().(pending).Error
	}
	t.top().pc = &t.top().fn.Code[state.Int()]
	return nil
}

// caught is the latest error that a catch bound, so that rethrowing it keeps its place and stack.
type caught struct {
	record  value.Value
	failure *diag.Error
}

// Failure implements [builtin.Thread], and makes the failure for `throw v`. It undoes [value.OfError].
func (t *thread) Failure(v value.Value) error {
	if t.caught.failure != nil && value.Equal(v, t.caught.record) {
		return t.caught.failure
	}
	v.Freeze()
	if !v.IsRecord() {
		message, err := value.ToText(v, t.budget)
		if err != nil {
			return err
		}
		return diag.New(diag.User, "%s", message)
	}
	code := diag.User
	if given, _ := v.Record().Get("code"); given.IsString() {
		code = diag.Code(given.Str())
	}
	if code.Unwinding() != diag.Catchable {
		return diag.New(diag.BadArg, "a script cannot throw %s", code)
	}
	e := diag.New(code, "%s", v)
	for key, field := range v.Record().All() {
		switch {
		case key == "code" && field.IsString():
		case key == "message" && field.IsString():
			e.Message = field.Str()
		case key == "hint" && field.IsString():
			e.Hint = field.Str()
		case key == "builtin" && field.IsString():
			e.Builtin = field.Str()
		case key == "retryable" && field.Kind() == value.BoolKind:
			e.Retryable = field.IsTrue()
		default:
			e.With(key, field)
		}
	}
	return e
}
