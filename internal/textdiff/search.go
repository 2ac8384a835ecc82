package textdiff

import (
	"math"
	"slices"
)

// Many sets of changes turn one text into another, and scripts expect the one that GNU diff picks.
// So the search takes the same three steps: set aside the lines that would only mislead it, find
// a shortest edit of the rest by Myers's method in linear space, and slide each run of changes.

// A side is one of the two texts.
type side struct {
	classes []int32 // equal lines have equal numbers
	changed []bool
	counts  []int32 // of each class

	kept   []int32 // the classes of the lines that are searched
	places []int32 // and where those are
}

func classify(a, b []string, key func(string) string) (older, newer *side) {
	numbers := make(map[string]int32, len(a))
	number := func(lines []string) *side {
		s := &side{classes: make([]int32, len(lines)), changed: make([]bool, len(lines)), counts: make([]int32, len(a)+len(b))}
		for i, line := range lines {
			if key != nil {
				line = key(line)
			}
			n, ok := numbers[line]
			if !ok {
				n = int32(len(numbers))
				numbers[line] = n
			}
			s.classes[i] = n
			s.counts[n]++
		}
		return s
	}
	return number(a), number(b)
}

func markChanges(older, newer *side, o Options) error {
	older.setAside(newer, o.Effort > 0)
	newer.setAside(older, o.Effort > 0)
	size := len(older.kept) + len(newer.kept) + 3
	s := search{Options: o, a: older.kept, b: newer.kept, forward: make([]int32, size), backward: make([]int32, size)}
	for pending := []box{{x1: len(s.a), y1: len(s.b), hasty: o.Effort > 0}}; len(pending) > 0; {
		b := s.shrink(pending[len(pending)-1])
		if pending = pending[:len(pending)-1]; b.x0 == b.x1 || b.y0 == b.y1 {
			older.mark(b.x0, b.x1)
			newer.mark(b.y0, b.y1)
			continue
		}
		first, second, err := s.divide(b)
		if err != nil {
			return err
		}
		pending = append(pending, second, first)
	}
	older.slide(newer)
	newer.slide(older)
	return nil
}

func (s *side) mark(from, to int) {
	for _, place := range s.places[from:to] {
		s.changed[place] = true
	}
}

// A box is the part of the edit graph between two points. If hasty, its search need not be exact.
type box struct {
	x0, y0, x1, y1 int
	hasty          bool
}

func (b box) cut(x, y int, firstHasty, secondHasty bool) (first, second box) {
	return box{b.x0, b.y0, x, y, firstHasty}, box{x, y, b.x1, b.y1, secondHasty}
}

type search struct {
	Options
	a, b              []int32
	forward, backward []int32 // the furthest x on each diagonal x-y, which is stored len(b)+1 further on
	work              int
}

func (s *search) shrink(b box) box {
	for b.x0 < b.x1 && b.y0 < b.y1 && s.a[b.x0] == s.b[b.y0] {
		b.x0, b.y0 = b.x0+1, b.y0+1
	}
	for b.x0 < b.x1 && b.y0 < b.y1 && s.a[b.x1-1] == s.b[b.y1-1] {
		b.x1, b.y1 = b.x1-1, b.y1-1
	}
	return b
}

// A front is every second diagonal from low to high, as they are stored.
type front struct{ low, high int }

func (f front) has(d int) bool { return f.low <= d && d <= f.high }

// widen takes in one more difference, and fences the diagonals beyond.
func (f *front) widen(limits front, furthest []int32, fence int32) {
	if f.low--; f.low < limits.low {
		f.low += 2
	} else {
		furthest[f.low-1] = fence
	}
	if f.high++; f.high > limits.high {
		f.high -= 2
	} else {
		furthest[f.high+1] = fence
	}
}

