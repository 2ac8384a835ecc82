package pwsh

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// A loop is one that is being lowered. A switch is one too.
type loop struct {
	label, ishLabel string
	catches         bool   // a jump may come to it out of a call
	continues       []exit // those that are ish's own
	isNamed         bool   // one of ish's own jumps has the label
}

// loopBody lowers the body of a loop, and then settles how the jumps in it get out.
func (t *translator) loopBody(label string, source psparse.Node, lower func()) (*loop, *ast.Block) {
	l := &loop{label: label, ishLabel: identifierFor(label)}
	for slices.ContainsFunc(t.loops, func(outer *loop) bool { return label != "" && outer.ishLabel == l.ishLabel }) {
		l.ishLabel += "_"
	}
	l.catches = t.straysFromLoops && contains(source, t.mayRunOtherCode)
	mark := len(t.exits)
	body := t.gather(func() {
		t.loops = append(slices.Clip(t.loops), l)
		lower()
	})
	if l.catches {
		body = t.gather(func() { t.catchJumps(l, t.enclose(mark, body)) })
	}
	passing := t.exits[:mark]
	for _, e := range t.exits[mark:] {
		if e.target != l {
			passing = append(passing, e)
			continue
		}
		l.isNamed = l.isNamed || e.label != ""
		if e.keyword == "continue" {
			l.continues = append(l.continues, e)
		}
	}
	t.exits = passing
	return l, body
}

// mayRunOtherCode reports whether a node may call a function or a block that is written elsewhere.
func (t *translator) mayRunOtherCode(n psparse.Node) bool {
	switch n := n.(type) {
	case *psparse.Command:
		cmdlet, _ := t.cmdlet(n)
		if cmdlet == nil {
			name, isConstant := constantText(n.Name)
			return !isConstant || t.commands[fold(name)] || t.opaque.text != ""
		}
		name, _ := cmdlet.Names()
		return name == "Invoke-Command" || name == "Invoke-Expression"
	case *psparse.Call:
		name, _ := constantText(n.Method.Name)
		return fold(name) == "invoke"
	}
	return false
}

func (t *translator) catchJumps(l *loop, body *ast.Func) {
	caught := t.call("catch_jump", body)
	if l.label != "" {
		caught.Args = append(caught.Args, t.str(l.label))
	}
	t.do(t.when(t.binary(caught, ast.Eq, t.str("break")), func() { t.do(&ast.Branch{Range: t.at}) }))
}

func (t *translator) labelOf(l *loop) *ast.Ident {
	if !l.isNamed {
		return nil
	}
	return t.ident(l.ishLabel)
}

func (t *translator) emitWhile(l *loop, condition ast.Expr, body *ast.Block) {
	t.emit(&ast.While{Range: t.at, Label: t.labelOf(l), Cond: condition, Body: body})
}

// emitFor steps through the items itself if the body uses their enumerator, $foreach or $switch.
func (t *translator) emitFor(l *loop, name string, items ast.Expr, body *ast.Block, enumerator *binding) {
	if len(enumerator.uses) == 0 {
		t.emit(&ast.For{Range: t.at, Label: t.labelOf(l), Pattern: t.ident(name), Items: items, Body: body})
		return
	}
	method := func(x ast.Expr, name string) ast.Expr { return &ast.Call{Range: t.at, Fn: t.field(x, name)} }
	own := t.let(enumerator.name, method(t.array(&ast.Spread{Range: t.at, X: items}), "GetEnumerator"), true)
	current := &ast.Let{Range: t.at, Mut: true, Pattern: t.ident(name), Value: t.field(own(), "Current")}
	body.Stmts = slices.Insert(body.Stmts, 0, ast.Stmt(current))
	t.emitWhile(l, method(own(), "MoveNext"), body)
}

func (t *translator) while(s *psparse.While) {
	if !s.Do {
		condition := t.value(s.Cond)
		l, body := t.loopBody(s.Label, s.Body, func() { t.statements(s.Body) })
		t.emitWhile(l, condition, body)
		return
	}
	first := t.let("first", t.bool(true), true)
	l, body := t.loopBody(s.Label, s.Body, func() {
		t.assign(first(), ast.NoOp, t.bool(false))
		t.statements(s.Body)
	})
	condition := t.value(s.Cond)
	if s.Until {
		condition = t.unary(ast.Not, condition)
	}
	t.emitWhile(l, t.binary(first(), ast.Or, condition), body)
}

// counting lowers for (init; condition; step).
func (t *translator) counting(s *psparse.For) {
	t.clause(s.Init)
	var condition ast.Expr = t.bool(true)
	if s.Cond != nil {
		condition = t.value(s.Cond)
	}
	l, body := t.loopBody(s.Label, s.Body, func() { t.statements(s.Body) })
	step := func() []ast.Stmt { return t.gather(func() { t.clause(s.Step) }).Stmts }
	const short = 40
	switch {
	case s.Step == nil:
	case len(l.continues) == 0 || s.Step.Range().End-s.Step.Range().Start < short && all(l.continues, func(e exit) bool { return !e.inTry }):
		for _, e := range l.continues {
			e.precede(step()...)
		}
		body.Stmts = append(body.Stmts, step()...)
	default:
		started, test := t.let("started", t.bool(false), true), condition
		condition = t.sequence(func() ast.Expr {
			t.do(t.when(started(), func() { t.emit(step()...) }))
			t.assign(started(), ast.NoOp, t.bool(true))
			return test
		})
	}
	t.emitWhile(l, condition, body)
}

// clause lowers the first or the last part of a for's header, whose value is not output. It may be nil.
func (t *translator) clause(s psparse.Stmt) {
	switch {
	case s == nil:
	case is[*psparse.Assign](s) || isIncrement(s):
		t.statement(s)
	default:
		t.discard(t.value(s))
	}
}

func (t *translator) forEach(s *psparse.ForEach) {
	items, name, enumerator := t.value(s.Items), t.temporary("each"), &binding{name: t.temporary("foreach")}
	v := t.lifted(s.Variable)
	isOwn := v != nil && v.isBoundByLoops()
	if isOwn {
		name = v.ishName
	}
	l, body := t.loopBody(s.Label, s.Body, func() {
		if t.forEachItems = enumerator; !isOwn {
			t.store(s.Variable, "=", t.ident(name))
		}
		t.statements(s.Body)
	})
	t.emitFor(l, name, items, body, enumerator)
}
