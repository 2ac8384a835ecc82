package desugar_test

import (
	"strings"
	"testing"

	ishfmt "github.com/ish-lang/ish/fmt"
	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/desugar"
	"github.com/ish-lang/ish/internal/diag"
)

// rewrite gives the result on one line, with `try { … } else go on` for a statement that the script survives.
func rewrite(t *testing.T, source string) (string, []*diag.Error) {
	t.Helper()
	file, err := grammar.Parse(&ast.Source{Name: "test", Text: "dialect \"pwsh\"\n" + source})
	if err != nil {
		t.Fatal(err)
	}
	before := ishfmt.Format(file)
	body, errs := desugar.PowerShell(file, func(name string) bool { return name == "pwsh" || name == "file" })
	if after := ishfmt.Format(file); after != before {
		t.Errorf("the tree that was given became:\n%s", after)
	}
	text := strings.Join(strings.Fields(ishfmt.Format(&ast.File{Body: body})), " ")
	text = strings.NewReplacer("( ", "(", ", )", ")", " catch the error { pwsh.recover(the error) }", " else go on", "pwsh.", "").Replace(text)
	return text, errs
}

func TestRewrite(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{`a + -b * -2`, `try { add(a, mul(neg(b), -2)) } else go on`},
		{`let x = 1`, `let x = 1`},
		{`let x = [a, {b: [c]}]`, `let x = try { literal([a, {b: [c]}]) } else go on`},
		{`x = a.B`, `x = try { get(a, "B") } else go on`},
		{"let mut x = 1\nx += 2", `let mut x = 1 try { x = add(x, 2) } else go on`},
		{`f().a[0] += 1`, `try { put_index(get(f(), "a"), 0, 1, "+") } else go on`},
		{`file.read("a").Trim()`, `try { call(file.read("a"), "Trim") } else go on`},
		{"let file = 1\nfile.read", `let file = 1 try { get(file, "read") } else go on`},
		{`let x = if !a || b { c.D } else { "${c}" }`, `let x = try { if !truth(a) || truth(b) { try { get(c, "D") } else go on } else { try { text(c) } else go on } } else go on`},
		{`for i in pwsh.range(a, b) { break }`, `try { for i in count(a, b) { break } } else go on`},
		{"`a -b 'c' d${e} ${[f]} 2>&1 | . g`", `try { write(run("a", {word: "-b"}, "c", {unquoted: text("d", e)}, {unquoted: [f]}) | merge("2>&1") | run({word: "."}, {word: "g"})) } else go on`},
		{"let x = `a >> b`", `let x = try { value(run("a") | redirect(">>", "b")) } else go on`},
		{`xs | .A`, `try { xs | fn(the row) => get(the row, "A") } else go on`},
		{
			`try { throw a } catch e { e }`,
			`try { try { enter_try() try { throw(a) } finally { leave_try() } } catch the error { let mut e = caught(the error) e } } else go on`,
		},
	} {
		if got, errs := rewrite(t, c.source); got != c.want || errs != nil {
			t.Errorf("%s\n got %s %v\nwant %s", c.source, got, errs, c.want)
		}
	}
}

func TestSyntaxWithoutAMeaning(t *testing.T) {
	for _, source := range []string{"`A=1 b`", "`a < b`", "`a >&2`", "let x = {...y}"} {
		if _, errs := rewrite(t, source); len(errs) != 1 || errs[0].Source == nil {
			t.Errorf("%s: got %v, want one error with its place", source, errs)
		}
	}
}
