package pwsh

import (
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/dotnet"
)

// anyMember is what a member may do if its name is only known when it runs.
const anyMember = effect.All &^ effect.Privileged

const literalNames = "Where the names are literal, a call has only the effects of the members that they can mean."

func memberDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "pwsh.get(subject: Any, name: Any) -> Any",
			Effects:   effect.ReadLocal,
			Narrow:    instanceEffects,
			Summary:   "What `x.Name` becomes. A collection that lacks the property gives those of its items.",
			Detail:    literalNames,
			Example:   `"abc".Length  #=> 3`,
			Run: computing(func(c *ps.Context, args []value.Value) (ps.Value, error) {
				if args[1].IsString() {
					return ps.Get(c, ps.FromIsh(args[0]), args[1].Str())
				}
				return property(c, ps.FromIsh(args[0]), ps.FromIsh(args[1])).get()
			}),
		},
		{
			Signature: "pwsh.put(subject: Any, name: Any, value: Any, operator?: String) -> Null",
			Effects:   effect.ReadLocal | effect.WriteLocal,
			Narrow:    assignmentEffects,
			Summary:   "What `x.Name = value` becomes. With an operator such as `+` or `??`, it is `+=` or `??=`.",
			Detail:    literalNames,
			Example:   "let h = {n: 1}\nh.n += 2\nh.N  #=> 3",
			Run: computing(func(c *ps.Context, args []value.Value) (ps.Value, error) {
				return nil, property(c, ps.FromIsh(args[0]), ps.FromIsh(args[1])).assign(c, args[2], args[3])
			}),
		},
		{
			Signature: "pwsh.call(subject: Function | Any, name: Any, ...arguments: Function | Any) -> Any",
			Effects:   anyMember,
			Narrow:    methodEffects,
			Summary:   "What `x.Name(…)` becomes. A collection that lacks the method calls it on its items.",
			Detail:    literalNames,
			Example:   `"abc".Substring(1)  #=> "bc"`,
			Run: computing(func(c *ps.Context, args []value.Value) (ps.Value, error) {
				name, err := nameIn(c, args[1])
				if err != nil {
					return nil, err
				}
				return ps.Call(c, ps.FromIsh(args[0]), name, ps.AllFromIsh(args[2:])...)
			}),
		},
		{
			Signature: "pwsh.index(subject: Any, key: Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "What `x[key]` becomes. An array of keys gives an array.",
			Example:   "[1, 2, 3][[0, -1]][1]  #=> 3",
			Quick:     ps.QuickIndex,
			Run: computing(func(c *ps.Context, args []value.Value) (ps.Value, error) {
				return ps.Index(c, ps.FromIsh(args[0]), ps.FromIsh(args[1]))
			}),
		},
		{
			Signature: "pwsh.put_index(subject: Any, key: Any, value: Any, operator?: String) -> Null",
			Effects:   effect.Pure,
			Summary:   "What `x[key] = value` becomes. The operator is as for `pwsh.put`.",
			Example:   "let a = [1]\nlet b = a\nb[0] = 2\na[0]  #=> 2",
			Quick:     ps.QuickSetIndex,
			Run: computing(func(c *ps.Context, args []value.Value) (ps.Value, error) {
				return nil, element(c, ps.FromIsh(args[0]), ps.FromIsh(args[1])).assign(c, args[2], args[3])
			}),
		},
	}
}

