package cnumber

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
)

const (
	mantissaBits = 64
	maxExponent  = 16384
	minExponent  = -16445
)

// A Float is the long double of x86, which rounds differently from a float64. The zero Float is not a number.
type Float struct {
	x           *big.Float
	negativeNaN bool
}

func newBig() *big.Float { return new(big.Float).SetPrec(mantissaBits) }

// FloatOf widens a float64.
func FloatOf(n float64) Float {
	if math.IsNaN(n) {
		return Float{}
	}
	return Float{x: newBig().SetFloat64(n)}
}

// FloatOfInt converts an integer, which is always exact.
func FloatOfInt(n int64) Float { return Float{x: newBig().SetInt64(n)} }

// IsNaN reports whether f is not a number.
func (f Float) IsNaN() bool { return f.x == nil }

// IsFinite reports whether f is a number, and not infinite.
func (f Float) IsFinite() bool { return f.x != nil && !f.x.IsInf() }

// Signbit reports whether f is printed with a minus sign.
func (f Float) Signbit() bool { return f.negativeNaN || f.x != nil && f.x.Signbit() }

// Sign gives -1, 0 or 1 for a number.
func (f Float) Sign() int { return f.x.Sign() }

// Cmp compares two numbers.
func (f Float) Cmp(g Float) int { return f.x.Cmp(g.x) }

// Int64 drops the fraction of a number, and gives the nearest int64.
func (f Float) Int64() int64 {
	n, _ := f.x.Int64()
	return n
}

// Abs gives the magnitude of a number.
func (f Float) Abs() Float { return Float{x: newBig().Abs(f.x)} }

// Add gives the sum of two numbers, at least one of them finite.
func (f Float) Add(g Float) Float { return Float{x: newBig().Add(f.x, g.x)} }

// Mul gives the product of two numbers other than zero and infinity together.
func (f Float) Mul(g Float) Float { return Float{x: newBig().Mul(f.x, g.x)} }

// Quo divides a number by a finite one that is not zero.
func (f Float) Quo(g Float) Float { return Float{x: newBig().Quo(f.x, g.x)} }

// Format prints the magnitude as one of printf's verbs aAeEfFgG does; alternate is its flag #, and a negative
// precision is the default. Zeros that pad the number go between the prefix and the digits.
func (f Float) Format(verb byte, precision int, alternate bool) (prefix, digits string) {
	switch {
	case f.IsNaN():
		digits = "nan"
	case !f.IsFinite():
		digits = "inf"
	case verb|0x20 == 'a':
		prefix, digits = "0x", hexFloat(f.Abs().x, precision, alternate)
	default:
		digits = decimalFloat(f.Abs().x, verb|0x20, precision, alternate)
	}
	if verb < 'a' {
		return strings.ToUpper(prefix), strings.ToUpper(digits)
	}
	return prefix, digits
}

func decimalFloat(x *big.Float, form byte, precision int, alternate bool) string {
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
	case alternate && precision == 0:
		mantissa += "."
	case general && !alternate && precision > 0:
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if scaled {
		return mantissa + "e" + power
	}
	return mantissa
}

// hexFloat puts four bits before the point, as the GNU C library does for a long double. It changes x.
func hexFloat(x *big.Float, precision int, alternate bool) string {
	digits, power := "0", 0
	if x.Sign() != 0 {
		exponent := x.MantExp(x)
		if precision >= 0 {
			x.SetPrec(uint(min(4*(precision+1), mantissaBits)))
		}
		if bits, _ := x.SetMantExp(x, mantissaBits).Int(nil); bits.BitLen() > mantissaBits { // rounding has carried
			digits, power = "1", exponent
		} else {
			digits, power = strings.TrimRight(bits.Text(16), "0"), exponent-4
		}
	}
	fraction := digits[1:] + strings.Repeat("0", max(precision-len(digits)+1, 0))
	if fraction != "" || alternate {
		fraction = "." + fraction
	}
	return fmt.Sprintf("%s%sp%+d", digits[:1], fraction, power)
}

// AppendOrdered appends twelve bytes that order as the magnitudes of numbers other than zero do.
func (f Float) AppendOrdered(to []byte) []byte {
	exponent, mantissa := uint32(math.MaxUint32), uint64(0)
	if f.IsFinite() {
		x := f.Abs().x
		exponent = uint32(x.MantExp(x) - minExponent)
		mantissa, _ = x.SetMantExp(x, mantissaBits).Uint64()
	}
	return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint32(to, exponent), mantissa)
}
