package ishfmt

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/ish-lang/ish/grammar/ast"
)

// value prints an expression that has no operator beside it.
func (p *printer) value(x ast.Expr) *doc { return p.expr(x, place{}) }

func (p *printer) expr(x ast.Expr, at place) *doc {
	if p.needsParentheses(x, at) {
		return concat(text("("), p.value(x), text(")"))
	}
	switch x := x.(type) {
	case *ast.Binary:
		return p.binary(x, at)
	case *ast.Pipe:
		return p.pipeline(x, at)
	case *ast.Unary:
		return concat(text(x.Op.String()), when(x.Op == ast.NotWord, space), p.expr(x.X, at.after(levelOf(x.Op))))
	case *ast.Assign:
		return concat(p.value(x.Target), text(" "+x.Op.String()+"="), p.introduced(x.Value, at.after(nothing)))
	case *ast.Call:
		return concat(p.expr(x.Fn, at.before(selecting)), p.arguments(x))
	case *ast.Field:
		return concat(p.expr(x.X, at.before(selecting)), when(x.Optional, text("?")), text("."+x.Name.Name))
	case *ast.Index:
		return concat(p.expr(x.X, at.before(selecting)), text("["), p.value(x.Key), text("]"))
	case *ast.Slice:
		return concat(p.expr(x.X, at.before(selecting)), text("["), p.value(x.From), text(":"), p.value(x.To), text("]"))
	case *ast.Func:
		return p.lambda(x, at)
	case *ast.Return:
		return concat(text("return"), when(x.X != nil, space), p.expr(x.X, at.after(nothing)))
	case *ast.Throw:
		return concat(text("throw "), p.expr(x.X, at.after(nothing)))
	}
	return p.primary(x)
}

// primary prints what looks the same in any place.
func (p *printer) primary(x ast.Expr) *doc {
	switch x := x.(type) {
	case nil, *ast.Row:
		return nil
	case *ast.Ident:
		return text(x.Name)
	case *ast.Null:
		return text("null")
	case *ast.Bool:
		return text(strconv.FormatBool(x.Value))
	case *ast.Int:
		return p.number(x.Range, strconv.FormatInt(x.Value, 10))
	case *ast.Float:
		return p.number(x.Range, formatFloat(x.Value))
	case *ast.String:
		return p.spelling(x.Range, func() string { return quote(x.Value) })
	case *ast.Template:
		return p.template(x)
	case *ast.Command:
		return p.command(x)
	case *ast.Array:
		return p.array(x)
	case *ast.Record:
		return p.record(x)
	case *ast.Spread:
		_, piped := x.X.(*ast.Pipe) // bare, its first value would seem to be the one spread
		return concat(text("..."), when(piped, text("(")), p.value(x.X), when(piped, text(")")))
	case *ast.If:
		return group(p.conditional(x))
	case *ast.Try:
		return group(p.attempt(x))
	case *ast.Match:
		return p.matching(x)
	case *ast.Branch:
		word := "break"
		if x.Continue {
			word = "continue"
		}
		if x.Label != nil {
			word += " " + x.Label.Name
		}
		return text(word)
	}
	panic(fmt.Sprintf("ishfmt: %T cannot stand here", x))
}

// binary prints a run of operators of one level, which break together.
func (p *printer) binary(x *ast.Binary, at place) *doc {
	own := levelOf(x.Op)
	if own == comparing || own == raising {
		return concat(p.expr(x.X, at.before(own)), text(" "+x.Op.String()+" "), p.expr(x.Y, at.after(own)))
	}
	var links []*ast.Binary
	for link, ok := x, true; ok && levelOf(link.Op) == own; link, ok = link.X.(*ast.Binary) {
		links = append(links, link)
	}
	slices.Reverse(links)

	first := p.expr(links[0].X, at.before(own))
	var rest []*doc
	for _, link := range links {
		op, operand := link.Op.String(), at.after(own)
		if p.parsed && own <= conjoining {
			op = p.source[link.OpRange.Start:link.OpRange.End] // `and` and `or` stay words
		}
		if operand.header = false; link != x {
			operand.right = own
		}
		// Only these operators may start a line.
		if gap := p.gap(link.X, link.Y); own <= conjoining {
			rest = append(rest, gap, text(op+" "), p.expr(link.Y, operand))
		} else {
			rest = append(rest, text(" "+op), gap, p.expr(link.Y, operand))
		}
	}
	return concat(first, hanging(concat(rest...), at))
}

// pipeline puts all stages on one line, or each on its own.
func (p *printer) pipeline(x *ast.Pipe, at place) *doc {
	var links []*ast.Pipe
	for link, ok := x, true; ok; link, ok = link.X.(*ast.Pipe) {
		links = append(links, link)
	}
	slices.Reverse(links)

	first := p.expr(links[0].X, at.before(piping))
	spread := p.pipeStartsLine(links[0])
	var rest []*doc
	for _, link := range links {
		stage := place{inStage: true}
		if link == x && at.right == opening {
			stage.right = opening
		}
		rest = append(rest, p.gap(link.X, link.Stage), concat(text("| "), p.expr(link.Stage, stage)))
	}
	stages := hanging(concat(append(rest, when(spread, mustBreak))...), at)
	if len(links) == 1 && !spread && !rest[0].isForced() && endsInBrackets(x.Stage) {
		stages = choice(concat(space, rest[1]), stages)
	}
	return concat(first, stages)
}

func (p *printer) pipeStartsLine(link *ast.Pipe) bool {
	return p.newlineIn(link.X.Span().End, link.Stage.Span().Start)
}

func endsInBrackets(stage ast.Expr) bool {
	if call, ok := stage.(*ast.Call); ok {
		return len(call.Args) > 0 && hugs(call.Args[len(call.Args)-1])
	}
	return hugs(stage)
}

// gap gives the line between two links of a chain, with its comments.
func (p *printer) gap(before, after ast.Node) *doc {
	start := after.Span().Start
	return concat(p.trailing(start), line, p.leading(before.Span().End, start, false))
}

func hanging(links *doc, at place) *doc {
	if at.header {
		links = indent(links)
	}
	return group(indent(links))
}
