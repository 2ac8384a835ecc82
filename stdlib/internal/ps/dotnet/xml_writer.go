package dotnet

import (
	"cmp"
	"slices"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	xmlOutputType     = &ps.Type{Name: "System.Xml.XmlWriter", Interfaces: []*ps.Type{ps.DisposableType}}
	xmlSettingsType   = &ps.Type{Name: "System.Xml.XmlWriterSettings"}
	xmlTextOutputType = &ps.Type{Name: "System.Xml.XmlTextWriter", Base: xmlOutputType, Effects: effect.ReadLocal}
)

// An xmlOutput is an XmlWriter. It builds a document, and writes it when it is flushed or closed.
type xmlOutput struct {
	document, at *xmlNode
	target       ps.Value // a path, a TextWriter or a StringBuilder
	settings     *ps.Object
	sent         int // bytes that a target other than a file has had
	of           *ps.Type
}

func (w *xmlOutput) Type() *ps.Type { return w.of }

func newXMLSettings() *ps.Object {
	return ps.NewObject(xmlSettingsType, "Encoding", Encoding{Marked: true}, "OmitXmlDeclaration", false,
		"NewLineChars", "\n", "Indent", false, "IndentChars", "  ")
}

func newXMLOutput(c *ps.Context, target ps.Value, settings *ps.Object) (_ *xmlOutput, err error) {
	if t := ps.TypeOf(target); t.Member("WriteLine", false) == nil && t.Member("AppendLine", false) == nil {
		target, err = xmlFile(c, target)
	}
	document := newXMLDocument()
	return &xmlOutput{document: document, at: document, target: target, settings: settings, of: xmlOutputType}, err
}

func (w *xmlOutput) add(kind xmlKind, name, text string) *xmlNode {
	n := w.at.create(kind, name, text)
	if kind == xmlAttribute {
		w.at.setAttribute(n)
	} else {
		w.at.insert(n, nil)
	}
	return n
}

// send writes nodes after a declaration that names the target's own encoding.
func (w *xmlOutput) send(c *ps.Context, nodes []*xmlNode) error {
	encoding, _ := field(w.settings, "Encoding").(Encoding)
	name, _ := ps.Get(c, encoding, "WebName") // every Encoding has one
	if _, isFile := w.target.(string); !isFile {
		if name = "utf-8"; slices.Contains([]string{"StringWriter", "StringBuilder"}, ps.TypeOf(w.target).ShortName()) {
			name = "utf-16"
		}
	}
	standalone := ""
	if len(nodes) > 0 && nodes[0].kind == xmlDeclaration && w.of != xmlTextOutputType {
		nodes, standalone = nodes[1:], nodes[0].declaredAs("standalone")
	}
	if !ps.Truth(field(w.settings, "OmitXmlDeclaration")) && (len(nodes) == 0 || nodes[0].kind != xmlDeclaration) {
		nodes = slices.Insert(nodes, 0, w.document.create(xmlDeclaration, "", xmlSettings("1.0", name.(string), standalone)))
	}
	var layout xmlLayout
	if ps.Truth(field(w.settings, "Indent")) {
		layout.lineEnd, _ = field(w.settings, "NewLineChars").(string)
		layout.indent, _ = field(w.settings, "IndentChars").(string)
	}
	text, err := markup(c, layout, nodes...)
	if err != nil {
		return err
	}
	if path, isFile := w.target.(string); isFile {
		return saveText(c, path, encoding, text)
	}
	write := "Write"
	if ps.TypeOf(w.target).Member(write, false) == nil {
		write = "Append"
	}
	_, err = ps.Call(c, w.target, write, text[min(w.sent, len(text)):])
	w.sent = len(text)
	return err
}

