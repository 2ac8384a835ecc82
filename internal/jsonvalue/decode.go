// Package jsonvalue turns JSON into ish values and back, keeping the order of keys,
// all 64 bits of an Int, and the difference between 2 and 2.0.
package jsonvalue

import (
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/value"
)

// BigInts says what becomes of an integer that does not fit an Int.
type BigInts uint8

// The choices.
const (
	RefuseBigInts BigInts = iota
	BigIntsAsStrings
	BigIntsAsFloats
)

// A Decoder reads many texts, whose Records then share their Shapes and short Strings.
// No value points into a text, so keeping one field does not keep a whole file alive.
// Do not use a Decoder again after an error.
type Decoder struct {
	Meter   value.Meter
	BigInts BigInts

	text      string
	pos       int
	line      int // the number of the text's line in JSON Lines, or 0 for a whole document
	records   value.RecordBuilder
	items     []value.Value // of the Arrays that are open
	unescaped []byte
	recent    [256]string
	uncharged int
}

const (
	byteOrderMark = "\uFEFF"
	chargeBatch   = 64 << 10
	bytesPerValue = 3 * value.Size // its place, and a share of its container
)

// Decode reads the one JSON value in text. If a key repeats, its last value wins.
func Decode(text string, meter value.Meter) (value.Value, error) {
	d := Decoder{Meter: meter}
	return d.Decode(text)
}

// Decode is like the function [Decode].
func (d *Decoder) Decode(text string) (value.Value, error) { return d.DecodeLine(text, 0) }

// DecodeLine reads one line of JSON Lines, whose number errors will give.
func (d *Decoder) DecodeLine(text string, line int) (value.Value, error) {
	d.text, d.pos, d.line = strings.TrimPrefix(text, byteOrderMark), 0, line
	v, err := d.value(0)
	if err != nil {
		return value.Null(), err
	}
	if d.peek(); d.pos < len(d.text) {
		return value.Null(), d.trailing()
	}
	return v, nil
}

// peek skips white space and returns the next byte, or 0 at the end.
func (d *Decoder) peek() byte {
	text := d.text
	for i := d.pos; i < len(text); i++ {
		if c := text[i]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			d.pos = i
			return c
		}
	}
	d.pos = len(text)
	return 0
}

func (d *Decoder) charge(bytes int) error {
	if d.uncharged += bytes; d.uncharged < chargeBatch {
		return nil
	}
	bytes, d.uncharged = d.uncharged, 0
	return d.Meter.Reserve(bytes)
}

func (d *Decoder) value(depth int) (value.Value, error) {
	switch c := d.peek(); c {
	case '"':
		s, err := d.string()
		return value.String(s), err
	case '{', '[':
		if depth == value.MaxDepth {
			return value.Null(), value.TooDeep()
		}
		d.pos++
		if c == '{' {
			return d.record(depth + 1)
		}
		return d.array(depth + 1)
	case 't':
		return d.word("true", value.Bool(true))
	case 'f':
		return d.word("false", value.Bool(false))
	case 'n':
		return d.word("null", value.Null())
	default:
		return d.number()
	}
}

func (d *Decoder) word(word string, v value.Value) (value.Value, error) {
	if !strings.HasPrefix(d.text[d.pos:], word) {
		return value.Null(), d.expected("a value")
	}
	d.pos += len(word)
	return v, nil
}

func (d *Decoder) array(depth int) (value.Value, error) {
	mark := len(d.items)
	for more := d.peek() != ']'; more; {
		item, err := d.value(depth)
		if err != nil {
			return item, err
		}
		if len(d.items) == cap(d.items) {
			if d.items, err = value.Grow(d.items, 1, d.Meter); err != nil {
				return item, err
			}
		}
		d.items = append(d.items, item)
		if more, err = d.separator(']'); err != nil {
			return item, err
		}
	}
	d.pos++
	array := value.ArrayOf(d.items[mark:]...)
	d.items = d.items[:mark]
	return array, nil
}

