package dotnet

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// The flags of DateTimeStyles that change a result.
const (
	allowWhiteSpace   = 7
	adjustToUniversal = 16
	assumeLocal       = 32
	assumeUniversal   = 64
	roundtripKind     = 128
)

// dateParts is what a text says of a date. A zero year, month or day was left out.
type dateParts struct {
	year, month, day, hour, minute, second int
	fraction                               string
	half                                   string // "a" or "p"
	zone                                   string
	weekday                                string
}

// A clock time and its zone, after the date or before it; and the words and numbers of a date.
var datePatterns = sync.OnceValues(func() (clock, word *regexp.Regexp) {
	return regexp.MustCompile(`(?:^|[t\s,])(\d\d?)(?:(?::(\d\d?)(?::(\d\d?)(?:[.,](\d+))?)?)\s*(?:([ap])m)?|\s*([ap])m)\s*(z|gmt|[+-]\d\d?(?::?\d\d)?)?(?:$|[\s,])`),
		regexp.MustCompile(`\d+|[^\d\s,./-]+`)
})

func parseDate(c *ps.Context, to *ps.Type, text string, styles int) (ps.Value, error) {
	var p dateParts
	clock, word := datePatterns()
	rest := strings.ToLower(text)
	if m := clock.FindStringSubmatch(rest); m != nil {
		p.hour, p.minute, p.second = digitsValue(m[1]), digitsValue(m[2]), digitsValue(m[3])
		p.fraction, p.half, p.zone = m[4], m[5]+m[6], m[7]
		rest = strings.Replace(rest, m[0], " ", 1)
	} else if strings.TrimSpace(rest) == "" {
		return nil, badDate(text)
	} else if day, isUTC := strings.CutSuffix(rest, "z"); isUTC {
		rest, p.zone = day, "z"
	}
	words := word.FindAllString(rest, 6)
	if i := slices.IndexFunc(words, isUnknownWord); i >= 0 {
		return nil, badFormat("The string '%s' was not recognized as a valid DateTime. There is an unknown word starting at index '%d'.",
			text, strings.Index(strings.ToLower(text), words[i]))
	}
	if !p.readDay(words) {
		return nil, badDate(text)
	}
	return p.date(c, to, text, styles)
}

func isUnknownWord(word string) bool {
	return word[0] >= 'a' && word != "t" && nameIndex(word, 12, monthName) < 0 && nameIndex(word, 7, weekdayName) < 0
}

func badDate(text string) error {
	return badFormat("String '%s' was not recognized as a valid DateTime.", text)
}

// digitsValue gives zero for no digits, and the largest int for too many.
func digitsValue(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

func monthName(i int) string   { return time.Month(i + 1).String() }
func weekdayName(i int) string { return time.Weekday(i).String() }

// nameIndex gives the number of a month or a weekday from its name or its first three letters, or -1.
func nameIndex(word string, count int, name func(int) string) int {
	for i := range count {
		if strings.EqualFold(word, name(i)) || strings.EqualFold(word, name(i)[:3]) {
			return i
		}
	}
	return -1
}

// readDay takes a year by its length wherever it is, and otherwise reads month, day, year.
func (p *dateParts) readDay(words []string) bool {
	var numbers []int
	for _, word := range words {
		n, err := strconv.Atoi(word)
		switch month := nameIndex(word, 12, monthName); {
		case err == nil && n <= 0 && len(numbers) < 2 && p.month == 0:
			return false
		case err == nil && len(word) > 2 && p.year == 0:
			p.year = n
		case err == nil:
			numbers = append(numbers, n)
		case month >= 0 && p.month == 0:
			p.month = month + 1
		case nameIndex(word, 7, weekdayName) >= 0:
			p.weekday = word
		default:
			return false
		}
	}
	if p.month == 0 && len(numbers) > 0 {
		if p.month, numbers = numbers[0], numbers[1:]; p.year == 0 && len(numbers) == 0 {
			return false
		}
	}
	if len(numbers) == 2 && p.year == 0 {
		p.year, numbers = fullYear(numbers[1]), numbers[:1]
	}
	if len(numbers) == 1 {
		p.day = numbers[0]
		return p.day > 0
	}
	return len(numbers) == 0 && (p.month > 0 || len(words) == 0)
}

func fullYear(twoDigits int) int { return 1950 + (twoDigits+50)%100 }

func (p *dateParts) date(c *ps.Context, to *ps.Type, text string, styles int) (ps.Value, error) {
	if p.year == 0 {
		t, err := calendarHost(c).Now()
		if err != nil {
			return nil, err
		}
		t = t.In(localZone(c))
		if p.year = t.Year(); p.month == 0 && p.day == 0 {
			p.month, p.day = int(t.Month()), t.Day()
		}
	}
	switch {
	case p.half == "p" && p.hour < 12:
		p.hour += 12
	case p.half == "a" && p.hour == 12:
		p.hour = 0
	}
	d, err := civilDate(p.year, cmp.Or(p.month, 1), cmp.Or(p.day, 1), p.hour, p.minute, p.second)
	if err != nil {
		return nil, badDate(text)
	}
	if p.weekday != "" && nameIndex(p.weekday, 7, weekdayName) != int(d.wall().Weekday()) {
		return nil, badFormat("String '%s' was not recognized as a valid DateTime because the day of week was incorrect.", text)
	}
	d.ticks += int64(digitsValue((p.fraction + "0000000")[:7]))
	return p.placed(c, d, to, styles).plusTicks(0)
}

// placed gives d the zone and the kind that the text and the styles ask for.
func (p *dateParts) placed(c *ps.Context, d DateTime, to *ps.Type, styles int) DateTime {
	switch {
	case p.zone != "" || styles&assumeUniversal != 0:
		d = d.withOffset(offsetSeconds(p.zone))
	case to == DateTimeType && styles&assumeLocal == 0:
		return d
	}
	t := d.Time(c)
	switch {
	case to == DateTimeOffsetType && styles&adjustToUniversal != 0:
		return offsetDateOf(t.UTC())
	case to == DateTimeOffsetType:
		return offsetDateOf(t)
	case styles&adjustToUniversal != 0, styles&roundtripKind != 0 && (p.zone == "z" || p.zone == "gmt"):
		return UTCDate(t)
	}
	return LocalDate(c, t)
}

func offsetSeconds(zone string) int {
	if zone == "" || zone[0] != '+' && zone[0] != '-' {
		return 0
	}
	digits := strings.Replace(zone[1:], ":", "", 1)
	if len(digits) <= 2 {
		digits += "00"
	}
	seconds := digitsValue(digits)/100*3600 + digitsValue(digits)%100*60
	if zone[0] == '-' {
		return -seconds
	}
	return seconds
}

var isoDatePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d(:?\d\d)?)?$`)
})

// ParseJSONDate reads a DateTime or a DateTimeOffset in the ISO form, or as the /Date(milliseconds)/ that Windows PowerShell writes.
func ParseJSONDate(c *ps.Context, to *ps.Type, text string) (DateTime, bool) {
	if digits, ok := strings.CutPrefix(text, "/Date("); ok {
		n, err := strconv.ParseInt(strings.TrimSuffix(digits, ")/"), 10, 48)
		d := UTCDate(time.UnixMilli(n)).as(to)
		return d, err == nil && d.ticks >= 0
	}
	if len(text) < len("2000-01-01T00:00:00") || text[10] != 'T' || !isoDatePattern().MatchString(text) {
		return DateTime{}, false
	}
	v, err := parseDate(c, to, text, roundtripKind)
	d, _ := v.(DateTime)
	return d, err == nil
}
