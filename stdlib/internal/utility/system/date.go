package system

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/date/gnudate"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func dateUtility() *utility.Utility {
	return &utility.Utility{
		Name: "date", Effects: effect.ReadLocal, Run: runDate, Exact: isExactDate,
		Flags: "d|date= f|file= r|reference= u|utc|universal I|iso-8601[=] R|rfc-email|rfc-2822 rfc-3339=",
		Touches: func(c *utility.Call) []utility.Target {
			return utility.Targets(effect.ReadLocal, slices.Concat(c.Values("f"), c.Values("r"))...)
		},
	}
}

func isExactDate(c *utility.Call) bool {
	layout, err := dateLayout(c)
	if _, badZone := c.Host.ZoneOf(c.LookupEnv("TZ")); err != nil || badZone != nil || !c.IsC() || c.Has("f", "r") {
		return false
	}
	if when := c.Value("d"); c.Has("d") && !regexp.MustCompile(`^(@\d{1,10}|2\d{3}-[01]\d-[0-3]\d)$`).MatchString(when) {
		return false
	}
	for rest, more := layout, true; more; {
		if _, rest, more = strings.Cut(rest, "%"); more {
			rest = strings.TrimPrefix(rest, ":")
			if rest == "" || strings.IndexByte("aAbBdDeFHIjklmMnNpRsStTuwyYzZ%", rest[0]) < 0 {
				return false
			}
			rest = rest[1:]
		}
	}
	return true
}

func runDate(c *utility.Call) error {
	layout, err := dateLayout(c)
	if err != nil {
		return err
	}
	now, err := c.Host.Now()
	if err != nil {
		return err
	}
	if name, isSet := c.LookupEnv("TZ"); c.Has("u") {
		now = now.UTC()
	} else if zone, err := c.Host.ZoneOf(name, isSet); err == nil { // otherwise UTC, as the C library has it
		now = now.In(zone)
	}
	show := func(text string) {
		if moment, ok := parseDate(c, text, now); ok {
			c.Printf("%s\n", gnudate.Format(layout, moment))
		} else {
			c.Fail("invalid date %s", c.QuoteValue(text))
		}
	}
	switch last := c.Last("d", "f", "r"); {
	case !c.HasOnly(last, "u", "I", "R", "rfc-3339"):
		return utility.Usage("the options to specify dates for printing are mutually exclusive")
	case last == "f":
		return c.EachInput([]string{c.Value("f")}, func(_ string, r io.Reader) error {
			lines := c.Lines(r, '\n')
			for lines.Scan() {
				show(lines.Text())
			}
			return lines.Err()
		})
	case last == "r":
		info, err := c.Host.Stat(c.Value("r"))
		if err != nil {
			return fmt.Errorf("%s: %w", c.QuoteIfNeeded(c.Value("r")), err)
		}
		c.Printf("%s\n", gnudate.Format(layout, info.ModTime().In(now.Location())))
	case last == "d":
		show(c.Value("d"))
	default:
		show("now")
	}
	return nil
}

// parseDate also takes a first item such as TZ="Asia/Tokyo", which is the zone of the rest.
func parseDate(c *utility.Call, text string, now time.Time) (time.Time, bool) {
	zone := now.Location()
	if rest, ok := strings.CutPrefix(text, `TZ="`); ok {
		name, rest, _ := strings.Cut(rest, `"`)
		other, err := c.Host.NamedZone(name)
		if err != nil {
			return now, false
		}
		text, now = rest, now.In(other)
	}
	moment, ok := gnudate.Parse(text, now)
	return moment.In(zone), ok
}

func dateLayout(c *utility.Call) (string, error) {
	if err := atMost(c, 1); err != nil {
		return "", err
	}
	var layouts []string
	for _, operand := range c.Operands {
		layout, ok := strings.CutPrefix(operand, "+")
		if !ok {
			return "", fmt.Errorf("invalid date %s", c.QuoteValue(operand))
		}
		layouts = append(layouts, layout)
	}
	for _, flag := range c.Flags {
		var choices [][2]string
		switch flag.Name {
		case "R":
			layouts = append(layouts, "%a, %d %b %Y %T %z")
			continue
		case "I":
			choices = [][2]string{{"date", "%F"}, {"hours", "%FT%H%:z"}, {"minutes", "%FT%R%:z"}, {"seconds", "%FT%T%:z"}, {"ns", "%FT%T,%N%:z"}}
		case "rfc-3339":
			choices = [][2]string{{"date", "%F"}, {"seconds", "%F %T%:z"}, {"ns", "%F %T.%N%:z"}}
		default:
			continue
		}
		i := slices.IndexFunc(choices, func(choice [2]string) bool { return strings.HasPrefix(choice[0], cmp.Or(flag.Value, "date")) })
		if i < 0 {
			return "", utility.Usage("invalid argument %s", c.QuoteValue(flag.Value))
		}
		layouts = append(layouts, choices[i][1])
	}
	if len(layouts) > 1 {
		return "", errors.New("multiple output formats specified")
	}
	return append(layouts, "%a %b %e %T %Z %Y")[0], nil
}