func (d *Decoder) record(depth int) (value.Value, error) {
	mark := d.records.Mark()
	for more := d.peek() != '}'; more; {
		key, err := d.key()
		if err != nil {
			return value.Null(), err
		}
		field, err := d.value(depth)
		if err != nil {
			return field, err
		}
		d.records.Set(key, field)
		if more, err = d.separator('}'); err != nil {
			return field, err
		}
	}
	d.pos++
	return d.records.BuildFrom(mark), nil
}

// key reads a key and its colon.
func (d *Decoder) key() (string, error) {
	if d.peek() != '"' {
		return "", d.expected("a key in double quotes")
	}
	key, err := d.string()
	if err != nil {
		return "", err
	}
	if d.peek() != ':' {
		return "", d.expected("a colon")
	}
	d.pos++
	return key, nil
}

// separator passes the comma after a member, or stops at the closing bracket.
func (d *Decoder) separator(closer byte) (more bool, err error) {
	switch d.peek() {
	case ',':
		d.pos++
		return true, d.charge(bytesPerValue)
	case closer:
		return false, nil
	}
	return false, d.expected("a comma or " + string(closer))
}

func (d *Decoder) number() (value.Value, error) {
	const safeDigits = 18 // so many always fit an Int
	text, start := d.text, d.pos
	first := start
	if byteAt(text, first) == '-' {
		first++
	}
	end, n := first, int64(0)
	for ; end < len(text) && isDigit(text[end]); end++ {
		n = n*10 + int64(text[end]-'0')
	}
	switch next := byteAt(text, end); {
	case end == first:
		return value.Null(), d.expected("a value")
	case text[first] == '0' && end > first+1:
		return value.Null(), d.fail(start, "a number cannot start with 0").WithHint("to keep the zeros, put it in double quotes")
	case next == '.' || next == 'e' || next == 'E':
		return d.fraction(end)
	}
	d.pos = end
	if end-first > safeDigits {
		return d.longInteger(start)
	}
	if first > start {
		n = -n
	}
	return value.Int(n), nil
}

// fraction reads a Float whose whole part ends at i.
func (d *Decoder) fraction(i int) (value.Value, error) {
	start := d.pos
	if d.pos = i; d.text[i] == '.' {
		if d.pos++; !d.digits() {
			return value.Null(), d.expected("a digit after the point")
		}
	}
	if c := byteAt(d.text, d.pos); c == 'e' || c == 'E' {
		d.pos++
		if c := byteAt(d.text, d.pos); c == '+' || c == '-' {
			d.pos++
		}
		if !d.digits() {
			return value.Null(), d.expected("a digit in the exponent")
		}
	}
	return d.float(start)
}

func (d *Decoder) digits() bool {
	start := d.pos
	for isDigit(byteAt(d.text, d.pos)) {
		d.pos++
	}
	return d.pos > start
}

func (d *Decoder) float(start int) (value.Value, error) {
	f, err := strconv.ParseFloat(d.text[start:d.pos], 64)
	if err != nil {
		return value.Null(), d.fail(start, "the number %.40s does not fit a Float", d.text[start:d.pos])
	}
	return value.Float(f), nil
}

func (d *Decoder) longInteger(start int) (value.Value, error) {
	digits := d.text[start:d.pos]
	switch n, err := strconv.ParseInt(digits, 10, 64); {
	case err == nil:
		return value.Int(n), nil
	case d.BigInts == BigIntsAsStrings:
		return value.String(strings.Clone(digits)), d.charge(len(digits))
	case d.BigInts == BigIntsAsFloats:
		return d.float(start)
	}
	return value.Null(), d.fail(start, "the integer %.40s does not fit an Int", digits).
		WithHint(`give from_json or open the option {big_ints: "string"} to keep its digits, or {big_ints: "float"} to round it`)
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// byteAt returns text[i], or 0 past the end.
func byteAt(text string, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}
