package aecon

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
)

// A place is where a String is written, given as the characters that it cannot hold there without quotes.
type place string

const (
	inCell      place = ""
	inArray     place = `,[]{}"`
	inWords     place = inArray + " "
	inField     place = `=[]{}"`
	asFieldName place = inField + " :,"
	asColumn    place = `=:"`
)

// spell writes s where nothing but a String can stand.
func (p place) spell(s string) string {
	if p.allowsBare(s) {
		return s
	}
	return quote(s)
}

// spellValue writes s where it could be taken for a number, a Bool or null.
func (p place) spellValue(s string) string {
	if !readBare(s).IsString() {
		return quote(s)
	}
	return p.spell(s)
}

func (p place) allowsBare(s string) bool {
	if s == "" || s[0] == ' ' || s[len(s)-1] == ' ' || strings.IndexByte(`"[]{`, s[0]) >= 0 || isDirective(s) {
		return false
	}
	for _, r := range s {
		if r == utf8.RuneError || !unicode.IsPrint(r) {
			return false
		}
	}
	return !strings.ContainsAny(s, string(p))
}

// isDirective reports whether a line starts with @, a word in lower case, perhaps a colon, and a space.
func isDirective(line string) bool {
	word, ok := strings.CutPrefix(line, "@")
	if !ok {
		return false
	}
	rest := strings.TrimLeftFunc(word, unicode.IsLower)
	return len(rest) < len(word) && strings.HasPrefix(strings.TrimPrefix(rest, ":"), " ")
}

// readBare gives the meaning of text without quotes or brackets.
func readBare(text string) value.Value {
	switch text {
	case "null":
		return value.Null()
	case "true", "false":
		return value.Bool(text == "true")
	}
	if isNumber(text) {
		if n, err := strconv.ParseInt(text, 10, 64); err == nil {
			return value.Int(n)
		}
		if f, err := strconv.ParseFloat(text, 64); err == nil {
			return value.Float(f)
		}
	}
	return value.String(text)
}

// isNumber keeps from strconv what it takes and JSON does not, such as +1, 007, 1., 0x1p0 and inf.
func isNumber(text string) bool {
	text = strings.TrimPrefix(text, "-")
	if text == "" || !isDigit(text[0]) || !isDigit(text[len(text)-1]) || len(text) > 1 && text[0] == '0' && isDigit(text[1]) {
		return false
	}
	return strings.Trim(text, "0123456789.eE+-") == ""
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// quote writes s as JSON does. Only bytes that are not UTF-8 need Go's escapes.
func quote(s string) string {
	if text, err := jsonvalue.Append(nil, value.String(s), jsonvalue.Options{}, paidFor{}); err == nil {
		return string(text)
	}
	return strconv.Quote(s)
}

// cutQuoted reads the quoted String that starts text, if one does.
func cutQuoted(text string) (s, rest string, ok bool) {
	if !strings.HasPrefix(text, `"`) {
		return "", text, false
	}
	end := 1
	for ; end < len(text) && text[end] != '"'; end++ {
		if text[end] == '\\' {
			end++
		}
	}
	if end >= len(text) {
		return "", text, false
	}
	quoted, rest := text[:end+1], text[end+1:]
	if s, err := strconv.Unquote(quoted); err == nil {
		return s, rest, true
	}
	if v, err := jsonvalue.Decode(quoted, paidFor{}); err == nil { // it has \/ or a surrogate pair
		return v.Str(), rest, true
	}
	return "", text, false
}

// readText undoes [place.spell].
func readText(text string) string {
	if s, rest, ok := cutQuoted(text); ok && rest == "" {
		return s
	}
	return text
}

// paidFor is the Meter of text that the caller charges for.
type paidFor struct{}

func (paidFor) Reserve(int) error { return nil }
