package bash

import (
	"strconv"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/arith"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

func arithmeticDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "bash.int(text: String) -> Int",
			Effects:   effect.ReadLocal,
			Summary:   "Text as arithmetic sees it: a number in any base, a name or a whole expression. Empty text is 0.",
			Example:   `[bash.int("010"), bash.int("2 * 3"), bash.int("")]  #=> [8, 6, 0]`,
			Run:       calculating(func(p *shell.Proc, args []value.Value) (int64, error) { return p.Arithmetic(args[0].Str()) }),
		},
		{
			Signature: "bash.operand(text: String) -> Int",
			Effects:   effect.ReadLocal,
			Summary:   "Like `bash.int`, for `$name` beside an operator.",
			Detail:    "Bash would paste the text in, so that an operator in it could change the grouping. That is an error here.",
			Example:   `bash.operand("(1 + 2)") * 3  #=> 9`,
			Run:       calculating(operand),
		},
		{
			Signature: "bash.number(name: String, key?: String | Int) -> Int",
			Effects:   effect.ReadLocal,
			Summary:   "A shell variable or an element, as arithmetic sees it.",
			Example:   "`declare a=b b=7`\nbash.number(\"a\")  #=> 7",
			Run: calculating(func(p *shell.Proc, args []value.Value) (int64, error) {
				_, n, err := numberAt(p, args[0], args[1])
				return n, err
			}),
		},
		{
			Signature: "bash.increment(name: String, step: Int = 1, key?: String | Int) -> Int",
			Effects:   effect.ReadLocal,
			Summary:   "Adds to a shell variable or an element, and gives what it was: `name++`.",
			Example:   `[bash.increment("n"), bash.increment("n")]  #=> [0, 1]`,
			Run: calculating(func(p *shell.Proc, args []value.Value) (int64, error) {
				ref, n, err := numberAt(p, args[0], args[2])
				if err != nil {
					return 0, err
				}
				return n, ref.Set(strconv.FormatInt(n+args[1].Int(), 10))
			}),
		},
		{
			Signature: "bash.divide(a: Int, b: Int) -> Int",
			Effects:   effect.Pure,
			Summary:   "`a / b`, towards zero. Dividing by zero abandons the command.",
			Example:   `bash.divide(-7, 2)  #=> -3`,
			Run:       dividing(func(a, b int64) int64 { return a / b }),
		},
		{
			Signature: "bash.remainder(a: Int, b: Int) -> Int",
			Effects:   effect.Pure,
			Summary:   "`a % b`. Dividing by zero abandons the command.",
			Example:   `bash.remainder(-7, 2)  #=> -1`,
			Run:       dividing(func(a, b int64) int64 { return a % b }),
		},
		{
			Signature: "bash.power(base: Int, exponent: Int) -> Int",
			Effects:   effect.Pure,
			Summary:   "`base ** exponent`, which wraps around.",
			Example:   `bash.power(2, 64)  #=> 0`,
			Run: calculating(func(_ *shell.Proc, args []value.Value) (int64, error) {
				return arith.Power(args[0].Int(), args[1].Int())
			}),
		},
		{
			Signature: "bash.calculate(body: Function) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "The truth of `(( … ))` or `[[ … ]]`, from a Bool or an Int. An error in the arithmetic is reported and counts as false.",
			Example:   `bash.calculate(fn() => bash.divide(6, 3) == 2)  #=> true`,
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				if err := p.Attend(); err != nil {
					return value.Null(), err
				}
				var result value.Value
				_, err := p.Test(func() (err error) {
					result, err = p.Thread.Call(args[0], nil)
					return err
				})
				if err != nil {
					return value.Bool(false), p.Recover(err)
				}
				return value.Bool(result.IsTrue() || result.IsInt() && result.Int() != 0), nil
			}),
		},
	}
}

func calculating(calculate func(*shell.Proc, []value.Value) (int64, error)) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
		n, err := calculate(p, args)
		return value.Int(n), p.AbandonArithmetic(err)
	})
}

func dividing(divide func(a, b int64) int64) builtin.Func {
	return calculating(func(_ *shell.Proc, args []value.Value) (int64, error) {
		if args[1].Int() == 0 {
			return 0, shell.Faultf("%d / 0: division by 0", args[0].Int())
		}
		return divide(args[0].Int(), args[1].Int()), nil
	})
}

func operand(p *shell.Proc, args []value.Value) (int64, error) {
	text := args[0].Str()
	if n, ok := arith.Decimal(text); ok {
		return n, nil
	}
	if !arith.IsOperand(text) {
		return 0, shell.Faultf("%s: ish cannot paste an expression beside an operator; put parentheses around it, or drop the $", text)
	}
	return p.Arithmetic(text)
}

func numberAt(p *shell.Proc, name, key value.Value) (ref shell.Ref, n int64, err error) {
	if ref, err = locate(p, name.Str(), key); err != nil {
		return ref, 0, err
	}
	text, isSet := ref.Lookup()
	if !isSet && (!ref.IsElement() || ref.Variable() == nil) {
		return ref, 0, p.Unbound(ref.Name)
	}
	n, err = p.Arithmetic(text)
	return ref, n, err
}
