package ps

import (
	"math"

	"github.com/ish-lang/ish/internal/value"
)

// A box holds a value that ish has no kind for.
type box struct{ v Value }

var boxedVoid = value.OpaqueValue(box{Void})

func (b box) TypeName() string { return TypeOf(b.v).ShortName() }

func (b box) String() string {
	text, _ := Text(nil, b.v) // without a Context no script runs, and nothing fails
	return text
}

// FromIsh gives PowerShell's view of an ish value. An Array or a Record is copied.
func FromIsh(v value.Value) Value {
	switch v.Kind() {
	case value.BoolKind:
		return v.IsTrue()
	case value.IntKind:
		return Integer(v.Int())
	case value.FloatKind:
		return v.Float()
	case value.StringKind:
		return v.Str()
	case value.ArrayKind:
		items := AllFromIsh(v.Items())
		for i, item := range items {
			items[i] = OrNull(item)
		}
		return NewArray(items...)
	case value.RecordKind:
		table := NewTable(nil)
		for key, field := range v.Record().All() {
			table.Set(key, FromIsh(field))
		}
		return table
	case value.FunctionKind:
		v.Freeze()
		return Function{v}
	case value.OpaqueKind:
		if b, ok := v.Opaque().(box); ok {
			return b.v
		}
		return v.Opaque().String()
	default:
		return nil
	}
}

// AllFromIsh is [FromIsh] for each of the values.
func AllFromIsh(values []value.Value) []Value {
	items := make([]Value, len(values))
	for i, v := range values {
		items[i] = FromIsh(v)
	}
	return items
}

// ToIsh gives an ish value from which [FromIsh] gets v back.
func ToIsh(v Value) value.Value {
	switch v := v.(type) {
	case nil:
		return value.Null()
	case bool:
		return value.Bool(v)
	case string:
		return value.String(v)
	case int:
		return value.Int(v)
	case int64:
		if !fitsInt(v) {
			return value.Int(v)
		}
	case float64:
		if !math.IsInf(v, 0) && !math.IsNaN(v) {
			return value.Float(v)
		}
	case Function:
		return v.Fn
	case void:
		return boxedVoid
	}
	return value.OpaqueValue(box{v})
}
