package secret

import (
	"slices"
	"strings"
)

// A field is what a name says of the value that it is given.
type field uint8

const (
	ordinary      field = iota
	anyToken            // just "token", which parsers and queues have too
	generated           // a key or token, made by a machine
	chosen              // a password, which may be a word
	phrase              // a passphrase, which may be several
	authorization       // the HTTP header
)

// A notation is how a value is written, which says how likely it is to be code instead.
type notation uint8

const (
	literal    notation = iota // "value", or NAME=value
	setting                    // name=value, or name: value
	expression                 // name = value, or name := value
)

// matchAssignment matches the value after the = or : at i, if the name before it is secret.
func (s *scanner) matchAssignment(i int) span {
	name, quotedName := s.nameBefore(i)
	kind := fieldOf(name)
	if kind == ordinary {
		return span{}
	}
	s.suspect = i + 1
	after := i + 1
	if pair := string([]byte{s.text[i], s.peek(after)}); pair == "==" || pair == "::" {
		return span{}
	} else if pair == ":=" || pair == "=>" {
		after++
	}
	start := s.run(after, 32, isBlank)
	q := s.quoteAt(start)
	how := setting
	switch tight := s.text[i] == '=' && start == i+1; {
	case q.mark != 0:
		how, start = literal, start+1+q.depth
	case quotedName && s.text[i] == ':':
		s.suspect = start
		return span{} // in JSON, a number or a nested value
	case tight && !slices.ContainsFunc(name, isLower):
		how = literal
	case !tight && (s.text[i] == '=' || after > i+1):
		how = expression
	}
	s.suspect = start
	if kind == authorization {
		return s.matchCredentials(start)
	}
	return s.matchValue(start, q, kind, how)
}

// nameBefore gives the name in name=, "name": or ["name"] =, where i is at the sign.
func (s *scanner) nameBefore(i int) (name []byte, quoted bool) {
	end := s.runBack(i, 32, isBlank)
	if s.peek(end-1) == ']' && isQuote(s.peek(end-2)) {
		end--
	}
	if quoted = isQuote(s.peek(end - 1)); quoted {
		end = s.runBack(end-1, 1, isBackslash)
	}
	if !mayEndSecretName(s.text[max(end-3, 0):end]) {
		return nil, false
	}
	start := s.runBack(end, 64, isDotted)
	if start < end && s.isEscaped(start) {
		start++
	}
	if s.text[i] == ':' && !quoted && s.peek(start-1) == '/' && s.peek(start) != '_' {
		return nil, false // a file, as in /etc/passwd:12
	}
	return s.text[start:end], quoted
}

// mayEndSecretName spares most names the cost of fieldOf.
func mayEndSecretName(tail []byte) bool {
	if len(tail) < 3 {
		return false
	}
	switch string(tail) {
	case "ord", "swd", "ase", "ass", "pwd", "Pwd", "ret", "ken", "key", "Key", "ial", "als", "uth", "ion", "lue", "ing", "jwt", "pat":
		return true
	}
	return isUpper(tail[2]) && !isDigit(tail[1]) || isDigit(tail[2]) && (tail[1] == '_' || isLetter(tail[0]) && isLetter(tail[1]))
}

func fieldOf(name []byte) field {
	if len(name) == 0 {
		return ordinary
	}
	words := splitWords(string(name))
	if !isSecretName(words) {
		return ordinary
	}
	last, before, whole := words[len(words)-1], "", strings.Join(words, "")
	if len(words) > 1 {
		before = words[len(words)-2]
	}
	switch {
	case last == "authorization":
		return authorization
	case describes(last), isOneOf(last, "sock string") && before != "secret":
		return ordinary
	case last == "token" && isOneOf(before, "page next continuation pagination sync cancel cancellation approval progress"):
		return ordinary
	case last == "key" && slices.ContainsFunc(name, isLower) && !isKeyKind(before) && !strings.Contains(whole, "secret"):
		return ordinary // most keys are those of maps
	case whole == "token":
		return anyToken
	case strings.Contains(whole, "passphrase"):
		return phrase
	case containsAny(whole, "password", "passwd") || isOneOf(last, "pass pwd sshpass"):
		return chosen
	}
	return generated
}

// A quote opens a value. Its depth is 1 if it is itself inside a string, as \".
type quote struct {
	mark  byte
	depth int
}

func (s *scanner) quoteAt(i int) quote {
	switch c := s.peek(i); {
	case isQuote(c):
		return quote{c, 0}
	case c == '\\' && s.peek(i+1) == '"':
		return quote{'"', 1}
	}
	return quote{}
}

