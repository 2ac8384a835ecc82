package display

import (
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

const (
	ellipsis = "…"
	// mostPadding bounds a width that is asked for, and not filled by any text.
	mostPadding = 1 << 20
)

// needsMeasuring reports whether widths must come from the cells. Those that columns ask for count only if the first has one.
func (v *View) needsMeasuring() bool {
	return v.AutoSize || v.Shape == Table && len(v.Columns) > 0 && v.Columns[0].Width == 0
}

// measure gives the widest text of each column in a group.
func measure(group []*packet) []int {
	view := group[0].view
	widths := make([]int, len(view.Columns))
	for i, column := range view.Columns {
		widths[i] = width(column.Label)
	}
	for _, k := range group {
		if k.kind == entryPacket && k.view == view {
			for i, cell := range k.cells {
				widths[i] = max(widths[i], width(cell))
			}
		}
	}
	return widths
}

// share fits columns to a screen. Those of no width divide what is left, and the last ones give way.
func share(widths []int, screen int) []int {
	var open []int
	spare := screen + 1
	for i := range widths {
		if widths[i] == 0 {
			open, widths[i] = append(open, i), 1
		}
		spare -= widths[i] + 1
	}
	if spare > 0 {
		for n, i := range open {
			widths[i] += (min(spare, mostPadding) + len(open) - 1 - n) / len(open)
		}
	}
	for spare < 0 && len(widths) > 0 {
		last := len(widths) - 1
		if widths[last]+spare > 0 {
			widths[last] += spare
			break
		}
		widths, spare = widths[:last], spare+widths[last]+1
	}
	return widths
}

func (p *Printer) startTable() error {
	columns := p.view.Columns
	labels, rules := make([]string, len(columns)), make([]string, len(columns))
	if !p.measures || p.view.Shape == Wide || len(p.widths) != len(columns) {
		p.widths = make([]int, len(columns))
		for i, column := range columns {
			p.widths[i] = min(column.Width, mostPadding)
		}
	}
	p.widths = share(p.widths, p.Width)
	for i, room := range p.widths {
		labels[i], rules[i] = columns[i].Label, strings.Repeat("-", min(room, width(columns[i].Label)))
	}
	if p.view.HideHeaders || p.view.Shape == Wide {
		return nil
	}
	if err := p.row(labels, true); err != nil {
		return err
	}
	return p.row(rules, false)
}

func (p *Printer) row(cells []string, wraps bool) error {
	parts, height := make([][]string, len(p.widths)), 1
	for i, room := range p.widths {
		if parts[i] = cells[i : i+1]; wraps {
			parts[i] = wrap(cells[i], room)
		}
		height = max(height, len(parts[i]))
	}
	last := len(p.view.Columns) - 1
	if wraps {
		last = len(p.widths) - 1
	}
	for n := range height {
		texts := make([]string, len(parts))
		for i, part := range parts {
			if n < len(part) {
				texts[i] = part[n]
			}
			texts[i] = fit(texts[i], p.widths[i], p.view.Columns[i].Align, i < last)
		}
		line := strings.Join(texts, " ")
		if height > 1 {
			line = strings.TrimRight(line, " ")
		}
		if err := p.write(line); err != nil {
			return err
		}
	}
	return nil
}

// gatherWide turns the entries of a wide group into the rows of a table.
func (p *Printer) gatherWide(group []*packet) []*packet {
	view := *group[0].view
	count := view.PerLine
	if count == 0 {
		if count = 2; p.measures {
			count = max((p.Width+1)/(max(measure(group)[0], 1)+1), 1)
		}
	}
	view.Columns = make([]Column, min(count, (p.Width+1)/2, mostPadding))
	var rows []*packet
	var row *packet
	for _, k := range group {
		switch {
		case k.view != group[0].view:
			rows = append(rows, k)
		case k.kind != entryPacket:
			rows = append(rows, &packet{kind: k.kind, view: &view, cells: k.cells})
		case row == nil || len(row.cells) == len(view.Columns):
			row = &packet{kind: entryPacket, view: &view, cells: slices.Clone(k.cells)}
			rows = append(rows, row)
		default:
			row.cells = append(row.cells, k.cells...)
		}
	}
	if row != nil {
		row.cells = append(row.cells, make([]string, len(view.Columns)-len(row.cells))...)
	}
	return rows
}

// runeWidth counts a control character as one cell, as PowerShell does.
func runeWidth(r rune) int {
	if r < 0x1100 {
		return 1
	}
	return max((&runewidth.Condition{StrictEmojiNeutral: true}).RuneWidth(r), 1)
}

// colorLength gives the size of the escape sequence for a colour at the start of a text, or zero.
func colorLength(text string) int {
	settings, ok := strings.CutPrefix(text, "\x1b[")
	if rest := strings.TrimLeft(settings, "0123456789;"); ok && strings.HasPrefix(rest, "m") {
		return len(text) - len(rest) + 1
	}
	return 0
}

// WithoutColors removes the escape sequences that set colours.
func WithoutColors(text string) string {
	if !strings.Contains(text, "\x1b[") {
		return text
	}
	var plain []byte
	for text != "" {
		if n := colorLength(text); n > 0 {
			text = text[n:]
		} else {
			plain, text = append(plain, text[0]), text[1:]
		}
	}
	return string(plain)
}

func width(text string) (cells int) {
	for _, r := range WithoutColors(text) {
		cells += runeWidth(r)
	}
	return cells
}

// head gives as much of the start of a text as fits.
func head(text string, room int) string {
	color := 0 // where the latest one ends
	for i, r := range text {
		if r == '\x1b' {
			color = i + colorLength(text[i:])
		}
		if i < color {
			continue
		}
		if room -= runeWidth(r); room < 0 {
			return text[:i]
		}
	}
	return text
}

// fit gives the first line of a text, cut or padded to a width.
func fit(text string, room int, align Alignment, padsEnd bool) string {
	if end := strings.IndexAny(text, "\r\n"); end >= 0 {
		text = text[:end] + ellipsis
	}
	if excess := width(text) - room; excess > 0 && align == Right {
		text = ellipsis + text[len(head(text, excess+1)):]
	} else if excess > 0 {
		text = head(text, room-1) + ellipsis
	}
	spare, before := max(room-width(text), 0), 0
	switch align {
	case Right:
		before = spare
	case Center:
		before = spare / 2
	}
	if !padsEnd {
		spare = before
	}
	return strings.Repeat(" ", before) + text + strings.Repeat(" ", spare-before)
}

// wrap breaks a text at its line ends and at the margin. The invariant culture knows nothing of words.
func wrap(text string, room int) []string {
	var lines []string
	for line := range strings.SplitSeq(strings.ReplaceAll(text, "\r", ""), "\n") {
		for {
			start := head(line, room)
			if start == "" || start == line {
				break
			}
			lines, line = append(lines, start), line[len(start):]
		}
		lines = append(lines, line)
	}
	return lines
}
