package grammar_test

import (
	"fmt"
	"testing"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
)

func benchmark(b *testing.B, text string) {
	b.SetBytes(int64(len(text)))
	b.ReportAllocs()
	for b.Loop() {
		if _, err := grammar.Parse(&ast.Source{Text: text}); err != nil {
			b.Fatal(err)
		}
	}
}

// With -run '^$' -bench OneLiner -benchtime 1x, this is the cost of the first parse in a process.
func BenchmarkOneLiner(b *testing.B) {
	benchmark(b, `ls("src") | where(.size > 1k) | map(fn(f) => f.name)`)
}

// Parsing is linear if each shape has the same speed at both sizes.
func BenchmarkGrowth(b *testing.B) {
	grow := func(name string, r repetition, size int) {
		for _, n := range []int{size / 10, size} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) { benchmark(b, r.times(n)) })
		}
	}
	for _, name := range []string{"lines", "elements", "words", "text"} {
		grow(name, lists[name], 100_000)
	}
	for _, name := range []string{"sum", "else if", "pipes"} {
		grow(name, chains[name], 20_000)
	}
}
