package value

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

// AddInts returns a+b, and whether it fits.
func AddInts(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (a^sum)&(b^sum) >= 0
}

// SubInts returns a-b, and whether it fits.
func SubInts(a, b int64) (int64, bool) {
	difference := a - b
	return difference, (a^b)&(a^difference) >= 0
}

// MulInts returns a*b, and whether it fits.
func MulInts(a, b int64) (int64, bool) {
	high, low := bits.Mul64(uint64(a), uint64(b))
	signedHigh := int64(high) - a>>63&b - b>>63&a
	return int64(low), signedHigh == int64(low)>>63
}

// Add is +.
func Add(a, b Value, meter Meter) (Value, error) {
	switch {
	case a.IsInt() && b.IsInt():
		return fitted(AddInts(a.Int(), b.Int()))
	case a.IsNumber() && b.IsNumber():
		return Finite(a.Number() + b.Number())
	case a.IsString() && b.IsString():
		return a.Join(b.Str(), meter)
	case a.IsArray() && b.IsArray():
		return a.Extended(b.Items(), meter)
	}
	err := badOperands("+", a, b)
	switch {
	case a.IsArray():
		return Null(), err.WithHint("to add one item, put it in brackets: xs + [x]")
	case a.IsRecord() && b.IsRecord():
		return Null(), err.WithHint("to merge Records, write {...a, ...b}")
	case a.IsString() && b.IsRecord():
		return Null(), err.WithHint(`to put a field into text, write "failed: ${e.message}"`)
	case a.IsString() || b.IsString():
		return Null(), err.WithHint(`to put a value into text, write "n=${n}"; to add text as a number, int(text)`)
	}
	return Null(), err
}

// Sub is binary -.
func Sub(a, b Value) (Value, error) {
	switch {
	case a.IsInt() && b.IsInt():
		return fitted(SubInts(a.Int(), b.Int()))
	case a.IsNumber() && b.IsNumber():
		return Finite(a.Number() - b.Number())
	}
	return Null(), badOperands("-", a, b)
}

// Mul is *.
func Mul(a, b Value, meter Meter) (Value, error) {
	switch {
	case a.IsInt() && b.IsInt():
		return fitted(MulInts(a.Int(), b.Int()))
	case a.IsNumber() && b.IsNumber():
		return Finite(a.Number() * b.Number())
	case (a.IsString() || a.IsArray()) && b.IsInt():
		return Repeat(a, b.Int(), meter)
	case a.IsInt() && (b.IsString() || b.IsArray()):
		return Repeat(b, a.Int(), meter)
	}
	return Null(), badOperands("*", a, b)
}

// Repeat returns a String or an Array, times over.
func Repeat(v Value, times int64, meter Meter) (Value, error) {
	if times < 0 {
		return Null(), diag.New(diag.BadArg, "cannot repeat something %d times", times)
	}
	if v.IsString() {
		if err := meter.Reserve(Product(int64(len(v.Str())), times)); err != nil {
			return Null(), err
		}
		return String(strings.Repeat(v.Str(), int(times))), nil
	}
	if err := meter.Reserve(Product(int64(len(v.Items())*Size), times)); err != nil {
		return Null(), err
	}
	return Array(slices.Repeat(v.Items(), int(times))), nil
}

// Div is /, which always gives a Float.
func Div(a, b Value) (Value, error) {
	if err := checkDivision("/", a, b); err != nil {
		return Null(), err
	}
	return Finite(a.Number() / b.Number())
}

// FloorDiv is //.
func FloorDiv(a, b Value) (Value, error) {
	if err := checkDivision("//", a, b); err != nil {
		return Null(), err
	}
	if !a.IsInt() || !b.IsInt() {
		return Finite(math.Floor(a.Number() / b.Number()))
	}
	x, y := a.Int(), b.Int()
	quotient := x / y
	if x%y != 0 && (x < 0) != (y < 0) {
		quotient--
	}
	return fitted(quotient, x != math.MinInt64 || y != -1)
}

// Mod is %, whose result has the sign of a.
func Mod(a, b Value) (Value, error) {
	if err := checkDivision("%", a, b); err != nil {
		return Null(), err
	}
	if a.IsInt() && b.IsInt() {
		return Int(a.Int() % b.Int()), nil
	}
	return Finite(math.Mod(a.Number(), b.Number()))
}

// Pow is ^. It gives an Int when both are Ints and the exponent is not negative.
func Pow(a, b Value) (Value, error) {
	switch {
	case !a.IsNumber() || !b.IsNumber():
		return Null(), badOperands("^", a, b)
	case a.Number() == 0 && b.Number() < 0:
		return Null(), DivisionByZero()
	case !a.IsInt() || !b.IsInt() || b.Int() < 0:
		return Finite(math.Pow(a.Number(), b.Number()))
	}
	result, base, fits := int64(1), a.Int(), true
	for exponent := b.Int(); exponent > 0 && fits; exponent >>= 1 {
		if exponent&1 != 0 {
			result, fits = MulInts(result, base)
		}
		if exponent > 1 && fits {
			base, fits = MulInts(base, base)
		}
	}
	return fitted(result, fits)
}

// Neg is unary -.
func Neg(v Value) (Value, error) {
	switch {
	case v.IsInt():
		return fitted(SubInts(0, v.Int()))
	case v.IsFloat():
		return Float(-v.Float()), nil
	}
	return Null(), diag.New(diag.BadArg, "cannot negate %s", Describe(v))
}

func fitted(n int64, fits bool) (Value, error) {
	if !fits {
		return Null(), Overflow()
	}
	return Int(n), nil
}

// Overflow makes the error for a result that does not fit an Int.
func Overflow() *diag.Error {
	return diag.New(diag.BadValue, "the result does not fit an Int (64 bits)").
		WithHint("use float(n), or wrapping_add and its kin")
}

// DivisionByZero makes the error for a zero divisor.
func DivisionByZero() *diag.Error { return diag.New(diag.BadArg, "division by zero").Final() }

func checkDivision(op string, a, b Value) error {
	switch {
	case !a.IsNumber() || !b.IsNumber():
		return badOperands(op, a, b)
	case b.Number() == 0:
		return DivisionByZero()
	}
	return nil
}

func badOperands(op string, a, b Value) *diag.Error {
	return withOperandHint(diag.New(diag.BadArg, "cannot apply %s to %s and %s", op, Describe(a), Describe(b)), a, b)
}

func withOperandHint(err *diag.Error, a, b Value) *diag.Error {
	switch {
	case a.IsFunction() || b.IsFunction():
		return err.WithHint("a function needs parentheses to be called: f()")
	case a.IsNull() || b.IsNull():
		return err.WithHint("give null a default: x ?? 0")
	case a.IsString() && b.IsNumber(), a.IsNumber() && b.IsString():
		return err.WithHint("turn the text into a number with int(text) or float(text)")
	}
	return err
}
