package zsh

import (
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/shell/arith"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib/internal/shell"
)

const formatDetail = "The format is `{base?, bare?, group?}`, as `[#16]`, `[##16]` and `[#10_3]` ask."

func arithmeticDecls() []*builtin.Decl {
	return slices.Concat(numberDecls(), numericVariableDecls(), []*builtin.Decl{
		operatorDecl("add", "+", "`a + b`. Integers wrap around, and floats may become infinite.", "zsh.add(1, 0.5)  #=> 1.5"),
		operatorDecl("subtract", "-", "`a - b`, likewise.", "zsh.subtract(1, 3)  #=> -2"),
		operatorDecl("multiply", "*", "`a * b`, likewise.", "zsh.multiply(2, 1.5)  #=> 3.0"),
		operatorDecl("divide", "/", "`a / b`. Between integers it goes towards zero, and dividing by zero is an error.", "zsh.divide(-7, 2)  #=> -3"),
		operatorDecl("remainder", "%", "`a % b`.", "zsh.remainder(7.5, 2)  #=> 1.5"),
		operatorDecl("power", "**", "`a ** b`. A negative exponent gives a float.", "zsh.power(2, -1)  #=> 0.5"),
	})
}

func operatorDecl(name, op, summary, example string) *builtin.Decl {
	return &builtin.Decl{
		Signature: "zsh." + name + "(a: Int | Float, b: Int | Float) -> Int | Float",
		Effects:   effect.Pure, Summary: summary, Example: example,
		Run: calculating(func(_ *shell.Proc, args []value.Value) (arith.Number, error) {
			return arith.ApplyZsh(op, numberOf(args[0]), numberOf(args[1]))
		}),
	}
}

func numberDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.evaluate(text: String) -> Int | Float",
			Effects:   effect.ReadLocal,
			Summary:   "Text as arithmetic sees it: a number, a name or a whole expression. Empty text is 0.",
			Example:   `[zsh.evaluate("16#ff"), zsh.evaluate("3 / 2.")]  #=> [255, 1.5]`,
			Run:       calculating(evaluate),
		},
		{
			Signature: "zsh.operand(text: String) -> Int | Float",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.evaluate`, for `$name` beside an operator.",
			Detail:    "Zsh would paste the text in, so that an operator in it could change the grouping. That is an error here, as is empty text.",
			Example:   `zsh.operand("(1 + 2)")  #=> 3`,
			Run:       calculating(pastedOperand),
		},
		{
			Signature: "zsh.arithmetic(text: String) -> String",
			Effects:   effect.ReadLocal,
			Summary:   "`$(( … ))`, for an expression that has no shape until it has been expanded.",
			Example:   `zsh.arithmetic("[#16] 5 * 51")  #=> "16#FF"`,
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				result, err := p.Calculate(args[0].Str())
				return value.String(result.Text(result.Number, p.MathOptions())), err
			}),
		},
		{
			Signature: "zsh.numeral(n: Int | Float, format?: Record) -> String",
			Effects:   effect.Pure,
			Summary:   "A number as `$(( … ))` writes it.",
			Detail:    formatDetail,
			Example:   `[zsh.numeral(3.0), zsh.numeral(5, {base: 2})]  #=> ["3.", "2#101"]`,
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				if args[1].IsNull() {
					return value.String(numberOf(args[0]).String()), nil
				}
				return value.String(formatOf(args[1]).Text(numberOf(args[0]), p.MathOptions())), nil
			}),
		},
		{
			Signature: "zsh.whole(n: Int | Float) -> Int",
			Effects:   effect.Pure,
			Summary:   "A number less its fraction, for a subscript or an operator on bits.",
			Example:   `zsh.whole(-2.7)  #=> -2`,
			Run: func(_ *builtin.Context, args []value.Value) (value.Value, error) {
				return value.Int(numberOf(args[0]).Int()), nil
			},
		},
		{
			Signature: "zsh.math(name: String, ...args: Int | Float) -> Int | Float",
			Effects:   bytecode.ShellEffects,
			Summary:   "Calls a function of `zsh/mathfunc`, or one that `functions -M` has made.",
			Example:   "`zmodload zsh/mathfunc`\nzsh.math(\"sqrt\", 16)  #=> 4.0",
			Run: calculating(func(p *shell.Proc, args []value.Value) (arith.Number, error) {
				var numbers []arith.Number
				for _, argument := range args[1:] {
					numbers = append(numbers, numberOf(argument))
				}
				return p.CallMath(args[0].Str(), numbers)
			}),
		},
		{
			Signature: "zsh.result(n: T) -> T",
			Effects:   effect.Pure,
			Summary:   "Gives a number back, and makes it the result of the running function, should arithmetic have called that.",
			Example:   "fn seven() { zsh.result(7) }\n`functions -M seven`\nzsh.math(\"seven\")  #=> 7",
			Run: inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
				if !args[0].IsInt() && !args[0].IsFloat() {
					return value.Null(), diag.New(diag.BadArg, "a result must be a number, not %s", value.Describe(args[0]))
				}
				p.LastNumber = numberOf(args[0])
				return args[0], nil
			}),
		},
		{
			Signature: "zsh.calculate(body: Function) -> Bool",
			Effects:   effect.ReadLocal,
			Summary:   "The truth of `(( … ))`, from a Bool or a number. An error in the arithmetic is reported and counts as false.",
			Example:   `zsh.calculate(fn() => zsh.divide(6, 3) == 2)  #=> true`,
			Run:       inShell(calculate),
		},
	}
}

