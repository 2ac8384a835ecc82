package dotnet

import (
	"math"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// An integerKind is one of the integer types.
type integerKind struct {
	of     *ps.Type
	bits   int
	signed bool
}

func integerKinds() []integerKind {
	return []integerKind{
		{ps.ByteType, 8, false}, {ps.SByteType, 8, true}, {ps.ShortType, 16, true}, {ps.UShortType, 16, false},
		{ps.IntType, 32, true}, {ps.UIntType, 32, false}, {ps.LongType, 64, true}, {ps.ULongType, 64, false},
	}
}

// fromBits gives the number that has the low bits of n.
func (k integerKind) fromBits(n uint64) ps.Value {
	unused := 64 - k.bits
	var wide ps.Value = n << unused >> unused
	if k.signed {
		wide = int64(n) << unused >> unused
	}
	v, _ := ps.Convert(nil, wide, k.of) // it is in range
	return v
}

// parseBits reads the bits of a number, in a base that has no sign.
func (k integerKind) parseBits(text string, base int) (ps.Value, error) {
	n, err := strconv.ParseUint(text, base, k.bits)
	switch {
	case err == nil:
		return k.fromBits(n), nil
	case n != 0: // the greatest that there is
		return nil, overflow(k.of)
	}
	return nil, badNumber(text)
}

func overflow(t *ps.Type) error {
	_, err := narrow(math.MaxFloat64, t)
	return err
}

// narrow is a cast that fails as .NET does, without PowerShell's wrapping.
func narrow(v ps.Value, t *ps.Type) (ps.Value, error) {
	converted, err := ps.Convert(nil, v, t)
	r := ps.RecordOf(err)
	if r == nil {
		return converted, err
	}
	cause, _ := ps.Call(nil, r.Exception, "GetBaseException") // every exception has it
	message, _ := ps.Get(nil, cause, "Message")
	return nil, ps.Fail(strings.Replace(ps.TypeOf(cause).Name, automation+"PS", "System.", 1), "%s", message)
}

// NumberStyles say what may surround and be among the digits.
const (
	leadingSpace = 1 << iota
	trailingSpace
	leadingSign
	trailingSign
	parentheses
	decimalPoint
	thousands
	exponent
	currency
	hexadecimal
	binaryDigits

	integerStyle = leadingSpace | trailingSpace | leadingSign
	numberStyle  = integerStyle | trailingSign | decimalPoint | thousands
	floatStyle   = integerStyle | decimalPoint | exponent
)

func defaultStyle(t *ps.Type) int {
	switch t {
	case ps.DoubleType, ps.FloatType:
		return floatStyle | thousands
	case ps.DecimalType:
		return numberStyle
	}
	return integerStyle
}

// plainNumeral takes what a style allows off a number, and reports whether only digits, a point and an exponent are left.
func plainNumeral(text string, style int) (string, bool) {
	sign := ""
	strip := func(flag int, prefix, suffix, meaning string) {
		if style&flag != 0 && sign == "" && len(text) > 1 && strings.HasPrefix(text, prefix) && strings.HasSuffix(text, suffix) {
			text, sign = text[len(prefix):len(text)-len(suffix)], meaning
		}
	}
	strip(parentheses, "(", ")", "-")
	for _, s := range []string{"-", "+"} {
		strip(leadingSign, s, "", s)
		strip(trailingSign, "", s, s)
	}
	if style&currency != 0 {
		text = strings.Trim(text, "¤")
	}
	mantissa, power, hasPower := strings.Cut(strings.ToLower(text), "e")
	whole, fraction, hasPoint := strings.Cut(mantissa, ".")
	if style&thousands != 0 && !strings.HasPrefix(whole, ",") {
		whole = strings.ReplaceAll(whole, ",", "")
	}
	text = sign + "0" + whole + "." + fraction
	if hasPower {
		if _, err := strconv.Atoi(power); err != nil || style&exponent == 0 {
			return "", false
		}
		text += "e" + power
	}
	return text, isDigits(whole+fraction) && (!hasPoint || style&decimalPoint != 0)
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, asciiDigits) == "" }

