package quote

import (
	"strings"
	"unicode/utf8"
)

// ZshEscapes says which escapes one of Zsh's builtins knows besides those that all do.
type ZshEscapes uint8

// Without BareOctal an octal number begins with \0.
const (
	BareOctal ZshEscapes = 1 << iota
	KeyNames             // \C-a, \M-a and \E; a backslash that starts no escape is dropped
	Carets               // ^A
	Stops                // \c ends all output
)

// AppendZshDecoded is [AppendDecoded] for Zsh's builtins.
func AppendZshDecoded(to []byte, s string, known ZshEscapes) (out []byte, stop bool) {
	if known&Carets == 0 && !strings.Contains(s, `\`) {
		return append(to, s...), false
	}
	for size := 0; s != "" && !stop; s = s[size:] {
		to, size, stop = AppendZshEscape(to, s, known)
	}
	return to, stop
}

// AppendZshEscape decodes the escape or plain byte that s starts with, and gives its size.
func AppendZshEscape(to []byte, s string, known ZshEscapes) (out []byte, size int, stop bool) {
	var control, meta bool
	for ; ; size++ {
		if rest := s[size:]; known&KeyNames != 0 && len(rest) > 2 && (rest[:2] == `\C` || rest[:2] == `\M`) {
			control, meta = control || rest[1] == 'C', meta || rest[1] == 'M'
			if size++; rest[2] == '-' && len(rest) > 3 {
				size++
			}
		} else if known&Carets != 0 && len(rest) > 1 && rest[0] == '^' && !control {
			control = true
		} else {
			break
		}
	}
	out, more, stop := appendPlainZshEscape(to, s[size:], known)
	if last := len(out) - 1; last == len(to) {
		if control && out[last] == '?' {
			out[last] = 0x7f
		} else if control {
			out[last] &= 0x9f
		}
		if meta {
			out[last] |= 0x80
		}
	}
	return out, size + more, stop
}

func appendPlainZshEscape(to []byte, s string, known ZshEscapes) (out []byte, size int, stop bool) {
	if len(s) < 2 || s[0] != '\\' {
		return append(to, s[0]), 1, false
	}
	c := s[1]
	switch named := strings.IndexByte(byteNames, c); {
	case named >= 0 && (c != 'E' || known&KeyNames != 0):
		return append(to, namedBytes[named]), 2, false
	case c == 'c' && known&Stops != 0:
		return to, 2, true
	case c == 'x':
		n, digits := number(s[2:], 16, 2)
		return append(to, byte(n)), 2 + digits, false
	case c == 'u', c == 'U', '0' <= c && c <= '7' && known&BareOctal != 0:
		return AppendEscape(to, s, Format)
	case strings.HasPrefix(s, `\0x`):
		n, digits := number(s[3:], 16, 2)
		return append(to, byte(n)), 3 + digits, false
	case c == '0':
		return AppendEscape(to, s, Echo)
	case known&KeyNames != 0:
		return append(to, c), 2, false
	}
	return append(to, '\\'), 1, false
}

// ZshListed quotes as Zsh's typeset and alias show a word, which stays bare if that is safe.
func ZshListed(s string) string {
	switch {
	case s == "":
		return "''"
	case !printable(s):
		return "$'" + zshVisible(Chars(s, `\'`)) + "'"
	case !strings.ContainsAny(s, "#$^*()=|{}[]`<>?~;& \\'\""):
		return s
	}
	parts := strings.Split(s, "'")
	for i, part := range parts {
		if part != "" {
			parts[i] = "'" + part + "'"
		}
	}
	return strings.Join(parts, `\'`)
}

func zshVisible(s string) string {
	var out strings.Builder
	for size, ok := 0, false; s != ""; s = s[size:] {
		if size, ok = firstPrintable(s); ok {
			out.WriteString(s[:size])
			continue
		}
		for _, c := range []byte(s[:size]) {
			if c >= utf8.RuneSelf {
				out.WriteString(`\M-`)
			}
			switch c &= 0x7f; {
			case c == '\n':
				out.WriteString(`\n`)
			case c == '\t':
				out.WriteString(`\t`)
			case c < ' ' || c == 0x7f:
				out.WriteString(`\C-` + Chars(string(c^0x40), `\`))
			default:
				out.WriteString(Chars(string(c), `\'`))
			}
		}
	}
	return out.String()
}
