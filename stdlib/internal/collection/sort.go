package collection

import (
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/textio"
)

var sorts = []*builtin.Decl{
	{
		Signature: `sort(items: Array<T> | String, order: "asc" | "desc" | "-r" = "asc") -> Array<T>`,
		Aliases:   []string{"arr.sort"},
		Slip:      builtin.Slip{Kind: value.FunctionKind, Hint: "to sort by a key, write sort_by(key)"},
		Effects:   effect.Pure,
		Summary:   "Puts numbers, Strings, Bools or Arrays in order.",
		Detail: `Strings are ordered by their bytes, and Arrays item by item. Nulls come last in either order, ` +
			`and other mixed types are an error. "-r" means "desc". Given a String, it sorts the lines.`,
		Example: `[3, null, 1.5, 2] | sort  #=> [1.5, 2, 3, null]
["a", "c", "b"] | sort("desc")  #=> ["c", "b", "a"]`,
		Run: sortItems,
	},
	{
		Signature: `sort_by(items: Array<T>, key: ` + keyType + `, order: "asc" | "desc" | Array<"asc" | "desc"> = "asc") -> Array<T>`,
		Aliases:   []string{"arr.sort_by"},
		Effects:   effect.Pure,
		Summary:   "Puts items in the order of their keys, as sort orders those.",
		Detail: "A function gets one item and gives its key; it does not compare two. Items with equal keys keep their order. " +
			"To sort by several columns, make the key an Array; order may then be an Array too, with an order for each.",
		Example: `["bb", "a", "ccc"] | sort_by(len, "desc")  #=> ["ccc", "bb", "a"]
let rows = [{team: "b", age: 28}, {team: "a", age: 36}, {team: "a", age: 45}]
rows | sort_by("age") | .age  #=> [28, 36, 45]
rows | sort_by(["team", "age"], ["asc", "desc"]) | .age  #=> [45, 36, 28]`,
		Run: sortBy,
	},
	{
		Signature: "min_by(items: Stream<T>, key: " + keyType + ") -> T",
		Effects:   effect.Pure,
		Summary:   "Gives the first item with the smallest key.",
		Detail:    "Items whose key is null are skipped, and it is an error if none is left.",
		Example:   `["bb", "a", "c"] | min_by(len)  #=> "a"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			item, _, err := Foremost(c, args[0], args[1], Ascending)
			return item, err
		},
	},
	{
		Signature: "max_by(items: Stream<T>, key: " + keyType + ") -> T",
		Effects:   effect.Pure,
		Summary:   "Gives the first item with the largest key.",
		Detail:    "Items whose key is null are skipped, and it is an error if none is left.",
		Example:   `[{name: "a", size: 1}, {name: "b", size: 9}] | max_by("size")  #=> {name: "b", size: 9}`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			item, _, err := Foremost(c, args[0], args[1], Descending)
			return item, err
		},
	},
}

func sortItems(c *builtin.Context, args []value.Value) (value.Value, error) {
	items := args[0]
	if items.IsString() {
		var lines []value.Value
		err := textio.EachLine(strings.NewReader(items.Str()), c.Budget, func(line []byte) error {
			return Keep(c, &lines, value.String(string(line)))
		})
		if err != nil {
			return value.Null(), err
		}
		items = value.Array(lines)
	}
	return sorted(c, items.Items(), items.Items(), orderOf(args[1]))
}

func sortBy(c *builtin.Context, args []value.Value) (value.Value, error) {
	items, order := args[0], orderOf(args[2])
	keys, err := value.Grow(nil, len(items.Items()), c.Budget)
	if err != nil {
		return value.Null(), err
	}
	err = EachKeyed(c, items, args[1], func(_, key value.Value) error {
		keys = append(keys, key)
		return order.fits(key)
	})
	if err != nil {
		return value.Null(), err
	}
	return sorted(c, items.Items(), keys, order)
}

// Foremost finds the item that sorting by the key would put first, but for those whose key is null.
func Foremost(c *builtin.Context, items, spec value.Value, direction Direction) (best, bestKey value.Value, err error) {
	err = EachKeyed(c, items, spec, func(item, key value.Value) error {
		sign, err := order{direction: direction}.compare(key, bestKey, 0)
		if sign < 0 {
			best, bestKey = item, key
		}
		return err
	})
	if err == nil && bestKey.IsNull() {
		err = NoValues()
	}
	return best, bestKey, err
}

// NoValues makes the error for a question that has no answer without at least one value.
func NoValues() *diag.Error {
	return diag.New(diag.BadValue, "there are no values: the Array is empty or gives only nulls").
		WithHint("for a default, write try { … } catch { 0 }")
}
