package number

import (
	"math"
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/collection"
)

const (
	keyParameter   = "key?: String | fn(T) -> (Number | Null)"
	seriesArgument = "(items: Stream<T>, " + keyParameter + ")"
)

var statistics = []*builtin.Decl{
	{
		Signature: "sum" + seriesArgument + " -> Number",
		Aliases:   []string{"math.sum"},
		Effects:   effect.Pure,
		Summary:   "Adds numbers up.",
		Detail:    "The sum is an Int unless there is a Float among them, and 0 if there are none. Rounding errors do not pile up.",
		Example: `[1, 2, null, 3] | sum  #=> 6
[{size: 0.5}, {size: 2}] | sum("size")  #=> 2.5`,
		Run: sum,
	},
	{
		Signature: "product" + seriesArgument + " -> Number",
		Aliases:   []string{"math.product"},
		Effects:   effect.Pure,
		Summary:   "Multiplies numbers together, and gives 1 if there are none.",
		Example:   `range(1, 6) | product  #=> 120`,
		Run:       product,
	},
	{
		Signature: "min(items: Stream<T> | T, ...more: Any | fn(T) -> K) -> Any",
		Aliases:   []string{"math.min"},
		Effects:   effect.Pure,
		Summary:   "Gives the smallest of an Array's items, of their keys, or of several arguments.",
		Detail:    "It orders values as sort does, skips nulls, and is an error if nothing is left. For the item that has the key, use min_by.",
		Example: `[3, 1, 2] | min  #=> 1
min(5, 2.5)  #=> 2.5
[{age: 36}, {age: 28}] | min("age")  #=> 28`,
		Run: extreme(collection.Ascending),
	},
	{
		Signature: "max(items: Stream<T> | T, ...more: Any | fn(T) -> K) -> Any",
		Aliases:   []string{"math.max"},
		Effects:   effect.Pure,
		Summary:   "Gives the largest of an Array's items, of their keys, or of several arguments.",
		Detail:    "It orders values as sort does, skips nulls, and is an error if nothing is left. For the item that has the key, use max_by.",
		Example: `["2026-01-05", "2026-03-01"] | max  #=> "2026-03-01"
max(0, -4)  #=> 0`,
		Run: extreme(collection.Descending),
	},
	{
		Signature: "avg" + seriesArgument + " -> Float",
		Aliases:   []string{"mean", "math.avg"},
		Effects:   effect.Pure,
		Summary:   "Gives the arithmetic mean of one or more numbers.",
		Example:   `[1, 2, null, 6] | avg  #=> 3.0`,
		Run:       average,
	},
	{
		Signature: "median" + seriesArgument + " -> Float",
		Aliases:   []string{"math.median"},
		Effects:   effect.Pure,
		Summary:   "Gives the middle number, or the mean of the two in the middle.",
		Example:   `[9, 1, 2, 4] | median  #=> 3.0`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return percentile(c, args[0], args[1], 50)
		},
	},
	{
		Signature: "percentile(items: Stream<T>, p: Number, " + keyParameter + ") -> Float",
		Aliases:   []string{"math.percentile"},
		Effects:   effect.Pure,
		Summary:   "Gives the number that is p percent of the way through the sorted numbers, for p from 0 to 100.",
		Detail:    "Between two numbers it interpolates linearly, as NumPy and spreadsheets do.",
		Example:   `[10, 20, 30, 40, 50] | percentile(90)  #=> 46.0`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return percentile(c, args[0], args[2], args[1].Number())
		},
	},
	{
		Signature: "variance" + seriesArgument + " -> Float",
		Aliases:   []string{"math.variance"},
		Effects:   effect.Pure,
		Summary:   "Gives the variance of a sample of two or more numbers, dividing by one less than their count.",
		Example:   `[2, 4, 6] | variance  #=> 4.0`,
		Run:       dispersion{ofSample: true}.run,
	},
	{
		Signature: "stddev" + seriesArgument + " -> Float",
		Aliases:   []string{"stdev", "math.stddev"},
		Effects:   effect.Pure,
		Summary:   "Gives the standard deviation of a sample: the square root of its variance.",
		Example:   `[2, 4, 6] | stddev  #=> 2.0`,
		Run:       dispersion{ofSample: true, root: true}.run,
	},
	{
		Signature: "pvariance" + seriesArgument + " -> Float",
		Effects:   effect.Pure,
		Summary:   "Gives the variance of a whole population, dividing by its count.",
		Example:   `[2, 6] | pvariance  #=> 4.0`,
		Run:       dispersion{}.run,
	},
	{
		Signature: "pstddev" + seriesArgument + " -> Float",
		Aliases:   []string{"pstdev"},
		Effects:   effect.Pure,
		Summary:   "Gives the standard deviation of a whole population: the square root of pvariance.",
		Example:   `[2, 6] | pstddev  #=> 2.0`,
		Run:       dispersion{root: true}.run,
	},
	{
		Signature: "mode(items: Stream<T>, key?: String | fn(T) -> K) -> Any",
		Aliases:   []string{"math.mode"},
		Effects:   effect.Pure,
		Summary:   "Gives the most common value, of any type but null; of several, the one that appears first.",
		Example:   `["b", "a", "a", "b", "c"] | mode  #=> "b"`,
		Run:       mode,
	},
	{
		Signature: "stats" + seriesArgument + " -> {count: Int, nulls: Int, sum: Number, min: Number | Null, " +
			"max: Number | Null, mean: Float | Null, median: Float | Null, stddev: Float | Null}",
		Effects: effect.Pure,
		Summary: "Summarises numbers in one Record.",
		Detail:  "count leaves out the nulls. A figure is null where there are too few numbers to have it.",
		Example: `[2, 4, null, 6] | stats  #=> {count: 3, nulls: 1, sum: 12, min: 2, max: 6, mean: 4.0, median: 4.0, stddev: 2.0}`,
		Run:     summarise,
	},
}

