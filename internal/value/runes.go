package value

import (
	"unicode/utf8"
	"unsafe"
)

// Runes finds code points in strings. It remembers the last few long strings, so
// that a loop over s[i] or len(s) is linear. A byte that is not UTF-8 counts as one.
// It is not safe for concurrent use.
type Runes struct {
	recent [4]runeIndex // the latest first
}

const (
	minIndexedLength = 32
	markSpacing      = 16
)

// A runeIndex covers as much of text as has been asked about.
type runeIndex struct {
	text  string
	ascii int   // the length of the prefix known to be ASCII
	marks []int // past that prefix, the offset of every markSpacing-th code point
}

// Count gives the number of code points in s.
func (r *Runes) Count(s string) int {
	if len(s) < minIndexedLength {
		return utf8.RuneCountInString(s)
	}
	index, offset := r.nearest(s, len(s))
	return index + utf8.RuneCountInString(s[offset:])
}

// Offset gives the byte offset of code point i, or len(s) if there are no more than i.
func (r *Runes) Offset(s string, i int) int {
	if len(s) < minIndexedLength {
		return skip(s, 0, i)
	}
	index, offset := r.nearest(s, min(i, len(s)))
	return skip(s, offset, i-index)
}

// skip returns the offset that is n code points after from.
func skip(s string, from, n int) int {
	for ; n > 0 && from < len(s); n-- {
		_, size := utf8.DecodeRuneInString(s[from:])
		from += size
	}
	return from
}

// nearest gives the index and offset of a code point shortly before code point i, or before the end.
func (r *Runes) nearest(s string, i int) (index, offset int) {
	x := r.indexOf(s)
	if len(x.marks) == 0 {
		for x.ascii < i && s[x.ascii] < utf8.RuneSelf {
			x.ascii++
		}
	}
	if i <= x.ascii {
		return i, i
	}
	if len(x.marks) == 0 {
		x.marks = append(x.marks, x.ascii)
	}
	wanted := (i - x.ascii) / markSpacing
	for len(x.marks) <= wanted {
		next := skip(s, x.marks[len(x.marks)-1], markSpacing)
		if next > len(s)-utf8.UTFMax {
			break // the last bytes could read differently once more are joined to them
		}
		x.marks = append(x.marks, next)
	}
	wanted = min(wanted, len(x.marks)-1)
	return x.ascii + wanted*markSpacing, x.marks[wanted]
}

// indexOf moves the index of s to the front, making it if need be.
func (r *Runes) indexOf(s string) *runeIndex {
	start := uintptr(unsafe.Pointer(unsafe.StringData(s)))
	found, entry := len(r.recent)-1, runeIndex{text: s}
	for i := range r.recent {
		x := &r.recent[i]
		shift := start - uintptr(unsafe.Pointer(unsafe.StringData(x.text)))
		if shift == 0 && len(x.text) <= len(s) { // the same text, or more of it
			x.text = s
			if i == 0 {
				return x
			}
			found, entry = i, *x
			break
		}
		if shift < uintptr(x.ascii) { // a slice that starts in a known ASCII prefix
			entry.ascii = max(entry.ascii, min(x.ascii-int(shift), len(s)))
		}
	}
	copy(r.recent[1:found+1], r.recent[:found])
	r.recent[0] = entry
	return &r.recent[0]
}
