package zsh

import (
	"cmp"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func variableDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.var(name: String, key?: Any) -> String",
			Effects:   effect.ReadLocal,
			Summary:   "A parameter, or part of it, as one text: `\"$name\"`.",
			Detail:    "One that is unset is empty, or under `NO_UNSET` an error. " + keyDetail,
			Example:   "zsh.assign(\"a\", [\"x\", \"y\"])\n[zsh.var(\"a\"), zsh.var(\"a\", 1)]  #=> [\"x y\", \"x\"]",
			Run: reading(func(p *shell.Proc, v shell.Value) (value.Value, error) {
				if v.IsArray {
					v.Text = v.Join(p.Joiner())
				}
				return value.String(v.Text), nil
			}),
		},
		{
			Signature: "zsh.value(name: String, key?: Any) -> Any",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.var`, but an array gives an Array.",
			Example:   "zsh.assign(\"a\", [\"x\", \"y\", \"z\"])\nzsh.value(\"a\", {at: 2, to: -1})  #=> [\"y\", \"z\"]",
			Run:       reading(given),
		},
		{
			Signature: "zsh.items(name: String, key?: Any) -> Array<String>",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.value`, but always an Array: `\"${name[@]}\"`.",
			Example:   "zsh.assign(\"s\", \"x\")\nzsh.items(\"s\")  #=> [\"x\"]",
			Run:       reading(func(p *shell.Proc, v shell.Value) (value.Value, error) { return given(p, shell.ArrayValue(v.All())) }),
		},
		{
			Signature: "zsh.get(name: String, key?: Any) -> Any",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.value`, but null where it is unset.",
			Example:   `zsh.get("nothing") ?? "unset"  #=> "unset"`,
			Run:       asking(0),
		},
		{
			Signature: "zsh.keys(name: String, key?: Any) -> Any",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.get`, for the keys of an association: `${(k)name}`.",
			Example:   "zsh.associate(\"h\", [\"k\", \"v\"])\nzsh.keys(\"h\")  #=> [\"k\"]",
			Run:       asking(shell.WantKeys),
		},
		{
			Signature: "zsh.values(name: String, key?: Any) -> Any",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.get`, for the values even where a subscript searches the keys: `${(v)name[(I)pattern]}`.",
			Example:   "zsh.associate(\"h\", [\"k\", \"v\"])\nzsh.values(\"h\", {at: \"?\", flags: \"I\"})  #=> [\"v\"]",
			Run:       asking(shell.WantValues),
		},
		{
			Signature: "zsh.pairs(name: String, key?: Any) -> Any",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.get`, for each key and then its value: `${(kv)name}`.",
			Example:   "zsh.associate(\"h\", [\"k\", \"v\"])\nzsh.pairs(\"h\")  #=> [\"k\", \"v\"]",
			Run:       asking(shell.WantKeys | shell.WantValues),
		},
		{
			Signature: "zsh.count(name: String = \"@\") -> Int",
			Effects:   effect.ReadLocal,
			Summary:   "How many elements or characters a parameter has: `${#name}`, `$#`.",
			Example:   "`set -- a b`\nzsh.count()  #=> 2",
			Run:       inShell(count),
		},
		{
			Signature: "zsh.is_set(v: Any) -> Int",
			Effects:   effect.Pure,
			Summary:   "0 for null, and 1 for anything else: `${+name}`.",
			Example:   `zsh.is_set(zsh.get("nothing"))  #=> 0`,
			Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
				if args[0].IsNull() {
					return value.Int(0), nil
				}
				return value.Int(1), nil
			},
		},
		{
			Signature: "zsh.type_of(name: String) -> String",
			Effects:   effect.ReadLocal,
			Summary:   "The type and attributes of a variable: `${(t)name}`.",
			Example:   "zsh.assign(\"a\", [])\nzsh.type_of(\"a\")  #=> \"array\"",
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				return value.String(p.TypeOf(args[0].Str())), nil
			}),
		},
		{
			Signature: "zsh.assign(name: String, v: T, key?: Any) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Sets a parameter or part of it, and gives the value back: `name=v`, `name=(…)`.",
			Detail:    "An item of an Array may be `{key, value, append?}`. " + keyDetail,
			Example:   "zsh.assign(\"s\", \"hello\")\nzsh.assign(\"s\", \"J\", 1)\nzsh.var(\"s\")  #=> \"Jello\"",
			Run:       inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) { return args[1], assign(p, args, false) }),
		},
		{
			Signature: "zsh.append(name: String, v: T, key?: Any) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.assign`, for `+=`.",
			Example:   "zsh.append(\"a\", [\"x\"])\nzsh.append(\"a\", \"y\")\nzsh.value(\"a\")  #=> [\"x\", \"y\"]",
			Run:       inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) { return args[1], assign(p, args, true) }),
		},
		{
			Signature: "zsh.associate(name: String, pairs: Array) -> Array",
			Effects:   effect.ReadLocal,
			Summary:   "Makes a variable an association of keys and values, and gives those back: `${(AA)name=…}`.",
			Example:   "zsh.associate(\"h\", [\"k\", \"v\"])\nzsh.var(\"h\", \"k\")  #=> \"v\"",
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				if _, err := p.Parameter(args[0].Str()); err != nil {
					return args[1], err
				}
				if err := p.Typeset(args[0].Str(), shell.Nearest, shell.Typing{On: shell.Associative}); err != nil {
					return args[1], err
				}
				return args[1], assign(p, []value.Value{args[0], args[1], value.Null()}, false)
			}),
		},
	}
}

