package observe

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
)

func diagnosticAt(place, message string) Failure {
	return Failure{Location: place, Message: message, Lines: []string{place + ": " + message}}
}

func TestAlikeFailuresKeepEveryPlace(t *testing.T) {
	r := &Report{Status: 2, Errors: 4, Lines: 9}
	for _, place := range []string{"a.ts(1,2)", "b.ts(3,4)", "c.ts(5,6)"} {
		r.add(diagnosticAt(place, "no email"))
	}
	r.add(diagnosticAt("d.ts(7,8)", "no name"))
	r.omit("source")
	const want = `exit 2, 4 errors
a.ts(1,2): no email
  +2 alike: b.ts(3,4), c.ts(5,6)
d.ts(7,8): no name
omitted source; all 9 lines: h1
`
	if got := r.Summary("h1"); got != want || !IsSummary(got) {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestThousandsOfFailuresAreShownOrCounted(t *testing.T) {
	const count = 50_000
	r := &Report{}
	for i := range count {
		r.add(diagnosticAt(fmt.Sprintf("a.c:%d", i), fmt.Sprintf("no field f%d", i)))
	}
	summary := r.Summary("h1")
	wantFacts(t, "past the bound", summary, fmt.Sprintf("… %d more not shown", count-strings.Count(summary, "no field")))
	if len(summary) > 3*failuresRoom {
		t.Errorf("the summary takes %d bytes", len(summary))
	}
}

func TestOneTableOfTestsDoesNotPushOutAnotherFailure(t *testing.T) {
	r := &Report{}
	for i := range 3000 {
		r.add(diagnosticAt("a_test.go:3", fmt.Sprintf("got %d, want %d", i, i+1)))
	}
	r.add(diagnosticAt("b.go:9", "assignment to entry in nil map"))
	wantFacts(t, "after a table", r.Summary("h1"), "b.go:9: assignment to entry in nil map")
}

func TestWarningsNeverPushOutAnError(t *testing.T) {
	r := &Report{}
	for i := range 50_000 {
		f := diagnosticAt("a.c:1", fmt.Sprint("unused v", i))
		f.Warning = true
		r.add(f)
	}
	r.add(diagnosticAt("z.c:9", "no such type"))
	wantFacts(t, "after warnings", r.Summary("h1"), "exit 0\nz.c:9: no such type\n")
}

func TestALongFailureKeepsBothEnds(t *testing.T) {
	var f Failure
	for i := range 1000 {
		f.show(fmt.Sprint("line ", i))
	}
	r := &Report{Failures: []Failure{f}}
	wantFacts(t, "cut", r.Summary("h1"), "\nline 0\n", "\nline 49\n… ", "\nline 950\n", "\nline 999\n")
}

func TestOnlyPlacesLoseTheWorkingDirectory(t *testing.T) {
	r := &Report{Command: Command{Dir: "/app"}}
	for text, want := range map[string]string{
		"at f (/app/src/a.js:4:2)":    "at f (src/a.js:4:2)",
		"at file:///app/a.mjs:4:2":    "at a.mjs:4:2",
		`File "/app/a.py", line 3`:    `File "a.py", line 3`,
		"/srv/app/a.c:1 src/app/b:2":  "/srv/app/a.c:1 src/app/b:2",
		`got "/app/a.txt", want "a"`:  `got "/app/a.txt", want "a"`,
		"/application/a.c:1 /app/b:2": "/application/a.c:1 b:2",
	} {
		if got := r.relative(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestShortOutputIsShownAsItIs(t *testing.T) {
	const raw = "\x1b[31merror\x1b[0m: no"
	text, summarised := Text(Command{}, raw, 1).Shortest(raw, func() string {
		t.Error("a handle was made")
		return ""
	})
	if text != "error: no" || summarised {
		t.Errorf("got %q", text)
	}
}

func TestWritesMayBeCutAnywhere(t *testing.T) {
	all, err := Captures()
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range all {
		o := New(Command{})
		for rest := []byte(c.Output); len(rest) > 0; {
			n, _ := o.Write(rest[:min(len(rest), 1+random.IntN(90))])
			rest = rest[n:]
		}
		if o.End(1).Summary("h1") != Text(Command{}, c.Output, 1).Summary("h1") {
			t.Errorf("%s depends on how it is written", c.Name)
		}
	}
}

// Pieces of different tools' output, with lines cut short, reach states that no capture does.
func TestSplicedOutputIsNeverLongerThanRaw(t *testing.T) {
	all, err := Captures()
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		var raw string
		for range 4 {
			output := all[random.IntN(len(all))].Output
			from := random.IntN(len(output))
			raw += output[from:min(len(output), from+random.IntN(1000))] + "\n"
		}
		if text, _ := Text(Command{}, raw, 1).Shortest(raw, func() string { return Recall("h1") }); len(text) > len(raw) {
			t.Fatalf("%d bytes became %d:\n%s", len(raw), len(text), raw)
		}
	}
}

func TestAnEndlessLineTakesLittleMemory(t *testing.T) {
	o, piece := New(Command{}), []byte(strings.Repeat("x", 1<<20))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range 256 {
		_, _ = o.Write(piece)
	}
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 8<<20 {
		t.Errorf("it took %d bytes", used)
	}
	_, _ = o.Write([]byte("\nerror: the end"))
	wantFacts(t, "after a long line", o.End(1).Summary("h1"), "error: the end")
}

func BenchmarkCaptures(b *testing.B) {
	all, err := Captures()
	if err != nil {
		b.Fatal(err)
	}
	var size int64
	for _, c := range all {
		size += int64(len(c.Output))
	}
	b.SetBytes(size)
	for b.Loop() {
		for _, c := range all {
			Text(Command{}, c.Output, c.Status).Summary("h1")
		}
	}
}
