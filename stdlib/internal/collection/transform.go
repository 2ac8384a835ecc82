package collection

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var transforms = []*builtin.Decl{
	{
		Signature: "range(start: Int, end?: Int, step: Int = 1) -> Stream<Int>",
		Aliases:   []string{"arr.range"},
		Effects:   effect.Pure,
		Summary:   "Counts from start up to, but not including, end.",
		Detail:    "range(n) counts from 0 up to n. A negative step counts down.",
		Example: `range(3)  #=> [0, 1, 2]
range(2, 5)  #=> [2, 3, 4]
range(10, 0, -4)  #=> [10, 6, 2]`,
		Run: countRange,
	},
	{
		Signature: "map(items: Stream<T>, f: fn(T) -> U) -> Stream<U>",
		Aliases:   []string{"arr.map"},
		Slip:      builtin.Slip{Kind: value.RecordKind, Hint: "for the fields of a Record, write entries | map(…), or map_values(…)"},
		Effects:   effect.Pure,
		Summary:   "Gives what a function returns for each item.",
		Example: `[1, 2, 3] | map(fn(n) => n * 2)  #=> [2, 4, 6]
[{size: 2048}] | map(.size // 1024)  #=> [2]`,
		Run: mapItems,
	},
	{
		Signature: "par_map(items: Array<T>, f: fn(T) -> U, workers?: Int) -> Array<U>",
		Effects:   effect.Pure,
		Summary:   "Is map with the calls made in parallel, and the results kept in order.",
		Detail: "There is a worker for each core unless you ask for 1 to 1024; more suit work that mostly waits. " +
			"Each call sees a snapshot of the variables that f captured. If calls fail, the earliest item's error is raised.",
		Example: `range(4) | par_map(fn(n) => n * n)  #=> [0, 1, 4, 9]`,
		Run:     parallelMap,
	},
	{
		Signature: "where(items: Stream<T>, test: fn(T) -> (Bool | Null)) -> Stream<T>",
		Aliases:   []string{"filter", "arr.filter"},
		Effects:   effect.Pure,
		Summary:   "Keeps the items that pass a test.",
		Example: `range(6) | where(fn(n) => n % 2 == 1)  #=> [1, 3, 5]
[{age: 36}, {age: 28}] | where(.age > 30)  #=> [{age: 36}]`,
		Run: where,
	},
	{
		Signature: "each(items: Stream<T>, f: fn(T) -> Any) -> Stream<T>",
		Effects:   effect.Pure,
		Summary:   "Calls a function on each item as it passes, and gives the items unchanged.",
		Detail:    "A program prints its last value, so end one with a for loop rather than with each.",
		Example:   `[1, 2] | each(fn(n) => assert(n > 0)) | sum  #=> 3`,
		Run:       each,
	},
	{
		Signature: "flat_map(items: Stream<T>, f: fn(T) -> (Array<U> | U)) -> Stream<U>",
		Effects:   effect.Pure,
		Summary:   "Is map followed by flatten.",
		Example:   `[1, 2] | flat_map(fn(n) => [n, n * 10])  #=> [1, 10, 2, 20]`,
		Run:       flatMap,
	},
	{
		Signature: "flatten(items: Stream<Any>, depth: Int = 1) -> Stream<Any>",
		Aliases:   []string{"arr.flatten"},
		Effects:   effect.Pure,
		Summary:   "Replaces each item that is an Array with its own items, to the given depth.",
		Example: `[[1, 2], 3, [[4]]] | flatten  #=> [1, 2, 3, [4]]
[[1, [2, [3]]]] | flatten(2)  #=> [1, 2, [3]]`,
		Run: flatten,
	},
	{
		Signature: "enumerate(items: Stream<T>, start: Int = 0) -> Stream<{index: Int, value: T}>",
		Effects:   effect.Pure,
		Summary:   "Numbers the items.",
		Example:   `["a", "b"] | enumerate(1)  #=> [{index: 1, value: "a"}, {index: 2, value: "b"}]`,
		Run:       enumerate,
	},
	{
		Signature: "zip(items: Stream<T>, other: Stream<U>, ...more: Stream<V>) -> Stream<Array<T | U | V>>",
		Aliases:   []string{"arr.zip"},
		Effects:   effect.Pure,
		Summary:   "Pairs the items that have the same index, until the shortest Array ends.",
		Example:   `zip([1, 2, 3], ["a", "b"])  #=> [[1, "a"], [2, "b"]]`,
		Run:       zip,
	},
	{
		Signature: "reduce(items: Stream<T>, f: fn(A, T) -> A, ...initial: A) -> A",
		Aliases:   []string{"arr.reduce"},
		Effects:   effect.Pure,
		Summary:   "Combines the items into one value, by calling f with the result so far and the next item.",
		Detail:    "Give one initial value, which may be null, or none to start from the first item.",
		Example: `[1, 2, 3] | reduce(fn(total, n) => total + n, 10)  #=> 16
["a", "b"] | reduce(fn(path, part) => "${path}/${part}")  #=> "a/b"`,
		Run: reduce,
	},
}

