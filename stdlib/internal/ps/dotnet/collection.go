package dotnet

import (
	"slices"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var enumeratorType = &ps.Type{Name: collections + "IEnumerator"}

// An enumerator goes through the items that a collection had when it was made.
type enumerator struct {
	items []ps.Value
	next  int
	check func() error // fails once the collection has changed, if that matters
}

func enumerate(collection ps.Value) *enumerator { return &enumerator{items: ps.Items(collection)} }

func (*enumerator) Type() *ps.Type { return enumeratorType }

func (e *enumerator) Each(f func(ps.Value) error) error {
	for e.moveNext() {
		err := f(e.current())
		if err == nil && e.check != nil {
			err = e.check()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (e *enumerator) moveNext() bool {
	e.next = min(e.next, len(e.items)) + 1
	return e.next <= len(e.items)
}

func (e *enumerator) current() ps.Value {
	if e.next == 0 || e.next > len(e.items) {
		return nil
	}
	return e.items[e.next-1]
}

func defineEnumerator() {
	t := enumeratorType
	ps.Register(t)
	property(t, "Current", (*enumerator).current)
	query(t, "MoveNext()", func(e *enumerator, _ arguments) bool { return e.moveNext() })
	action(t, "Reset", func(e *enumerator) { e.next = 0 })
	action(t, "Dispose", func(*enumerator) {})
}

// A sized collection knows its count without listing its items.
type sized interface{ Len() int }

// defineCollection adds what every collection has.
func defineCollection(t *ps.Type) {
	property(t, "Count", func(self ps.Value) int {
		if s, ok := self.(sized); ok {
			return s.Len()
		}
		return len(ps.Items(self))
	})
	query(t, "GetEnumerator()", func(self ps.Value, _ arguments) *enumerator { return enumerate(self) })
	method(t, "CopyTo(array, int?)", func(c *ps.Context, self ps.Value, a arguments) (ps.Value, error) {
		return ps.Void, copyInto(c, a[0].(*ps.Array), a.int(1), ps.Items(self))
	})
}

// element converts an item to what a collection holds.
func element(c *ps.Context, collection ps.Typed, v ps.Value) (ps.Value, error) {
	return ps.Convert(c, v, collection.Type().Element())
}

// elements copies the items of a value, converted to what a type of collection holds.
func elements(c *ps.Context, t *ps.Type, v ps.Value) ([]ps.Value, error) {
	if table, ok := v.(*ps.Table); ok {
		v = entriesOf(table)
	}
	if _, ok := v.(ps.Enumerable); ok {
		v = ps.NewArray(slices.Clone(ps.Items(v))...)
	}
	array, err := ps.Convert(c, v, ps.ArrayOf(t.Element()))
	if err != nil || array == nil {
		return nil, err
	}
	return ps.Items(array), reserveItems(c, len(ps.Items(array)))
}

// contents sorts out the arguments of a collection's constructor, which may be a capacity, items and a comparer.
func contents(a arguments) (items, by ps.Value) {
	for _, v := range a {
		switch t := ps.TypeOf(v); {
		case ps.IsNull(v) || ps.IsNumber(v):
		case t == comparerType || t.Is(icomparerType) || t.Is(genericComparerType):
			by = v
		default:
			items = v
		}
	}
	return items, by
}

// castByConstructor lets a collection be made by a cast from its items.
func castByConstructor(t *ps.Type) {
	t.From = func(c *ps.Context, to *ps.Type, v ps.Value) (ps.Value, error) {
		if _, isList := v.(ps.Enumerable); !isList {
			v = ps.NewArray(v)
		}
		return t.New(c, to, []ps.Value{v})
	}
}

// indexOf gives the position of the first item that is the same as v, or -1.
func indexOf(c *ps.Context, items []ps.Value, v ps.Value) (int, error) {
	for i, item := range items {
		if found, err := same(c, item, v); found || err != nil {
			return i, err
		}
	}
	return -1, c.Budget.Step(len(items))
}

func outsideArray() error {
	return ps.Fail("System.IndexOutOfRangeException", "Index was outside the bounds of the array.")
}
