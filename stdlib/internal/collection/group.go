package collection

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var groups = []*builtin.Decl{
	{
		Signature: "group_by(items: Stream<T>, key: " + keyType + ") -> Array<{key: K, count: Int, items: Array<T>}>",
		Aliases:   []string{"group"},
		Effects:   effect.Pure,
		Summary:   "Gathers the items that have the same key, largest group first.",
		Detail:    "Groups of the same size are in the order in which their keys first appeared.",
		Example: `let rows = [{team: "b", age: 28}, {team: "a", age: 36}, {team: "a", age: 44}]
rows | group_by("team") | last  #=> {key: "b", count: 1, items: [{team: "b", age: 28}]}
rows | group_by(.team) | map(fn(g) => [g.key, avg(g.items, "age")])  #=> [["a", 40.0], ["b", 28.0]]`,
		Run: groupBy,
	},
	{
		Signature: "count_by(items: Stream<T>, key?: " + keyType + ") -> Array<{key: K, count: Int}>",
		Effects:   effect.Pure,
		Summary:   "Counts the items that have the same key, largest count first.",
		Detail: "With no key, it counts equal items. Equal counts are in the order in which their keys first appeared. " +
			"It keeps only the distinct keys, so it suits input of any size.",
		Example: `["a", "b", "b"] | count_by  #=> [{key: "b", count: 2}, {key: "a", count: 1}]
[{ok: true}, {ok: true}] | count_by("ok")  #=> [{key: true, count: 2}]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) { return CountBy(c, args[0], args[1]) },
	},
	{
		Signature: "index_by(items: Stream<T>, key: String | fn(T) -> K) -> Record",
		Effects:   effect.Pure,
		Summary:   "Makes a Record in which each item is found by its key.",
		Detail:    "A key that is a number or a Bool becomes text. It is an error for two items to have the same key.",
		Example:   `[{id: "a", n: 1}, {id: "b", n: 2}] | index_by("id") | .b  #=> {id: "b", n: 2}`,
		Run:       indexBy,
	},
	{
		Signature: "partition(items: Stream<T>, test: fn(T) -> (Bool | Null)) -> Array<Array<T>>",
		Effects:   effect.Pure,
		Summary:   "Gives two Arrays: the items that pass a test, and those that fail it.",
		Example: `let [even, odd] = range(5) | partition(fn(n) => n % 2 == 0)
odd  #=> [1, 3]`,
		Run: partition,
	},
}

var (
	groupShape = value.NewShape("key", "count", "items")
	countShape = value.NewShape("key", "count")
)

func groupBy(c *builtin.Context, args []value.Value) (value.Value, error) {
	var keys value.Set
	var members [][]value.Value
	err := EachKeyed(c, args[0], args[1], func(item, key value.Value) error {
		n, added, err := number(c, &keys, key)
		if err != nil {
			return err
		}
		if added {
			members = append(members, nil)
		}
		return Keep(c, &members[n], item)
	})
	if err != nil {
		return value.Null(), err
	}
	rows, counts := make([]value.Value, len(members)), make([]value.Value, len(members))
	for n, key := range keys.Items() {
		counts[n] = value.Int(len(members[n]))
		rows[n] = groupShape.New(key, counts[n], value.Array(members[n]))
	}
	return sorted(c, rows, counts, order{direction: Descending})
}

// CountBy is the builtin count_by.
func CountBy(c *builtin.Context, items, spec value.Value) (value.Value, error) {
	var keys value.Set
	var counts []value.Value
	err := EachKeyed(c, items, spec, func(_, key value.Value) error {
		n, added, err := number(c, &keys, key)
		if added {
			counts = append(counts, value.Int(0))
		}
		counts[n] = value.Int(counts[n].Int() + 1)
		return err
	})
	if err != nil {
		return value.Null(), err
	}
	rows := make([]value.Value, len(counts))
	for n, key := range keys.Items() {
		rows[n] = countShape.New(key, counts[n])
	}
	return sorted(c, rows, counts, order{direction: Descending})
}

func indexBy(c *builtin.Context, args []value.Value) (value.Value, error) {
	var index dictionary
	err := EachKeyed(c, args[0], args[1], func(item, key value.Value) error {
		added, err := index.set(c, key, item)
		if err == nil && !added {
			return diag.New(diag.BadValue, "two items have the key %s", key).
				WithHint("use group_by to keep them all, or unique_by first to keep one")
		}
		return err
	})
	return index.record(), err
}

func partition(c *builtin.Context, args []value.Value) (value.Value, error) {
	var passing, failing []value.Value
	test := args[1]
	err := args[0].Each(func(item value.Value) error {
		switch passed, err := c.Test(test, item); {
		case err != nil:
			return err
		case passed:
			return Keep(c, &passing, item)
		default:
			return Keep(c, &failing, item)
		}
	})
	return value.ArrayOf(value.Array(passing), value.Array(failing)), err
}
