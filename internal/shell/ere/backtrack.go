package ere

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// maxBehind is the most bytes that a look-behind sees.
const maxBehind = 255

type backtracker struct {
	text         string
	origin, stop int // the part of the text that a match may cover
	bounds, best []int
	jobs         []job
	tried        []uint64 // of a regular expression: a bit for each instruction at each position
}

// A job is a choice yet to be tried or, if pc is negative, a value to put back in bounds[^pc].
type job struct{ pc, at int }

// settle finds the groups of a match that starts at start and goes no further than stop.
func (m *Matcher) settle(s string, start, stop int) bool {
	if m.regular && len(m.names) == 1 && m.options.Syntax != Perl {
		m.best = append(m.best[:0], start, stop)
		return true
	}
	m.text, m.origin, m.stop = s, start, stop
	slots := 2 * len(m.names)
	if m.regular {
		words := len(m.program.Inst)*(stop-start+1)/64 + 1
		if words > cap(m.tried) && !m.reserve(8*words) {
			return false
		}
		m.tried = slices.Grow(m.tried[:0], words)[:words]
		clear(m.tried)
	} else {
		slots += len(m.program.Inst) // where each choice was last met, so that a loop that takes nothing ends
	}
	m.bounds, m.best, m.jobs = m.bounds[:0], m.best[:0], m.jobs[:0]
	for range slots {
		m.bounds = append(m.bounds, -1)
	}
	m.bounds[0] = start
	m.explore(m.program.Start, start, 0, -1)
	return len(m.best) > 0 && m.err == nil
}

func (m *Matcher) push(pc, at int) {
	if len(m.jobs) == cap(m.jobs) {
		m.reserve(32 * len(m.jobs))
	}
	m.jobs = append(m.jobs, job{pc, at})
}

func (m *Matcher) set(slot, at int) {
	m.push(^slot, m.bounds[slot])
	m.bounds[slot] = at
}

// explore tries every path from pc. Within a group that looks around, it stops at the instruction
// that closes the group, if that is met at the position goal or goal is -1, and gives that position and what follows.
func (m *Matcher) explore(pc, at int, closer uint32, goal int) (end, out int) {
	floor := len(m.jobs)
	for m.push(pc, at); len(m.jobs) > floor && m.err == nil; {
		j := m.jobs[len(m.jobs)-1]
		if m.jobs = m.jobs[:len(m.jobs)-1]; j.pc < 0 {
			m.bounds[^j.pc] = j.at
			continue
		}
		for pc, at = j.pc, j.at; at >= 0 && m.charge(1); {
			inst := &m.program.Inst[pc]
			if inst.Op == syntax.InstMatch && m.accept(at) {
				return at, 0
			} else if inst.Op == syntax.InstCapture && inst.Arg == closer {
				if goal >= 0 && at != goal {
					break
				}
				// Its choices are dropped, but what it captured must still be undone on the way back.
				kept := slices.DeleteFunc(m.jobs[floor:], func(j job) bool { return j.pc >= 0 })
				m.jobs = m.jobs[:floor+len(kept)]
				return at, int(inst.Out)
			}
			pc, at = m.step(inst, pc, at)
		}
	}
	return -1, 0
}

// accept notes a match, and reports whether none can be better.
func (m *Matcher) accept(at int) bool {
	if len(m.best) == 0 || at > m.best[1] {
		m.best = append(m.best[:0], m.bounds[:2*len(m.names)]...)
		m.best[1] = at
	}
	return at == m.stop || m.options.Syntax == Perl
}

// step runs one instruction. The position that it gives is -1 if the path ends.
func (m *Matcher) step(inst *syntax.Inst, pc, at int) (int, int) {
	out := int(inst.Out)
	switch inst.Op {
	case syntax.InstFail, syntax.InstMatch:
		return 0, -1
	case syntax.InstNop:
	case syntax.InstAlt, syntax.InstAltMatch:
		if m.regular {
			bit := uint((at-m.origin)*len(m.program.Inst) + pc)
			if m.tried[bit/64]&(1<<(bit%64)) != 0 {
				return 0, -1
			}
			m.tried[bit/64] |= 1 << (bit % 64)
		} else if slot := 2*len(m.names) + pc; m.bounds[slot] == at {
			return 0, -1
		} else {
			m.set(slot, at)
		}
		m.push(int(inst.Arg), at)
	case syntax.InstEmptyWidth:
		if !m.holds(inst, m.before(m.text, at), m.after(m.text, at)) {
			return 0, -1
		}
	case syntax.InstCapture:
		return m.group(inst, at)
	default:
		if at >= m.stop {
			return 0, -1
		}
		c, size := rune(m.text[at]), 1
		if c >= utf8.RuneSelf {
			c, size = decode(m.text[at:], m.options.Bytes)
		}
		if at += size; !inst.MatchRune(c) {
			return 0, -1
		}
	}
	return out, at
}

func (m *Matcher) group(inst *syntax.Inst, at int) (int, int) {
	out := int(inst.Out)
	switch g := m.marks[inst.Arg/2]; {
	case g.kind == capture:
		m.set(2*g.number+int(inst.Arg%2), at)
	case inst.Arg%2 == 1:
	case g.kind == keep:
		m.set(0, at)
	case g.kind == anchor:
		if !m.holds(inst, m.before(m.text, at), m.after(m.text, at)) {
			return 0, -1
		}
	case g.kind == reference:
		start, end := m.bounds[2*g.number], m.bounds[2*g.number+1]
		if start < 0 || end < start || at+end-start > m.stop || !m.charge((end-start)/16) {
			return 0, -1
		}
		was, is := m.text[start:end], m.text[at:at+end-start]
		if at += len(is); was != is && (!m.options.FoldCase || !strings.EqualFold(was, is)) {
			return 0, -1
		}
	default:
		return m.lookAround(inst, g.kind, at)
	}
	return out, at
}

func (m *Matcher) lookAround(inst *syntax.Inst, kind markKind, at int) (int, int) {
	end, out := -1, 0
	if kind < behind {
		end, out = m.explore(int(inst.Out), at, inst.Arg+1, -1)
	}
	for from := at; kind >= behind && end < 0 && from >= max(0, at-maxBehind); from-- {
		if from == at || m.options.Bytes || utf8.RuneStart(m.text[from]) {
			end, out = m.explore(int(inst.Out), from, inst.Arg+1, at)
		}
	}
	switch negative := kind == notAhead || kind == notBehind; {
	case kind == atomic:
		return out, end
	case negative == (end >= 0):
		return 0, -1
	case negative: // the compiler lays a group out in order, so its end is the next such instruction
		rest := m.program.Inst[inst.Out:]
		if i := slices.IndexFunc(rest, func(i syntax.Inst) bool { return i.Op == syntax.InstCapture && i.Arg == inst.Arg+1 }); i >= 0 {
			out = int(rest[i].Out)
		}
	}
	return out, at
}
