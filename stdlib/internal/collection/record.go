package collection

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var records = []*builtin.Decl{
	{
		Signature: "keys(record: Record) -> Array<String>",
		Aliases:   []string{"arr.keys"},
		Effects:   effect.Pure,
		Summary:   "Lists the keys of a Record, in order.",
		Example:   `keys({b: 1, a: 2})  #=> ["b", "a"]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			record := args[0].Record()
			return value.Strings(record.Keys()), c.Budget.Reserve(record.Len() * value.Size)
		},
	},
	{
		Signature: "values(record: Record) -> Array<Any>",
		Aliases:   []string{"arr.values"},
		Effects:   effect.Pure,
		Summary:   "Lists the values of a Record, in order.",
		Example:   `values({b: 1, a: 2})  #=> [1, 2]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			record := args[0].Record()
			return value.ArrayOf(record.Values()...), c.Budget.Reserve(record.Len() * value.Size)
		},
	},
	{
		Signature: "entries(record: Record) -> Array<{key: String, value: Any}>",
		Aliases:   []string{"to_entries"},
		Effects:   effect.Pure,
		Summary:   "Lists the fields of a Record as rows.",
		Detail:    "To loop over a Record, write `for {key, value} in entries(r)`.",
		Example:   `{a: 1, b: 9} | entries | max_by("value")  #=> {key: "b", value: 9}`,
		Run:       entries,
	},
	{
		Signature: "from_entries(entries: Stream<Record | Array>) -> Record",
		Effects:   effect.Pure,
		Summary:   "Makes a Record of {key, value} rows or [key, value] pairs.",
		Detail:    "A key that is a number or a Bool becomes text. A key that repeats keeps its last value.",
		Example: `[{key: "a", value: 1}] | from_entries  #=> {a: 1}
zip(["x", "y"], [1, 2]) | from_entries  #=> {x: 1, y: 2}`,
		Run: fromEntries,
	},
	{
		Signature: "map_values(record: Record, f: fn(Any) -> Any) -> Record",
		Effects:   effect.Pure,
		Summary:   "Gives the Record with each value replaced by what a function returns for it.",
		Example:   `{a: 1, b: 2} | map_values(fn(n) => n * 10)  #=> {a: 10, b: 20}`,
		Run:       mapValues,
	},
	{
		Signature: "merge(record: Record, ...others: Record) -> Record",
		Effects:   effect.Pure,
		Summary:   "Combines Records; where they have the same key, the last one's value wins.",
		Example:   `{a: 1, b: 2} | merge({b: 3, c: 4})  #=> {a: 1, b: 3, c: 4}`,
		Run:       merge,
	},
	{
		Signature: "deep_merge(record: Record, ...others: Record) -> Record",
		Effects:   effect.Pure,
		Summary:   "Is merge, except that two Records under the same key are merged in turn.",
		Detail:    "Arrays are replaced, like any other value.",
		Example:   `{db: {host: "a", port: 1}} | deep_merge({db: {port: 2}})  #=> {db: {host: "a", port: 2}}`,
		Run:       deepMerge,
	},
	{
		Signature: "get(v: Record | Array, key: String | Int | Array<String | Int>, default?: Any) -> Any",
		Effects:   effect.Pure,
		Summary:   "Gives the value at a key, an index or a path of them, or else the default.",
		Detail:    "As with ??, the default stands in for a value that is null as well as for one that is missing.",
		Example: `{a: 1} | get("b", 0)  #=> 0
{users: [{name: "Ada"}]} | get(["users", 0, "name"])  #=> "Ada"`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			v, _, err := follow(c, args[0], args[1])
			if v.IsNull() {
				return args[2], err
			}
			return v, err
		},
	},
	{
		Signature: "has(v: Record | Array, key: String | Int | Array<String | Int>) -> Bool",
		Effects:   effect.Pure,
		Summary:   "Says whether there is a value, even a null one, at a key, an index or a path of them.",
		Detail:    "To ask whether an Array holds an item, use contains.",
		Example: `{a: null} | has("a")  #=> true
{a: {b: 1}} | has(["a", "c"])  #=> false`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			_, found, err := follow(c, args[0], args[1])
			return value.Bool(found), err
		},
	},
}

var entryShape = value.NewShape("key", "value")

func entries(c *builtin.Context, args []value.Value) (value.Value, error) {
	record := args[0].Record()
	const entrySize = 5 * value.Size
	if err := c.Budget.Reserve(record.Len() * entrySize); err != nil {
		return value.Null(), err
	}
	rows := make([]value.Value, 0, record.Len())
	for key, v := range record.All() {
		rows = append(rows, entryShape.New(value.String(key), v))
	}
	return value.Array(rows), nil
}

