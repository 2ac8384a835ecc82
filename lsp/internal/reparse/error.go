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
	const (
		poison  = "\x00"
		deepest = 1000 // well short of the parser's limit, which it checks before anything else
	)
	s := newSkimmer(source.Text, at.Start)
	var (
		cut, depth int
		closers    []byte
		lines      int // that start a statement, past the run
	)
	for stop := s.next(); stop != endOfText; stop = s.next() {
		if len(s.open) > deepest {
			return nil
		}
		if stop == stray {
			if cut == 0 { // the parser's scan ends here too
				return excerptError(source, at.Start, source.Text[at.Start:])
			}
			break
		}
		switch {
		case cut == 0 && stop == newline && s.pos >= at.End && !s.inString() && s.betweenStatements():
			if lines++; lines > 2 {
				cut, depth = s.pos, len(s.open)
			}
		case stop == closer && len(s.open) < depth:
			closers, depth = append(closers, s.text[s.pos-1]), len(s.open)
		}
	}
	if cut == 0 {
		return nil
	}
	err := excerptError(source, at.Start, source.Text[at.Start:cut]+poison+string(closers))
	if err.Range.End > cut {
		return nil
	}
	return err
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
		if i-sound <= 2*kept {
			continue
		}
		gap := ast.Range{Start: runs[sound+kept].Start, End: runs[i-kept].Start}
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
