package sed

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// A source gives the lines of files. It reads ahead only when asked whether there are more.
type source struct {
	*utility.Call
	names     []string
	separator byte
	optional  bool // a file that cannot be read is taken for empty

	file          *utility.Input
	lines         *utility.Lines
	ahead         bool
	open, current string // the names of the file being read, and of that of the last line taken
	err           error
}

func (s *source) more() bool {
	for !s.ahead && s.err == nil {
		if s.lines != nil {
			if s.ahead = s.lines.Scan(); s.ahead {
				break
			}
			s.fail(s.lines.Err())
			s.close()
		}
		if len(s.names) == 0 || s.err != nil {
			break
		}
		s.open, s.names = s.names[0], s.names[1:]
		file, err := s.Open(s.open)
		if s.fail(err); err == nil {
			s.file, s.lines = file, s.Lines(file, s.separator)
		}
	}
	return s.ahead
}

func (s *source) fail(err error) {
	switch {
	case err == nil:
	case utility.Ends(err) || s.Stdout.Flush() != nil:
		s.err = err
	case s.optional:
	case errors.Is(err, host.EISDIR):
		s.err = failure{fmt.Errorf("read error on %s: %w", s.open, err)}
	default:
		s.Warn("can't read %s: %v", s.open, err)
		s.Status = statusUnreadable
	}
}

// take gives the line that more found.
func (s *source) take() (line []byte, terminated bool) {
	s.ahead, s.current = false, s.open
	return s.lines.Bytes(), s.lines.Terminated()
}

func (s *source) close() {
	if s.lines != nil {
		s.lines.GiveBack()
		_ = s.file.Close() // it was only read
		s.lines = nil
	}
}

// A sink takes lines, and keeps its first failure.
type sink struct {
	w    *bufio.Writer
	owes bool // the last line lacks its separator, which it gets if another follows
	err  error
}

func (s *sink) line(l space, separator byte) {
	s.settle(separator)
	_, s.err = s.w.Write(l.text)
	if s.owes = l.unterminated; !s.owes {
		s.err = s.w.WriteByte(separator)
	}
}

func (s *sink) settle(separator byte) {
	if s.owes {
		s.owes, s.err = false, s.w.WriteByte(separator)
	}
}

// files are those that a script names.
type files struct {
	sinks   map[string]*sink
	sources map[string]*source
	opened  []io.Closer
}

// written gives the file that a command writes, or "".
func (c *command) written() string {
	switch c.name {
	case 'w', 'W':
		return c.text
	case 's':
		return c.swap.file
	}
	return ""
}

// openFiles empties each file that the script may write, before any input is read.
func (e *editor) openFiles() error {
	e.sinks, e.sources = map[string]*sink{}, map[string]*source{}
	for _, c := range e.commands {
		switch name := c.written(); {
		case c.name == 'R':
			e.sources[c.text] = &source{Call: e.Call, names: []string{c.text}, separator: e.separator, optional: true}
		case name == "" || e.sinks[name] != nil:
		case name == "/dev/stdout":
			e.sinks[name] = &sink{w: e.Stdout.Writer}
		case name == "/dev/stderr":
			e.sinks[name] = &sink{w: bufio.NewWriterSize(e.Stderr, 1)}
		default:
			f, err := e.Host.Create(name)
			if err != nil {
				return failure{fmt.Errorf("couldn't open file %s: %w", name, err)}
			}
			e.sinks[name], e.opened = &sink{w: bufio.NewWriter(f)}, append(e.opened, f)
		}
	}
	return nil
}

func (e *editor) closeFiles() (err error) {
	for _, s := range e.sinks {
		err = errors.Join(err, s.w.Flush())
	}
	for _, s := range e.sources {
		s.close()
	}
	for _, f := range e.opened {
		err = errors.Join(err, f.Close())
	}
	return err
}

// flushAppended prints what a, r and R have queued.
func (e *editor) flushAppended() {
	for _, c := range e.appended {
		switch c.name {
		case 'a':
			e.out.settle(e.separator)
			_, e.out.err = e.out.w.WriteString(c.text)
		case 'R':
			if s := e.sources[c.text]; s.more() {
				line, terminated := s.take()
				e.print(space{line, !terminated})
				e.out.owes = false
			}
		default:
			e.out.settle(e.separator)
			e.copyFile(c.text)
		}
	}
	e.appended = e.appended[:0]
}

func (e *editor) copyFile(name string) {
	if s := e.sinks[name]; s != nil {
		s.err = s.w.Flush()
	}
	in, err := e.Open(name)
	if err == nil {
		_, err = io.Copy(&utility.Output{Writer: e.out.w}, in)
		_ = in.Close() // it was only read
	}
	if utility.Ends(err) { // any other file that cannot be read is taken for empty
		e.in.err = err
	}
}
