// Package quote writes text so that a shell reads it back, in each of Bash's styles, and decodes backslash escapes.
// Text is UTF-8, and a byte that is not survives.
package quote

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Single quotes as ${x@Q} does.
func Single(s string) string {
	if !printable(s) {
		return dollar(s)
	}
	return Verbatim(s)
}

// Verbatim quotes as alias and trap print: like [Single], but control characters stay as they are.
func Verbatim(s string) string {
	if s == "'" {
		return `\'`
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// Double quotes as declare -p shows a value.
func Double(s string) string {
	if !printable(s) {
		return dollar(s)
	}
	return `"` + Chars(s, "\"$\\`") + `"`
}

// Backslash quotes as printf %q does.
func Backslash(s string) string {
	if s == "" || !printable(s) {
		return Single(s)
	}
	out := make([]byte, 0, len(s)+8)
	for i := range len(s) {
		if s[i] == ',' || specialAt(s, i) {
			out = append(out, '\\')
		}
		out = append(out, s[i])
	}
	return string(out)
}

// IfNeeded quotes as set shows a word, which stays bare if that is safe.
func IfNeeded(s string) string {
	if s == "" || !printable(s) || hasSpecial(s) {
		return Single(s)
	}
	return s
}

// Traced quotes as set -x does: like [IfNeeded], but a word with several lines keeps them.
func Traced(s string) string {
	if hasSpecial(s) {
		return Verbatim(s)
	}
	return IfNeeded(s)
}

// Chars puts a backslash before each of some ASCII characters. It allocates only if there is one.
func Chars(s, special string) string {
	i := strings.IndexAny(s, special)
	if i < 0 {
		return s
	}
	var out strings.Builder
	out.Grow(len(s) + 8)
	for ; i >= 0; i = strings.IndexAny(s, special) {
		out.WriteString(s[:i])
		out.WriteByte('\\')
		out.WriteByte(s[i])
		s = s[i+1:]
	}
	out.WriteString(s)
	return out.String()
}

func hasSpecial(s string) bool {
	for i := range len(s) {
		if specialAt(s, i) {
			return true
		}
	}
	return false
}

func specialAt(s string, i int) bool {
	switch s[i] {
	case ' ', '\t', '\n', '\'', '"', '\\', '|', '&', ';', '(', ')', '<', '>', '!', '{', '}', '*', '[', '?', ']', '^', '$', '`':
		return true
	case '~':
		return i == 0 || s[i-1] == '=' || s[i-1] == ':'
	}
	return s[i] == '#' && i == 0
}

func printable(s string) bool {
	for s != "" {
		size, ok := firstPrintable(s)
		if !ok {
			return false
		}
		s = s[size:]
	}
	return true
}

// firstPrintable gives the size of the first character, and whether the C library would print it.
func firstPrintable(s string) (int, bool) {
	if c := s[0]; c < utf8.RuneSelf {
		return 1, ' ' <= c && c <= '~'
	}
	r, size := utf8.DecodeRuneInString(s)
	return size, size > 1 && (unicode.IsGraphic(r) || unicode.In(r, unicode.Cf, unicode.Co))
}

// dollar quotes as $'…'.
func dollar(s string) string {
	out := append(make([]byte, 0, len(s)+8), "$'"...)
	for s != "" {
		size, ok := firstPrintable(s)
		switch named := strings.IndexByte(namedBytes, s[0]); {
		case named >= 0:
			out = append(out, '\\', byteNames[named])
		case s[0] == '\'':
			out = append(out, `\'`...)
		case ok:
			out = append(out, s[:size]...)
		default:
			for _, c := range []byte(s[:size]) {
				out = append(out, '\\', '0'+c>>6, '0'+c>>3&7, '0'+c&7)
			}
		}
		s = s[size:]
	}
	return string(append(out, '\''))
}
