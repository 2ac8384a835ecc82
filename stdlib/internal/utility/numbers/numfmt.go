package numbers

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
	"github.com/ish-lang/ish/stdlib/internal/utility/fieldlist"
)

func numfmt() *utility.Utility {
	return &utility.Utility{
		Name: "numfmt", Effects: effect.Pure,
		Flags: "d|delimiter= field= format= from= from-unit= grouping header[=] invalid= padding= round= suffix= " +
			"to= to-unit= z|zero-terminated",
		Run: runNumfmt,
	}
}

// A reformatter rewrites the numbers in some fields of each line.
type reformatter struct {
	scaler
	fields            fieldlist.List
	delimiter         string // empty for blanks
	suffix, onInvalid string
	before, after     string
	padding           int // negative for on the right; 0 to keep the width of a field
	headerLines       int
}

func newReformatter(c *utility.Call) (*reformatter, error) {
	r := &reformatter{
		scaler: scaler{c: c, from: "none", to: "none", rounding: "from-zero", fromUnit: 1, toUnit: 1, precision: -1},
		fields: fieldlist.List{{Start: 0, End: 1}}, onInvalid: "abort", suffix: c.Value("suffix"),
	}
	for _, f := range c.Flags {
		if err := r.apply(f); err != nil {
			return nil, err
		}
	}
	switch {
	case c.Has("grouping") && c.Has("format"):
		return nil, errors.New("--grouping cannot be combined with --format")
	case c.Has("grouping") && r.to != "none":
		return nil, errors.New("grouping cannot be combined with --to")
	case c.Has("format"):
		return r, r.applyFormat(c.Value("format"))
	}
	return r, format{width: max(r.padding, -r.padding)}.reserve(c)
}

func (r *reformatter) apply(f utility.Flag) (err error) {
	switch c := r.c; f.Name {
	case "from":
		r.from, err = c.Choose("--from", f.Value, "none", "auto", "si", "iec", "iec-i")
	case "to":
		r.to, err = c.Choose("--to", f.Value, "none", "si", "iec", "iec-i")
	case "round":
		r.rounding, err = c.Choose("--round", f.Value, "up", "down", "from-zero", "towards-zero", "nearest")
	case "invalid":
		r.onInvalid, err = c.Choose("--invalid", f.Value, "abort", "fail", "warn", "ignore")
	case "from-unit":
		r.fromUnit, err = parseUnit(c, f.Value)
	case "to-unit":
		r.toUnit, err = parseUnit(c, f.Value)
	case "field":
		if f.Value == "-" {
			f.Value = "1-"
		}
		r.fields, err = fieldlist.Parse(c, f.Value, fieldlist.Fields)
	case "d":
		if r.delimiter = cmp.Or(f.Value, "\x00"); len(f.Value) > 1 {
			return errors.New("the delimiter must be a single character")
		}
	case "padding":
		n, err := strconv.ParseInt(f.Value, 10, 32)
		if r.padding = int(n); err != nil || n == 0 {
			return fmt.Errorf("invalid padding value %s", c.QuoteValue(f.Value))
		}
	case "header":
		if r.headerLines = position(cmp.Or(f.Value, "1")); r.headerLines == 0 {
			return fmt.Errorf("invalid header value %s", c.QuoteValue(f.Value))
		}
	}
	return err
}

// parseUnit reads a size in which K is 1000, and Ki is 1024.
func parseUnit(c *utility.Call, text string) (int64, error) {
	spelt := text
	if _, unit := cutDigits(text); unit != "" {
		spelt += "B"
	}
	if n, err := c.Size(spelt); err == nil && n > 0 {
		return n, nil
	}
	return 0, fmt.Errorf("invalid unit size: %s", c.QuoteValue(text))
}

func (r *reformatter) applyFormat(text string) error {
	f, err := parseFormat(r.c, text)
	switch {
	case err != nil:
		return err
	case f.verb != 'f' || f.has("#"):
		return fmt.Errorf("invalid format %s, directive must be %%[0]['][-][N][.][N]f", r.c.QuoteValue(text))
	case f.width == 0:
	case f.has("-"):
		r.padding = -f.width
	case f.has("0"):
		r.zeroPadding = f.width
	default:
		r.padding = f.width
	}
	r.before, r.after, r.precision = f.before, f.after, f.precision
	return format{width: max(r.padding, -r.padding)}.reserve(r.c)
}

func runNumfmt(c *utility.Call) error {
	r, err := newReformatter(c)
	if err != nil {
		return err
	}
	end := byte('\n')
	if c.Has("z") {
		end = 0
	}
	if len(c.Operands) > 0 {
		for i := 0; i < len(c.Operands) && r.printLine(c.Operands[i]); i++ {
			c.Printf("%c", end)
		}
		return nil
	}
	lines := c.Lines(c.Stdin, end)
	for n := 0; lines.Scan(); n++ {
		if n < r.headerLines {
			c.Printf("%s", lines.Bytes())
		} else if !r.printLine(lines.Text()) {
			return nil
		}
		if lines.Terminated() {
			c.Printf("%c", end)
		}
	}
	return lines.Err()
}

// printLine reports whether to go on.
func (r *reformatter) printLine(line string) bool {
	const blanks, statusInvalid = " \t\n", 2
	for i := 0; ; i++ {
		size := strings.Index(line, r.delimiter)
		if r.delimiter == "" {
			word := strings.TrimLeft(line, blanks)
			if size = strings.IndexAny(word, blanks); size >= 0 {
				size += len(line) - len(word)
			}
		}
		if size < 0 {
			size = len(line)
		}
		field, err := r.convertField(line[:size], i)
		if err != nil && (r.onInvalid != "ignore" || utility.Ends(err)) {
			if r.c.Warn("%v", err); r.onInvalid != "warn" {
				r.c.Status = statusInvalid
			}
			if r.onInvalid == "abort" || utility.Ends(err) {
				return false
			}
		}
		if r.c.Printf("%s", field); size == len(line) {
			return true
		}
		r.c.Printf("%s", cmp.Or(r.delimiter, " "))
		line = line[size+1:]
	}
}

// convertField gives the field as it was, if it fails.
func (r *reformatter) convertField(field string, index int) (string, error) {
	if !r.fields.Has(index) {
		return field, nil
	}
	if len(field) > len(r.suffix) {
		field = strings.TrimSuffix(field, r.suffix)
	}
	number, padding := strings.TrimLeft(field, " \t"), r.padding
	if padding == 0 && r.delimiter == "" && (index > 0 || number != field) {
		padding = len(field)
	}
	text, err := r.convert(number)
	if err != nil {
		return field, err
	}
	return r.before + justify(text+r.suffix, max(padding, -padding), padding < 0) + r.after, r.c.Budget.Step(1)
}
