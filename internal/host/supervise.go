package host

import (
	"context"
	"errors"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

// killPatience is how long a killed process is waited for. One such as sudo is not ours to kill.
const killPatience = 2 * time.Second

// Why a process is ended, when that is no failure.
var (
	errTimedOut = errors.New("timed out")
	errKilled   = errors.New("killed")
)

func (p *Process) reap() {
	defer close(p.reaped)
	p.state, p.reapErr = p.group.leader.Wait()
	if b := p.budget; p.reapErr == nil && b.watched.Load() && peakResident(p.state) > b.limits.Memory { // between two looks
		b.Abort(b.OutOfMemory())
	}
	if p.reapErr == nil && !p.background && p.diedOfInterrupt() {
		p.budget.Interrupt()
	}
}

func exitOf(state *os.ProcessState) Exit {
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return Exit{Code: 128 + int(status.Signal()), Signal: status.Signal()}
	}
	return Exit{Code: state.ExitCode()}
}

// supervise returns when the process is over, having ended it if ctx or the time-out came first.
func (p *Process) supervise(ctx context.Context, timeout time.Duration, wires *wiring) {
	defer p.stop(nil)
	defer p.group.release()
	if timeout > 0 {
		defer time.AfterFunc(timeout, func() { p.stop(errTimedOut) }).Stop()
	}
	stages := []<-chan struct{}{p.reaped, wires.drained}
	if !p.background {
		// Until then the caller may be reading a pipe that a descendant holds open.
		stages = append(stages, p.claimed.c)
	}
	for _, stage := range stages {
		select {
		case <-stage:
		case <-ctx.Done():
		}
	}
	cause := context.Cause(ctx)
	if cause != nil && !p.disowned.Load() {
		p.group.end(p.reaped)
		select {
		case <-p.reaped:
		case <-time.After(killPatience):
		}
	}
	switch p.err = wires.finish(); {
	case !isClosed(p.reaped):
		p.err = diag.New(diag.OSDenied, "cannot end %s: process %d is another user's, or is stuck", quote(p.argv[0]), p.pid)
	case p.reapErr != nil:
		p.err = p.reapErr
	default:
		p.exit = exitOf(p.state)
		p.exit.TimedOut = errors.Is(cause, errTimedOut)
	}
}

// Wait waits until a process has ended and its output has been copied. A
// non-zero exit or a time-out is no error. It is Exec, or Process for a background one.
//
// When the budget ends, Wait fails once a foreground process and its
// descendants are gone; a background process carries on.
func (h *Handle) Wait(p *Process) (Exit, error) {
	if !p.background {
		if p.task == nil {
			p.claimed.fire()
		}
		<-p.done
	}
	return obtain(h, p.action("wait for"), func() (Exit, error) {
		select {
		case <-p.done:
			h.host.children.remove(p)
			return p.exit, p.err
		case <-h.budget.Context().Done():
			return Exit{}, h.budget.Err()
		}
	})
}

// Running reports whether a process has yet to exit. It is Exec, or Process for a background one.
func (h *Handle) Running(p *Process) (bool, error) {
	return obtain(h, p.action("look at"), func() (bool, error) { return !isClosed(p.reaped), nil })
}

// Signal sends a signal to a process, and to its group if it leads one. That it
// has already ended is no error. It is Exec, or Process for a background one.
func (h *Handle) Signal(p *Process, signal syscall.Signal) error {
	return h.perform(p.action("signal"), func() error {
		if isClosed(p.reaped) {
			return nil
		}
		if p.task != nil {
			p.task.signal(signal)
			return nil
		}
		return p.group.signal(signal)
	})
}

// Kill ends a process and its descendants, by SIGTERM and then SIGKILL, and
// returns when they are gone. It is Exec, or Process for a background one.
func (h *Handle) Kill(p *Process) error {
	return h.perform(p.action("end"), func() error {
		p.stop(errKilled)
		if <-p.done; !isClosed(p.reaped) {
			return p.err
		}
		return nil
	})
}

func (p *Process) action(op string) action {
	a := action{effect: effect.Exec, op: op, argv: p.argv, admitted: true}
	if p.background {
		a.effect = effect.Process
	}
	return a
}

const opSignal = "signal process"

// SignalPID sends a signal to any one process of the machine. It is Process.
func (h *Handle) SignalPID(pid int, signal syscall.Signal) error {
	a := action{effect: effect.Process, op: opSignal, name: strconv.Itoa(pid), needsMachine: !h.IsSandbox()}
	for _, p := range append(h.host.children.all(), h.host.strays.all()...) {
		if p.task != nil && p.pid == pid && !isClosed(p.done) {
			a.admitted, a.needsMachine = true, false
			return h.perform(a, func() error { p.task.signal(signal); return nil })
		}
	}
	a.admitted = signal == 0 || h.host.children.hasLiving(pid) || h.host.strays.hasLiving(pid) // 0 only asks whether it is there
	return h.perform(a, func() error {
		if h.IsSandbox() && !h.host.children.hasLiving(pid) && !h.host.strays.hasLiving(pid) {
			return syscall.ESRCH
		}
		// To the system these mean whole groups, or every process.
		if pid <= 0 || pid != int(int32(pid)) {
			return diag.New(diag.BadArg, "%d is not the id of a process", pid)
		}
		if err := h.host.output.flush(h.budget.Context()); err != nil { // the process may be about to end ours
			return err
		}
		return signalPID(pid, signal)
	})
}

// ParseSignal gives the signal with a name such as "TERM", "sigterm" or "15".
func ParseSignal(name string) (Signal, error) {
	const highest = 64
	if n, err := strconv.Atoi(name); err == nil && 0 <= n && n <= highest {
		return syscall.Signal(n), nil
	}
	for signal := syscall.Signal(1); signal <= highest; signal++ {
		if SignalName(signal) == "SIG"+strings.TrimPrefix(strings.ToUpper(name), "SIG") {
			return signal, nil
		}
	}
	return 0, diag.New(diag.BadArg, "unknown signal %s", quote(name)).WithHint(`use a name such as "TERM", "INT" or "KILL"`)
}

// An event is something that happens at most once, and can be waited for.
type event struct {
	c    chan struct{}
	once sync.Once
}

func newEvent() *event { return &event{c: make(chan struct{})} }

func (e *event) fire() { e.once.Do(func() { close(e.c) }) }
