// Package csvvalue reads and writes tables of delimited text.
//
// A column's type depends on all of its cells, so a text is scanned twice: once to find every
// fault and settle the types, and again to make Records as they are wanted. What a file leaves
// in doubt is an error that names the option which settles it.
package csvvalue

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// MaxColumns is the most cells that a row may have.
const MaxColumns = 100_000

// ReadOptions say what a text cannot say for itself. A nil or empty field is left to be found out.
type ReadOptions struct {
	Usual      string // the delimiter that the format's name promises
	Delimiter  string
	Skip       int  // lines above the table
	SkipFooter *int // rows below it
	Header     *bool
	Columns    []string
	Ragged     bool
	NoQuotes   bool

	NoInference    bool
	Strings        []string // the columns that stay Strings
	Nulls          []string // the cells that stand for null
	Decimal        string
	KeepApostrophe bool // see protect
}

// A Table is a text that is known to be readable.
type Table struct {
	options ReadOptions
	body    scanner // at the first row of data
	rows    int
	header  []string // as it was written, or nil
	columns []column

	repeatsHeader bool // as files that were joined do
}

// Read checks a text and settles its columns.
func Read(text string, options ReadOptions, meter value.Meter) (*Table, error) {
	t := &Table{options: options, body: scanner{text: text, line: 1, noQuotes: options.NoQuotes}}
	if err := t.body.start(&options); err != nil {
		return nil, err
	}
	if err := t.readHeader(); err != nil {
		return nil, err
	}
	if err := t.survey(meter); err != nil {
		return nil, err
	}
	if err := t.nameColumns(); err != nil {
		return nil, err
	}
	return t, t.settleKinds()
}

func (t *Table) readHeader() error {
	options, rows := &t.options, t.body.sample()
	names := options.Columns
	if len(rows) == 0 {
		t.widen(names)
		return nil
	}
	hasHeader := names == nil
	if options.Header != nil {
		hasHeader = *options.Header
	} else if hasHeader {
		if err := checkHeader(rows); err != nil {
			return err
		}
	}
	if hasHeader {
		t.body.trim = rows[0].padded
		t.body.next()
		t.header = slices.Clone(t.body.row.cells)
	}
	if names == nil {
		names = make([]string, len(rows[0].cells))
		for i, cell := range t.header {
			names[i] = t.text(strings.Trim(cell, " \t\u00a0\uFEFF"))
		}
	}
	t.widen(names)
	return nil
}

func (t *Table) widen(names []string) {
	for _, name := range names {
		t.columns = append(t.columns, column{name: name, could: [2]cellKinds{anyKind, anyKind}})
	}
}

// survey counts the rows, checks their widths and shows each cell to its column.
func (t *Table) survey(meter value.Meter) error {
	const batch = 1024
	limit := len(t.body.text)
	if footer := t.options.SkipFooter; footer != nil {
		limit = countRows(t.body) - *footer
	}
	least := len(t.columns)
	if t.header != nil && t.options.Columns == nil {
		least = (&row{cells: t.header}).reach()
	}
	s := t.body
	for ; t.rows < limit && s.next(); t.rows++ {
		if t.rows%batch == 0 {
			if err := meter.Reserve(batch * value.Size); err != nil { // lets the run be stopped
				return err
			}
		}
		if err := t.fit(&s, least); err != nil {
			return err
		}
		if t.isHeader(&s.row) {
			t.repeatsHeader = true
			continue
		}
		for i, cell := range s.row.cells[:min(len(s.row.cells), len(t.columns))] {
			if !slices.Contains(t.options.Nulls, cell) {
				t.columns[i].observe(cell, s.row.line)
			}
		}
		if t.options.SkipFooter == nil && t.rows > 0 && isLastRow(&s) && looksLikeFooter(&s.row) {
			return fail(s.row.line, "the last row looks like a total or a note, not data").
				WithHint("drop it with {skip_footer: 1}, or keep it with {skip_footer: 0}")
		}
	}
	return s.err
}

// countRows counts from where a scanner is. A row with a fault counts as all that is left.
func countRows(s scanner) int {
	n := 0
	for s.row.cells = nil; s.next(); {
		n++
	}
	if s.err != nil {
		return len(s.text)
	}
	return n
}

func isLastRow(s *scanner) bool {
	rest := s.text[s.pos:]
	if rest != "" && rest[0] > '"' && rest[0] != s.delimiter[0] {
		return false
	}
	return strings.TrimLeft(rest, " \t\r\n\""+s.delimiter) == ""
}

func (t *Table) isHeader(r *row) bool {
	return len(t.header) > 1 && strings.TrimPrefix(r.cells[0], "\uFEFF") == t.header[0] && slices.Equal(r.cells[1:], t.header[1:])
}

