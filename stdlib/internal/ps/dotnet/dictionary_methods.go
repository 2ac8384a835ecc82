package dotnet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// An entry is what a table has, or lacks, for the first argument of a method.
type entry struct {
	table      *ps.Table
	key, value ps.Value
	found      bool
}

func keyMethod(t *ps.Type, signature string, run func(c *ps.Context, e entry, a arguments) (ps.Value, error)) {
	method(t, signature, func(c *ps.Context, table *ps.Table, a arguments) (ps.Value, error) {
		key, err := table.KeyFor(c, a[0])
		if err != nil {
			return nil, err
		}
		if key == nil {
			return nil, ps.Fail("System.ArgumentNullException", "Value cannot be null. (Parameter 'key')")
		}
		v, found := table.Get(key)
		return run(c, entry{table, key, v, found}, a)
	})
}

func (e entry) add(c *ps.Context, v ps.Value) error {
	if !e.found {
		return e.table.Store(c, e.key, v)
	}
	key, err := ps.ToString(c, e.key)
	if len(e.table.Of.Args) > 0 {
		return cmp.Or(err, ps.Fail("System.ArgumentException", "An item with the same key has already been added. Key: %s", key))
	}
	var had ps.Value
	for had = range e.table.All() {
		if ps.Key(had, e.table.MatchCase) == ps.Key(e.key, e.table.MatchCase) {
			break
		}
	}
	first, _ := ps.Text(nil, had) // without a Context nothing fails
	return cmp.Or(err, ps.Fail("System.ArgumentException", "Item has already been added. Key in dictionary: '%s'  Key being added: '%s'", first, key))
}

func defineDictionary(t *ps.Type) {
	isGeneric := strings.HasSuffix(t.Name, "`2")
	has := func(_ *ps.Context, e entry, _ arguments) (ps.Value, error) { return e.found, nil }
	if keyMethod(t, "Contains(object)", has); t != ps.OrderedType {
		keyMethod(t, "ContainsKey(object)", has)
	}
	for _, name := range []string{"Item", "get_Item"} {
		keyMethod(t, name+"(object)", func(c *ps.Context, e entry, _ arguments) (ps.Value, error) {
			if t == ps.OrderedType {
				return ps.Index(c, e.table, e.key) // which may be a position
			}
			if e.found || !isGeneric {
				return e.value, nil
			}
			key, err := ps.ToString(c, e.key)
			return nil, cmp.Or(err, ps.Fail(generic+"KeyNotFoundException", "The given key '%s' was not present in the dictionary.", key))
		})
	}
	keyMethod(t, "set_Item(object, object)", func(c *ps.Context, e entry, a arguments) (ps.Value, error) {
		return ps.Void, e.table.Store(c, e.key, a[1])
	})
	keyMethod(t, "Add(object, object)", func(c *ps.Context, e entry, a arguments) (ps.Value, error) { return ps.Void, e.add(c, a[1]) })
	keyMethod(t, "Remove(object)", func(_ *ps.Context, e entry, _ arguments) (ps.Value, error) {
		if e.table.Delete(e.key); isGeneric {
			return e.found, nil
		}
		return ps.Void, nil
	})
	method(t, "ContainsValue(object)", func(c *ps.Context, table *ps.Table, a arguments) (ps.Value, error) {
		at, err := indexOf(c, ps.Items(column{table: table}), a[0])
		return at >= 0, err
	})
	action(t, "Clear", (*ps.Table).Clear)
	method(t, "GetEnumerator()", func(c *ps.Context, table *ps.Table, _ arguments) (ps.Value, error) {
		entries := enumerate(entriesOf(table))
		entries.check = watch(table)
		return entries, reserveItems(c, 16*table.Len())
	})
	if !isGeneric {
		return
	}
	keyMethod(t, "TryGetValue(object, ref)", func(_ *ps.Context, e entry, a arguments) (ps.Value, error) {
		return attempt(a[1], e.table.Of.Element(), e.value, e.found)
	})
	for _, name := range []string{"Remove", "TryRemove"} {
		keyMethod(t, name+"(object, ref)", func(_ *ps.Context, e entry, a arguments) (ps.Value, error) {
			return attempt(a[1], e.table.Of.Element(), e.value, e.table.Delete(e.key))
		})
	}
	keyMethod(t, "TryAdd(object, object)", func(c *ps.Context, e entry, a arguments) (ps.Value, error) {
		if e.found {
			return false, nil
		}
		return true, e.add(c, a[1])
	})
}

func defineOrdered() {
	t := ps.OrderedType
	method(t, "RemoveAt(int)", func(_ *ps.Context, table *ps.Table, a arguments) (ps.Value, error) {
		if a.int(0) < 0 || a.int(0) >= table.Len() {
			return nil, badIndex()
		}
		table.Delete(column{table: table, isKeys: true}.at(a.int(0)))
		return ps.Void, nil
	})
	method(t, "Insert(int, object, object)", func(c *ps.Context, table *ps.Table, a arguments) (ps.Value, error) {
		if a.int(0) < 0 || a.int(0) > table.Len() {
			return nil, badIndex()
		}
		later := ps.Items(column{table: table, isKeys: true})[a.int(0):]
		_, found := table.Get(a[1])
		if err := (entry{table: table, key: a[1], found: found}).add(c, a[2]); err != nil {
			return nil, err
		}
		for _, key := range later {
			v, _ := table.Get(key)
			table.Delete(key)
			table.Set(key, v)
		}
		return ps.Void, c.Budget.Step(len(later))
	})
}

// definePositions adds the methods by which a SortedList is a list.
func definePositions(t *ps.Type) {
	for name, isKeys := range map[string]bool{"GetKey": true, "GetKeyAtIndex": true, "GetByIndex": false, "GetValueAtIndex": false} {
		method(t, name+"(int)", func(_ *ps.Context, table *ps.Table, a arguments) (ps.Value, error) {
			if a.int(0) < 0 || a.int(0) >= table.Len() {
				return nil, badIndex()
			}
			return column{table: table, isKeys: isKeys}.at(a.int(0)), nil
		})
	}
	keyMethod(t, "IndexOfKey(object)", func(_ *ps.Context, e entry, _ arguments) (ps.Value, error) {
		return slices.IndexFunc(ps.Items(column{table: e.table, isKeys: true}), func(key ps.Value) bool { return e.table.Order(key, e.key) == 0 }), nil
	})
}

func defineConcurrent(t *ps.Type) {
	// store takes a value, or a block that makes one.
	store := func(c *ps.Context, e entry, v ps.Value, args ...ps.Value) (_ ps.Value, err error) {
		if _, isBlock := v.(ps.Block); isBlock {
			if v, err = delegate(c, v, args...); err != nil {
				return nil, err
			}
		}
		err = e.table.Store(c, e.key, v)
		v, _ = e.table.Get(e.key)
		return v, err
	}
	keyMethod(t, "GetOrAdd(object, object)", func(c *ps.Context, e entry, a arguments) (ps.Value, error) {
		if e.found {
			return e.value, nil
		}
		return store(c, e, a[1], e.key)
	})
	keyMethod(t, "AddOrUpdate(object, object, scriptblock)", func(c *ps.Context, e entry, a arguments) (ps.Value, error) {
		if e.found {
			return store(c, e, a[2], e.key, e.value)
		}
		return store(c, e, a[1], e.key)
	})
}
