//go:build linux && (amd64 || arm64)

package confine

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// A Jail starts programs under one set of rules.
type Jail struct {
	kernel     kernel
	supervisor *supervisor // nil if none is needed or possible

	mu      sync.Mutex  // held for the whole of a Run
	starts  chan func() // to the confined thread; nil once closed
	results chan any    // from it: what a start panicked with, or nil
}

// New makes a jail, or says why the rules cannot be enforced.
//
// It makes this process undumpable for good, which rules out core dumps and unprivileged debuggers:
// Landlock does not shield the confined thread from its children, and that thread shares all our memory.
func New(r Rules) (*Jail, error) { return newJail(r, probeKernel()) }

func newJail(r Rules, k kernel) (*Jail, error) {
	if s := k.support(); !s.Files {
		return nil, fmt.Errorf("%w: %s", ErrUnsupported, strings.Join(s.Missing, "; "))
	}
	paths, err := resolvePaths(r)
	if err != nil {
		return nil, err
	}
	domain, err := newRuleset(paths, k.abi, r.OpenNetwork)
	if err != nil {
		return nil, err
	}
	defer domain.close()
	if err := unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0); err != nil {
		return nil, fmt.Errorf("%w: hiding this process: %w", ErrUnsupported, err)
	}
	// Package os tries pidfds once and remembers the outcome, so that must not happen under the filter.
	if self, err := os.FindProcess(os.Getpid()); err == nil {
		_ = self.Release()
	}

	j := &Jail{kernel: k, starts: make(chan func()), results: make(chan any)}
	var notifications *os.File
	confined := make(chan error)
	go onOwnThread(func() {
		var err error
		notifications, err = j.confineThread(domain, r.OpenNetwork)
		starts := j.starts
		confined <- err
		if err == nil {
			for start := range starts {
				j.results <- catch(start)
			}
		}
	})
	if err := <-confined; err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnsupported, err)
	}
	if notifications != nil {
		if j.supervisor, err = supervise(notifications, r, paths.writable, k.abi); err != nil {
			j.Close()
			return nil, err
		}
	}
	return j, nil
}

// onOwnThread calls f on a thread that runs nothing else, and ends with it. That is never the main thread,
// which cannot end, and by which the kernel judges signals to the process.
func onOwnThread(f func()) {
	runtime.LockOSThread()
	if unix.Gettid() != os.Getpid() {
		f()
		return
	}
	defer runtime.UnlockOSThread()
	moved := make(chan struct{})
	go onOwnThread(func() {
		close(moved)
		f()
	})
	<-moved
}

func catch(f func()) (panicked any) {
	defer func() { panicked = recover() }()
	f()
	return nil
}

// confineThread restricts the calling thread. It returns the source of notifications, if they are to be served.
func (j *Jail) confineThread(domain *ruleset, openNetwork bool) (*os.File, error) {
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return nil, fmt.Errorf("setting no_new_privs: %w", err)
	}
	if err := dropCapabilities(); err != nil {
		return nil, fmt.Errorf("dropping capabilities: %w", err)
	}
	if err := domain.enter(); err != nil {
		return nil, err
	}
	f := filter{abi: j.kernel.abi, thread: unix.Gettid(), openNetwork: openNetwork}
	if j.kernel.noSupervisor == nil && (!openNetwork || f.abi < abiUnix) {
		f.supervised = true
		notifications, err := f.install()
		if err == nil {
			return notifications, nil
		}
		j.kernel.noSupervisor = fmt.Errorf("seccomp allows one supervisor, and something above may be it (%w)", err)
		f.supervised = false
	}
	return f.install()
}

// Support is like Probe, but includes what only came to light in making the jail.
func (j *Jail) Support() Support { return j.kernel.support() }

// Run calls start on the confined thread, so that the processes that it starts are in the jail.
//
// The rules hold for start too, but not for goroutines that it starts. Calls take turns,
// so start should open no files and wait for nothing.
func (j *Jail) Run(start func()) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.starts == nil {
		return ErrClosed
	}
	j.starts <- start
	if panicked := <-j.results; panicked != nil {
		panic(panicked)
	}
	return nil
}

// Close releases the jail. Children that still run stay confined, and can no longer rely on connect and listen.
func (j *Jail) Close() {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.starts == nil {
		return
	}
	close(j.starts)
	j.starts = nil
	if j.supervisor != nil {
		j.supervisor.close()
	}
}
