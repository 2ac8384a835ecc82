package quote

import "strings"

// The bytes that an escape names with one character, and those characters.
const (
	namedBytes = "\a\b\x1b\x1b\f\n\r\t\v\\"
	byteNames  = `abEefnrtv\`
)

// A Style is one of Bash's sets of backslash escapes.
type Style uint8

// The styles differ in octal numbers, in quotation marks and in \c.
const (
	Dollar   Style = iota // $'…'
	Echo                  // echo -e
	Format                // the format of printf
	Argument              // an argument for %b
)

// Decode gives the text that the inside of $'…' stands for, which ends at a NUL.
func Decode(s string) string {
	if strings.Contains(s, `\`) {
		out, _ := AppendDecoded(nil, s, Dollar)
		s = string(out)
	}
	s, _, _ = strings.Cut(s, "\x00")
	return s
}

// AppendDecoded appends s with its escapes decoded. It reports whether it stopped at a \c that ends all output.
func AppendDecoded(to []byte, s string, style Style) (out []byte, stop bool) {
	for !stop {
		i := strings.IndexByte(s, '\\')
		if i < 0 {
			return append(to, s...), false
		}
		var size int
		to, size, stop = AppendEscape(append(to, s[:i]...), s[i:], style)
		s = s[i+size:]
	}
	return to, true
}

// AppendEscape decodes the escape that s starts with, and gives its size. A backslash that starts none stands for itself.
// It reports whether this was a \c that ends all output.
func AppendEscape(to []byte, s string, style Style) (out []byte, size int, stop bool) {
	if len(s) < 2 {
		return append(to, s...), len(s), false
	}
	c, echoes := s[1], style == Echo || style == Argument
	if i := strings.IndexByte(byteNames, c); i >= 0 {
		return append(to, namedBytes[i]), 2, false
	}
	switch {
	case (c == '\'' || c == '"' || c == '?') && !echoes:
		return append(to, c), 2, false
	case c == '0' && echoes:
		n, digits := number(s[2:], 8, 3)
		return append(to, byte(n)), 2 + digits, false
	case '0' <= c && c <= '7' && style != Echo:
		n, digits := number(s[1:], 8, 3)
		return append(to, byte(n)), 1 + digits, false
	case style == Dollar && strings.HasPrefix(s, `\x{`):
		n, digits := number(s[3:], 16, len(s))
		return append(to, byte(n)), len(s) - len(strings.TrimPrefix(s[3+digits:], "}")), false
	case c == 'x':
		if n, digits := number(s[2:], 16, 2); digits > 0 {
			return append(to, byte(n)), 2 + digits, false
		}
	case c == 'u', c == 'U':
		most := 4
		if c == 'U' {
			most = 8
		}
		if n, digits := number(s[2:], 16, most); digits > 0 {
			return appendCodePoint(to, n), 2 + digits, false
		}
	case c == 'c' && echoes:
		return to, 2, true
	case c == 'c' && style == Dollar && len(s) > 2:
		control, size := controlEscape(s)
		return append(to, control), size, false
	}
	return append(to, '\\'), 1, false
}

func controlEscape(s string) (control byte, size int) {
	switch {
	case s[2] == '?':
		return 0x7f, 3
	case strings.HasPrefix(s, `\c\\`):
		return '\\' & 0x1f, 4
	}
	return s[2] & 0x1f, 3
}

// number reads at most some digits.
func number(s string, base, most int) (n uint32, digits int) {
	for ; digits < min(most, len(s)); digits++ {
		c := s[digits]
		if 'A' <= c && c <= 'F' {
			c += 'a' - 'A'
		}
		digit := strings.IndexByte("0123456789abcdef"[:base], c)
		if digit < 0 {
			break
		}
		n = n*uint32(base) + uint32(digit)
	}
	return n, digits
}

// appendCodePoint writes UTF-8 as it was first defined, with surrogates and up to 31 bits, as Bash does.
func appendCodePoint(to []byte, n uint32) []byte {
	switch {
	case n < 0x80:
		return append(to, byte(n))
	case n >= 1<<31:
		return to
	}
	more := 1
	for n>>(6+5*more) != 0 {
		more++
	}
	to = append(to, ^byte(0x7f>>more)|byte(n>>(6*more)))
	for more--; more >= 0; more-- {
		to = append(to, 0x80|byte(n>>(6*more))&0x3f)
	}
	return to
}
