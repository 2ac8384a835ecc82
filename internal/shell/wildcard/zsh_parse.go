package wildcard

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// maxGroups is how many groups (#b) records.
const maxGroups = 9

// unbounded is the limit of a repetition or of a range of numbers that has none.
const unbounded = math.MaxInt64

var (
	errBad      = errors.New("bad pattern")
	errTooLarge = errors.New("pattern too large")
)

type termKind uint8

const (
	textTerm termKind = iota
	setTerm
	starTerm
	numberTerm    // from low to high
	startTerm     // (#s)
	endTerm       // (#e)
	choiceTerm    // one of parts
	repeatTerm    // parts[0], from low to high times
	exclusionTerm // parts[0], where none of the other parts matches the same text
)

// A term is a piece of a Zsh pattern.
type term struct {
	kind termKind
	mode
	node
	low, high int64
	capture   int // the number of the group, or 0
	parts     [][]term
}

type zshParser struct {
	rest string
	mode
	path   bool // a slash ends what is being read
	depth  int
	groups int
	err    error
}

func (r *zshParser) fail(err error) {
	if r.rest = ""; r.err == nil {
		r.err = err
	}
}

func (r *zshParser) take(prefix string) (ok bool) {
	r.rest, ok = strings.CutPrefix(r.rest, prefix)
	return ok
}

func (r *zshParser) takeExtended(prefix string) bool {
	return r.flags&ZshExtended != 0 && r.take(prefix)
}

// atEnd reports whether a sequence ends here.
func (r *zshParser) atEnd() bool {
	switch {
	case r.rest == "":
		return true
	case r.rest[0] == '|', r.rest[0] == ')':
		return r.flags&ZshPlain == 0 || r.depth > 0
	}
	return r.rest[0] == '/' && r.path || r.atTilde()
}

// all reads a whole pattern.
func (r *zshParser) all() []term {
	parts := r.alternatives()
	if r.rest != "" {
		r.fail(errBad)
	}
	return choice(parts)
}

func choice(parts [][]term) []term {
	if len(parts) == 1 {
		return parts[0]
	}
	return []term{{kind: choiceTerm, parts: parts}}
}

func (r *zshParser) alternatives() (parts [][]term) {
	for outer := r.mode; ; r.mode = outer {
		if parts = append(parts, r.exclusion()); !r.take("|") {
			return parts
		}
	}
}

