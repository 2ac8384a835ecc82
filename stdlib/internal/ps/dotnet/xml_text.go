package dotnet

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

const xmlnsSpace = "http://www.w3.org/2000/xmlns/"

func badXML(format string, args ...any) error {
	return ps.Fail("System.Xml.XmlException", format, args...)
}

// xmlSpaces has the namespaces that each prefix has been given, the innermost last.
type xmlSpaces map[string][]string

func (s xmlSpaces) of(prefix string) string {
	if given := s[prefix]; len(given) > 0 {
		return given[len(given)-1]
	}
	if prefix == "xml" {
		return "http://www.w3.org/XML/1998/namespace"
	}
	return ""
}

// declared gives the prefix that an attribute declares.
func (n *xmlNode) declared() (prefix string, ok bool) {
	if n.name == "xmlns" {
		return "", true
	}
	return strings.CutPrefix(n.name, "xmlns:")
}

func (s xmlSpaces) enter(attributes []*xmlNode) {
	for _, a := range attributes {
		if prefix, ok := a.declared(); ok {
			s[prefix] = append(s[prefix], a.text)
		}
	}
}

func (s xmlSpaces) leave(attributes []*xmlNode) {
	for _, a := range attributes {
		if prefix, ok := a.declared(); ok {
			s[prefix] = s[prefix][:len(s[prefix])-1]
		}
	}
}

// spaces gives those that are in force within n.
func (n *xmlNode) spaces() xmlSpaces {
	var line []*xmlNode
	for ; n != nil; n = n.parent {
		line = append(line, n)
	}
	spaces := xmlSpaces{}
	for _, at := range slices.Backward(line) {
		spaces.enter(at.attributes)
	}
	return spaces
}

// setInnerXML replaces the children of n, unless the text is malformed.
func (n *xmlNode) setInnerXML(c *ps.Context, text string) error {
	text = strings.TrimPrefix(text, "\uFEFF")
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // it is text already
	top := n.create(n.kind, "", "")
	r := xmlReader{top: top, at: top, spaces: n.spaces()}
	for {
		start := decoder.InputOffset()
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = r.take(token, text[start:decoder.InputOffset()])
		}
		if err != nil {
			if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
				err = fmt.Errorf("the XML is malformed: %s", syntax.Msg)
			}
			line, column := decoder.InputPos()
			return badXML("%s%s. Line %d, position %d.", strings.ToUpper(err.Error()[:1]), err.Error()[1:], line, column)
		}
		if err := cmp.Or(c.Budget.Step(1), c.Budget.Reserve(xmlNodeSize)); err != nil {
			return err
		}
	}
	switch {
	case r.at != top:
		return badXML("Unexpected end of file has occurred. The following elements are not closed: %s.", r.at.name)
	case n.kind == xmlDocument && top.element("") == nil:
		return badXML("Root element is missing.")
	}
	for n.clear(); top.first != nil; {
		n.insert(top.first, nil)
	}
	return nil
}

type xmlReader struct {
	top, at *xmlNode
	spaces  xmlSpaces
}

func qualifiedName(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }

func (r *xmlReader) add(kind xmlKind, name, text string) {
	r.at.insert(r.at.create(kind, name, text), nil)
}

func (r *xmlReader) take(token xml.Token, source string) error {
	switch token := token.(type) {
	case xml.StartElement:
		return r.open(token)
	case xml.EndElement:
		if r.at == r.top || r.at.name != qualifiedName(token.Name) {
			return fmt.Errorf("the '%s' start tag does not match the end tag of '%s'", r.at.name, qualifiedName(token.Name))
		}
		r.spaces.leave(r.at.attributes)
		r.at.hasEndTag, r.at = source != "", r.at.parent
	case xml.CharData:
		switch {
		case strings.Trim(source, " \t\r\n") == "":
			if r.at.document.keepsSpace {
				r.add(xmlWhitespace, "", source)
			}
		case r.at.kind == xmlDocument:
			return errors.New("data at the root level is invalid")
		case strings.HasPrefix(source, "<![CDATA["):
			r.add(xmlCData, "", string(token))
		default:
			r.add(xmlText, "", string(token))
		}
	case xml.Comment:
		r.add(xmlComment, "", string(token))
	case xml.ProcInst:
		if token.Target == "xml" {
			r.add(xmlDeclaration, "", strings.ReplaceAll(strings.TrimSpace(string(token.Inst)), "'", `"`))
		} else {
			r.add(xmlInstruction, token.Target, string(token.Inst))
		}
	case xml.Directive:
		r.add(xmlDoctype, append(strings.Fields(string(token)), "", "")[1], string(token))
	}
	return nil
}

