package render

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/value"
)

const (
	maxLines = 1000 // of one value on a terminal
	gap      = "  "
	// minTextWidth is how narrow a column of text may get before columns are dropped instead.
	minTextWidth    = 12
	maxNamedColumns = 20
)

// A column is one field of the rows that are shown.
type column struct {
	title   string
	cells   []string // empty where a row lacks the field
	numeric bool
	natural int // the width that cuts nothing
	width   int
}

// isTable reports whether v is an Array of Records, with a field among those that would be shown.
func isTable(v value.Value) bool {
	if !v.IsArray() {
		return false
	}
	rows := v.Items()
	return !slices.ContainsFunc(rows, func(row value.Value) bool { return !row.IsRecord() }) &&
		slices.ContainsFunc(rows[:min(len(rows), maxLines)], func(row value.Value) bool { return row.Record().Len() > 0 })
}

// table lays rows out within the screen's width.
func (s Screen) table(rows []value.Value) []string {
	shown := rows[:min(len(rows), maxLines)]
	names := fieldNames(shown)
	columns := fitColumns(names, shown, s.Width)

	lines := []string{
		s.paint(bold, line(columns, func(c *column) string { return c.title })),
		s.paint(faint, line(columns, func(c *column) string { return strings.Repeat("─", c.width) })),
	}
	for i := range shown {
		lines = append(lines, line(columns, func(c *column) string { return c.cells[i] }))
	}
	if dropped := names[len(columns):]; len(dropped) > 0 {
		lines = append(lines, s.note(more(len(dropped), "column")+": "+listNames(dropped))...)
	}
	if n := len(rows) - len(shown); n > 0 {
		lines = append(lines, s.note(more(n, "row")+"; print(…) shows them all")...)
	}
	return lines
}

func (s Screen) note(text string) []string {
	lines := wrap(ellipsis+" "+text, s.Width)
	for i := range lines {
		lines[i] = s.paint(faint, lines[i])
	}
	return lines
}

func listNames(names []string) string {
	var listed []string
	for _, name := range names[:min(len(names), maxNamedColumns)] {
		listed = append(listed, cutToFit(value.Key(name), defaultWidth))
	}
	if len(names) > maxNamedColumns {
		listed = append(listed, ellipsis)
	}
	return strings.Join(listed, ", ")
}

// fieldNames lists the fields of all the rows, in the order that they first appear.
func fieldNames(rows []value.Value) []string {
	var names []string
	seen := map[string]bool{}
	for _, row := range rows {
		for _, name := range row.Record().Keys() {
			if !seen[name] {
				seen[name], names = true, append(names, name)
			}
		}
	}
	return names
}

// fitColumns takes as many of the first fields as fit at their narrowest,
// and then shares the space that is left evenly among those that want more.
func fitColumns(names []string, rows []value.Value, screenWidth int) []*column {
	var columns []*column
	spare := screenWidth + len(gap)
	for _, name := range names {
		c := newColumn(name, rows, screenWidth)
		if spare < c.width+len(gap) {
			break
		}
		columns, spare = append(columns, c), spare-c.width-len(gap)
	}
	for ; spare > 0; spare-- {
		var narrowest *column
		for _, c := range columns {
			if c.width < c.natural && (narrowest == nil || c.width < narrowest.width) {
				narrowest = c
			}
		}
		if narrowest == nil {
			break
		}
		narrowest.width++
	}
	return columns
}

// newColumn makes a column at its narrowest. That never cuts a number, which would read as another.
func newColumn(name string, rows []value.Value, screenWidth int) *column {
	c := &column{title: cutToFit(name, screenWidth), cells: make([]string, len(rows))}
	c.natural = max(width(c.title), 1)
	widestNumber, hasOthers := 0, false
	for i, row := range rows {
		field, ok := row.Record().Get(name)
		switch {
		case !ok:
			continue
		case field.IsString():
			c.cells[i] = cutToFit(field.Str(), screenWidth)
		default:
			c.cells[i], _ = literal(field, screenWidth)
		}
		cellWidth := width(c.cells[i])
		c.natural = max(c.natural, cellWidth)
		if field.IsNumber() {
			widestNumber = max(widestNumber, cellWidth)
		} else if !field.IsNull() {
			hasOthers = true
		}
	}
	c.numeric = widestNumber > 0 && !hasOthers
	c.width = min(c.natural, max(minTextWidth, widestNumber))
	return c
}

func line(columns []*column, textOf func(*column) string) string {
	cells := make([]string, len(columns))
	for i, c := range columns {
		if text := cutEnd(textOf(c), c.width); c.numeric {
			cells[i] = measure.FillLeft(text, c.width)
		} else {
			cells[i] = measure.FillRight(text, c.width)
		}
	}
	return strings.TrimRight(strings.Join(cells, gap), " ")
}
