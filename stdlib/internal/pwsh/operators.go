package pwsh

import (
	"fmt"
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/ps"
	"github.com/ish-lang/ish/stdlib/internal/ps/engine"
)

// valueDecls are the members that work on values, and know nothing of commands.
func valueDecls() []*builtin.Decl {
	return slices.Concat(arithmeticDecls(), comparisonDecls(), textOperatorDecls(), memberDecls(), typeDecls(), literalDecls())
}

// computing makes the function of a member that gives one of PowerShell's values.
func computing(compute func(c *ps.Context, args []value.Value) (ps.Value, error)) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		v, err := compute(engine.Of(c).Context(c), args)
		return ps.ToIsh(v), err
	}
}

// operating applies an operator. Several operands on its right stand for an array.
func operating(op string) builtin.Func {
	return computing(func(c *ps.Context, args []value.Value) (ps.Value, error) {
		if len(args) == 2 {
			return ps.Operate(c, op, ps.FromIsh(args[0]), ps.FromIsh(args[1]))
		}
		return ps.Operate(c, op, ps.FromIsh(args[0]), ps.NewArray(ps.AllFromIsh(args[1:])...))
	})
}

func binaryDecl(name, summary, example string, run builtin.Func) *builtin.Decl {
	return &builtin.Decl{Signature: "pwsh." + name + "(left: Any, right: Any) -> Any", Effects: effect.Pure, Summary: summary, Example: example, Run: run}
}

func arithmeticDecls() []*builtin.Decl {
	return []*builtin.Decl{
		binaryDecl("add", "What `+` becomes. The left operand decides whether it adds or joins.", `"1" + 2  #=> "12"`, arithmetic('+')),
		binaryDecl("sub", "What `-` becomes.", `"5" - 2  #=> 3`, arithmetic('-')),
		binaryDecl("mul", "What `*` becomes. It repeats a string or an array.", `"ab" * 2  #=> "abab"`, arithmetic('*')),
		binaryDecl("div", "What `/` becomes. A quotient that is whole keeps its type.", `6 / 3  #=> 2`, arithmetic('/')),
		binaryDecl("mod", "What `%` becomes.", `7.5 % 2  #=> 1.5`, arithmetic('%')),
		binaryDecl("band", "`-band`: the bits that both have.", "pwsh.band(6, 3)  #=> 2", operating("band")),
		binaryDecl("bor", "`-bor`: the bits that either has.", "pwsh.bor(6, 3)  #=> 7", operating("bor")),
		binaryDecl("bxor", "`-bxor`: the bits that only one has.", "pwsh.bxor(6, 3)  #=> 5", operating("bxor")),
		binaryDecl("shl", "`-shl`: shifts bits to the left, within the type.", "pwsh.shl(1, 31)  #=> -2147483648", operating("shl")),
		binaryDecl("shr", "`-shr`: shifts bits to the right, and keeps the sign.", "pwsh.shr(-8, 1)  #=> -4", operating("shr")),
		binaryDecl("xor", "`-xor`: whether just one is true.", `pwsh.xor("a", 0)  #=> true`, operating("xor")),
		{
			Signature: "pwsh.neg(x: Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "What a leading `-` becomes.",
			Example:   `-"3"  #=> -3`,
			Run:       computing(func(c *ps.Context, args []value.Value) (ps.Value, error) { return ps.Negate(c, ps.FromIsh(args[0])) }),
		},
		{
			Signature: "pwsh.bnot(x: Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "`-bnot`: every bit turned over.",
			Example:   "pwsh.bnot(5)  #=> -6",
			Run: computing(func(c *ps.Context, args []value.Value) (ps.Value, error) {
				return ps.Complement(c, ps.FromIsh(args[0]))
			}),
		},
		{
			Signature: "pwsh.truth(x: Any) -> Bool",
			Effects:   effect.Pure,
			Summary:   "What a condition becomes. Null, zero, an empty string and an empty array are false.",
			Example:   "pwsh.truth([0])  #=> false",
			Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
				if args[0].Kind() == value.BoolKind {
					return args[0], nil
				}
				return value.Bool(ps.Truth(ps.FromIsh(args[0]))), nil
			},
		},
	}
}

func arithmetic(op byte) builtin.Func {
	general := operating(string(op))
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		if v, ok := ps.QuickArithmetic(op, args[0], args[1]); ok {
			return v, nil
		}
		if op == '+' && args[0].IsString() && args[1].IsString() && !ps.StartsWithHalf(args[1].Str()) {
			return args[0].Join(args[1].Str(), c.Budget) // which keeps += in a loop linear
		}
		return general(c, args)
	}
}

