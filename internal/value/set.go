package value

import (
	"hash/maphash"
	"math"
	"strings"
)

// A Set numbers distinct values, as == tells them apart, in the order that they
// were added. The zero Set is empty.
type Set struct {
	items  []Value
	hashes []uint64
	table  []int32 // open addressing; a number plus one, or 0 where free
	seed   maphash.Seed
}

// Items lists the values by their numbers.
func (s *Set) Items() []Value { return s.items }

// Find returns the number of v, if it has one.
func (s *Set) Find(v Value) (int, bool) {
	if s.table == nil {
		return 0, false
	}
	entry := *s.entry(v, s.hash(v, 0))
	return int(entry) - 1, entry != 0
}

// Add returns the number of v, and whether v is new.
func (s *Set) Add(v Value) (n int, added bool) {
	if 2*len(s.items) >= len(s.table) {
		s.grow()
	}
	hash := s.hash(v, 0)
	entry := s.entry(v, hash)
	if added = *entry == 0; added {
		if v.Freeze(); v.IsString() {
			v = String(strings.Clone(v.Str())) // a short key must not keep a long line alive
		}
		s.items, s.hashes = append(s.items, v), append(s.hashes, hash)
		*entry = int32(len(s.items))
	}
	return int(*entry) - 1, added
}

// entry returns where v is in the table, or else where it would go.
func (s *Set) entry(v Value, hash uint64) *int32 {
	for i := hash; ; i++ {
		entry := &s.table[i&uint64(len(s.table)-1)]
		if *entry == 0 || s.hashes[*entry-1] == hash && Equal(s.items[*entry-1], v) {
			return entry
		}
	}
}

func (s *Set) grow() {
	if s.table == nil {
		s.seed = maphash.MakeSeed()
	}
	s.table = make([]int32, max(16, 2*len(s.table)))
	for n, hash := range s.hashes {
		*s.entry(s.items[n], hash) = int32(n + 1)
	}
}

const maxHashedDepth = 6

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
