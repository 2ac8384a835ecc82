package policy

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ish-lang/ish/internal/diag"
)

// readTOML gives the table that source is. The decoder judges the syntax, and the parser knows the places.
func readTOML(source *diag.Source) (*reader, *node) {
	r, root := newReader(source), &node{kind: mapping}
	if r.err != nil {
		return r, root
	}
	data := []byte(r.source.Text)
	if err := toml.Unmarshal(data, new(map[string]any)); err != nil {
		at := root
		if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
			at = r.place(placed.Position())
		}
		r.fail(at, invalid("malformed TOML: %s", strings.TrimPrefix(err.Error(), "toml: ")))
		return r, root
	}
	var parser unstable.Parser
	parser.Reset(data)
	for tree, table := (tomlTree{}), root; parser.NextExpression(); {
		switch e := parser.Expression(); e.Kind {
		case unstable.KeyValue:
			tree.fill(tree.descend(table, e.Key()), e.Value())
		case unstable.Table:
			table = tree.descend(root, e.Key())
		case unstable.ArrayTable:
			array := tree.descend(root, e.Key())
			table = &node{kind: mapping, at: array.at}
			array.kind, array.items = list, append(array.items, table)
		}
	}
	return r, root
}

// A tomlTree finds the value of a key in a table, since TOML may come back to one.
type tomlTree map[tomlKey]*node

type tomlKey struct {
	table *node
	name  string
}

// descend follows a dotted key, making tables as it goes.
func (t tomlTree) descend(table *node, parts unstable.Iterator) *node {
	for parts.Next() {
		key := tomlKey{table, string(parts.Node().Data)}
		if t[key] == nil {
			at := tomlRange(parts.Node())
			t[key] = &node{kind: mapping, at: at}
			table.items = append(table.items, &node{kind: text, text: key.name, at: at}, t[key])
		}
		table = t[key]
	}
	return table
}

// fill makes n, which is an empty table at the place of its key, the given value.
func (t tomlTree) fill(n *node, value *unstable.Node) *node {
	if value.Raw.Length > 0 {
		n.at = tomlRange(value)
	}
	switch value.Kind {
	case unstable.InlineTable:
		for pairs := value.Children(); pairs.Next(); {
			t.fill(t.descend(n, pairs.Node().Key()), pairs.Node().Value())
		}
	case unstable.Array:
		n.kind = list
		for items := value.Children(); items.Next(); {
			n.items = append(n.items, t.fill(&node{kind: mapping, at: n.at}, items.Node()))
		}
	case unstable.String:
		n.kind, n.text = text, string(value.Data)
	case unstable.Bool:
		n.kind, n.text = boolean, string(value.Data)
	default:
		n.kind, n.text = number, string(value.Data)
	}
	return n
}

func tomlRange(n *unstable.Node) diag.Range {
	return diag.Range{Start: int(n.Raw.Offset), End: int(n.Raw.Offset + n.Raw.Length)}
}
