package ish

import (
	"cmp"
	"encoding/json"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/jsonvalue"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib"
)

// A Builtin is a function that Go gives to ish code.
type Builtin struct {
	// Signature is written as in docs/builtins.md: "shop.order(id: Int, note?: String) -> Record".
	// Arguments are checked against it before Run is called.
	Signature string
	Summary   string // one sentence, for help and for a [Tool]'s prompt
	Effects   Effects
	// Run gets a value for each parameter, and then any rest arguments. It may give a [Value], a string or
	// a []byte, which becomes a String, or whatever [encoding/json.Marshal] takes.
	// Scripts may call it from several goroutines at once.
	Run func(c *Call, args []Value) (any, error)
}

// library gives the builtins that a session's code can name.
func (o Options) library() (func() *builtin.Library, error) {
	if len(o.Builtins) == 0 {
		return stdlib.Library, nil
	}
	family := builtin.Family{Title: "Application", Summary: "What the program that runs this script has added."}
	for _, b := range o.Builtins {
		if b.Run == nil {
			return nil, diag.New(diag.BadArg, "the builtin %q has no Run", b.Signature)
		}
		d := &builtin.Decl{Signature: b.Signature, Summary: b.Summary, Effects: effect.Set(b.Effects)}
		d.Run = func(c *builtin.Context, args []value.Value) (value.Value, error) { return b.call(d, c, args) }
		family.Builtins = append(family.Builtins, d)
	}
	library, err := stdlib.Library().Extend(family)
	return func() *builtin.Library { return library }, err
}

func (b Builtin) call(d *builtin.Decl, c *builtin.Context, args []value.Value) (value.Value, error) {
	values := make([]Value, len(args))
	for i, arg := range args {
		arg.Freeze() // Go may keep it
		values[i] = Value(arg)
	}
	var result any
	err := newCall(c.Host).run(d.FunctionName(), b.Effects, func(call *Call) (err error) {
		result, err = b.Run(call, values)
		return err
	})
	if err != nil {
		return value.Null(), err
	}
	v, err := valueOf(result, c)
	if err != nil {
		return value.Null(), err
	}
	declared := d.Parsed().Result
	if v.IsInt() && declared.Kinds&value.Numbers == 1<<value.FloatKind {
		v = value.Float(v.Number()) // JSON does not tell 2.0 from 2
	}
	if !declared.Kinds.Has(v.Kind()) {
		return value.Null(), diag.New(diag.BadValue, "%s is declared to give %s, but gave %s", d.FunctionName(), declared.Text, value.Describe(v))
	}
	return v, nil
}

func valueOf(result any, c *builtin.Context) (value.Value, error) {
	switch result := result.(type) {
	case Value:
		return value.Value(result), refuseFunctions(value.Value(result), 0, c.Budget)
	case string:
		return value.String(result), c.Budget.Reserve(len(result))
	case []byte:
		return value.String(string(result)), c.Budget.Reserve(len(result))
	}
	text, err := json.Marshal(result)
	if err != nil {
		return value.Null(), diag.New(diag.BadValue, "the builtin's result is no value of ish: %w", err)
	}
	v, err := jsonvalue.Decode(string(text), c.Budget)
	return v, cmp.Or(err, c.Budget.Err())
}