func (r *xmlReader) open(tag xml.StartElement) error {
	if r.at.kind == xmlDocument && r.at.element("") != nil {
		return errors.New("there are multiple root elements")
	}
	r.add(xmlElement, qualifiedName(tag.Name), "")
	r.at = r.at.last
	seen := map[xml.Name]bool{}
	for _, written := range tag.Attr {
		a := r.at.create(xmlAttribute, qualifiedName(written.Name), written.Value)
		if seen[written.Name] {
			return fmt.Errorf("'%s' is a duplicate attribute name", a.name)
		}
		a.parent, r.at.attributes, seen[written.Name] = r.at, append(r.at.attributes, a), true
	}
	r.spaces.enter(r.at.attributes)
	for _, part := range append(slices.Clip(r.at.attributes), r.at) {
		if _, declares := part.declared(); declares {
			part.space = xmlnsSpace
		} else if part == r.at || part.prefix() != "" {
			if part.space = r.spaces.of(part.prefix()); part.space == "" && part.prefix() != "" {
				return fmt.Errorf("'%s' is an undeclared prefix", part.prefix())
			}
		}
	}
	return nil
}

type xmlWriter struct {
	strings.Builder
	spaces  xmlSpaces
	indents bool
	open    []openTag
}

type openTag struct {
	attributes []*xmlNode // with the declarations that had to be added
	hasText    bool       // so that indentation would change its content
}

// markup gives the text of some nodes.
func markup(c *ps.Context, indents bool, nodes ...*xmlNode) (string, error) {
	w := xmlWriter{spaces: xmlSpaces{}, indents: indents, open: []openTag{{}}}
	for _, n := range nodes {
		for at, entering := range n.walk() {
			size := w.Len()
			if entering {
				w.enter(at)
			} else if at.kind == xmlElement {
				w.leave(at)
			}
			if err := c.Budget.Reserve(w.Len() - size); err != nil {
				return "", err
			}
		}
	}
	return w.String(), nil
}

func (w *xmlWriter) newLine(hasText bool) {
	if w.indents && !hasText && w.Len() > 0 {
		w.WriteString("\n" + strings.Repeat("  ", len(w.open)-1))
	}
}

func (w *xmlWriter) escape(text, special string) {
	for {
		i := strings.IndexAny(text, special)
		if i < 0 {
			w.WriteString(text)
			return
		}
		w.WriteString(text[:i] + [...]string{"&amp;", "&lt;", "&gt;", "&quot;", "&#xA;", "&#xD;"}[strings.IndexByte(special, text[i])])
		text = text[i+1:]
	}
}

func (w *xmlWriter) enter(n *xmlNode) {
	parent := &w.open[len(w.open)-1]
	if parent.hasText = parent.hasText || n.isText(); n.kind != xmlAttribute {
		w.newLine(parent.hasText)
	}
	switch n.kind {
	case xmlElement:
		w.startTag(n, parent.hasText)
	case xmlAttribute:
		w.attribute(n)
	case xmlText, xmlWhitespace:
		w.escape(n.text, "&<>")
	case xmlCData:
		w.WriteString("<![CDATA[" + n.text + "]]>")
	case xmlComment:
		w.WriteString("<!--" + n.text + "-->")
	case xmlInstruction, xmlDeclaration:
		w.WriteString("<?" + n.name + " " + n.text + "?>")
	case xmlDoctype:
		w.WriteString("<!" + n.text + ">")
	}
}

func (w *xmlWriter) attribute(a *xmlNode) {
	w.WriteString(a.name + `="`)
	w.escape(a.text, "&<>\"\n\r")
	w.WriteByte('"')
}

func (w *xmlWriter) startTag(n *xmlNode, inText bool) {
	attributes := slices.Clip(n.attributes)
	w.spaces.enter(attributes)
	for _, part := range append(attributes, n) {
		prefix := part.prefix()
		name := strings.TrimSuffix("xmlns:"+prefix, ":")
		if (part == n || prefix != "" && prefix != "xmlns") && w.spaces.of(prefix) != part.space && n.attribute(name) == nil {
			attributes = append(attributes, n.create(xmlAttribute, name, part.space))
			w.spaces.enter(attributes[len(attributes)-1:])
		}
	}
	w.open = append(w.open, openTag{attributes, inText})
	w.WriteString("<" + n.name)
	for _, a := range attributes {
		w.WriteByte(' ')
		w.attribute(a)
	}
	if n.hasEndTag {
		w.WriteByte('>')
	} else {
		w.WriteString(" />")
	}
}

func (w *xmlWriter) leave(n *xmlNode) {
	tag := w.open[len(w.open)-1]
	w.open = w.open[:len(w.open)-1]
	if w.spaces.leave(tag.attributes); n.hasEndTag {
		w.newLine(tag.hasText)
		w.WriteString("</" + n.name + ">")
	}
}