// divide cuts a box where the searches from its two corners meet.
func (s *search) divide(b box) (first, second box, err error) {
	shift := len(s.b) + 1
	limits, top, bottom := front{b.x0 - b.y1 + shift, b.x1 - b.y0 + shift}, b.x0-b.y0+shift, b.x1-b.y1+shift
	down, up, odd := front{top, top}, front{bottom, bottom}, (top-bottom)%2 != 0
	s.forward[top], s.backward[bottom] = int32(b.x0), int32(b.x1)
	for cost := 1; err == nil; cost++ {
		down.widen(limits, s.forward, -1)
		for d := down.high; d >= down.low; d -= 2 {
			x := int(max(s.forward[d-1]+1, s.forward[d+1]))
			y := x - d + shift
			for x < b.x1 && y < b.y1 && s.a[x] == s.b[y] {
				x, y = x+1, y+1
			}
			if s.forward[d] = int32(x); odd && up.has(d) && int(s.backward[d]) <= x {
				first, second = b.cut(x, y, false, false)
				return first, second, nil
			}
		}
		up.widen(limits, s.backward, math.MaxInt32)
		for d := up.high; d >= up.low; d -= 2 {
			x := int(min(s.backward[d-1], s.backward[d+1]-1))
			y := x - d + shift
			for x > b.x0 && y > b.y0 && s.a[x-1] == s.b[y-1] {
				x, y = x-1, y-1
			}
			if s.backward[d] = int32(x); !odd && down.has(d) && x <= int(s.forward[d]) {
				first, second = b.cut(x, y, false, false)
				return first, second, nil
			}
		}
		if b.hasty && cost >= s.Effort {
			first, second = s.settle(b, down, up)
			return first, second, nil
		}
		const batch, perStep = 1 << 16, 32
		if s.work += cost; s.work >= batch {
			err, s.work = s.Step(s.work/perStep), 0
		}
	}
	return first, second, err
}

// settle cuts a box at the point that either search has carried furthest.
func (s *search) settle(b box, down, up front) (first, second box) {
	shift := len(s.b) + 1
	aheadX, aheadY, behindX, behindY := b.x0, b.y0, b.x1, b.y1
	for d := down.high; d >= down.low; d -= 2 {
		x := min(int(s.forward[d]), b.x1, b.y1+d-shift)
		if y := x - d + shift; x+y > aheadX+aheadY {
			aheadX, aheadY = x, y
		}
	}
	for d := up.high; d >= up.low; d -= 2 {
		x := max(int(s.backward[d]), b.x0, b.y0+d-shift)
		if y := x - d + shift; x+y < behindX+behindY {
			behindX, behindY = x, y
		}
	}
	if b.x1+b.y1-behindX-behindY < aheadX+aheadY-b.x0-b.y0 {
		return b.cut(aheadX, aheadY, false, true)
	}
	return b.cut(behindX, behindY, true, false)
}

func (s *side) isChanged(i int) bool { return 0 <= i && i < len(s.changed) && s.changed[i] }

// runEnd gives the first line from i on that is not changed, or the number of lines.
func (s *side) runEnd(i int) int {
	if n := slices.Index(s.changed[min(i, len(s.changed)):], false); n >= 0 {
		return i + n
	}
	return max(i, len(s.changed))
}

// A run is the changed lines from start to end. In the other text, the line at across is the partner of that at end.
type run struct {
	own, other         *side
	start, end, across int
}

// slide joins runs of changes where equal lines let it. It leaves each opposite a run of the other text, or else as late as it can.
func (s *side) slide(other *side) {
	r := run{own: s, other: other}
	for ; r.end < len(s.classes); r.end, r.across = r.end+1, r.across+1 {
		r.start, r.end, r.across = r.end, s.runEnd(r.end), other.runEnd(r.across)
		if r.start < r.end {
			r.place()
		}
	}
}

func (r *run) place() {
	classes, opposite := r.own.classes, 0
	for length := 0; length != r.end-r.start; {
		length = r.end - r.start
		for r.start > 0 && classes[r.start-1] == classes[r.end-1] {
			for r.raise(); r.own.isChanged(r.start - 1); {
				r.start--
			}
		}
		if opposite = len(classes); r.other.isChanged(r.across - 1) {
			opposite = r.end
		}
		for r.end < len(classes) && classes[r.start] == classes[r.end] {
			r.own.changed[r.start], r.own.changed[r.end] = false, true
			r.start, r.end, r.across = r.start+1, r.own.runEnd(r.end), r.other.runEnd(r.across+1)
			if r.other.isChanged(r.across - 1) {
				opposite = r.end
			}
		}
	}
	for opposite < r.end {
		r.raise()
	}
}

func (r *run) raise() {
	r.start, r.end, r.across = r.start-1, r.end-1, r.across-1
	r.own.changed[r.start], r.own.changed[r.end] = true, false
	for r.other.isChanged(r.across) {
		r.across--
	}
}
