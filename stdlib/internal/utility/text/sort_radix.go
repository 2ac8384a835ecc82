package text

import (
	"encoding/binary"
	"math/bits"
)

const digestBytes = 7

// digest packs the first bytes of a key, and then how many it has, into a number that orders as the key does.
func digest(key []byte) uint64 {
	if len(key) > digestBytes {
		return binary.BigEndian.Uint64(key) | 0xff
	}
	var padded [digestBytes + 1]byte
	padded[digestBytes] = byte(copy(padded[:], key))
	return binary.BigEndian.Uint64(padded[:])
}

// sortByDigest is a radix sort in place, on the highest eight bits in which the digests differ.
func sortByDigest(records []record) {
	const few = 48
	if len(records) <= few {
		for i, r := range records {
			for ; i > 0 && records[i-1].digest > r.digest; i-- {
				records[i] = records[i-1]
			}
			records[i] = r
		}
		return
	}
	var differing uint64
	for _, r := range records {
		differing |= r.digest ^ records[0].digest
	}
	if differing == 0 {
		return
	}
	shift := max(bits.Len64(differing)-8, 0)
	var next, end [256]int
	for _, r := range records {
		end[byte(r.digest>>shift)]++
	}
	for b := 1; b < len(end); b++ {
		next[b] = end[b-1]
		end[b] += next[b]
	}
	start := 0
	for b := range end {
		for next[b] < end[b] {
			home := byte(records[next[b]].digest >> shift)
			records[next[b]], records[next[home]] = records[next[home]], records[next[b]]
			next[home]++
		}
		sortByDigest(records[start:end[b]])
		start = end[b]
	}
}
