package render_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/render"
	"github.com/ish-lang/ish/internal/value"
)

var update = flag.Bool("update", false, "rewrite the golden files")

var narrow = render.Screen{Width: 40}

func golden(t *testing.T, name, got string) {
	t.Helper()
	path := "testdata/" + name + ".golden"
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if diff := cmp.Diff(string(want), got); err != nil || diff != "" {
		t.Errorf("%s differs (%v); if that is meant, run go test -update\n%s", path, err, diff)
	}
}

func evaluate(t testing.TB, source string) value.Value {
	session, err := ish.NewSession(ish.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	v, err := session.Run(t.Context(), ish.Script{Source: source})
	if err != nil {
		t.Fatal(err)
	}
	return value.Value(v)
}

func TestValues(t *testing.T) {
	var got strings.Builder
	for _, source := range []string{
		`[{name: "a", size: 5, ok: true}, {name: "bb", size: 1200.5, ok: null}]`,
		`[{a: 1}, {b: [1, {c: "x"}]}, {}, {b: "text", a: null}]`,
		`[{text: "日本語", n: 1}, {text: "e\u{301}👩‍👩‍👧", n: 2}, {text: "語" * 30, n: 3}]`,
		`[{"a\nb": "\x1b[2J\t\xff"}, {"a\nb": "\u{202e}\u{9b}"}]`,
		`[{path: "p" * 50, id: 1234567890123456789, note: "n" * 50, "last one": 1}]`,
		`[{short: "s", long: "l" * 50, longer: "m" * 90}]`,
		`range(2000) | map(fn(n) => {n: n})`,
		`[]`, `[{}]`, `{a: 1, b: "two"}`, `[{a: 1}, 2]`,
		`{name: "n" * 50, sizes: range(20), owner: {id: 1, groups: ["staff", "wheel", "admin", "audio"]}}`,
		`range(2000) | map(fn(n) => "item ${n}")`,
		`x = [1]; for i in range(20000) { x = [x] }; x`,
	} {
		lines := strings.Split(narrow.Container(evaluate(t, source)), "\n")
		if len(lines) > 30 {
			lines = append(append(lines[:3:3], fmt.Sprintf("(%d lines)", len(lines)-7)), lines[len(lines)-4:]...)
		}
		fmt.Fprintf(&got, "> %s\n%s\n\n", source, strings.Join(lines, "\n"))
	}
	golden(t, "values", got.String())
}

func TestALongStringSaysWhatItLeftOut(t *testing.T) {
	if got := narrow.Container(evaluate(t, `["é" * 1500]`)); !strings.HasSuffix(got, "é\"… 1000 more bytes,\n]") {
		t.Errorf("got %s", got)
	}
}

func TestSharedPartsDoNotMakeEndlessOutput(t *testing.T) {
	for _, last := range []string{"x", "[{x: x}]"} {
		got := narrow.Container(evaluate(t, "x = [1]; for i in range(100) { x = [x, x] }; "+last))
		if lines := strings.Count(got, "\n"); lines > 2*render.MaxLines || !strings.Contains(got, render.Ellipsis) {
			t.Errorf("%s takes %d lines, and should say that it is cut", last, lines)
		}
	}
}

var awkwardText = rapid.StringOf(rapid.RuneFrom([]rune("ab 語é\u0301\n\t\x1b\u009b\u202e👍")))

func checkLines(t *rapid.T, lines []string, columns int) {
	for _, line := range lines {
		if render.Width(line) > columns || render.Visible(line) != line {
			t.Fatalf("%q is not plain text within %d columns", line, columns)
		}
	}
}

func TestTablesFit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var record value.RecordBuilder
		rows := make([]value.Value, rapid.IntRange(1, 4).Draw(t, "rows"))
		for i := range rows {
			record.Set("n", value.Int(rapid.Int64().Draw(t, "n")))
			for _, key := range rapid.SliceOfN(awkwardText, 0, 4).Draw(t, "keys") {
				record.Set(key, value.String(awkwardText.Draw(t, "text")))
			}
			rows[i] = record.Build()
		}
		s := render.Screen{Width: rapid.IntRange(1, 120).Draw(t, "width")}
		checkLines(t, s.Table(rows), s.Width)
	})
}

