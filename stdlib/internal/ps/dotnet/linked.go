package dotnet

import (
	"cmp"
	"container/list"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var linkType = &ps.Type{Name: generic + "LinkedListNode`1"}

// A linkedList has a *link as the value of each element.
type linkedList struct {
	list.List
	of *ps.Type
}

// A link is a node of a LinkedList, or one that is in none.
type link struct {
	of    *ps.Type
	value ps.Value
	owner *linkedList
	place *list.Element
}

func (l *linkedList) Type() *ps.Type { return l.of }
func (n *link) Type() *ps.Type       { return n.of }

func (l *linkedList) Each(f func(ps.Value) error) error {
	for e, count := l.Front(), l.Len(); e != nil; e = e.Next() {
		if err := f(e.Value.(*link).value); err != nil {
			return err
		}
		if l.Len() != count {
			return ps.Modified()
		}
	}
	return nil
}

func linkAt(e *list.Element) ps.Value {
	if e == nil {
		return nil
	}
	return e.Value
}

// add puts in a node, and gives nothing, or else a value, and gives its node.
func (l *linkedList) add(c *ps.Context, v ps.Value, insert func(any) *list.Element) (result ps.Value, err error) {
	n, isLink := v.(*link)
	if result = ps.Void; !isLink {
		n = &link{of: ps.Instance(linkType, l.of.Element())}
		if n.value, err = element(c, l, v); err != nil {
			return nil, err
		}
		result = n
	}
	if n.owner != nil {
		return nil, invalidOperation("The LinkedList node already belongs to a LinkedList.")
	}
	n.owner, n.place = l, insert(n)
	return result, reserveItems(c, 8)
}

func foreignLink() error {
	return invalidOperation("The LinkedList node does not belong to current LinkedList.")
}

func (l *linkedList) unlink(e *list.Element) { l.Remove(e).(*link).owner = nil }

func (l *linkedList) find(c *ps.Context, v ps.Value) (*list.Element, error) {
	v, err := element(c, l, v)
	for e := l.Front(); e != nil && err == nil; e = e.Next() {
		if found, err := same(c, e.Value.(*link).value, v); found || err != nil {
			return e, err
		}
	}
	return nil, cmp.Or(err, c.Budget.Step(l.Len()))
}

func defineLinkedLists() {
	t := &ps.Type{Name: generic + "LinkedList`1", Interfaces: []*ps.Type{ps.CollectionType}}
	ps.Register(t, linkType)
	constructor(t, "new(object?)", func(c *ps.Context, of *ps.Type, a arguments) (ps.Value, error) {
		l := &linkedList{of: of}
		return l, ps.Each(a[0], func(item ps.Value) error {
			_, err := l.add(c, item, l.PushBack)
			return err
		})
	})
	castByConstructor(t)
	defineCollection(t)
	defineLinkedEnd(t, "First", (*linkedList).Front, (*linkedList).PushFront)
	defineLinkedEnd(t, "Last", (*linkedList).Back, (*linkedList).PushBack)
	for name, insert := range map[string]func(*linkedList, any, *list.Element) *list.Element{"AddAfter": (*linkedList).InsertAfter, "AddBefore": (*linkedList).InsertBefore} {
		method(t, name+"(object, object)", func(c *ps.Context, l *linkedList, a arguments) (ps.Value, error) {
			mark, ok := a[0].(*link)
			if !ok || mark.owner != l {
				return nil, foreignLink()
			}
			return l.add(c, a[1], func(n any) *list.Element { return insert(l, n, mark.place) })
		})
	}
	method(t, "Find(object)", func(c *ps.Context, l *linkedList, a arguments) (ps.Value, error) {
		e, err := l.find(c, a[0])
		return linkAt(e), err
	})
	method(t, "Contains(object)", func(c *ps.Context, l *linkedList, a arguments) (ps.Value, error) {
		e, err := l.find(c, a[0])
		return e != nil, err
	})
	method(t, "Remove(object)", func(c *ps.Context, l *linkedList, a arguments) (ps.Value, error) {
		if n, isLink := a[0].(*link); isLink && n.owner != l {
			return nil, foreignLink()
		} else if isLink {
			l.unlink(n.place)
			return ps.Void, nil
		}
		e, err := l.find(c, a[0])
		if e != nil {
			l.unlink(e)
		}
		return e != nil, err
	})
	action(t, "Clear", func(l *linkedList) {
		for l.Len() > 0 {
			l.unlink(l.Front())
		}
	})
	property(linkType, "Next", func(n *link) ps.Value { return linkAt(n.place.Next()) })
	property(linkType, "Previous", func(n *link) ps.Value { return linkAt(n.place.Prev()) })
	property(linkType, "Value", func(n *link) ps.Value { return n.value }).Set = func(c *ps.Context, self, v ps.Value) error {
		v, err := element(c, self.(*link), v)
		if err == nil {
			self.(*link).value = v
		}
		return err
	}
}

func defineLinkedEnd(t *ps.Type, name string, end func(*linkedList) *list.Element, push func(*linkedList, any) *list.Element) {
	property(t, name, func(l *linkedList) ps.Value { return linkAt(end(l)) })
	method(t, "Add"+name+"(object)", func(c *ps.Context, l *linkedList, a arguments) (ps.Value, error) {
		return l.add(c, a[0], func(n any) *list.Element { return push(l, n) })
	})
	method(t, "Remove"+name+"()", func(_ *ps.Context, l *linkedList, _ arguments) (ps.Value, error) {
		if l.Len() == 0 {
			return nil, invalidOperation("The LinkedList is empty.")
		}
		l.unlink(end(l))
		return ps.Void, nil
	})
}
