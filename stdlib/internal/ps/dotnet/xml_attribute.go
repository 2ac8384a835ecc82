package dotnet

import (
	"cmp"
	"slices"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func (n *xmlNode) clearAttributes() {
	for _, a := range n.attributes {
		a.parent = nil
	}
	n.attributes = nil
}

// xmlAttributes is the live list of an element's.
type xmlAttributes struct{ of *xmlNode }

func (xmlAttributes) Type() *ps.Type { return xmlAttributesType }

func (list xmlAttributes) Each(f func(ps.Value) error) error {
	for _, a := range slices.Clone(list.of.attributes) {
		if err := f(a); err != nil {
			return err
		}
	}
	return nil
}

func (list xmlAttributes) Index(c *ps.Context, key ps.Value) (ps.Value, error) {
	if name, ok := key.(string); ok {
		return list.of.attribute(name).value(), nil
	}
	return ps.Index(c, ps.NewArray(ps.Items(list)...), key)
}

func (xmlAttributes) SetIndex(*ps.Context, ps.Value, ps.Value) error {
	return invalidOperation("Unable to index into an object of type " + xmlAttributesType.Name + ".")
}

func defineXMLAttributes() {
	t, list := xmlKinds[xmlElement].of, xmlAttributesType
	property(t, "Attributes", func(n *xmlNode) xmlAttributes { return xmlAttributes{n} })
	property(t, "HasAttributes", func(n *xmlNode) bool { return len(n.attributes) > 0 })
	property(xmlKinds[xmlAttribute].of, "OwnerElement", func(n *xmlNode) ps.Value { return n.parent.value() })
	query(t, "HasAttribute(string, string?)", func(n *xmlNode, a arguments) bool { return n.attributeFor(a) != nil })
	query(t, "GetAttributeNode(string, string?)", func(n *xmlNode, a arguments) ps.Value { return n.attributeFor(a).value() })
	query(t, "GetAttribute(string, string?)", func(n *xmlNode, a arguments) string { return cmp.Or(n.attributeFor(a), &xmlNode{}).text })
	query(t, "RemoveAttribute(string, string?)", func(n *xmlNode, a arguments) ps.Value {
		cmp.Or(n.attributeFor(a), &xmlNode{}).detach()
		return ps.Void
	})
	action(t, "RemoveAllAttributes", (*xmlNode).clearAttributes)
	method(t, "SetAttribute(string, string, string?)", func(_ *ps.Context, n *xmlNode, a arguments) (ps.Value, error) {
		a = withSpace(a)
		attribute := n.attributeFor(a)
		if attribute == nil {
			attribute = n.create(xmlAttribute, a.text(0), "")
			attribute.space = cmp.Or(a.text(1), n.spaces().of(cmp.Or(attribute.prefix(), "#none")))
			if err := checkXMLName(a.text(0)); err != nil {
				return nil, err
			}
			n.setAttribute(attribute)
		}
		attribute.text = a.text(2)
		return ps.Void, nil
	})
	put := func(n *xmlNode, a arguments) ps.Value {
		n.setAttribute(a[0].(*xmlNode))
		return a[0]
	}
	query(t, "SetAttributeNode(XmlAttribute)", put)
	for _, name := range []string{"Append", "SetNamedItem"} {
		query(list, name+"(XmlAttribute)", func(all xmlAttributes, a arguments) ps.Value { return put(all.of, a) })
	}
	property(list, "Count", func(all xmlAttributes) int { return len(all.of.attributes) })
	for _, name := range []string{"GetNamedItem", "Item", "ItemOf"} {
		method(list, name+"(object)", func(c *ps.Context, all xmlAttributes, a arguments) (ps.Value, error) { return all.Index(c, a[0]) })
	}
	query(list, "Remove(XmlAttribute)", func(_ xmlAttributes, a arguments) ps.Value {
		a[0].(*xmlNode).detach()
		return a[0]
	})
}

// withSpace orders a name, a namespace that may have been left out, and a text.
func withSpace(a arguments) arguments {
	if a.has(2) {
		return a
	}
	return arguments{a[0], ps.Void, a[1]}
}

// attributeFor finds one by its name, or by its local name and its namespace.
func (n *xmlNode) attributeFor(a arguments) *xmlNode {
	for _, attribute := range n.attributes {
		if a.has(1) && attribute.space == a.text(1) && attribute.localName() == a.text(0) {
			return attribute
		}
	}
	return n.attribute(a.text(0))
}
