package wildcard

import "slices"

// A finder tries a pattern at many places in one text. What fails from one start is not tried from the next.
type finder struct {
	machine
	pattern *ZshPattern
}

func (p *ZshPattern) finder(s string) *finder {
	return &finder{machine{subject: &subject{text: s, slots: 2 * p.Groups}, program: p.program}, p}
}

// beyond gives the position after a character, or one past the end.
func (f *finder) beyond(at int) int {
	if at == len(f.text) {
		return at + 1
	}
	_, size := f.pattern.flags.first(f.text[at:])
	return at + size
}

// next gives the first match that starts at a position or later.
func (f *finder) next(from int, shortest bool) (Match, bool) {
	if simple := f.pattern.simple; simple != nil && from <= len(f.text) {
		start, end := simple.Find(f.text[from:])
		if start < 0 {
			return Match{}, false
		}
		if shortest {
			end = start + simple.Prefix(f.text[from+start:], false)
		}
		return Match{Span: Span{from + start, from + end}}, true
	}
	for ; from <= len(f.text); from = f.beyond(from) {
		if match, ok := f.at(from, shortest); ok {
			return match, true
		}
	}
	return Match{}, false
}

// nth counts matches that overlap.
func (f *finder) nth(how Search) (Match, bool) {
	match, ok := f.next(0, how.Shortest)
	for ; ok && how.Skip > 0; how.Skip-- {
		match, ok = f.next(f.beyond(match.Start), how.Shortest)
	}
	return match, ok
}

// nthLast settles for the last match if there are too few, as Zsh does.
func (f *finder) nthLast(how Search) (last Match, found bool) {
	for start := range f.pattern.starts(f.text, true) {
		match, ok := f.at(start, how.Shortest)
		if !ok {
			continue
		}
		if how.Skip--; how.Skip < 0 {
			return match, true
		}
		if !found {
			last, found = match, true
		}
	}
	return last, found
}

// at gives the shortest match from a position, or the one that Zsh prefers, which is not always the longest.
func (f *finder) at(start int, shortest bool) (Match, bool) {
	if shortest {
		return f.shortest(start)
	}
	return f.first(start, func(int) bool { return true })
}

func (f *finder) shortest(start int) (Match, bool) {
	match, ok := f.first(start, func(int) bool { return true })
	if !ok {
		return match, false
	}
	f.run(start, func(o outcome) bool {
		if o.end < match.End {
			match = f.match(start, o)
		}
		return false
	})
	f.forget(start)
	return match, true
}

func (f *finder) between(start, end int) (Match, bool) {
	return f.first(start, func(at int) bool { return at == end })
}

func (f *finder) first(start int, endsWell func(int) bool) (match Match, ok bool) {
	if start < f.base {
		f.forget(0)
	}
	f.run(start, func(o outcome) bool {
		if ok = endsWell(o.end); ok {
			match = f.match(start, o)
		}
		return ok
	})
	if ok {
		f.forget(start)
	}
	return match, ok
}

func (f *finder) match(start int, o outcome) Match {
	match := Match{Span{start, o.end}, slices.Repeat([]Span{{-1, -1}}, f.slots/2)}
	for i := 0; i < len(o.marks); i += 2 {
		match.Groups[i/2] = Span{o.marks[i], o.marks[i+1]}
	}
	return match
}
