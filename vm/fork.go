package vm

import (
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// Fork implements [builtin.Thread].
func (t *thread) Fork(budget *host.Budget, shell any, fn value.Value) (builtin.Thread, value.Value, error) {
	child := newThread(t.run, budget)
	child.entries, child.maxDepth = t.entries+maxEntries/1000, t.maxDepth-len(t.frames)
	if child.entries >= maxEntries {
		return nil, fn, t.budget.TooDeep()
	}
	child.firstEntry = child.entries
	child.id, child.shell, child.forkedAt = t.workers.Add(1)<<32, shell, new(t.Location())
	s := snapshot{from: t, maker: child.id}
	child.globals = slices.Clone(t.globals)
	for i, v := range child.globals {
		child.globals[i] = s.copy(v)
	}
	return child, s.copy(fn), t.budget.Work(host.ThreadSteps + len(child.globals))
}

// IsEnding implements [builtin.Thread].
func (t *thread) IsEnding(callbacks int) bool {
	return t.entries-t.firstEntry == callbacks && !slices.ContainsFunc(t.frames, func(f frame) bool { return !f.onlyReturns() })
}

// onlyReturns reports whether the call has nothing to do after the instruction in progress.
func (f *frame) onlyReturns() bool {
	for i := f.index() + 1; ; i++ {
		switch in := f.fn.Code[i]; {
		case in.Op == bytecode.Jump && in.C > 0:
			i += int(in.C) - 1
		case in.Op != bytecode.Const && in.Op != bytecode.Move:
			return in.Op == bytecode.Return
		}
	}
}

// A snapshot copies the cells that a value can reach through closures alone.
type snapshot struct {
	from  *thread
	maker uint64
	cells map[*value.Cell]value.Value
}

func (s *snapshot) copy(v value.Value) value.Value {
	switch v.Kind() {
	case value.FunctionKind:
		if f := v.Function(); len(f.Captures) > 0 {
			captures := make([]value.Value, len(f.Captures))
			for i, captured := range f.Captures {
				captures[i] = s.copy(captured)
			}
			return value.NewFunction(f.Code, captures)
		}
	case value.CellKind:
		if copied, ok := s.cells[v.Cell()]; ok {
			return copied
		}
		if s.from.isForeign(v.Cell()) {
			return v
		}
		if s.cells == nil {
			s.cells = map[*value.Cell]value.Value{}
		}
		cell := &value.Cell{Maker: s.maker}
		s.cells[v.Cell()] = value.CellValue(cell)
		cell.Value = s.copy(s.from.cell(v.Cell()).Value)
		return s.cells[v.Cell()]
	default:
		v.Freeze()
	}
	return v
}

// isForeign reports whether a fork has come upon a cell that its snapshot did not reach, and that its parent may be changing.
func (t *thread) isForeign(c *value.Cell) bool { return t.forkedAt != nil && c.Maker != t.id }

func foreignCell() error {
	return diag.New(diag.BadState, "a subshell cannot use a mutable variable that a stored function has captured").
		WithHint("declare the variable at the top level of the file")
}

// Shell implements [builtin.Thread].
func (t *thread) Shell() *any { return &t.shell }

// Access implements [builtin.Thread].
func (t *thread) Access(effects effect.Set) *host.Handle { return t.context(nil, effects).Host }

// Location implements [builtin.Thread].
func (t *thread) Location() diag.Location {
	switch {
	case len(t.frames) > 0:
		return t.top().location()
	case t.forkedAt != nil:
		return *t.forkedAt
	}
	return diag.Location{}
}
