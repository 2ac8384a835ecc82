package ps

import (
	"math"
	"strings"

	"github.com/ish-lang/ish/internal/value"
)

// A Quick does the common cases of an operation on values as ish holds them, and reports whether it has the result.
// It spares a tight loop the cost of converting them, and must agree with the operation in full.
type Quick = func(args []value.Value) (value.Value, bool)

func isInt(v value.Value) bool { return v.IsInt() && fitsInt(v.Int()) }

// QuickArithmetic is for [Arithmetic].
func QuickArithmetic(op byte) Quick {
	return func(args []value.Value) (none value.Value, _ bool) {
		if len(args) != 2 || !args[0].IsNumber() || !args[1].IsNumber() {
			return none, false
		}
		left, right := args[0], args[1]
		if isInt(left) && isInt(right) {
			if n, isWhole := smallArithmetic(op, left.Int(), right.Int()); isWhole {
				return value.Int(n), fitsInt(n)
			}
		} else if left.IsInt() && right.IsInt() {
			return none, false
		}
		f := floatArithmetic(op, left.Number(), right.Number())
		return value.Float(f), f-f == 0 // it is finite
	}
}

// QuickBitwise is for an operator on bits whose result for two ints is an int.
func QuickBitwise(operate func(x, y int32) int32) Quick {
	return func(args []value.Value) (none value.Value, _ bool) {
		if len(args) != 2 || !isInt(args[0]) || !isInt(args[1]) {
			return none, false
		}
		return value.Int(int(operate(int32(args[0].Int()), int32(args[1].Int())))), true
	}
}

// QuickComparison is for the comparison with those results.
func QuickComparison(less, equal, greater, matchCase bool) Quick {
	return func(args []value.Value) (none value.Value, _ bool) {
		if len(args) != 2 {
			return none, false
		}
		switch a, b := args[0], args[1]; {
		case a.IsInt() && b.IsInt():
			x, y := a.Int(), b.Int()
			return value.Bool(x < y && less || x == y && equal || x > y && greater), true
		case a.IsNumber() && b.IsNumber():
			x, y := a.Number(), b.Number()
			return value.Bool(x < y && less || x == y && equal || x > y && greater), true
		case less == greater && a.IsString() && b.IsString():
			return value.Bool(equal == (a.Str() == b.Str() || !matchCase && strings.EqualFold(a.Str(), b.Str()))), true
		}
		return none, false
	}
}

// QuickTruth is for [Truth].
func QuickTruth(args []value.Value) (none value.Value, _ bool) {
	if len(args) != 1 {
		return none, false
	}
	if v := args[0]; v.IsInt() {
		return value.Bool(v.Int() != 0), true
	}
	return args[0], args[0].IsTrue() || args[0].IsFalse()
}

// QuickCast is for [Convert], after the name of the type.
func QuickCast(args []value.Value) (none value.Value, _ bool) {
	if len(args) != 2 || !args[0].IsString() {
		return none, false
	}
	switch name, v := args[0].Str(), args[1]; {
	case name == "int" && v.IsFloat() && math.Abs(v.Float()) < math.MaxInt32:
		return value.Int(int(math.RoundToEven(v.Float()))), true
	case name == "double" && v.IsNumber():
		return value.Float(v.Number()), true
	default:
		return v, name == "int" && isInt(v) || name == "string" && v.IsString()
	}
}

// arrayAt gives the array that is the first argument, if the second is an index within it.
func arrayAt(args []value.Value) (*Array, int) {
	if args[0].Kind() != value.OpaqueKind || !args[1].IsInt() {
		return nil, 0
	}
	held, _ := args[0].Opaque().(box)
	if a, ok := held.v.(*Array); ok && a.Shape == nil && uint64(args[1].Int()) < uint64(len(a.Items)) {
		return a, int(args[1].Int())
	}
	return nil, 0
}

// QuickIndex is for [Index].
func QuickIndex(args []value.Value) (none value.Value, _ bool) {
	if len(args) == 2 {
		if a, at := arrayAt(args); a != nil {
			return ToIsh(a.Items[at]), true
		}
	}
	return none, false
}

// QuickSetIndex is for [SetIndex].
func QuickSetIndex(args []value.Value) (none value.Value, _ bool) {
	if len(args) != 3 || args[2].Kind() > value.StringKind {
		return none, false
	}
	a, at := arrayAt(args)
	if a == nil || a.shared {
		return none, false
	}
	x, of := FromIsh(args[2]), a.Type().Element()
	if of != ObjectType && of != TypeOf(x) {
		return none, false
	}
	a.Items[at] = x
	return none, true
}
