package value

import (
	"hash/maphash"
	"slices"
)

// A RecordBuilder makes Records whose keys are not known in advance. Use one for
// many Records, and those with the same keys will share a Shape. The zero value is ready.
type RecordBuilder struct {
	keys   []string
	values []Value

	last    *layout
	layouts map[uint64]*layout
	seed    maphash.Seed
}

// A layout says where each of a list of keys, which may repeat, goes in a Shape.
type layout struct {
	keys  []string
	shape *Shape
	slots []int // nil if no key repeats
}

const maxLayouts = 1024

// Set adds a field. If the key repeats, the field keeps its first place and its last value.
func (b *RecordBuilder) Set(key string, v Value) {
	b.keys, b.values = append(b.keys, key), append(b.values, v)
}

// Merge sets all the fields of r.
func (b *RecordBuilder) Merge(r *Record) {
	b.keys, b.values = append(b.keys, r.Keys()...), append(b.values, r.Values()...)
}

// Build returns the Record of the fields set since the last Build.
func (b *RecordBuilder) Build() Value { return b.BuildFrom(0) }

// Mark lets Records nest: take a mark, set the inner fields, and call BuildFrom.
func (b *RecordBuilder) Mark() int { return len(b.keys) }

// BuildFrom returns the Record of the fields set since mark, and forgets them.
func (b *RecordBuilder) BuildFrom(mark int) Value {
	keys, values := b.keys[mark:], b.values[mark:]
	b.keys, b.values = b.keys[:mark], b.values[:mark]
	if b.last == nil || !slices.Equal(b.last.keys, keys) {
		b.last = b.layoutOf(keys)
	}
	if b.last.slots == nil {
		return b.last.shape.New(values...)
	}
	r := b.last.shape.allocate()
	for i, slot := range b.last.slots {
		values[i].Freeze()
		*r.at(slot) = values[i]
	}
	return r.value()
}

func (b *RecordBuilder) layoutOf(keys []string) *layout {
	if b.last == nil {
		return newLayout(keys) // many builders make only one kind of Record
	}
	if b.layouts == nil || len(b.layouts) == maxLayouts {
		b.layouts, b.seed = map[uint64]*layout{}, maphash.MakeSeed()
	}
	var hash uint64
	for _, key := range keys {
		hash = hash*31 + maphash.String(b.seed, key)
	}
	l := b.layouts[hash]
	if l == nil || !slices.Equal(l.keys, keys) {
		l = newLayout(keys)
		b.layouts[hash] = l
	}
	return l
}

func newLayout(keys []string) *layout {
	l := &layout{keys: slices.Clone(keys)}
	l.shape = NewShape(l.keys...)
	if !l.shape.repeatsKey() {
		return l
	}
	var distinct []string
	seen := make(map[string]int, len(keys))
	for _, key := range keys {
		slot, ok := seen[key]
		if !ok {
			slot, seen[key] = len(distinct), len(distinct)
			distinct = append(distinct, key)
		}
		l.slots = append(l.slots, slot)
	}
	l.shape = NewShape(distinct...)
	return l
}

func (s *Shape) repeatsKey() bool {
	if s.slots != nil {
		return len(s.slots) < len(s.keys)
	}
	for i, key := range s.keys {
		if slices.Contains(s.keys[:i], key) {
			return true
		}
	}
	return false
}
