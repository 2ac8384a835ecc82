//go:build unix

package host

import (
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"testing/iotest"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

func shell(script string) Command { return Command{Argv: []string{"sh", "-c", script}} }

func (x fixture) output(script string) string { return x.capture(shell(script)) }

func (x fixture) capture(c Command) string {
	x.t.Helper()
	var out strings.Builder
	c.Stdout, c.Stderr = &out, &out
	x.equal(must(x.Run(c)), Exit{})
	return out.String()
}

func (x fixture) awaitFile(name string) {
	x.t.Helper()
	x.eventually(name+" exists", func() bool { return second(os.Stat(x.dir+"/"+name)) == nil })
}

func isAlive(pid int) bool {
	return slices.ContainsFunc(must(relatives()), func(r relative) bool { return r.pid == pid && !r.zombie })
}

// awaitEnd waits for the process whose id is in the file "pid".
func (x fixture) awaitEnd() {
	x.t.Helper()
	pid := must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(x.dir + "/pid"))))))
	x.eventually("the descendant has ended", func() bool { return !isAlive(pid) })
}

func TestCommand(t *testing.T) {
	x := newFixture(t, Config{Env: []string{"A=session", "B=session"}}, Limits{})
	x.plant("d/")
	c := shell(`echo $A $B; pwd >&2; cat`)
	c.Dir, c.Env, c.Stdin = "d", []string{"B=own"}, strings.NewReader("input")
	x.equal(x.capture(c), "session own\n"+x.dir+"/d\ninput")
	x.equal(must(x.Run(shell("exit 3"))), Exit{Code: 3})
	x.equal(must(x.Run(shell("kill -KILL $$"))), Exit{Code: 137, Signal: syscall.SIGKILL})
	x.equal(x.output("(sleep 0.2; echo late) & echo early"), "early\nlate\n")
}

func TestDescriptorsArePassedOn(t *testing.T) {
	x := onReal(t)
	r, w, err := x.Pipe()
	x.ok(err)
	file := must(x.Create("out"))
	first := must(x.Start(Command{Argv: []string{"yes"}, Stdout: w}))
	last := must(x.Start(Command{Argv: []string{"sh", "-c", "test -f /dev/stdout && head -n 2"}, Stdin: r, Stdout: file}))
	x.ok(errors.Join(r.Close(), w.Close(), file.Close()))
	x.equal(must(x.Wait(last)), Exit{})
	x.equal(must(x.Wait(first)).Signal, syscall.SIGPIPE)
	x.equal(x.text("out"), "y\ny\n")
}

func TestFailingStreamsEndTheChild(t *testing.T) {
	x := newFixture(t, Config{Stdout: must(os.Create(t.TempDir() + "/out"))}, Limits{Output: 1000})
	x.fails(second(x.Run(Command{Argv: []string{"yes"}, Stdout: x.Stdout()})), diag.BudgetExceeded, "1000 bytes")
	c := shell("sleep 100")
	c.Stdin = iotest.ErrReader(diag.New(diag.User, "no more rows"))
	x.fails(second(x.Run(c)), diag.User, "no more rows")

	r, w := io.Pipe()
	x.ok(r.Close())
	x.equal(must(x.Run(Command{Argv: []string{"yes"}, Stdout: w})).Signal, syscall.SIGPIPE)
}

func TestProgramsThatCannotStart(t *testing.T) {
	x := onReal(t)
	run := func(argv ...string) error { return second(x.Run(Command{Argv: argv})) }
	for _, c := range []struct {
		content string
		code    diag.Code
		words   string
	}{
		{"echo hi\n", diag.ToolFailed, "no #! line"},
		{"#!/no/such/shell\n", diag.ToolMissing, `interpreter "/no/such/shell"`},
		{"#!/bin/sh\r\n", diag.ToolFailed, "carriage return"},
		{"\uFEFF#!/bin/sh\n", diag.ToolFailed, "byte order mark"},
	} {
		x.ok(x.WriteFile("script", []byte(c.content)))
		x.ok(x.Chmod("script", 0o755))
		x.fails(run("./script"), c.code, c.words)
	}
	x.ok(x.Chmod("script", 0o644))
	x.fails(run("./script"), diag.OSDenied, "not executable")
	x.fails(run("./"), diag.OSDenied, "folder")
	x.fails(run("./missing"), diag.ToolMissing, "no such file")
	x.fails(run(), diag.BadArg, "empty")
	x.fails(run("echo", "a\x00"), diag.BadArg, "NUL")
	x.fails(second(x.Run(Command{Argv: []string{"sh"}, Dir: "missing"})), diag.NotFound, `"missing"`)
	x.ok(x.Setenv("PATH", x.dir+"/bin"))
	x.fails(run("sh"), diag.ToolMissing, "PATH")
	x.equal(diag.From(run("script")).Hint, "write ./script for the file in this folder")
}

