package builtins

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/stdlib/internal/shell"
)

// Bash prints C's long double, which rounds differently from a float64. This is that of x86.
const (
	longMantissa    = 64
	longMaxExponent = 16384
	longMinExponent = -16445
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

// cutSign removes what may stand before the digits of a number in C.
func cutSign(text string) (rest string, negative bool) {
	if text = strings.TrimLeft(text, cSpaces); text != "" && (text[0] == '-' || text[0] == '+') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

// countDigits gives how many digits of a base a text starts with.
func countDigits(text string, base int) int {
	for i := range len(text) {
		c := text[i]
		if (c < '0' || int(c-'0') >= min(base, 10)) && (base != 16 || c|0x20 < 'a' || c|0x20 > 'f') {
			return i
		}
	}
	return len(text)
}

func hasHexPrefix(text string) bool { return len(text) > 2 && text[0] == '0' && text[1]|0x20 == 'x' }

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
	case arg[0] == '0' && countDigits(arg, 10) > 1:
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
	digits, negative := cutSign(arg)
	base := 10
	if hasHexPrefix(digits) {
		digits, base = digits[2:], 16
	} else if strings.HasPrefix(digits, "0") {
		base = 8
	}
	count := countDigits(digits, base)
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

// float takes an argument as strtold would. The magnitude is nil for what is not a number.
func (f *formatter) float() (magnitude *big.Float, negative bool) {
	arg, x := f.take(), new(big.Float).SetPrec(longMantissa)
	if code, ok := f.characterCode(arg); ok {
		return x.SetInt64(code), false
	}
	if f.c.IsZsh() {
		n := f.calculate(arg).Float()
		if math.IsNaN(n) {
			return nil, false
		}
		return x.SetFloat64(math.Abs(n)), math.Signbit(n)
	}
	text, negative := cutSign(arg)
	switch lower := strings.ToLower(text); {
	case strings.HasPrefix(lower, "inf"):
		f.judge(arg, lower == "inf" || lower == "infinity", true)
		return x.SetInf(false), negative
	case strings.HasPrefix(lower, "nan"):
		f.judge(arg, lower == "nan", true)
		return nil, negative
	}
	number := text[:floatLength(text)]
	if number == "" {
		f.judge(arg, false, true)
		return x, false
	}
	_, _, err := x.Parse(number, 0)
	exponent := x.MantExp(nil)
	inRange := err == nil && !x.IsInf() && longMinExponent <= exponent && exponent <= longMaxExponent
	f.judge(arg, number == text, inRange)
	switch {
	case inRange:
		return x, negative
	case strings.Contains(number, "-"), err == nil && exponent < 0:
		return new(big.Float), negative
	}
	return x.SetInf(false), negative
}

// floatLength gives the length of the decimal or hexadecimal number that a text starts with.
func floatLength(text string) int {
	start, base, marker := 0, 10, byte('e')
	if hasHexPrefix(text) && countDigits(strings.TrimPrefix(text[2:], "."), 16) > 0 {
		start, base, marker = 2, 16, 'p'
	}
	end := start + countDigits(text[start:], base)
	if strings.HasPrefix(text[end:], ".") {
		end += 1 + countDigits(text[end+1:], base)
	}
	if mantissa := text[start:end]; mantissa == "" || mantissa == "." {
		return 0
	}
	if end+1 < len(text) && text[end]|0x20 == marker {
		first := end + 1
		if text[first] == '-' || text[first] == '+' {
			first++
		}
		if n := countDigits(text[first:], 10); n > 0 {
			return first + n
		}
	}
	return end
}

func (f *formatter) formatFloat(d *directive) error {
	if err := f.reserveDigits(d); err != nil {
		return err
	}
	x, negative := f.float()
	prefix, text, finite := d.sign(negative), "nan", x != nil && !x.IsInf()
	switch {
	case x == nil:
	case !finite:
		text = "inf"
	case d.verb|0x20 == 'a':
		prefix, text = prefix+"0x", hexFloat(x, d)
	default:
		text = decimalFloat(x, d)
	}
	if d.verb < 'a' {
		prefix, text = strings.ToUpper(prefix), strings.ToUpper(text)
	}
	return f.pad(d, prefix, text, finite && d.has('0'))
}

func decimalFloat(x *big.Float, d *directive) string {
	form, precision := d.verb|0x20, d.precision
	if precision < 0 {
		precision = 6
	}
	general := form == 'g'
	if general {
		form, precision = 'e', max(precision, 1)-1
		_, power, _ := strings.Cut(x.Text('e', precision), "e")
		if n, _ := strconv.Atoi(power); -4 <= n && n <= precision {
			form, precision = 'f', precision-n
		}
	}
	mantissa, power, scaled := strings.Cut(x.Text(form, precision), "e")
	switch {
	case d.has('#') && precision == 0:
		mantissa += "."
	case general && !d.has('#') && precision > 0:
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if scaled {
		return mantissa + "e" + power
	}
	return mantissa
}

// hexFloat puts four bits before the point, as the GNU C library does for a long double.
func hexFloat(x *big.Float, d *directive) string {
	digits, power := "0", 0
	if x.Sign() != 0 {
		exponent := x.MantExp(x)
		if d.precision >= 0 {
			x.SetPrec(uint(min(4*(d.precision+1), longMantissa)))
		}
		if bits, _ := x.SetMantExp(x, longMantissa).Int(nil); bits.BitLen() > longMantissa { // rounding has carried
			digits, power = "1", exponent
		} else {
			digits, power = strings.TrimRight(bits.Text(16), "0"), exponent-4
		}
	}
	fraction := digits[1:] + strings.Repeat("0", max(d.precision-len(digits)+1, 0))
	if fraction != "" || d.has('#') {
		fraction = "." + fraction
	}
	return fmt.Sprintf("%s%sp%+d", digits[:1], fraction, power)
}
