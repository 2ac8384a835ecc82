package core

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

var assertions = []*builtin.Decl{
	{
		Signature: "assert(condition: Bool | Null, message?: String) -> Null",
		Effects:   effect.Pure,
		Summary:   "Raises E_USER unless the condition is true.",
		Example:   `assert(1 > 2, "one is too small")  #!> E_USER one is too small`,
		Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
			if args[0].IsTrue() {
				return value.Null(), nil
			}
			return value.Null(), diag.New(diag.User, "%s", failure(args[1]))
		},
	},
	{
		Signature: "assert_eq(actual: Any, expected: Any, message?: String) -> Null",
		Effects:   effect.Pure,
		Summary:   "Raises E_USER, showing both values, unless they are equal.",
		Detail:    "The message cuts long values short. The error has them whole, as its fields got and expected.",
		Example:   `[1, 2] | sum | assert_eq(4)  #!> E_USER expected 4, but got 3`,
		Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
			actual, expected := args[0], args[1]
			if value.Equal(actual, expected) {
				return value.Null(), nil
			}
			actual.Freeze()
			expected.Freeze()
			return value.Null(), diag.New(diag.User, "%s: expected %s, but got %s", failure(args[2]), expected, actual).
				With("expected", expected).With("got", actual)
		},
	},
	{
		Signature: "type_assert(v: T, name: String) -> T",
		Effects:   effect.Pure,
		Summary:   "Gives a value back if it has the named type, as is_type judges, and otherwise raises E_BAD_ARG.",
		Example: `3 | type_assert("Number")  #=> 3
"3" | type_assert("Int")  #!> E_BAD_ARG expected Int`,
		Run: func(c *builtin.Context, args []value.Value) (value.Value, error) {
			v, name := args[0], args[1].Str()
			if fits, err := hasType(c, v, name); fits || err != nil {
				return v, err
			}
			return value.Null(), diag.New(diag.BadArg, "expected %s, but got %s", name, value.Describe(v)).
				With("expected", name).With("got", v.TypeName())
		},
	},
}

func failure(message value.Value) string {
	if message.IsNull() {
		return "assertion failed"
	}
	return message.Str()
}
