package ishfmt

import (
	"fmt"

	"github.com/ish-lang/ish/grammar/ast"
)

func (p *printer) statement(stmt ast.Stmt) *doc {
	switch s := stmt.(type) {
	case *ast.ExprStmt:
		switch x := s.X.(type) {
		case *ast.If:
			return group(p.conditional(x), p.opened())
		case *ast.Try:
			return group(p.attempt(x), p.opened())
		}
		return p.value(s.X)
	case *ast.Let:
		return concat(when(s.Pub, text("pub ")), text("let "), when(s.Mut, text("mut ")),
			p.pattern(s.Pattern), annotation(": ", s.Type), text(" ="), p.introduced(s.Value, place{}))
	case *ast.FuncDecl:
		params := p.parameters(s.Func, ast.Range{Start: s.Name.End, End: s.Func.Body.Span().Start})
		return concat(when(s.Pub, text("pub ")), text("fn "+s.Name.Name), params.layout(), p.body(s.Func, place{}, p.opened()))
	case *ast.For:
		return concat(label(s.Label), text("for "), p.pattern(s.Pattern), text(" in "), group(p.header(s.Items), p.block(s.Body), p.opened()))
	case *ast.While:
		return concat(label(s.Label), text("while "), group(p.header(s.Cond), p.block(s.Body), p.opened()))
	case *ast.Import:
		return p.importation(s)
	case dialectLine:
		return text("dialect " + quote(s.Dialect.Name))
	}
	panic(fmt.Sprintf("ishfmt: unknown statement %T", stmt))
}

// opened spreads a compound statement over several lines, unless a writer has chosen.
func (p *printer) opened() *doc { return when(!p.parsed, mustBreak) }

func label(name *ast.Ident) *doc {
	if name == nil {
		return nil
	}
	return text(name.Name + ": ")
}

func annotation(mark string, t *ast.Type) *doc {
	if t == nil {
		return nil
	}
	return concat(text(mark), join(text(" | "), each(t.Names, func(name *ast.Ident) *doc { return text(name.Name) })))
}

func (p *printer) importation(s *ast.Import) *doc {
	alias := func(name *ast.Ident) *doc {
		if name == nil {
			return nil
		}
		return text(" as " + name.Name)
	}
	var names *doc
	if s.Names != nil {
		within := ast.Range{Start: s.Start, End: s.PathRange.Start}
		items := list(p, "{", "}", s.Names, within, func(n *ast.ImportName) *doc { return concat(text(n.Name.Name), alias(n.Alias)) })
		names = concat(items.layout(), text(" from "))
	}
	return concat(text("import "), names, p.spelling(s.PathRange, func() string { return quote(s.Path) }), alias(s.Alias))
}

// block gives braces and what is in them. The caller groups it, since the blocks of one `if` break together.
// It stays on one line only if it was written so, with one statement.
func (p *printer) block(b *ast.Block) *doc { return p.braces("{", b) }

func (p *printer) braces(opener string, b *ast.Block) *doc {
	opening, lines := p.statements(b.Stmts, ast.Range{Start: b.Start + 1, End: b.End - 1}, true)
	if len(lines) == 0 {
		return concat(text(opener), opening, when(opening != nil, hardLine), text("}"))
	}
	spread := len(lines) > 1 || lines[0].isTall() || p.newlineIn(b.Start, b.End)
	return concat(text(opener), opening, indent(line, join(hardLine, lines)), line, text("}"), when(spread, mustBreak))
}

// header prints what stands between a keyword and its block.
func (p *printer) header(x ast.Expr) *doc {
	return concat(p.expr(x, place{right: opening, header: true}), space)
}

func (p *printer) conditional(x *ast.If) *doc {
	var parts []*doc
	for {
		parts = append(parts, text("if "), p.header(x.Cond), p.block(x.Then))
		switch otherwise := x.Else.(type) {
		case *ast.If:
			parts, x = append(parts, p.clause("else ", x.Then, otherwise)), otherwise
		case *ast.Block:
			return concat(append(parts, p.clause("else ", x.Then, otherwise), p.block(otherwise))...)
		default:
			return concat(parts...)
		}
	}
}

