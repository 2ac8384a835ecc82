package reparse

import "strings"

// deepest is well short of the parser's limit on nesting, which it checks before anything else.
const deepest = 1000

// A skimmer follows brackets, quotes and comments as IshLexer.g4 does, and knows no
// other tokens. That makes it fast enough to read the whole text after each edit.
type skimmer struct {
	text string
	pos  int
	open []opener
	// codeEnd is where the last thing ends that is not a blank or a comment.
	codeEnd int
	midLine bool // there is code before pos on its line
	tooDeep bool // more than deepest were open at once
	runaway bool // some string ends on a later line, at what looks like the start of another
}

// An opener is a bracket or quote that awaits its closer.
type opener struct {
	at     int
	closer byte
}

// A stop is what a skimmer has just passed.
type stop int

const (
	endOfText stop = iota
	newline
	closer
	stray // a closer that does not match the innermost opener
)

// inside returns the innermost closer that is awaited, or 0.
func (s *skimmer) inside() byte {
	if len(s.open) == 0 {
		return 0
	}
	return s.open[len(s.open)-1].closer
}

func (s *skimmer) inString() bool { return s.inside() == '"' || s.inside() == '\'' }
func (s *skimmer) inCode() bool   { return !s.inString() && s.inside() != '`' }

func (s *skimmer) push(closer byte) {
	s.open = append(s.open, opener{s.pos - 1, closer})
	s.tooDeep = s.tooDeep || len(s.open) > deepest
}

func (s *skimmer) pop() { s.open = s.open[:len(s.open)-1] }

func (s *skimmer) peek() byte {
	if s.pos < len(s.text) {
		return s.text[s.pos]
	}
	return 0
}

func (s *skimmer) next() stop {
	for s.pos < len(s.text) {
		c, inside := s.text[s.pos], s.inside()
		s.pos++
		switch {
		case c == ' ' || c == '\t' || c == '\r':
			continue
		case isWordByte(c):
		case c == '\n':
			s.midLine = false
			return newline
		case c == inside && c != 0:
			s.close()
			return closer
		case inside == '\'':
		case inside == '"' || inside == '`':
			s.quoted(c, inside == '`')
		case c == '#' || c == '/' && s.peek() == '/' && !s.midLine:
			s.pos = lineEnd(s.text, s.pos)
			continue
		case c == ')' || c == ']' || c == '}':
			return stray
		case closerOf(c) != 0:
			s.push(closerOf(c))
		}
		s.codeEnd, s.midLine = s.pos, true
	}
	return endOfText
}

func (s *skimmer) close() {
	top, quote := s.open[len(s.open)-1], !s.inCode()
	s.pop()
	if next := s.peek(); quote && s.inCode() && (isWordByte(next) || next == '$') {
		s.runaway = s.runaway || strings.Contains(s.text[top.at:s.pos], "\n")
	}
	s.codeEnd, s.midLine = s.pos, true
}

// quoted takes a character of a string in double quotes, or of a command.
func (s *skimmer) quoted(c byte, command bool) {
	switch next := s.peek(); {
	case c == '\\', command && c == '$' && (next == '$' || next == '\''):
		s.pos = min(s.pos+1, len(s.text))
	case c == '$' && next == '{':
		s.pos++
		s.push('}')
	case command && (c == '"' || c == '\''):
		s.push(c)
	}
}

// newSkimmer starts at a line that is outside any bracket.
func newSkimmer(text string, start int) skimmer {
	const byteOrderMark = "\uFEFF"
	if start == 0 && strings.HasPrefix(text, byteOrderMark) {
		start = len(byteOrderMark)
	}
	return skimmer{text: text, pos: start}
}

func closerOf(c byte) byte {
	switch c {
	case '(':
		return ')'
	case '[':
		return ']'
	case '{':
		return '}'
	case '"', '\'', '`':
		return c
	}
	return 0
}

func isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80
}

// lineEnd returns where the line that holds offset ends, before any CR or LF.
func lineEnd(text string, offset int) int {
	if n := strings.IndexAny(text[offset:], "\r\n"); n >= 0 {
		return offset + n
	}
	return len(text)
}

func lineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

func nextLine(text string, offset int) int {
	if n := strings.IndexByte(text[offset:], '\n'); n >= 0 {
		return offset + n + 1
	}
	return len(text)
}

// indent counts the blanks at offset.
func indent(text string, offset int) int {
	end := offset
	for end < len(text) && (text[end] == ' ' || text[end] == '\t') {
		end++
	}
	return end - offset
}
