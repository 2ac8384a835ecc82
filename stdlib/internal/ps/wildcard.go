package ps

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/shell/wildcard"
)

// A Wildcard is a pattern as -like reads it.
type Wildcard = wildcard.Pattern

// NewWildcard reads a pattern, in which a backtick quotes the next character.
func NewWildcard(pattern string, matchCase bool) (*Wildcard, error) {
	glob, ok := globOf([]rune(pattern))
	if !ok {
		return nil, failure(automation+"WildcardPatternException", "RuntimeException", "NotSpecified", nil,
			"The specified wildcard character pattern is not valid: %s", pattern)
	}
	if matchCase {
		return wildcard.Compile(glob, 0), nil
	}
	return wildcard.Compile(glob, wildcard.FoldCase), nil
}

// globOf spells a pattern as Bash would.
func globOf(pattern []rune) (string, bool) {
	var glob strings.Builder
	members := -1 // of the set in progress, if there is one
	for i := 0; i < len(pattern); i++ {
		r, rest := pattern[i], pattern[i+1:]
		switch {
		case r == '`' && len(rest) > 0:
			i++
			glob.WriteString(wildcard.Quote(string(rest[0])))
		case members < 0 && (r == '*' || r == '?'):
			glob.WriteRune(r)
		case members < 0 && r == '[':
			glob.WriteRune(r)
			members = 0
			continue
		case members > 0 && r == ']':
			glob.WriteRune(r)
			members = -1
		case members > 0 && r == '-' && len(rest) > 0 && rest[0] != ']':
			if rest[0] != '`' && rest[0] < pattern[i-1] {
				return "", false
			}
			glob.WriteRune(r)
		default:
			glob.WriteString(wildcard.Quote(string(r)))
		}
		if members >= 0 {
			members++
		}
	}
	return glob.String(), members < 0
}

// Like reports whether text matches a pattern, without regard to case. A bad pattern matches nothing.
func Like(text, pattern string) bool {
	w, err := NewWildcard(pattern, false)
	return err == nil && w.Match(text)
}

// LikeAny reports whether text is [Like] one of the patterns.
func LikeAny(text string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Like(text, pattern) })
}

const wildcards = "*?[]"

// IsWildcard reports whether a pattern can match more than itself.
func IsWildcard(pattern string) bool {
	for i := 0; i < len(pattern); i++ {
		switch pattern[i] {
		case '`':
			i++
		case '*', '?', '[', ']':
			return true
		}
	}
	return false
}

// EscapeWildcard gives a pattern that matches only the text.
func EscapeWildcard(text string) string {
	var pattern strings.Builder
	for _, b := range []byte(text) {
		if strings.IndexByte(wildcards+"`", b) >= 0 {
			pattern.WriteByte('`')
		}
		pattern.WriteByte(b)
	}
	return pattern.String()
}

// UnescapeWildcard undoes [EscapeWildcard].
func UnescapeWildcard(pattern string) string {
	var text strings.Builder
	for i := 0; i < len(pattern); i++ {
		if pattern[i] == '`' && i+1 < len(pattern) && strings.IndexByte(wildcards+"`", pattern[i+1]) >= 0 {
			i++
		}
		text.WriteByte(pattern[i])
	}
	return text.String()
}
