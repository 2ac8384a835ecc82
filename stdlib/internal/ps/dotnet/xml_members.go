package dotnet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	xmlListType       = &ps.Type{Name: "System.Xml.XmlNodeList"}
	xmlAttributesType = &ps.Type{Name: "System.Xml.XmlAttributeCollection"}
)

func xmlList(nodes []ps.Value) ps.Value { return &ps.Array{Items: nodes, Of: xmlListType} }

func defineXML() {
	var labels []any
	for kind, facts := range xmlKinds {
		if facts.of != nil {
			ps.Register(facts.of)
			labels = append(labels, facts.label, kind)
		}
	}
	ps.Register(XMLNodeType, xmlListType, xmlAttributesType)
	kinds := enumeration("System.Xml.XmlNodeType", false, labels...)
	property(XMLNodeType, "NodeType", func(n *xmlNode) ps.Enum { return ps.Enum{Of: kinds, Number: int64(n.kind)} })
	property(xmlListType, "Count", func(list *ps.Array) int { return len(list.Items) })
	for _, name := range []string{"Item", "ItemOf"} {
		method(xmlListType, name+"(int)", func(c *ps.Context, list *ps.Array, a arguments) (ps.Value, error) { return ps.Index(c, list, a[0]) })
	}
	defineXMLTree()
	defineXMLContent()
	defineXMLEdits()
	defineXMLAttributes()
	defineXMLDocument()
	defineXMLSearch()
	defineXMLFiles()
	defineXMLWriter()
}

func defineXMLTree() {
	t := XMLNodeType
	property(t, "Name", func(n *xmlNode) string { return n.name })
	property(t, "LocalName", (*xmlNode).localName)
	property(t, "Prefix", (*xmlNode).prefix)
	property(t, "NamespaceURI", func(n *xmlNode) string { return n.space })
	property(t, "OwnerDocument", func(n *xmlNode) ps.Value { return n.document.unless(n.kind == xmlDocument) })
	property(t, "ParentNode", func(n *xmlNode) ps.Value { return n.parent.unless(n.kind == xmlAttribute) })
	property(t, "FirstChild", func(n *xmlNode) ps.Value { return n.first.value() })
	property(t, "LastChild", func(n *xmlNode) ps.Value { return n.last.value() })
	property(t, "NextSibling", func(n *xmlNode) ps.Value { return n.next.value() })
	property(t, "PreviousSibling", func(n *xmlNode) ps.Value { return n.previous.value() })
	property(t, "HasChildNodes", func(n *xmlNode) bool { return n.first != nil })
	property(t, "ChildNodes", func(n *xmlNode) ps.Value {
		var children []ps.Value
		for child := range n.children() {
			children = append(children, child)
		}
		return xmlList(children)
	})
	query(t, "Item(string)", func(n *xmlNode, a arguments) ps.Value { return n.element(a.text(0)).value() })
	query(t, "GetNamespaceOfPrefix(string)", func(n *xmlNode, a arguments) string { return n.spaces().of(a.text(0)) })
	query(t, "GetElementsByTagName(string)", func(n *xmlNode, a arguments) ps.Value {
		var found []ps.Value
		for at, entering := range n.walk() {
			if entering && at != n && at.kind == xmlElement && (at.name == a.text(0) || a.text(0) == "*") {
				found = append(found, at)
			}
		}
		return xmlList(found)
	})
}

func (n *xmlNode) unless(absent bool) ps.Value {
	if absent {
		return nil
	}
	return n.value()
}

// xmlSetter lets a property take a string.
func xmlSetter(m *ps.Member, set func(c *ps.Context, n *xmlNode, text string) error) {
	m.Set = func(c *ps.Context, self, v ps.Value) error {
		n, err := receiver[*xmlNode](self, m.Name)
		if err != nil {
			return err
		}
		if done, err := n.Set(c, m.Name, v); done { // an attribute hides a property, as in <add value="…"/>
			return err
		}
		text, err := ps.Text(c, v)
		if err != nil {
			return err
		}
		return set(c, n, text)
	}
}

func defineXMLContent() {
	t := XMLNodeType
	setText := func(_ *ps.Context, n *xmlNode, text string) error {
		n.setInnerText(text)
		return nil
	}
	xmlSetter(property(t, "Value", func(n *xmlNode) ps.Value {
		if n.isContainer() {
			return nil
		}
		return n.text
	}), func(c *ps.Context, n *xmlNode, text string) error {
		if n.isContainer() {
			return invalidOperation("Cannot set a value on node type '" + xmlKinds[n.kind].label + "'.")
		}
		return setText(c, n, text)
	})
	xmlSetter(property(t, "InnerText", (*xmlNode).innerText), setText)
	for _, kind := range []xmlKind{xmlText, xmlCData, xmlComment, xmlInstruction} {
		xmlSetter(property(xmlKinds[kind].of, "Data", (*xmlNode).innerText), setText)
	}
	xmlSetter(t.Property("InnerXml", func(c *ps.Context, self ps.Value) (ps.Value, error) {
		n, err := receiver[*xmlNode](self, "InnerXml")
		if err != nil {
			return nil, err
		}
		return markup(c, xmlLayout{}, slices.Collect(n.children())...)
	}), func(c *ps.Context, n *xmlNode, text string) error {
		if !n.isContainer() {
			return setText(c, n, text)
		}
		return n.setInnerXML(c, text)
	})
	t.Property("OuterXml", func(c *ps.Context, self ps.Value) (ps.Value, error) {
		n, err := receiver[*xmlNode](self, "OuterXml")
		if err != nil {
			return nil, err
		}
		return markup(c, xmlLayout{}, n)
	})
	property(xmlKinds[xmlElement].of, "IsEmpty", func(n *xmlNode) bool { return !n.hasEndTag })
	for _, name := range []string{"Version", "Encoding", "Standalone"} {
		property(xmlKinds[xmlDeclaration].of, name, func(n *xmlNode) string { return n.declaredAs(strings.ToLower(name)) })
	}
}

