package builtins

import (
	"bytes"
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"

	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/stdlib/internal/cnumber"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// printfBlock is how much output may gather before it is written.
const printfBlock = 64 << 10

// A formatter is one run of printf.
type formatter struct {
	c       *shell.Invocation
	args    []string
	out     []byte
	start   int  // where in out this use of the format began
	failed  bool // an argument was not a number
	stopped bool // by \c

	// In Zsh a directive may number its argument, among those of this use of the format.
	round   []string
	reached int   // the highest such number
	ending  error // what has ended the run within an argument's arithmetic
}

// A directive is one conversion of a format.
type directive struct {
	flags     string
	width     int
	precision int // negative if there is none
	verb      byte
}

func (d *directive) has(flag byte) bool { return strings.IndexByte(d.flags, flag) >= 0 }

func printf(c *shell.Invocation) error {
	given, err := takeOptions(c, "v:")
	if err != nil {
		return err
	}
	name, assigns := given['v']
	if _, _, ok := shell.SplitReference(name); assigns && !ok {
		return shell.Misuse("`%s': not a valid identifier", name)
	}
	if len(c.Args) == 0 {
		return usage(c, "[-v var] format [arguments]")
	}
	f := formatter{c: c, args: c.Args[1:], out: make([]byte, 0, 64)}
	for again := true; again; {
		before := len(f.args)
		if err = f.format(c.Args[0]); err == nil && !assigns && len(f.out) > printfBlock {
			err, f.out = c.Print(string(f.out)), f.out[:0]
		}
		again = err == nil && !f.stopped && 0 < len(f.args) && len(f.args) < before
	}
	switch {
	case onlyEnding(err) != nil:
	case assigns:
		text, _, _ := bytes.Cut(f.out, []byte{0}) // no variable holds a NUL
		err = cmp.Or(f.assign(name, string(text)), err)
	case len(f.out) > 0:
		err = cmp.Or(c.Print(string(f.out)), err)
	}
	if err == nil && f.failed {
		return shell.Status(1)
	}
	return err
}

func (f *formatter) assign(reference, text string) error {
	ref, err := f.c.Locate(reference)
	if err != nil {
		return err
	}
	return ref.Set(text)
}

// take gives the next argument, or "" when they have run out.
func (f *formatter) take() (arg string) {
	if len(f.args) > 0 {
		arg, f.args = f.args[0], f.args[1:]
	}
	return arg
}

// format goes through the format once.
func (f *formatter) format(format string) (err error) {
	if err := f.c.Host.Budget().Reserve(len(format)); err != nil {
		return err
	}
	for f.start = len(f.out); format != "" && err == nil && !f.stopped; {
		size := 1
		switch {
		case format[0] == '\\' && f.c.IsZsh():
			f.out, size, f.stopped = quote.AppendZshEscape(f.out, format, quote.BareOctal|quote.Stops)
		case format[0] == '\\':
			f.out, size, _ = quote.AppendEscape(f.out, format, quote.Format)
		case format[0] != '%':
			f.out = append(f.out, format[0])
		case strings.HasPrefix(format, "%%"):
			f.out, size = append(f.out, '%'), 2
		case f.c.IsZsh():
			size, err = f.convertInZsh(format)
		default:
			size, err = f.convert(format)
		}
		format = format[size:]
	}
	return err
}

// convert carries out the directive that a format starts with, and gives its size.
func (f *formatter) convert(format string) (int, error) {
	d, rest := f.parse(format[1:])
	if rest == "" {
		return 0, shell.Faultf("`%s': missing format character", format)
	}
	size := len(format) - len(rest) + 1
	switch d.verb = rest[0]; d.verb {
	case 's':
		return size, f.formatText(&d, f.take())
	case 'd', 'i', 'o', 'u', 'x', 'X':
		return size, f.formatInteger(&d)
	case 'f', 'F', 'e', 'E', 'g', 'G', 'a', 'A':
		return size, f.formatFloat(&d)
	case 'c':
		return size, f.pad(&d, "", (f.take() + "\x00")[:1], false)
	case 'b':
		var text []byte
		text, f.stopped = quote.AppendDecoded(nil, f.take(), quote.Argument)
		return size, f.formatText(&d, string(text))
	case 'q':
		return size, f.formatText(&d, quote.Backslash(f.take()))
	case 'Q':
		return size, f.pad(&d, "", quote.Backslash(d.truncate(f.take())), false)
	case 'n':
		if name := f.take(); name != "" {
			return size, f.assign(name, strconv.Itoa(len(f.out)-f.start))
		}
		return size, nil
	case '(':
		if end := closingParenthesis(rest); end > 0 && strings.HasPrefix(rest[end:], ")T") {
			return size + end + 1, f.formatTime(&d, rest[1:end])
		}
		f.c.Complain(shell.Faultf("warning: `%s': invalid time format specification", rest))
		f.out = append(f.out, '%')
		return 1, nil
	}
	return 0, shell.Faultf("`%s': invalid format character", rest[:1])
}

// parse reads what stands between % and the letter of a conversion.
func (f *formatter) parse(text string) (d directive, rest string) {
	if d.precision = -1; text == "" || text[0] == 's' || text[0] == 'd' {
		return d, text
	}
	rest = strings.TrimLeft(text, "#'-+ 0")
	d.flags = text[:len(text)-len(rest)]
	if d.width, rest = f.size(rest); d.width < 0 {
		d.width, d.flags = -d.width, d.flags+"-"
	}
	if after, ok := strings.CutPrefix(rest, "."); ok {
		d.precision, rest = f.size(after)
	}
	return d, strings.TrimLeft(rest, "hjlLtz")
}

// size reads a width or a precision, which C keeps in 32 bits.
func (f *formatter) size(text string) (n int, rest string) {
	if rest, ok := strings.CutPrefix(text, "*"); ok {
		return int(min(max(f.integer(true), -math.MaxInt32), math.MaxInt32)), rest
	}
	count := cnumber.CountDigits(text, 10)
	if count > 0 {
		size, _ := strconv.ParseInt(text[:count], 10, 32) // one that is too large becomes the largest
		n = int(size)
	}
	return n, text[count:]
}

func (d *directive) truncate(text string) string {
	if 0 <= d.precision && d.precision < len(text) {
		return text[:d.precision]
	}
	return text
}

func (f *formatter) formatText(d *directive, text string) error {
	return f.pad(d, "", d.truncate(text), false)
}

// pad appends a field, filled to its width with spaces, or with zeros between its prefix and its text.
func (f *formatter) pad(d *directive, prefix, text string, zeros bool) error {
	gap := max(d.width-len(prefix)-len(text), 0)
	if err := f.c.Host.Budget().Reserve(gap + len(text)); err != nil {
		return err
	}
	f.out = slices.Grow(f.out, len(prefix)+gap+len(text))
	switch {
	case d.has('-'):
		f.out = appendRepeated(append(append(f.out, prefix...), text...), ' ', gap)
	case zeros:
		f.out = append(appendRepeated(append(f.out, prefix...), '0', gap), text...)
	default:
		f.out = append(append(appendRepeated(f.out, ' ', gap), prefix...), text...)
	}
	return nil
}

func appendRepeated(to []byte, b byte, count int) []byte {
	for range count {
		to = append(to, b)
	}
	return to
}

// closingParenthesis finds the match of the parenthesis that a text starts with, or gives -1.
func closingParenthesis(text string) int {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

func (f *formatter) formatTime(d *directive, layout string) error {
	const now, started = -1, -2
	seconds := int64(now)
	if len(f.args) > 0 {
		seconds = f.integer(true)
	}
	moment := time.Unix(seconds, 0)
	switch seconds {
	case now:
		moment = f.c.Now()
	case started:
		moment = f.c.Started()
	}
	name, isSet := f.c.Lookup("TZ")
	zone, err := f.c.Host.ZoneOf(name, isSet && f.c.Declared("TZ").Is(shell.Exported))
	if err != nil {
		if shell.Ends(err) {
			return err
		}
		zone = time.UTC // as the C library has it
	}
	return f.formatText(d, strftime.Format(cmp.Or(layout, "%X"), moment.In(zone)))
}
