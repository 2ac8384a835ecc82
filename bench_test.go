package ish_test

import (
	"testing"

	"github.com/ish-lang/ish"
)

// BenchmarkPureCode shows what the effect gate costs code that has no effects.
func BenchmarkPureCode(b *testing.B) {
	script := ish.Script{Source: "fn fib(n) => if n < 2 { n } else { fib(n - 1) + fib(n - 2) }\nrange(100_000) | map(fn(i) => abs(i) + fib(5)) | sum"}
	for name, agent := range map[string]bool{"gate=off": false, "gate=on": true} {
		b.Run(name, func(b *testing.B) {
			session, err := ish.NewSession(ish.Options{Agent: agent, Dir: b.TempDir(), Env: []string{"HOME=" + b.TempDir(), "TMPDIR=" + b.TempDir()}})
			if err != nil {
				b.Fatal(err)
			}
			defer session.Close()
			for b.Loop() {
				if _, err := session.Run(b.Context(), script); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
