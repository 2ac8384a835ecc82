// Package date holds the builtins for dates and times.
package date

import (
	"slices"
	"time"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// Family declares them.
var Family = builtin.Family{
	Title: "Dates",
	Summary: "A date is an ISO 8601 String. Unix seconds, and any text that date_parse reads without a format, may stand for one. " +
		`A zone is a name such as "Europe/Paris", an offset such as "+05:30", or "local". ` +
		"A date that has no offset is taken to be in the given zone, or else in UTC.",
	Builtins: slices.Concat(clock, converting, arithmetic),
}

// The Unix seconds of the years 0 to 9999, which are those that ISO 8601 can write.
const (
	earliest = -62167219200
	latest   = 253402300799
)

// read gives the date that an argument stands for. Unless zone is null, the date is moved to that zone.
func read(c *builtin.Context, date, zone value.Value) (time.Time, error) {
	location, err := findZone(c, zone)
	if err != nil {
		return time.Time{}, err
	}
	var t time.Time
	if date.IsNumber() {
		t, err = fromUnix(date.Number())
	} else {
		t, err = parse(date.Str(), location)
	}
	if !zone.IsNull() {
		t = t.In(location)
	}
	return t, err
}

// findZone gives UTC for null.
func findZone(c *builtin.Context, zone value.Value) (*time.Location, error) {
	if zone.IsNull() {
		return time.UTC, nil
	}
	if fixed := offsetZone(zone.Str()); fixed != nil {
		return fixed, nil
	}
	switch zone.Str() {
	case "local":
		return c.Host.Zone()
	case "utc":
		return time.UTC, nil
	default:
		return c.Host.NamedZone(zone.Str())
	}
}

// offsetZone reads +05, +0530 or +05:30, and gives nil for anything else.
func offsetZone(text string) *time.Location {
	if text == "" || text[0] != '+' && text[0] != '-' {
		return nil
	}
	for _, layout := range []string{"-07:00", "-0700", "-07"} {
		if t, err := time.ParseInLocation(layout, text, time.UTC); err == nil {
			return t.Location()
		}
	}
	return nil
}

// spell writes t in a layout of ISO 8601.
func spell(t time.Time, layout string) (value.Value, error) {
	if _, offset := t.Zone(); offset%60 != 0 { // the mean solar times of old, whose seconds ISO 8601 cannot write
		t = t.In(time.FixedZone("", offset/60*60))
	}
	if year := t.Year(); year < 0 || year > 9999 {
		return value.Null(), outOfRange()
	}
	return value.String(t.Format(layout)), nil
}

func outOfRange() *diag.Error {
	return diag.New(diag.BadValue, "the date is outside the years 0 to 9999")
}
