package ishfmt

import (
	"github.com/ish-lang/ish/grammar/ast"
)

func (p *printer) pattern(pattern ast.Pattern) *doc {
	switch x := pattern.(type) {
	case *ast.ArrayPattern:
		return list(p, "[", "]", x.Items, x.Range, p.pattern).layout()
	case *ast.RecordPattern:
		fields := make([]ast.Node, 0, len(x.Fields)+1)
		for _, field := range x.Fields {
			fields = append(fields, field)
		}
		if x.Rest != nil {
			fields = append(fields, x.Rest)
		}
		return list(p, "{", "}", fields, x.Range, p.fieldPattern).layout()
	case *ast.RestPattern:
		if x.Name == nil {
			return text("...")
		}
		return text("..." + x.Name.Name)
	case *ast.OrPattern:
		parts := []*doc{p.pattern(x.Choices[0])}
		for _, choice := range x.Choices[1:] {
			parts = append(parts, group(indent(line), text("| "), p.pattern(choice)))
		}
		return concat(parts...)
	}
	return p.primary(pattern.(ast.Expr))
}

func (p *printer) fieldPattern(node ast.Node) *doc {
	field, ok := node.(*ast.FieldPattern)
	switch {
	case !ok:
		return p.pattern(node.(*ast.RestPattern))
	case p.repeats(field.Key, field.Value):
		return p.pattern(field.Value)
	}
	return concat(p.key(field.Key), text(": "), p.pattern(field.Value))
}
