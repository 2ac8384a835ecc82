package tokens

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dlclark/regexp2/v2"
	"github.com/tiktoken-go/tokenizer/codec"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

// The counts are those of OpenAI's tiktoken.
func TestCount(t *testing.T) {
	for text, want := range map[string]int{
		"\x7f": 1, "\n\t\n\u0085's": 4, "the\n  \n😀 😀   's's\x1c'LL": 12, "'ſ's٣\u0085\n  \n": 9, strings.Repeat("a", 80_000): 10_000,
	} {
		if got := Count(text); got != want {
			t.Errorf("%.40q has %d tokens, want %d", text, got, want)
		}
	}
}

func TestCountAgreesWithThePatternAndTheLibrary(t *testing.T) {
	pattern := regexp2.MustCompile(`^(?:(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)`)
	bits := []string{"a", "the", "ing", "s", "LL", "'", "é", "世界", "1", "٣", " ", "\u00a0", "\n", "\r", "\t", ".", "{", "😀", "\u0301"}
	library, random := codec.NewCl100kBase(), rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := ""
		for range 1 + random.IntN(8) {
			text += strings.Repeat(bits[random.IntN(len(bits))], 1+random.IntN(2))
		}
		piece := text[:pieceLength(text)]
		if match, _ := pattern.FindStringMatch(text); match.String() != piece {
			t.Fatalf("%q starts with the piece %q, want %q", text, piece, match.String())
		}
		if want, _ := library.Count(piece); strings.TrimSpace(piece) != "" && Count(piece) != want {
			t.Fatalf("%q has %d tokens, want %d", piece, Count(piece), want)
		}
	}
}

func TestCountWithinObeysTheBudget(t *testing.T) {
	budget := host.NewBudget(context.Background(), host.Limits{Steps: 2})
	defer budget.Close()
	if n, err := CountWithin(strings.Repeat(" word", 20_000), budget); n != 20_000 || err != nil {
		t.Errorf("got %d, %v", n, err)
	}
	if _, err := CountWithin("word", budget); !diag.Is(err, diag.BudgetExceeded) {
		t.Errorf("got %v, want the budget to end it", err)
	}
}

func BenchmarkCount(b *testing.B) {
	for name, unit := range map[string]string{"prose": "Sixteen, bytes. ", "one word": "abcdefghijklmnop", "blank lines": strings.Repeat(" \n", 8)} {
		b.Run(name, func(b *testing.B) {
			text := strings.Repeat(unit, 1<<16)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Count(text)
			}
		})
	}
}
