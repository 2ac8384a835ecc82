package gnudate

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// A token is a number, a word in lower case, or a mark. The zero token is the end.
type token struct {
	text   string // of a word or a mark
	value  int    // of a number, with its sign
	nanos  int    // its fraction, with the same sign
	digits int    // not zero for a number
	sign   int    // 1 or -1, if one was written
}

func (t token) isUnsigned() bool { return t.digits > 0 && t.sign == 0 }

const (
	decimal   = "0123456789"
	maxDigits = 15
)

// tokenize passes over blanks, comments in parentheses, and signs that no number follows.
func tokenize(text string) (tokens []token, ok bool) {
	sign, depth := 0, 0
	for text = strings.ToLower(text); text != ""; {
		c, size := text[0], 1
		switch {
		case c == '(':
			depth++
		case depth > 0 && c == ')':
			depth--
		case depth > 0, c == ' ', '\t' <= c && c <= '\r':
		case c == '+':
			sign = 1
		case c == '-':
			sign = -1
		case '0' <= c && c <= '9':
			var t token
			if t, size = number(text, sign); t.digits > maxDigits {
				return nil, false
			}
			tokens, sign = append(tokens, t), 0
		default:
			if 'a' <= c && c <= 'z' {
				size = span(text, "abcdefghijklmnopqrstuvwxyz.")
			}
			tokens, sign = append(tokens, token{text: text[:1] + strings.ReplaceAll(text[1:size], ".", "")}), 0
		}
		text = text[size:]
	}
	return tokens, true
}

func span(text, set string) int { return len(text) - len(strings.TrimLeft(text, set)) }

func number(text string, sign int) (t token, size int) {
	size = span(text, decimal)
	t.digits, t.sign = size, sign
	t.value, _ = strconv.Atoi(text[:size]) // one that is too long is refused
	if rest := text[size:]; strings.IndexAny(rest[:min(len(rest), 1)], ".,") == 0 {
		if n := span(rest[1:], decimal); n > 0 {
			t.nanos, _ = strconv.Atoi((rest[1:1+n] + "00000000")[:9])
			size += 1 + n
		}
	}
	if sign < 0 {
		t.value, t.nanos = -t.value, -t.nanos
	}
	return t, size
}

func monthNamed(word string) int {
	for month := time.January; month <= time.December; month++ {
		if name := strings.ToLower(month.String()); word == name || word == name[:3] || word == "sept" && month == time.September {
			return int(month)
		}
	}
	return 0
}

func weekdayNamed(word string) (time.Weekday, bool) {
	isLong := slices.Contains([]string{"tues", "wednes", "thur", "thurs"}, word)
	for day := time.Sunday; day <= time.Saturday; day++ {
		if name := strings.ToLower(day.String()); word == name || word == name[:3] || isLong && word[:3] == name[:3] {
			return day, true
		}
	}
	return 0, false
}

// ordinalNamed does not know "second", which is a unit.
func ordinalNamed(word string) (int, bool) {
	i := slices.Index([]string{
		"last", "this", "first", "next", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth",
	}, word)
	if word == "next" {
		return 1, true
	}
	return i - 1, i >= 0
}

// A shift is a relative amount of time. Months and days are counted on the calendar.
type shift struct{ months, days, seconds, nanos int }

func unitNamed(word string) (unit shift, ok bool) {
	switch strings.TrimSuffix(word, "s") {
	case "year":
		unit.months = 12
	case "month":
		unit.months = 1
	case "fortnight":
		unit.days = 14
	case "week":
		unit.days = 7
	case "day":
		unit.days = 1
	case "hour":
		unit.seconds = 3600
	case "minute", "min":
		unit.seconds = 60
	case "second", "sec":
		unit.seconds = 1
	}
	return unit, unit != shift{}
}

// zoneNamed gives the minutes east of Greenwich.
func zoneNamed(word string) (minutes int, ok bool) {
	const zones = " z 0 ut 0 utc 0 gmt 0 wet 0 west 60 bst 60 cet 60 met 60 cest 120 mest 120 eet 120 sast 120 eest 180 msk 180 eat 180" +
		" ist 330 sgt 480 kst 540 jst 540 nzst 720 nzdt 780 art -180 brt -180 nst -210 ndt -150 ast -240 adt -180 est -300 edt -240" +
		" cst -360 cdt -300 mst -420 mdt -360 pst -480 pdt -420 akst -540 akdt -480 hst -600 "
	_, rest, ok := strings.Cut(zones, " "+word+" ")
	digits, _, _ := strings.Cut(rest, " ")
	minutes, _ = strconv.Atoi(digits)
	return minutes, ok
}
