package host

import (
	"context"
	"errors"
	"os"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

const (
	// firstTaskPID is past the ids of any system, and of subshells, so that a signal for a task can never reach a process.
	firstTaskPID = 1 << 24
	// maxTasks is how many utilities may be running at once in a session.
	maxTasks = 2048
)

// A task is what a running utility has in place of a process.
type task struct {
	pid    int
	parent int
	files  []*File // by number, and nil where closed
	stop   context.CancelCauseFunc

	standsIn bool // for a program of the system

	mu       sync.Mutex
	handlers map[Signal]func() // nil for one that is ignored
}

// signalled is why a task ends when a signal kills it.
type signalled Signal

func (s signalled) Error() string { return Signal(s).String() }

// signal does what the system would, except that a task cannot be suspended.
func (t *task) signal(s Signal) {
	t.mu.Lock()
	handler, caught := t.handlers[s]
	t.mu.Unlock()
	switch {
	case s == 0:
	case !caught || s == SIGKILL:
		if IsFatal(s) {
			t.stop(signalled(s))
		}
	case handler != nil:
		handler()
	}
}

func (t *task) catch(s Signal, handler func()) (release func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.handlers == nil {
		t.handlers = map[Signal]func(){}
	}
	before, wasCaught := t.handlers[s]
	t.handlers[s] = handler
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.handlers[s] = before; !wasCaught {
			delete(t.handlers, s)
		}
	}
}

// IsUtility reports whether the handle is that of a utility, which has no process of its own.
func (h *Handle) IsUtility() bool { return h.host.task != nil }

// Raise sends a utility a signal of its own.
func (h *Handle) Raise(s Signal) {
	if h.host.task != nil {
		h.host.task.signal(s)
	}
}

// child gives the handle that a utility would have for a command.
func (h *Handle) child(u *Utility, c Command, dir string, env []string) *Handle {
	parent := h.host
	own := &Host{machine: parent.machine, stdin: parent.stdin, output: parent.output, dir: dir, env: sortedEnv(env), umask: c.Umask}
	if own.umask == nil {
		own.umask = parent.umask
	}
	own.fs = own.masking(own.umask)
	child := &Handle{host: own, budget: h.budget, allowed: u.Effects}
	own.task = &task{files: h.descriptorsFor(c)}
	return child
}

// startTask runs a utility. The guard may have changed its environment, and RealFiles its descriptors, since the offer.
func (h *Handle) startTask(o offer, c Command, env []string) (*Process, error) {
	u, child := o.Utility, o.handle
	m, t := h.host.machine, child.host.task
	if m.guard != nil {
		child.host.env = sortedEnv(env)
	}
	if c.RealFiles != nil {
		t.files = c.Files
	}
	if m.tasks.Add(1) > maxTasks {
		m.tasks.Add(-1)
		err := exceeded("processes", "the run needs more than %d programs at once", maxTasks)
		h.budget.Abort(err)
		return nil, err
	}
	t.pid = firstTaskPID + int(m.lastTask.Add(1)%firstTaskPID)
	if t.parent = sandboxPID; h.host.task != nil {
		t.parent = h.host.task.pid
	} else if !h.IsSandbox() {
		t.parent = os.Getpid()
	}
	child.budget, t.stop = h.budget.forTask(c.Background)
	done := make(chan struct{})
	p := &Process{
		pid: t.pid, argv: slices.Clone(c.Argv), background: c.Background, budget: h.budget, task: t, copied: true,
		stop: t.stop, reaped: done, done: done,
	}
	m.loans.borrow(t.files)
	m.children.add(p)
	timeout := c.Timeout
	run := func() {
		if timeout > 0 {
			defer time.AfterFunc(timeout, func() { t.stop(errTimedOut) }).Stop()
		}
		p.exit, p.err = runTask(u, child, p.argv)
		if isAbort(p.err) { // before its pipes close, or its reader would take what it got for the whole
			h.budget.Abort(p.err)
		}
		child.budget.release()
		m.loans.giveBack(t.files)
		m.tasks.Add(-1)
		if !p.background {
			m.children.remove(p)
		}
		close(done)
		m.strays.remove(p)
	}
	// Waking another thread costs more than most utilities take. One that starts others needs a stack of its own.
	if c.Awaited && !c.Background && !u.Effects.Covers(effect.Exec) {
		run()
	} else {
		go run()
	}
	return p, nil
}

func runTask(u *Utility, h *Handle, argv []string) (exit Exit, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = diag.Internal(fault, debug.Stack())
		}
	}()
	status, err := u.Run(h, argv)
	cause := context.Cause(h.budget.run)
	if cause == nil {
		return Exit{Code: status & 0xff}, err
	}
	signal := SIGTERM
	if s, ok := errors.AsType[signalled](cause); ok {
		signal = Signal(s)
	}
	return Exit{Code: 128 + int(signal), Signal: signal, TimedOut: errors.Is(cause, errTimedOut)}, nil
}
