package dotnet

import (
	"slices"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func defineLists() {
	shared := sharedMethods()
	for _, t := range []*ps.Type{ps.ListType, ps.ArrayListType, ps.ResultsType} {
		defineList(t)
		for signature, run := range shared {
			method(t, signature, run)
		}
	}
	method(ps.ArrayListType, "Add(object)", func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
		return len(list.Items), insertItems(c, list, len(list.Items), a)
	})
	method(ps.ArrayListType, "Remove(object)", func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
		_, err := removeItem(c, list, a)
		return ps.Void, err
	})
	method(ps.ArrayListType, "Clone()", cloneList)
	function(ps.ArrayListType, "Synchronized(ArrayList)", func(a arguments) ps.Value { return a[0] })
	method(ps.ListType, "ForEach(scriptblock)", func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
		_, err := keep(c, list, a[0], true)
		return ps.Void, err
	})
	method(ps.ListType, "ConvertAll(scriptblock)", func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
		items, err := sequence{Context: c, items: list.Items}.selected(a[0])
		return &ps.Array{Items: items, Of: ps.Instance(ps.ListType, ps.ObjectType)}, err
	})
	action(ps.ListType, "TrimExcess", func(list *ps.Array) { list.Items = slices.Clip(list.Items) })
	method(ps.ListType, "AsReadOnly()", func(c *ps.Context, list *ps.Array, _ arguments) (ps.Value, error) {
		return toArray(c, list, arguments{ps.Void})
	})
	method(ps.ListType, "RemoveAll(scriptblock)", func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
		kept, err := keep(c, list, a[0], false)
		removed := len(list.Items) - len(kept)
		if err == nil {
			list.Items = kept
		}
		return removed, err
	})
}

func defineList(t *ps.Type) {
	constructor(t, "new(object?)", func(c *ps.Context, t *ps.Type, a arguments) (ps.Value, error) {
		from, _ := contents(a)
		items, err := elements(c, t, from)
		return &ps.Array{Items: items, Of: t}, err
	})
	defineCollection(t)
	property(t, "Capacity", func(list *ps.Array) int { return cap(list.Items) })
	fixed(t, "IsReadOnly", false, "IsFixedSize", false)
	method(t, "Item(int)", itemAt)
	method(t, "Contains(object)", containsItem)
	method(t, "Remove(object)", removeItem)
	method(t, "Add(object)", func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
		return ps.Void, insertItems(c, list, len(list.Items), a)
	})
	method(t, "Insert(int, object)", func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
		return ps.Void, insertItems(c, list, a.int(0), a[1:])
	})
	insertRange := func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
		items, err := elements(c, list.Of, a[1])
		if err != nil {
			return nil, err
		}
		return ps.Void, insertItems(c, list, a.intOr(0, len(list.Items)), items)
	}
	method(t, "InsertRange(int, object)", insertRange)
	method(t, "AddRange(object)", func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
		return insertRange(c, list, arguments{ps.Void, a[0]})
	})
	method(t, "RemoveAt(int)", func(_ *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
		if a.int(0) < 0 || a.int(0) >= len(list.Items) {
			return nil, badIndex()
		}
		removeRange(list, a.int(0), a.int(0)+1)
		return ps.Void, nil
	})
	method(t, "RemoveRange(int, int)", func(_ *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
		from, to, err := a.span(0, len(list.Items))
		removeRange(list, from, to)
		return ps.Void, err
	})
	method(t, "GetRange(int, int)", copyOfRange)
	method(t, "Slice(int, int)", copyOfRange)
	method(t, "ToArray(type?)", toArray)
	action(t, "Clear", func(list *ps.Array) { list.Items = nil })
}

func copyOfRange(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
	from, to, err := a.span(0, len(list.Items))
	if err != nil {
		return nil, err
	}
	return cloneList(c, &ps.Array{Items: list.Items[from:to], Of: list.Of}, nil)
}

// toArray copies any collection to an array of its own type of items, unless another is given.
func toArray(c *ps.Context, collection ps.Typed, a arguments) (ps.Value, error) {
	of := ps.ArrayOf(collection.Type().Element())
	if a.has(0) {
		of = ps.ArrayOf(a[0].(*ps.Type))
	}
	items, err := elements(c, of, collection)
	return &ps.Array{Items: items, Of: of}, err
}

// insertItems converts the items in place.
func insertItems(c *ps.Context, list *ps.Array, at int, items []ps.Value) (err error) {
	for i := range items {
		if items[i], err = element(c, list, items[i]); err != nil {
			return err
		}
	}
	if at < 0 || at > len(list.Items) {
		return outOfRange("index", "Index must be within the bounds of the List.")
	}
	list.Items = slices.Insert(list.Own(), at, items...)
	return reserveItems(c, 2*len(items))
}

func removeRange(list *ps.Array, from, to int) {
	if from == 0 { // which makes a list a fast queue
		list.Items = list.Own()[to:]
	} else {
		list.Items = slices.Delete(list.Own(), from, to)
	}
}

func removeItem(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
	found, err := findItem(c, list, arguments{a[0], ps.Void, ps.Void})
	at, ok := found.(int)
	if !ok || at < 0 || at >= len(list.Items) || err != nil {
		return false, err
	}
	removeRange(list, at, at+1)
	return true, nil
}
