package collection

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var parts = []*builtin.Decl{
	{
		Signature: "take(items: Stream<T>, n: Int) -> Stream<T>",
		Aliases:   []string{"arr.take"},
		Effects:   effect.Pure,
		Summary:   "Gives the first n items, and stops the stages before it once it has them.",
		Example:   `range(1G) | take(3)  #=> [0, 1, 2]`,
		Run:       take,
	},
	{
		Signature: "skip(items: Stream<T>, n: Int) -> Stream<T>",
		Effects:   effect.Pure,
		Summary:   "Gives all but the first n items.",
		Example:   `["header", "a", "b"] | skip(1)  #=> ["a", "b"]`,
		Run:       skip,
	},
	{
		Signature: "take_while(items: Stream<T>, test: fn(T) -> (Bool | Null)) -> Stream<T>",
		Effects:   effect.Pure,
		Summary:   "Gives the items before the first that fails a test.",
		Example:   `[1, 2, 9, 3] | take_while(fn(n) => n < 5)  #=> [1, 2]`,
		Run:       takeWhile,
	},
	{
		Signature: "skip_while(items: Stream<T>, test: fn(T) -> (Bool | Null)) -> Stream<T>",
		Effects:   effect.Pure,
		Summary:   "Gives the items from the first that fails a test.",
		Example:   `[1, 2, 9, 3] | skip_while(fn(n) => n < 5)  #=> [9, 3]`,
		Run:       skipWhile,
	},
	{
		Signature: "first(items: Stream<T> | String, which?: Int | fn(T) -> (Bool | Null)) -> T | Array<T> | String | Null",
		Aliases:   []string{"arr.first"},
		Effects:   effect.Pure,
		Summary:   "Gives the first item, the first that passes a test, or an Array of the first n.",
		Detail:    "It is null when there is no such item. The items of a String are its code points, and n of them are a String.",
		Example: `[3, 8, 9] | first  #=> 3
[3, 8, 9] | first(fn(n) => n > 5)  #=> 8
[3, 8, 9] | first(2)  #=> [3, 8]
[] | first  #=> null`,
		Run: first,
	},
	{
		Signature: "last(items: Stream<T> | String, which?: Int | fn(T) -> (Bool | Null)) -> T | Array<T> | String | Null",
		Aliases:   []string{"arr.last"},
		Effects:   effect.Pure,
		Summary:   "Gives the last item, the last that passes a test, or an Array of the last n.",
		Detail:    "It is null when there is no such item. The items of a String are its code points, and n of them are a String.",
		Example: `[3, 8, 9] | last  #=> 9
[3, 8, 9] | last(fn(n) => n < 9)  #=> 8
"main.go" | last(2)  #=> "go"`,
		Run: last,
	},
	{
		Signature: "slice(items: Array<T> | String, start: Int, end?: Int) -> Array<T> | String",
		Aliases:   []string{"arr.slice"},
		Effects:   effect.Pure,
		Summary:   "Gives the part from start up to, but not including, end, as items[start:end] does.",
		Detail:    "A negative index counts from the end, and one past either end stops there.",
		Example: `[1, 2, 3, 4] | slice(1, 3)  #=> [2, 3]
"hello" | slice(-3)  #=> "llo"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return value.Slice(args[0], args[1], args[2], c.Runes)
		},
	},
	{
		Signature: "chunk(items: Stream<T>, size: Int) -> Stream<Array<T>>",
		Aliases:   []string{"arr.chunk"},
		Effects:   effect.Pure,
		Summary:   "Cuts the items into Arrays of a size, the last of which may be shorter.",
		Example:   `range(5) | chunk(2)  #=> [[0, 1], [2, 3], [4]]`,
		Run:       chunk,
	},
	{
		Signature: "window(items: Stream<T>, size: Int) -> Stream<Array<T>>",
		Effects:   effect.Pure,
		Summary:   "Gives every run of that many neighbouring items.",
		Example:   `[10, 13, 19] | window(2) | map(fn(w) => w[1] - w[0])  #=> [3, 6]`,
		Run:       window,
	},
}

func take(_ *builtin.Context, args []value.Value) (value.Value, error) {
	items := args[0]
	left, err := Count(args[1], "n", 0)
	if err != nil || left == 0 {
		return value.ArrayOf(), err
	}
	return stream(func(yield sink) error {
		return items.EachWhile(func(item value.Value) (bool, error) {
			left--
			return left > 0, yield(item)
		})
	})
}

func skip(_ *builtin.Context, args []value.Value) (value.Value, error) {
	items := args[0]
	left, err := Count(args[1], "n", 0)
	if err != nil {
		return value.Null(), err
	}
	return stream(func(yield sink) error {
		return items.Each(func(item value.Value) error {
			if left > 0 {
				left--
				return nil
			}
			return yield(item)
		})
	})
}

