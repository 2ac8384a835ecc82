package wildcard

import (
	"strings"
	"unicode/utf8"
)

// Match reports whether the pattern matches all of s.
func (p *Pattern) Match(s string) bool {
	if len(p.runs) < 2 {
		return p.Prefix(s, true) == len(s)
	}
	last := len(p.runs) - 1
	end := p.before(p.runs[last], s, len(s))
	return end >= 0 && p.through(p.runs[:last], s[:end]) >= 0
}

// Prefix gives the end of the shortest or longest match at the start of s, or -1.
func (p *Pattern) Prefix(s string, longest bool) int {
	last := len(p.runs) - 1
	switch {
	case p.runs == nil:
		return (&search{Pattern: p, text: s}).pick(0, longest)
	case last == 0 || !longest:
		return p.through(p.runs, s)
	}
	from := p.through(p.runs[:last], s)
	if from < 0 {
		return -1
	}
	if start, end := p.lastIndex(p.runs[last], s[from:]); start >= 0 {
		return from + end
	}
	return -1
}

// Suffix gives the start of the shortest or longest match at the end of s, or -1.
func (p *Pattern) Suffix(s string, longest bool) int {
	if p.runs == nil {
		return (&search{Pattern: p, text: s, backward: true}).pick(len(s), !longest)
	}
	last := len(p.runs) - 1
	start := p.before(p.runs[last], s, len(s))
	for i := last - 1; i >= 0 && start >= 0; i-- {
		if i == 0 && longest {
			start, _ = p.index(p.runs[i], s[:start])
		} else {
			start, _ = p.lastIndex(p.runs[i], s[:start])
		}
	}
	return start
}

// Find gives the longest of the leftmost matches within s. The start is -1 if there is none.
func (p *Pattern) Find(s string) (start, end int) {
	if p.runs == nil {
		return (&search{Pattern: p, text: s}).find()
	}
	start, end = p.index(p.runs[0], s)
	if start < 0 || len(p.runs) == 1 {
		return start, end
	}
	// A star follows, so a later start could match nothing that this one cannot.
	if size := p.Prefix(s[start:], true); size >= 0 {
		return start, start + size
	}
	return -1, -1
}

// through gives the earliest end of runs that are parted by stars and begin where s does, or -1.
func (p *Pattern) through(runs [][]node, s string) int {
	at := p.after(runs[0], s, 0)
	for _, run := range runs[1:] {
		if at < 0 {
			break
		}
		start, end := p.index(run, s[at:])
		if start < 0 {
			return -1
		}
		at += end
	}
	return at
}

// index finds the first match of a run. The start is -1 if there is none.
func (p *Pattern) index(run []node, s string) (start, end int) {
	for {
		if len(run) > 0 && p.isExact(&run[0]) {
			i := strings.Index(s[start:], run[0].text)
			if i < 0 {
				return -1, -1
			}
			start += i
		} else if len(run) > 0 && run[0].set == nil {
			start += unlike(s[start:], run[0].text)
		}
		if end = p.after(run, s, start); end >= 0 {
			return start, end
		}
		if start == len(s) {
			return -1, -1
		}
		_, size := p.flags.first(s[start:])
		start += size
	}
}

// unlike counts the ASCII bytes at the start of s at which text cannot begin, in either case.
func unlike(s, text string) (n int) {
	const lower = 'a' - 'A'
	for text != "" && n < len(s) && s[n]|text[0] < utf8.RuneSelf && s[n]|lower != text[0]|lower {
		n++
	}
	return n
}

// lastIndex is like index, from the other end.
func (p *Pattern) lastIndex(run []node, s string) (start, end int) {
	if len(run) == 1 && p.isExact(&run[0]) {
		start = strings.LastIndex(s, run[0].text)
		return start, start + len(run[0].text)
	}
	for end = len(s); ; {
		if start = p.before(run, s, end); start >= 0 || end == 0 {
			return start, end
		}
		_, size := p.flags.last(s[:end])
		end -= size
	}
}

func (p *Pattern) isExact(n *node) bool { return n.set == nil && p.flags&FoldCase == 0 }

// after gives the end of a run that starts at a position, or -1.
func (p *Pattern) after(run []node, s string, at int) int {
	for i := range run {
		size := p.measure(&run[i], s[at:], false)
		if size < 0 {
			return -1
		}
		at += size
	}
	return at
}

// before gives the start of a run that ends at a position, or -1.
func (p *Pattern) before(run []node, s string, at int) int {
	for i := len(run) - 1; i >= 0; i-- {
		size := p.measure(&run[i], s[:at], true)
		if size < 0 {
			return -1
		}
		at -= size
	}
	return at
}

// measure gives how many bytes at one end of s match text or a set, or -1.
func (p *Pattern) measure(n *node, s string, backward bool) int {
	switch {
	case s == "":
		return -1
	case n.set != nil:
		if r, rest := p.cut(s, backward); n.set.has(r, p.flags) {
			return len(s) - len(rest)
		}
		return -1
	case backward && strings.HasSuffix(s, n.text), !backward && strings.HasPrefix(s, n.text):
		return len(n.text)
	case p.flags&FoldCase == 0:
		return -1
	}
	rest := s
	for text := n.text; text != ""; {
		if rest == "" {
			return -1
		}
		var want, got rune
		want, text = p.cut(text, backward)
		if got, rest = p.cut(rest, backward); p.flags.fold(got) != p.flags.fold(want) {
			return -1
		}
	}
	return len(s) - len(rest)
}

// cut takes a character from one end of s.
func (p *Pattern) cut(s string, backward bool) (r rune, rest string) {
	if backward {
		r, size := p.flags.last(s)
		return r, s[:len(s)-size]
	}
	r, size := p.flags.first(s)
	return r, s[size:]
}
