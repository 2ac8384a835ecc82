package wildcard

import "strings"

// set reads what follows an opening bracket.
func (r *zshParser) set() *set {
	s := &set{negated: r.take("^") || r.take("!")}
	member := func() rune {
		c, _ := r.flags.first(r.character())
		return c
	}
	for first := true; r.rest != ""; first = false {
		if r.rest[0] == ']' && (!first || !strings.Contains(r.rest[1:], "]")) {
			r.rest = r.rest[1:]
			return s
		}
		if name, rest, ok := enclosed(r.rest, "[:", ":]"); ok && !strings.Contains(name, ":") {
			s.classes, r.rest = append(s.classes, zshClassMark+name), rest
			continue
		}
		low := member()
		if s.ranges = append(s.ranges, [2]rune{low, low}); len(r.rest) > 1 && r.rest[0] == '-' && r.rest[1] != ']' {
			r.rest = r.rest[1:]
			s.ranges = append(s.ranges, [2]rune{low, member()})
		}
	}
	r.fail(errBad)
	return s
}

// zshClassMark starts the name of a class in a Zsh pattern, since the shells know different names.
const zshClassMark = ":"

// inZshClass takes IFS and WORDCHARS to have their first values.
func inZshClass(name string, r rune) bool {
	name, isZsh := strings.CutPrefix(name, zshClassMark)
	switch {
	case !isZsh, name == "word":
		return false
	case name == "IDENT":
		return inClass("word", r)
	case name == "IFS", name == "IFSSPACE":
		return r == ' ' || r == '\t' || r == '\n' || r == 0 && name == "IFS"
	case name == "WORD":
		return inClass("alnum", r) || strings.ContainsRune("*?_-.[]~=/&;!#$%^(){}<>", r)
	case name == "INVALID":
		return r >= strayByte
	}
	return inClass(name, r)
}
