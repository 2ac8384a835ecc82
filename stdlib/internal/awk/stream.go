package awk

import (
	"cmp"
	"slices"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// A stream is a file or a command that the program has open.
type stream struct {
	streamName
	reader *reader
	output *output
	writer value.Value // holds output
	file   *host.File  // nil for a standard stream

	child   *host.Process
	starter *host.Handle // may wait for the child
}

type streamName struct {
	text string
	kind streamKind
}

type streamKind uint8

const (
	toFile streamKind = iota
	toCommand
	fromFile
	fromCommand
)

func commandMembers() []*builtin.Decl {
	return []*builtin.Decl{
		member("system(code: Any) -> Float", effect.Exec, (*process).system, "Runs a shell command, and gives its status.", `awk.system("exit 3")  #=> 3.0`),
		pure("close(name: Any) -> Float", (*process).close,
			"Closes a file or a command, and gives its status, or -1 if it is not open.", `awk.close("out.txt")  #=> -1.0`),
		pure("fflush(name?: Any) -> Float", (*process).fflush, "Writes out what one output holds back, or all do.", "awk.fflush()  #=> 0.0"),
	}
}

// stream gives a stream, and opens it if need be.
func (p *process) stream(name streamName, mode host.OpenMode) (s *stream, err error) {
	if s = p.named[name]; s != nil {
		return s, nil
	}
	if name.text == "" {
		p.failf(diag.BadArg, "expression for `%s' redirection has null string value", [...]string{">", "|", "<", "|"}[name.kind])
	}
	if p.err != nil {
		return nil, p.err
	}
	s = &stream{streamName: name}
	switch {
	case name.kind == fromFile:
		s.reader, err = p.open(name.text)
	case name.kind != toFile:
		err = p.startPiped(s)
	case name.text == "/dev/stdout", name.text == "-", name.text == "/dev/fd/1":
		s.output = &p.stdout
	case name.text == "/dev/stderr", name.text == "/dev/fd/2":
		s.output = &output{w: p.Host.Stderr(), byLine: true}
	default:
		if s.file, err = p.Host.OpenFile(name.text, mode, nil); err == nil {
			s.output = &output{w: s.file, name: name.text, byLine: s.file.IsTerminal()}
		}
	}
	if err != nil {
		return nil, err
	}
	s.writer = value.OpaqueValue(s.output)
	p.streams, p.named[name] = append(p.streams, s), s
	return s, nil
}

// shell gives the command that runs shell code on the program's own streams.
func (p *process) shell(code string) host.Command {
	c := host.Command{Argv: []string{"/bin/sh", "-c", code}, Stdin: p.Host.Stdin(), Stdout: p.Host.Stdout(), Stderr: p.Host.Stderr()}
	if p.environ != nil {
		for _, e := range p.environ.elements() {
			c.Env = append(c.Env, e.key.Str()+"="+p.text(e.value))
		}
	}
	return c
}

func (p *process) startPiped(s *stream) error {
	r, w, err := p.Host.Pipe()
	if err != nil {
		return err
	}
	c, theirs := p.shell(s.text), r
	if s.kind == toCommand {
		p.flushAll()
		c.Stdin, s.file, s.output = r, w, &output{w: w, name: s.text}
	} else {
		c.Stdout, theirs, s.file, s.reader = w, w, r, &reader{file: r}
	}
	defer theirs.Close()
	if s.child, err = p.Host.Start(c); err != nil {
		return cmp.Or(err, s.file.Close())
	}
	s.starter = p.Host
	return nil
}

// statusOf is as gawk has it: 256 and its number for a signal.
func (p *process) statusOf(exit host.Exit, err error) value.Value {
	switch {
	case err != nil:
		p.canGoOn(err)
		return number(-1)
	case exit.Signal != 0:
		return number(256 + int(exit.Signal))
	}
	return number(exit.Code)
}

func (p *process) system(args []value.Value) value.Value {
	code := p.text(args[0])
	if p.flushAll(); p.err != nil || code == "" { // which only flushes
		return number(0)
	}
	return p.statusOf(p.Host.Run(p.shell(code)))
}

func (p *process) close(args []value.Value) value.Value {
	name := p.text(args[0])
	for i, s := range slices.Backward(p.streams) {
		if s.text == name {
			p.flush(&p.stdout)
			p.streams = slices.Delete(p.streams, i, i+1)
			delete(p.named, s.streamName)
			return p.closeStream(s)
		}
	}
	p.errno = value.String("close of redirection that was never opened")
	return number(-1)
}

func (p *process) closeStream(s *stream) value.Value {
	if s.reader != nil {
		s.reader.close()
	} else if s.output != &p.stdout {
		if p.flush(s.output); s.file != nil {
			p.fail(s.file.Close())
		}
	}
	if s.child == nil {
		return number(0)
	}
	return p.statusOf(s.starter.Wait(s.child))
}

// closeAll leaves standard output for last, as gawk does.
func (p *process) closeAll() {
	for _, s := range slices.Backward(p.streams) {
		p.closeStream(s)
	}
	if p.flush(&p.stdout); p.input.reader != nil {
		p.input.reader.close()
	}
}

func (p *process) fflush(args []value.Value) value.Value {
	name := p.text(args[0])
	switch s := cmp.Or(p.named[streamName{name, toFile}], p.named[streamName{name, toCommand}]); {
	case name == "":
		p.flushAll()
	case s != nil:
		p.flush(s.output)
	case name == "/dev/stdout":
		p.flush(&p.stdout)
	case name != "/dev/stderr":
		p.warn("fflush: `%s' is not an open file, pipe or co-process", name)
		return number(-1)
	}
	return number(0)
}
