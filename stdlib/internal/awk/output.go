package awk

import (
	"io"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// An output is where print writes. It is flushed when gawk's would be, as that decides the order of all that a program writes.
type output struct {
	w       io.Writer
	pending []byte
	byLine  bool
	name    string // of a file or a command; empty for a standard stream
}

// stdioBufferSize is the most that gawk holds back.
const stdioBufferSize = 4 << 10

func (*output) TypeName() string { return "AwkOutput" }
func (o *output) String() string { return "awk output " + o.name }

func outputMembers() []*builtin.Decl {
	toStdout := func(write func(*process, *output, []value.Value)) method {
		return func(p *process, args []value.Value) value.Value {
			write(p, &p.stdout, args)
			return value.Null()
		}
	}
	toOutput := func(write func(*process, *output, []value.Value)) method {
		return func(p *process, args []value.Value) value.Value {
			write(p, args[0].Opaque().(*output), args[1:])
			return value.Null()
		}
	}
	opener := func(signature string, effects effect.Set, kind streamKind, mode host.OpenMode, summary, example string) *builtin.Decl {
		return member(signature+" -> AwkOutput", effects, func(p *process, args []value.Value) value.Value {
			name := p.text(args[0])
			s, err := p.stream(streamName{name, kind}, mode)
			if err == nil {
				return s.writer
			}
			if p.canGoOn(err) {
				p.failf(diag.From(err).Code, "cannot redirect to `%s': %s", name, host.Reason(err))
			}
			return value.Null()
		}, summary, example)
	}
	return []*builtin.Decl{
		hot("print(...values: Any) -> Null", toStdout((*process).print), "Writes values, or else the record, with OFS and ORS.", `awk.print("a", 1.0)`),
		hot("printf(format: Any, ...values: Any) -> Null", toStdout((*process).printf), "Writes values in a format.", `awk.printf("%5.1f\n", 2.0)`),
		pure("print_to(output: AwkOutput, ...values: Any) -> Null", toOutput((*process).print),
			"Is print to a file or a command.", `awk.print_to(awk.to_file("out.txt"), "a")`),
		pure("printf_to(output: AwkOutput, format: Any, ...values: Any) -> Null", toOutput((*process).printf),
			"Is printf to a file or a command.", `awk.printf_to(awk.to_file("out.txt"), "%d", 1.0)`),
		opener("to_file(path: Any)", effect.WriteLocal, toFile, host.ForWriting, "Is >: it empties a file, unless that is open already.", `awk.to_file("out.txt")`),
		opener("to_end(path: Any)", effect.WriteLocal, toFile, host.ForAppending, "Is >>.", `awk.to_end("out.txt")`),
		opener("to_command(code: Any)", effect.Exec, toCommand, 0, "Is |: it starts a shell command, unless that is running.", `awk.to_command("sort")`),
	}
}

func (p *process) print(o *output, args []value.Value) {
	if len(args) == 0 {
		args = []value.Value{p.wholeRecord()}
	}
	p.wrote(o, p.appendText(p.appendJoined(o.pending, args, p.ofs, p.ofmt), p.ors))
}

func (p *process) printf(o *output, args []value.Value) {
	p.wrote(o, p.format(o.pending, p.text(args[0]), args[1:]))
}

// wrote takes what was pending with one more statement's output after it, unless that statement failed.
func (p *process) wrote(o *output, pending []byte) {
	if p.err != nil {
		return
	}
	if o.pending = pending; o.byLine || len(pending) >= blockSize/2 {
		p.flush(o)
	}
}

func (p *process) flush(o *output) {
	if len(o.pending) == 0 {
		return
	}
	_, err := o.w.Write(o.pending)
	p.fail(p.Budget.Step(len(o.pending) / smallText))
	if o.pending = o.pending[:0]; err == nil || o.name == "" {
		p.fail(err)
	} else if diag.Is(err, diag.OutputClosed) {
		p.failf(diag.IO, "print to %q failed: Broken pipe", o.name)
	} else if p.canGoOn(err) {
		p.failf(diag.IO, "print to %q failed: %s", o.name, host.Reason(err))
	}
}

func (p *process) flushAll() {
	p.flush(&p.stdout)
	for _, s := range p.streams {
		if s.output != nil {
			p.flush(s.output)
		}
	}
}
