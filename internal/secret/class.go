package secret

import "strings"

func isLower(c byte) bool     { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool     { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool     { return '0' <= c && c <= '9' }
func isLetter(c byte) bool    { return isLower(c) || isUpper(c) }
func isAlnum(c byte) bool     { return isLetter(c) || isDigit(c) }
func isBlank(c byte) bool     { return c == ' ' || c == '\t' }
func isBackslash(c byte) bool { return c == '\\' }
func isQuote(c byte) bool     { return c == '"' || c == '\'' || c == '`' }
func isWord(c byte) bool      { return isAlnum(c) || c == '_' }
func isBase32(c byte) bool    { return isUpper(c) || isDigit(c) }
func isBase64(c byte) bool    { return isAlnum(c) || c == '+' || c == '/' || c == '=' }
func isBase64URL(c byte) bool { return isWord(c) || c == '-' }
func isDotted(c byte) bool    { return isBase64URL(c) || c == '.' }
func isToken(c byte) bool     { return isDotted(c) || isBase64(c) || c == '~' }

func isIn(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

func some(s string, class func(byte) bool) bool {
	for i := range len(s) {
		if class(s[i]) {
			return true
		}
	}
	return false
}

func every(s string, class func(byte) bool) bool {
	return !some(s, func(c byte) bool { return !class(c) })
}

// isRandom reports whether s moves between digits, capitals and small letters more often than names do.
func isRandom(s string) bool {
	changes := 0
	for i := 1; i < len(s); i++ {
		a, b := s[i-1], s[i]
		if isAlnum(a) && isAlnum(b) && (isDigit(a) != isDigit(b) || isLower(a) && isUpper(b)) {
			changes++
		}
	}
	return len(s) >= 16 && changes*5 >= len(s)
}

// isMixed reports whether s has both letters and digits, or else is random.
func isMixed(s string) bool { return some(s, isDigit) && some(s, isLetter) || isRandom(s) }

// isStandIn reports whether a value only marks the place of a secret.
func isStandIn(value string) bool {
	if value == "" || hasAnyPrefix(value, "apv_", "<", "%s", "%v", "%q", "%(", "{", "[") || strings.Trim(value, "*xX.•") == "" {
		return true
	}
	if isIn(value[0], "$%") && every(strings.Trim(value[1:], "%"), isWord) && !isRandom(value) {
		return true
	}
	lower := strings.ToLower(value)
	return containsAny(lower, "redacted", "${", "$(", "{{", "#{", "xxxxxx", "****", "...", "…", "placeholder", "changeme", "your_", "your-")
}