func typeDecls() []*builtin.Decl {
	typeTest := func(name, summary, example string) *builtin.Decl {
		return &builtin.Decl{Signature: "pwsh." + name + "(value: Any, type: Any) -> Bool", Effects: effect.Pure, Summary: summary, Example: example, Run: operating(name)}
	}
	return []*builtin.Decl{
		typeTest("is", "`-is`: whether a value has a type, which may be given by its name.", `pwsh.is(1, "ValueType")  #=> true`),
		typeTest("isnot", "`-isnot`: whether it does not.", `pwsh.isnot(1, "long")  #=> true`),
		{
			Signature: "pwsh.as(value: Any, type: Any) -> Any",
			Effects:   anyMember,
			Narrow:    func(args []value.Value) effect.Set { return castEffects(args[1:]) },
			Summary:   "`-as`: a cast that gives null if it fails.",
			Detail:    literalNames,
			Example:   `pwsh.as("x", "int") ?? 0  #=> 0`,
			Run:       operating("as"),
		},
		{
			Signature: "pwsh.type(name: String) -> Any",
			Effects:   effect.Pure,
			Summary:   "A type as a value: `[int]`.",
			Example:   `pwsh.type("int").Name  #=> "Int32"`,
			Run:       onType(func(_ *ps.Context, t *ps.Type, _ []value.Value) (ps.Value, error) { return t, nil }),
		},
		{
			Signature: "pwsh.cast(type: Any, value: Any) -> Any",
			Effects:   anyMember,
			Narrow:    castEffects,
			Summary:   "Converts a value: `[int]$x`.",
			Detail:    literalNames,
			Example:   `pwsh.cast("int", "2.5")  #=> 2`,
			Quick:     ps.QuickCast,
			Run: onType(func(c *ps.Context, t *ps.Type, args []value.Value) (ps.Value, error) {
				return ps.Convert(c, ps.FromIsh(args[0]), t)
			}),
		},
		{
			Signature: "pwsh.typed(type: Any, value: Any) -> Any",
			Effects:   anyMember,
			Narrow:    castEffects,
			Summary:   "Converts a value for a variable with a type: `[int]$x = …`. It differs from a cast only in its exception.",
			Detail:    literalNames,
			Example:   `pwsh.typed("int", "80")  #=> 80`,
			Quick:     ps.QuickCast,
			Run: onType(func(c *ps.Context, t *ps.Type, args []value.Value) (ps.Value, error) {
				return ps.Constrain(c, ps.FromIsh(args[0]), t)
			}),
		},
		{
			Signature: "pwsh.new(type: Any, ...arguments: Function | Any) -> Any",
			Effects:   anyMember,
			Narrow:    func(args []value.Value) effect.Set { return staticEffects([]value.Value{args[0], value.String("new")}) },
			Summary:   "Makes an instance: `[type]::new(…)`.",
			Detail:    literalNames,
			Example:   `pwsh.new("int[]", 3).Length  #=> 3`,
			Run: onType(func(c *ps.Context, t *ps.Type, args []value.Value) (ps.Value, error) {
				return ps.New(c, t, ps.AllFromIsh(args)...)
			}),
		},
		{
			Signature: "pwsh.static(type: Any, name: Any, ...arguments: Function | Any) -> Any",
			Effects:   anyMember,
			Narrow:    staticEffects,
			Summary:   "Calls a static method: `[type]::Name(…)`.",
			Detail:    literalNames,
			Example:   `pwsh.static("math", "Max", 1, 2)  #=> 2`,
			Run: onStatic(func(c *ps.Context, t *ps.Type, name string, args []value.Value) (ps.Value, error) {
				return ps.CallStatic(c, t, name, ps.AllFromIsh(args)...)
			}),
		},
		{
			Signature: "pwsh.get_static(type: Any, name: Any) -> Any",
			Effects:   effect.ReadLocal,
			Narrow:    staticEffects,
			Summary:   "Reads a static property: `[type]::Name`.",
			Detail:    literalNames,
			Example:   `pwsh.get_static("int", "MaxValue")  #=> 2147483647`,
			Run: onStatic(func(c *ps.Context, t *ps.Type, name string, _ []value.Value) (ps.Value, error) {
				return ps.GetStatic(c, t, name)
			}),
		},
		{
			Signature: "pwsh.put_static(type: Any, name: Any, value: Any, operator?: String) -> Null",
			Effects:   effect.ReadLocal | effect.WriteLocal,
			Narrow:    staticEffects,
			Summary:   "Assigns a static property. The operator is as for `pwsh.put`.",
			Detail:    literalNames,
			Example: `pwsh.class("Tally", {properties: {N: {static: true}}})
pwsh.put_static("Tally", "N", 2, "+")
pwsh.get_static("Tally", "N")  #=> 2`,
			Run: onStatic(func(c *ps.Context, t *ps.Type, name string, args []value.Value) (ps.Value, error) {
				return nil, place{
					get: func() (ps.Value, error) { return ps.GetStatic(c, t, name) },
					set: func(v ps.Value) error { return ps.SetStatic(c, t, name, v) },
				}.assign(c, args[0], args[1])
			}),
		},
	}
}

