package ish_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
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

// BenchmarkJournal runs one program, and then 500, in a workspace of 10,000 files that has been seen before.
func BenchmarkJournal(b *testing.B) {
	workspace, home := b.TempDir(), b.TempDir()
	for i := range 10_000 {
		folder := filepath.Join(workspace, fmt.Sprint(i%20), fmt.Sprint(i%500))
		if err := errors.Join(os.MkdirAll(folder, 0o700), os.WriteFile(filepath.Join(folder, fmt.Sprint(i)), fmt.Append(nil, i), 0o600)); err != nil {
			b.Fatal(err)
		}
	}
	for _, programs := range []int{1, 500} {
		for _, journal := range []string{"off", "on"} {
			options := ish.Options{Dir: workspace, Env: []string{"HOME=" + home, "PATH=/usr/bin:/bin", "IRONSHELL_JOURNAL=" + journal}}
			script := ish.Script{Source: fmt.Sprintf("file.append(\"log\", \"x\")\nfor i in range(%d) { `true` }", programs)}
			run := func(b *testing.B) {
				session, err := ish.NewSession(options)
				if err == nil {
					_, err = session.Run(b.Context(), script)
					err = errors.Join(err, session.Close())
				}
				if err != nil {
					b.Fatal(err)
				}
			}
			b.Run(fmt.Sprintf("programs=%d/journal=%s", programs, journal), func(b *testing.B) {
				run(b)
				for b.Loop() {
					run(b)
				}
			})
		}
	}
}

func freshSandbox(ctx context.Context, out io.Writer) (*ish.Session, error) {
	session, err := ish.NewSession(ish.Options{Sandbox: &ish.Sandbox{}, Stdout: out})
	if err == nil {
		_, err = session.Eval(ctx, ish.Script{Language: "bash", Source: "echo hi | tr a-z A-Z"})
	}
	return session, err
}

// BenchmarkFreshSandbox starts a session, runs a pipeline in it, and closes it.
func BenchmarkFreshSandbox(b *testing.B) {
	var out bytes.Buffer
	b.ReportAllocs()
	for b.Loop() {
		out.Reset()
		if session, err := freshSandbox(b.Context(), &out); err != nil || session.Close() != nil || out.String() != "HI\n" {
			b.Fatalf("got %q, %v", &out, err)
		}
	}
}

// BenchmarkIdleSandbox gives the heap and stacks that a session holds after that pipeline.
func BenchmarkIdleSandbox(b *testing.B) {
	held := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc + stats.StackInuse)
	}
	for b.Loop() {
		before, sessions := held(), make([]*ish.Session, 1000)
		for i := range sessions {
			var err error
			if sessions[i], err = freshSandbox(b.Context(), io.Discard); err != nil {
				b.Fatal(err)
			}
		}
		b.ReportMetric((held()-before)/float64(len(sessions)), "B/session")
		for _, session := range sessions {
			_ = session.Close()
		}
	}
}
