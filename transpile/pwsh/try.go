package pwsh

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

func (t *translator) attempt(s *psparse.Try) {
	try := &ast.Try{Range: t.at}
	try.Body = t.gather(func() {
		t.inTry, t.guarded = true, t.guarded || len(s.Catches) > 0
		t.statements(s.Body)
	})
	if len(s.Catches) > 0 {
		failure := &binding{name: t.temporary("e")}
		try.Catch = t.gather(func() {
			t.item, t.handled, t.inTry, t.guarded = failure, failure, true, true
			t.catches(s.Catches)
		})
		if len(failure.uses) > 0 {
			try.Error = t.ident(failure.name)
		}
	}
	if s.Finally != nil {
		try.Finally = t.block(s.Finally)
	}
	t.do(try)
}

// catches lowers the clauses as one, which tries their types in order.
func (t *translator) catches(clauses []*psparse.Catch) {
	var links []*ast.If
	otherwise := func() { t.do(t.call("rethrow", t.use(t.handled))) }
	for _, c := range innermostFirst(clauses) {
		handle := func() { t.isTypedCatch = len(c.Types) > 0; t.handler(c.Body) }
		if len(c.Types) == 0 {
			otherwise = handle
			break
		}
		takes := t.call("catches", t.use(t.handled))
		for _, name := range c.Types {
			takes.Args = append(takes.Args, t.str(t.typeName(name)))
		}
		links = append(links, t.when(takes, handle))
	}
	if len(links) == 0 {
		otherwise()
		return
	}
	t.do(linked(links, t.gather(otherwise)))
}

// innermostFirst lets the clauses for an exception go before those for what PowerShell wraps it in.
func innermostFirst(clauses []*psparse.Catch) []*psparse.Catch {
	rank := func(c *psparse.Catch) int {
		if len(c.Types) == 0 {
			return 2
		}
		switch name := fold(c.Types[0].Name); name[strings.LastIndexByte(name, '.')+1:] {
		case "exception", "systemexception":
			return 2
		case "runtimeexception", "methodexception", "methodinvocationexception":
			return 1
		}
		return 0
	}
	return slices.SortedStableFunc(slices.Values(clauses), func(a, b *psparse.Catch) int { return rank(a) - rank(b) })
}

func (t *translator) handler(body *psparse.Block) {
	if t.sharesItem(body) {
		t.withItem(t.use(t.handled), func() { t.statements(body) })
	} else {
		t.statements(body)
	}
}

// trap gives the arguments of pwsh.trap that stand for a trap.
func (t *translator) trap(s *psparse.Trap) (args []ast.Expr) {
	defer t.enter(s)()
	if s.Type != nil {
		args = append(args, t.str(t.typeName(s.Type)))
	}
	return append(args, t.lambda(s.Body, func() {
		t.loops, t.guarded = nil, true
		t.item = &binding{name: t.temporary("e")}
		t.handled = t.item
	}))
}

// trapped lowers a statement of a block that has traps. After one has run, the script goes on with the next statement.
func (t *translator) trapped(s psparse.Stmt, traps ast.Expr) {
	defer t.enter(s)()
	body := t.gather(func() {
		t.inTry, t.guarded = true, true
		t.statement(s)
	})
	failure := t.temporary("e")
	handle := t.call("trap", t.ident(failure), &ast.Spread{Range: t.at, X: traps})
	t.do(&ast.Try{Range: t.at, Body: body, Error: t.ident(failure), Catch: t.giving(handle)})
}
