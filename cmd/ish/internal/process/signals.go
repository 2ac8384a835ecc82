// Package process settles what belongs to the whole ish process rather than to a
// session: its signals, its exit and its garbage collector.
package process

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

// grace is how long finally blocks get after SIGTERM or SIGHUP, and then how long children get to end.
const grace = 2 * time.Second

// SurviveClosedPipes makes a write to a closed standard output fail rather than end the
// process. Ignoring the signal would do the same, but children would inherit that.
func SurviveClosedPipes() { host.HandleSignal(syscall.SIGPIPE, func() {}) }

// Supervise calls work, passes the process's signals on to the session meanwhile, and
// closes the session. From then on those signals end the process. Call it once.
//
// When the process is asked to end, the running code is stopped and quit is closed.
// If work has not returned soon afterwards, ctx ends too.
func Supervise(session *ish.Session, work func(ctx context.Context, quit <-chan struct{}) error) error {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	s := &supervisor{session: session, cancel: cancel, quit: make(chan struct{})}
	onEnding(s.handle)

	err := cmp.Or(work(ctx, s.quit), session.Close())
	s.finished.Store(true)
	if ending := s.ending.Load(); ending != nil {
		return ending
	}
	return err
}

type supervisor struct {
	session  *ish.Session
	cancel   context.CancelFunc
	quit     chan struct{}
	ending   atomic.Pointer[diag.Error] // the exit that a signal has asked for
	finished atomic.Bool
}

func (s *supervisor) handle(sig syscall.Signal) {
	ending := diag.Exit(128 + int(sig))
	switch finished := s.finished.Load(); {
	case finished && sig == syscall.SIGINT:
		Exit(diag.New(diag.Interrupted, "interrupted"))
	case finished:
		Exit(ending)
	case sig == syscall.SIGINT:
		s.session.Interrupt()
	case s.ending.CompareAndSwap(nil, ending):
		close(s.quit)
		s.session.Stop()
		time.AfterFunc(grace, s.cancel)
		time.AfterFunc(2*grace, func() { Exit(ending) })
	}
}

// Exit ends the process with the status of a failure.
func Exit(failure *diag.Error) {
	if failure.Code == diag.Interrupted {
		dieOfInterrupt()
	}
	os.Exit(failure.Status)
}

// dieOfInterrupt tells a calling shell that Ctrl-C ended us, so that it stops its own loop.
// It returns on a system that has no such way to end.
func dieOfInterrupt() {
	signal.Reset(os.Interrupt)
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(os.Interrupt) == nil {
		time.Sleep(time.Second) // another thread may take the signal
	}
}

// UntilSignal gives a context that ends when a server is asked to stop. A second signal ends the process.
func UntilSignal(parent context.Context) context.Context {
	ctx, cancel := context.WithCancel(parent)
	onEnding(func(sig syscall.Signal) {
		if ctx.Err() != nil {
			Exit(diag.Exit(128 + int(sig)))
		}
		cancel()
	})
	return ctx
}

// onEnding handles the signals that ask the process to end.
func onEnding(handle func(syscall.Signal)) {
	for _, sig := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(sig) { // as under nohup
			host.HandleSignal(sig, func() { handle(sig) })
		}
	}
}
