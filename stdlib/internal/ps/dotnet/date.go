package dotnet

import (
	"cmp"
	"math"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// The types of dates and times.
var (
	DateTimeType       = &ps.Type{Name: "System.DateTime", Aliases: []string{"datetime"}, Base: ps.ValueTypeType}
	DateTimeOffsetType = &ps.Type{Name: "System.DateTimeOffset", Base: ps.ValueTypeType}
	timeSpanType       = &ps.Type{Name: "System.TimeSpan", Aliases: []string{"timespan"}, Base: ps.ValueTypeType}
)

// A DateTime is a DateTime or a DateTimeOffset: what a clock on the wall shows, and where that clock is.
type DateTime struct {
	ticks int64 // since the start of the year 1
	kind  dateKind
	zone  *time.Location // nil if the kind is unspecified
}

// The first three are the numbers of DateTimeKind.
type dateKind uint8

const (
	unspecifiedKind dateKind = iota
	utcKind
	localKind
	offsetKind
)

const (
	ticksPerMillisecond = 10_000
	ticksPerSecond      = 1000 * ticksPerMillisecond
	ticksPerMinute      = 60 * ticksPerSecond
	ticksPerHour        = 60 * ticksPerMinute
	ticksPerDay         = 24 * ticksPerHour

	unixEpochTicks = 719_162 * ticksPerDay
	maxDateTicks   = 3_652_059*ticksPerDay - 1
)

func dateOf(t time.Time, kind dateKind) DateTime {
	_, offset := t.Zone()
	d := DateTime{ticks: unixEpochTicks + (t.Unix()+int64(offset))*ticksPerSecond + int64(t.Nanosecond()/100), kind: kind}
	if kind != unspecifiedKind {
		d.zone = t.Location()
	}
	return d
}

// UTCDate gives the DateTime of an instant in UTC.
func UTCDate(t time.Time) DateTime { return dateOf(t.UTC(), utcKind) }

// LocalDate gives the DateTime of an instant in the local zone.
func LocalDate(c *ps.Context, t time.Time) DateTime { return dateOf(t.In(localZone(c)), localKind) }

// Now gives the local time.
func Now(c *ps.Context) (DateTime, error) {
	t, err := c.Host.Now()
	return LocalDate(c, t), err
}

// calendarHost reaches the zone and today's date. Any conversion of a string may need them, so that
// they count as the shell's own state, as its environment does.
func calendarHost(c *ps.Context) *host.Handle { return c.Thread.Access(effect.ReadLocal) }

// localZone gives UTC for a zone that cannot be found, as .NET does.
func localZone(c *ps.Context) *time.Location {
	if c != nil && c.Context != nil {
		if zone, err := calendarHost(c).Zone(); err == nil {
			return zone
		}
	}
	return time.UTC
}

// Type implements [ps.Typed].
func (d DateTime) Type() *ps.Type {
	if d.kind == offsetKind {
		return DateTimeOffsetType
	}
	return DateTimeType
}

// wall gives the fields of the date, as a time in UTC.
func (d DateTime) wall() time.Time {
	return time.Unix(d.ticks/ticksPerSecond-unixEpochTicks/ticksPerSecond, d.ticks%ticksPerSecond*100).UTC()
}

// at gives the instant at which clocks in a zone show d.
func (d DateTime) at(zone *time.Location) time.Time {
	w := d.wall()
	return time.Date(w.Year(), w.Month(), w.Day(), w.Hour(), w.Minute(), w.Second(), w.Nanosecond(), zone)
}

// Time gives the instant. A date of unspecified kind counts as local.
func (d DateTime) Time(c *ps.Context) time.Time {
	if d.zone == nil {
		return d.at(localZone(c))
	}
	return d.at(d.zone)
}

func (d DateTime) offset() int {
	_, seconds := d.Time(nil).Zone()
	return seconds
}

func (d DateTime) withKind(c *ps.Context, kind dateKind) DateTime {
	d.kind, d.zone = kind, nil
	switch kind {
	case utcKind:
		d.zone = time.UTC
	case localKind:
		d.zone = localZone(c)
	}
	return d
}

func (d DateTime) withOffset(seconds int) DateTime {
	return DateTime{d.ticks, offsetKind, time.FixedZone("", seconds)}
}

// offsetDateOf gives the DateTimeOffset for a time in its own zone.
func offsetDateOf(t time.Time) DateTime {
	_, offset := t.Zone()
	return dateOf(t, offsetKind).withOffset(offset)
}

// position is what comparison and subtraction use. Only a DateTimeOffset minds its zone.
func (d DateTime) position() int64 {
	if d.kind == offsetKind {
		return d.ticks - int64(d.offset())*ticksPerSecond
	}
	return d.ticks
}

// Compare implements [ps.Ordered].
func (d DateTime) Compare(other ps.Value) int {
	return cmp.Compare(d.position(), other.(DateTime).position())
}

// Since gives the time from an earlier date.
func (d DateTime) Since(earlier DateTime) TimeSpan {
	return TimeSpan(d.position() - earlier.position())
}

func (d DateTime) plus(count float64, unit int64) (DateTime, error) {
	if !(math.Abs(count*float64(unit)) <= maxDateTicks) {
		return d, dateOverflow()
	}
	whole, part := math.Modf(count)
	return d.plusTicks(int64(whole)*unit + int64(part*float64(unit)))
}

func (d DateTime) plusTicks(ticks int64) (DateTime, error) {
	if ticks < -d.ticks || ticks > maxDateTicks-d.ticks {
		return d, dateOverflow()
	}
	d.ticks += ticks
	return d, nil
}

func (d DateTime) plusMonths(months int) (DateTime, error) {
	w := d.wall()
	months += w.Year()*12 + int(w.Month()) - 1
	year, month := months/12, months%12+1
	if year < 1 || year > 9999 {
		return d, dateOverflow()
	}
	day, err := civilDate(year, month, min(w.Day(), daysInMonth(year, month)))
	d.ticks = day.ticks + d.ticks%ticksPerDay
	return d, err
}

func dateOverflow() error {
	return ps.Fail("System.ArgumentOutOfRangeException", "The added or subtracted value results in an un-representable DateTime. (Parameter 'value')")
}

func daysInMonth(year, month int) int {
	return time.Date(year, time.Month(month)+1, 0, 0, 0, 0, 0, time.UTC).Day()
}

// civilDate makes a date from a year, a month, a day, and any of an hour, a minute, a second and a millisecond.
func civilDate(parts ...int) (DateTime, error) {
	var p [7]int
	copy(p[:], parts)
	within := func(i, least, most int) bool { return least <= p[i] && p[i] <= most }
	switch {
	case !within(0, 1, 9999) || !within(1, 1, 12) || !within(2, 1, daysInMonth(p[0], p[1])):
		return DateTime{}, ps.Fail("System.ArgumentOutOfRangeException", "Year, Month, and Day parameters describe an un-representable DateTime.")
	case !within(3, 0, 23) || !within(4, 0, 59) || !within(5, 0, 59) || !within(6, 0, 999):
		return DateTime{}, ps.Fail("System.ArgumentOutOfRangeException", "Hour, Minute, and Second parameters describe an un-representable DateTime.")
	}
	return dateOf(time.Date(p[0], time.Month(p[1]), p[2], p[3], p[4], p[5], p[6]*1e6, time.UTC), unspecifiedKind), nil
}

// With gives d with another Year, Month, Day, Hour, Minute, Second or Millisecond. A day that the month lacks runs into the next.
func (d DateTime) With(part string, n int) (DateTime, error) {
	w := d.wall()
	switch part {
	case "Year":
		return d.plusMonths(12 * (n - w.Year()))
	case "Month":
		return d.plusMonths(n - int(w.Month()))
	case "Day":
		return d.plus(float64(n-w.Day()), ticksPerDay)
	case "Hour":
		return d.plus(float64(n-w.Hour()), ticksPerHour)
	case "Minute":
		return d.plus(float64(n-w.Minute()), ticksPerMinute)
	case "Second":
		return d.plus(float64(n-w.Second()), ticksPerSecond)
	}
	return d.plusTicks(int64(n)*ticksPerMillisecond - d.ticks%ticksPerSecond)
}

// Operate implements [ps.Operand].
func (d DateTime) Operate(c *ps.Context, op byte, right ps.Value) (ps.Value, bool, error) {
	if op != '+' && op != '-' {
		return nil, false, nil
	}
	if other, ok := right.(DateTime); ok && op == '-' {
		if d.kind == offsetKind {
			other = offsetDateOf(other.Time(c))
		}
		return d.Since(other), true, nil
	}
	span, err := toTimeSpan(c, right)
	if err != nil {
		return nil, true, err
	}
	if op == '-' {
		span = -span
	}
	sum, err := d.plusTicks(int64(span))
	return sum, true, err
}

func (d DateTime) String() string {
	if d.kind == offsetKind {
		return d.custom("MM/dd/yyyy HH:mm:ss zzz")
	}
	return d.custom("MM/dd/yyyy HH:mm:ss")
}

// ToDate is [datetime]v.
func ToDate(c *ps.Context, v ps.Value) (DateTime, error) {
	converted, err := ps.Convert(c, v, DateTimeType)
	d, _ := converted.(DateTime)
	return d, err
}

func castToDate(c *ps.Context, to *ps.Type, v ps.Value) (ps.Value, error) {
	switch v := v.(type) {
	case string:
		return parseDate(c, to, v, 0)
	case DateTime:
		if to == DateTimeOffsetType {
			return offsetDateOf(v.Time(c)), nil
		}
	case int, int64:
		ticks, _ := ps.ToLong(c, v) // an integer always converts
		if to == DateTimeType {
			return DateTime{}.plusTicks(ticks)
		}
	}
	return nil, nil
}
