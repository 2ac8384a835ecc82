package compare

import (
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// The styles in this file show both texts whole.

// eachGroup goes through the runs of common lines and the changes between them.
func (p *printer) eachGroup(show func(older, newer []string, changed bool)) {
	var i, j int
	for _, b := range p.Blocks {
		if !p.isTrivial(p.Diff, b) {
			show(p.Old[i:b.Start], p.New[j:b.ReplStart], false)
			show(p.Old[b.Start:b.End], p.New[b.ReplStart:b.ReplEnd], true)
			i, j = b.End, b.ReplEnd
		}
	}
	show(p.Old[i:], p.New[j:], false)
}

func (p *printer) sideBySide() {
	p.eachGroup(func(older, newer []string, changed bool) {
		marks := "() "
		switch {
		case changed:
			marks = "<>|"
		case p.Has("suppress-common-lines"):
			return
		case p.Has("left-column"):
			newer = nil
		}
		for i := range max(len(older), len(newer)) {
			switch {
			case i >= len(newer):
				p.row(older[i], marks[0], "")
			case i >= len(older):
				p.row("", marks[1], newer[i])
			default:
				p.row(older[i], marks[2], newer[i])
			}
		}
	})
}

const tabSize = 8

func (p *printer) row(left string, mark byte, right string) {
	const gutter = 3
	second := (p.width + tabSize + gutter) / (2 * tabSize) * tabSize
	half := max(0, min(second-gutter, p.width-second))
	if half == 0 {
		second = p.width
	}
	left, leftEnds := strings.CutSuffix(left, "\n")
	right, rightEnds := strings.CutSuffix(right, "\n")
	if mark == '|' && leftEnds && !rightEnds {
		mark = '/'
	} else if mark == '|' && rightEnds && !leftEnds {
		mark = '\\'
	}
	out, column := p.fit(nil, left, 0, half)
	if mark != ' ' {
		out, column = append(pad(out, column, (half+second-1)/2), mark), (half+second-1)/2+1
	}
	if right != "" {
		out, _ = p.fit(pad(out, column, second), right, second, half)
	}
	if leftEnds || rightEnds {
		out = append(out, '\n')
	}
	colour := neutral
	switch mark {
	case '<':
		colour = red
	case '>':
		colour = green
	}
	p.Printf("%s", p.paint(colour, string(out)))
}

func pad(out []byte, from, to int) []byte {
	for ; from/tabSize < to/tabSize; from += tabSize - from%tabSize {
		out = append(out, '\t')
	}
	return append(out, strings.Repeat(" ", max(0, to-from))...)
}

// fit adds as much of a line as takes up room columns, and gives the columns that it used.
func (p *printer) fit(out []byte, line string, indent, room int) (_ []byte, used int) {
	isUTF8 := p.IsUTF8()
	for column := 0; line != ""; {
		r, size := utf8.DecodeRuneInString(line)
		switch {
		case r == '\r':
			out, column, used = pad(append(out, '\r'), 0, indent), 0, 0
		case r == '\t':
			if next := column + tabSize - column%tabSize; column == used && next < room {
				out, used = append(out, '\t'), next
			}
			column += tabSize - column%tabSize
		case r < ' ' || r > '~' && (!isUTF8 || size == 1):
			if column < room {
				out = append(out, line[:size]...)
			}
		default:
			if column += runewidth.RuneWidth(r); column <= room {
				out, used = append(out, line[:size]...), column
			}
		}
		line = line[size:]
	}
	return out, used
}

// knownFormat reports whether a format has only the directives that formatted fills in.
func knownFormat(format string, ofLine bool) bool {
	known := strings.NewReplacer("%%", "", "%<", "", "%>", "", "%=", "")
	if ofLine {
		known = strings.NewReplacer("%%", "", "%L", "", "%l", "", "%dn", "")
	}
	return !strings.Contains(known.Replace(format), "%")
}

// format gives the value of the first of some flags that was given.
func (p *printer) format(otherwise string, flags ...string) string {
	for _, flag := range flags {
		if p.Has(flag) {
			return p.Value(flag)
		}
	}
	return otherwise
}

func (p *printer) formatted() {
	removed := p.format("%<", "old-group-format", "changed-group-format")
	added := p.format("%>", "new-group-format", "changed-group-format")
	var i, j int
	p.eachGroup(func(older, newer []string, changed bool) {
		format := p.format(removed+added, "changed-group-format")
		switch {
		case len(older)+len(newer) == 0:
			return
		case !changed:
			format = p.format("%=", "unchanged-group-format")
		case len(newer) == 0:
			format = removed
		case len(older) == 0:
			format = added
		}
		p.fill(format, func(directive byte) {
			switch directive {
			case '<':
				p.formatLines("old-line-format", older, i)
			case '>':
				p.formatLines("new-line-format", newer, j)
			default:
				p.formatLines("unchanged-line-format", older, i)
			}
		})
		i, j = i+len(older), j+len(newer)
	})
}

func (p *printer) formatLines(flag string, lines []string, before int) {
	format := p.format("%l\n", flag, "line-format")
	for i, line := range lines {
		p.fill(format, func(directive byte) {
			switch directive {
			case 'L':
				p.Printf("%s", line)
			case 'l':
				p.Printf("%s", strings.TrimSuffix(line, "\n"))
			default:
				p.Printf("%d", before+i+1)
			}
		})
	}
}

func (p *printer) fill(format string, directive func(byte)) {
	for format != "" {
		text, rest, found := strings.Cut(format, "%")
		if p.Printf("%s", text); !found {
			return
		}
		rest = strings.TrimPrefix(rest, "d")
		if format = rest[1:]; rest[0] == '%' {
			p.Printf("%%")
		} else {
			directive(rest[0])
		}
	}
}
