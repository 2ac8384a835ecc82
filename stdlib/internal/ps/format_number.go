package ps

import (
	"cmp"
	"math"
	"strconv"
	"strings"
)

// A numeral is a number as decimal digits: 0.digits times ten to the power of point.
type numeral struct {
	negative  bool
	digits    string // with no zero at either end
	point     int
	keepsSign bool // when it is zero, as a floating-point number does
	toEven    bool // where it is halfway between two roundings, and otherwise away from zero
}

// allDigits is enough to spell any double exactly.
const allDigits = 770

// numeralOf spells a finite number. One with a floating point is rounded to so many digits.
func numeralOf(n Value, precision int) numeral {
	text, exponent := "", 0
	if rankOf(n) == doubleRank {
		mantissa, power, _ := strings.Cut(strconv.FormatFloat(floatOf(n), 'e', precision-1, 64), "e")
		text = mantissa
		exponent, _ = strconv.Atoi(power) // it was just printed
	} else {
		text = numberText(n, false)
	}
	text, negative := strings.CutPrefix(text, "-")
	whole, fraction, _ := strings.Cut(text, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	spelled := numeral{negative, digits, len(digits) - len(fraction) + exponent, rankOf(n) == doubleRank, precision == allDigits && rankOf(n) == doubleRank}
	return spelled.round(len(digits))
}

// round keeps so many digits.
func (n numeral) round(keep int) numeral {
	if keep < len(n.digits) {
		up := keep >= 0 && n.digits[keep] >= '5'
		if up && n.toEven && n.digits[keep:] == "5" {
			up = keep > 0 && n.digits[keep-1]%2 == 1
		}
		n.digits = n.digits[:max(keep, 0)]
		if kept := strings.TrimRight(n.digits, "9"); up && kept == "" {
			n.digits, n.point = "1", n.point+1
		} else if up {
			n.digits = kept[:len(kept)-1] + string(kept[len(kept)-1]+1)
		}
	}
	if n.digits = strings.TrimRight(n.digits, "0"); n.digits == "" {
		n.point, n.negative = 0, n.negative && n.keepsSign
	}
	return n
}

// between gives the digits from one place up to another, with zeros where it has none.
func (n numeral) between(from, to int) string {
	digits := make([]byte, 0, max(0, to-from))
	for i := from; i < to; i++ {
		if 0 <= i && i < len(n.digits) {
			digits = append(digits, n.digits[i])
		} else {
			digits = append(digits, '0')
		}
	}
	return string(digits)
}

func (n numeral) sign() string {
	if n.negative {
		return "-"
	}
	return ""
}

// fixed spells a numeral that has been rounded to so many places, without its sign.
func (n numeral) fixed(places int, grouped bool) string {
	text := cmp.Or(n.between(0, n.point), "0")
	if grouped {
		var groups []string
		for from, to := 0, (len(text)-1)%3+1; to <= len(text); from, to = to, to+3 {
			groups = append(groups, text[from:to])
		}
		text = strings.Join(groups, ",")
	}
	if places > 0 {
		text += "." + n.between(n.point, n.point+places)
	}
	return text
}

func (n numeral) scientific(places int, letter byte, powerDigits int) string {
	power := 0
	if n.digits != "" {
		power = n.point - 1
	}
	n.point = 1
	return n.fixed(places, false) + string(letter) + powerText(power, powerDigits, "+")
}

func powerText(power, digits int, plus string) string {
	if power < 0 {
		return "-" + zeroPadded(strconv.Itoa(-power), digits)
	}
	return plus + zeroPadded(strconv.Itoa(power), digits)
}

func zeroPadded(digits string, width int) string {
	return strings.Repeat("0", max(0, width-len(digits))) + digits
}

func formatNumber(c *Context, n Value, format string) (string, error) {
	if f := floatOf(n); format == "" || math.IsNaN(f) || math.IsInf(f, 0) {
		return plainText(n), nil
	}
	letter, precision := format[0], -1
	if upper := letter &^ 0x20; upper < 'A' || upper > 'Z' || strings.Trim(format[1:], "0123456789") != "" {
		return formatPicture(n, format), nil
	}
	if len(format) > 1 {
		var err error
		if precision, err = strconv.Atoi(format[1:]); err != nil || precision > 999_999_999 {
			return "", badSpecifier()
		}
		if err := c.reserve(precision, 2); err != nil {
			return "", err
		}
	}
	if strings.IndexByte("DdXxBb", letter) >= 0 {
		return formatInteger(n, letter, precision)
	}
	return formatStandard(n, letter, precision)
}

func badSpecifier() error { return Fail(formatException, "Format specifier was invalid.") }

func formatInteger(n Value, letter byte, width int) (string, error) {
	if rankOf(n) >= doubleRank {
		return "", badSpecifier()
	}
	switch letter {
	case 'X':
		return strings.ToUpper(zeroPadded(strconv.FormatUint(Bits(n), 16), width)), nil
	case 'x':
		return zeroPadded(strconv.FormatUint(Bits(n), 16), width), nil
	case 'B', 'b':
		return zeroPadded(strconv.FormatUint(Bits(n), 2), width), nil
	}
	digits, negative := strings.CutPrefix(plainText(n), "-")
	return numeral{negative: negative}.sign() + zeroPadded(digits, width), nil
}

// Bits gives an integer as an unsigned one of the same size.
func Bits(n Value) uint64 {
	switch n := n.(type) {
	case int8:
		return uint64(uint8(n))
	case int16:
		return uint64(uint16(n))
	case int:
		return uint64(uint32(n))
	}
	return uint64(longOf(n))
}

// formatStandard applies a format of one letter. The precision is negative if none is given.
func formatStandard(v Value, letter byte, precision int) (string, error) {
	n, kind := numeralOf(v, allDigits), letter&^0x20
	switch kind {
	case 'E':
		if precision < 0 {
			precision = 6
		}
		return n.sign() + n.round(precision+1).scientific(precision, letter, 3), nil
	case 'G', 'R':
		return formatGeneral(v, n, 'E'|letter&0x20, precision), nil
	case 'P':
		n.point += 2
	case 'F', 'N', 'C':
	default:
		return "", badSpecifier()
	}
	if precision < 0 {
		precision = 2
	}
	n = n.round(n.point + precision)
	text := n.fixed(precision, kind != 'F')
	switch {
	case kind == 'C' && n.negative:
		return "(¤" + text + ")", nil
	case kind == 'C':
		return "¤" + text, nil
	case kind == 'P':
		text += " %"
	}
	return n.sign() + text, nil
}

func formatGeneral(v Value, n numeral, letter byte, precision int) string {
	if precision <= 0 {
		return strings.Replace(plainText(v), "E", string(letter), 1)
	}
	n = n.round(precision)
	if n.point > precision || n.point < -3 {
		return n.sign() + n.scientific(len(n.digits)-1, letter, 2)
	}
	return n.sign() + n.fixed(len(n.digits)-n.point, false)
}
