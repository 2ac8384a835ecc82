package reparse

import (
	"strings"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
)

// firstError returns what the parser says of the whole source, or nil, given its runs from
// the first broken one on. An open bracket or quote makes the answer depend on all that
// follows, so it shows the parser short texts that must draw the same answer.
func firstError(source *ast.Source, runs []run) *diag.Error {
	start := runs[0].Start
	if err := nearError(source, runs[0].Range); err != nil {
		return err
	}
	if err := farError(source, runs); err != nil {
		return err
	}
	return excerptError(source, start, source.Text[start:])
}

// nearError finds a mistake that shows in a run or soon after it. It cuts the text
// there with a character that the parser refuses, followed by just those closers of
// the rest that pair with an opener before the cut.
func nearError(source *ast.Source, at ast.Range) *diag.Error {
	const poison = "\x00"
	s := newSkimmer(source.Text, at.Start)
	if !s.findCut(at.End) {
		return excerptError(source, at.Start, source.Text[at.Start:s.pos]+s.restThatMatters())
	}
	cut, tail := s.pos, poison
	depth := len(s.open)
	if s.inString() {
		tail, depth = string(s.inside())+" "+poison, depth-1
	}
	closers := s.closersBelow(depth)
	if s.tooDeep {
		return excerptError(source, at.Start, source.Text[at.Start:])
	}
	if err := excerptError(source, at.Start, source.Text[at.Start:cut]+tail+closers); err.Range.End <= cut {
		return err
	}
	return nil
}

// findCut stops at a line, a little past end, that the tokens before it do not depend on.
func (s *skimmer) findCut(end int) bool {
	const margin = 3 // lines
	for lines := 0; lines < margin; {
		switch stop := s.next(); {
		case stop == endOfText || stop == stray:
			return false
		case stop != newline || s.pos < end:
		case !s.inString():
			if s.betweenStatements() {
				lines++
			}
		case strings.IndexByte(s.text[s.pos:], s.inside()) < 0:
			return false
		case s.open[len(s.open)-1].at >= end: // the run's own string shows its mistake only where it ends
			lines++
		}
	}
	return true
}

// restThatMatters returns the text that is left, unless it is all plain text of a string that never ends.
func (s *skimmer) restThatMatters() string {
	if rest := s.text[s.pos:]; !s.inString() || s.inside() == '"' && strings.Contains(rest, "${") {
		return rest
	}
	return ""
}

// closersBelow reads as far as the parser's scan would, and returns what closes the first depth openers.
func (s *skimmer) closersBelow(depth int) string {
	var closers strings.Builder
	for stop := s.next(); stop != endOfText && stop != stray; stop = s.next() {
		if len(s.open) < depth {
			depth--
			closers.WriteByte(s.text[s.pos-1])
			if strings.HasPrefix(strings.TrimLeft(s.text[s.pos:], " \t\r\n"), "=>") {
				closers.WriteString("=>") // which draws a hint about lambdas
			}
		}
	}
	return closers.String()
}

// farError finds a mistake that shows only after many sound runs, as an open block does.
// It puts one statement in their place: where that may stand, so may they.
func farError(source *ast.Source, runs []run) *diag.Error {
	const kept = 2 // sound runs on either side, since a message may describe them
	text, start := source.Text, runs[0].Start
	s := newSkimmer(text, start)
	var (
		short  strings.Builder
		elided []elision
		copied = start
	)
	for i := 0; i < len(runs); i++ {
		sound := i
		for i < len(runs) && !runs[i].broken {
			i++
		}
		// Unlike `[1]` or `-x`, a statement that starts with a word cannot extend an expression.
		first := sound + kept
		for first < i && (!isWordByte(codeAt(text, runs[first-1].Start)[0]) || !isWordByte(codeAt(text, runs[first].Start)[0])) {
			first++
		}
		if first >= i-kept {
			continue
		}
		gap := ast.Range{Start: runs[first].Start, End: runs[i-kept].Start}
		for s.pos < gap.Start {
			s.next()
		}
		if s.pos != gap.Start || !s.inCode() {
			continue
		}
		short.WriteString(text[copied:gap.Start])
		from := start + short.Len()
		short.WriteString("let _ = " + filler(text[gap.Start:gap.End]))
		elided = append(elided, elision{ast.Range{Start: from, End: start + short.Len()}, gap.End})
		copied = gap.End
	}
	if elided == nil {
		return nil
	}
	err := excerptError(source, start, short.String()+text[copied:])
	if err == nil {
		return nil
	}
	for i := len(elided) - 1; i >= 0; i-- {
		if e := elided[i]; err.Range.Start >= e.End {
			return err.At(source, shifted(err.Range, e.resume-e.End))
		} else if err.Range.End > e.Start {
			return nil
		}
	}
	return err
}

// An elision is the place of a stand-in statement, and the offset in the source of what follows it.
type elision struct {
	ast.Range
	resume int
}

// excerptError parses text as if it stood at start in source, and returns its error or nil.
func excerptError(source *ast.Source, start int, text string) *diag.Error {
	lead := leadIn(start == 0)
	_, err := grammar.Parse(&ast.Source{Text: lead + text})
	if err == nil {
		return nil
	}
	if e := diag.From(err); start > 0 && strings.Contains(e.Message+e.Hint, " line ") { // it may give a line's number
		lead = filler(source.Text[:start])
		_, err = grammar.Parse(&ast.Source{Text: lead + text})
	}
	e := diag.From(err)
	return e.At(source, shifted(e.Range, start-len(lead)))
}

// filler returns one token that spans as many lines as text, which is whole lines.
func filler(text string) string {
	return "'" + strings.Repeat("\n", strings.Count(text, "\n")-1) + "'\n"
}

func shifted(r ast.Range, by int) ast.Range { return ast.Range{Start: r.Start + by, End: r.End + by} }
