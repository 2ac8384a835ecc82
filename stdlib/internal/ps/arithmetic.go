package ps

import (
	"math"
	"math/big"
	"strings"
)

// Arithmetic is one of + - * / and %. The left operand decides what it means.
func Arithmetic(c *Context, op byte, left, right Value) (Value, error) {
	switch l := left.(type) {
	case nil, void:
		if op == '+' {
			return plusNull(right), nil
		}
		if op == '*' {
			return nil, nil
		}
	case string:
		if op == '+' || op == '*' {
			return textArithmetic(c, op, l, right)
		}
	case Char, bool:
		if op == '*' {
			return nil, runtimeError("NotADefinedOperationForType", "The operation '[%s] * [%s]' is not defined.", TypeOf(l).Name, TypeOf(right).Name)
		}
		if op == '+' && TypeOf(l) == CharType {
			return textArithmetic(c, op, plainText(l), right)
		}
	case *Table:
		if op == '+' {
			return merge(l, right)
		}
	case Enum:
		return l.arithmetic(c, op, right)
	case Operand:
		if v, ok, err := l.Operate(c, op, right); ok || err != nil {
			return v, err
		}
	case Enumerable:
		if op == '+' || op == '*' {
			return listArithmetic(c, op, left, right)
		}
	}
	if TypeOf(left) == bigIntType || TypeOf(right) == bigIntType {
		return bigArithmetic(c, op, left, right)
	}
	a, leftErr := ToNumber(c, left)
	b, rightErr := ToNumber(c, right)
	switch {
	case leftErr == nil && rightErr == nil:
		return arithmetic(op, a, b)
	case leftErr != nil && TypeOf(left) == StringType:
		return nil, leftErr
	case leftErr == nil && TypeOf(right) == StringType:
		return nil, rightErr
	}
	return operatorMethod(c, op, left, right)
}

// Negate is a leading minus.
func Negate(c *Context, v Value) (Value, error) {
	if TypeOf(v).Member("Negate", false) != nil {
		return Call(c, v, "Negate")
	}
	return Arithmetic(c, '-', 0, v)
}

func plusNull(right Value) Value {
	if _, ok := right.(Enumerable); ok {
		return NewArray(append([]Value(nil), Items(right)...)...)
	}
	return OrNull(right)
}

// operatorMethod calls the static method by which a class defines an operator.
func operatorMethod(c *Context, op byte, left, right Value) (Value, error) {
	name := [...]string{"op_Addition", "op_Subtraction", "op_Multiply", "op_Division", "op_Modulus"}[strings.IndexByte("+-*/%", op)]
	owner := TypeOf(left)
	if _, ok := asNumber(left); ok {
		owner = TypeOf(right)
	}
	if owner.Member(name, true) != nil {
		return CallStatic(c, owner, name, left, right)
	}
	if owner == CustomObjectType {
		owner = PSObjectType
	}
	return nil, noMethod(owner, name)
}

func textArithmetic(c *Context, op byte, left string, right Value) (Value, error) {
	if op == '+' {
		text, err := Text(c, right)
		if err == nil {
			err = c.reserve(len(left)+len(text), 1)
		}
		if err != nil {
			return nil, err
		}
		if StartsWithHalf(text) {
			return pairSurrogates(left + text), nil
		}
		return left + text, nil
	}
	times, err := repetitions(c, right, len(left))
	if err != nil {
		return nil, err
	}
	return strings.Repeat(left, times), nil
}

func repetitions(c *Context, v Value, size int) (int, error) {
	times, err := ToInt(c, v)
	if err != nil {
		return 0, err
	}
	if times < 0 {
		return 0, Fail("System.ArgumentOutOfRangeException", "times ('%d') must be a non-negative value. (Parameter 'times')\nActual value was %d.", times, times)
	}
	return times, c.reserve(times, size)
}

func listArithmetic(c *Context, op byte, left, right Value) (Value, error) {
	list, ok := left.(*Array)
	if !ok {
		list = NewArray(Items(left)...)
	}
	if op == '+' {
		return list.plus(c, Items(right))
	}
	times, err := repetitions(c, right, len(list.Items)*valueSize)
	if err != nil {
		return nil, err
	}
	repeated := &Array{Items: make([]Value, len(list.Items)*times)}
	for i := range repeated.Items {
		repeated.Items[i] = list.Items[i%len(list.Items)]
	}
	if list.IsFixed() && list.Shape == nil {
		repeated.Of = list.Of
	}
	return repeated, nil
}

