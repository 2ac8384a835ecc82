package shparse

// maxSearches is how many times over the text may be searched for closing brackets.
const maxSearches = 64

// matching looks ahead for the partner of the bracket at index i, and gives its
// index or -1. It remembers every pair that it passes, so that no text is searched twice.
func (p *zshParser) matching(i int, left, right byte) int {
	rest := p.rest()
	if p.partners == nil {
		p.partners = map[int]int{}
	}
	// A place is counted from the end, which an alias does not move.
	if end, known := p.partners[len(rest)-i]; known {
		return choose(end < 0, -1, len(rest)-end)
	}
	var open []int
	for j := i; j < len(rest); j++ {
		if p.searched++; p.searched > maxSearches*(p.here()+len(rest)+maxNesting) {
			p.refuse(p.here(), "too many brackets are not closed", "")
			break
		}
		switch rest[j] {
		case '\\':
			j++
		case '\'', '"':
			n := quotedLength(rest[j:])
			j, p.searched = j+n, p.searched+n
		case left:
			open = append(open, j)
		case right:
			p.partners[len(rest)-open[len(open)-1]] = len(rest) - j
			if open = open[:len(open)-1]; len(open) == 0 {
				return j
			}
		}
	}
	for _, j := range open {
		p.partners[len(rest)-j] = -1
	}
	return -1
}

// quotedLength gives the index of the quote that closes text[0] on its line, or 0.
func quotedLength(text []byte) int {
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		if text[i] == text[0] {
			return i
		}
		if text[i] == '\\' && text[0] == '"' {
			i++
		}
	}
	return 0
}
