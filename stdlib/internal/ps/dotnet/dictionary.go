package dotnet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	entryType = &ps.Type{Name: collections + "DictionaryEntry", Base: ps.ValueTypeType}
	pairType  = &ps.Type{Name: generic + "KeyValuePair`2", Base: ps.ValueTypeType}
)

// NewEntry makes a DictionaryEntry.
func NewEntry(key, v ps.Value) *ps.Object {
	return ps.NewObject(entryType, "Name", key, "Key", key, "Value", v)
}

func entriesOf(table *ps.Table) *ps.Array {
	entries, of := ps.NewArray(), table.Of.Args
	for key, v := range table.All() {
		if len(of) == 0 {
			entries.Items = append(entries.Items, NewEntry(key, v))
		} else {
			entries.Items = append(entries.Items, ps.NewObject(ps.Instance(pairType, of...), "Key", key, "Value", v))
		}
	}
	return entries
}

// A column is the Keys or the Values of a table, and follows its changes.
type column struct {
	of     *ps.Type
	table  *ps.Table
	isKeys bool
}

func (col column) Type() *ps.Type { return col.of }
func (col column) Len() int       { return col.table.Len() }

func (col column) Each(f func(ps.Value) error) error {
	changes := col.table.Changes
	for key, v := range col.table.All() {
		if col.isKeys {
			v = key
		}
		if err := f(v); err != nil {
			return err
		}
		if col.table.Changes != changes {
			return ps.Modified()
		}
	}
	return nil
}

func defineDictionaries() {
	ps.Register(entryType, pairType)
	constructor(entryType, "new(object, object)", func(_ *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) { return NewEntry(a[0], a[1]), nil })
	constructor(pairType, "new(object, object)", func(_ *ps.Context, t *ps.Type, a arguments) (ps.Value, error) {
		return ps.NewObject(t, "Key", a[0], "Value", a[1]), nil
	})
	for _, t := range []*ps.Type{entryType, pairType} {
		query(t, "ToString()", func(pair *ps.Object, _ arguments) string {
			return "[" + partsText(field(pair, "Key"), field(pair, "Value")) + "]"
		})
	}
	sorted := []*ps.Type{{Name: generic + "SortedDictionary`2"}, {Name: collections + "SortedList"}, {Name: generic + "SortedList`2"}}
	concurrent := &ps.Type{Name: collections + "Concurrent.ConcurrentDictionary`2"}
	for _, t := range append(sorted, concurrent) {
		t.Interfaces = ps.DictionaryType.Interfaces
		ps.Register(t)
	}
	for _, t := range append(sorted, concurrent, ps.HashtableType, ps.OrderedType, ps.DictionaryType) {
		constructor(t, "new(object?, object?)", func(c *ps.Context, of *ps.Type, a arguments) (ps.Value, error) {
			return newDictionary(c, of, slices.Contains(sorted, t), a)
		})
		keys, values := defineColumn(t, "KeyCollection"), defineColumn(t, "ValueCollection")
		fixed(t, "IsReadOnly", false, "IsFixedSize", false, "IsSynchronized", false)
		property(t, "Keys", func(table *ps.Table) column { return column{keys, table, true} })
		property(t, "Values", func(table *ps.Table) column { return column{values, table, false} })
		property(t, "Count", (*ps.Table).Len)
		defineDictionary(t)
	}
	for _, t := range []*ps.Type{ps.HashtableType, sorted[1]} {
		query(t, "Clone()", func(table *ps.Table, _ arguments) *ps.Table { return table.Clone() })
	}
	function(ps.HashtableType, "Synchronized(hashtable)", func(a arguments) ps.Value { return a[0] })
	defineOrdered()
}

func field(o *ps.Object, name string) ps.Value {
	v, _ := o.Get(name)
	return v
}

func defineColumn(owner *ps.Type, name string) *ps.Type {
	t := &ps.Type{Name: owner.Name + "+" + name, Interfaces: []*ps.Type{ps.CollectionType}}
	defineCollection(t)
	if owner == ps.HashtableType { // there, the items answer to these
		return t
	}
	find := func(col column, v ps.Value) int {
		matchCase := col.table.MatchCase || !col.isKeys
		return slices.IndexFunc(ps.Items(col), func(item ps.Value) bool { return ps.Key(item, matchCase) == ps.Key(v, matchCase) })
	}
	query(t, "IndexOf(object)", func(col column, a arguments) int { return find(col, a[0]) })
	query(t, "Contains(object)", func(col column, a arguments) bool {
		_, isKey := col.table.Get(a[0])
		return col.isKeys && isKey || !col.isKeys && find(col, a[0]) >= 0
	})
	return t
}

// newDictionary makes one that, unlike a literal, matches case unless a comparer says otherwise.
func newDictionary(c *ps.Context, t *ps.Type, isSorted bool, a arguments) (ps.Value, error) {
	from, by := contents(a)
	table := newKeyed(c, t, isSorted, by)
	source, ok := from.(*ps.Table)
	if from != nil && !ok {
		return nil, ps.NoOverload("new", 1)
	}
	if ok {
		for key, v := range source.All() {
			if err := table.Store(c, key, v); err != nil {
				return nil, err
			}
		}
	}
	return table, nil
}

func newKeyed(c *ps.Context, t *ps.Type, isSorted bool, by ps.Value) *ps.Table {
	table := ps.NewTable(t)
	how, _ := by.(comparer)
	if table.MatchCase = how.matchesCase(); isSorted {
		table.Order = func(a, b ps.Value) int { return (&ordering{c: c, by: by}).compare(a, b) }
	}
	return table
}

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
		return enumerate(entriesOf(table)), reserveItems(c, 16*table.Len())
	})
	if !isGeneric {
		return
	}
	keyMethod(t, "TryGetValue(object, ref)", func(_ *ps.Context, e entry, a arguments) (ps.Value, error) {
		return attempt(a[1], e.table.Of.Element(), e.value, e.found)
	})
	keyMethod(t, "TryRemove(object, ref)", func(_ *ps.Context, e entry, a arguments) (ps.Value, error) {
		return attempt(a[1], e.table.Of.Element(), e.value, e.table.Delete(e.key))
	})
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
			return nil, badIndex("index")
		}
		table.Delete(ps.Items(column{table: table, isKeys: true})[a.int(0)])
		return ps.Void, nil
	})
	method(t, "Insert(int, object, object)", func(c *ps.Context, table *ps.Table, a arguments) (ps.Value, error) {
		if a.int(0) < 0 || a.int(0) > table.Len() {
			return nil, badIndex("index")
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
