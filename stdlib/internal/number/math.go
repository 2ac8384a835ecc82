package number

import (
	"cmp"
	"math"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var functions = []*builtin.Decl{
	{
		Signature: "abs(x: Number) -> Number",
		Aliases:   []string{"math.abs"},
		Effects:   effect.Pure,
		Summary:   "Gives a number without its sign.",
		Example:   `[abs(-3), abs(-2.5)]  #=> [3, 2.5]`,
		Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
			if math.Signbit(args[0].Number()) {
				return value.Neg(args[0])
			}
			return args[0], nil
		},
	},
	{
		Signature: "sign(x: Number) -> Int",
		Aliases:   []string{"math.sign"},
		Effects:   effect.Pure,
		Summary:   "Gives -1 for a negative number, 1 for a positive one and 0 for zero.",
		Example:   `[-2.5, 0, 7] | map(sign)  #=> [-1, 0, 1]`,
		Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
			return value.Int(cmp.Compare(args[0].Number(), 0)), nil
		},
	},
	{
		Signature: "clamp(x: Number, low: Number, high: Number) -> Number",
		Aliases:   []string{"math.clamp"},
		Effects:   effect.Pure,
		Summary:   "Gives x if it lies from low to high, and otherwise the nearer of the two.",
		Example:   `120 | clamp(0, 100)  #=> 100`,
		Run:       clamp,
	},
	{
		Signature: "pow(base: Number, exponent: Number) -> Number",
		Aliases:   []string{"math.pow"},
		Effects:   effect.Pure,
		Summary:   "Is base ^ exponent: an Int if both are Ints and the exponent is not negative.",
		Example:   `[pow(2, 10), pow(2, -1)]  #=> [1024, 0.5]`,
		Run:       func(_ *builtin.Context, args []value.Value) (value.Value, error) { return value.Pow(args[0], args[1]) },
	},
	{
		Signature: "sqrt(x: Number) -> Float",
		Aliases:   []string{"math.sqrt"},
		Effects:   effect.Pure,
		Summary:   "Gives the square root of a number that is not negative.",
		Example:   `sqrt(9)  #=> 3.0`,
		Run:       onFloat(math.Sqrt),
	},
	{
		Signature: "exp(x: Number) -> Float",
		Aliases:   []string{"math.exp"},
		Effects:   effect.Pure,
		Summary:   "Gives e to the power x.",
		Example:   `exp(1) | round(3)  #=> 2.718`,
		Run:       onFloat(math.Exp),
	},
	{
		Signature: "log(x: Number, base?: Number) -> Float",
		Aliases:   []string{"math.log"},
		Effects:   effect.Pure,
		Summary:   "Gives the logarithm of a positive number, to base e unless you give another.",
		Example:   `[log(1), log(125, 5)]  #=> [0.0, 3.0]`,
		Run:       logarithm,
	},
	{
		Signature: "ln(x: Number) -> Float",
		Aliases:   []string{"math.ln"},
		Effects:   effect.Pure,
		Summary:   "Gives the logarithm to base e.",
		Example:   `ln(math.e)  #=> 1.0`,
		Run:       onFloat(logIn(math.E, math.Log)),
	},
	{
		Signature: "log10(x: Number) -> Float",
		Aliases:   []string{"math.log10"},
		Effects:   effect.Pure,
		Summary:   "Gives the logarithm to base 10.",
		Example:   `log10(1000)  #=> 3.0`,
		Run:       onFloat(logIn(10, math.Log10)),
	},
	{
		Signature: "log2(x: Number) -> Float",
		Aliases:   []string{"math.log2"},
		Effects:   effect.Pure,
		Summary:   "Gives the logarithm to base 2.",
		Example:   `log2(1024)  #=> 10.0`,
		Run:       onFloat(logIn(2, math.Log2)),
	},
	{
		Signature: "math.sin(radians: Number) -> Float",
		Effects:   effect.Pure,
		Summary:   "Gives the sine of an angle.",
		Example:   `math.sin(math.pi / 2)  #=> 1.0`,
		Run:       onFloat(math.Sin),
	},
	{
		Signature: "math.cos(radians: Number) -> Float",
		Effects:   effect.Pure,
		Summary:   "Gives the cosine of an angle.",
		Example:   `math.cos(math.pi)  #=> -1.0`,
		Run:       onFloat(math.Cos),
	},
	{
		Signature: "math.tan(radians: Number) -> Float",
		Effects:   effect.Pure,
		Summary:   "Gives the tangent of an angle.",
		Example:   `math.tan(math.pi / 4) | round(6)  #=> 1.0`,
		Run:       onFloat(math.Tan),
	},
	{
		Signature: "math.asin(x: Number) -> Float",
		Effects:   effect.Pure,
		Summary:   "Gives the angle, in radians, whose sine is x, which is from -1 to 1.",
		Example:   `math.asin(1) == math.pi / 2  #=> true`,
		Run:       onFloat(math.Asin),
	},
	{
		Signature: "math.acos(x: Number) -> Float",
		Effects:   effect.Pure,
		Summary:   "Gives the angle, in radians, whose cosine is x, which is from -1 to 1.",
		Example:   `math.acos(1)  #=> 0.0`,
		Run:       onFloat(math.Acos),
	},
	{
		Signature: "math.atan(x: Number) -> Float",
		Effects:   effect.Pure,
		Summary:   "Gives the angle, in radians, whose tangent is x.",
		Example:   `4 * math.atan(1) | round(4)  #=> 3.1416`,
		Run:       onFloat(math.Atan),
	},
	{
		Signature: "math.atan2(y: Number, x: Number) -> Float",
		Effects:   effect.Pure,
		Summary:   "Gives the angle, in radians, from the x axis to the point (x, y).",
		Example:   `math.atan2(0, -1) == math.pi  #=> true`,
		Run:       onFloats(math.Atan2),
	},
	{
		Signature: "math.hypot(x: Number, y: Number) -> Float",
		Effects:   effect.Pure,
		Summary:   "Gives the distance from the origin to the point (x, y).",
		Example:   `math.hypot(3, 4)  #=> 5.0`,
		Run:       onFloats(math.Hypot),
	},
	{
		Signature: "math.pi: Float",
		Effects:   effect.Pure,
		Summary:   "Is the ratio of a circle's circumference to its diameter.",
		Example:   `math.pi  #=> 3.141592653589793`,
		Run:       constant(math.Pi),
	},
	{
		Signature: "math.e: Float",
		Effects:   effect.Pure,
		Summary:   "Is the base of natural logarithms.",
		Example:   `math.e  #=> 2.718281828459045`,
		Run:       constant(math.E),
	},
}