func TestExcerptsFit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := awkwardText.Draw(t, "text")
		offset := rapid.IntRange(0, len(text)+1)
		e := diag.New(diag.Parse, "m").At(&diag.Source{Text: text}, diag.Range{Start: offset.Draw(t, "start"), End: offset.Draw(t, "end")})
		checkLines(t, strings.Split(narrow.ErrorText(e), "\n"), narrow.Width)
	})
}

// marked makes an error at the part of a source between « and ».
func marked(code diag.Code, text string) *diag.Error {
	before, rest, _ := strings.Cut(text, "«")
	inside, after, _ := strings.Cut(rest, "»")
	source := &diag.Source{Name: "job.ish", Text: before + inside + after}
	return diag.New(code, "it went wrong").At(source, diag.Range{Start: len(before), End: len(before + inside)})
}

// calledBy gives an error a stack of functions with one-letter names, innermost first.
func calledBy(functions string) *diag.Error {
	e := marked(diag.User, "«abc»")
	for _, name := range functions {
		at := diag.Location{Source: e.Source, Range: diag.Range{Start: int(name - 'a')}}
		e.Stack = append(e.Stack, diag.Frame{Function: string(name), Location: at})
	}
	return e
}

func TestErrors(t *testing.T) {
	failures := []*diag.Error{
		diag.New(diag.User, "two\nlines \x1b[2J\xff\n"),
		marked(diag.UnknownField, "let a = 1\r\nrow.«szie» + 1\r\n").Suggest("szie", []string{"size", "szle"}).WithHint("look again"),
		marked(diag.BadArg, "\tf(\"日本\",\t«\"e\u0301語\"»)"),
		marked(diag.Parse, "\uFEFFlet x =«»"),
		marked(diag.Parse, "let x =«\n»next"),
		marked(diag.Parse, "[1,\n«»"),
		marked(diag.BadArg, strings.Repeat("before ", 9999)+"«here»"+strings.Repeat(" after", 9999)),
		marked(diag.BadArg, strings.Repeat("before ", 99)+"«end»"),
		marked(diag.BadArg, "f(«"+strings.Repeat("long ", 99)+"»)"),
		marked(diag.BadArg, "x = «f(\n  1)» + 2"),
		marked(diag.BadArg, strings.Repeat("\n", 7)+"x = «[\n  1,\n  2,\n]»"),
		calledBy("a"),
		calledBy("abbbbbc"),
		calledBy("abababac"),
		calledBy(strings.Repeat("ab", diag.MaxFrames/2)),
		calledBy(strings.Repeat("a", diag.MaxFrames-2) + "bc"),
		marked(diag.ToolFailed, "«`make`»").With("exit_code", 2).With("task", evaluate(t, "fn(x) => x")).With("code", "other"),
	}
	var text, lines strings.Builder
	for _, e := range failures {
		fmt.Fprintf(&text, "%s\n\n", render.Screen{Width: 60}.ErrorText(e))
		line := render.ErrorJSON(e)
		if !json.Valid([]byte(line)) {
			t.Errorf("not JSON: %s", line)
		}
		fmt.Fprintln(&lines, line)
	}
	golden(t, "errors", text.String())
	golden(t, "errors-json", lines.String())
}

func BenchmarkTable(b *testing.B) {
	for _, size := range []string{"10k", "1M"} {
		rows := evaluate(b, "range("+size+`) | map(fn(n) => {n: n, name: "row ${n}"})`)
		b.Run(size, func(b *testing.B) {
			for b.Loop() {
				render.Screen{Width: 80}.Container(rows)
			}
		})
	}
}

func TestWarningIsNotPaintedAsAnError(t *testing.T) {
	e := diag.New(diag.BadArg, "odd")
	for label, want := range map[string]string{"error": render.Red, "warning": render.Yellow} {
		if got := render.Coloured.Report(label, e); !strings.HasPrefix(got, "\x1b["+want+"m"+label) {
			t.Errorf("%s is shown as %q", label, got)
		}
	}
}
