package cmdlet

import (
	"math"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func compareObject() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Compare-Object", Effects: effect.Pure,
		Summary: "Gives the items that are in only one of two collections.",
		Params: `ReferenceObject object[] 0 required
			DifferenceObject object[] 1 required pipe
			Property object[]
			SyncWindow int
			IncludeEqual switch
			ExcludeDifferent switch
			PassThru switch
			CaseSensitive switch`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			for _, name := range [...]string{"ReferenceObject", "DifferenceObject"} {
				if c.Has(name) && c.Arg(name) == nil {
					return engine.Stage{}, nullArgument(name)
				}
			}
			o, err := newOrdering(c)
			var difference []ps.Value
			return engine.Stage{
				Process: func() error {
					difference = append(difference, c.Items("DifferenceObject")...)
					return nil
				},
				End: func() error { return newComparison(o).run([2][]ps.Value{difference, c.Items("ReferenceObject")}) },
			}, err
		},
	}
}

// The sides of a comparison, in the order in which their items are looked at.
var sideIndicators = [2]string{"=>", "<="}

// A comparison walks two collections in step. An item that differs from its opposite waits for a match among later ones.
type comparison struct {
	*ordering
	window  int
	waiting [2]backlog
}

func newComparison(o *ordering) *comparison {
	if o.c.Has("SyncWindow") {
		return &comparison{ordering: o, window: max(o.c.Int("SyncWindow"), 0)}
	}
	return &comparison{ordering: o, window: math.MaxInt}
}

func (m *comparison) run(sides [2][]ps.Value) error {
	for i := range max(len(sides[0]), len(sides[1])) {
		var pair [2]*candidate
		for side, items := range sides {
			if i < len(items) {
				k, err := m.key(items[i])
				if err != nil {
					return err
				}
				name, err := groupName(m.c, k.keys)
				if err != nil {
					return err
				}
				pair[side] = &candidate{keyed: k, name: m.bucket(name)}
			}
		}
		if err := m.step(pair); err != nil {
			return err
		}
	}
	return m.release(0)
}

func (m *comparison) step(pair [2]*candidate) error {
	if pair[0] != nil && pair[1] != nil && m.compare(pair[0].keyed, pair[1].keyed) == 0 {
		return m.report(pair[1], "==")
	}
	for side, item := range pair {
		if item == nil {
			continue
		}
		match := m.waiting[1-side].take(item, m.ordering)
		if match == nil {
			m.waiting[side].add(item)
			continue
		}
		if side == 1 {
			match = item // it is the reference's that is shown
		}
		if err := m.report(match, "=="); err != nil {
			return err
		}
	}
	return m.release(m.window)
}

// release gives up on the oldest items that wait, until no side has more than a number of them.
func (m *comparison) release(most int) error {
	for side := range m.waiting {
		for b := &m.waiting[side]; b.count > most; b.queue = b.queue[1:] {
			if item := b.queue[0]; !item.settled {
				item.settled = true
				b.count--
				if err := m.report(item, sideIndicators[side]); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (m *comparison) report(item *candidate, indicator string) error {
	c := m.c
	onlyEqual := c.Switch("ExcludeDifferent")
	if equal := indicator == "=="; equal && !onlyEqual && !c.Switch("IncludeEqual") || !equal && onlyEqual {
		return nil
	}
	result := item.item
	if !c.Switch("PassThru") {
		row := ps.NewObject(nil)
		if len(m.properties) == 0 {
			row.Put("InputObject", item.item)
		}
		for i, p := range m.properties {
			row.Put(p.name, item.keys[i])
		}
		result = row
	}
	result, err := addNote(result, "SideIndicator", indicator)
	if err != nil {
		return err
	}
	return c.Write(result)
}

type candidate struct {
	keyed
	name    string // the same for any two that are equal
	settled bool
}

// A backlog holds candidates in their order, and finds them by name.
type backlog struct {
	queue  []*candidate
	byName map[string][]*candidate
	count  int // of those that are not settled
}

func (b *backlog) add(item *candidate) {
	if b.byName == nil {
		b.byName = map[string][]*candidate{}
	}
	b.queue, b.byName[item.name] = append(b.queue, item), append(b.byName[item.name], item)
	b.count++
}

func (b *backlog) take(like *candidate, o *ordering) *candidate {
	alike := b.byName[like.name]
	for len(alike) > 0 && alike[0].settled {
		alike = alike[1:]
		b.byName[like.name] = alike
	}
	for _, item := range alike {
		if !item.settled && o.compare(item.keyed, like.keyed) == 0 {
			item.settled = true
			b.count--
			return item
		}
	}
	return nil
}
