package reparse

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
)

var seeds = flag.Int("seeds", 150, "how many sequences of edits to try")

// statements have every kind of node, and every way to go on past the end of a line.
var statements = []string{
	"let a = 1", "pub let mut b: Int | null = -2.5", "print(a, ...b)", "a.b[0] += c?.d[1:2]", "a; b;", "x", "while not a { continue }", "let {a, ...} = {a: false}", "a | .b | `c`", "(x)", "[x]", "-x",
	"# it's a \"comment\" (", "// another ` one {", "", "  indented() # trailing", "let é = 'größe'",
	`import "lib.ish" as lib`, "import {\n  a,\n  b as c,\n} from 'lib.ish'",
	"fn f(a, b = 1, ...c) -> Int {\n  let d = \"${a} and ${b}\"\n  return d\n}",
	"fn g()\n{\nthrow 'flush left'\n}", "fn h(x) =>\nx + 1", "let k = fn(x) => {\n  a: x,\n}",
	"ls()\n  | where(.size > 1k)\n# why\n| map(fn(f) => f.name)", "a\n?? b\n|| c\n&& d\nor e\nand not f", "a +\nb -\nc in\nd",
	"if a {\n  b\n}\nelse if c {\n  d\n} else\n{\n  null\n}", "try {\n  a\n}\ncatch e {\n  b\n}\nfinally {\n  true\n}",
	"outer:\nfor [a, ...b] in c {\n  while a {\n    break outer\n  }\n}",
	"match a {\n  1 | 2 => b,\n  {c, d: 'e', ...f} if g => {\n    h\n  }\n  _ => i\n}",
	"let r = {\n  a: 1,\n  if: 2,\n  [k]: 3,\n  d,\n  ...e\n}", "{a: 1}",
	"let s = \"one\nlet t = (\n\\\" ${\n// c\nx\n} $\"", "let u = 'one\nfn f() {\n\\'", "let v = 'a\nb'in c",
	"`A=1 git log a#b ${a} \"b ${c}\" 'd`' \\` 2>&1 |\nwc -l > out`", "`echo $ a\\\nb`", "a //\nb", "return",
}

var keystrokes = []string{
	"(", ")", "[", "]", "{", "}", `"`, "'", "`", "${", "\\", "#", "//", "$", "$'", "\n", "\n", "\r\n", "\r", " ", ".", ",", ":", ";", "|", "-", "=",
	"=>", "x", "1", "é", "\x00", "\xff", "\uFEFF", "if a {\n", "fn f() {\n", "match a {\n", "f(\n", "else ", "let ", "fn ", "not ", "#[cfg", "\ndialect 'bash'\n",
}

func pick(r *rand.Rand, from []string) string { return from[r.IntN(len(from))] }

func randomScript(r *rand.Rand) string {
	text := pick(r, []string{"", "", "#!/usr/bin/env ish\n", "\uFEFF", "\uFEFF// c\n\ndialect \"bash\"\n"})
	for range r.IntN(30) {
		text += pick(r, statements) + "\n"
	}
	if r.IntN(5) == 0 {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

func randomEdit(r *rand.Rand, text string) string {
	at := r.IntN(len(text) + 1)
	switch r.IntN(6) {
	case 0:
		return text[:at] + text[min(at+1+r.IntN(8), len(text)):]
	case 1:
		at = lineStart(text, at)
		return text[:at] + pick(r, statements) + "\n" + text[at:]
	case 2:
		at = lineStart(text, at)
	case 3:
		at = lineEnd(text, at)
	}
	return text[:at] + pick(r, keystrokes) + text[at:]
}

func TestEditsAgreeWithTheParser(t *testing.T) {
	for seed := range *seeds {
		r := rand.New(rand.NewPCG(uint64(seed), 0))
		var d Document
		history := []string{randomScript(r)}
		for range 20 {
			text := history[len(history)-1]
			agree(t, &d, text)
			if len(history) > 1 && r.IntN(2) == 0 {
				history = history[:1+r.IntN(len(history)-1)] // undo
			} else {
				history = append(history, randomEdit(r, text))
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range statements {
		f.Add("a\n" + text + "\nb\n")
	}
	f.Fuzz(func(t *testing.T, text string) { agree(t, new(Document), text) })
}

func agree(t *testing.T, d *Document, text string) {
	t.Helper()
	source := &ast.Source{Name: "a.ish", Text: text}
	got, errs := d.Parse(source)
	want, err := grammar.Parse(source)
	if err == nil {
		if errs != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q: the tree differs, with the errors %v", text, errs)
		}
		return
	}
	if len(errs) == 0 || !reflect.DeepEqual(errs[0], diag.From(err)) {
		t.Fatalf("%q:\ngot  %s\nwant %s", text, describe(errs...), describe(diag.From(err)))
	}
	inText := func(r ast.Range) bool { return 0 <= r.Start && r.Start <= r.End && r.End <= len(text) }
	if slices.ContainsFunc(errs, func(e *diag.Error) bool { return !inText(e.Range) }) {
		t.Fatalf("%q: an error is out of range: %s", text, describe(errs...))
	}
	ast.Inspect(got, func(node ast.Node) bool {
		at := node.Span()
		if name, ok := node.(*ast.Ident); !inText(at) || ok && name.Name != text[at.Start:at.End] {
			t.Fatalf("%q: %#v is not in the text", text, node)
		}
		return true
	})
}

func describe(errs ...*diag.Error) string {
	var text strings.Builder
	for _, e := range errs {
		fmt.Fprintf(&text, "[%v %v hint=%q incomplete=%t]", e, e.Range, e.Hint, e.Incomplete)
	}
	return text.String()
}

func TestDistantCauses(t *testing.T) {
	sound := strings.Repeat("print(1)\n", 20)
	for _, text := range []string{
		"f(a b\n" + sound + ") => 1",
		"f(a\n" + sound + ")",
		"if a {\n" + sound + "f(\n" + sound,
		"a\nx = \"\n" + sound + "\"b",
		"f(\n" + strings.Repeat("[1]\n", 20),
		"a b\n" + sound + strings.Repeat("(", 3000),
		"\xff\xfea\x00",
		strings.Repeat("f(\n", 200),
	} {
		agree(t, new(Document), text)
	}
}

func TestEachBrokenStatementHasAnError(t *testing.T) {
	file, errs := new(Document).Parse(&ast.Source{Text: "f(1\nlet a = 1\nlet = 2\nlet b = 2\nx.\n"})
	var lines []int
	for _, e := range errs {
		line, _ := e.Source.Position(e.Range.Start)
		lines = append(lines, line)
	}
	if !slices.Equal(lines, []int{1, 3, 5}) || len(file.Body.Stmts) != 5 {
		t.Errorf("got %d statements and %s", len(file.Body.Stmts), describe(errs...))
	}
}

func TestEarlierTreesStayValid(t *testing.T) {
	var d Document
	source := &ast.Source{Text: strings.Join(statements, "\n")}
	got, _ := d.Parse(source)
	d.Parse(&ast.Source{Text: "\n\n" + source.Text})
	if want, err := grammar.Parse(source); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("the first tree changed (%v)", err)
	}
}
