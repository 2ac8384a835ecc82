package value

import (
	"hash/maphash"
	"math"
	"strings"
)

// A Set numbers distinct values, as == tells them apart, in the order that they
// were added. The zero Set is empty.
type Set struct {
	items   []Value
	strings map[string]int
	others  map[uint64][]int
	seed    maphash.Seed
}

// Items lists the values by their numbers.
func (s *Set) Items() []Value { return s.items }

// Find returns the number of v, if it has one.
func (s *Set) Find(v Value) (int, bool) {
	if v.IsString() {
		n, ok := s.strings[v.Str()]
		return n, ok
	}
	if s.others != nil {
		for _, n := range s.others[s.hash(v, 0)] {
			if Equal(s.items[n], v) {
				return n, true
			}
		}
	}
	return 0, false
}

// Add returns the number of v, and whether v is new.
func (s *Set) Add(v Value) (n int, added bool) {
	if n, ok := s.Find(v); ok {
		return n, false
	}
	n = len(s.items)
	if v.IsString() {
		if s.strings == nil {
			s.strings = map[string]int{}
		}
		v = String(strings.Clone(v.Str())) // a short key must not keep a long line alive
		s.strings[v.Str()] = n
	} else {
		if s.others == nil {
			s.others, s.seed = map[uint64][]int{}, maphash.MakeSeed()
		}
		v.Freeze()
		hash := s.hash(v, 0)
		s.others[hash] = append(s.others[hash], n)
	}
	s.items = append(s.items, v)
	return n, true
}

const maxHashedDepth = 16

// hash is the same for equal values.
func (s *Set) hash(v Value, depth int) uint64 {
	if depth == maxHashedDepth {
		return 0
	}
	hash := uint64(v.Kind())
	switch v.Kind() {
	case FloatKind:
		if f := v.Float(); f == math.Trunc(f) && f >= math.MinInt64 && f < math.MaxInt64 {
			return s.hash(Int(int64(f)), depth)
		}
		hash = v.word
	case IntKind, BoolKind:
		hash = v.word
	case StringKind:
		return maphash.String(s.seed, v.Str())
	case ArrayKind:
		for _, item := range v.Items() {
			hash = hash*31 + s.hash(item, depth+1)
		}
	case RecordKind:
		for key, field := range v.Record().All() {
			hash += (maphash.String(s.seed, key) | 1) * s.hash(field, depth+1)
		}
	default:
	}
	return maphash.Comparable(s.seed, hash)
}
