package ps

import "math/big"

func (r rank) integerType() *Type { return [...]*Type{IntType, UIntType, LongType, ULongType}[r] }

// integerOperand converts an operand of a bitwise operator. A fraction becomes the first of the types that holds it.
func integerOperand(c *Context, v Value, first, second *Type) (Value, error) {
	n, err := ToNumber(c, v)
	if err != nil || rankOf(n) < doubleRank {
		return n, err
	}
	if whole, ok := fitNumber(n, first); ok {
		return whole, nil
	}
	return toNumeric(n, second)
}

// bitwise is -band, -bor or -bxor.
func bitwise(c *Context, op string, left, right Value) (Value, error) {
	if TypeOf(left) == bigIntType || TypeOf(right) == bigIntType {
		return bigBitwise(c, op, left, right)
	}
	e, isEnum := left.(Enum)
	if _, isText := right.(string); isEnum && isText {
		var err error
		if right, err = Convert(c, right, e.Of); err != nil {
			return nil, err
		}
	}
	preferred := ULongType
	if isNegative(left) || isNegative(right) {
		preferred = LongType
	}
	a, err := integerOperand(c, left, preferred, LongType)
	if err != nil {
		return nil, err
	}
	b, err := integerOperand(c, right, preferred, LongType)
	if err != nil {
		return nil, err
	}
	x, y := longOf(a), longOf(b)
	switch op {
	case "band":
		x &= y
	case "bor":
		x |= y
	default:
		x ^= y
	}
	if isEnum {
		return Enum{e.Of, x}, nil
	}
	return wrapInteger(x, max(rankOf(a), rankOf(b)).integerType()), nil
}

func bigBitwise(c *Context, op string, left, right Value) (Value, error) {
	x, y, err := bigOperands(c, left, right)
	if err != nil {
		return nil, err
	}
	operation := map[string]func(z, x, y *big.Int) *big.Int{"band": (*big.Int).And, "bor": (*big.Int).Or, "bxor": (*big.Int).Xor}[op]
	return BigInt{operation(new(big.Int), x, y)}, chargeBits(c, max(x.BitLen(), y.BitLen()))
}

func shift(c *Context, leftward bool, v, by Value) (Value, error) {
	count, err := ToInt(c, by)
	if err != nil {
		return nil, err
	}
	if b, ok := v.(BigInt); ok {
		return b.shift(c, leftward != (count < 0), max(count, -count))
	}
	n, err := integerOperand(c, v, IntType, LongType)
	if err != nil {
		return nil, err
	}
	if count &= 63; rankOf(n) < longRank {
		count &= 31
	}
	if leftward {
		return wrapInteger(longOf(n)<<count, TypeOf(n)), nil
	}
	if unsigned, ok := n.(uint64); ok {
		return unsigned >> count, nil
	}
	return wrapInteger(longOf(n)>>count, TypeOf(n)), nil
}

// Complement is -bnot.
func Complement(c *Context, v Value) (Value, error) {
	switch v := v.(type) {
	case Enum:
		return Enum{v.Of, ^v.Number}, nil
	case BigInt:
		return BigInt{new(big.Int).Not(v.n)}, nil
	}
	n, err := integerOperand(c, v, IntType, LongType)
	if err != nil {
		return nil, err
	}
	return wrapInteger(^longOf(n), rankOf(n).integerType()), nil
}
