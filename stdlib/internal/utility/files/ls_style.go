package files

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/date/gnudate"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// A listStyle is what the flags of ls ask for. Its letters are those of the short flags.
type listStyle struct {
	format byte // 1 l C x m
	order  byte // t S X v U, or zero for by name
	clock  byte // for [fileTime]

	indicators, quoting string
	colors              bool
	width               int
	sizeUnit, blockUnit unit
	hidden, ignored     patterns

	now         time.Time
	timeFormats []string // for an old file and a recent one; nil for the usual
}

func (s *listStyle) readFlags(c *utility.Call) (err error) {
	atTerminal := c.IsTerminal(host.Stdout)
	s.format, s.quoting = choose[byte](atTerminal, 'C', '1'), choose(atTerminal, "shell-escape", "literal")
	if s.width, err = strconv.Atoi(cmp.Or(c.Value("w"), c.Env("COLUMNS"), "80")); c.Has("w") && (err != nil || s.width < 0) {
		return fmt.Errorf("invalid line width: %s", c.QuoteValue(c.Value("w")))
	}
	for _, f := range c.Flags {
		if err := s.readFlag(c, f); err != nil {
			return err
		}
	}
	if s.order == 0 && s.clock != 0 && s.format != 'l' && !c.Has("sort") {
		s.order = 't'
	}
	s.hidden = compilePatterns(c, c.Values("hide"), 0)
	s.ignored = compilePatterns(c, append(c.Values("I"), choose(c.Has("B"), "*~", "")), 0)
	if s.sizeUnit, err = unitFor(c, 1); err == nil {
		s.blockUnit, err = unitFor(c, 1024)
	}
	if err != nil || s.format != 'l' {
		return err
	}
	s.now = localNow(c)
	style := cmp.Or(choose(c.Last("time-style", "full-time") == "full-time", "full-iso", c.Value("time-style")), c.Env("TIME_STYLE"), "locale")
	formats, isCustom := strings.CutPrefix(style, "+")
	if !isCustom {
		style, err = oneOf(c, "time-style", style, "full-iso long-iso iso locale")
		formats = map[string]string{"full-iso": "%F %T.%N %z", "long-iso": "%F %R", "iso": "%F \n%m-%d %R"}[style]
	}
	if style != "locale" {
		s.timeFormats = strings.Split(formats+"\n"+formats, "\n")
	}
	return err
}

func (s *listStyle) readFlag(c *utility.Call, f utility.Flag) (err error) {
	word := func(choices string) (chosen string) {
		chosen, err = oneOf(c, f.Name, f.Value, choices)
		return chosen
	}
	isOn := func() bool {
		if !f.HasValue {
			return true
		}
		when := word("always yes force never no none auto tty if-tty")
		return when == "always" || when == "yes" || when == "force" || !strings.HasPrefix(when, "n") && c.IsTerminal(host.Stdout)
	}
	switch f.Name {
	case "l", "g", "o", "n", "full-time":
		s.format = 'l'
	case "C", "x", "m":
		s.format = f.Name[0]
	case "1", "zero":
		s.format = choose[byte](s.format == 'l', 'l', '1')
	case "format":
		formats := map[string]byte{"long": 'l', "verbose": 'l', "commas": 'm', "across": 'x', "horizontal": 'x', "vertical": 'C', "single-column": '1'}
		s.format = formats[word("long verbose commas across horizontal vertical single-column")]
	case "t", "S", "X", "v", "U":
		s.order = f.Name[0]
	case "f":
		s.order = 'U'
	case "sort":
		s.order = map[string]byte{"none": 'U', "time": 't', "size": 'S', "extension": 'X', "version": 'v'}[word("none time size extension version name")]
	case "c", "u":
		s.clock = choose[byte](f.Name == "c", 'c', 'a')
	case "time":
		s.clock = map[string]byte{"atime": 'a', "access": 'a', "use": 'a', "ctime": 'c', "status": 'c'}[word("atime access use ctime status mtime")]
	case "F", "classify":
		s.indicators = choose(isOn(), "classify", s.indicators)
	case "p", "file-type":
		s.indicators = choose(f.Name == "p", "slash", f.Name)
	case "indicator-style":
		s.indicators = word("none slash file-type classify")
	case "b", "N", "Q":
		s.quoting = map[string]string{"b": "escape", "N": "literal", "Q": "c"}[f.Name]
	case "quoting-style":
		s.quoting = word("literal shell-escape shell-escape-always c escape")
	case "color":
		s.colors = isOn() && (c.Env("LS_COLORS")+c.Env("COLORTERM") != "" || cmp.Or(c.Env("TERM"), "dumb") != "dumb")
	}
	return err
}

func (s *listStyle) time(moment time.Time) string {
	if s.timeFormats == nil {
		return shortTime(moment, s.now)
	}
	return gnudate.Format(s.timeFormats[choose(isRecent(moment, s.now), 1, 0)], moment.In(s.now.Location()))
}

func (s *listStyle) quoted(c *utility.Call, name string) string {
	switch s.quoting {
	case "shell-escape":
		return c.QuoteIfNeeded(name)
	case "shell-escape-always":
		return c.Quote(name)
	case "c":
		return `"` + escaped(c, name, `\"`, backslashed) + `"`
	case "escape":
		return escaped(c, name, `\ `, backslashed)
	}
	if c.Has("q") {
		return escaped(c, name, "", func(byte) string { return "?" })
	}
	return name
}

// escaped replaces each byte of a name that is special, or that the locale cannot show.
func escaped(c *utility.Call, name, special string, replace func(byte) string) string {
	var shown strings.Builder
	for name != "" {
		r, size := utf8.DecodeRuneInString(name)
		if unicode.IsGraphic(r) && r != utf8.RuneError && (size == 1 || c.IsUTF8()) && !strings.ContainsRune(special, r) {
			shown.WriteString(name[:size])
		} else {
			shown.WriteString(replace(name[0]))
			size = 1
		}
		name = name[size:]
	}
	return shown.String()
}

func backslashed(b byte) string {
	switch {
	case '\a' <= b && b <= '\r':
		return `\` + string("abtnvfr"[b-'\a'])
	case ' ' <= b && b <= '~':
		return `\` + string(b)
	}
	return fmt.Sprintf(`\%03o`, b)
}
