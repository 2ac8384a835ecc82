package grammar

import (
	"math"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/grammar/internal/parser"
)

// A literal is both an expression and a pattern.
type literal interface {
	ast.Expr
	ast.Pattern
}

func (b *builder) constant(t *token) literal {
	switch t.kind {
	case parser.IshParserNUMBER:
		return b.number(t.Range, "", t)
	case parser.IshParserNULL:
		return &ast.Null{Range: t.Range}
	default:
		return &ast.Bool{Range: t.Range, Value: t.kind == parser.IshParserTRUE}
	}
}

func (b *builder) negativeNumber(sign ast.Range, t *token) literal {
	return b.number(sign.To(t.Range), "-", t)
}

// leastInt returns the negated number if that is -9223372036854775808, and otherwise nil.
func (b *builder) leastInt(sign ast.Range, t *token) *ast.Int {
	if n, ok := b.negativeNumber(sign, t).(*ast.Int); ok && n.Value == math.MinInt64 {
		return n
	}
	return nil
}

func (b *builder) number(at ast.Range, sign string, t *token) literal {
	digits, base := strings.ReplaceAll(b.text(t.Range), "_", ""), 10
	switch {
	case len(digits) > 1 && strings.ContainsRune("xXoObB", rune(digits[1])):
		base = 0
	case len(digits) > 1 && digits[0] == '0' && isDigit(digits[1]):
		refuse(b.errorf(t.Range, "a number cannot start with 0").
			WithHint("drop the zero; for octal, write `0o` as in `0o755`; to keep the zero, write a string"))
	default:
		digits = applyMultiplier(digits)
	}

	if base == 10 && strings.ContainsAny(digits, ".eE") {
		value, err := strconv.ParseFloat(sign+digits, 64)
		mantissa, _, _ := strings.Cut(strings.ToLower(digits), "e")
		if err != nil || value == 0 && strings.ContainsAny(mantissa, "123456789") {
			refuse(b.errorf(at, "this number is out of range for a Float"))
		}
		return &ast.Float{Range: at, Value: value}
	}
	value, err := strconv.ParseInt(sign+digits, base, 64)
	if err != nil {
		refuse(b.errorf(at, "this number is out of range for an Int").
			WithHint("an Int is at most 9223372036854775807; a Float such as `1e19` can be larger"))
	}
	return &ast.Int{Range: at, Value: value}
}

// applyMultiplier moves the decimal point for a final k, M or G, and drops it if the number is then whole.
// Working on the digits keeps 1.1k exact.
func applyMultiplier(digits string) string {
	end := len(digits) - 1
	places := 3 * (strings.IndexByte("kMG", digits[end]) + 1)
	if places == 0 {
		return digits
	}
	whole, fraction, _ := strings.Cut(digits[:end], ".")
	fraction += "000000000"
	whole, fraction = whole+fraction[:places], strings.TrimRight(fraction[places:], "0")
	if fraction == "" {
		return whole
	}
	return whole + "." + fraction
}