func (r *zshParser) exclusion() []term {
	parts := [][]term{r.sequence()}
	for r.atTilde() && (!r.path || r.depth > 0) { // otherwise it excludes whole paths
		r.rest, r.errors = r.rest[1:], 0
		parts = append(parts, r.sequence())
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return []term{{kind: exclusionTerm, parts: parts}}
}

// atTilde reports whether an exclusion comes next. A tilde with nothing to exclude is text.
func (r *zshParser) atTilde() bool {
	return r.flags&ZshExtended != 0 && len(r.rest) > 1 && r.rest[0] == '~' && strings.IndexByte("|)~", r.rest[1]) < 0
}

func (r *zshParser) sequence() (terms []term) {
	for !r.atEnd() {
		switch {
		case r.takeExtended("(#"):
			terms = append(terms, r.globFlags()...)
		case r.takeExtended("^"):
			terms = append(terms, r.nested(func() term { return negation(r.sequence()) }))
		default:
			terms = append(terms, r.repetition())
		}
	}
	return joinTexts(withGaps(terms))
}

func joinTexts(terms []term) []term {
	joined := terms[:0]
	for i := 0; i < len(terms); {
		t := terms[i]
		if i++; t.kind == textTerm {
			text := []byte(t.text)
			for ; i < len(terms) && terms[i].kind == textTerm && terms[i].mode == t.mode; i++ {
				text = append(text, terms[i].text...)
			}
			t.text = string(text)
		}
		joined = append(joined, t)
	}
	return joined
}

func negation(terms []term) term {
	return term{kind: exclusionTerm, parts: [][]term{{{kind: starTerm}}, terms}}
}

// nested reads something at whose end the globbing flags are put back.
func (r *zshParser) nested(read func() term) term {
	if r.depth++; r.depth > maxNesting {
		r.fail(errTooLarge)
	}
	outer := r.mode
	t := read()
	r.mode = outer
	r.depth--
	return t
}

// repetition reads one character, wildcard or group, and how often it is to match.
func (r *zshParser) repetition() term {
	t, repeatable := r.atom()
	low, high := int64(0), int64(unbounded)
	switch {
	case r.takeExtended("##"):
		low = 1
	case r.takeExtended("#"):
	case r.takeExtended("(#c"):
		low, high = r.count()
	default:
		return t
	}
	if !repeatable {
		r.fail(errBad)
	}
	return repeated(t, low, high)
}

func repeated(t term, low, high int64) term {
	return term{kind: repeatTerm, mode: t.mode, parts: [][]term{{t}}, low: low, high: high}
}

// count reads the rest of (#cN,M).
func (r *zshParser) count() (low, high int64) {
	low, given := r.number(0)
	if high = low; r.take(",") {
		high, _ = r.number(unbounded)
	} else if !given {
		r.fail(errBad)
	}
	if !r.take(")") {
		r.fail(errBad)
	}
	return low, high
}

func (r *zshParser) number(otherwise int64) (n int64, given bool) {
	size := digits(r.rest)
	if size == 0 {
		return otherwise, false
	}
	n, _ = strconv.ParseInt(r.rest[:size], 10, 64) // too large a number is the largest
	r.rest = r.rest[size:]
	return n, true
}

func digits(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789")) }

func (r *zshParser) atom() (t term, repeatable bool) {
	t.mode = r.mode
	switch {
	case opensGroup(r.rest, r.flags):
		return r.kshGroup(), false
	case r.flags&ZshPlain == 0 && r.take("("):
		return r.group(), true
	case r.take("*"):
		t.kind, t.star = starTerm, true
		return t, false
	case r.take("?"):
		t.kind, t.set = setTerm, &set{negated: true}
	case r.take("["):
		t.kind, t.set = setTerm, r.set()
	case r.takeExtended("#"):
		r.fail(errBad)
	case r.flags&ZshPlain == 0 && rangeSize(r.rest) > 0:
		t.kind, r.rest = numberTerm, r.rest[1:]
		t.low, _ = r.number(0)
		r.take("-")
		t.high, _ = r.number(unbounded)
		r.take(">")
	default:
		t.text = r.character()
	}
	return t, true
}

// rangeSize gives the length of the <m-n> that s starts with, or 0.
func rangeSize(s string) int {
	at := 0
	for _, mark := range []byte("<->") {
		if at == len(s) || s[at] != mark {
			return 0
		}
		if at++; mark != '>' {
			at += digits(s[at:])
		}
	}
	return at
}

// character reads one, which a backslash may quote.
func (r *zshParser) character() string {
	if len(r.rest) > 1 && r.rest[0] == '\\' && strings.IndexByte(zshSpecial, r.rest[1]) >= 0 {
		r.rest = r.rest[1:]
	}
	_, size := r.flags.first(r.rest)
	text := r.rest[:size]
	r.rest = r.rest[size:]
	return text
}

func (r *zshParser) group() term {
	t := term{kind: choiceTerm, mode: r.mode}
	if r.captures && r.groups < maxGroups {
		r.groups++
		t.capture = r.groups
	}
	return r.nested(func() term {
		if t.parts = r.alternatives(); !r.take(")") {
			r.fail(errBad)
		}
		return t
	})
}

func (r *zshParser) kshGroup() term {
	operator := r.rest[0]
	r.rest = r.rest[2:]
	t := r.group()
	switch operator {
	case '?':
		return repeated(t, 0, 1)
	case '*':
		return repeated(t, 0, unbounded)
	case '+':
		return repeated(t, 1, unbounded)
	case '!':
		capture := t.capture
		t.capture = 0
		return term{kind: choiceTerm, capture: capture, parts: [][]term{{negation([]term{t})}}}
	}
	return t
}
