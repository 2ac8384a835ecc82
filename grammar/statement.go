package grammar

import (
	"github.com/antlr4-go/antlr/v4"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/grammar/internal/parser"
	"github.com/ish-lang/ish/internal/diag"
)

// A builder makes the syntax tree from the parse tree. Its methods are named
// for the rules of IshParser.g4, and call refuse when they find a mistake.
type builder struct {
	source    *ast.Source
	tokens    []token
	functions int // how many enclose the node being built

	// The stacks of the chains that are being grouped, innermost on top.
	operands  []operand
	operators []operator
}

func (b *builder) errorf(at ast.Range, format string, args ...any) *diag.Error {
	return syntaxError(b.source, at, format, args...)
}

func (b *builder) text(at ast.Range) string { return b.source.Text[at.Start:at.End] }

// ident returns nil for a name that is absent.
func (b *builder) ident(name antlr.TerminalNode) *ast.Ident {
	if name == nil {
		return nil
	}
	return b.identAt(leaf(name).Range)
}

func (b *builder) identAt(at ast.Range) *ast.Ident { return &ast.Ident{Range: at, Name: b.text(at)} }

// each builds a node from each of several contexts.
func each[C, N any](contexts []C, build func(C) N) []N {
	if len(contexts) == 0 {
		return nil
	}
	nodes := make([]N, len(contexts))
	for i, ctx := range contexts {
		nodes[i] = build(ctx)
	}
	return nodes
}

func (b *builder) checkDepth(stmt ast.Stmt) {
	depth := 0
	var visit func(ast.Node)
	visit = func(node ast.Node) {
		if depth++; depth > maxDepth {
			start := node.Span().Start
			refuse(tooDeep(b.source, ast.Range{Start: start, End: start}))
		}
		ast.Children(node, visit)
		depth--
	}
	visit(stmt)
}

func (b *builder) block(ctx parser.IBlockContext) *ast.Block {
	return &ast.Block{Range: span(ctx), Stmts: each(ctx.Statements().AllStatement(), b.statement)}
}

func (b *builder) statement(ctx parser.IStatementContext) ast.Stmt {
	at, pub := span(ctx), first(ctx).kind == parser.IshParserPUB
	switch c := ctx.GetChild(ctx.GetChildCount() - 1).(type) {
	case *parser.BindingContext:
		return &ast.Let{
			Range: at, Pub: pub, Mut: c.MUT() != nil,
			Pattern: b.pattern(c.Pattern()), Type: b.typeUnion(c.TypeUnion()), Value: b.expression(c.Expression()),
		}
	case *parser.FunctionContext:
		return &ast.FuncDecl{Range: at, Pub: pub, Name: b.ident(c.NAME()), Func: b.function(c, c.Signature())}
	case *parser.ForLoopContext:
		return &ast.For{
			Range: at, Label: b.ident(ctx.LABEL()),
			Pattern: b.pattern(c.Pattern()), Items: b.expression(c.Expression()), Body: b.block(c.Block()),
		}
	case *parser.WhileLoopContext:
		return &ast.While{Range: at, Label: b.ident(ctx.LABEL()), Cond: b.expression(c.Expression()), Body: b.block(c.Block())}
	case *parser.ImportationContext:
		return b.importation(c)
	default:
		return &ast.ExprStmt{Range: at, X: b.action(ctx.Expression())}
	}
}

func (b *builder) importation(ctx *parser.ImportationContext) *ast.Import {
	path := b.plainString(ctx.StringLiteral())
	node := &ast.Import{Range: span(ctx), Path: path.Value, PathRange: path.Range, Alias: b.ident(ctx.NAME())}
	if names := ctx.ImportNames(); names != nil {
		node.Names = each(names.AllImportName(), func(name parser.IImportNameContext) *ast.ImportName {
			return &ast.ImportName{Range: span(name), Name: b.ident(name.NAME(0)), Alias: b.ident(name.NAME(1))}
		})
	}
	return node
}

// function builds a named function or a lambda, whose body is the last child of ctx.
func (b *builder) function(ctx antlr.ParserRuleContext, signature parser.ISignatureContext) *ast.Func {
	if b.functions++; b.functions > maxNesting {
		refuse(tooNested(b.source, first(ctx).Range))
	}
	node := &ast.Func{
		Range:  span(ctx),
		Params: each(signature.AllParameter(), b.parameter),
		Result: b.typeUnion(signature.TypeUnion()),
	}
	b.checkOrder(node.Params)
	node.Body = b.body(ctx.GetChild(ctx.GetChildCount() - 1))
	b.functions--
	return node
}

func (b *builder) body(tree antlr.Tree) ast.Expr {
	switch ctx := tree.(type) {
	case *parser.BodyContext:
		return b.body(ctx.GetChild(0))
	case *parser.BlockContext:
		return b.block(ctx)
	default:
		return b.action(tree.(antlr.ParserRuleContext))
	}
}

func (b *builder) parameter(ctx parser.IParameterContext) *ast.Param {
	return &ast.Param{
		Range: span(ctx), Rest: ctx.ELLIPSIS() != nil,
		Name: b.ident(ctx.NAME()), Type: b.typeUnion(ctx.TypeUnion()), Default: b.expression(ctx.Expression()),
	}
}

func (b *builder) checkOrder(params []*ast.Param) {
	for i, param := range params {
		name := param.Name.Name
		switch {
		case param.Rest && i < len(params)-1:
			refuse(b.errorf(param.Range, "`...%s` must be the last parameter", name))
		case param.Rest && param.Default != nil:
			refuse(b.errorf(param.Range, "`...%s` cannot have a default", name).
				WithHint("it is an empty Array when no arguments are left"))
		case !param.Rest && param.Default == nil && i > 0 && params[i-1].Default != nil:
			refuse(b.errorf(param.Range, "the required parameter `%s` follows one with a default", name).
				WithHint("move it forward, or give it a default too"))
		}
	}
}

func (b *builder) typeUnion(ctx parser.ITypeUnionContext) *ast.Type {
	if ctx == nil {
		return nil
	}
	names := each(ctx.AllTypeName(), func(name parser.ITypeNameContext) *ast.Ident { return b.identAt(span(name)) })
	return &ast.Type{Range: span(ctx), Names: names}
}
