package resolve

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
			r.fail(e, diag.New(diag.Parse, "a field with nothing before it belongs in a pipeline stage that takes a function").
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
		if !r.shellLine(e) && !r.hyphenated(e) && !r.comparesNone(e) {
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
func (r *resolver) find(name string, usedAsBuiltin bool) *Binding {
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
	module, name := r.Names[field.X], field.Name.Name
	if module == nil || r.MembersOf(module) == nil {
		return
	}
	member := r.lookupBuiltin(module.Name + "." + name)
	if module.Kind == ImportedModule {
		member = memberOf(module, name)
	}
	if member == nil {
		member = &Binding{Name: name, Kind: MissingMember, Module: module}
	}
	r.use(field, member)
}

func memberOf(module *Binding, name string) *Binding {
	if i := slices.IndexFunc(module.Members, func(b *Binding) bool { return b.Name == name }); i >= 0 {
		return module.Members[i]
	}
	return nil
}

// MembersOf lists the names in a module, and is nil for anything else.
func (p *Program) MembersOf(b *Binding) []string {
	switch b.Kind {
	case BuiltinName:
		return p.Library.Members(b.Name)
	case ImportedModule:
		names := []string{}
		for _, member := range b.Members {
			names = append(names, member.Name)
		}
		return names
	default:
		return nil
	}
}

func (r *resolver) pipe(pipe *ast.Pipe) {
	r.expr(pipe.X)
	each := &Call{Args: []ast.Expr{pipe.X}, Broadcast: true}
	switch stage := pipe.Stage.(type) {
	case *ast.Command:
		r.expr(stage)
	case *ast.Call:
		r.call(pipe, stage.Fn, stage.Args, pipe.X)
	case *ast.Func:
		r.expr(stage)
		each.Callee, r.Calls[pipe] = stage, each
	default:
		if r.readsRow(stage) {
			each.Callee, r.Calls[pipe] = r.rowFunction(stage), each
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
	c := &Call{Piped: -1, Spreads: slices.ContainsFunc(args, IsSpread)}
	switch b := r.Names[callee]; {
	case b != nil && b.Kind == StaticFunction:
		c.Function = b.Function
	case b != nil && b.Builtin != nil && !b.Builtin.Parsed().Constant:
		c.Builtin = b.Builtin
	default:
		c.Callee = callee
	}
	for i, arg := range args {
		mayReadRow := claimsRow(c.Builtin, i)
		if piped == nil {
			mayReadRow = r.row == nil && c.Builtin != nil && TakesFunction(c.Builtin.Parsed().Param(i))
		}
		if mayReadRow && !IsSpread(arg) && r.readsRow(arg) {
			arg = r.rowFunction(arg)
		} else {
			r.expr(arg)
		}
		c.Args = append(c.Args, arg)
	}
	if piped != nil {
		c.Piped = 0
		if c.Builtin != nil {
			c.Builtin = c.Builtin.AsStage()
			c.Piped = min(c.Builtin.Parsed().Piped, len(args))
		}
		c.Args = slices.Insert(c.Args, c.Piped, piped)
	}
	if c.Builtin != nil && c.Builtin.Narrow != nil && c.Builtin.Parsed().Takes(len(c.Args)) {
		c.Builtin = c.Builtin.For(literalStrings(c.Args))
	}
	r.Calls[node] = c
}

// literalStrings has null for each argument that is not a String literal in a known position.
func literalStrings(args []ast.Expr) []value.Value {
	values := make([]value.Value, len(args))
	for i, arg := range args {
		if IsSpread(arg) {
			break
		}
		if literal, ok := arg.(*ast.String); ok {
			values[i] = value.String(literal.Value)
		}
	}
	return values
}

// TakesFunction reports whether a builtin calls what it gets for this parameter.
func TakesFunction(param *builtin.Param) bool {
	return param != nil && param.Type.NamesFunction()
}

// readsRow reports whether expr has a leading dot that no lambda or stage inside it claims.
func (r *resolver) readsRow(expr ast.Node) (found bool) {
	ast.Inspect(expr, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.Row:
			found = true
		case *ast.Func:
			return false
		case *ast.Pipe:
			found = found || r.readsRow(node.X) || r.stageReadsOuterRow(node.Stage)
			return false
		}
		return !found
	})
	return found
}

func (r *resolver) stageReadsOuterRow(stage ast.Expr) bool {
	switch stage := stage.(type) {
	case *ast.Command:
		return r.readsRow(stage)
	case *ast.Call:
		decl := r.builtinNamed(stage.Fn)
		for i, arg := range stage.Args {
			if !claimsRow(decl, i) && r.readsRow(arg) {
				return true
			}
		}
	}
	return false
}

// builtinNamed returns the builtin that a dotted name stands for, or nil.
func (r *resolver) builtinNamed(callee ast.Expr) *builtin.Decl {
	member := ""
	if field, ok := callee.(*ast.Field); ok {
		callee, member = field.X, "."+field.Name.Name
	}
	if name, ok := callee.(*ast.Ident); ok && r.lookup(name.Name) == nil {
		return r.Library.Lookup(name.Name + member)
	}
	return nil
}

// claimsRow reports whether a leading dot makes a lambda of a stage's argument i. It does
// unless the stage is a builtin that has no use for a function there.
func claimsRow(decl *builtin.Decl, i int) bool {
	if decl == nil {
		return true
	}
	signature := decl.AsStage().Parsed()
	if i >= signature.Piped {
		i++
	}
	return TakesFunction(signature.Param(i)) || decl.Slip.Kind == value.FunctionKind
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
	root, steps := SplitPlace(assign.Target)
	for _, step := range steps {
		if index, ok := step.(*ast.Index); ok {
			r.expr(index.Key)
		}
	}
	r.expr(assign.Value)
	if root == nil {
		r.fail(assign.Target, diag.New(diag.Parse, "cannot assign to this").
			WithHint("a target is a name, or fields and indexes of one, such as `r.items[0]`"))
		return
	}

	replaces := assign.Op == ast.NoOp && len(steps) == 0
	b := r.lookup(root.Name)
	if b == nil && r.Names[root] == nil {
		b = r.lookupLater(root.Name, replaces)
	}
	switch {
	case b == nil && replaces:
		r.declare(root, true).DeclaredBy = assign
		return
	case b == nil:
		r.fail(root, diag.New(diag.UnknownName, "%s has no value to change", root.Name).
			Suggest(root.Name, r.visibleNames()).WithHint("declare it first: let mut %s = …", root.Name))
		return
	}
	r.use(root, b)
	b.Assigned = true
	if len(steps) > 0 || growsOrShrinks(assign) {
		b.Updated = true
		b.UpdatedElsewhere = b.UpdatedElsewhere || b.Kind == Variable && b.scope.function != r.scope.function
	}
}

// SplitPlace takes the target of an assignment apart into its variable and the fields and indexes after it.
// root is nil if the path starts at a call.
func SplitPlace(target ast.Expr) (root *ast.Ident, steps []ast.Expr) {
	for {
		switch e := target.(type) {
		case *ast.Field:
			steps, target = append(steps, e), e.X
		case *ast.Index:
			steps, target = append(steps, e), e.X
		default:
			slices.Reverse(steps)
			root, _ = target.(*ast.Ident)
			return root, steps
		}
	}
}

// growsOrShrinks reports whether an assignment may resize an Array in place.
func growsOrShrinks(assign *ast.Assign) bool {
	return assign.Op == ast.Add && MayBeArray(assign.Value) || SelfSlice(assign) != nil
}

// SelfSlice returns the slice in `place = place[a:b]`, which is how a stack pops and a queue shifts.
func SelfSlice(assign *ast.Assign) *ast.Slice {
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

// MayBeArray is false where expr plainly gives something else.
func MayBeArray(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.Int, *ast.Float, *ast.String, *ast.Template, *ast.Unary:
		return false
	case *ast.Binary:
		return e.Op == ast.Coalesce || e.Op == ast.Mul || e.Op == ast.Add && MayBeArray(e.Y) && MayBeArray(e.X)
	}
	return true
}

func (r *resolver) match(match *ast.Match) {
	r.expr(match.Subject)
	for _, arm := range match.Arms {
		r.enter(r.scope.function)
		r.pattern(arm.Pattern, true)
		if arm.Guard != nil {
			r.expr(arm.Guard)
		}
		r.expr(arm.Body)
		r.leave()
	}
}

func (r *resolver) try(try *ast.Try) {
	r.block(try.Body)
	if try.Catch != nil {
		r.enter(r.scope.function)
		if try.Error != nil {
			r.pattern(try.Error, true)
		}
		r.block(try.Catch)
		r.leave()
	}
	if try.Finally != nil {
		r.block(try.Finally)
	}
}

// IsSpread reports whether expr is `...x`.
func IsSpread(expr ast.Expr) bool {
	_, spread := expr.(*ast.Spread)
	return spread
}
