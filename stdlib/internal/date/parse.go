package date

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ncruces/go-strftime"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// layouts lists the ways to write a date that need no format, less any weekday at the front.
// No two of them give one text different meanings, so they may be tried in any order.
var layouts = sync.OnceValue(func() []string {
	spacedZones := []string{"", " Z07:00", " Z0700", " MST", " -0700 MST"}
	zones := slices.Concat([]string{"Z07:00", "Z0700", "Z07"}, spacedZones)
	clocks := slices.Concat(
		combine([]string{" 15:04:05", " 15:04"}, zones),
		combine([]string{" 3:04:05 PM", " 3:04 PM"}, spacedZones))
	days := []string{"2006-1-2", "2006/1/2", "2 Jan 2006", "2 January 2006", "2-Jan-2006",
		"Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "January 2 2006", "2006 Jan 2"}
	return slices.Concat(
		combine([]string{"2006-01-02T15:04:05", "2006-01-02T15:04", "20060102T150405"}, zones),
		days,
		combine(days, clocks),
		[]string{
			"2006-01", "20060102", "20060102150405",
			"2/Jan/2006:15:04:05 Z0700", // web server logs
			"Jan 2 15:04:05 2006 Z0700", // git
			"Jan 2 15:04:05 MST 2006",   // date
			"Jan 2 3:04:05 PM MST 2006", // date, in the United States
			"Jan 2 15:04:05 2006",       // asctime
			"2-Jan-06 15:04:05 MST",     // RFC 850
		})
})

var lastLayouts [256]atomic.Int32

// lastLayout holds the index of the layout that last worked for text with this punctuation.
// A script's dates come in few shapes, so the search for a layout is rare.
func lastLayout(text string) *atomic.Int32 {
	var hash uint8
	for _, b := range []byte(text) {
		if b >= 'A' {
			hash = 31*hash + 'A'
		} else if b < '0' || b > '9' {
			hash = 31*hash + b
		}
	}
	return &lastLayouts[hash+uint8(len(text))]
}

func combine(heads, tails []string) (all []string) {
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+tail)
		}
	}
	return all
}

// parse reads a date in any known layout. One that has no offset is in zone.
func parse(original string, zone *time.Location) (time.Time, error) {
	const longest = 200
	if len(original) > longest {
		return time.Time{}, diag.New(diag.BadValue, "%s is too long to be a date", value.String(original))
	}
	text := tidy(original)
	if t, isUnix, err := parseUnix(text); isUnix {
		return t, err
	}
	all, last := layouts(), lastLayout(text)
	first := int(last.Load())
	var impossible string
	for i := range all {
		index := (first + i) % len(all)
		layout := all[index]
		t, err := time.ParseInLocation(layout, text, time.UTC)
		if err != nil {
			if problem := rangeProblem(err); problem != "" && impossible == "" && fitsShape(layout, text) {
				impossible = problem
			}
			continue
		}
		if i > 0 {
			last.Store(int32(index))
		}
		switch {
		case strings.Contains(layout, "Z07") || strings.Contains(layout, "-07"):
			return t, nil
		case strings.Contains(layout, "MST"):
			return inAbbreviatedZone(t, zone, strings.HasPrefix(layout, "2 Jan"))
		default:
			return onClocksOf(zone, t), nil
		}
	}
	if impossible != "" {
		return time.Time{}, diag.New(diag.BadValue, "%s is not a date: %s", value.String(original), impossible)
	}
	return time.Time{}, unreadable(original)
}

// tidy removes what says nothing: a log's brackets, a weekday, and the words around an offset
// in "GMT+0100 (CET)". Upper case suits RFC 3339's t and z, and am and pm.
func tidy(text string) string {
	text = strings.ToUpper(strings.Trim(text, "[] \t\r\n"))
	text = strings.Replace(strings.Replace(text, " GMT+", " +", 1), " GMT-", " -", 1)
	if before, _, found := strings.Cut(text, " ("); found && strings.HasSuffix(text, ")") {
		if offsetZone(before[strings.LastIndexByte(before, ' ')+1:]) != nil {
			text = before
		}
	}
	word, rest, _ := strings.Cut(text, " ")
	word = strings.TrimSuffix(word, ",")
	for day := time.Sunday; day <= time.Saturday; day++ {
		if strings.EqualFold(word, day.String()) || strings.EqualFold(word, day.String()[:3]) {
			return strings.TrimSpace(rest)
		}
	}
	return text
}

// parseUnix reads "@86400", git's "1700000000 +0100", and numbers that are too long to be a year or a compact date.
func parseUnix(text string) (t time.Time, isUnix bool, err error) {
	text, marked := strings.CutPrefix(text, "@")
	number, offset, hasOffset := strings.Cut(text, " ")
	zone := time.UTC
	if hasOffset {
		zone = offsetZone(offset)
	}
	whole, _, _ := strings.Cut(number, ".")
	if zone == nil || strings.Trim(strings.TrimPrefix(number, "-"), "0123456789.") != "" ||
		!marked && (len(whole) <= len("20060102") || len(whole) == len("20060102150405")) {
		return t, false, nil
	}
	seconds, badNumber := strconv.ParseFloat(number, 64)
	t, err = fromUnix(seconds)
	return t.In(zone), badNumber == nil, err
}

