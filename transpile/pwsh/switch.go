package pwsh

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// switching lowers a switch as a loop, since it goes through the items of its subject.
func (t *translator) switching(s *psparse.Switch) {
	items := t.subject(s)
	item, enumerator := &binding{name: t.temporary("item")}, &binding{name: t.temporary("switch")}
	shared := t.sharesItem(s)
	loop := func() {
		l, body := t.loopBody(s.Label, s, func() {
			if t.item, t.switchItems, t.guarded = item, enumerator, true; shared {
				t.discard(t.call("swap_item", t.use(item)))
			}
			t.clauses(s)
		})
		t.emitFor(l, item.name, items, body, enumerator)
	}
	if shared {
		items = t.let("subject", items, false)()
		t.withItem(t.null(), loop)
	} else {
		loop()
	}
}

func (t *translator) subject(s *psparse.Switch) ast.Expr {
	x := t.value(s.Subject)
	if s.File {
		return t.call("get_content", x, t.record(field{"ErrorAction", t.str("Stop")}))
	}
	if _, isArray := x.(*ast.Array); isArray || calleeOf(x) == "range" || isScalar(x) {
		return x
	}
	return t.call("array", x) // null is an item here
}

// sharesItem reports whether code that is not in a node may read the $_ that the node sets.
func (t *translator) sharesItem(n psparse.Node) bool {
	return (t.readsItem || t.opaque.text != "") && contains(n, func(n psparse.Node) bool {
		block, isBlock := n.(*psparse.ScriptBlock)
		return isBlock && !t.roles[block].takesItem() || t.mayRunOtherCode(n)
	})
}

// withItem has the run time's $_ be x for some statements.
func (t *translator) withItem(x ast.Expr, lower func()) {
	outer := t.let("outer", t.call("swap_item", x), false)
	t.do(&ast.Try{Range: t.at, Body: t.gather(lower), Finally: t.gather(func() { t.discard(t.call("swap_item", outer())) })})
}

// clauses runs every clause that fits. Where no two can, they are one if.
func (t *translator) clauses(s *psparse.Switch) {
	switch {
	case len(s.Clauses) == 0 && s.Default != nil:
		t.statements(s.Default)
	case len(s.Clauses) > 0 && areExclusive(s):
		links := mapped(s.Clauses, func(c psparse.Clause) *ast.If { return t.when(t.fits(s, c.Cond), func() { t.statements(c.Body) }) })
		var otherwise *ast.Block
		if s.Default != nil {
			otherwise = t.block(s.Default)
		}
		t.do(linked(links, otherwise))
	case s.Default == nil:
		for _, c := range s.Clauses {
			t.remarksBefore(c.Cond.Range().Start)
			t.do(t.when(t.fits(s, c.Cond), func() { t.statements(c.Body) }))
		}
	default:
		matched := t.let("matched", t.bool(false), true)
		for _, c := range s.Clauses {
			t.remarksBefore(c.Cond.Range().Start)
			t.do(t.when(t.fits(s, c.Cond), func() {
				t.assign(matched(), ast.NoOp, t.bool(true))
				t.statements(c.Body)
			}))
		}
		t.do(t.when(t.unary(ast.Not, matched()), func() { t.statements(s.Default) }))
	}
}

// areExclusive reports whether at most one clause can run: they are different constants, or each ends in a jump.
func areExclusive(s *psparse.Switch) bool {
	seen := map[string]bool{}
	distinct := !s.Regex && !s.Wildcard && all(s.Clauses, func(c psparse.Clause) bool {
		text, ok := constantText(c.Cond)
		if n, isNumber := c.Cond.(*psparse.Number); isNumber {
			text, ok = n.Text, isCanonical(n)
		}
		isNew := !seen[fold(text)]
		seen[fold(text)] = true
		return ok && isNew
	})
	return distinct || all(s.Clauses, func(c psparse.Clause) bool {
		return len(c.Body.Stmts) > 0 && is[*psparse.Jump](c.Body.Stmts[len(c.Body.Stmts)-1])
	})
}

// fits gives the test of a clause.
func (t *translator) fits(s *psparse.Switch, condition psparse.Stmt) ast.Expr {
	defer t.enter(condition)()
	block, isBlock := condition.(*psparse.ScriptBlock)
	if isBlock && t.roles[block] == nested && isOutput(only(block.End)) && !contains(block, assigns) {
		return t.value(only(block.End))
	}
	var options []field
	for _, option := range []struct {
		name string
		isOn bool
	}{{"regex", s.Regex}, {"wildcard", s.Wildcard}, {"case_sensitive", s.CaseSensitive}} {
		if option.isOn {
			options = append(options, field{option.name, t.bool(true)})
		}
	}
	return t.call("fits", t.use(t.item), t.value(condition), t.optionalRecord(options))
}

func assigns(n psparse.Node) bool { return is[*psparse.Assign](n) || isIncrement(n) }
