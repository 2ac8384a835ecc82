package pwsh

import (
	"strconv"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

func (t *translator) defineFunction(f *psparse.Function) {
	defer func(name string, guarded bool) { t.function, t.guarded = name, guarded }(t.function, t.guarded)
	t.function, t.guarded = fold(f.Name), false
	var more []field
	if t.Open { // a session may take a snapshot
		more = []field{{"source", t.str(t.asBlock(f))}}
	}
	t.do(t.call("function", t.str(f.Name), t.callable(f.Body, t.showsFunctions, more...)))
}

// asBlock gives the text of a script block that does what a function does, or "".
func (t *translator) asBlock(f *psparse.Function) string {
	head, body := t.source.Text[f.Start:f.Body.Start], t.source.Text[f.Body.Start+1:f.Body.Span.End-1]
	from, to := strings.Index(head, "("), strings.LastIndex(head, ")")
	params := "\n"
	if from >= 0 && to > from {
		params = "param" + head[from:to+1] + "\n"
	}
	switch lower := strings.ToLower(body); {
	case !f.Filter:
		return params + body
	case strings.Contains(lower, "param"), strings.Contains(lower, "process"), f.Body.Begin != nil, f.Body.End != nil:
		return "" // its statements may not be all of its body
	}
	return params + "process {" + body + "}"
}

// scriptBlock lowers { … } as its role needs.
func (t *translator) scriptBlock(b *psparse.ScriptBlock) ast.Expr {
	switch role := t.roles[b]; role {
	case inline, nested:
		f := t.lambda(b.End, func() { t.item = &binding{name: t.temporary("item")} })
		if role == nested { // its output is read as one value, so null and nothing are alike
			f.Body = returned(f.Body, func(ast.Expr) bool { return true })
		}
		return f
	case dotted:
		return t.lambda(b.End, func() { t.item = nil })
	case called:
		return t.callable(b, false)
	}
	defer func(guarded bool) { t.guarded = guarded }(t.guarded)
	t.guarded = true
	x := t.callable(b, t.showsBlocks || !t.ForReading)
	if _, isBare := x.(*ast.Func); isBare {
		return t.call("block", x)
	}
	return x
}

// callable gives a bare function for a block that is only statements, and otherwise describes it.
func (t *translator) callable(b *psparse.ScriptBlock, keepsText bool, more ...field) ast.Expr {
	defer t.enter(b)()
	fields := append(t.attributes(b.Attributes), more...)
	if len(b.Params) > 0 {
		fields = append(fields, field{"params", t.parameters(b.Params)})
	}
	if keepsText {
		fields = append(fields, field{"text", t.str(t.source.Text[b.Start+1 : b.Span.End-1])})
	}
	if b.HasNamedBlocks || b.End == nil {
		return t.call("block", t.record(append(fields, t.namedBlocks(b)...)...))
	}
	body := t.body(b.End, b.Params, writesResult)
	if len(fields) == 0 {
		return body
	}
	return t.call("block", t.record(fields...), body)
}

func (t *translator) namedBlocks(b *psparse.ScriptBlock) (fields []field) {
	if b.DynamicParam != nil {
		return []field{{"begin", &ast.Func{Range: t.at, Body: t.refuse(b.DynamicParam, "dynamicparam", "declare the parameters in param( … )")}}}
	}
	for i, block := range []*psparse.Block{b.Begin, b.Process, b.End, b.Clean} {
		if block != nil {
			fields = append(fields, field{[]string{"begin", "process", "end", "clean"}[i], t.body(block, b.Params, writesResult)})
		}
	}
	return fields
}

// body lowers the statements of a function or a method, which takes the values of its parameters in order.
func (t *translator) body(b *psparse.Block, params []*psparse.Param, returns returning) *ast.Func {
	this := &binding{name: t.temporary("this")}
	in := t.scopes[b]
	f := t.lambda(b, func() {
		t.bindings, t.returns = bindings{}, returns
		if in.parent == nil {
			t.loops = nil
		}
		if returns == givesResult {
			t.this = this
		}
	})
	if block, ok := f.Body.(*ast.Block); ok && len(this.uses) > 0 {
		let := &ast.Let{Range: t.at, Pattern: t.ident(this.name), Value: t.call("var", t.str("this"))}
		block.Stmts = append([]ast.Stmt{let}, block.Stmts...)
	}
	variables := mapped(params, func(p *psparse.Param) *variable { return in.variables[fold(p.Name)] })
	if !all(variables, func(v *variable) bool { return !v.isLifted || !v.isRead && v.writes == 0 }) {
		f.Params = mapped(variables, func(v *variable) *ast.Param { return &ast.Param{Range: t.at, Name: t.ident(v.ishName)} })
	}
	return f
}

// lambda makes a function of a block that return leaves. If prepare binds $_ anew, that is its parameter.
func (t *translator) lambda(b *psparse.Block, prepare func()) *ast.Func {
	mark, assignments, outer := len(t.exits), t.assignments, t.item
	var item *binding
	var returns returning
	body := t.gather(func() {
		t.returns, t.inTry = writesResult, false
		prepare()
		item, returns = t.item, t.returns
		t.statements(b)
	})
	t.escape(mark, func(e exit) bool { return e.keyword != "return" })
	t.roots[body] = t.scopes[b] != nil
	f := &ast.Func{Range: t.at, Body: body}
	if item != nil && item != outer && len(item.uses) > 0 {
		f.Params = []*ast.Param{{Range: t.at, Name: t.ident(item.name)}}
	}
	last, ok := body.Last().(*ast.ExprStmt)
	if !ok {
		return f
	}
	if r, ok := last.X.(*ast.Return); ok && r.X != nil && !endsInCommand(r.X) {
		last.X = r.X
	}
	if len(body.Stmts) == 1 && t.assignments == assignments && returns == writesResult && isOutput(only(b)) {
		f.Body = returned(last.X, isNeverNull)
	}
	return f
}

// selector simplifies a function whose output is read as one value, so that null and nothing are alike.
// If all that it does with its item is read properties, it becomes an expression with leading dots.
func selector(x ast.Expr) ast.Expr {
	f, ok := x.(*ast.Func)
	if !ok {
		return x
	}
	f.Body = returned(f.Body, func(ast.Expr) bool { return true })
	if len(f.Params) != 1 {
		return f
	}
	isItem := func(n ast.Node) bool { name, ok := n.(*ast.Ident); return ok && name.Name == f.Params[0].Name.Name }
	var reads []*ast.Field
	var isSimple func(x ast.Expr) bool
	isSimple = func(x ast.Expr) bool {
		switch x := x.(type) {
		case *ast.Field:
			if isItem(x.X) {
				reads = append(reads, x)
				return !x.Optional
			}
			return isSimple(x.X)
		case *ast.Ident:
			return !isItem(x)
		case *ast.Unary:
			return x.Op == ast.Not && isSimple(x.X)
		case *ast.Binary:
			return x.Op <= ast.NotIn && isSimple(x.X) && isSimple(x.Y)
		case *ast.Call:
			member := strings.TrimPrefix(calleeOf(x), "not")
			return (member == "like" || member == "match" || member == "contains") && all(x.Args, isSimple)
		}
		return isLiteral(x)
	}
	if !isSimple(f.Body) {
		return f
	}
	for _, read := range reads {
		read.X = &ast.Row{Range: ast.Range{Start: read.Start, End: read.Start}}
	}
	return f.Body
}

func (t *translator) parameters(params []*psparse.Param) *ast.Record {
	return t.record(mapped(params, func(p *psparse.Param) field { return field{p.Name, t.record(t.parameter(p)...)} })...)
}

func (t *translator) parameter(p *psparse.Param) []field {
	defer t.enter(p)()
	fields := t.attributes(p.Attributes)
	if p.Default != nil {
		fields = append(fields, field{"default", t.deferred(func() ast.Expr { return t.expr(p.Default) })})
	}
	return fields
}

// deferred gives a literal as it is, and otherwise a function that computes the value.
func (t *translator) deferred(lower func() ast.Expr) ast.Expr {
	mark := len(t.exits)
	var x ast.Expr
	body := t.gather(func() {
		t.bindings, t.loops, t.guarded = bindings{}, nil, true
		x = lower()
		t.do(t.settled(x))
	})
	if isLiteral(x) {
		return x
	}
	f := t.enclose(mark, body)
	if t.roots[body] = true; !containsAssign(x) {
		f.Body = x
	}
	return f
}

func containsAssign(x ast.Node) (found bool) {
	ast.Inspect(x, func(n ast.Node) bool {
		_, assigns := n.(*ast.Assign)
		found = found || assigns
		return !found
	})
	return found
}

// attributes describes a block, a parameter or a variable. Its type comes first, and an attribute that repeats is numbered.
func (t *translator) attributes(attributes []*psparse.Attribute) (fields []field) {
	counts := map[string]int{}
	for _, a := range attributes {
		key := a.Type.Name
		switch {
		case a.IsType && counts["type"] > 0, isAdvice(key):
		case a.IsType:
			counts["type"]++
			fields = append([]field{{"type", t.str(t.typeName(a.Type))}}, fields...)
		default:
			if counts[fold(key)]++; counts[fold(key)] > 1 {
				key += strconv.Itoa(counts[fold(key)])
			}
			fields = append(fields, field{key, t.attributeValue(a)})
		}
	}
	return fields
}

// isAdvice reports whether an attribute is only for editors and linters.
func isAdvice(name string) bool {
	switch strings.TrimSuffix(fold(name[strings.LastIndexByte(name, '.')+1:]), "attribute") {
	case "outputtype", "suppressmessage", "argumentcompleter", "argumentcompletions":
		return true
	}
	return false
}

func (t *translator) attributeValue(a *psparse.Attribute) ast.Expr {
	defer func(shows bool) { t.showsBlocks = shows }(t.showsBlocks)
	t.showsBlocks = true // a validation that fails quotes its script
	args := mapped(a.Args, t.expr)
	var fields []field
	switch {
	case len(args) == 1 && len(a.Named) == 0:
		return args[0]
	case len(args) > 0 && len(a.Named) == 0:
		return t.array(args...)
	case len(args) > 0:
		fields = append(fields, field{"args", t.array(args...)})
	}
	for _, named := range a.Named {
		if named.Value == nil {
			fields = append(fields, field{named.Name, t.bool(true)})
		} else {
			fields = append(fields, field{named.Name, t.expr(named.Value)})
		}
	}
	return t.record(fields...)
}
