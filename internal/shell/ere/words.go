package ere

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Go's matcher cannot tell the start of a word from its end, and knows only ASCII words.
// So an expression with such anchors is compiled by Go but run here.

// wordAnchor gives the syntax for \<, \>, \b or \B. The first two borrow the anchors of lines, which have no other use.
func wordAnchor(r rune) string {
	switch r {
	case '<':
		return "(?m:^)"
	case '>':
		return "(?m:$)"
	}
	return `\` + string(r)
}

// anchorsAt gives the anchors that hold at a position.
func anchorsAt(s string, at int) (anchors syntax.EmptyOp) {
	previous, _ := utf8.DecodeLastRuneInString(s[:at])
	next, _ := utf8.DecodeRuneInString(s[at:])
	switch {
	case inWord(previous) == inWord(next):
		anchors = syntax.EmptyNoWordBoundary
	case inWord(next):
		anchors = syntax.EmptyWordBoundary | syntax.EmptyBeginLine
	default:
		anchors = syntax.EmptyWordBoundary | syntax.EmptyEndLine
	}
	if at == 0 {
		anchors |= syntax.EmptyBeginText
	}
	if at == len(s) {
		anchors |= syntax.EmptyEndText
	}
	return anchors
}

func inWord(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func wordFinder(source string) (func(string) []int, error) {
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, err
	}
	bounds := slices.Repeat([]int{-1}, 2*tree.MaxCap()+2)
	program, err := syntax.Compile((&syntax.Regexp{Op: syntax.OpCapture, Sub: []*syntax.Regexp{tree}}).Simplify())
	return func(s string) []int {
		m := machine{program: program, text: s, visited: make([]int, len(program.Inst))}
		return m.run(bounds)
	}, err
}

// A machine steps all its threads through the text together. Those that started first come first.
type machine struct {
	program *syntax.Prog
	text    string
	at      int
	visited []int // for each instruction, one more than the last position at which it was reached
	threads []thread
	best    []int
}

type thread struct {
	inst   *syntax.Inst
	bounds []int // shared, so never changed
}

func (m *machine) run(unset []int) []int {
	var waiting []thread
	for {
		if m.best == nil {
			m.add(uint32(m.program.Start), unset)
		}
		if m.at == len(m.text) || m.best != nil && len(m.threads) == 0 {
			return m.best
		}
		r, size := utf8.DecodeRuneInString(m.text[m.at:])
		m.at, waiting, m.threads = m.at+size, m.threads, waiting[:0]
		for _, t := range waiting {
			if t.inst.MatchRune(r) && (m.best == nil || t.bounds[0] <= m.best[0]) {
				m.add(t.inst.Out, t.bounds)
			}
		}
	}
}

// add follows the instructions that take no character.
func (m *machine) add(pc uint32, bounds []int) {
	if m.visited[pc] > m.at {
		return
	}
	m.visited[pc] = m.at + 1
	switch inst := &m.program.Inst[pc]; inst.Op {
	case syntax.InstFail:
	case syntax.InstMatch:
		m.best = bounds
	case syntax.InstNop:
		m.add(inst.Out, bounds)
	case syntax.InstAlt, syntax.InstAltMatch:
		m.add(inst.Out, bounds)
		m.add(inst.Arg, bounds)
	case syntax.InstCapture:
		bounds = slices.Clone(bounds)
		bounds[inst.Arg] = m.at
		m.add(inst.Out, bounds)
	case syntax.InstEmptyWidth:
		if syntax.EmptyOp(inst.Arg)&^anchorsAt(m.text, m.at) == 0 {
			m.add(inst.Out, bounds)
		}
	default:
		m.threads = append(m.threads, thread{inst, bounds})
	}
}
