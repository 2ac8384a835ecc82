package dotnet

import (
	"cmp"
	"container/heap"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A priorityQueue gives the item with the lowest priority first, and the earliest of several.
type priorityQueue struct {
	of      *ps.Type
	entries []queued
	order   ordering
	arrived int
}

type queued struct {
	item, priority ps.Value
	arrival        int
}

func (q *priorityQueue) Type() *ps.Type { return q.of }
func (q *priorityQueue) Len() int       { return len(q.entries) }
func (q *priorityQueue) Swap(i, j int)  { q.entries[i], q.entries[j] = q.entries[j], q.entries[i] }
func (q *priorityQueue) Push(e any)     { q.entries = append(q.entries, e.(queued)) }

func (q *priorityQueue) Less(i, j int) bool {
	a, b := q.entries[i], q.entries[j]
	return cmp.Or(q.order.compare(a.priority, b.priority), a.arrival-b.arrival) < 0
}

func (q *priorityQueue) Pop() any {
	last := q.entries[len(q.entries)-1]
	q.entries = q.entries[:len(q.entries)-1]
	return last
}

// next gives the entry whose turn it is, and may remove it.
func (q *priorityQueue) next(c *ps.Context, remove bool) (e queued, ok bool, err error) {
	if len(q.entries) == 0 {
		return e, false, nil
	}
	if e, q.order = q.entries[0], (ordering{c: c}); remove {
		heap.Pop(q)
	}
	return e, true, q.order.err
}

func definePriorityQueue() {
	t := staticClass(generic + "PriorityQueue`2")
	constructor(t, "new(int?)", func(_ *ps.Context, of *ps.Type, _ arguments) (ps.Value, error) {
		if len(of.Args) != 2 {
			return nil, ps.NoOverload("new", 0)
		}
		return &priorityQueue{of: of}, nil
	})
	property(t, "Count", (*priorityQueue).Len)
	action(t, "Clear", func(q *priorityQueue) { q.entries = nil })
	method(t, "Enqueue(object, object)", func(c *ps.Context, q *priorityQueue, a arguments) (v ps.Value, err error) {
		for i := range a {
			if a[i], err = ps.Convert(c, a[i], q.of.Args[i]); err != nil {
				return nil, err
			}
		}
		if _, isObject := a[1].(*ps.Object); isObject { // whose CompareTo could change the queue
			return nil, ps.Unsupported("a priority of type [%s]", ps.TypeOf(a[1]))
		}
		q.order, q.arrived = ordering{c: c}, q.arrived+1
		heap.Push(q, queued{a[0], a[1], q.arrived})
		return ps.Void, cmp.Or(q.order.err, reserveItems(c, 4))
	})
	for name, removes := range map[string]bool{"Dequeue": true, "Peek": false} {
		method(t, name+"()", func(c *ps.Context, q *priorityQueue, _ arguments) (ps.Value, error) {
			e, ok, err := q.next(c, removes)
			if !ok {
				return nil, invalidOperation("Queue empty.")
			}
			return e.item, err
		})
		method(t, "Try"+name+"(ref, ref)", func(c *ps.Context, q *priorityQueue, a arguments) (ps.Value, error) {
			e, ok, err := q.next(c, removes)
			_, itemErr := attempt(a[0], q.of.Args[0], e.item, ok)
			_, priorityErr := attempt(a[1], q.of.Args[1], e.priority, ok)
			return ok, cmp.Or(err, itemErr, priorityErr)
		})
	}
}
