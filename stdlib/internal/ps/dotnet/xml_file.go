package dotnet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

func defineXMLFiles() {
	t := XMLDocumentType
	method(t, "Load(object)", loadXML).Effects = effect.ReadLocal
	method(t, "Save(object)", saveXML).Effects = effect.ReadLocal | effect.WriteLocal
}

func loadXML(c *ps.Context, n *xmlNode, a arguments) (_ ps.Value, err error) {
	var text string
	if reader, ok := a[0].(*TextReader); ok {
		text, err = reader.ReadToEnd()
	} else if text, err = xmlFile(c, a[0]); err == nil {
		text, err = ReadText(c, text, Encoding{})
	}
	if err != nil {
		return nil, err
	}
	return ps.Void, n.setInnerXML(c, text)
}

func xmlFile(c *ps.Context, v ps.Value) (string, error) {
	if strings.HasSuffix(ps.TypeOf(v).Name, "Stream") {
		return "", ps.Unsupported("XML in a stream is not supported; give a path, or a StreamReader or StreamWriter")
	}
	name, err := ps.Text(c, v)
	if err != nil {
		return "", err
	}
	return fullPath(c, name)
}

func saveXML(c *ps.Context, n *xmlNode, a arguments) (ps.Value, error) {
	if n.element("") == nil {
		return nil, badXML("Invalid XML document. The document does not have a root element.")
	}
	if w, ok := a[0].(*xmlOutput); ok {
		if err := w.copy(c, n, true); err != nil {
			return nil, err
		}
		if w.of == xmlTextOutputType {
			w.settings.Put("OmitXmlDeclaration", false)
		}
		return ps.Void, w.send(c, slices.Collect(w.document.children()))
	}
	w, err := newXMLOutput(c, a[0], newXMLSettings())
	if err != nil {
		return nil, err
	}
	path, isFile := w.target.(string)
	if !isFile {
		w.settings.Put("Indent", !n.keepsSpace)
		return ps.Void, w.send(c, slices.Collect(n.children()))
	}
	var encoding Encoding
	if declared := n.first.declaredAs("encoding"); n.first.kind == xmlDeclaration && declared != "" {
		if encoding, err = EncodingNamed(declared); err != nil {
			return nil, err
		}
	}
	layout := xmlLayout{"\n", "  "}
	if n.keepsSpace {
		layout = xmlLayout{}
	}
	text, err := markup(c, layout, n)
	if err != nil {
		return nil, err
	}
	return ps.Void, saveText(c, path, encoding, text)
}

func saveText(c *ps.Context, path string, encoding Encoding, text string) error {
	w, err := CreateText(c, path, encoding, false)
	if err != nil {
		return err
	}
	return cmp.Or(w.WriteText(text), w.Close())
}
