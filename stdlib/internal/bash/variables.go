package bash

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

const keyDetail = "An Int key is an index. A String is the key of an associative array, and arithmetic for any other."

func variableDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "bash.var(name: String, key?: String | Int) -> String",
			Effects:   effect.ReadLocal,
			Summary:   "The value of a shell variable, an element or a special parameter: `$name`.",
			Detail:    "One that is unset is empty, or under `set -u` ends the script. " + keyDetail,
			Example:   "`x=1 declare -g y=2`\n[bash.var(\"y\"), bash.var(\"x\"), bash.var(\"#\")]  #=> [\"2\", \"\", \"0\"]",
			Run:       inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) { return read(p, args, true) }),
		},
		{
			Signature: "bash.get(name: String, key?: String | Int) -> String | Null",
			Effects:   effect.ReadLocal,
			Summary:   "Like `bash.var`, but null where it is unset.",
			Example:   `bash.get("nothing") ?? "unset"  #=> "unset"`,
			Run:       inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) { return read(p, args, false) }),
		},
		{
			Signature: "bash.arg(n: Int) -> String",
			Effects:   effect.Pure,
			Summary:   "A positional parameter of the script or of the running function: `$1`.",
			Example:   "`set -- a b`\nbash.arg(2)  #=> \"b\"",
			Run:       inShell(arg),
		},
		{
			Signature: "bash.args() -> Array<String>",
			Effects:   effect.Pure,
			Summary:   "The positional parameters: `\"$@\"`.",
			Example:   "`set -- a b`\nbash.args()  #=> [\"a\", \"b\"]",
			Run:       inShell(func(p *shell.Proc, _ []value.Value) (value.Value, error) { return value.Strings(p.Params), nil }),
		},
		{
			Signature: "bash.items(name: String) -> Array<String>",
			Effects:   effect.ReadLocal,
			Summary:   "The elements of an array: `\"${name[@]}\"`.",
			Example:   "bash.assign(\"a\", [\"x\", {key: 5, value: \"y\"}])\nbash.items(\"a\")  #=> [\"x\", \"y\"]",
			Run:       ofVariable(func(v *shell.Variable) value.Value { return value.Strings(v.Values()) }),
		},
		{
			Signature: "bash.keys(name: String) -> Array<String>",
			Effects:   effect.ReadLocal,
			Summary:   "The subscripts of an array: `\"${!name[@]}\"`.",
			Example:   "bash.assign(\"a\", [\"x\", {key: 5, value: \"y\"}])\nbash.keys(\"a\")  #=> [\"0\", \"5\"]",
			Run:       ofVariable(func(v *shell.Variable) value.Value { return value.Strings(v.Keys()) }),
		},
		{
			Signature: "bash.count(name: String = \"@\") -> Int",
			Effects:   effect.ReadLocal,
			Summary:   "How many elements an array has, or how many positional parameters there are: `${#name[@]}`, `$#`.",
			Example:   "`set -- a b`\nbash.count()  #=> 2",
			Run:       inShell(count),
		},
		{
			Signature: "bash.names(prefix: String) -> Array<String>",
			Effects:   effect.ReadLocal,
			Summary:   "The variables that are set and start with a prefix: `\"${!prefix@}\"`.",
			Example:   `bash.names("BASH_VERSIO")  #=> ["BASH_VERSION"]`,
			Run:       inShell(names),
		},
		{
			Signature: "bash.indirect(name: String, key?: String | Int, required: Bool = true) -> Any",
			Effects:   effect.ReadLocal,
			Summary:   "The String or the Array that a variable's value names: `${!name}`.",
			Detail:    "Unless it is required, what is unset gives null.",
			Example:   "`declare a=b b=c`\nbash.indirect(\"a\")  #=> \"c\"",
			Run:       inShell(indirect),
		},
		{
			Signature: "bash.assign(name: String, v: T, key?: String | Int) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Sets a shell variable or an element, and gives the value back: `name=v`, `name=(…)`.",
			Detail:    "An item of an Array may be `{key, value, append?}`. " + keyDetail,
			Example:   "bash.assign(\"n\", 5)\nbash.var(\"n\")  #=> \"5\"",
			Run:       inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) { return assign(p, args, false) }),
		},
		{
			Signature: "bash.append(name: String, v: T, key?: String | Int) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Like `bash.assign`, for `+=`.",
			Example:   "bash.append(\"s\", \"a\")\nbash.append(\"s\", \"b\")\nbash.var(\"s\")  #=> \"ab\"",
			Run:       inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) { return assign(p, args, true) }),
		},
		{
			Signature: "bash.local(name: String, v: T) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Sets a variable for the running function and those that it calls, and gives the value back.",
			Example:   "fn f() { bash.local(\"x\", 1) }\n`f`\nbash.get(\"x\")  #=> null",
			Run:       declaring(shell.Local, 0),
		},
		{
			Signature: "bash.export(name: String, v: T) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Sets a variable that programs will see, and gives the value back.",
			Example:   "bash.export(\"X\", 1)\nlet shown = `declare -p X`\nshown  #=> \"declare -x X=\\\"1\\\"\"",
			Run:       declaring(shell.Nearest, shell.Exported),
		},
		{
			Signature: "bash.readonly(name: String, v: T) -> T",
			Effects:   effect.ReadLocal,
			Summary:   "Sets a variable for good, and gives the value back.",
			Example:   "bash.readonly(\"X\", 1)\n!`unset X 2> /dev/null`  #=> true",
			Run:       declaring(shell.Nearest, shell.ReadOnly),
		},
	}
}

