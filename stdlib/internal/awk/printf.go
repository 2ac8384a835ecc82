package awk

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// A directive is one % of a format.
type directive struct {
	left, zeros, alternate bool
	sign                   string // for a number that is not negative
	width, precision       int    // a precision below 0 is none
	verb                   byte
}

// A formatter reads a format, and hands out its arguments.
type formatter struct {
	*process
	whole, rest string
	args        []value.Value
	used        int
}

func (p *process) format(dst []byte, format string, args []value.Value) []byte {
	f := formatter{process: p, whole: format, rest: format, args: args}
	for p.err == nil {
		start := strings.IndexByte(f.rest, '%')
		if start < 0 {
			return p.appendText(dst, f.rest)
		}
		written := f.rest[start:]
		dst, f.rest = p.appendText(dst, f.rest[:start]), written[1:]
		position := f.position()
		d := f.directive()
		if size := d.width + d.precision; size > smallText && d.verb != 's' && !p.reserve(3*size) || d.width > smallText && !p.reserve(2*d.width) {
			break
		}
		switch d.verb {
		case '%':
			dst = append(dst, '%')
		case 's':
			text := p.text(f.argument(position))
			if d.precision >= 0 {
				text = text[:p.prefixSize(text, d.precision)]
			}
			dst = p.appendPadded(dst, d, text)
		case 'c':
			dst = p.appendPadded(dst, d, p.character(f.argument(position)))
		case 'd', 'i', 'o', 'u', 'x', 'X', 'a', 'A', 'e', 'E', 'f', 'F', 'g', 'G':
			dst = p.appendNumber(dst, d, p.number(f.argument(position)))
		default:
			dst = p.appendText(dst, written[:len(written)-len(f.rest)])
		}
	}
	return dst
}

func (f *formatter) accept(c byte) bool {
	found := f.rest != "" && f.rest[0] == c
	if found {
		f.rest = f.rest[1:]
	}
	return found
}

func (f *formatter) digits() (n int) {
	for ; f.rest != "" && f.rest[0]-'0' <= 9; f.rest = f.rest[1:] {
		n = min(n*10+int(f.rest[0]-'0'), largestCount)
	}
	return n
}

// position reads the 2$ that picks an argument, or gives 0.
func (f *formatter) position() int {
	before := f.rest
	if n := f.digits(); n > 0 && f.accept('$') {
		return n
	}
	f.rest = before
	return 0
}

func (f *formatter) argument(position int) value.Value {
	if position == 0 {
		f.used++
		position = f.used
	}
	if position > len(f.args) {
		f.failf(diag.BadArg, "not enough arguments to satisfy format string\n\t`%s'\n\t%*s^ ran out for this one", f.whole, len(f.whole)-len(f.rest)-1, "")
		return value.Null()
	}
	return f.args[position-1]
}

func (f *formatter) count() int {
	if f.accept('*') {
		return f.integer(f.argument(f.position()))
	}
	return f.digits()
}

func (f *formatter) directive() directive {
	d := directive{precision: -1}
	for ; f.rest != "" && strings.IndexByte("-0#+ '", f.rest[0]) >= 0; f.rest = f.rest[1:] {
		switch flag := f.rest[:1]; flag {
		case "-":
			d.left = true
		case "0":
			d.zeros = true
		case "#":
			d.alternate = true
		case "+", " ":
			d.sign = max(d.sign, flag)
		}
	}
	if d.width = f.count(); d.width < 0 {
		d.left, d.width = true, -d.width
	}
	if f.accept('.') {
		d.precision = f.count()
	}
	for f.rest != "" && strings.IndexByte("hlLjzt", f.rest[0]) >= 0 {
		f.rest = f.rest[1:]
	}
	if f.rest != "" {
		d.verb, f.rest = f.rest[0], f.rest[1:]
	}
	return d
}

func appendRepeated(dst []byte, c byte, count int) []byte {
	for range count {
		dst = append(dst, c)
	}
	return dst
}

