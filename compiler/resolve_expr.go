package compiler

import (
	"cmp"
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

func (r *resolver) expr(expr ast.Expr) {
	switch e := expr.(type) {
	case *ast.Ident:
		r.name(e, false, diag.UnknownName)
	case *ast.Row:
		if r.row == nil {
			r.fail(e, diag.New(diag.Parse, "a field with nothing before it belongs in a pipeline stage").
				WithHint("write rows | where(.size > 0), or name the row: fn(row) => row.size"))
			return
		}
		r.use(e, r.row)
	case *ast.Field:
		r.field(e)
	case *ast.Func:
		r.function(r.newFunction(value.Anonymous, e), false)
	case *ast.Call:
		r.call(e, e.Fn, e.Args, nil)
	case *ast.Pipe:
		r.pipe(e)
	case *ast.Assign:
		r.assign(e)
	case *ast.Block:
		r.block(e)
	case *ast.Match:
		r.match(e)
	case *ast.Try:
		r.try(e)
	case *ast.Binary:
		if !r.shellLine(e) {
			r.children(e)
		}
	case *ast.Branch:
	default:
		r.children(e)
	}
}

func (r *resolver) children(node ast.Node) {
	ast.Children(node, func(child ast.Node) {
		if expr, ok := child.(ast.Expr); ok {
			r.expr(expr)
		} else {
			r.children(child)
		}
	})
}

// find looks a name up. What is declared below a function hides a builtin from it,
// unless the name is used as only the builtin could be.
func (r *resolver) find(name string, usedAsBuiltin bool) *binding {
	if b := r.lookup(name); b != nil {
		return b
	}
	builtin := r.lookupBuiltin(name)
	if builtin != nil && usedAsBuiltin {
		return builtin
	}
	return cmp.Or(r.lookupLater(name, false), builtin)
}

func (r *resolver) name(name *ast.Ident, usedAsBuiltin bool, ifUnknown diag.Code) {
	if b := r.find(name.Name, usedAsBuiltin); b != nil {
		r.use(name, b)
	} else {
		r.fail(name, r.unknown(name.Name, ifUnknown))
	}
}

// field binds a module's member now; any other field is looked up when the code runs.
func (r *resolver) field(field *ast.Field) {
	if x, ok := field.X.(*ast.Ident); ok {
		r.name(x, slices.Contains(r.Library.Members(x.Name), field.Name.Name), diag.UnknownName)
	} else {
		r.expr(field.X)
	}
	module, name := r.names[field.X], field.Name.Name
	if module == nil || r.memberNames(module) == nil {
		return
	}
	member := r.lookupBuiltin(module.name + "." + name)
	if module.kind == importedModule {
		member = memberOf(module, name)
	}
	if member == nil {
		member = &binding{name: name, kind: missingMember, module: module}
	}
	r.use(field, member)
}

func memberOf(module *binding, name string) *binding {
	if i := slices.IndexFunc(module.members, func(b *binding) bool { return b.name == name }); i >= 0 {
		return module.members[i]
	}
	return nil
}

func (r *resolver) memberNames(module *binding) []string { return memberNames(module, r.Library) }

// memberNames is nil unless b is a module.
func memberNames(b *binding, library *builtin.Library) []string {
	switch b.kind {
	case builtinName:
		return library.Members(b.name)
	case importedModule:
		names := []string{}
		for _, member := range b.members {
			names = append(names, member.name)
		}
		return names
	default:
		return nil
	}
}

func (r *resolver) pipe(pipe *ast.Pipe) {
	r.expr(pipe.X)
	each := &call{args: []ast.Expr{pipe.X}, broadcast: true}
	switch stage := pipe.Stage.(type) {
	case *ast.Command:
		r.expr(stage)
	case *ast.Call:
		r.call(pipe, stage.Fn, stage.Args, pipe.X)
	case *ast.Func:
		r.expr(stage)
		each.callee, r.calls[pipe] = stage, each
	default:
		if readsRow(stage) {
			each.callee, r.calls[pipe] = r.rowFunction(stage), each
		} else {
			r.call(pipe, stage, nil, pipe.X)
		}
	}
}

// call resolves a call or a stage. piped, which has been resolved, is nil for a call.
func (r *resolver) call(node, callee ast.Expr, args []ast.Expr, piped ast.Expr) {
	if name, ok := callee.(*ast.Ident); ok {
		r.name(name, true, diag.UnknownBuiltin)
	} else {
		r.expr(callee)
	}
	c := &call{piped: -1, spreads: hasSpread(args)}
	switch b := r.names[callee]; {
	case b != nil && b.kind == staticFunction:
		c.function = b.function
	case b != nil && b.builtin != nil && !b.builtin.Parsed().Constant:
		c.builtin = b.builtin
	default:
		c.callee = callee
	}
	for i, arg := range args {
		mayReadRow := piped != nil || r.row == nil && c.builtin != nil && takesFunction(c.builtin.Parsed().Param(i))
		if mayReadRow && !isSpread(arg) && readsRow(arg) {
			arg = r.rowFunction(arg)
		} else {
			r.expr(arg)
		}
		c.args = append(c.args, arg)
	}
	if piped != nil {
		c.piped = 0
		if c.builtin != nil {
			c.builtin = c.builtin.AsStage()
			c.piped = min(c.builtin.Parsed().Piped, len(args))
		}
		c.args = slices.Insert(c.args, c.piped, piped)
	}
	r.calls[node] = c
}

// takesFunction reports whether a builtin calls what it gets for this parameter.
func takesFunction(param *builtin.Param) bool {
	return param != nil && param.Type.NamesFunction()
}

// readsRow reports whether expr has a leading dot that no lambda or stage inside it claims.
func readsRow(expr ast.Node) (found bool) {
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Row:
			found = true
		case *ast.Func:
			return false
		case *ast.Pipe:
			_, command := node.Stage.(*ast.Command)
			found = found || readsRow(node.X) || command && readsRow(node.Stage)
			return false
		}
		return !found
	})
	return found
}

