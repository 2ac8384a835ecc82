package vm

import (
	"io"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// supervise wraps a stream that the current instruction made. Its items cost steps,
// and its errors point here rather than at the later stage that happens to run it.
func (t *thread) supervise(v value.Value, decl *builtin.Decl) value.Value {
	kind := v.Kind()
	if !value.Lazy.Has(kind) {
		return v
	}
	s := &supervisor{thread: t, decl: decl}
	if len(t.frames) > 0 {
		s.location = t.top().location()
	}
	if kind == value.StreamKind {
		return value.Stream(func(yield func(value.Value) error) error {
			s.yield = yield
			return s.settle(v.Each(s.pass))
		}).Value()
	}
	return value.Text{Trimmed: v.Text().Trimmed, WriteTo: func(w io.Writer) error {
		s.writer = w
		return s.settle(v.WriteText(s))
	}}.Value()
}

type supervisor struct {
	thread   *thread
	decl     *builtin.Decl
	location diag.Location

	yield      func(value.Value) error
	writer     io.Writer
	downstream error // why the next stage stopped, if it did
}

func (s *supervisor) pass(item value.Value) error {
	if err := s.thread.tick(); err != nil {
		return err
	}
	err := s.yield(item)
	if err != nil {
		s.downstream = err
	}
	return err
}

func (s *supervisor) Write(p []byte) (int, error) {
	if err := s.thread.tick(); err != nil {
		return 0, err
	}
	n, err := s.writer.Write(p)
	if err != nil {
		s.downstream = err
	}
	return n, err
}

// Unwrap lets a command see that its output goes straight into another.
func (s *supervisor) Unwrap() io.Writer { return s.writer }

func (s *supervisor) settle(err error) error {
	if err == nil || s.downstream != nil {
		return s.downstream
	}
	e := blame(err, s.decl)
	if e.Source == nil {
		e.Location = s.location
	}
	return e
}

// broadcast applies fn to each item of an Array or a Stream, and once to anything else.
func (t *thread) broadcast(v, fn value.Value) (value.Value, error) {
	if !v.HasItems() {
		whole, err := v.Collect(t.budget)
		if err != nil {
			return whole, err
		}
		return t.pure.Call(fn, whole)
	}
	return t.supervise(value.Stream(func(yield func(value.Value) error) error {
		return v.Each(func(item value.Value) error {
			result, err := t.pure.Call(fn, item)
			if err != nil {
				return err
			}
			return yield(result)
		})
	}).Value(), nil), nil
}

func drain(v value.Value) error {
	switch v.Kind() {
	case value.StreamKind:
		return v.Each(func(value.Value) error { return nil })
	case value.TextKind:
		return v.WriteText(io.Discard)
	default:
		return nil
	}
}
