package cmdlet

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// A csvScanner splits text as PowerShell does, which refuses nothing: the library's own reader guesses the layout and reports stray quotes.
type csvScanner struct {
	rest, delimiter string
	file            *dotnet.TextReader // what follows rest, if anything may
	err             error
}

func scanFile(c *engine.Call, file *dotnet.TextReader) *csvScanner {
	s := &csvScanner{delimiter: csvDelimiter(c), file: file}
	s.refill()
	return s
}

// refill at least doubles what is left, so that a long record is scanned only a few times.
func (s *csvScanner) refill() {
	const least = 4096
	var more string
	if more, s.err = s.file.ReadSome(max(len(s.rest), least)); s.err != nil {
		s.rest, more = "", ""
	}
	if s.rest += more; more == "" {
		s.file = nil
	}
}

// record gives the next one. It leaves nothing in rest only at the very end.
func (s *csvScanner) record() []string {
	for {
		start := s.rest
		if cells := s.cells(); s.rest != "" || s.file == nil {
			return cells
		}
		s.rest = start
		s.refill()
	}
}

// cells leaves out an empty last one at the end of the text.
func (s *csvScanner) cells() (cells []string) {
	for more := true; more; {
		cell := s.cell()
		if cell != "" || s.rest != "" {
			cells = append(cells, cell)
		}
		s.rest, more = strings.CutPrefix(s.rest, s.delimiter)
	}
	s.rest = strings.TrimPrefix(strings.TrimPrefix(s.rest, "\r"), "\n")
	return cells
}

func (s *csvScanner) cell() string {
	s.rest = strings.TrimLeftFunc(s.rest, func(r rune) bool { return (r == ' ' || r == '\t') && string(r) != s.delimiter })
	if !strings.HasPrefix(s.rest, `"`) {
		cell := s.bare()
		if word := strings.TrimRight(cell, " \t"); word != cell && !strings.ContainsAny(word, " \t\"") {
			return cell[:len(word)+1] // one blank stays after a single word
		}
		return cell
	}
	end := 1
	for end < len(s.rest) && (s.rest[end] != '"' || strings.HasPrefix(s.rest[end:], `""`)) {
		if end++; s.rest[end-1] == '"' {
			end++
		}
	}
	cell := strings.ReplaceAll(s.rest[1:end], `""`, `"`)
	s.rest = s.rest[min(end+1, len(s.rest)):]
	if after := s.bare(); strings.Trim(after, " \t") != "" {
		return cell + after
	}
	return cell
}

func (s *csvScanner) bare() string {
	end := strings.IndexAny(s.rest, s.delimiter+"\r\n")
	if end < 0 {
		end = len(s.rest)
	}
	cell := s.rest[:end]
	s.rest = s.rest[end:]
	return cell
}

// header passes comments and blank lines. It also gives the name on a #TYPE line.
func (s *csvScanner) header() (names []string, typeName string) {
	for s.rest != "" {
		names = s.record()
		for len(names) > 0 && names[len(names)-1] == "" {
			names = names[:len(names)-1]
		}
		if len(names) == 0 {
			continue
		}
		if name, ok := strings.CutPrefix(names[0], "#TYPE"); ok {
			typeName = strings.TrimSpace(name)
		}
		if first, ok := strings.CutPrefix(names[0], "#Fields: "); ok { // as in the logs of web servers
			return append([]string{first}, names[1:]...), typeName
		}
		if !strings.HasPrefix(names[0], "#") {
			return names, typeName
		}
	}
	return nil, typeName
}

// A csvReader makes objects of the records in one or more texts, of which the first has the header.
type csvReader struct {
	c        *engine.Call
	names    []string
	typeName string
}

func (r *csvReader) read(s *csvScanner) error {
	if r.names == nil {
		if r.names = r.c.Strings("Header"); len(r.names) == 0 {
			r.names, r.typeName = s.header()
		}
		if err := r.checkNames(); err != nil {
			return err
		}
	}
	for s.rest != "" {
		cells := s.record()
		if len(cells) == 0 || len(cells) == 1 && cells[0] == "" {
			continue
		}
		row := ps.NewObject(nil)
		for i, name := range r.names {
			if i < len(cells) {
				row.Put(name, cells[i])
			} else {
				row.Put(name, nil)
			}
		}
		if r.typeName != "" {
			insertTypeName(row, "CSV:"+r.typeName)
			insertTypeName(row, r.typeName)
		}
		if err := cmp.Or(r.c.Budget.Step(len(r.names)), r.c.Budget.Reserve(48*len(r.names))); err != nil {
			return err
		}
		if err := r.c.Write(row); err != nil {
			return err
		}
	}
	return s.err
}

func (r *csvReader) checkNames() error {
	r.names = slices.Clone(r.names)
	seen, blanks := map[string]bool{}, 0
	for i, name := range r.names {
		if name == "" {
			blanks++
			r.names[i] = "H" + strconv.Itoa(blanks)
		} else if seen[strings.ToLower(name)] {
			return ps.Fail("System.Management.Automation.ExtendedTypeSystemException", `The member "%s" is already present.`, name)
		}
		seen[strings.ToLower(name)] = true
	}
	if blanks > 0 {
		return r.c.Warn(`One or more headers were not specified. Default names starting with "H" have been used in place of any missing headers.`)
	}
	return nil
}

func csvDelimiter(c *engine.Call) string { return cmp.Or(c.String("Delimiter"), ",") }
