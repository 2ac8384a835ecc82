package shell

import (
	"cmp"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/shell/wildcard"
)

// qualifiers are what the parentheses at the end of a pattern ask for.
type qualifiers struct {
	proc *Proc
	rest string // of the list that is being read
	err  error

	lists         [][][]fileTest // a file must pass, in each list, all the tests of one alternative
	order         []sortKey
	first, last   int64 // from 1, or from the end if negative
	most          int64
	before, after []string
	modifiers     string
	replies       []string // the words for the file at hand

	null, dots, numeric              bool
	markDirs, markTypes, markTargets bool
}

// A sense is what ^ and - have toggled.
type sense struct{ negated, follow bool }

type fileTest struct {
	holds filePredicate
	sense
}

type filePredicate func(path string, info fs.FileInfo) bool

// qualifiers reads those at the end of a pattern, and gives what is before them.
func (p *Proc) qualifiers(pattern string) (*qualifiers, string, error) {
	q := &qualifiers{
		proc: p, first: 1, last: -1, null: p.Options.Has(NullGlob), dots: p.Options.Has(DotGlob),
		numeric: p.Options.Has(NumericGlobSort), markDirs: p.Options.Has(MarkDirs),
	}
	extended := p.Options.Has(ExtendedGlob)
	for bare := p.Options.Has(BareGlobQual) && !p.Options.Has(ShGlob); q.err == nil; bare = false {
		start, isPattern := lastGroup(pattern, extended)
		if start < 0 {
			break
		}
		list := pattern[start+1 : len(pattern)-1]
		if strings.HasPrefix(list, "#q") { // translation cannot always tell whether [[ ]] has EXTENDED_GLOB
			list = list[2:]
		} else if !bare || isPattern || extended && strings.HasPrefix(list, "#") {
			break
		}
		pattern = pattern[:start]
		q.read(wildcard.UnquoteZsh(list))
	}
	slices.Reverse(q.lists)
	return q, pattern, q.err
}

// lastGroup gives where the parentheses open that end a pattern, or -1, and whether they hold what only a group may.
func lastGroup(pattern string, extended bool) (start int, isPattern bool) {
	depth := 0
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\':
			i++
		case c == '(' && depth == 0:
			start, isPattern, depth = i, false, 1
		case c == '(':
			isPattern, depth = true, depth+1
		case c == ')' && depth == 1 && i == len(pattern)-1:
			return start, isPattern
		case c == ')':
			depth = max(depth-1, 0)
		case c == '|', c == '~' && extended:
			isPattern = true
		}
	}
	return -1, false
}

func (q *qualifiers) fail(format string, args ...any) { q.check(Faultf(format, args...)) }

func (q *qualifiers) check(err error) {
	if err != nil {
		q.err, q.rest = cmp.Or(q.err, err), ""
	}
}

// take gives the next byte if it is one of some, or 0.
func (q *qualifiers) take(some string) byte {
	if q.rest == "" || strings.IndexByte(some, q.rest[0]) < 0 {
		return 0
	}
	c := q.rest[0]
	q.rest = q.rest[1:]
	return c
}

func (q *qualifiers) read(list string) {
	var alternatives [][]fileTest
	var tests []fileTest
	var s sense
	for q.rest = list; q.rest != ""; {
		letter := q.rest[0]
		switch q.rest = q.rest[1:]; letter {
		case ':':
			q.modifiers, q.rest = ":"+q.rest+q.modifiers, ""
		case '^':
			s.negated = !s.negated
		case '-':
			s.follow = !s.follow
		case ',':
			if s = (sense{}); tests != nil {
				alternatives, tests = append(alternatives, tests), []fileTest{}
			}
		default:
			if !q.setting(letter, s) {
				tests = append(tests, fileTest{q.predicate(letter), s})
			}
		}
	}
	if tests != nil {
		q.lists = append(q.lists, append(alternatives, tests))
	}
}

