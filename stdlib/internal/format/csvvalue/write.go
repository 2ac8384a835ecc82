package csvvalue

import (
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

// WriteOptions say how a table is written.
type WriteOptions struct {
	Delimiter     string
	Columns       []string // if nil, every field that any row has
	NoHeader      bool
	AllowFormulas bool // see protect
}

// Write writes an Array or a Stream of Records. Given the columns, it holds only one row at a time.
func Write(w io.Writer, rows value.Value, options WriteOptions, meter value.Meter) (err error) {
	if options.Columns == nil {
		if rows, err = rows.Collect(meter); err != nil {
			return err
		}
		if options.Columns, err = allKeys(rows.Items()); err != nil {
			return err
		}
	}
	if len(options.Columns) == 0 {
		return rows.Each(func(value.Value) error { return diag.New(diag.BadValue, "the rows have no columns") })
	}
	t := writer{WriteOptions: options, out: w, meter: meter}
	if !options.NoHeader {
		if err := t.writeRow(value.Strings(options.Columns).Items()); err != nil {
			return err
		}
	}
	cells := make([]value.Value, len(options.Columns))
	return rows.Each(func(row value.Value) error {
		if !row.IsRecord() {
			return notARow(row)
		}
		for i, name := range options.Columns {
			cells[i], _ = row.Record().Get(name)
		}
		return t.writeRow(cells)
	})
}

func notARow(v value.Value) error {
	return diag.New(diag.BadArg, "each row must be a Record, not %s", value.Describe(v)).
		WithHint("name the columns first: map(fn(x) => {name: x})")
}

// allKeys lists the keys of all the rows, in the order that they first appear.
func allKeys(rows []value.Value) ([]string, error) {
	var all, previous []string
	seen := map[string]bool{}
	for _, row := range rows {
		if !row.IsRecord() {
			return nil, notARow(row)
		}
		if slices.Equal(row.Record().Keys(), previous) {
			continue
		}
		previous = row.Record().Keys()
		for _, key := range previous {
			if !seen[key] {
				seen[key], all = true, append(all, key)
			}
		}
	}
	return all, nil
}

type writer struct {
	WriteOptions
	out     io.Writer
	meter   value.Meter
	line    []byte
	started bool
}

func (w *writer) writeRow(cells []value.Value) error {
	// A reader finds the delimiter in the first row, or in any row if there is but one column.
	quoteAll := !w.started || len(cells) == 1
	w.line, w.started = w.line[:0], true
	blank := true
	for i, cell := range cells {
		text, err := w.spell(cell)
		if err != nil {
			return err
		}
		if i > 0 {
			w.line = append(w.line, w.Delimiter...)
		}
		// Quotes on one cell keep a row of blanks from being skipped.
		blank = blank && text == ""
		if w.needsQuotes(text) || quoteAll && strings.ContainsAny(text, usualDelimiters) || blank && i == len(cells)-1 {
			w.line = append(append(append(w.line, '"'), strings.ReplaceAll(text, `"`, `""`)...), '"')
		} else {
			w.line = append(w.line, text...)
		}
	}
	w.line = append(w.line, '\n')
	_, err := w.out.Write(w.line)
	return err
}

func (w *writer) needsQuotes(text string) bool {
	for i := range len(text) {
		switch text[i] {
		case '"', '\n', '\r', w.Delimiter[0]:
			return true
		case ' ':
			if i == 0 || i == len(text)-1 {
				return true
			}
		case ',', ';', '\t': // a spreadsheet that splits here must not find a formula
			if isFormula(text[i+1:]) && !w.AllowFormulas {
				return true
			}
		}
	}
	return text != "" && isBlank(text)
}

func (w *writer) spell(cell value.Value) (string, error) {
	switch cell.Kind() {
	case value.NullKind:
		return "", nil
	case value.IntKind:
		return strconv.FormatInt(cell.Int(), 10), nil
	case value.FloatKind:
		if f := cell.Float(); math.Abs(f) >= 1e15 { // 1e21, or that many digits, would be read as a code
			return strconv.FormatFloat(f, 'e', -1, 64), nil
		}
		return string(value.AppendFloat(nil, cell.Float())), nil
	case value.StringKind:
		return w.protect(cell.Str()), w.meter.Reserve(len(cell.Str()))
	default:
		text, err := jsonvalue.Append(nil, cell, jsonvalue.Options{}, w.meter)
		return string(text), err
	}
}

// protect puts an apostrophe before text that a spreadsheet would run. Text that
// already looks protected gets one more, so that a reader can always take one off.
func (w *writer) protect(text string) string {
	if !w.AllowFormulas && isFormula(text) {
		return "'" + text
	}
	return text
}

func isFormula(text string) bool {
	text = strings.TrimLeft(text, "'")
	return text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0
}
