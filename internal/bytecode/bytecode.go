// Package bytecode defines the instructions of the VM, checks them, and prints them.
//
// Each instruction carries the effect classes that running it may have, and each
// function the union of its instructions'. [Verify] rejects code that understates them.
package bytecode

import (
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

// An Instruction is one step of the VM. The opcode table says what its operands mean.
// They are wide so that no program runs out of registers or constants.
type Instruction struct {
	Op      Op
	Effects effect.Set
	N       uint16
	A, B, C int32
}

// An Executable is a script with all that it imports.
type Executable struct {
	Main       *Function
	Functions  []*Function // every function, Main included
	Globals    []string    // the names of the global variables, by number
	Dialect    string      // of the script, if it has one
	Infinities bool        // arithmetic on Floats may give what is not finite, as that dialect needs

	// Indirect covers every function that is used as a value, and so is what a
	// call through a value may do.
	Indirect effect.Set
}

// Effects gives all that running the program may do.
func (p *Executable) Effects() effect.Set { return p.Main.Effects | p.Indirect }

// A Function is compiled code.
//
// Its registers start with its parameters; then come the Array of rest
// arguments, if it takes them, and its captures.
type Function struct {
	Code []Instruction
	// Arity is the number of arguments that needs no more than a new frame, or -1 if there is none.
	Arity     int32
	Registers int32

	Constants []value.Value
	Fields    []value.FieldCache
	Shapes    []*value.Shape
	Functions []*Function
	Builtins  []*builtin.Decl
	Commands  []*Command
	Handlers  []Handler // inner ones first

	Params   int // not counting the rest
	Required int
	Rest     bool
	Captures []int32 // the registers that Closure copies from the enclosing function
	Effects  effect.Set

	Name   string
	Source *diag.Source
	Range  diag.Range
	Ranges []diag.Range // for each instruction
}

// FunctionName implements [value.Code].
func (f *Function) FunctionName() string { return f.Name }

// FirstCapture is the register that holds the first captured variable.
func (f *Function) FirstCapture() int {
	if f.Rest {
		return f.Params + 1
	}
	return f.Params
}

// A Handler takes over when an instruction from Start up to End fails.
type Handler struct {
	Start, End int
	Target     int
	Register   int32 // receives the error: as a Record, or for Finally in the form that Resume takes
	Finally    bool
}