func numericVariableDecls() []*builtin.Decl {
	return []*builtin.Decl{
		{
			Signature: "zsh.number(name: String, key?: String | Int) -> Int | Float",
			Effects:   effect.ReadLocal,
			Summary:   "A shell variable or an element, as arithmetic sees it.",
			Example:   "`typeset a=b b=7.5`\nzsh.number(\"a\")  #=> 7.5",
			Run:       atPlace(1, func(ref shell.Ref, _ []value.Value) (arith.Number, error) { return ref.Number() }),
		},
		{
			Signature: "zsh.store(name: String, n: Int | Float, key?: String | Int, format?: Record) -> Int | Float",
			Effects:   effect.ReadLocal,
			Summary:   "`name = n` in arithmetic. A new variable becomes an integer or a float, and an old one converts the number.",
			Detail:    formatDetail + " Its `read_in` is the base of a constant, which an integer with no base adopts.",
			Example:   `[zsh.store("n", 1), zsh.store("n", 2.5)]  #=> [1, 2]`,
			Run: atPlace(2, func(ref shell.Ref, args []value.Value) (arith.Number, error) {
				return ref.SetNumber(numberOf(args[1]), formatOf(args[3]))
			}),
		},
		{
			Signature: "zsh.update(name: String, operator: String, n: Int | Float, key?: String | Int, format?: Record) -> Int | Float",
			Effects:   effect.ReadLocal,
			Summary:   "Like `zsh.store`, for an operator such as `+=` or `<<=`.",
			Example:   `[zsh.update("n", "+=", 3), zsh.update("n", "*=", 2)]  #=> [3, 6]`,
			Run: atPlace(3, func(ref shell.Ref, args []value.Value) (arith.Number, error) {
				op, assigns := strings.CutSuffix(args[1].Str(), "=")
				if !assigns || !slices.Contains([]string{"+", "-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>"}, op) {
					return arith.Number{}, diag.New(diag.BadArg, "%s is not an operator that assigns", args[1])
				}
				_, n, err := update(ref, op, numberOf(args[2]), formatOf(args[4]))
				return n, err
			}),
		},
		{
			Signature: "zsh.increment(name: String, step: Int = 1, key?: String | Int) -> Int | Float",
			Effects:   effect.ReadLocal,
			Summary:   "Adds to a shell variable or an element, and gives what it was: `name++`.",
			Example:   `[zsh.increment("n"), zsh.increment("n")]  #=> [0, 1]`,
			Run: atPlace(2, func(ref shell.Ref, args []value.Value) (arith.Number, error) {
				old, _, err := update(ref, "+", numberOf(args[1]), arith.Format{})
				return old, err
			}),
		},
		{
			Signature: "zsh.character_code(name: String, key?: String | Int) -> Int",
			Effects:   effect.ReadLocal,
			Summary:   "The code of a variable's first character: `#name` in arithmetic.",
			Example:   "`typeset s=Az`\nzsh.character_code(\"s\")  #=> 65",
			Run: atPlace(1, func(ref shell.Ref, _ []value.Value) (arith.Number, error) {
				text, _ := ref.Lookup()
				return arith.Int(arith.FirstCode(text)), nil
			}),
		},
	}
}

