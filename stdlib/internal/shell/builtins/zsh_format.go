package builtins

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func zformat(c *shell.Invocation) error {
	if err := countArguments(c, 3, math.MaxInt); err != nil {
		return err
	}
	mode, name, layout, specs := c.Args[0], c.Args[1], c.Args[2], c.Args[3:]
	switch mode {
	case "-a":
		return c.SetValues(name, alignPairs(c, layout, specs)...)
	case "-f", "-F":
	default:
		return shell.Faultf("invalid option: %s", mode)
	}
	f := specFormatter{Invocation: c, rest: layout, values: map[byte]string{'%': "%", ')': ")"}, testsLength: mode == "-F"}
	for _, spec := range specs {
		if len(spec) < 2 || spec[1] != ':' || strings.IndexByte("-.0123456789", spec[0]) >= 0 {
			return shell.Faultf("invalid argument: %s", spec)
		}
		f.values[spec[0]] = spec[2:]
	}
	text, err := f.until("", 0)
	if err != nil {
		return err
	}
	return assignNamed(c, name, text)
}

// alignPairs lines up the separator in each left:right.
func alignPairs(c *shell.Invocation, separator string, specs []string) []string {
	lefts, rights, width := make([]string, len(specs)), make([]string, len(specs)), 0
	for i, spec := range specs {
		var left strings.Builder
		for ; spec != "" && spec[0] != ':'; spec = spec[1:] {
			if spec[0] == '\\' && len(spec) > 1 {
				spec = spec[1:]
			}
			left.WriteByte(spec[0])
		}
		if lefts[i], rights[i] = left.String(), strings.TrimPrefix(spec, ":"); rights[i] != "" {
			width = max(width, c.Length(lefts[i]))
		}
	}
	for i, right := range rights {
		if right != "" {
			lefts[i] += strings.Repeat(" ", width-c.Length(lefts[i])) + separator + right
		}
	}
	return lefts
}

type specFormatter struct {
	*shell.Invocation
	rest        string
	values      map[byte]string
	testsLength bool // in %(x.yes.no), and not the value as arithmetic
}

// until expands the format as far as a character, which it takes too.
func (f *specFormatter) until(end string, depth int) (string, error) {
	const deepest = 1000
	if depth > deepest {
		return "", shell.Faultf("format nested too deeply")
	}
	var out strings.Builder
	for f.rest != "" {
		text := f.next()
		if text == end {
			break
		}
		if text == "%" {
			var err error
			if text, err = f.sequence(depth); err != nil {
				return "", err
			}
		}
		out.WriteString(text)
	}
	return out.String(), nil
}

func (f *specFormatter) next() string {
	text := f.rest[:min(1, len(f.rest))]
	f.rest = f.rest[len(text):]
	return text
}

func (f *specFormatter) take(prefix string) (found bool) {
	f.rest, found = strings.CutPrefix(f.rest, prefix)
	return found
}

// number gives -1 if there is none.
func (f *specFormatter) number() int {
	digits := f.rest[:len(f.rest)-len(strings.TrimLeft(f.rest, "0123456789"))]
	f.rest = f.rest[len(digits):]
	n, _ := strconv.Atoi(cmp.Or(digits, "-1")) // one that is too large gives the largest
	return n
}

// sequence expands what follows a percent sign.
func (f *specFormatter) sequence(depth int) (string, error) {
	start := f.rest
	negative, width, most := f.take("-"), f.number(), -1
	if f.take("(") {
		negative = f.take("-") || negative
		return f.choice(max(width, f.number(), 0), negative, depth)
	}
	if f.take(".") {
		most = f.number()
	}
	text, known := f.values[(f.next() + "\x00")[0]]
	if !known {
		return "%" + start[:len(start)-len(f.rest)], nil
	}
	if most >= 0 {
		text = text[:min(most, len(text))]
	}
	if err := f.Host.Budget().Reserve(max(width, 0)); err != nil {
		return "", err
	}
	padding := strings.Repeat(" ", max(width-len(text), 0))
	if negative {
		return padding + text, nil
	}
	return text + padding, nil
}

func (f *specFormatter) choice(n int, negative bool, depth int) (string, error) {
	text := f.values[(f.next() + "\x00")[0]]
	holds := text != "" && len(text) > n != negative
	if !f.testsLength {
		value, err := f.Arithmetic(cmp.Or(text, "0"))
		if err != nil {
			return "", err
		}
		if negative {
			n = -n
		}
		holds = value == int64(n)
	}
	yes, err := f.until(f.next(), depth+1)
	no, noErr := f.until(")", depth+1)
	if holds {
		return yes, cmp.Or(err, noErr)
	}
	return no, cmp.Or(err, noErr)
}
