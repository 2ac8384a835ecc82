package shell

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/stdlib/internal/date/gnudate"
)

// LocalTime gives a moment in the zone that TZ names, or in UTC if that is unknown, as the C library does.
func (p *Proc) LocalTime(moment time.Time) time.Time {
	zone, err := p.Host.ZoneOf(p.Lookup("TZ"))
	if err != nil {
		zone = time.UTC
	}
	return moment.In(zone)
}

// ZshStrftime is strftime with Zsh's %f, %K, %L and %. and the GNU flags.
func ZshStrftime(layout string, moment time.Time) string {
	var out strings.Builder
	for {
		before, after, _ := strings.Cut(layout, "%")
		rest := strings.TrimLeft(after, "-_^#0123456789EO")
		if rest == "" {
			return out.String() + layout
		}
		out.WriteString(before + timeField(after[:len(after)-len(rest)], rest[0], moment))
		layout = rest[1:]
	}
}

func timeField(flags string, letter byte, moment time.Time) string {
	switch letter {
	case 'f':
		return strconv.Itoa(moment.Day())
	case 'K':
		return strconv.Itoa(moment.Hour())
	case 'L':
		return strconv.Itoa((moment.Hour()+11)%12 + 1)
	case 'N':
		return fmt.Sprintf("%09d", moment.Nanosecond())
	case '.':
		digits, err := strconv.Atoi(flags)
		if err != nil || digits < 1 {
			digits = 3
		}
		return fmt.Sprintf("%09d", moment.Nanosecond())[:min(digits, 9)]
	}
	return gnudate.Field(flags, letter, moment)
}
