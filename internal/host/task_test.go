package host

import (
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// withUtility gives a session that is cut off from the machine, and whose one program is called "tool".
func withUtility(t *testing.T, effects effect.Set, run func(h *Handle) error) fixture {
	tool := &Utility{Effects: effects, Run: func(h *Handle, _ []string) (int, error) { return 3, run(h) }}
	return newFixture(t, Config{FS: vfs.NewMemory(), Utilities: func(name string) *Utility {
		return map[string]*Utility{"tool": tool}[name]
	}}, Limits{})
}

var tool = []string{"tool"}

func sleepLong(h *Handle) error { return h.Sleep(time.Hour) }

func TestAUtilityHasItsOwnSurroundings(t *testing.T) {
	x := withUtility(t, effect.ReadLocal, func(h *Handle) error {
		name, _ := h.OwnVariable("NAME")
		_, err := io.Copy(h.Stdout(), io.MultiReader(must(h.Open(name)), must(h.Open("/dev/stdin"))))
		return errors.Join(err, h.Chdir("/"))
	})
	x.plant("sub/a")
	var out transcript
	exit := must(x.Run(Command{Argv: tool, Dir: "sub", Env: []string{"NAME=a"}, Stdin: strings.NewReader(" in"), Stdout: &out}))
	x.equal([]any{exit, out.String(), must(x.Cwd())}, []any{Exit{Code: 3}, "sub/a in", x.dir})
}

func TestAUtilityIsHeldToItsEffects(t *testing.T) {
	x := withUtility(t, effect.ReadLocal, func(h *Handle) error { return h.Mkdir("d") })
	x.fails(second(x.Run(Command{Argv: tool})), diag.PolicyDeny, "declaration is wrong")
}

func TestAPipeStaysOpenUntilItsUtilityEnds(t *testing.T) {
	closed := make(chan struct{})
	x := withUtility(t, effect.Pure, func(h *Handle) error {
		<-closed
		return second(io.WriteString(h.Stdout(), "late"))
	})
	r, w, err := x.Pipe()
	x.ok(err)
	p := must(x.Start(Command{Argv: tool, Stdout: w}))
	x.ok(w.Close())
	close(closed)
	x.equal(string(must(x.ReadAll(r))), "late")
	x.ok(second(x.Wait(p)))
}

func TestAUtilityEndsAsAProcessWould(t *testing.T) {
	x := withUtility(t, effect.Pure, sleepLong)
	x.equal(must(x.Run(Command{Argv: tool, Timeout: time.Millisecond})), Exit{Code: 143, Signal: SIGTERM, TimedOut: true})

	p := must(x.Start(Command{Argv: tool, Background: true}))
	x.interrupts(func() error { return second(x.Run(Command{Argv: tool})) })
	x.ok(x.SignalPID(p.PID(), 0))
	x.equal(must(x.Running(p)), true)
	x.ok(x.SignalPID(p.PID(), SIGINT))
	x.equal(must(x.Wait(p)), Exit{Code: 130, Signal: SIGINT})
}

func TestAUtilityCatchesAllSignalsButKill(t *testing.T) {
	caught := false
	x := withUtility(t, effect.Pure, func(h *Handle) error {
		for _, s := range []Signal{SIGTERM, SIGKILL} {
			h.CatchSignal(s, func() { caught = true })
			h.Raise(s)
		}
		return sleepLong(h)
	})
	x.equal([]any{must(x.Run(Command{Argv: tool})).Code, caught}, []any{137, true})
}

func TestAPanicInAUtilityIsAnError(t *testing.T) {
	x := withUtility(t, effect.Pure, func(*Handle) error { panic("broken") })
	x.fails(second(x.Run(Command{Argv: tool})), diag.Internal("", nil).Code, "broken")
}

func TestUtilitiesCannotMultiplyWithoutEnd(t *testing.T) {
	x := withUtility(t, effect.Exec, func(h *Handle) error { return second(h.Run(Command{Argv: tool})) })
	x.fails(second(x.Run(Command{Argv: tool})), diag.BudgetExceeded, "programs at once")
}

func TestAUtilityStandsInOnlyUnnoticed(t *testing.T) {
	if !hasGNU() {
		t.Skip("needs GNU's coreutils")
	}
	own := &Utility{
		Effects: effect.Pure,
		Run:     func(*Handle, []string) (int, error) { return 42, nil },
		Exact:   func(_ *Handle, argv []string) bool { return len(argv) < 3 },
	}
	x := newFixture(t, Config{Env: []string{"PATH=/usr/bin:/bin"}, Utilities: func(string) *Utility { return own }}, Limits{})
	x.ok(x.WriteFile("true", []byte("#!/bin/sh\n")))
	x.ok(x.Chmod("true", 0o755))
	for name, test := range map[string]struct {
		Command
		status int
	}{
		"plainly":             {Command{Argv: []string{"true", "/dev/null"}}, 42},
		"not exact":           {Command{Argv: []string{"true", "a", "b"}}, 0},
		"another program":     {Command{Argv: []string{"true"}, Env: []string{"PATH=."}}, 0},
		"in the background":   {Command{Argv: []string{"true"}, Background: true}, 0},
		"its own process":     {Command{Argv: []string{"true", "/proc/self/stat"}}, 0},
		"a preloaded library": {Command{Argv: []string{"true"}, Env: []string{"LD_PRELOAD=libc.so.6"}}, 0},
		"another language":    {Command{Argv: []string{"true"}, Env: []string{"LANG=de_DE.UTF-8"}}, 0},
	} {
		if got := must(x.Run(test.Command)).Code; got != test.status {
			t.Errorf("%s: the status is %d, want %d", name, got, test.status)
		}
	}
}
