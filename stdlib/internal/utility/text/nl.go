package text

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func nl() *utility.Utility {
	return &utility.Utility{
		Name: "nl", Effects: effect.ReadLocal,
		Flags: "b|body-numbering= f|footer-numbering= h|header-numbering= d|section-delimiter= i|line-increment= " +
			"l|join-blank-lines= n|number-format= p|no-renumber s|number-separator= v|starting-line-number= w|number-width=",
		Run: runNl, Touches: utility.ReadsOperands,
		Exact: func(c *utility.Call) bool {
			_, err := newNumberer(c)
			return err == nil && !slices.ContainsFunc(c.Flags, func(f utility.Flag) bool {
				return f.Is("b", "f", "h") && strings.HasPrefix(f.Value, "p")
			})
		},
	}
}

// A numbering says which lines of a section get a number: a for all, t for those with text, n for none, p for matches.
type numbering struct {
	style   byte
	pattern *ere.Matcher
}

// The sections of a page, by one less than how often the delimiter stands on the line that begins them.
const (
	footer = iota
	body
	header
)

type numberer struct {
	c                              *utility.Call
	sections                       [3]numbering
	delimiter, separator, format   string
	first, step, blankGroup, width int64
	restarts                       bool

	section      int
	next, blanks int64
	overflowed   bool
}

func newNumberer(c *utility.Call) (n *numberer, err error) {
	n = &numberer{
		c: c, sections: [3]numbering{footer: {style: 'n'}, body: {style: 't'}, header: {style: 'n'}}, section: body,
		delimiter: `\:`, separator: "\t", first: 1, step: 1, blankGroup: 1, width: 6, restarts: !c.Has("p"),
	}
	for _, f := range c.Flags {
		switch f.Name {
		case "f":
			n.sections[footer], err = parseNumbering(c, "footer", f.Value)
		case "b":
			n.sections[body], err = parseNumbering(c, "body", f.Value)
		case "h":
			n.sections[header], err = parseNumbering(c, "header", f.Value)
		case "v":
			n.first, err = parseBounded(c, "starting line number", f.Value, math.MinInt64, math.MaxInt64)
		case "i":
			n.step, err = parseBounded(c, "line number increment", f.Value, math.MinInt64, math.MaxInt64)
		case "l":
			n.blankGroup, err = parseBounded(c, "line number of blank lines", f.Value, 1, math.MaxInt64)
		case "w":
			n.width, err = parseBounded(c, "line number field width", f.Value, 1, math.MaxInt32)
		case "s":
			n.separator = f.Value
		case "d":
			if n.delimiter = f.Value; len(f.Value) == 1 {
				n.delimiter += ":"
			}
		case "n":
			if n.format = f.Value; f.Value != "ln" && f.Value != "rn" && f.Value != "rz" {
				err = utility.Usage("invalid line numbering format: %s", c.QuoteValue(f.Value))
			}
		}
		if err != nil {
			return nil, err
		}
	}
	n.next = n.first
	return n, nil
}

func parseBounded(c *utility.Call, what, text string, least, most int64) (int64, error) {
	n, err := strconv.ParseInt(strings.TrimLeft(text, " \t"), 10, 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return 0, fmt.Errorf("invalid %s: %s", what, c.QuoteValue(text))
	case err != nil || n < least || n > most:
		return 0, fmt.Errorf("invalid %s: %s: Numerical result out of range", what, c.QuoteValue(text))
	}
	return n, nil
}

func parseNumbering(c *utility.Call, section, text string) (numbering, error) {
	switch {
	case strings.IndexAny(text, "atnp") != 0:
		return numbering{}, utility.Usage("invalid %s numbering style: %s", section, c.QuoteValue(text))
	case text[0] != 'p':
		return numbering{style: text[0]}, nil
	}
	pattern, err := ere.Compile(text[1:], ere.Options{Syntax: ere.Basic, Bytes: !c.IsUTF8()})
	if err != nil {
		return numbering{}, err
	}
	return numbering{'p', pattern.Matcher(c.Budget)}, nil
}

func runNl(c *utility.Call) error {
	n, err := newNumberer(c)
	if err != nil {
		return err
	}
	return mapLines(c, '\n', func(out []byte, lines *utility.Lines) (_ []byte, err error) {
		line := lines.Bytes()
		if n.beginsSection(line) {
			return append(out, '\n'), nil
		}
		numbered, err := n.wantsNumber(line)
		if numbered {
			out, err = n.appendNumber(out)
		} else if err == nil {
			out, err = pad(c, out, int(n.width)+len(n.separator))
		}
		return append(append(out, line...), '\n'), err
	})
}

func (n *numberer) beginsSection(line []byte) bool {
	times := len(line) / cmp.Or(len(n.delimiter), math.MaxInt)
	if times == 0 || times > len(n.sections) || string(line) != strings.Repeat(n.delimiter, times) {
		return false
	}
	if n.section = times - 1; n.restarts {
		n.next, n.overflowed = n.first, false
	}
	return true
}

func (n *numberer) wantsNumber(line []byte) (bool, error) {
	switch s := n.sections[n.section]; s.style {
	case 'a':
		if n.blanks++; len(line) > 0 || n.blanks == n.blankGroup {
			n.blanks = 0
		}
		return n.blanks == 0, nil
	case 't':
		return len(line) > 0, nil
	case 'p':
		return s.pattern.Match(ere.View(line)), s.pattern.Err()
	}
	return false, nil
}

func (n *numberer) appendNumber(out []byte) (_ []byte, err error) {
	if n.overflowed {
		return nil, errors.New("line number overflow")
	}
	var buffer [20]byte
	digits := strconv.AppendInt(buffer[:0], n.next, 10)
	room := int(n.width) - len(digits)
	switch n.format {
	case "ln":
		out, err = pad(n.c, append(out, digits...), room)
	case "rz":
		if digits[0] == '-' {
			out, digits = append(out, '-'), digits[1:]
		}
		out, err = repeat(n.c, out, '0', room)
		out = append(out, digits...)
	default:
		out, err = pad(n.c, out, room)
		out = append(out, digits...)
	}
	n.overflowed = n.next+n.step < n.next != (n.step < 0)
	n.next += n.step
	return append(out, n.separator...), err
}
