//go:build unix

package main

import (
	"bufio"
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// A piped is a program whose standard output is a pipe.
type piped struct {
	*exec.Cmd
	t      *testing.T
	pipe   io.Closer
	stdout *bufio.Reader
	stderr strings.Builder
}

func startPiped(t *testing.T, argv ...string) *piped {
	p := &piped{Cmd: inHome(newHome(t), argv...), t: t}
	p.Stderr, p.SysProcAttr = &p.stderr, &syscall.SysProcAttr{Setsid: true}
	pipe, err := p.StdoutPipe()
	must(t, err)
	p.pipe, p.stdout = pipe, bufio.NewReader(pipe)
	must(t, p.Start())
	watchdog := time.AfterFunc(patience, func() { _ = p.Process.Kill() })
	t.Cleanup(func() { watchdog.Reset(0) })
	return p
}

func (p *piped) line() string {
	p.t.Helper()
	line, err := p.stdout.ReadString('\n')
	must(p.t, err)
	return strings.TrimSpace(line)
}

func (p *piped) signal(sig syscall.Signal) { must(p.t, p.Process.Signal(sig)) }

// endsWith checks how the program ends, in the words of [os.ProcessState.String].
func (p *piped) endsWith(want string) {
	p.t.Helper()
	_ = p.Wait()
	if got := p.ProcessState.String(); got != want {
		p.t.Errorf("got %s, want %s; stderr: %s", got, want, p.stderr.String())
	}
}

func needSignal(t *testing.T, sig os.Signal) {
	if signal.Ignored(sig) {
		t.Skipf("the signal %q is ignored here, and ish would inherit that", sig)
	}
}

const endlessCleanup = `try { print("on"); while true {} } finally { print("tidying"); while true {} }`

func TestInterruptRunsFinallyAndASecondOneStopsIt(t *testing.T) {
	needSignal(t, syscall.SIGINT)
	p := startPiped(t, "ish", "-c", endlessCleanup)
	p.line()
	p.signal(syscall.SIGINT)
	if got := p.line(); got != "tidying" {
		t.Errorf("got %q from the finally block", got)
	}
	p.signal(syscall.SIGINT)
	p.endsWith("signal: interrupt")
}

func TestInterruptWhilePrintingTheLastValue(t *testing.T) {
	needSignal(t, syscall.SIGINT)
	p := startPiped(t, "ish", "-c", `"y\n" * 1M`)
	p.line()
	p.signal(syscall.SIGINT)
	p.endsWith("signal: interrupt")
}

func TestTerminationTidiesUp(t *testing.T) {
	for _, sig := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(sig.String(), func(t *testing.T) {
			needSignal(t, sig)
			// The child would sit out a Ctrl-C.
			p := startPiped(t, "ish", "-c", "try { `sh -c 'trap \"\" INT; echo $$; exec sleep 60'` } finally { print(\"tidied\") }")
			child, err := strconv.Atoi(p.line())
			must(t, err)
			p.signal(sig)
			if got := p.line(); got != "tidied" {
				t.Errorf("got %q from the finally block", got)
			}
			p.endsWith("exit status " + strconv.Itoa(128+int(sig)))
			if err := syscall.Kill(child, 0); !errors.Is(err, syscall.ESRCH) {
				t.Errorf("the child is still there: %v", err)
			}
		})
	}
}

func TestTerminationDoesNotWaitForEver(t *testing.T) {
	t.Parallel()
	p := startPiped(t, "ish", "-c", endlessCleanup)
	p.line()
	p.signal(syscall.SIGTERM)
	p.endsWith("exit status 143")
}

func TestAnIgnoredHangUpStaysIgnored(t *testing.T) {
	p := startPiped(t, "sh", "-c", `trap "" HUP; exec ish -c 'print("on"); while true {}'`)
	p.line()
	p.signal(syscall.SIGHUP)
	p.signal(syscall.SIGTERM)
	p.endsWith("exit status 143")
}

func TestClosedOutputEndsQuietly(t *testing.T) {
	for code, stderr := range map[string]string{
		`try { while true { print("y") } } finally { eprint("tidied") }`: "tidied\n",
		`"y\n" * 1M`: "",
	} {
		p := startPiped(t, "ish", "-c", code)
		p.line()
		must(t, p.pipe.Close())
		p.endsWith("exit status 141")
		if got := p.stderr.String(); got != stderr {
			t.Errorf("%s: stderr has %q, want %q", code, got, stderr)
		}
	}
}
