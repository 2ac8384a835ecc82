package collection

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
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
		part := order{direction: o.direction}
		if o.columns != nil {
			part.direction = o.columns[i]
		}
		if sign, err := part.compare(xs[i], ys[i], depth+1); sign != 0 || err != nil {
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

// sorted returns items in the order of their keys, and is stable. It sorts by rank
// without comparing, and then compares only the keys that have the same rank.
func sorted(c *builtin.Context, items, keys []value.Value, o order) (value.Value, error) {
	if err := c.Budget.Reserve(3 * len(items) * value.Size); err != nil {
		return value.Null(), err
	}
	entries := ranked(keys, o.direction)
	sortByRank(entries)

	var failure error
	comparisons := 0
	byKey := func(a, b entry) (sign int) {
		if comparisons++; comparisons%stepBatch == 0 && failure == nil {
			failure = c.Budget.Err()
		}
		if failure == nil {
			sign, failure = o.compare(keys[a.index], keys[b.index], 0)
		}
		return cmp.Or(sign, a.index-b.index)
	}
	for start, end := 0, 0; start < len(entries); start = end {
		for end < len(entries) && entries[end].rank == entries[start].rank {
			end++
		}
		if end-start > 1 {
			slices.SortFunc(entries[start:end], byKey)
		}
	}

	result := make([]value.Value, len(items))
	for i, e := range entries {
		result[i] = items[e.index]
	}
	return value.Array(result), failure
}

// ranked makes an entry for each key. Only keys that are all numbers or all Strings get ranks.
func ranked(keys []value.Value, direction Direction) []entry {
	var kinds value.Kinds
	for _, key := range keys {
		kinds |= 1 << key.Kind()
	}
	rank := func(value.Value) uint64 { return 0 }
	switch kinds &^= 1 << value.NullKind; {
	case kinds&^value.Numbers == 0:
		rank = numberRank
	case kinds == 1<<value.StringKind:
		shared := sharedPrefix(keys)
		rank = func(key value.Value) uint64 {
			var start [8]byte
			copy(start[:], key.Str()[shared:])
			return binary.BigEndian.Uint64(start[:])
		}
	}
	entries := make([]entry, len(keys))
	for i, key := range keys {
		switch {
		case key.IsNull():
			entries[i] = entry{math.MaxUint64, i}
		case direction == Descending:
			entries[i] = entry{^rank(key), i}
		default:
			entries[i] = entry{rank(key), i}
		}
	}
	return entries
}

func numberRank(key value.Value) uint64 {
	f := key.Number()
	if f < 0 {
		return ^math.Float64bits(f)
	}
	return math.Float64bits(f) | 1<<63 // which gives 0.0 and -0.0 one rank
}

// sharedPrefix counts the bytes that all the Strings start with, as paths and dates often do.
func sharedPrefix(keys []value.Value) int {
	prefix := keys[slices.IndexFunc(keys, value.Value.IsString)].Str()
	for _, key := range keys {
		if key.IsString() && !strings.HasPrefix(key.Str(), prefix) {
			text, same := key.Str(), 0
			for same < len(text) && text[same] == prefix[same] {
				same++
			}
			prefix = prefix[:same]
		}
	}
	return len(prefix)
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