// declaredAs gives one of the settings of an XML declaration.
func (n *xmlNode) declaredAs(setting string) string {
	_, rest, _ := strings.Cut(n.text, setting)
	return append(strings.Split(rest, `"`), "")[1]
}

// adopt inserts a child, or the children of a fragment, before one of n's own or else last.
func (n *xmlNode) adopt(child, before *xmlNode) (ps.Value, error) {
	above := n
	for (child.first != nil || child == n) && above != nil && above != child {
		above = above.parent
	}
	switch {
	case !n.isContainer() || child.kind == xmlAttribute || child.kind == xmlDocument:
		return nil, invalidOperation("The specified node cannot be inserted as the valid child of this node, because the specified node is the wrong type.")
	case child.document != n.document:
		return nil, ps.Fail("System.ArgumentException", "The node to be inserted is from a different document context.")
	case above == child:
		return nil, ps.Fail("System.ArgumentException", "Cannot insert a node or any ancestor of that node as a child of itself.")
	case n.kind == xmlDocument && child.kind == xmlElement && cmp.Or(n.element(""), child) != child:
		return nil, invalidOperation("This document already has a 'DocumentElement' node.")
	case child.kind != xmlFragment:
		n.insert(child, before)
		return child, nil
	}
	first := child.first
	for child.first != nil {
		n.insert(child.first, before)
	}
	return first.value(), nil
}

// child gives an argument that must be one of n's children.
func (n *xmlNode) child(v ps.Value, role string) (*xmlNode, error) {
	if child, ok := v.(*xmlNode); ok && child.parent == n && child.kind != xmlAttribute {
		return child, nil
	}
	return nil, ps.Fail("System.ArgumentException", "The %s is not a child of this node.", role)
}

func defineXMLEdits() {
	t := XMLNodeType
	edit := func(text string, run func(n, node *xmlNode, other ps.Value) (ps.Value, error)) {
		method(t, text, func(_ *ps.Context, n *xmlNode, a arguments) (ps.Value, error) {
			node, err := receiver[*xmlNode](a[0], text)
			if err != nil {
				return nil, err
			}
			return run(n, node, a[len(a)-1])
		})
	}
	edit("AppendChild(XmlNode)", func(n, node *xmlNode, _ ps.Value) (ps.Value, error) { return n.adopt(node, nil) })
	edit("PrependChild(XmlNode)", func(n, node *xmlNode, _ ps.Value) (ps.Value, error) { return n.adopt(node, n.first) })
	edit("InsertBefore(XmlNode, object)", func(n, node *xmlNode, other ps.Value) (ps.Value, error) {
		next, err := n.child(other, "reference node")
		if err != nil && other != nil {
			return nil, err
		}
		return n.adopt(node, next)
	})
	edit("InsertAfter(XmlNode, object)", func(n, node *xmlNode, other ps.Value) (ps.Value, error) {
		if other == nil {
			return n.adopt(node, n.first)
		}
		previous, err := n.child(other, "reference node")
		if err != nil {
			return nil, err
		}
		return n.adopt(node, previous.next)
	})
	edit("RemoveChild(XmlNode)", func(n, node *xmlNode, _ ps.Value) (ps.Value, error) {
		_, err := n.child(node, "node to be removed")
		if err == nil {
			node.detach()
		}
		return node, err
	})
	edit("ReplaceChild(XmlNode, XmlNode)", func(n, node *xmlNode, other ps.Value) (ps.Value, error) {
		old, err := n.child(other, "node to be removed")
		if err == nil {
			next := old.next
			old.detach()
			_, err = n.adopt(node, next)
		}
		return other, err
	})
	action(t, "RemoveAll", func(n *xmlNode) {
		n.clear()
		n.clearAttributes()
	})
	method(t, "CloneNode(bool)", func(c *ps.Context, n *xmlNode, a arguments) (ps.Value, error) {
		return n.copyFor(c, n.document, a.bool(0))
	})
	method(t, "Clone()", func(c *ps.Context, n *xmlNode, _ arguments) (ps.Value, error) { return n.copyFor(c, n.document, true) })
}
