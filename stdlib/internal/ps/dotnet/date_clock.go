package dotnet

import (
	"slices"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	stopwatchType = &ps.Type{Name: "System.Diagnostics.Stopwatch"}
	timeZoneType  = &ps.Type{Name: "System.TimeZoneInfo"}
)

type stopwatch struct {
	ps.Extended
	counted time.Duration
	since   time.Time // zero unless it is running
}

func (*stopwatch) Type() *ps.Type { return stopwatchType }

func (w *stopwatch) elapsed(now time.Time) time.Duration {
	if w.since.IsZero() {
		return w.counted
	}
	return w.counted + now.Sub(w.since)
}

func defineStopwatch() {
	t := stopwatchType
	ps.Register(t)
	t.New = func(*ps.Context, *ps.Type, []ps.Value) (ps.Value, error) { return &stopwatch{}, nil }
	t.Constant("Frequency", int64(time.Second))
	property(t, "IsRunning", func(w *stopwatch) bool { return !w.since.IsZero() })
	reading := func(name string, get func(time.Duration) ps.Value) {
		t.Property(name, func(c *ps.Context, self ps.Value) (ps.Value, error) {
			w, err := receiver[*stopwatch](self, name)
			if err != nil {
				return nil, err
			}
			now, err := calendarHost(c).Now()
			return get(w.elapsed(now)), err
		})
	}
	reading("Elapsed", func(d time.Duration) ps.Value { return SpanOf(d) })
	reading("ElapsedMilliseconds", func(d time.Duration) ps.Value { return d.Milliseconds() })
	reading("ElapsedTicks", func(d time.Duration) ps.Value { return d.Nanoseconds() })
	button := func(name string, press func(w *stopwatch, now time.Time)) {
		method(t, name+"()", func(c *ps.Context, w *stopwatch, _ arguments) (ps.Value, error) {
			now, err := c.Host.Now()
			press(w, now)
			return ps.Void, err
		}).Effects = effect.ReadLocal
	}
	button("Start", func(w *stopwatch, now time.Time) { w.counted, w.since = w.elapsed(now), now })
	button("Stop", func(w *stopwatch, now time.Time) { w.counted, w.since = w.elapsed(now), time.Time{} })
	button("Reset", func(w *stopwatch, _ time.Time) { w.counted, w.since = 0, time.Time{} })
	button("Restart", func(w *stopwatch, now time.Time) { w.counted, w.since = 0, now })
	static(t, "StartNew()", func(c *ps.Context, _ arguments) (ps.Value, error) {
		now, err := c.Host.Now()
		return &stopwatch{since: now}, err
	}).Effects = effect.ReadLocal
	static(t, "GetTimestamp()", func(c *ps.Context, _ arguments) (ps.Value, error) {
		now, err := c.Host.Now()
		return now.UnixNano(), err
	}).Effects = effect.ReadLocal
}

type timeZone struct{ *time.Location }

func (timeZone) Type() *ps.Type { return timeZoneType }

// toTimeZone takes a TimeZoneInfo or its IANA name.
func toTimeZone(c *ps.Context, v ps.Value) (timeZone, error) {
	if zone, ok := v.(timeZone); ok {
		return zone, nil
	}
	name, err := ps.Text(c, v)
	if err != nil {
		return timeZone{}, err
	}
	zone, err := c.Host.NamedZone(name)
	if ps.RecordOf(err) != nil {
		err = ps.Fail("System.TimeZoneNotFoundException", "The time zone ID '%s' was not found on the local computer.", name)
	}
	return timeZone{zone}, err
}

// convertTime takes a date, perhaps its zone, and the zone to give it in.
func convertTime(c *ps.Context, _ ps.Value, args []ps.Value) (ps.Value, error) {
	d, isDate := args[0].(DateTime)
	var err error
	if !isDate {
		if d, err = ToDate(c, args[0]); err != nil {
			return nil, err
		}
	}
	instant := d.Time(c)
	for i, arg := range args[1:] {
		zone, err := toTimeZone(c, arg)
		if err != nil {
			return nil, err
		}
		if instant = instant.In(zone.Location); i == 0 && len(args) == 3 && d.kind == unspecifiedKind {
			instant = d.at(zone.Location)
		}
	}
	switch {
	case d.kind == offsetKind:
		return offsetDateOf(instant), nil
	case instant.Location() == time.UTC:
		return UTCDate(instant), nil
	}
	return dateOf(instant, unspecifiedKind), nil
}

// reading gives what clocks in the zone show at d. A date of unspecified kind is taken to be there already.
func (z timeZone) reading(d DateTime) time.Time {
	if d.zone == nil {
		return d.at(z.Location)
	}
	return d.Time(nil).In(z.Location)
}

func defineTimeZones() {
	t, utc := timeZoneType, timeZone{time.UTC}
	ps.Register(t)
	t.Constant("Utc", utc)
	t.StaticProperty("Local", func(c *ps.Context, _ ps.Value) (ps.Value, error) { return timeZone{localZone(c)}, nil }).Effects = effect.ReadLocal
	property(t, "Id", timeZone.String)
	static(t, "FindSystemTimeZoneById(string)", func(c *ps.Context, a arguments) (ps.Value, error) { return toTimeZone(c, a[0]) })
	t.StaticMethod("ConvertTime", 2, 3, convertTime)
	t.StaticMethod("ConvertTimeBySystemTimeZoneId", 2, 3, convertTime)
	static(t, "ConvertTimeFromUtc(datetime, TimeZoneInfo)", func(c *ps.Context, a arguments) (ps.Value, error) {
		return convertTime(c, nil, []ps.Value{a[0], utc, a[1]})
	})
	t.StaticMethod("ConvertTimeToUtc", 1, 2, func(c *ps.Context, _ ps.Value, args []ps.Value) (ps.Value, error) {
		return convertTime(c, nil, append(slices.Clip(args), utc))
	})
	query(t, "IsDaylightSavingTime(datetime)", func(z timeZone, a arguments) bool { return z.reading(a[0].(DateTime)).IsDST() })
	query(t, "GetUtcOffset(datetime)", func(z timeZone, a arguments) TimeSpan {
		_, seconds := z.reading(a[0].(DateTime)).Zone()
		return TimeSpan(seconds) * ticksPerSecond
	})
}
