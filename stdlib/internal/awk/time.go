package awk

import (
	"fmt"
	"time"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/date/gnudate"
)

func timeMembers() []*builtin.Decl {
	return []*builtin.Decl{
		member("systime() -> Float", effect.ReadLocal, (*process).systime, "Gives the seconds since 1970.", "awk.systime() > 0  #=> true"),
		member("strftime(format?: Any, seconds?: Any, utc?: Any) -> String", effect.ReadLocal, (*process).strftime,
			"Writes a time, by default the present.", `awk.strftime("%F", 0.0, 1.0)  #=> "1970-01-01"`),
		member("mktime(text: Any, utc?: Any) -> Float", effect.ReadLocal, (*process).mktime,
			"Gives the seconds since 1970 of a year, month, day, hour, minute and second, or -1.", `awk.mktime("1970 1 1 0 1 0", 1.0)  #=> 60.0`),
	}
}

func (p *process) systime([]value.Value) value.Value {
	now, err := p.Host.Now()
	p.fail(err)
	return value.Float(float64(now.Unix()))
}

func (p *process) zone(utc value.Value) *time.Location {
	if p.test(utc) {
		return time.UTC
	}
	zone, err := p.Host.Zone()
	if p.environ != nil {
		name, isSet := p.environ.get(key{text: "TZ"})
		zone, err = p.Host.ZoneOf(p.text(name), isSet)
	}
	if p.fail(err) {
		return time.UTC
	}
	return zone
}

func (p *process) strftime(args []value.Value) value.Value {
	const mostForAByte = 200 // a directive may ask for a wide field
	format, seconds := "%a %b %e %H:%M:%S %Z %Y", args[1]
	if !args[0].IsNull() {
		format = p.text(args[0])
	}
	if seconds.IsNull() {
		seconds = p.systime(nil)
	}
	if !p.reserve(len(format) * mostForAByte) {
		return value.Null()
	}
	return value.String(gnudate.Format(format, time.Unix(int64(p.integer(seconds)), 0).In(p.zone(args[2]))))
}

func (p *process) mktime(args []value.Value) value.Value {
	var year, month, day, hour, minute, second int
	if _, err := fmt.Sscanf(p.text(args[0]), "%d %d %d %d %d %d", &year, &month, &day, &hour, &minute, &second); err != nil {
		return number(-1)
	}
	return value.Float(float64(time.Date(year, time.Month(month), day, hour, minute, second, 0, p.zone(args[1])).Unix()))
}
