package builtins

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/stdlib/internal/cnumber"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// characterCode gives the value of an argument such as 'a.
func (f *formatter) characterCode(arg string) (int64, bool) {
	switch {
	case arg == "" || arg[0] != '\'' && arg[0] != '"':
		return 0, false
	case len(arg) == 1:
		return 0, true
	}
	if r, size := utf8.DecodeRuneInString(arg[1:]); size > 1 && !f.c.CountsBytes() {
		return int64(r), true
	}
	return int64(arg[1]), true
}

// judge reports an argument that is not wholly a number, or is too large. What could be read of it still counts.
func (f *formatter) judge(arg string, whole, inRange bool) {
	kind := ""
	switch {
	case arg == "", whole && inRange:
		return
	case whole:
		f.c.Complain(shell.Faultf("warning: %s: Numerical result out of range", arg))
		return
	case strings.HasPrefix(arg, "0x"):
		kind = "hex "
	case arg[0] == '0' && cnumber.CountDigits(arg, 10) > 1:
		kind = "octal "
	}
	f.c.Complain(shell.Faultf("%s: invalid %snumber", arg, kind))
	f.failed = true
}

// integer takes an argument as strtoimax or strtoumax would, and gives its bits.
func (f *formatter) integer(signed bool) int64 {
	arg := f.take()
	if code, ok := f.characterCode(arg); ok {
		return code
	}
	if f.c.IsZsh() {
		return f.calculate(arg).Int()
	}
	digits, negative := cnumber.CutSign(arg)
	base := 10
	if cnumber.HasHexPrefix(digits) {
		digits, base = digits[2:], 16
	} else if strings.HasPrefix(digits, "0") {
		base = 8
	}
	count := cnumber.CountDigits(digits, base)
	n, err := strconv.ParseUint(digits[:count], base, 64)
	highest := uint64(math.MaxUint64)
	if signed {
		if highest = math.MaxInt64; negative {
			highest++
		}
	}
	inRange := err == nil && n <= highest
	f.judge(arg, count > 0 && count == len(digits), inRange)
	if n = min(n, highest); negative && (signed || inRange) {
		n = -n
	}
	return int64(n)
}

func (d *directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has('+'):
		return "+"
	case d.has(' '):
		return " "
	}
	return ""
}

// reserveDigits asks for a precision's worth of digits, which are copied on their way out.
func (f *formatter) reserveDigits(d *directive) error {
	const copies = 4
	return f.c.Host.Budget().Reserve(copies * max(d.precision, 0))
}

func (f *formatter) formatInteger(d *directive) error {
	if err := f.reserveDigits(d); err != nil {
		return err
	}
	signed := d.verb == 'd' || d.verb == 'i'
	n, base, prefix := uint64(f.integer(signed)), 10, ""
	switch d.verb {
	case 'd', 'i':
		if prefix = d.sign(int64(n) < 0); prefix == "-" {
			n = -n
		}
	case 'o':
		base = 8
	case 'x', 'X':
		if base = 16; d.has('#') && n != 0 {
			prefix = "0" + string(d.verb)
		}
	}
	digits := strconv.FormatUint(n, base)
	if d.verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	if d.precision >= 0 {
		digits = strings.TrimPrefix(digits, "0")
		digits = strings.Repeat("0", max(d.precision-len(digits), 0)) + digits
	}
	if base == 8 && d.has('#') && !strings.HasPrefix(digits, "0") {
		digits = "0" + digits
	}
	return f.pad(d, prefix, digits, d.has('0') && d.precision < 0)
}

// float takes an argument as strtold would.
func (f *formatter) float() cnumber.Float {
	arg := f.take()
	if code, ok := f.characterCode(arg); ok {
		return cnumber.FloatOf(float64(code))
	}
	if f.c.IsZsh() {
		return cnumber.FloatOf(f.calculate(arg).Float())
	}
	x, size, inRange := cnumber.ParseFloat(arg)
	f.judge(arg, size == len(arg), inRange)
	return x
}

func (f *formatter) formatFloat(d *directive) error {
	if err := f.reserveDigits(d); err != nil {
		return err
	}
	x := f.float()
	prefix, digits := x.Format(d.verb, d.precision, d.has('#'))
	return f.pad(d, d.sign(x.Signbit())+prefix, digits, x.IsFinite() && d.has('0'))
}
