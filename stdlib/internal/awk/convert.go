package awk

import (
	"math"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/awkparse"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

func valueMembers() []*builtin.Decl {
	return []*builtin.Decl{
		quick(pure("num(x: Any) -> Float", func(p *process, args []value.Value) value.Value { return value.Float(p.number(args[0])) },
			"Gives a value as a number: for a string, the one that it starts with.", `awk.num("3 apples")  #=> 3.0`),
			func(args []value.Value) (value.Value, bool) {
				if len(args) != 1 {
					return value.Null(), false
				}
				if args[0].IsFloat() {
					return args[0], true
				}
				n, ok := toNumber(args[0])
				return value.Float(n), ok
			}),
		hot("test(x: Any) -> Bool", func(p *process, args []value.Value) value.Value { return value.Bool(p.test(args[0])) },
			"Reports whether a value is neither zero nor empty.", `awk.test("0")  #=> true`),
		hot("concat(first: Any, ...rest: Any) -> String", (*process).concat, "Joins values as text.", `awk.concat("x", 1.0)  #=> "x1"`),
		pure("typeof(x: Any) -> String", func(_ *process, args []value.Value) value.Value { return value.String(typeOf(args[0])) },
			"Gives array, number, string, strnum or untyped.", `awk.typeof(1.0)  #=> "number"`),
	}
}

func number(n int) value.Value { return value.Float(float64(n)) }

func oneIf(condition bool) value.Value {
	if condition {
		return value.Float(1)
	}
	return value.Float(0)
}

// fromInput makes a string that counts as a number if it looks like one.
func fromInput(text string) value.Value { return value.MarkedString(text) }

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// parseNumber reads the number that a text starts with, and reports whether only space is left.
func parseNumber(text string) (n float64, isWhole bool) {
	const exactDigits = 15
	i, whole := 0, 0
	for ; i < len(text) && i < exactDigits && text[i]-'0' <= 9; i++ {
		whole = whole*10 + int(text[i]-'0')
	}
	if i == len(text) {
		return float64(whole), i > 0
	}
	for text != "" && isSpace(text[0]) {
		text = text[1:]
	}
	for text != "" && isSpace(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	sign := 0
	if text != "" && (text[0] == '+' || text[0] == '-') {
		sign = 1
	}
	if length := awkparse.DecimalLength(text[sign:]); length > 0 {
		n, _ = strconv.ParseFloat(text[:sign+length], 64) // one that is too large is infinite
		return n, sign+length == len(text)
	}
	if sign == 1 && (strings.EqualFold(text[1:], "inf") || strings.EqualFold(text[1:], "nan")) {
		if n, _ = strconv.ParseFloat(text[1:], 64); text[0] == '-' {
			n = math.Copysign(n, -1)
		}
		return n, true
	}
	return 0, false
}

// toNumber fails only for what is not a scalar.
func toNumber(v value.Value) (n float64, ok bool) {
	switch {
	case v.IsNumber():
		return v.Number(), true
	case v.IsString():
		n, _ = parseNumber(v.Str())
		return n, true
	case v.IsTrue():
		return 1, true
	}
	return 0, v.IsNull() || v.IsFalse()
}

// asNumeric gives the number of a value that compares as one.
func asNumeric(v value.Value) (n float64, isNumeric bool) {
	switch {
	case v.IsNumber():
		return v.Number(), true
	case v.IsMarked():
		return parseNumber(v.Str())
	}
	return 0, v.IsNull()
}

func (p *process) scalar(v value.Value) value.Value {
	if v.IsNumber() || v.IsString() || v.IsNull() {
		return v
	}
	return value.Float(p.number(v))
}

func (p *process) number(v value.Value) float64 {
	n, ok := toNumber(v)
	if !ok {
		p.failf(diag.BadArg, "attempt to use an array in a scalar context")
	}
	return n
}

// largestCount is past the size of anything, and far from overflow.
const largestCount = 1 << 53

// integer truncates a value to a count or a position.
func (p *process) integer(v value.Value) int {
	if v.IsInt() {
		return int(min(max(v.Int(), -largestCount), largestCount))
	}
	n := p.number(v)
	if math.IsNaN(n) {
		return 0
	}
	return int(min(max(n, -largestCount), largestCount))
}

func (p *process) test(v value.Value) bool {
	if n, isNumeric := asNumeric(p.scalar(v)); isNumeric {
		return n != 0
	}
	return p.text(v) != ""
}

func (p *process) text(v value.Value) string {
	if v.IsString() {
		return v.Str()
	}
	var digits [24]byte
	return string(p.appendValue(digits[:0], v, p.convfmt))
}

// appendValue spells a value, with a format for a number that is not an integer.
func (p *process) appendValue(dst []byte, v value.Value, format string) []byte {
	switch {
	case v.IsString():
		return p.appendText(dst, v.Str())
	case v.IsNull():
		return dst
	}
	switch n := p.number(v); {
	case !isFinite(n):
		return append(dst, spellInfinite(n)...)
	case n == math.Trunc(n):
		return appendWhole(dst, n)
	case format == defaultFormat:
		return strconv.AppendFloat(dst, n, 'g', 6, 64)
	default:
		convfmt := p.convfmt
		p.convfmt = defaultFormat // or a %s in the format would come back here
		text := p.format(nil, format, []value.Value{value.Float(n)})
		p.convfmt = convfmt
		return append(dst, text...)
	}
}

func appendWhole(dst []byte, n float64) []byte {
	if math.Abs(n) < 1<<63 {
		return strconv.AppendInt(dst, int64(n), 10)
	}
	return strconv.AppendFloat(dst, n, 'f', 0, 64)
}

func isFinite(n float64) bool { return !math.IsInf(n, 0) && !math.IsNaN(n) }

func spellInfinite(n float64) string {
	word := "inf"
	if math.IsNaN(n) {
		word = "nan"
	}
	if math.Signbit(n) {
		return "-" + word
	}
	return "+" + word
}

func (p *process) concat(args []value.Value) value.Value {
	const longText = 128
	first := args[0]
	if !first.IsString() || len(first.Str()) < longText {
		return value.String(p.finish(p.appendJoined(p.scratch[:0], args, "", p.convfmt)))
	}
	joined, err := first.Join(p.finish(p.appendJoined(p.scratch[:0], args[1:], "", p.convfmt)), p.Budget) // so that s = s x is linear
	p.fail(err)
	return joined
}

func (p *process) appendJoined(dst []byte, values []value.Value, separator, format string) []byte {
	for i, v := range values {
		if i > 0 {
			dst = p.appendText(dst, separator)
		}
		dst = p.appendValue(dst, v, format)
	}
	return dst
}

func typeOf(v value.Value) string {
	switch _, isNumeric := asNumeric(v); {
	case v.IsNull():
		return "untyped"
	case asArray(v) != nil:
		return "array"
	case !v.IsString():
		return "number"
	case isNumeric:
		return "strnum"
	}
	return "string"
}
