package dotnet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A sequence is the first argument of a method of Enumerable.
type sequence struct {
	*ps.Context
	items []ps.Value // a copy
	of    *ps.Type
}

func (s sequence) array(items []ps.Value) *ps.Array {
	return &ps.Array{Items: items, Of: ps.ArrayOf(s.of)}
}

// A blockUse says what a method's optional script block does to the items before the method sees them.
type blockUse int

const (
	noBlock blockUse = iota
	filters
	selects
)

func sequenceMethod(t *ps.Type, signature string, use blockUse, run func(s sequence, a arguments) (ps.Value, error)) {
	static(t, signature, func(c *ps.Context, a arguments) (v ps.Value, err error) {
		if text, ok := a[0].(string); ok {
			if a[0], err = charsOf(c, text); err != nil {
				return nil, err
			}
		}
		s := sequence{c, slices.Clone(ps.Items(a[0])), ps.TypeOf(a[0]).Element()}
		switch {
		case use == filters && a.has(1):
			s.items, err = keep(c, a[0], a[1], true)
		case use == selects && a.has(1):
			s.items, err = s.selected(a[1])
			s.of = ps.ObjectType
		}
		if err = cmp.Or(err, reserveItems(c, len(s.items))); err != nil {
			return nil, err
		}
		return run(s, a)
	})
}

func (s sequence) selected(block ps.Value) (keys []ps.Value, err error) {
	keys = make([]ps.Value, len(s.items))
	for i := 0; i < len(keys) && err == nil; i++ {
		keys[i], err = delegate(s.Context, block, s.items[i])
	}
	return keys, err
}

// distinct gives each item once, if whether it is among the others is as wanted.
func (s sequence) distinct(others ps.Value, wanted bool, by ps.Value) (ps.Value, error) {
	how, _ := by.(comparer)
	among, seen := map[any]bool{}, map[any]bool{}
	for _, item := range ps.Items(others) {
		among[ps.Key(item, how.matchesCase())] = true
	}
	return s.array(slices.DeleteFunc(s.items, func(item ps.Value) bool {
		key := ps.Key(item, how.matchesCase())
		dropped := seen[key] || among[key] != wanted
		seen[key] = true
		return dropped
	})), nil
}

func (s sequence) sum() (total ps.Value, err error) {
	total = 0
	for i := 0; i < len(s.items) && err == nil; i++ {
		total, err = ps.Arithmetic(s.Context, '+', total, s.items[i])
	}
	return total, err
}

func noElements() error { return invalidOperation("Sequence contains no elements") }

// defineEnumerable adds the common methods of LINQ. They give arrays at once, where .NET's wait to be asked.
func defineEnumerable() {
	t := staticClass("System.Linq.Enumerable")
	whole := func(s sequence, _ arguments) (ps.Value, error) { return s.array(s.items), nil }
	sequenceMethod(t, "ToArray(object)", noBlock, whole)
	sequenceMethod(t, "Where(object, scriptblock)", filters, whole)
	sequenceMethod(t, "Select(object, scriptblock)", selects, whole)
	sequenceMethod(t, "ToList(object)", noBlock, func(s sequence, _ arguments) (ps.Value, error) {
		return &ps.Array{Items: s.items, Of: ps.Instance(ps.ListType, s.of)}, nil
	})
	sequenceMethod(t, "Reverse(object)", noBlock, func(s sequence, _ arguments) (ps.Value, error) {
		slices.Reverse(s.items)
		return s.array(s.items), nil
	})
	cut := func(s sequence, a arguments) int { return min(max(a.int(1), 0), len(s.items)) }
	sequenceMethod(t, "Take(object, int)", noBlock, func(s sequence, a arguments) (ps.Value, error) { return s.array(s.items[:cut(s, a)]), nil })
	sequenceMethod(t, "Skip(object, int)", noBlock, func(s sequence, a arguments) (ps.Value, error) { return s.array(s.items[cut(s, a):]), nil })
	sequenceMethod(t, "Distinct(object, StringComparer?)", noBlock, func(s sequence, a arguments) (ps.Value, error) { return s.distinct(ps.Void, false, a[1]) })
	sequenceMethod(t, "Except(object, object, StringComparer?)", noBlock, func(s sequence, a arguments) (ps.Value, error) { return s.distinct(a[1], false, a[2]) })
	sequenceMethod(t, "Intersect(object, object, StringComparer?)", noBlock, func(s sequence, a arguments) (ps.Value, error) { return s.distinct(a[1], true, a[2]) })
	sequenceMethod(t, "Union(object, object, StringComparer?)", noBlock, func(s sequence, a arguments) (ps.Value, error) {
		s.items = append(s.items, ps.Items(a[1])...)
		return s.distinct(ps.Void, false, a[2])
	})
	for name, isDescending := range map[string]bool{"OrderBy": false, "OrderByDescending": true} {
		sequenceMethod(t, name+"(object, scriptblock, object?)", noBlock, func(s sequence, a arguments) (ps.Value, error) { return s.ordered(a[1], a[2], isDescending) })
	}
	static(t, "Range(int, int)", func(c *ps.Context, a arguments) (ps.Value, error) {
		if a.int(1) <= 0 {
			return ps.NewArray(), nil
		}
		numbers, err := ps.Range(c, a[0], a.int(0)+a.int(1)-1)
		return sequence{of: ps.IntType}.array(ps.Items(numbers)), err
	})
	defineAggregates(t)
}

