package database

import (
	"golang.org/x/text/encoding/charmap"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

// encoded is a value as the store keeps it. JSON holds all data exactly but Strings that are not UTF-8,
// so in a value that has one, every String is read as Latin-1, where any bytes are text.
type encoded struct {
	json   string
	latin1 bool
}

func encode(v value.Value, meter value.Meter) (encoded, error) {
	text, err := jsonvalue.Append(nil, v, jsonvalue.Options{}, meter)
	if err == nil || diag.Is(err, diag.BudgetExceeded) {
		return encoded{json: string(text)}, err
	}
	if v, err = mapStrings(v, charmap.ISO8859_1.NewDecoder().String, meter, 0); err == nil {
		text, err = jsonvalue.Append(nil, v, jsonvalue.Options{}, meter)
	}
	return encoded{string(text), true}, err
}

func decode(text string, latin1 bool, meter value.Meter) (value.Value, error) {
	v, err := jsonvalue.Decode(text, meter)
	if err != nil || !latin1 {
		return v, err
	}
	return mapStrings(v, charmap.ISO8859_1.NewEncoder().String, meter, 0)
}

// mapStrings converts every String and key in a value.
func mapStrings(v value.Value, convert func(string) (string, error), meter value.Meter, depth int) (_ value.Value, err error) {
	if depth > value.MaxDepth {
		return v, value.TooDeep()
	}
	var parts []value.Value
	switch v.Kind() {
	case value.StringKind:
		text, err := convert(v.Str())
		if err != nil {
			return v, diag.New(diag.BadValue, "%s is not Latin-1", v)
		}
		return value.String(text), meter.Reserve(len(text))
	case value.ArrayKind:
		parts = v.Items()
	case value.RecordKind:
		for key, field := range v.Record().All() {
			parts = append(parts, value.String(key), field)
		}
	case value.FunctionKind, value.OpaqueKind:
		return v, diag.New(diag.BadArg, "the store keeps only data, not %s", value.Describe(v))
	default:
		return v, nil
	}
	if err := meter.Reserve(len(parts) * value.Size); err != nil {
		return v, err
	}
	mapped := make([]value.Value, len(parts))
	for i, part := range parts {
		if mapped[i], err = mapStrings(part, convert, meter, depth+1); err != nil {
			return v, err
		}
	}
	if v.IsArray() {
		return value.Array(mapped), nil
	}
	var record value.RecordBuilder
	for i := 0; i < len(mapped); i += 2 {
		record.Set(mapped[i].Str(), mapped[i+1])
	}
	return record.Build(), nil
}
