package number

import (
	"math"

	"github.com/ish-lang/ish/internal/value"
)

// A total adds Ints exactly, and Floats with Neumaier's correction for rounding.
type total struct {
	count int
	ints  int64
	wraps int64 // the Ints add up to ints + wraps * 2^64

	floats, correction float64
	hasFloat           bool
}

func (t *total) add(n value.Value) {
	t.count++
	if n.IsFloat() {
		t.addFloat(n.Float())
		return
	}
	var fits bool
	if t.ints, fits = value.AddInts(t.ints, n.Int()); !fits {
		t.wraps += n.Int()>>63 | 1
	}
}

func (t *total) addFloat(f float64) {
	sum := t.floats + f
	if math.Abs(t.floats) >= math.Abs(f) {
		t.correction += t.floats - sum + f
	} else {
		t.correction += f - sum + t.floats
	}
	t.floats, t.hasFloat = sum, true
}

func (t *total) float() float64 {
	if math.IsInf(t.floats, 0) {
		return t.floats
	}
	all := *t
	all.addFloat(float64(t.wraps) * (1 << 64))
	all.addFloat(float64(t.ints))
	return all.floats + all.correction
}

func (t *total) sum() (value.Value, error) {
	switch {
	case t.hasFloat:
		return value.Finite(t.float())
	case t.wraps != 0:
		return value.Null(), value.Overflow()
	}
	return value.Int(t.ints), nil
}

func (t *total) mean() float64 { return t.float() / float64(t.count) }

// A series holds the numbers for a figure that needs more than one pass over them.
type series []float64

func (s *series) add(n value.Value, meter value.Meter) error {
	if len(*s) == cap(*s) {
		const floatSize = 8
		if err := meter.Reserve(2 * len(*s) * floatSize); err != nil {
			return err
		}
	}
	*s = append(*s, n.Number())
	return nil
}

// percentile needs the series to be sorted, and not empty.
func (s series) percentile(p float64) float64 {
	// Dividing last keeps a whole percentage exact, where p/100 would not be.
	hundredths := p * float64(len(s)-1)
	share := math.Mod(hundredths, 100)
	i := int(math.Round((hundredths - share) / 100))
	if share == 0 || i == len(s)-1 {
		return s[i]
	}
	return s[i] + float64((s[i+1]-s[i])*share)/100
}

// squaredDeviations adds up the squares of the distances from the mean.
func (s series) squaredDeviations() float64 {
	// Distances from the first number are exact for numbers that lie close together, however large.
	var offsets, squares total
	for _, f := range s {
		offsets.addFloat(f - s[0])
	}
	mean := offsets.float() / float64(len(s))
	for _, f := range s {
		distance := f - s[0] - mean
		squares.addFloat(float64(distance * distance)) // the conversion keeps every processor from fusing the two
	}
	return squares.float()
}
