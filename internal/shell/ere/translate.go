package ere

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A mark is the meaning of a group in the rewritten expression.
type mark struct {
	kind   markKind
	number int  // of the group that is captured or referred to
	holds  edge // of an anchor
}

type markKind uint8

const (
	capture markKind = iota
	anchor
	reference
	keep // \K
	atomic
	ahead
	notAhead
	behind
	notBehind
)

// An edge is a set of the four ways in which the characters beside a position can be in a word or not.
type edge uint8

const (
	betweenOthers edge = 1 << iota
	wordStart
	wordEnd
	withinWord
)

// A translator rewrites an expression in Go's syntax.
type translator struct {
	Options
	rest  string
	marks []mark
	names []string
	odd   bool
	loose bool // a repeated group may match nothing, and the C library then has its own idea of what it captured

	out      []byte
	base     int         // the groups of earlier alternatives
	open     []openGroup // innermost last
	atom     int         // where what a count would repeat starts in out, or -1
	repeated bool        // that has a count already
	fresh    bool        // nothing is in this branch yet
}

type openGroup struct{ at, number int }

func (t *translator) translate(pattern string) error {
	for flag, on := range []bool{t.FoldCase, t.Multiline, t.Syntax != Perl} {
		if on {
			t.addMark("(?" + "ims"[flag:flag+1] + ")")
		}
	}
	alternatives := []string{pattern}
	if t.Dialect == Grep {
		alternatives = strings.Split(pattern, "\n")
	}
	if t.Syntax != Perl {
		slices.Sort(alternatives) // so that common prefixes are factored out
	}
	t.addEdge(`^`, betweenOthers|wordStart)
	t.addMark("(?:")
	for i, text := range alternatives {
		if i > 0 {
			t.addMark("|")
		}
		t.rest, t.base, t.fresh = text, len(t.names)-1, true
		for t.rest != "" {
			if err := t.piece(); err != nil {
				return err
			}
		}
		if len(t.open) > 0 {
			return syntaxError(`Unmatched ( or \(`)
		}
	}
	t.addMark(")")
	t.addEdge(`$`, betweenOthers|wordEnd)
	return nil
}

func (t *translator) addEdge(ofWhole string, ofWord edge) {
	if t.Whole {
		t.addMark(ofWhole)
	} else if t.Word {
		t.addAnchor(ofWord)
	}
}

func (t *translator) take() rune {
	r, size := decode(t.rest, t.Bytes)
	t.rest = t.rest[size:]
	return r
}

func (t *translator) skip(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

func (t *translator) addAtom(text string) {
	t.atom, t.repeated, t.fresh, t.out = len(t.out), false, false, append(t.out, text...)
}

func (t *translator) addRune(r rune) {
	if t.addAtom(""); r < 0x80 && inWord(r) {
		t.out = append(t.out, byte(r))
	} else {
		t.out = fmt.Appendf(t.out, `\x{%x}`, r)
	}
}

// addMark adds what no count may follow.
func (t *translator) addMark(text string) {
	t.atom, t.fresh, t.out = -1, false, append(t.out, text...)
}

func (t *translator) addAnchor(holds edge) {
	t.marks = append(t.marks, mark{kind: anchor, holds: holds})
	t.addMark("()")
}

func (t *translator) addReference(number int) error {
	if number >= len(t.names) || slices.ContainsFunc(t.open, func(g openGroup) bool { return g.number == number }) {
		return syntaxError("Invalid back reference")
	}
	t.marks = append(t.marks, mark{kind: reference, number: number})
	t.addAtom("()")
	return nil
}

func (t *translator) openGroup(kind markKind, name string) {
	m := mark{kind: kind}
	if kind == capture {
		m.number, t.names = len(t.names), append(t.names, name)
	}
	t.marks, t.open = append(t.marks, m), append(t.open, openGroup{len(t.out), m.number})
	t.addMark("(")
	t.fresh = true
}

func (t *translator) closeGroup() {
	last := len(t.open) - 1
	t.addAtom(")")
	t.atom, t.open = t.open[last].at, t.open[:last]
}

func (t *translator) piece() error {
	if t.Syntax == Perl {
		return t.perlPiece()
	}
	r := t.take()
	if t.Syntax == Fixed {
		t.addRune(r)
		return nil
	}
	const swapped = "(){|+?" // in the basic notation these are operators only after a backslash
	basic := t.Syntax == Basic
	switch {
	case basic && r == '\\' && t.rest != "" && strings.IndexByte(swapped, t.rest[0]) >= 0:
		r = t.take()
	case basic && (strings.ContainsRune(swapped, r) || r == '^' && !t.fresh ||
		r == '$' && t.rest != "" && !strings.HasPrefix(t.rest, `\)`) && !strings.HasPrefix(t.rest, `\|`)):
		t.addRune(r)
		return nil
	}
	return t.operator(r)
}

func (t *translator) operator(r rune) error {
	switch {
	case r == '\\':
		return t.escape()
	case r == '[':
		return t.bracket()
	case t.atom < 0 && strings.ContainsRune("*+?{", r) && (t.Syntax == Basic || t.Dialect == Awk):
		t.addRune(r)
		t.odd = true
	case r == '{':
		return t.interval()
	case r == '*', r == '+', r == '?':
		return t.repeat(string(r))
	case r == '|', r == '^', r == '$':
		t.addMark(string(r))
		t.fresh = r == '|'
	case r == '(':
		t.openGroup(capture, "")
	case r == ')' && len(t.open) > 0:
		t.closeGroup()
	case r == ')' && (t.Syntax == Basic || t.Dialect == Sed):
		return syntaxError(`Unmatched ) or \)`)
	case r == '.' && t.excluded() != "":
		t.addAtom("[^" + t.excluded() + "]")
	case r == '.':
		t.addAtom(".")
	default:
		t.addRune(r)
		t.odd = t.odd || r == ')'
	}
	return nil
}

func (t *translator) repeat(count string) error {
	if t.atom < 0 && t.Dialect == Grep {
		t.odd = true
		return nil
	} else if t.atom < 0 {
		return syntaxError("Invalid preceding regular expression")
	}
	if atom := string(t.out[t.atom:]); count != "?" && atom[0] == '(' {
		t.loose = t.loose || strings.ContainsAny(atom, "*?") || strings.Contains(atom, "{0")
	}
	if t.repeated {
		t.out, t.odd = append(slices.Insert(t.out, t.atom, []byte("(?:")...), ')'), true
	}
	t.out, t.repeated = append(t.out, count...), true
	return nil
}

func (t *translator) interval() error {
	closer := "}"
	if t.Syntax == Basic {
		closer = `\}`
	}
	inside, rest, closed := strings.Cut(t.rest, closer)
	first, second, isRange := strings.Cut(inside, ",")
	least, err := strconv.ParseUint(cmp.Or(first, "0"), 10, 31)
	most, count := least, fmt.Sprintf("{%d,}", least)
	if second != "" && err == nil {
		most, err = strconv.ParseUint(second, 10, 31)
	}
	switch numeric := err == nil; {
	case t.Syntax == Extended && (t.Dialect == Grep && (!closed || !numeric) || t.Dialect == Awk && (!closed || !numeric || inside == "")):
		t.addRune('{')
		t.odd = true
		return nil
	case !closed:
		return syntaxError(`Unmatched \{`)
	case inside == "" || !numeric || most < least:
		return syntaxError(`Invalid content of \{\}`)
	case second != "" || !isRange:
		count = fmt.Sprintf("{%d,%d}", least, most)
	}
	t.rest = rest
	return t.repeat(count)
}
