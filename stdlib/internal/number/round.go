package number

import (
	"math"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var rounding = []*builtin.Decl{
	{
		Signature: "round(x: Number, digits?: Int) -> Number",
		Aliases:   []string{"math.round"},
		Effects:   effect.Pure,
		Summary:   "Rounds to the nearest Int or, keeping the type of x, to a number of decimal places.",
		Detail: "Halves go away from zero, judged on the number as it prints. Negative digits, down to -15, round to tens, " +
			"hundreds and so on. To show trailing zeros, use format_number.",
		Example: `[round(2.5), round(2.675, 2), round(1250, -2)]  #=> [3, 2.68, 1300]`,
		Run:     roundWith(math.Round),
	},
	{
		Signature: "floor(x: Number, digits?: Int) -> Number",
		Aliases:   []string{"math.floor"},
		Effects:   effect.Pure,
		Summary:   "Is round, but always down.",
		Example:   `[floor(2.9), floor(-2.1), floor(0.299, 2)]  #=> [2, -3, 0.29]`,
		Run:       roundWith(math.Floor),
	},
	{
		Signature: "ceil(x: Number, digits?: Int) -> Number",
		Aliases:   []string{"math.ceil"},
		Effects:   effect.Pure,
		Summary:   "Is round, but always up.",
		Example:   `[ceil(2.1), ceil(-2.9)]  #=> [3, -2]`,
		Run:       roundWith(math.Ceil),
	},
	{
		Signature: "trunc(x: Number, digits?: Int) -> Number",
		Aliases:   []string{"math.trunc"},
		Effects:   effect.Pure,
		Summary:   "Is round, but always toward zero.",
		Example:   `[trunc(2.9), trunc(-2.9)]  #=> [2, -2]`,
		Run:       roundWith(math.Trunc),
	},
}

const (
	minDigits = -15 // so that a Float holds the unit, and any remainder, exactly
	maxDigits = 400 // more than any Float has
)

func roundWith(toWhole func(float64) float64) builtin.Func {
	return func(_ *builtin.Context, args []value.Value) (value.Value, error) {
		x := args[0]
		if args[1].IsNull() {
			if x.IsInt() {
				return x, nil
			}
			return Truncate(toWhole(x.Float()))
		}
		if args[1].Int() < minDigits {
			return value.Null(), diag.New(diag.BadArg, "digits must be at least %d, but is %d", minDigits, args[1].Int())
		}
		digits := int(min(args[1].Int(), maxDigits))
		if x.IsInt() {
			unit := int64(math.Pow10(max(-digits, 0)))
			excess := x.Int() % unit
			return value.Add(value.Int(x.Int()-excess), value.Int(unit*int64(toWhole(float64(excess)/float64(unit)))), nil)
		}
		shifted := shiftPoint(x.Float(), digits)
		if math.Abs(shifted) >= 1<<53 { // x has no digits that far down
			return x, nil
		}
		return value.Float(shiftPoint(toWhole(shifted), -digits)), nil
	}
}

// shiftPoint moves the decimal point of f as it prints. Multiplying would make 0.29 into 28.999999999999996.
func shiftPoint(f float64, places int) float64 {
	if f == 0 {
		return 0 // and never -0.0
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	shifted, _ := strconv.ParseFloat(mantissa+"e"+strconv.Itoa(power+places), 64) // infinite if out of range
	return shifted
}

// Truncate drops the fraction of f, and makes an Int of the rest.
func Truncate(f float64) (value.Value, error) {
	if f < math.MinInt64 || f >= math.MaxInt64 {
		return value.Null(), diag.New(diag.BadValue, "%s does not fit an Int (64 bits)", value.Float(f))
	}
	return value.Int(int64(f)), nil
}
