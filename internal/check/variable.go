package check

import (
	"cmp"
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
)

// A variable is what is known of a binding.
type variable struct {
	current *Type
	readIn  *resolve.Module // the last that read it, in the second walk

	// The first walk gathers the rest.
	set    *Type       // all that it is given whole
	added  *Type       // what updates in place bring, which leave a String a String, a Record a Record and so on
	names  []*variable // the functions that its body names
	caught bool        // it is a function that a try block leads to
}

func (c *checker) variable(b *resolve.Binding) *variable {
	v := c.bindings[b]
	if v == nil {
		v = &variable{current: written(b.Kinds), set: never, added: never}
		if b.Builtin != nil {
			v.current = c.builtinValue(b.Builtin)
		} else if b.Kind == resolve.BuiltinName || b.Kind == resolve.ImportedModule {
			v.current = ofKinds(records)
		}
		c.bindings[b] = v
	}
	return v
}

// written gives the type for a written one, whose kinds are 0 if there is none.
func written(kinds value.Kinds) *Type { return ofKinds(cmp.Or(kinds, value.AnyKind)) }

// settle turns what the first walk gathered into what the second may assume.
func (c *checker) settle() {
	var pending []*variable
	for b, v := range c.bindings {
		if b.Assigned && b.Mutable && v.set != never {
			kinds := v.set.kinds
			if v.set.may(ints) {
				kinds |= floats
			}
			all := union(v.set, v.added.only(kinds))
			v.current = all.only(written(b.Kinds).kinds).testedIf(all.is(nulls))
		}
		if v.caught {
			pending = append(pending, v.names...)
		}
	}
	for i := 0; i < len(pending); i++ {
		if v := pending[i]; !v.caught {
			v.caught, pending = true, append(pending, v.names...)
		}
	}
}

// define gives a new name its first value.
func (c *checker) define(name *ast.Ident, t *Type) {
	b := c.Names[name]
	if b == nil {
		return
	}
	v := c.variable(b)
	switch {
	case !b.Assigned || !b.Mutable:
		v.current = t.testedIf(t.is(nulls)) // a null is a setting that is turned off
	case !c.reporting:
		v.set = union(v.set, t)
	}
	if c.reporting {
		c.exprs[name] = v.current
		c.scope.add(name.Name, b)
	}
}

// read gives the type of a name, a row or a module's member.
func (c *checker) read(at ast.Expr, b *resolve.Binding) *Type {
	switch {
	case b == nil:
		return anything
	case b.Kind == resolve.MissingMember:
		c.fail(at.(*ast.Field).Name, diag.NoMember(b.Module.Name, b.Name, c.MembersOf(b.Module)))
		return anything
	}
	v := c.variable(b)
	switch {
	case c.reporting:
		v.readIn = c.module
	case b.Function == nil && v.current.fn == nil:
	case c.guard != unguarded:
		v.caught = true
	case c.frame.owner != nil:
		c.frame.owner.names = append(c.frame.owner.names, v)
	}
	return v.current
}

// test notes that the program asks what the value at a path is, or what it holds.
func (c *checker) test(path ast.Expr) {
	if v := c.bindings[c.root(path)]; v != nil {
		v.current = v.current.testedIf(true)
	}
}

// testTag notes a test of a field's value, which may tell one shape of Record from another.
func (c *checker) testTag(expr ast.Expr) {
	if field, ok := expr.(*ast.Field); ok && c.reporting && !c.TypeOf(field.X).fixed {
		c.test(field)
	}
}

// root gives the binding that a path of fields and indexes starts from, or nil.
func (c *checker) root(path ast.Expr) *resolve.Binding {
	const longest = 16 // keeps a long chain of ?. linear
	for range longest {
		if b := c.Names[path]; b != nil {
			return b
		}
		switch e := path.(type) {
		case *ast.Field:
			path = e.X
		case *ast.Index:
			path = e.X
		default:
			return nil
		}
	}
	return nil
}

func (c *checker) let(let *ast.Let) {
	var t *Type
	if lambda, ok := let.Value.(*ast.Func); ok && c.Names[let.Pattern] != nil {
		t = c.namedFunction(c.Names[let.Pattern], lambda)
	} else {
		t = c.expr(let.Value, used)
	}
	if let.Type != nil {
		name := "the value"
		if ident, ok := let.Pattern.(*ast.Ident); ok {
			name = ident.Name
		}
		t = c.expect(let.Value, t, resolve.KindsOf(let.Type), name)
	}
	c.pattern(let.Pattern, t, true)
	if record, ok := let.Pattern.(*ast.RecordPattern); ok && record.Rest != nil && record.Rest.Name != nil {
		c.locals = append(c.locals, record.Rest.Name) // the other names may be there to leave fields out
	} else if c.reporting && !let.Pub {
		c.locals = append(c.locals, resolve.PatternNames(let.Pattern)...)
	}
}

// expect holds a value to a written type, whose kinds are 0 if there is none.
func (c *checker) expect(at ast.Node, t *Type, kinds value.Kinds, what string) *Type {
	if kinds == 0 {
		return t
	}
	if t.cannot(kinds) {
		c.fail(at, mismatch(what, kinds.String(), t))
		return ofKinds(kinds)
	}
	return t.only(kinds)
}

