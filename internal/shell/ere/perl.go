package ere

import (
	"fmt"
	"slices"
	"strings"
)

// perlPiece copies what Go's notation shares with Perl's, and marks the rest.
func (t *translator) perlPiece() error {
	switch r := t.take(); r {
	case '\\':
		return t.perlEscape()
	case '[':
		return t.perlBracket()
	case '(':
		return t.perlGroup()
	case ')':
		if len(t.open) == 0 {
			return syntaxError("unmatched closing parenthesis")
		}
		t.closeGroup()
	case '*', '+', '?':
		t.perlCount(string(r))
	case '{':
		if inside, rest, closed := strings.Cut(t.rest, "}"); closed && inside != "" && strings.Trim(inside, "0123456789,") == "" {
			t.rest = rest
			t.perlCount("{" + inside + "}")
		} else {
			t.addRune(r)
		}
	case '$':
		if t.Dialect == Grep || t.Multiline || strings.Contains(string(t.out), "(?m") {
			t.addMark("$")
		} else { // a final newline may follow
			t.marks = append(t.marks, mark{kind: ahead})
			t.addMark(`(\n?\z)`)
		}
	case '|', '^':
		t.addMark(string(r))
	case '.':
		t.addAtom(".")
	default:
		t.addRune(r)
	}
	return nil
}

func (t *translator) perlCount(count string) {
	t.out = append(t.out, count...)
	if t.atom >= 0 && t.skip("+") {
		// Only groups are written with a bare parenthesis that no question mark follows.
		repeated := string(t.out[t.atom:])
		inner := strings.Count(repeated, "(") - strings.Count(repeated, "(?")
		t.marks = slices.Insert(t.marks, len(t.marks)-inner, mark{kind: atomic})
		t.out = append(slices.Insert(t.out, t.atom, '('), ')')
	}
}

func (t *translator) perlGroup() error {
	for i, opener := range []string{"?>", "?=", "?!", "?<=", "?<!"} {
		if t.skip(opener) {
			t.openGroup(atomic+markKind(i), "")
			return nil
		}
	}
	switch {
	case t.skip("?<") || t.skip("?P<"):
		name, rest, _ := strings.Cut(t.rest, ">")
		t.rest = rest
		t.openGroup(capture, name)
	case t.skip("?P="):
		return t.namedReference(")")
	case t.skip("?"):
		rest := strings.TrimLeft(t.rest, "imsU-")
		if !strings.HasPrefix(rest, ":") && !strings.HasPrefix(rest, ")") {
			return fmt.Errorf("%w the group (?%.1s", ErrUnsupported, rest)
		}
		if rest[0] == ':' {
			t.open = append(t.open, openGroup{at: len(t.out)})
		}
		t.addMark("(?" + t.rest[:len(t.rest)-len(rest)+1])
		t.rest = rest[1:]
	default:
		t.openGroup(capture, "")
	}
	return nil
}

func (t *translator) namedReference(closer string) error {
	name, rest, _ := strings.Cut(t.rest, closer)
	number := slices.Index(t.names, name)
	if t.rest = rest; number <= 0 {
		return syntaxError("reference to non-existent subpattern")
	}
	return t.addReference(number)
}

func (t *translator) perlEscape() error {
	switch {
	case t.rest == "":
		return syntaxError(`\ at end of pattern`)
	case '1' <= t.rest[0] && t.rest[0] <= '9':
		return t.addReference(t.base + int(t.take()-'0'))
	case t.skip("k<"):
		return t.namedReference(">")
	case t.skip("K"):
		t.marks = append(t.marks, mark{kind: keep})
		t.addMark("()")
	case t.skip("b"):
		t.addAnchor(wordStart | wordEnd)
	case t.skip("B"):
		t.addAnchor(betweenOthers | withinWord)
	case t.skip("A"):
		t.addMark(`\A`)
	case t.skip("z"), t.skip("Z"):
		t.addMark(`\z`)
	case t.skip("R"):
		t.addAtom(`(?:\r\n|[\n-\r])`)
	case t.skip("W"):
		t.addAtom("[^" + t.perlWord() + "]")
	case t.skip("Q"):
		for t.rest != "" && !t.skip(`\E`) {
			t.addRune(t.take())
		}
	default:
		t.addAtom("[" + t.perlMember() + "]")
	}
	return nil
}

func (t *translator) perlWord() string {
	if t.Unicode {
		return `\pL\pM\p{Nd}_`
	}
	return `\w`
}

// perlMember reads what follows a backslash, for use between brackets.
func (t *translator) perlMember() string {
	switch r := t.take(); {
	case r == 'w':
		return t.perlWord()
	case r == 's':
		return `[:space:]`
	case r == 'S':
		return `[:^space:]`
	case r == 'h':
		return `[:blank:]`
	case r == 'e':
		return `\x1b`
	case r == 'b':
		return `\x08`
	case strings.ContainsRune("xpP0", r):
		size := len(t.rest) - len(strings.TrimLeft(t.rest, "01234567"))
		switch {
		case strings.HasPrefix(t.rest, "{") && r != '0':
			size = strings.IndexByte(t.rest, '}') + 1
		case r == 'x':
			size = 2
		case r == '0':
			size = min(size, 2)
		default:
			size = 1
		}
		size = min(size, len(t.rest))
		code := t.rest[:size]
		if t.rest = t.rest[size:]; r == 'x' && t.Bytes && size == 2 && code[0] >= '8' {
			return `\x{dc` + code + "}"
		}
		return `\` + string(r) + code
	case r < 0x80 && inWord(r):
		return `\` + string(r)
	default:
		return fmt.Sprintf(`\x{%x}`, r)
	}
}

func (t *translator) perlBracket() error {
	t.addAtom("[")
	if t.skip("^") {
		t.out = append(t.out, '^')
	}
	for first := true; first || !t.skip("]"); first = false {
		name, rest, isClass := "", "", false
		if strings.HasPrefix(t.rest, "[:") {
			name, rest, isClass = strings.Cut(t.rest[2:], ":]")
		}
		switch {
		case t.rest == "":
			return syntaxError("missing terminating ] for character class")
		case isClass:
			t.rest, t.out = rest, append(t.out, "[:"+name+":]"...)
		case t.skip(`\`):
			t.out = append(t.out, t.perlMember()...)
		case t.skip("-"):
			t.out = append(t.out, '-')
		default:
			t.out = fmt.Appendf(t.out, `\x{%x}`, t.take())
		}
	}
	t.out = append(t.out, ']')
	return nil
}