// locate finds a variable, or with a key that is not null one of its elements.
func locate(p *shell.Proc, name string, key value.Value) (shell.Ref, error) {
	if key.IsString() {
		return p.Element(name, key.Str())
	}
	ref, err := p.Whole(name)
	if key.IsInt() {
		ref = ref.At(key.Int())
	}
	return ref, err
}

// lookup gives a parameter, whether it is set, and how to name it if it is not.
func lookup(p *shell.Proc, name string, key value.Value) (text string, isSet bool, shown string, err error) {
	if name == "" || name[0] < 'A' {
		text, isSet = p.Special(name)
		return text, isSet, "$" + name, nil
	}
	ref, err := locate(p, name, key)
	if err != nil && key.IsNull() && !shell.Ends(err) { // a circular reference only warns
		p.Warn("%v", err)
		return "", false, name, nil
	}
	if err != nil {
		return "", false, "", err
	}
	if text, isSet = ref.Lookup(); !isSet && p.Options.Has(shell.NoUnset) {
		shown = ref.String()
	}
	return text, isSet || ref.All != 0, shown, nil
}

func read(p *shell.Proc, args []value.Value, required bool) (value.Value, error) {
	if err := p.Attend(); err != nil {
		return value.Null(), err
	}
	text, isSet, shown, err := lookup(p, args[0].Str(), args[1])
	switch {
	case err != nil || isSet:
		return value.String(text), err
	case required:
		return value.String(""), p.Unbound(shown)
	}
	return value.Null(), nil
}

func arg(p *shell.Proc, args []value.Value) (value.Value, error) {
	switch n := args[0].Int(); {
	case n == 0:
		return value.String(p.Name), nil
	case 0 < n && n <= int64(len(p.Params)):
		return value.String(p.Params[n-1]), nil
	default:
		return value.String(""), p.Unbound("$" + strconv.FormatInt(n, 10))
	}
}

func ofVariable(fact func(*shell.Variable) value.Value) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
		ref, err := p.Whole(args[0].Str())
		if err != nil {
			return value.Null(), err
		}
		return fact(ref.Variable()), nil
	})
}

func count(p *shell.Proc, args []value.Value) (value.Value, error) {
	name := args[0].Str()
	if name == "@" {
		return value.Int(len(p.Params)), nil
	}
	ref, err := p.Whole(name)
	if err != nil {
		return value.Null(), err
	}
	if v := ref.Variable(); v.IsSet() || !p.Options.Has(shell.NoUnset) {
		return value.Int(v.Len()), nil
	}
	return value.Null(), shell.Faultf("%s: unbound variable", name)
}

