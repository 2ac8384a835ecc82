package core

import (
	"errors"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/number"
)

var conversions = []*builtin.Decl{
	{
		Signature: "str(v: Any) -> String",
		Aliases:   []string{"to_string"},
		Effects:   effect.Pure,
		Summary:   "Gives the text that print would write: a String as it is, and anything else as a literal.",
		Example:   `[42, 2.0, null, [1]] | map(str)  #=> ["42", "2.0", "null", "[1]"]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			text, err := value.ToText(args[0], c.Budget)
			return value.String(text), err
		},
	},
	{
		Signature: "int(v: String | Number | Bool, base?: Int) -> Int",
		Effects:   effect.Pure,
		Summary:   "Reads a whole number from text, or drops the fraction of a Float.",
		Detail: `White space around the text is allowed, and nothing else: "1.5" and "12px" are errors. ` +
			"The base is from 2 to 36; text in base 2, 8 or 16 may start with 0b, 0o or 0x. A Bool gives 1 or 0.",
		Example: `[int(" 42\n"), int(-2.9), int("ff", 16)]  #=> [42, -2, 255]
int("1.5")  #!> E_BAD_VALUE float`,
		Run: toInt,
	},
	{
		Signature: "float(v: String | Number | Bool) -> Float",
		Effects:   effect.Pure,
		Summary:   "Reads a decimal number from text, or turns an Int into a Float.",
		Detail:    `White space around the text is allowed. Floats are finite, so "inf" and "NaN" are errors. A Bool gives 1.0 or 0.0.`,
		Example:   `[float("2.5e3"), float(2)]  #=> [2500.0, 2.0]`,
		Run:       toFloat,
	},
}

func toInt(_ *builtin.Context, args []value.Value) (value.Value, error) {
	switch v, base := args[0], args[1]; {
	case v.IsString():
		return parseInt(v, base)
	case !base.IsNull():
		return value.Null(), diag.New(diag.BadArg, "a base applies only to a String, not %s", value.Describe(v)).
			WithHint("to spell a number in a base, use to_base")
	case v.IsFloat():
		return number.Truncate(v.Float())
	default:
		return boolAsInt(v), nil
	}
}

func boolAsInt(v value.Value) value.Value {
	switch {
	case v.IsTrue():
		return value.Int(1)
	case v.IsFalse():
		return value.Int(0)
	}
	return v
}

func parseInt(text, baseArg value.Value) (_ value.Value, err error) {
	digits, base := strings.TrimSpace(text.Str()), 10
	if !baseArg.IsNull() {
		if base, err = number.Base(baseArg); err != nil {
			return value.Null(), err
		}
	}
	bare, prefixBase := withoutPrefix(digits)
	if prefixBase == base {
		digits = bare
	}
	n, err := strconv.ParseInt(digits, base, 64)
	switch {
	case err == nil:
		return value.Int(n), nil
	case errors.Is(err, strconv.ErrRange):
		return value.Null(), diag.New(diag.BadValue, "%s does not fit an Int (64 bits)", text).WithHint("use float(text)")
	case base != 10:
		return value.Null(), diag.New(diag.BadValue, "%s is not a whole number in base %d", text, base)
	}
	failure := diag.New(diag.BadValue, "%s is not a whole number", text)
	if prefixBase != 0 {
		return value.Null(), failure.WithHint("give the base: int(text, %d)", prefixBase)
	}
	if _, err := parseFloat(digits); err == nil {
		return value.Null(), failure.WithHint("use float(text), or int(float(text)) to drop the fraction")
	}
	return value.Null(), failure
}

// withoutPrefix drops the 0b, 0o or 0x that may follow a sign, and gives the base that it names, or 0.
func withoutPrefix(text string) (digits string, base int) {
	unsigned := strings.TrimLeft(text, "+-")
	if len(unsigned) < 3 || unsigned[0] != '0' || unsigned[2] == '+' || unsigned[2] == '-' {
		return text, 0
	}
	switch unsigned[1] {
	case 'b', 'B':
		base = 2
	case 'o', 'O':
		base = 8
	case 'x', 'X':
		base = 16
	default:
		return text, 0
	}
	return text[:len(text)-len(unsigned)] + unsigned[2:], base
}

func toFloat(_ *builtin.Context, args []value.Value) (value.Value, error) {
	v := args[0]
	if !v.IsString() {
		return value.Float(boolAsInt(v).Number()), nil
	}
	switch f, err := parseFloat(strings.TrimSpace(v.Str())); {
	case err == nil:
		return value.Float(f), nil
	case errors.Is(err, strconv.ErrRange):
		return value.Null(), diag.New(diag.BadValue, "%s does not fit a Float", v)
	default:
		return value.Null(), diag.New(diag.BadValue, "%s is not a number", v).
			WithHint("a number is written as in -1234.5 or 1e6, with no unit and nothing between the digits")
	}
}

// parseFloat refuses what only Go would read: infinities, NaN, hexadecimal and underscores.
func parseFloat(text string) (float64, error) {
	if strings.ContainsAny(text, "nNxX_") {
		return 0, strconv.ErrSyntax
	}
	return strconv.ParseFloat(text, 64)
}
