package pwsh

import (
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

func (t *translator) assignment(s *psparse.Assign) {
	t.hoistAssignment(s.Value)
	if s.Op == "??=" { // the value is not computed unless it is needed
		place := t.stable(s.Target)
		t.do(t.when(t.binary(t.null(), ast.Eq, t.value(place)), func() { t.store(place, "=", t.value(s.Value)) }))
		return
	}
	x := t.value(s.Value)
	if s.Op == "=" && !isLiteral(x) && contains(s.Target, assigns) { // the value comes first
		x = t.let("value", x, false)()
	}
	t.store(s.Target, s.Op, x)
}

// assigned lowers an assignment whose value is used, and gives what reads that.
func (t *translator) assigned(s *psparse.Assign) func() ast.Expr {
	if v, ok := s.Target.(*psparse.Variable); ok && v.Scope != "env" && !isNamed(v, "null") || s.Op != "=" {
		again := *s
		again.Target = t.stable(s.Target)
		t.assignment(&again)
		return func() ast.Expr { return t.value(again.Target) }
	}
	t.hoistAssignment(s.Value)
	value := t.let("value", t.value(s.Value), false)
	t.store(s.Target, "=", value())
	if cast, ok := s.Target.(*psparse.Cast); ok {
		return func() ast.Expr { return t.value(cast.Operand) }
	}
	return value
}

// hoistAssignment makes a statement of an assignment within s, if nothing in s is computed before it.
func (t *translator) hoistAssignment(s psparse.Stmt) {
	switch s := s.(type) {
	case *psparse.Assign:
		defer t.enter(s)()
		t.hoisted[s] = t.assigned(s)
	case *psparse.Paren:
		t.hoistAssignment(s.Body)
	case *psparse.Unary:
		t.hoistAssignment(s.Operand)
	case *psparse.Binary:
		if isConstant(s.Left) && s.Op != "and" && s.Op != "or" && s.Op != "??" {
			t.hoistAssignment(s.Right)
		} else {
			t.hoistAssignment(s.Left)
		}
	}
}

// stable computes the parts of a target, and gives one that can be lowered again without computing them twice.
func (t *translator) stable(target psparse.Expr) psparse.Expr {
	once := func(base string, x psparse.Expr) psparse.Expr {
		if isConstant(x) || is[*psparse.Variable](x) || is[*psparse.TypeLiteral](x) {
			return x
		}
		standIn := &psparse.Paren{Span: psparse.Span(x.Range())}
		t.hoisted[standIn] = t.let(base, t.expr(x), false)
		return standIn
	}
	switch n := target.(type) {
	case *psparse.Member:
		return &psparse.Member{Span: n.Span, Target: once("owner", n.Target), Name: once("key", n.Name), Static: n.Static}
	case *psparse.Index:
		return &psparse.Index{Span: n.Span, Target: once("owner", n.Target), Key: once("key", n.Key)}
	}
	return target
}

// step lowers ++ or --, which refuses the text that += would add to.
func (t *translator) step(target psparse.Expr, op string) {
	if v, ok := target.(*psparse.Variable); ok && (v.Scope == "env" || t.name(v.Name).holdsText) {
		t.store(v, "=", t.call("step", t.variable(v), t.str(op)))
	} else {
		t.store(target, op[:1]+"=", t.int(1))
	}
}

// incremented lowers ++ or -- whose value is used.
func (t *translator) incremented(u *psparse.Unary) ast.Expr {
	return t.sequence(func() ast.Expr {
		place := t.stable(u.Operand)
		if !u.Postfix {
			t.step(place, u.Op)
			return t.expr(place)
		}
		old := t.let("old", t.binary(t.expr(place), ast.Coalesce, t.int(0)), false)
		t.step(place, u.Op)
		return old()
	})
}

// store assigns x to a target, with an operator such as "=" or "+=".
func (t *translator) store(target psparse.Stmt, op string, x ast.Expr) {
	t.storeWithin(nil, target, strings.TrimSuffix(op, "="), x)
}

// storeWithin has gathered the types and attributes that stand before the target. op is "" for a plain assignment.
func (t *translator) storeWithin(rules []*psparse.Attribute, target psparse.Stmt, op string, x ast.Expr) {
	switch n := target.(type) {
	case *psparse.Paren:
		t.storeWithin(rules, n.Body, op, x)
	case *psparse.Cast:
		t.storeWithin(append(rules, &psparse.Attribute{Span: n.Type.Span, Type: n.Type, IsType: true}), n.Operand, op, x)
	case *psparse.Attributed:
		t.storeWithin(append(rules, n.Attribute), n.Operand, op, x)
	case *psparse.Variable:
		t.storeVariable(rules, n, op, x)
	case *psparse.Array:
		if list, ok := x.(*ast.Array); !ok || len(list.Items) != len(n.Items) || !all(list.Items, isNoSpread) {
			x = t.call("unpack", x, t.int(len(n.Items)))
		}
		values := t.let("values", x, false)
		for i, item := range n.Items {
			if is[*psparse.Array](withoutParens(item)) { // its own temporary must not hide this one
				t.do(t.when(t.bool(true), func() { t.storeWithin(nil, item, op, t.index(values(), t.int(i))) }))
			} else {
				t.storeWithin(nil, item, op, t.index(values(), t.int(i)))
			}
		}
	default:
		for _, rule := range rules {
			x = t.call("cast", t.str(t.typeName(rule.Type)), x)
		}
		t.storeIn(target, op, x)
	}
}

func isNoSpread(x ast.Expr) bool {
	_, spreads := x.(*ast.Spread)
	return !spreads
}

func withoutParens(s psparse.Stmt) psparse.Stmt {
	if paren, ok := s.(*psparse.Paren); ok {
		return withoutParens(paren.Body)
	}
	return s
}

// storeIn assigns a property or an element.
func (t *translator) storeIn(target psparse.Stmt, op string, x ast.Expr) {
	var operator ast.Expr
	if op != "" {
		operator = t.str(op)
	}
	switch n := target.(type) {
	case *psparse.Index:
		if entry := entryOf(n); entry != nil {
			t.storeIn(entry, op, x)
		} else if subject, key := t.expr(n.Target), t.expr(n.Key); op != "%" && isPath(subject) {
			t.assign(t.index(subject, key), operatorFor(op), x)
		} else {
			t.do(t.call("put_index", subject, key, x, operator))
		}
	case *psparse.Member:
		if n.Static {
			t.do(t.call("put_static", t.staticOwner(n), t.expr(n.Name), x, operator))
		} else if subject, name := t.expr(n.Target), plainName(n); op != "%" && name != "" && isPath(subject) {
			t.assign(t.field(subject, name), operatorFor(op), x)
		} else {
			t.do(t.call("put", subject, t.expr(n.Name), x, operator))
		}
	}
}

// isPath reports whether ish can assign to a part of x.
func isPath(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.Field:
		return !x.Optional && isPath(x.X)
	case *ast.Index:
		return isPath(x.X)
	case *ast.Ident:
		return true
	}
	return calleeOf(x) == "var"
}

