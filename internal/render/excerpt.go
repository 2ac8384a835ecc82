package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

const (
	pipedExcerptWidth = 120
	minExcerptWidth   = 20
)

// lastByte gives the offset at which a range ends, leaving out any line ends that close it.
func lastByte(at diag.Location) int {
	start, end := bounds(at)
	return start + max(len(strings.TrimRight(at.Source.Text[start:end], "\r\n"))-1, 0)
}

func bounds(at diag.Location) (start, end int) {
	start = min(at.Range.Start, len(at.Source.Text))
	return start, min(max(at.Range.End, start), len(at.Source.Text))
}

// excerpt quotes the first and the last line of a range, with carets under it.
func (s Screen) excerpt(at diag.Location, first, last, digits int, colour style) []string {
	gutter := func(label any) string { return s.paint(blue, fmt.Sprintf("%*v |", digits, label)) }
	room := max(cmp.Or(s.Width, pipedExcerptWidth)-digits-len(" | "), minExcerptWidth)
	quote := func(number, from, to int) []string {
		text, offset, length := window(at.Source.Line(number), from, to, room)
		return []string{
			strings.TrimRight(gutter(number)+" "+text, " "),
			gutter("") + " " + strings.Repeat(" ", offset) + s.paint(colour, strings.Repeat("^", length)),
		}
	}
	start, end := bounds(at)
	lineStart := func(offset int) int { return strings.LastIndexByte(at.Source.Text[:offset], '\n') + 1 }

	lines := quote(first, start-lineStart(start), end-lineStart(start))
	if last > first+1 {
		lines = append(lines, s.paint(blue, fmt.Sprintf("%*s :", digits, "")))
	}
	if last > first {
		text := at.Source.Line(last)
		indent := len(text) - len(strings.TrimLeft(text, " \t"))
		lines = append(lines, quote(last, indent, end-lineStart(lastByte(at)))...)
	}
	return lines
}

// window shows as much of a line as fits around the bytes from and to, and says in which columns those are.
func window(line string, from, to, room int) (text string, offset, length int) {
	from = min(from, len(line))
	to = min(max(to, from), len(line))
	reach := room * maxBytesPerColumn
	before := sourceText(line[len(head(line, from-reach)):from])
	marked := sourceText(head(line[from:to], reach))
	rest := marked + sourceText(head(line[to:], reach))

	before = CutStart(before, max(room/3, room-max(width(rest), 1)))
	offset = width(before)
	return before + cutEnd(rest, room-offset), offset, max(min(width(marked), room-offset), 1)
}

// sourceText gives a tab a fixed width, so that carets line up whatever the terminal's tab stops.
func sourceText(text string) string {
	return Visible(strings.NewReplacer("\t", "    ", "\uFEFF", "").Replace(text))
}
