package tokens

import (
	"container/heap"
	"slices"
)

// workPerByte is about the memory that merging takes for each byte of a piece.
const workPerByte = 48

// A merger does byte-pair encoding: it starts with single bytes, and keeps joining the two
// neighbours that make the token of lowest rank. A heap keeps a long piece from being quadratic.
type merger struct {
	ranks  map[string]uint32
	charge func(bytes int) error
	parts  []part // by the offset where each starts
	pairs  pairs
}

type part struct {
	previous, end int32 // offsets; end is 0 once the part has been joined to the previous
}

// A pair is two parts, as they were when it was found, that make a token.
type pair struct {
	rank       uint32
	start, end int32
}

func (m *merger) count(piece string) (int, error) {
	if _, ok := m.ranks[piece]; ok {
		return 1, nil
	}
	length := int32(len(piece))
	m.parts = slices.Grow(m.parts[:0], len(piece))
	for i := range length {
		m.parts = append(m.parts, part{i - 1, i + 1})
	}
	for i := range length {
		m.offer(piece, i)
	}
	left := len(piece)
	for len(m.pairs) > 0 {
		best := heap.Pop(&m.pairs).(pair)
		first := &m.parts[best.start]
		if first.end == 0 || first.end == length || m.parts[first.end].end != best.end {
			continue // one of the two has been joined to something else
		}
		m.parts[first.end].end, first.end = 0, best.end
		if best.end < length {
			m.parts[best.end].previous = best.start
		}
		m.offer(piece, first.previous)
		m.offer(piece, best.start)
		if left--; left%stride == 0 {
			if err := m.charge(0); err != nil {
				return 0, err
			}
		}
	}
	return left, nil
}

// offer notes the part at start and the next, if there are both and they make a token.
func (m *merger) offer(piece string, start int32) {
	if start < 0 || int(m.parts[start].end) == len(piece) {
		return
	}
	end := m.parts[m.parts[start].end].end
	if rank, ok := m.ranks[piece[start:end]]; ok {
		heap.Push(&m.pairs, pair{rank, start, end})
	}
}

// pairs is a heap whose top has the lowest rank, and among equals is the leftmost.
type pairs []pair

func (p pairs) Len() int      { return len(p) }
func (p pairs) Swap(i, j int) { p[i], p[j] = p[j], p[i] }
func (p *pairs) Push(x any)   { *p = append(*p, x.(pair)) }

func (p pairs) Less(i, j int) bool {
	return p[i].rank < p[j].rank || p[i].rank == p[j].rank && p[i].start < p[j].start
}

func (p *pairs) Pop() any {
	last := (*p)[len(*p)-1]
	*p = (*p)[:len(*p)-1]
	return last
}