func fromEntries(c *builtin.Context, args []value.Value) (value.Value, error) {
	var fields dictionary
	err := Walk(c, args[0], func(entry value.Value) error {
		key, v, ok := splitEntry(entry)
		if !ok {
			return diag.New(diag.BadArg, "an entry must be {key, value} or [key, value], not %s", entry).
				WithHint("make pairs first, as in | map([.name, .size])")
		}
		_, err := fields.set(c, key, v)
		return err
	})
	return fields.record(), err
}

func splitEntry(entry value.Value) (key, v value.Value, ok bool) {
	switch {
	case entry.IsArray() && len(entry.Items()) == 2:
		return entry.Items()[0], entry.Items()[1], true
	case entry.IsRecord():
		key, hasKey := entry.Record().Get("key")
		v, hasValue := entry.Record().Get("value")
		return key, v, hasKey && hasValue
	}
	return key, v, false
}

// A dictionary builds a Record whose keys come from data. The zero value is empty.
type dictionary struct{ owned value.Value }

var emptyShape = value.NewShape()

func (d *dictionary) set(c *builtin.Context, key, v value.Value) (added bool, err error) {
	if !key.IsString() && !key.IsNumber() && key.Kind() != value.BoolKind {
		return false, diag.New(diag.BadArg, "a Record's key must be a String, a number or a Bool, not %s", value.Describe(key))
	}
	name, err := value.ToText(key, c.Budget)
	if err != nil {
		return false, err
	}
	if d.owned.IsNull() {
		if d.owned, err = emptyShape.New().Own(c.Budget); err != nil {
			return false, err
		}
	}
	record := d.owned.Record()
	before := record.Len()
	place, err := record.Place(name, c.Budget)
	if err != nil {
		return false, err
	}
	v.Freeze()
	*place = v
	return record.Len() > before, nil
}

func (d *dictionary) record() value.Value {
	if d.owned.IsNull() {
		return emptyShape.New()
	}
	d.owned.Freeze()
	return d.owned
}

// writableCopy copies a Record. Freeze the copy when it is finished.
func writableCopy(c *builtin.Context, record value.Value) (value.Value, error) {
	record.Pin() // or an owned one would be returned as it is
	defer record.Unpin()
	return record.Own(c.Budget)
}

func mapValues(c *builtin.Context, args []value.Value) (value.Value, error) {
	f := args[1]
	result, err := writableCopy(c, args[0])
	if err != nil {
		return value.Null(), err
	}
	values := result.Record().Values()
	for i, v := range values {
		if values[i], err = apply(c, f, v); err != nil {
			return value.Null(), err
		}
	}
	result.Freeze()
	return result, nil
}

func merge(c *builtin.Context, args []value.Value) (value.Value, error) {
	return mergeWith(c, args[0], args[1:], func(_, later value.Value) (value.Value, error) { return later, nil })
}

func deepMerge(c *builtin.Context, args []value.Value) (value.Value, error) {
	depth := 0
	var combine func(earlier, later value.Value) (value.Value, error)
	combine = func(earlier, later value.Value) (value.Value, error) {
		switch {
		case !earlier.IsRecord() || !later.IsRecord():
			return later, nil
		case depth == value.MaxDepth:
			return value.Null(), value.TooDeep()
		}
		depth++
		merged, err := mergeWith(c, earlier, []value.Value{later}, combine)
		depth--
		return merged, err
	}
	return mergeWith(c, args[0], args[1:], combine)
}

// mergeWith lets combine settle each field of others, given what base has there or else null.
func mergeWith(
	c *builtin.Context, base value.Value, others []value.Value, combine func(earlier, later value.Value) (value.Value, error),
) (value.Value, error) {
	result, err := writableCopy(c, base)
	if err != nil {
		return value.Null(), err
	}
	for _, other := range others {
		for key, later := range other.Record().All() {
			place, err := result.Record().Place(key, c.Budget)
			if err != nil {
				return value.Null(), err
			}
			if *place, err = combine(*place, later); err != nil {
				return value.Null(), err
			}
		}
	}
	result.Freeze()
	return result, nil
}

// follow takes one step, or an Array of steps, into v. A null on the way has nothing in it.
func follow(c *builtin.Context, v, path value.Value) (_ value.Value, found bool, err error) {
	steps := []value.Value{path}
	if path.IsArray() {
		steps = path.Items()
	}
	for _, step := range steps {
		switch {
		case v.IsNull():
			return value.Null(), false, nil
		case v.IsArray() && step.IsString():
			return value.Null(), false, value.NoField(v, step.Str())
		}
		if v, found, err = value.Lookup(v, step, c.Runes); !found {
			return value.Null(), false, err
		}
	}
	return v, true, nil
}