func (s sequence) ordered(key, by ps.Value, isDescending bool) (ps.Value, error) {
	if isDescending { // both before and after, so that equal items keep their order
		slices.Reverse(s.items)
	}
	keys, err := s.selected(key)
	if err != nil {
		return nil, err
	}
	places, err := sortedPlaces(s.Context, keys, by)
	if isDescending {
		slices.Reverse(places)
	}
	return s.array(arranged(s.items, places)), err
}

func defineAggregates(t *ps.Type) {
	sequenceMethod(t, "Count(object, scriptblock?)", filters, func(s sequence, _ arguments) (ps.Value, error) { return len(s.items), nil })
	sequenceMethod(t, "Any(object, scriptblock?)", filters, func(s sequence, _ arguments) (ps.Value, error) { return len(s.items) > 0, nil })
	sequenceMethod(t, "All(object, scriptblock)", noBlock, func(s sequence, a arguments) (ps.Value, error) {
		return finder(false, false, func(_ *ps.Array, at int) ps.Value { return at < 0 })(s.Context, s.array(s.items), a[1:])
	})
	sequenceMethod(t, "Contains(object, object)", noBlock, func(s sequence, a arguments) (ps.Value, error) {
		return containsItem(s.Context, s.array(s.items), a[1:])
	})
	sequenceMethod(t, "SequenceEqual(object, object)", noBlock, func(s sequence, a arguments) (ps.Value, error) {
		return slices.EqualFunc(s.items, ps.Items(a[1]), func(x, y ps.Value) bool { return ps.Key(x, true) == ps.Key(y, true) }), nil
	})
	sequenceMethod(t, "Sum(object, scriptblock?)", selects, func(s sequence, _ arguments) (ps.Value, error) { return s.sum() })
	sequenceMethod(t, "Aggregate(object, object?, scriptblock)", noBlock, func(s sequence, a arguments) (total ps.Value, err error) {
		if a.has(1) {
			s.items = slices.Insert(s.items, 0, a[1])
		}
		if len(s.items) == 0 {
			return nil, noElements()
		}
		total = s.items[0]
		for i := 1; i < len(s.items) && err == nil; i++ {
			total, err = delegate(s.Context, a[2], total, s.items[i])
		}
		return total, err
	})
	some := func(name string, use blockUse, run func(s sequence) (ps.Value, error)) {
		sequenceMethod(t, name+"(object, scriptblock?)", use, func(s sequence, _ arguments) (ps.Value, error) {
			switch {
			case len(s.items) > 0:
				return run(s)
			case strings.HasSuffix(name, "OrDefault"):
				return ps.Default(s.of), nil
			}
			return nil, noElements()
		})
	}
	for _, suffix := range []string{"", "OrDefault"} {
		some("First"+suffix, filters, func(s sequence) (ps.Value, error) { return s.items[0], nil })
		some("Last"+suffix, filters, func(s sequence) (ps.Value, error) { return s.items[len(s.items)-1], nil })
	}
	some("Min", selects, func(s sequence) (ps.Value, error) { return slices.MinFunc(s.items, inOrder(s.Context)), nil })
	some("Max", selects, func(s sequence) (ps.Value, error) { return slices.MaxFunc(s.items, inOrder(s.Context)), nil })
	some("Average", selects, func(s sequence) (ps.Value, error) {
		total, err := s.sum()
		if err != nil {
			return nil, err
		}
		return ps.Arithmetic(s.Context, '/', total, float64(len(s.items)))
	})
}