// setting reads a qualifier that is no test, and reports whether it was one.
func (q *qualifiers) setting(letter byte, s sense) bool {
	switch on := !s.negated; letter {
	case 'N':
		q.null = on
	case 'D':
		q.dots = on
	case 'n':
		q.numeric = on
	case 'M':
		q.markDirs, q.markTargets = on, s.follow
	case 'T':
		q.markTypes, q.markTargets = on, s.follow
	case 'Y':
		if q.most = 0; on {
			q.most = q.number()
		}
	case 'o', 'O':
		s.negated = s.negated != (letter == 'O')
		q.sortBy(s)
	case '[':
		q.subscript()
	case 'P':
		if word := q.delimited("missing end of string"); on {
			q.before = append(q.before, word)
		} else {
			q.after = append(q.after, word)
		}
	default:
		return false
	}
	return true
}

func (q *qualifiers) sortBy(s sense) {
	key := sortKey{letter: q.take("nLlamcdNe+"), sense: s}
	switch key.letter {
	case 0:
		q.fail("unknown sort specifier")
	case 'e', '+':
		key.letter, key.code = 'e', q.code(key.letter)
	default:
		if slices.ContainsFunc(q.order, func(k sortKey) bool { return k.letter == key.letter && k.follow == key.follow }) {
			q.fail("doubled sort specifier")
		}
	}
	q.order = append(q.order, key)
}

func (q *qualifiers) subscript() {
	inside, rest, closed := strings.Cut(q.rest, "]")
	if q.rest = rest; !closed || inside == "" {
		q.fail("invalid subscript")
		return
	}
	index := func(text string) int64 {
		result, err := q.proc.Calculate(text)
		if q.check(err); result.Int() < 0 {
			return result.Int()
		}
		return result.Int() + 1 - q.proc.origin()
	}
	from, to, isRange := strings.Cut(inside, ",")
	q.first = index(from)
	if q.last = q.first; isRange {
		q.last = index(to)
	}
}

func (q *qualifiers) span(some string) string {
	text := q.rest[:len(q.rest)-len(strings.TrimLeft(q.rest, some))]
	q.rest = q.rest[len(text):]
	return text
}

func (q *qualifiers) number() int64 {
	n, err := strconv.ParseInt(q.span("0123456789"), 10, 64)
	if err != nil {
		q.fail("number expected")
	}
	return n
}

// delimited reads what stands between two of any character, or between brackets.
func (q *qualifiers) delimited(problem string) string {
	if q.rest == "" {
		q.fail("%s", problem)
		return ""
	}
	closer := q.rest[:1]
	if i := strings.Index("([{<", closer); i >= 0 {
		closer = ")]}>"[i : i+1]
	}
	inside, rest, closed := strings.Cut(q.rest[1:], closer)
	if q.rest = rest; !closed {
		q.fail("%s", problem)
	}
	return inside
}

// code reads the commands after e, or the name after +.
func (q *qualifiers) code(letter byte) string {
	if letter == 'e' {
		return q.delimited("missing end of string")
	}
	size := 0
	for size < len(q.rest) && IsName("_"+q.rest[size:size+1]) {
		size++
	}
	name := q.rest[:size]
	if q.rest = q.rest[size:]; name == "" {
		q.fail("missing identifier after `+'")
	}
	return name
}

// run reports whether commands succeed with a name in REPLY. It leaves the status as it was.
func (q *qualifiers) run(code, name string) bool {
	p := q.proc
	status, fared := p.Status, p.globs
	if q.check(p.Set("REPLY", name)); q.err != nil {
		return false
	}
	p.lenient++
	q.check(p.Eval(code))
	p.lenient--
	succeeded := p.Status == 0
	p.Status, p.globs = status, fared
	return succeeded
}

// ask is the test of e and +, whose commands may put other words in place of the name.
func (q *qualifiers) ask(code, path string) bool {
	p := q.proc
	if p.Declared("reply") != nil {
		q.check(p.Undeclare("reply"))
	}
	succeeded := q.run(code, path)
	if reply := p.Declared("reply"); reply.IsSet() {
		q.replies = slices.Clone(reply.Values())
	} else if word, isSet := p.Lookup("REPLY"); isSet {
		q.replies = []string{word}
	}
	return succeeded
}
