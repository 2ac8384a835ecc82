package collection

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var sets = []*builtin.Decl{
	{
		Signature: "unique(items: Stream<T>) -> Stream<T>",
		Aliases:   []string{"arr.unique"},
		Effects:   effect.Pure,
		Summary:   "Drops every item that equals an earlier one.",
		Example:   `[2, 1, 2, 3, 1] | unique  #=> [2, 1, 3]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return stream(distinct(c, args[0], value.Null()))
		},
	},
	{
		Signature: "unique_by(items: Stream<T>, key: " + keyType + ") -> Stream<T>",
		Effects:   effect.Pure,
		Summary:   "Keeps the first item for each key.",
		Example:   `["a", "bb", "c"] | unique_by(len)  #=> ["a", "bb"]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return stream(distinct(c, args[0], args[1]))
		},
	},
	{
		Signature: "uniq(items: Stream<T>) -> Stream<T>",
		Effects:   effect.Pure,
		Summary:   "Drops every item that equals the one just before it.",
		Example:   `[1, 1, 2, 1] | uniq  #=> [1, 2, 1]`,
		Run:       uniq,
	},
	{
		Signature: "union(items: Stream<T>, other: Stream<T>) -> Stream<T>",
		Effects:   effect.Pure,
		Summary:   "Gives the distinct items that are in either Array, in the order in which they first appear.",
		Example:   `[3, 1] | union([1, 2])  #=> [3, 1, 2]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return stream(distinct(c, chain(args).Value(), value.Null()))
		},
	},
	{
		Signature: "intersection(items: Stream<T>, other: Array<T>) -> Stream<T>",
		Effects:   effect.Pure,
		Summary:   "Gives the distinct items that are also in the other Array.",
		Example:   `[3, 1, 2, 1] | intersection([1, 3])  #=> [3, 1]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return byMembership(c, args[0], args[1], true)
		},
	},
	{
		Signature: "difference(items: Stream<T>, other: Array<T>) -> Stream<T>",
		Effects:   effect.Pure,
		Summary:   "Gives the distinct items that are not in the other Array.",
		Example:   `[3, 1, 2, 2] | difference([1])  #=> [3, 2]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			return byMembership(c, args[0], args[1], false)
		},
	},
}

func distinct(c *builtin.Context, items, spec value.Value) value.Stream {
	return func(yield sink) error {
		var seen value.Set
		return EachKeyed(c, items, spec, func(item, key value.Value) error {
			if _, added, err := number(c, &seen, key); err != nil || !added {
				return err
			}
			return yield(item)
		})
	}
}

func uniq(c *builtin.Context, args []value.Value) (value.Value, error) {
	items, previous := args[0], value.Unset()
	return stream(func(yield sink) error {
		return Walk(c, items, func(item value.Value) error {
			if value.Equal(item, previous) {
				return nil
			}
			previous = item
			return yield(item)
		})
	})
}

func byMembership(c *builtin.Context, items, other value.Value, wanted bool) (value.Value, error) {
	var members value.Set
	err := Walk(c, other, func(item value.Value) error {
		_, _, err := number(c, &members, item)
		return err
	})
	if err != nil {
		return value.Null(), err
	}
	kept := value.Stream(func(yield sink) error {
		return Walk(c, items, func(item value.Value) error {
			if _, found := members.Find(item); found != wanted {
				return nil
			}
			return yield(item)
		})
	})
	return stream(distinct(c, kept.Value(), value.Null()))
}
