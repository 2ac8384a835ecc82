package ishfmt_test

import (
	"math"
	"math/rand/v2"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
)

// A generator makes trees without positions. Its fuel bounds their size.
type generator struct {
	*rand.Rand
	fuel int
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func some[T any](g *generator, least, most int, next func() T) (items []T) {
	for range least + g.IntN(most-least+1) {
		items = append(items, next())
	}
	return items
}

func maybe[T any](g *generator, next func() T) (absent T) {
	if g.flip() {
		return next()
	}
	return absent
}

func (g *generator) flip() bool { return g.IntN(2) == 0 }

func (g *generator) name() *ast.Ident {
	return &ast.Ident{Name: pick(g, "a", "b", "é", "rows", "a_name_that_takes_up_much_of_a_line")}
}

func (g *generator) text() string {
	return strings.Join(some(g, 1, 3, func() string {
		return pick(g, "a", "if", " ", "'", `"`, `\`, "$", "{", "\n", "\r", "\xff", "\x00", "`", "#", "=", "*", "日本", "\u00a0", "a longer piece of text")
	}), "")
}

func (g *generator) block() *ast.Block { return &ast.Block{Stmts: some(g, 0, 2, g.statement)} }

func (g *generator) statement() ast.Stmt {
	if g.fuel--; g.fuel < 0 {
		return &ast.ExprStmt{X: g.name()}
	}
	switch g.IntN(9) {
	case 0:
		return &ast.Let{Pub: g.flip(), Mut: g.flip(), Pattern: g.pattern(), Type: maybe(g, g.types), Value: g.expr()}
	case 1:
		return &ast.FuncDecl{Pub: g.flip(), Name: g.name(), Func: g.function()}
	case 2:
		return &ast.For{Label: maybe(g, g.name), Pattern: g.pattern(), Items: g.expr(), Body: g.block()}
	case 3:
		return &ast.While{Label: maybe(g, g.name), Cond: g.expr(), Body: g.block()}
	case 4:
		if g.flip() {
			return &ast.Import{Path: g.text(), Alias: maybe(g, g.name)}
		}
		return &ast.Import{Path: g.text(), Names: some(g, 1, 3, func() *ast.ImportName {
			return &ast.ImportName{Name: g.name(), Alias: maybe(g, g.name)}
		})}
	}
	return &ast.ExprStmt{X: g.action()}
}

func (g *generator) types() *ast.Type { return &ast.Type{Names: some(g, 1, 2, g.name)} }

func (g *generator) action() ast.Expr {
	if g.IntN(4) > 0 {
		return g.expr()
	}
	target := pick[ast.Expr](g, g.name(), &ast.Field{X: g.name(), Name: g.name()}, &ast.Index{X: g.name(), Key: g.expr()})
	return &ast.Assign{Target: target, Op: pick(g, ast.NoOp, ast.Add, ast.Div), Value: g.expr()}
}

func (g *generator) body() ast.Expr {
	if g.flip() {
		return g.block()
	}
	return g.action()
}

func (g *generator) function() *ast.Func {
	f := &ast.Func{Result: maybe(g, g.types)}
	f.Params = some(g, 0, 3, func() *ast.Param { return &ast.Param{Name: g.name(), Type: maybe(g, g.types)} })
	if g.IntN(4) == 0 {
		f.Params = append(f.Params, &ast.Param{Name: g.name(), Default: g.expr()}, &ast.Param{Name: g.name(), Rest: true})
	}
	f.Body = g.body()
	return f
}

func (g *generator) leaf() ast.Expr {
	return pick[ast.Expr](g, g.name(), g.name(), g.name(), &ast.Null{}, &ast.Bool{Value: true}, &ast.String{Value: g.text()},
		&ast.Int{Value: pick[int64](g, 0, 12345, math.MinInt64)}, &ast.Float{Value: pick(g, 2, 0.5, 1e21)},
		&ast.Field{X: &ast.Row{}, Name: g.name()}, &ast.Return{}, &ast.Branch{Continue: g.flip(), Label: maybe(g, g.name)})
}

func (g *generator) expr() ast.Expr {
	if g.fuel--; g.fuel < 0 {
		return g.leaf()
	}
	switch g.IntN(24) {
	case 0, 1, 2, 3, 4:
		op := pick(g, ast.Coalesce, ast.Or, ast.And, ast.Eq, ast.NotIn, ast.Add, ast.Sub, ast.Mul, ast.FloorDiv, ast.Pow)
		return &ast.Binary{X: g.expr(), Op: op, Y: g.expr()}
	case 5, 6:
		return &ast.Unary{Op: pick(g, ast.Neg, ast.Not, ast.NotWord), X: g.expr()}
	case 7, 8, 9:
		return &ast.Pipe{X: g.expr(), Stage: g.stage()}
	case 10:
		return &ast.Call{Fn: g.expr(), Args: g.items()}
	case 11:
		return &ast.Field{X: g.expr(), Optional: g.flip(), Name: g.name()}
	case 12:
		if g.flip() {
			return &ast.Index{X: g.expr(), Key: g.expr()}
		}
		return &ast.Slice{X: g.expr(), From: maybe(g, g.expr), To: maybe(g, g.expr)}
	case 13:
		return &ast.Array{Items: g.items()}
	case 14:
		return &ast.Record{Entries: some(g, 0, 3, g.entry)}
	case 15:
		return g.function()
	case 16:
		return g.control()
	case 17:
		return &ast.Template{Parts: []ast.TemplatePart{{Text: g.text()}, {X: g.expr()}, {Text: g.text()}}}
	case 18:
		return g.command()
	}
	return g.leaf()
}

func (g *generator) control() ast.Expr {
	switch g.IntN(6) {
	case 0:
		return &ast.If{Cond: g.expr(), Then: g.block(), Else: maybe(g, func() ast.Expr { return g.block() })}
	case 1:
		return &ast.If{Cond: g.expr(), Then: g.block(), Else: &ast.If{Cond: g.expr(), Then: g.block()}}
	case 2:
		return &ast.Match{Subject: g.expr(), Arms: some(g, 0, 2, func() *ast.Arm {
			return &ast.Arm{Pattern: g.pattern(), Guard: maybe(g, g.expr), Body: g.body()}
		})}
	case 3:
		return &ast.Try{Body: g.block(), Error: maybe(g, g.name), Catch: g.block(), Finally: maybe(g, g.block)}
	case 4:
		return &ast.Return{X: g.expr()}
	}
	return &ast.Throw{X: g.expr()}
}

func (g *generator) items() []ast.Expr {
	return some(g, 0, 3, func() ast.Expr {
		if g.IntN(6) == 0 {
			return &ast.Spread{X: g.expr()}
		}
		return g.expr()
	})
}

func (g *generator) entry() *ast.Entry {
	switch name := g.name(); g.IntN(4) {
	case 0:
		return &ast.Entry{Key: &ast.String{Value: name.Name}, Value: name}
	case 1:
		return &ast.Entry{Key: g.expr(), Computed: true, Value: g.expr()}
	case 2:
		return &ast.Entry{Value: &ast.Spread{X: g.expr()}}
	}
	return &ast.Entry{Key: &ast.String{Value: g.text()}, Value: g.expr()}
}

func (g *generator) stage() ast.Expr {
	switch g.IntN(5) {
	case 0:
		return g.function()
	case 1:
		return g.command()
	case 2:
		return &ast.Field{X: &ast.Row{}, Name: g.name()}
	case 3:
		return g.name()
	}
	return &ast.Call{Fn: &ast.Field{X: g.name(), Name: g.name()}, Args: g.items()}
}

func (g *generator) command() *ast.Command {
	word := func() *ast.Word {
		return &ast.Word{Parts: some(g, 1, 2, func() ast.WordPart {
			if g.IntN(4) == 0 {
				return ast.WordPart{X: g.expr(), Quoted: g.flip()}
			}
			return ast.WordPart{Text: g.text(), Quoted: g.flip()}
		})}
	}
	return &ast.Command{Programs: some(g, 1, 2, func() *ast.Program {
		return &ast.Program{
			Env:   some(g, 0, 1, func() *ast.EnvVar { return &ast.EnvVar{Name: "A", Value: word()} }),
			Words: some(g, 1, 4, word),
			Redirects: some(g, 0, 1, func() *ast.Redirect {
				return pick(g, &ast.Redirect{FD: 2, Op: ast.Duplicate, ToFD: 1}, &ast.Redirect{FD: 1, Op: ast.Duplicate, ToFD: 2},
					&ast.Redirect{FD: 2, Op: ast.Append, Target: word()}, &ast.Redirect{Op: ast.Read, Target: word()})
			}),
		}
	})}
}

func (g *generator) pattern() ast.Pattern {
	if g.IntN(5) == 0 {
		return &ast.OrPattern{Choices: some(g, 2, 4, g.choice)}
	}
	return g.choice()
}

func (g *generator) choice() ast.Pattern {
	if g.fuel--; g.fuel < 0 || g.flip() {
		return pick[ast.Pattern](g, g.name(), g.name(), &ast.Int{Value: -1}, &ast.Float{Value: -0.5}, &ast.String{Value: g.text()})
	}
	rest := &ast.RestPattern{Name: maybe(g, g.name)}
	if g.flip() {
		return &ast.ArrayPattern{Items: append(some(g, 0, 2, g.pattern), rest)}
	}
	return &ast.RecordPattern{Rest: pick(g, nil, rest), Fields: some(g, 0, 2, func() *ast.FieldPattern {
		return &ast.FieldPattern{Key: &ast.String{Value: pick(g, "a", g.text())}, Value: g.pattern()}
	})}
}
