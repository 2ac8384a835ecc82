package shparse

import (
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/internal/diag"
)

// ZshWord is [Word] for Zsh.
func ZshWord(source *diag.Source) *Script {
	return unreadZsh(source).Fragment(0, len(source.Text), false)
}

// ZshDocument is [Document] for Zsh.
func ZshDocument(source *diag.Source) *Script {
	return unreadZsh(source).Fragment(0, len(source.Text), true)
}

func unreadZsh(source *diag.Source) *Script {
	return &Script{source: source, Text: source.Text, zsh: newZshNodes()}
}

// A zshParser reads Zsh by recursive descent. What a byte means there depends
// so much on where it stands that mending the text for the library's parser
// would take a whole parser too, so this one builds the tree itself.
type zshParser struct {
	*scanner
	zshInput
	nodes     *zshNodes
	state     *zshState
	documents []*syntax.Redirect // whose bodies follow this line
	comments  []syntax.Comment

	documentDepth int
	searched      int // how many bytes matching has looked at
}

// readZsh fills in s, which has its source and the way back to it.
func readZsh(s *Script, text string, o Options, as form) *Script {
	if s.zsh == nil {
		s.zsh = newZshNodes()
	}
	p := &zshParser{
		scanner: newScanner(text, nil), zshInput: zshInput{sourceEnd: len(text), sourceLeft: len(text)},
		nodes: s.zsh, state: newZshState(o),
	}
	switch as {
	case asWord:
		s.Word = p.text(asUnquoted, p.done)
	case asDocument:
		s.Word = p.text(asDocumentText, p.done)
	default:
		s.Stmts = p.script(o.AtOnce)
	}
	if r := p.checkLineEnds(text); r != nil {
		r.message = strings.Replace(r.message, "Bash", "Zsh", 1)
		s.Stmts = nil
		s.fail(r, s.maps)
		return s
	}
	s.Text, s.maps = string(p.out), append([]offsetMap{p.splices}, s.maps...)
	if p.refusal != nil {
		s.fail(p.refusal, s.maps)
	} else if o.KeepComments {
		s.Last = p.comments
	}
	return s
}

// script reads line by line, and gives the complete lines before any error.
func (p *zshParser) script(atOnce bool) (stmts []*syntax.Stmt) {
	complete := 0
	for {
		if p.space(); p.at("\n") || p.done() {
			if p.newline(); p.refusal != nil {
				return stmts[:complete]
			}
			if !atOnce {
				p.follow(stmts[complete:])
				complete = len(stmts)
			}
			if p.done() {
				return stmts
			}
			continue
		}
		if p.semicolon() || p.alias(true) {
			continue
		}
		stmt := p.andOr()
		if stmts = append(stmts, stmt); !p.terminator(stmt) && !p.done() {
			p.unexpected("")
		}
	}
}

func position(offset int) syntax.Pos { return syntax.NewPos(uint(offset), 1, 1) }

func (p *zshParser) pos() syntax.Pos { return position(p.here()) }

// token takes n bytes and gives their place.
func (p *zshParser) token(n int) syntax.Pos {
	at := p.pos()
	p.take(n)
	return at
}

func (p *zshParser) literal(n int) *syntax.Lit {
	at := p.token(n)
	return &syntax.Lit{ValuePos: at, ValueEnd: p.pos(), Value: string(p.out[at.Offset():])}
}

// written gives the text of a word. After an error, a word may have no end.
func (p *zshParser) written(word *syntax.Word) string {
	if p.refusal != nil {
		return ""
	}
	return string(p.out[word.Pos().Offset():word.End().Offset()])
}

func (p *zshParser) continuations() {
	for p.at("\\\n") {
		p.take(2)
	}
}

func (p *zshParser) gap() {
	for p.continuations(); isBlank(p.peek(0)); p.continuations() {
		p.take(1)
	}
}

// space skips blanks and a comment, but not the end of the line.
func (p *zshParser) space() {
	if p.gap(); p.at("#") {
		comment := p.literal(p.lineLength())
		p.comments = append(p.comments, syntax.Comment{Hash: comment.Pos(), Text: comment.Value[1:]})
	}
}

// newline takes the end of a line, and the here-documents that follow it.
func (p *zshParser) newline() {
	if p.at("\n") {
		if p.newlines++; p.here() > 0 && p.out[p.here()-1] == '\r' {
			p.crlfs++
		}
		p.take(1)
	}
	documents := p.documents
	p.documents = nil
	for _, r := range documents {
		p.documentBody(r)
	}
}

func (p *zshParser) semicolon() bool {
	return !oneOf(p.peek(1), ";&|") && p.accept(";") != ""
}

// lines skips space and line ends.
func (p *zshParser) lines() {
	for p.space(); p.at("\n"); p.space() {
		p.newline()
	}
}

// separators skips space, line ends and semicolons.
func (p *zshParser) separators() {
	for p.lines(); p.semicolon(); {
		p.lines()
	}
}

// bareLength measures the bytes before the next blank or operator.
func (p *zshParser) bareLength() int { return p.span(0, func(c byte) bool { return !isMeta(c) }) }

// atWord says whether the next word is exactly this one.
func (p *zshParser) atWord(word string) bool {
	if !p.at(word) {
		return false
	}
	n := len(word)
	if p.peek(n) == '}' { // as in {if a; then b; fi}
		n++
	}
	return p.endsAt(n) || p.peek(n) == '\\' && p.peek(n+1) == '\n'
}

func (p *zshParser) endsAt(i int) bool { return i >= len(p.rest()) || isMeta(p.peek(i)) }

// require takes the token that must come next.
func (p *zshParser) require(token string) syntax.Pos {
	if !p.at(token) || isNameByte(token[0]) && !p.atWord(token) {
		p.unexpected("`" + token + "`")
	}
	return p.token(len(token))
}

// closing takes the token that ends what was opened at start.
func (p *zshParser) closing(token string, start syntax.Pos) syntax.Pos {
	if p.done() {
		p.unclosed(int(start.Offset()), "a closing `"+token+"`")
	}
	return p.require(token)
}

func (p *zshParser) unexpected(wanted string) {
	if p.done() {
		p.unclosed(max(p.here()-1, 0), choose(wanted == "", "a command", wanted))
		return
	}
	const longest = 40
	n := min(p.bareLength(), longest)
	if n == 0 {
		n = max(p.span(0, func(c byte) bool { return oneOf(c, ";&|") }), 1)
	}
	near := strings.ReplaceAll(strings.ToValidUTF8(string(p.rest()[:min(n, longest)]), "?"), "\n", `\n`)
	message := fmt.Sprintf("parse error near `%s`", near)
	if wanted != "" {
		message += ": expected " + wanted
	}
	p.refuse(p.here(), message, "")
}
