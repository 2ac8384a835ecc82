package compiler_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/compiler"
	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/stdlib"
)

func compile(source string) (*bytecode.Executable, error) {
	file, err := grammar.Parse(&ast.Source{Name: "test", Text: source})
	if err != nil {
		return nil, err
	}
	return compiler.Compile(resolve.File(file, resolve.Options{
		Library: stdlib.Library(),
		Import: func(_ *ast.File, path string) (*ast.File, error) {
			if path != "lib.ish" {
				return nil, diag.New(diag.NotFound, "no %s", path)
			}
			return grammar.Parse(&ast.Source{Name: path, Text: `pub fn wipe(p) { rm(p) }; pub let home = env("HOME")`})
		},
	}))
}

func mustCompile(t testing.TB, source string) *bytecode.Executable {
	t.Helper()
	program, err := compile(source)
	if err == nil {
		err = bytecode.Verify(program)
	}
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func run(t *testing.T, source string) string {
	t.Helper()
	session, err := ish.NewSession(ish.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	result, err := session.Run(context.Background(), ish.Script{Source: source})
	if err != nil {
		t.Fatal(err)
	}
	return result.String()
}

func TestEffects(t *testing.T) {
	for source, want := range map[string]string{
		`print([1] | map(fn(x) => x + 1))`:                   "pure",
		`ls() | where(.size > 0)`:                            "read_local",
		`fn unused() { rm("a") }`:                            "pure",
		`fn a() { b() }; fn b() { a(); pwd() }; a()`:         "read_local",
		`["a"] | each(rm)`:                                   "read_local, destructive",
		`let table = {go: fn() => http.get("")}; table.go()`: "network",
		`import "lib.ish"`:                                   "read_local",
		`import "lib.ish" as lib; lib.wipe("a")`:             "read_local, destructive",
		"`sort > out`":                                       "read_local, write_local, exec",
		`call("pw" + "d")`:                                   effect.All.String(),
	} {
		if got := mustCompile(t, source).Effects().String(); got != want {
			t.Errorf("%s\n got: %s\nwant: %s", source, got, want)
		}
	}
}

func TestEffectsOfEachFunction(t *testing.T) {
	program := mustCompile(t, `
fn double(xs) { xs | map(fn(x) => x * 2) }
fn apply(f) { f() }
fn each_of(xs, f) { xs | map(f) }
fn names() { [1] | map(fn(_) => pwd()) }
apply(fn() => http.get(""))`)
	want := map[string]string{"double": "pure", "apply": "network", "each_of": "network", "names": "read_local"}
	for _, f := range program.Functions {
		if effects, named := want[f.Name]; named && f.Effects.String() != effects {
			t.Errorf("%s: got %s, want %s", f.Name, f.Effects, effects)
		}
		delete(want, f.Name)
	}
	if len(want) > 0 {
		t.Errorf("not compiled: %v", want)
	}
}

func TestVerifierRejectsTampering(t *testing.T) {
	const source = `fn where() { pwd() }; let f = fn() => where(); while f() == "" { }`
	find := func(p *bytecode.Executable, op bytecode.Op) *bytecode.Instruction {
		for _, f := range p.Functions {
			for i := range f.Code {
				if f.Code[i].Op == op {
					return &f.Code[i]
				}
			}
		}
		t.Fatalf("no %s in\n%s", op, bytecode.Disassemble(p))
		return nil
	}
	for name, tamper := range map[string]func(*bytecode.Executable){
		"a builtin's effects":   func(p *bytecode.Executable) { find(p, bytecode.Perform).Effects = 0 },
		"a builtin called pure": func(p *bytecode.Executable) { find(p, bytecode.Perform).Op = bytecode.Builtin },
		"a call's effects":      func(p *bytecode.Executable) { find(p, bytecode.CallFunction).Effects = 0 },
		"an indirect call's":    func(p *bytecode.Executable) { find(p, bytecode.Call).Effects = 0 },
		"the function's":        func(p *bytecode.Executable) { p.Main.Effects = 0 },
		"those of values":       func(p *bytecode.Executable) { p.Indirect = 0 },
		"a register":            func(p *bytecode.Executable) { find(p, bytecode.Return).A = p.Main.Registers },
		"an argument count":     func(p *bytecode.Executable) { find(p, bytecode.Call).C = 1000 },
		"a jump":                func(p *bytecode.Executable) { find(p, bytecode.Jump).C = -1000 },
		"a constant":            func(p *bytecode.Executable) { find(p, bytecode.JumpEqConst).B = 1000 },
		"the end":               func(p *bytecode.Executable) { find(p, bytecode.Return).Op = bytecode.Share },
		"an opcode":             func(p *bytecode.Executable) { p.Main.Code[0].Op = 255 },
	} {
		program := mustCompile(t, source)
		if tamper(program); bytecode.Verify(program) == nil {
			t.Errorf("changing %s went unnoticed", name)
		}
	}
}

func repeated(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return text.String()
}

func TestGeneratedProgramsMeetNoLimit(t *testing.T) {
	const n = 70_000 // past any 16-bit operand
	source := "fn main(one) {\n" + repeated(n, "let v# = #.5 + one\n") + "fn() => sum([" + repeated(n, "v#,") + "])\n}\nmain(1)()"
	if got := run(t, source); got != "2450070000.0" {
		t.Errorf("got %s", got)
	}
}

// allocated gives the bytes that f allocates, which unlike its time is the same on a busy machine.
func allocated(f func()) float64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return float64(after.TotalAlloc - before.TotalAlloc)
}

func TestUpdatesDoNotCopy(t *testing.T) {
	const helpers = `
fn peek(r) { let {items} = r; let all = items; match all { [x, ...] => [0] | any(fn(i) => all[i] == x), _ => false } }
fn last_index(xs) { len(xs) - 1 }
let mut r = {items: [0], text: "", table: {}}
let mut xs = [0]
`
	for _, body := range []string{
		`xs += [i]; xs[i] = i`,
		`r.items += [i]; r.text += "ab"; r.table["k${i}"] = i`,
		`r.items += [i]; peek(r); r.items[last_index(r.items)] = r.items | first`,
		`let items = r.items; let n = len(items); r.items += [n]`,
		`add(i); peek(r); r.items[last_index(r.items)] = 0; fn add(v) { r.items += [v] }`,
		`xs += [i, i]; xs = xs[1:]; xs += [i]; xs = xs[:-1]`,
		`xs = xs + [i]; r.items = push(r.items, i)`,
		`r.table.k = r.table.k ?? []; r.table.k += [i]; xs = [...xs, i]`,
		`xs += [i, i]; let [head, ...tail] = xs; xs = tail`,
		`fn with(ys, v) { ys += [v]; ys }; xs = with(xs, i)`,
		`if i == n - 1 { range(n) | reduce(fn(seen, j) { seen["k${j}"] = j; seen }, {}) }`,
		`xs += [i]; for x in xs { break }`,
		`xs += [i]; try { for x in xs { throw "out" } } catch { }`,
	} {
		loop := func(n int) func() {
			return func() { run(t, fmt.Sprintf("%slet n = %d\nfor i in range(n) { %s }", helpers, n, body)) }
		}
		if growth := allocated(loop(8000)) / allocated(loop(2000)); growth > 8 {
			t.Errorf("%s\nfour times the turns allocate %.1f times as much", body, growth)
		}
	}
}

// tenLines is ordinary code; # makes its names distinct.
const tenLines = `fn step#(rows, limit = #) {
  let mut total = 0
  for {size} in rows | where(.size > limit) {
    total += match size % 3 { 0 => size, n if n > 1 => -size, _ => 1 }
  }
  try { "${total} of ${len(rows)}" } catch e { throw e }
}
let mut rows# = [{size: #, name: "n#"}]
rows#[0].size += 1
print(step#(rows#))
`

// BenchmarkCompile shows that the time for each line does not grow with the number of lines.
func BenchmarkCompile(b *testing.B) {
	for _, lines := range []int{1000, 10_000, 100_000} {
		source := repeated(lines/10, tenLines)
		b.Run(fmt.Sprint(lines, " lines"), func(b *testing.B) {
			for b.Loop() {
				mustCompile(b, source)
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*lines), "µs/line")
		})
	}
}

// FuzzCompile checks that any source gives either verified bytecode or a coded error with a place.
func FuzzCompile(f *testing.F) {
	paths, _ := filepath.Glob("../conformance/cases/language/*.txt")
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for _, c := range strings.Split(string(text), "\n=== ")[1:] {
			_, c, _ = strings.Cut(c, "\n")
			script, _, _ := strings.Cut(c, "\n--- ")
			f.Add(script)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		program, err := compile(source)
		if err != nil {
			if e := diag.From(err); e.Code == diag.Unknown || e.Source == nil || e.Range.End > len(e.Source.Text) {
				t.Fatalf("a poor error: %#v", e)
			}
			return
		}
		if err := bytecode.Verify(program); err != nil {
			t.Fatal(err)
		}
		bytecode.Disassemble(program)
	})
}
