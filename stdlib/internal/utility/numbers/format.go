package numbers

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/stdlib/internal/cnumber"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// A format is a format of printf that has one directive, for a floating-point number.
type format struct {
	before, flags, after string
	width, precision     int // the precision is negative for the default
	verb                 byte
}

// cutAtDirective splits at the first % that is not doubled.
func cutAtDirective(text string) (plain, rest string, found bool) {
	i := strings.IndexByte(strings.ReplaceAll(text, "%%", "  "), '%')
	if i < 0 {
		return strings.ReplaceAll(text, "%%", "%"), "", false
	}
	return strings.ReplaceAll(text[:i], "%%", "%"), text[i+1:], true
}

func cutDigits(text string) (digits, rest string) {
	n := cnumber.CountDigits(text, 10)
	return text[:n], text[n:]
}

func cutCount(text string) (n int, rest string) {
	digits, rest := cutDigits(text)
	n, _ = strconv.Atoi(digits) // which gives 0 for none, and saturates
	return min(n, math.MaxInt32), rest
}

// parseFormat leaves it to the caller to judge the verb.
func parseFormat(c *utility.Call, text string) (format, error) {
	f := format{precision: -1}
	before, directive, found := cutAtDirective(text)
	if !found {
		return f, fmt.Errorf("format %s has no %% directive", c.QuoteValue(text))
	}
	rest := strings.TrimLeft(directive, "-+#0 '")
	f.before, f.flags = before, directive[:len(directive)-len(rest)]
	if f.width, rest = cutCount(rest); strings.HasPrefix(rest, ".") {
		f.precision, rest = cutCount(rest[1:])
	}
	if rest = strings.TrimPrefix(rest, "L"); rest == "" {
		return f, fmt.Errorf("format %s ends in %%", c.QuoteValue(text))
	}
	f.verb = rest[0]
	if f.after, _, found = cutAtDirective(rest[1:]); found {
		return f, fmt.Errorf("format %s has too many %% directives", c.QuoteValue(text))
	}
	return f, f.reserve(c)
}

func (f format) reserve(c *utility.Call) error {
	const copies = 4
	return c.Budget.Reserve(copies * (f.width + max(f.precision, 0)))
}

func (f format) has(flag string) bool { return strings.Contains(f.flags, flag) }

// number prints x as the directive says, without the text around it.
func (f format) number(x cnumber.Float) string {
	prefix, digits := x.Format(f.verb, f.precision, f.has("#"))
	switch {
	case x.Signbit():
		prefix = "-" + prefix
	case f.has("+"):
		prefix = "+" + prefix
	case f.has(" "):
		prefix = " " + prefix
	}
	if f.has("0") && !f.has("-") && x.IsFinite() {
		return prefix + strings.Repeat("0", max(f.width-len(prefix)-len(digits), 0)) + digits
	}
	return justify(prefix+digits, f.width, f.has("-"))
}

func justify(text string, width int, left bool) string {
	room := strings.Repeat(" ", max(width-utf8.RuneCountInString(text), 0))
	if left {
		return text + room
	}
	return room + text
}
