package dotnet

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A TimeSpan counts ticks of 100 ns.
type TimeSpan int64

// SpanOf gives the TimeSpan for a duration.
func SpanOf(d time.Duration) TimeSpan { return TimeSpan(d / 100) }

// Duration gives the nearest time that Go can hold.
func (s TimeSpan) Duration() time.Duration {
	return time.Duration(max(min(s, math.MaxInt64/100), math.MinInt64/100)) * 100
}

// toTimeSpan is [timespan]v.
func toTimeSpan(c *ps.Context, v ps.Value) (TimeSpan, error) {
	converted, err := ps.Convert(c, v, timeSpanType)
	s, _ := converted.(TimeSpan)
	return s, err
}

// Type implements [ps.Typed].
func (TimeSpan) Type() *ps.Type { return timeSpanType }

// Compare implements [ps.Ordered].
func (s TimeSpan) Compare(other ps.Value) int { return cmp.Compare(s, other.(TimeSpan)) }

func spanOverflow() error {
	return ps.Fail("System.OverflowException", "TimeSpan overflowed because the duration is too long.")
}

func spanOfTicks(ticks float64) (ps.Value, error) {
	if !(math.Abs(ticks) < math.MaxInt64) {
		return nil, spanOverflow()
	}
	return TimeSpan(ticks), nil
}

// NewTimeSpan adds up days, and any of hours, minutes, seconds and milliseconds.
func NewTimeSpan(parts ...int) (ps.Value, error) {
	var milliseconds int64
	for i, n := range parts {
		milliseconds += int64(n) * (spanUnits[i].ticks / ticksPerMillisecond)
	}
	if max(milliseconds, -milliseconds) > math.MaxInt64/ticksPerMillisecond {
		return nil, spanOverflow()
	}
	return TimeSpan(milliseconds * ticksPerMillisecond), nil
}

// Operate implements [ps.Operand].
func (s TimeSpan) Operate(c *ps.Context, op byte, right ps.Value) (ps.Value, bool, error) {
	if other, ok := right.(TimeSpan); ok && op == '/' {
		return float64(s) / float64(other), true, nil
	}
	switch op {
	case '*', '/':
		x, err := ps.ToDouble(c, right)
		if err != nil {
			return nil, true, err
		}
		ticks := float64(s) * x
		if op == '/' {
			ticks = float64(s) / x
		}
		result, err := spanOfTicks(math.RoundToEven(ticks))
		return result, true, err
	case '+', '-':
		other, err := toTimeSpan(c, right)
		if op == '-' {
			other = -other
		}
		if (s+other > s) != (other > 0) {
			err = spanOverflow()
		}
		return s + other, true, err
	}
	return nil, false, nil
}

func (s TimeSpan) String() string {
	text, _ := s.Format("c") // a standard format never fails
	return text
}

// Format implements [ps.Formattable].
func (s TimeSpan) Format(format string) (string, error) {
	sign, ticks := "", uint64(s)
	if s < 0 {
		sign, ticks = "-", -ticks
	}
	optional := func(present bool, part string) string {
		if present {
			return part
		}
		return ""
	}
	hasDays, hasFraction := ticks >= ticksPerDay, ticks%ticksPerSecond != 0
	switch format {
	case "", "c", "t", "T":
		format = optional(hasDays, `d\.`) + `hh\:mm\:ss` + optional(hasFraction, `\.fffffff`)
	case "g":
		format = optional(hasDays, `d\:`) + `h\:mm\:ss` + optional(hasFraction, `\.FFFFFFF`)
	case "G":
		format = `d\:hh\:mm\:ss\.fffffff`
	default:
		if sign = ""; len(format) == 1 {
			return "", badTimeFormat()
		}
	}
	out := []byte(sign)
	for text, quoted := range timeFields(format) {
		if quoted {
			out = append(out, text...)
			continue
		}
		switch i := strings.IndexByte("dhms", text[0]); {
		case i == 0, i > 0 && len(text) <= 2:
			out = fmt.Appendf(out, "%0*d", len(text), ticks/uint64(spanUnits[i].ticks)%uint64(spanUnits[i].wrap))
		case text[0] == 'f', text[0] == 'F':
			out = append(out, secondFraction(int64(ticks%ticksPerSecond), text)...)
		default:
			return "", badTimeFormat()
		}
	}
	return string(out), nil
}

var spanUnits = [...]struct {
	name        string
	ticks, wrap int64
}{
	{"Day", ticksPerDay, math.MaxInt32}, {"Hour", ticksPerHour, 24}, {"Minute", ticksPerMinute, 60}, {"Second", ticksPerSecond, 60},
	{"Millisecond", ticksPerMillisecond, 1000}, {"Microsecond", 10, 1000},
}

var spanPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*(-?)(?:(\d{1,8})|(?:(\d{1,8})[.:])??(\d{1,8}):(\d{1,8})(?::(\d{1,8})(?:\.(\d{1,7}))?)?)\s*$`)
})

func parseTimeSpan(text string) (ps.Value, error) {
	m := spanPattern().FindStringSubmatch(text)
	if m == nil {
		return nil, badFormat("String '%s' was not recognized as a valid TimeSpan.", text)
	}
	parts := []int{digitsValue(m[2] + m[3]), digitsValue(m[4]), digitsValue(m[5]), digitsValue(m[6])}
	if parts[1] > 23 && m[3] == "" && m[6] != "" && m[7] == "" {
		parts = parts[1:] // 25:00:00 is 25 days
	}
	for i, n := range parts {
		if int64(n) >= spanUnits[i].wrap {
			return nil, ps.Fail("System.OverflowException", "The TimeSpan string '%s' could not be parsed because at least one of "+
				"the numeric components is out of range or contains too many digits.", text)
		}
	}
	whole, err := NewTimeSpan(parts...)
	if err != nil {
		return nil, err
	}
	s := whole.(TimeSpan) + TimeSpan(digitsValue((m[7] + "0000000")[:7]))
	if m[1] != "" {
		s = -s
	}
	return s, nil
}

func castToTimeSpan(c *ps.Context, _ *ps.Type, v ps.Value) (ps.Value, error) {
	if text, ok := v.(string); ok {
		return parseTimeSpan(text)
	}
	if !ps.IsNumber(v) {
		return nil, nil
	}
	ticks, err := ps.ToLong(c, v)
	return TimeSpan(ticks), err
}

func constructTimeSpan(c *ps.Context, t *ps.Type, args []ps.Value) (ps.Value, error) {
	switch len(args) {
	case 0:
		return TimeSpan(0), nil
	case 1:
		ticks, err := ps.ToLong(c, args[0])
		return TimeSpan(ticks), err
	case 3:
		return constructTimeSpan(c, t, append([]ps.Value{0}, args...))
	case 4, 5:
		parts, err := wholeNumbers(c, args)
		if err != nil {
			return nil, err
		}
		return NewTimeSpan(parts...)
	}
	return nil, ps.NoOverload("new", len(args))
}

func defineTimeSpan() {
	t := timeSpanType
	t.From, t.New = castToTimeSpan, constructTimeSpan
	property(t, "Ticks", func(s TimeSpan) int64 { return int64(s) })
	for _, unit := range spanUnits {
		property(t, unit.name+"s", func(s TimeSpan) int { return int(int64(s) / unit.ticks % unit.wrap) })
		t.Constant("TicksPer"+unit.name, unit.ticks)
		static(t, "From"+unit.name+"s(double)", func(_ *ps.Context, a arguments) (ps.Value, error) {
			return spanOfTicks(a.double(0) * float64(unit.ticks))
		})
	}
	property(t, "Nanoseconds", func(s TimeSpan) int { return int(s % 10 * 100) })
	for _, unit := range spanUnits {
		property(t, "Total"+unit.name+"s", func(s TimeSpan) float64 { return float64(s) / float64(unit.ticks) })
	}
	property(t, "TotalNanoseconds", func(s TimeSpan) float64 { return float64(s) * 100 })
	t.Order(`Ticks Days Hours Milliseconds Microseconds Nanoseconds Minutes Seconds
		TotalDays TotalHours TotalMilliseconds TotalMicroseconds TotalNanoseconds`)
	t.Constant("Zero", TimeSpan(0))
	t.Constant("MinValue", TimeSpan(math.MinInt64))
	t.Constant("MaxValue", TimeSpan(math.MaxInt64))
	query(t, "Negate()", func(s TimeSpan, _ arguments) TimeSpan { return -s })
	query(t, "Duration()", func(s TimeSpan, _ arguments) TimeSpan { return max(s, -s) })
	method(t, "Multiply(double)", operatorAsMethod('*'))
	method(t, "Divide(object)", operatorAsMethod('/'))
	static(t, "op_Multiply(double, timespan)", func(c *ps.Context, a arguments) (ps.Value, error) {
		return ps.Arithmetic(c, '*', a[1], a[0])
	}).Hidden = true
	function(t, "FromTicks(long)", func(a arguments) TimeSpan { return TimeSpan(a[0].(int64)) })
	addParser(t, "ParseExact(string, string[], object", func(_ *ps.Context, a arguments) (ps.Value, error) {
		return parseExactSpan(a.text(0), sliceOf[string](a[1]))
	})
	addParser(t, "Parse(string, object?", func(_ *ps.Context, a arguments) (ps.Value, error) { return parseTimeSpan(a.text(0)) })
}