// fromUnix keeps microseconds: below that, a Float of present dates holds only noise.
func fromUnix(seconds float64) (time.Time, error) {
	if seconds < earliest || seconds > latest {
		return time.Time{}, outOfRange().WithHint("Unix time is in seconds: divide milliseconds by 1000")
	}
	whole, fraction := math.Modf(seconds)
	return time.Unix(int64(whole), int64(math.Round(fraction*1e6))*1000).UTC(), nil
}

// parseAs reads a date in a strftime format.
func parseAs(text, format string, zone *time.Location) (time.Time, error) {
	letters, err := directives(format)
	if err != nil {
		return time.Time{}, err
	}
	if format == "%s" {
		return parse("@"+strings.TrimSpace(text), zone)
	}
	t, err := strftime.Parse(strings.TrimSpace(format), strings.TrimSpace(text))
	_, isMismatch := errors.AsType[*time.ParseError](err)
	switch {
	case isMismatch:
		message := value.String(text).String() + " does not fit the format " + value.String(format).String()
		if problem := rangeProblem(err); problem != "" {
			message += ": " + problem
		}
		return t, diag.New(diag.BadValue, "%s", message)
	case err != nil:
		return t, diag.New(diag.BadArg, "the format cannot be used for reading: %s",
			strings.TrimSpace(strings.TrimPrefix(err.Error(), "strftime: ")))
	case strings.Contains(letters, "z"):
		return t, nil
	case strings.ContainsAny(letters, "Z+"):
		return inAbbreviatedZone(t, zone, false)
	default:
		return onClocksOf(zone, t), nil
	}
}

// onClocksOf gives the moment at which the clocks of zone show what t shows.
func onClocksOf(zone *time.Location, t time.Time) time.Time {
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	return time.Date(year, month, day, hour, minute, second, t.Nanosecond(), zone)
}

// inAbbreviatedZone settles a zone such as CET, which package time would take for UTC.
// CST is China's time as well as Chicago's, so it is only certain in mail.
func inAbbreviatedZone(t time.Time, zone *time.Location, isMail bool) (time.Time, error) {
	name, _ := t.Zone()
	// In the hour that is repeated when clocks go back, only the name tells which is meant.
	for _, shift := range []time.Duration{0, -time.Hour, time.Hour} {
		if near, offset := onClocksOf(zone, t).Add(shift).Zone(); near == name {
			return onClocksOf(time.FixedZone(name, offset), t), nil
		}
	}
	if fixed := offsetZone(name); fixed != nil {
		return onClocksOf(fixed, t), nil
	}
	hours, known := map[string]int{
		"UTC": 0, "GMT": 0, "EDT": -4, "EST": -5, "CDT": -5, "CST": -6, "MDT": -6, "MST": -7, "PDT": -7, "PST": -8,
	}[name]
	if !known || name == "CST" && !isMail {
		return t, diag.New(diag.BadValue, "the abbreviation %s does not settle the time zone", name).
			WithHint(`name a zone that uses it, as in date_parse(text, null, "Europe/Paris") for CET`)
	}
	return onClocksOf(time.FixedZone(name, hours*60*60), t), nil
}

// rangeProblem gives "day out of range" and the like, or nothing for text of the wrong shape.
func rangeProblem(err error) string {
	if fault, ok := errors.AsType[*time.ParseError](err); ok && strings.HasSuffix(fault.Message, "out of range") {
		return strings.TrimPrefix(fault.Message, ": ")
	}
	return ""
}

// fitsShape reports whether text would fit the layout, were its numbers in range.
func fitsShape(layout, text string) bool {
	digits := []byte(text)
	for i, b := range digits {
		if '0' <= b && b <= '9' { // 0101, 01 and 1 are in range for every part
			digits[i] = '1'
			if i+1 < len(digits) && '0' <= digits[i+1] && digits[i+1] <= '9' {
				digits[i] = '0'
			}
		}
	}
	_, err := time.ParseInLocation(layout, string(digits), time.UTC)
	return err == nil
}

var (
	numericDay = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d\d?([-/.])\d\d?[-/.]\d\d(\d\d)?\b`) })
	syslogDay  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Z]{3} +\d\d? [\d:.]+$`) })
)

func unreadable(text string) error {
	shown := value.String(text)
	// Even 25/12/2024 is refused, or a script would work on some days only.
	if m := numericDay().FindStringSubmatch(tidy(text)); m != nil {
		year := "%Y"
		if m[2] == "" {
			year = "%y"
		}
		return diag.New(diag.BadValue, "dates such as %s are ambiguous: the day or the month may come first", shown).
			WithHint("give the format: date_parse(text, %q) or date_parse(text, %q)", "%d"+m[1]+"%m"+m[1]+year, "%m"+m[1]+"%d"+m[1]+year)
	}
	if syslogDay().MatchString(tidy(text)) {
		return diag.New(diag.BadValue, "%s has no year", shown).WithHint(`put the year first: date_parse("${year} ${text}")`)
	}
	return diag.New(diag.BadValue, "%s is not a date in a known format", shown).
		WithHint(`write it as 2024-03-05T14:30:00Z, or give its format: date_parse(text, "%%d.%%m.%%Y %%H:%%M")`)
}
