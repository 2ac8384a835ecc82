package awk

import (
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/awkparse"
	"github.com/ish-lang/ish/internal/diag"
)

// A place is something to assign to, whose subscripts have been computed.
type place struct {
	get func() ast.Expr
	set func(ast.Expr) ast.Expr // gives what may stand as a statement, or as the body of a lambda
}

func (t *translator) variable(v *awkparse.Variable) (ast.Expr, kind) {
	if t.variables[v] != nil {
		return t.ident(t.spell(v.Name)), anyKind
	}
	if v.Name == "ENVIRON" {
		return t.call("environ"), anyKind
	}
	if v.Name == "NF" || v.Name == "NR" || v.Name == "FNR" {
		return t.call("var", t.str(v.Name)), numberKind
	}
	return t.call("var", t.str(v.Name)), anyKind
}

func (t *translator) fieldNumber(field *awkparse.Field) ast.Expr {
	if n, ok := field.Index.(*awkparse.Number); ok && n.Value < 1<<31 {
		return t.int(int(n.Value))
	}
	return t.value(field.Index)
}

// array lowers an expression that stands where an array does.
func (t *translator) array(source awkparse.Expr) ast.Expr {
	switch e := source.(type) {
	case *awkparse.Element:
		return t.call("subarray", t.array(e.Array), t.key(e.Keys))
	case *awkparse.Variable:
		if !awkparse.IsSpecialScalar(e.Name) {
			return t.value(e)
		}
	}
	t.fail(source, diag.BadArg, "attempt to use a scalar as an array")
	return t.null()
}

func (t *translator) key(parts []awkparse.Expr) ast.Expr {
	if len(parts) == 1 {
		return t.value(parts[0])
	}
	return t.call("key", t.values(parts)...)
}

// place adds what computes the subscripts of a target, so that it can be read and written at will.
func (t *translator) place(target awkparse.Expr) place {
	switch e := target.(type) {
	case *awkparse.Field:
		n := t.steady("number", t.fieldNumber(e))
		return place{
			func() ast.Expr { return t.call("field", n()) },
			func(x ast.Expr) ast.Expr { return t.call("set_field", n(), x) },
		}
	case *awkparse.Element:
		array, key := t.steady("array", t.array(e.Array)), t.steady("key", t.key(e.Keys))
		return place{
			func() ast.Expr { return t.call("get", array(), key()) },
			func(x ast.Expr) ast.Expr { return t.call("set", array(), key(), x) },
		}
	}
	v := target.(*awkparse.Variable)
	if awkparse.IsSpecialArray(v.Name) {
		t.fail(v, diag.BadArg, "attempt to use array `%s' in a scalar context", v.Name)
	}
	return place{
		func() ast.Expr { return t.value(v) },
		func(x ast.Expr) ast.Expr {
			if t.variables[v] == nil {
				return t.call("set_var", t.str(v.Name), x)
			}
			return t.assign(t.spell(v.Name), x)
		},
	}
}

// steady is bind, but makes no variable for a literal or a name.
func (t *translator) steady(base string, x ast.Expr) func() ast.Expr {
	switch e := x.(type) {
	case *ast.Ident:
		return func() ast.Expr { return t.ident(e.Name) }
	case *ast.Int:
		return func() ast.Expr { return new(*e) }
	case *ast.Float:
		return func() ast.Expr { return new(*e) }
	case *ast.String:
		return func() ast.Expr { return new(*e) }
	}
	return t.bind(base, x)
}

// setter gives a lambda that assigns its argument to a place.
func (t *translator) setter(p place) ast.Expr {
	text := t.fresh("text")
	return &ast.Func{Range: t.at, Params: []*ast.Param{t.param(text)}, Body: p.set(t.ident(text))}
}

// rightSide lowers what an assignment assigns or adds. gawk computes that before it looks at the target,
// so it is bound first if the order could matter.
func (t *translator) rightSide(a *awkparse.Assign) (right ast.Expr) {
	if a.Op == "" {
		right = t.value(a.Value)
	} else {
		right = t.number(a.Value)
	}
	_, isName := a.Target.(*awkparse.Variable)
	_, isLiteral := right.(*ast.Float)
	if isLiteral || isName && a.Op == "" || !t.nesting[a] {
		return right
	}
	return t.bind("right", right)()
}

// change gives the one expression that makes an assignment. If it is a call, its value is the target's new one.
func (t *translator) change(a *awkparse.Assign) ast.Expr {
	right := t.rightSide(a)
	if e, ok := a.Target.(*awkparse.Element); ok && (a.Op == "" || a.Op == "+") {
		return t.call(map[string]string{"": "set", "+": "add"}[a.Op], t.array(e.Array), t.key(e.Keys), right)
	}
	if e, ok := a.Target.(*awkparse.Field); ok && a.Op == "" {
		return t.call("set_field", t.fieldNumber(e), right)
	}
	p := t.place(a.Target)
	if a.Op != "" {
		right = t.arithmetic(t.call("num", p.get()), a.Op, right)
	}
	return p.set(right)
}

func (t *translator) assignedValue(a *awkparse.Assign) (ast.Expr, kind) {
	x := t.sequence(func() ast.Expr {
		if a.Postfix {
			p := t.place(a.Target)
			old := t.bind("old", t.call("num", p.get()))
			t.do(p.set(t.arithmetic(old(), a.Op, t.float(1))))
			return old()
		}
		change := t.change(a)
		if _, isCall := change.(*ast.Call); isCall {
			return change
		}
		t.do(change)
		return t.value(a.Target)
	})
	if a.Op == "" {
		return x, anyKind
	}
	return x, numberKind
}
