package csvvalue

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/value"
)

const (
	usualDelimiters = ",;\t|"
	sampleRows      = 30
)

// sample returns copies of the next few rows, and leaves the scanner where it is.
func (s scanner) sample() []row {
	var rows []row
	for s.row.cells = nil; len(rows) < sampleRows && s.next(); s.row.cells = nil {
		rows = append(rows, s.row)
	}
	return rows
}

// commonest gives the measure that most rows have, the greatest in a tie, and how many have it.
func commonest(rows []row, measure func(*row) int) (size, count int) {
	counts := map[int]int{}
	for i := range rows {
		n := measure(&rows[i])
		if counts[n]++; counts[n] > count || counts[n] == count && n > size {
			size, count = n, counts[n]
		}
	}
	return size, count
}

// start passes the lines above the table, and settles the delimiter.
func (s *scanner) start(options *ReadOptions) error {
	declared := s.declaredDelimiter()
	for s.line <= options.Skip && s.pos < len(s.text) {
		s.restOfLine()
	}
	switch {
	case options.Delimiter != "":
		s.delimiter = options.Delimiter
	case declared != "":
		s.delimiter = declared
	default:
		return s.findDelimiter(options.Usual)
	}
	return nil
}

// declaredDelimiter passes a first line such as sep=; which spreadsheets obey.
func (s *scanner) declaredDelimiter() string {
	ahead := *s
	delimiter, found := strings.CutPrefix(strings.Trim(ahead.restOfLine(), `"`), "sep=")
	if !found || utf8.RuneCountInString(delimiter) != 1 {
		return ""
	}
	*s = ahead
	return delimiter
}

// findDelimiter picks the one that splits the most rows alike, above all if it splits the first.
func (s *scanner) findDelimiter(usual string) error {
	best, bestScore, rival := usual, 0, ""
	for _, candidate := range strings.Split(usual+strings.ReplaceAll(usualDelimiters, usual, ""), "") {
		s.delimiter = candidate
		rows := s.sample()
		width, score := commonest(rows, func(r *row) int { return len(r.cells) })
		switch splitsFirst := len(rows) > 0 && len(rows[0].cells) > 1; {
		case splitsFirst && width > 1:
			score += sampleRows
		case splitsFirst:
			score = 1
		case width < 2:
			score = 0
		}
		switch {
		case candidate == "\t" && usual == "\t" && score > sampleRows:
			return nil // no tab is there by chance
		case score > bestScore:
			best, bestScore, rival = candidate, score, ""
		case score == bestScore && score > sampleRows+1:
			rival = candidate
		}
	}
	if s.delimiter = best; rival != "" {
		return fail(s.line, "the delimiter could be %s or %s", value.Quote(best), value.Quote(rival)).
			WithHint("say which, as in {delimiter: %s}", value.Quote(rival))
	}
	return nil
}

// checkHeader refuses a first row that does not look like the names of the columns.
func checkHeader(rows []row) error {
	first := &rows[0]
	width, _ := commonest(rows, (*row).reach)
	header := &rows[slices.IndexFunc(rows, func(r row) bool { return r.reach() >= width })]
	if header == first && isUpperHeader(rows) {
		header = &rows[1]
	}
	switch {
	case header != first && (first.reach() == 1 || !slices.ContainsFunc(header.cells, isNumeral)):
		return fail(first.line, "%s looks like a title, with the header on line %d", value.String(first.cells[0]), header.line).
			WithHint("give {skip: %d}; or {header: true} if line %d is the header", header.line-1, first.line)
	case !slices.ContainsFunc(first.cells, func(cell string) bool { return !isNumeral(cell) }):
		return fail(first.line, "the first row holds only numbers, so there may be no header").
			WithHint(`give {header: false} or {columns: ["a", "b"]}; or {header: true} if these are the names`)
	}
	return nil
}

// isUpperHeader reports whether the first row labels groups of columns, and the second names them.
func isUpperHeader(rows []row) bool {
	has := func(i int, test func(string) bool) bool { return slices.ContainsFunc(rows[i].cells, test) }
	return len(rows) > 2 && !isBlank(rows[0].cells[0]) && has(0, isBlank) && !has(1, isBlank) && !has(1, isNumeral) && has(2, isNumeral)
}

// distinctNames numbers the names that repeat, and names the blank ones by their position.
func distinctNames(names []string) []string {
	next := make(map[string]int, len(names)) // the number to try for each name's next repeat; 0 until it is used
	for _, name := range names {
		next[name] = 0
	}
	distinct := make([]string, len(names))
	for i, name := range names {
		if name == "" {
			name = fmt.Sprintf("column%d", i+1)
			if _, taken := next[name]; taken {
				name += "_"
			}
		}
		distinct[i] = name
		for taken := next[name] > 0; taken; next[name]++ {
			distinct[i] = fmt.Sprintf("%s_%d", name, next[name]+1)
			_, taken = next[distinct[i]]
		}
		next[distinct[i]] = 1
	}
	return distinct
}

// looksLikeFooter reports whether a last row is a total, or a note set apart from the table.
func looksLikeFooter(r *row) bool {
	if r.gap && r.reach() == 1 && len(r.cells) > 2 {
		return true
	}
	label := slices.IndexFunc(r.cells, func(cell string) bool { return !isBlank(cell) })
	if label < 0 || !slices.ContainsFunc(r.cells, isNumeral) {
		return false
	}
	switch strings.ToLower(strings.Trim(r.cells[label], " :")) {
	case "total", "totals", "subtotal", "grand total", "sum":
		return true
	}
	return false
}
