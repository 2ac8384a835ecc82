package aecon

import (
	"fmt"
	"testing"

	"pgregory.net/rapid"

	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/tokens"
	"github.com/ish-lang/ish/internal/value"
)

func TestNoMoreTokensThanJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := drawValue(t, 2)
		json, err := jsonvalue.Append(nil, v, jsonvalue.Options{}, paidFor{})
		if text := roundTrip(t, v); err == nil && tokens.Count(text) > tokens.Count(string(json)) {
			t.Fatalf("%s\ntakes %d tokens, and its JSON %d", text, tokens.Count(text), tokens.Count(string(json)))
		}
	})
}

func BenchmarkEncode(b *testing.B) {
	shape := value.NewShape("name", "path", "size", "modified", "owner")
	for _, n := range []int{1000, 10_000, 100_000} {
		rows := make([]value.Value, n)
		for i := range rows {
			name := fmt.Sprintf("file%d.go", i)
			rows[i] = shape.New(value.String(name), value.String(fmt.Sprintf("/src/part%d/%s", i/20, name)),
				value.Int(i*7919%100_000), value.Int(1_700_000_000+i), value.String(fmt.Sprintf("user%d@example.com", i%7)))
		}
		table := value.Array(rows)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, err := Encode(table, paidFor{}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*n), "µs/row")
		})
	}
}
