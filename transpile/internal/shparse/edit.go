package shparse

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// blot is the byte that the parser sees in place of one that it would misread.
// It has no meaning in the shell, so it ends up in a literal, where it is restored.
const blot = "\x01"

// A draft is mended text, and the text of the same length that the parser sees.
type draft struct{ text, seen string }

func verbatim(text string) draft { return draft{text, text} }

func (d draft) between(before, after string) draft {
	return draft{before + d.text + after, before + d.seen + after}
}

// An edit puts a draft in the place of the bytes from start to end.
type edit struct {
	start, end int
	draft
}

// A shift says that the text from at onwards came from origin. It keeps step
// with its origin for width bytes, and then stays there.
type shift struct{ at, origin, width int }

// An offsetMap leads from changed text back to the text before the change.
type offsetMap []shift

const unbounded = 1 << 30

func (m offsetMap) origin(offset int) int {
	i := sort.Search(len(m), func(i int) bool { return m[i].at > offset })
	if i == 0 {
		return offset
	}
	s := m[i-1]
	return s.origin + min(offset-s.at, s.width)
}

// apply makes the edits in text[start:end]. Insertions at one place keep their order.
func apply(text []byte, start, end int, edits []edit) (draft, offsetMap) {
	if len(edits) == 0 {
		return verbatim(string(text[start:end])), nil
	}
	slices.SortStableFunc(edits, func(a, b edit) int {
		return cmp.Or(cmp.Compare(a.start, b.start), cmp.Compare(a.end, b.end))
	})
	var mended, seen strings.Builder
	var shifts offsetMap
	for _, e := range edits {
		if e.start < start || e.end > end {
			continue // within text that is already replaced, or that is cut off
		}
		mended.Write(text[start:e.start])
		seen.Write(text[start:e.start])
		if at, width := mended.Len(), e.end-e.start; len(e.text) != width {
			shifts = append(shifts, shift{at, e.start, max(width-1, 0)}, shift{at + len(e.text), e.end, unbounded})
		}
		mended.WriteString(e.text)
		seen.WriteString(e.seen)
		start = e.end
	}
	mended.Write(text[start:end])
	seen.Write(text[start:end])
	return draft{mended.String(), seen.String()}, shifts
}

// hideRawBytes blots what is data to Bash but not to the parser: carriage
// returns, and bytes that are not UTF-8.
func hideRawBytes(text string) string {
	if utf8.ValidString(text) && !strings.Contains(text, "\r") {
		return text
	}
	hidden := []byte(text)
	for i, r := range text {
		if r == '\r' || r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			hidden[i] = blot[0]
		}
	}
	return string(hidden)
}

// restore undoes the blots in a literal that starts at the given offset.
func (d draft) restore(value string, offset int) string {
	if !strings.Contains(value, blot) {
		return value
	}
	restored := []byte(value)
	for i, b := range restored {
		if b != blot[0] {
			continue
		}
		if skip := strings.Index(d.seen[offset:], blot); skip >= 0 {
			restored[i] = d.text[offset+skip]
			offset += skip + 1
		}
	}
	return string(restored)
}
