package edit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

// A Change removes some lines and puts others in their place.
type Change struct {
	Line    int    // where it starts, counting from 1
	Removed int    // zero to insert before Line
	Text    string // whole lines, each with its end; see [AsLines]
}

// AsLines ends the last line of text, if it is not ended. So "" is one blank line.
func AsLines(text string) string { return strings.TrimSuffix(text, "\n") + "\n" }

// Lines is the number of lines.
func (d *Document) Lines() int {
	if d.unended() {
		return len(d.crlf) + 1
	}
	return len(d.crlf)
}

func (d *Document) unended() bool { return d.text != "" && !strings.HasSuffix(d.text, "\n") }

const bareCRHint = `its lines end in a bare CR; file.replace(path, "\r", "\n") converts them`

func (d *Document) endsLinesInCR() bool { return len(d.crlf) == 0 && strings.Contains(d.text, "\r") }

// Change makes all the changes at once, so each one's Line is a line of the text as it is now.
func (d *Document) Change(changes ...Change) error {
	slices.SortStableFunc(changes, func(a, b Change) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Removed, b.Removed))
	})
	if err := d.check(changes); err != nil {
		return err
	}
	unended := d.unended()
	if unended {
		d.text, d.crlf = d.text+"\n", append(d.crlf, d.endsInCRLF(len(d.crlf)))
	}
	offset, line := 0, 1
	seek := func(target int) int {
		for ; line < target; line++ {
			offset += strings.IndexByte(d.text[offset:], '\n') + 1
		}
		return offset
	}
	splices := make([]splice, len(changes))
	for i, c := range changes {
		splices[i] = splice{seek(c.Line), seek(c.Line + c.Removed), c.Text}
	}
	if err := d.apply(splices); err != nil {
		return err
	}
	// A blank last line is nothing but its end, so it keeps that.
	if last := len(d.text) - 1; unended && last > 0 && d.text[last-1] != '\n' {
		d.text, d.crlf = d.text[:last], d.crlf[:len(d.crlf)-1]
	}
	return nil
}

func (d *Document) check(changes []Change) error {
	if d.endsLinesInCR() { // it would pass for one line, and deleting that would empty the file
		return diag.New(diag.BadValue, "%s has no LF or CRLF to count lines by", d.name).WithHint(bareCRHint)
	}
	var added strings.Builder
	untouched := 1 // the first line that no change has removed or passed
	for _, c := range changes {
		switch {
		case c.Line < 1:
			return diag.New(diag.BadArg, "there is no line %d: lines count from 1", c.Line)
		case c.Removed > d.Lines()+1-c.Line:
			return diag.New(diag.BadArg, "there is no line %d: %s ends at line %d",
				c.Line+max(c.Removed-1, 0), d.name, d.Lines())
		case c.Line < untouched:
			return diag.New(diag.BadArg, "two edits overlap at line %d", c.Line).
				WithHint("every line number is that of the file before any of the edits")
		}
		untouched = c.Line + c.Removed
		added.WriteString(c.Text)
	}
	return d.admit(added.String())
}

// Locate returns the first and last lines of the first place where text occurs.
func (d *Document) Locate(text string) (first, last int, err error) {
	if text == "" {
		return 0, 0, emptySearch()
	}
	text, _ = splitLineEnds(text)
	start := strings.Index(d.text+"\n", text)
	if start < 0 || d.text == "" {
		return 0, 0, d.NotFound(text)
	}
	return d.lineAt(start), d.lineAt(start + len(text) - 1), nil
}

// DeleteWhere removes the lines that pass a test, and counts them.
func (d *Document) DeleteWhere(test func(line string) bool) (int, error) {
	var changes []Change
	number := 0
	for line := range strings.Lines(d.text) {
		if number++; test(strings.TrimSuffix(line, "\n")) {
			changes = append(changes, Change{Line: number, Removed: 1})
		}
	}
	return len(changes), d.Change(changes...)
}
