package builtins

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/shell/arith"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/cnumber"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func zshPrintf(c *shell.Invocation) error {
	var given options
	if len(c.Args) > 0 && (strings.HasPrefix(c.Args[0], "-v") || c.Args[0] == "--") { // any other word is a format
		var err error
		if given, err = takeOptions(c, "?v:"); err != nil {
			return err
		}
	}
	if len(c.Args) == 0 {
		return tooFew()
	}
	return printFormatted(c, given, c.Args[0], c.Args[1:])
}

// printFormatted uses a format until the arguments run out. An array that -v names gets an element for each use.
func printFormatted(c *shell.Invocation, given options, format string, args []string) (err error) {
	f := formatter{c: c, args: args, out: make([]byte, 0, 64)}
	toArray, streams := c.Attributed(given['v']).Is(shell.Indexed), !given.hasAny("vz")
	var uses []string
	for again := true; again; {
		f.round, f.reached = f.args, 0
		switch err = f.format(format); {
		case toArray:
			uses, f.out = append(uses, string(f.out)), f.out[:0]
		case err == nil && streams && len(f.out) > printfBlock:
			err, f.out = deliver(c, given, string(f.out)), f.out[:0]
		}
		if f.reached > 0 {
			f.args = f.round[f.reached:]
		}
		again = err == nil && !f.stopped && !given.has('r') && 0 < len(f.args) && len(f.args) < len(f.round)
	}
	switch err = cmp.Or(f.ending, err); {
	case onlyEnding(err) != nil:
	case toArray:
		err = cmp.Or(c.SetValues(given['v'], uses...), err)
	case len(f.out) > 0 || !streams:
		err = cmp.Or(deliver(c, given, string(f.out)), err)
	}
	if err == nil && f.failed {
		return shell.Status(1)
	}
	return err
}

// calculate gives the value of an argument, or 0 for a bad one.
func (f *formatter) calculate(arg string) arith.Number {
	if n, ok := arith.Decimal(arg); ok {
		return arith.Int(n)
	}
	result, err := f.c.Calculate(arg)
	if shell.Ends(err) {
		f.ending, f.stopped = err, true
	} else if err != nil {
		f.c.Warn("%v", err)
		f.failed = true
	}
	return result.Number
}

// numbered follows the n$ that a text may start with, so that the next argument is that one.
func (f *formatter) numbered(text string) (rest string, err error) {
	count := cnumber.CountDigits(text, 10)
	if count == 0 || text[0] == '0' || !strings.HasPrefix(text[count:], "$") {
		return text, nil
	}
	n, err := strconv.Atoi(text[:count])
	if err != nil || n > len(f.round) {
		return "", shell.Faultf("%s: argument specifier out of range", text[:count])
	}
	f.args, f.reached = f.round[n-1:], max(f.reached, n)
	return text[count+1:], nil
}

// sizeInZsh is size where a star may number its argument.
func (f *formatter) sizeInZsh(text string) (n int, rest string, err error) {
	if !strings.HasPrefix(text, "*") {
		n, rest = f.size(text)
		return n, rest, nil
	}
	args := f.args
	if rest, err = f.numbered(text[1:]); err != nil {
		return 0, "", err
	}
	if n, _ = f.size("*"); rest != text[1:] {
		f.args = args
	}
	return n, rest, nil
}

func (f *formatter) parseInZsh(text string) (d directive, rest string, err error) {
	if text, err = f.numbered(text); err != nil {
		return d, "", err
	}
	rest = strings.TrimLeft(text, "#'-+ 0")
	d.flags, d.precision = text[:len(text)-len(rest)], -1
	if d.width, rest, err = f.sizeInZsh(rest); d.width < 0 {
		d.width, d.flags = -d.width, d.flags+"-"
	}
	if after, ok := strings.CutPrefix(rest, "."); ok {
		d.precision, rest, err = f.sizeInZsh(after)
	}
	if strings.IndexAny(rest, "hlL") == 0 {
		rest = rest[1:]
	}
	return d, rest, err
}

func (f *formatter) convertInZsh(format string) (int, error) {
	d, rest, err := f.parseInZsh(format[1:])
	if err != nil {
		return 0, err
	}
	size := min(len(format)-len(rest)+1, len(format))
	switch d.verb = (rest + " ")[0]; d.verb {
	case 's':
		return size, f.formatCharacters(&d, f.take())
	case 'd', 'i', 'o', 'u', 'x', 'X':
		return size, f.formatInteger(&d)
	case 'f', 'e', 'E', 'g', 'G':
		return size, f.formatFloat(&d)
	case 'c':
		return size, f.pad(&d, "", (f.take() + "\x00")[:1], false)
	case 'b':
		var text []byte
		text, f.stopped = quote.AppendZshDecoded(nil, f.take(), quote.Stops)
		return size, f.formatCharacters(&d, string(text))
	case 'q':
		return size, f.formatText(&d, quote.ZshBackslashed(f.take(), f.c.Options.Has(shell.ExtendedGlob)))
	case 'n':
		if name := f.take(); name != "" {
			return size, f.assign(name, strconv.Itoa(len(f.out)-f.start))
		}
		return size, nil
	}
	return 0, shell.Faultf("%s: invalid directive", format[:size])
}

// formatCharacters is formatText with a width and a precision that count characters.
func (f *formatter) formatCharacters(d *directive, text string) error {
	if d.precision >= 0 {
		text = f.c.Substring(text, 0, int64(d.precision))
	}
	if d.width > 0 {
		d.width += len(text) - f.c.Length(text)
	}
	return f.pad(d, "", text, false)
}
