package ere

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// maxAutomaton is the size in bytes at which the states are forgotten, to be built again as they are needed.
const maxAutomaton = 32 << 20

// An automaton is deterministic. Its states are built when the text first leads to them.
type automaton struct {
	states map[string]*state
	starts [2][other + 1]*state
	size   int
	quiet  int // no match that the last scan could find starts before this

	reached    []int // for each instruction, the round in which it was last reached
	round      int
	todo, live []uint32
}

type state struct {
	next     [utf8.RuneSelf]*state
	matched  bool // a match ended before the last character
	notable  bool // it has matched, or has no threads
	floating bool // a match may start at any later character
	before   side
	endKnown bool
	endsWell bool
	threads  []uint32
	beyond   map[rune]*state
}

// scan gives the end of the longest match that starts at from, or -1. If floating, it may start later too.
func (m *Matcher) scan(s string, from int, floating, earliest bool) int {
	current, end, at, quiet := m.start(floating, m.before(s, from)), -1, from, from
	for at < len(s) {
		var next *state
		size := 1
		if c := s[at]; c < utf8.RuneSelf {
			next = current.next[c]
		}
		if next == nil {
			if next, size = m.follow(current, s[at:]); m.err != nil {
				return -1
			}
		}
		if current, at = next, at+size; !next.notable {
			continue
		}
		if next.matched {
			if end = at - size; earliest {
				break
			}
		}
		if len(next.threads) == 0 {
			if quiet = at; !floating {
				break
			}
		}
	}
	if at == len(s) && !current.endKnown {
		current.endKnown, current.endsWell = true, m.close(current, nothing)
	}
	if at == len(s) && current.endsWell && (end < 0 || !earliest) {
		end = at
	}
	if m.quiet = quiet; !m.charge((at - from) / 4) {
		return -1
	}
	return end
}

func (m *Matcher) start(floating bool, before side) *state {
	slot, threads := &m.starts[1][before], []uint32(nil)
	if !floating {
		slot = &m.starts[0][before]
	}
	if *slot == nil {
		if !floating {
			threads = []uint32{uint32(m.program.Start)}
		}
		*slot = m.state(threads, before, floating, false)
	}
	return *slot
}

// follow gives the state after the first character of s, and the size of that.
func (m *Matcher) follow(from *state, s string) (*state, int) {
	c, size := decode(s, m.options.Bytes)
	if next := from.beyond[c]; next != nil {
		return next, size
	}
	matched := m.close(from, m.sideOf(c))
	threads := m.todo[:0]
	for _, pc := range m.live {
		if inst := &m.program.Inst[pc]; inst.MatchRune(c) {
			threads = append(threads, inst.Out)
		}
	}
	slices.Sort(threads)
	next := m.state(slices.Compact(threads), m.sideOf(c), from.floating, matched)
	switch {
	case c < utf8.RuneSelf:
		from.next[c] = next
	case from.beyond == nil:
		from.beyond = map[rune]*state{c: next}
	default:
		from.beyond[c], m.size = next, m.size+32
	}
	return next, size
}

// close follows the instructions that take no character, leaves the others in live, and reports a match.
func (m *Matcher) close(from *state, after side) (matched bool) {
	if m.reached == nil {
		m.reached = make([]int, len(m.program.Inst))
	}
	m.round++
	todo, live := m.todo[:0], m.live[:0]
	todo = append(todo, from.threads...)
	if from.floating {
		todo = append(todo, uint32(m.program.Start))
	}
	for len(todo) > 0 {
		pc := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; m.reached[pc] == m.round {
			continue
		}
		m.reached[pc] = m.round
		m.work++
		switch inst := &m.program.Inst[pc]; inst.Op {
		case syntax.InstFail:
		case syntax.InstMatch:
			matched = true
		case syntax.InstNop:
			todo = append(todo, inst.Out)
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstEmptyWidth:
			if m.holds(inst, from.before, after) {
				todo = append(todo, inst.Out)
			}
		default:
			live = append(live, pc)
		}
	}
	m.todo, m.live = todo, live
	m.charge(0)
	return matched
}

func (m *Matcher) state(threads []uint32, before side, floating, matched bool) *state {
	key := append(make([]byte, 0, 64), byte(before), 0, 0)
	if floating {
		key[1] = 1
	}
	if matched {
		key[2] = 1
	}
	for _, pc := range threads {
		key = binary.AppendUvarint(key, uint64(pc))
	}
	if known := m.states[string(key)]; known != nil {
		return known
	}
	if m.states == nil || m.size > maxAutomaton {
		m.states, m.starts, m.size = map[string]*state{}, [2][other + 1]*state{}, 0
	}
	s := &state{threads: slices.Clone(threads), before: before, floating: floating, matched: matched, notable: matched || len(threads) == 0}
	m.states[string(key)] = s
	m.size += 1200 + 8*len(threads)
	return s
}