// eachNumber calls f with the number in each item, and counts the nulls that it skips.
func eachNumber(c *builtin.Context, items, key value.Value, f func(value.Value) error) (nulls int, err error) {
	err = collection.EachKeyed(c, items, key, func(_, n value.Value) error {
		switch {
		case n.IsNumber():
			return f(n)
		case n.IsNull():
			nulls++
			return nil
		}
		err := diag.New(diag.BadArg, "expected numbers, but found %s", value.Describe(n))
		switch {
		case n.IsString():
			return err.WithHint("turn text into numbers first, with | map(float); to join Strings, use join")
		case n.IsRecord():
			return err.WithHint(`name the field to use, as in sum("size")`)
		case n.Kind() == value.BoolKind:
			return err.WithHint("to count those that pass a test, use count(test)")
		}
		return err
	})
	return nulls, err
}

func totalOf(c *builtin.Context, items, key value.Value) (t total, err error) {
	_, err = eachNumber(c, items, key, func(n value.Value) error {
		t.add(n)
		return nil
	})
	return t, err
}

func sum(c *builtin.Context, args []value.Value) (value.Value, error) {
	t, err := totalOf(c, args[0], args[1])
	if err != nil {
		return value.Null(), err
	}
	return t.sum()
}

func average(c *builtin.Context, args []value.Value) (value.Value, error) {
	t, err := totalOf(c, args[0], args[1])
	switch {
	case err != nil:
		return value.Null(), err
	case t.count == 0:
		return value.Null(), collection.NoValues()
	}
	return value.Finite(t.mean())
}

func product(c *builtin.Context, args []value.Value) (value.Value, error) {
	result := value.Int(1)
	_, err := eachNumber(c, args[0], args[1], func(n value.Value) (err error) {
		result, err = value.Mul(result, n, c.Budget)
		return err
	})
	return result, err
}

