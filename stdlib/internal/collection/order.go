package collection

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// A Direction multiplies the result of a comparison.
type Direction int

// The two directions.
const (
	Ascending  Direction = 1
	Descending Direction = -1
)

// An order is that of [value.Compare], in either direction, with nulls last.
type order struct {
	direction Direction
	columns   []Direction // if not nil, a direction for each part of a key that is an Array
}

func orderOf(arg value.Value) order {
	switch {
	case arg.IsArray():
		columns := make([]Direction, len(arg.Items()))
		for i, column := range arg.Items() {
			columns[i] = orderOf(column).direction
		}
		return order{direction: Ascending, columns: columns}
	case arg.Str() == "asc":
		return order{direction: Ascending}
	default:
		return order{direction: Descending}
	}
}

func (o order) fits(key value.Value) error {
	if o.columns == nil || key.IsNull() || key.IsArray() && len(key.Items()) == len(o.columns) {
		return nil
	}
	return diag.New(diag.BadArg, "order is an Array of %d, so each key must be too, but one is %s", len(o.columns), key)
}

// column gives the order of one part of a key.
func (o order) column(i int) order {
	if i < len(o.columns) {
		return order{direction: o.columns[i]}
	}
	return order{direction: o.direction}
}

func (o order) compare(a, b value.Value, depth int) (int, error) {
	switch {
	case a.IsNull() && b.IsNull():
		return 0, nil
	case a.IsNull():
		return 1, nil
	case b.IsNull():
		return -1, nil
	case !a.IsArray() || !b.IsArray():
		sign, err := value.Compare(a, b)
		if err != nil && a.IsRecord() {
			err = diag.From(err).WithHint(`order Records by a field, as in sort_by("name") or max_by("size")`)
		}
		return sign * int(o.direction), err
	case depth == value.MaxDepth:
		return 0, value.TooDeep()
	}
	xs, ys := a.Items(), b.Items()
	for i := range min(len(xs), len(ys)) {
		if sign, err := o.column(i).compare(xs[i], ys[i], depth+1); sign != 0 || err != nil {
			return sign, err
		}
	}
	return cmp.Compare(len(xs), len(ys)) * int(o.direction), nil
}

// An entry stands for an item while it is sorted. Its rank is as much of its key's
// order as fits a word: of two ranks that differ, the smaller comes first.
type entry struct {
	rank  uint64
	index int
}

// sorted returns items in the order of their keys, and is stable.
func sorted(c *builtin.Context, items, keys []value.Value, o order) (value.Value, error) {
	if err := c.Budget.Reserve(3 * len(items) * value.Size); err != nil {
		return value.Null(), err
	}
	entries := make([]entry, len(keys))
	for i := range entries {
		entries[i].index = i
	}
	s := sorter{budget: c.Budget, order: o, keys: keys, columns: rankedColumns(keys)}
	s.sort(entries, 0)
	result := make([]value.Value, len(items))
	for i, e := range entries {
		result[i] = items[e.index]
	}
	return value.Array(result), s.failure
}

// A sorter sorts by rank, which needs no comparisons, and then compares only the keys whose ranks tie.
type sorter struct {
	budget  *host.Budget
	order   order
	keys    []value.Value
	columns int // how many parts of each key are ranked in turn; if zero, the whole key is

	comparisons int
	failure     error
}

// rankedColumns counts the first few parts that every key has.
func rankedColumns(keys []value.Value) int {
	columns := 4
	for _, key := range keys {
		if !key.IsArray() {
			return 0
		}
		columns = min(columns, len(key.Items()))
	}
	return columns
}

func (s *sorter) part(e entry, column int) value.Value {
	if s.columns == 0 {
		return s.keys[e.index]
	}
	return s.keys[e.index].Items()[column]
}

// sort orders entries whose keys are equal before the given column.
func (s *sorter) sort(entries []entry, column int) {
	s.rank(entries, column)
	sortByRank(entries)
	for start, end := 0, 0; start < len(entries); start = end {
		for end < len(entries) && entries[end].rank == entries[start].rank {
			end++
		}
		switch tied := entries[start:end]; {
		case len(tied) == 1:
		case column+1 < s.columns && s.agree(tied, column):
			s.sort(tied, column+1)
		default:
			slices.SortFunc(tied, s.compare)
		}
	}
}

// agree reports whether the keys are equal in a column, and of a type that has an order.
func (s *sorter) agree(entries []entry, column int) bool {
	first := s.part(entries[0], column)
	return !slices.ContainsFunc(entries[1:], func(e entry) bool {
		sign, err := s.order.column(column).compare(first, s.part(e, column), 0)
		return sign != 0 || err != nil
	})
}

func (s *sorter) compare(a, b entry) (sign int) {
	if s.comparisons++; s.comparisons%stepBatch == 0 && s.failure == nil {
		s.failure = s.budget.Err()
	}
	if s.failure == nil {
		sign, s.failure = s.order.compare(s.keys[a.index], s.keys[b.index], 0)
	}
	return cmp.Or(sign, a.index-b.index)
}

// rank ranks entries by a column. Unless that is all numbers or all Strings, it tells only nulls from the rest.
func (s *sorter) rank(entries []entry, column int) {
	var kinds value.Kinds
	var shared string // what all the Strings start with, as paths and dates often do
	for _, e := range entries {
		part := s.part(e, column)
		if part.IsString() && kinds.Has(value.StringKind) {
			shared = commonPrefix(shared, part.Str())
		} else if part.IsString() {
			shared = part.Str()
		}
		kinds |= 1 << part.Kind()
	}
	kinds &^= 1 << value.NullKind
	descending := s.order.column(column).direction == Descending
	for i, e := range entries {
		var rank uint64
		switch part := s.part(e, column); {
		case part.IsNull():
			entries[i].rank = math.MaxUint64
			continue
		case kinds&^value.Numbers == 0:
			rank = numberRank(part)
		case kinds == 1<<value.StringKind:
			var start [8]byte
			copy(start[:], part.Str()[len(shared):])
			rank = binary.BigEndian.Uint64(start[:])
		}
		if descending {
			rank = ^rank
		}
		entries[i].rank = rank
	}
}

func numberRank(key value.Value) uint64 {
	f := key.Number()
	if f < 0 {
		return ^math.Float64bits(f)
	}
	return math.Float64bits(f) | 1<<63 // which gives 0.0 and -0.0 one rank
}

func commonPrefix(a, b string) string {
	if strings.HasPrefix(b, a) {
		return a
	}
	same := 0
	for same < len(b) && a[same] == b[same] {
		same++
	}
	return a[:same]
}

// sortByRank is a radix sort that passes over the bytes in which no ranks differ.
func sortByRank(entries []entry) {
	const fewEntries = 128
	if len(entries) < fewEntries {
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.rank, b.rank) })
		return
	}
	var varying uint64
	for _, e := range entries {
		varying |= e.rank ^ entries[0].rank
	}
	from, to := entries, make([]entry, len(entries))
	for shift := 0; shift < 64; shift += 8 {
		if byte(varying>>shift) == 0 {
			continue
		}
		var next [256]int
		for _, e := range from {
			next[byte(e.rank>>shift)]++
		}
		place := 0
		for digit, n := range next {
			next[digit], place = place, place+n
		}
		for _, e := range from {
			digit := byte(e.rank >> shift)
			to[next[digit]] = e
			next[digit]++
		}
		from, to = to, from
	}
	copy(entries, from)
}
