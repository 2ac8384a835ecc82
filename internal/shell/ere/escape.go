package ere

import (
	"strconv"
	"strings"
)

func (t *translator) escape() error {
	if t.rest == "" {
		return syntaxError("Trailing backslash")
	}
	if r, ok := t.character(); ok {
		t.addRune(r)
		return nil
	}
	r := t.take()
	if r == 'y' && t.Dialect == Awk {
		r = 'b'
	}
	switch r {
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return t.addReference(t.base + int(r-'0'))
	case 'w':
		t.addAtom("[_" + t.class("alnum") + "]")
	case 'W':
		t.addAtom("[^_" + t.class("alnum") + "]")
	case 's':
		t.addAtom("[" + t.class("space") + "]")
	case 'S':
		t.addAtom("[^" + t.class("space") + "]")
	case '`':
		t.addMark(`\A`)
	case '\'':
		t.addMark(`\z`)
	case '<':
		t.addAnchor(wordStart)
	case '>':
		t.addAnchor(wordEnd)
	case 'b':
		t.addAnchor(wordStart | wordEnd)
	case 'B':
		t.addAnchor(betweenOthers | withinWord)
	default:
		t.addRune(r)
		t.odd = t.odd || t.Dialect == Grep && !strings.ContainsRune(`\.*[]^$(){}|+?`, r)
	}
	return nil
}

// character reads what follows a backslash, if that names a character in this dialect.
func (t *translator) character() (rune, bool) {
	b, size := Unescape(t.rest, t.Dialect)
	t.rest = t.rest[size:]
	if b < 0x80 {
		return rune(b), size > 0
	}
	// The bytes of one character may be written one by one.
	text, rests := []byte{b}, []string{t.rest}
	for rest := t.rest; len(text) < 4 && strings.HasPrefix(rest, `\`); {
		if b, size = Unescape(rest[1:], t.Dialect); size == 0 {
			break
		}
		rest = rest[1+size:]
		text, rests = append(text, b), append(rests, rest)
	}
	r, size := decode(string(text), t.Bytes)
	t.rest, t.odd = rests[size-1], true
	return r, true
}

// Unescape reads the byte that s names after a backslash. The size is 0 if it names none.
func Unescape(s string, dialect Dialect) (b byte, size int) {
	if s == "" || dialect != Sed && dialect != Awk {
		return 0, 0
	}
	number := func(from, base, most int) (byte, int) {
		for end := min(from+most, len(s)); end > from; end-- {
			if n, err := strconv.ParseUint(s[from:end], base, 16); err == nil {
				return byte(n), end
			}
		}
		return 0, 0
	}
	switch i := strings.IndexByte("afnrtv", s[0]); {
	case i >= 0:
		return "\a\f\n\r\t\v"[i], 1
	case s[0] == 'x':
		return number(1, 16, 2)
	case dialect == Awk && s[0] == 'b':
		return '\b', 1
	case dialect == Awk:
		return number(0, 8, 3)
	case s[0] == 'o':
		return number(1, 8, 3)
	case s[0] == 'd':
		return number(1, 10, 3)
	case s[0] == 'c' && len(s) > 1:
		return strings.ToUpper(s[1:2])[0] ^ 0x40, 2
	}
	return 0, 0
}
