package host

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ish-lang/ish/internal/diag"
)

// Limits bound one run. A zero field means no limit, except where it names a default.
type Limits struct {
	Steps  int64         // see BuiltinSteps
	Depth  int           // nested calls; DefaultDepth if zero
	Memory int64         // bytes by which the live heap may grow; DefaultMemory if zero
	Output int64         // bytes written to standard output and standard error
	Time   time.Duration // wall time
}

// The limits that always apply.
const (
	DefaultDepth  = 100_000
	DefaultMemory = 1 << 30
)

const (
	// heapCheckInterval is how much may be allocated between two looks at the heap.
	heapCheckInterval = 1 << 20
	// bytesPerStep stands for the small allocations that nobody reserves.
	bytesPerStep = 32
)

// A step is a call, a jump or an item in a pipeline. Other work counts as several, so that
// the limit on steps stands for about the same time whatever a script does.
const (
	BuiltinSteps    = 12
	CommandSteps    = 30
	FailureSteps    = 150
	ThreadSteps     = 500
	actionSteps     = 60
	programSteps    = 5000
	reservedPerStep = 128 // bytes
)

// CompileSteps gives the steps that compiling some source counts as.
func CompileSteps(source string) int { return 1000 + 30*len(source) }

// A Budget is what one run has left, shared by all that the run starts.
// It also carries the two ways to stop a run: its context and [Budget.Interrupt].
// It is safe for concurrent use.
type Budget struct {
	limits Limits
	*spent

	run    context.Context // ends with the run, for good
	cancel context.CancelFunc
	parent context.Context // of a fork

	hasJobs atomic.Bool // something may outlive the code that it was made for

	mu      sync.Mutex // serialises changes to current
	current atomic.Pointer[phase]
}

// spent is what a budget shares with its forks.
type spent struct {
	steps, output, unchecked atomic.Int64
	heap                     share

	abort          context.CancelCauseFunc
	boundsPrograms bool // the limit on memory is the user's own, and so covers programs too
	watched        atomic.Bool
}

// A phase lasts from the start of a run, or of its clean-up, until the next interrupt.
type phase struct {
	ctx       context.Context
	interrupt context.CancelFunc
}

// NewBudget starts the clock on a run. Call [Budget.Close] when the run is over.
func NewBudget(ctx context.Context, limits Limits) *Budget {
	if limits.Depth == 0 {
		limits.Depth = DefaultDepth
	}
	b := &Budget{limits: limits, spent: &spent{boundsPrograms: limits.Memory != 0}}
	if limits.Memory == 0 {
		b.limits.Memory = DefaultMemory
	}
	ctx, b.abort = context.WithCancelCause(ctx)
	if limits.Time > 0 {
		b.run, b.cancel = context.WithTimeoutCause(ctx, limits.Time, errTimeLimit)
	} else {
		b.run, b.cancel = ctx, func() { b.abort(nil) }
	}
	b.Resume()
	return b
}

// Fork gives a budget that shares all limits with b, but is interrupted and closed apart from it.
func (b *Budget) Fork() *Budget {
	b.hasJobs.Store(true)
	fork := &Budget{limits: b.limits, spent: b.spent, parent: b.root()}
	fork.run, fork.cancel = context.WithCancel(fork.parent)
	fork.Resume()
	return fork
}

// forTask gives the budget of a utility, and the way to end it and its forks. In the foreground it also ends when b is interrupted.
func (b *Budget) forTask(background bool) (*Budget, context.CancelCauseFunc) {
	within := b.Context()
	if background {
		within = b.root()
		b.hasJobs.Store(true)
	}
	ctx, stop := context.WithCancelCause(within)
	own := &Budget{limits: b.limits, spent: b.spent, run: ctx, parent: ctx, cancel: func() { stop(nil) }}
	own.Resume()
	return own, stop
}

// release closes the budget of a utility that has ended, unless jobs that it left may be going on.
func (b *Budget) release() {
	if !b.hasJobs.Load() {
		b.Close()
	}
}

// root is the context of the whole run, which lets a fork outlive the fork that made it.
func (b *Budget) root() context.Context {
	if b.parent != nil {
		return b.parent
	}
	return b.run
}

var errTimeLimit = errors.New("time limit")

