package vm

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// A run is what the threads of one [Machine.Run] share.
type run struct {
	*Machine
	program *bytecode.Executable
	script  *builtin.Script

	workers   atomic.Uint64 // how many have been started
	snapshots sync.Mutex    // held while a worker freezes what a shared cell holds
}

// A thread runs code on one core.
type thread struct {
	stack   []value.Value
	frames  []frame // its capacity never exceeds maxDepth
	globals []value.Value
	fuel    int    // steps left before the budget is next charged
	id      uint64 // what the cells that it makes have for their Maker

	globalsChanged bool
	handingOver    bool // the call that is starting may change its first argument in place
	lastOwner      bool // nothing else holds what the latest call returned
	maxDepth       int
	entries        int // how many times the interpreter is on the Go stack
	firstEntry     int // what entries started at, in a fork
	holds          []hold
	caught         caught
	worker         *worker // nil unless the thread works on a batch
	forkedAt       *diag.Location
	shell          any
	budget         *host.Budget

	*run
	pure     *builtin.Context
	contexts map[caller]*builtin.Context
	runes    value.Runes
	scratch  []byte
}

// A frame is one active call.
type frame struct {
	fn   *bytecode.Function
	pc   *bytecode.Instruction // the instruction in progress; stale while the loop has it
	base int                   // where its registers start in the stack
}

// stepsPerCharge trades the cost of charging against how soon a run notices that it should stop.
const stepsPerCharge = 256

func newThread(r *run, budget *host.Budget) *thread {
	t := &thread{run: r, budget: budget, fuel: stepsPerCharge, maxDepth: budget.Limits().Depth}
	t.pure = t.newContext(effect.Pure)
	return t
}

func (t *thread) top() *frame { return &t.frames[len(t.frames)-1] }

// registers are the top frame's. They move when the stack grows, and so whenever code runs.
func (t *thread) registers() []value.Value { return t.stack[t.top().base:] }

// index is the number of the instruction in progress.
func (f *frame) index() int {
	return int((uintptr(unsafe.Pointer(f.pc)) - uintptr(unsafe.Pointer(&f.fn.Code[0]))) / unsafe.Sizeof(*f.pc))
}

func (f *frame) location() diag.Location {
	return diag.Location{Source: f.fn.Source, Range: f.fn.Ranges[f.index()]}
}

// tick charges for one step.
func (t *thread) tick() error {
	if t.fuel--; t.fuel > 0 {
		return nil
	}
	return t.refuel()
}

func (t *thread) refuel() error {
	steps := stepsPerCharge - t.fuel
	t.fuel = stepsPerCharge
	if t.worker != nil && t.worker.abandoned() {
		return diag.New(diag.Interrupted, "an earlier item failed")
	}
	return t.budget.Step(steps)
}

// A caller is a builtin, or with no declaration a command literal, and the effects that it may have.
type caller struct {
	decl    *builtin.Decl
	effects effect.Set
}

// context returns what a caller may use.
func (t *thread) context(decl *builtin.Decl, effects effect.Set) *builtin.Context {
	if effects.IsPure() {
		return t.pure
	}
	c := t.contexts[caller{decl, effects}]
	if c == nil {
		if t.contexts == nil {
			t.contexts = map[caller]*builtin.Context{}
		}
		if c = t.newContext(effects); decl != nil {
			c.Host = c.Host.For(decl.FunctionName())
		}
		t.contexts[caller{decl, effects}] = c
	}
	return c
}

func (t *thread) newContext(effects effect.Set) *builtin.Context {
	return &builtin.Context{
		Host: t.Host.Handle(t.budget, effects), Budget: t.budget, Runes: &t.runes, Script: t.script, Thread: t,
	}
}

// A hold is a pinned value or a running iteration. Errors release those that they unwind past.
type hold struct {
	value    value.Value
	iterator *value.Iterator
	depth    int // the number of frames when it was taken
	pc       int
}

func (t *thread) hold(v value.Value, iterator *value.Iterator) {
	v.Pin()
	t.holds = append(t.holds, hold{v, iterator, len(t.frames), t.top().index()})
}

func (t *thread) release(count int) {
	for range count {
		last := len(t.holds) - 1
		h := t.holds[last]
		t.holds[last], t.holds = hold{}, t.holds[:last]
		h.value.Unpin()
		if h.iterator != nil {
			h.iterator.Close()
		}
	}
}
