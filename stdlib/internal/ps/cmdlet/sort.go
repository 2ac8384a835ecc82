package cmdlet

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// A keyed is an item with the values by which it is sorted, grouped or compared. That of a missing property is Void.
type keyed struct {
	item ps.Value
	keys []ps.Value
}

// An ordering compares items by the properties that a command was given, or else as wholes.
type ordering struct {
	c          *engine.Call
	properties []property
	descending []bool
	matchCase  bool
}

func newOrdering(c *engine.Call) (*ordering, error) {
	properties, err := parseProperties(c, c.Items("Property"))
	return &ordering{c: c, properties: properties, matchCase: c.Switch("CaseSensitive")}, err
}

func (o *ordering) key(item ps.Value) (keyed, error) {
	if o.descending == nil {
		o.settle(item)
	}
	if len(o.properties) == 0 {
		return keyed{item, []ps.Value{comparedAs(item)}}, nil
	}
	keys := make([]ps.Value, len(o.properties))
	for i, p := range o.properties {
		v, found, err := p.get(o.c.Context, item)
		switch {
		case err != nil:
			if err := o.c.Report(err); err != nil {
				return keyed{}, err
			}
		case !found:
			keys[i] = ps.Void
		case !ps.IsNull(v):
			keys[i] = v
		}
	}
	return keyed{item, keys}, nil
}

// settle takes the names that wildcards match from the first item.
func (o *ordering) settle(first ps.Value) {
	o.properties = expandProperties(o.properties, first)
	o.descending = slices.Repeat([]bool{o.c.Switch("Descending")}, max(len(o.properties), 1))
	for i, p := range o.properties {
		if v, ok := p.option("Descending"); ok {
			o.descending[i] = ps.Truth(v)
		} else if v, ok := p.option("Ascending"); ok {
			o.descending[i] = !ps.Truth(v)
		}
	}
}

func (o *ordering) compare(a, b keyed) int {
	for i, x := range a.keys {
		y, order := b.keys[i], 0
		switch {
		case x == ps.Void && y == ps.Void:
		case x == ps.Void: // what lacks the property comes last, whatever the direction
			return 1
		case y == ps.Void:
			return -1
		default:
			_, isChar := x.(ps.Char)
			order = ps.Order(o.c.Context, x, y, o.matchCase || isChar)
		}
		if o.descending[i] {
			order = -order
		}
		if order != 0 {
			return order
		}
	}
	return 0
}

// bucket gives the form of a group's name that any two equal items share.
func (o *ordering) bucket(name string) string {
	if o.matchCase {
		return name
	}
	return strings.ToLower(name)
}

// gathering makes a stage that keys all its input but $null, and ends by giving that to finish.
func gathering(finish func(c *engine.Call, o *ordering, items []keyed) error) func(*engine.Call) (engine.Stage, error) {
	return func(c *engine.Call) (engine.Stage, error) {
		o, err := newOrdering(c)
		var items []keyed
		return engine.Stage{
			Process: eachInput(c, func(item ps.Value) error {
				if ps.IsNull(item) {
					return nil
				}
				k, err := o.key(item)
				items = append(items, k)
				return err
			}),
			End: func() error { return finish(c, o, items) },
		}, err
	}
}

func sortObject() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Sort-Object", Effects: effect.Pure,
		Summary: "Sorts items, by properties or as wholes.",
		Params: `Property object[] 0
			InputObject object pipe
			Descending switch
			Unique switch
			Stable switch
			CaseSensitive switch
			Top int
			Bottom int`,
		Begin: gathering(writeSorted),
	}
}

func writeSorted(c *engine.Call, o *ordering, items []keyed) error {
	if err := atLeast(c, 1, "Top", "Bottom"); err != nil {
		return err
	}
	if c.Switch("Stable") || c.Has("Top") || c.Has("Bottom") {
		slices.SortStableFunc(items, o.compare)
	} else {
		introsort(items, o.compare)
	}
	if c.Switch("Unique") {
		items = slices.CompactFunc(items, func(a, b keyed) bool { return o.compare(a, b) == 0 })
	}
	if c.Has("Top") {
		items = items[:min(c.Int("Top"), len(items))]
	} else if c.Has("Bottom") {
		items = items[max(len(items)-c.Int("Bottom"), 0):]
	}
	for _, k := range items {
		if err := c.Write(k.item); err != nil {
			return err
		}
	}
	return nil
}

func getUnique() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Get-Unique", Aliases: []string{"gu"}, Effects: effect.Pure,
		Summary: "Drops each item that is the same as the one before it.",
		Params:  "InputObject object pipe\nAsString switch\nOnType switch\nCaseInsensitive switch",
		Begin: func(c *engine.Call) (engine.Stage, error) {
			var previous *string
			return engine.Stage{Process: eachInput(c, func(item ps.Value) error {
				if ps.IsNull(item) {
					return nil
				}
				key, err := identity(c, item, !c.Switch("CaseInsensitive"))
				if c.Switch("OnType") {
					key = ps.TypeOf(item).Name
				} else if c.Switch("AsString") && ps.TypeOf(item) == ps.CustomObjectType {
					key = messageText(c, item)
				}
				if err != nil || previous != nil && key == *previous {
					return err
				}
				previous = &key
				return c.Write(item)
			})}, nil
		},
	}
}
