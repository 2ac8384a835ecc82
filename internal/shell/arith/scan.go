package arith

import "strings"

type kind uint8

const (
	end kind = iota
	invalid
	number
	reference
	call      // in Zsh
	character // in Zsh, #name
	open
	closing
	colon
	not
	complement
	prefixStep  // ++ or --
	postfixStep // ++ or --

	// The rest stand between operands, and bind ever more tightly.
	comma
	assignment
	question
	logicalOr
	logicalXor // in Zsh
	logicalAnd
	bitOr
	bitXor
	bitAnd
	equality
	comparison
	shift
	sum
	product
	power
)

type token struct {
	kind kind
	text string
}

// A scanner has one token at hand.
type scanner struct {
	token
	source      string
	start, next int // of the token, or at the end of the last one; and of what follows it
}

func (s *scanner) advance() {
	for s.next < len(s.source) && isSpace(s.source[s.next]) {
		s.next++
	}
	if s.next == len(s.source) {
		s.token = token{}
		return
	}
	rest := s.source[s.next:]
	k, size := scan(rest, s.kind)
	s.token, s.start, s.next = token{k, rest[:size]}, s.next, s.next+size
}

// scan gives the kind and size of the first token.
func scan(s string, previous kind) (kind, int) {
	c, size := s[0], 1
	switch {
	case isDigit(c):
		for size < len(s) && (isDigit(s[size]) || isLetter(s[size]) || s[size] == '#' || s[size] == '@') {
			size++
		}
		return number, size
	case isLetter(c):
		return scanReference(s)
	case (c == '+' || c == '-') && len(s) > 1 && s[1] == c:
		if previous == reference {
			return postfixStep, 2
		}
		if rest := strings.TrimLeft(s[2:], " \t\n"); rest != "" && isLetter(rest[0]) {
			return prefixStep, 2
		}
	}
	for size = min(3, len(s)); size > 0; size-- {
		if k := operator(s[:size]); k != invalid {
			return k, size
		}
	}
	return invalid, len(s)
}

func scanReference(s string) (kind, int) {
	size := 1
	for size < len(s) && (isDigit(s[size]) || isLetter(s[size])) {
		size++
	}
	if size == len(s) || s[size] != '[' {
		return reference, size
	}
	for depth := 0; size < len(s); size++ {
		switch c := s[size]; c {
		case '\\':
			size++
		case '\'', '"':
			size += 1 + strings.IndexByte(s[size+1:], c)
		case '[':
			depth++
		case ']':
			if depth--; depth == 0 {
				return reference, size + 1
			}
		}
	}
	return invalid, len(s)
}

func operator(text string) kind {
	switch text {
	case "(":
		return open
	case ")":
		return closing
	case ":":
		return colon
	case "!":
		return not
	case "~":
		return complement
	case ",":
		return comma
	case "=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=":
		return assignment
	case "?":
		return question
	case "||":
		return logicalOr
	case "&&":
		return logicalAnd
	case "|":
		return bitOr
	case "^":
		return bitXor
	case "&":
		return bitAnd
	case "==", "!=":
		return equality
	case "<", ">", "<=", ">=":
		return comparison
	case "<<", ">>":
		return shift
	case "+", "-":
		return sum
	case "*", "/", "%":
		return product
	case "**":
		return power
	}
	return invalid
}

// IsOperand reports whether text has no binary operator outside parentheses or brackets,
// and so means the same beside any operator as it does alone.
func IsOperand(text string) bool {
	s, depth, complete := scanner{source: text}, 0, false
	for s.advance(); s.kind != end; s.advance() {
		switch {
		case s.kind == open:
			depth++
		case s.kind == closing:
			if depth--; depth < 0 {
				return false
			}
			complete = true
		case depth > 0:
		case s.kind == number, s.kind == reference:
			complete = true
		case s.kind == sum && !complete:
		case s.kind >= comma, s.kind == colon:
			return false
		}
	}
	return true
}

func isSpace(c byte) bool  { return c == ' ' || c == '\t' || c == '\n' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return c == '_' || 'a' <= c|0x20 && c|0x20 <= 'z' }
