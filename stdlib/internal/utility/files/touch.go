package files

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/date/gnudate"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func touch() *utility.Utility {
	return &utility.Utility{
		Name: "touch", Effects: writes, Flags: "a m c|no-create d|date= r|reference= t= f h|no-dereference time=", Run: runTouch,
		Exact: func(c *utility.Call) bool { return c.HasOnly("a", "m", "c") && areNew(c) },
		Touches: func(c *utility.Call) []utility.Target {
			return append(utility.Targets(effect.WriteLocal, c.Operands...), utility.Targets(reads, c.Values("r")...)...)
		},
	}
}

// areNew reports whether every operand has yet to be made. Only then does the kernel give it the time, by a clock
// that lags ours: a file stamped by ours would seem newer than one written just after it.
func areNew(c *utility.Call) bool {
	return !slices.ContainsFunc(c.Operands, func(name string) bool {
		_, err := c.Host.Stat(name)
		return name == "-" || !isMissing(err)
	})
}

func runTouch(c *utility.Call) error {
	accessed, modified, err := timesToSet(c)
	if err != nil {
		return err
	}
	if len(c.Operands) == 0 {
		return utility.Usage("missing file operand")
	}
	return each(c, c.Operands, func(name string) error {
		info, err := describe(c, name, !c.Has("h"))
		switch {
		case isMissing(err) && c.Has("c"):
			return nil
		case err == nil && isLink(info):
			return fmt.Errorf("setting times of %s: ish cannot set those of a symbolic link", c.Quote(name))
		case err != nil && !c.Has("c", "h") && !strings.HasSuffix(name, "/"):
			f, err := c.Host.OpenAs(name, host.ForAppending, newFileMode)
			if err == nil {
				err = f.Close()
			}
			if err != nil || !c.Has("d", "r", "t") {
				return because(err, "cannot touch %s", c.Quote(name))
			}
		}
		return because(c.Host.Chtimes(name, accessed, modified), "setting times of %s", c.Quote(name))
	})
}

// timesToSet gives a zero time for one that is to stay.
func timesToSet(c *utility.Call) (accessed, modified time.Time, err error) {
	now := localNow(c)
	times := [...]time.Time{now, now}
	if c.Has("t") && c.Has("d", "r") {
		return now, now, utility.Usage("cannot specify times from more than one source")
	}
	if c.Has("r") {
		info, err := describe(c, c.Value("r"), !c.Has("h"))
		if err != nil {
			return now, now, because(err, "failed to get attributes of %s", c.Quote(c.Value("r")))
		}
		times = [...]time.Time{host.AccessTime(info).In(now.Location()), info.ModTime().In(now.Location())}
	}
	if flag := c.Last("d", "t"); flag != "" {
		for i, base := range times {
			var ok bool
			if times[i], ok = choose(flag == "d", gnudate.Parse, parseStamp)(c.Value(flag), base); !ok {
				return now, now, fmt.Errorf("invalid date format %s", c.QuoteValue(c.Value(flag)))
			}
		}
	}
	word := ""
	if c.Has("time") {
		word, err = oneOf(c, "time", c.Value("time"), "atime access use mtime modify")
	}
	onlyModified := c.Has("m") || strings.HasPrefix(word, "m")
	if onlyAccessed := c.Has("a") || word != "" && word[0] != 'm'; onlyAccessed != onlyModified {
		times[choose(onlyAccessed, 1, 0)] = time.Time{}
	}
	return times[0], times[1], err
}

// parseStamp reads [[CC]YY]MMDDhhmm[.ss].
func parseStamp(text string, now time.Time) (time.Time, bool) {
	digits, _, hasSeconds := strings.Cut(text, ".")
	if len(digits) == len("MMDDhhmm") {
		text = now.Format("2006") + text
	}
	layout := choose(len(digits) == len("YYMMDDhhmm"), "06", "2006") + "01021504" + choose(hasSeconds, ".05", "")
	moment, err := time.ParseInLocation(layout, text, now.Location())
	return moment, err == nil
}
