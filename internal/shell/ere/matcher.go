package ere

import (
	"regexp/syntax"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// A Meter is a run's budget.
type Meter interface {
	Step(n int) error
	Reserve(bytes int) error
}

// A Matcher searches texts, and grows faster as it goes. It is not safe for concurrent use.
// Once the budget is spent it finds nothing, so ask [Matcher.Err] after a search that fails.
type Matcher struct {
	*Regexp
	meter Meter
	work  int // done, and not yet charged
	err   error
	automaton
	backtracker
}

// Matcher makes a matcher that charges its work to meter.
func (r *Regexp) Matcher(meter Meter) *Matcher { return &Matcher{Regexp: r, meter: meter} }

// View gives bytes as a text to search, without a copy. A Matcher reads a text only during a call.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Err gives the failure of the budget, if any.
func (m *Matcher) Err() error { return m.err }

// charge reports whether the search may go on.
func (m *Matcher) charge(work int) bool {
	const batch, perStep = 1 << 14, 16
	if m.work += work; m.work >= batch && m.err == nil {
		m.err, m.work = m.meter.Step(m.work/perStep), 0
	}
	return m.err == nil
}

func (m *Matcher) reserve(bytes int) bool {
	if m.err == nil {
		m.err = m.meter.Reserve(bytes)
	}
	return m.err == nil
}

// Match reports whether s holds a match.
func (m *Matcher) Match(s string) bool {
	switch {
	case m.literal:
		return strings.Contains(s, m.needle)
	case !m.regular:
		return m.Groups(s, 0) != nil
	}
	return (m.anchored || strings.Contains(s, m.needle)) && m.scan(s, 0, !m.anchored, true) >= 0
}

// Index gives the bounds of the first match that starts at from or later, or -1 twice. Anchors see all of s.
func (m *Matcher) Index(s string, from int) (start, end int) {
	if m.regular && m.options.Syntax != Perl {
		return m.longest(s, from)
	}
	if bounds := m.Groups(s, from); bounds != nil {
		return bounds[0], bounds[1]
	}
	return -1, -1
}

// Groups is Index for the match and then each group, or nil. The bounds of a group that took no part are -1.
// They are valid until the next search.
func (m *Matcher) Groups(s string, from int) []int {
	if m.regular {
		if start, end := m.longest(s, from); start >= 0 && m.settle(s, start, end) {
			return m.best
		}
		return nil
	}
	if !strings.Contains(s[from:], m.needle) {
		return nil
	}
	for ; from <= len(s) && m.err == nil; from += m.Width(s[from:]) {
		if m.settle(s, from, len(s)) {
			return m.best
		}
	}
	return nil
}

// Width gives the size of the first character of s, or 1 if there is none. It is the step past an empty match.
func (m *Matcher) Width(s string) int {
	if s == "" || s[0] < utf8.RuneSelf {
		return 1
	}
	_, size := decode(s, m.options.Bytes)
	return size
}

func (m *Matcher) longest(s string, from int) (start, end int) {
	switch {
	case m.literal:
		if at := strings.Index(s[from:], m.needle); at >= 0 {
			return from + at, from + at + len(m.needle)
		}
		return -1, -1
	case m.anchored:
		if from == 0 {
			if end = m.scan(s, 0, false, false); end >= 0 {
				return 0, end
			}
		}
		return -1, -1
	case !strings.Contains(s[from:], m.needle) || m.scan(s, from, true, true) < 0:
		return -1, -1
	}
	for start = m.quiet; m.err == nil; start += m.Width(s[start:]) {
		if end = m.scan(s, start, false, false); end >= 0 {
			return start, end
		}
	}
	return -1, -1
}

// A side is what anchors need to know of the character before or after a position.
type side uint8

const (
	nothing side = iota
	newline
	wordly
	other
)

func inWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (r *Regexp) sideOf(c rune) side {
	switch {
	case c == '\n':
		return newline
	case inWord(c) && (c < utf8.RuneSelf || r.options.Syntax != Perl || r.options.Unicode):
		return wordly
	}
	return other
}

func (r *Regexp) before(s string, at int) side {
	if at == 0 {
		return nothing
	} else if s[at-1] >= utf8.RuneSelf && r.options.Bytes {
		return other
	}
	c, _ := utf8.DecodeLastRuneInString(s[:at])
	return r.sideOf(c)
}

func (r *Regexp) after(s string, at int) side {
	if at == len(s) {
		return nothing
	}
	c, _ := decode(s[at:], r.options.Bytes)
	return r.sideOf(c)
}

// holds reports whether an instruction that takes no character lets a match go on between two sides.
func (r *Regexp) holds(inst *syntax.Inst, before, after side) bool {
	if inst.Op == syntax.InstEmptyWidth {
		sample := [...]rune{nothing: -1, newline: '\n', wordly: 'a', other: ' '}
		return inst.MatchEmptyWidth(sample[before], sample[after])
	}
	m, here := r.marks[inst.Arg/2], betweenOthers
	if after == wordly {
		here <<= 1
	}
	if before == wordly {
		here <<= 2
	}
	return m.kind != anchor || m.holds&here != 0
}
