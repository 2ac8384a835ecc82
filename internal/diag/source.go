package diag

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// A Source is a named text that errors can point into.
type Source struct {
	Name string
	Text string

	indexOnce  sync.Once
	lineStarts []int
}

// A Range is the bytes of a Source from Start up to, but not including, End.
type Range struct{ Start, End int }

// Span returns r. Syntax nodes embed a Range, and so have this method.
func (r Range) Span() Range { return r }

// To returns the range from the start of r to the end of last.
func (r Range) To(last Range) Range { return Range{r.Start, last.End} }

// A Location is a Range together with its Source.
type Location struct {
	Source *Source
	Range  Range
}

// String gives name:line:column.
func (l Location) String() string {
	if l.Source == nil {
		return "?"
	}
	line, column := l.Source.Position(l.Range.Start)
	return fmt.Sprintf("%s:%d:%d", l.Source.Name, line, column)
}

// Position gives the line and column of a byte offset. Both count from 1, the column in code points.
func (s *Source) Position(offset int) (line, column int) {
	offset = min(offset, len(s.Text))
	starts := s.lines()
	line, _ = slices.BinarySearch(starts, offset+1)
	return line, utf8.RuneCountInString(s.Text[starts[line-1]:offset]) + 1
}

// Line gives the text of a line, counted from 1, without its line end.
func (s *Source) Line(line int) string {
	text, _, _ := strings.Cut(s.Text[s.lines()[line-1]:], "\n")
	return strings.TrimSuffix(text, "\r")
}

func (s *Source) lines() []int {
	s.indexOnce.Do(func() {
		s.lineStarts = []int{0}
		for i := range len(s.Text) {
			if s.Text[i] == '\n' {
				s.lineStarts = append(s.lineStarts, i+1)
			}
		}
	})
	return s.lineStarts
}

// A Note is a remark on a line of a source, for people to read.
type Note struct {
	Line int
	Text string
}
