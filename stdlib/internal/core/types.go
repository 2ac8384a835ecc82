package core

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var types = []*builtin.Decl{
	{
		Signature: "type_of(v: Any) -> String",
		Aliases:   []string{"typeof"},
		Effects:   effect.Pure,
		Summary:   "Names the type of a value: Null, Bool, Int, Float, String, Array, Record, Function, or one such as Job.",
		Example:   `[1, 1.0, "1", null] | map(type_of)  #=> ["Int", "Float", "String", "Null"]`,
		Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
			return value.String(args[0].TypeName()), nil
		},
	},
	{
		Signature: "is_type(v: Any, name: String) -> Bool",
		Effects:   effect.Pure,
		Summary:   "Says whether a value has the named type, which may also be Number or Any.",
		Detail:    "Case does not matter, but a name that is no type is an error.",
		Example:   `[is_type(1, "Number"), is_type("1", "Int")]  #=> [true, false]`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			fits, err := hasType(c, args[0], args[1].Str())
			return value.Bool(fits), err
		},
	},
	{
		Signature: "is_error(v: Any) -> Bool",
		Effects:   effect.Pure,
		Summary:   "Says whether a value is an error as catch binds one: a Record with a code, a message and retryable.",
		Example: `let result = try { int("x") } catch e { e }
is_error(result)  #=> true`,
		Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
			has := func(name string, kind value.Kind) bool { return builtin.Option(args[0], name).Kind() == kind }
			return value.Bool(has("code", value.StringKind) && has("message", value.StringKind) && has("retryable", value.BoolKind)), nil
		},
	},
	{
		Signature: "Some(v: T) -> T",
		Effects:   effect.Pure,
		Summary:   "Gives its argument, since a value that may be absent is just that value or null.",
		Example:   `Some(3) ?? 0  #=> 3`,
		Run:       func(_ *builtin.Context, args []value.Value) (value.Value, error) { return args[0], nil },
	},
	{
		Signature: "None() -> Null",
		Effects:   effect.Pure,
		Summary:   "Gives null.",
		Example:   `None() ?? 0  #=> 0`,
		Run:       func(*builtin.Context, []value.Value) (value.Value, error) { return value.Null(), nil },
	},
}

func hasType(c *builtin.Context, v value.Value, name string) (bool, error) {
	if kinds, known := value.KindsNamed(name); known {
		return kinds.Has(v.Kind()), nil
	}
	isName := func(other string) bool { return strings.EqualFold(name, other) }
	names := value.TypeNames()
	if i := slices.IndexFunc(names, isName); i >= 0 {
		return hasType(c, v, names[i])
	}
	if isName(v.TypeName()) {
		return true, nil
	}
	if names = append(names, opaqueTypes(c.Script.Library)...); slices.ContainsFunc(names, isName) {
		return false, nil
	}
	return false, diag.New(diag.BadArg, "there is no type %s", value.Quote(name)).
		Suggest(name, names).WithHint("the types are %s", strings.Join(names, ", "))
}

// opaqueTypes names the types that only builtins can make.
func opaqueTypes(library *builtin.Library) []string {
	var names []string
	for _, family := range library.Families {
		for _, d := range family.Builtins {
			if name := d.Parsed().Result.Opaque; name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
