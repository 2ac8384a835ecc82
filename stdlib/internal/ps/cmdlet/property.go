package cmdlet

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// A property is an item of a Property parameter: a name, a wildcard, a script block, or a table such as @{n = …; e = …}.
type property struct {
	name    string // its label
	source  string // the property that it reads, unless it has a block
	block   ps.Block
	options *ps.Table // nil unless it was a table
	exact   bool      // source is not a wildcard, whatever is in it
}

func parseProperties(c *engine.Call, given []ps.Value) ([]property, error) {
	properties := make([]property, len(given))
	for i, v := range given {
		p := &properties[i]
		if table, ok := v.(*ps.Table); ok {
			p.options = table
			if v, ok = p.option("Expression"); !ok {
				return nil, engine.Failure("System.NotSupportedException", "DictionaryKeyMandatoryEntry", "InvalidArgument",
					"A mandatory entry for expression is missing.")
			}
			if err := checkKeys(c, table); err != nil {
				return nil, err
			}
		}
		var err error
		if p.name, err = ps.Text(c.Context, v); err != nil {
			return nil, err
		}
		if p.block, _ = v.(ps.Block); p.block == nil {
			p.source = p.name
		}
		for _, key := range []string{"Label", "Name"} {
			if label, ok := p.option(key); ok && err == nil {
				p.name, err = ps.Text(c.Context, label)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return properties, nil
}

func checkKeys(c *engine.Call, table *ps.Table) error {
	known := [...]string{"Expression", "Name", "Label", "Ascending", "Descending", "FormatString", "Width", "Alignment"}
	for key := range table.All() {
		if !slices.ContainsFunc(known[:], func(name string) bool { return abbreviates(key, name) }) {
			return engine.Failure("System.NotSupportedException", "DictionaryKeyIllegal", "InvalidArgument", "The %s key is not valid.", messageText(c, key))
		}
	}
	return nil
}

func abbreviates(key ps.Value, name string) bool {
	text, _ := key.(string)
	return text != "" && len(text) <= len(name) && strings.EqualFold(text, name[:len(text)])
}

// option gives an entry of the table, whose key may be any start of the name.
func (p property) option(name string) (ps.Value, bool) {
	if p.options == nil {
		return nil, false
	}
	for key, v := range p.options.All() {
		if abbreviates(key, name) {
			return v, true
		}
	}
	return nil, false
}

func (p property) get(c *ps.Context, item ps.Value) (v ps.Value, found bool, err error) {
	if p.block == nil {
		return ps.Lookup(c, item, p.source)
	}
	v, err = ps.Output(c, p.block, ps.Invocation{Item: item, HasItem: true, NewScope: true})
	return ps.OrNull(v), true, err
}

// expandProperties replaces each wildcard with the properties of item that it matches, and spells names as item does.
func expandProperties(properties []property, item ps.Value) []property {
	var names []string
	expanded := make([]property, 0, len(properties))
	for _, p := range properties {
		if p.block != nil || p.exact {
			expanded = append(expanded, p)
			continue
		}
		if names == nil {
			names = selectableNames(item)
		}
		sources := []string{p.source}
		if ps.IsWildcard(p.source) {
			sources = matching(names, p.source)
		} else if i := indexFold(names, p.source); i >= 0 {
			sources[0] = names[i]
		}
		for _, source := range sources {
			one := p
			if one.source, one.exact = source, true; p.name == p.source {
				one.name = source
			}
			expanded = append(expanded, one)
		}
	}
	return expanded
}

// selectableNames lists an item's properties. Those of a dictionary are its keys.
func selectableNames(item ps.Value) []string {
	table, ok := item.(*ps.Table)
	if !ok {
		return ps.PropertyNames(item)
	}
	var names []string
	for key := range table.All() {
		if name, ok := key.(string); ok {
			names = append(names, name)
		}
	}
	return names
}

func indexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}

// matching gives the names that a wildcard matches.
func matching(names []string, pattern string) []string {
	w, err := ps.NewWildcard(pattern, false)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return err != nil || !w.Match(name) })
}
