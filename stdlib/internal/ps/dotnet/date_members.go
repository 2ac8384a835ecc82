package dotnet

import (
	"math"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var dateKindType, dayOfWeekType *ps.Type

// Windows counts from 1601, and spreadsheets from 30 December 1899.
const (
	fileTimeTicks    = 584_388 * ticksPerDay
	spreadsheetTicks = 693_593 * ticksPerDay
)

func defineDates() {
	dateKindType = enumeration("System.DateTimeKind", false, "Unspecified", "Utc", "Local")
	dayOfWeekType = enumeration("System.DayOfWeek", false, "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
	enumeration(globalization+"DateTimeStyles", true, "None", "AllowLeadingWhite", "AllowTrailingWhite", "AllowInnerWhite", 4,
		"AllowWhiteSpaces", allowWhiteSpace, "AdjustToUniversal", adjustToUniversal, "AssumeLocal", assumeLocal,
		"AssumeUniversal", assumeUniversal, "RoundtripKind", roundtripKind)
	for _, t := range []*ps.Type{DateTimeType, DateTimeOffsetType, timeSpanType} {
		ps.Register(t)
		t.Interfaces = []*ps.Type{ps.ComparableType}
		method(t, "Add(object)", operatorAsMethod('+'))
		method(t, "Subtract(object)", operatorAsMethod('-'))
		function(t, "Compare("+t.Name+", "+t.Name+")", func(a arguments) int { return a[0].(ps.Ordered).Compare(a[1]) })
	}
	for _, t := range []*ps.Type{DateTimeType, DateTimeOffsetType} {
		t.From, t.New = castToDate, constructDate
		defineDateFields(t)
		defineDateArithmetic(t)
		defineDateSources(t)
	}
	defineDateTime()
	defineDateTimeOffset()
	defineTimeSpan()
	defineStopwatch()
	defineTimeZones()
	defineCalendar()
}

func operatorAsMethod(op byte) func(*ps.Context, ps.Value, arguments) (ps.Value, error) {
	return func(c *ps.Context, self ps.Value, a arguments) (ps.Value, error) {
		return ps.Arithmetic(c, op, self, a[0])
	}
}

func defineDateFields(t *ps.Type) {
	property(t, "Date", func(d DateTime) DateTime {
		if d.ticks -= d.ticks % ticksPerDay; d.kind == offsetKind {
			return DateTime{ticks: d.ticks}
		}
		return d
	})
	property(t, "Day", func(d DateTime) int { return d.wall().Day() })
	property(t, "DayOfWeek", func(d DateTime) ps.Enum { return ps.Enum{Of: dayOfWeekType, Number: int64(d.wall().Weekday())} })
	property(t, "DayOfYear", func(d DateTime) int { return d.wall().YearDay() })
	property(t, "Hour", func(d DateTime) int { return d.wall().Hour() })
	if t == DateTimeType {
		property(t, "Kind", func(d DateTime) ps.Enum { return ps.Enum{Of: dateKindType, Number: int64(d.kind)} })
	}
	property(t, "Millisecond", func(d DateTime) int { return int(d.ticks / ticksPerMillisecond % 1000) })
	property(t, "Microsecond", func(d DateTime) int { return int(d.ticks / 10 % 1000) })
	property(t, "Nanosecond", func(d DateTime) int { return int(d.ticks % 10 * 100) })
	property(t, "Minute", func(d DateTime) int { return d.wall().Minute() })
	property(t, "Month", func(d DateTime) int { return int(d.wall().Month()) })
	property(t, "Second", func(d DateTime) int { return d.wall().Second() })
	property(t, "Ticks", func(d DateTime) int64 { return d.ticks })
	property(t, "TimeOfDay", func(d DateTime) TimeSpan { return TimeSpan(d.ticks % ticksPerDay) })
	property(t, "Year", func(d DateTime) int { return d.wall().Year() })
}

func defineDateArithmetic(t *ps.Type) {
	for _, unit := range spanUnits {
		method(t, "Add"+unit.name+"s(double)", func(_ *ps.Context, d DateTime, a arguments) (ps.Value, error) {
			return d.plus(a.double(0), unit.ticks)
		})
	}
	method(t, "AddMonths(int)", func(_ *ps.Context, d DateTime, a arguments) (ps.Value, error) { return d.plusMonths(a.int(0)) })
	method(t, "AddYears(int)", func(_ *ps.Context, d DateTime, a arguments) (ps.Value, error) { return d.plusMonths(12 * a.int(0)) })
	method(t, "AddTicks(long)", func(_ *ps.Context, d DateTime, a arguments) (ps.Value, error) { return d.plusTicks(a[0].(int64)) })
	method(t, "ToUniversalTime()", func(c *ps.Context, d DateTime, _ arguments) (ps.Value, error) { return UTCDate(d.Time(c)).as(t), nil })
	method(t, "ToLocalTime()", func(c *ps.Context, d DateTime, _ arguments) (ps.Value, error) {
		return LocalDate(c, d.Time(nil)).as(t), nil
	})
	method(t, "ToFileTime()", func(c *ps.Context, d DateTime, _ arguments) (ps.Value, error) {
		return UTCDate(d.Time(c)).ticks - fileTimeTicks, nil
	})
}

// as gives a DateTime as itself, or as a DateTimeOffset.
func (d DateTime) as(t *ps.Type) DateTime {
	if t == DateTimeOffsetType {
		return d.withOffset(d.offset())
	}
	return d
}

func defineDateSources(t *ps.Type) {
	t.Constant("MinValue", DateTime{}.as(t))
	t.Constant("MaxValue", DateTime{ticks: maxDateTicks}.as(t))
	t.Constant("UnixEpoch", UTCDate(time.Unix(0, 0)).as(t))
	t.StaticProperty("Now", func(c *ps.Context, _ ps.Value) (ps.Value, error) {
		now, err := Now(c)
		return now.as(t), err
	}).Effects = effect.ReadLocal
	t.StaticProperty("UtcNow", func(c *ps.Context, _ ps.Value) (ps.Value, error) {
		now, err := c.Host.Now()
		return UTCDate(now).as(t), err
	}).Effects = effect.ReadLocal
	static(t, "FromFileTime(long)", func(c *ps.Context, a arguments) (ps.Value, error) {
		return LocalDate(c, DateTime{ticks: fileTimeTicks + a[0].(int64)}.wall()).as(t).plusTicks(0)
	})
	addParser(t, "Parse(string, object?, DateTimeStyles?", func(c *ps.Context, a arguments) (ps.Value, error) {
		return parseDate(c, t, a.text(0), a.enum(2))
	})
	addParser(t, "ParseExact(string, string[], object, DateTimeStyles?", func(c *ps.Context, a arguments) (ps.Value, error) {
		return parseExactDate(c, t, a.text(0), sliceOf[string](a[1]), a.enum(3))
	})
}

// addParser adds a static method, given its signature less the last parenthesis, and its twin that starts with Try.
func addParser(t *ps.Type, start string, parse func(*ps.Context, arguments) (ps.Value, error)) {
	s := newSignature(start + ")")
	static(t, start+")", parse)
	t.StaticMethod("Try"+s.name, s.least+1, s.most+1, func(c *ps.Context, _ ps.Value, given []ps.Value) (ps.Value, error) {
		ref, err := convertArgument(c, given[len(given)-1], ps.RefType)
		if err != nil {
			return nil, err
		}
		a, err := s.bind(c, given[:len(given)-1])
		if err != nil {
			return nil, err
		}
		v, err := parse(c, a)
		if err != nil && ps.RecordOf(err) == nil {
			return nil, err
		}
		return attempt(ref, t, v, err == nil)
	})
}

func wholeNumbers(c *ps.Context, args []ps.Value) ([]int, error) {
	numbers, err := ps.Convert(c, ps.NewArray(args...), ps.ArrayOf(ps.IntType))
	return sliceOf[int](numbers), err
}

// constructDate takes ticks, a date or the parts of one, and then a kind or an offset.
func constructDate(c *ps.Context, t *ps.Type, args []ps.Value) (ps.Value, error) {
	count := len(args)
	if count == 1 {
		if d, err := castToDate(c, t, args[0]); d != nil || err != nil { // not ps.Convert, which would come back here
			return d, err
		}
		return nil, ps.NoOverload("new", count)
	}
	var place ps.Value
	if count == 2 || count == 8 || count == 7 && !ps.IsNumber(args[6]) {
		args, place = args[:count-1], args[count-1]
	}
	var d DateTime
	var err error
	switch len(args) {
	case 0:
	case 1:
		d, err = ToDate(c, args[0])
	case 3, 6, 7:
		var parts []int
		if parts, err = wholeNumbers(c, args); err == nil {
			d, err = civilDate(parts...)
		}
	default:
		err = ps.NoOverload("new", count)
	}
	switch {
	case err != nil || place == nil:
		return d.as(t), err
	case t == DateTimeOffsetType:
		offset, err := toTimeSpan(c, place)
		return d.withOffset(int(offset / ticksPerSecond)), err
	}
	place, err = ps.Convert(c, place, dateKindType)
	kind, _ := place.(ps.Enum)
	return d.withKind(c, dateKind(kind.Number)), err
}

func defineDateTime() {
	t := DateTimeType
	property(t, "DateTime", func(d DateTime) string { return d.custom("dddd, dd MMMM yyyy HH:mm:ss") })
	for name, format := range map[string]string{"ShortDate": "d", "LongDate": "D", "ShortTime": "t", "LongTime": "T"} {
		method(t, "To"+name+"String()", func(_ *ps.Context, d DateTime, _ arguments) (ps.Value, error) { return d.Format(format) })
	}
	query(t, "ToFileTimeUtc()", func(d DateTime, _ arguments) int64 { return UTCDate(d.Time(nil)).ticks - fileTimeTicks })
	method(t, "IsDaylightSavingTime()", func(c *ps.Context, d DateTime, _ arguments) (ps.Value, error) { return d.Time(c).IsDST(), nil })
	t.StaticProperty("Today", func(c *ps.Context, _ ps.Value) (ps.Value, error) {
		now, err := Now(c)
		now.ticks -= now.ticks % ticksPerDay
		return now, err
	}).Effects = effect.ReadLocal
	static(t, "FromFileTimeUtc(long)", func(_ *ps.Context, a arguments) (ps.Value, error) {
		return DateTime{fileTimeTicks, utcKind, time.UTC}.plusTicks(a[0].(int64))
	})
	static(t, "SpecifyKind(datetime, DateTimeKind)", func(c *ps.Context, a arguments) (ps.Value, error) { return constructDate(c, t, a) })
	query(t, "ToOADate()", func(d DateTime, _ arguments) float64 { return float64(d.ticks-spreadsheetTicks) / ticksPerDay })
	static(t, "FromOADate(double)", func(_ *ps.Context, a arguments) (ps.Value, error) {
		return DateTime{ticks: spreadsheetTicks}.plus(math.Round(a.double(0)*ticksPerDay/ticksPerMillisecond), ticksPerMillisecond)
	})
	function(t, "IsLeapYear(int)", func(a arguments) bool { return daysInMonth(a.int(0), 2) == 29 })
	static(t, "DaysInMonth(int, int)", func(_ *ps.Context, a arguments) (ps.Value, error) {
		_, err := civilDate(a.int(0), a.int(1), 1)
		return daysInMonth(a.int(0), a.int(1)), err
	})
}

func defineDateTimeOffset() {
	t := DateTimeOffsetType
	property(t, "DateTime", func(d DateTime) DateTime { return DateTime{ticks: d.ticks} })
	property(t, "UtcDateTime", func(d DateTime) DateTime { return UTCDate(d.Time(nil)) })
	property(t, "UtcTicks", DateTime.position)
	property(t, "Offset", func(d DateTime) TimeSpan { return TimeSpan(d.offset()) * ticksPerSecond })
	t.Property("LocalDateTime", func(c *ps.Context, self ps.Value) (ps.Value, error) {
		d, err := receiver[DateTime](self, "LocalDateTime")
		return LocalDate(c, d.Time(c)), err
	})
	property(t, "TotalOffsetMinutes", func(d DateTime) int { return d.offset() / 60 })
	t.Order(`DateTime UtcDateTime LocalDateTime Date Day DayOfWeek DayOfYear Hour Millisecond Microsecond Nanosecond Minute Month
		Offset TotalOffsetMinutes Second Ticks UtcTicks`)
	query(t, "ToOffset(timespan)", func(d DateTime, a arguments) DateTime {
		return offsetDateOf(d.Time(nil).In(time.FixedZone("", int(a[0].(TimeSpan)/ticksPerSecond))))
	})
	for name, unit := range map[string]int64{"UnixTimeSeconds": ticksPerSecond, "UnixTimeMilliseconds": ticksPerMillisecond} {
		query(t, "To"+name+"()", func(d DateTime, _ arguments) int64 { return d.position()/unit - unixEpochTicks/unit })
		static(t, "From"+name+"(long)", func(_ *ps.Context, a arguments) (ps.Value, error) {
			return offsetDateOf(time.Unix(0, 0).UTC()).plus(float64(a[0].(int64)), unit)
		})
	}
}
