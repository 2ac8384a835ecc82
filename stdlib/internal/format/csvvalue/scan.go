package csvvalue

import (
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

// A scanner splits text into rows of cells, which point into the text. Unlike encoding/csv,
// it takes a bare CR for a line end, and can allow a quote within a cell yet refuse one that never closes.
type scanner struct {
	text      string
	pos       int
	line      int // of pos
	delimiter string
	noQuotes  bool
	trim      bool // spaces around an unquoted cell are padding

	row row
	err error
}

// A row is valid until the next one is scanned.
type row struct {
	cells  []string
	line   int
	quoted int  // how many cells had quotes
	padded bool // an unquoted cell starts or ends with a space
	gap    bool // a blank row came just before
}

// reach counts the cells up to the last that is not blank.
func (r *row) reach() int {
	n := len(r.cells)
	for n > 0 && isBlank(r.cells[n-1]) {
		n--
	}
	return n
}

func isBlank(cell string) bool { return strings.TrimSpace(cell) == "" }

// isData tells a row from a gap. Blanks are data if they are in quotes, unless every cell is merely "".
func (r *row) isData() bool {
	return r.reach() > 0 || r.quoted == 1 || r.quoted > 1 && strings.Join(r.cells, "") != ""
}

// next scans the next row of data.
func (s *scanner) next() bool {
	for s.row.gap = false; s.pos < len(s.text) && s.err == nil; s.row.gap = true {
		if s.scanRow(); s.err == nil && s.row.isData() {
			return true
		}
	}
	return false
}

func (s *scanner) scanRow() {
	s.row = row{cells: s.row.cells[:0], line: s.line, gap: s.row.gap}
	for {
		s.row.cells = append(s.row.cells, s.cell())
		if s.err != nil || s.pos == len(s.text) || s.text[s.pos] != s.delimiter[0] {
			s.endLine()
			return
		}
		if s.pos += len(s.delimiter); len(s.row.cells) == MaxColumns {
			s.err = fail(s.row.line, "the row has more than %d cells", MaxColumns)
			return
		}
	}
}

// restOfLine passes the rest of the line, whatever it holds, and returns it.
func (s *scanner) restOfLine() string {
	rest := s.text[s.pos:]
	if end := strings.IndexAny(rest, "\r\n"); end >= 0 {
		rest = rest[:end]
	}
	s.pos += len(rest)
	s.endLine()
	return rest
}

func (s *scanner) endLine() {
	if strings.HasPrefix(s.text[s.pos:], "\r\n") {
		s.pos++
	}
	s.pos, s.line = min(s.pos+1, len(s.text)), s.line+1
}

// cellEnd finds the first delimiter or line end from i.
func (s *scanner) cellEnd(i int) int {
	text, first := s.text, s.delimiter[0]
	for ; i < len(text); i++ {
		if c := text[i]; c == '\n' || c == '\r' || c == first && (len(s.delimiter) == 1 || strings.HasPrefix(text[i:], s.delimiter)) {
			break
		}
	}
	return i
}

func (s *scanner) cell() string {
	start := s.pos
	s.pos = s.cellEnd(start)
	cell := s.text[start:s.pos]
	if cell == "" || cell[0] != '"' && cell[0] != ' ' && cell[len(cell)-1] != ' ' {
		return cell
	}
	bare := strings.TrimLeft(cell, " ")
	if !s.noQuotes && strings.HasPrefix(bare, `"`) {
		return s.quotedCell(s.pos - len(bare) + 1)
	}
	bare = strings.TrimRight(bare, " ")
	s.row.padded = s.row.padded || len(bare) < len(cell)
	if s.trim {
		return bare
	}
	return cell
}

// quotedCell reads the cell whose content begins at start.
func (s *scanner) quotedCell(start int) string {
	const hint = `double each quote inside a quoted cell; if quotes are only text in this file, give {quotes: false}`
	end, doubled := start, false
	for {
		i := strings.IndexByte(s.text[end:], '"')
		if i < 0 {
			s.err = fail(s.line, "a quote opens a cell and never closes").WithHint(hint)
			return ""
		}
		if end += i; !strings.HasPrefix(s.text[end+1:], `"`) {
			break
		}
		end, doubled = end+2, true
	}
	if s.pos = s.cellEnd(end + 1); !isBlank(s.text[end+1 : s.pos]) {
		s.err = fail(s.line, "a stray quote: text follows the quote that closes a cell").WithHint(hint)
		return ""
	}
	cell := s.text[start:end]
	s.row.quoted++
	s.line += strings.Count(cell, "\n")
	if strings.Contains(cell, "\r") {
		s.line += strings.Count(cell, "\r") - strings.Count(cell, "\r\n")
	}
	if doubled {
		return strings.ReplaceAll(cell, `""`, `"`)
	}
	return cell
}

func fail(line int, format string, args ...any) *diag.Error {
	return diag.New(diag.BadValue, "line %d: "+format, append([]any{line}, args...)...)
}
