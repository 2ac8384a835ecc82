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
