package date

import (
	"math/rand/v2"
	"testing"
	"time"
)

func randomTime(random *rand.Rand) time.Time {
	zone := time.FixedZone("", (random.IntN(97)-48)*15*60)
	return time.Unix(random.Int64N(2e9), 0).In(zone)
}

// The layout that last worked is tried first, which must never change an answer.
func TestLayoutsAgree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, layout := range layouts() {
		for _, moment := range []time.Time{randomTime(random), randomTime(random).UTC()} {
			text := moment.Format(layout)
			lastLayout(tidy(text)).Store(0)
			want, wantErr := parse(text, time.UTC)
			if wantErr != nil && moment.Location() == time.UTC {
				t.Errorf("layout %q cannot read its own %q: %v", layout, text, wantErr)
			}
			for first, other := range layouts() {
				if _, err := time.Parse(other, tidy(text)); err != nil {
					continue
				}
				lastLayout(tidy(text)).Store(int32(first))
				if got, err := parse(text, time.UTC); !got.Equal(want) || (err == nil) != (wantErr == nil) {
					t.Errorf("%q is %v (%v), but %v (%v) by layout %q", text, want, wantErr, got, err, other)
				}
			}
		}
	}
}

func TestCountingMonthsUndoesAddingThem(t *testing.T) {
	random, month := rand.New(rand.NewPCG(3, 4)), unit{months: 1}
	for range 5000 {
		from, months := randomTime(random), 1+random.Int64N(100)
		to := addMonths(from, int(months))
		if got := month.between(from, to.UTC()); got != months {
			t.Fatalf("from %v to %v is %d months, want %d", from, to, got, months)
		}
		if got := month.between(from, to.Add(-time.Second)); got != months-1 {
			t.Fatalf("from %v to just before %v is %d months, want %d", from, to, got, months-1)
		}
	}
}
