// Package scalar turns values into the plain text and times that programs and servers take.
package scalar

import (
	"math"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// Is reports whether v is a String, a number or a Bool. Null is not: it
// nearly always stands for something missing, and must never be sent as "null".
func Is(v value.Value) bool { return v.IsString() || v.IsNumber() || v.IsTrue() || v.IsFalse() }

// Text spells a scalar as print does. Any other value is an error that calls it by the given name.
func Text(v value.Value, name string) (string, error) {
	switch {
	case v.IsString():
		return v.Str(), nil
	case Is(v):
		return v.String(), nil
	}
	return "", Refuse(v, name)
}

// Refuse makes the error for a value that is no scalar.
func Refuse(v value.Value, name string) *diag.Error {
	err := diag.New(diag.BadArg, "%s must be a String, a number or a Bool, not %s", name, value.Describe(v))
	switch v.Kind() {
	case value.NullKind:
		return err.WithHint("give it a default with ??")
	case value.ArrayKind:
		return err.WithHint("make a String of it with join or to_json")
	case value.RecordKind:
		return err.WithHint("pick one of its fields, or make a String of it with to_json")
	case value.FunctionKind:
		return err.WithHint("call it")
	default:
		return err
	}
}

// Timeout reads a number of seconds. Null gives the fallback.
func Timeout(seconds value.Value, fallback time.Duration) (time.Duration, error) {
	if seconds.IsNull() {
		return fallback, nil
	}
	if seconds.Number() <= 0 {
		return 0, diag.New(diag.BadArg, "the timeout must be more than 0 seconds, not %s", seconds)
	}
	const longest = 1 << 62 // nanoseconds; more than a century
	return time.Duration(min(math.Ceil(seconds.Number()*float64(time.Second)), longest)), nil
}
