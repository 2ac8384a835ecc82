package bc

import (
	"bufio"
	"bytes"
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/host"
)

type kind uint8

const (
	endOfInput  kind = iota
	punctuation      // keywords and the line end too
	identifier
	constant
	quoted
	illegal
)

type token struct {
	kind kind
	text string
}

// A scanner cuts a program into tokens. It reads nothing past a line's end until it must, so bc answers line by line.
type scanner struct {
	in     *bufio.Reader
	budget *host.Budget
	line   int
	text   []byte
	err    error
}

// peek gives the byte so far ahead, or 0.
func (s *scanner) peek(ahead int) byte {
	if s.err != nil {
		return 0
	}
	next, err := s.in.Peek(ahead + 1)
	if err != nil {
		if err != io.EOF || ahead == 0 {
			s.err = err
		}
		return 0
	}
	return next[ahead]
}

// skip passes a byte that has been peeked at.
func (s *scanner) skip() {
	if b, _ := s.in.ReadByte(); b == '\n' {
		s.line++
	}
}

// keep adds a byte that has been peeked at to the token.
func (s *scanner) keep() {
	if len(s.text) == cap(s.text) && s.err == nil {
		s.err = s.budget.Reserve(2 * len(s.text))
	}
	s.text = append(s.text, s.peek(0))
	s.skip()
}

func (s *scanner) skipPair(first, second byte) bool {
	if s.peek(0) != first || s.peek(1) != second {
		return false
	}
	s.skip()
	s.skip()
	return true
}

func (s *scanner) skipSpace() {
	for {
		switch b := s.peek(0); {
		case b == ' ' || b == '\t':
			s.skip()
		case b == '#':
			for s.peek(0) != '\n' && s.err == nil {
				s.skip()
			}
		case s.skipPair('/', '*'):
			for !s.skipPair('*', '/') && s.err == nil {
				s.skip()
			}
		case !s.skipPair('\\', '\n'):
			return
		}
	}
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' || 'A' <= b && b <= 'Z' }

func isLower(b byte) bool { return 'a' <= b && b <= 'z' }

func (s *scanner) scan() token {
	s.skipSpace()
	s.text = s.text[:0]
	switch b := s.peek(0); {
	case s.err != nil:
		return token{}
	case isDigit(b) || b == '.' && isDigit(s.peek(1)):
		return s.constant()
	case isLower(b):
		return s.word()
	case b == '"':
		for s.skip(); s.peek(0) != '"'; s.keep() {
			if s.err != nil {
				return token{}
			}
		}
		s.skip()
		return token{quoted, string(s.text)}
	default:
		return s.operator(b)
	}
}

func (s *scanner) constant() token {
	for {
		if b := s.peek(0); isDigit(b) || b == '.' && bytes.IndexByte(s.text, '.') < 0 {
			s.keep()
		} else if !s.skipPair('\\', '\n') {
			return token{constant, string(s.text)}
		}
	}
}

func (s *scanner) word() token {
	for b := s.peek(0); isLower(b) || '0' <= b && b <= '9' || b == '_'; b = s.peek(0) {
		s.keep()
	}
	switch word := string(s.text); word {
	case "auto", "break", "continue", "define", "else", "for", "halt", "ibase", "if", "last", "length", "limits",
		"obase", "print", "quit", "read", "return", "scale", "sqrt", "void", "warranty", "while":
		return token{punctuation, word}
	default:
		return token{identifier, word}
	}
}

func (s *scanner) operator(first byte) token {
	s.keep()
	among := func(set string) bool { return strings.IndexByte(set, first) >= 0 }
	switch {
	case among("+-&|") && s.peek(0) == first, among("+-*/%^=<>!") && s.peek(0) == '=':
		s.keep()
	case !among("+-*/%^=<>!&(){}[],;.\n"):
		return token{illegal, string(s.text)}
	}
	return token{punctuation, string(s.text)}
}
