package render

import (
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

func redactText(text string, redact func(string) string) string {
	if redact == nil {
		return text
	}
	return redact(text)
}

// redactValue takes the secrets out of v itself. That cannot wait for its AECON,
// where a secret may be cut in two, or stand far from the key that marks it.
func redactValue(v value.Value, redact func(string) string, meter value.Meter) (value.Value, error) {
	switch {
	case redact == nil:
		return v, nil
	case v.IsString():
		return value.String(redact(v.Str())), nil
	}
	clean, err := redactAsJSON(v, redact, meter)
	if !diag.Is(err, diag.BadValue) {
		return clean, err
	}
	if _, err := value.AppendLiteral(nil, v, meter); err != nil { // this bounds the walk, in depth and in shared parts
		return v, err
	}
	return redactParts(v, redact, meter), nil
}

func redactAsJSON(v value.Value, redact func(string) string, meter value.Meter) (value.Value, error) {
	text, err := jsonvalue.Append(nil, v, jsonvalue.Options{}, meter)
	if err != nil {
		return v, err
	}
	if clean := redact(string(text)); clean != string(text) {
		return jsonvalue.Decode(clean, meter)
	}
	return v, nil
}

// redactParts is for a value that JSON cannot hold.
func redactParts(v value.Value, redact func(string) string, meter value.Meter) value.Value {
	switch {
	case v.IsString():
		return value.String(redact(v.Str()))
	case v.IsArray():
		items := make([]value.Value, len(v.Items()))
		for i, item := range v.Items() {
			items[i] = redactParts(item, redact, meter)
		}
		return value.Array(items)
	case v.IsRecord():
		var record value.RecordBuilder
		for key, field := range v.Record().All() {
			if field.IsString() {
				if pair, err := redactAsJSON(value.NewShape(key).New(field), redact, meter); err == nil {
					field = pair.Record().Values()[0]
				}
			}
			record.Set(redact(key), redactParts(field, redact, meter))
		}
		return record.Build()
	}
	return v
}
