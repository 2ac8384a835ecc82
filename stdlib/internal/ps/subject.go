package ps

import (
	"sync/atomic"
	"unicode/utf8"
)

// A subject is a string with its UTF-16 units, by which .NET gives every position.
type subject struct {
	text    string
	units   []rune
	offsets []int32 // of each unit in text, and -1 for the second of a pair; nil if each is one byte
}

// The latest long subjects are kept, so that a loop over a few strings is linear.
var (
	keptSubjects [4]atomic.Pointer[subject]
	subjectsKept atomic.Uint32
)

func keptSubject(text string) *subject {
	for i := range keptSubjects {
		if s := keptSubjects[i].Load(); s != nil && s.text == text {
			return s
		}
	}
	return nil
}

func subjectOf(text string) *subject {
	const long = 64
	if s := keptSubject(text); s != nil {
		return s
	}
	s := &subject{text: text, units: make([]rune, 0, len(text))}
	if isASCII(text) {
		for i := range len(text) {
			s.units = append(s.units, rune(text[i]))
		}
	} else {
		s.measure()
	}
	if len(text) >= long {
		keptSubjects[subjectsKept.Add(1)%uint32(len(keptSubjects))].Store(s)
	}
	return s
}

func (s *subject) measure() {
	for _, unit := range Units(s.text) {
		s.units = append(s.units, rune(unit))
	}
	s.offsets = make([]int32, 0, len(s.units)+1)
	for at := 0; at < len(s.text); {
		s.offsets = append(s.offsets, int32(at))
		_, size := utf8.DecodeRuneInString(s.text[at:])
		if _, isHalf := surrogateAt(s.text[at:]); isHalf {
			size = 3
		} else if size == utf8.UTFMax {
			s.offsets = append(s.offsets, -1)
		}
		at += size
	}
	s.offsets = append(s.offsets, int32(len(s.text)))
}

func (s *subject) slice(from, to int) string {
	switch {
	case from == to:
		return ""
	case s.offsets == nil:
		return s.text[from:to]
	case s.offsets[from] < 0:
		return plainText(Char(s.units[from])) + s.slice(from+1, to)
	case s.offsets[to] < 0:
		return s.slice(from, to-1) + plainText(Char(s.units[to-1]))
	}
	return s.text[s.offsets[from]:s.offsets[to]]
}

// Slice gives the part of a string between two positions, which count UTF-16 units and must be within it.
func Slice(c *Context, s string, from, to int) string {
	if isNarrow(c, s) {
		return s[from:to]
	}
	return subjectOf(s).slice(from, to)
}
