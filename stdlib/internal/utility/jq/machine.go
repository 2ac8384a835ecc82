package jq

import (
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const (
	maxDepth     = 100_000 // filters in progress, each of which is on Go's stack
	valueSize    = 16
	bytesPerWork = 256

	// The work that these count as, where a filter is 1.
	itemWork   = 6
	callWork   = 8
	keyWork    = 100
	searchWork = 30
)

// A machine is one run of jq. Once the budget is spent its helpers give up, with any result, and the next filter fails.
type machine struct {
	*utility.Call
	inputs   *inputs
	globals  *object
	prelude  map[signature]*function
	matchers map[*ere.Regexp]*ere.Matcher

	depth, work int
	err         error
}

// tick counts a unit of work, and reports whether the run may go on.
func (m *machine) tick() bool {
	const batch = 1 << 11
	if m.work++; m.work >= batch && m.err == nil {
		m.err, m.work = m.Budget.Step(m.work), 0
	}
	return m.err == nil
}

// enter is tick for a call that may recurse. If it succeeds, call leave.
func (m *machine) enter() bool {
	if m.depth >= maxDepth && m.err == nil {
		m.err = m.Budget.TooDeep()
	}
	if !m.tick() {
		return false
	}
	m.depth++
	return true
}

func (m *machine) leave() { m.depth-- }

func (m *machine) reserve(bytes int) bool {
	if m.work += bytes / bytesPerWork; (bytes < 0 || bytes > bytesPerWork) && m.err == nil {
		m.err = m.Budget.Reserve(bytes)
	}
	return m.err == nil
}

// An item is a value on its way through a filter. While a path is sought, it has one.
type item struct {
	value value
	path  *step
}

// A step is the last key of a path. One with no parent is the empty path or, if lost, stands for a value that has none.
type step struct {
	parent *step
	key    value
	lost   bool
}

// made gives a value that was computed from an item, and not found in it.
func (in item) made(v value) item {
	if in.path == nil {
		return item{value: v}
	}
	return item{v, &step{lost: true}}
}

// at gives a value that was found in an item.
func (in item) at(key, v value) item {
	if in.path == nil || in.path.lost {
		return item{v, in.path}
	}
	return item{v, &step{parent: in.path, key: key}}
}

// A filter gives each of its results to emit, and stops at the first error of either.
type (
	filter func(f *frame, in item, emit sink) error
	sink   func(item) error
)

// A frame binds one name: a variable, a label, or an argument together with the frame of its caller.
type frame struct {
	parent *frame
	value  value
	filter filter
	caller *frame
}

func (f *frame) up(levels int) *frame {
	for range levels {
		f = f.parent
	}
	return f
}

// each runs a filter for its values alone.
func (run filter) each(f *frame, in value, use func(value) error) error {
	return run(f, item{value: in}, func(out item) error { return use(out.value) })
}

func (m *machine) collect(run filter, f *frame, in value) (array, error) {
	all := array{}
	err := run(f, item{value: in}, func(out item) error {
		if len(all) == cap(all) {
			m.reserve(valueSize * len(all))
		}
		all = append(all, out.value)
		m.work += itemWork
		return m.err
	})
	return all, err
}

// A stop leaves a filter early. It is known by its address.
type stop struct{ _ byte }

func (*stop) Error() string { return "break" }

func (s *stop) absorb(err error) error {
	if err == error(s) { //nolint:errorlint // it is never wrapped
		return nil
	}
	return err
}

// attempt runs a filter, and gives apart what it throws. Errors of emit are not its own.
func attempt(run filter, f *frame, in item, emit sink) (*thrown, error) {
	var later error
	err := run(f, in, func(out item) error {
		later = emit(out)
		return later
	})
	if t, ok := err.(*thrown); ok && later == nil { //nolint:errorlint // it is never wrapped
		return t, nil
	}
	return nil, err
}

func identity(_ *frame, in item, emit sink) error { return emit(in) }

func constant(v value) filter {
	return func(_ *frame, in item, emit sink) error { return emit(in.made(v)) }
}

func pipe(first, second filter) filter {
	return func(f *frame, in item, emit sink) error {
		return first(f, in, func(out item) error { return second(f, out, emit) })
	}
}

// combine calls use with each combination of the results of some filters. The last varies most slowly.
func combine(filters []filter, f *frame, in value, values array, use func() error) error {
	last := len(filters) - 1
	if last < 0 {
		return use()
	}
	return filters[last](f, item{value: in}, func(out item) error {
		values[last] = out.value
		return combine(filters[:last], f, in, values, use)
	})
}

// apply makes a filter of a function of the input and of the results of other filters.
func (m *machine) apply(args []filter, compute native) filter {
	return func(f *frame, in item, emit sink) error {
		values := make(array, len(args))
		return combine(args, f, in.value, values, func() error {
			m.work += callWork
			v, err := compute(m, in.value, values)
			if m.err != nil {
				return m.err
			} else if err != nil {
				return err
			}
			return emit(in.made(v))
		})
	}
}
