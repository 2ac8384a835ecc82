package ps

import (
	"math"
	"math/big"
)

func fitsInt(n int64) bool { return n == int64(int32(n)) }

// Integer gives n as an int if it fits one, and otherwise as a long.
func Integer(n int64) Value {
	if fitsInt(n) {
		return int(n)
	}
	return n
}

// IsNumber reports whether v has one of the numeric types.
func IsNumber(v Value) bool {
	switch v.(type) {
	case int, int64, float64, Decimal, uint8, int8, int16, uint16, uint32, uint64, float32:
		return true
	}
	return false
}

// HasFraction reports whether v is a number of a type that is not only for integers.
func HasFraction(v Value) bool {
	t := TypeOf(v)
	return t == DoubleType || t == FloatType || t == DecimalType
}

// numberIn gives the number that a number, a Char, an Enum or a BigInt stands for.
func numberIn(v Value) (Value, bool) {
	switch v := v.(type) {
	case Char:
		return int(v), true
	case Enum:
		return Integer(v.Number), true
	case BigInt:
		return v.number(), true
	}
	return v, IsNumber(v)
}

func isNegative(v Value) bool { return IsNumber(v) && floatOf(v) < 0 }

// longOf gives the bits of a number that has an integer type.
func longOf(n Value) int64 {
	switch n := n.(type) {
	case int:
		return int64(n)
	case int64:
		return n
	case uint8:
		return int64(n)
	case int8:
		return int64(n)
	case int16:
		return int64(n)
	case uint16:
		return int64(n)
	case uint32:
		return int64(n)
	case uint64:
		return int64(n)
	}
	return 0
}

func floatOf(n Value) float64 {
	switch n := n.(type) {
	case float64:
		return n
	case float32:
		return float64(n)
	case uint64:
		return float64(n)
	case Decimal:
		return n.Float()
	}
	return float64(longOf(n))
}

// bigOf rounds a number to the nearest integer, or gives nil if it is not finite.
func bigOf(n Value) *big.Int {
	switch n := n.(type) {
	case float64, float32:
		f := math.RoundToEven(floatOf(n))
		if math.IsNaN(f) {
			return nil
		}
		whole, _ := big.NewFloat(f).Int(nil)
		return whole
	case uint64:
		return new(big.Int).SetUint64(n)
	case Decimal:
		return n.Round(0, ToEven).scaled(0)
	}
	return big.NewInt(longOf(n))
}

func decimalOf(n Value) (Decimal, bool) {
	switch n := n.(type) {
	case Decimal:
		return n, true
	case float64, float32:
		return ParseDecimal(numberText(n, true))
	}
	return Decimal{digits: bigOf(n)}, true
}

// A rank orders the types that arithmetic is done in.
type rank uint8

const (
	intRank rank = iota
	uintRank
	longRank
	ulongRank
	doubleRank
	decimalRank
)

func rankOf(n Value) rank {
	switch n.(type) {
	case uint32:
		return uintRank
	case int64:
		return longRank
	case uint64:
		return ulongRank
	case float64, float32:
		return doubleRank
	case Decimal:
		return decimalRank
	}
	return intRank
}

// wrapInteger gives the low bits of n in an integer type, or nil for any other type.
func wrapInteger(n int64, to *Type) Value {
	switch to {
	case IntType:
		return int(int32(n))
	case LongType:
		return n
	case ByteType:
		return uint8(n)
	case SByteType:
		return int8(n)
	case ShortType:
		return int16(n)
	case UShortType:
		return uint16(n)
	case UIntType:
		return uint32(n)
	case ULongType:
		return uint64(n)
	}
	return nil
}

func isNumeric(t *Type) bool {
	return t == DoubleType || t == DecimalType || t == FloatType || wrapInteger(0, t) != nil
}

// fitNumber converts a number to a numeric type, and reports whether it is in range.
func fitNumber(n Value, to *Type) (Value, bool) {
	switch to {
	case DoubleType:
		return floatOf(n), true
	case FloatType:
		return float32(floatOf(n)), true
	case DecimalType:
		return decimalOf(n)
	}
	long := longOf(n)
	if f, ok := n.(float64); ok && math.Abs(f) < 1<<62 {
		long = int64(math.RoundToEven(f))
	} else if rankOf(n) > longRank {
		whole := bigOf(n)
		if whole != nil && to == ULongType {
			return whole.Uint64(), whole.IsUint64()
		}
		if whole == nil || !whole.IsInt64() {
			return nil, false
		}
		long = whole.Int64()
	}
	fitted := wrapInteger(long, to)
	return fitted, longOf(fitted) == long && (long >= 0 || to != ULongType)
}
