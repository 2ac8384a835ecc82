package reparse

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
)

// functions returns ten lines for each number from first up to last.
func functions(first, last int) string {
	var text strings.Builder
	for i := first; i < last; i++ {
		fmt.Fprintf(&text, `# Report the large files of a folder.
fn report%d(folder, limit = 10k) {
  let files = ls(folder) | where(.size > limit) | sort_by(.size)
  for file in files {
    print("${file.name}: ${file.size}")
  }
  let total = files | map(fn(f) => f.size) | sum
  {folder, total, count: len(files)}
}

`, i)
	}
	return text.String()
}

// BenchmarkEdit types near the top of 5,000 lines, so that nearly every range moves each time.
func BenchmarkEdit(b *testing.B) {
	before, after := functions(0, 5), functions(5, 500)
	b.Run("whole parse", func(b *testing.B) {
		for b.Loop() {
			if _, err := grammar.Parse(&ast.Source{Text: before + after}); err != nil {
				b.Fatal(err)
			}
		}
	})
	for _, c := range []struct{ name, typed string }{
		{"sound", "f(x)"}, {"dot", "x."}, {"parenthesis", "f(x, "}, {"brace", "if x {"},
		{"quote", `f("x`}, {"raw quote", "f('x"}, {"backtick", "`x"},
	} {
		b.Run(c.name, func(b *testing.B) {
			var d Document
			edits := 0
			edit := func() {
				edits++
				text := before + "fn typing() {\n  " + strings.Repeat("y", 1+edits%3) + " = " + c.typed + "\n}\n" + after
				file, errs := d.Parse(&ast.Source{Text: text})
				if len(file.Body.Stmts) != 501 || (errs == nil) != (c.name == "sound") {
					b.Fatal(len(file.Body.Stmts), errs)
				}
			}
			edit()
			for b.Loop() {
				edit()
			}
		})
	}
}
