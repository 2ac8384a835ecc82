package ps

import (
	"math/big"
	"strings"
)

// bigIntType is [bigint].
var bigIntType = simple("System.Numerics.BigInteger", "bigint")

// A BigInt is an integer of any size. It never changes.
type BigInt struct{ n *big.Int }

// Type implements [Typed].
func (BigInt) Type() *Type { return bigIntType }

func (b BigInt) String() string { return b.n.String() }

// Compare implements [Ordered].
func (b BigInt) Compare(other Value) int { return b.n.Cmp(other.(BigInt).n) }

// Format implements [Formattable].
func (b BigInt) Format(format string) (string, error) {
	switch {
	case b.n.IsInt64():
		return Format(nil, b.n.Int64(), format)
	case strings.EqualFold(format, "D"), strings.EqualFold(format, "R"):
		return b.String(), nil
	}
	return Format(nil, Decimal{digits: b.n}, format)
}

// number gives the nearest of the simple numbers.
func (b BigInt) number() Value {
	switch {
	case b.n.IsInt64():
		return Integer(b.n.Int64())
	case b.n.BitLen() <= decimalBits:
		return Decimal{digits: b.n}
	}
	f, _ := b.n.Float64()
	return f
}

func toBigInt(c *Context, v Value) (*big.Int, error) {
	switch v := v.(type) {
	case BigInt:
		return v.n, nil
	case string:
		if err := chargeBits(c, 4*len(v)); err != nil {
			return nil, err
		}
		if n, ok := new(big.Int).SetString(strings.TrimSpace(v), 10); ok {
			return n, nil
		}
	}
	n, ok := asNumber(v)
	if d, isDecimal := n.(Decimal); isDecimal {
		n = d.Round(0, ToZero)
	} else if ok && rankOf(n) == doubleRank {
		n = floatOf(n) - floatArithmetic('%', floatOf(n), 1)
	}
	if ok && bigOf(n) != nil {
		return bigOf(n), nil
	}
	return nil, badValue(v, bigIntType, Fail("System.FormatException", "The value could not be parsed."))
}

// maxBigBits keeps one operation short, since nothing can interrupt it.
const maxBigBits = 1 << 23

func chargeBits(c *Context, bits int) error {
	if bits > maxBigBits {
		return Fail("System.OverflowException", "The BigInteger would have more than %d bits.", maxBigBits)
	}
	return c.step(1 + bits/64)
}

func bigOperands(c *Context, left, right Value) (x, y *big.Int, err error) {
	if x, err = toBigInt(c, left); err == nil {
		y, err = toBigInt(c, right)
	}
	return x, y, err
}

func bigArithmetic(c *Context, op byte, left, right Value) (Value, error) {
	x, y, err := bigOperands(c, left, right)
	if err != nil {
		return nil, err
	}
	if y.Sign() == 0 && (op == '/' || op == '%') {
		return nil, divideByZero()
	}
	if err := chargeBits(c, x.BitLen()+y.BitLen()); err != nil {
		return nil, err
	}
	operation := [...]func(z, x, y *big.Int) *big.Int{(*big.Int).Add, (*big.Int).Sub, (*big.Int).Mul, (*big.Int).Quo, (*big.Int).Rem}
	return BigInt{operation[strings.IndexByte("+-*/%", op)](new(big.Int), x, y)}, nil
}

func (b BigInt) shift(c *Context, leftward bool, count int) (Value, error) {
	if !leftward {
		return BigInt{new(big.Int).Rsh(b.n, uint(count))}, nil
	}
	if err := chargeBits(c, b.n.BitLen()+count); err != nil {
		return nil, err
	}
	return BigInt{new(big.Int).Lsh(b.n, uint(count))}, nil
}

func defineBigInt() {
	t := bigIntType
	Register(t)
	function := func(name string, count int, compute func(c *Context, n []*big.Int) (Value, error)) {
		t.StaticMethod(name, count, count, func(c *Context, _ Value, args []Value) (_ Value, err error) {
			numbers := make([]*big.Int, count)
			for i, arg := range args {
				if numbers[i], err = toBigInt(c, arg); err != nil {
					return nil, err
				}
			}
			return compute(c, numbers)
		})
	}
	t.From = func(c *Context, _ *Type, v Value) (Value, error) {
		n, err := toBigInt(c, v)
		return BigInt{n}, err
	}
	t.New = func(c *Context, _ *Type, args []Value) (Value, error) { return t.From(c, t, Collapse(args)) }
	for name, n := range map[string]int64{"Zero": 0, "One": 1, "MinusOne": -1} {
		t.Constant(name, BigInt{big.NewInt(n)})
	}
	for i, name := range []string{"Add", "Subtract", "Multiply", "Divide", "Remainder"} {
		t.StaticMethod(name, 2, 2, func(c *Context, _ Value, args []Value) (Value, error) {
			return bigArithmetic(c, "+-*/%"[i], args[0], args[1])
		})
	}
	function("Parse", 1, func(_ *Context, n []*big.Int) (Value, error) { return BigInt{n[0]}, nil })
	function("Abs", 1, func(_ *Context, n []*big.Int) (Value, error) { return BigInt{new(big.Int).Abs(n[0])}, nil })
	function("GreatestCommonDivisor", 2, func(c *Context, n []*big.Int) (Value, error) {
		if err := chargeBits(c, 8*max(n[0].BitLen(), n[1].BitLen())); err != nil {
			return nil, err
		}
		return BigInt{new(big.Int).GCD(nil, nil, n[0], n[1])}, nil
	})
	function("Pow", 2, bigPower)
	function("ModPow", 3, bigPower)
	t.Property("IsZero", getter(func(b BigInt) Value { return b.n.Sign() == 0 }))
	t.Property("IsEven", getter(func(b BigInt) Value { return b.n.Bit(0) == 0 }))
	t.Property("Sign", getter(func(b BigInt) Value { return b.n.Sign() }))
}

// bigPower takes a base, an exponent and perhaps a modulus.
func bigPower(c *Context, n []*big.Int) (Value, error) {
	base, exponent := new(big.Int).Abs(n[0]), n[1]
	var modulus *big.Int
	size := new(big.Int).Mul(exponent, big.NewInt(int64(max(base.BitLen()-1, 0))))
	if len(n) == 3 {
		modulus = new(big.Int).Abs(n[2])
		size.SetInt64(int64(exponent.BitLen()) * int64(modulus.BitLen()) / 8)
	}
	switch {
	case exponent.Sign() < 0:
		return nil, Fail("System.ArgumentOutOfRangeException", "exponent ('%s') must be a non-negative value. (Parameter 'exponent')", exponent)
	case modulus != nil && modulus.Sign() == 0:
		return nil, Fail("System.DivideByZeroException", "Attempted to divide by zero.")
	case size.BitLen() > 31:
		size.SetInt64(maxBigBits + 1)
	}
	if err := chargeBits(c, int(size.Int64())); err != nil {
		return nil, err
	}
	if base.Exp(base, exponent, modulus); n[0].Sign() < 0 && exponent.Bit(0) == 1 {
		base.Neg(base)
	}
	return BigInt{base}, nil
}
