package dotnet

import (
	"slices"
	"sort"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A listMethod works on an array or a list.
type listMethod = func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error)

// sharedMethods are those that a list has, and that System.Array has as static methods with the array first.
func sharedMethods() map[string]listMethod {
	return map[string]listMethod{
		"IndexOf(object, int?, int?)": findItem,
		"LastIndexOf(object)": func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
			reversed := &ps.Array{Items: slices.Clone(list.Items), Of: list.Of}
			slices.Reverse(reversed.Items)
			at, err := findItem(c, reversed, arguments{a[0], ps.Void, ps.Void})
			if n, ok := at.(int); ok && n >= 0 {
				at = len(list.Items) - 1 - n
			}
			return at, err
		},
		"Reverse(int?, int?)": func(_ *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
			from, to, err := a.span(0, len(list.Items))
			slices.Reverse(list.Own()[from:to])
			return ps.Void, err
		},
		"Sort(int?, int?, object?)":     sortList,
		"BinarySearch(object, object?)": binarySearch,
		"Exists(scriptblock)":           finder(false, true, func(_ *ps.Array, at int) ps.Value { return at >= 0 }),
		"TrueForAll(scriptblock)":       finder(false, false, func(_ *ps.Array, at int) ps.Value { return at < 0 }),
		"Find(scriptblock)":             finder(false, true, itemOrDefault),
		"FindLast(scriptblock)":         finder(true, true, itemOrDefault),
		"FindIndex(scriptblock)":        finder(false, true, func(_ *ps.Array, at int) ps.Value { return at }),
		"FindLastIndex(scriptblock)":    finder(true, true, func(_ *ps.Array, at int) ps.Value { return at }),
		"FindAll(scriptblock)": func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
			found, err := keep(c, list, a[0], true)
			return &ps.Array{Items: found, Of: list.Of}, err
		},
	}
}

func findItem(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
	from, to, err := a.span(1, len(list.Items))
	if err != nil {
		return nil, err
	}
	v := a[0]
	if !list.IsFixed() {
		if v, err = element(c, list, v); err != nil {
			return nil, err
		}
	}
	at, err := indexOf(c, list.Items[from:to], v)
	if at >= 0 {
		at += from
	}
	return at, err
}

// sortList takes a range, and a comparer or else an array whose items move with the list's.
func sortList(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
	from, to, err := a.span(0, len(list.Items))
	if err != nil {
		return nil, err
	}
	sorted, by := []*ps.Array{list}, a[2]
	if values, ok := by.(*ps.Array); ok {
		sorted, by = append(sorted, values), nil
	}
	places, err := sortedPlaces(c, slices.Clone(list.Items[from:to]), by)
	if err != nil {
		return nil, err
	}
	for _, each := range sorted {
		if len(each.Items) < to {
			return nil, outsideArray()
		}
		copy(each.Own()[from:to], arranged(each.Items[from:to], places))
	}
	return ps.Void, nil
}

func binarySearch(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
	o, items := ordering{c: c, by: a[1]}, list.Items
	at, found := sort.Find(len(items), func(i int) int { return -o.compare(items[i], a[0]) })
	if !found {
		at = ^at
	}
	return at, o.err
}

// finder makes a method that looks for an item for which a block gives what is wanted.
func finder(backward, wanted bool, result func(list *ps.Array, at int) ps.Value) listMethod {
	return func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
		seen, order := &ps.Array{Items: list.Items, Of: list.Of}, slices.All[[]ps.Value]
		if backward {
			order = slices.Backward
		}
		for at, item := range order(seen.Items) {
			if verdict, err := delegate(c, a[0], item); err != nil || ps.Truth(verdict) == wanted {
				return result(seen, at), err
			}
		}
		return result(seen, -1), nil
	}
}

func itemOrDefault(list *ps.Array, at int) ps.Value {
	if at < 0 {
		return ps.Default(list.Type().Element())
	}
	return list.Items[at]
}

// keep lists the items for which a block gives what is wanted.
func keep(c *ps.Context, list, test ps.Value, wanted bool) (kept []ps.Value, err error) {
	err = ps.Each(list, func(item ps.Value) error {
		verdict, err := delegate(c, test, item)
		if ps.Truth(verdict) == wanted {
			kept = append(kept, item)
		}
		return err
	})
	return kept, err
}

func copyInto(c *ps.Context, target *ps.Array, at int, items []ps.Value) error {
	if at < 0 || at+len(items) > len(target.Items) {
		return ps.Fail("System.ArgumentException",
			"Destination array was not long enough. Check the destination index, length, and the array's lower bounds. (Parameter 'destinationArray')")
	}
	items, err := elements(c, target.Type(), ps.NewArray(items...))
	copy(target.Own()[at:], items)
	return err
}

