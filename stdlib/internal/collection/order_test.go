package collection

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// keyMakers make keys that strain ranks: signs, Ints that round to one Float, and long shared prefixes.
var keyMakers = map[string]func(r *rand.Rand) value.Value{
	"few Ints": func(r *rand.Rand) value.Value { return value.Int(r.IntN(20) - 10) },
	"any Ints": func(r *rand.Rand) value.Value { return value.Int(int64(r.Uint64()) >> r.IntN(64)) },
	"huge numbers": func(r *rand.Rand) value.Value {
		n := value.Int(math.MaxInt64 - r.IntN(3000))
		return []value.Value{n, value.Float(n.Number())}[r.IntN(2)]
	},
	"Floats": func(r *rand.Rand) value.Value {
		return value.Float(math.Trunc(r.NormFloat64()*3) * math.Pow10(r.IntN(40)-20))
	},
	"bytes": func(r *rand.Rand) value.Value {
		text := make([]byte, r.IntN(12))
		for i := range text {
			text[i] = "\x00\xff"[r.IntN(2)]
		}
		return value.String(string(text))
	},
	"paths": func(r *rand.Rand) value.Value { return value.String("src/internal/" + strconv.Itoa(r.IntN(1e6))) },
	"pairs": func(r *rand.Rand) value.Value { return value.ArrayOf(value.Int(r.IntN(9)), value.Int(r.IntN(1e6))) },
	"ragged": func(r *rand.Rand) value.Value {
		parts := make([]value.Value, 2+r.IntN(5))
		for i := range parts {
			parts[i] = value.Int(math.MaxInt64>>r.IntN(2) - r.IntN(2))
		}
		return value.Array(parts)
	},
}

func newContext(t testing.TB) *builtin.Context {
	budget := host.NewBudget(t.Context(), host.Limits{})
	t.Cleanup(budget.Close)
	return &builtin.Context{Budget: budget}
}

func TestSortedAgreesWithAPlainStableSort(t *testing.T) {
	for name, makeKey := range keyMakers {
		t.Run(name, func(t *testing.T) {
			c, r := newContext(t), rand.New(rand.NewPCG(1, 2))
			for round := range 100 {
				direction := []Direction{Ascending, Descending}[round%2]
				var indexes, keys, want, nulls []value.Value
				for i := range r.IntN(400) {
					indexes = append(indexes, value.Int(i))
					if round%4 < 2 && r.IntN(10) == 0 {
						keys, nulls = append(keys, value.Null()), append(nulls, value.Int(i))
					} else {
						keys, want = append(keys, makeKey(r)), append(want, value.Int(i))
					}
				}
				slices.SortStableFunc(want, func(a, b value.Value) int {
					sign, _ := value.Compare(keys[a.Int()], keys[b.Int()])
					return sign * int(direction)
				})
				got, err := sorted(c, indexes, keys, order{direction: direction})
				if err != nil || !value.Equal(got, value.Array(append(want, nulls...))) {
					t.Fatalf("round %d: keys %v gave the order %v and the error %v", round, keys, got.Items(), err)
				}
			}
		})
	}
}

func BenchmarkSorted(b *testing.B) {
	for _, name := range []string{"any Ints", "Floats", "paths", "pairs"} {
		b.Run(name, func(b *testing.B) {
			c, r, keys := newContext(b), rand.New(rand.NewPCG(1, 2)), make([]value.Value, 200_000)
			for i := range keys {
				keys[i] = keyMakers[name](r)
			}
			for b.Loop() {
				if _, err := sorted(c, keys, keys, order{direction: Ascending}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
