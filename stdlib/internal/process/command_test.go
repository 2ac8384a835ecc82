//go:build unix

package process

import (
	"errors"
	"io"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

func newContext(t testing.TB, stdout io.Writer, limits host.Limits) *builtin.Context {
	t.Helper()
	machine, err := host.New(host.Config{Dir: t.TempDir(), Env: os.Environ(), Stdout: stdout})
	if err != nil {
		t.Fatal(err)
	}
	budget := host.NewBudget(t.Context(), limits)
	t.Cleanup(func() {
		budget.Close()
		_ = machine.Close()
	})
	return &builtin.Context{Host: machine.Handle(budget, effect.All), Budget: budget}
}

// literal gives the value of a command of plain words and pipes. A null input is none.
func literal(c *builtin.Context, use bytecode.CommandUse, input value.Value, text string) (value.Value, error) {
	command := &bytecode.Command{Use: use, Piped: !input.IsNull()}
	for stage := range strings.SplitSeq(text, "|") {
		var program bytecode.Program
		for word := range strings.FieldsSeq(stage) {
			program.Words = append(program.Words, bytecode.Word{{Text: word}})
		}
		command.Programs = append(command.Programs, program)
	}
	return RunCommand(c, command, input, nil)
}

// through writes input | `first` | `second` … to w.
func through(c *builtin.Context, w io.Writer, input value.Value, commands ...string) (err error) {
	for _, text := range commands {
		if input, err = literal(c, bytecode.AsText, input, text); err != nil {
			return err
		}
	}
	return input.WriteText(w)
}

type writerFunc func([]byte) error

func (f writerFunc) Write(p []byte) (int, error) { return len(p), f(p) }

// count streams the numbers below n, and then ends with the given error.
func count(n int, end error) value.Value {
	return value.Stream(func(yield func(value.Value) error) error {
		for i := range n {
			if err := yield(value.Int(i)); err != nil {
				return err
			}
		}
		return end
	}).Value()
}

func descriptors(t *testing.T) int {
	t.Helper()
	entries, err := os.ReadDir("/dev/fd")
	if err != nil {
		t.Skip("cannot list /dev/fd:", err)
	}
	return len(entries)
}

func TestNothingIsLeftBehind(t *testing.T) {
	const endless = 1 << 30
	stop := errors.New("stop")
	refuse := writerFunc(func([]byte) error { return stop })
	for name, test := range map[string]struct {
		input    value.Value
		commands []string
		w        io.Writer
		limit    time.Duration
		want     diag.Code // E_UNKNOWN is stop itself
	}{
		"success":         {input: count(50_000, nil), commands: []string{"cat | cat", "cat"}, w: io.Discard},
		"failure":         {input: count(endless, nil), commands: []string{"cat | false"}, w: io.Discard, want: diag.ToolFailed},
		"input unread":    {input: count(endless, nil), commands: []string{"cat", "true"}, w: io.Discard},
		"input fails":     {input: count(50_000, stop), commands: []string{"cat | cat", "cat"}, w: io.Discard, want: diag.Unknown},
		"output refused":  {input: count(endless, nil), commands: []string{"cat | cat", "cat"}, w: refuse, want: diag.Unknown},
		"endless refused": {commands: []string{"yes", "cat"}, w: refuse, want: diag.Unknown},
		"missing program": {commands: []string{"no-such-program", "cat"}, w: io.Discard, want: diag.ToolMissing},
		"time runs out": {
			input: count(endless, nil), commands: []string{"cat", "sleep 600 | cat"}, w: io.Discard,
			limit: 100 * time.Millisecond, want: diag.BudgetExceeded,
		},
	} {
		t.Run(name, func(t *testing.T) {
			if err := through(newContext(t, nil, host.Limits{}), io.Discard, value.Null(), "true"); err != nil {
				t.Fatal(err) // the runtime opens its poller on first use
			}
			goroutines, files := runtime.NumGoroutine(), descriptors(t)
			err := through(newContext(t, nil, host.Limits{Time: test.limit}), test.w, test.input, test.commands...)
			if (err == nil) != (test.want == "") || err != nil && diag.From(err).Code != test.want {
				t.Errorf("got %v, want %q", err, test.want)
			}
			if test.want == diag.Unknown && err != stop { //nolint:errorlint // it must come back as it is
				t.Errorf("got %v in place of the error that stopped it", err)
			}
			if _, err := syscall.Wait4(-1, nil, syscall.WNOHANG, nil); !errors.Is(err, syscall.ECHILD) {
				t.Error("a child is left")
			}
			for deadline := time.Now().Add(10 * time.Second); runtime.NumGoroutine() > goroutines || descriptors(t) > files; {
				if time.Sleep(time.Millisecond); time.Now().After(deadline) {
					t.Fatalf("%d goroutines and %d descriptors are left", runtime.NumGoroutine()-goroutines, descriptors(t)-files)
				}
			}
		})
	}
}

// The counters have no lock, so the race detector also holds both ends to one goroutine.
func TestInputStaysCloseToOutput(t *testing.T) {
	const size, slack = 32 << 20, 4 << 20
	line := value.String(strings.Repeat("x", 1023))
	var sent, received, lead int
	input := value.Stream(func(yield func(value.Value) error) (err error) {
		for ; sent < size && err == nil; sent += 1024 {
			lead = max(lead, sent-received)
			err = yield(line)
		}
		return err
	})
	output := writerFunc(func(p []byte) error {
		received += len(p)
		return nil
	})
	err := through(newContext(t, nil, host.Limits{}), output, input.Value(), "cat", "cat")
	if err != nil || received != size || lead > slack {
		t.Errorf("received %d bytes of %d, with up to %d on the way; error %v", received, size, lead, err)
	}
}

func TestClosedOutputIsNoFailureOfTheProgram(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer w.Close()
	r.Close()
	_, err = literal(newContext(t, w, host.Limits{}), bytecode.AsStatement, value.Null(), "yes | cat")
	if !diag.Is(err, diag.OutputClosed) {
		t.Errorf("got %v", err)
	}
}

func TestEndlessOutputExhaustsTheBudget(t *testing.T) {
	c := newContext(t, nil, host.Limits{Memory: 32 << 20})
	args := []value.Value{value.String("yes"), value.Null()}
	if _, err := sh(c, args); !diag.Is(err, diag.BudgetExceeded) {
		t.Errorf("sh: got %v", err)
	}
	job, err := spawn(c, args)
	if err == nil {
		_, err = wait(c, []value.Value{job, value.Null()})
	}
	if !diag.Is(err, diag.BudgetExceeded) {
		t.Errorf("spawn: got %v", err)
	}
}

func BenchmarkLinesThroughAProgram(b *testing.B) {
	if err := through(newContext(b, nil, host.Limits{}), io.Discard, count(b.N, nil), "cat"); err != nil {
		b.Fatal(err)
	}
}
