package host

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"

	"github.com/ish-lang/ish/internal/diag"
)

// A group is a child and its descendants, held together by a job object.
type group struct {
	leader         *os.Process
	job            windows.Handle
	sharesTerminal bool
}

func hasTerminal() bool { return true }

func startGroup(program string, argv []string, attr *os.ProcAttr, background bool) (*group, error) {
	// cmd.exe parses a batch file's arguments again, and no quoting stops it.
	if ext := strings.ToLower(filepath.Ext(program)); (ext == ".bat" || ext == ".cmd") &&
		slices.ContainsFunc(argv[1:], func(arg string) bool { return strings.ContainsAny(arg, "\"%!^&|<>()\r\n") }) {
		return nil, diag.New(diag.BadArg, "cannot run %s: a batch file would take part of an argument for a command", quote(argv[0]))
	}
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	g := &group{job: job, sharesTerminal: !background}
	if background {
		attr.Sys = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP}
	}
	if g.leader, err = os.StartProcess(program, argv, attr); err != nil {
		g.release()
		return nil, err
	}
	// This fails for a child that has already exited.
	_ = g.leader.WithHandle(func(process uintptr) { _ = windows.AssignProcessToJobObject(job, windows.Handle(process)) })
	return g, nil
}

func (g *group) release() { _ = windows.CloseHandle(g.job) }

func (g *group) signal(signal syscall.Signal) error {
	if signal != syscall.SIGKILL && signal != syscall.SIGTERM {
		return errors.ErrUnsupported
	}
	return windows.TerminateJobObject(g.job, 128+uint32(signal))
}

func (g *group) end(<-chan struct{}) {
	// These fail only for what has already gone.
	_ = g.signal(syscall.SIGKILL)
	_ = g.leader.Kill()
}

func signalPID(pid int, signal syscall.Signal) error {
	if signal != syscall.SIGKILL && signal != syscall.SIGTERM {
		return errors.ErrUnsupported
	}
	process, err := os.FindProcess(pid)
	if err != nil {
		return os.ErrProcessDone
	}
	return errors.Join(process.Kill(), process.Release())
}

// SignalName gives a name such as "SIGTERM", or "" for a signal that has none.
func SignalName(signal syscall.Signal) string {
	return map[syscall.Signal]string{syscall.SIGINT: "SIGINT", syscall.SIGKILL: "SIGKILL", syscall.SIGTERM: "SIGTERM"}[signal]
}
