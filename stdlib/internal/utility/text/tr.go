package text

import (
	"bytes"
	"errors"
	"slices"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func tr() *utility.Utility {
	return &utility.Utility{
		Name: "tr", Effects: effect.Pure, Flags: "c|C|complement d|delete s|squeeze-repeats t|truncate-set1", InOrder: true,
		Run: runTr, Exact: func(c *utility.Call) bool { return c.IsC() || c.IsUTF8() },
	}
}

// A translation says what becomes of each byte.
type translation struct {
	to                [256]byte
	deleted, squeezed [256]bool
}

func runTr(c *utility.Call) error {
	var t translation
	if err := t.parse(c); err != nil {
		return err
	}
	shortens, last := c.Has("d", "s"), -1
	return eachBlock(c.Stdin, func(block []byte) error {
		if !shortens {
			for i, b := range block {
				block[i] = t.to[b]
			}
			return write(c.Stdout, block)
		}
		size, previous := 0, last
		for _, b := range block {
			if to := t.to[b]; !t.deleted[b] && (!t.squeezed[to] || int(to) != previous) {
				block[size], previous = to, int(to)
				size++
			}
		}
		last = previous
		return write(c.Stdout, block[:size])
	})
}

func checkSetCount(c *utility.Call) error {
	deletes, squeezes, n := c.Has("d"), c.Has("s"), len(c.Operands)
	switch {
	case n == 1 && deletes == squeezes:
		job := "translating"
		if deletes {
			job = "both deleting and squeezing repeats"
		}
		return utility.Usage("%v\nTwo strings must be given when %s.", wantOperands(c, 2, 2), job)
	case n == 2 && deletes && !squeezes:
		return utility.Usage("%v\nOnly one string may be given when deleting without squeezing repeats.", wantOperands(c, 1, 1))
	case deletes && !squeezes:
		return wantOperands(c, 1, 1)
	}
	return wantOperands(c, 1, 2)
}

func (t *translation) parse(c *utility.Call) error {
	if err := checkSetCount(c); err != nil {
		return err
	}
	sets := make([]byteSet, len(c.Operands))
	for i, text := range c.Operands {
		if err := sets[i].parse(c, text); err != nil {
			return err
		}
	}
	from, to := &sets[0], &sets[len(sets)-1]
	if len(from.fills) > 0 {
		return errors.New("the [c*] repeat construct may not appear in string1")
	}
	if c.Has("c") {
		from.complement()
	}
	for b := range t.to {
		t.to[b] = byte(b)
	}
	switch {
	case len(to.fills) > 1:
		return errors.New("only one [c*] repeat construct may appear in string2")
	case c.Has("d") && len(to.fills) > 0:
		return errors.New("the [c*] construct may appear in string2 only when translating")
	case c.Has("d"):
		t.deleted = from.members()
	case len(sets) == 2:
		if err := align(c, from, to); err != nil {
			return err
		}
		for i := range min(len(from.bytes), len(to.bytes)) {
			t.to[from.bytes[i]] = to.bytes[i]
		}
	}
	if c.Has("s") {
		t.squeezed = to.members()
	}
	return nil
}

// align makes the second set as long as the first, and checks that one can be mapped to the other.
func align(c *utility.Call, from, to *byteSet) error {
	to.fill(len(from.bytes))
	if to.hasEquivalence {
		return errors.New("[=c=] expressions may not appear in string2 when translating")
	}
	for _, class := range to.classes {
		if !class.isCase {
			return errors.New("when translating, the only character classes that may appear in\nstring2 are 'upper' and 'lower'")
		}
	}
	for _, class := range to.classes {
		if !c.Has("c") && class.start <= len(from.bytes) && !slices.Contains(from.classes, class) {
			return errors.New("misaligned [:upper:] and/or [:lower:] construct")
		}
	}
	if short := len(from.bytes) - len(to.bytes); short > 0 && !c.Has("t") {
		if len(to.bytes) == 0 {
			return errors.New("when not truncating set1, string2 must be non-empty")
		}
		if n := len(to.classes); n > 0 && to.classes[n-1].end == len(to.bytes) {
			return errors.New("when translating with string1 longer than string2,\nthe latter string must not end with a character class")
		}
		to.bytes = append(to.bytes, bytes.Repeat(to.bytes[len(to.bytes)-1:], short)...)
	}
	if c.Has("c") && len(from.classes) > 0 &&
		(len(to.bytes) != len(from.bytes) || len(to.bytes) > 0 && bytes.Count(to.bytes, to.bytes[:1]) < len(to.bytes)) {
		return errors.New("when translating with complemented character classes,\nstring2 must map all characters in the domain to one")
	}
	return nil
}
