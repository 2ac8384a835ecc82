package utility

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/ish-lang/ish/internal/host"
)

// An Input is a file that a utility reads. It is not buffered, and it charges the budget. Closing standard input does nothing.
type Input struct {
	*host.File

	call             *Call
	known, isRegular bool
	err              error // of the last read that failed
}

// Open opens a file for reading. "-" is standard input.
func (c *Call) Open(name string) (*Input, error) {
	switch name {
	case "-":
		return c.Stdin, nil
	case "":
		return nil, host.ENOENT
	}
	f, err := c.Host.Open(name)
	if err != nil {
		return nil, err
	}
	return &Input{File: f, call: c}, nil
}

// ReadFile gives the whole of a file, or of standard input for "-".
func (c *Call) ReadFile(name string) ([]byte, error) {
	in, err := c.Open(name)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	return c.Host.ReadAll(in)
}

// IsRegular reports whether it is a plain file, which has a size, can seek and never makes a reader wait.
func (in *Input) IsRegular() bool {
	if !in.known {
		info, err := in.Stat()
		in.known, in.isRegular = true, err == nil && info.Mode().Type()&fs.ModeType == 0
	}
	return in.isRegular
}

func (in *Input) Read(p []byte) (int, error) {
	c := in.call
	if c.Stdout != nil && c.Stdout.Buffered() > 0 && !in.IsRegular() {
		_ = c.Stdout.Flush() // its failure is kept
	}
	if c.writeErr != nil {
		return 0, c.writeErr
	}
	n, err := in.File.Read(p)
	if err == nil {
		err = c.Budget.Work(1 + n/bytesPerStep)
	} else if err != io.EOF { //nolint:errorlint // a wrapped EOF is a failure
		in.err = err
	}
	return n, err
}

// EachInput calls use for each named file, or for standard input as "-" if there is none. The reader is an [*Input].
// A file that cannot be opened or read is reported, and the rest go on. Any other error of use ends it.
func (c *Call) EachInput(names []string, use func(name string, r io.Reader) error) error {
	if len(names) == 0 {
		names = []string{"-"}
	}
	for _, name := range names {
		wording := c.utility.CannotRead
		in, err := c.Open(name)
		if err == nil {
			err = use(name, in)
			_ = in.Close() // it was only read
			if err != nil && (in.err == nil || !errors.Is(err, in.err)) {
				return err
			}
		} else if !errors.Is(err, host.EISDIR) { // which the system would only tell a reader
			wording = c.utility.CannotOpen
		}
		switch {
		case err == nil:
		case Ends(err):
			return err
		case wording == "":
			c.Fail("%s: %v", c.QuoteIfNeeded(name), err)
		default:
			c.Fail("%s: %v", fmt.Sprintf(wording, c.Quote(name)), err)
		}
	}
	return nil
}

// firstLineBuffer is small, as most inputs are. It doubles up to blockSize while reads fill it, and past that for a long line.
const firstLineBuffer = 2 << 10

// Lines divides a stream at a separator, as [bufio.Scanner] does, with no limit on a line but the budget.
type Lines struct {
	budget *host.Budget
	r      io.Reader
	sep    byte

	buffer     []byte
	start, end int // of what has yet to be given out
	line       []byte
	terminated bool
	err        error
}

// Lines reads r line by line.
func (c *Call) Lines(r io.Reader, sep byte) *Lines { return &Lines{budget: c.Budget, r: r, sep: sep} }

// Scan moves to the next line, and reports whether there is one. Afterwards see [Lines.Err].
func (l *Lines) Scan() bool {
	for searched := 0; ; {
		rest := l.buffer[l.start:l.end]
		if i := bytes.IndexByte(rest[searched:], l.sep); i >= 0 {
			l.line, l.terminated = rest[:searched+i], true
			l.start += searched + i + 1
			return true
		}
		if l.err != nil {
			l.line, l.terminated, l.start = rest, false, l.end
			return len(rest) > 0 && l.Err() == nil
		}
		searched = len(rest)
		l.fill()
	}
}

func (l *Lines) fill() {
	rest := l.buffer[l.start:l.end]
	if size := len(l.buffer); l.end == size && (size < blockSize || len(rest) > size/2) {
		size = max(2*size, firstLineBuffer)
		if l.err = l.budget.Reserve(size); l.err != nil {
			return
		}
		l.buffer = make([]byte, size)
		l.start, l.end = 0, copy(l.buffer, rest)
	} else if l.start > 0 {
		l.start, l.end = 0, copy(l.buffer, rest)
	}
	var n int
	n, l.err = l.r.Read(l.buffer[l.end:])
	l.end += n
}

// Bytes gives the line without its separator. It is good until the next Scan, and must not be appended to.
func (l *Lines) Bytes() []byte { return l.line }

// Text gives a copy of [Lines.Bytes].
func (l *Lines) Text() string { return string(l.line) }

// Terminated reports whether the line had its separator, as all but the last do.
func (l *Lines) Terminated() bool { return l.terminated }

// Err gives the failure that ended the lines, if any.
func (l *Lines) Err() error {
	if l.err == io.EOF { //nolint:errorlint // a wrapped EOF is a failure
		return nil
	}
	return l.err
}

// GiveBack leaves a stream that can seek just after the current line, for its next reader.
func (l *Lines) GiveBack() {
	if s, ok := l.r.(io.Seeker); ok && l.end > l.start {
		if _, err := s.Seek(int64(l.start-l.end), io.SeekCurrent); err == nil {
			l.end = l.start
		}
	}
}