func nameIn(c *ps.Context, name value.Value) (string, error) {
	if name.IsString() {
		return name.Str(), nil
	}
	return ps.Text(c, ps.FromIsh(name))
}

// onType takes the first argument for a type, its name, or a value that has it.
func onType(use func(c *ps.Context, t *ps.Type, rest []value.Value) (ps.Value, error)) builtin.Func {
	return computing(func(c *ps.Context, args []value.Value) (_ ps.Value, err error) {
		var t *ps.Type
		if args[0].IsString() {
			if t, err = ps.FindType(c, args[0].Str()); err != nil {
				return nil, err
			}
		} else if t, _ = ps.FromIsh(args[0]).(*ps.Type); t == nil {
			t = ps.TypeOf(ps.FromIsh(args[0]))
		}
		return use(c, t, args[1:])
	})
}

func onStatic(use func(c *ps.Context, t *ps.Type, name string, rest []value.Value) (ps.Value, error)) builtin.Func {
	return onType(func(c *ps.Context, t *ps.Type, args []value.Value) (ps.Value, error) {
		name, err := nameIn(c, args[0])
		if err != nil {
			return nil, err
		}
		return use(c, t, name, args[1:])
	})
}

// A place is a property or an element.
type place struct {
	get func() (ps.Value, error)
	set func(ps.Value) error
}

func element(c *ps.Context, subject, key ps.Value) place {
	return place{
		get: func() (ps.Value, error) { return ps.Index(c, subject, key) },
		set: func(v ps.Value) error { return ps.SetIndex(c, subject, key, v) },
	}
}

func property(c *ps.Context, subject, name ps.Value) place {
	return place{
		get: func() (ps.Value, error) { return ps.GetBy(c, subject, name) },
		set: func(v ps.Value) error { return ps.SetBy(c, subject, name, v) },
	}
}

func (p place) assign(c *ps.Context, given, operator value.Value) error {
	v := ps.FromIsh(given)
	if operator.IsNull() {
		return p.set(v)
	}
	old, err := p.get()
	switch op := operator.Str(); {
	case err != nil, op == "??" && !ps.IsNull(old):
		return err
	case len(op) == 1 && strings.ContainsAny(op, "+-*/%"):
		if v, err = ps.Arithmetic(c, op[0], old, v); err != nil {
			return err
		}
	case op != "??":
		return diag.New(diag.BadArg, "no assignment has the operator %q", op).WithHint("there are + - * / %% and ??")
	}
	return p.set(v)
}

func instanceEffects(args []value.Value) effect.Set {
	if !args[1].IsString() {
		return anyMember
	}
	dotnet.Define()
	return ps.EffectsOf(args[1].Str(), false)
}

func assignmentEffects(args []value.Value) effect.Set {
	effects := instanceEffects(args)
	if args[1].IsString() {
		effects |= ps.EffectsOf("set_"+args[1].Str(), false)
	}
	return effects
}

// methodEffects knows that .ForEach("Name") uses that member of each item.
func methodEffects(args []value.Value) effect.Set {
	effects := instanceEffects(args)
	if len(args) > 2 && args[1].IsString() && args[2].IsString() && strings.EqualFold(args[1].Str(), "ForEach") {
		effects |= instanceEffects(args[1:])
	}
	return effects
}

// literalType gives the type with a literal name, or nil. The name of a script's own class gives [ps.ObjectType].
func literalType(name value.Value) *ps.Type {
	if !name.IsString() {
		return nil
	}
	dotnet.Define()
	if t, err := ps.FindType(nil, name.Str()); err == nil {
		return t
	}
	return ps.ObjectType
}

func castEffects(args []value.Value) effect.Set {
	if t := literalType(args[0]); t != nil {
		return t.CastEffects()
	}
	return effect.ReadLocal
}

func staticEffects(args []value.Value) effect.Set {
	t := literalType(args[0])
	switch {
	case !args[1].IsString():
		return anyMember
	case t == nil:
		dotnet.Define()
		return ps.EffectsOf(args[1].Str(), true)
	}
	return t.StaticEffects(args[1].Str())
}