func parseNumber(t *ps.Type, written string, style int) (ps.Value, error) {
	text := written
	if style&(leadingSpace|trailingSpace) != 0 {
		text = strings.TrimSpace(text)
	}
	for _, k := range integerKinds() {
		if k.of == t && style&hexadecimal != 0 {
			return k.parseBits(text, 16)
		} else if k.of == t && style&binaryDigits != 0 {
			return k.parseBits(text, 2)
		}
	}
	numeral, ok := plainNumeral(text, style)
	if t == ps.DoubleType || t == ps.FloatType {
		if name := strings.TrimLeft(strings.ToLower(text), "+-"); name == "nan" || name == "infinity" {
			return narrow(text, t)
		}
		if f, _ := strconv.ParseFloat(numeral, 64); ok { // one that is too large is infinite
			return narrow(f, t)
		}
	}
	if !ok {
		return nil, badNumber(written)
	}
	d, ok := ps.ParseDecimal(numeral)
	if !ok || t != ps.DecimalType && d.Round(0, ps.ToZero).Compare(d) != 0 {
		return nil, overflow(t)
	}
	return narrow(d, t)
}

func parseBool(text string) (ps.Value, error) {
	if word := strings.ToLower(strings.TrimSpace(text)); word == "true" || word == "false" {
		return word == "true", nil
	}
	return nil, badFormat("String '%s' was not recognized as a valid Boolean.", text)
}

func defineNumbers() {
	enumeration(globalization+"NumberStyles", true, "None", "AllowLeadingWhite", "AllowTrailingWhite", "AllowLeadingSign", leadingSign,
		"AllowTrailingSign", trailingSign, "AllowParentheses", parentheses, "AllowDecimalPoint", decimalPoint, "AllowThousands", thousands,
		"AllowExponent", exponent, "AllowCurrencySymbol", currency, "AllowHexSpecifier", hexadecimal, "AllowBinarySpecifier", binaryDigits,
		"Integer", integerStyle, "Number", numberStyle, "Float", floatStyle, "Currency", numberStyle|parentheses|currency, "Any", hexadecimal-1,
		"HexNumber", hexadecimal|leadingSpace|trailingSpace, "BinaryNumber", binaryDigits|leadingSpace|trailingSpace)
	for _, k := range integerKinds() {
		least := uint64(0)
		if k.signed {
			least = 1 << (k.bits - 1)
		}
		defineNumber(k.of, k.fromBits(least), k.fromBits(least-1))
	}
	greatest, _ := ps.ParseDecimal("79228162514264337593543950335")
	defineNumber(ps.DecimalType, greatest.Neg(), greatest)
	ps.DecimalType.Constant("Zero", ps.NewDecimal(0))
	ps.DecimalType.Constant("One", ps.NewDecimal(1))
	defineFloat[float64](ps.DoubleType, math.MaxFloat64, math.SmallestNonzeroFloat64)
	defineFloat[float32](ps.FloatType, math.MaxFloat32, math.SmallestNonzeroFloat32)
	parser(ps.BoolType, parseBool)
	ps.BoolType.Constant("TrueString", "True")
	ps.BoolType.Constant("FalseString", "False")
	pointer := staticClass("System.IntPtr")
	pointer.Constant("Size", strconv.IntSize/8)
}

func defineNumber(t *ps.Type, least, greatest ps.Value) {
	t.Constant("MinValue", least)
	t.Constant("MaxValue", greatest)
	parse := func(_ *ps.Context, a arguments) (ps.Value, error) {
		if a.has(1) {
			return parseNumber(t, a.text(0), a.enum(1))
		}
		return parseNumber(t, a.text(0), defaultStyle(t))
	}
	static(t, "Parse(string, NumberStyles?, IFormatProvider?)", parse)
	static(t, "TryParse(string, NumberStyles?, IFormatProvider?, ref)", func(c *ps.Context, a arguments) (ps.Value, error) {
		v, err := parse(c, a)
		return attempt(a[3], t, v, err == nil)
	})
}

func defineFloat[F float32 | float64](t *ps.Type, greatest, smallest F) {
	defineNumber(t, -greatest, greatest)
	t.Constant("Epsilon", smallest)
	t.Constant("NaN", F(math.NaN()))
	t.Constant("PositiveInfinity", F(math.Inf(1)))
	t.Constant("NegativeInfinity", F(math.Inf(-1)))
	for name, test := range map[string]func(float64) bool{
		"IsNaN": math.IsNaN, "IsNegative": math.Signbit,
		"IsInfinity":         func(f float64) bool { return math.IsInf(f, 0) },
		"IsPositiveInfinity": func(f float64) bool { return math.IsInf(f, 1) },
		"IsNegativeInfinity": func(f float64) bool { return math.IsInf(f, -1) },
		"IsFinite":           func(f float64) bool { return f-f == 0 },
		"IsInteger":          func(f float64) bool { return f-math.Trunc(f) == 0 },
	} {
		function(t, name+"(double)", func(a arguments) bool { return test(a.double(0)) })
	}
}
