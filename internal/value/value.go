// Package value holds the values of ish and the operations on them.
//
// A [Value] is two words and needs no allocation of its own. Arrays and Records
// behave as values but are copied only when they must be; ownership.go explains how.
package value

import (
	"fmt"
	"math"
	"unsafe"

	"github.com/ish-lang/ish/internal/diag"
)

// A Value is any ish value. The zero Value is null.
//
// A number has a tag for its pointer, and all 64 bits of its word. Every other
// value keeps its Kind in the top byte of the word, and a String its length below that.
type Value struct {
	_    [0]func() // == would compare addresses; use Equal
	ptr  unsafe.Pointer
	word uint64
}

var numberTags [2]byte

func intTag() unsafe.Pointer   { return unsafe.Pointer(&numberTags[0]) }
func floatTag() unsafe.Pointer { return unsafe.Pointer(&numberTags[1]) }

const (
	kindShift  = 56
	growable   = 1 << 48 // the String starts a buffer that Join may extend
	marked     = 1 << 49
	lengthMask = growable - 1
)

func tagged(kind Kind, ptr unsafe.Pointer) Value {
	return Value{ptr: ptr, word: uint64(kind) << kindShift}
}

// Null returns null.
func Null() Value { return Value{} }

// Unset returns the mark of a variable or argument that has no value yet.
func Unset() Value { return tagged(UnsetKind, nil) }

// Bool makes a Bool.
func Bool(b bool) Value {
	v := tagged(BoolKind, nil)
	if b {
		v.word |= 1
	}
	return v
}

// Int makes an Int.
func Int[N int | int64](n N) Value { return Value{ptr: intTag(), word: uint64(n)} }

// Float makes a Float, which must be finite outside a dialect with infinities; see [Finite].
func Float(f float64) Value { return Value{ptr: floatTag(), word: math.Float64bits(f)} }

// Finite makes a Float, or an error if f is infinite or not a number: ish has neither.
func Finite(f float64) (Value, error) {
	switch {
	case math.IsNaN(f):
		return Null(), diag.New(diag.BadValue, "the result is not a number")
	case math.IsInf(f, 0):
		return Null(), diag.New(diag.BadValue, "the result does not fit a Float")
	}
	return Float(f), nil
}

// String makes a String.
func String(s string) Value {
	return Value{ptr: unsafe.Pointer(unsafe.StringData(s)), word: uint64(StringKind)<<kindShift | uint64(len(s))}
}

// MarkedString makes a String with a mark, whose meaning is a dialect's. Only [Value.IsMarked] sees it, and no operation passes it on.
func MarkedString(s string) Value {
	v := String(s)
	v.word |= marked
	return v
}

// IsMarked reports whether v came from [MarkedString].
func (v Value) IsMarked() bool { return v.word&marked != 0 && v.IsString() }

// Kind says what sort of value v is.
func (v Value) Kind() Kind {
	switch v.ptr {
	case intTag():
		return IntKind
	case floatTag():
		return FloatKind
	}
	return Kind(v.word >> kindShift)
}

// IsNumber reports whether v is an Int or a Float.
func (v Value) IsNumber() bool { return uintptr(v.ptr)-uintptr(intTag()) < uintptr(len(numberTags)) }

// IsInt reports whether v is an Int.
func (v Value) IsInt() bool { return v.ptr == intTag() }

// IsFloat reports whether v is a Float.
func (v Value) IsFloat() bool { return v.ptr == floatTag() }

// IsNull reports whether v is null.
func (v Value) IsNull() bool { return v.ptr == nil && v.word == 0 }

// IsUnset reports whether v is [Unset].
func (v Value) IsUnset() bool { return v.ptr == nil && v.word == uint64(UnsetKind)<<kindShift }

// IsTrue reports whether v is the Bool true.
func (v Value) IsTrue() bool { return v.ptr == nil && v.word == uint64(BoolKind)<<kindShift|1 }

