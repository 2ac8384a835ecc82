package ish

import (
	"context"
	"encoding/json"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

// A Value is the result of a script. It never changes, and the zero Value is null.
// To get at its parts, use [Value.Decode].
type Value value.Value

// IsNull reports whether v is null.
func (v Value) IsNull() bool { return value.Value(v).IsNull() }

// Type gives the name of v's type, such as "Int" or "Record".
func (v Value) Type() string { return value.Value(v).TypeName() }

// String gives v as print shows it: a String as it is, and anything else as a literal.
// A value too large or too deep to print is cut short.
func (v Value) String() string {
	budget := host.NewBudget(context.Background(), host.Limits{})
	defer budget.Close()
	text, err := value.ToText(value.Value(v), budget)
	if err != nil {
		return value.Value(v).String()
	}
	return text
}

// MarshalJSON implements [encoding/json.Marshaler]. It fails for a Function.
func (v Value) MarshalJSON() ([]byte, error) {
	budget := host.NewBudget(context.Background(), host.Limits{})
	defer budget.Close()
	text, err := jsonvalue.Append(nil, value.Value(v), jsonvalue.Options{}, budget)
	return text, newError(err)
}

// Decode stores v in what target points to, as [encoding/json.Unmarshal] would from its JSON.
func (v Value) Decode(target any) error {
	text, err := v.MarshalJSON()
	if err != nil {
		return err
	}
	return json.Unmarshal(text, target)
}
