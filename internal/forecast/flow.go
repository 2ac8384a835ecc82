package forecast

import (
	"slices"

	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/effect"
)

// A flow follows values through a program. Within a function it follows the order of instructions.
// A global, a parameter or a capture may be whatever is put in it anywhere.
type flow struct {
	// sites has the arguments of each instruction that can be reached and calls or makes a function.
	sites map[*bytecode.Function]map[int][]guess
	open  bool // code that is not here may set its globals and give it functions

	plainSplit bool // nothing sets IFS
	assigned   map[int32]bool
	globals    map[int32]guess
	readers    map[int32]map[*bytecode.Function]bool
	entries    map[*bytecode.Function]registers
	queue      []*bytecode.Function
	queued     map[*bytecode.Function]bool
}

func trace(program *bytecode.Executable) *flow {
	fl := &flow{
		sites: map[*bytecode.Function]map[int][]guess{}, open: program.Indirect.Covers(effect.All), plainSplit: !setsIFS(program),
		assigned: map[int32]bool{}, globals: map[int32]guess{}, readers: map[int32]map[*bytecode.Function]bool{},
		entries: map[*bytecode.Function]registers{}, queued: map[*bytecode.Function]bool{},
	}
	for _, f := range program.Functions {
		for _, in := range f.Code {
			if in.Op == bytecode.SetGlobal && !fl.open {
				fl.assigned[in.B] = true
			}
		}
	}
	for fl.enter(program.Main, 0, nil); len(fl.queue) > 0; fl.queue = fl.queue[1:] {
		fl.queued[fl.queue[0]] = false
		fl.traceFunction(fl.queue[0])
	}
	return fl
}

func (fl *flow) revisit(f *bytecode.Function) {
	if !fl.queued[f] {
		fl.queue, fl.queued[f] = append(fl.queue, f), true
	}
}

// enter notes that a function may start with these values in its registers from the first on, and anything in the rest.
func (fl *flow) enter(f *bytecode.Function, first int, values []guess) {
	r := make(registers, f.Registers/pageSize+1)
	for i, g := range values {
		r.set(int32(first+i), g) //nolint:gosec // it is a register
	}
	if entry := fl.entries[f]; entry == nil {
		fl.entries[f] = r
	} else if !entry.absorb(r) {
		return
	}
	fl.revisit(f)
}

func (fl *flow) setGlobal(global int32, g guess) {
	changed := true
	if old, isSet := fl.globals[global]; isSet {
		g, changed = old.or(g)
	}
	if fl.globals[global] = g; changed {
		for f := range fl.readers[global] {
			fl.revisit(f)
		}
		clear(fl.readers[global])
	}
}

// global reports false if nothing has set it so far, and so reading it fails.
func (fl *flow) global(global int32, reader *bytecode.Function) (guess, bool) {
	if !fl.assigned[global] {
		return nil, true
	}
	if fl.readers[global] == nil {
		fl.readers[global] = map[*bytecode.Function]bool{}
	}
	fl.readers[global][reader] = true
	g, isSet := fl.globals[global]
	return g, isSet
}

// registers are in pages that are never changed, so that a copy for each branch of a long function is cheap.
type registers []*[pageSize]guess

const pageSize = 16

func (r registers) get(i int32) guess {
	if page := r[i/pageSize]; page != nil {
		return page[i%pageSize]
	}
	return nil
}

func (r registers) set(i int32, g guess) {
	if g == nil && r.get(i) == nil {
		return
	}
	page := new([pageSize]guess)
	if old := r[i/pageSize]; old != nil {
		*page = *old
	}
	page[i%pageSize], r[i/pageSize] = g, page
}

func (r registers) window(first, count int32) []guess {
	values := make([]guess, count)
	for i := range count {
		values[i] = r.get(first + i)
	}
	return values
}

