//go:build unix

package host

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"github.com/ish-lang/ish/internal/effect"
)

const scriptVariable = "ISH_HOST_TEST_SCRIPT"

func TestMain(m *testing.M) {
	if script := os.Getenv(scriptVariable); script != "" {
		runAsShell(script)
		return
	}
	m.Run()
}

// runAsShell runs one command the way that the CLI does. SIGTERM ends its budget.
func runAsShell(script string) {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	h, budget := must(New(System())), NewBudget(ctx, Limits{})
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, syscall.SIGINT)
	go func() {
		for range interrupts {
			h.Interrupt(budget)
		}
	}()
	handle, c := h.Handle(budget, effect.Exec), shell(script)
	c.Stdin, c.Stdout = handle.Stdin(), handle.Stdout()
	exit, err := handle.Run(c)
	fmt.Printf("width %d, exit %d, %v.\n", h.Terminal(Stdout).Width, exit.Code, err)
	// Exiting would hang up the terminal, and so end what the host has failed to.
	_, _ = io.Copy(io.Discard, os.Stdin)
}

type terminal struct {
	fixture
	keyboard *os.File
	screen   *transcript
	shell    *os.Process
}

func atTerminal(t *testing.T, script string) terminal {
	t.Helper()
	x := terminal{fixture: onReal(t), screen: &transcript{}}
	cmd := exec.CommandContext(t.Context(), must(os.Executable()))
	cmd.Dir, cmd.Env = x.dir, append(os.Environ(), scriptVariable+"="+script)
	x.keyboard = must(pty.StartWithSize(cmd, &pty.Winsize{Cols: 99, Rows: 9}))
	x.shell = cmd.Process
	go func() { _, _ = io.Copy(x.screen, x.keyboard) }()
	t.Cleanup(func() {
		_ = cmd.Wait() // it was killed as the test ended
		discard(x.keyboard)
	})
	x.awaitFile("ready")
	return x
}

func (x terminal) press(keys string) { must(x.keyboard.WriteString(keys)) }

func (x terminal) shows(text string) {
	x.t.Helper()
	x.eventually("the command ends", func() bool { return strings.Contains(x.screen.String(), ".\r\n") })
	if !strings.Contains(x.screen.String(), text) {
		x.t.Errorf("the screen shows %q, want %q", x.screen, text)
	}
}

func TestChildReadsTheTerminal(t *testing.T) {
	x := atTerminal(t, `: >ready; test -t 0 && test -t 1 && read answer </dev/tty && exit $answer`)
	x.press("42\n")
	x.shows("width 99, exit 42, <nil>")
}

func TestControlCThatTheChildHandlesSparesTheRun(t *testing.T) {
	x := atTerminal(t, `trap ": >caught" INT; : >ready; until test -f finish; do sleep 0.01; done; exit 7`)
	x.press("\x03")
	x.awaitFile("caught")
	x.ok(x.Sleep(interruptLag))
	x.plant("finish")
	x.shows("exit 7, <nil>")
}

func TestControlCThatEndsTheChildInterruptsTheRun(t *testing.T) {
	x := atTerminal(t, `: >ready; exec sleep 100`)
	x.press("\x03")
	x.shows("E_INTERRUPTED")
}

func TestTreeEndsAtATerminal(t *testing.T) {
	x := atTerminal(t, stubborn)
	x.ok(x.shell.Signal(syscall.SIGTERM))
	x.shows("E_BUDGET_EXCEEDED")
	x.awaitEnd()
}
