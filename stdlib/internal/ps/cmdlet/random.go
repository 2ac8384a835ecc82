package cmdlet

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func newGUID() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "New-Guid", Effects: effect.ReadLocal,
		Summary: "Makes a random GUID, or reads one.",
		Params:  "InputObject guid 0 pipe\nEmpty switch",
		Process: func(c *engine.Call) (err error) {
			guid := c.Arg("InputObject")
			if c.Switch("Empty") {
				guid, err = callStatic(c, "guid", "Parse", strings.Repeat("0", 32))
			} else if guid == nil {
				guid, err = callStatic(c, "guid", "NewGuid")
			}
			if err != nil {
				return err
			}
			return c.Write(guid)
		},
	}
}

func getRandom() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-Random", Effects: effect.ReadLocal,
		Summary: "Gives random numbers, or picks among items.",
		Params: `Maximum object 0 set=Number
			Minimum object set=Number
			InputObject object[] pipe set=Items
			Shuffle switch set=Items
			Count int
			SetSeed int`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			if err := cmp.Or(atLeast(c, 1, "Count"), seedRandom(c)); err != nil {
				return engine.Stage{}, err
			}
			d := &draw{c: c, count: max(c.Int("Count"), 1)}
			if c.Switch("Shuffle") {
				d.count = math.MaxInt
			}
			source := "InputObject"
			if _, isList := c.Arg("Maximum").(ps.Enumerable); isList {
				source = "Maximum" // the position serves both
			} else if !c.Piped && !c.Has(source) {
				return engine.Stage{End: d.numbers}, nil
			}
			return engine.Stage{Process: func() error { return writeAll(c.Items(source), d.offer) }, End: d.writeChosen}, nil
		},
	}
}

func seedRandom(c *engine.Call) error {
	if !c.Has("SetSeed") {
		return nil
	}
	generator, err := callStatic(c, "Random", "new", c.Int("SetSeed"))
	c.Runspace.Random = generator
	return err
}

// A draw takes PowerShell's own steps from bytes to results, so that a seed gives the same ones.
type draw struct {
	c           *engine.Call
	count, seen int
	chosen      []ps.Value
	err         error // once it is set, all bytes are zero
}

func (d *draw) fill(p []byte) {
	switch c := d.c; {
	case d.err != nil:
	case c.Runspace.Random == nil:
		d.err = c.Host.Random(p)
	default:
		filled := ps.Bytes(p)
		_, d.err = ps.Call(c.Context, c.Runspace.Random, "NextBytes", filled)
		for i, b := range filled.Items {
			p[i], _ = b.(byte)
		}
	}
}

func (d *draw) fraction() float64 {
	var p [4]byte
	d.fill(p[:])
	n := int64(int32(binary.LittleEndian.Uint32(p[:])))
	return float64((n+2*math.MaxInt32)%math.MaxInt32) * (1.0 / math.MaxInt32)
}

// below gives a number from 0 up to a limit.
func (d *draw) below(limit uint64) uint64 {
	if limit <= math.MaxInt32 {
		return uint64(d.fraction() * float64(limit))
	}
	for {
		var p [8]byte
		d.fill(p[:])
		if n := binary.LittleEndian.Uint64(p[:]) & (math.MaxUint64 >> bits.LeadingZeros64(limit)); n < limit {
			return n
		}
	}
}

func (d *draw) index(length int) int { return int(d.below(uint64(length))) }

// offer keeps a fair sample of the items so far.
func (d *draw) offer(item ps.Value) error {
	if d.seen++; d.seen <= d.count {
		return ps.Collector(d.c.Context, &d.chosen)(item)
	}
	if d.index(d.seen) < d.count {
		d.chosen[d.index(d.count)] = item
	}
	return d.err
}

func (d *draw) writeChosen() error {
	for i := range d.chosen {
		j := i + d.index(len(d.chosen)-i)
		d.chosen[i], d.chosen[j] = d.chosen[j], d.chosen[i]
	}
	if d.err != nil {
		return d.err
	}
	return writeAll(d.chosen, d.c.Write)
}

func (d *draw) numbers() error {
	next, err := d.within()
	for i := 0; err == nil && i < d.count; i++ {
		n := next()
		if err = cmp.Or(d.err, d.c.Budget.Step(1)); err == nil {
			err = d.c.Write(n)
		}
	}
	return err
}

// within gives a source of numbers from Minimum up to Maximum, of the wider of their types.
func (d *draw) within() (func() ps.Value, error) {
	c, bounds := d.c, [2]ps.Value{0, math.MaxInt32}
	for i, name := range [...]string{"Minimum", "Maximum"} {
		if c.Has(name) {
			var err error
			if bounds[i], err = ps.ToNumber(c.Context, c.Arg(name)); err != nil {
				return nil, err
			}
		}
	}
	if ps.Order(c.Context, bounds[0], bounds[1], false) >= 0 {
		return nil, engine.Failure("System.ArgumentException", "MinGreaterThanOrEqualMax", "InvalidArgument",
			"The Minimum value (%v) cannot be greater than or equal to the Maximum value (%v).", bounds[0], bounds[1])
	}
	if slices.ContainsFunc(bounds[:], ps.HasFraction) {
		low, _ := ps.ToDouble(c.Context, bounds[0])
		high, err := ps.ToDouble(c.Context, bounds[1])
		return func() ps.Value { return low + d.fraction()*(high-low) }, err
	}
	low, tooLow := ps.ToLong(c.Context, bounds[0])
	high, err := ps.ToLong(c.Context, bounds[1])
	return func() ps.Value { return ps.Integer(low + int64(d.below(uint64(high-low)))) }, cmp.Or(tooLow, err)
}
