package text

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// A byteSet is an operand of tr, spelt out.
type byteSet struct {
	bytes          []byte
	classes        []classSpan
	fills          []fillMark
	hasEquivalence bool
}

// A classSpan is where the members of a class such as [:upper:] stand.
type classSpan struct {
	start, end int
	isCase     bool
}

// A fillMark is a [c*], which repeats as often as the other set needs.
type fillMark struct {
	at, classesBefore int
	b                 byte
}

// A spelling is an operand with its escapes decoded. In syntax, a byte that was escaped is a backslash, which means nothing.
type spelling struct{ text, syntax string }

func (s spelling) from(i int) spelling { return spelling{s.text[i:], s.syntax[i:]} }

func decodeSet(c *utility.Call, operand string) spelling {
	var text, syntax []byte
	for operand != "" {
		b, size := operand[0], 1
		switch syntax = append(syntax, b); {
		case operand == `\`:
			c.Warn("warning: an unescaped backslash at end of string is not portable")
		case b == '\\':
			b, size = decodeEscape(c, operand)
		}
		text, operand = append(text, b), operand[size:]
	}
	return spelling{string(text), string(syntax)}
}

func decodeEscape(c *utility.Call, escape string) (b byte, size int) {
	if i := strings.IndexByte("abtnvfr", escape[1]); i >= 0 {
		return '\a' + byte(i), 2
	}
	for size = 1; size < min(len(escape), 4) && '0' <= escape[size] && escape[size] <= '7'; size++ {
		if b >= 0o40 {
			c.Warn("warning: the ambiguous octal escape %s is being\n\tinterpreted as the 2-byte sequence \\0%s, %c",
				escape[:4], escape[1:3], escape[3])
			break
		}
		b = b<<3 | (escape[size] - '0')
	}
	if size == 1 {
		return escape[1], 2
	}
	return b, size
}

func (set *byteSet) parse(c *utility.Call, operand string) error {
	for s := decodeSet(c, operand); s.text != ""; {
		size, err := set.parseBracket(c, s)
		switch {
		case err != nil:
			return err
		case size > 0:
		case len(s.text) < 3 || s.syntax[1] != '-':
			set.bytes, size = append(set.bytes, s.text[0]), 1
		case s.text[0] > s.text[2]:
			return fmt.Errorf("range-endpoints of '%s-%s' are in reverse collating sequence order", showByte(s.text[0]), showByte(s.text[2]))
		default:
			set.addRange(s.text[0], s.text[2])
			size = 3
		}
		s = s.from(size)
	}
	return nil
}

func showByte(b byte) string {
	if b < ' ' || b > '~' {
		return fmt.Sprintf(`\%03o`, b)
	}
	return string(b)
}

func (set *byteSet) addRange(first, last byte) {
	for b := int(first); b <= int(last); b++ {
		set.bytes = append(set.bytes, byte(b))
	}
}

// parseBracket reads the [:class:], [=c=] or [c*n] that s starts with. The size is 0 if there is none.
func (set *byteSet) parseBracket(c *utility.Call, s spelling) (size int, err error) {
	if len(s.text) < 3 || s.syntax[0] != '[' {
		return 0, nil
	}
	count, _, isRepeat := strings.Cut(s.syntax[3:], "]")
	isRepeat = isRepeat && s.syntax[2] == '*' && !strings.Contains(count, `\`)
	if mark := s.syntax[1:2]; mark == ":" || mark == "=" {
		if n := strings.Index(s.syntax[2:], mark+"]"); n >= 0 {
			err := set.addNamed(c, mark, s.text[2:2+n])
			if _, rest := cutDigits(count); err == nil || !isRepeat || rest != "" {
				return n + len("[::]"), err
			}
		}
	}
	if !isRepeat {
		return 0, nil
	}
	return len(count) + len("[c*]"), set.addRepeat(c, s.text[1], count)
}

func (set *byteSet) addNamed(c *utility.Call, mark, name string) error {
	switch {
	case name == "" && mark == ":":
		return errors.New("missing character class name '[::]'")
	case name == "":
		return errors.New("missing equivalence class character '[==]'")
	case mark == "=" && len(name) > 1:
		return fmt.Errorf("%s: equivalence class operand must be a single character", name)
	case mark == "=":
		set.bytes, set.hasEquivalence = append(set.bytes, name[0]), true
		return nil
	}
	ranges, start := classRanges(name), len(set.bytes)
	if ranges == "" {
		return fmt.Errorf("invalid character class %s", c.QuoteValue(name))
	}
	for ; ranges != ""; ranges = ranges[2:] {
		set.addRange(ranges[0], ranges[1])
	}
	set.classes = append(set.classes, classSpan{start, len(set.bytes), name == "upper" || name == "lower"})
	return nil
}

// classRanges gives the first and last byte of each range in a class.
func classRanges(name string) string {
	return map[string]string{
		"alnum": "09AZaz", "alpha": "AZaz", "blank": "\t\t  ", "cntrl": "\x00\x1f\x7f\x7f", "digit": "09", "graph": "!~",
		"lower": "az", "print": " ~", "punct": "!/:@[`{~", "space": "\t\r  ", "upper": "AZ", "xdigit": "09AFaf",
	}[name]
}

func (set *byteSet) addRepeat(c *utility.Call, b byte, count string) error {
	base := 10
	if strings.HasPrefix(count, "0") {
		base = 8
	}
	n, err := strconv.ParseUint(count, base, 62)
	switch {
	case err != nil && count != "":
		return fmt.Errorf("invalid repeat count %s in [c*n] construct", c.QuoteValue(count))
	case n == 0:
		set.fills = append(set.fills, fillMark{len(set.bytes), len(set.classes), b})
		return nil
	}
	if set.bytes, err = grow(c, set.bytes, int(n)); err == nil {
		set.bytes = append(set.bytes, bytes.Repeat([]byte{b}, int(n))...)
	}
	return err
}

// fill spells out a [c*] so that the set has a size.
func (set *byteSet) fill(size int) {
	for _, f := range set.fills {
		n := max(size-len(set.bytes), 0)
		set.bytes = slices.Insert(set.bytes, f.at, bytes.Repeat([]byte{f.b}, n)...)
		for i := f.classesBefore; i < len(set.classes); i++ {
			set.classes[i].start += n
			set.classes[i].end += n
		}
	}
}

func (set *byteSet) members() (has [256]bool) {
	for _, b := range set.bytes {
		has[b] = true
	}
	return has
}

func (set *byteSet) complement() {
	has := set.members()
	set.bytes = nil
	for b := range has {
		if !has[b] {
			set.bytes = append(set.bytes, byte(b))
		}
	}
}
