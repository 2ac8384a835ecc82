package date

import (
	"math"
	"time"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var clock = []*builtin.Decl{
	{
		Signature: "now() -> Int",
		Aliases:   []string{"time"},
		Effects:   effect.ReadLocal,
		Summary:   "Gives the time in Unix seconds.",
		Example:   `now() > date_to_unix("2020-01-01")  #=> true`,
		Run:       counting(time.Time.Unix),
	},
	{
		Signature: "now_ms() -> Int",
		Effects:   effect.ReadLocal,
		Summary:   "Gives the time in Unix milliseconds.",
		Example: `let started = now_ms()
sleep(0.02)
now_ms() > started  #=> true`,
		Run: counting(time.Time.UnixMilli),
	},
	{
		Signature: "now_iso(zone?: String) -> String",
		Effects:   effect.ReadLocal,
		Summary:   "Gives the date and time to the second, in UTC or in a zone.",
		Example:   `now_iso("Asia/Tokyo") | ends_with("+09:00")  #=> true`,
		Run:       nowISO,
	},
	{
		Signature: "sleep(seconds: Number) -> Null",
		Effects:   effect.Pure,
		Summary:   "Waits.",
		Example:   `sleep(0.01)  #=> null`,
		Run:       sleep,
	},
}

func counting(count func(time.Time) int64) builtin.Func {
	return func(c *builtin.Context, _ []value.Value) (value.Value, error) {
		t, err := c.Host.Now()
		return value.Int(count(t)), err
	}
}

func nowISO(c *builtin.Context, args []value.Value) (value.Value, error) {
	zone, err := findZone(c, args[0])
	if err != nil {
		return value.Null(), err
	}
	t, err := c.Host.Now()
	if err != nil {
		return value.Null(), err
	}
	return spell(t.In(zone), time.RFC3339)
}

func sleep(c *builtin.Context, args []value.Value) (value.Value, error) {
	const forever = math.MaxInt64 / 2 // nanoseconds: over a century, and safe to convert
	seconds := args[0].Number()
	if seconds < 0 {
		return value.Null(), diag.New(diag.BadArg, "seconds must not be negative, but is %s", args[0])
	}
	return value.Null(), c.Host.Sleep(time.Duration(min(seconds*float64(time.Second), forever)))
}
