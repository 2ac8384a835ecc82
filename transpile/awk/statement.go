package awk

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/awkparse"
	"github.com/ish-lang/ish/internal/diag"
)

// A breakable is a loop or a switch that is being lowered.
type breakable struct {
	label    *ast.Ident // nil until a continue in a switch needs one
	endTurn  func()     // adds what comes between one turn and the next, if anything
	isSwitch bool
}

func (t *translator) statement(stmt awkparse.Stmt) {
	if stmt == nil {
		return
	}
	defer t.leave(t.enter(stmt))
	switch s := stmt.(type) {
	case *awkparse.Block:
		for _, inner := range s.Stmts {
			t.statement(inner)
		}
	case *awkparse.Print:
		t.print(s)
	case *awkparse.If:
		t.do(t.ifStatement(s))
	case *awkparse.Loop:
		t.loop(s)
	case *awkparse.ForIn:
		t.forIn(s)
	case *awkparse.Switch:
		t.switchStatement(s)
	case *awkparse.Delete:
		if element, ok := s.Target.(*awkparse.Element); ok {
			t.do(t.call("delete", t.array(element.Array), t.key(element.Keys)))
		} else {
			t.do(t.call("clear", t.array(s.Target)))
		}
	case *awkparse.Jump:
		t.jump(s)
	case *awkparse.Assign:
		t.do(t.change(s))
	default:
		x, _ := t.expr(s)
		t.do(x)
	}
}

func (t *translator) print(s *awkparse.Print) {
	member, args := "print", t.values(s.Args)
	if s.Formatted {
		member = "printf"
	}
	if s.To != nil {
		opener := map[string]string{">": "to_file", ">>": "to_end", "|": "to_command"}[s.Redirect]
		member, args = member+"_to", slices.Insert(args, 0, ast.Expr(t.call(opener, t.value(s.To))))
	}
	t.do(t.call(member, args...))
}

func (t *translator) ifStatement(s *awkparse.If) *ast.If {
	result := t.when(t.condition(s.Cond), func() { t.statement(s.Then) })
	if chained, ok := s.Else.(*awkparse.If); ok {
		result.Else = t.ifStatement(chained)
	} else if s.Else != nil {
		result.Else = t.gather(func() { t.statement(s.Else) })
	}
	return result
}

func (t *translator) within(b *breakable, lower func()) *ast.Block {
	t.enclosing = append(t.enclosing, b)
	body := t.gather(lower)
	t.enclosing = t.enclosing[:len(t.enclosing)-1]
	return body
}

func (t *translator) breakOut() { t.do(&ast.Branch{Range: t.at}) }

func (t *translator) loop(s *awkparse.Loop) {
	t.statement(s.Init)
	b, cond := &breakable{endTurn: func() { t.statement(s.Post) }}, t.bool(true)
	if s.BodyFirst {
		b.endTurn = func() {
			t.do(t.when(t.not(t.condition(s.Cond)), func() { t.do(&ast.Branch{Range: t.at, Label: b.label}) }))
		}
	} else if s.Cond != nil {
		cond = t.condition(s.Cond)
	}
	body := t.within(b, func() {
		t.statement(s.Body)
		b.endTurn()
	})
	t.emit(&ast.While{Range: t.at, Label: b.label, Cond: cond, Body: body})
}

func (t *translator) forIn(s *awkparse.ForIn) {
	b, key := new(breakable), t.fresh("key")
	body := t.within(b, func() {
		t.do(t.place(s.Key).set(t.ident(key)))
		t.statement(s.Body)
	})
	t.emit(&ast.For{Range: t.at, Label: b.label, Pattern: t.ident(key), Items: t.call("keys", t.array(s.Array)), Body: body})
}

// switchStatement finds the number of the first case that fits, and runs the cases from there on in a loop of one turn.
func (t *translator) switchStatement(s *awkparse.Switch) {
	subject := t.bind("subject", t.value(s.Subject))
	fallback := slices.IndexFunc(s.Cases, func(c awkparse.Case) bool { return c.Value == nil })
	if fallback < 0 {
		fallback = len(s.Cases)
	}
	choice := t.int(fallback)
	for i, c := range slices.Backward(s.Cases) {
		if regex, ok := c.Value.(*awkparse.Regex); ok {
			choice = t.choose(t.call("matches", subject(), t.str(regex.Text)), t.int(i), choice)
		} else if c.Value != nil {
			choice = t.choose(t.call("eq", subject(), t.value(c.Value)), t.int(i), choice)
		}
	}
	first := t.bind("first_case", choice)
	t.emit(&ast.While{Range: t.at, Cond: t.bool(true), Body: t.within(&breakable{isSwitch: true}, func() {
		for i, c := range s.Cases {
			if len(c.Body.Stmts) > 0 {
				t.do(t.when(t.binary(first(), ast.Le, t.int(i)), func() { t.statement(c.Body) }))
			}
		}
		t.breakOut()
	})})
}

func (t *translator) jump(s *awkparse.Jump) {
	inRule := t.function == nil
	switch {
	case s.Word == "break" && len(t.enclosing) > 0:
		t.breakOut()
	case s.Word == "continue" && slices.ContainsFunc(t.enclosing, func(b *breakable) bool { return !b.isSwitch }):
		t.continueLoop()
	case s.Word == "return" && !inRule:
		t.do(&ast.Return{Range: t.at, X: t.value(s.Value)})
	case s.Word == "exit":
		t.do(t.call("exit", t.value(s.Value)))
	case s.Word == "next" && inRule && t.special == "":
		t.do(&ast.Return{Range: t.at})
	case s.Word == "next" && !inRule, s.Word == "nextfile" && (!inRule || t.special == "" || t.special == "BEGINFILE"):
		t.do(t.call(s.Word))
	default:
		t.fail(s, diag.Parse, "`%s' is not allowed here", s.Word)
	}
}

func (t *translator) continueLoop() {
	i := len(t.enclosing) - 1
	for t.enclosing[i].isSwitch {
		i--
	}
	loop := t.enclosing[i]
	if loop.label == nil && i < len(t.enclosing)-1 {
		loop.label = t.ident(t.fresh("loop"))
	}
	if loop.endTurn != nil {
		loop.endTurn()
	}
	t.do(&ast.Branch{Range: t.at, Continue: true, Label: loop.label})
}
