package text

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/stdlib/internal/utility"
)

type tableColumn struct {
	width             int
	isRight, isHidden bool
}

func printTable(c *utility.Call, entries []string) error {
	limit, ok := parseCount(cmp.Or(c.Value("l"), "0"))
	if !ok || limit == 0 && c.Has("l") {
		return fmt.Errorf("invalid columns limit argument: '%s'", c.Value("l"))
	}
	names := strings.FieldsFunc(c.Value("N"), func(r rune) bool { return r == ',' })
	var rows [][]string
	if len(names) > 0 && !c.Has("d") {
		rows = append(rows, names)
	}
	separators, greedy := " \t", !c.Has("s")
	if !greedy {
		separators = c.Value("s")
	}
	for _, entry := range entries {
		rows = append(rows, splitCells(entry, separators, greedy, limit))
	}
	columns := make([]tableColumn, len(names))
	for _, cells := range rows {
		columns = append(columns, make([]tableColumn, max(len(cells)-len(columns), 0))...)
		for i, cell := range cells {
			columns[i].width = max(columns[i].width, textWidth(cell))
		}
	}
	err := cmp.Or(
		markColumns(c.Value("R"), names, columns, func(k *tableColumn) { k.isRight = true }),
		markColumns(c.Value("H"), names, columns, func(k *tableColumn) { k.isHidden = true }),
	)
	joint := "  "
	if c.Has("o") {
		joint = c.Value("o")
	}
	for i := 0; i < len(rows) && err == nil; i++ {
		err = printRow(c, rows[i], columns, joint)
	}
	return err
}

// splitCells divides a line. With a limit, the last cell has the rest of it.
func splitCells(line, separators string, greedy bool, limit int) (cells []string) {
	for {
		if greedy {
			if line = strings.TrimLeft(line, separators); line == "" {
				return cells
			}
		}
		i := strings.IndexAny(line, separators)
		if i < 0 || len(cells)+1 == limit {
			return append(cells, line)
		}
		_, size := utf8.DecodeRuneInString(line[i:])
		cells, line = append(cells, line[:i]), line[i+size:]
	}
}

// markColumns changes the columns that a list gives by name or number. "-" is all that have no name.
func markColumns(list string, names []string, columns []tableColumn, mark func(*tableColumn)) error {
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		start, isNumber := parseCount(item)
		if !isNumber {
			start = slices.Index(names, item) + 1
		}
		end := start
		switch {
		case item == "-":
			start, end = len(names)+1, len(columns)
		case item == "0":
			start, end = 1, len(columns)
		case start == 0:
			return fmt.Errorf("undefined column name '%s'", item)
		}
		for i := start - 1; i < min(end, len(columns)); i++ {
			mark(&columns[i])
		}
	}
	return nil
}

func printRow(c *utility.Call, cells []string, columns []tableColumn, joint string) (err error) {
	out, owed, follows := c.Stdout.AvailableBuffer(), 0, false
	for i, k := range columns {
		if k.isHidden {
			continue
		}
		cell := ""
		if i < len(cells) {
			cell = cells[i]
		}
		if follows {
			if out, err = pad(c, out, owed); err != nil {
				return err
			}
			out = append(out, joint...)
		}
		if owed, follows = k.width-textWidth(cell), true; k.isRight && cell != "" {
			if out, err = pad(c, out, owed); err != nil {
				return err
			}
			owed = 0
		}
		out = append(out, cell...)
	}
	return write(c.Stdout, append(out, '\n'))
}
