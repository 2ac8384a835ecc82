package aecon

import (
	"slices"
	"strconv"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

const (
	// tableLevels is how many levels of Arrays and Records are searched for tables. Each level that is
	// tried both ways writes all below it again, so the limit keeps encoding linear.
	tableLevels = 4

	openTable, closeTable = "[@table\n", "\n]"
)

// An encoder's methods give text of no use once its allowance has an error.
type encoder struct{ allowance }

// admit refuses what is not data. Shared parts can make a small value very long, so as the count
// of bytes doubles it asks whether there is room for as many again.
func (e *encoder) admit(root value.Value) error {
	size, allowed := 0, 4096
	var visit func(v value.Value, depth int) error
	visit = func(v value.Value, depth int) error {
		var members []value.Value
		switch size += value.Size; v.Kind() {
		case value.NullKind, value.BoolKind, value.IntKind, value.FloatKind:
		case value.StringKind:
			size += len(v.Str())
		case value.ArrayKind:
			members = v.Items()
		case value.RecordKind:
			members = v.Record().Values()
			for _, key := range v.Record().Keys() {
				size += len(key)
			}
		default:
			return diag.New(diag.BadValue, "AECON cannot hold %s", value.Describe(v))
		}
		if depth == value.MaxDepth && (v.IsArray() || v.IsRecord()) {
			return value.TooDeep()
		}
		if size > allowed {
			allowed = 2 * size
			if err := e.meter.Reserve(allowed); err != nil {
				return err
			}
		}
		for _, member := range members {
			if err := visit(member, depth+1); err != nil {
				return err
			}
		}
		return nil
	}
	return visit(root, 0)
}

func (e *encoder) document(v value.Value) string {
	if !v.IsArray() {
		return string(e.appendValue(nil, v, inCell, tableLevels))
	}
	inline := string(e.appendArray(nil, v.Items(), tableLevels))
	if table, ok := e.table(v.Items()); ok && cost(table) <= cost(inline) {
		return table
	}
	return inline
}

// cell writes v on one line.
func (e *encoder) cell(v value.Value) string {
	if v.IsString() {
		return inCell.spellValue(v.Str())
	}
	return string(e.appendValue(nil, v, inCell, 0))
}

// appendValue writes v inline, with tables in its first so many levels where they are cheaper.
func (e *encoder) appendValue(out []byte, v value.Value, at place, levels int) []byte {
	if !e.charge(value.Size) {
		return out
	}
	switch v.Kind() {
	case value.BoolKind:
		return strconv.AppendBool(out, v.IsTrue())
	case value.IntKind:
		return strconv.AppendInt(out, v.Int(), 10)
	case value.FloatKind:
		return value.AppendFloat(out, v.Float())
	case value.StringKind:
		return append(out, at.spellValue(v.Str())...)
	case value.RecordKind:
		return e.appendRecord(out, v.Record(), levels)
	case value.ArrayKind:
		start := len(out)
		out = e.appendArray(out, v.Items(), levels)
		if levels > 0 {
			if table, ok := e.table(v.Items()); ok && cost(openTable+table+closeTable) < cost(string(out[start:])) {
				return append(out[:start], openTable+table+closeTable...)
			}
		}
		return out
	default:
		return append(out, "null"...)
	}
}

func (e *encoder) appendRecord(out []byte, r *value.Record, levels int) []byte {
	out = append(out, '{')
	for i, key := range r.Keys() {
		if i > 0 {
			out = append(out, ' ')
		}
		out = append(append(out, asFieldName.spell(key)...), '=')
		out = e.appendValue(out, r.Values()[i], inField, levels-1)
	}
	return append(out, '}')
}

func (e *encoder) appendArray(out []byte, items []value.Value, levels int) []byte {
	out = append(out, '[')
	if areWords(items) {
		for _, item := range items {
			out = append(append(out, ' '), item.Str()...)
		}
		return append(out, " ]"...)
	}
	for i, item := range items {
		if i > 0 {
			out = append(out, ',')
		}
		out = e.appendValue(out, item, inArray, levels-1)
	}
	return append(out, ']')
}

// areWords reports whether spaces should part the items. A space joins the token of the word after it, and a comma seldom does.
func areWords(items []value.Value) bool {
	const fewest = 4
	return len(items) >= fewest && !slices.ContainsFunc(items, func(v value.Value) bool {
		return !v.IsString() || inWords.spellValue(v.Str()) != v.Str()
	})
}