func mismatch(what, want string, got *Type) *diag.Error {
	return diag.New(diag.BadArg, "%s must be %s, not %s", what, want, got.brief())
}

// pattern binds names to the parts of a value. mustFit is false where another pattern may fit instead.
func (c *checker) pattern(pattern ast.Pattern, t *Type, mustFit bool) {
	switch p := pattern.(type) {
	case *ast.Ident:
		c.define(p, t)
	case *ast.ArrayPattern:
		if mustFit {
			t = c.expect(p, t, arrays, "the value for this pattern")
		}
		for _, item := range p.Items {
			if _, rest := item.(*ast.RestPattern); rest {
				c.pattern(item, t.only(arrays), mustFit)
			} else {
				c.pattern(item, t.items(), mustFit)
			}
		}
	case *ast.RecordPattern:
		if mustFit {
			t = c.expect(p, t, records, "the value for this pattern")
		}
		for _, field := range p.Fields {
			if mustFit && t.lacks(field.Key.Value) {
				c.noField(field.Key, t, field.Key.Value)
			}
			c.pattern(field.Value, t.field(field.Key.Value), mustFit)
		}
		if p.Rest != nil {
			c.pattern(p.Rest, ofKinds(records), mustFit)
		}
	case *ast.RestPattern:
		if p.Name != nil {
			c.define(p.Name, t)
		}
	case *ast.OrPattern:
		for _, name := range resolve.PatternNames(p) {
			c.define(name, anything)
		}
	}
}

func (c *checker) assign(assign *ast.Assign) {
	root, steps := resolve.SplitPlace(assign.Target)
	for _, step := range steps {
		if index, ok := step.(*ast.Index); ok {
			c.expr(index.Key, used)
		}
	}
	t, b := c.expr(assign.Value, used), c.Names[root]
	if b == nil {
		return
	}
	if b.DeclaredBy == assign {
		c.define(root, t)
		c.locals = append(c.locals, root)
		return
	}
	if b.Captured || b.Global != 0 {
		c.effects++
	}
	v := c.variable(b)
	if !c.reporting {
		c.gather(v, assign, steps, t)
		return
	}
	place := v.current
	c.exprs[root] = place
	for _, step := range steps {
		place = c.placeIn(place, step)
		c.exprs[step] = place
	}
	if assign.Op != ast.NoOp {
		t = c.operate(assign, assign.Op, place, t)
	}
	if len(steps) == 0 {
		c.expect(assign.Value, t, b.Kinds, b.Name)
	}
}

// placeIn takes one step of an assignment's target, which need not be there yet.
func (c *checker) placeIn(container *Type, step ast.Expr) *Type {
	field, isField := step.(*ast.Field)
	switch {
	case isField && container.cannot(records):
		c.fail(step, diag.New(diag.BadArg, "cannot set the field %s of %s", field.Name.Name, container.brief()))
	case isField:
		return container.field(field.Name.Name)
	case container.cannot(arrays | records):
		c.fail(step, diag.New(diag.BadArg, "cannot set an item of %s", container.brief()))
	case container.is(arrays):
		return container.items()
	}
	return anything
}

// gather notes what an assignment, whose right side has the type t, may put in a variable.
func (c *checker) gather(v *variable, assign *ast.Assign, steps []ast.Expr, t *Type) {
	op := assign.Op
	if sum, ok := assign.Value.(*ast.Binary); ok && op == ast.NoOp && c.Names[sum.X] != nil &&
		c.Names[sum.X] == c.Names[assign.Target] && (sum.Op == ast.Add || sum.Op == ast.Sub) {
		op, t = sum.Op, c.frame.lastOperand
	}
	inPlace := op != ast.NoOp
	switch {
	case resolve.SelfSlice(assign) != nil:
		return
	case op == ast.Div:
		t = floatType
	case op == ast.Mul && !t.is(value.Numbers):
		t, inPlace = anything, false
	}
	for _, step := range slices.Backward(steps) {
		if field, ok := step.(*ast.Field); ok {
			t = recordOf([]Field{{field.Name.Name, t}}, true)
		} else {
			t = union(arrayOf(t), ofKinds(records))
		}
	}
	if inPlace || len(steps) > 0 {
		v.added = union(v.added, t)
	} else {
		v.set = union(v.set, t)
	}
}

// names are the bindings in scope, which the resolver does not keep.
type names struct {
	byName map[string]*resolve.Binding
	undo   []hidden
}

type hidden struct {
	name    string
	binding *resolve.Binding
}

func (n *names) add(name string, b *resolve.Binding) {
	if n.byName == nil {
		n.byName = map[string]*resolve.Binding{}
	}
	n.undo = append(n.undo, hidden{name, n.byName[name]})
	n.byName[name] = b
}

func (n *names) mark() int { return len(n.undo) }

// restore ends the scope of what was added since the mark.
func (n *names) restore(mark int) {
	for _, h := range slices.Backward(n.undo[mark:]) {
		n.byName[h.name] = h.binding
	}
	n.undo = n.undo[:mark]
}
