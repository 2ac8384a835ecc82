package text

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/cnumber"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// Each field is parsed once, into bytes that order as the field does. No such encoding is the start of another,
// so they can be joined, and inverting one reverses its order.

func (o *ordering) appendKey(c *utility.Call, key, line []byte) (_ []byte, err error) {
	const slack = 48
	for i := range o.fields {
		f := &o.fields[i]
		text := o.filter(f, o.extract(f, line))
		if f.kind == 'R' && o.salt == nil {
			o.salt = make([]byte, 16)
			if err := c.Host.Random(o.salt); err != nil {
				return nil, err
			}
		}
		if key, err = grow(c, key, 2*len(text)+slack); err != nil {
			return nil, err
		}
		start := len(key)
		if key = o.appendField(key, f.kind, text); f.isReverse {
			invert(key[start:])
		}
	}
	if o.isStable && len(o.fields) > 0 {
		return key, nil
	}
	if key, err = grow(c, key, len(line)+slack); err != nil {
		return nil, err
	}
	start := len(key)
	if key = appendText(key, line); o.isReversed {
		invert(key[start:])
	}
	return key, nil
}

func invert(key []byte) {
	for i := range key {
		key[i] = ^key[i]
	}
}

// filter applies -d, -i and -f.
func (o *ordering) filter(f *sortField, text []byte) []byte {
	if f.keeps == 0 && !f.foldsCase {
		return text
	}
	kept := o.filtered[:0]
	for _, b := range text {
		if f.keeps == 'd' && !isLetter(b) && !isDigit(b) && !isBlank(b) || f.keeps == 'i' && (b < ' ' || b > '~') {
			continue
		}
		if f.foldsCase {
			b = upper(b)
		}
		kept = append(kept, b)
	}
	o.filtered = kept
	return kept
}

func (o *ordering) appendField(key []byte, kind byte, text []byte) []byte {
	switch kind {
	case 'n', 'h':
		return appendDecimal(key, text, kind == 'h')
	case 'g':
		return appendFloat(key, text)
	case 'M':
		return append(key, month(text))
	case 'V':
		return appendVersion(key, text)
	case 'R':
		sum := sha256.Sum256(slices.Concat(o.salt, text))
		return append(key, sum[:]...)
	}
	return appendText(key, text)
}

func appendText(key, text []byte) []byte {
	for {
		i := bytes.IndexByte(text, 0)
		if i < 0 {
			return append(append(key, text...), 0, 0)
		}
		key, text = append(append(key, text[:i]...), 0, 1), text[i+1:]
	}
}

// appendWhole encodes digits that have no leading zero: the more there are, the greater.
func appendWhole(key, digits []byte) []byte {
	if len(digits) < 0xff {
		return append(append(key, byte(len(digits))), digits...)
	}
	return append(binary.BigEndian.AppendUint64(append(key, 0xff), uint64(len(digits))), digits...)
}

// The first byte of a number is zero, or above it; inverted for a negative one, it is below.
const (
	zeroMark     = 0x80
	positiveMark = 0x81
)

func appendDecimal(key, text []byte, hasUnit bool) []byte {
	text = text[skipBlanks(text, 0):]
	text, negative := bytes.CutPrefix(text, []byte("-"))
	whole, text := cutDigits(text)
	var fraction []byte
	if len(text) > 0 && text[0] == '.' {
		fraction, text = cutDigits(text[1:])
	}
	whole, fraction = bytes.TrimLeft(whole, "0"), bytes.TrimRight(fraction, "0")
	if len(whole) == 0 && len(fraction) == 0 {
		return append(key, zeroMark)
	}
	start, mark := len(key), byte(positiveMark)
	if hasUnit && len(text) > 0 {
		mark += byte(max(strings.IndexByte("KMGTPEZY", text[0]), strings.IndexByte("k", text[0])) + 1)
	}
	key = append(append(appendWhole(append(key, mark), whole), fraction...), 0)
	if negative {
		invert(key[start:])
	}
	return key
}

func appendFloat(key, text []byte) []byte {
	x, size, _ := cnumber.ParseFloat(string(text))
	switch {
	case size == 0:
		return append(key, 0)
	case x.IsNaN() && x.Signbit():
		return append(key, 2)
	case x.IsNaN():
		return append(key, 1)
	case x.Sign() == 0:
		return append(key, zeroMark)
	}
	start := len(key)
	if key = x.AppendOrdered(append(key, positiveMark)); x.Signbit() {
		invert(key[start:])
	}
	return key
}

// month gives the number of the month whose name a text starts with, or 0.
func month(text []byte) byte {
	const names = "JANFEBMARAPRMAYJUNJULAUGSEPOCTNOVDEC"
	text = text[skipBlanks(text, 0):]
	for i := 0; i < len(names) && len(text) >= 3; i += 3 {
		if compareText(text[:3], []byte(names[i:i+3]), true) == 0 {
			return byte(i/3 + 1)
		}
	}
	return 0
}

// CompareVersions orders two names as sort -V does.
func CompareVersions(a, b string) int {
	return bytes.Compare(appendVersion(nil, []byte(a)), appendVersion(nil, []byte(b)))
}

// appendVersion orders as GNU orders the names of files: hidden ones first, and by their extensions only in a tie.
func appendVersion(key, text []byte) []byte {
	switch name := string(text); {
	case name == "" || name == "." || name == "..":
		return append(key, byte(len(name)))
	case name[0] == '.':
		key = append(key, 3)
	default:
		key = append(key, 4)
	}
	return appendVersionParts(appendVersionParts(key, text[:stemLength(text)]), text)
}

// stemLength gives the length of a name without extensions such as .tar.gz.
func stemLength(name []byte) (stem int) {
	isPart := func(b byte) bool { return isLetter(b) || b == '~' }
	for i := 0; ; stem = i {
		for i+1 < len(name) && name[i] == '.' && isPart(name[i+1]) {
			for i += 2; i < len(name) && (isPart(name[i]) || isDigit(name[i])); {
				i++
			}
		}
		if i == len(name) {
			return stem
		}
		i++
	}
}

// appendVersionParts encodes text and numbers in turn. A tilde comes before even the end of a text, and letters
// before all other bytes.
func appendVersionParts(key, text []byte) []byte {
	const tilde, endOfText, other = 0, 1, 0xff
	for {
		for ; len(text) > 0 && !isDigit(text[0]); text = text[1:] {
			switch b := text[0]; {
			case b == '~':
				key = append(key, tilde)
			case isLetter(b):
				key = append(key, b)
			default:
				key = append(key, other, b)
			}
		}
		var digits []byte
		digits, text = cutDigits(text)
		if key = appendWhole(append(key, endOfText), bytes.TrimLeft(digits, "0")); len(text) == 0 {
			return append(key, endOfText)
		}
	}
}