// rowFunction makes the lambda that an expression with a leading dot stands for.
func (r *resolver) rowFunction(body ast.Expr) *ast.Func {
	row := &ast.Ident{Range: body.Span(), Name: "_"}
	lambda := &ast.Func{Range: body.Span(), Params: []*ast.Param{{Range: body.Span(), Name: row}}, Body: body}
	r.rowBodies[body] = true
	r.function(r.newFunction(value.Anonymous, lambda), true)
	return lambda
}

func (r *resolver) assign(assign *ast.Assign) {
	root, steps := splitPlace(assign.Target)
	for _, step := range steps {
		if index, ok := step.(*ast.Index); ok {
			r.expr(index.Key)
		}
	}
	r.expr(assign.Value)

	replaces := assign.Op == ast.NoOp && len(steps) == 0
	b := r.lookup(root.Name)
	if b == nil && r.names[root] == nil {
		b = r.lookupLater(root.Name, replaces)
	}
	switch {
	case b == nil && replaces:
		r.declare(root, true).declaredBy = assign
		return
	case b == nil:
		r.fail(root, diag.New(diag.UnknownName, "%s has no value to change", root.Name).
			Suggest(root.Name, r.visibleNames()).WithHint("declare it first: let mut %s = …", root.Name))
		return
	}
	r.use(root, b)
	b.assigned = true
	if len(steps) > 0 || growsOrShrinks(assign) {
		b.updated = true
		b.updatedElsewhere = b.updatedElsewhere || b.kind == variable && b.scope.function != r.scope.function
	}
}

// splitPlace takes the target of an assignment apart into its variable and the fields and indexes after it.
func splitPlace(target ast.Expr) (root *ast.Ident, steps []ast.Expr) {
	for {
		switch e := target.(type) {
		case *ast.Field:
			steps, target = append(steps, e), e.X
		case *ast.Index:
			steps, target = append(steps, e), e.X
		default:
			slices.Reverse(steps)
			return target.(*ast.Ident), steps
		}
	}
}

// growsOrShrinks reports whether an assignment may resize an Array in place.
func growsOrShrinks(assign *ast.Assign) bool {
	return assign.Op == ast.Add && mayBeArray(assign.Value) || selfSlice(assign) != nil
}

// selfSlice returns the slice in `place = place[a:b]`, which is how a stack pops and a queue shifts.
func selfSlice(assign *ast.Assign) *ast.Slice {
	if slice, ok := assign.Value.(*ast.Slice); ok && assign.Op == ast.NoOp && samePlace(assign.Target, slice.X) {
		return slice
	}
	return nil
}

func samePlace(a, b ast.Expr) bool {
	switch a := a.(type) {
	case *ast.Ident:
		b, ok := b.(*ast.Ident)
		return ok && a.Name == b.Name
	case *ast.Field:
		b, ok := b.(*ast.Field)
		return ok && !b.Optional && a.Name.Name == b.Name.Name && samePlace(a.X, b.X)
	}
	return false
}

func mayBeArray(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.Int, *ast.Float, *ast.String, *ast.Template, *ast.Unary:
		return false
	case *ast.Binary:
		return e.Op == ast.Coalesce || e.Op == ast.Mul || e.Op == ast.Add && mayBeArray(e.Y) && mayBeArray(e.X)
	}
	return true
}

func (r *resolver) match(match *ast.Match) {
	r.expr(match.Subject)
	for _, arm := range match.Arms {
		r.open(r.scope.function)
		r.pattern(arm.Pattern, true)
		if arm.Guard != nil {
			r.expr(arm.Guard)
		}
		r.expr(arm.Body)
		r.close()
	}
}

func (r *resolver) try(try *ast.Try) {
	r.block(try.Body)
	if try.Catch != nil {
		r.open(r.scope.function)
		if try.Error != nil {
			r.pattern(try.Error, true)
		}
		r.block(try.Catch)
		r.close()
	}
	if try.Finally != nil {
		r.block(try.Finally)
	}
}