func constant(f float64) builtin.Func {
	return func(*builtin.Context, []value.Value) (value.Value, error) { return value.Float(f), nil }
}

// onFloat makes a builtin of a function that gives NaN where it is not defined.
func onFloat(f func(float64) float64) builtin.Func {
	return func(_ *builtin.Context, args []value.Value) (value.Value, error) {
		result := f(args[0].Number())
		if math.IsNaN(result) {
			return value.Null(), diag.New(diag.BadValue, "the result is not defined for %s", args[0])
		}
		return value.Finite(result)
	}
}

func onFloats(f func(a, b float64) float64) builtin.Func {
	return func(_ *builtin.Context, args []value.Value) (value.Value, error) {
		return value.Finite(f(args[0].Number(), args[1].Number()))
	}
}

func clamp(_ *builtin.Context, args []value.Value) (value.Value, error) {
	switch x, low, high := args[0], args[1], args[2]; {
	case less(high, low):
		return value.Null(), diag.New(diag.BadArg, "low is %s, which is more than high, %s", low, high)
	case less(x, low):
		return low, nil
	case less(high, x):
		return high, nil
	default:
		return x, nil
	}
}

func logarithm(c *builtin.Context, args []value.Value) (value.Value, error) {
	base := math.E
	if !args[1].IsNull() {
		if base = args[1].Number(); base <= 0 || base == 1 {
			return value.Null(), diag.New(diag.BadArg, "base must be positive and not 1, but is %s", args[1])
		}
	}
	return onFloat(logIn(base, func(x float64) float64 { return math.Log(x) / math.Log(base) }))(c, args)
}

// logIn makes a logarithm exact for the powers of its base, so that floor(log10(1000)) is 3.
func logIn(base float64, log func(float64) float64) func(float64) float64 {
	return func(x float64) float64 {
		if x <= 0 {
			return math.NaN()
		}
		result := log(x)
		if whole := math.Round(result); math.Abs(whole-result) < 1e-9 && math.Pow(base, whole) == x {
			return whole + 0 // and never -0.0
		}
		return result
	}
}
