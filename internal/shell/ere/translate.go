package ere

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A translator rewrites an expression in Go's syntax.
type translator struct {
	rest      string
	bytes     bool
	seesWords bool // it has an anchor at the edge of a word

	out      []byte
	groups   []int // where those that are open start in out
	atom     int   // where what a count would repeat starts in out, or -1
	repeated bool  // that has a count already
}

func (t *translator) translate() (string, error) {
	for t.atom = -1; t.rest != ""; {
		if err := t.piece(); err != nil {
			return "", err
		}
	}
	if len(t.groups) > 0 {
		return "", errors.New("unmatched (")
	}
	return "(?s)" + string(t.out), nil
}

func (t *translator) take() rune {
	r, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	return r
}

func (t *translator) skip(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

func (t *translator) addAtom(text string) {
	t.atom, t.repeated, t.out = len(t.out), false, append(t.out, text...)
}

// addMark adds what no count may follow.
func (t *translator) addMark(text string) { t.atom, t.out = -1, append(t.out, text...) }

func (t *translator) piece() error {
	switch r := t.take(); {
	case r == '\\':
		return t.escape()
	case r == '[':
		return t.bracket()
	case r == '{':
		return t.interval()
	case r == '*', r == '+', r == '?':
		return t.repeat(string(r))
	case r == '|', r == '^', r == '$':
		t.addMark(string(r))
	case r == '(':
		t.groups = append(t.groups, len(t.out))
		t.addMark("(")
	case r == ')' && len(t.groups) > 0:
		last := len(t.groups) - 1
		t.addAtom(")")
		t.atom, t.groups = t.groups[last], t.groups[:last]
	case r == '.':
		t.addAtom(".")
	default:
		t.addAtom(regexp.QuoteMeta(string(r)))
	}
	return nil
}

func (t *translator) repeat(count string) error {
	if t.atom < 0 {
		return errors.New("nothing to repeat")
	}
	if t.repeated {
		t.out = append(slices.Insert(t.out, t.atom, []byte("(?:")...), ')')
	}
	t.out, t.repeated = append(t.out, count...), true
	return nil
}

func (t *translator) interval() error {
	inside, rest, closed := strings.Cut(t.rest, "}")
	first, second, isRange := strings.Cut(inside, ",")
	least, err := strconv.ParseUint(cmp.Or(first, "0"), 10, 15)
	most, count := least, fmt.Sprintf("{%d,}", least)
	if second != "" && err == nil {
		most, err = strconv.ParseUint(second, 10, 15)
	}
	if !closed || inside == "" || err != nil || most < least {
		return errors.New("invalid count in braces")
	}
	if second != "" || !isRange {
		count = fmt.Sprintf("{%d,%d}", least, most)
	}
	t.rest = rest
	return t.repeat(count)
}

func (t *translator) escape() error {
	if t.rest == "" {
		return errors.New("trailing backslash")
	}
	switch r := t.take(); r {
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return fmt.Errorf(`%w back-references such as \%c`, ErrUnsupported, r)
	case 'w':
		t.addAtom("[_" + t.class("alnum") + "]")
	case 'W':
		t.addAtom("[^_" + t.class("alnum") + "]")
	case 's':
		t.addAtom("[" + t.class("space") + "]")
	case 'S':
		t.addAtom("[^" + t.class("space") + "]")
	case '`':
		t.addMark("^")
	case '\'':
		t.addMark("$")
	case '<', '>', 'b', 'B':
		t.addMark(wordAnchor(r))
		t.seesWords = true
	default:
		t.addAtom(regexp.QuoteMeta(string(r)))
	}
	return nil
}

func (t *translator) bracket() error {
	t.addAtom("[")
	if t.skip("^") {
		t.out = append(t.out, '^')
	}
	for first := true; first || !t.skip("]"); first = false {
		if err := t.span(); err != nil {
			return err
		}
		if strings.HasPrefix(t.rest, "-") && !strings.HasPrefix(t.rest, "-]") {
			return errors.New("invalid range")
		}
	}
	t.out = append(t.out, ']')
	return nil
}

// span reads a class, a range or a character between brackets.
func (t *translator) span() error {
	if t.skip("[:") {
		name, rest, closed := strings.Cut(t.rest, ":]")
		if !closed || t.class(name) == "" {
			return errors.New("invalid character class")
		}
		t.rest, t.out = rest, append(t.out, t.class(name)...)
		return nil
	}
	low, err := t.member()
	high := low
	if err == nil && !strings.HasPrefix(t.rest, "-]") && t.skip("-") {
		high, err = t.member()
	}
	t.out = fmt.Appendf(t.out, `\x{%x}-\x{%x}`, low, high)
	return err
}

func (t *translator) member() (rune, error) {
	for _, mark := range []string{".", "="} {
		if t.skip("[" + mark) {
			if r := t.take(); t.skip(mark + "]") {
				return r, nil
			}
			return 0, errors.New("invalid collating element")
		}
	}
	if t.rest == "" || strings.HasPrefix(t.rest, "[:") {
		return 0, errors.New("unmatched [")
	}
	return t.take(), nil
}

// class gives the members of a class, for use between brackets, or "" if there is no such class.
func (t *translator) class(name string) string {
	const (
		letters = `\pL\p{Nl}\p{Mc}`
		blanks  = `\x{1680}\x{2000}-\x{2006}\x{2008}-\x{200a}\x{205f}\x{3000}`
		symbols = `\pP\pS\p{No}\p{Mn}\p{Me}\p{Cf}\x{a0}\x{2007}\x{202f}`
	)
	beyondASCII, known := map[string]string{
		"alpha": letters, "alnum": letters + `\p{Nd}`, "digit": "", "xdigit": "", "lower": `\p{Ll}`, "upper": `\p{Lu}`,
		"blank": blanks, "space": blanks + `\x{2028}\x{2029}`, "cntrl": `\p{Cc}\x{2028}\x{2029}`,
		"punct": symbols, "graph": letters + `\p{Nd}` + symbols, "print": letters + `\p{Nd}` + symbols + blanks,
	}[name]
	switch {
	case !known:
		return ""
	case t.bytes:
		return "[:" + name + ":]"
	}
	return "[:" + name + ":]" + beyondASCII
}
