package engine

import (
	"math"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
)

// Member implements [builtin.Catalog].
func (c *Commands) Member(name string) builtin.Cmdlet {
	for _, cmdlet := range c.All {
		if cmdlet.Member() == name {
			return cmdlet
		}
	}
	return nil
}

// Files implements [builtin.Cmdlet].
func (c *Cmdlet) Files() map[string]effect.Set { return c.Paths }

// Takers implements [builtin.Cmdlet]. It follows the binder, but keeps every choice that a value's type would decide.
func (c *Cmdlet) Takers(named []string, positionals int) (byPosition [][]string, byInput []string) {
	b := binder{signature: c.signature(), valid: allSets}
	for _, name := range named {
		if p, _ := b.find(name); p != nil {
			b.bound, b.valid = append(b.bound, binding{Parameter: p}), b.valid&p.where(anyUse)
		}
	}
	takers := func(test func(use) bool) (names []string, sets setMask) {
		for _, p := range b.params {
			if in := p.where(test) & b.valid; in != 0 && !b.isBound(p) {
				names, sets = append(names, p.Name), sets|in
			}
		}
		return names, sets
	}
	for position := noPosition; len(byPosition) < positionals; {
		position = b.nextPosition(position)
		names, sets := takers(func(u use) bool { return u.position == position || u.rest && position == math.MaxInt })
		if byPosition, b.valid = append(byPosition, names), sets; len(names) == 1 && position != math.MaxInt {
			p, _ := b.find(names[0])
			b.bound = append(b.bound, binding{Parameter: p})
		}
	}
	byInput, _ = takers(takesInput)
	return byPosition, byInput
}
