package ishfmt

import (
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
)

// A comment is printed only between the items of a sequence: statements, arms, the items of a list or the links
// of a chain, and before a clause such as else or after = and =>. One that was written anywhere else waits for the
// next such place, so none is lost or reordered.

// pending reports whether a comment that starts before limit is yet to be printed.
func (p *printer) pending(limit int) bool { return len(p.comments) > 0 && p.comments[0].Start < limit }

func (p *printer) takeComment() ast.Comment {
	c := p.comments[0]
	p.comments = p.comments[1:]
	c.Text = strings.TrimRight(c.Text, " \t")
	return c
}

// trailing gives the comment before limit that ends a line of code, if that is the next one.
func (p *printer) trailing(limit int) *doc {
	if !p.pending(limit) || p.startsLine(p.comments[0].Start) {
		return nil
	}
	c := p.takeComment()
	p.frozen = p.frozen || isMarker(c, "off")
	return comment(" " + c.Text)
}

// leading gives the comments and blank lines between two items, each with its line end.
// The first item of a sequence has no blank line above it.
func (p *printer) leading(from, to int, first bool) *doc {
	var lines []*doc
	for p.pending(to) {
		c := p.takeComment()
		p.frozen = p.frozen || isMarker(c, "off")
		lines = append(lines, when(!first && p.blankAbove(from, c.Start), hardLine), comment(c.Text), hardLine)
		from, first = max(from, c.End), false
	}
	if !first && p.blankAbove(from, to) {
		lines = append(lines, hardLine)
	}
	if lines == nil {
		return nil
	}
	return concat(lines...)
}

// closing gives the comments after the last item of a sequence, each on a new line.
func (p *printer) closing(from, to int, empty bool) *doc {
	var lines []*doc
	for p.pending(to) {
		c := p.takeComment()
		p.frozen = p.frozen || isMarker(c, "off")
		lines = append(lines, when(!empty && p.blankAbove(from, c.Start), hardLine), hardLine, comment(c.Text))
		from, empty = max(from, c.End), false
	}
	if lines == nil {
		return nil
	}
	return concat(lines...)
}

// isMarker reports whether c is `# fmt: off` or `# fmt: on`.
func isMarker(c ast.Comment, state string) bool {
	setting, ok := strings.CutPrefix(strings.TrimLeft(c.Text, "#/ \t"), "fmt:")
	return ok && strings.TrimSpace(setting) == state
}

func (p *printer) startsLine(offset int) bool {
	before := strings.TrimRight(p.source[:offset], " \t")
	return before == "" || before == "\uFEFF" || before[len(before)-1] == '\n'
}

// blankAbove reports whether a blank line lies between two offsets.
func (p *printer) blankAbove(from, to int) bool {
	if !p.parsed || from >= to {
		return false
	}
	_, rest, _ := strings.Cut(p.source[from:to], "\n")
	for line := range strings.Lines(rest) {
		if strings.TrimLeft(line, " \t\r") == "\n" {
			return true
		}
	}
	return false
}

// newlineIn reports whether the writer started a new line between two offsets.
func (p *printer) newlineIn(from, to int) bool {
	return p.parsed && from < to && strings.Contains(p.source[from:to], "\n")
}

// verbatim copies source, with LF for CRLF. Where another CR comes first, both stay, or the next reading would drop that one.
func (p *printer) verbatim(from, to int) *doc {
	s := p.source[from:to]
	if strings.Contains(s, "\r") {
		s = strings.NewReplacer("\r\r\n", "\r\r\n", "\r\n", "\n").Replace(s)
	}
	return text(s)
}

// skipComments drops the comments that were copied along with the source before limit.
func (p *printer) skipComments(limit int) {
	for p.pending(limit) {
		p.takeComment()
	}
}
