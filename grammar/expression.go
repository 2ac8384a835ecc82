package grammar

import (
	"github.com/antlr4-go/antlr/v4"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/grammar/internal/parser"
)

func (b *builder) primary(ctx *parser.PrimaryContext) ast.Expr {
	switch c := ctx.GetChild(0).(type) {
	case *parser.ConstantContext:
		return b.constant(first(c))
	case *parser.StringLiteralContext:
		return b.stringLiteral(c)
	case *parser.CommandContext:
		return b.command(c)
	case *parser.ArrayContext:
		return &ast.Array{Range: span(c), Items: b.items(c.Items())}
	case *parser.RecordContext:
		return &ast.Record{Range: span(c), Entries: each(c.AllEntry(), b.entry)}
	case *parser.FieldContext:
		return b.suffix(row(c), c).x
	case *parser.GroupContext:
		return b.expression(c.Expression())
	case *parser.ConditionalContext:
		return b.conditional(c)
	case *parser.MatchingContext:
		return &ast.Match{Range: span(c), Subject: b.expression(c.Expression()), Arms: each(c.AllArm(), b.arm)}
	case *parser.AttemptContext:
		return b.attempt(c)
	default:
		return b.identAt(span(ctx))
	}
}

// row returns the nothing before ctx, which starts with a dot.
func row(ctx antlr.ParserRuleContext) operand {
	at := ast.Range{Start: first(ctx).Start, End: first(ctx).Start}
	return operand{at, &ast.Row{Range: at}}
}

// suffix applies arguments, a selector or a field to x.
func (b *builder) suffix(x operand, tree antlr.Tree) operand {
	at := x.To(span(tree.(antlr.ParserRuleContext)))
	switch ctx := tree.(type) {
	case *parser.ArgumentsContext:
		return operand{at, &ast.Call{Range: at, Fn: x.x, Args: b.items(ctx.Items())}}
	case *parser.FieldContext:
		optional := first(ctx).kind == parser.IshParserQUESTION_DOT
		return operand{at, &ast.Field{Range: at, X: x.x, Optional: optional, Name: b.identAt(last(ctx).Range)}}
	case *parser.SubscriptContext:
		if ctx.COLON() == nil {
			return operand{at, &ast.Index{Range: at, X: x.x, Key: b.expression(ctx.GetLow())}}
		}
		return operand{at, &ast.Slice{Range: at, X: x.x, From: b.expression(ctx.GetLow()), To: b.expression(ctx.GetHigh())}}
	default:
		return b.suffix(x, tree.GetChild(0))
	}
}

func (b *builder) items(ctx parser.IItemsContext) []ast.Expr {
	if ctx == nil {
		return nil
	}
	return each(ctx.AllItem(), func(item parser.IItemContext) ast.Expr {
		x := b.expression(item.Expression())
		if first(item).kind == parser.IshParserELLIPSIS {
			return &ast.Spread{Range: span(item), X: x}
		}
		return x
	})
}

func (b *builder) entry(ctx parser.IEntryContext) *ast.Entry {
	entry, start := &ast.Entry{Range: span(ctx)}, first(ctx)
	switch start.kind {
	case parser.IshParserELLIPSIS:
		entry.Value = &ast.Spread{Range: entry.Range, X: b.expression(ctx.GetValue())}
		return entry
	case parser.IshParserNAME:
		entry.Key = b.nameAsKey(start)
	case parser.IshParserBRACKET_OPEN:
		entry.Key, entry.Computed = b.expression(ctx.GetKey()), true
	default:
		// An interpolated key is as good as one in brackets.
		entry.Key = b.stringLiteral(ctx.StringLiteral())
		_, entry.Computed = entry.Key.(*ast.Template)
	}
	if entry.Value = b.expression(ctx.GetValue()); entry.Value == nil {
		entry.Value = b.identAt(start.Range)
	}
	return entry
}

func (b *builder) nameAsKey(name *token) *ast.String {
	return &ast.String{Range: name.Range, Value: b.text(name.Range)}
}

// lambdaOrJump builds an expression or a stageBody that does not start with an operand.
func (b *builder) lambdaOrJump(ctx antlr.ParserRuleContext) ast.Expr {
	value, _ := ctx.GetChild(ctx.GetChildCount() - 1).(antlr.ParserRuleContext)
	switch kind := first(ctx).kind; kind {
	case parser.IshParserRETURN:
		return &ast.Return{Range: span(ctx), X: b.expression(value)}
	case parser.IshParserTHROW:
		return &ast.Throw{Range: span(ctx), X: b.expression(value)}
	case parser.IshParserFN:
		if lambda, ok := value.(*parser.StageLambdaContext); ok {
			return b.function(lambda, lambda.Signature())
		}
		return b.function(ctx, ctx.(*parser.ExpressionContext).Signature())
	default:
		label := b.ident(value.(*parser.BranchContext).NAME())
		return &ast.Branch{Range: span(ctx), Continue: kind == parser.IshParserCONTINUE, Label: label}
	}
}

// pipe applies the stage of ctx to x.
func (b *builder) pipe(x operand, ctx *parser.PipeContext) operand {
	var stage ast.Expr
	var selectors []parser.ISelectorContext // of the stage's result
	if lambda := ctx.StageLambda(); lambda != nil {
		stage = b.function(lambda, lambda.Signature())
	} else {
		stage, selectors = b.stage(ctx.Stage())
	}
	at := x.To(stage.Span())
	result := operand{at, &ast.Pipe{Range: at, X: x.x, Stage: stage}}
	for _, selector := range selectors {
		result = b.suffix(result, selector)
	}
	return result
}

func (b *builder) stage(ctx parser.IStageContext) (stage ast.Expr, selectors []parser.ISelectorContext) {
	switch first(ctx).kind {
	case parser.IshParserCOMMAND_OPEN:
		return b.command(ctx.Command()), nil
	case parser.IshParserNAME:
		stage = b.identAt(first(ctx).Range)
		for _, name := range ctx.AllNAME()[1:] {
			stage = &ast.Field{Range: stage.Span().To(leaf(name).Range), X: stage, Name: b.ident(name)}
		}
		if arguments := ctx.Arguments(); arguments != nil {
			stage = b.suffix(operand{stage.Span(), stage}, arguments).x
		}
		return stage, ctx.AllSelector()
	default:
		path := row(ctx)
		for _, child := range ctx.GetChildren() {
			path = b.suffix(path, child)
		}
		return path.x, nil
	}
}

func (b *builder) conditional(ctx parser.IConditionalContext) *ast.If {
	node := &ast.If{Range: span(ctx), Cond: b.expression(ctx.Expression()), Then: b.block(ctx.Block(0))}
	if next := ctx.Conditional(); next != nil {
		node.Else = b.conditional(next)
	} else if otherwise := ctx.Block(1); otherwise != nil {
		node.Else = b.block(otherwise)
	}
	return node
}

func (b *builder) arm(ctx parser.IArmContext) *ast.Arm {
	return &ast.Arm{Range: span(ctx), Pattern: b.pattern(ctx.Pattern()), Guard: b.expression(ctx.Expression()), Body: b.body(ctx.Body())}
}

func (b *builder) attempt(ctx *parser.AttemptContext) *ast.Try {
	node := &ast.Try{Range: span(ctx), Body: b.block(ctx.Block())}
	if clause := ctx.CatchClause(); clause != nil {
		node.Error, node.Catch = b.ident(clause.NAME()), b.block(clause.Block())
	}
	if clause := ctx.FinallyClause(); clause != nil {
		node.Finally = b.block(clause.Block())
	}
	return node
}