func comparisonDecls() []*builtin.Decl {
	var decls []*builtin.Decl
	for _, op := range []struct {
		name, summary string
		left, right   string // operands for which the case matters
		result        bool   // if it is ignored
		run           func(op string) builtin.Func
	}{
		{"eq", "what `==` becomes. It converts the right operand to the type of the left", `"a"`, `"A"`, true, ordering(false, true, false)},
		{"ne", "what `!=` becomes", `"a"`, `"A"`, false, ordering(true, false, true)},
		{"lt", "what `<` becomes", `"a"`, `"A"`, false, ordering(true, false, false)},
		{"le", "what `<=` becomes", `"A"`, `"a"`, true, ordering(true, true, false)},
		{"gt", "what `>` becomes", `"A"`, `"a"`, false, ordering(false, false, true)},
		{"ge", "what `>=` becomes", `"a"`, `"A"`, true, ordering(false, true, true)},
		{"like", "whether a text fits a wildcard pattern", `"ab"`, `"A*"`, true, operating},
		{"notlike", "whether a text does not fit a wildcard pattern", `"ab"`, `"A*"`, false, operating},
		{"match", "whether a regular expression finds anything. It sets `$Matches`", `"ab"`, `"^A"`, true, operating},
		{"notmatch", "whether a regular expression finds nothing", `"ab"`, `"^A"`, false, operating},
		{"contains", "whether a collection has an item", `["a"]`, `"A"`, true, operating},
		{"notcontains", "whether a collection lacks an item", `["a"]`, `"A"`, false, operating},
		{"in", "what `in` becomes", `"A"`, `["a"]`, true, operating},
		{"notin", "what `not in` becomes", `"A"`, `["a"]`, false, operating},
	} {
		example := func(name string, result bool) string {
			return fmt.Sprintf("pwsh.%s(%s, %s)  #=> %t", name, op.left, op.right, result)
		}
		exact := "c" + op.name
		decls = append(decls,
			binaryDecl(op.name, "`-"+op.name+"`: "+op.summary+".", example(op.name, op.result), op.run(op.name)),
			binaryDecl(exact, "`-"+exact+"`: the same, minding case.", example(exact, !op.result), op.run(exact)))
	}
	return decls
}

// ordering makes a comparison that has the given results for two Ints.
func ordering(less, equal, greater bool) func(op string) builtin.Func {
	return func(op string) builtin.Func {
		general := operating(op)
		return func(c *builtin.Context, args []value.Value) (value.Value, error) {
			if !args[0].IsInt() || !args[1].IsInt() {
				return general(c, args)
			}
			x, y := args[0].Int(), args[1].Int()
			return value.Bool(x < y && less || x == y && equal || x > y && greater), nil
		}
	}
}

func textOperatorDecls() []*builtin.Decl {
	decl := func(name, summary, example string, run builtin.Func) *builtin.Decl {
		return &builtin.Decl{
			Signature: "pwsh." + name + "(text: Any, ...operands: Function | Any) -> Any", Effects: effect.Pure, Summary: summary, Example: example, Run: run,
		}
	}
	splitting := func(op string) builtin.Func {
		parts := operating(op)
		words := computing(func(c *ps.Context, args []value.Value) (ps.Value, error) {
			return ps.SplitWords(c, ps.FromIsh(args[0]))
		})
		return func(c *builtin.Context, args []value.Value) (value.Value, error) {
			if len(args) == 1 {
				return words(c, args)
			}
			return parts(c, args)
		}
	}
	return []*builtin.Decl{
		decl("replace", "`-replace`: replaces what a regular expression finds.", `pwsh.replace("Aa", "a", "-")  #=> "--"`, operating("replace")),
		decl("creplace", "`-creplace`: the same, minding case.", `pwsh.creplace("Aa", "a", "-")  #=> "A-"`, operating("creplace")),
		decl("split", "`-split`: splits at a regular expression or, with none, into words.", `pwsh.split("1x2X3", "x").Length  #=> 3`, splitting("split")),
		decl("csplit", "`-csplit`: the same, minding case.", `pwsh.csplit("1x2X3", "x").Length  #=> 2`, splitting("csplit")),
		decl("format", "`-f`: fills in a format string.", `pwsh.format("{0}:{1:D2}", 9, 5)  #=> "9:05"`, operating("f")),
		{
			Signature: `pwsh.join(items: Any, separator: Any = "") -> String`,
			Effects:   effect.Pure,
			Summary:   "`-join`: makes one text of the items.",
			Example:   `pwsh.join([1, true], "+")  #=> "1+True"`,
			Run:       operating("join"),
		},
	}
}
