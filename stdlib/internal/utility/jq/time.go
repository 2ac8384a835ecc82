package jq

import (
	"math"
	"time"

	"github.com/itchyny/timefmt-go"
)

func now(m *machine, _ value, _ array) (value, error) {
	t, err := m.Host.Now()
	return float64(t.UnixMicro()) / 1e6, err
}

func (m *machine) zone(local bool) (*time.Location, error) {
	if local {
		return m.Host.Zone()
	}
	return time.UTC, nil
}

// broken gives a time as the fields of C's struct tm.
func broken(t time.Time, fraction float64) array {
	return arrayOf([]float64{
		float64(t.Year()), float64(t.Month() - 1), float64(t.Day()), float64(t.Hour()), float64(t.Minute()),
		float64(t.Second()) + fraction, float64(t.Weekday()), float64(t.YearDay() - 1),
	})
}

func assemble(v value, zone *time.Location) (time.Time, bool) {
	fields, _ := v.(array)
	var n [6]int
	for i := range n {
		if i >= len(fields) || rank(fields[i]) != rank(0.0) {
			return time.Time{}, false
		}
		n[i] = whole(fields[i].(float64))
	}
	return time.Date(n[0], time.Month(n[1]+1), n[2], n[3], n[4], n[5], 0, zone), true
}

func mktime(_ *machine, v value, _ array) (value, error) {
	if t, ok := assemble(v, time.UTC); ok {
		return float64(t.Unix()), nil
	}
	return nil, throw("mktime requires array of 6 numbers")
}

func breakTime(local bool) native {
	return func(m *machine, v value, _ array) (value, error) {
		seconds, ok := v.(float64)
		if !ok {
			return nil, throw("gmtime() requires a number")
		}
		zone, err := m.zone(local)
		if err != nil {
			return nil, err
		}
		return broken(time.Unix(int64(whole(seconds)), 0).In(zone), seconds-math.Floor(seconds)), nil
	}
}

func strftime(local bool) native {
	return func(m *machine, v value, args array) (value, error) {
		zone, err := m.zone(local)
		if err != nil {
			return nil, err
		}
		t, ok := assemble(v, zone)
		if seconds, isNumber := v.(float64); isNumber {
			t = time.Unix(int64(whole(seconds)), 0).In(zone)
		} else if !ok {
			return nil, throw("strftime/1 requires parsed datetime inputs")
		}
		const widest = 1 << 10 // of one directive
		layout, ok := args[0].(string)
		if !ok || !m.reserve(widest*len(layout)) {
			return nil, throw("strftime/1 requires a string format")
		}
		return timefmt.Format(t, layout), nil
	}
}

func strptime(_ *machine, v value, args array) (value, error) {
	text, layout, ok := both[string](v, args[0])
	if !ok {
		return nil, throw("strptime/1 requires string inputs and arguments")
	}
	t, err := timefmt.Parse(text, layout)
	if err != nil {
		return nil, throw(`date "%s" does not match format "%s"`, text, layout)
	}
	return broken(t, 0), nil
}
