package lsp

import (
	"cmp"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/resolve"
)

// An occurrence is a name where it is written.
type occurrence struct {
	*ast.Ident
	binding *resolve.Binding // nil for a Record's field, a type, and a name that is unknown
	parent  ast.Node
	scope   ast.Node // the innermost node that can declare names
}

// findOccurrences lists the names in the document, in order.
func (a *analysis) findOccurrences() []occurrence {
	var found []occurrence
	var labels []*resolve.Binding // of the enclosing loops; the resolver has no need of these
	var visit func(node, parent, scope ast.Node)
	visit = func(node, parent, scope ast.Node) {
		switch node := node.(type) {
		case *ast.Ident:
			if node.End > node.Start {
				found = append(found, occurrence{node, a.bindingOf(node, parent, labels), parent, scope})
			}
			return
		case *ast.Block, *ast.Func, *ast.Arm, *ast.Try, *ast.For, *ast.While:
			scope = node
			if label := labelOf(node); label != nil {
				b := &resolve.Binding{Name: label.Name}
				b.Declared.Source, b.Declared.Range = a.file.Source, label.Range
				labels = append(labels, b)
				defer func() { labels = labels[:len(labels)-1] }()
			}
		}
		ast.Children(node, func(child ast.Node) { visit(child, node, scope) })
	}
	visit(a.file, nil, nil)
	slices.SortStableFunc(found, func(x, y occurrence) int { return cmp.Compare(x.Start, y.Start) })
	return found
}

func (a *analysis) bindingOf(name *ast.Ident, parent ast.Node, labels []*resolve.Binding) *resolve.Binding {
	if labelOf(parent) == name {
		for _, label := range slices.Backward(labels) {
			if label.Name == name.Name {
				return label
			}
		}
	}
	switch parent := parent.(type) {
	case *ast.Field:
		if b := a.Names[parent]; name == parent.Name && b != nil && b.Kind != resolve.MissingMember {
			return b
		}
	case *ast.ImportName:
		return a.Names[parent.Name]
	}
	return a.Names[name]
}

func labelOf(node ast.Node) *ast.Ident {
	switch node := node.(type) {
	case *ast.For:
		return node.Label
	case *ast.While:
		return node.Label
	case *ast.Branch:
		return node.Label
	}
	return nil
}

// occurrenceAt gives the name under the cursor, and whether there is one.
func (a *analysis) occurrenceAt(p protocol.Position) (occurrence, bool) {
	offset := a.doc.offset(p)
	i := slices.IndexFunc(a.occurrences(), func(o occurrence) bool { return touches(o, offset) })
	if i < 0 {
		return occurrence{}, false
	}
	return a.occurrences()[i], true
}

// declares reports whether o is where its binding is first given a value.
func (a *analysis) declares(o occurrence) bool {
	return o.binding != nil && o.binding.Declared.Source == a.file.Source && o.binding.Declared.Range == o.Range
}

// field gives the expression that o is the field or member of, or nil.
func (o occurrence) field() *ast.Field {
	if field, ok := o.parent.(*ast.Field); ok && field.Name == o.Ident {
		return field
	}
	return nil
}

// isShorthand reports whether o is a key too, as in {name}.
func (o occurrence) isShorthand() bool {
	switch parent := o.parent.(type) {
	case *ast.Entry:
		return !parent.Computed && parent.Key != nil && parent.Key != o.Ident && parent.Key.Span() == o.Range
	case *ast.FieldPattern:
		return parent.Key.Range == o.Range
	}
	return false
}

// A symbol identifies a binding from one analysis to another: by its place or, for a builtin, its name.
type symbol struct {
	path  string
	start int
	name  string
}

func symbolOf(b *resolve.Binding) symbol {
	if b.Declared.Source == nil {
		return symbol{name: b.Name}
	}
	return symbol{b.Declared.Source.Name, b.Declared.Range.Start, b.Name}
}

func (a *analysis) occurrencesOf(wanted symbol) (found []occurrence) {
	for _, o := range a.occurrences() {
		if o.binding != nil && symbolOf(o.binding) == wanted {
			found = append(found, o)
		}
	}
	return found
}

func (a *analysis) isExported(b *resolve.Binding) bool {
	return slices.ContainsFunc(a.Modules, func(m *resolve.Module) bool { return slices.Contains(m.Exports, b) })
}
