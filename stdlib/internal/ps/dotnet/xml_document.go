package dotnet

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// ParseXML gives the XmlDocument for a text.
func ParseXML(c *ps.Context, text string) (ps.Value, error) {
	document := newXMLDocument()
	return document, document.setInnerXML(c, text)
}

func castToXML(c *ps.Context, _ *ps.Type, v ps.Value) (ps.Value, error) {
	if _, isNode := v.(*xmlNode); isNode {
		return nil, nil
	}
	text, err := ps.Text(c, v)
	if err != nil {
		return nil, err
	}
	if text == "" {
		return newXMLDocument(), nil
	}
	return ParseXML(c, text)
}

func checkXMLName(name string) error {
	if name == "" {
		return ps.Fail("System.ArgumentException", "The local name for elements or attributes cannot be null or an empty string.")
	}
	for i, r := range name {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.IsDigit(r) && !strings.ContainsRune(".-:", r)) {
			return badXML("The '%c' character, hexadecimal value 0x%02[1]X, cannot be included in a name.", r)
		}
	}
	return nil
}

func defineXMLDocument() {
	t := XMLDocumentType
	t.From = castToXML
	constructor(t, "new()", func(*ps.Context, *ps.Type, arguments) (ps.Value, error) { return newXMLDocument(), nil })
	property(t, "DocumentElement", func(n *xmlNode) ps.Value { return n.element("").value() })
	property(t, "PreserveWhitespace", func(n *xmlNode) bool { return n.keepsSpace }).Set = func(_ *ps.Context, self, v ps.Value) error {
		n, err := receiver[*xmlNode](self, "PreserveWhitespace")
		if err == nil {
			n.keepsSpace = ps.Truth(v)
		}
		return err
	}
	method(t, "LoadXml(string)", func(c *ps.Context, n *xmlNode, a arguments) (ps.Value, error) {
		return ps.Void, n.setInnerXML(c, a.text(0))
	})
	method(t, "ImportNode(XmlNode, bool)", func(c *ps.Context, n *xmlNode, a arguments) (ps.Value, error) {
		if node, ok := a[0].(*xmlNode); ok && node.kind != xmlDocument {
			return node.copyFor(c, n, a.bool(1))
		}
		return nil, invalidOperation("Cannot import nodes of type 'Document'.")
	})
	for _, kind := range []xmlKind{xmlElement, xmlAttribute} {
		t.Method("Create"+xmlKinds[kind].label, 1, 3, func(c *ps.Context, self ps.Value, args []ps.Value) (ps.Value, error) {
			return createNamed(c, self, kind, args)
		})
	}
	for name, kind := range map[string]xmlKind{"TextNode": xmlText, "CDataSection": xmlCData, "Comment": xmlComment, "Whitespace": xmlWhitespace} {
		query(t, "Create"+name+"(string)", func(n *xmlNode, a arguments) *xmlNode { return n.create(kind, "", a.text(0)) })
	}
	query(t, "CreateDocumentFragment()", func(n *xmlNode, _ arguments) *xmlNode { return n.create(xmlFragment, "", "") })
	query(t, "CreateProcessingInstruction(string, string)", func(n *xmlNode, a arguments) *xmlNode {
		return n.create(xmlInstruction, a.text(0), a.text(1))
	})
	query(t, "CreateXmlDeclaration(string, string, string)", func(n *xmlNode, a arguments) *xmlNode {
		return n.create(xmlDeclaration, "", xmlSettings(a.text(0), a.text(1), a.text(2)))
	})
}

// createNamed takes a name; a name and a namespace; or a prefix, a name and a namespace.
func createNamed(c *ps.Context, self ps.Value, kind xmlKind, args []ps.Value) (ps.Value, error) {
	document, err := receiver[*xmlNode](self, "Create"+xmlKinds[kind].label)
	if err != nil {
		return nil, err
	}
	given, err := ps.Convert(c, ps.NewArray(args...), ps.ArrayOf(ps.StringType))
	if err != nil {
		return nil, err
	}
	texts := append(sliceOf[string](given), "")
	if len(args) == 3 {
		texts = []string{strings.TrimPrefix(texts[0]+":"+texts[1], ":"), texts[2]}
	}
	n := document.create(kind, texts[0], "")
	n.space = cmp.Or(texts[1], xmlSpaces{}.of(n.prefix()))
	return n, checkXMLName(n.name)
}

func xmlSettings(version, encoding, standalone string) string {
	text := `version="` + version + `"`
	if encoding != "" {
		text += ` encoding="` + encoding + `"`
	}
	if standalone != "" {
		text += ` standalone="` + standalone + `"`
	}
	return text
}
