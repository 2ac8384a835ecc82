package reparse

import "slices"

// balanced reports whether the draft's brackets and quotes pair up.
func (d *draft) balanced() bool {
	s := newSkimmer(d.text, 0)
	for {
		switch stop := s.next(); {
		case stop == stray || s.runaway:
			return false
		case stop == endOfText:
			return len(s.open) == 0
		}
	}
}

// balance supplies missing closers and blanks stray ones. A bracket closes before the next line
// that is indented no further than its own, and a string, unless longStrings is set, on its own line.
func (d *draft) balance(longStrings bool) {
	const maxChanges = 32
	for range maxChanges {
		if !d.balanceOnce(longStrings) {
			return
		}
	}
}

// balanceOnce makes the first change that is needed, and reports whether there was one.
func (d *draft) balanceOnce(longStrings bool) bool {
	s := newSkimmer(d.text, 0)
	for {
		switch stop := s.next(); {
		case stop == stray:
			at := s.pos - 1
			if slices.ContainsFunc(s.open, func(o opener) bool { return o.closer == s.text[at] }) {
				d.insert(at, string(s.inside()))
			} else {
				d.blank(at, s.pos)
			}
			return true
		case len(s.open) == 0:
			if stop == endOfText {
				return false
			}
		case stop == endOfText, stop == newline && s.leavesOpener(longStrings):
			// After the blanks, where the cursor is.
			d.insert(s.codeEnd+indent(s.text, s.codeEnd), string(s.inside()))
			return true
		}
	}
}

// leavesOpener reports whether the line that starts here seems to lie outside the innermost opener.
func (s *skimmer) leavesOpener(longStrings bool) bool {
	if s.inString() {
		return !longStrings
	}
	code := codeAt(s.text, s.pos)
	if code == "" {
		return false
	}
	own, here := indent(s.text, lineStart(s.text, s.open[len(s.open)-1].at)), indent(s.text, s.pos)
	return here < own || here == own && code[0] != s.inside()
}
