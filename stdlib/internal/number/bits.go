package number

import (
	"strconv"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

// The compiler turns calls of all but to_base into opcodes, which must agree with these.
var bitwise = []*builtin.Decl{
	{
		Signature: "bit_and(a: Int, b: Int) -> Int",
		Effects:   effect.Pure,
		Summary:   "Gives the bits that are set in both.",
		Example:   `bit_and(0xfc, 0x0f)  #=> 12`,
		Run:       onInts(func(a, b int64) int64 { return a & b }),
	},
	{
		Signature: "bit_or(a: Int, b: Int) -> Int",
		Effects:   effect.Pure,
		Summary:   "Gives the bits that are set in either.",
		Example:   `bit_or(4, 1)  #=> 5`,
		Run:       onInts(func(a, b int64) int64 { return a | b }),
	},
	{
		Signature: "bit_xor(a: Int, b: Int) -> Int",
		Effects:   effect.Pure,
		Summary:   "Gives the bits that are set in one but not both.",
		Example:   `bit_xor(6, 3)  #=> 5`,
		Run:       onInts(func(a, b int64) int64 { return a ^ b }),
	},
	{
		Signature: "bit_not(a: Int) -> Int",
		Effects:   effect.Pure,
		Summary:   "Flips all 64 bits.",
		Example:   `bit_not(0)  #=> -1`,
		Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
			return value.Int(^args[0].Int()), nil
		},
	},
	{
		Signature: "shl(a: Int, count: Int) -> Int",
		Effects:   effect.Pure,
		Summary:   "Shifts the bits left by 0 to 63 places, and drops those that fall off.",
		Example:   `shl(1, 10)  #=> 1024`,
		Run:       shift(func(a, count int64) int64 { return a << count }),
	},
	{
		Signature: "shr(a: Int, count: Int) -> Int",
		Effects:   effect.Pure,
		Summary:   "Shifts the bits right by 0 to 63 places, and keeps the sign.",
		Example:   `shr(-16, 2)  #=> -4`,
		Run:       shift(func(a, count int64) int64 { return a >> count }),
	},
	{
		Signature: "wrapping_add(a: Int, b: Int) -> Int",
		Effects:   effect.Pure,
		Summary:   "Adds, and keeps the low 64 bits where + would overflow.",
		Example:   `wrapping_add(9223372036854775807, 2)  #=> -9223372036854775807`,
		Run:       onInts(func(a, b int64) int64 { return a + b }),
	},
	{
		Signature: "wrapping_sub(a: Int, b: Int) -> Int",
		Effects:   effect.Pure,
		Summary:   "Subtracts, and keeps the low 64 bits where - would overflow.",
		Example:   `wrapping_sub(-9223372036854775807, 2)  #=> 9223372036854775807`,
		Run:       onInts(func(a, b int64) int64 { return a - b }),
	},
	{
		Signature: "wrapping_mul(a: Int, b: Int) -> Int",
		Effects:   effect.Pure,
		Summary:   "Multiplies, and keeps the low 64 bits where * would overflow.",
		Example:   `wrapping_mul(2 ^ 62, 4)  #=> 0`,
		Run:       onInts(func(a, b int64) int64 { return a * b }),
	},
	{
		Signature: "trunc_div(a: Int, b: Int) -> Int",
		Effects:   effect.Pure,
		Summary:   "Divides toward zero, as C and Bash do, where // would round down.",
		Detail:    "The smallest Int divided by -1 wraps around to itself.",
		Example:   `[trunc_div(-7, 2), -7 // 2]  #=> [-3, -4]`,
		Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
			if args[1].Int() == 0 {
				return value.Null(), value.DivisionByZero()
			}
			return value.Int(args[0].Int() / args[1].Int()), nil
		},
	},
	{
		Signature: "to_base(n: Int, base: Int) -> String",
		Effects:   effect.Pure,
		Summary:   "Spells an Int in a base from 2 to 36, in lower case and with no prefix.",
		Detail:    "int(text, base) reads it back.",
		Example:   `[to_base(255, 16), to_base(-5, 2)]  #=> ["ff", "-101"]`,
		Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
			base, err := Base(args[1])
			if err != nil {
				return value.Null(), err
			}
			return value.String(strconv.FormatInt(args[0].Int(), base)), nil
		},
	},
}

func onInts(f func(a, b int64) int64) builtin.Func {
	return func(_ *builtin.Context, args []value.Value) (value.Value, error) {
		return value.Int(f(args[0].Int(), args[1].Int())), nil
	}
}

func shift(f func(a, count int64) int64) builtin.Func {
	return func(_ *builtin.Context, args []value.Value) (value.Value, error) {
		count := args[1].Int()
		if count < 0 || count > 63 {
			return value.Null(), diag.New(diag.BadArg, "a shift count must be from 0 to 63, but is %d", count)
		}
		return value.Int(f(args[0].Int(), count)), nil
	}
}

// Base reads an argument that is the base in which a number is spelt.
func Base(arg value.Value) (int, error) {
	if arg.Int() < 2 || arg.Int() > 36 {
		return 0, diag.New(diag.BadArg, "base must be from 2 to 36, but is %d", arg.Int())
	}
	return int(arg.Int()), nil
}
