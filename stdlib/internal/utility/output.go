package utility

import (
	"bufio"
	"io"
	"sync"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

const (
	blockSize = 64 << 10
	// bytesPerStep is how much reading or writing counts as one step of the budget.
	bytesPerStep = 16
)

// Most calls are tiny, and would spend longer on making their buffers than on their work.
var (
	writers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, blockSize) }}
	blocks  = sync.Pool{New: func() any { return new([blockSize]byte) }}
)

// An Output is standard output. It is flushed at the end, before a read that may wait, before standard error
// is written and before a child starts. After a failure every write and every read of an [Input] fails, and the
// failure is reported once, at the end. If its reader has gone, the utility dies of SIGPIPE.
type Output struct{ *bufio.Writer }

// ReadFrom does not read into the buffer as bufio's would, since reading an [Input] flushes it.
func (o *Output) ReadFrom(r io.Reader) (int64, error) {
	block := blocks.Get().(*[blockSize]byte)
	defer blocks.Put(block)
	return io.CopyBuffer(struct{ io.Writer }{o.Writer}, struct{ io.Reader }{r}, block[:])
}

// The streams of a Call, below any buffer.
type (
	rawStdout Call
	rawStderr Call
)

func (c *Call) openOutput() (release func()) {
	c.Stderr = (*rawStderr)(c)
	if c.IsTerminal(host.Stdout) { // a person is waiting
		c.Stdout = &Output{bufio.NewWriterSize((*rawStdout)(c), 1)}
		return func() {}
	}
	w := writers.Get().(*bufio.Writer)
	w.Reset((*rawStdout)(c))
	c.Stdout = &Output{w}
	return func() {
		w.Reset(nil)
		writers.Put(w)
	}
}

func (w *rawStdout) Write(p []byte) (n int, err error) {
	if err = w.Budget.Work(len(p) / bytesPerStep); err == nil {
		n, err = w.Host.Stdout().Write(p)
	}
	w.writeErr = err
	return n, (*Call)(w).wrote(err)
}

func (w *rawStderr) Write(p []byte) (int, error) {
	_ = w.Stdout.Flush() // its failure is kept
	n, err := w.Host.Stderr().Write(p)
	return n, (*Call)(w).wrote(err)
}

func (c *Call) wrote(err error) error {
	switch {
	case err == nil:
	case diag.Is(err, diag.OutputClosed):
		c.Host.Raise(host.SIGPIPE)
	case Ends(err):
		c.end(err)
	}
	return err
}