// absorb widens r to cover other, and reports whether that changed it.
func (r registers) absorb(other registers) (changed bool) {
	for p, page := range r {
		if page == nil || page == other[p] {
			continue
		}
		for i := int32(p * pageSize); i < int32(p+1)*pageSize; i++ { //nolint:gosec // they are registers
			if g, wider := r.get(i).or(other.get(i)); wider {
				r.set(i, g)
				changed = true
			}
		}
	}
	return changed
}

// A tracer follows values through one function until they settle.
type tracer struct {
	*flow
	f        *bytecode.Function
	starts   []bool      // which instructions can be come to other than from the one before
	states   []registers // at each of those
	dirty    []bool
	next     int // no instruction before it is dirty
	handlers []*bytecode.Handler
	resumes  map[int][]int // where each finally block may go back to
}

func target(pc int, in bytecode.Instruction) int { return pc + int(in.C) }

func (fl *flow) traceFunction(f *bytecode.Function) {
	size := len(f.Code)
	t := &tracer{
		flow: fl, f: f, starts: make([]bool, size+1), states: make([]registers, size), dirty: make([]bool, size),
		handlers: make([]*bytecode.Handler, size), resumes: map[int][]int{},
	}
	fl.sites[f] = map[int][]guess{}
	t.findEdges()
	for t.flowTo(0, fl.entries[f]); t.next < size; {
		pc := t.next
		if t.next++; t.dirty[pc] {
			t.dirty[pc] = false
			t.block(pc, slices.Clone(t.states[pc]))
		}
	}
}

func (t *tracer) findEdges() {
	for i := range slices.Backward(t.f.Handlers) {
		handler := &t.f.Handlers[i]
		t.starts[handler.Target] = true
		for pc := handler.Start; pc < handler.End; pc++ {
			t.handlers[pc] = handler
		}
	}
	for pc, in := range t.f.Code {
		if in.Op.Jumps() {
			t.starts[target(pc, in)], t.starts[pc+1] = true, true
		}
		if in.Op == bytecode.Finally {
			isEnd := func(end bytecode.Instruction) bool { return end.Op == bytecode.Resume && end.A == in.A }
			if n := slices.IndexFunc(t.f.Code[target(pc, in):], isEnd); n >= 0 {
				t.resumes[target(pc, in)+n] = append(t.resumes[target(pc, in)+n], pc+1)
			}
		}
	}
}

func (t *tracer) flowTo(pc int, r registers) {
	if t.states[pc] == nil {
		t.states[pc] = slices.Clone(r)
	} else if !t.states[pc].absorb(r) {
		return
	}
	t.dirty[pc], t.next = true, min(t.next, pc)
}

func (t *tracer) block(pc int, r registers) {
	for {
		in := t.f.Code[pc]
		t.fail(pc, r)
		if !t.step(pc, in, r) {
			return
		}
		t.fail(pc, r) // it may fail half done
		for _, back := range t.resumes[pc] {
			t.flowTo(back, r)
		}
		if in.Op.Jumps() {
			t.jump(pc, in, r)
		}
		if pc++; in.Op.Ends() || in.Op == bytecode.Finally {
			return
		}
		if t.starts[pc] {
			t.flowTo(pc, r)
			return
		}
	}
}

func (t *tracer) jump(pc int, in bytecode.Instruction, r registers) {
	r = slices.Clone(r)
	switch in.Op {
	case bytecode.IterNext:
		r.set(in.B, itemsOf(r.get(in.A)))
	case bytecode.RangeNext:
		r.set(in.B, nil)
	}
	t.flowTo(target(pc, in), r)
}

func (t *tracer) fail(pc int, r registers) {
	handler := t.handlers[pc]
	if handler == nil || isCallOf(t.f, handler.Target, "recover") && !mayAbandon(t.f, pc) {
		return
	}
	if next := handler.Target + 1; next < len(t.f.Code) && pwshCalled(t.f, next) == "recover" && !t.pwshMayFail(pc) {
		return
	}
	r = slices.Clone(r)
	r.set(handler.Register, nil)
	t.flowTo(handler.Target, r)
}
