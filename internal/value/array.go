package value

import (
	"slices"
	"sync/atomic"
	"unsafe"
)

type array struct {
	header
	// A frozen array may give the spare capacity of items to one longer array,
	// which makes a loop over xs + [x] linear.
	spareGiven atomic.Bool
	items      []Value
}

func (a *array) value() Value { return tagged(ArrayKind, unsafe.Pointer(a)) }

func (v Value) array() *array { return (*array)(v.pointer(ArrayKind)) }

// Array makes an Array that keeps items, so nothing else may hold that slice.
// For part of another Array, use [Value.SubArray].
func Array(items []Value) Value {
	freezeAll(items)
	return (&array{items: slices.Clip(items)}).value()
}

// ArrayOf makes an Array of a copy of items.
func ArrayOf(items ...Value) Value {
	var a *array
	// The usual sizes take one allocation rather than two.
	switch n := len(items); {
	case n == 0:
		a = new(array)
	case n <= 2:
		both := new(struct {
			array
			room [2]Value
		})
		a, both.items = &both.array, both.room[:n:n]
	case n <= 4:
		both := new(struct {
			array
			room [4]Value
		})
		a, both.items = &both.array, both.room[:n:n]
	default:
		a = &array{items: make([]Value, n)}
	}
	store(a.items, items)
	return a.value()
}

// store copies values that are about to be kept.
func store(to, from []Value) {
	for i, v := range from {
		if !v.IsFrozen() {
			v.freeze()
		}
		to[i] = v
	}
}

// Strings makes an Array of Strings.
func Strings(texts []string) Value {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = String(text)
	}
	return (&array{items: items}).value()
}

// Items returns the elements of an Array. Neither change nor keep the slice.
func (v Value) Items() []Value {
	items := v.array().items
	return items[:len(items):len(items)]
}

// SubArray returns the elements of an Array from index from up to index to.
func (v Value) SubArray(from, to int) Value {
	a := v.array()
	// A small part is copied so that it does not keep the whole alive.
	if 2*(to-from) < len(a.items) {
		return ArrayOf(a.items[from:to]...)
	}
	v.Freeze()
	if to == len(a.items) && a.spareGiven.CompareAndSwap(false, true) {
		return (&array{items: a.items[from:]}).value()
	}
	return (&array{items: a.items[from:to:to]}).value()
}

// extendInSpare returns a frozen array's items and then more, if its spare capacity can take them.
func (a *array) extendInSpare(more []Value) (Value, bool) {
	if a.holds != frozen || len(a.items)+len(more) > cap(a.items) || !a.spareGiven.CompareAndSwap(false, true) {
		return Null(), false
	}
	return (&array{items: append(a.items, more...)}).value(), true
}

// Extended returns an Array with the elements of v and then more. v stays as it is.
func (v Value) Extended(more []Value, meter Meter) (Value, error) {
	a := v.array()
	freezeAll(more)
	if longer, ok := a.extendInSpare(more); ok {
		return longer, nil
	}
	total := len(a.items) + len(more)
	if err := meter.Reserve(total * Size); err != nil {
		return Null(), err
	}
	items := make([]Value, total, total+len(a.items)/4)
	store(items, a.items)
	copy(items[len(a.items):], more)
	return (&array{items: items}).value(), nil
}

func (a *array) ownedCopy(meter Meter) (Value, error) {
	if err := meter.Reserve(len(a.items) * Size); err != nil {
		return Null(), err
	}
	items := make([]Value, len(a.items))
	store(items, a.items)
	return (&array{header: header{owned}, items: items}).value(), nil
}

// OwnedItems returns the elements of v, to be changed in place, if it is an owned Array.
func (v Value) OwnedItems() ([]Value, bool) {
	if v.IsArray() && (*array)(v.ptr).holds == owned {
		return (*array)(v.ptr).items, true
	}
	return nil, false
}

// TryPush appends a frozen item if v is an owned Array with room for it.
func (v Value) TryPush(item Value) bool {
	if !v.IsArray() {
		return false
	}
	a := (*array)(v.ptr)
	if a.holds != owned || len(a.items) == cap(a.items) {
		return false
	}
	a.items = append(a.items, item)
	return true
}

// Append returns the Array v with more at its end: v itself, if it is owned.
func (v Value) Append(more []Value, meter Meter) (Value, error) {
	freezeAll(more)
	if longer, ok := v.array().extendInSpare(more); ok {
		return longer, nil
	}
	v, err := v.Own(meter)
	if err != nil {
		return v, err
	}
	a := v.array()
	if a.items, err = Grow(a.items, len(more), meter); err != nil {
		return v, err
	}
	a.items = append(a.items, more...)
	return v, nil
}

// Shrink returns the Array v cut down to the given indexes: v itself, if it is owned.
func (v Value) Shrink(from, to int) Value {
	if !v.IsOwned() {
		return v.SubArray(from, to)
	}
	a := v.array()
	clear(a.items[:from])
	clear(a.items[to:])
	a.items = a.items[from:to]
	return v
}

// Grow makes room in items for n more, asking meter first if that takes memory.
func Grow(items []Value, n int, meter Meter) ([]Value, error) {
	if len(items)+n <= cap(items) {
		return items, nil
	}
	size := max(len(items)+n, 2*len(items), 4)
	if err := meter.Reserve(size * Size); err != nil {
		return items, err
	}
	return append(make([]Value, 0, size), items...), nil
}
