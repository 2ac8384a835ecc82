package wildcard

import (
	"slices"
	"unicode"
)

// maxSteps bounds a program, in which counted repetitions are written out.
const maxSteps = 1 << 17

type operation uint8

const (
	accept  operation = iota
	consume           // match the term
	fork              // go on at next, and failing that at other
	mark              // note the position in slot other
)

// A step is one of a program. The first is always accept.
type step struct {
	operation   operation
	term        *term
	next, other int
	memory      int        // which of the program's bits says that this step was tried at a position, or -1
	parts       []*program // of an exclusion
}

type program struct {
	steps    []step
	start    int
	memories int
	errors   int // the most that any step allows
}

type assembler struct {
	*program
	room *int // how many more steps the pattern may have
}

func assemble(terms []term, room *int) *program {
	a := assembler{&program{steps: []step{{memory: -1}}}, room}
	a.start = a.sequence(terms, 0)
	return a.program
}

func (a assembler) add(s step) int {
	if s.memory = -1; s.operation == fork || s.operation == consume && (s.term.kind == exclusionTerm || s.term.kind == numberTerm || s.term.errors > 0) {
		s.memory = a.memories
		a.memories++
	}
	if s.term != nil {
		a.errors = max(a.errors, s.term.errors)
	}
	*a.room--
	a.steps = append(a.steps, s)
	return len(a.steps) - 1
}

// sequence adds steps that match terms and go on at next, and gives the first.
func (a assembler) sequence(terms []term, next int) int {
	for i := len(terms) - 1; i >= 0 && *a.room > 0; i-- {
		next = a.term(&terms[i], next)
	}
	return next
}

func (a assembler) term(t *term, next int) int {
	switch t.kind {
	case choiceTerm:
		return a.choice(t, next)
	case repeatTerm:
		return a.repeat(t, next)
	case starTerm:
		loop := a.add(step{operation: fork, term: t, other: next})
		one := a.add(step{operation: consume, term: t, next: loop})
		a.steps[loop].next = one
		return loop
	}
	s := step{operation: consume, term: t, next: next}
	for _, part := range t.parts {
		s.parts = append(s.parts, assemble(part, a.room))
	}
	return a.add(s)
}

func (a assembler) choice(t *term, next int) int {
	if t.capture > 0 {
		next = a.add(step{operation: mark, other: 2*t.capture - 1, next: next})
	}
	first := a.sequence(t.parts[len(t.parts)-1], next)
	for i := len(t.parts) - 2; i >= 0; i-- {
		first = a.add(step{operation: fork, next: a.sequence(t.parts[i], next), other: first})
	}
	if t.capture > 0 {
		first = a.add(step{operation: mark, other: 2*t.capture - 2, next: first})
	}
	return first
}

func (a assembler) repeat(t *term, next int) int {
	first, needed := next, t.low
	if t.high == unbounded {
		first = a.add(step{operation: fork, other: next})
		body := a.sequence(t.parts[0], first)
		if a.steps[first].next = body; needed > 0 {
			first, needed = body, needed-1
		}
	}
	for i := t.low; i < t.high && t.high != unbounded && *a.room > 0; i++ {
		first = a.add(step{operation: fork, next: a.sequence(t.parts[0], first), other: next})
	}
	for ; needed > 0 && *a.room > 0; needed-- {
		*a.room--
		first = a.sequence(t.parts[0], first)
	}
	return first
}

// A subject is the text that a pattern is tried on.
type subject struct {
	text  string
	slots int
	known map[attempt][]outcome // without it, exclusions within exclusions would take exponential time
}

type attempt struct {
	program *program
	from    int
}

// An outcome is one way to match.
type outcome struct {
	end    int
	marks  []int // shared, so never changed
	errors int
}

// A thread is a way that has yet to be tried.
type thread struct {
	step int
	outcome
}

// A machine runs a program by backtracking. It tries no step twice at one position, even from different starts.
type machine struct {
	*subject
	*program
	hidden  bool     // no wildcard may match at the start, where there is a dot
	base    int      // the position of the first bits
	tried   []uint64 // grows as far as the machine gets
	pending []thread
}

// forget starts afresh, for positions from base on.
func (m *machine) forget(base int) { m.base, m.tried = base, m.tried[:0] }

// run gives the outcomes from a position in Zsh's order of preference, until found returns true.
func (m *machine) run(from int, found func(outcome) bool) {
	m.pending = append(m.pending[:0], thread{m.start, outcome{end: from}})
	for len(m.pending) > 0 {
		t := m.pending[len(m.pending)-1]
		if m.pending = m.pending[:len(m.pending)-1]; m.follow(&t) && found(t.outcome) {
			return
		}
	}
}