// Close ends the run, and with it whatever waits on [Budget.Context].
func (b *Budget) Close() {
	if b.cancel(); b.parent == nil {
		b.abort(nil)
		b.heap.leave()
	}
}

// Abort ends the whole run, for a refusal or a limit that is counted elsewhere.
func (b *Budget) Abort(reason error) { b.abort(reason) }

// Limits returns the limits in force, with defaults filled in.
func (b *Budget) Limits() Limits { return b.limits }

// Context is done when work should stop; [Budget.Err] then says why.
// Ask for it anew for each operation, since [Budget.Resume] replaces it.
func (b *Budget) Context() context.Context { return b.current.Load().ctx }

// Interrupt stops the running code as Ctrl-C does.
func (b *Budget) Interrupt() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.current.Load().interrupt()
}

// Resume lets work go on after an interrupt, so that finally blocks can clean up.
func (b *Budget) Resume() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if p := b.current.Load(); p == nil || p.ctx.Err() != nil {
		ctx, interrupt := context.WithCancel(b.run)
		b.current.Store(&phase{ctx, interrupt})
	}
}

// Err is nil while the run may go on, and otherwise a coded error that says why not.
func (b *Budget) Err() error {
	switch {
	case b.Context().Err() == nil:
		return nil
	case b.run.Err() == nil:
		return diag.New(diag.Interrupted, "interrupted")
	case errors.Is(context.Cause(b.run), errTimeLimit):
		return exceeded("time", "the run took longer than %v", b.limits.Time).
			WithHint("raise the limit with --timeout")
	case isAbort(context.Cause(b.run)):
		return new(*diag.From(context.Cause(b.run))) // each that asks fills in its own place
	default:
		return exceeded("time", "the run was cancelled: %w", context.Cause(b.run))
	}
}

func isAbort(cause error) bool {
	e, coded := errors.AsType[*diag.Error](cause)
	return coded && (e.Code == diag.BudgetExceeded || e.Code.IsRefusal())
}

// Step charges for n steps. Callers count locally and charge in batches.
func (b *Budget) Step(n int) error {
	if err := b.Work(n); err != nil {
		return err
	}
	return b.allocated(int64(n)*bytesPerStep, 0)
}

// Work is Step for work that keeps no memory.
func (b *Budget) Work(n int) error {
	if limit := b.limits.Steps; limit > 0 && b.steps.Add(int64(n)) > limit {
		return exceeded("steps", "the run took more than %d steps", limit).
			WithHint("look for a loop that never ends, or raise the limit with --limit steps=N")
	}
	return b.Err()
}

// Reserve asks before allocating the given number of bytes. It is cheap for small sizes.
// A negative size is taken to have overflowed.
func (b *Budget) Reserve(bytes int) error {
	if bytes < 0 || int64(bytes) > b.limits.Memory {
		return b.OutOfMemory()
	}
	return b.allocated(int64(bytes), int64(bytes))
}

// allocated looks at the heap now and then. Garbage does not count, so no sum of charges can stand in for it.
func (b *Budget) allocated(bytes, pending int64) error {
	if b.unchecked.Add(bytes) < heapCheckInterval {
		return nil
	}
	asked := max(b.unchecked.Swap(0), 1)
	if b.heap.overflows(asked, pending, b.limits.Memory) {
		return b.OutOfMemory()
	}
	return b.Work(int(asked / reservedPerStep))
}

// OutOfMemory makes the error for a value that does not fit the limit.
func (b *Budget) OutOfMemory() error {
	return exceeded("memory", "the run needs more than %d MB of memory", b.limits.Memory>>20).
		WithHint("stream the data through a pipeline, or raise the limit with --memory-limit")
}

// TooDeep makes the error for calls nested past the limit.
func (b *Budget) TooDeep() error {
	return exceeded("depth", "calls are nested too deeply").WithHint("look for recursion that never ends")
}

// Emit charges for bytes of output.
func (b *Budget) Emit(bytes int) error {
	if limit := b.limits.Output; limit > 0 && b.output.Add(int64(bytes)) > limit {
		return exceeded("output", "the run wrote more than %d bytes", limit)
	}
	return nil
}

func exceeded(limit, format string, args ...any) *diag.Error {
	return diag.New(diag.BudgetExceeded, format, args...).With("limit", limit)
}
