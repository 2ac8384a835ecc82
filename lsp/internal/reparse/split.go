package reparse

import "strings"

// endByBrackets returns the start of the first line after start that surely begins a new
// top-level statement. It fails if brackets or quotes do not pair up before that.
func endByBrackets(text string, start int) (end int, ok bool) {
	s := newSkimmer(text, start)
	for !s.runaway {
		switch s.next() {
		case endOfText:
			return len(text), len(s.open) == 0
		case stray:
			return 0, false
		case newline:
			if len(s.open) == 0 && s.betweenStatements() {
				return s.pos, true
			}
		case closer:
		}
	}
	return 0, false
}

// endByIndent guesses the end of an unbalanced run: the next statement that is indented no further.
func endByIndent(text string, start int) int {
	line := newSkimmer(text, start).pos
	for line < len(text) && codeAt(text, line) == "" {
		line = nextLine(text, line)
	}
	depth := indent(text, line)
	for line = nextLine(text, line); line < len(text); line = nextLine(text, line) {
		if indent(text, line) <= depth && startsStatement(codeAt(text, line)) {
			break
		}
	}
	return line
}

// betweenStatements reports whether the line that starts here has code, and is not joined to the code before it.
func (s *skimmer) betweenStatements() bool {
	return s.codeEnd > 0 && startsStatement(codeAt(s.text, s.pos)) && !awaitsMore(s.text[:s.codeEnd])
}

// codeAt returns the text from a line's first token on, or "" if the line has none.
func codeAt(text string, line int) string {
	code := text[line+indent(text, line):]
	if code == "" || code[0] == '\n' || code[0] == '\r' || code[0] == '#' || strings.HasPrefix(code, "//") {
		return ""
	}
	return code
}

func startsStatement(code string) bool {
	if code == "" || strings.IndexByte("|&?{)]}:,", code[0]) >= 0 {
		return false
	}
	end := 0
	for end < len(code) && isWordByte(code[end]) && code[end] < 0x80 {
		end++
	}
	switch code[:end] {
	case "and", "or", "else", "catch", "finally":
		return false
	}
	return true
}

// awaitsMore reports whether code may go on after a line break.
func awaitsMore(code string) bool {
	start := len(code)
	for start > 0 && isWordByte(code[start-1]) {
		start--
	}
	switch code[start:] {
	case "and", "or", "in", "else":
		return true
	}
	return strings.IndexByte("+-*/%^=<>|&?,:", code[len(code)-1]) >= 0
}
