package ish_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/ish-lang/ish"
)

const (
	smallMemory = 32 << 20
	// churn makes far more garbage than smallMemory, and keeps none.
	churn = `range(200) | map(fn(i) => len("x" * 1M)) | sum`
)

func TestTheEmbeddersHeapIsNotTheSessions(t *testing.T) {
	own := make([]byte, 2*smallMemory)
	runtime.GC()
	session := newSession(t, ish.Options{Limits: ish.Limits{Memory: smallMemory}})
	for _, step := range [][2]string{{churn, "200000000"}, {`range(1000G) | sort`, "E_BUDGET_EXCEEDED"}, {churn, "200000000"}} {
		if got := outcome(session.Run(t.Context(), ish.Script{Source: step[0]})); got != step[1] {
			t.Errorf("%s: got %s, want %s", step[0], got, step[1])
		}
	}
	runtime.KeepAlive(own)
}

func TestWhatEarlierRunsKeptCounts(t *testing.T) {
	session := newSession(t, ish.Options{Limits: ish.Limits{Memory: smallMemory}})
	for i := range 6 {
		if outcome(session.Eval(t.Context(), ish.Script{Source: fmt.Sprintf(`let v%d = "x" * 12M`, i)})) == "E_BUDGET_EXCEEDED" {
			if i < 2 {
				t.Fatalf("stopped at %d MB", 12*(i+1))
			}
			return
		}
	}
	t.Fatal("72 MB fitted in 32")
}
