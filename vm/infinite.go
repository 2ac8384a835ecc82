package vm

import (
	op "github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/value"
)

// beyondFinite gives the result of arithmetic that was refused for not being finite, for a program with [op.Executable.Infinities].
func beyondFinite(in *op.Instruction, r []value.Value) (result value.Value, ok bool) {
	if in.Op != op.Add && in.Op != op.Sub && in.Op != op.Mul && in.Op != op.Div || !r[in.B].IsFloat() || !r[in.C].IsFloat() {
		return value.Null(), false
	}
	switch x, y := r[in.B].Float(), r[in.C].Float(); in.Op {
	case op.Add:
		return value.Float(x + y), true
	case op.Sub:
		return value.Float(x - y), true
	case op.Mul:
		return value.Float(x * y), true
	default:
		return value.Float(x / y), y != 0
	}
}