func (p *printer) attempt(x *ast.Try) *doc {
	parts := []*doc{text("try "), p.block(x.Body)}
	last := x.Body
	if x.Catch != nil {
		parts, last = append(parts, p.clause("catch ", last, x.Catch)), x.Catch
		if x.Error != nil {
			parts = append(parts, text(x.Error.Name+" "))
		}
		parts = append(parts, p.block(x.Catch))
	}
	if x.Finally != nil {
		parts = append(parts, p.clause("finally ", last, x.Finally), p.block(x.Finally))
	}
	return concat(parts...)
}

// clause prints the keyword that follows a block: on the line of its }, unless comments lie between.
func (p *printer) clause(keyword string, before *ast.Block, after ast.Node) *doc {
	start := after.Span().Start
	if !p.pending(start) {
		return text(" " + keyword)
	}
	return concat(p.trailing(start), hardLine, p.leading(before.End, start, true), text(keyword))
}

// introduced prints what follows = or =>: on the same line, unless comments lie between.
func (p *printer) introduced(x ast.Expr, at place) *doc {
	start := x.Span().Start
	if !p.pending(start) {
		return concat(space, p.expr(x, at))
	}
	return indent(p.trailing(start), hardLine, p.leading(0, start, true), p.expr(x, at))
}

func (p *printer) matching(x *ast.Match) *doc {
	subject := p.header(x.Subject)
	arms := list(p, "{", "}", x.Arms, x.Range, p.arm)
	for i, arm := range x.Arms {
		_, arms.items[i].noComma = arm.Body.(*ast.Block)
	}
	arms.spread = true
	return concat(text("match "), subject, arms.layout())
}

func (p *printer) arm(arm *ast.Arm) *doc {
	head := p.pattern(arm.Pattern)
	if arm.Guard != nil {
		head = concat(head, text(" if "), p.expr(arm.Guard, place{header: true}))
	}
	block, ok := arm.Body.(*ast.Block)
	switch {
	case !ok:
		return concat(head, text(" =>"), p.introduced(arm.Body, place{afterArrow: true}))
	case block.Last() == nil: // {} would be a Record
		return concat(head, text(" => "), group(p.braces("{;", block)))
	}
	return concat(head, text(" => "), group(p.block(block)))
}

func (p *printer) lambda(f *ast.Func, at place) *doc {
	return concat(text("fn"), p.lambdaParameters(f), p.body(f, at, nil))
}

// body prints all of a function that follows its parameters.
func (p *printer) body(f *ast.Func, at place, opened *doc) *doc {
	result := annotation(" -> ", f.Result)
	if block, ok := f.Body.(*ast.Block); ok {
		return concat(result, space, group(p.block(block), opened))
	}
	return concat(result, text(" =>"), p.introduced(f.Body, place{right: at.right, inStage: at.inStage, afterArrow: true}))
}

func (p *printer) parameter(param *ast.Param) *doc {
	d := concat(when(param.Rest, text("...")), text(param.Name.Name), annotation(": ", param.Type))
	if param.Default != nil {
		return concat(d, text(" = "), p.value(param.Default))
	}
	return d
}

func (p *printer) parameters(f *ast.Func, within ast.Range) *bracketed {
	return list(p, "(", ")", f.Params, within, p.parameter)
}

// lambdaParameters keeps a short list whole, since it is better that the call around the lambda breaks.
// Comments after the last parameter go with the body, unless the list has others.
func (p *printer) lambdaParameters(f *ast.Func) *doc {
	const short = 3
	if len(f.Params) == 0 {
		return text("()")
	}
	within := ast.Range{Start: f.Start, End: f.Params[len(f.Params)-1].Start}
	if p.pending(within.End) {
		within.End = f.Body.Span().Start
	}
	params := p.parameters(f, within).layout()
	if len(f.Params) <= short {
		return flat(params)
	}
	return params
}
