package dotnet

import (
	"slices"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A set is a HashSet or a SortedSet: the keys of a table.
type set struct {
	ps.Extended
	column
}

func (s *set) has(item ps.Value) bool {
	_, found := s.table.Get(item)
	return found
}

// like makes a set of the same kind as s.
func (s *set) like(c *ps.Context, from ps.Value) (*set, error) {
	table := ps.NewTable(s.of)
	table.MatchCase, table.Order = s.table.MatchCase, s.table.Order
	items, err := elements(c, s.of, from)
	for _, item := range items {
		table.Set(item, nil)
	}
	return &set{column: column{s.of, table, true}}, err
}

func defineSets() {
	hashed, sorted := &ps.Type{Name: generic + "HashSet`1"}, &ps.Type{Name: generic + "SortedSet`1"}
	for _, t := range []*ps.Type{hashed, sorted} {
		t.Interfaces = slices.Concat([]*ps.Type{ps.EnumerableType}, ps.ListType.Interfaces[1:3])
		ps.Register(t)
		constructor(t, "new(object?, object?)", func(c *ps.Context, of *ps.Type, a arguments) (ps.Value, error) {
			from, by := contents(a)
			model := set{column: column{of: of, table: newKeyed(c, of, t == sorted, by)}}
			return model.like(c, from)
		})
		castByConstructor(t)
		defineCollection(t)
		defineSet(t)
		defineSetAlgebra(t)
	}
	end := func(s *set, at int) ps.Value {
		if s.Len() == 0 {
			return ps.Default(s.of.Element())
		}
		return s.at(at)
	}
	property(sorted, "Min", func(s *set) ps.Value { return end(s, 0) })
	property(sorted, "Max", func(s *set) ps.Value { return end(s, s.Len()-1) })
	query(sorted, "Reverse()", func(s *set, _ arguments) *enumerator {
		items := enumerate(s)
		slices.Reverse(items.items)
		return items
	})
}

func defineSet(t *ps.Type) {
	for name, run := range map[string]func(s *set, item ps.Value) bool{
		"Contains": (*set).has,
		"Remove":   func(s *set, item ps.Value) bool { return s.table.Delete(item) },
		"Add": func(s *set, item ps.Value) bool {
			if s.has(item) {
				return false
			}
			s.table.Set(item, nil)
			return true
		},
	} {
		method(t, name+"(object)", func(c *ps.Context, s *set, a arguments) (ps.Value, error) {
			item, err := element(c, s, a[0])
			if err != nil {
				return nil, err
			}
			return run(s, item), reserveItems(c, 4)
		})
	}
	action(t, "Clear", func(s *set) { s.table.Clear() })
	method(t, "RemoveWhere(scriptblock)", func(c *ps.Context, s *set, a arguments) (ps.Value, error) {
		doomed, err := keep(c, s, a[0], true)
		for _, item := range doomed {
			s.table.Delete(item)
		}
		return len(doomed), err
	})
}

// An overlap sorts the items of two sets by which has them.
type overlap struct{ mine, both, theirs []ps.Value }

func defineSetAlgebra(t *ps.Type) {
	compared := func(name string, run func(s *set, o overlap) ps.Value) {
		method(t, name+"(object)", func(c *ps.Context, s *set, a arguments) (ps.Value, error) {
			other, err := s.like(c, a[0])
			if err != nil {
				return nil, err
			}
			var o overlap
			for _, item := range ps.Items(other) {
				if s.has(item) {
					o.both = append(o.both, item)
				} else {
					o.theirs = append(o.theirs, item)
				}
			}
			if name != "UnionWith" && name != "ExceptWith" { // these take no longer for a large set
				o.mine = slices.DeleteFunc(ps.Items(s), other.has)
			}
			return run(s, o), c.Budget.Step(len(o.mine) + other.Len())
		})
	}
	change := func(s *set, removed, added []ps.Value) ps.Value {
		for _, item := range removed {
			s.table.Delete(item)
		}
		for _, item := range added {
			s.table.Set(item, nil)
		}
		return ps.Void
	}
	compared("UnionWith", func(s *set, o overlap) ps.Value { return change(s, nil, o.theirs) })
	compared("IntersectWith", func(s *set, o overlap) ps.Value { return change(s, o.mine, nil) })
	compared("ExceptWith", func(s *set, o overlap) ps.Value { return change(s, o.both, nil) })
	compared("SymmetricExceptWith", func(s *set, o overlap) ps.Value { return change(s, o.both, o.theirs) })
	compared("Overlaps", func(_ *set, o overlap) ps.Value { return len(o.both) > 0 })
	compared("SetEquals", func(_ *set, o overlap) ps.Value { return len(o.mine)+len(o.theirs) == 0 })
	compared("IsSubsetOf", func(_ *set, o overlap) ps.Value { return len(o.mine) == 0 })
	compared("IsSupersetOf", func(_ *set, o overlap) ps.Value { return len(o.theirs) == 0 })
	compared("IsProperSubsetOf", func(_ *set, o overlap) ps.Value { return len(o.mine) == 0 && len(o.theirs) > 0 })
	compared("IsProperSupersetOf", func(_ *set, o overlap) ps.Value { return len(o.theirs) == 0 && len(o.mine) > 0 })
}