func copyRange(c *ps.Context, a arguments) (ps.Value, error) {
	source := ps.Items(a[0])
	from, to, err := arguments{a[1], a[4]}.span(0, len(source))
	if err != nil {
		return nil, err
	}
	return ps.Void, copyInto(c, a[2].(*ps.Array), a.int(3), source[from:to])
}

func clearRange(_ *ps.Context, array *ps.Array, a arguments) (ps.Value, error) {
	from, to, err := a.span(0, len(array.Items))
	copy(array.Own()[from:], slices.Repeat([]ps.Value{ps.Default(array.Type().Element())}, to-from))
	return ps.Void, err
}

func containsItem(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
	at, err := findItem(c, list, arguments{a[0], ps.Void, ps.Void})
	return at != -1, err
}

func cloneList(c *ps.Context, list *ps.Array, _ arguments) (ps.Value, error) {
	return &ps.Array{Items: slices.Clone(list.Items), Of: list.Of, Shape: list.Shape}, reserveItems(c, len(list.Items))
}

func itemAt(_ *ps.Context, list *ps.Array, a arguments) (ps.Value, error) {
	switch at := a.int(0); {
	case 0 <= at && at < len(list.Items):
		return list.Items[at], nil
	case list.IsFixed():
		return nil, outsideArray()
	}
	return nil, badIndex()
}

func defineArrays() {
	defineEnumerator()
	t := ps.ArrayType
	property(t, "Length", func(array *ps.Array) int { return len(array.Items) })
	property(t, "LongLength", func(array *ps.Array) int64 { return int64(len(array.Items)) })
	property(t, "Rank", func(array *ps.Array) int { return len(array.Lengths()) })
	fixed(t, "IsReadOnly", false, "IsFixedSize", true, "IsSynchronized", false)
	defineCollection(t)
	method(t, "Contains(object)", containsItem)
	method(t, "IndexOf(object, int?, int?)", findItem)
	method(t, "Clone()", cloneList)
	method(t, "Clear(int?, int?)", clearRange)
	for _, name := range []string{"Get", "GetValue", "Item"} {
		method(t, name+"(int)", itemAt)
	}
	method(t, "SetValue(object, int)", func(c *ps.Context, array *ps.Array, a arguments) (ps.Value, error) {
		return ps.Void, ps.SetIndex(c, array, a[1], a[0])
	})
	method(t, "Set(int, object)", func(c *ps.Context, array *ps.Array, a arguments) (ps.Value, error) {
		return ps.Void, ps.SetIndex(c, array, a[0], a[1])
	})
	for name, measure := range map[string]func(length int) int{
		"GetLength": func(n int) int { return n }, "GetLowerBound": func(int) int { return 0 }, "GetUpperBound": func(n int) int { return n - 1 },
	} {
		method(t, name+"(int)", func(_ *ps.Context, array *ps.Array, a arguments) (ps.Value, error) {
			if lengths, at := array.Lengths(), a.int(0); 0 <= at && at < len(lengths) {
				return measure(lengths[at]), nil
			}
			return nil, outsideArray()
		})
	}
	for _, signature := range []string{"Add(object)", "Insert(int, object)", "Remove(object)", "RemoveAt(int)"} {
		method(t, signature, func(*ps.Context, *ps.Array, arguments) (ps.Value, error) {
			return nil, ps.Fail("System.NotSupportedException", "Collection was of a fixed size.")
		})
	}
	defineArrayStatics()
}

func defineArrayStatics() {
	t, methods := ps.ArrayType, sharedMethods()
	methods["Clear(int?, int?)"] = clearRange
	methods["Fill(object)"] = func(c *ps.Context, array *ps.Array, a arguments) (ps.Value, error) {
		return ps.Void, copyInto(c, array, 0, slices.Repeat(a, len(array.Items)))
	}
	for signature, run := range methods {
		static(t, strings.Replace(signature, "(", "(array, ", 1), func(c *ps.Context, a arguments) (ps.Value, error) { return run(c, a[0].(*ps.Array), a[1:]) })
	}
	static(t, "Copy(array, int?, array, int?, int)", copyRange)
	static(staticClass("System.Buffer"), "BlockCopy(byte[], int, byte[], int, int)", copyRange)
	static(t, "CreateInstance(type, int)", func(c *ps.Context, a arguments) (ps.Value, error) {
		return ps.New(c, ps.ArrayOf(a[0].(*ps.Type)), a[1])
	})
	static(t, "Resize(ref, int)", func(c *ps.Context, a arguments) (ps.Value, error) {
		ref := a[0].(*ps.Ref)
		old, ok := ref.Get().(*ps.Array)
		if !ok {
			old = ps.NewArray()
		}
		resized, err := ps.New(c, ps.ArrayOf(old.Type().Element()), a[1])
		if err != nil {
			return nil, err
		}
		copy(resized.(*ps.Array).Own(), old.Items)
		return ps.Void, ref.Set(resized)
	})
}
