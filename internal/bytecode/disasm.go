package bytecode

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/internal/value"
)

// Disassemble lists every instruction of a program with its source line and its effects.
func Disassemble(p *Executable) string {
	var out strings.Builder
	fmt.Fprintf(&out, "program  [%s]\n", p.Effects())
	for _, f := range p.Functions {
		line, _ := f.Source.Position(f.Range.Start)
		fmt.Fprintf(&out, "\nfn %s  %s:%d  params %d, captures %d, registers %d  [%s]\n",
			f.Name, f.Source.Name, line, f.Params, len(f.Captures), f.Registers, f.Effects)
		for pc, in := range f.Code {
			line, _ = f.Source.Position(f.Ranges[pc].Start)
			fmt.Fprintf(&out, "%5d  line %-4d %-14s %-36s [%s]\n", pc, line, in.Op, p.operands(f, pc), in.Effects)
		}
		for _, h := range f.Handlers {
			kind := "catch"
			if h.Finally {
				kind = "finally"
			}
			fmt.Fprintf(&out, "       %s %d..%d: r%d, @%d\n", kind, h.Start, h.End-1, h.Register, h.Target)
		}
	}
	return out.String()
}

func (p *Executable) operands(f *Function, pc int) string {
	in := f.Code[pc]
	info := &ops[in.Op]
	var texts []string
	for i, kind := range [...]operand{info.a, info.b, info.c, info.n} {
		x := [...]int32{in.A, in.B, in.C, int32(in.N)}[i]
		if text := p.operand(f, pc, kind, x); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, ", ")
}

func (p *Executable) operand(f *Function, pc int, kind operand, x int32) string {
	switch kind {
	case register, window:
		return fmt.Sprintf("r%d", x)
	case count, integer:
		return strconv.Itoa(int(x))
	case offset:
		return fmt.Sprintf("@%d", pc+int(x))
	case constant:
		return f.Constants[x].String()
	case field:
		return "." + value.Key(f.Fields[x].Name)
	case shape:
		return value.Strings(f.Shapes[x].Keys()).String()
	case global:
		return p.Globals[x]
	case function:
		return f.Functions[x].Name
	case decl:
		return f.Builtins[x].FunctionName()
	case command:
		return f.Commands[x].String()
	case kinds:
		return kindNames(value.Kinds(x))
	case flags:
		return flagNames(f.Code[pc])
	default:
		return ""
	}
}

func kindNames(kinds value.Kinds) string {
	if kinds == 1<<value.UnsetKind {
		return value.UnsetKind.String()
	}
	return kinds.String()
}

func flagNames(in Instruction) string {
	if in.Op.Jumps() {
		return "when " + strconv.FormatBool(in.N&When != 0)
	}
	var names []string
	for bit, name := range [...]string{"", "or_null", "or_unset", "lenient", "put_back", "callback", "calls_value", "last_owner"} {
		if in.N&(1<<bit) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

// String gives the programs and their words, with ${} for each value.
func (c *Command) String() string {
	var words []string
	for i, program := range c.Programs {
		if i > 0 {
			words = append(words, "|")
		}
		for _, word := range program.Words {
			var text strings.Builder
			for _, part := range word {
				if text.WriteString(part.Text); part.Hole {
					text.WriteString("${}")
				}
			}
			words = append(words, text.String())
		}
	}
	return "`" + strings.Join(words, " ") + "`"
}
