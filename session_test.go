package ish_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ish-lang/ish"
)

func newSession(t *testing.T, options ish.Options) *ish.Session {
	t.Helper()
	session, err := ish.NewSession(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return session
}

// outcome gives the value, or else the error's code.
func outcome(result ish.Value, err error) string {
	if failure, ok := errors.AsType[*ish.Error](err); ok {
		return failure.Code
	}
	return result.String()
}

func TestDefinitionsLast(t *testing.T) {
	session := newSession(t, ish.Options{})
	for _, step := range []struct{ source, want string }{
		{`let mut xs = [1]; fn add(v) { xs += [v] }; fn twice(f) { f(); f() }`, "null"},
		{`add(2); let before = xs; twice(fn() => xs[0] += 1); [before, xs]`, "[[1, 2], [3, 2]]"},
		{`let kept = 1; let before = 1 / 0`, "E_BAD_ARG"},
		{`[kept, before]`, "[1, [1, 2]]"},
		{`let unborn = 1; nonsense`, "E_UNKNOWN_NAME"},
		{`unborn`, "E_UNKNOWN_NAME"},
		{`kept = 2`, "E_PARSE"},
		{`fn add(v) { "new" }; add(0)`, "new"},
		{`let xs = "shadow"; xs`, "shadow"},
	} {
		if got := outcome(session.Eval(t.Context(), ish.Script{Source: step.source})); got != step.want {
			t.Errorf("%s\n got: %s\nwant: %s", step.source, got, step.want)
		}
	}
	if got := outcome(session.Run(t.Context(), ish.Script{Source: "kept"})); got != "E_UNKNOWN_NAME" {
		t.Errorf("Run saw a definition: %s", got)
	}
	if got := strings.Join(session.Names(), " "); got != "add before kept twice xs" {
		t.Errorf("names: %s", got)
	}
}

func TestLimitsCannotBeCaught(t *testing.T) {
	for name, c := range map[string]struct {
		limits ish.Limits
		source string
	}{
		"steps in a loop":     {ish.Limits{Steps: 10_000}, `while true { }`},
		"steps in a stream":   {ish.Limits{Steps: 10_000}, `range(1000G) | sum`},
		"steps in parallel":   {ish.Limits{Steps: 10_000}, `range(8) | par_map(fn(_) { while true { } })`},
		"time in a loop":      {ish.Limits{Time: time.Millisecond}, `while true { }`},
		"time asleep":         {ish.Limits{Time: time.Millisecond}, `sleep(600)`},
		"depth":               {ish.Limits{Depth: 50}, `fn f(n) { if n > 0 { f(n - 1) } }; f(60)`},
		"output":              {ish.Limits{Output: 1000}, `while true { print("x") }`},
		"memory in one piece": {ish.Limits{Memory: 32 << 20}, `[0] * 10M`},
		"memory in an Array":  {ish.Limits{Memory: 32 << 20}, `range(1000G) | sort`},
		"memory in a chain":   {ish.Limits{Memory: 32 << 20}, `let mut v = null; while true { v = {next: v} }`},
		"memory in a Record":  {ish.Limits{Memory: 32 << 20}, `let mut r = {}; for i in range(1G) { r["${i}"] = i }`},
	} {
		t.Run(name, func(t *testing.T) {
			script := ish.Script{Source: "try { " + c.source + " } catch { } finally { return 0 }"}
			if got := outcome(newSession(t, ish.Options{Limits: c.limits}).Run(t.Context(), script)); got != "E_BUDGET_EXCEEDED" {
				t.Errorf("got %s", got)
			}
		})
	}
}

// A trigger calls a function when the script first writes to it.
type trigger func()

func (f trigger) Write(p []byte) (int, error) {
	go f()
	return len(p), nil
}

func TestInterruptRunsFinallyAndSparesTheSession(t *testing.T) {
	for _, work := range []string{`while true { }`, `sleep(600)`, `range(1000G) | sum`, `[1, 2] | par_map(fn(_) { while true { } })`} {
		var session *ish.Session
		var stdout strings.Builder
		session = newSession(t, ish.Options{Stdout: &stdout, Stderr: trigger(func() { session.Interrupt() })})
		source := `try { eprint("go"); ` + work + ` } catch { print("caught") } finally { print(range(10k) | sum) }`
		if got := outcome(session.Eval(t.Context(), ish.Script{Source: source})); got != "E_INTERRUPTED" || stdout.String() != "49995000\n" {
			t.Errorf("%s: got %s after %q", work, got, &stdout)
		}
		if got := outcome(session.Eval(t.Context(), ish.Script{Source: "range(1k) | len"})); got != "1000" {
			t.Errorf("%s: afterwards got %s", work, got)
		}
	}
}

func TestCancellingStopsAtOnce(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	session := newSession(t, ish.Options{Stderr: trigger(cancel)})
	_, err := session.Run(ctx, ish.Script{Source: `try { eprint("go"); sleep(600) } finally { while true { } }`})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestErrorsSayWhere(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.ish"), []byte("\nprint(\"é\", cat(\"nope\"))"), 0o666); err != nil {
		t.Fatal(err)
	}
	_, err := newSession(t, ish.Options{Dir: dir}).Run(t.Context(), ish.Script{Path: "a.ish"})
	e, _ := errors.AsType[*ish.Error](err)
	if e == nil || e.File != "a.ish" || e.Line != 2 || e.Column != 12 || e.Status != 66 || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %#v", e)
	}
}

func TestSessionsShareNothing(t *testing.T) {
	var group sync.WaitGroup
	for range 16 {
		dir, err := filepath.EvalSymlinks(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		session := newSession(t, ish.Options{Stdout: io.Discard})
		group.Go(func() {
			source := `cd(args()[0]); set_env("MINE", pwd()); range(2k) | map(fn(n) => {n, ...{k: n}}) | each(print); env("MINE")`
			if got := outcome(session.Run(t.Context(), ish.Script{Source: source, Args: []string{dir}})); got != dir {
				t.Errorf("got %s, want %s", got, dir)
			}
		})
	}
	group.Wait()
}

func TestEvalKeepsOneRunspace(t *testing.T) {
	var out strings.Builder
	session, err := ish.NewSession(ish.Options{Dir: t.TempDir(), Stdout: &out})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	for _, step := range []struct{ language, source, code string }{
		{"pwsh", "$n = 1; function Get-Next { $n + 1 }", ""}, {"ish", "print(0)", ""}, {"bash", "n=5", ""},
		{"pwsh", "throw 'stop'", "E_TOOL_FAILED"}, {"pwsh", "Get-Next", ""},
	} {
		_, err := session.Eval(t.Context(), ish.Script{Language: step.language, Source: step.source})
		if e, failed := errors.AsType[*ish.Error](err); failed != (step.code != "") || failed && e.Code != step.code {
			t.Errorf("%s gave %v, want %q", step.source, err, step.code)
		}
	}
	if out.String() != "0\n2\n" {
		t.Errorf("it printed %q", &out)
	}
}
