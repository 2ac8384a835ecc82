//go:build unix

package host

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

func TestOutputKeepsItsOrder(t *testing.T) {
	var out transcript
	x := newFixture(t, Config{Stdout: &out, Stderr: &out}, Limits{})
	long := strings.Repeat("long", outputBufferSize)
	x.ok(second(io.WriteString(x.Stdout(), long)))
	x.ok(second(io.WriteString(x.Stderr(), "2")))
	x.ok(x.WriteFile("/dev/stdout", []byte("3")))
	x.ok(second(x.Run(Command{Argv: []string{"printf", "4"}, Stdout: x.Stdout()})))
	x.ok(x.WriteFile("/dev/stderr", []byte("5")))
	x.equal(strings.TrimPrefix(out.String(), long), "2345")
}

func TestOutputFlushesItself(t *testing.T) {
	var out transcript
	x := newFixture(t, Config{Stdout: &out, Stdin: readerFunc(func(p []byte) (int, error) {
		return copy(p, out.String()), io.EOF
	})}, Limits{})
	x.ok(second(io.WriteString(x.Stdout(), "name? ")))
	x.equal(x.text("/dev/stdin"), "name? ")
	x.ok(second(io.WriteString(x.Stdout(), "soon")))
	x.eventually("the timer flushes", func() bool { return out.String() == "name? soon" })
}

func TestConcurrentWritesStayWhole(t *testing.T) {
	var out transcript
	x := newFixture(t, Config{Stdout: &out}, Limits{})
	var writers sync.WaitGroup
	for i := range 4 {
		writers.Go(func() {
			for range 10_000 {
				must(fmt.Fprintf(x.Stdout(), "<line %d>\n", i))
			}
		})
	}
	writers.Wait()
	x.ok(x.host.Flush())
	for i := range 4 {
		x.equal(strings.Count(out.String(), fmt.Sprintf("<line %d>\n", i)), 10_000)
	}
}

func flood(w io.Writer) (err error) {
	for err == nil {
		_, err = io.WriteString(w, "y\n")
	}
	return err
}

func TestOutputEnds(t *testing.T) {
	x := newFixture(t, Config{}, Limits{Output: 100})
	x.fails(flood(x.Stdout()), diag.BudgetExceeded, "100 bytes")

	r, w := x.osPipe()
	x = newFixture(t, Config{Stdout: w}, Limits{})
	x.interrupts(func() error { return second(x.Stdout().Write(make([]byte, 4<<20))) })
	x.fails(x.host.Flush(), diag.OutputClosed, "not being read")
	x.ok(r.Close())
	x.fails(flood(x.Stdout()), diag.OutputClosed, "standard output")
	x.ok(second(io.WriteString(x.Stderr(), "still open")))
}

func TestInterruptedReadLosesNoInput(t *testing.T) {
	t.Run("descriptor", func(t *testing.T) {
		r, w := onReal(t).osPipe()
		x := newFixture(t, Config{Stdin: r}, Limits{})
		x.interrupts(func() error { return second(x.Stdin().Read(make([]byte, 9))) })
		x.ok(second(w.WriteString("for the REPL")))
		x.ok(w.Close())
		x.equal(string(must(io.ReadAll(r))), "for the REPL")
	})
	t.Run("reader", func(t *testing.T) {
		r, w := io.Pipe()
		x := newFixture(t, Config{Stdin: r}, Limits{})
		x.interrupts(func() error { return second(x.Stdin().Read(make([]byte, 9))) })
		go func() { w.CloseWithError(second(io.WriteString(w, "for the next child"))) }()
		var out transcript
		x.ok(second(x.Run(Command{Argv: []string{"cat"}, Stdin: x.Stdin(), Stdout: &out})))
		x.equal(out.String(), "for the next child")
	})
}

func BenchmarkPrint(b *testing.B) {
	h, budget := must(New(Config{})), NewBudget(b.Context(), Limits{})
	defer budget.Close()
	for b.Loop() {
		must(io.WriteString(h.Handle(budget, effect.Pure).Stdout(), "a short line\n"))
	}
}
