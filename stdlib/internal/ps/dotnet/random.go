package dotnet

import (
	"encoding/binary"
	"math"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var randomType = &ps.Type{Name: "System.Random", Effects: effect.ReadLocal}

// A Random is Knuth's subtractive generator, which gives .NET's numbers for a seed.
type Random struct {
	state     [56]int32 // from 1
	this, far int
}

// newRandom starts a sequence.
func newRandom(seed int) *Random {
	const golden = 161803398
	r := &Random{far: 21}
	previous, next := golden-int32(min(max(seed, -seed), math.MaxInt32)), int32(1)
	r.state[55] = previous
	for i := 1; i < 55; i++ {
		r.state[21*i%55], previous, next = next, next, subtract(previous, next)
	}
	for range 4 {
		for i := 1; i <= 55; i++ {
			r.state[i] = subtract(r.state[i], r.state[1+(i+30)%55])
		}
	}
	return r
}

func subtract(a, b int32) int32 {
	if a-b < 0 {
		return a - b + math.MaxInt32
	}
	return a - b
}

// Type implements [ps.Typed].
func (*Random) Type() *ps.Type { return randomType }

// Next gives a number from zero up to the greatest int.
func (r *Random) Next() int {
	r.this, r.far = r.this%55+1, r.far%55+1
	r.state[r.this] = min(subtract(r.state[r.this], r.state[r.far]), math.MaxInt32-1)
	return int(r.state[r.this])
}

// Fraction gives a number from zero up to one.
func (r *Random) Fraction() float64 { return float64(r.Next()) * (1.0 / math.MaxInt32) }

func (r *Random) below(limit int) int {
	if limit <= math.MaxInt32 {
		return int(r.Fraction() * float64(limit))
	}
	n := r.Next()
	if r.Next()%2 == 0 {
		n = -n
	}
	return int((float64(n) + math.MaxInt32 - 1) / (2*math.MaxInt32 - 1) * float64(limit))
}

func unseeded(c *ps.Context, _ ps.Value) (ps.Value, error) {
	var seed [4]byte
	err := c.Host.Random(seed[:])
	return newRandom(int(binary.LittleEndian.Uint32(seed[:]) >> 1)), err
}

func badLimits() error { return outOfRange("minValue", "'minValue' cannot be greater than maxValue.") }

func defineRandom() {
	t := randomType
	ps.Register(t)
	constructor(t, "new(int?)", func(c *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		if a.has(0) {
			return newRandom(a.int(0)), nil
		}
		return unseeded(c, nil)
	})
	t.StaticProperty("Shared", unseeded).Effects = effect.ReadLocal
	query(t, "Next()", func(r *Random, _ arguments) int { return r.Next() })
	method(t, "Next(int, int?)", func(_ *ps.Context, r *Random, a arguments) (ps.Value, error) {
		from, to := limits(a)
		if to < from {
			return nil, badLimits()
		}
		return from + r.below(to-from), nil
	})
	query(t, "NextDouble()", func(r *Random, _ arguments) float64 { return r.Fraction() })
	query(t, "NextBytes(byte[])", func(r *Random, a arguments) ps.Value {
		items := a[0].(*ps.Array).Own()
		for i := range items {
			items[i] = byte(r.Next())
		}
		return ps.Void
	})
	defineSecureRandom()
}

// limits reads an upper limit, or a lower and an upper one.
func limits(a arguments) (from, to int) {
	if a.has(1) {
		return a.int(0), a.int(1)
	}
	return 0, a.int(0)
}

func fillRandomly(c *ps.Context, a arguments) (ps.Value, error) {
	data := a.bytes(0)
	err := c.Host.Random(data)
	copy(a[0].(*ps.Array).Own(), ps.Bytes(data).Items)
	return ps.Void, err
}

func defineSecureRandom() {
	t := staticClass(cryptography + "RandomNumberGenerator")
	legacy := staticClass(cryptography + "RNGCryptoServiceProvider")
	legacy.Base = t
	constructor(legacy, "new()", func(*ps.Context, *ps.Type, arguments) (ps.Value, error) { return single(legacy), nil })
	function(t, "Create()", func(arguments) singleton { return single(t) })
	action(t, "Dispose", func(singleton) {})
	method(t, "GetBytes(byte[])", func(c *ps.Context, _ singleton, a arguments) (ps.Value, error) { return fillRandomly(c, a) }).Effects = effect.ReadLocal
	static(t, "Fill(byte[])", fillRandomly).Effects = effect.ReadLocal
	static(t, "GetBytes(int)", func(c *ps.Context, a arguments) (ps.Value, error) {
		array, err := ps.New(c, ps.ArrayOf(ps.ByteType), a[0])
		if err == nil {
			_, err = fillRandomly(c, arguments{array})
		}
		return array, err
	}).Effects = effect.ReadLocal
	static(t, "GetInt32(int, int?)", func(c *ps.Context, a arguments) (ps.Value, error) {
		from, to := limits(a)
		if to <= from {
			return nil, badLimits()
		}
		var word [8]byte // so many more bits than an int has that none is favoured
		err := c.Host.Random(word[:])
		return from + int(binary.LittleEndian.Uint64(word[:])%uint64(to-from)), err
	}).Effects = effect.ReadLocal
}
