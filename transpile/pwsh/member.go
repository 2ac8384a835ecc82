package pwsh

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// plainName gives the name of a member if ish can write it after a dot, or else "".
func plainName(m *psparse.Member) string {
	if name, _ := constantText(m.Name); isIdentifier(name) {
		return name
	}
	return ""
}

func (t *translator) property(m *psparse.Member) ast.Expr {
	if m.Static {
		return t.call("get_static", t.staticOwner(m), t.expr(m.Name))
	}
	if plainName(m) != "" {
		return t.dotted(m)
	}
	return t.unlessNull(m.Optional, t.expr(m.Target), func(subject ast.Expr) ast.Expr { return t.call("get", subject, t.expr(m.Name)) })
}

func (t *translator) dotted(m *psparse.Member) *ast.Field {
	field := t.field(t.expr(m.Target), plainName(m))
	field.Optional = m.Optional
	return field
}

func (t *translator) method(c *psparse.Call) ast.Expr {
	m := c.Method
	if len(c.TypeArgs) > 0 {
		return t.refuse(c, "a method with type arguments", "")
	}
	with := func(first ...ast.Expr) []ast.Expr { return append(first, mapped(c.Args, t.expr)...) }
	switch {
	case m.Static && fold(plainName(m)) == "new":
		return t.call("new", with(t.staticOwner(m))...)
	case m.Static:
		return t.call("static", with(t.staticOwner(m), t.expr(m.Name))...)
	case castOfThis(m.Target) != nil && plainName(m) != "":
		cast := castOfThis(m.Target)
		return t.call("call_base", with(t.expr(cast.Operand), t.str(t.typeName(cast.Type)), t.expr(m.Name))...)
	case plainName(m) != "":
		return &ast.Call{Range: t.at, Fn: t.dotted(m), Args: with()}
	}
	return t.unlessNull(m.Optional, t.expr(m.Target), func(subject ast.Expr) ast.Expr { return t.call("call", with(subject, t.expr(m.Name))...) })
}

// castOfThis gives the cast in ([Base]$this), by which a method reaches the one that it overrides, or nil.
func castOfThis(target psparse.Stmt) *psparse.Cast {
	if cast, ok := withoutParens(target).(*psparse.Cast); ok {
		if v, ok := cast.Operand.(*psparse.Variable); ok && fold(v.Name) == "this" {
			return cast
		}
	}
	return nil
}

// unlessNull uses a subject, but gives null for a null one if the access is optional.
func (t *translator) unlessNull(optional bool, subject ast.Expr, use func(ast.Expr) ast.Expr) ast.Expr {
	if !optional {
		return use(subject)
	}
	name := t.temporary("found")
	return &ast.Match{Range: t.at, Subject: t.call("or_null", subject), Arms: []*ast.Arm{
		{Range: t.at, Pattern: t.null(), Body: t.null()},
		{Range: t.at, Pattern: t.ident(name), Body: use(t.ident(name))},
	}}
}

// staticOwner lowers what stands before ::.
func (t *translator) staticOwner(m *psparse.Member) ast.Expr {
	literal, ok := m.Target.(*psparse.TypeLiteral)
	if !ok {
		return t.expr(m.Target)
	}
	owner := t.typeName(literal.Type)
	if name := plainName(m); name != "" && fold(name) != "new" && !t.mentionsOwnType(owner) && t.Catalog.CheckType(owner) == nil {
		t.lack(m, t.Catalog.CheckStatic(owner, name), ifReached)
	}
	return t.str(owner)
}