func numberOf(v value.Value) arith.Number {
	if v.IsInt() {
		return arith.Int(v.Int())
	}
	return arith.Float(v.Float())
}

func formatOf(record value.Value) arith.Format {
	if record.IsNull() {
		return arith.Format{}
	}
	small := func(key string) int {
		if v := builtin.Option(record, key); v.IsInt() {
			return int(v.Int())
		}
		return 0
	}
	return arith.Format{Base: small("base"), Bare: builtin.Option(record, "bare").IsTrue(), Group: small("group"), InputBase: small("read_in")}
}

func calculating(calculate func(*shell.Proc, []value.Value) (arith.Number, error)) builtin.Func {
	return inShell(func(p *shell.Proc, args []value.Value) (value.Value, error) {
		n, err := calculate(p, args)
		if n.IsFloat() {
			return value.Float(n.Float()), err
		}
		return value.Int(n.Int()), err
	})
}

// atPlace makes a builtin whose first argument names a variable, and another its element.
func atPlace(keyAt int, act func(shell.Ref, []value.Value) (arith.Number, error)) builtin.Func {
	return calculating(func(p *shell.Proc, args []value.Value) (_ arith.Number, err error) {
		ref := p.Operand(args[0].Str())
		switch key := args[keyAt]; {
		case ref.Name == "":
			err = diag.New(diag.BadArg, "a variable's name cannot be empty")
		case key.IsInt():
			ref, err = ref.Within(shell.Index(key.Int()))
		case key.IsString():
			ref, err = p.Element(ref.Name, key.Str())
		}
		if err != nil {
			return arith.Number{}, err
		}
		return act(ref, args)
	})
}

func update(ref shell.Ref, op string, by arith.Number, format arith.Format) (old, n arith.Number, err error) {
	if old, err = ref.Number(); err == nil {
		n, err = arith.ApplyZsh(op, old, by)
	}
	if err == nil {
		_, err = ref.SetNumber(n, format)
	}
	return old, n, err
}

func evaluate(p *shell.Proc, args []value.Value) (arith.Number, error) {
	result, err := p.Calculate(args[0].Str())
	return result.Number, err
}

func pastedOperand(p *shell.Proc, args []value.Value) (arith.Number, error) {
	text := args[0].Str()
	switch _, isPlain := arith.Decimal(text); {
	case strings.TrimSpace(text) == "":
		return arith.Number{}, shell.Faultf("bad math expression: operand expected")
	case !isPlain && !arith.IsZshOperand(text):
		return arith.Number{}, shell.Faultf("%s: ish cannot paste an expression beside an operator; put parentheses around it, or drop the $", text)
	}
	return evaluate(p, args)
}

func calculate(p *shell.Proc, args []value.Value) (value.Value, error) {
	result, err := value.Null(), p.Attend()
	if err == nil {
		err = p.Attempt(func() (err error) {
			result, err = p.Thread.Call(args[0], nil)
			return err
		})
	}
	return value.Bool(result.IsTrue() || (result.IsInt() || result.IsFloat()) && result.Number() != 0), err
}
