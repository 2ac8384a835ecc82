package awkparse

import (
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/shell/ere"
)

// A token's kind is one of these, or else the text of a keyword or an operator.
const (
	endKind      = "end of program"
	newlineKind  = "newline"
	numberKind   = "number"
	stringKind   = "string"
	nameKind     = "name"
	functionKind = "function name" // one that ( follows at once
	builtinKind  = "builtin function"
)

type token struct {
	diag.Range
	kind string
	text string
}

// advance moves on to the next token, and gives the one that it leaves.
func (p *parser) advance() token {
	left := p.token
	p.previousEnd, p.token = left.End, p.scan(left.End)
	return left
}

func (p *parser) peek() token { return p.scan(p.token.End) }

func (p *parser) scan(start int) token {
	start = p.skipSpace(start)
	rest := p.source.Text[start:]
	made := func(kind string, length int) token {
		return token{diag.Range{Start: start, End: start + length}, kind, rest[:length]}
	}
	if _, length := Literal(rest); length > 0 {
		return made(numberKind, length)
	}
	switch length := nameLength(rest); {
	case rest == "":
		return made(endKind, 0)
	case rest[0] == '\n':
		return made(newlineKind, 1)
	case rest[0] == '"':
		return made(stringKind, p.quotedLength(start, "string"))
	case isKeyword(rest[:length]):
		return made(rest[:length], length)
	case IsBuiltin(rest[:length]):
		return made(builtinKind, length)
	case length > 0 && strings.HasPrefix(rest[length:], "("):
		return made(functionKind, length)
	case length > 0:
		return made(nameKind, length)
	case strings.HasPrefix(rest, "**="):
		return made("^=", 3)
	}
	switch pair := rest[:min(len(rest), 2)]; pair {
	case "**":
		return made("^", 2)
	case "+=", "-=", "*=", "/=", "%=", "^=", "==", "!=", "<=", ">=", "!~", "++", "--", "&&", "||", ">>", "|&":
		return made(pair, 2)
	}
	_, length := utf8.DecodeRuneInString(rest)
	return made(rest[:length], length)
}

func (p *parser) skipSpace(i int) int {
	for text := p.source.Text; i < len(text); {
		switch rest := text[i:]; {
		case rest[0] == ' ', rest[0] == '\t', rest[0] == '\r':
			i++
		case strings.HasPrefix(rest, "\\\n"), strings.HasPrefix(rest, "\\\r\n"):
			i += strings.IndexByte(rest, '\n') + 1
		case rest[0] == '#':
			comment, _, _ := strings.Cut(rest, "\n")
			i += len(comment)
		case i == 0 && strings.HasPrefix(rest, "\uFEFF"):
			i += len("\uFEFF")
		default:
			return i
		}
	}
	return i
}

// quotedLength measures a string or a regular expression, with both its delimiters.
func (p *parser) quotedLength(start int, what string) int {
	text := p.source.Text[start:]
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		switch {
		case text[i] == text[0]:
			return i + 1
		case text[i] == '\\':
			i++
		case text[i] == '[' && text[0] == '/':
			length := BracketLength(text[i:])
			if length == 0 {
				length = len(text)
			}
			i += length - 1
		}
	}
	p.fail(diag.Range{Start: start, End: start + 1}, diag.Parse, "unterminated %s", what)
	return 0
}

// regex reads again from a slash that turned out to stand where an operand must.
func (p *parser) regex() Expr {
	p.token.End = p.token.Start + p.quotedLength(p.token.Start, "regexp")
	at := p.advance().Range
	text := strings.ReplaceAll(p.source.Text[at.Start+1:at.End-1], "\\\n", "")
	if _, err := ere.Compile(text, ere.Options{Dialect: ere.Awk, Bytes: !utf8.ValidString(text)}); err != nil {
		p.fail(at, diag.Parse, "error: %v: /%s/", err, text)
	}
	if escape := UnknownEscape(text); escape != "" {
		p.warn(at, "regexp escape sequence `"+escape+"' is not a known regexp operator")
	}
	return &Regex{at, text}
}
