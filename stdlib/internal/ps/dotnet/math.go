package dotnet

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func defineMath() {
	t := staticClass("System.Math")
	t.Constant("PI", math.Pi)
	t.Constant("E", math.E)
	t.Constant("Tau", 2*math.Pi)
	for name, f := range map[string]func(float64) float64{
		"Sqrt": math.Sqrt, "Cbrt": math.Cbrt, "Exp": math.Exp, "Log": math.Log, "Log2": math.Log2, "Log10": log10,
		"Sin": math.Sin, "Cos": math.Cos, "Tan": math.Tan, "Asin": math.Asin, "Acos": math.Acos, "Atan": math.Atan,
		"Sinh": math.Sinh, "Cosh": math.Cosh, "Tanh": math.Tanh, "Asinh": math.Asinh, "Acosh": math.Acosh, "Atanh": math.Atanh,
	} {
		function(t, name+"(double)", func(a arguments) float64 { return f(a.double(0)) })
	}
	for name, f := range map[string]func(x, y float64) float64{
		"Pow": power, "Atan2": math.Atan2, "IEEERemainder": math.Remainder, "CopySign": math.Copysign,
		"Log": func(x, base float64) float64 { return math.Log(x) / math.Log(base) },
	} {
		function(t, name+"(double, double)", func(a arguments) float64 { return f(a.double(0), a.double(1)) })
	}
	enumeration("System.MidpointRounding", false, "ToEven", "AwayFromZero", "ToZero", "ToNegativeInfinity", "ToPositiveInfinity")
	defineRounding(t, "object")
	defineMagnitudes(t, "object")
	for _, of := range []*ps.Type{ps.IntType, ps.LongType, ps.DoubleType, ps.DecimalType} {
		if defineMagnitudes(of, of.Name); of == ps.DoubleType || of == ps.DecimalType {
			defineRounding(of, of.Name)
		}
	}
	for name, op := range map[string]byte{"Add": '+', "Subtract": '-', "Multiply": '*', "Divide": '/', "Remainder": '%'} {
		static(ps.DecimalType, name+"(decimal, decimal)", func(c *ps.Context, a arguments) (ps.Value, error) { return ps.Arithmetic(c, op, a[0], a[1]) })
	}
	function(t, "BigMul(int, int)", func(a arguments) int64 { return int64(a.int(0)) * int64(a.int(1)) })
	static(t, "DivRem(long, long, ref?)", func(_ *ps.Context, a arguments) (ps.Value, error) {
		x, y := a[0].(int64), a[1].(int64)
		if y == 0 {
			return nil, ps.Fail("System.DivideByZeroException", "Attempted to divide by zero.")
		}
		if !a.has(2) {
			return newTuple(valueTupleType, nil, ps.Integer(x/y), ps.Integer(x%y)), nil
		}
		return ps.Integer(x / y), a[2].(*ps.Ref).Set(ps.Integer(x % y))
	})
}

func defineRounding(t *ps.Type, operand string) {
	for name, how := range map[string]ps.Rounding{"Floor": ps.Down, "Ceiling": ps.Up, "Truncate": ps.ToZero} {
		static(t, name+"("+operand+")", func(c *ps.Context, a arguments) (ps.Value, error) { return round(c, a[0], 0, how) })
	}
	static(t, "Round("+operand+", int?, MidpointRounding?)", func(c *ps.Context, a arguments) (ps.Value, error) {
		return round(c, a[0], a.int(1), ps.Rounding(a.enum(2)))
	})
}

func defineMagnitudes(t *ps.Type, operand string) {
	of := func(count int) string { return "(" + strings.Repeat(operand+", ", count-1) + operand + ")" }
	numeric(t, "Abs"+of(1), absolute)
	numeric(t, "Sign"+of(1), func(c *ps.Context, a arguments) (ps.Value, error) { return ps.Compare(c, a[0], 0, true) })
	numeric(t, "Max"+of(2), func(c *ps.Context, a arguments) (ps.Value, error) { return slices.MaxFunc(a, inOrder(c)), nil })
	numeric(t, "Min"+of(2), func(c *ps.Context, a arguments) (ps.Value, error) { return slices.MinFunc(a, inOrder(c)), nil })
	numeric(t, "Clamp"+of(3), func(c *ps.Context, a arguments) (ps.Value, error) {
		if inOrder(c)(a[1], a[2]) > 0 {
			return nil, ps.Fail("System.ArgumentException", "'%v' cannot be greater than %v.", a[1], a[2])
		}
		slices.SortFunc(a, inOrder(c))
		return a[1], nil
	})
}

