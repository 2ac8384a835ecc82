package render

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/ish-lang/ish/internal/value"
)

const (
	ellipsis = "…"
	// maxBytesPerColumn bounds the work on text that is too long to be shown whole.
	maxBytesPerColumn = 16
)

// measure does not depend on the locale, so characters of ambiguous width are narrow.
var measure = runewidth.Condition{StrictEmojiNeutral: true}

func width(text string) int { return measure.StringWidth(text) }

// Visible spells out whatever in text a terminal would act on rather than show.
func Visible(text string) string {
	var b strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch i := strings.IndexRune("\n\r\t", r); {
		case i >= 0:
			b.WriteString(`\` + "nrt"[i:i+1])
		case size == 1 && (r == utf8.RuneError || unicode.IsControl(r)):
			fmt.Fprintf(&b, `\x%02x`, text[0])
		case size > 1 && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			fmt.Fprintf(&b, `\u{%x}`, r)
		default:
			b.WriteString(text[:size])
		}
		text = text[size:]
	}
	return b.String()
}

// cutEnd keeps the start of text within the given columns, and marks the cut.
func cutEnd(text string, columns int) string { return measure.Truncate(text, columns, ellipsis) }

// CutStart keeps the end of text within the given columns, and marks the cut.
func CutStart(text string, columns int) string {
	if excess := width(text) - columns; excess > 0 {
		return measure.TruncateLeft(text, excess+1, ellipsis)
	}
	return text
}

// head gives the whole characters in the first n bytes of text.
func head(text string, n int) string {
	if len(text) <= n {
		return text
	}
	end := max(n, 0)
	for end > max(n-utf8.UTFMax, 0) && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

// cutToFit makes text visible and fits it in the given columns, in a time that does not depend on its length.
func cutToFit(text string, columns int) string {
	if start := head(text, columns*maxBytesPerColumn); len(start) < len(text) {
		text = start + ellipsis
	}
	return cutEnd(Visible(text), columns)
}

// literal gives v as print would, fitted in the given columns, and whether that is all of it.
func literal(v value.Value, columns int) (text string, whole bool) {
	limit := max(columns, 1) * maxBytesPerColumn
	full := string(appendLiteral(nil, v, limit))
	return cutToFit(full, max(columns, 1)), len(full) <= limit && width(Visible(full)) <= columns
}

// appendLiteral gives up once dst is longer than limit.
func appendLiteral(dst []byte, v value.Value, limit int) []byte {
	switch {
	case v.IsString():
		return append(dst, value.Quote(head(v.Str(), limit+utf8.UTFMax))...)
	case !v.IsArray() && !v.IsRecord():
		return append(dst, v.String()...)
	}
	brackets, keys, items := parts(v)
	dst = append(dst, brackets[0])
	for i := 0; i < len(items) && len(dst) <= limit; i++ {
		if i > 0 {
			dst = append(dst, ", "...)
		}
		if keys != nil {
			dst = append(dst, value.Key(head(keys[i], limit+utf8.UTFMax))+": "...)
		}
		dst = appendLiteral(dst, items[i], limit)
	}
	return append(dst, brackets[1])
}

// parts takes an Array or a Record apart. An Array has no keys.
func parts(v value.Value) (brackets string, keys []string, items []value.Value) {
	if v.IsArray() {
		return "[]", nil, v.Items()
	}
	return "{}", v.Record().Keys(), v.Record().Values()
}

// more gives a phrase such as "2 more rows".
func more(n int, noun string) string {
	if n == 1 {
		return "1 more " + noun
	}
	return fmt.Sprintf("%d more %ss", n, noun)
}

// wrap breaks prose into lines of at most the given columns.
func wrap(text string, columns int) []string {
	var lines []string
	for word := range strings.FieldsSeq(text) {
		if last := len(lines) - 1; last >= 0 && width(lines[last])+1+width(word) <= columns {
			lines[last] += " " + word
		} else {
			lines = append(lines, cutEnd(word, columns))
		}
	}
	return lines
}