func names(p *shell.Proc, args []value.Value) (value.Value, error) {
	return value.Strings(slices.DeleteFunc(p.VariableNames(), func(name string) bool {
		return !strings.HasPrefix(name, args[0].Str()) || !p.Declared(name).IsSet()
	})), nil
}

func indirect(p *shell.Proc, args []value.Value) (value.Value, error) {
	name, key, required := args[0].Str(), args[1], args[2].IsTrue()
	if v := p.Declared(name); v.Is(shell.NameRef) && key.IsNull() { // here it gives the name instead
		target, _ := v.Text()
		return value.String(target), nil
	}
	target, isSet, err := referenceIn(p, name, key)
	switch {
	case err != nil:
		return value.Null(), err
	case !isSet && shell.IsName(name) && p.Declared(name) == nil:
		return value.Null(), shell.Faultf("%s: invalid indirect expansion", name)
	case isSet:
		result, err := dereference(p, target)
		if err != nil || !result.IsNull() {
			return result, err
		}
	}
	if required {
		return value.String(""), p.Unbound("!" + name)
	}
	return value.Null(), nil
}

func referenceIn(p *shell.Proc, name string, key value.Value) (string, bool, error) {
	switch {
	case name == "@" || name == "*":
		return strings.Join(p.Params, " "), len(p.Params) > 0, nil
	case key.IsString() && (key.Str() == "@" || key.Str() == "*"):
		ref, err := p.Locate(name + "[@]")
		if err != nil {
			return "", false, err
		}
		text, isSet := ref.Lookup()
		return text, isSet, nil
	}
	text, isSet, _, err := lookup(p, name, key)
	return text, isSet, err
}

// dereference gives the value of a parameter that is spelt out in text, or null if it is unset.
func dereference(p *shell.Proc, target string) (value.Value, error) {
	_, _, isVariable := shell.SplitReference(target)
	isSpecial := len(target) == 1 && strings.ContainsAny(target, "?#$!-") || target != "" && strings.Trim(target, "0123456789") == ""
	switch {
	case target == "@":
		return value.Strings(p.Params), nil
	case target == "*":
		return value.String(strings.Join(p.Params, p.Joiner())), nil
	case isSpecial:
		return read(p, []value.Value{value.String(target), value.Null()}, false)
	case !isVariable:
		return value.Null(), shell.Faultf("%s: invalid variable name", target)
	}
	ref, err := p.Locate(target)
	if err != nil {
		return value.Null(), err
	}
	switch text, isSet := ref.Lookup(); {
	case ref.All == '@':
		return value.Strings(ref.Variable().Values()), nil
	case ref.All == '*' && isSet:
		return value.String(strings.Join(ref.Variable().Values(), p.Joiner())), nil
	case isSet:
		return value.String(text), nil
	}
	return value.Null(), nil
}

func assign(p *shell.Proc, args []value.Value, appending bool) (value.Value, error) {
	name, v := args[0].Str(), args[1]
	if !shell.IsName(name) {
		return v, shell.Faultf("`%s': not a valid identifier", name)
	}
	ref, err := locate(p, name, args[2])
	if err != nil {
		return v, err
	}
	if v.IsArray() {
		elements, err := shell.ElementsOf(v)
		if err != nil {
			return v, err
		}
		return v, ref.SetArray(elements, appending)
	}
	text, err := shell.Text(v)
	if err != nil {
		return v, err
	}
	return v, p.Assign(ref, text, appending)
}

func declaring(where shell.Where, attrs shell.Attrs) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
		name := args[0].Str()
		if !shell.IsName(name) {
			return args[1], shell.Faultf("`%s': not a valid identifier", name)
		}
		if _, err := p.Declare(name, where); err != nil {
			return args[1], err
		}
		if _, err := assign(p, []value.Value{args[0], args[1], value.Null()}, false); err != nil {
			return args[1], err
		}
		v, err := p.Declare(name, where)
		if err == nil {
			v.Attrs |= attrs
		}
		return args[1], err
	})
}
