package shparse

import (
	"bytes"
	"fmt"
	"strings"
)

// maxNesting is how deep commands, substitutions and parentheses may nest.
const maxNesting = 1000

// A scanner splits text into tokens where Bash does, and notes the edits that
// make the parser agree. It checks little: what is wrong it passes on, for the
// parser to report.
type scanner struct {
	input []byte // what is unread starts at next; aliases are written in before it
	next  int
	out   []byte // what has been read, which edits, lineEnds and refusal index
	edits []edit

	shell *shellState
	aliasReader
	depth int

	// careful makes it try out backquotes and here-documents, whose errors
	// Bash leaves until they are expanded. deferrable says that it met one.
	careful, deferrable bool

	lineEnds            []int // where each complete top-level line ends
	newlines, crlfs     int   // between commands
	unbalanced, hasDocs bool
	refusal             *refusal
}

// A refusal is a syntax error.
type refusal struct {
	at            int
	message, hint string
	incomplete    bool
}

func newScanner(text string, shell *shellState) *scanner {
	return &scanner{input: []byte(text), out: make([]byte, 0, len(text)), shell: shell}
}

// inner makes a scanner for text that is nested in the text of s.
func (s *scanner) inner(text string, shell *shellState) *scanner {
	inner := newScanner(text, shell)
	inner.depth = s.depth
	return inner
}

func (s *scanner) rest() []byte { return s.input[s.next:] }
func (s *scanner) done() bool   { return s.next >= len(s.input) }
func (s *scanner) here() int    { return len(s.out) }

// peek gives the unread byte at index i, or 0.
func (s *scanner) peek(i int) byte {
	if s.next+i < len(s.input) {
		return s.input[s.next+i]
	}
	return 0
}

func (s *scanner) at(prefix string) bool {
	rest := s.rest()
	return len(rest) >= len(prefix) && string(rest[:len(prefix)]) == prefix
}

func (s *scanner) take(n int) {
	n = min(n, len(s.input)-s.next)
	s.out = append(s.out, s.input[s.next:s.next+n]...)
	s.next += n
}

// accept takes the first of the tokens that comes next, and returns it or "".
func (s *scanner) accept(tokens ...string) string {
	for _, token := range tokens {
		if s.at(token) {
			s.take(len(token))
			return token
		}
	}
	return ""
}

// span counts the unread bytes that pass the test, from index i.
func (s *scanner) span(i int, test func(byte) bool) int {
	start := i
	for s.next+i < len(s.input) && test(s.input[s.next+i]) {
		i++
	}
	return i - start
}

func (s *scanner) lineLength() int {
	if n := bytes.IndexByte(s.rest(), '\n'); n >= 0 {
		return n
	}
	return len(s.rest())
}

func (s *scanner) blanks() {
	for s.take(s.span(0, isBlank)); s.at("\\\n"); {
		s.take(2 + s.span(2, isBlank))
	}
}

func (s *scanner) comment() {
	if s.take(s.lineLength()); s.out[s.here()-1] == '\\' {
		s.hide(s.here()-1, s.here())
	}
}

func (s *scanner) replace(start, end int, text string) {
	s.edits = append(s.edits, edit{start, end, verbatim(text)})
}

func (s *scanner) insert(at int, text string) { s.replace(at, at, text) }

// disguise shows the parser seen in place of as many bytes from start.
func (s *scanner) disguise(start int, seen string) {
	end := start + len(seen)
	s.edits = append(s.edits, edit{start, end, draft{string(s.out[start:end]), seen}})
}

// hide makes the bytes from start to end plain characters.
func (s *scanner) hide(start, end int) { s.disguise(start, strings.Repeat(blot, end-start)) }

func (s *scanner) takeHidden() {
	s.take(1)
	s.hide(s.here()-1, s.here())
}

// A mark is a place in the scan, to which edits can be undone.
type mark struct{ at, edits int }

func (s *scanner) mark() mark          { return mark{s.here(), len(s.edits)} }
func (s *scanner) undo(m mark)         { s.edits = s.edits[:m.edits] }
func (s *scanner) since(m mark) string { return string(s.out[m.at:]) }

// rewrite replaces all that was read since m.
func (s *scanner) rewrite(m mark, text string) {
	s.undo(m)
	s.replace(m.at, s.here(), text)
}

// hideSince makes one literal of all that was read since m.
func (s *scanner) hideSince(m mark) {
	s.undo(m)
	s.hide(m.at, s.here())
}

// refuse ends the scan with an error.
func (s *scanner) refuse(at int, message, hint string) {
	if s.refusal == nil {
		s.refusal = &refusal{at: at, message: message, hint: hint}
	}
	s.next = len(s.input)
}

// unclosed refuses a text that ends too soon.
func (s *scanner) unclosed(at int, lacking string) {
	if s.refusal == nil {
		s.refusal = &refusal{at: at, message: "reached the end of the file without " + lacking, incomplete: true}
	}
}

func (s *scanner) enter() {
	if s.depth++; s.depth > maxNesting {
		s.refuse(s.here(), fmt.Sprintf("nesting is deeper than %d levels", maxNesting), "")
	}
}

func (s *scanner) leave() { s.depth-- }

// plainWord looks ahead at a word that has no quotes or expansions, and so
// could be a keyword or an alias. It gives "" for any other.
func (s *scanner) plainWord() (word string, length int) {
	for {
		length += s.span(length, func(c byte) bool { return !isMeta(c) && !isQuoting(c) })
		if s.peek(length) != '\\' || s.peek(length+1) != '\n' {
			break
		}
		length += 2
	}
	if c := s.peek(length); isQuoting(c) || (c == '<' || c == '>') && s.peek(length+1) == '(' {
		return "", 0
	}
	return strings.ReplaceAll(string(s.rest()[:length]), "\\\n", ""), length
}

// closer looks ahead from index i for the bracket that closes an open one.
// It gives -1 if there is none, or if a byte that stops the search comes first.
func (s *scanner) closer(i int, left, right byte, stops func(byte) bool) int {
	rest := s.rest()
	var quote byte
	for depth := 1; i < len(rest) && depth <= maxNesting; i++ {
		switch c := rest[i]; {
		case c == '\\' && quote != '\'':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"' || c == '`':
			quote = c
		case c == '$' && s.peek(i+1) == '(' && stops != nil:
			if i = s.closer(i+2, '(', ')', nil); i < 0 {
				return -1
			}
		case c == left:
			depth++
		case c == right:
			if depth--; depth == 0 {
				return i
			}
		case stops != nil && stops(c):
			return -1
		}
	}
	return -1
}

// nameLength gives the length of the variable name that comes next.
func (s *scanner) nameLength() int {
	if isDigit(s.peek(0)) {
		return 0
	}
	return s.span(0, isNameByte)
}

func oneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

func isBlank(c byte) bool   { return c == ' ' || c == '\t' }
func isSpace(c byte) bool   { return isBlank(c) || c == '\n' }
func isDigit(c byte) bool   { return '0' <= c && c <= '9' }
func isMeta(c byte) bool    { return oneOf(c, " \t\n;&|<>()") }
func isQuoting(c byte) bool { return oneOf(c, "\\'\"`$") }

func isNameByte(c byte) bool {
	return c == '_' || isDigit(c) || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
