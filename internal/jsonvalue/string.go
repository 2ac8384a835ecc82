package jsonvalue

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Each of the escapable bytes is written as a backslash and the letter below it.
const (
	escapable = "\"\\\n\t\r\b\f/"
	escapes   = `"\ntrbf/`
)

// plainEnd returns the end of the run, from i, of bytes that stand for themselves in a
// JSON string. It stops at a quote, a backslash, a control character or broken UTF-8.
func plainEnd(text string, i int) int {
	for i < len(text) {
		c := text[i]
		if c-' ' < utf8.RuneSelf-' ' && c != '"' && c != '\\' {
			i++
			continue
		}
		_, size := utf8.DecodeRuneInString(text[i:])
		if size == 1 {
			break
		}
		i += size
	}
	return i
}

// string reads the string whose opening quote is next.
func (d *Decoder) string() (string, error) {
	start := d.pos + 1
	end := plainEnd(d.text, start)
	if byteAt(d.text, end) != '"' {
		return d.escapedString(start, end)
	}
	d.pos = end + 1
	return d.keep(d.text[start:end])
}

// keep copies s out of the text. Keys and short values mostly repeat, so they share their copies.
func (d *Decoder) keep(s string) (string, error) {
	const maxShared = 20
	if len(s) > maxShared {
		if err := d.charge(len(s)); err != nil {
			return "", err
		}
		return strings.Clone(s), nil
	}
	if s == "" {
		return "", nil
	}
	last := len(s) - 1
	slot := &d.recent[byte(last)*59+s[0]*31+s[last/2]*7+s[last]]
	if *slot != s {
		*slot = strings.Clone(s)
	}
	return *slot, nil
}

// escapedString goes on with a string that is plain from start up to i.
func (d *Decoder) escapedString(start, i int) (string, error) {
	text := d.text
	out := d.unescaped[:0]
	out = append(out, text[start:i]...)
	for byteAt(text, i) == '\\' {
		if known := strings.IndexByte(escapes, byteAt(text, i+1)); known >= 0 {
			out, i = append(out, escapable[known]), i+2
		} else if r, size := unicodeEscape(text[i:]); size > 0 {
			out, i = utf8.AppendRune(out, r), i+size
		} else {
			break
		}
		end := plainEnd(text, i)
		out, i = append(out, text[i:end]...), end
	}
	if byteAt(text, i) != '"' {
		return "", d.badString(start-1, i)
	}
	d.pos, d.unescaped = i+1, out
	if err := d.charge(len(out)); err != nil {
		return "", err
	}
	return string(out), nil
}

// unicodeEscape reads \uXXXX, or a surrogate pair of them. Half a pair is no character, and becomes U+FFFD.
func unicodeEscape(text string) (r rune, size int) {
	const length = len(`\uXXXX`)
	unit := func(text string) rune {
		if len(text) >= length && strings.HasPrefix(text, `\u`) {
			if n, err := strconv.ParseUint(text[2:length], 16, 16); err == nil {
				return rune(n)
			}
		}
		return -1
	}
	if r = unit(text); r < 0 {
		return 0, 0
	}
	if utf16.IsSurrogate(r) {
		if r = utf16.DecodeRune(r, unit(text[length:])); r != utf8.RuneError {
			return r, 2 * length
		}
	}
	return r, length
}

// appendString appends s in quotes, and reports whether it was UTF-8.
func appendString(dst []byte, s string) ([]byte, bool) {
	dst = append(dst, '"')
	for i := 0; ; i++ {
		end := plainEnd(s, i)
		if dst, i = append(dst, s[i:end]...), end; i == len(s) {
			return append(dst, '"'), true
		}
		switch known := strings.IndexByte(escapable, s[i]); {
		case known >= 0:
			dst = append(dst, '\\', escapes[known])
		case s[i] < ' ':
			dst = fmt.Appendf(dst, `\u%04x`, s[i])
		default:
			return dst, false
		}
	}
}
