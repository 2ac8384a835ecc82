package dotnet

import (
	"slices"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	entryType = &ps.Type{Name: collections + "DictionaryEntry", Base: ps.ValueTypeType}
	pairType  = &ps.Type{Name: generic + "KeyValuePair`2", Base: ps.ValueTypeType}
)

// NewEntry makes a DictionaryEntry.
func NewEntry(key, v ps.Value) *ps.Object {
	return ps.NewObject(entryType, "Key", key, "Value", v, "Name", key)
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

// at gives the item at a position, or nil.
func (col column) at(position int) ps.Value {
	if position < 0 || position >= col.Len() {
		return nil
	}
	key, v := col.table.At(position)
	if col.isKeys {
		return key
	}
	return v
}

func (col column) Index(c *ps.Context, key ps.Value) (ps.Value, error) {
	position, err := ps.ToInt(c, key)
	return col.at(position), err
}

func (column) SetIndex(*ps.Context, ps.Value, ps.Value) error { return readOnlyCollection() }

func (col column) Each(f func(ps.Value) error) error {
	check := watch(col.table)
	for key, v := range col.table.All() {
		if col.isKeys {
			v = key
		}
		if err := f(v); err != nil {
			return err
		}
		if err := check(); err != nil {
			return err
		}
	}
	return nil
}

// watch gives a function that fails once a table has changed.
func watch(table *ps.Table) func() error {
	changes := table.Changes
	return func() error {
		if table.Changes != changes {
			return ps.Modified()
		}
		return nil
	}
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
	sorted[1].From = func(c *ps.Context, to *ps.Type, v ps.Value) (ps.Value, error) {
		return newDictionary(c, to, true, arguments{v})
	}
	definePositions(sorted[1])
	definePositions(sorted[2])
	defineConcurrent(concurrent)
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
		table.Order = func(a, b ps.Value) int {
			if by == nil {
				return ps.Order(c, a, b, true)
			}
			return (&ordering{c: c, by: by}).compare(a, b)
		}
	}
	return table
}
