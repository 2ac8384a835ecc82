package wildcard

import (
	"slices"
	"unicode"
)

// maxErrors is the most that (#a) may allow.
const maxErrors = 254

// withGaps puts empty text around each term that allows errors. There the subject may have characters too many.
func withGaps(terms []term) (spaced []term) {
	for _, t := range terms {
		if gap := (term{kind: textTerm, mode: t.mode}); t.errors > 0 {
			spaced = append(spaced, gap, t, gap)
		} else {
			spaced = append(spaced, t)
		}
	}
	return spaced
}

// approximate leaves pending each end up to which the subject is close enough to a text. An error is
// a character that is different, missing or extra, or two that have changed places.
func (m *machine) approximate(s *step, o outcome) {
	t, allowed := s.term, max(s.term.errors-o.errors, 0)
	var want, got []rune
	for rest := t.text; rest != ""; {
		c, size := t.flags.first(rest)
		want, rest = append(want, c), rest[size:]
	}
	if m.hidden && o.end == 0 && (len(want) == 0 || want[0] != '.') {
		allowed = 0
	}
	// A row has the distance from what has been read to each prefix of the text.
	var before, last []int
	for at := o.end; ; {
		row := make([]int, len(want)+1)
		for j := range row {
			i := len(got)
			if row[j] = i + j; i == 0 || j == 0 {
				continue
			}
			if row[j] = 1 + min(last[j], row[j-1], last[j-1]); t.same(want[j-1], got[i-1]) {
				row[j] = last[j-1]
			}
			if i > 1 && j > 1 && t.same(want[j-1], got[i-2]) && t.same(want[j-2], got[i-1]) {
				row[j] = min(row[j], before[j-2]+1)
			}
		}
		if errors := row[len(want)]; errors <= allowed {
			m.pending = append(m.pending, thread{s.next, outcome{at, o.marks, o.errors + errors}})
		}
		if at == len(m.text) || slices.Min(row) > allowed {
			return
		}
		c, size := t.flags.first(m.text[at:])
		before, last, got, at = last, row, append(got, c), at+size
	}
}

func (t *term) same(want, got rune) bool {
	return want == got || t.foldLower && got == unicode.ToUpper(want) || t.flags&FoldCase != 0 && unicode.ToLower(want) == unicode.ToLower(got)
}