func extreme(direction collection.Direction) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		items, key := args[0], value.Null()
		switch {
		case !slices.ContainsFunc(args, func(v value.Value) bool { return !v.IsNumber() }):
			// As in the inner loop of many an algorithm, and so with no Array made.
			best := items
			for _, n := range args[1:] {
				if order, _ := value.Compare(n, best); order != 0 && (order < 0) == (direction == collection.Ascending) {
					best = n
				}
			}
			return best, nil
		case len(args) == 1 && !items.HasItems():
			return value.Null(), diag.New(diag.BadArg, "expected an Array or several values, but got only %s", value.Describe(items))
		case len(args) == 2 && items.HasItems() && (args[1].IsString() || args[1].IsFunction()):
			key = args[1]
		case len(args) > 1:
			first, err := items.Collect(c.Budget)
			if err != nil {
				return value.Null(), err
			}
			items = value.Array(append([]value.Value{first}, args[1:]...))
		}
		_, best, err := collection.Foremost(c, items, key, direction)
		return best, err
	}
}

func percentile(c *builtin.Context, items, key value.Value, p float64) (value.Value, error) {
	if p < 0 || p > 100 {
		return value.Null(), diag.New(diag.BadArg, "p must be from 0 to 100, but is %v", p)
	}
	var numbers series
	if _, err := eachNumber(c, items, key, func(n value.Value) error { return numbers.add(n, c.Budget) }); err != nil {
		return value.Null(), err
	}
	if len(numbers) == 0 {
		return value.Null(), collection.NoValues()
	}
	slices.Sort(numbers)
	return value.Finite(numbers.percentile(p))
}

// A dispersion is one of the measures of how far numbers lie from their mean.
type dispersion struct{ ofSample, root bool }

func (d dispersion) run(c *builtin.Context, args []value.Value) (value.Value, error) {
	var numbers series
	if _, err := eachNumber(c, args[0], args[1], func(n value.Value) error { return numbers.add(n, c.Budget) }); err != nil {
		return value.Null(), err
	}
	return d.of(numbers)
}

func (d dispersion) of(numbers series) (value.Value, error) {
	divisor := len(numbers)
	switch {
	case divisor == 0:
		return value.Null(), collection.NoValues()
	case divisor == 1 && d.ofSample:
		return value.Null(), diag.New(diag.BadValue, "a sample needs at least two numbers, but there is one").
			WithHint("for a whole population, use pvariance or pstddev")
	case d.ofSample:
		divisor--
	}
	variance := numbers.squaredDeviations() / float64(divisor)
	if d.root {
		return value.Finite(math.Sqrt(variance))
	}
	return value.Finite(variance)
}

func mode(c *builtin.Context, args []value.Value) (value.Value, error) {
	counts, err := collection.CountBy(c, args[0], args[1])
	if err != nil {
		return value.Null(), err
	}
	for _, row := range counts.Items() {
		if key, _ := row.Record().Get("key"); !key.IsNull() {
			return key, nil
		}
	}
	return value.Null(), collection.NoValues()
}

var summaryShape = value.NewShape("count", "nulls", "sum", "min", "max", "mean", "median", "stddev")

func summarise(c *builtin.Context, args []value.Value) (value.Value, error) {
	var t total
	var numbers series
	var least, most, mean, median, stddev value.Value
	nulls, err := eachNumber(c, args[0], args[1], func(n value.Value) error {
		if least.IsNull() || less(n, least) {
			least = n
		}
		if most.IsNull() || less(most, n) {
			most = n
		}
		t.add(n)
		return numbers.add(n, c.Budget)
	})
	if err != nil {
		return value.Null(), err
	}
	sum, err := t.sum()
	if err != nil {
		return value.Null(), err
	}
	if t.count > 1 {
		if stddev, err = (dispersion{ofSample: true, root: true}).of(numbers); err != nil {
			return value.Null(), err
		}
	}
	if t.count > 0 {
		slices.Sort(numbers)
		mean, median = value.Float(t.mean()), value.Float(numbers.percentile(50))
	}
	return summaryShape.New(value.Int(t.count), value.Int(nulls), sum, least, most, mean, median, stddev), nil
}

// less compares two numbers exactly.
func less(a, b value.Value) bool {
	sign, _ := value.Compare(a, b)
	return sign < 0
}
