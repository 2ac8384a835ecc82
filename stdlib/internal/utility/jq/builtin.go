package jq

import (
	_ "embed"
	"math"
	"strings"
	"sync"

	"github.com/itchyny/gojq"
)

//go:embed prelude.jq
var prelude string

// A native is a builtin with one result for each combination of its arguments' values.
type native func(m *machine, in value, args array) (value, error)

var natives = sync.OnceValue(func() map[signature]native {
	all := map[signature]native{
		{"type", 0}:     func(_ *machine, v value, _ array) (value, error) { return typeOf(v), nil },
		{"infinite", 0}: func(*machine, value, array) (value, error) { return math.Inf(1), nil },
		{"nan", 0}:      func(*machine, value, array) (value, error) { return math.NaN(), nil },
		{"error", 1}:    func(_ *machine, _ value, args array) (value, error) { return nil, &thrown{args[0]} },
		{"length", 0}:   length, {"keys", 0}: keys(true), {"keys_unsorted", 0}: keys(false), {"has", 1}: has, {"contains", 1}: contains,
		{"add", 0}: sum, {"flatten", 1}: flatten, {"setpath", 2}: setPath, {"delpaths", 1}: deletePaths,
		{"_sort_by", 1}: sortBy(false), {"_group_by", 1}: sortBy(true), {"_min_by", 1}: extreme(false), {"_max_by", 1}: extreme(true),
		{"format", 1}: format, {"tonumber", 0}: toNumber, {"join", 1}: join, {"split", 1}: split, {"implode", 0}: implode,
		{"test", 2}: test, {"_match", 2}: match, {"_between", 2}: between,
		{"now", 0}: now, {"mktime", 0}: mktime, {"strptime", 1}: strptime,
		{"gmtime", 0}: breakTime(false), {"localtime", 0}: breakTime(true), {"strftime", 1}: strftime(false), {"strflocaltime", 1}: strftime(true),
		{"input", 0}: input, {"input_filename", 0}: inputName, {"input_line_number", 0}: inputLine,
		{"debug", 0}: debug, {"stderr", 0}: toStderr, {"halt", 0}: halt, {"halt_error", 1}: halt,
	}
	addTextFunctions(all)
	for name, f := range map[string]func(float64) float64{
		"floor": math.Floor, "ceil": math.Ceil, "round": math.Round, "trunc": math.Trunc, "rint": math.RoundToEven, "fabs": math.Abs,
		"sqrt": math.Sqrt, "cbrt": math.Cbrt, "exp": math.Exp, "exp2": math.Exp2, "exp10": func(x float64) float64 { return math.Pow(10, x) },
		"log": math.Log, "log2": math.Log2, "log10": log10, "logb": math.Logb, "log1p": math.Log1p, "expm1": math.Expm1, "tgamma": math.Gamma,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
	} {
		all[signature{name, 0}] = func(_ *machine, v value, _ array) (value, error) {
			if x, ok := v.(float64); ok {
				return f(x), nil
			}
			return nil, wrongType(v, "number required")
		}
	}
	for name, f := range map[string]func(x, y float64) float64{
		"pow": math.Pow, "atan2": math.Atan2, "fmod": math.Mod, "hypot": math.Hypot, "fmin": math.Min, "fmax": math.Max,
	} {
		all[signature{name, 2}] = func(_ *machine, _ value, args array) (value, error) {
			if x, y, ok := both[float64](args[0], args[1]); ok {
				return f(x, y), nil
			}
			return nil, wrongTypes(args[0], args[1], "must be numbers")
		}
	}
	return all
})

// log10 is exact for powers of ten, as C's is and Go's is not.
func log10(x float64) float64 {
	y := math.Log10(x)
	if n := math.Round(y); math.Pow10(whole(n)) == x {
		return n
	}
	return y
}

func (c *compiler) builtin(name signature, args []filter, s *scope) filter {
	if run := c.control(name, args); run != nil {
		return run
	} else if compute := natives()[name]; compute != nil {
		return c.apply(args, compute)
	} else if fn := c.fromPrelude(name); fn != nil {
		return invoke(fn, args, s.frames)
	}
	return c.fail("%s/%d is not defined", name.name, name.arity)
}

func (c *compiler) fromPrelude(name signature) *function {
	if fn := c.prelude[name]; fn != nil {
		return fn
	}
	prefix := "def " + name.name
	for line := range strings.Lines(prelude) {
		if rest, ok := strings.CutPrefix(line, prefix); !ok || rest[0] != ':' && rest[0] != '(' {
			continue
		}
		if q, err := gojq.Parse(line); err == nil && len(q.FuncDefs[0].Args) == name.arity {
			c.prelude[name] = &function{}
			c.define(c.prelude[name], q.FuncDefs[0], &scope{})
			break
		}
	}
	return c.prelude[name]
}

// control gives the builtins that run their arguments as they see fit, or keep a path.
func (m *machine) control(name signature, args []filter) filter {
	switch name {
	case signature{"empty", 0}:
		return empty
	case signature{"select", 1}:
		return choose(args[0], identity, empty)
	case signature{"recurse", 1}:
		return m.recurse(args[0])
	case signature{"range", 3}:
		return m.count(args)
	case signature{"limit", 2}:
		return limit(args[0], args[1])
	case signature{"inputs", 0}:
		return m.remainingInputs
	case signature{"path", 1}:
		return func(f *frame, in item, emit sink) error {
			return m.eachPath(args[0], f, in.value, func(path array) error { return emit(in.made(path)) })
		}
	case signature{"getpath", 1}:
		return func(f *frame, in item, emit sink) error {
			return args[0].each(f, in.value, func(path value) error {
				found, err := m.follow(in, path)
				if err != nil {
					return err
				}
				return emit(found)
			})
		}
	}
	return nil
}
