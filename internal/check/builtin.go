package check

import (
	"cmp"
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/internal/value"
)

// A builtinCall is one call of a builtin, as it is checked.
type builtinCall struct {
	*resolve.Call
	signature *builtin.Signature
	use       use
	args      []*Type
	variables typeVariables
}

func (c *checker) builtinCall(site ast.Expr, call *resolve.Call, u use) *Type {
	decl := call.Builtin
	if !onlyComputes(decl) {
		c.effects++
	}
	b := &builtinCall{Call: call, signature: decl.Parsed(), use: u, args: make([]*Type, len(call.Args))}
	if call.Spreads || !b.signature.Takes(len(call.Args)) {
		for _, arg := range call.Args {
			c.expr(arg, used)
		}
		if c.effects++; !call.Spreads {
			c.fail(site, diag.From(decl.CheckCount(len(call.Args))))
		}
		return c.instance(b.signature.Result, nil)
	}

	// Values go first, since they say what the functions will be called with.
	for i, arg := range call.Args {
		declared := b.signature.Param(i).Type
		if _, lambda := arg.(*ast.Func); !lambda || functionChoice(declared) == nil {
			b.args[i] = c.expr(arg, used)
			b.variables.learn(declared, b.args[i])
			c.argument(site, b, i)
		}
	}
	for i := len(call.Args); b.signature.Param(i) != nil && i <= max(len(call.Args), len(b.signature.Params)); i++ {
		b.variables.learn(b.signature.Param(i).Type, never)
	}
	for i := range call.Args {
		if declared := functionChoice(b.signature.Param(i).Type); declared != nil {
			c.callback(b, i, declared)
		}
	}
	return c.refine(b, c.result(b))
}

func functionChoice(declared *builtin.Type) *builtin.Type {
	for _, choice := range choices(declared) {
		if choice.Result != nil {
			return choice
		}
	}
	return nil
}

func (c *checker) argument(site ast.Expr, b *builtinCall, i int) {
	param, t := b.signature.Param(i), b.args[i]
	if !c.reporting || param.Optional && t.may(nulls) {
		return
	}
	at, err := misfit(param.Type, t, b.Args[i], param.Name)
	if err == nil {
		return
	}
	if i == b.Piped {
		at = site // what is piped may be many lines long
	}
	slip := b.Builtin.Slip
	switch {
	case slip.Hint != "" && t.is(1<<slip.Kind):
		err.Hint = slip.Hint
	case t.is(texts) && param.Type.Kinds.Has(value.StreamKind) && !param.Type.Kinds.Has(value.StringKind):
		err.Hint = "to work on each line of a text, put | lines first"
	case err.Hint == "" && len(err.DidYouMean) == 0:
		err.Hint = b.Builtin.Signature
	}
	err.Message = b.Builtin.FunctionName() + ": " + err.Message
	c.fail(at, err)
}

// callback checks argument i, for which the builtin takes a function of the declared type.
func (c *checker) callback(b *builtinCall, i int, declared *builtin.Type) {
	params := make([]*Type, len(declared.Params))
	for j, param := range declared.Params {
		if param.Variable != "" && param.Variable == declared.Result.Variable {
			b.variables.widen(param.Variable, anything) // it is fed its own results
		}
		params[j] = c.instance(param, &b.variables)
	}
	if b.signature.Param(i).Name == "on" { // a join takes the key of both sides
		params[0] = union(b.args[0].items(), b.args[1].items())
	}
	arg := b.Args[i]
	if b.args[i] == nil {
		b.args[i] = c.lambda(b, arg.(*ast.Func), declared, params)
	}
	t, result := b.args[i], anything
	if f := t.fn; f != nil && t.is(functions) {
		c.apply(arg, f, params, nil)
		if result = f.result; result.cannot(gathered(declared.Result)) {
			c.fail(arg, mismatch(b.Builtin.FunctionName()+": the result of "+b.signature.Param(i).Name, declared.Result.Plain(), result))
		}
		if b.use == used && declared.Result.Text != "Any" {
			c.nullCommand(arg, f)
		}
	} else if t.may(functions) {
		c.effects++
	} else if name, ok := arg.(*ast.String); ok && slices.Contains([]string{"key", "on"}, b.signature.Param(i).Name) {
		result = c.key(name, params[0])
	}
	b.variables.learn(declared.Result, result)
}

