package ps

import (
	"slices"

	"github.com/ish-lang/ish/internal/value"
)

// An Array is an array, a List or an ArrayList.
type Array struct {
	Extended
	// Items may be shared with an array that + made. Call Own before changing one in place.
	Items []Value
	Of    *Type // the collection's own type; nil is object[]
	Shape []int // the length in each dimension, if there are several

	shared bool // another array has the same Items
	grown  bool // and has taken the room after them
}

// NewArray makes an object[] that keeps the slice.
func NewArray(items ...Value) *Array { return &Array{Items: slices.Clip(items)} }

// Strings makes a string[].
func Strings(texts []string) *Array { return typedArray(StringType, texts) }

// Bytes makes a byte[].
func Bytes(data []byte) *Array { return typedArray(ByteType, data) }

func typedArray[T any](element *Type, from []T) *Array {
	items := make([]Value, len(from))
	for i, item := range from {
		items[i] = item
	}
	return &Array{Items: items, Of: ArrayOf(element)}
}

// Type implements [Typed].
func (a *Array) Type() *Type {
	if a.Of == nil {
		return objectArrayType
	}
	return a.Of
}

// IsFixed reports whether a is a true array, whose length never changes.
func (a *Array) IsFixed() bool { return a.Of == nil || a.Of.Generic == ArrayType }

// Each implements [Enumerable].
func (a *Array) Each(f func(Value) error) error {
	for i, n := 0, len(a.Items); i < n; i++ {
		if err := f(a.Items[i]); err != nil {
			return err
		}
		if len(a.Items) != n {
			return Modified()
		}
	}
	return nil
}

// Modified makes the error for a collection that changed while it was enumerated.
func Modified() error {
	return Fail("System.InvalidOperationException", "Collection was modified; enumeration operation may not execute.")
}

// Own gives the items, ready to be changed in place.
func (a *Array) Own() []Value {
	if a.shared {
		a.Items, a.shared, a.grown = slices.Clone(a.Items), false, false
	}
	return a.Items
}

// plus makes a new array with more items. It shares a's storage where it can, so that += in a loop is linear.
func (a *Array) plus(c *Context, more []Value) (*Array, error) {
	if a.IsFixed() && !a.grown && cap(a.Items)-len(a.Items) >= len(more) {
		a.shared, a.grown = true, true
		return &Array{Items: append(a.Items, more...), shared: true}, nil
	}
	room := (len(a.Items) + len(more)) * 3 / 2
	if err := c.reserve(room, valueSize); err != nil {
		return nil, err
	}
	return &Array{Items: append(append(make([]Value, 0, room), a.Items...), more...)}, nil
}

// newArray takes a length for each dimension, or for each level of an array of arrays.
func newArray(c *Context, t *Type, lengths []Value) (Value, error) {
	rank := max(t.Rank, 1)
	if len(lengths) < rank || len(lengths) > rank && t.Element().Generic != ArrayType {
		return nil, NoOverload("new", len(lengths))
	}
	array, count := &Array{Of: t}, 1
	for _, length := range lengths[:rank] {
		n, err := ToInt(c, length)
		if err != nil {
			return nil, err
		}
		if n < 0 {
			return nil, Fail("System.OverflowException", "Arithmetic operation resulted in an overflow.")
		}
		if count = value.Product(int64(count), int64(n)); rank > 1 {
			array.Shape = append(array.Shape, n)
		}
	}
	if err := c.reserve(count, valueSize); err != nil {
		return nil, err
	}
	array.Items = slices.Repeat([]Value{Default(t.Element())}, count)
	for i := 0; i < count && len(lengths) > rank; i++ {
		var err error
		if array.Items[i], err = newArray(c, t.Element(), lengths[rank:]); err != nil {
			return nil, err
		}
	}
	return array, nil
}

// Lengths gives that of each dimension.
func (a *Array) Lengths() []int {
	if a.Shape == nil {
		return []int{len(a.Items)}
	}
	return a.Shape
}