// IsFalse reports whether v is the Bool false.
func (v Value) IsFalse() bool { return v.ptr == nil && v.word == uint64(BoolKind)<<kindShift }

// IsString reports whether v is a String.
func (v Value) IsString() bool { return v.is(StringKind) }

// IsArray reports whether v is an Array.
func (v Value) IsArray() bool { return v.is(ArrayKind) }

// IsRecord reports whether v is a Record.
func (v Value) IsRecord() bool { return v.is(RecordKind) }

// IsFunction reports whether v is a Function.
func (v Value) IsFunction() bool { return v.is(FunctionKind) }

// is must not be asked about the kinds of number.
func (v Value) is(kind Kind) bool { return Kind(v.word>>kindShift) == kind && !v.IsNumber() }

// pointer keeps a mistaken accessor from becoming a wild read.
func (v Value) pointer(kind Kind) unsafe.Pointer {
	if !v.is(kind) {
		panic("value: accessor used on another kind")
	}
	return v.ptr
}

// Int returns the number in an Int.
func (v Value) Int() int64 { return int64(v.word) }

// Float returns the number in a Float.
func (v Value) Float() float64 { return math.Float64frombits(v.word) }

// Number returns an Int or a Float as a float64.
func (v Value) Number() float64 {
	if v.IsInt() {
		return float64(v.Int())
	}
	return v.Float()
}

// Str returns the bytes of a String.
func (v Value) Str() string {
	return unsafe.String((*byte)(v.pointer(StringKind)), v.word&lengthMask)
}

// Truth reads v as a condition: a Bool or null, and nothing else.
func (v Value) Truth() (bool, error) {
	switch {
	case v.IsTrue():
		return true, nil
	case v.IsFalse(), v.IsNull():
		return false, nil
	}
	err := diag.New(diag.BadArg, "a condition must be a Bool or null, not %s", Describe(v))
	switch v.Kind() {
	case IntKind, FloatKind:
		return false, err.WithHint("compare it: x != 0")
	case StringKind, ArrayKind:
		return false, err.WithHint("compare it: len(x) > 0, or x != null; for a default, write x ?? other")
	case RecordKind:
		for key, field := range v.Record().All() {
			if field.Kind() == BoolKind {
				return false, err.WithHint("test one of its fields, such as .%s", key)
			}
		}
		fallthrough
	default:
		return false, err.WithHint("compare it: x != null")
	}
}

// A Meter is asked before memory is taken. The run's budget is one.
type Meter interface {
	Reserve(bytes int) error
}

// Size is the number of bytes that a Value takes in an Array or a Record.
const Size = int(unsafe.Sizeof(Value{}))

// OfDetail gives the value of an error's detail.
func OfDetail(detail diag.Detail) Value {
	switch v := detail.Value.(type) {
	case Value:
		return v
	case bool:
		return Bool(v)
	case int:
		return Int(v)
	case int64:
		return Int(v)
	default:
		return String(fmt.Sprint(v))
	}
}

// OfError makes what catch binds.
func OfError(e *diag.Error) Value {
	var record RecordBuilder
	record.Set("code", String(string(e.Code)))
	record.Set("message", String(e.Message))
	record.Set("retryable", Bool(e.Retryable))
	if e.Hint != "" {
		record.Set("hint", String(e.Hint))
	}
	if len(e.DidYouMean) > 0 {
		record.Set("did_you_mean", Strings(e.DidYouMean))
	}
	if e.Builtin != "" {
		record.Set("builtin", String(e.Builtin))
	}
	for _, detail := range e.Details {
		record.Set(detail.Name, OfDetail(detail))
	}
	return record.Build()
}

// An Identity is the same for two values only if one is a copy of the other, and so tells what is shared.
type Identity struct {
	ptr  unsafe.Pointer
	word uint64
}

// Identity gives that of v.
func (v Value) Identity() Identity { return Identity{v.ptr, v.word} }
