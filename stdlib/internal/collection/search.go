package collection

import (
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var searches = []*builtin.Decl{
	{
		Signature: "len(v: Stream<T> | String | Record) -> Int",
		Aliases:   []string{"length", "arr.len", "str.len"},
		Effects:   effect.Pure,
		Summary:   "Counts the items of an Array, the code points of a String or the fields of a Record.",
		Example:   `[len([1, 2, 3]), len("héllo"), len({a: 1})]  #=> [3, 5, 1]`,
		Run:       length,
	},
	{
		Signature: "count(items: Stream<T> | String, ...sought: T | fn(T) -> (Bool | Null)) -> Int",
		Effects:   effect.Pure,
		Summary:   "Counts the items that pass one test or equal one value, or all of them.",
		Detail:    "In a String, it counts the places where another String occurs, without overlaps.",
		Example: `[3, 8, 9] | count(fn(n) => n > 5)  #=> 2
[1, null, null] | count(null)  #=> 2
"banana" | count("an")  #=> 2`,
		Run: count,
	},
	{
		Signature: "any(items: Stream<T>, test?: fn(T) -> (Bool | Null)) -> Bool",
		Aliases:   []string{"arr.any"},
		Effects:   effect.Pure,
		Summary:   "Says whether some item passes a test or, with no test, is true.",
		Example:   `[1, 2, 3] | any(fn(n) => n > 2)  #=> true`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			found, err := someIs(c, args[0], args[1], true)
			return value.Bool(found), err
		},
	},
	{
		Signature: "all(items: Stream<T>, test?: fn(T) -> (Bool | Null)) -> Bool",
		Aliases:   []string{"arr.all"},
		Effects:   effect.Pure,
		Summary:   "Says whether every item passes a test or, with no test, is true.",
		Example: `[1, 2, 3] | all(fn(n) => n > 2)  #=> false
[] | all  #=> true`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			found, err := someIs(c, args[0], args[1], false)
			return value.Bool(!found), err
		},
	},
	{
		Signature: "contains(whole: String | Stream<T> | Record, sought: Any) -> Bool",
		Aliases:   []string{"arr.contains", "str.contains"},
		Effects:   effect.Pure,
		Summary:   "Says whether a String has a part, an Array an item or a Record a key, as `sought in whole` does.",
		Example: `"hello" | contains("ell")  #=> true
[1, 2] | contains(3)  #=> false`,
		Run: contains,
	},
	{
		Signature: "index_of(items: Stream<T> | String, sought: T | fn(T) -> (Bool | Null), from: Int = 0) -> Int | Null",
		Effects:   effect.Pure,
		Summary:   "Gives the index of the first item that equals a value or passes a test, or where a String first has a part.",
		Detail:    "It is null when there is none, and never -1, which would index the last item. The search starts at the index from.",
		Example: `["a", "b"] | index_of("b")  #=> 1
[3, 8, 9] | index_of(fn(n) => n > 5)  #=> 1
"key=value" | index_of(":")  #=> null`,
		Run: indexOf,
	},
	{
		Signature: "last_index_of(items: Stream<T> | String, sought: T | fn(T) -> (Bool | Null)) -> Int | Null",
		Effects:   effect.Pure,
		Summary:   "Is index_of for the last match.",
		Example:   `"a.tar.gz" | last_index_of(".")  #=> 5`,
		Run:       lastIndexOf,
	},
}

func length(c *builtin.Context, args []value.Value) (value.Value, error) {
	if n, ok := value.Len(args[0], c.Runes); ok {
		return value.Int(n), nil
	}
	var n int64
	err := args[0].Each(func(value.Value) error {
		n++
		return nil
	})
	return value.Int(n), err
}

// matches calls sought if it is a Function, and otherwise compares item with it.
func matches(c *builtin.Context, sought, item value.Value) (bool, error) {
	if sought.IsFunction() {
		return c.Test(sought, item)
	}
	return value.Equal(sought, item), nil
}

func count(c *builtin.Context, args []value.Value) (value.Value, error) {
	items := args[0]
	sought, given, err := lastArgument("count", args, 1)
	switch {
	case err != nil:
		return value.Null(), err
	case !given:
		return length(c, args)
	case items.IsString() && sought.IsString():
		return value.Int(strings.Count(items.Str(), sought.Str())), nil
	case items.IsString():
		return value.Null(), notInText(sought)
	}
	var n int64
	err = Walk(c, items, func(item value.Value) error {
		matched, err := matches(c, sought, item)
		if matched {
			n++
		}
		return err
	})
	return value.Int(n), err
}

// someIs reports whether the test gives the wanted answer for some item. With no test, an item is its own answer.
func someIs(c *builtin.Context, items, test value.Value, wanted bool) (found bool, err error) {
	err = items.EachWhile(func(item value.Value) (_ bool, err error) {
		if !test.IsNull() {
			if item, err = c.Call(test, item); err != nil {
				return false, err
			}
		}
		answer, err := item.Truth()
		found = answer == wanted
		return !found, err
	})
	return found, err
}

func contains(_ *builtin.Context, args []value.Value) (value.Value, error) {
	whole, sought := args[0], args[1]
	if whole.Kind() != value.StreamKind {
		found, err := value.Contains(whole, sought)
		return value.Bool(found), err
	}
	found := false
	err := whole.EachWhile(func(item value.Value) (bool, error) {
		found = value.Equal(item, sought)
		return !found, nil
	})
	return value.Bool(found), err
}

func indexOf(c *builtin.Context, args []value.Value) (value.Value, error) {
	items, sought := args[0], args[1]
	from, err := Count(args[2], "from", 0)
	if err != nil {
		return value.Null(), err
	}
	if items.IsString() {
		return indexInText(c, items.Str(), sought, from, strings.Index)
	}
	var found value.Value
	index := int64(-1)
	err = items.EachWhile(func(item value.Value) (bool, error) {
		if index++; index < from {
			return true, nil
		}
		matched, err := matches(c, sought, item)
		if matched {
			found = value.Int(index)
		}
		return !matched, err
	})
	return found, err
}

func lastIndexOf(c *builtin.Context, args []value.Value) (value.Value, error) {
	items, sought := args[0], args[1]
	if items.IsString() {
		return indexInText(c, items.Str(), sought, 0, strings.LastIndex)
	}
	var found value.Value
	var index int64
	err := Walk(c, items, func(item value.Value) error {
		matched, err := matches(c, sought, item)
		if matched {
			found = value.Int(index)
		}
		index++
		return err
	})
	return found, err
}

// indexInText searches text from a code point on, and answers in code points.
func indexInText(c *builtin.Context, text string, sought value.Value, from int64, search func(s, part string) int) (value.Value, error) {
	if !sought.IsString() {
		return value.Null(), notInText(sought)
	}
	if from > 0 && from > int64(c.Runes.Count(text)) {
		return value.Null(), nil
	}
	rest := text[c.Runes.Offset(text, int(from)):]
	offset := search(rest, sought.Str())
	if offset < 0 {
		return value.Null(), nil
	}
	return value.Int(from + int64(utf8.RuneCountInString(rest[:offset]))), nil
}
