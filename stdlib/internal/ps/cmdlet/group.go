package cmdlet

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

var (
	groupType          = &ps.Type{Name: "Microsoft.PowerShell.Commands.GroupInfo"}
	groupNoElementType = &ps.Type{Name: "Microsoft.PowerShell.Commands.GroupInfoNoElement", Base: groupType}
)

func groupObject() *engine.Cmdlet {
	return &engine.Cmdlet{
		Name: "Group-Object", Aliases: []string{"group"}, Effects: effect.Pure,
		Summary: "Gathers the items that have the same properties, or are the same.",
		Params: `Property object[] 0
			InputObject object pipe
			NoElement switch
			AsHashTable switch alias=AHT
			AsString switch
			CaseSensitive switch`,
		Begin: gathering(writeGroups),
	}
}

type group struct {
	first keyed
	name  string
	items []ps.Value
}

func writeGroups(c *engine.Call, o *ordering, items []keyed) error {
	groups, err := groupsOf(o, items)
	if err != nil || len(groups) == 0 {
		return err
	}
	if c.Switch("AsHashTable") {
		return writeGroupTable(c, groups)
	}
	for _, g := range groups {
		of, members := groupType, g.items
		if c.Switch("NoElement") {
			of, members = groupNoElementType, nil
		}
		info := ps.NewObject(of, "Values", ps.NewArray(g.first.keys...), "Count", len(g.items), "Group", results(members), "Name", g.name)
		if err := c.Write(info); err != nil {
			return err
		}
	}
	return nil
}

func results(items []ps.Value) *ps.Array {
	return &ps.Array{Items: items, Of: ps.Instance(ps.ResultsType, ps.PSObjectType)}
}

func writeGroupTable(c *engine.Call, groups []*group) error {
	table := ps.NewTable(ps.HashtableType)
	table.MatchCase = c.Switch("CaseSensitive")
	for _, g := range groups {
		key := g.first.keys[0]
		if c.Switch("AsString") {
			key = g.name
		} else if len(g.first.keys) > 1 {
			return ps.Fail(badArgument, "The command cannot be run because using the AsHashTable parameter with more than one property "+
				"requires adding the AsString parameter.")
		}
		table.Set(key, results(g.items))
	}
	return c.Write(table)
}

// groupsOf gives groups in the order of their keys, or as they were met if the keys are of several types.
func groupsOf(o *ordering, items []keyed) ([]*group, error) {
	var groups []*group
	byName := map[string][]*group{}
	for _, k := range items {
		for i, key := range k.keys {
			if key == ps.Void {
				k.keys[i] = nil
			}
		}
		name, err := groupName(o.c, k.keys)
		if err != nil {
			return nil, err
		}
		folded := o.bucket(name)
		alike := byName[folded]
		if i := slices.IndexFunc(alike, func(g *group) bool { return o.compare(g.first, k) == 0 }); i >= 0 {
			alike[i].items = append(alike[i].items, k.item)
			continue
		}
		g := &group{k, name, []ps.Value{k.item}}
		groups, byName[folded] = append(groups, g), append(alike, g)
	}
	if isUniform(items) {
		slices.SortStableFunc(groups, func(a, b *group) int { return o.compare(a.first, b.first) })
	}
	return groups, nil
}

func isUniform(items []keyed) bool {
	types := map[int]*ps.Type{}
	for _, k := range items {
		for i, key := range k.keys {
			if key == nil {
				continue
			}
			of := ps.TypeOf(key)
			if earlier, ok := types[i]; ok && earlier != of {
				return false
			}
			types[i] = of
		}
	}
	return true
}

func groupName(c *engine.Call, keys []ps.Value) (string, error) {
	var parts []string
	for _, key := range keys {
		if key == nil {
			continue
		}
		text, err := ps.Join(c.Context, ps.Items(key), ", ")
		if err != nil {
			return "", err
		}
		if _, many := key.(ps.Enumerable); many {
			text = "{" + text + "}"
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, ", "), nil
}
