package pwsh

import (
	"fmt"
	"slices"
	"strings"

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

func binaryDecl(name, summary, example string, run builtin.Func, quick ps.Quick) *builtin.Decl {
	return &builtin.Decl{
		Signature: "pwsh." + name + "(left: Any, right: Any) -> Any", Effects: effect.Pure, Summary: summary, Example: example, Run: run, Quick: quick,
	}
}

func arithmeticDecls() []*builtin.Decl {
	arithmetic := func(name string, op byte, summary, example string) *builtin.Decl {
		return binaryDecl(name, summary, example, operating(string(op)), ps.QuickArithmetic(op))
	}
	bitwise := func(name, summary, example string, operate func(x, y int32) int32) *builtin.Decl {
		return binaryDecl(name, "`-"+name+"`: "+summary, example, operating(name), ps.QuickBitwise(operate))
	}
	return []*builtin.Decl{
		binaryDecl("add", "What `+` becomes. The left operand decides whether it adds or joins.", `"1" + 2  #=> "12"`, add(operating("+")), ps.QuickArithmetic('+')),
		arithmetic("sub", '-', "What `-` becomes.", `"5" - 2  #=> 3`),
		arithmetic("mul", '*', "What `*` becomes. It repeats a string or an array.", `"ab" * 2  #=> "abab"`),
		arithmetic("div", '/', "What `/` becomes. A quotient that is whole keeps its type.", `6 / 3  #=> 2`),
		arithmetic("mod", '%', "What `%` becomes.", `7.5 % 2  #=> 1.5`),
		bitwise("band", "the bits that both have.", "pwsh.band(6, 3)  #=> 2", func(x, y int32) int32 { return x & y }),
		bitwise("bor", "the bits that either has.", "pwsh.bor(6, 3)  #=> 7", func(x, y int32) int32 { return x | y }),
		bitwise("bxor", "the bits that only one has.", "pwsh.bxor(6, 3)  #=> 5", func(x, y int32) int32 { return x ^ y }),
		bitwise("shl", "shifts bits to the left, within the type.", "pwsh.shl(1, 31)  #=> -2147483648", func(x, y int32) int32 { return x << (y & 31) }),
		bitwise("shr", "shifts bits to the right, and keeps the sign.", "pwsh.shr(-8, 1)  #=> -4", func(x, y int32) int32 { return x >> (y & 31) }),
		binaryDecl("xor", "`-xor`: whether just one is true.", `pwsh.xor("a", 0)  #=> true`, operating("xor"), nil),
		{
			Signature: "pwsh.neg(x: Any) -> Any",
			Effects:   effect.Pure,
			Summary:   "What a leading `-` becomes.",
			Example:   `-"3"  #=> -3`,
			Run:       computing(func(c *ps.Context, args []value.Value) (ps.Value, error) { return ps.Negate(c, ps.FromIsh(args[0])) }),
		},
		{
			Signature: "pwsh.step(x: Any, operator: String) -> Any",
			Effects:   effect.Pure,
			Summary:   "The next value of a variable under `++` or `--`, which only take a number or null.",
			Example:   `pwsh.step(1, "--")  #=> 0`,
			Run: computing(func(c *ps.Context, args []value.Value) (ps.Value, error) {
				return ps.Step(c, ps.FromIsh(args[0]), args[1].Str())
			}),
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
			Quick:     ps.QuickTruth,
			Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
				return value.Bool(ps.Truth(ps.FromIsh(args[0]))), nil
			},
		},
	}
}

// add joins two strings as ish does, which keeps += in a loop linear.
func add(general builtin.Func) builtin.Func {
	return func(c *builtin.Context, args []value.Value) (value.Value, error) {
		if args[0].IsString() && args[1].IsString() && !ps.StartsWithHalf(args[1].Str()) {
			return args[0].Join(args[1].Str(), c.Budget)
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
		orders        string // those of two numbers for which it holds, if it compares them
	}{
		{"eq", "what `==` becomes. It converts the right operand to the type of the left", `"a"`, `"A"`, true, "="},
		{"ne", "what `!=` becomes", `"a"`, `"A"`, false, "<>"},
		{"lt", "what `<` becomes", `"a"`, `"B"`, true, "<"},
		{"le", "what `<=` becomes", `"a"`, `"B"`, true, "<="},
		{"gt", "what `>` becomes", `"a"`, `"B"`, false, ">"},
		{"ge", "what `>=` becomes", `"a"`, `"B"`, false, ">="},
		{"like", "whether a text fits a wildcard pattern", `"ab"`, `"A*"`, true, ""},
		{"notlike", "whether a text does not fit a wildcard pattern", `"ab"`, `"A*"`, false, ""},
		{"match", "whether a regular expression finds anything. It sets `$Matches`", `"ab"`, `"^A"`, true, ""},
		{"notmatch", "whether a regular expression finds nothing", `"ab"`, `"^A"`, false, ""},
		{"contains", "whether a collection has an item", `["a"]`, `"A"`, true, ""},
		{"notcontains", "whether a collection lacks an item", `["a"]`, `"A"`, false, ""},
		{"in", "what `in` becomes", `"A"`, `["a"]`, true, ""},
		{"notin", "what `not in` becomes", `"A"`, `["a"]`, false, ""},
	} {
		decl := func(name, summary string, matchCase bool) *builtin.Decl {
			var quick ps.Quick
			if has := func(order string) bool { return strings.Contains(op.orders, order) }; op.orders != "" {
				quick = ps.QuickComparison(has("<"), has("="), has(">"), matchCase)
			}
			example := fmt.Sprintf("pwsh.%s(%s, %s)  #=> %t", name, op.left, op.right, op.result != matchCase)
			return binaryDecl(name, "`-"+name+"`: "+summary+".", example, operating(name), quick)
		}
		decls = append(decls, decl(op.name, op.summary, false), decl("c"+op.name, "the same, minding case", true))
	}
	return decls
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
