package jq

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A value is nil, a bool, a float64, a string, an array or an *object. None changes once it is shared.
type (
	value = any
	array = []value
)

// An object keeps its keys in the order in which they were added.
type object struct {
	shape  *shape
	values array
	filled *int // how much of the memory of values is in use, by this object or a longer one
}

// A shape only grows, so an object shares it with those made from it. Each sees as many keys as it has values.
type shape struct {
	keys  []string
	index map[string]int // once there are many
}

func newObject(size int) *object {
	parts := &struct {
		object
		shape
		filled int
	}{}
	parts.shape.keys, parts.object = make([]string, 0, size), object{&parts.shape, make(array, 0, size), &parts.filled}
	return &parts.object
}

// objectOf takes keys and values in turn.
func objectOf(pairs ...value) *object {
	o := newObject(len(pairs) / 2)
	for i := 0; i < len(pairs); i += 2 {
		o.put(pairs[i].(string), pairs[i+1])
	}
	return o
}

func (o *object) keys() []string { return o.shape.keys[:len(o.values)] }

func (o *object) sortedKeys() []string { return slices.Sorted(slices.Values(o.keys())) }

func (o *object) find(key string) int {
	if o.shape.index == nil {
		return slices.Index(o.keys(), key)
	} else if i, ok := o.shape.index[key]; ok && i < len(o.values) {
		return i
	}
	return -1
}

func (o *object) get(key string) value {
	if i := o.find(key); i >= 0 {
		return o.values[i]
	}
	return nil
}

func (o *object) clone() *object { return &object{o.shape, slices.Clone(o.values), new(len(o.values))} }

// put changes an object that is not yet shared.
func (o *object) put(key string, v value) {
	if i := o.find(key); i >= 0 {
		o.values[i] = v
		return
	}
	const many = 16
	n := len(o.values)
	if len(o.shape.keys) > n && o.shape.keys[n] != key {
		o.shape = &shape{keys: slices.Clone(o.keys())}
	}
	if s := o.shape; len(s.keys) == n {
		if s.keys = append(s.keys, key); n >= many && s.index == nil {
			s.index = make(map[string]int, n)
		}
		for i := len(s.index); s.index != nil && i <= n; i++ {
			s.index[s.keys[i]] = i
		}
	}
	o.values, *o.filled = append(o.values, v), n+1
}

// with gives a new object. Adding a key to the latest of a line of objects copies nothing.
func (m *machine) with(o *object, key string, v value) *object {
	changed := new(*o)
	if *o.filled > len(o.values) || o.find(key) >= 0 {
		m.reserve(valueSize * len(o.values))
		changed = o.clone()
	}
	m.work += keyWork
	changed.put(key, v)
	return changed
}

func arrayOf[T any](items []T) array {
	values := make(array, len(items))
	for i, item := range items {
		values[i] = item
	}
	return values
}

func isTrue(v value) bool { return v != nil && v != false }

// rank gives the place of a value's type in the order of all values.
func rank(v value) int {
	switch v.(type) {
	case nil:
		return 0
	case bool:
		return 1
	case float64:
		return 2
	case string:
		return 3
	case array:
		return 4
	}
	return 5
}

func typeOf(v value) string {
	return [...]string{"null", "boolean", "number", "string", "array", "object"}[rank(v)]
}

func (m *machine) compare(a, b value) int {
	if order := rank(a) - rank(b); order != 0 || !m.enter() {
		return order
	}
	defer m.leave()
	switch a := a.(type) {
	case bool:
		return strings.Compare(fmt.Sprint(a), fmt.Sprint(b))
	case float64:
		if math.IsNaN(a) {
			return -1
		}
		return cmp.Compare(a, b.(float64))
	case string:
		m.work += len(a) / bytesPerWork
		return strings.Compare(a, b.(string))
	case array:
		return slices.CompareFunc(a, b.(array), m.compare)
	case *object:
		keys, other := a.sortedKeys(), b.(*object)
		order := slices.Compare(keys, other.sortedKeys())
		for i := 0; order == 0 && i < len(keys); i++ {
			order = m.compare(a.get(keys[i]), other.get(keys[i]))
		}
		return order
	}
	return 0
}

func (m *machine) equal(a, b value) bool { return m.compare(a, b) == 0 }

// whole cuts a number down to one that is safe to count with.
func whole(f float64) int {
	if math.IsNaN(f) {
		return 0
	}
	return int(max(-1<<53, min(f, 1<<53)))
}

// A thrown error is one that try can catch.
type thrown struct{ value value }

func (t *thrown) Error() string { return fmt.Sprint(t.value) }

func throw(format string, args ...any) error { return &thrown{fmt.Sprintf(format, args...)} }

// preview gives the start of a value's JSON.
func preview(v value, room int) string {
	e := encoder{most: room}
	if e.value(v, 0); len(e.out) > room {
		return strings.ToValidUTF8(string(e.out[:room-len("...")]), "\uFFFD") + "..."
	}
	return string(e.out)
}

func describe(v value) string { return typeOf(v) + " (" + preview(v, 14) + ")" }

func wrongType(v value, problem string) error { return throw("%s %s", describe(v), problem) }

func wrongTypes(a, b value, problem string) error {
	return throw("%s and %s %s", describe(a), describe(b), problem)
}
