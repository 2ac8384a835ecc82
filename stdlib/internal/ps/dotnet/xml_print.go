package dotnet

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// An xmlLayout that is zero adds no space.
type xmlLayout struct{ lineEnd, indent string }

type xmlPrinter struct {
	strings.Builder
	spaces xmlSpaces
	xmlLayout
	open []openTag
}

type openTag struct {
	attributes []*xmlNode // with the declarations that had to be added
	hasText    bool       // so that indentation would change its content
}

// markup gives the text of some nodes.
func markup(c *ps.Context, layout xmlLayout, nodes ...*xmlNode) (string, error) {
	w := xmlPrinter{spaces: xmlSpaces{}, xmlLayout: layout, open: []openTag{{}}}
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

func (w *xmlPrinter) newLine(hasText bool) {
	if w.lineEnd != "" && !hasText && w.Len() > 0 {
		w.WriteString(w.lineEnd + strings.Repeat(w.indent, len(w.open)-1))
	}
}

func (w *xmlPrinter) escape(text, special string) {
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

func (w *xmlPrinter) enter(n *xmlNode) {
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

func (w *xmlPrinter) attribute(a *xmlNode) {
	w.WriteString(a.name + `="`)
	w.escape(a.text, "&<>\"\n\r")
	w.WriteByte('"')
}

func (w *xmlPrinter) startTag(n *xmlNode, inText bool) {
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

func (w *xmlPrinter) leave(n *xmlNode) {
	tag := w.open[len(w.open)-1]
	w.open = w.open[:len(w.open)-1]
	if w.spaces.leave(tag.attributes); n.hasEndTag {
		w.newLine(tag.hasText)
		w.WriteString("</" + n.name + ">")
	}
}