func (t *translator) storeVariable(rules []*psparse.Attribute, n *psparse.Variable, op string, x ast.Expr) {
	v, bound := t.lifted(n), t.binding(n)
	if op != "" && (op == "%" || v == nil && bound == nil || v != nil && v.typeName != "") {
		op, x = "", t.binary(t.variable(n), operatorFor(op), x)
	}
	switch {
	case isNamed(n, "null"):
		t.discard(x)
	case bound != nil:
		t.assign(t.use(bound), operatorFor(op), x)
	case v != nil:
		for _, rule := range rules {
			t.typeName(rule.Type)
		}
		t.assignLifted(v, operatorFor(op), t.converted("typed", v.typeName, x))
	case len(rules) == 0:
		t.do(t.call("set", t.str(qualifiedName(n)), x))
	case len(rules) == 1 && rules[0].IsType:
		t.do(t.call("declare", t.str(qualifiedName(n)), t.str(t.typeName(rules[0].Type)), x))
	default:
		t.do(t.call("declare", t.str(qualifiedName(n)), t.record(t.attributes(rules)...), x))
	}
}

// converted has a member convert x to a type, if there is one and x is not sure to have it.
func (t *translator) converted(member, typeName string, x ast.Expr) ast.Expr {
	own := ""
	switch x := x.(type) {
	case *ast.String, *ast.Template:
		own = "string"
	case *ast.Bool:
		own = "bool"
	case *ast.Float:
		own = "double"
	case *ast.Record:
		own = "hashtable"
	case *ast.Int:
		if x.Value == int64(int32(x.Value)) {
			own = "int"
		}
	}
	if typeName == "" || fold(typeName) == own {
		return x
	}
	return t.call(member, t.str(t.qualify(typeName)), x)
}

func (t *translator) assignLifted(v *variable, op ast.Op, x ast.Expr) {
	t.assignments++
	t.assign(t.occurrence(v), op, x)
}

func (t *translator) occurrence(v *variable) *ast.Ident {
	name := t.ident(v.ishName)
	if !v.isBoundByLoops() && (!v.isParam || v.scope == t.top) {
		t.occurrences[name] = v
	}
	return name
}

// lifted gives the variable that a node stands for, or nil if the run time has it.
func (t *translator) lifted(n *psparse.Variable) *variable {
	if v := t.uses[n]; v != nil && v.isLifted {
		return v
	}
	return nil
}

func (t *translator) binding(n *psparse.Variable) *binding {
	switch {
	case isNamed(n, "_"), isNamed(n, "psitem"):
		return t.item
	case isNamed(n, "this"):
		return t.this
	case isNamed(n, "foreach"):
		return t.forEachItems
	case isNamed(n, "switch"):
		return t.switchItems
	}
	return nil
}

func (t *translator) variable(n *psparse.Variable) ast.Expr {
	if v := t.lifted(n); v != nil {
		return t.occurrence(v)
	}
	if b := t.binding(n); b != nil {
		return t.use(b)
	}
	switch {
	case isNamed(n, "null"):
		return t.null()
	case isNamed(n, "true"), isNamed(n, "false"):
		return t.bool(isNamed(n, "true"))
	case t.readsOwn(n):
		return t.call("var", t.str("local:"+n.Name))
	}
	return t.call("var", t.str(qualifiedName(n)))
}
