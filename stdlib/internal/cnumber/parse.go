// Package cnumber reads and prints numbers as the GNU C library does, for printf and the utilities.
package cnumber

import (
	"math/big"
	"strings"
)

// CutSign removes what may stand before the digits of a number.
func CutSign(text string) (rest string, negative bool) {
	if text = strings.TrimLeft(text, " \t\n\v\f\r"); text != "" && (text[0] == '-' || text[0] == '+') {
		return text[1:], text[0] == '-'
	}
	return text, false
}

// CountDigits gives how many digits of a base a text starts with.
func CountDigits(text string, base int) int {
	for i := range len(text) {
		c := text[i]
		if (c < '0' || int(c-'0') >= min(base, 10)) && (base != 16 || c|0x20 < 'a' || c|0x20 > 'f') {
			return i
		}
	}
	return len(text)
}

// HasHexPrefix reports whether a text starts with 0x and goes on.
func HasHexPrefix(text string) bool { return len(text) > 2 && text[0] == '0' && text[1]|0x20 == 'x' }

func hasWord(text, word string) bool {
	return len(text) >= len(word) && strings.EqualFold(text[:len(word)], word)
}

// ParseFloat reads the number that s starts with, as strtold does. The size is 0 if there is none.
// A number that is out of range becomes zero or infinite.
func ParseFloat(s string) (f Float, size int, inRange bool) {
	text, negative := CutSign(s)
	x, inRange := newBig(), true
	switch {
	case hasWord(text, "nan"):
		return Float{negativeNaN: negative}, len(s) - len(text) + len("nan"), true
	case hasWord(text, "infinity"):
		size = len("infinity")
		x.SetInf(false)
	case hasWord(text, "inf"):
		size = len("inf")
		x.SetInf(false)
	default:
		if size = floatLength(text); size == 0 {
			return Float{x: x}, 0, true
		}
		inRange = parseMagnitude(x, text[:size])
	}
	if negative {
		x.Neg(x)
	}
	return Float{x: x}, len(s) - len(text) + size, inRange
}

func parseMagnitude(x *big.Float, number string) (inRange bool) {
	_, _, err := x.Parse(number, 0)
	exponent := x.MantExp(nil)
	switch {
	case err == nil && !x.IsInf() && minExponent <= exponent && exponent <= maxExponent:
		return true
	case strings.Contains(number, "-"), err == nil && exponent < 0:
		x.SetInt64(0)
	default:
		x.SetInf(false)
	}
	return false
}

// floatLength gives the length of the decimal or hexadecimal number that a text starts with.
func floatLength(text string) int {
	start, base, marker := 0, 10, byte('e')
	if HasHexPrefix(text) && CountDigits(strings.TrimPrefix(text[2:], "."), 16) > 0 {
		start, base, marker = 2, 16, 'p'
	}
	end := start + CountDigits(text[start:], base)
	if strings.HasPrefix(text[end:], ".") {
		end += 1 + CountDigits(text[end+1:], base)
	}
	if mantissa := text[start:end]; mantissa == "" || mantissa == "." {
		return 0
	}
	if end+1 < len(text) && text[end]|0x20 == marker {
		first := end + 1
		if text[first] == '-' || text[first] == '+' {
			first++
		}
		if n := CountDigits(text[first:], 10); n > 0 {
			return first + n
		}
	}
	return end
}
