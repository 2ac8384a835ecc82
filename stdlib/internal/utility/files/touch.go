package files

import (
	"cmp"
	"errors"
	"fmt"
	"math"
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

func truncate() *utility.Utility {
	return &utility.Utility{
		Name: "truncate", Effects: writes | removes, Flags: "c|no-create r|reference= s|size=", Run: runTruncate,
		Touches: func(c *utility.Call) []utility.Target {
			return append(utility.Targets(effect.Destructive, c.Operands...), utility.Targets(reads, c.Values("r")...)...)
		},
	}
}

func runTruncate(c *utility.Call) error {
	text, op := cmp.Or(strings.TrimSpace(c.Value("s")), choose(c.Has("s"), " ", "+0")), byte('=')
	if strings.Contains("+-<>/%", text[:1]) {
		text, op = text[1:], text[0]
	}
	amount, err := c.Size(strings.NewReplacer("g", "G", "t", "T").Replace(text))
	switch {
	case err != nil:
		return fmt.Errorf("Invalid number: %s", c.QuoteValue(c.Value("s"))) //nolint:staticcheck // GNU's words
	case amount == 0 && (op == '/' || op == '%'):
		return errors.New("division by zero")
	case !c.Has("s", "r"):
		return utility.Usage("you must specify either %s or %s", c.QuoteValue("--size"), c.QuoteValue("--reference"))
	case c.Has("r") && op == '=':
		return utility.Usage("you must specify a relative %s with %s", c.QuoteValue("--size"), c.QuoteValue("--reference"))
	case len(c.Operands) == 0:
		return utility.Usage("missing file operand")
	}
	return each(c, c.Operands, func(name string) error {
		var size int64
		info, err := c.Host.Stat(name)
		if isMissing(err) && c.Has("c") {
			return nil
		}
		if c.Has("r") {
			if info, err = c.Host.Stat(c.Value("r")); err != nil {
				return because(err, "cannot stat %s", c.Quote(c.Value("r")))
			}
		}
		if err == nil {
			size = info.Size()
		}
		return because(c.Host.Truncate(name, resize(size, op, amount)), "cannot open %s for writing", c.Quote(name))
	})
}

func resize(size int64, op byte, amount int64) int64 {
	switch op {
	case '+':
		return size + min(amount, math.MaxInt64-size)
	case '-':
		return max(size-amount, 0)
	case '<':
		return min(size, amount)
	case '>':
		return max(size, amount)
	case '/':
		return size / amount * amount
	case '%':
		return divideUp(size, amount) * amount
	}
	return amount
}
