package dotnet

import (
	"slices"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A pile is a Queue or a Stack.
type pile struct {
	ps.Extended
	of      *ps.Type
	items   []ps.Value // in the order in which they came
	isStack bool
}

func (p *pile) Type() *ps.Type { return p.of }
func (p *pile) Len() int       { return len(p.items) }

func (p *pile) Each(f func(ps.Value) error) error {
	order, count := slices.All[[]ps.Value], len(p.items)
	if p.isStack {
		order = slices.Backward
	}
	for _, item := range order(p.items) {
		if err := f(item); err != nil {
			return err
		}
		if len(p.items) != count {
			return ps.Modified()
		}
	}
	return nil
}

// next gives the item whose turn it is, and may remove it.
func (p *pile) next(remove bool) (item ps.Value, ok bool) {
	if len(p.items) == 0 {
		return nil, false
	}
	item, rest := p.items[0], p.items[1:]
	if last := len(p.items) - 1; p.isStack {
		item, rest = p.items[last], p.items[:last]
	}
	if remove {
		p.items = rest
	}
	return item, true
}

func definePiles() {
	for _, name := range []string{collections + "Queue", generic + "Queue`1", collections + "Concurrent.ConcurrentQueue`1"} {
		definePile(name, "Queue", "Enqueue", "Dequeue")
	}
	for _, name := range []string{collections + "Stack", generic + "Stack`1"} {
		definePile(name, "Stack", "Push", "Pop")
	}
	definePile(collections+"Concurrent.ConcurrentBag`1", "Stack", "Add", "Take")
	definePriorityQueue()
}

func definePile(name, kind, add, take string) {
	t := &ps.Type{Name: name, Interfaces: []*ps.Type{ps.CollectionType}}
	ps.Register(t)
	constructor(t, "new(object?)", func(c *ps.Context, t *ps.Type, a arguments) (ps.Value, error) {
		from, _ := contents(a)
		items, err := elements(c, t, from)
		return &pile{of: t, items: items, isStack: kind == "Stack"}, err
	})
	castByConstructor(t)
	defineCollection(t)
	method(t, add+"(object)", func(c *ps.Context, p *pile, a arguments) (ps.Value, error) {
		item, err := element(c, p, a[0])
		if err != nil {
			return nil, err
		}
		return ps.Void, ps.Collector(c, &p.items)(item)
	})
	for _, name := range []string{take, "Peek"} {
		method(t, name+"()", func(_ *ps.Context, p *pile, _ arguments) (ps.Value, error) {
			if item, ok := p.next(name == take); ok {
				return item, nil
			}
			return nil, invalidOperation(kind + " empty.")
		})
		method(t, "Try"+name+"(ref)", func(_ *ps.Context, p *pile, a arguments) (ps.Value, error) {
			item, ok := p.next(name == take)
			return attempt(a[0], p.of.Element(), item, ok)
		})
	}
	method(t, "Contains(object)", func(c *ps.Context, p *pile, a arguments) (ps.Value, error) {
		return containsItem(c, &ps.Array{Items: p.items, Of: p.of}, a)
	})
	method(t, "ToArray(type?)", toArray)
	query(t, "Clone()", func(p *pile, _ arguments) *pile {
		return &pile{of: p.of, items: slices.Clone(p.items), isStack: p.isStack}
	})
	action(t, "Clear", func(p *pile) { p.items = nil })
}
