package wildcard

import "slices"

// A search matches a pattern that has groups. Each step takes the positions that have been reached,
// in ascending order, and gives those that can be reached from them.
type search struct {
	*Pattern
	text     string
	backward bool
	hidden   bool            // no wildcard may match at the start, where there is a dot
	depth    int             // of groups
	known    map[visit][]int // without it, groups within groups would take exponential time
}

type visit struct {
	group *group
	from  int
}

// pick gives the first or last position that the pattern reaches from one, or -1.
func (m *search) pick(from int, last bool) int {
	switch reached := m.sequence(m.nodes, []int{from}); {
	case len(reached) == 0:
		return -1
	case last:
		return reached[len(reached)-1]
	default:
		return reached[0]
	}
}

func (m *search) find() (start, end int) {
	for {
		if end = m.pick(start, true); end >= 0 {
			return start, end
		}
		if start == len(m.text) || m.nodes[0].star {
			return -1, -1
		}
		_, size := m.flags.first(m.text[start:])
		start += size
	}
}

// sequence may overwrite the positions that it is given.
func (m *search) sequence(nodes []node, at []int) []int {
	for i := range nodes {
		if m.backward {
			i = len(nodes) - 1 - i
		}
		n := &nodes[i]
		if m.hidden && len(at) > 0 && at[0] == 0 && n.text == "" && (n.group == nil || n.group.operator == '!') {
			at = at[1:]
		}
		switch {
		case len(at) == 0:
			return nil
		case n.star && m.backward:
			at = m.onward(at[len(at)-1])
		case n.star:
			at = m.onward(at[0])
		case n.group != nil:
			at = m.group(n.group, at)
		default:
			at = m.step(nodes[i:i+1], at)
		}
	}
	return at
}

func (m *search) step(run []node, at []int) []int {
	reached := at[:0]
	for _, position := range at {
		if m.backward {
			position = m.before(run, m.text, position)
		} else {
			position = m.after(run, m.text, position)
		}
		if position >= 0 {
			reached = append(reached, position)
		}
	}
	return reached
}

// onward gives a position and all that lie beyond it.
func (m *search) onward(from int) []int {
	to := len(m.text)
	if m.backward {
		from, to = 0, from
	}
	reached := append(make([]int, 0, to-from+1), from)
	for from < to {
		_, size := m.flags.first(m.text[from:])
		from += size
		reached = append(reached, from)
	}
	return reached
}

func (m *search) group(g *group, at []int) []int {
	var reached []int
	switch g.operator {
	case '@':
		reached = m.once(g, at)
	case '?':
		reached = append(m.once(g, at), at...)
	case '*':
		reached = append(m.repeat(g, at), at...)
	case '+':
		reached = m.repeat(g, at)
	default:
		for _, from := range at {
			matched := m.from(g, from)
			reached = ordered(append(reached, slices.DeleteFunc(m.onward(from), func(position int) bool {
				_, found := slices.BinarySearch(matched, position)
				return found
			})...))
		}
	}
	return ordered(reached)
}

// once gives where one of the alternatives leads, in any order.
func (m *search) once(g *group, at []int) (reached []int) {
	m.depth++
	for _, nodes := range g.alternatives {
		reached = append(reached, m.sequence(nodes, slices.Clone(at))...)
	}
	m.depth--
	return reached
}

// from is once for one position. Do not change the result.
func (m *search) from(g *group, from int) []int {
	reached, ok := m.known[visit{g, from}]
	if ok {
		return reached
	}
	reached = ordered(m.once(g, []int{from}))
	if m.depth > 0 {
		if m.known == nil {
			m.known = map[visit][]int{}
		}
		m.known[visit{g, from}] = reached
	}
	return reached
}

// repeat gives where one or more of the alternatives lead, in any order.
func (m *search) repeat(g *group, at []int) (reached []int) {
	seen := map[int]bool{}
	follow := func(from int) {
		for _, position := range m.from(g, from) {
			if !seen[position] {
				seen[position], reached = true, append(reached, position)
			}
		}
	}
	for _, from := range at {
		follow(from)
	}
	for i := 0; i < len(reached); i++ { //nolint:intrange // it grows
		follow(reached[i])
	}
	return reached
}

func ordered(positions []int) []int {
	slices.Sort(positions)
	return slices.Compact(positions)
}
