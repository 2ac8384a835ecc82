package dotnet

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func parseExactDate(c *ps.Context, to *ps.Type, text string, formats []string, styles int) (ps.Value, error) {
	for _, format := range formats {
		pattern, err := standardDateFormat(format)
		if err != nil {
			return nil, err
		}
		r := dateReader{rest: text}
		if styles&allowWhiteSpace != 0 {
			r.rest = strings.Join(strings.Fields(text), " ")
		}
		if r.read(pattern) {
			if to == DateTimeType && strings.EqualFold(format, "r") {
				r.zone = ""
			}
			return r.date(c, to, text, styles)
		}
	}
	return nil, badDate(text)
}

func parseExactSpan(text string, formats []string) (ps.Value, error) {
	for _, format := range formats {
		if len(format) == 1 {
			return parseTimeSpan(text)
		}
		r := dateReader{rest: text, isSpan: true}
		if r.read(format) && r.hour < 24 && r.minute < 60 && r.second < 60 {
			whole, err := NewTimeSpan(r.day, r.hour, r.minute, r.second)
			span, _ := whole.(TimeSpan)
			return span + TimeSpan(digitsValue((r.fraction + "0000000")[:7])), err
		}
	}
	return nil, badTimeFormat()
}

// A dateReader follows a pattern.
type dateReader struct {
	dateParts
	rest   string
	isSpan bool
	failed bool
}

func (r *dateReader) read(pattern string) bool {
	// A fraction that may be absent takes its point along.
	for text, quoted := range timeFields(strings.ReplaceAll(pattern, ".F", "F")) {
		if quoted {
			r.literal(text)
		} else {
			r.field(text)
		}
	}
	return !r.failed && r.rest == ""
}

func (r *dateReader) literal(text string) {
	if text == "GMT" {
		r.zone = "z"
	}
	r.oneOf(text)
}

func (r *dateReader) oneOf(words ...string) int {
	i := slices.IndexFunc(words, func(word string) bool { return len(r.rest) >= len(word) && strings.EqualFold(r.rest[:len(word)], word) })
	if i < 0 {
		r.failed = true
		return 0
	}
	r.rest = r.rest[len(words[i]):]
	return i
}

func (r *dateReader) digits(least, most int) string {
	n := 0
	for n < most && n < len(r.rest) && '0' <= r.rest[n] && r.rest[n] <= '9' {
		n++
	}
	digits := r.rest[:n]
	r.rest, r.failed = r.rest[n:], r.failed || n < least
	return digits
}

func (r *dateReader) name(run string, count int, name func(int) string) int {
	names := make([]string, count)
	for i := range names {
		if names[i] = name(i); len(run) == 3 {
			names[i] = names[i][:3]
		}
	}
	return r.oneOf(names...)
}

func (r *dateReader) field(run string) {
	n := len(run)
	number := func(least int) int {
		x := digitsValue(r.digits(n, max(n, 2)))
		r.failed = r.failed || x < least
		return x
	}
	switch letter := run[0]; {
	case r.isSpan && letter == 'd':
		r.day = digitsValue(r.digits(n, 8))
	case letter == 'y' && n <= 2:
		r.year = fullYear(number(0))
	case letter == 'y':
		r.year = number(1)
	case letter == 'M' && n <= 2:
		r.month = number(1)
	case letter == 'M':
		r.month = r.name(run, 12, monthName) + 1
	case letter == 'd' && n <= 2:
		r.day = number(1)
	case letter == 'd':
		r.weekday = weekdayName(r.name(run, 7, weekdayName))
	case letter == 'H', letter == 'h':
		r.hour = number(0)
		r.failed = r.failed || letter == 'h' && r.hour > 12 && !r.isSpan
	case letter == 'm':
		r.minute = number(0)
	case letter == 's':
		r.second = number(0)
	case letter == 'f':
		r.fraction = r.digits(n, n)
	case letter == 'F':
		r.oneOf(".", "")
		r.fraction = r.digits(0, n)
	case letter == 't':
		r.half = [...]string{"a", "p"}[r.oneOf("AM"[:min(n, 2)], "PM"[:min(n, 2)])]
	case letter == 'K' && r.rest == "":
	case letter == 'Z', letter == 'K' && r.rest[0] == 'Z':
		r.zone = "z"
		r.literal("Z")
	case letter == 'K', letter == 'z':
		r.zone = [...]string{"+", "-"}[r.oneOf("+", "-")] + r.digits(1, 2)
		if letter == 'K' || n > 2 {
			r.oneOf(":", "")
			r.zone += r.digits(2, 2)
		}
	default:
		r.literal(run)
	}
}
