package render

import (
	"errors"
	"math"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

// maxErrorBytes keeps a detail whose shared parts print very long from holding up the report.
const maxErrorBytes = 16 << 20

// errorJSON reports a failure to a program, in one line with sorted keys.
func errorJSON(e *diag.Error) string {
	var fields value.RecordBuilder
	set := func(name string, v value.Value) { fields.Set(validText(name), encodable(v)) }
	if e.Source != nil {
		line, column := e.Source.Position(e.Range.Start)
		set("file", value.String(e.Source.Name))
		set("line", value.Int(line))
		set("column", value.Int(column))
	}
	if len(e.DidYouMean) > 0 {
		set("did_you_mean", value.Strings(e.DidYouMean))
	}
	for _, detail := range e.Details {
		set(detail.Name, value.OfDetail(detail))
	}
	if e.Code != diag.Parse {
		set("builtin", value.String(e.Builtin))
	}
	set("code", value.String(string(e.Code)))
	set("hint", value.String(e.Advice()))
	set("message", value.String(e.Message))
	set("retryable", value.Bool(e.Retryable))

	text, _ := jsonvalue.Append(nil, fields.Build(), jsonvalue.Options{SortKeys: true}, upTo(math.MaxInt)) // every field is encodable
	return `{"error":` + string(text) + "}"
}

// encodable gives v, or a String that stands for it if JSON cannot hold it.
func encodable(v value.Value) value.Value {
	if v.IsString() {
		return value.String(validText(v.Str()))
	}
	if _, err := jsonvalue.Append(nil, value.ArrayOf(v), jsonvalue.Options{}, upTo(maxErrorBytes)); err != nil {
		return value.String(validText(v.String()))
	}
	return v
}

func validText(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

// upTo is a [value.Meter] that refuses any one request for more than so many bytes.
type upTo int

func (limit upTo) Reserve(bytes int) error {
	if bytes > int(limit) {
		return errors.ErrUnsupported
	}
	return nil
}