// stubborn leaves a grandchild that ignores SIGTERM and holds the output open.
const stubborn = `sh -c 'trap "" TERM; echo $$ >pid; : >ready; exec sleep 100' & wait`

func TestTreeEnds(t *testing.T) {
	start := func(t *testing.T, background bool) (fixture, *Process) {
		t.Helper()
		t.Parallel()
		x, c := onReal(t), shell(stubborn)
		c.Stdout, c.Background = io.Discard, background
		p := must(x.Start(c))
		x.awaitFile("ready")
		t.Cleanup(func() { x.equal(isAlive(p.PID()), false) })
		return x, p
	}
	t.Run("with the budget", func(t *testing.T) {
		x, p := start(t, false)
		x.interrupts(func() error { return second(x.Wait(p)) })
		x.awaitEnd()
	})
	t.Run("when killed", func(t *testing.T) {
		x, p := start(t, true)
		x.ok(x.Kill(p))
		x.equal(must(x.Wait(p)), Exit{Code: 143, Signal: syscall.SIGTERM})
		x.awaitEnd()
	})
	t.Run("with the session", func(t *testing.T) {
		x, _ := start(t, true)
		x.ok(x.host.Close())
		x.awaitEnd()
	})
}

func TestTimeout(t *testing.T) {
	x, c := onReal(t), shell("sleep 100")
	c.Timeout, c.Stdout = 30*time.Millisecond, io.Discard
	x.equal(must(x.Run(c)), Exit{Code: 143, Signal: syscall.SIGTERM, TimedOut: true})
}

func TestOrphanEndsWithItsGroup(t *testing.T) {
	x, c := onReal(t), shell("sleep 100 & echo $! >pid")
	c.Stdout, c.Background = io.Discard, true
	p := must(x.Start(c))
	<-p.reaped
	x.ok(x.Kill(p))
	x.awaitEnd()
}

func TestWaitDoesNotHangOnAPipeThatIsHeldOpen(t *testing.T) {
	x, c := onReal(t), shell("exec sleep 100")
	c.Stdout = io.Discard
	p := must(x.Start(c))
	held, err := os.OpenFile("/proc/"+strconv.Itoa(p.PID())+"/fd/1", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("needs Linux's /proc")
	}
	defer discard(held)
	x.interrupts(func() error { return second(x.Wait(p)) })
}

func TestBackground(t *testing.T) {
	x, c := onReal(t), shell("exec sleep 100")
	c.Background = true
	p := must(x.Start(c))
	x.interrupts(func() error { return second(x.Wait(p)) })
	x.budget.Close()

	later := NewBudget(t.Context(), Limits{})
	defer later.Close()
	x.fails(x.host.Handle(later, effect.Exec).Kill(p), diag.PolicyDeny, "process")
	x.Handle = x.host.Handle(later, effect.Process)
	x.equal(must(x.Running(p)), true)
	x.equal(len(must(x.Jobs())), 1)
	x.host.ownsProcess = true
	x.ok(x.Disown(p))
	x.ok(x.host.Close())
	x.equal(must(x.Running(p)), true)
	x.ok(x.Signal(p, must(ParseSignal("usr1"))))
	x.equal(must(x.Wait(p)).Signal, syscall.SIGUSR1)
	x.fails(second(ParseSignal("NOPE")), diag.BadArg, "unknown signal")
	x.fails(x.SignalPID(0, 0), diag.BadArg, "not the id")
}

func TestInterruptWithoutATerminal(t *testing.T) {
	if hasTerminal() {
		t.Skip("the terminal would have to send the signal")
	}
	x := onReal(t)
	x.equal(must(x.Run(shell("kill -INT $$"))).Code, 130)

	p := must(x.Start(shell(`trap "exit 7" INT; : >ready; while :; do sleep 0.01; done`)))
	x.awaitFile("ready")
	x.host.Interrupt(x.budget)
	x.equal(must(x.Wait(p)), Exit{Code: 7})

	p = must(x.Start(Command{Argv: []string{"sleep", "100"}}))
	x.host.Interrupt(x.budget)
	x.fails(second(x.Wait(p)), diag.Interrupted, "")
	x.budget.Resume()

	x.host.Interrupt(x.budget)
	x.fails(x.budget.Err(), diag.Interrupted, "")
}
