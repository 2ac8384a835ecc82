package collection

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// keyType is the type of an argument that [KeyOf] reads.
const keyType = "String | Array<String> | fn(T) -> K"

// A Key gives the part of an item that it is sorted, grouped, joined or added up by.
type Key func(item value.Value) (value.Value, error)

// KeyOf reads a field name, an Array of them or a Function. With null, an item is its own key.
func KeyOf(c *builtin.Context, spec value.Value) Key {
	switch spec.Kind() {
	case value.FunctionKind:
		return func(item value.Value) (value.Value, error) { return apply(c, spec, item) }
	case value.StringKind:
		return fieldKey(spec.Str())
	case value.ArrayKind:
		return fieldsKey(fieldNames(spec))
	default:
		return func(item value.Value) (value.Value, error) { return item, nil }
	}
}

func fieldKey(name string) Key {
	cache := &value.FieldCache{Name: name}
	return func(item value.Value) (value.Value, error) {
		if !item.IsRecord() {
			return value.Null(), diag.New(diag.BadArg, "cannot read the field %s of %s", value.Key(name), value.Describe(item)).
				WithHint("a field name suits only Records; for other items, give a function")
		}
		if place := cache.Find(item.Record()); place != nil {
			return *place, nil
		}
		err := value.NoField(item, name)
		if len(err.DidYouMean) == 0 {
			err = err.WithHint("%s, in a function: fn(row) => row[%s] ?? null", err.Hint, value.Quote(name))
		}
		return value.Null(), err
	}
}

func fieldsKey(names []string) Key {
	keys, parts := make([]Key, len(names)), make([]value.Value, len(names))
	for i, name := range names {
		keys[i] = fieldKey(name)
	}
	return func(item value.Value) (_ value.Value, err error) {
		for i, key := range keys {
			if parts[i], err = key(item); err != nil {
				return value.Null(), err
			}
		}
		return value.ArrayOf(parts...), nil
	}
}

// fieldNames lists the Strings among specs, and within those that are Arrays.
func fieldNames(specs ...value.Value) []string {
	var names []string
	for _, spec := range specs {
		switch {
		case spec.IsString():
			names = append(names, spec.Str())
		case spec.IsArray():
			names = append(names, fieldNames(spec.Items()...)...)
		}
	}
	return names
}

// EachKeyed calls f with every item and the key that spec gives it.
func EachKeyed(c *builtin.Context, items, spec value.Value, f func(item, key value.Value) error) error {
	keyOf := KeyOf(c, spec)
	return Walk(c, items, func(item value.Value) error {
		key, err := keyOf(item)
		if err != nil {
			return err
		}
		return f(item, key)
	})
}

// setEntrySize is about what a [value.Set] takes for each value.
const setEntrySize = 96

// number adds v to a Set, and asks the budget for the room.
func number(c *builtin.Context, set *value.Set, v value.Value) (n int, added bool, err error) {
	if n, added = set.Add(v); added {
		size := setEntrySize
		if v.IsString() {
			size += len(v.Str())
		}
		err = c.Budget.Reserve(size)
	}
	return n, added, err
}
