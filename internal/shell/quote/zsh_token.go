package quote

import (
	"slices"
	"strings"
)

// zshOperators has each before those that it starts with.
const zshOperators = `&>>| &>>! >>&| >>&! &>> &>| &>! >>& >>| >>! >&| >&! <<< <<- && &| &! &> || |& ;; ;& ;| >> >& >| >! << <& <> () & | ; < > )`

// ZshTokens parts a command line as ${(z)x} does, and leaves the quotes in. The options are those of (Z):
// with c a comment is one token, with C it is dropped, and with n a line end is white space.
func ZshTokens(s, options string) (tokens []string) {
	atCommand := true
	for {
		if s = strings.TrimLeft(s, " \t"); s == "" {
			return tokens
		}
		size, isOperator := zshOperatorSize(s, atCommand), true
		switch {
		case strings.HasPrefix(s, "\\\n"):
			s = s[2:]
			continue
		case s[0] == '\n':
			if s, atCommand = s[1:], true; !strings.Contains(options, "n") {
				tokens = append(tokens, ";")
			}
			continue
		case s[0] == '#' && strings.ContainsAny(options, "cC"):
			if size = strings.IndexByte(s+"\n", '\n'); strings.Contains(options, "C") {
				s = s[size:]
				continue
			}
		case size == 0:
			size, isOperator = zshWordSize(s, atCommand), false
		}
		token := s[:size]
		tokens, s = append(tokens, token), s[size:]
		if isOperator {
			atCommand = !strings.ContainsAny(token, "<>")
		} else {
			atCommand = atCommand && (strings.Contains(token, "=") && !strings.HasSuffix(token, "(") || startsCommand(token))
		}
	}
}

func startsCommand(word string) bool {
	return slices.Contains([]string{"!", "{", "}", "do", "elif", "else", "if", "then", "time", "until", "while", "[["}, word)
}

func zshOperatorSize(s string, atCommand bool) int {
	digits := 0
	if len(s) > 1 && '0' <= s[0] && s[0] <= '9' && (s[1] == '<' || s[1] == '>') {
		digits = 1
	}
	switch rest := s[digits:]; {
	case strings.HasPrefix(rest, "<("), strings.HasPrefix(rest, ">("):
		return 0
	case atCommand && strings.HasPrefix(s, "(("):
		return groupSize(s)
	case atCommand && s[0] == '(' && !strings.HasPrefix(s, "()"):
		return 1
	}
	for operator := range strings.FieldsSeq(zshOperators) {
		if strings.HasPrefix(s[digits:], operator) {
			return digits + len(operator)
		}
	}
	return 0
}

func zshWordSize(s string, atCommand bool) (size int) {
	for size < len(s) {
		switch rest := s[size:]; {
		case atCommand && size > 0 && strings.HasPrefix(rest, "=("):
			return size + 2
		case strings.HasPrefix(rest, "<("), strings.HasPrefix(rest, ">("):
			size += 1 + groupSize(rest[1:])
		case strings.HasPrefix(rest, "()"), strings.IndexByte(" \t\n;&|<>)", rest[0]) >= 0:
			return size
		case rest[0] == '(':
			size += groupSize(rest)
		default:
			size += unitSize(rest)
		}
	}
	return size
}

// unitSize measures a byte, an escape, a quotation or a substitution. One that is not closed takes all that is left.
func unitSize(s string) int {
	if s[0] == '"' || s[0] == '`' {
		return groupSize(s)
	}
	if strings.HasPrefix(s, "${") || strings.HasPrefix(s, "$(") || strings.HasPrefix(s, "$[") {
		return 1 + groupSize(s[1:])
	}
	if size := zshQuotedSize(s); size >= 0 {
		return max(size, 1)
	}
	return len(s)
}

// groupSize measures up to the partner of the bracket or quotation mark that s starts with.
func groupSize(s string) int {
	const openers, closers = "({[\"`", ")}]\"`"
	awaited := []byte{closers[strings.IndexByte(openers, s[0])]}
	for i := 1; i < len(s); i++ {
		c, last := s[i], awaited[len(awaited)-1]
		inQuotes, opener := last == '"' || last == '`', strings.IndexByte(openers, c)
		switch {
		case c == '\\':
			i++
		case c == last:
			if awaited = awaited[:len(awaited)-1]; len(awaited) == 0 {
				return i + 1
			}
		case c == '\'' && !inQuotes:
			i += strings.IndexByte(s[i+1:]+"'", '\'') + 1
		case opener >= 0 && (s[i-1] == '$' && c != '"' || !inQuotes && (opener > 2 || closers[opener] == last)):
			awaited = append(awaited, closers[opener])
		}
	}
	return len(s)
}
