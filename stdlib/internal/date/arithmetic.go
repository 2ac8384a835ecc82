package date

import (
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var arithmetic = []*builtin.Decl{
	{
		Signature: "date_add(date: String | Number, amount: Int, unit: String, zone?: String) -> String",
		Effects:   effect.ReadLocal, // the zone may be "local"
		Summary:   "Moves a date by so many milliseconds, seconds, minutes, hours, days, weeks, months or years.",
		Detail: "A day that the new month lacks becomes its last. The date keeps its offset; given a zone, " +
			"days and longer units keep the time on that zone's clocks. A date without a time gains none that it does not need.",
		Example: `date_add("2024-01-31", 1, "month")  #=> "2024-02-29"
date_add("2024-03-05T01:00:00+01:00", -90, "minutes")  #=> "2024-03-04T23:30:00+01:00"`,
		Run: dateAdd,
	},
	{
		Signature: `date_diff(from: String | Number, to: String | Number, unit: String = "seconds") -> Int`,
		Effects:   effect.Pure,
		Summary:   "Counts the whole units from one date to another, negative if the second is earlier.",
		Detail:    "The units are those of date_add. A day is 24 hours, while months and years follow the calendar.",
		Example: `date_diff("2024-02-01", "2024-03-01", "days")  #=> 29
date_diff("1990-06-15", "2024-06-14", "years")  #=> 33`,
		Run: dateDiff,
	},
}

// A unit is a number of either milliseconds or months.
type unit struct{ milliseconds, months int64 }

const (
	dayLength    = 24 * 60 * 60 * 1000 // milliseconds
	longestMonth = 31 * dayLength
)

func findUnit(name string) (unit, error) {
	switch strings.TrimSuffix(name, "s") {
	case "millisecond":
		return unit{milliseconds: 1}, nil
	case "second":
		return unit{milliseconds: 1000}, nil
	case "minute":
		return unit{milliseconds: 60 * 1000}, nil
	case "hour":
		return unit{milliseconds: 60 * 60 * 1000}, nil
	case "day":
		return unit{milliseconds: dayLength}, nil
	case "week":
		return unit{milliseconds: 7 * dayLength}, nil
	case "month":
		return unit{months: 1}, nil
	case "year":
		return unit{months: 12}, nil
	}
	names := []string{"milliseconds", "seconds", "minutes", "hours", "days", "weeks", "months", "years"}
	return unit{}, diag.New(diag.BadArg, "unknown unit %s", value.String(name)).
		Suggest(name, names).WithHint("use %s", strings.Join(names, ", "))
}

func dateAdd(c *builtin.Context, args []value.Value) (value.Value, error) {
	u, err := findUnit(args[2].Str())
	if err != nil {
		return value.Null(), err
	}
	t, err := read(c, args[0], args[3])
	if err != nil {
		return value.Null(), err
	}
	// Any amount past this bound leaves the calendar, and none within it overflows.
	amount, bound := args[1].Int(), 2*1000*(latest-earliest)/(u.milliseconds+u.months*longestMonth)
	switch {
	case amount > bound || amount < -bound:
		return value.Null(), outOfRange()
	case u.months > 0:
		t = addMonths(t, int(amount*u.months))
	case u.milliseconds >= dayLength:
		t = t.AddDate(0, 0, int(amount*u.milliseconds/dayLength))
	default:
		moved := time.UnixMilli(t.UnixMilli() + amount*u.milliseconds).Add(time.Duration(t.Nanosecond()) % time.Millisecond)
		return spell(moved.In(t.Location()), time.RFC3339Nano)
	}
	if isDayOnly(args[0]) && args[3].IsNull() {
		return spell(t, time.DateOnly)
	}
	return spell(t, time.RFC3339Nano)
}

func isDayOnly(date value.Value) bool {
	if !date.IsString() {
		return false
	}
	_, err := time.Parse(time.DateOnly, strings.TrimSpace(date.Str()))
	return err == nil
}

// addMonths stops at the end of a short month, where AddDate would run on into the next.
func addMonths(t time.Time, months int) time.Time {
	year, month, day := t.Date()
	last := time.Date(year, month+time.Month(months)+1, 0, 0, 0, 0, 0, time.UTC).Day()
	return t.AddDate(0, months, min(last-day, 0))
}

func dateDiff(c *builtin.Context, args []value.Value) (value.Value, error) {
	u, err := findUnit(args[2].Str())
	if err != nil {
		return value.Null(), err
	}
	from, err := read(c, args[0], value.Null())
	if err != nil {
		return value.Null(), err
	}
	to, err := read(c, args[1], value.Null())
	if err != nil {
		return value.Null(), err
	}
	if to.Before(from) {
		return value.Int(-u.between(to, from)), nil
	}
	return value.Int(u.between(from, to)), nil
}

// between counts whole units up to a date that is not earlier. A Duration could not hold 300 years.
func (u unit) between(from, to time.Time) int64 {
	if u.months == 0 {
		elapsed := to.Add(-time.Duration(from.Nanosecond())).UnixMilli() - 1000*from.Unix()
		return elapsed / u.milliseconds
	}
	to = to.In(from.Location())
	months := 12*(to.Year()-from.Year()) + int(to.Month()-from.Month())
	if addMonths(from, months).After(to) {
		months--
	}
	return int64(months) / u.months
}
