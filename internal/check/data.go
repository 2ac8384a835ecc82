package check

import (
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// Data gives findings as an Array of Records, in the shape that docs/check.md describes.
func Data(findings []*Finding) value.Value { return arrayFrom(findings, (*Finding).data) }

func (f *Finding) data() value.Value {
	var r value.RecordBuilder
	r.Set("severity", validText(string(f.Severity)))
	r.Set("code", validText(string(f.Code)))
	r.Set("message", validText(f.Message))
	r.Set("hint", validText(f.Hint))
	r.Set("did_you_mean", arrayFrom(f.DidYouMean, validText))
	if f.Source != nil {
		r.Set("file", validText(f.Source.Name))
		setPlace(&r, f.Source, f.Range)
	}
	r.Set("fixes", arrayFrom(f.Fixes, func(fix Fix) value.Value { return fix.data(f.Source) }))
	return r.Build()
}

func (f Fix) data(source *diag.Source) value.Value {
	var r value.RecordBuilder
	r.Set("title", validText(f.Title))
	r.Set("edits", arrayFrom(f.Edits, func(edit Edit) value.Value {
		var r value.RecordBuilder
		setPlace(&r, source, edit.Range)
		r.Set("text", validText(edit.Text))
		return r.Build()
	}))
	return r.Build()
}

func setPlace(r *value.RecordBuilder, source *diag.Source, at diag.Range) {
	line, column := source.Position(at.Start)
	r.Set("line", value.Int(line))
	r.Set("column", value.Int(column))
	line, column = source.Position(at.End)
	r.Set("end_line", value.Int(line))
	r.Set("end_column", value.Int(column))
}

func arrayFrom[T any](items []T, convert func(T) value.Value) value.Value {
	values := make([]value.Value, len(items))
	for i, item := range items {
		values[i] = convert(item)
	}
	return value.Array(values)
}

func validText(text string) value.Value { return value.String(strings.ToValidUTF8(text, "\uFFFD")) }
