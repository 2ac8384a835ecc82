package aecon

import (
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/value"
)

// A cursor is a column's state in the row being read, and so at first that of the row above.
type cursor struct {
	depth int         // of the Record that holds the column
	cell  string      // with a blank filled in
	part  string      // the String before its affixes are added
	value value.Value // unset if the row lacks the field
}

// table reads a table, up to a line that starts with ] if it is enclosed.
func (d *decoder) table(depth int, enclosed bool) value.Value {
	h := d.head()
	fields := d.fields(h, depth+1)
	cursors := map[*column]*cursor{}
	placeCursors(cursors, fields, depth+2)
	var rows []value.Value
	for d.newline() {
		if enclosed && d.accept("]") {
			return value.Array(rows)
		}
		text := d.nextLine()
		if d.text == "" && strings.HasPrefix(text, "@page ") { // the note under a page of a result
			break
		}
		d.readRow(h, cursors, text)
		rows = append(rows, d.build(fields, cursors))
	}
	if enclosed {
		return d.expected("] on the line after the table")
	}
	return value.Array(rows)
}

func placeCursors(cursors map[*column]*cursor, fields []*field, depth int) {
	for _, f := range fields {
		if f.column != nil {
			cursors[f.column] = &cursor{depth: depth}
		}
		placeCursors(cursors, f.fields, depth+1)
	}
}

func (d *decoder) readRow(h *head, cursors map[*column]*cursor, text string) {
	if cells := 1 + strings.Count(text, "\t"); cells > h.shown {
		d.fail("the row has %d cells, but the header has %d", cells, h.shown)
	}
	for _, c := range h.columns {
		cell := c.constant
		if cell == "" {
			cell, text, _ = strings.Cut(text, "\t")
		}
		d.readCell(c, cursors[c], cell)
	}
	for _, c := range h.columns {
		if at := cursors[c]; c.ends != nil && at.value.IsString() {
			if ending := cursors[c.ends].value; !ending.IsString() {
				d.fail("%s ends with %s, which is not a String here", value.String(c.name), value.String(c.ends.name))
			} else if d.charge(len(at.value.Str()) + len(ending.Str())) {
				at.value = value.String(at.value.Str() + ending.Str())
			}
		}
	}
}

func (d *decoder) readCell(c *column, at *cursor, cell string) {
	if cell == "" {
		switch {
		case c.blank == blankIsAbsent:
			at.value = value.Unset()
			return
		case c.blank == blankIsDefault:
			cell = c.fallback
		case c.blank == blankIsAbove && at.cell != "":
			cell = at.cell
		case c.isPartial():
			cell = `""`
		default:
			d.fail("the row has no cell for %s", value.String(c.name))
			return
		}
	}
	// Reading a repeated cell again would let a short text take quadratic time.
	if cell == at.cell && !c.delta && !c.isPartial() && !at.value.IsUnset() {
		return
	}
	if d.charge(len(cell)) {
		at.cell, at.value = cell, d.cellValue(c, at, cell)
	}
}

func (d *decoder) cellValue(c *column, at *cursor, cell string) value.Value {
	if c.isPartial() {
		part := readText(cell)
		if c.ditto {
			var ok bool
			if part, ok = expandDitto(part, at.part); !ok {
				return d.fail("the cell %s does not fit the one above it", value.String(cell))
			}
		}
		at.part = part
		d.charge(len(c.prefix) + len(part) + len(c.suffix))
		return value.String(c.prefix + part + c.suffix)
	}
	if c.kind == stringKind {
		return value.String(readText(cell))
	}
	v := d.cell(cell, at.depth)
	switch {
	case c.dict != nil && v.IsInt():
		if v.Int() < 0 || v.Int() >= int64(len(c.dict)) {
			return d.fail("the @dict of %s has no index %d", value.String(c.name), v.Int())
		}
		return value.String(c.dict[v.Int()])
	case c.delta:
		if v.IsInt() && !at.value.IsInt() {
			return v
		}
		if v.IsInt() {
			if sum, fits := value.AddInts(at.value.Int(), v.Int()); fits {
				return value.Int(sum)
			}
		}
		return d.fail("the cell %s, under @delta, does not give an Int", value.String(cell))
	case c.kind == floatKind:
		if !v.IsNumber() {
			return d.fail("the cell %s is not a Float", value.String(cell))
		}
		f, _ := strconv.ParseFloat(cell, 64) // and not from v, as the Int -0 has lost its sign
		return value.Float(f)
	}
	return v
}

// build makes the Record of the fields that the row has.
func (d *decoder) build(fields []*field, cursors map[*column]*cursor) value.Value {
	mark := d.records.Mark()
	d.charge((len(fields) + 2) * value.Size)
	for _, f := range fields {
		if f.column == nil {
			if inner := d.build(f.fields, cursors); inner.Record().Len() > 0 {
				d.records.Set(f.key, inner)
			}
		} else if v := cursors[f.column].value; !v.IsUnset() {
			d.records.Set(f.key, v)
		}
	}
	return d.records.BuildFrom(mark)
}
