package dotnet

import (
	"iter"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// An xmlKind is a number of XmlNodeType.
type xmlKind uint8

const (
	xmlElement     xmlKind = 1
	xmlAttribute   xmlKind = 2
	xmlText        xmlKind = 3
	xmlCData       xmlKind = 4
	xmlInstruction xmlKind = 7
	xmlComment     xmlKind = 8
	xmlDocument    xmlKind = 9
	xmlDoctype     xmlKind = 10
	xmlFragment    xmlKind = 11
	xmlWhitespace  xmlKind = 13
	xmlDeclaration xmlKind = 17
)

// The types of XML that cmdlets name.
var (
	XMLNodeType     = &ps.Type{Name: "System.Xml.XmlNode"}
	XMLDocumentType = &ps.Type{Name: "System.Xml.XmlDocument", Aliases: []string{"xml"}, Base: XMLNodeType}
)

// xmlKinds gives the type of each kind of node, its label in XmlNodeType, and its name unless each node has its own.
var xmlKinds = [...]struct {
	of          *ps.Type
	label, name string
}{
	xmlElement:     {&ps.Type{Name: "System.Xml.XmlElement", Base: XMLNodeType}, "Element", ""},
	xmlAttribute:   {&ps.Type{Name: "System.Xml.XmlAttribute", Base: XMLNodeType}, "Attribute", ""},
	xmlText:        {&ps.Type{Name: "System.Xml.XmlText", Base: XMLNodeType}, "Text", "#text"},
	xmlCData:       {&ps.Type{Name: "System.Xml.XmlCDataSection", Base: XMLNodeType}, "CDATA", "#cdata-section"},
	xmlInstruction: {&ps.Type{Name: "System.Xml.XmlProcessingInstruction", Base: XMLNodeType}, "ProcessingInstruction", ""},
	xmlComment:     {&ps.Type{Name: "System.Xml.XmlComment", Base: XMLNodeType}, "Comment", "#comment"},
	xmlDocument:    {XMLDocumentType, "Document", "#document"},
	xmlDoctype:     {&ps.Type{Name: "System.Xml.XmlDocumentType", Base: XMLNodeType}, "DocumentType", ""},
	xmlFragment:    {&ps.Type{Name: "System.Xml.XmlDocumentFragment", Base: XMLNodeType}, "DocumentFragment", "#document-fragment"},
	xmlWhitespace:  {&ps.Type{Name: "System.Xml.XmlWhitespace", Base: XMLNodeType}, "Whitespace", "#whitespace"},
	xmlDeclaration: {&ps.Type{Name: "System.Xml.XmlDeclaration", Base: XMLNodeType}, "XmlDeclaration", "xml"},
}

// An xmlNode is any part of a document. Its children and attributes are its properties too.
type xmlNode struct {
	ps.Extended
	kind        xmlKind
	name, space string // the name has its prefix
	text        string // unless it has children
	hasEndTag   bool   // even when it is empty
	keepsSpace  bool   // a document's PreserveWhitespace

	document, parent            *xmlNode
	first, last, previous, next *xmlNode
	attributes                  []*xmlNode
}

// xmlNodeSize is what a node costs the budget.
const xmlNodeSize = 160

func newXMLDocument() *xmlNode {
	n := &xmlNode{kind: xmlDocument, name: xmlKinds[xmlDocument].name}
	n.document = n
	return n
}

// create makes a node for the document that n is in.
func (n *xmlNode) create(kind xmlKind, name, text string) *xmlNode {
	if name == "" {
		name = xmlKinds[kind].name
	}
	return &xmlNode{kind: kind, name: name, text: text, document: n.document}
}

func (n *xmlNode) Type() *ps.Type { return xmlKinds[n.kind].of }

func (n *xmlNode) String() string { return n.localName() }

// Expanded gives its text within a string.
func (n *xmlNode) Expanded() string { return n.Type().Name }

func (n *xmlNode) isContainer() bool {
	return n.kind == xmlElement || n.kind == xmlDocument || n.kind == xmlFragment
}

func (n *xmlNode) isText() bool {
	return n.kind == xmlText || n.kind == xmlCData || n.kind == xmlWhitespace
}

func (n *xmlNode) localName() string { return n.name[strings.IndexByte(n.name, ':')+1:] }

func (n *xmlNode) prefix() string { return n.name[:max(strings.IndexByte(n.name, ':'), 0)] }

func (n *xmlNode) children() iter.Seq[*xmlNode] {
	return func(yield func(*xmlNode) bool) {
		for child := n.first; child != nil && yield(child); {
			child = child.next
		}
	}
}

// walk yields n and all below it, each as it is entered (true) and as it is left. It uses no stack, as a tree may be of any depth.
func (n *xmlNode) walk() iter.Seq2[*xmlNode, bool] {
	return func(yield func(*xmlNode, bool) bool) {
		for at, entering := n, true; yield(at, entering); {
			switch {
			case entering && at.first != nil:
				at = at.first
			case entering:
				entering = false
			case at == n:
				return
			case at.next != nil:
				at, entering = at.next, true
			default:
				at = at.parent
			}
		}
	}
}

// element gives the first child element with a name, or with any if that is empty.
func (n *xmlNode) element(name string) *xmlNode {
	for child := range n.children() {
		if child.kind == xmlElement && (name == "" || child.name == name) {
			return child
		}
	}
	return nil
}

func (n *xmlNode) attribute(name string) *xmlNode {
	if i := slices.IndexFunc(n.attributes, func(a *xmlNode) bool { return a.name == name }); i >= 0 {
		return n.attributes[i]
	}
	return nil
}

func (n *xmlNode) setAttribute(a *xmlNode) {
	a.detach()
	if a.parent = n; n.attribute(a.name) == nil {
		n.attributes = append(n.attributes, a)
		return
	}
	i := slices.Index(n.attributes, n.attribute(a.name))
	n.attributes[i].parent, n.attributes[i] = nil, a
}

func (n *xmlNode) detach() {
	switch parent := n.parent; {
	case parent == nil:
	case n.kind == xmlAttribute:
		parent.attributes = slices.DeleteFunc(parent.attributes, func(a *xmlNode) bool { return a == n })
	default:
		parent.link(n.previous, n.next)
	}
	n.parent, n.previous, n.next = nil, nil, nil
}

// link makes neighbours of two children. Either may be nil, for an end of the list.
func (n *xmlNode) link(left, right *xmlNode) {
	if left == nil {
		n.first = right
	} else {
		left.next = right
	}
	if right == nil {
		n.last = left
	} else {
		right.previous = left
	}
}

// insert puts a child before another, or last if that is nil.
func (n *xmlNode) insert(child, before *xmlNode) {
	if child == before {
		return
	}
	child.detach()
	after := n.last
	if before != nil {
		after = before.previous
	}
	child.parent, n.hasEndTag = n, true
	n.link(after, child)
	n.link(child, before)
}

func (n *xmlNode) clear() {
	for n.first != nil {
		n.first.detach()
	}
}

func (n *xmlNode) innerText() string {
	if !n.isContainer() {
		return n.text
	}
	var text strings.Builder
	for at, entering := range n.walk() {
		if entering && at.isText() {
			text.WriteString(at.text)
		}
	}
	return text.String()
}

func (n *xmlNode) setInnerText(text string) {
	if !n.isContainer() {
		n.text = text
		return
	}
	n.clear()
	n.insert(n.create(xmlText, "", text), nil)
}

// copyFor copies n for a document.
func (n *xmlNode) copyFor(c *ps.Context, document *xmlNode, deep bool) (*xmlNode, error) {
	holder := &xmlNode{}
	into := holder
	for at, entering := range n.walk() {
		if !entering {
			into = into.parent
			continue
		}
		twin := &xmlNode{kind: at.kind, name: at.name, space: at.space, text: at.text, hasEndTag: at.hasEndTag, keepsSpace: at.keepsSpace}
		if at.kind == xmlDocument {
			document = twin
		}
		twin.document = document
		for _, a := range at.attributes {
			twin.attributes = append(twin.attributes, &xmlNode{kind: a.kind, name: a.name, space: a.space, text: a.text, document: document, parent: twin})
		}
		if err := c.Budget.Reserve((1 + len(at.attributes)) * xmlNodeSize); err != nil {
			return nil, err
		}
		if into.insert(twin, nil); !deep {
			break
		}
		into = twin
	}
	twin := holder.first
	twin.detach()
	return twin, nil
}
