// Package psparse reads PowerShell 7 into a syntax tree.
//
// What a character means depends on where it stands: 1+2 is a sum as a
// statement and a word as an argument. So there are no tokens. Each rule reads
// characters in its own mode, that of expressions or that of arguments, and
// leaves the blanks after them unread, since a.b and a .b differ.
package psparse

import (
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

// The limits keep recursion, here and in whatever walks the tree, off the end of the stack.
const (
	maxNesting = 1000
	maxHeight  = 10_000 // a + b + c nests in the tree, though not in the text
)

type parser struct {
	source   *diag.Source
	text     string
	pos      int
	nesting  int
	inString bool // within the $( … ) of a "…", where `" and "" stand for a quote
	comments []Comment
	// Attributes are read before it is known what they belong to. Reading them
	// again would take exponential time where they nest.
	attributeAt map[int]*Attribute
	strayUntil  int // those before this place belong to no definition
}

// A refusal unwinds the parser at the first error.
type refusal struct{ err *diag.Error }

// Parse reads a script. An error is a [*diag.Error] with a position.
func Parse(source *diag.Source) (script *Script, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case refusal:
			script, err = nil, r.err
		default:
			panic(r)
		}
	}()
	p := &parser{source: source, text: source.Text, attributeAt: map[int]*Attribute{}}
	return p.script(), nil
}

func (p *parser) script() *Script {
	if at := strings.IndexByte(p.text, 0); at >= 0 {
		panic(refusal{p.errorAt(Span{at, at + 1}, "a script cannot hold a NUL byte").WithHint("if it is UTF-16, save it with a byte order mark")})
	}
	p.accept("\ufeff")
	s := &Script{Body: &ScriptBlock{Span: Span{0, len(p.text)}}}
	for p.skipSeparators(); p.keyword() == "using"; p.skipSeparators() {
		s.Using = append(s.Using, p.using())
	}
	if p.body(s.Body); !p.done() {
		p.unexpected()
	}
	p.checkHeight(s.Body, 0)
	s.Comments = p.comments
	for _, c := range s.Comments {
		if first := strings.Fields(c.Text)[0]; strings.EqualFold(first, "#requires") && p.startsLine(c.Start) {
			p.text, p.pos = p.source.Text[:c.End], c.Start+len(first)
			name := &String{Span: Span{c.Start, p.pos}, Value: "requires"}
			s.Requires = append(s.Requires, &Command{Span: c.Span, Name: name, Args: p.arguments(nil)})
		}
	}
	return s
}

func (p *parser) startsLine(at int) bool {
	before := strings.TrimRight(p.source.Text[:at], " \t\ufeff")
	return before == "" || isNewline(rune(before[len(before)-1]))
}

func (p *parser) checkHeight(n Node, height int) {
	if height > maxHeight {
		p.failAt(n, "this has more than %d operations in a row", maxHeight)
	}
	Walk(n, func(child Node) bool {
		if child != n {
			p.checkHeight(child, height+1)
		}
		return child == n
	})
}

// enter counts a level of nesting, until leave.
func (p *parser) enter() {
	if p.nesting++; p.nesting > maxNesting {
		p.failAt(Span{p.pos, p.pos}, "this is nested too deeply")
	}
}

func (p *parser) leave() { p.nesting-- }

func (p *parser) errorAt(n Node, format string, args ...any) *diag.Error {
	return diag.New(diag.Parse, format, args...).At(p.source, n.Range())
}

func (p *parser) failAt(n Node, format string, args ...any) {
	panic(refusal{p.errorAt(n, format, args...)})
}

// unclosed refuses what opens at start and is still open at the end of the text.
func (p *parser) unclosed(start int, closer string) {
	err := p.errorAt(Span{start, start + 1}, "this has no closing `%s`", closer)
	err.Incomplete = true
	panic(refusal{err})
}

// expected refuses what is next.
func (p *parser) expected(what string) {
	at, found := p.describeNext()
	err := p.errorAt(at, "expected %s, found %s", what, found)
	if err.Incomplete = strings.TrimSpace(p.rest()) == ""; what == "`{`" && p.keyword() == "if" {
		err.Hint = "write elseif as one word"
	}
	panic(refusal{err})
}

func (p *parser) unexpected() {
	at, found := p.describeNext()
	err := p.errorAt(at, "unexpected %s", found)
	switch p.text[at.Start:at.End] {
	case "==", "!=", "<=", ">=", "<>":
		err.Hint = "compare with -eq, -ne, -lt, -le, -gt or -ge"
	case "<":
		err.Hint = "compare with -lt, and pipe a file in with Get-Content"
	case "|":
		err.Hint = "to pipe the output of a statement, put it in $( … )"
	}
	panic(refusal{err})
}

func (p *parser) describeNext() (Span, string) {
	p.skipBlanks()
	switch {
	case p.done():
		return Span{p.pos, p.pos}, "the end of the text"
	case isNewline(p.peek()):
		return Span{p.pos, p.pos + 1}, "the end of the line"
	}
	const longest = 40
	start := p.pos
	if !endsWord(p.next()) {
		p.take(func(r rune) bool { return !endsWord(r) && p.pos < start+longest })
	}
	at := p.from(start)
	p.pos = start
	return at, "`" + p.text[at.Start:at.End] + "`"
}