func defineXMLWriter() {
	t := xmlOutputType
	ps.Register(t, xmlSettingsType)
	defineXMLTextWriter()
	constructor(xmlSettingsType, "new()", func(*ps.Context, *ps.Type, arguments) (ps.Value, error) { return newXMLSettings(), nil })
	static(t, "Create(object, XmlWriterSettings?)", func(c *ps.Context, a arguments) (ps.Value, error) {
		return newXMLOutput(c, a[0], cmp.Or(argument[*ps.Object](a, 1), newXMLSettings()).Clone())
	}).Effects = effect.ReadLocal
	step := func(text string, run func(w *xmlOutput, a arguments)) {
		method(t, text, func(c *ps.Context, w *xmlOutput, a arguments) (ps.Value, error) {
			run(w, a)
			return ps.Void, c.Budget.Reserve(xmlNodeSize)
		})
	}
	open := func(w *xmlOutput, a arguments) {
		space := cmp.Or(a.text(1), w.at.space)
		w.at = w.add(xmlElement, a.text(0), "")
		w.at.space = space
	}
	end := func(w *xmlOutput, _ arguments) { w.at = cmp.Or(w.at.parent, w.at) }
	step("WriteStartDocument()", func(w *xmlOutput, _ arguments) {
		if w.of == xmlTextOutputType { // any other goes by its settings
			w.settings.Put("OmitXmlDeclaration", false)
		}
	})
	step("WriteEndDocument()", func(w *xmlOutput, _ arguments) { w.at = w.document })
	step("WriteStartElement(string, string?)", open)
	step("WriteEndElement()", end)
	step("WriteElementString(string, string, string?)", func(w *xmlOutput, a arguments) {
		a = withSpace(a)
		if open(w, a); a.text(2) != "" {
			w.add(xmlText, "", a.text(2))
		}
		end(w, a)
	})
	step("WriteAttributeString(string, string)", func(w *xmlOutput, a arguments) { w.add(xmlAttribute, a.text(0), a.text(1)) })
	for name, kind := range map[string]xmlKind{"String": xmlText, "CData": xmlCData, "Comment": xmlComment} {
		step("Write"+name+"(string)", func(w *xmlOutput, a arguments) { w.add(kind, "", a.text(0)) })
	}
	for _, name := range []string{"Flush", "Close", "Dispose"} {
		method(t, name+"()", func(c *ps.Context, w *xmlOutput, _ arguments) (ps.Value, error) {
			if name == "Flush" && w.at != w.document {
				return ps.Void, nil // what is written cannot be taken back, and the open tags may yet gain more
			}
			return ps.Void, w.send(c, slices.Collect(w.document.children()))
		}).Effects = effect.ReadLocal | effect.WriteLocal
	}
	for _, name := range []string{"WriteTo", "WriteContentTo"} {
		method(XMLNodeType, name+"(XmlWriter)", func(c *ps.Context, n *xmlNode, a arguments) (ps.Value, error) {
			w, err := receiver[*xmlOutput](a[0], name)
			if err != nil {
				return nil, err
			}
			return ps.Void, w.copy(c, n, name == "WriteContentTo")
		})
	}
}

// defineXMLTextWriter defines the older writer, which has its settings as properties and writes no declaration unasked.
func defineXMLTextWriter() {
	t, formatting := xmlTextOutputType, ps.NewEnum("System.Xml.Formatting", false, "None", 0, "Indented", 1)
	ps.Register(t, formatting)
	constructor(t, "new(object, object?)", func(c *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		w, err := newXMLOutput(c, a[0], newXMLSettings())
		w.of = t
		w.settings.Put("OmitXmlDeclaration", true)
		w.settings.Put("Encoding", argument[Encoding](a, 1))
		return w, err
	})
	setting := func(name string, of *ps.Type, initial ps.Value) {
		property(t, name, func(w *xmlOutput) ps.Value { return cmp.Or(field(w.settings, name), initial) }).Set = func(c *ps.Context, self, v ps.Value) error {
			v, err := ps.Convert(c, v, of)
			if err != nil {
				return err
			}
			w := self.(*xmlOutput)
			w.settings.Put(name, v)
			return w.restyle(c)
		}
	}
	setting("Formatting", formatting, ps.Enum{Of: formatting})
	setting("Indentation", ps.IntType, 2)
	setting("IndentChar", ps.CharType, ps.Char(' '))
}

// restyle derives the settings of an XmlTextWriter from its properties.
func (w *xmlOutput) restyle(c *ps.Context) error {
	get := func(name string) ps.Value { v, _ := ps.Get(c, w, name); return v } // none of them can fail
	indent, err := ps.New(c, ps.StringType, get("IndentChar"), get("Indentation"))
	w.settings.Put("Indent", get("Formatting").(ps.Enum).Number != 0)
	w.settings.Put("IndentChars", indent)
	return err
}

func (w *xmlOutput) copy(c *ps.Context, n *xmlNode, onlyContent bool) error {
	twin, err := n.copyFor(c, w.document, true)
	if err != nil {
		return err
	}
	if !onlyContent && twin.kind != xmlDocument {
		w.at.insert(twin, nil)
		return nil
	}
	for twin.first != nil {
		w.at.insert(twin.first, nil)
	}
	return nil
}
