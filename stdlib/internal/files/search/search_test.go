package search

import (
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

type unlimited struct{}

func (unlimited) Reserve(int) error { return nil }

func randomText(r *rand.Rand, most int, pieces ...string) string {
	var text strings.Builder
	for range r.IntN(most + 1) {
		text.WriteString(pieces[r.IntN(len(pieces))])
	}
	return text.String()
}

func TestScanAgreesWithMatchingEachLine(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		expr := randomText(r, 5, "a", "ab", "B", "k", "é", "\ufffd", `\r`, "|", "?", "+", "*", "{2}", ".", "^", "$", "(a|ks)", "(?i:s)", `\b`)
		text := randomText(r, 30, "a", "b", "B", "A", "k", "s", "S", "é", "É", "\u212a", "\u017f", "\xff", " ", "\n", "\n", "\r\n", "\r")
		options := Options{IgnoreCase: r.IntN(3) == 0, Invert: r.IntN(5) == 0}
		flags := ""
		if options.IgnoreCase {
			flags = "(?i)"
		}
		re, err := regexp.Compile(flags + expr)
		s, newErr := New(expr, options, unlimited{})
		if err != nil || newErr != nil {
			if _, err := regexp.Compile(expr); err == nil {
				t.Fatalf("%q: %v", expr, newErr)
			}
			continue
		}
		var got, want []string
		for i, line := range slices.Collect(strings.Lines(text)) {
			if content, ended := strings.CutSuffix(line, "\n"); ended {
				line = strings.TrimSuffix(content, "\r")
			}
			if re.MatchString(line) != options.Invert {
				want = append(want, fmt.Sprint(i+1, ":", line))
			}
		}
		var input io.Reader = strings.NewReader(text)
		if s.block = make([]byte, 1+r.IntN(200)); r.IntN(2) == 0 {
			input = iotest.DataErrReader(input)
		}
		err = s.Scan(input, false, func(number int, line []byte) error {
			got = append(got, fmt.Sprint(number, ":", string(line)))
			return nil
		})
		if err != nil || !slices.Equal(got, want) {
			t.Fatalf("%q with %+v in %q: got %q, %v; want %q", expr, options, text, got, err, want)
		}
	}
}

func BenchmarkScan(b *testing.B) {
	text := strings.Repeat(strings.Repeat("2025-01-02 INFO api request served in 12 ms\n", 999)+"ERROR db timeout 7\n", 100)
	for _, expr := range []string{"ERROR", "(?i)error", "ERROR|WARN", `timeout \d+`, `^\D{5}`} {
		b.Run(expr, func(b *testing.B) {
			s, err := New(expr, Options{}, unlimited{})
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				if err == nil {
					err = s.Scan(strings.NewReader(text), false, func(int, []byte) error { return nil })
				}
			}
			if err != nil {
				b.Fatal(err)
			}
		})
	}
}
