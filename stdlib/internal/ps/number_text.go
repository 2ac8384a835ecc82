package ps

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// ParseNumber reads a string as arithmetic does: a literal with any sign, suffix and multiplier, or nothing for zero.
func ParseNumber(text string) (Value, bool) {
	text = strings.TrimSpace(text)
	if n, err := strconv.ParseInt(text, 10, 64); err == nil || text == "" {
		return Integer(n), true
	}
	switch text = strings.ToLower(text); text {
	case "nan":
		return math.NaN(), true
	case "infinity", "+infinity", "∞":
		return math.Inf(1), true
	case "-infinity", "-∞":
		return math.Inf(-1), true
	}
	if len(text) > 2 && text[len(text)-1] == 'b' {
		if power := strings.IndexByte("kmgtp", text[len(text)-2]); power >= 0 {
			return parseMultiple(text[:len(text)-2], 1<<(10*(power+1)))
		}
	}
	return parseSuffixed(text)
}

func parseMultiple(text string, unit int64) (Value, bool) {
	n, ok := parseSuffixed(text)
	if !ok {
		return nil, false
	}
	if small, ok := n.(int); ok && math.Abs(float64(small)*float64(unit)) < 1<<62 {
		return Integer(int64(small) * unit), true
	}
	product, err := arithmetic('*', n, unit)
	return product, err == nil
}

func parseSuffixed(text string) (Value, bool) {
	isHex := strings.Contains(text, "0x")
	for _, suffix := range [...]struct {
		text string
		of   *Type
	}{{"ul", ULongType}, {"us", UShortType}, {"uy", ByteType}, {"u", UIntType}, {"l", LongType}, {"s", ShortType}, {"y", SByteType}, {"d", DecimalType}} {
		digits, found := strings.CutSuffix(text, suffix.text)
		switch {
		case !found:
		case suffix.of != DecimalType:
			if n, ok := parsePlain(digits); ok {
				return fitNumber(n, suffix.of)
			}
		case !isHex:
			return ParseDecimal(digits)
		}
	}
	return parsePlain(text)
}

func parsePlain(text string) (Value, bool) {
	unsigned := strings.TrimLeft(text, "+-")
	if len(text)-len(unsigned) > 1 || unsigned == "" || unsigned[0] == ',' || strings.Contains(text, "_") {
		return nil, false
	}
	if strings.HasPrefix(unsigned, "0x") || strings.HasPrefix(unsigned, "0b") {
		bits, err := strconv.ParseUint(unsigned, 0, 64)
		n := int64(bits)
		if unsigned[1] == 'x' && len(unsigned) == len("0xffffffff") {
			n = int64(int32(bits))
		}
		if text[0] == '-' {
			n = -n
		}
		return Integer(n), err == nil
	}
	if strings.Trim(unsigned, "0123456789.,e+-") != "" {
		return nil, false
	}
	if n, err := strconv.ParseInt(withoutGroups(text), 10, 64); err == nil {
		return Integer(n), true
	}
	if d, ok := ParseDecimal(text); ok && !strings.ContainsAny(text, ".e") {
		return d, true
	}
	f, err := strconv.ParseFloat(withoutGroups(text), 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

// withoutGroups drops the commas before the point.
func withoutGroups(text string) string {
	point := strings.IndexAny(text+".", ".eE")
	return strings.ReplaceAll(text[:point], ",", "") + text[point:]
}

// numberText spells a number: with the digits that PowerShell shows if it is brief, and otherwise with those that read back the same.
func numberText(n Value, brief bool) string {
	switch n := n.(type) {
	case float64:
		return floatText(n, 64, 15, brief)
	case float32:
		return floatText(float64(n), 32, 7, brief)
	case uint64:
		return strconv.FormatUint(n, 10)
	case Decimal:
		return n.String()
	}
	return strconv.FormatInt(longOf(n), 10)
}

func floatText(f float64, bits, precision int, brief bool) string {
	switch {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	}
	digits := -1
	if brief {
		digits = precision - 1
	} else {
		precision += 2 // as many as it can take
	}
	mantissa, power, _ := strings.Cut(strconv.FormatFloat(f, 'E', digits, bits), "E")
	if strings.Contains(mantissa, ".") {
		mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
	}
	if exponent, _ := strconv.Atoi(power); exponent < -4 || exponent >= precision {
		return mantissa + "E" + power
	}
	rounded, _ := strconv.ParseFloat(mantissa+"E"+power, 64) // it was just printed
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}
