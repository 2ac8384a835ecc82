package arith

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
)

// call works name(arguments).
func (e *zshEvaluator) call(text string) Number {
	name, inside, _ := strings.Cut(text, "(")
	inside, closed := strings.CutSuffix(inside, ")")
	if !closed {
		e.fail("')' expected")
	}
	if e.skipping || e.err != nil {
		return Number{}
	}
	var n Number
	var err error
	if f, ok := e.shell.Function(name); ok && f.Text {
		n, err = f.Call([]string{inside})
	} else if args := e.arguments(inside); e.err == nil {
		n, err = CallZsh(name, args, e.options, e.shell)
	}
	e.check(err)
	return n
}

// CallZsh calls a function that the script has defined, or one of zsh/mathfunc.
func CallZsh(name string, args []Number, options ZshOptions, shell ZshShell) (Number, error) {
	defined, isDefined := shell.Function(name)
	standard, count := mathFunction(name)
	if isDefined {
		count = [2]int{defined.Min, defined.Max}
	}
	switch {
	case !isDefined && (standard == nil || options&MathFunctions == 0):
		return Number{}, fmt.Errorf("unknown function: %s", name)
	case len(args) < count[0] || count[1] >= 0 && len(args) > count[1]:
		return Number{}, fmt.Errorf("wrong number of arguments: %s", name)
	case !isDefined:
		return standard(args), nil
	}
	texts := make([]string, len(args))
	for i, n := range args {
		texts[i] = n.String()
	}
	return defined.Call(texts)
}

func (e *zshEvaluator) arguments(inside string) (args []Number) {
	outer := e.zshScanner
	e.zshScanner = zshScanner{rest: inside}
	for e.advance(true); e.kind != end; e.advance(true) {
		if args = append(args, e.value(e.expression(assignmentLevel))); e.kind != comma && e.kind != end {
			e.expected("operator")
		}
	}
	if e.err == nil {
		e.zshScanner = outer
	}
	return args
}

// mathFunction gives a function of zsh/mathfunc, or nil, with the fewest and the most arguments that it takes.
func mathFunction(name string) (func([]Number) Number, [2]int) {
	if f := ofOneFloat(name); f != nil {
		return func(args []Number) Number { return Float(f(args[0].Float())) }, [2]int{1, 1}
	}
	if f := ofTwo(name); f != nil {
		return func(args []Number) Number { return Float(f(args[0].Float(), args[1].Float())) }, [2]int{2, 2}
	}
	switch name {
	case "abs":
		return func(args []Number) Number {
			if n := args[0]; !n.isFloat {
				return Int(max(n.Int(), -n.Int()))
			}
			return Float(math.Abs(args[0].Float()))
		}, [2]int{1, 1}
	case "int":
		return func(args []Number) Number { return Int(args[0].Int()) }, [2]int{1, 1}
	case "ilogb":
		return func(args []Number) Number { return Int(int64(math.Ilogb(args[0].Float()))) }, [2]int{1, 1}
	case "atan":
		return func(args []Number) Number {
			if len(args) == 2 {
				return Float(atan2(args[0].Float(), args[1].Float()))
			}
			return Float(atan2(args[0].Float(), 1))
		}, [2]int{1, 2}
	case "rand48":
		return func([]Number) Number { return Float(rand.Float64()) }, [2]int{} //nolint:gosec // as in Zsh, not for secrets
	}
	return nil, [2]int{}
}

func ofOneFloat(name string) func(float64) float64 {
	rough, precise := roughFunction(name), preciseFunction(name)
	if precise == nil {
		return rough
	}
	return func(x float64) float64 { return refined(rough(x), func() wide { return precise(wide{hi: x}) }, x) }
}

func roughFunction(name string) func(float64) float64 {
	return map[string]func(float64) float64{
		"acos": math.Acos, "acosh": math.Acosh, "asin": math.Asin, "asinh": math.Asinh, "atanh": math.Atanh,
		"cbrt": math.Cbrt, "ceil": math.Ceil, "cos": math.Cos, "cosh": math.Cosh, "erf": math.Erf, "erfc": math.Erfc,
		"exp": math.Exp, "expm1": math.Expm1, "fabs": math.Abs, "floor": math.Floor, "gamma": math.Gamma,
		"j0": math.J0, "j1": math.J1, "log": math.Log, "log10": math.Log10, "log1p": math.Log1p, "log2": math.Log2,
		"logb": math.Logb, "rint": math.RoundToEven, "sin": math.Sin, "sinh": math.Sinh, "sqrt": math.Sqrt,
		"tan": math.Tan, "tanh": math.Tanh, "y0": math.Y0, "y1": math.Y1,
		"float": func(x float64) float64 { return x },
		"lgamma": func(x float64) float64 {
			y, _ := math.Lgamma(x)
			return y
		},
	}[name]
}

func ofTwo(name string) func(x, y float64) float64 {
	switch name {
	case "copysign":
		return math.Copysign
	case "fmod":
		return math.Mod
	case "hypot":
		return hypot
	case "nextafter":
		return math.Nextafter
	case "ldexp", "scalb":
		return func(x, n float64) float64 { return math.Ldexp(x, int(n)) }
	case "jn":
		return func(n, x float64) float64 { return math.Jn(order(n), x) }
	case "yn":
		return func(n, x float64) float64 { return math.Yn(order(n), x) }
	}
	return nil
}

// order bounds that of a Bessel function, whose time grows with it.
func order(n float64) int { return int(max(-1e6, min(n, 1e6))) }
