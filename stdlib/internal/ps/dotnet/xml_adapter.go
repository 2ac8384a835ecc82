package dotnet

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// PowerShell shows the attributes and the children of a node as its properties.

// Names implements [ps.Dynamic].
func (n *xmlNode) Names() []string {
	var names []string
	seen := map[string]bool{}
	for _, part := range slices.AppendSeq(slices.Clone(n.attributes), n.children()) {
		if key := strings.ToLower(part.localName()); !seen[key] && part.kind != xmlWhitespace {
			names, seen[key] = append(names, part.localName()), true
		}
	}
	return names
}

func (n *xmlNode) named(name string) (found []*xmlNode) {
	for _, a := range n.attributes {
		if strings.EqualFold(a.localName(), name) {
			found = append(found, a)
		}
	}
	for child := range n.children() {
		if strings.EqualFold(child.localName(), name) {
			found = append(found, child)
		}
	}
	return found
}

// isPlain reports whether a node reads as a string.
func (n *xmlNode) isPlain() bool {
	return len(n.attributes) == 0 && (n.first == nil || n.first == n.last && n.first.kind == xmlText)
}

// Get implements [ps.Dynamic].
func (n *xmlNode) Get(name string) (ps.Value, bool) {
	if name == "#text" && n.kind == xmlAttribute {
		return n.text, true
	}
	found := n.named(name)
	values := make([]ps.Value, len(found))
	for i, part := range found {
		if values[i] = part; part.isPlain() {
			values[i] = part.innerText()
		}
	}
	return ps.OrNull(ps.Collapse(values)), len(found) > 0
}

// Set implements [ps.Dynamic].
func (n *xmlNode) Set(c *ps.Context, name string, v ps.Value) (bool, error) {
	found := n.named(name)
	if name == "#text" && n.kind == xmlAttribute {
		found = []*xmlNode{n}
	}
	if len(found) == 0 {
		return false, nil
	}
	if len(found) > 1 || !found[0].isPlain() {
		return true, ps.Fail("System.Management.Automation.SetValueException",
			`Cannot set "%s" because only unique attributes or unique non-attributed leaf nodes can be set.`, name)
	}
	text, err := ps.Text(c, v)
	found[0].setInnerText(text)
	return true, err
}

// Index implements [ps.Indexed]: a name gives a child, and a number treats n as a list of one.
func (n *xmlNode) Index(c *ps.Context, key ps.Value) (ps.Value, error) {
	if name, ok := key.(string); ok {
		return n.element(name).value(), nil
	}
	return ps.Index(c, ps.NewArray(n), key)
}

// SetIndex implements [ps.Indexed].
func (n *xmlNode) SetIndex(*ps.Context, ps.Value, ps.Value) error {
	return ps.Fail("System.InvalidOperationException", "Unable to index into an object of type %s.", n.Type().Name)
}

// value gives $null for a nil node.
func (n *xmlNode) value() ps.Value {
	if n == nil {
		return nil
	}
	return n
}
