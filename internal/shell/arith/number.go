package arith

import (
	"errors"
	"fmt"
	"strings"
)

// Decimal reads a plain decimal integer, or empty text as 0. It reports false for anything that needs [Eval].
func Decimal(text string) (int64, bool) {
	digits, negative := strings.CutPrefix(text, "-")
	if negative && digits == "" || len(digits) > 1 && digits[0] == '0' {
		return 0, false
	}
	var n int64
	for i := range len(digits) {
		if !isDigit(digits[i]) {
			return 0, false
		}
		n = n*10 + int64(digits[i]-'0')
	}
	if negative {
		n = -n
	}
	return n, true
}

// Literal reads one constant: decimal, octal, hexadecimal or base#digits. One that is too large wraps around.
func Literal(text string) (int64, error) {
	n, problem := constant(text)
	if problem != "" {
		return 0, failure(text, problem, text)
	}
	return n, nil
}

func constant(text string) (n int64, problem string) {
	base, based := int64(10), false
	switch {
	case text == "" || !isDigit(text[0]):
		return 0, "invalid number"
	case strings.HasPrefix(text, "0x"), strings.HasPrefix(text, "0X"):
		text, base, based = text[2:], 16, true
	case text[0] == '0':
		base, based = 8, true
	}
	for i := range len(text) {
		switch digit := digitValue(text[i], base); {
		case digit >= base:
			return 0, "value too great for base"
		case digit >= 0:
			n = n*base + digit
		case text[i] != '#' || based:
			return 0, "invalid number"
		case n < 2 || n > 64:
			return 0, "invalid arithmetic base"
		case i+1 == len(text) || digitValue(text[i+1], n) < 0:
			return 0, "invalid integer constant"
		default:
			n, base, based = 0, n, true
		}
	}
	return n, ""
}

// digitValue gives -1 for what is a digit in no base.
func digitValue(c byte, base int64) int64 {
	if base <= 36 && 'A' <= c && c <= 'Z' {
		c += 'a' - 'A'
	}
	return int64(strings.IndexByte("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ@_", c))
}

// Power is the ** operator, which wraps around.
func Power(base, exponent int64) (int64, error) {
	if exponent < 0 {
		return 0, errors.New("exponent less than 0")
	}
	result := int64(1)
	for ; exponent > 0; exponent >>= 1 {
		if exponent&1 != 0 {
			result *= base
		}
		base *= base
	}
	return result, nil
}

func failure(expression, problem, token string) error {
	return fmt.Errorf(`%s: %s (error token is "%s")`, strings.TrimLeft(expression, " \t"), problem, token)
}
