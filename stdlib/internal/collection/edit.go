package collection

import (
	"slices"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var edits = []*builtin.Decl{
	{
		Signature: "push(items: Array<T>, item: T, ...more: T) -> Array<T>",
		Aliases:   []string{"arr.push"},
		Effects:   effect.Pure,
		Summary:   "Gives the Array with more items at its end.",
		Detail:    "The argument stays as it is. To change a variable, write xs += [item].",
		Example:   `[1, 2] | push(3)  #=> [1, 2, 3]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return args[0].Extended(args[1:], c.Budget)
		},
	},
	{
		Signature: "concat(items: Stream<T> | String, ...more: Stream<T> | String) -> Stream<T> | String",
		Aliases:   []string{"arr.concat"},
		Effects:   effect.Pure,
		Summary:   "Joins Arrays, or Strings, end to end.",
		Example: `[1] | concat([2, 3], [4])  #=> [1, 2, 3, 4]
concat("a", "b")  #=> "ab"`,
		Run: concat,
	},
	{
		Signature: "insert(items: Array<T>, index: Int, item: T) -> Array<T>",
		Effects:   effect.Pure,
		Summary:   "Gives the Array with an item put before the one at an index.",
		Detail:    "A negative index counts from the end, and the Array's length adds the item at the end.",
		Example:   `["a", "c"] | insert(1, "b")  #=> ["a", "b", "c"]`,
		Run:       insert,
	},
	{
		Signature: "remove_at(items: Array<T>, index: Int) -> Array<T>",
		Effects:   effect.Pure,
		Summary:   "Gives the Array without the item at an index.",
		Example:   `["a", "b", "c"] | remove_at(-1)  #=> ["a", "b"]`,
		Run:       removeAt,
	},
	{
		Signature: "reverse(items: Array<T> | String) -> Array<T> | String",
		Aliases:   []string{"arr.reverse"},
		Effects:   effect.Pure,
		Summary:   "Gives the items of an Array, or the code points of a String, last first.",
		Example: `[1, 2, 3] | reverse  #=> [3, 2, 1]
"héllo" | reverse  #=> "olléh"`,
		Run: reverse,
	},
}

func concat(c *builtin.Context, args []value.Value) (value.Value, error) {
	streams := false
	for _, part := range args {
		if part.IsString() != args[0].IsString() {
			return value.Null(), diag.New(diag.BadArg, "cannot join %s and %s", value.Describe(args[0]), value.Describe(part)).
				WithHint("give only Arrays or only Strings; push adds one item to an Array")
		}
		streams = streams || part.Kind() == value.StreamKind
	}
	if streams {
		return chain(args).Value(), nil
	}
	joined := args[0]
	for _, part := range args[1:] {
		var err error
		if joined, err = value.Add(joined, part, c.Budget); err != nil {
			return value.Null(), err
		}
	}
	return joined, nil
}

func chain(sources []value.Value) value.Stream {
	return func(yield sink) error {
		for _, source := range sources {
			if err := source.Each(yield); err != nil {
				return err
			}
		}
		return nil
	}
}

func insert(c *builtin.Context, args []value.Value) (value.Value, error) {
	items := args[0].Items()
	at, inside := value.Position(args[1].Int(), len(items))
	if !inside && args[1].Int() != int64(len(items)) {
		return value.Null(), value.Missing(args[0], args[1], c.Runes)
	}
	return joinSlices(c, items[:at], args[2:3], items[at:])
}

func removeAt(c *builtin.Context, args []value.Value) (value.Value, error) {
	items := args[0].Items()
	at, inside := value.Position(args[1].Int(), len(items))
	switch {
	case !inside:
		return value.Null(), value.Missing(args[0], args[1], c.Runes)
	case at == 0: // the ends need no copy, so a loop that empties a queue or a stack is linear
		return args[0].SubArray(1, len(items)), nil
	case at == len(items)-1:
		return args[0].SubArray(0, at), nil
	}
	return joinSlices(c, items[:at], nil, items[at+1:])
}

func joinSlices(c *builtin.Context, before, middle, after []value.Value) (value.Value, error) {
	if err := c.Budget.Reserve((len(before) + len(middle) + len(after)) * value.Size); err != nil {
		return value.Null(), err
	}
	return value.Array(slices.Concat(before, middle, after)), nil
}

func reverse(c *builtin.Context, args []value.Value) (value.Value, error) {
	if args[0].IsArray() {
		items, err := args[0].Gather(c.Budget)
		slices.Reverse(items)
		return value.Array(items), err
	}
	text := args[0].Str()
	if err := c.Budget.Reserve(2 * len(text)); err != nil {
		return value.Null(), err
	}
	reversed := make([]byte, len(text))
	for text != "" {
		_, size := utf8.DecodeRuneInString(text)
		copy(reversed[len(text)-size:], text[:size])
		text = text[size:]
	}
	return value.String(string(reversed)), nil
}
