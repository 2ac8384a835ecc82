package value

import (
	"iter"
	"unsafe"
)

// A Record maps Strings to values, and keeps the order in which its keys were added.
type Record struct {
	header
	capacity int32
	shape    *Shape
	values   *Value // the first of capacity; the shape says how many are in use
}

// Record returns the fields of a Record value.
func (v Value) Record() *Record { return (*Record)(v.pointer(RecordKind)) }

func (r *Record) value() Value { return tagged(RecordKind, unsafe.Pointer(r)) }

// New makes a Record with a value for each key of the Shape.
func (s *Shape) New(values ...Value) Value {
	if len(values) != len(s.keys) {
		panic("value: wrong number of values for a shape")
	}
	r := s.allocate()
	store(r.Values(), values)
	return r.value()
}

// allocate takes one allocation, rather than two, for the usual sizes.
func (s *Shape) allocate() *Record {
	switch n := len(s.keys); {
	case n <= 2:
		return allocateInline[[2]Value](s)
	case n <= 4:
		return allocateInline[[4]Value](s)
	case n <= 6:
		return allocateInline[[6]Value](s)
	case n <= 8:
		return allocateInline[[8]Value](s)
	default:
		return &Record{capacity: int32(n), shape: s, values: &make([]Value, n)[0]}
	}
}

func allocateInline[Room [2]Value | [4]Value | [6]Value | [8]Value](s *Shape) *Record {
	both := new(struct {
		Record
		room Room
	})
	both.capacity, both.shape, both.values = int32(len(both.room)), s, &both.room[0]
	return &both.Record
}

// Len is the number of fields.
func (r *Record) Len() int { return len(r.shape.keys) }

// Keys lists the keys in order. Do not change the slice.
func (r *Record) Keys() []string { return r.shape.Keys() }

// Values lists the values in the order of the keys. Neither change nor keep the slice.
func (r *Record) Values() []Value { return unsafe.Slice(r.values, r.Len()) }

func (r *Record) at(slot int) *Value {
	return (*Value)(unsafe.Add(unsafe.Pointer(r.values), slot*Size))
}

// Get returns the value of a field, or null and false.
func (r *Record) Get(key string) (Value, bool) {
	if slot, ok := r.shape.slot(key); ok {
		return *r.at(slot), true
	}
	return Null(), false
}

// All yields the fields in order.
func (r *Record) All() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for slot, key := range r.shape.keys {
			if !yield(key, *r.at(slot)) {
				return
			}
		}
	}
}

func (r *Record) ownedCopy(meter Meter) (Value, error) {
	if err := meter.Reserve(r.Len() * Size); err != nil {
		return Null(), err
	}
	shape := r.shape
	if shape.private {
		shape = shape.privateCopy()
	}
	copied := shape.allocate()
	copied.holds = owned
	store(copied.Values(), r.Values())
	return copied.value(), nil
}

// Place returns where an owned Record keeps a field, adding the field if it is new.
func (r *Record) Place(key string, meter Meter) (*Value, error) {
	if slot, ok := r.shape.slot(key); ok {
		return r.at(slot), nil
	}
	slot := r.Len()
	if slot == int(r.capacity) {
		values, err := Grow(r.Values(), 1, meter)
		if err != nil {
			return nil, err
		}
		r.values, r.capacity = unsafe.SliceData(values), int32(cap(values))
	}
	r.shape = r.shape.with(key)
	return r.at(slot), nil
}
