package cmdlet

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

func selectObject() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Select-Object", Aliases: []string{"select"}, Effects: effect.Pure,
		Summary: "Keeps some of the items, or some of the properties of each.",
		Params: `Property object[] 0
			InputObject object pipe
			ExcludeProperty string[]
			ExpandProperty string
			Unique switch
			CaseInsensitive switch
			First int
			Last int
			Skip int
			SkipLast int
			Wait switch
			Index int[]
			SkipIndex int[]`,
		Begin: func(c *engine.Call) (engine.Stage, error) {
			if err := atLeast(c, 0, "First", "Last", "Skip", "SkipLast"); err != nil {
				return engine.Stage{}, err
			}
			write := c.Write
			if c.Switch("Unique") {
				write = distinct(c)
			}
			write, err := projection(c, write)
			if c.Has("Index") || c.Has("SkipIndex") {
				return selectIndexes(c, write), err
			}
			return selectRange(c, write), err
		},
	}
}

func selectIndexes(c *engine.Call, write sink) engine.Stage {
	keeps, listed, last := c.Has("Index"), map[int]bool{}, 0
	for _, v := range slices.Concat(c.Items("Index"), c.Items("SkipIndex")) {
		i, _ := v.(int)
		listed[i], last = true, max(last, i)
	}
	seen := 0
	return engine.Stage{Process: eachInput(c, skippingNull(func(item ps.Value) error {
		if seen++; listed[seen-1] == keeps {
			if err := write(item); err != nil {
				return err
			}
		}
		return stopIf(c, keeps && seen > last)
	}))}
}

func stopIf(c *engine.Call, done bool) error {
	if done && c.Piped && !c.Switch("Wait") {
		return c.StopUpstream()
	}
	return nil
}

func selectRange(c *engine.Call, write sink) engine.Stage {
	first, last, skip, skipLast := c.Int("First"), c.Int("Last"), c.Int("Skip"), c.Int("SkipLast")
	hasFirst, hasLast := c.Has("First"), c.Has("Last")
	if hasLast && !hasFirst {
		skip, skipLast = 0, skip // it then counts from the end
	}
	var held []ps.Value
	process := func(item ps.Value) error {
		switch {
		case skip > 0:
			skip--
			return nil
		case first > 0:
			first--
			if err := write(item); err != nil {
				return err
			}
		case hasLast || !hasFirst:
			if held = append(held, item); len(held) <= last+skipLast {
				return nil
			}
			if item, held = held[0], held[1:]; !hasLast {
				return write(item)
			}
		}
		return stopIf(c, hasFirst && first == 0 && !hasLast)
	}
	return engine.Stage{
		Process: eachInput(c, skippingNull(process)),
		End:     func() error { return writeAll(held[:max(len(held)-skipLast, 0)], write) },
	}
}

// distinct writes each item that is not the same as an earlier one: as a whole, or in the properties that were selected.
func distinct(c *engine.Call) sink {
	matchCase, seen := !c.Switch("CaseInsensitive"), map[string]bool{}
	reshaped := (c.Has("Property") || c.Has("ExcludeProperty")) && !c.Has("ExpandProperty")
	return func(item ps.Value) error {
		parts := []ps.Value{item}
		if o, ok := item.(*ps.Object); ok && reshaped {
			for _, name := range o.Names() {
				v, _ := o.Get(name)
				parts = append(parts, v)
			}
		}
		var key strings.Builder
		for _, part := range parts {
			text, err := identity(c, part, matchCase)
			if err != nil {
				return err
			}
			key.WriteString(text + "\x00")
		}
		if seen[key.String()] {
			return nil
		}
		seen[key.String()] = true
		return c.Write(item)
	}
}

// projection gives a sink that reshapes items, as Property, ExcludeProperty and ExpandProperty say.
func projection(c *engine.Call, write sink) (sink, error) {
	wanted, excluded, expanded := c.Items("Property"), c.Strings("ExcludeProperty"), c.String("ExpandProperty")
	if len(wanted) == 0 && expanded == "" {
		if len(excluded) == 0 {
			return write, nil
		}
		wanted = []ps.Value{"*"}
	}
	properties, err := parseProperties(c, wanted)
	return func(item ps.Value) error {
		selected, err := pick(c, item, properties, excluded)
		switch {
		case err != nil:
			return err
		case expanded != "":
			return expand(c, item, expanded, selected, write)
		}
		insertTypeName(selected, "Selected."+ps.TypeOf(item).Name)
		return write(selected)
	}, err
}

func pick(c *engine.Call, item ps.Value, properties []property, excluded []string) (*ps.Object, error) {
	selected := ps.NewObject(nil)
	for _, p := range expandProperties(properties, item) {
		if ps.LikeAny(p.name, excluded) {
			continue
		}
		v, _, err := p.get(c.Context, item)
		if ps.RecordOf(err) != nil {
			v, err = nil, nil // a calculation that fails leaves its property empty
		}
		if _, taken := selected.Get(p.name); err == nil && taken {
			err = c.Report(propertyExists(p.name))
		} else {
			selected.Put(p.name, v)
		}
		if err != nil {
			return nil, err
		}
	}
	return selected, nil
}

func propertyExists(name string) error {
	return engine.Failure(badArgument, "AlreadyExistingUserSpecifiedPropertyNoExpand", "InvalidOperation",
		"The property cannot be processed because the property \"%s\" already exists.", name)
}

// expand writes what is in one property, and adds the other selected properties to each.
func expand(c *engine.Call, item ps.Value, name string, selected *ps.Object, write sink) error {
	if ps.IsWildcard(name) {
		if names := matching(ps.PropertyNames(item), name); len(names) == 1 {
			name = names[0]
		}
	}
	content, found, err := ps.Lookup(c.Context, item, name)
	if err == nil && !found {
		err = engine.Failure(badArgument, "ExpandPropertyNotFound", "InvalidArgument", "Property \"%s\" cannot be found.", name)
	}
	if err != nil {
		return c.Report(err)
	}
	return ps.Each(content, func(v ps.Value) (err error) {
		if v == nil {
			return nil
		}
		for _, name := range selected.Names() {
			extra, _ := selected.Get(name)
			if hasOwnMember(v, name) {
				err = c.Report(propertyExists(name))
			} else {
				v, err = addNote(v, name, extra)
			}
			if err != nil {
				return err
			}
		}
		return write(v)
	})
}
