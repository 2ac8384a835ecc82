package grammar

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/grammar/internal/parser"
)

func (b *builder) pattern(ctx parser.IPatternContext) ast.Pattern {
	choices := each(ctx.AllChoice(), b.choice)
	if len(choices) == 1 {
		return choices[0]
	}
	return &ast.OrPattern{Range: span(ctx), Choices: choices}
}

func (b *builder) choice(ctx parser.IChoiceContext) ast.Pattern {
	switch start := first(ctx); start.kind {
	case parser.IshParserNAME:
		return b.identAt(start.Range)
	case parser.IshParserMINUS:
		return b.negativeNumber(start.Range, last(ctx))
	case parser.IshParserSTRING_OPEN, parser.IshParserRAW_STRING:
		return b.plainString(ctx.StringLiteral())
	case parser.IshParserBRACKET_OPEN:
		return b.arrayPattern(ctx.ArrayPattern())
	case parser.IshParserBRACE_OPEN:
		return b.recordPattern(ctx.RecordPattern())
	default:
		return b.constant(start)
	}
}

func (b *builder) arrayPattern(ctx parser.IArrayPatternContext) *ast.ArrayPattern {
	var rest *ast.RestPattern
	items := each(ctx.AllItemPattern(), func(item parser.IItemPatternContext) ast.Pattern {
		if pattern := item.Pattern(); pattern != nil {
			return b.pattern(pattern)
		}
		if rest != nil {
			refuse(b.errorf(span(item), "a pattern can have only one `...`"))
		}
		rest = b.restPattern(item.RestPattern())
		return rest
	})
	return &ast.ArrayPattern{Range: span(ctx), Items: items}
}

func (b *builder) recordPattern(ctx parser.IRecordPatternContext) *ast.RecordPattern {
	node := &ast.RecordPattern{Range: span(ctx)}
	for _, field := range ctx.AllFieldPattern() {
		if node.Rest != nil {
			refuse(b.errorf(node.Rest.Range, "`...` must come last in a record pattern"))
		}
		if rest := field.RestPattern(); rest != nil {
			node.Rest = b.restPattern(rest)
		} else {
			node.Fields = append(node.Fields, b.fieldPattern(field))
		}
	}
	return node
}

func (b *builder) fieldPattern(ctx parser.IFieldPatternContext) *ast.FieldPattern {
	node := &ast.FieldPattern{Range: span(ctx)}
	if key := ctx.StringLiteral(); key != nil {
		node.Key = b.plainString(key)
	} else {
		node.Key = b.nameAsKey(first(ctx))
	}
	if value := ctx.Pattern(); value != nil {
		node.Value = b.pattern(value)
	} else {
		node.Value = b.identAt(node.Range)
	}
	return node
}

func (b *builder) restPattern(ctx parser.IRestPatternContext) *ast.RestPattern {
	return &ast.RestPattern{Range: span(ctx), Name: b.ident(ctx.NAME())}
}
