package check

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
)

// A function is what is known of one that can be called.
type function struct {
	name     string
	params   []parameter
	required int
	rest     bool // it takes any number of further arguments
	result   *Type

	pure          bool // a call is worth only its result
	catches       bool // it has a catch block, and so may expect a function that it is given to fail
	endsInCommand bool
}

type parameter struct {
	name  string
	kinds value.Kinds
}

func (f *function) String() string {
	var params []string
	for i, p := range f.params {
		text := p.name
		if i >= f.required {
			text += "?"
		}
		if p.kinds != value.AnyKind {
			text += ": " + p.kinds.String()
		}
		params = append(params, text)
	}
	if f.rest {
		params = append(params, "...")
	}
	return fmt.Sprintf("fn(%s) -> %s", strings.Join(params, ", "), f.result)
}

// A frame is the function being walked.
type frame struct {
	name        string
	owner       *variable   // the innermost named function
	want        value.Kinds // its written result, or 0
	result      *Type
	lastOperand *Type // the right side of the latest operator

	catches, endsInCommand bool
}

// gives notes a value that the current function returns.
func (c *checker) gives(at ast.Node, t *Type) {
	if c.frame.want != 0 {
		t = c.expect(at, t, c.frame.want, "the result of "+c.frame.name)
	}
	c.frame.result = union(c.frame.result, t)
}

func (c *checker) namedFunction(b *resolve.Binding, node *ast.Func) *Type {
	if b == nil {
		return c.function(node, nil, nil)
	}
	defer func(outer guard) { c.guard = outer }(c.guard)
	v := c.variable(b)
	if v.caught && c.reporting {
		c.guard = max(c.guard, caught)
	}
	return c.note(node, c.function(node, nil, v))
}

// function checks a function's body. args are what it will be called with, if that is known.
func (c *checker) function(node *ast.Func, args []*Type, owner *variable) *Type {
	defer c.scope.restore(c.scope.mark())
	outer, reachable, effects := c.frame, c.reachable, c.effects
	f := &function{name: value.Anonymous, params: make([]parameter, 0, len(node.Params))}
	if resolved := c.Functions[node]; resolved != nil {
		f.name = resolved.Name
	}
	c.frame = &frame{name: f.name, owner: cmp.Or(owner, outer.owner), want: resolve.KindsOf(node.Result), result: never}
	c.reachable = true
	for i, param := range node.Params {
		t := anything
		if i < len(args) {
			t = args[i]
		}
		c.parameter(f, param, t)
	}
	var end ast.Node = node.Body
	if block, ok := end.(*ast.Block); ok && block.Last() != nil {
		end = block.Last()
	}
	c.gives(end, c.expr(node.Body, returned))

	f.result, f.pure = c.frame.result, c.effects == effects
	f.catches, f.endsInCommand = c.frame.catches, c.frame.endsInCommand && f.result.is(nulls)
	c.frame, c.reachable, c.effects = outer, reachable, effects
	if f.result.size >= maxTypeSize {
		f.result = ofKinds(f.result.kinds)
	}
	return (&Type{kinds: functions, fn: f}).bounded()
}

func (c *checker) parameter(f *function, param *ast.Param, t *Type) {
	if param.Rest {
		f.rest = true
		c.define(param.Name, ofKinds(arrays))
		return
	}
	kinds := written(resolve.KindsOf(param.Type)).kinds
	f.params, t = append(f.params, parameter{param.Name.Name, kinds}), t.only(kinds)
	if param.Default != nil {
		t = union(t, c.expr(param.Default, used))
	} else {
		f.required = len(f.params)
	}
	c.define(param.Name, t)
}

// call checks a call or a pipeline stage.
func (c *checker) call(expr ast.Expr, u use) *Type {
	call := c.Calls[expr]
	if call == nil { // a command's stage, or part of what the resolver refused
		c.children(expr)
		c.effects++
		if isCommand(expr) {
			return stringType
		}
		return anything
	}
	site, callee := expr, expr
	if pipe, ok := expr.(*ast.Pipe); ok {
		site, callee = pipe.Stage, pipe.Stage
	}
	if written, ok := site.(*ast.Call); ok {
		callee = written.Fn
	}
	effects := c.effects
	var result *Type
	switch {
	case call.Broadcast:
		result = c.broadcast(call)
	case call.Builtin != nil:
		c.expr(callee, used)
		result = c.builtinCall(site, call, u)
	default:
		result = c.valueCall(site, callee, call, u)
	}
	if u == discarded && c.reporting {
		c.discardedResult(expr, callee, result, c.effects == effects)
	}
	return c.note(site, result)
}

// broadcast checks a stage that applies to each item of an Array, or to anything else once.
func (c *checker) broadcast(call *resolve.Call) *Type {
	subject := c.expr(call.Args[0], used)
	single := subject.only(value.AnyKind &^ arrays)
	lambda, row := call.Callee.(*ast.Func), union(subject.items(), single)
	f := c.note(lambda, c.function(lambda, []*Type{row}, nil)).fn
	if c.apply(lambda, f, []*Type{row}, nil); single.kinds == 0 {
		return arrayOf(f.result)
	}
	if subject.may(arrays) {
		return union(arrayOf(f.result), f.result)
	}
	return f.result
}

func (c *checker) valueCall(site, callee ast.Expr, call *resolve.Call, u use) *Type {
	t := c.expr(callee, used)
	f := t.only(functions).fn
	args := make([]*Type, len(call.Args))
	for i, arg := range call.Args {
		outer := c.guard
		if _, lambda := arg.(*ast.Func); lambda && f != nil && f.catches {
			c.guard = expected
		}
		args[i] = c.expr(arg, used)
		c.guard = outer
	}
	if t.cannot(functions) {
		c.fail(callee, diag.New(diag.BadArg, "cannot call %s", t.brief()))
	}
	if f == nil || !t.may(functions) || t.tested || call.Spreads {
		c.effects++
		return anything
	}
	c.apply(site, f, args, call.Args)
	if f.result.may(bools) && f.result.is(bools|nulls) {
		for _, arg := range call.Args {
			c.test(arg)
		}
	}
	if u == used {
		c.nullCommand(site, f)
	}
	return f.result
}

// apply checks a call of f. written has the expressions for args, if there are any.
func (c *checker) apply(site ast.Node, f *function, args []*Type, written []ast.Expr) {
	if !f.pure {
		c.effects++
	}
	if len(args) < f.required || len(args) > len(f.params) && !f.rest {
		c.fail(site, builtin.WrongCount(f.name, f.required, len(f.params), f.rest, len(args)))
		return
	}
	for i, p := range f.params[:min(len(args), len(f.params))] {
		if !args[i].cannot(p.kinds) || i >= f.required && args[i].may(nulls) {
			continue
		}
		at := site
		if written != nil {
			at = written[i]
		}
		c.fail(at, mismatch(f.name+": "+p.name, p.kinds.String(), args[i]))
	}
}
