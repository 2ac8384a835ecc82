package awk

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"strings"

	"github.com/ish-lang/ish/internal/awkparse"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

func numberMembers() []*builtin.Decl {
	return []*builtin.Decl{
		ofOne("int", math.Trunc, "Drops the fraction.", "awk.int(-2.5)  #=> -2.0"),
		ofPositive("sqrt", math.Sqrt, "Gives the square root.", "awk.sqrt(9.0)  #=> 3.0"),
		ofPositive("log", math.Log, "Gives the natural logarithm.", "awk.log(1.0)  #=> 0.0"),
		ofOne("exp", math.Exp, "Gives e to a power.", "awk.exp(0.0)  #=> 1.0"),
		ofOne("sin", math.Sin, "Gives the sine.", "awk.sin(0.0)  #=> 0.0"),
		ofOne("cos", math.Cos, "Gives the cosine.", "awk.cos(0.0)  #=> 1.0"),
		ofTwo("atan2", math.Atan2, "Gives the angle whose tangent is x / y.", "awk.atan2(0.0, 1.0)  #=> 0.0"),
		ofTwo("pow", math.Pow, "Is ^.", "awk.pow(2.0, 3.0)  #=> 8.0"),
		quick(pure("mod(x: Any, y: Any) -> Float", (*process).mod, "Is %.", "awk.mod(7.0, 4.0)  #=> 3.0"), modOfIntegers),
		pure("strtonum(text: Any) -> Float", (*process).strtonum, "Is num, but also reads octal and hexadecimal.", `awk.strtonum("0x11")  #=> 17.0`),
		pure("rand() -> Float", func(p *process, _ []value.Value) value.Value {
			if p.random == nil {
				p.random = rand.New(rand.NewPCG(math.Float64bits(p.seed), 0))
			}
			return value.Float(p.random.Float64())
		}, "Gives the next number from 0 up to 1 of a sequence that the seed fixes.", "awk.rand() < 1  #=> true"),
		member("srand(...seed: Any) -> Float", effect.ReadLocal, (*process).srand,
			"Sets the seed, by default to the time, and gives the one before.", "awk.srand(7.0)  #=> 1.0"),
		bitwise("and", func(x, y uint64) uint64 { return x & y }, "Gives the bits that all have.", "awk.and(6.0, 3.0)  #=> 2.0"),
		bitwise("or", func(x, y uint64) uint64 { return x | y }, "Gives the bits that any has.", "awk.or(6.0, 3.0)  #=> 7.0"),
		bitwise("xor", func(x, y uint64) uint64 { return x ^ y }, "Gives the bits that an odd number have.", "awk.xor(6.0, 3.0)  #=> 5.0"),
		bitwise("lshift", func(x, y uint64) uint64 { return x << y }, "Shifts bits to the left.", "awk.lshift(1.0, 3.0)  #=> 8.0"),
		bitwise("rshift", func(x, y uint64) uint64 { return x >> y }, "Shifts bits to the right.", "awk.rshift(8.0, 3.0)  #=> 1.0"),
		pure("compl(x: Any) -> Float", func(p *process, args []value.Value) value.Value { return fromBits(^p.bits("compl", args[0])) },
			"Inverts bits.", "awk.and(awk.compl(1.0), 3.0)  #=> 2.0"),
	}
}

func ofOne(name string, f func(float64) float64, summary, example string) *builtin.Decl {
	return hot(name+"(x: Any) -> Float", func(p *process, args []value.Value) value.Value { return value.Float(f(p.number(args[0]))) }, summary, example)
}

func ofPositive(name string, f func(float64) float64, summary, example string) *builtin.Decl {
	return pure(name+"(x: Any) -> Float", func(p *process, args []value.Value) value.Value {
		x := p.number(args[0])
		if x < 0 {
			p.warn("%s: received negative argument %.6g", name, x)
			return value.Float(math.Copysign(math.NaN(), -1))
		}
		return value.Float(f(x))
	}, summary, example)
}

func ofTwo(name string, f func(x, y float64) float64, summary, example string) *builtin.Decl {
	return hot(name+"(x: Any, y: Any) -> Float", func(p *process, args []value.Value) value.Value {
		return value.Float(f(p.number(args[0]), p.number(args[1])))
	}, summary, example)
}

func (p *process) mod(args []value.Value) value.Value {
	x, y := p.number(args[0]), p.number(args[1])
	if y == 0 {
		p.failf(diag.BadArg, "division by zero attempted in `%%'")
	}
	return value.Float(math.Mod(x, y))
}

func modOfIntegers(args []value.Value) (value.Value, bool) {
	if len(args) != 2 || !args[0].IsFloat() || !args[1].IsFloat() {
		return value.Null(), false
	}
	x, y := int64(args[0].Float()), int64(args[1].Float())
	if x < 0 || x > largestCount || y <= 0 || y > largestCount || float64(x) != args[0].Float() || float64(y) != args[1].Float() {
		return value.Null(), false
	}
	return value.Float(float64(x % y)), true
}

func (p *process) strtonum(args []value.Value) value.Value {
	if _, isNumeric := asNumeric(args[0]); !isNumeric && strings.HasPrefix(p.text(args[0]), "0") {
		n, _ := awkparse.Literal(p.text(args[0]))
		return value.Float(n)
	}
	return value.Float(p.number(args[0]))
}

func (p *process) srand(args []value.Value) value.Value {
	before := p.seed
	if p.random = nil; len(args) > 0 {
		p.seed = math.Trunc(p.number(args[0]))
	} else {
		p.seed = p.systime(nil).Float()
	}
	return value.Float(before)
}

func bitwise(name string, combine func(x, y uint64) uint64, summary, example string) *builtin.Decl {
	return pure(name+"(first: Any, ...rest: Any) -> Float", func(p *process, args []value.Value) value.Value {
		result := p.bits(name, args[0])
		for _, arg := range args[1:] {
			result = combine(result, p.bits(name, arg))
		}
		return fromBits(result)
	}, summary, example)
}

func (p *process) bits(function string, v value.Value) uint64 {
	n := p.number(v)
	if n < 0 {
		p.failf(diag.BadArg, "%s: negative value %.6g is not allowed", function, n)
	}
	return uint64(n)
}

// fromBits drops the highest bits where a Float cannot hold them all, as gawk does.
func fromBits(n uint64) value.Value {
	const significand = 1<<53 - 1
	return value.Float(float64(n & (significand << bits.TrailingZeros64(n))))
}
