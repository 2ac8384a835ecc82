package desugar

import "github.com/ish-lang/ish/grammar/ast"

// operators names the member for each operator that PowerShell has too.
var operators = [ast.Pow + 1]string{
	ast.Eq: "eq", ast.Ne: "ne", ast.Lt: "lt", ast.Le: "le", ast.Gt: "gt", ast.Ge: "ge", ast.In: "in", ast.NotIn: "notin",
	ast.Add: "add", ast.Sub: "sub", ast.Mul: "mul", ast.Div: "div", ast.Mod: "mod",
}

// expr rewrites an expression whose value is used. It may be nil.
func (r *rewriter) expr(expr ast.Expr) ast.Expr {
	if endsInCommand(expr) {
		return call(expr, "value", r.stream(expr))
	}
	switch x := expr.(type) {
	case *ast.Row:
		if r.row != nil {
			return new(*r.row)
		}
	case *ast.Template:
		return r.template(x, x.Parts)
	case *ast.Array, *ast.Record:
		return call(x, "literal", r.data(x))
	case *ast.Spread:
		return &ast.Spread{Range: x.Range, X: r.items(x.X)}
	case *ast.Func:
		return r.function(x)
	case *ast.Unary:
		return r.unary(x)
	case *ast.Binary:
		return r.binary(x)
	case *ast.Call:
		return r.call(x)
	case *ast.Field:
		if !r.isModuleMember(x) {
			return r.member(x, x, "get")
		}
	case *ast.Index:
		return call(x, "index", r.expr(x.X), r.expr(x.Key))
	case *ast.Slice:
		return call(x, "literal", &ast.Slice{Range: x.Range, X: r.items(x.X), From: r.expr(x.From), To: r.expr(x.To)})
	case *ast.Pipe:
		return r.pipe(x)
	case *ast.Assign:
		return r.assign(x)
	case *ast.Return:
		return &ast.Return{Range: x.Range, X: r.expr(x.X)}
	case *ast.Throw:
		return call(x, "throw", r.expr(x.X))
	case *ast.If:
		return r.flow(x)
	case *ast.Block, *ast.Match, *ast.Try:
		defer r.enter()()
		r.recovers = false // what fails is the statement that wants the value
		return r.flow(x)
	}
	return expr
}

// data rewrites an argument of a builtin, which reads literal Arrays and Records for itself.
func (r *rewriter) data(expr ast.Expr) ast.Expr {
	switch x := expr.(type) {
	case *ast.Array:
		return &ast.Array{Range: x.Range, Items: mapped(x.Items, r.data)}
	case *ast.Record:
		return &ast.Record{Range: x.Range, Entries: mapped(x.Entries, r.entry)}
	}
	return r.expr(expr)
}

func (r *rewriter) entry(e *ast.Entry) *ast.Entry {
	entry := *e
	if spread, ok := e.Value.(*ast.Spread); ok {
		r.fail(spread, "spreading a Record")
		return e
	}
	if entry.Value = r.data(e.Value); e.Computed {
		entry.Key = call(e.Key, "text", r.expr(e.Key))
	}
	return &entry
}

func (r *rewriter) template(at ast.Node, parts []ast.TemplatePart) ast.Expr {
	joined := call(at, "text")
	for _, part := range parts {
		if part.X == nil {
			joined.Args = append(joined.Args, text(part, part.Text))
		} else {
			joined.Args = append(joined.Args, r.recoverable(r.expr(part.X))) // as a statement in $( … ) is
		}
	}
	return joined
}

func (r *rewriter) condition(x ast.Expr) ast.Expr {
	x = r.expr(x)
	switch e := x.(type) {
	case *ast.Bool, *ast.Return, *ast.Branch:
		return x
	case *ast.Unary:
		if e.Op != ast.Neg {
			return x
		}
	case *ast.Binary:
		if e.Op == ast.And || e.Op == ast.Or {
			return x
		}
	}
	return call(x, "truth", x)
}

func (r *rewriter) unary(x *ast.Unary) ast.Expr {
	if x.Op != ast.Neg {
		return &ast.Unary{Range: x.Range, Op: x.Op, X: r.condition(x.X)}
	}
	switch x.X.(type) {
	case *ast.Int, *ast.Float:
		return x
	}
	return call(x, "neg", r.expr(x.X))
}

func (r *rewriter) binary(x *ast.Binary) ast.Expr {
	if member := operators[x.Op]; member != "" {
		return call(x, member, r.expr(x.X), r.expr(x.Y))
	}
	rewritten := *x
	switch x.Op {
	case ast.And, ast.Or:
		rewritten.X, rewritten.Y = r.condition(x.X), r.condition(x.Y)
	case ast.Coalesce:
		rewritten.X, rewritten.Y = call(x.X, "or_null", r.expr(x.X)), r.expr(x.Y)
	default:
		rewritten.X, rewritten.Y = r.expr(x.X), r.expr(x.Y)
	}
	return &rewritten
}

// member reads a property or calls a method.
func (r *rewriter) member(at ast.Node, field *ast.Field, how string, args ...ast.Expr) ast.Expr {
	subject := r.expr(field.X)
	use := call(at, how, append([]ast.Expr{subject, text(field.Name, field.Name.Name)}, args...)...)
	if !field.Optional {
		return use
	}
	const name = "the subject"
	use.Args[0] = hidden(at, name)
	return &ast.Match{Range: at.Span(), Subject: call(at, "or_null", subject), Arms: []*ast.Arm{
		{Range: at.Span(), Pattern: &ast.Null{Range: at.Span()}, Body: &ast.Null{Range: at.Span()}},
		{Range: at.Span(), Pattern: hidden(at, name), Body: use},
	}}
}

func (r *rewriter) call(x *ast.Call) ast.Expr {
	if field, ok := x.Fn.(*ast.Field); ok && !r.isModuleMember(field) {
		return r.member(x, field, "call", mapped(x.Args, r.data)...)
	}
	if len(x.Args) > 0 && readsOutput(r.memberOf(x.Fn)) {
		return &ast.Call{Range: x.Range, Fn: x.Fn, Args: append([]ast.Expr{r.stream(x.Args[0])}, mapped(x.Args[1:], r.data)...)}
	}
	return r.callOf(x)
}

// callOf rewrites a call, or a stage, of a builtin or of the script's own function.
func (r *rewriter) callOf(x *ast.Call) *ast.Call {
	argument := r.expr
	if name, ok := x.Fn.(*ast.Ident); ok && r.inScope[name.Name] == 0 || r.isModuleMember(x.Fn) {
		argument = r.data
	}
	return &ast.Call{Range: x.Range, Fn: r.expr(x.Fn), Args: mapped(x.Args, argument)}
}

// items gives what foreach would go through. A range is a Stream, so that a long one takes no memory.
func (r *rewriter) items(x ast.Expr) *ast.Call {
	if r.isRange(x) {
		return call(x, "count", mapped(x.(*ast.Call).Args, r.data)...)
	}
	return call(x, "items", r.data(x))
}

func (r *rewriter) isRange(x ast.Expr) bool {
	c, ok := x.(*ast.Call)
	return ok && r.memberOf(c.Fn) == "range"
}
