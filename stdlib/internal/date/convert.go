package date

import (
	"strings"
	"time"

	"github.com/ncruces/go-strftime"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

// A builtin that takes a zone is ReadLocal, since the zone may be "local".
var converting = []*builtin.Decl{
	{
		Signature: "date_parse(date: String | Number, format?: String, zone?: String) -> String",
		Effects:   effect.ReadLocal,
		Summary:   "Reads a date, and gives it in UTC so that dates sort and compare as Strings.",
		Detail: "It knows ISO 8601, Unix seconds, English month names, and the dates of mail, HTTP, git, `date` and web server logs. " +
			"Anything else, such as 01/02/2024, needs a format as for date_format; a part that the format lacks is that of 0000-01-01T00:00:00.",
		Example: `date_parse("Tue, 5 Mar 2024 14:30:00 +0100")  #=> "2024-03-05T13:30:00Z"
date_parse("01/02/2024 09:00", "%d/%m/%Y %H:%M", "Europe/Paris")  #=> "2024-02-01T08:00:00Z"
date_parse("01/02/2024")  #!> E_BAD_VALUE ambiguous`,
		Run: dateParse,
	},
	{
		Signature: "date_format(date: String | Number, format: String, zone?: String) -> String",
		Effects:   effect.ReadLocal,
		Summary:   "Writes a date in a strftime format.",
		Detail: "The usual directives are `%Y %m %d` or `%F`, `%H %M %S` or `%T`, `%I %p` for a 12-hour clock, `%b %B` for the month, " +
			"`%a %A` for the weekday, `%L %f` for milliseconds and microseconds, and `%z %:z %Z` for the zone. `%-d` drops a leading zero.",
		Example: `date_format("2024-03-05T14:30:00Z", "%a %-d %b %Y, %H:%M")  #=> "Tue 5 Mar 2024, 14:30"
date_format(0, "%F %T %Z", "Asia/Tokyo")  #=> "1970-01-01 09:00:00 JST"`,
		Run: dateFormat,
	},
	{
		Signature: "date_to_zone(date: String | Number, zone: String) -> String",
		Effects:   effect.ReadLocal,
		Summary:   "Gives the same moment as the clocks of a zone show it.",
		Example:   `date_to_zone("2024-07-01T12:00:00Z", "America/New_York")  #=> "2024-07-01T08:00:00-04:00"`,
		Run:       dateToZone,
	},
	{
		Signature: "date_to_unix(date: String | Number) -> Int",
		Effects:   effect.Pure,
		Summary:   "Gives a date in whole Unix seconds.",
		Example:   `date_to_unix("1970-01-02")  #=> 86400`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			t, err := read(c, args[0], value.Null())
			return value.Int(t.Unix()), err
		},
	},
	{
		Signature: "date_parts(date: String | Number) -> {year: Int, month: Int, day: Int, hour: Int, minute: Int, second: Int, " +
			"nanosecond: Int, weekday: Int, day_of_year: Int, week: Int, offset: Int}",
		Effects: effect.Pure,
		Summary: "Takes a date apart, at its own offset.",
		Detail:  "`weekday` runs from 1 for Monday to 7, `week` is that of ISO 8601, and `offset` is in seconds east of UTC.",
		Example: `date_parts("2024-03-10T08:15:00+01:00") | pick("month", "hour", "weekday")  #=> {month: 3, hour: 8, weekday: 7}`,
		Run:     dateParts,
	},
}

func dateParse(c *builtin.Context, args []value.Value) (value.Value, error) {
	date, format := args[0], args[1]
	if format.IsNull() {
		t, err := read(c, date, args[2])
		if err != nil {
			return value.Null(), err
		}
		return spell(t.UTC(), time.RFC3339Nano)
	}
	zone, err := findZone(c, args[2])
	if err != nil {
		return value.Null(), err
	}
	text, err := value.ToText(date, c.Budget) // a column of dates such as 20240305 is read as numbers
	if err != nil {
		return value.Null(), err
	}
	t, err := parseAs(text, format.Str(), zone)
	if err != nil {
		return value.Null(), err
	}
	return spell(t.UTC(), time.RFC3339Nano)
}

func dateFormat(c *builtin.Context, args []value.Value) (value.Value, error) {
	const greatestGrowth = 16 // of %+, from two bytes
	format := args[1].Str()
	if _, err := directives(format); err != nil {
		return value.Null(), err
	}
	t, err := read(c, args[0], args[2])
	if err != nil {
		return value.Null(), err
	}
	if err := c.Budget.Reserve(greatestGrowth * len(format)); err != nil {
		return value.Null(), err
	}
	return value.String(strftime.Format(format, t)), nil
}

// directives lists the letters of a format's directives. It refuses the formats that strftime would copy out as text.
func directives(format string) (letters string, err error) {
	const known = "aAbBcCdDefFgGhHIjklLmMnNpPQrRsStTuUvVwWxXyYzZ+%"
	const hint = `write a strftime format, such as "%%Y-%%m-%%d %%H:%%M:%%S"; %%%% is a percent sign`
	var found []byte
	for _, rest, more := strings.Cut(format, "%"); more; _, rest, more = strings.Cut(rest[1:], "%") {
		directive := "%" + rest[:min(len(rest), 1)]
		if strings.HasPrefix(rest, "-") || strings.HasPrefix(rest, ":") {
			rest = rest[1:]
			directive += rest[:min(len(rest), 1)]
		}
		if rest == "" || strings.IndexByte(known, rest[0]) < 0 {
			return "", diag.New(diag.BadArg, "the format has the unknown directive %s", value.Quote(directive)).WithHint(hint)
		}
		found = append(found, rest[0])
	}
	if found == nil {
		return "", diag.New(diag.BadArg, "the format %s has no directive", value.String(format)).WithHint(hint)
	}
	return string(found), nil
}

func dateToZone(c *builtin.Context, args []value.Value) (value.Value, error) {
	t, err := read(c, args[0], args[1])
	if err != nil {
		return value.Null(), err
	}
	return spell(t, time.RFC3339Nano)
}

var partsShape = value.NewShape(
	"year", "month", "day", "hour", "minute", "second", "nanosecond", "weekday", "day_of_year", "week", "offset")

func dateParts(c *builtin.Context, args []value.Value) (value.Value, error) {
	t, err := read(c, args[0], value.Null())
	if err != nil {
		return value.Null(), err
	}
	_, week := t.ISOWeek()
	_, offset := t.Zone()
	weekday := (int(t.Weekday())+6)%7 + 1
	return partsShape.New(value.Int(t.Year()), value.Int(int(t.Month())), value.Int(t.Day()),
		value.Int(t.Hour()), value.Int(t.Minute()), value.Int(t.Second()), value.Int(t.Nanosecond()),
		value.Int(weekday), value.Int(t.YearDay()), value.Int(week), value.Int(offset)), nil
}
