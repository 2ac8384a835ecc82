package ere

import (
	"fmt"
	"strings"
)

const errUnmatchedBracket = syntaxError("Unmatched [, [^, [:, [., or [=")

func (t *translator) bracket() error {
	if t.Dialect == Grep || t.Dialect == Sed {
		if inside, _, closed := strings.Cut(t.rest, "]"); closed && len(inside) > 2 && inside[0] == ':' && inside[len(inside)-1] == ':' {
			return syntaxError("character class syntax is [[:space:]], not [:space:]")
		}
	}
	t.addAtom("[")
	if t.skip("^") {
		t.out = append(t.out, "^"+t.excluded()...)
	}
	if t.rest == "" {
		return syntaxError("Invalid regular expression")
	}
	for first := true; first || !t.skip("]"); first = false {
		if err := t.span(); err != nil {
			return err
		}
		if strings.HasPrefix(t.rest, "-") && !strings.HasPrefix(t.rest, "-]") && t.Dialect != Awk {
			return syntaxError("Invalid range end")
		}
	}
	t.out = append(t.out, ']')
	return nil
}

// excluded gives what neither a dot nor a negated class matches, for use between brackets.
func (t *translator) excluded() (members string) {
	if t.Multiline {
		members = `\n`
	}
	if !t.Bytes && (t.Dialect == Grep || t.Dialect == Sed) {
		members += `\x{dc80}-\x{dcff}`
	}
	return members
}

// span reads a class, a range or a character between brackets.
func (t *translator) span() error {
	if t.skip("[:") {
		name, rest, closed := strings.Cut(t.rest, ":]")
		if !closed {
			return errUnmatchedBracket
		} else if t.class(name) == "" {
			return syntaxError("Invalid character class name")
		}
		t.rest, t.out = rest, append(t.out, t.class(name)...)
		return nil
	}
	low, err := t.member()
	high := low
	if err == nil && !strings.HasPrefix(t.rest, "-]") && t.skip("-") {
		if high, err = t.member(); err == nil && high < low {
			err = syntaxError("Invalid range end")
		}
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
			return 0, syntaxError("Invalid collation character")
		}
	}
	if t.rest == "" || strings.HasPrefix(t.rest, "[:") {
		return 0, errUnmatchedBracket
	}
	r := t.take()
	if r == '\\' && t.rest != "" {
		if coded, ok := t.character(); ok {
			return coded, nil
		} else if t.Dialect == Awk {
			return t.take(), nil
		}
	}
	return r, nil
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
	case t.Bytes:
		return "[:" + name + ":]"
	}
	return "[:" + name + ":]" + beyondASCII
}