// fetch gives a parameter, whose name may have a subscript of its own if (P) came up with it.
func fetch(p *shell.Proc, name string, key value.Value, want shell.Want) (shell.Value, error) {
	s, err := subscriptOf(key)
	if err = cmp.Or(err, p.Attend()); err != nil {
		return shell.Value{}, err
	}
	if strings.HasSuffix(name, "]") {
		v, err := p.FetchReference(name, want)
		if err != nil || s == nil {
			return v, err
		}
		return p.Select(v, s, false)
	}
	if key.IsNull() && p.Options.Has(shell.KshArrays) && p.Declared(name).Is(shell.Indexed|shell.Associative) {
		s = shell.Index(0)
	}
	return p.Fetch(name, s, want)
}

func reading(give func(*shell.Proc, shell.Value) (value.Value, error)) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
		name, key := args[0].Str(), args[1]
		v, err := fetch(p, name, key, 0)
		if err == nil && !v.IsSet && p.Options.Has(shell.NoUnset) {
			if written, notText := shell.Text(key); notText == nil {
				name += "[" + written + "]"
			}
			err = p.Unbound(name)
		}
		if err != nil {
			return value.Null(), err
		}
		return give(p, v)
	})
}

func asking(want shell.Want) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
		v, err := fetch(p, args[0].Str(), args[1], want)
		if err != nil || !v.IsSet {
			return value.Null(), err
		}
		return given(p, v)
	})
}

func count(p *shell.Proc, args []value.Value) (value.Value, error) {
	name := args[0].Str()
	if v := p.Declared(name); v.Is(shell.Associative) && !p.Options.Has(shell.KshArrays) {
		return value.Int(v.Len()), nil
	}
	switch v, err := fetch(p, name, value.Null(), 0); {
	case err != nil:
		return value.Null(), err
	case !v.IsSet:
		return value.Int(0), p.Unbound(name)
	case v.IsArray:
		return value.Int(len(v.Items)), nil
	default:
		return value.Int(p.Length(v.Text)), nil
	}
}

func assign(p *shell.Proc, args []value.Value, appending bool) error {
	locate := p.Parameter
	if strings.HasSuffix(args[0].Str(), "]") {
		locate = p.Locate
	}
	ref, err := locate(args[0].Str())
	s, badKey := subscriptOf(args[2])
	if err = cmp.Or(err, badKey); err == nil && s != nil {
		ref, err = ref.Within(s)
	}
	if err != nil {
		return err
	}
	if args[1].IsArray() {
		elements, err := shell.ElementsOf(args[1])
		if err != nil {
			return err
		}
		return ref.SetArray(elements, appending)
	}
	text, err := shell.Text(args[1])
	if err != nil {
		return err
	}
	return p.Assign(ref, text, appending)
}
