// Package edit changes text in memory and leaves alone whatever it was not asked to change.
//
// A [Document] holds a file as UTF-8 with LF line ends, and remembers the real encoding and
// each line's real end. Every edit is a list of splices on that plain text.
package edit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// A Document is a text file that is being edited.
type Document struct {
	name  string
	meter value.Meter

	text string
	crlf []bool // for each LF in text, whether the file has a CR before it

	mark  string            // the byte order mark, if there is one
	utf16 encoding.Encoding // nil if the bytes are kept as they are
}

// Parse reads the content of a file. Messages call it by the given name.
func Parse(name, content string, meter value.Meter) (*Document, error) {
	if err := meter.Reserve(2 * len(content)); err != nil {
		return nil, err
	}
	d := &Document{name: name, meter: meter}
	switch {
	case strings.HasPrefix(content, "\xef\xbb\xbf"):
		d.mark = content[:3]
	case strings.HasPrefix(content, "\xff\xfe"):
		d.mark, d.utf16 = content[:2], unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case strings.HasPrefix(content, "\xfe\xff"):
		d.mark, d.utf16 = content[:2], unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	text := content[len(d.mark):]
	if d.utf16 != nil {
		text, _ = d.utf16.NewDecoder().String(text) // it replaces what it cannot read
		if again, err := d.encode(text); err != nil || again != content {
			return nil, notText("%s is not valid UTF-16", name)
		}
	}
	if strings.Contains(text, "\x00") {
		return nil, notText("%s has NUL bytes: it is binary, or UTF-16 with no byte order mark", name)
	}
	d.text, d.crlf = splitLineEnds(text)
	return d, nil
}

func notText(format string, args ...any) error {
	return diag.New(diag.BadValue, format, args...).
		WithHint("to change its bytes: file.read(path) | replace(old, new) | file.write(path)")
}

// Content returns the bytes of the file.
func (d *Document) Content() (string, error) { return d.encode(d.withLineEnds()) }

func (d *Document) encode(text string) (string, error) {
	if d.utf16 == nil {
		return d.mark + text, nil
	}
	if !utf8.ValidString(text) {
		return "", notText("%s is UTF-16, which cannot hold the bytes of the new text", d.name)
	}
	encoded, err := d.utf16.NewEncoder().String(text)
	return d.mark + encoded, err
}

// admit refuses new text that would leave the file in two encodings.
func (d *Document) admit(text string) error {
	if utf8.RuneCountInString(text) < len(text) && !utf8.ValidString(d.text) {
		return notText("%s is not UTF-8, so only ASCII text can be added to it", d.name)
	}
	return nil
}

func splitLineEnds(text string) (plain string, crlf []bool) {
	if !strings.Contains(text, "\r") {
		return text, make([]bool, strings.Count(text, "\n"))
	}
	for line := range strings.Lines(text) {
		if strings.HasSuffix(line, "\n") {
			crlf = append(crlf, strings.HasSuffix(line, "\r\n"))
		}
	}
	return strings.ReplaceAll(text, "\r\n", "\n"), crlf
}

func (d *Document) withLineEnds() string {
	if !slices.Contains(d.crlf, true) {
		return d.text
	}
	var b strings.Builder
	b.Grow(len(d.text) + len(d.crlf))
	rest := d.text
	for _, crlf := range d.crlf {
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		b.WriteString(line)
		if crlf {
			b.WriteByte('\r')
		}
		b.WriteByte('\n')
	}
	b.WriteString(rest)
	return b.String()
}

// A splice puts text in the place of the bytes from start up to end.
type splice struct {
	start, end int
	text       string
}

// apply makes the splices, which are in order and do not overlap. A new LF
// takes the form of the line end that it replaces, or else of the nearest one.
func (d *Document) apply(splices []splice) error {
	out := value.Buffer{Meter: d.meter}
	if err := out.Grow(len(d.text)); err != nil {
		return err
	}
	crlf := make([]bool, 0, len(d.crlf))
	offset, line := 0, 0 // how much of d.text and d.crlf is done
	for _, s := range splices {
		kept := d.text[offset:s.start]
		keptEnds := strings.Count(kept, "\n")
		crlf = append(crlf, d.crlf[line:line+keptEnds]...)
		line += keptEnds

		added, addedEnds := splitLineEnds(s.text)
		removedEnds := strings.Count(d.text[s.start:s.end], "\n")
		for i, explicit := range addedEnds {
			crlf = append(crlf, explicit || d.endsInCRLF(line+min(i, max(removedEnds-1, 0))))
		}
		offset, line = s.end, line+removedEnds
		if _, err := out.WriteString(kept + added); err != nil {
			return err
		}
	}
	if _, err := out.WriteString(d.text[offset:]); err != nil {
		return err
	}
	d.text, d.crlf = out.String(), append(crlf, d.crlf[line:]...)
	return nil
}

// endsInCRLF takes an index from 0. Past the last line end, that one answers.
func (d *Document) endsInCRLF(line int) bool {
	return len(d.crlf) > 0 && d.crlf[min(line, len(d.crlf)-1)]
}

// lineAt gives the number of the line that holds an offset.
func (d *Document) lineAt(offset int) int { return strings.Count(d.text[:offset], "\n") + 1 }
