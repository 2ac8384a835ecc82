package shparse

import "strings"

// A quoting is the context in which an expansion stands.
type quoting uint8

const (
	unquoted quoting = iota
	inQuotes
	inDocument
)

// word reads a word, and hides those of its unquoted bytes that are in plain.
func (s *scanner) word(plain string) {
	for !s.done() {
		switch c := s.peek(0); {
		case oneOf(c, "?*+@!") && s.peek(1) == '(':
			s.extendedGlob()
		case (c == '<' || c == '>') && s.peek(1) == '(':
			s.take(2)
			s.substitution()
		case oneOf(c, plain):
			s.takeHidden()
		case isMeta(c):
			return
		default:
			s.unit(unquoted)
		}
	}
}

// looseWord reads all that is left as one word.
func (s *scanner) looseWord() {
	for !s.done() {
		if c := s.peek(0); isMeta(c) || oneOf(c, "#[") {
			s.takeHidden()
		} else {
			s.unit(unquoted)
		}
	}
}

// unit reads one byte, escape, quotation or expansion.
func (s *scanner) unit(q quoting) {
	switch c := s.peek(0); {
	case s.at("\\\n"):
		s.take(2)
		s.replace(s.here()-2, s.here(), "")
	case c == '\\':
		s.take(2)
	case c == '`':
		s.backquotes(q)
	case c == '$':
		s.dollar(q)
	case c == '\'' && q == unquoted:
		s.singleQuotes()
	case c == '"' && q == unquoted:
		s.doubleQuotes()
	default:
		s.take(1)
	}
}

func (s *scanner) singleQuotes() {
	s.take(1 + s.span(1, func(c byte) bool { return c != '\'' }))
	s.expect("'")
}

func (s *scanner) doubleQuotes() {
	for s.take(1); !s.done() && !s.at(`"`); {
		s.unit(inQuotes)
	}
	s.expect(`"`)
}

// expect takes the token that closes a construct, if it is there.
func (s *scanner) expect(token string) bool {
	found := s.accept(token) != ""
	s.unbalanced = s.unbalanced || !found
	return found
}

func (s *scanner) dollar(q quoting) {
	switch c := s.peek(1); {
	case c == '(' && s.opensArithmetic(1):
		s.take(3)
		s.arithmetic(inParentheses)
		s.expect("))")
	case c == '(':
		if s.take(2); s.at("(") {
			s.insert(s.here(), " ")
		}
		s.substitution()
	case c == '[':
		s.take(2)
		s.arithmetic(inBrackets)
		s.expect("]")
	case c == '{':
		s.parameter(q)
	case c == '\'' && q == unquoted:
		for s.take(2); !s.done() && !s.at("'"); s.take(1) {
			s.accept(`\`)
		}
		s.expect("'")
	case oneOf(c, specialParameters) || isDigit(c):
		s.take(2)
	default:
		s.take(1 + s.span(1, isNameByte))
	}
}

// substitution reads commands and the parenthesis that closes them.
func (s *scanner) substitution() {
	s.enter()
	(&commandReader{scanner: s, nested: true, inSubstitution: true}).read()
	s.expect(")")
	s.leave()
}

// extendedGlob hides the pattern, in which the parser would count quoted parentheses too.
func (s *scanner) extendedGlob() {
	if s.take(1); s.at("()") {
		s.takeHidden()
		s.takeHidden()
		return
	}
	s.take(1)
	pattern := s.mark()
	for depth := 0; !s.done() && (depth > 0 || !s.at(")")); s.unit(unquoted) {
		switch s.peek(0) {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	s.hideSince(pattern)
	s.expect(")")
}

// backquotes rewrites `…` as $(…). Bash finds the closing backquote first,
// then removes a level of escapes, and parses the rest only when it runs.
func (s *scanner) backquotes(q quoting) {
	start := s.mark()
	var body strings.Builder
	for s.take(1); !s.done() && !s.at("`"); s.take(1) {
		if s.accept("\\") != "" {
			if s.at("\n") {
				continue
			}
			if c := s.peek(0); !oneOf(c, "$`\\") && (c != '"' || q != inQuotes) {
				body.WriteByte('\\')
			}
		}
		body.WriteByte(s.peek(0))
	}
	if !s.expect("`") {
		s.unclosed(start.at, "a closing backquote")
		return
	}
	s.deferrable = true
	text := body.String()
	inner := s.inner(text, s.shell)
	inner.enter()
	(&commandReader{scanner: inner, nested: true}).read()
	mended, _ := inner.draft()
	if inner.refusal != nil || inner.unbalanced || strings.HasSuffix(text, `\`) || s.careful && !parses(mended, parseCommands) {
		mended = verbatim("eval -- '" + strings.ReplaceAll(text, "'", `'\''`) + "'")
	}
	left, right := "$(", ")"
	if strings.HasPrefix(mended.text, "(") {
		left = "$( "
	}
	if inner.hasDocs || strings.Contains(mended.text, "#") {
		right = "\n)"
	}
	s.edits = append(s.edits, edit{start.at, s.here(), mended.between(left, right)})
}

// regex reads the right side of =~, where | is plain, and so is all between parentheses.
func (s *scanner) regex() {
	for depth := 0; !s.done(); {
		switch c := s.peek(0); {
		case c == '(':
			depth++
		case c == ')' && depth > 0:
			depth--
		case !isMeta(c):
			s.unit(unquoted)
			continue
		case depth == 0 && c != '|':
			if !isSpace(c) {
				s.insert(s.here(), " ")
			}
			return
		}
		s.takeHidden()
	}
}

// unquote removes the quotes from a word, and says whether it had no expansions.
func unquote(word string) (text string, literal bool) {
	var b strings.Builder
	var quote byte
	literal = true
	for i := 0; i < len(word); i++ {
		c, next := word[i], byte(0)
		if i+1 < len(word) {
			next = word[i+1]
		}
		switch {
		case c == quote && quote != 0:
			quote = 0
		case quote == '\'':
			b.WriteByte(c)
		case c == '\\' && (quote == 0 || oneOf(next, "$`\"\\\n")):
			if i++; next != '\n' {
				b.WriteByte(next)
			}
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
		case quote == 0 && c == '$' && (next == '\'' || next == '"'):
			literal = literal && !strings.Contains(word[i:], `\`)
		default:
			literal = literal && c != '$' && c != '`'
			b.WriteByte(c)
		}
	}
	return b.String(), literal
}

// test reads [[ … ]].
func (s *scanner) test() {
	depth := s.depth
	defer func() { s.depth = depth }()
	for s.blanks(); !s.done(); s.blanks() {
		word, _ := s.plainWord()
		switch c := s.peek(0); {
		case c == '#':
			s.comment()
		case c == '(':
			s.take(1)
			s.enter()
		case c == ')':
			s.take(1)
			s.leave()
		case c == '\n':
			s.take(1)
		case word == "]]":
			s.word("")
			return
		case word == "=~":
			s.word("")
			s.blanks()
			s.regex()
		case isMeta(c) && (!oneOf(c, "<>") || s.peek(1) != '('):
			s.take(1)
		default:
			s.word("")
		}
	}
	s.unbalanced = true
}