func countRange(_ *builtin.Context, args []value.Value) (value.Value, error) {
	start, end, step := int64(0), args[0].Int(), args[2].Int()
	if !args[1].IsNull() {
		start, end = end, args[1].Int()
	}
	if step == 0 {
		return value.Null(), diag.New(diag.BadArg, "the step of a range cannot be zero")
	}
	return stream(func(yield sink) error {
		for n, fits := start, true; fits && (step > 0 && n < end || step < 0 && n > end); n, fits = value.AddInts(n, step) {
			if err := yield(value.Int(n)); err != nil {
				return err
			}
		}
		return nil
	})
}

func mapItems(c *builtin.Context, args []value.Value) (value.Value, error) {
	items, f := args[0], args[1]
	return stream(func(yield sink) error {
		return items.Each(func(item value.Value) error {
			result, err := apply(c, f, item)
			if err != nil {
				return err
			}
			return yield(result)
		})
	})
}

func parallelMap(c *builtin.Context, args []value.Value) (value.Value, error) {
	const maxWorkers = 1024
	items, f, workers := args[0], args[1], 0
	if asked := args[2]; !asked.IsNull() {
		if asked.Int() < 1 || asked.Int() > maxWorkers {
			return value.Null(), diag.New(diag.BadArg, "workers must be from 1 to %d, but is %d", maxWorkers, asked.Int())
		}
		workers = int(asked.Int())
	}
	results, err := c.Thread.Parallel(f, items.Items(), workers)
	return value.Array(results), err
}

func where(c *builtin.Context, args []value.Value) (value.Value, error) {
	items, test := args[0], args[1]
	return stream(func(yield sink) error {
		return items.Each(func(item value.Value) error {
			if passed, err := c.Test(test, item); !passed {
				return err
			}
			return yield(item)
		})
	})
}

func each(c *builtin.Context, args []value.Value) (value.Value, error) {
	items, f := args[0], args[1]
	return stream(func(yield sink) error {
		return items.Each(func(item value.Value) error {
			if _, err := c.Call(f, item); err != nil {
				return err
			}
			return yield(item)
		})
	})
}

func flatMap(c *builtin.Context, args []value.Value) (value.Value, error) {
	mapped, err := mapItems(c, args)
	if err != nil {
		return value.Null(), err
	}
	return flatten(c, []value.Value{mapped, value.Int(1)})
}

func flatten(c *builtin.Context, args []value.Value) (value.Value, error) {
	items := args[0]
	limit, err := Count(args[1], "depth", 0)
	if err != nil {
		return value.Null(), err
	}
	return stream(func(yield sink) error {
		var depth int64
		var visit sink
		visit = func(item value.Value) error {
			switch {
			case depth == limit || !item.IsArray():
				return yield(item)
			case depth == value.MaxDepth:
				return value.TooDeep()
			}
			depth++
			err := Walk(c, item, visit)
			depth--
			return err
		}
		return items.Each(visit)
	})
}

var numberedShape = value.NewShape("index", "value")

func enumerate(_ *builtin.Context, args []value.Value) (value.Value, error) {
	items, next, fits := args[0], args[1].Int(), true
	return stream(func(yield sink) error {
		return items.Each(func(item value.Value) error {
			if !fits {
				return value.Overflow()
			}
			numbered := numberedShape.New(value.Int(next), item)
			next, fits = value.AddInts(next, 1)
			return yield(numbered)
		})
	})
}

func zip(_ *builtin.Context, args []value.Value) (value.Value, error) {
	return stream(func(yield sink) error {
		others := make([]*value.Iterator, len(args)-1)
		for i, other := range args[1:] {
			others[i] = other.Iterate()
			defer others[i].Close()
		}
		tuple := make([]value.Value, len(args))
		return args[0].EachWhile(func(item value.Value) (more bool, err error) {
			tuple[0] = item
			for i, other := range others {
				if tuple[i+1], more, err = other.Next(); !more {
					return false, err
				}
			}
			return true, yield(value.ArrayOf(tuple...))
		})
	})
}

func reduce(c *builtin.Context, args []value.Value) (value.Value, error) {
	items, f := args[0], args[1]
	result, started, err := lastArgument("reduce", args, 2)
	if err != nil {
		return value.Null(), err
	}
	total := builtin.Total{Value: result}
	err = items.Each(func(item value.Value) error {
		if started {
			return c.Thread.Fold(f, &total, item)
		}
		total.Value, started = item, true
		return nil
	})
	if err == nil && !started {
		err = diag.New(diag.BadValue, "there are no items to reduce").WithHint("give an initial value: reduce(f, 0)")
	}
	return total.Value, err
}

// lastArgument reads one that is declared as a rest argument, so that null differs from leaving it out.
func lastArgument(name string, args []value.Value, position int) (arg value.Value, given bool, err error) {
	switch len(args) {
	case position:
		return value.Null(), false, nil
	case position + 1:
		return args[position], true, nil
	}
	return value.Null(), false, builtin.WrongCount(name, position, position+1, false, len(args))
}
