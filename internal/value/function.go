package value

import "unsafe"

// A Function is code together with the variables that it captured.
type Function struct {
	header
	Code     Code
	Captures []Value // copies of variables that never change, and Cells for the others
}

// Code is compiled bytecode or a builtin.
type Code interface {
	FunctionName() string
}

// Anonymous is the name of a lambda that has none of its own.
const Anonymous = "lambda"

// NewFunction makes a Function that keeps captures. It only borrows the containers
// among them until it is itself frozen, so passing a lambda to a builtin copies nothing.
func NewFunction(code Code, captures []Value) Value {
	f := &Function{Code: code, Captures: captures}
	for _, captured := range captures {
		switch {
		case captured.IsFrozen():
		case captured.IsFunction():
			captured.freeze() // or a chain of closures would make freeze recurse without bound
		default:
			f.holds = owned
		}
	}
	return tagged(FunctionKind, unsafe.Pointer(f))
}

// Function returns the parts of a Function value.
func (v Value) Function() *Function { return (*Function)(v.pointer(FunctionKind)) }

// A Cell holds a variable that closures share and that can change.
type Cell struct {
	Value Value
	Maker uint64 // names the thread that made it; other threads work on a copy
}

// CellValue lets a register or a Function hold a Cell.
func CellValue(c *Cell) Value { return tagged(CellKind, unsafe.Pointer(c)) }

// Cell undoes [CellValue].
func (v Value) Cell() *Cell { return (*Cell)(v.pointer(CellKind)) }

// An Opaque value belongs to the builtins that make it. It is equal only to itself,
// and parallel code may share it.
type Opaque interface {
	TypeName() string
	String() string
}

// OpaqueValue wraps o. Each call makes a distinct value.
func OpaqueValue(o Opaque) Value { return tagged(OpaqueKind, unsafe.Pointer(&o)) }

// Opaque undoes [OpaqueValue].
func (v Value) Opaque() Opaque { return *(*Opaque)(v.pointer(OpaqueKind)) }