// lambda checks a function that is written as an argument. What it tests of a row is tested in later stages too.
func (c *checker) lambda(b *builtinCall, node *ast.Func, declared *builtin.Type, params []*Type) *Type {
	t := c.note(node, c.function(node, params, nil))
	if declared.Result.Kinds == bools|nulls {
		c.testTag(node.Body)
	}
	for j, param := range declared.Params[:min(len(params), len(node.Params))] {
		if param.Variable != "" && c.TypeOfBinding(c.Names[node.Params[j].Name]).tested {
			*b.variables.slot(param.Variable) = params[j].testedIf(true)
		}
	}
	return t
}

// key checks the name of a field where it stands for a function, as in sort_by("size").
func (c *checker) key(name *ast.String, row *Type) *Type {
	switch {
	case !row.is(records):
	case row.lacks(name.Value):
		c.noField(name, row, name.Value)
	default:
		return row.field(name.Value)
	}
	return anything
}

// result instantiates the declared result. A builtin that both takes and gives
// an Array or something else, as reverse does, gives the kind that it was given.
func (c *checker) result(b *builtinCall) *Type {
	declared := b.signature.Result
	if len(b.args) == 0 || declared.Choices == nil || !declared.Kinds.Has(value.ArrayKind) {
		return c.instance(declared, &b.variables)
	}
	var absent value.Kinds
	if taken := b.signature.Param(0).Type.Kinds; taken.Has(value.ArrayKind) {
		absent = taken & (texts | arrays | records) &^ b.args[0].kinds
	}
	if name := b.Builtin.FunctionName(); (name == "first" || name == "last") && (len(b.args) < 2 || !b.args[1].may(ints)) {
		absent |= arrays
	}
	result := never
	for _, choice := range declared.Choices {
		if gathered(choice)&^absent != 0 {
			result = union(result, c.instance(choice, &b.variables))
		}
	}
	return result
}

// refine adds what a signature cannot say.
func (c *checker) refine(b *builtinCall, result *Type) *Type {
	switch name := b.Builtin.FunctionName(); name {
	case "exit":
		c.reachable = false
		return never
	case "type_of", "is_type", "is_error", "keys":
		c.test(b.Args[0])
	case "len":
		if b.args[0].is(records) {
			c.test(b.Args[0])
		}
	case "has", "get", "contains":
		if key, ok := b.Args[1].(*ast.String); ok {
			c.ask(b.Args[0], b.args[0].only(records), key.Value)
		} else if b.args[0].may(records) {
			c.test(b.Args[0])
		}
	case "env":
		if len(b.args) == 1 && b.args[0].is(texts) {
			return ofKinds(texts | nulls)
		}
	case "pick", "omit":
		return cmp.Or(c.columns(b, name == "pick"), result)
	}
	return result
}

// columns gives rows with only, or without, the fields that a call names. It is nil if they are not written out.
func (c *checker) columns(b *builtinCall, keep bool) *Type {
	rows := b.args[0]
	row := rows
	if rows.is(arrays) {
		row = rows.items()
	}
	if !row.is(records) {
		return nil
	}
	var named []Field
	for _, arg := range b.Args[1:] {
		name, ok := arg.(*ast.String)
		if !ok || nameLength(name.Value) != len(name.Value) {
			return nil
		}
		if keep && row.lacks(name.Value) {
			c.noField(name, row, name.Value)
		}
		named = append(named, Field{name.Value, row.field(name.Value)})
	}
	result := &Type{kinds: records, fields: named, closed: keep || row.closed, fixed: row.fixed, tested: row.tested}
	if !keep {
		result.fields = slices.DeleteFunc(slices.Clone(row.fields), func(f Field) bool { return indexOf(named, f.Name) >= 0 })
	}
	if rows.is(arrays) {
		return arrayOf(result.bounded())
	}
	return result.bounded()
}