func merge(left *Table, right Value) (Value, error) {
	more, ok := right.(*Table)
	if !ok {
		return nil, runtimeError("AddHashTableToNonHashTable", "A hash table can only be added to another hash table.")
	}
	sum := left.Clone()
	if sum.Of != OrderedType {
		sum.Of = HashtableType
	}
	for key, v := range more.All() {
		if _, taken := sum.Get(key); taken {
			return nil, Fail("System.ArgumentException", "Item has already been added. Key in dictionary: '%s'  Key being added: '%s'", plainText(sum.spelling(key)), plainText(key))
		}
		sum.Set(key, v)
	}
	return sum, nil
}

func divideByZero() error {
	return wrapped(Fail("System.DivideByZeroException", "Attempted to divide by zero."))
}

// arithmetic works on two numbers in the wider of their types. An integer result that does not fit it is a double.
func arithmetic(op byte, a, b Value) (Value, error) {
	r := max(rankOf(a), rankOf(b))
	switch {
	case r == decimalRank:
		x, err := toNumeric(a, DecimalType)
		if err != nil {
			return nil, err
		}
		y, err := toNumeric(b, DecimalType)
		if err != nil {
			return nil, err
		}
		return x.(Decimal).arithmetic(op, y.(Decimal))
	case r == doubleRank:
		return floatArithmetic(op, floatOf(a), floatOf(b)), nil
	case longOf(b) == 0 && (op == '/' || op == '%'):
		return nil, divideByZero()
	}
	of := r.integerType()
	if floatOf(a) < 0 || floatOf(b) < 0 {
		of = [...]*Type{IntType, LongType, LongType, DecimalType}[r]
	}
	exact := integerArithmetic(op, a, b)
	if exact == nil {
		return floatOf(a) / floatOf(b), nil
	}
	if fitted, ok := fitNumber(exact, of); ok {
		return fitted, nil
	}
	return floatOf(exact), nil
}

// integerArithmetic gives the exact result, or nil for a quotient that is not whole.
func integerArithmetic(op byte, a, b Value) Value {
	if x, y := longOf(a), longOf(b); fitsInt(x) && fitsInt(y) && rankOf(a) != ulongRank && rankOf(b) != ulongRank {
		if n, ok := smallArithmetic(op, x, y); ok {
			return n
		}
		return nil
	}
	x, y := bigOf(a), bigOf(b)
	switch op {
	case '+':
		x.Add(x, y)
	case '-':
		x.Sub(x, y)
	case '*':
		x.Mul(x, y)
	case '%':
		x.Rem(x, y)
	default:
		if _, rest := x.QuoRem(x, y, new(big.Int)); rest.Sign() != 0 {
			return nil
		}
	}
	if x.IsInt64() {
		return x.Int64()
	}
	return Decimal{digits: x}
}

// smallArithmetic works on two numbers that fit an int, and reports whether the result is a whole number.
func smallArithmetic(op byte, x, y int64) (int64, bool) {
	switch {
	case op == '+':
		return x + y, true
	case op == '-':
		return x - y, true
	case op == '*':
		return x * y, true
	case y == 0:
		return 0, false
	case op == '%':
		return x % y, true
	}
	return x / y, x%y == 0
}

func floatArithmetic(op byte, x, y float64) float64 {
	switch op {
	case '+':
		return x + y
	case '-':
		return x - y
	case '*':
		return x * y
	case '/':
		return x / y
	}
	return math.Mod(x, y)
}

// Step gives the value that ++ or -- leaves.
func Step(c *Context, v Value, operator string) (Value, error) {
	if _, isEnum := v.(Enum); !IsNull(v) && !IsNumber(v) && !isEnum {
		return nil, runtimeError("OperatorRequiresNumber", "The '%s' operator works only on numbers. The operand is a '%s'.", operator, TypeOf(v).Name)
	}
	if operator == "--" {
		return Arithmetic(c, '-', v, 1)
	}
	return Arithmetic(c, '+', v, 1)
}
