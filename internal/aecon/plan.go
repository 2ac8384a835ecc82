package aecon

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/value"
)

const (
	// maxDict keeps a dictionary short enough for a reader to count along it.
	maxDict = 32
	// blankCost is under a token because the tabs of blank neighbours join.
	blankCost = token * 7 / 10
)

// A plan is the cheapest way so far to write a column.
type plan struct {
	column
	values []value.Value // unset where a row lacks the field
	cells  []string      // empty where a row lacks the field; the others are all spelled out
	cost   int
}

func (p *plan) isBlank(row int) bool {
	switch p.blank {
	case blankIsAbove:
		return row > 0 && p.cells[row] == p.cells[row-1]
	case blankIsDefault:
		return p.cells[row] == p.fallback
	default:
		return p.cells[row] == ""
	}
}

func (e *encoder) planColumn(name string, values []value.Value) *plan {
	p := &plan{column: column{name: name}, values: values, cost: math.MaxInt}
	plain := spellAll(values, e.cell)
	if len(plain) > 1 && !slices.ContainsFunc(plain, func(cell string) bool { return cell != plain[0] }) {
		p.constant, p.cells, p.cost = plain[0], plain, cellCost(name)+cellCost(plain[0])
		return p
	}
	e.try(p, column{name: name}, plain)
	switch {
	case allAre(values, value.Value.IsString):
		e.tryParts(p, column{name: name}, values)
		if slices.ContainsFunc(plain, func(cell string) bool { return strings.HasPrefix(cell, `"`) }) {
			e.try(p, column{name: name, kind: stringKind}, spellAll(values, spellString))
		}
	case allAre(values, value.Value.IsFloat):
		e.try(p, column{name: name, kind: floatKind}, each(plain, func(cell string) string { return strings.TrimSuffix(cell, ".0") }))
	case allAre(values, value.Value.IsInt):
		if cells, ok := differences(values, plain); ok {
			e.try(p, column{name: name, delta: true}, cells)
		}
	}
	if dict, cells := dictionary(values, plain); dict != nil {
		e.try(p, column{name: name, dict: dict}, cells)
	}
	return p
}

// try offers p the cells, with each meaning that a blank one could have.
func (e *encoder) try(p *plan, c column, cells []string) {
	if !e.charge(len(cells) * value.Size) {
		return
	}
	costs := each(cells, cellCost)
	offer := func(b blank, fallback string) {
		rival := plan{column: c, values: p.values, cells: cells, cost: cellCost(c.name)}
		rival.blank, rival.fallback = b, fallback
		for i := range directives {
			rival.cost += cost(directives[i].lines(&rival.column))
		}
		for row := range cells {
			if rival.isBlank(row) {
				rival.cost += blankCost
			} else {
				rival.cost += costs[row]
			}
		}
		if rival.cost < p.cost {
			*p = rival
		}
	}
	if slices.Contains(cells, "") {
		offer(blankIsAbsent, "")
		return
	}
	offer(blankIsUndeclared, "")
	if !c.delta { // a difference must be there to be added up
		offer(blankIsAbove, "")
		offer(blankIsDefault, commonest(cells))
	}
}

// cellCost includes the tab before the cell.
func cellCost(cell string) int { return leadCost('\t', cell) + cost(cell) }

// commonest gives the cell that occurs most, of the first few that differ.
func commonest(cells []string) string {
	const candidates = 64
	counts, best := map[string]int{}, cells[0]
	for _, cell := range cells {
		if n := counts[cell]; n > 0 || len(counts) < candidates {
			if counts[cell] = n + 1; n >= counts[best] {
				best = cell
			}
		}
	}
	return best
}

// differences gives each Int less the one above. They are harder to read, so they must halve the digits.
func differences(values []value.Value, plain []string) (cells []string, ok bool) {
	cells = make([]string, len(values))
	above, saved := int64(0), 0
	for row, v := range values {
		if v.IsUnset() {
			return nil, false
		}
		difference, fits := value.SubInts(v.Int(), above)
		if !fits {
			return nil, false
		}
		cells[row], above = strconv.FormatInt(difference, 10), v.Int()
		saved += len(plain[row]) - 2*len(cells[row])
	}
	return cells, saved > 0
}

// dictionary picks the Strings that save most by being written once, in the order that they first occur.
func dictionary(values []value.Value, plain []string) (dict, cells []string) {
	const indexCost = 2 * token
	counts := map[string]int{}
	for _, v := range values {
		if v.IsInt() { // it would be taken for an index
			return nil, nil
		}
		if v.IsString() {
			counts[v.Str()]++
		}
	}
	savings := map[string]int{}
	for s, n := range counts {
		if n > 1 && (n-1)*cellCost(s) > n*indexCost {
			savings[s] = (n-1)*cellCost(s) - n*indexCost
		}
	}
	ranked := slices.SortedFunc(maps.Keys(savings), func(a, b string) int {
		return cmp.Or(cmp.Compare(savings[b], savings[a]), cmp.Compare(a, b))
	})
	indexes := map[string]string{}
	for _, s := range ranked[:min(len(ranked), maxDict)] {
		indexes[s] = ""
	}
	cells = slices.Clone(plain)
	for row, v := range values {
		if !v.IsString() {
			continue
		}
		if index, chosen := indexes[v.Str()]; chosen {
			if index == "" {
				index = strconv.Itoa(len(dict))
				indexes[v.Str()], dict = index, append(dict, v.Str())
			}
			cells[row] = index
		}
	}
	return dict, cells
}

// spellAll leaves a cell empty where its row lacks the field.
func spellAll(values []value.Value, spell func(value.Value) string) []string {
	return each(values, func(v value.Value) string {
		if v.IsUnset() {
			return ""
		}
		return spell(v)
	})
}

func spellString(v value.Value) string { return inCell.spell(v.Str()) }

func allAre(values []value.Value, is func(value.Value) bool) bool {
	return !slices.ContainsFunc(values, func(v value.Value) bool { return !v.IsUnset() && !is(v) })
}
