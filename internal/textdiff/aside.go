package textdiff

import (
	"math/bits"
	"slices"
)

// A worth is how much a line can tell the search.
type worth uint8

const (
	useful worth = iota
	absent       // from the other text
	common       // so frequent there that, amid absent lines, a match would be chance
)

// setAside marks as changed, if wanted, the lines that would mislead the search, and keeps the others for it.
func (s *side) setAside(other *side, wanted bool) {
	worths := make([]worth, len(s.classes))
	many := int32(5 * roughRoot(len(worths)/64))
	for i, class := range s.classes {
		if n := other.counts[class]; wanted && n == 0 {
			worths[i] = absent
		} else if wanted && n > many {
			worths[i] = common
		}
	}
	for i := 0; i < len(worths); i++ {
		if worths[i] != absent {
			worths[i] = useful
			continue
		}
		run := worths[i:]
		if n := slices.Index(run, useful); n >= 0 {
			run = run[:n]
		}
		for run[len(run)-1] == common {
			run = run[:len(run)-1]
		}
		reprieve(run)
		i += len(run) - 1
	}
	for i, w := range worths {
		if s.changed[i] = w != useful; w == useful {
			s.kept, s.places = append(s.kept, s.classes[i]), append(s.places, int32(i))
		}
	}
}

// roughRoot gives the greatest power of two whose square is at most n, or 1.
func roughRoot(n int) int { return 1 << ((bits.Len(uint(max(n, 1))) - 1) / 2) }

// reprieve makes useful the common lines of a run, save for small groups deep inside one that is mostly absent lines.
func reprieve(run []worth) {
	commons := 0
	for _, w := range run {
		if w == common {
			commons++
		}
	}
	for i := 0; i < len(run); i++ {
		n := slices.Index(run[i:], absent)
		if commons*4 > len(run) || n > roughRoot(len(run)/4) {
			clear(run[i : i+n])
		}
		i += n
	}
	for range 2 {
		for i, absents := 0, 0; i < len(run) && absents < 3 && (i < 8 || run[i] != absent); i++ {
			if absents++; run[i] != absent {
				run[i], absents = useful, 0
			}
		}
		slices.Reverse(run)
	}
}
