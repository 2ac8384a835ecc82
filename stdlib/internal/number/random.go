package number

import (
	"encoding/binary"
	"math"
	"math/rand/v2"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/collection"
)

const seedOption = "options?: {seed?: Int}"

var chance = []*builtin.Decl{
	{
		Signature: "random(" + seedOption + ") -> Float",
		Aliases:   []string{"math.random"},
		Effects:   effect.ReadLocal,
		Summary:   "Gives a random Float that is at least 0 and less than 1.",
		Detail: "A seed belongs to one call, which then gives the same result on every run and machine; " +
			"for a sequence, count up from a seed. These numbers are not fit for secrets.",
		Example: `random() < 1  #=> true
random({seed: 42}) == random({seed: 42})  #=> true`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			r, err := generator(c, args[0])
			if err != nil {
				return value.Null(), err
			}
			return value.Float(r.Float64()), nil
		},
	},
	{
		Signature: "random_int(low: Int, high: Int, " + seedOption + ") -> Int",
		Effects:   effect.ReadLocal,
		Summary:   "Gives a random Int from low to high, both included.",
		Detail:    "A seed works as it does for random.",
		Example:   `random_int(1, 6) in [1, 2, 3, 4, 5, 6]  #=> true`,
		Run:       randomInt,
	},
	{
		Signature: "shuffle(items: Array<T>, " + seedOption + ") -> Array<T>",
		Effects:   effect.ReadLocal,
		Summary:   "Gives the items in a random order.",
		Detail:    "A seed works as it does for random.",
		Example:   `[1, 2, 3] | shuffle | sort  #=> [1, 2, 3]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return draw(c, args[0], math.MaxInt64, args[1])
		},
	},
	{
		Signature: "sample(items: Stream<T>, n: Int, " + seedOption + ") -> Array<T>",
		Effects:   effect.ReadLocal,
		Summary:   "Draws n of the items at random, none twice, or all of them if there are fewer.",
		Detail:    "It keeps only n items at a time, so it suits input of any size. A seed works as it does for random.",
		Example:   `range(1000) | sample(3, {seed: 1}) | unique | len  #=> 3`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			n, err := collection.Count(args[1], "n", 0)
			if err != nil {
				return value.Null(), err
			}
			return draw(c, args[0], n, args[2])
		},
	},
}

// generator starts from the seed in options or, without one, from the host.
func generator(c *builtin.Context, options value.Value) (*rand.Rand, error) {
	if seed := builtin.Option(options, "seed"); !seed.IsNull() {
		return seeded(uint64(seed.Int())), nil
	}
	var state [8]byte
	err := c.Host.Random(state[:])
	return seeded(binary.LittleEndian.Uint64(state[:])), err
}

// seeded scrambles the seed first, so that neighbouring seeds start far apart.
func seeded(seed uint64) *rand.Rand {
	scrambler := rand.NewPCG(seed, seed)
	return rand.New(rand.NewPCG(scrambler.Uint64(), scrambler.Uint64()))
}

func randomInt(c *builtin.Context, args []value.Value) (value.Value, error) {
	low, high := args[0].Int(), args[1].Int()
	if low > high {
		return value.Null(), diag.New(diag.BadArg, "low is %d, which is more than high, %d", low, high)
	}
	r, err := generator(c, args[2])
	if err != nil {
		return value.Null(), err
	}
	choices := uint64(high-low) + 1
	if choices == 0 { // every Int
		return value.Int(int64(r.Uint64())), nil
	}
	return value.Int(low + int64(r.Uint64N(choices))), nil
}

// draw shuffles the items as they come, and keeps the first n places.
func draw(c *builtin.Context, items value.Value, n int64, options value.Value) (value.Value, error) {
	r, err := generator(c, options)
	if err != nil {
		return value.Null(), err
	}
	var drawn []value.Value
	var seen int64
	err = collection.Walk(c, items, func(item value.Value) error {
		seen++
		place := r.Int64N(seen)
		if seen <= n {
			if err := collection.Keep(c, &drawn, item); err != nil {
				return err
			}
			drawn[seen-1] = drawn[place]
		}
		if place < n {
			drawn[place] = item
		}
		return nil
	})
	return value.Array(drawn), err
}
