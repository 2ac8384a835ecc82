package summary

import (
	"strconv"

	"github.com/ish-lang/ish/internal/value"
)

// A sample keeps so many characters of a String, items of an Array, and fields of a Record.
const sampleLength, sampleItems, sampleFields = 120, 3, 12

// Sample gives a likeness of v whose size does not depend on v's. An ellipsis marks each cut.
func Sample(v value.Value) value.Value { return sample(v, 2) }

func sample(v value.Value, levels int) value.Value {
	switch {
	case v.IsString():
		return value.String(Clip(v.Str(), sampleLength))
	case v.IsArray():
		var items []value.Value
		for i, item := range v.Items() {
			if i == sampleItems || levels == 0 {
				return value.Array(append(items, value.String(ellipsis+strconv.Itoa(len(v.Items())-i)+" more")))
			}
			items = append(items, sample(item, levels-1))
		}
		return value.Array(items)
	case v.IsRecord():
		var record value.RecordBuilder
		for i, key := range v.Record().Keys() {
			if i == sampleFields || levels == 0 {
				record.Set(ellipsis, value.String(strconv.Itoa(v.Record().Len()-i)+" more"))
				break
			}
			record.Set(Clip(key, maxKeyLength), sample(v.Record().Values()[i], levels-1))
		}
		return record.Build()
	}
	return v
}

// Clip keeps the first n characters of text, and marks the cut.
func Clip(text string, n int) string {
	for i := range text {
		if n--; n < 0 {
			return text[:i] + ellipsis
		}
	}
	return text
}
