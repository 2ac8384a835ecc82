package dotnet

import (
	"slices"
	"strings"

	"github.com/antchfx/xpath"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// SelectXML gives the nodes that an XPath finds from a node. spaces has the namespace of each prefix.
func SelectXML(c *ps.Context, from ps.Value, path string, spaces map[string]string) (found []ps.Value, err error) {
	start, err := receiver[*xmlNode](from, "SelectNodes")
	if err != nil {
		return nil, err
	}
	const exception = "System.Xml.XPath.XPathException"
	expression, err := xpath.CompileWithNS(path, spaces)
	if err != nil {
		return nil, ps.Fail(exception, "'%s' has an invalid token.", path)
	}
	search := &xmlSearch{c: c, numbers: map[*xmlNode]uint64{}, asksNames: strings.Count(path, "name(") > strings.Count(path, "local-name(")}
	defer func() {
		if problem := recover(); problem != nil { // how the library reports an argument of the wrong type
			found, err = nil, ps.Fail(exception, "'%s' cannot be evaluated: %v", path, problem)
		}
	}()
	seen := map[*xmlNode]bool{}
	for nodes := expression.Select(&xmlCursor{search, start}); nodes.MoveNext(); {
		if n := nodes.Current().(*xmlCursor).at; !seen[n] {
			found, seen[n] = append(found, n), true
		}
	}
	if len(found) > 1 && strings.ContainsAny(strings.ReplaceAll(path, "//", "|"), "|:") {
		sortInDocument(found)
	}
	return found, search.err
}

// sortInDocument restores the order that unions and some axes lose.
func sortInDocument(nodes []ps.Value) {
	places := map[ps.Value]int{}
	for at, entering := range nodes[0].(*xmlNode).root().walk() {
		if entering {
			places[at] = len(places)
			for _, a := range at.attributes {
				places[a] = len(places)
			}
		}
	}
	slices.SortFunc(nodes, func(a, b ps.Value) int { return places[a] - places[b] })
}

func (n *xmlNode) root() *xmlNode {
	for n.parent != nil {
		n = n.parent
	}
	return n
}

type xmlSearch struct {
	c         *ps.Context
	err       error // from the budget; no cursor moves after it
	numbers   map[*xmlNode]uint64
	asksNames bool // the path calls name()
}

// An xmlCursor implements [xpath.NodeNavigator].
type xmlCursor struct {
	*xmlSearch
	at *xmlNode
}

func (x *xmlCursor) NodeType() xpath.NodeType {
	switch {
	case x.at.kind == xmlElement:
		return xpath.ElementNode
	case x.at.kind == xmlAttribute:
		return xpath.AttributeNode
	case x.at.isText():
		return xpath.TextNode
	case x.at.isContainer():
		return xpath.RootNode
	}
	return xpath.CommentNode
}

// Prefix makes one up for a default namespace. The library compares prefixes, and a bare name must not match there.
func (x *xmlCursor) Prefix() string {
	if x.at.prefix() == "" && x.at.space != "" && !x.asksNames {
		return "#default"
	}
	return x.at.prefix()
}

func (x *xmlCursor) Identity() uint64 {
	if x.numbers[x.at] == 0 {
		x.numbers[x.at] = uint64(len(x.numbers) + 1)
	}
	return x.numbers[x.at]
}

func (x *xmlCursor) LocalName() string         { return x.at.localName() }
func (x *xmlCursor) NamespaceURL() string      { return x.at.space }
func (x *xmlCursor) Value() string             { return x.at.innerText() }
func (x *xmlCursor) Copy() xpath.NodeNavigator { return &xmlCursor{x.xmlSearch, x.at} }
func (x *xmlCursor) MoveToRoot()               { x.at = x.at.root() }
func (x *xmlCursor) MoveToParent() bool        { return x.move(x.at.parent) }
func (x *xmlCursor) MoveToChild() bool         { return x.forward(x.at.first) }
func (x *xmlCursor) MoveToNext() bool          { return x.forward(x.at.next) }
func (x *xmlCursor) MoveToFirst() bool         { return x.at.previous != nil && x.forward(x.at.parent.first) }

func (x *xmlCursor) MoveToPrevious() bool {
	n := x.at.previous
	for n != nil && n.isProlog() {
		n = n.previous
	}
	return x.move(n)
}

func (x *xmlCursor) MoveTo(other xpath.NodeNavigator) bool { return x.move(other.(*xmlCursor).at) }

func (x *xmlCursor) MoveToNextAttribute() bool {
	rest := x.at.attributes
	if owner := x.at.parent; x.at.kind == xmlAttribute && owner != nil {
		rest = owner.attributes[slices.Index(owner.attributes, x.at)+1:]
	}
	i := slices.IndexFunc(rest, func(a *xmlNode) bool { return a.space != xmlnsSpace })
	return i >= 0 && x.move(rest[i])
}

func (n *xmlNode) isProlog() bool {
	return n.kind == xmlDeclaration || n.kind == xmlDoctype || n.kind == xmlInstruction
}

func (x *xmlCursor) forward(n *xmlNode) bool {
	for n != nil && n.isProlog() {
		n = n.next
	}
	return x.move(n)
}

func (x *xmlCursor) move(n *xmlNode) bool {
	if x.err == nil {
		x.err = x.c.Budget.Step(1)
	}
	if n == nil || x.err != nil {
		return false
	}
	x.at = n
	return true
}

var xmlManagerType = &ps.Type{Name: "System.Xml.XmlNamespaceManager"}

type xmlManager struct{ spaces map[string]string }

func (*xmlManager) Type() *ps.Type { return xmlManagerType }

func defineXMLSearch() {
	ps.Register(xmlManagerType)
	constructor(xmlManagerType, "new(object)", func(*ps.Context, *ps.Type, arguments) (ps.Value, error) {
		return &xmlManager{map[string]string{}}, nil
	})
	property(XMLDocumentType, "NameTable", func(*xmlNode) ps.Value { return ps.NewObject(ps.ObjectType) })
	query(xmlManagerType, "AddNamespace(string, string)", func(m *xmlManager, a arguments) ps.Value {
		m.spaces[a.text(0)] = a.text(1)
		return ps.Void
	})
	query(xmlManagerType, "LookupNamespace(string)", func(m *xmlManager, a arguments) string { return m.spaces[a.text(0)] })
	search := func(name string, result func([]ps.Value) ps.Value) {
		method(XMLNodeType, name+"(string, XmlNamespaceManager?)", func(c *ps.Context, n *xmlNode, a arguments) (ps.Value, error) {
			spaces := map[string]string{}
			if a.has(1) {
				spaces = a[1].(*xmlManager).spaces
			}
			found, err := SelectXML(c, n, a.text(0), spaces)
			return result(found), err
		})
	}
	search("SelectNodes", xmlList)
	search("SelectSingleNode", func(found []ps.Value) ps.Value { return append(found, nil)[0] })
}
