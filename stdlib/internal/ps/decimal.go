package ps

import (
	"math/big"
	"strconv"
	"strings"
)

// A Decimal is .NET's decimal: up to 96 bits of digits, of which up to 28 follow the point.
// It remembers its trailing zeros. The zero value is 0.
type Decimal struct {
	digits *big.Int
	scale  int
}

const (
	decimalBits  = 96
	decimalScale = 28
)

// A Rounding says what becomes of the digits that are dropped. The numbers are those of MidpointRounding.
type Rounding int

// The ways to round.
const (
	ToEven Rounding = iota
	AwayFromZero
	ToZero
	Down
	Up
)

// NewDecimal makes a whole Decimal.
func NewDecimal(n int64) Decimal { return Decimal{digits: big.NewInt(n)} }

// ParseDecimal reads digits with an optional sign, point and exponent.
func ParseDecimal(text string) (Decimal, bool) {
	mantissa, power, hasPower := strings.Cut(strings.ToLower(text), "e")
	exponent, err := strconv.ParseInt(power, 10, 16)
	whole, fraction, _ := strings.Cut(mantissa, ".")
	if hasPower && err != nil || len(mantissa) > 1000 || strings.ContainsAny(fraction, "+-") {
		return Decimal{}, false
	}
	digits, ok := new(big.Int).SetString(whole+fraction, 10)
	if !ok {
		return Decimal{}, false
	}
	d := Decimal{digits, len(fraction) - int(exponent)}
	if d.scale < 0 {
		d = Decimal{digits: d.scaled(0)}
	}
	return d.fitted()
}

// Type implements [Typed].
func (Decimal) Type() *Type { return DecimalType }

func powerOfTen(n int) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(n)), nil) }

// scaled gives the digits at a scale that is no less than d's.
func (d Decimal) scaled(scale int) *big.Int {
	if d.digits == nil {
		return new(big.Int)
	}
	return new(big.Int).Mul(d.digits, powerOfTen(scale-d.scale))
}

// Sign gives -1, 0 or 1.
func (d Decimal) Sign() int {
	if d.digits == nil {
		return 0
	}
	return d.digits.Sign()
}

// Neg gives -d.
func (d Decimal) Neg() Decimal { return Decimal{new(big.Int).Neg(d.scaled(d.scale)), d.scale} }

// Round keeps at most that many digits after the point.
func (d Decimal) Round(places int, how Rounding) Decimal {
	if d.scale <= places {
		return d
	}
	unit := powerOfTen(d.scale - places)
	kept, rest := new(big.Int).QuoRem(d.scaled(d.scale), unit, new(big.Int))
	sign := rest.Sign()
	half := rest.Lsh(rest.Abs(rest), 1).Cmp(unit)
	if how == ToEven && (half > 0 || half == 0 && kept.Bit(0) == 1) || how == AwayFromZero && half >= 0 ||
		how == Down && sign < 0 || how == Up && sign > 0 {
		kept.Add(kept, big.NewInt(int64(sign)))
	}
	return Decimal{kept, places}
}

// fitted drops digits after the point until d fits, and reports whether it does.
func (d Decimal) fitted() (Decimal, bool) {
	for places := min(d.scale, decimalScale); places >= 0; places-- {
		if rounded := d.Round(places, ToEven); rounded.digits.BitLen() <= decimalBits {
			return rounded, true
		}
	}
	return Decimal{}, false
}

// trimmed drops trailing zeros, down to a scale.
func (d Decimal) trimmed(least int) Decimal {
	for d.scale > least {
		shorter := d.Round(d.scale-1, ToZero)
		if shorter.Compare(d) != 0 {
			break
		}
		d = shorter
	}
	return d
}

// Compare implements [Ordered].
func (d Decimal) Compare(other Value) int {
	e := other.(Decimal)
	scale := max(d.scale, e.scale)
	return d.scaled(scale).Cmp(e.scaled(scale))
}

// Float gives the nearest double.
func (d Decimal) Float() float64 {
	f, _ := strconv.ParseFloat(d.String(), 64) // its own text is always a number
	return f
}

func (d Decimal) String() string {
	sign, digits := "", d.scaled(d.scale).String()
	if d.Sign() < 0 {
		sign, digits = "-", digits[1:]
	}
	if d.scale == 0 {
		return sign + digits
	}
	digits = strings.Repeat("0", max(0, d.scale+1-len(digits))) + digits
	return sign + digits[:len(digits)-d.scale] + "." + digits[len(digits)-d.scale:]
}

func (d Decimal) arithmetic(op byte, e Decimal) (Value, error) {
	if e.Sign() == 0 && (op == '/' || op == '%') {
		return nil, divideByZero()
	}
	scale := max(d.scale, e.scale)
	a, b := d.scaled(scale), e.scaled(scale)
	result := Decimal{a, scale}
	switch op {
	case '+':
		a.Add(a, b)
	case '-':
		a.Sub(a, b)
	case '%':
		a.Rem(a, b)
	case '*':
		result = Decimal{a.Mul(d.scaled(d.scale), e.scaled(e.scale)), d.scale + e.scale}
	default:
		const places = 3 * decimalScale // enough to round only once
		result = Decimal{a.Quo(d.scaled(scale+places), b), places}
	}
	result, ok := result.fitted()
	if !ok {
		return nil, wrapped(Fail("System.OverflowException", "Value was either too large or too small for a Decimal."))
	}
	if op == '/' {
		return result.trimmed(max(0, d.scale-e.scale)), nil
	}
	return result, nil
}
