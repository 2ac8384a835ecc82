package tokens

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

func TestCountsAddUpAcrossChunks(t *testing.T) {
	pieces := []string{"a", "the", "'s", "'", "é", "世界", "1", "٣", " ", "  ", "\n", "\r\n", "\t", ".", "{", "😀", "\xff", "\u0301"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var b strings.Builder
		for range 30 {
			b.WriteString(pieces[random.IntN(len(pieces))])
		}
		text := b.String()
		cut := breakAfter(text, random.IntN(len(text)))
		if whole, parts := Count(text), Count(text[:cut])+Count(text[cut:]); whole != parts {
			t.Fatalf("%q has %d tokens, but %d when cut at %d", text, whole, parts, cut)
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
	for name, unit := range map[string]string{"prose": "Sixteen, bytes. ", "one word": "abcdefghijklmnop", "spaces": strings.Repeat(" ", 16)} {
		b.Run(name, func(b *testing.B) {
			text := strings.Repeat(unit, 1<<16)
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Count(text)
			}
		})
	}
}
