package shell

// zshRandom is rand of the GNU C library, so that a seed gives the numbers that it does in Zsh.
// Each value is the sum of those 31 and 3 before it. As in Zsh, a subshell goes on from where its parent is.
type zshRandom struct {
	recent [31]uint32
	oldest int
}

func (r *zshRandom) seed(n uint32) {
	const modulus, multiplier, warmUp = 1<<31 - 1, 16807, 310
	r.recent[0], r.oldest = max(n, 1), 3
	for i := 1; i < len(r.recent); i++ {
		r.recent[i] = uint32((int64(int32(r.recent[i-1]))*multiplier%modulus + modulus) % modulus)
	}
	for range warmUp {
		r.next()
	}
}

func (r *zshRandom) next() uint32 {
	i := r.oldest
	r.recent[i] += r.recent[(i+len(r.recent)-3)%len(r.recent)]
	r.oldest = (i + 1) % len(r.recent)
	return r.recent[i] >> 1 & 0x7fff
}
