package cmdlet

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func getDate() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-Date", Effects: effect.ReadLocal,
		Summary: "Gives the date and time, now or as given, or its text in a format.",
		Params: `Date datetime 0 pipe byname alias=LastWriteTime
			UnixTimeSeconds long alias=UnixTime
			Year int
			Month int
			Day int
			Hour int
			Minute int
			Second int
			Millisecond int
			Format string set=Format
			UFormat string set=UFormat
			AsUTC switch`,
		Process: func(c *engine.Call) error {
			date, err := dateAskedFor(c)
			switch {
			case err != nil:
				return err
			case c.Has("UFormat"):
				return c.Write(unixDateText(date.Time(c.Context), c.String("UFormat")))
			case !c.Has("Format"):
				return c.Write(date)
			}
			format := c.String("Format")
			if named, ok := map[string]string{
				"filedate": "yyyyMMdd", "filedateuniversal": "yyyyMMddZ",
				"filedatetime": "yyyyMMddTHHmmssffff", "filedatetimeuniversal": "yyyyMMddTHHmmssffffZ",
			}[strings.ToLower(format)]; ok {
				if format = named; strings.HasSuffix(format, "Z") {
					date = dotnet.UTCDate(date.Time(c.Context))
				}
			}
			text, err := date.Format(format)
			if err != nil {
				return err
			}
			return c.Write(text)
		},
	}
}

func dateAskedFor(c *engine.Call) (date dotnet.DateTime, err error) {
	switch {
	case c.Has("Date"):
		date, err = dotnet.ToDate(c.Context, c.Arg("Date"))
	case c.Has("UnixTimeSeconds"):
		err = between(c, "UnixTimeSeconds", -62135596800, 253402300799)
		date = dotnet.LocalDate(c.Context, time.Unix(int64(c.Int("UnixTimeSeconds")), 0))
	default:
		date, err = dotnet.Now(c.Context)
	}
	for _, part := range []struct {
		name        string
		least, most int
	}{{"Year", 1, 9999}, {"Month", 1, 12}, {"Day", 1, 31}, {"Hour", 0, 23}, {"Minute", 0, 59}, {"Second", 0, 59}, {"Millisecond", 0, 999}} {
		if err == nil && c.Has(part.name) {
			if err = between(c, part.name, part.least, part.most); err == nil {
				date, err = date.With(part.name, c.Int(part.name))
			}
		}
	}
	if c.Switch("AsUTC") {
		date = dotnet.UTCDate(date.Time(c.Context))
	}
	return date, err
}

func between(c *engine.Call, name string, least, most int) error {
	if n := c.Int(name); n > most {
		return ps.Fail("System.Management.Automation.ParameterBindingValidationException", "Cannot validate argument on parameter '%s'. "+
			"The %d argument is greater than the maximum allowed range of %d. Supply an argument that is less than or equal to %[3]d and then try the command again.",
			name, n, most)
	}
	return atLeast(c, least, name)
}

// unixDateText is strftime, but for the letters that PowerShell reads its own way.
func unixDateText(t time.Time, format string) string {
	var text strings.Builder
	for format = strings.TrimPrefix(format, "+"); ; format = format[1:] {
		before, after, _ := strings.Cut(format, "%")
		if after == "" {
			return text.String() + format
		}
		text.WriteString(before)
		switch format = after; format[0] {
		case 'c':
			text.WriteString(t.Format("Mon 02 Jan 2006 15:04:05"))
		case 'Z':
			text.WriteString(t.Format("-07"))
		case 's':
			text.WriteString(strconv.FormatInt(t.Round(time.Second).Unix(), 10))
		case 'U', 'W':
			fmt.Fprint(&text, t.YearDay()/7)
		default:
			if letter := format[:1]; strings.ContainsAny(letter, "AaBbCDdeFGgHhIjklMmnpRrSTtuVwXxYy") {
				text.WriteString(strftime.Format("%"+letter, t))
			} else {
				text.WriteString(letter)
			}
		}
	}
}

func newTimeSpan() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "New-TimeSpan", Effects: effect.ReadLocal,
		Summary: "Gives a length of time from its parts, or the time between two dates.",
		Params: `Start datetime 0 pipe byname alias=LastWriteTime set=Date
			End datetime 1 byname set=Date
			Days int set=Time
			Hours int set=Time
			Minutes int set=Time
			Seconds int set=Time
			Milliseconds int set=Time`,
		Process: func(c *engine.Call) error {
			if !c.Has("Start") && !c.Has("End") {
				span, err := dotnet.NewTimeSpan(c.Int("Days"), c.Int("Hours"), c.Int("Minutes"), c.Int("Seconds"), c.Int("Milliseconds"))
				if err != nil {
					return err
				}
				return c.Write(span)
			}
			now, err := dotnet.Now(c.Context)
			if err != nil {
				return err
			}
			orNow := func(name string) dotnet.DateTime {
				if date, ok := c.Arg(name).(dotnet.DateTime); ok {
					return date
				}
				return now
			}
			return c.Write(orNow("End").Since(orNow("Start")))
		},
	}
}

func measureCommand() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Measure-Command", Effects: effect.ReadLocal,
		Summary: "Runs a script block, drops its output, and gives the time that it took.",
		Params: `Expression scriptblock 0 required
			InputObject object pipe`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			var total time.Duration
			return engine.Stage{
				Process: func() error {
					start, err := c.Host.Now()
					if err == nil && c.Block("Expression") != nil {
						how := ps.Invocation{Item: c.Arg("InputObject"), HasItem: c.Has("InputObject")}
						err = c.Block("Expression").Invoke(c.Context, how, func(ps.Value) error { return nil })
					}
					if err != nil {
						return err
					}
					end, err := c.Host.Now()
					total += end.Sub(start)
					return err
				},
				End: func() error { return c.Write(dotnet.SpanOf(total)) },
			}, nil
		},
	}
}

func startSleep() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Start-Sleep", Effects: effect.Pure,
		Summary: "Waits.",
		Params: `Seconds double 0 required pipe byname set=Seconds
			Milliseconds int required byname alias=ms set=Milliseconds
			Duration timespan required pipe byname alias=ts set=Duration`,
		Process: func(c *engine.Call) error {
			span, _ := c.Arg("Duration").(dotnet.TimeSpan)
			seconds := c.Float("Seconds") + c.Float("Milliseconds")/1000 + span.Duration().Seconds()
			const most = 2147483
			if !(0 <= seconds && seconds <= most) {
				return ps.Fail("System.Management.Automation.ParameterBindingValidationException", "The time to sleep must be from 0 to %d seconds.", most)
			}
			return c.Host.Sleep(time.Duration(seconds * float64(time.Second)))
		},
	}
}
