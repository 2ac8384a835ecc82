package value

import (
	"maps"
	"slices"
	"sync/atomic"
)

// A Shape is the keys of a Record, in order. Records with the same keys share one,
// so that each holds only its values and a field is found without a search.
type Shape struct {
	id    uint64 // never reused, and shifted to leave room for a slot; see FieldCache
	keys  []string
	slots map[string]int // nil while a linear search is as quick

	// A Record that keeps gaining keys is being used as a dictionary. It then gets
	// a private Shape, which grows in place.
	additions int
	private   bool
	successor atomic.Pointer[Shape] // the latest Shape made by adding one key to this
}

const (
	maxSearchedKeys    = 8
	maxSharedAdditions = 16
	slotBits           = 20
)

var shapeCount atomic.Uint64

// NewShape makes a Shape of distinct keys, and keeps the slice.
func NewShape(keys ...string) *Shape {
	s := &Shape{id: shapeCount.Add(1) << slotBits, keys: slices.Clip(keys)}
	s.index()
	return s
}

func (s *Shape) index() {
	if len(s.keys) > maxSearchedKeys {
		s.slots = make(map[string]int, len(s.keys))
		for slot, key := range s.keys {
			s.slots[key] = slot
		}
	}
}

// Keys lists the keys. Do not change the slice.
func (s *Shape) Keys() []string { return slices.Clip(s.keys) }

func (s *Shape) slot(key string) (int, bool) {
	if s.slots != nil {
		slot, ok := s.slots[key]
		return slot, ok
	}
	slot := slices.Index(s.keys, key)
	return slot, slot >= 0
}

func (s *Shape) privateCopy() *Shape {
	return &Shape{
		id: shapeCount.Add(1) << slotBits, keys: slices.Clone(s.keys), slots: maps.Clone(s.slots), private: true,
	}
}

// with returns the Shape that has one more key.
func (s *Shape) with(key string) *Shape {
	if next := s.successor.Load(); next != nil && next.keys[len(s.keys)] == key {
		return next
	}
	if !s.private && s.additions < maxSharedAdditions {
		next := NewShape(append(s.Keys(), key)...)
		next.additions = s.additions + 1
		s.successor.Store(next)
		return next
	}
	if !s.private {
		s = s.privateCopy() // and past maxSearchedKeys, so it has slots
	}
	s.slots[key] = len(s.keys)
	s.keys = append(s.keys, key)
	return s
}

// A FieldCache finds one field quickly by remembering where the last Record kept it.
// It is safe for concurrent use.
type FieldCache struct {
	Name string
	last atomic.Uint64 // a Shape's id, plus the slot
}

// Hit returns the field's place in r if r has the Shape seen last, and otherwise nil.
func (c *FieldCache) Hit(r *Record) *Value {
	slot := c.last.Load() - r.shape.id
	if slot >= 1<<slotBits {
		return nil
	}
	return r.at(int(slot))
}

// Find returns the field's place in r, or nil if r has no such field.
func (c *FieldCache) Find(r *Record) *Value {
	if place := c.Hit(r); place != nil {
		return place
	}
	slot, ok := r.shape.slot(c.Name)
	if !ok {
		return nil
	}
	if slot < 1<<slotBits {
		c.last.Store(r.shape.id + uint64(slot))
	}
	return r.at(slot)
}