// follow takes a thread to its end, and reports whether that is a match.
func (m *machine) follow(t *thread) bool {
	for t.end >= 0 {
		s := &m.steps[t.step]
		if s.memory >= 0 && m.wasTried(s.memory, &t.outcome) || m.hidden && t.end == 0 && s.isWild() {
			return false
		}
		switch t.step = s.next; s.operation {
		case accept:
			return true
		case fork:
			m.pending = append(m.pending, thread{s.other, t.outcome})
		case mark:
			t.marks = m.copyMarks(t.marks)
			t.marks[s.other] = t.end
		case consume:
			t.end = m.consume(s, t.outcome)
		}
	}
	return false
}

func (s *step) isWild() bool {
	return s.term != nil && (s.term.kind == setTerm || s.term.kind == starTerm)
}

func (m *machine) copyMarks(marks []int) []int {
	if marks == nil {
		return slices.Repeat([]int{-1}, m.slots)
	}
	return slices.Clone(marks)
}

func (m *machine) wasTried(memory int, o *outcome) bool {
	bit := ((o.end-m.base)*(m.errors+1)+o.errors)*m.memories + memory
	for len(m.tried) <= bit/64 {
		m.tried = append(m.tried, 0)
	}
	was := m.tried[bit/64]&(1<<(bit%64)) != 0
	m.tried[bit/64] |= 1 << (bit % 64)
	return was
}

// consume gives the position after a term. It gives -1 if there is none, or if it has left several pending.
func (m *machine) consume(s *step, o outcome) int {
	t, at := s.term, o.end
	switch rest := m.text[at:]; {
	case t.kind == startTerm && at == 0, t.kind == endTerm && rest == "":
		return at
	case t.kind == exclusionTerm:
		m.exclude(s, o)
	case t.kind == textTerm && t.errors > 0:
		m.approximate(s, o)
	case rest == "":
	case t.kind == numberTerm:
		m.numbers(s, o)
	case t.kind == starTerm, t.kind == setTerm:
		if r, size := t.flags.first(rest); t.set == nil || t.set.has(r, 0) {
			return at + size
		}
	case t.kind == textTerm:
		if size := t.measure(rest); size >= 0 {
			return at + size
		}
	}
	return -1
}

// measure gives how many bytes at the start of s match text, or -1.
func (t *term) measure(s string) int {
	if !t.foldLower {
		return (&Pattern{flags: t.flags}).measure(&t.node, s, false)
	}
	at := 0
	for _, want := range t.text {
		if at == len(s) {
			return -1
		}
		got, size := t.flags.first(s[at:])
		if at += size; got != want && got != unicode.ToUpper(want) {
			return -1
		}
	}
	return at
}

// numbers leaves pending each run of digits that is in range, the longest on top.
func (m *machine) numbers(s *step, o outcome) {
	var n int64
	for at := o.end; at < len(m.text) && m.text[at]-'0' <= 9; at++ {
		if digit := int64(m.text[at] - '0'); n > (unbounded-digit)/10 {
			n = unbounded
		} else {
			n = n*10 + digit
		}
		if n > s.term.high {
			return
		}
		if n >= s.term.low {
			m.pending = append(m.pending, thread{s.next, outcome{at + 1, o.marks, o.errors}})
		}
	}
}

// exclude leaves pending each match of an exclusion's first part that is a match of no other.
func (m *machine) exclude(s *step, o outcome) {
	excluded := map[int]bool{}
	for _, part := range s.parts[1:] {
		for _, match := range m.outcomes(part, o.end, false) {
			excluded[match.end] = true
		}
	}
	for _, match := range slices.Backward(m.outcomes(s.parts[0], o.end, m.hidden)) {
		if !excluded[match.end] {
			m.pending = append(m.pending, thread{s.next, outcome{match.end, overlay(o.marks, match.marks), o.errors}})
		}
	}
}

func overlay(outer, inner []int) []int {
	if inner == nil {
		return outer
	}
	marks := slices.Clone(inner)
	for i, at := range outer {
		if marks[i] < 0 {
			marks[i] = at
		}
	}
	return marks
}

// outcomes gives the matches of part of an exclusion, the preferred first.
func (s *subject) outcomes(p *program, from int, hidden bool) []outcome {
	all, ok := s.known[attempt{p, from}]
	if ok {
		return all
	}
	m := machine{subject: s, program: p, hidden: hidden, base: from}
	m.run(from, func(o outcome) bool {
		all = append(all, o)
		return false
	})
	if slices.ContainsFunc(p.steps, func(s step) bool { return s.parts != nil }) {
		if s.known == nil {
			s.known = map[attempt][]outcome{}
		}
		s.known[attempt{p, from}] = all
	}
	return all
}