func takeWhile(c *builtin.Context, args []value.Value) (value.Value, error) {
	items, test := args[0], args[1]
	return stream(func(yield sink) error {
		return items.EachWhile(func(item value.Value) (bool, error) {
			if passed, err := c.Test(test, item); !passed {
				return false, err
			}
			return true, yield(item)
		})
	})
}

func skipWhile(c *builtin.Context, args []value.Value) (value.Value, error) {
	items, test, skipping := args[0], args[1], true
	return stream(func(yield sink) error {
		return items.Each(func(item value.Value) (err error) {
			if skipping {
				if skipping, err = c.Test(test, item); skipping || err != nil {
					return err
				}
			}
			return yield(item)
		})
	})
}

func first(c *builtin.Context, args []value.Value) (value.Value, error) {
	items, which := args[0], args[1]
	if which.IsInt() {
		if _, err := Count(which, "n", 0); err != nil {
			return value.Null(), err
		}
		if items.IsString() {
			return value.Slice(items, value.Null(), which, c.Runes)
		}
		taken, err := take(c, args)
		if err != nil {
			return value.Null(), err
		}
		return taken.Collect(c.Budget)
	}
	if items.IsString() {
		return codePoint(c, items, 0, which)
	}
	var found value.Value
	err := items.EachWhile(func(item value.Value) (bool, error) {
		passed, err := passes(c, which, item)
		if passed {
			found = item
		}
		return !passed, err
	})
	return found, err
}

func last(c *builtin.Context, args []value.Value) (value.Value, error) {
	items, which := args[0], args[1]
	switch {
	case which.IsInt():
		return lastFew(c, items, which)
	case items.IsString():
		return codePoint(c, items, -1, which)
	case items.IsArray() && which.IsNull():
		item, _, err := value.Lookup(items, value.Int(-1), c.Runes)
		return item, err
	}
	var found value.Value
	err := items.Each(func(item value.Value) error {
		passed, err := passes(c, which, item)
		if passed {
			found = item
		}
		return err
	})
	return found, err
}

func lastFew(c *builtin.Context, items, count value.Value) (value.Value, error) {
	n, err := Count(count, "n", 0)
	if err != nil {
		return value.Null(), err
	}
	if items.Kind() == value.StreamKind {
		var recent []value.Value
		if err := items.Each(func(item value.Value) error { return slide(c, &recent, item, n) }); err != nil {
			return value.Null(), err
		}
		return value.ArrayOf(recent...), nil
	}
	length, _ := value.Len(items, c.Runes)
	return value.Slice(items, value.Int(max(int64(length)-n, 0)), value.Null(), c.Runes)
}

// slide adds item to recent, which keeps only the latest few.
func slide(c *builtin.Context, recent *[]value.Value, item value.Value, size int64) error {
	err := Keep(c, recent, item)
	if int64(len(*recent)) > size {
		*recent = (*recent)[1:]
	}
	return err
}

// passes applies a test that may be absent.
func passes(c *builtin.Context, test, item value.Value) (bool, error) {
	if test.IsNull() {
		return true, nil
	}
	return c.Test(test, item)
}

func codePoint(c *builtin.Context, text value.Value, index int, test value.Value) (value.Value, error) {
	if !test.IsNull() {
		return value.Null(), notInText(test)
	}
	item, found, err := value.Lookup(text, value.Int(index), c.Runes)
	if !found {
		return value.Null(), err
	}
	return item, nil
}

func notInText(sought value.Value) error {
	return diag.New(diag.BadArg, "cannot search a String with %s", value.Describe(sought)).
		WithHint(`give a String to look for, or make an Array first with | lines or | split("")`)
}

func chunk(c *builtin.Context, args []value.Value) (value.Value, error) {
	items := args[0]
	size, err := Count(args[1], "size", 1)
	if err != nil {
		return value.Null(), err
	}
	return stream(func(yield sink) error {
		var pending []value.Value
		err := items.Each(func(item value.Value) error {
			if err := Keep(c, &pending, item); err != nil || int64(len(pending)) < size {
				return err
			}
			full := value.ArrayOf(pending...)
			pending = pending[:0]
			return yield(full)
		})
		if err != nil || len(pending) == 0 {
			return err
		}
		return yield(value.ArrayOf(pending...))
	})
}

func window(c *builtin.Context, args []value.Value) (value.Value, error) {
	items := args[0]
	size, err := Count(args[1], "size", 1)
	if err != nil {
		return value.Null(), err
	}
	return stream(func(yield sink) error {
		var recent []value.Value
		return items.Each(func(item value.Value) error {
			if err := slide(c, &recent, item, size); err != nil || int64(len(recent)) < size {
				return err
			}
			if err := c.Budget.Reserve(len(recent) * value.Size); err != nil {
				return err
			}
			return yield(value.ArrayOf(recent...))
		})
	})
}
