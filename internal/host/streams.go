package host

import (
	"context"
	"io"
	"os"

	"golang.org/x/term"
)

// The session's streams are the run's own, so they need no effect. Each is a
// Handle under another name: asking for one allocates nothing, and
// [Handle.Start] can tell them from other readers and writers.
type (
	stdinReader  Handle
	stdoutWriter Handle
	stderrWriter Handle
)

// Stdin gives the session's standard input. It reads no further ahead than it is asked to.
func (h *Handle) Stdin() io.Reader {
	if h.host.task != nil {
		return h.descriptor(int(Stdin))
	}
	return (*stdinReader)(h)
}

// Stdout gives the session's standard output, which is also an [io.StringWriter].
// It is buffered, and flushes itself whenever anybody could tell the difference.
func (h *Handle) Stdout() io.Writer {
	if h.host.task != nil {
		return h.descriptor(int(Stdout))
	}
	return (*stdoutWriter)(h)
}

// Stderr gives the session's standard error, which is also an [io.StringWriter].
func (h *Handle) Stderr() io.Writer {
	if h.host.task != nil {
		return h.descriptor(int(Stderr))
	}
	return (*stderrWriter)(h)
}

func (r *stdinReader) Read(p []byte) (int, error) { return r.read(r.budget.Context(), p) }

func (r *stdinReader) read(ctx context.Context, p []byte) (n int, err error) {
	if err = r.host.output.flush(ctx); err == nil {
		n, err = r.host.stdin.read(ctx, p)
	}
	return n, (*Handle)(r).explainRead(action{op: "read standard input"}, err)
}

// explainRead is explain for a Read method, which has to give io.EOF as it is.
func (h *Handle) explainRead(a action, err error) error {
	if err == io.EOF { //nolint:errorlint // a wrapped EOF is a failure
		return err
	}
	return h.explain(a, err)
}

func (w *stdoutWriter) Write(p []byte) (int, error) {
	return emit((*Handle)(w), &w.host.output.stdout, p)
}

func (w *stdoutWriter) WriteString(s string) (int, error) {
	return emit((*Handle)(w), &w.host.output.stdout, s)
}

func (w *stderrWriter) Write(p []byte) (int, error) {
	return emit((*Handle)(w), &w.host.output.stderr, p)
}

func (w *stderrWriter) WriteString(s string) (int, error) {
	return emit((*Handle)(w), &w.host.output.stderr, s)
}

func emit[T string | []byte](h *Handle, to *sink, data T) (int, error) {
	if err := h.budget.Emit(len(data)); err != nil {
		return 0, err
	}
	if err := write(h.budget.Context(), h.host.output, to, data); err != nil {
		return 0, h.explain(action{op: "write to " + to.name}, err)
	}
	return len(data), nil
}

// A Stream is one of the three standard streams.
type Stream int

// The streams, numbered as their descriptors are.
const (
	Stdin Stream = iota
	Stdout
	Stderr
)

// A Terminal describes what a stream is connected to.
type Terminal struct {
	IsTerminal    bool
	Width, Height int // in characters; zero if unknown
}

// Terminal describes a stream as it is now.
func (h *Host) Terminal(s Stream) Terminal { return terminalOf(h.streamFile(s)) }

func (h *Host) streamFile(s Stream) *os.File {
	return [...]*os.File{h.stdin.file, h.output.stdout.file, h.output.stderr.file}[s]
}

// Terminal describes a stream as it is now. Like the streams, it needs no effect.
func (h *Handle) Terminal(s Stream) Terminal {
	file, _ := h.StreamFile(s).backing().(*os.File)
	return terminalOf(file)
}

func terminalOf(f *os.File) (t Terminal) {
	// A file that is nil or closed is no terminal.
	_ = withDescriptor(f, func(fd int) {
		if t.IsTerminal = term.IsTerminal(fd); t.IsTerminal {
			t.Width, t.Height, _ = term.GetSize(fd)
		}
	})
	return t
}

// withDescriptor avoids [os.File.Fd], which changes the file's blocking mode.
func withDescriptor(f *os.File, use func(fd int)) error {
	conn, err := f.SyscallConn()
	if err != nil {
		return err
	}
	return conn.Control(func(fd uintptr) { use(int(fd)) })
}
