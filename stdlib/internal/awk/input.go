package awk

import (
	"bytes"
	"errors"
	"io"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/internal/value"
)

// A reader divides a file into records.
type reader struct {
	file   *host.File
	buffer []byte
	unread []byte // the part of buffer that is still to be given out
	err    error  // what ended the file
}

// The buffer starts small, as most inputs are. It doubles up to blockSize while reads fill it, and past that for a long record.
const (
	firstBlockSize = 2 << 10
	blockSize      = 64 << 10
)

func inputMembers() []*builtin.Decl {
	const setter = "set?: fn(String) -> Any) -> Float"
	return []*builtin.Decl{
		member("getline("+setter, effect.ReadLocal, func(p *process, args []value.Value) value.Value {
			text, found := p.nextRecord()
			return p.deliver(text, found, args[0])
		}, "Reads the next record, or hands it to set. It gives 1, or 0 at the end.", "awk.getline()  #=> 0.0"),
		member("getline_file(path: Any, "+setter, effect.ReadLocal, func(p *process, args []value.Value) value.Value {
			return p.getlineFrom(streamName{p.text(args[0]), fromFile}, args[1])
		}, "Is getline from a file, which stays open. It gives -1 for one that cannot be read.", `awk.getline_file("missing")  #=> -1.0`),
		member("getline_command(code: Any, "+setter, effect.Exec, func(p *process, args []value.Value) value.Value {
			return p.getlineFrom(streamName{p.text(args[0]), fromCommand}, args[1])
		}, "Is getline from what a shell command writes.", `awk.getline_command("echo a")  #=> 1.0`),
	}
}

func (p *process) deliver(text string, found bool, set value.Value) value.Value {
	switch {
	case !found:
	case set.IsNull():
		p.setRecord(text)
	default:
		p.call(set, fromInput(text))
	}
	return oneIf(found)
}

func (p *process) getlineFrom(name streamName, set value.Value) value.Value {
	s, err := p.stream(name, host.ForReading)
	if err == nil {
		text, found := p.read(s.reader)
		if err = s.reader.failure(); found || err == nil {
			return p.deliver(text, found, set)
		}
	}
	p.canGoOn(err)
	return number(-1)
}

func (p *process) open(name string) (*reader, error) {
	if name == "-" || name == "/dev/stdin" {
		if p.stdin == nil {
			p.stdin = &reader{file: p.Host.StreamFile(host.Stdin)}
		}
		return p.stdin, nil
	}
	file, err := p.Host.Open(name)
	if err != nil {
		return nil, err
	}
	return &reader{file: file}, nil
}

func isDirectory(err error) bool { return errors.Is(err, host.EISDIR) }

func (r *reader) close() { _ = r.file.Close() } // it was only read

func (r *reader) failure() error {
	if errors.Is(r.err, io.EOF) {
		return nil
	}
	return r.err
}

// fill reads more, and reports whether there was any.
func (p *process) fill(r *reader) bool {
	if r.err != nil || p.err != nil {
		return false
	}
	if len(p.stdout.pending) >= stdioBufferSize { // the read may wait
		p.flush(&p.stdout)
	}
	kept := len(r.unread)
	if size := len(r.buffer); kept == cap(r.unread) && (size < blockSize || kept > size/2) {
		if size = max(2*size, firstBlockSize); !p.reserve(size) {
			return false
		}
		r.buffer = make([]byte, size)
	}
	if cap(r.unread) < len(r.buffer) {
		copy(r.buffer, r.unread)
	}
	n, err := r.file.Read(r.buffer[kept:])
	r.unread, r.err = r.buffer[:kept+n], err
	return !p.fail(p.Budget.Step(1+n/smallText)) && (n > 0 || err == nil)
}

// read gives the next record, and sets RT.
func (p *process) read(r *reader) (text string, found bool) {
	var start, end int
	switch len(p.rs) {
	case 1:
		start = p.findByte(r, p.rs[0])
		if end = start + 1; start >= 0 {
			p.rt = p.rs
		}
	case 0:
		for more := true; more; more = len(r.unread) == 0 && p.fill(r) {
			r.unread = bytes.TrimLeft(r.unread, "\n")
		}
		start, end = p.findRegex(r, "\n\n+|\n$")
	default:
		start, end = p.findRegex(r, p.rs)
	}
	if start < 0 {
		if start, end = len(r.unread), len(r.unread); end == 0 {
			return "", false
		}
		p.rt = ""
	}
	if p.err != nil || start > smallText && !p.reserve(start) {
		return "", false
	}
	text, r.unread = string(r.unread[:start]), r.unread[end:]
	return text, true
}

func (p *process) findByte(r *reader, separator byte) int {
	for searched := 0; ; {
		if i := bytes.IndexByte(r.unread[searched:], separator); i >= 0 {
			return searched + i
		}
		if searched = len(r.unread); !p.fill(r) {
			return -1
		}
	}
}

// findRegex gives the bounds of the first separator that more input could not lengthen, or -1.
func (p *process) findRegex(r *reader, pattern string) (start, end int) {
	for more := true; ; {
		start, end = -1, -1
		p.matchWhile(p.regex(pattern), ere.View(r.unread), func(from, to int) bool {
			if to > from {
				start, end = from, to
			}
			return to == from
		})
		if start >= 0 && (end < len(r.unread) || !more) {
			p.rt = string(r.unread[start:end])
			return start, end
		}
		if !more {
			return -1, -1
		}
		// A long record is searched again only when it has doubled.
		searched := len(r.unread)
		for more = p.fill(r); more && searched > blockSize && len(r.unread) < 2*searched; {
			more = p.fill(r)
		}
	}
}
