// Package aecon writes values in few tokens, and reads them back exactly.
package aecon

import (
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

// Encode writes v, with no final newline. The text is UTF-8, whatever bytes v holds.
// It fails with E_BAD_VALUE if v holds a Function or an opaque value.
func Encode(v value.Value, meter value.Meter) (string, error) {
	text, err := jsonvalue.Append(nil, v, jsonvalue.Options{}, meter)
	return string(text), err
}

// Decode reads what [Encode] wrote.
func Decode(text string, meter value.Meter) (value.Value, error) {
	return jsonvalue.Decode(text, meter)
}