// log10 is exact for powers of ten, which scripts count digits with.
func log10(x float64) float64 {
	y := math.Log10(x)
	if whole := math.Round(y); math.Abs(whole) < 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return y
}

// power rounds only once where it can, as the C library does.
func power(x, y float64) float64 {
	const precision, limit = 256, 1 << 12
	if y != math.Trunc(y) || math.Abs(y) > limit || x == 0 || x-x != 0 {
		return math.Pow(x, y)
	}
	result, base := big.NewFloat(1).SetPrec(precision), big.NewFloat(x).SetPrec(precision)
	for n := int(math.Abs(y)); n > 0; n >>= 1 {
		if n&1 == 1 {
			result.Mul(result, base)
		}
		base.Mul(base, base)
	}
	if y < 0 {
		result.Quo(big.NewFloat(1), result)
	}
	f, _ := result.Float64()
	return f
}

// numeric adds a function that has an overload for each type of number. PowerShell picks it by the first
// number, unless two ints outweigh that, so that Max(0, 1.5) is 2.
func numeric(t *ps.Type, signature string, run func(*ps.Context, arguments) (ps.Value, error)) {
	static(t, signature, func(c *ps.Context, a arguments) (v ps.Value, err error) {
		to := ps.DoubleType
		if i := slices.IndexFunc(a, ps.IsNumber); i >= 0 {
			to = ps.TypeOf(a[i])
		}
		if len(a) == 3 && ps.TypeOf(a[1]) == ps.IntType && ps.TypeOf(a[2]) == ps.IntType {
			to = ps.IntType
		}
		for i := range a {
			if a[i], err = ps.Convert(c, a[i], to); err != nil {
				return nil, err
			}
		}
		return run(c, a)
	})
}

func inOrder(c *ps.Context) func(a, b ps.Value) int {
	return func(a, b ps.Value) int { return ps.Order(c, a, b, true) }
}

func absolute(c *ps.Context, a arguments) (ps.Value, error) {
	if f, ok := a[0].(float64); ok {
		return math.Abs(f), nil
	}
	if ps.Order(c, a[0], 0, true) >= 0 {
		return a[0], nil
	}
	opposite, err := ps.Negate(c, a[0])
	if err == nil {
		opposite, err = ps.Convert(c, opposite, ps.TypeOf(a[0]))
	}
	if err != nil {
		return nil, ps.Fail("System.OverflowException", "Negating the minimum value of a twos complement number is invalid.")
	}
	return opposite, nil
}

func round(c *ps.Context, v ps.Value, places int, how ps.Rounding) (ps.Value, error) {
	if how < ps.ToEven || how > ps.Up {
		return nil, ps.Fail("System.ArgumentException", "The value '%d' is not valid for this usage of the type MidpointRounding. (Parameter 'mode')", how)
	}
	if t := ps.TypeOf(v); ps.IsNumber(v) && t != ps.DoubleType && t != ps.FloatType {
		d, err := ps.Convert(c, v, ps.DecimalType)
		if places < 0 || places > 28 {
			return nil, outOfRange("decimals", "Decimal can only round to between 0 and 28 digits of precision.")
		}
		return d.(ps.Decimal).Round(places, how), err
	}
	f, err := ps.ToDouble(c, v)
	if places < 0 || places > 15 {
		return nil, outOfRange("digits", "Rounding digits must be between 0 and 15, inclusive.")
	}
	if math.Abs(f) >= 1e16 {
		return f, err
	}
	toWhole, unit := [...]func(float64) float64{math.RoundToEven, math.Round, math.Trunc, math.Floor, math.Ceil}[how], math.Pow10(places)
	return toWhole(f*unit) / unit, err
}
