package ishfmt

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
)

// A sequence gathers the lines of a block or a file. A nil line is blank.
type sequence struct {
	opening *doc // the comment after the {
	lines   []*doc
	done    int  // how far into the source the lines reach
	closed  bool // the last line ends in a comment
}

func (s *sequence) add(line *doc, closed bool) {
	s.lines, s.closed = append(s.lines, line), closed
}

func (s *sequence) blank() {
	if n := len(s.lines); n > 0 && s.lines[n-1] != nil {
		s.add(nil, true)
	}
}

// remark adds a comment of a tree that has no source.
func (s *sequence) remark(r *ast.Remark) {
	if r.Text == "" {
		s.blank()
	}
	for _, line := range strings.FieldsFunc(r.Text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line = strings.TrimRight(line, " \t")
		if !strings.HasPrefix(line, "#") || strings.HasPrefix(line, "#[cfg") { // the lexer refuses that
			line = strings.TrimRight("# "+strings.TrimPrefix(line, "#"), " ")
		}
		if n := len(s.lines); r.Trailing && n > 0 && !s.closed {
			s.lines[n-1], s.closed = concat(s.lines[n-1], comment(" "+line)), true
		} else {
			s.add(comment(line), true)
		}
	}
}

// statements gives the lines of the statements and comments within a range, and in braces the comment after the {.
func (p *printer) statements(stmts []ast.Stmt, within ast.Range, braced bool) (opening *doc, lines []*doc) {
	s := &sequence{done: within.Start}
	start := func(i int) int {
		if i < len(stmts) {
			return stmts[i].Span().Start
		}
		return within.End
	}
	if braced {
		s.opening = p.trailing(start(0))
	}
	outer := p.frozen
	for i := 0; ; i++ {
		for p.pending(start(i)) {
			c := p.takeComment()
			p.space(s, c.Range)
			s.add(comment(c.Text), true)
			if isMarker(c, "off") && c.End == s.done {
				i += p.copyUntilOn(s, stmts[i:], within.End)
			}
		}
		if i == len(stmts) {
			break
		}
		if remark, ok := stmts[i].(*ast.Remark); ok {
			s.remark(remark)
		} else {
			p.space(s, stmts[i].Span())
			s.add(p.statementLine(stmts[i], start(i+1)), false)
		}
	}
	p.frozen = outer
	if n := len(s.lines); n > 0 && s.lines[n-1] == nil {
		s.lines = s.lines[:n-1]
	}
	return s.opening, s.lines
}

// space keeps a blank line above what comes next.
func (p *printer) space(s *sequence, next ast.Range) {
	if p.blankAbove(s.done, next.Start) {
		s.blank()
	}
	s.done = max(s.done, next.End)
}

// statementLine prints a statement and the comment that ends its line. A `# fmt: off` in either keeps it as it is.
func (p *printer) statementLine(stmt ast.Stmt, limit int) *doc {
	at, before := stmt.Span(), p.comments
	p.frozen = false
	printed := p.statement(stmt)
	for _, c := range p.comments { // those that found no place inside it
		if c.Start >= at.End {
			break
		}
		p.frozen = p.frozen || isMarker(c, "off")
	}
	ending := p.trailing(limit)
	if p.frozen {
		p.comments = before
		p.skipComments(at.End)
		printed, ending = p.verbatim(at.Start, at.End), p.trailing(limit)
	}
	return concat(printed, ending)
}

// copyUntilOn adds to the last line all up to the next `# fmt: on` between statements, or else up to end.
// It returns how many statements that was.
func (p *printer) copyUntilOn(s *sequence, stmts []ast.Stmt, end int) (copied int) {
	for _, c := range p.comments {
		if c.Start >= end {
			break
		}
		for copied < len(stmts) && stmts[copied].Span().End <= c.Start {
			copied++
		}
		if isMarker(c, "on") && p.startsLine(c.Start) && (copied == len(stmts) || c.Start < stmts[copied].Span().Start) {
			end = c.Start
			break
		}
	}
	p.skipComments(end)
	end = s.done + len(strings.TrimRight(p.source[s.done:end], " \t\r\n"))
	last := len(s.lines) - 1
	s.lines[last], s.done = concat(s.lines[last], p.verbatim(s.done, end)), end
	if after := slices.IndexFunc(stmts, func(stmt ast.Stmt) bool { return stmt.Span().Start >= end }); after >= 0 {
		return after
	}
	return len(stmts)
}