func (s *scanner) matchValue(start int, q quote, kind field, how notation) span {
	if isIn(s.peek(start), ",:]}) \t") {
		return span{} // the quote closed a string
	}
	valueEnd := func(limit int) int {
		if q.mark != 0 {
			return s.quotedEnd(start, limit, q)
		}
		return s.bareEnd(start, limit, how)
	}
	if !looksSecret(string(s.text[start:valueEnd(maxSample)]), kind, how) {
		return span{}
	}
	return span{start, valueEnd(maxSecret)}
}

// quotedEnd finds the end of a quoted value. It never cuts an escape, nor leaves a JSON string around the value.
func (s *scanner) quotedEnd(i, limit int, q quote) int {
	innerEscape := false
	for limit += i; i < limit; i++ {
		switch c := s.peek(i); {
		case c == '\n', c == '\r', c == q.mark, c == '"' && isIn(s.peek(i+1), ",:]} \r\n"):
			return i
		case c == '\\':
			next := s.peek(i + 1)
			if next == '\n' || q.depth > 0 && next == '"' && !innerEscape {
				return i
			}
			innerEscape = next == '\\' && !innerEscape
			i++
		default:
			innerEscape = false
		}
	}
	return i
}

func (s *scanner) bareEnd(start, limit int, how notation) int {
	end := start
	for ; end-start < limit; end++ {
		c := s.peek(end)
		if c <= ' ' || isQuote(c) || how != literal && isIn(c, "&;,") {
			break
		}
		if c == '\\' {
			if next := s.peek(end + 1); next <= ' ' || isIn(next, `nrt"\`) {
				break // in a JSON string, the end of the word
			}
			end++
		}
	}
	for end > start && isIn(s.text[end-1], ",;)]}") {
		end--
	}
	return end
}

// matchCredentials matches what follows the scheme, if there is one, in an Authorization header.
func (s *scanner) matchCredentials(start int) span {
	accept := isMixed
	if end := s.run(start, 16, isLetter); s.peek(end) == ' ' {
		if isOneOf(strings.ToLower(string(s.text[start:end])), "basic bearer token bot apikey negotiate ntlm") {
			accept = func(v string) bool {
				return isMixed(v) || some(v[1:], isUpper) && some(v, isLower) || len(v) >= 20 && some(v, isLower)
			}
		}
		start = end + 1
	}
	return token(6, isToken, accept)(s, start, start)
}

// looksSecret tells a credential from the code, prose and numbers that secret names are also given.
func looksSecret(value string, kind field, how notation) bool {
	if len(value) < 4 || isStandIn(value) || isLocation(value) || how != literal && isCode(value) {
		return false
	}
	if strings.ContainsAny(value, " \t") {
		return kind == phrase && !namesItself(value) || kind == chosen && some(value, isDigit) && !namesItself(value)
	}
	if kind == anyToken && isUUID(value) {
		return false
	}
	if isRandom(value) {
		return true
	}
	if kind == anyToken || kind == generated {
		return how != expression && len(value) >= 8 && isMixed(value) && (how == literal || !namesItself(value))
	}
	if how == literal {
		return some(value, isDigit) || !namesItself(value) && some(value, isLetter) &&
			!isOneOf(strings.ToLower(value), "true false null none string text required optional hidden prompt empty unset")
	}
	isName := every(value, isWord)
	return len(value) >= 6 && some(value, isLetter) && (some(value, isDigit) && (!isName || !namesItself(value) || how == setting) || strings.ContainsAny(value, "!@#%^"))
}

// namesItself reports whether a value is rather a label or a variable, as in "password": "Password".
func namesItself(value string) bool {
	return containsAny(strings.ToLower(value), "pass", "pwd", "secret", "token", "key")
}

func isLocation(value string) bool {
	return strings.Contains(value, "://") || strings.HasPrefix(value, "arn:") || hasAnyPrefix(value, "/", "./", "../", "~/") && isPlain(value)
}

// isCode reports whether an unquoted value is a call, an index, a selector or the like.
func isCode(value string) bool {
	rest := strings.TrimLeft(value, "*&!@")
	if rest == "" || rest[0] == '(' {
		return true
	}
	n := 0
	for n < len(rest) && (isWord(rest[n]) || rest[n] == '.' || rest[n] == ':') {
		n++
	}
	if n < len(rest) {
		return isIn(rest[n], "([{<") || strings.HasPrefix(rest[n:], "->")
	}
	return strings.ContainsAny(rest, ".:") && (len(rest) < 32 || !isRandom(rest))
}

func isUUID(value string) bool {
	return len(value) == 36 && value[8] == '-' && value[13] == '-' && value[18] == '-' && value[23] == '-'
}
