package arith

import (
	"math"
	"strconv"
	"strings"
)

// A Number is a value of Zsh's arithmetic: an integer or a float. Its zero value is the integer 0.
type Number struct {
	bits    uint64
	isFloat bool
}

// Int gives an integer as a Number.
func Int(n int64) Number { return Number{bits: uint64(n)} } //nolint:gosec // only the bits are kept

// Float gives a float as a Number.
func Float(f float64) Number { return Number{math.Float64bits(f), true} }

// IsFloat reports whether it is a float.
func (n Number) IsFloat() bool { return n.isFloat }

// IsZero reports whether it counts as false.
func (n Number) IsZero() bool { return n.Float() == 0 }

// Int drops any fraction. A float that is out of range gives the least integer.
func (n Number) Int() int64 {
	if !n.isFloat {
		return int64(n.bits) //nolint:gosec // see [Int]
	}
	if f := n.Float(); math.Abs(f) < 1<<63 {
		return int64(f)
	}
	return math.MinInt64
}

// Float gives the nearest float.
func (n Number) Float() float64 {
	if n.isFloat {
		return math.Float64frombits(n.bits)
	}
	return float64(n.Int())
}

// String gives what $((…)) does when no base is asked for.
func (n Number) String() string {
	if !n.isFloat {
		return strconv.FormatInt(n.Int(), 10)
	}
	text := FormatFloat(n.Float(), 'g', 17)
	if !strings.ContainsAny(text, ".eIN") {
		text += "."
	}
	return text
}

// FormatFloat writes a float as typeset does: with 'e' for -E, 'f' for -F, or 'g'. No digits means 10.
func FormatFloat(f float64, verb byte, digits int) string {
	if digits <= 0 {
		digits = 10
	}
	if verb == 'e' {
		digits-- // they are significant figures
	}
	return strings.TrimPrefix(strconv.FormatFloat(f, verb, digits, 64), "+")
}

// A Format is what [#16], [##16] or [#10_3] asks for. Its zero value is plain decimal.
type Format struct {
	Base  int
	Bare  bool // the base is not shown
	Group int  // how many digits stand between underscores

	InputBase int // of the last constant that named one, which an integer variable with no base adopts
}

// Text writes a number. Of the options, [CBases] and [OctalZeroes] matter.
func (f Format) Text(n Number, options ZshOptions) string {
	if f.Base == 0 && f.Group == 0 {
		return n.String()
	}
	if n.isFloat && f.Base == 0 {
		return f.float(n.String())
	}
	base := f.Base
	if base < 2 || base > 36 {
		base = 10
	}
	digits, negative := strings.CutPrefix(strings.ToUpper(strconv.FormatInt(n.Int(), base)), "-")
	prefix := strconv.Itoa(base) + "#"
	switch {
	case f.Bare, base == 10:
		prefix = ""
	case options&CBases != 0 && base == 16:
		prefix = "0x"
	case options&CBases != 0 && options&OctalZeroes != 0 && base == 8:
		prefix = "0"
	}
	if negative {
		prefix = "-" + prefix
	}
	return prefix + f.grouped(digits, len(digits))
}

func (f Format) float(text string) string {
	start, point := strings.IndexAny(text, "0123456789"), strings.IndexAny(text, ".e")
	if start < 0 {
		return text
	}
	whole := text[:start] + f.grouped(text[start:point], point-start)
	if text[point] == 'e' {
		return whole + text[point:]
	}
	fraction, _, _ := strings.Cut(text[point+1:], "e")
	return whole + "." + f.grouped(fraction, 0) + text[point+1+len(fraction):]
}

// grouped puts underscores between digits, counting from the point.
func (f Format) grouped(digits string, point int) string {
	if f.Group <= 0 {
		return digits
	}
	var text []byte
	for i := range len(digits) {
		if i > 0 && (i-point)%f.Group == 0 {
			text = append(text, '_')
		}
		text = append(text, digits[i])
	}
	return string(text)
}