// fit checks that the latest row has a cell for each named column, and a column for each cell that is not blank.
func (t *Table) fit(s *scanner, least int) error {
	const maxFooter = 3
	r, width := &s.row, len(t.columns)
	long := len(r.cells) > width && r.reach() > width
	switch {
	case !long && (len(r.cells) >= least || t.options.Ragged):
		return nil
	case t.options.Ragged:
		t.widen(make([]string, r.reach()-width))
		return nil
	}
	err := fail(r.line, "expected %d cells, but the row has %d", width, len(r.cells))
	switch left := countRows(*s) + 1; {
	case long:
		return err.WithHint("put quotes around a cell that holds %s; or give {ragged: true} to keep the extra cells, "+
			"or {skip: n} if n lines stand above the header", value.Quote(s.delimiter))
	case left <= maxFooter:
		return err.WithHint("give {ragged: true} to fill it with nulls, or {skip_footer: %d} to end the table above it", left)
	}
	return err.WithHint("give {ragged: true} to fill it with nulls")
}

// nameColumns gives each column a name of its own, except those with neither a name nor content, which are left out.
func (t *Table) nameColumns() error {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = c.name
	}
	for i, name := range distinctNames(names) {
		if c := &t.columns[i]; c.name != "" || c.filled || t.header == nil {
			c.name = name
		}
	}
	known := t.Columns()
	for _, name := range t.options.Strings {
		if len(known) > 0 && !slices.Contains(known, name) {
			return diag.New(diag.UnknownField, "the option strings names %s, which is not a column", value.Quote(name)).Suggest(name, known)
		}
	}
	return nil
}

func (t *Table) settleKinds() error {
	typed := false
	for i := range t.columns {
		c := &t.columns[i]
		typed = typed || c.filled && c.could != [2]cellKinds{}
		if t.options.NoInference || slices.Contains(t.options.Strings, c.name) {
			c.could = [2]cellKinds{}
		}
	}
	t.repeatsHeader = t.repeatsHeader && typed // in a table of words, such a row could be data

	// Spreadsheets write semicolons where the comma is the decimal mark. Elsewhere 1,5 could be a list.
	semicolons := t.body.delimiter == ";"
	points := slices.ContainsFunc(t.columns, func(c column) bool { return c.proves(decimalPoint) })
	commas := semicolons && slices.ContainsFunc(t.columns, func(c column) bool { return c.proves(decimalComma) })
	for i := range t.columns {
		switch c := &t.columns[i]; {
		case t.options.Decimal == ",":
			c.settle(decimalComma)
		case t.options.Decimal == ".", c.marked == "", c.could == [2]cellKinds{}, c.proves(decimalPoint), points && !commas:
			c.settle(decimalPoint)
		case commas && (!points || c.proves(decimalComma)):
			c.settle(decimalComma)
		case !c.hasComma && (!semicolons || c.could[decimalPoint] == 0):
			c.settle(decimalPoint)
		default:
			doubt := "its mark may start decimals or group thousands"
			if c.proves(decimalComma) {
				doubt = "its comma may start decimals or separate a list"
			}
			return fail(c.markedAt, "%s in the column %s is ambiguous: %s", value.Quote(c.marked), value.Key(c.name), doubt).
				WithHint(`give the decimal mark, {decimal: ","} or {decimal: "."}, or keep the text with {strings: [%s]}`, value.Quote(c.name))
		}
	}
	return nil
}

// Columns lists the names of the columns.
func (t *Table) Columns() []string {
	var names []string
	for _, c := range t.columns {
		if c.name != "" {
			names = append(names, c.name)
		}
	}
	return names
}

// Rows returns a Stream of the rows, as Records of one Shape.
func (t *Table) Rows(meter value.Meter) value.Stream {
	return func(yield func(value.Value) error) error {
		shape, s := value.NewShape(t.Columns()...), t.body
		s.row.cells = nil
		var fields []value.Value
		for range t.rows {
			if s.next(); t.repeatsHeader && t.isHeader(&s.row) {
				continue
			}
			fields = t.appendFields(fields[:0], s.row.cells)
			if err := meter.Reserve(len(fields) * value.Size); err != nil {
				return err
			}
			if err := yield(shape.New(fields...)); err != nil {
				return err
			}
		}
		return nil
	}
}

func (t *Table) appendFields(fields []value.Value, cells []string) []value.Value {
	for i := range t.columns {
		switch c := &t.columns[i]; {
		case c.name == "":
		case i >= len(cells) || slices.Contains(t.options.Nulls, cells[i]):
			fields = append(fields, value.Null())
		case c.kind == value.StringKind:
			fields = append(fields, value.String(t.text(cells[i])))
		default:
			fields = append(fields, c.read(cells[i]))
		}
	}
	return fields
}

// text undoes what protect does to a cell.
func (t *Table) text(cell string) string {
	if strings.HasPrefix(cell, "'") && !t.options.KeepApostrophe && isFormula(cell) {
		return cell[1:]
	}
	return cell
}
