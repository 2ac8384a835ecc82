package psparse

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// endOfText is what peek gives there. A script with this character in it is refused.
const endOfText = 0

// Word processors' dashes and quotes count as the plain ones.
func isDash(r rune) bool           { return r == '-' || r == '–' || r == '—' || r == '―' }
func isSingleQuote(r rune) bool    { return r == '\'' || '‘' <= r && r <= '‛' }
func isDoubleQuote(r rune) bool    { return r == '"' || '“' <= r && r <= '„' }
func isQuote(r rune) bool          { return isSingleQuote(r) || isDoubleQuote(r) }
func isNewline(r rune) bool        { return r == '\n' || r == '\r' }
func isBlank(r rune) bool          { return unicode.IsSpace(r) && !isNewline(r) }
func isDigit(r rune) bool          { return '0' <= r && r <= '9' }
func startsName(r rune) bool       { return r == '_' || unicode.IsLetter(r) }
func inName(r rune) bool           { return startsName(r) || unicode.IsDigit(r) }
func isAny(r rune, of string) bool { return strings.ContainsRune(of, r) }

// endsWord says whether r ends an argument that has no quotes around it.
func endsWord(r rune) bool { return r == endOfText || unicode.IsSpace(r) || isAny(r, "&(),;{}|") }

func (p *parser) done() bool            { return p.pos >= len(p.text) }
func (p *parser) rest() string          { return p.text[p.pos:] }
func (p *parser) at(prefix string) bool { return strings.HasPrefix(p.rest(), prefix) }
func (p *parser) from(start int) Span   { return Span{start, p.pos} }
func (p *parser) peek() rune            { return firstRune(p.rest()) }
func spanning(first, last Node) Span    { return Span(first.Range().To(last.Range())) }

func firstRune(s string) rune {
	for _, r := range s {
		return r
	}
	return endOfText
}

// second gives the character after the next.
func (p *parser) second() rune {
	_, size := utf8.DecodeRuneInString(p.rest())
	return firstRune(p.text[p.pos+size:])
}

func (p *parser) next() rune {
	r := p.peek()
	_, size := utf8.DecodeRuneInString(p.rest())
	p.pos += size
	return r
}

func (p *parser) accept(prefix string) bool {
	found := p.at(prefix)
	if found {
		p.pos += len(prefix)
	}
	return found
}

// take reads the characters that pass a test.
func (p *parser) take(test func(rune) bool) string {
	start := p.pos
	for !p.done() && test(p.peek()) {
		p.next()
	}
	return p.text[start:p.pos]
}

// attempt keeps what read has read only if it gives true.
func (p *parser) attempt(read func() bool) bool {
	start := p.pos
	ok := read()
	if !ok {
		p.pos = start
	}
	return ok
}

// onLine reads a mark if it is next on this line.
func (p *parser) onLine(mark string) bool {
	return p.attempt(func() bool { p.skipBlanks(); return p.accept(mark) })
}

// ahead reads a mark if it is next, on any line.
func (p *parser) ahead(mark string) bool {
	return p.attempt(func() bool { p.skipLines(); return p.accept(mark) })
}

// open reads a mark that must be next, and gives its place.
func (p *parser) open(mark string) int {
	if p.skipLines(); !p.accept(mark) {
		p.expected("`" + mark + "`")
	}
	return p.pos - len(mark)
}

// closes reads the mark, if it is next, that ends what opened at start.
func (p *parser) closes(start int, mark string) bool {
	if p.skipLines(); p.done() {
		p.unclosed(start, mark)
	}
	return p.accept(mark)
}

func (p *parser) close(start int, mark string) {
	if !p.closes(start, mark) {
		p.expected("`" + mark + "`")
	}
}

// list reads items with commas between them, and the `)` after them.
func (p *parser) list(start int, item func()) {
	if p.closes(start, ")") {
		return
	}
	for more := true; more; more = p.ahead(",") {
		p.skipLines()
		item()
	}
	p.close(start, ")")
}

// lines reads items with line breaks or semicolons between them, and the `}` after them.
func (p *parser) lines(start int, item func()) {
	for p.skipSeparators(); !p.closes(start, "}"); p.skipSeparators() {
		item()
	}
}

// skipBlanks passes over blanks, comments and escaped line breaks.
func (p *parser) skipBlanks() {
	for {
		start := p.pos
		switch r := p.peek(); {
		case isBlank(r):
			p.next()
		case r == '`' && unicode.IsSpace(p.second()):
			if p.next(); !p.accept("\r\n") {
				p.next()
			}
		case r == '#':
			p.take(func(r rune) bool { return !isNewline(r) })
			p.noteComment(start)
		case p.accept("<#"):
			length := strings.Index(p.rest(), "#>")
			if length < 0 {
				p.unclosed(start, "#>")
			}
			p.pos += length + len("#>")
			p.noteComment(start)
		default:
			return
		}
	}
}

func (p *parser) noteComment(start int) {
	if n := len(p.comments); n == 0 || p.comments[n-1].Start < start {
		p.comments = append(p.comments, Comment{p.from(start), p.text[start:p.pos]})
	}
}

func (p *parser) skipLines() {
	for p.skipBlanks(); isNewline(p.peek()); p.skipBlanks() {
		p.next()
	}
}

func (p *parser) skipSeparators() {
	for p.skipLines(); p.accept(";"); {
		p.skipLines()
	}
}

// upcoming gives the next character that is not blank, and reads nothing.
func (p *parser) upcoming() rune {
	start := p.pos
	p.skipBlanks()
	r := p.peek()
	p.pos = start
	return r
}

func (p *parser) atEndOfStatement() bool {
	r := p.upcoming()
	return r == endOfText || isAny(r, "\r\n;)}")
}

func (p *parser) endStatement() {
	if !p.atEndOfStatement() {
		p.unexpected()
	}
}

// keyword gives the word that is next, in lower case, if it could be a keyword. It reads nothing.
func (p *parser) keyword() string {
	start := p.pos
	word := p.take(inName)
	whole := endsWord(p.peek()) || p.at("[") || p.at("<#")
	if p.pos = start; !whole {
		return ""
	}
	return strings.ToLower(word)
}

// acceptKeyword reads a keyword if it is next, on any line.
func (p *parser) acceptKeyword(word string) bool {
	return p.attempt(func() bool {
		p.skipLines()
		return p.keyword() == word && p.take(inName) != ""
	})
}

// name reads a name that must be next.
func (p *parser) name(what string) string {
	if p.skipLines(); !startsName(p.peek()) {
		p.expected(what)
	}
	return p.take(inName)
}

func (p *parser) bareName() *String {
	start := p.pos
	name := p.take(inName)
	return &String{Span: p.from(start), Value: name}
}
