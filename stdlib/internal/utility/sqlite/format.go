package sqlite

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ncruces/go-sqlite3"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

// A format says how rows are shown.
type format struct {
	out    io.Writer
	budget *host.Budget

	mode                     string
	separator, newline, null string
	headers, headersChosen   bool
}

func (f *format) setMode(mode string) error {
	f.newline = "\n"
	switch mode {
	case "list":
		f.separator = "|"
	case "tabs":
		f.separator = "\t"
	case "quote":
		f.separator = ","
	case "csv":
		f.separator, f.newline = ",", "\r\n"
	case "column", "columns":
		mode, f.headers = "column", f.headers || !f.headersChosen
	case "json", "line", "table", "markdown", "box":
	default:
		return fmt.Errorf("the mode %q is not one of box column csv json line list markdown quote table tabs", mode)
	}
	f.mode = mode
	return nil
}

func cells(row *sqlite3.Stmt, spell func(*sqlite3.Stmt, int) string) []string {
	texts := make([]string, row.ColumnCount())
	for i := range texts {
		texts[i] = spell(row, i)
	}
	return texts
}

// spellReal writes a number with a point, and with at most some digits, or all that it needs for -1.
func spellReal(x float64, digits int) string {
	if math.IsInf(x, 0) {
		return strings.TrimPrefix(fmt.Sprint(x), "+")
	}
	text := strconv.FormatFloat(x, 'g', cmp.Or(max(digits, 0), 15), 64)
	if back, _ := strconv.ParseFloat(text, 64); digits < 0 && back != x {
		text = strconv.FormatFloat(x, 'g', 17, 64)
	}
	if end := strings.IndexByte(text+"e", 'e'); !strings.Contains(text, ".") {
		return text[:end] + ".0" + text[end:]
	}
	return text
}

func (f *format) text(row *sqlite3.Stmt, i int) string {
	switch row.ColumnType(i) {
	case sqlite3.NULL:
		return f.null
	case sqlite3.FLOAT:
		return spellReal(row.ColumnFloat(i), 15)
	}
	return row.ColumnText(i)
}

func literal(row *sqlite3.Stmt, i int) string {
	switch row.ColumnType(i) {
	case sqlite3.NULL:
		return "NULL"
	case sqlite3.FLOAT:
		return strings.Replace(spellReal(row.ColumnFloat(i), -1), "Inf", "1e999", 1)
	case sqlite3.BLOB:
		return fmt.Sprintf("X'%x'", row.ColumnRawBlob(i))
	case sqlite3.TEXT:
		return sqlite3.Quote(row.ColumnText(i))
	}
	return row.ColumnText(i)
}

func (f *format) jsonString(text string) string {
	quoted, _ := jsonvalue.Append(nil, value.String(text), jsonvalue.Options{}, f.budget) // a spent budget stops the next step
	return string(quoted)
}

func (f *format) jsonField(row *sqlite3.Stmt, i int) string {
	name := f.jsonString(row.ColumnName(i)) + ":"
	if kind := row.ColumnType(i); kind == sqlite3.TEXT || kind == sqlite3.BLOB {
		return name + f.jsonString(row.ColumnText(i))
	}
	return name + strings.ToLower(literal(row, i))
}

func (f *format) csvField(text string) string {
	if text == "" || strings.Contains(text, f.separator) || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\'' }) {
		return sqlite3.QuoteIdentifier(text)
	}
	return text
}

// show runs a statement and prints its rows.
func (f *format) show(row *sqlite3.Stmt) (err error) {
	name, spell := (*sqlite3.Stmt).ColumnName, f.text
	switch f.mode {
	case "column", "table", "markdown", "box":
		return f.showTable(row)
	case "quote":
		name, spell = func(row *sqlite3.Stmt, i int) string { return sqlite3.Quote(row.ColumnName(i)) }, literal
	case "csv":
		name = func(row *sqlite3.Stmt, i int) string { return f.csvField(row.ColumnName(i)) }
		spell = func(row *sqlite3.Stmt, i int) string {
			if row.ColumnType(i) == sqlite3.NULL {
				return f.null
			}
			return f.csvField(f.text(row, i))
		}
	}
	n := 0
	for ; err == nil && row.Step(); n++ {
		var text string
		switch f.mode {
		case "json":
			text = [...]string{"[{", ",\n{"}[min(n, 1)] + strings.Join(cells(row, f.jsonField), ",") + "}"
		case "line":
			text = strings.Repeat("\n", min(n, 1)) + f.labelled(row)
		default:
			if n == 0 && f.headers {
				text = strings.Join(cells(row, name), f.separator) + f.newline
			}
			text += strings.Join(cells(row, spell), f.separator) + f.newline
		}
		_, err = io.WriteString(f.out, text)
	}
	if f.mode == "json" && n > 0 {
		fmt.Fprintln(f.out, "]")
	}
	return cmp.Or(err, row.Err())
}

func (f *format) labelled(row *sqlite3.Stmt) string {
	widest := 5
	for i := range row.ColumnCount() {
		widest = max(widest, len(row.ColumnName(i)))
	}
	return strings.Join(cells(row, func(row *sqlite3.Stmt, i int) string {
		return fmt.Sprintf("%*s = %s\n", widest, row.ColumnName(i), f.text(row, i))
	}), "")
}

func (f *format) showTable(row *sqlite3.Stmt) error {
	rows := [][]string{cells(row, (*sqlite3.Stmt).ColumnName)}
	for row.Step() {
		rows = append(rows, cells(row, f.text))
		if err := f.budget.Reserve(len(strings.Join(rows[len(rows)-1], ""))); err != nil {
			return err
		}
	}
	if row.Err() != nil || len(rows) == 1 {
		return row.Err()
	}
	widths := make([]int, len(rows[0]))
	for _, texts := range rows {
		for i, text := range texts {
			widths[i] = max(widths[i], utf8.RuneCountInString(text))
		}
	}
	// Each is a left edge, a joint, a right edge and a filler: for the top, a row, the rule below the names, and the bottom.
	styles := map[string][4]string{
		"column":   {"", ",  ,, ", ",  ,,-", ""},
		"markdown": {"", "| , | , |, ", "|-,-|-,-|,-", ""},
		"table":    {"+-,-+-,-+,-", "| , | , |, ", "+-,-+-,-+,-", "+-,-+-,-+,-"},
		"box":      {"┌─,─┬─,─┐,─", "│ , │ , │, ", "├─,─┼─,─┤,─", "└─,─┴─,─┘,─"},
	}[f.mode]
	var err error
	draw := func(style string, texts []string, centres bool) {
		if style == "" || err != nil {
			return
		}
		parts, padded := strings.Split(style, ","), make([]string, len(widths))
		for i, text := range texts {
			gap, before := widths[i]-utf8.RuneCountInString(text), 0
			if centres {
				before = gap / 2
			}
			padded[i] = strings.Repeat(parts[3], before) + text + strings.Repeat(parts[3], gap-before)
		}
		_, err = fmt.Fprintln(f.out, parts[0]+strings.Join(padded, parts[1])+parts[2])
	}
	blank := make([]string, len(widths))
	if f.headers || f.mode != "column" {
		draw(styles[0], blank, false)
		draw(styles[1], rows[0], f.mode != "column")
		draw(styles[2], blank, false)
	}
	for _, texts := range rows[1:] {
		draw(styles[1], texts, false)
	}
	draw(styles[3], blank, false)
	return err
}
