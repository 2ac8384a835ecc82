package bytecode

import (
	"errors"
	"fmt"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

// Verify checks that a program stays inside its registers, tables and code, which the
// VM does not check as it runs, and that it understates none of its effects.
func Verify(p *Executable) error {
	if len(p.Main.Captures) > 0 || p.Main.FirstCapture() > 0 {
		return diag.New(diag.Unknown, "bad bytecode: the main function takes values")
	}
	for _, f := range p.Functions {
		if err := (verifier{p, f}).function(); err != nil {
			return diag.New(diag.Unknown, "bad bytecode in %s: %w", f.Name, err)
		}
	}
	return nil
}

type verifier struct {
	program *Executable
	*Function
}

func (v verifier) function() error {
	switch {
	case len(v.Code) == 0 || !v.Code[len(v.Code)-1].Op.Ends():
		return errors.New("control runs off the end")
	case len(v.Ranges) != len(v.Code):
		return errors.New("instructions lack source ranges")
	case int(v.Registers) < max(1, v.FirstCapture()+len(v.Captures)):
		return errors.New("too few registers for the parameters and captures")
	case v.Arity != -1 && (v.Rest || int(v.Arity) != v.Params):
		return errors.New("the arity disagrees with the parameters")
	}
	for _, h := range v.Handlers {
		if !within(h.Target, len(v.Code)) || !within(h.Register, v.Registers) {
			return errors.New("a handler is out of range")
		}
	}
	for pc, in := range v.Code {
		if in.Op >= opCount {
			return fmt.Errorf("%d: no such opcode", pc)
		}
		if err := v.instruction(pc, in); err != nil {
			return fmt.Errorf("%d: %s: %w", pc, in.Op, err)
		}
	}
	return nil
}

func within[I, N int | int32](index I, length N) bool { return index >= 0 && int(index) < int(length) }

func (v verifier) instruction(pc int, in Instruction) error {
	info := &ops[in.Op]
	// A window's width depends on the other operands, so those come first.
	if !v.inRange(info.c, in.C, pc, in) || !v.inRange(info.b, in.B, pc, in) || !v.inRange(info.a, in.A, pc, in) {
		return errors.New("an operand is out of range")
	}
	if info.b == function {
		target := v.Functions[in.B]
		for _, captured := range target.Captures {
			if in.Op != Closure || !within(captured, v.Registers) {
				return errors.New("a capture is out of range")
			}
		}
	}
	if in.Op == Builtin && !v.Builtins[in.B].Effects.IsPure() {
		return errors.New("the builtin has effects")
	}
	if needed := v.Needs(in, v.program.Indirect); !in.Effects.Covers(needed) {
		return fmt.Errorf("it claims %s but may do %s", in.Effects, needed)
	}
	if escaping := v.Escapes(in); !v.program.Indirect.Covers(escaping) {
		return fmt.Errorf("calls through values do not own up to %s", escaping)
	}
	if !v.Effects.Covers(in.Effects) {
		return fmt.Errorf("the function does not own up to %s", in.Effects)
	}
	return nil
}

func (v verifier) inRange(kind operand, x int32, pc int, in Instruction) bool {
	switch kind {
	case register:
		return within(x, v.Registers)
	case window:
		return x >= 0 && int(x)+v.width(in) <= int(v.Registers)
	case count:
		return x >= 0
	case offset:
		return within(pc+int(x), len(v.Code))
	case constant:
		return within(x, len(v.Constants))
	case field:
		return within(x, len(v.Fields))
	case shape:
		return within(x, len(v.Shapes))
	case global:
		return within(x, len(v.program.Globals))
	case function:
		return within(x, len(v.Functions))
	case decl:
		return within(x, len(v.Builtins))
	case command:
		return within(x, len(v.Commands)) && int(in.C) == 1+v.Commands[x].Values
	default:
		return true
	}
}

// width is the number of registers in the window of an instruction.
func (f *Function) width(in Instruction) int {
	info := &ops[in.Op]
	width := max(int(info.width), 1)
	switch {
	case info.c == shape:
		return len(f.Shapes[in.C].Keys())
	case info.b == decl:
		return max(width, int(in.C), len(f.Builtins[in.B].Parsed().Params))
	case info.c == count:
		return max(width, int(in.C))
	}
	return width
}

// Needs gives the effects that an instruction must carry, where calls through values may do indirect.
func (f *Function) Needs(in Instruction, indirect effect.Set) effect.Set {
	var needed effect.Set
	if in.CallsValue() {
		needed = indirect
	}
	if !in.MakesValue() {
		needed |= f.named(in)
	}
	return needed & effect.All
}

// Escapes gives the effects of the function that an instruction lets loose as a value, if it does.
func (f *Function) Escapes(in Instruction) effect.Set {
	if in.MakesValue() {
		return f.named(in) & effect.All
	}
	return 0
}

// CallsValue reports whether the instruction may call a function that is not known until run time.
func (in Instruction) CallsValue() bool {
	return in.Op == Call || in.Op == Apply || (in.Op == Builtin || in.Op == Perform) && in.N&CallsValue != 0
}

// MakesValue reports whether the instruction makes a function value that may be called from anywhere.
func (in Instruction) MakesValue() bool {
	return (in.Op == Closure || in.Op == LoadBuiltin) && in.N&Callback == 0
}

// Target returns the function that an instruction names, or nil.
func (f *Function) Target(in Instruction) *Function {
	if ops[in.Op].b != function {
		return nil
	}
	return f.Functions[in.B]
}

// named gives the effects of the function, builtin or command that an instruction names.
func (f *Function) named(in Instruction) effect.Set {
	switch ops[in.Op].b {
	case function:
		return f.Functions[in.B].Effects
	case decl:
		return f.Builtins[in.B].Effects
	case command:
		return f.Commands[in.B].Effects()
	default:
		return 0
	}
}
