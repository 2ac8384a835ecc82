package search

import (
	"bytes"
	"iter"
	"strconv"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/shell/ere"
)

// A layout says how lines are printed.
type layout struct {
	names, numbers, offsets, columns bool
	nulAfterName                     bool
	onlyMatches                      bool
	linePerMatch                     bool
	heading                          bool // a file's name stands above its lines
	trim                             bool
	onlyValid                        bool    // what is not UTF-8 is withheld
	groupSeparator                   *string // between lines that are not neighbours
	replacement                      *string
	palette

	printed bool
	out     []byte
}

// A palette has what comes before each coloured part, and after any. The zero palette is plain.
type palette struct{ match, path, number, mark, reset string }

func (l *layout) paint(colour, text string) {
	if l.out = append(append(l.out, colour...), text...); colour != "" {
		l.out = append(l.out, l.reset...)
	}
}

func (s *searcher) flush() error {
	_, err := s.Stdout.Write(s.out)
	s.out = s.out[:0]
	return err
}

// spans gives the bounds of each match in text that is not empty, and of its groups if they are needed.
func (s *searcher) spans(text []byte) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		view := ere.View(text)
		for from := 0; from < len(view); {
			bounds := s.matcher.Groups(view, from)
			switch {
			case bounds == nil:
				return
			case bounds[0] >= bounds[1]:
				from = bounds[1] + s.matcher.Width(view[bounds[1]:])
			case !yield(bounds):
				return
			default:
				from = bounds[1]
			}
		}
	}
}

// print shows a selected line, whose mark is ':', or one of context.
func (s *searcher) print(l line, mark byte) error {
	switch apart := s.shown == 0 || l.number != s.shown+1; {
	case s.heading && s.names && s.shown == 0:
		if s.printed {
			s.out = append(s.out, '\n')
		}
		s.addName("\n")
	case apart && s.printed && s.groupSeparator != nil:
		s.paint(s.mark, *s.groupSeparator)
		s.out = append(s.out, '\n')
	}
	s.shown, s.printed = l.number, true
	hasMatches := (mark == ':') != s.invert
	switch {
	case !s.onlyMatches && !s.linePerMatch:
		column := 0
		if s.columns && hasMatches {
			column, _ = s.matcher.Index(ere.View(l.text), 0)
			column++
		}
		s.addLine(l, mark, column, hasMatches)
	case hasMatches && s.onlyMatches:
		for bounds := range s.spans(l.text) {
			if s.addPrefix(line{l.text[bounds[0]:bounds[1]], l.number, l.offset + bounds[0]}, mark, bounds[0]+1) {
				s.addMatch(l.text, bounds)
				s.out = append(s.out, s.separator)
			}
			if err := s.flush(); err != nil {
				return err
			}
		}
	case hasMatches:
		for bounds := range s.spans(l.text) {
			s.addLine(l, mark, bounds[0]+1, false)
			if err := s.flush(); err != nil {
				return err
			}
		}
	}
	return s.flush()
}

func (s *searcher) addLine(l line, mark byte, column int, hasMatches bool) {
	if !s.addPrefix(l, mark, column) {
		return
	}
	done := 0
	if s.trim {
		done = len(l.text) - len(bytes.TrimLeft(l.text, " \t"))
	}
	if hasMatches && (s.match != "" || s.replacement != nil) {
		for bounds := range s.spans(l.text) {
			s.out = append(s.out, l.text[min(done, bounds[0]):bounds[0]]...)
			s.addMatch(l.text, bounds)
			if done = max(done, bounds[1]); len(s.out) > blockSize && s.flush() != nil {
				return
			}
		}
	}
	s.out = append(append(s.out, l.text[done:]...), s.separator)
}

func (s *searcher) addMatch(text []byte, bounds []int) {
	if s.replacement != nil {
		s.paint(s.match, expand(*s.replacement, s.matcher.Names(), ere.Texts(ere.View(text), bounds)))
	} else {
		s.paint(s.match, ere.View(text[bounds[0]:bounds[1]]))
	}
}

// addPrefix reports whether the text may follow.
func (s *searcher) addPrefix(l line, mark byte, column int) bool {
	if s.onlyValid && !utf8.Valid(l.text) {
		s.withheld = true
		return false
	}
	if s.names && !s.heading {
		s.addName(string(mark))
	}
	add := func(wanted bool, n int) {
		if wanted {
			s.paint(s.number, strconv.Itoa(n))
			s.paint(s.mark, string(mark))
		}
	}
	add(s.numbers, l.number)
	add(s.columns && column > 0, column)
	add(s.offsets, l.offset)
	return true
}

func (s *searcher) addName(after string) {
	switch s.paint(s.path, s.name); {
	case s.nulAfterName:
		s.out = append(s.out, 0)
	case after == "\n":
		s.out = append(s.out, '\n')
	default:
		s.paint(s.mark, after)
	}
}

// summarize prints what is reported of a file as a whole.
func (s *searcher) summarize() error {
	switch {
	case s.report == lineCount || s.report == matchCount:
		if s.names {
			s.addName(":")
		}
		s.out = append(strconv.AppendInt(s.out, int64(max(s.selected, s.matches)), 10), '\n')
	case s.report == nameIfAny && s.selected > 0, s.report == nameIfNone && s.selected == 0:
		s.addName("\n")
	}
	return s.flush()
}
