// Package aecon writes values in few tokens, and reads them back exactly. docs/aecon.md specifies the format.
//
// A value has several spellings: a table, the inline form, and compact JSON. So has each column of a table.
// The encoder writes out those that apply, prices them with [cost], and keeps the cheapest.
package aecon

import (
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

// Encode writes v, with no final newline. The text is UTF-8, whatever bytes v holds.
// It fails with E_BAD_VALUE if v holds a Function or an opaque value.
//
// A String may be split among several lines, so redact secrets in v and not in the text.
func Encode(v value.Value, meter value.Meter) (string, error) {
	e := encoder{allowance{meter: meter}}
	if err := e.admit(v); err != nil {
		return "", err
	}
	text := e.document(v)
	if e.err != nil || !v.IsArray() && !v.IsRecord() { // a scalar is its JSON, at most without the quotes
		return text, e.err
	}
	json, err := jsonvalue.Append(nil, v, jsonvalue.Options{}, meter)
	switch {
	case diag.Is(err, diag.BadValue): // not UTF-8, so JSON is no rival
		return text, nil
	case err != nil:
		return "", err
	case beatsJSON(text, string(json)):
		return text, nil
	}
	return string(json), nil
}

// Decode reads a document. It fails with E_BAD_VALUE, and the number of the line, if the text is malformed.
func Decode(text string, meter value.Meter) (value.Value, error) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, byteOrderMark), "\r\n", "\n")
	d := decoder{allowance: allowance{meter: meter}, text: strings.Trim(text, "\n")}
	d.line = 1 + len(text) - len(strings.TrimLeft(text, "\n"))
	v := d.document()
	if d.err != nil {
		return value.Null(), d.err
	}
	return v, nil
}

const byteOrderMark = "\uFEFF"

// An allowance asks a Meter for memory in batches, and keeps the first error of a whole encoding or decoding.
type allowance struct {
	meter     value.Meter
	uncharged int
	err       error
}

// charge reports whether the work may go on.
func (a *allowance) charge(bytes int) bool {
	const batch = 64 << 10
	if a.uncharged += bytes; a.uncharged >= batch && a.err == nil {
		a.uncharged, a.err = 0, a.meter.Reserve(a.uncharged)
	}
	return a.err == nil
}