func (p *process) appendPadded(dst []byte, d directive, text string) []byte {
	if d.width == 0 {
		return p.appendText(dst, text)
	}
	padding := d.width - p.length(text)
	if d.left {
		return appendRepeated(p.appendText(dst, text), ' ', padding)
	}
	return p.appendText(appendRepeated(dst, ' ', padding), text)
}

func (p *process) character(v value.Value) string {
	n, isNumeric := asNumeric(v)
	switch {
	case isNumeric && p.isUTF8 && n <= utf8.MaxRune && utf8.ValidRune(rune(n)):
		return string(rune(n))
	case isNumeric:
		return string([]byte{byte(p.integer(v))})
	case p.text(v) == "":
		return "\x00"
	}
	return v.Str()[:p.prefixSize(v.Str(), 1)]
}

func (p *process) appendNumber(dst []byte, d directive, n float64) []byte {
	if !isFinite(n) {
		text := spellInfinite(n)
		if d.verb < 'a' {
			text = strings.ToUpper(text)
		}
		return p.appendPadded(dst, d, text)
	}
	var (
		room   [32]byte
		digits []byte
		prefix = d.sign
	)
	switch d.verb {
	case 'd', 'i':
		if n <= -1 {
			prefix = "-"
		}
		digits = d.lengthened(appendWhole(room[:0], math.Abs(math.Trunc(n))))
	case 'o', 'u', 'x', 'X':
		if n < math.MinInt64 || n >= 1<<64 {
			d.verb = 'g'
			return p.appendNumber(dst, d, n)
		}
		prefix, digits = d.unsigned(room[:0], n)
	default:
		if math.Signbit(n) {
			prefix = "-"
		}
		digits = d.fraction(room[:0], math.Abs(n))
	}
	padding := d.width - len(prefix) - len(digits)
	if !d.left && !d.zeros {
		dst = appendRepeated(dst, ' ', padding)
	}
	if dst = append(dst, prefix...); !d.left && d.zeros {
		dst = appendRepeated(dst, '0', padding)
	}
	if dst = append(dst, digits...); d.left {
		dst = appendRepeated(dst, ' ', padding)
	}
	return dst
}

// lengthened gives an integer as many digits as the precision asks for, which then overrides the flag 0.
func (d *directive) lengthened(digits []byte) []byte {
	if d.precision < 0 {
		return digits
	}
	d.zeros = false
	digits = bytes.TrimPrefix(digits, []byte("0"))
	return append(appendRepeated(nil, '0', d.precision-len(digits)), digits...)
}

func (d *directive) unsigned(room []byte, n float64) (prefix string, digits []byte) {
	bits, base := uint64(int64(n)), 16
	if n > 0 {
		bits = uint64(n)
	}
	switch d.verb {
	case 'o':
		base = 8
	case 'u':
		base = 10
	}
	if digits = d.lengthened(strconv.AppendUint(room, bits, base)); d.verb == 'X' {
		digits = bytes.ToUpper(digits)
	}
	switch {
	case d.alternate && base == 16 && bits != 0:
		prefix = "0" + string(d.verb)
	case d.alternate && base == 8 && !bytes.HasPrefix(digits, []byte("0")):
		prefix = "0"
	}
	return prefix, digits
}

func (d *directive) fraction(room []byte, n float64) []byte {
	verb, precision := d.verb, d.precision
	switch {
	case verb == 'a' || verb == 'A':
		digits := strconv.AppendFloat(room, n, verb-'a'+'x', precision, 64)
		if tens := len(digits) - 2; digits[tens] == '0' && digits[tens-1] < '0' { // Go gives the exponent two digits
			return append(digits[:tens], digits[tens+1])
		}
		return digits
	case precision < 0:
		precision = 6
	}
	if verb == 'F' {
		verb = 'f'
	}
	if d.alternate {
		return fmt.Appendf(nil, "%#.*"+string(verb), precision, n)
	}
	return strconv.AppendFloat(room, n, verb, precision, 64)
}
