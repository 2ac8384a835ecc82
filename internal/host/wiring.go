package host

import (
	"context"
	"io"
	"os"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// lastWordsDelay is how long output is still copied after its process was ended.
const lastWordsDelay = 100 * time.Millisecond

// A wiring connects a child's three streams to the readers and writers of a [Command].
type wiring struct {
	files  []*os.File // for the child
	theirs []*os.File // those of them that we opened, and close once it has started
	ours   []*os.File // the other ends of pipes

	feed   func() // copies to the child, if need be
	drains []func()
	joint  *os.File // the child's end of one pipe for both output streams, where they lead to one place

	ctx     context.Context // ends the copying
	cancel  context.CancelFunc
	drained chan struct{}
	stop    context.CancelCauseFunc // ends the child

	mu  sync.Mutex
	err error // the first failure of a reader or writer
}

func (h *Handle) connect(c Command) (w *wiring, err error) {
	w = &wiring{files: make([]*os.File, max(3, len(c.Files))), drained: make(chan struct{})}
	w.ctx, w.cancel = context.WithCancel(context.Background())
	if c.Program != "" {
		err = w.connectFiles(h, c.Files)
	} else {
		err = w.connectStreams(c)
	}
	if err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

func (w *wiring) connectStreams(c Command) (err error) {
	if w.files[Stdin], err = w.connectInput(c.Stdin); err == nil {
		w.files[Stdout], err = w.connectOutput(c.Stdout)
	}
	switch {
	case err != nil:
	case reflect.ValueOf(c.Stdout).Comparable() && c.Stdout == c.Stderr:
		w.files[Stderr] = w.files[Stdout]
	default:
		w.files[Stderr], err = w.connectOutput(c.Stderr)
	}
	return err
}

func (w *wiring) connectFiles(h *Handle, files []*File) (err error) {
	for fd, f := range files {
		switch first := slices.Index(files, f); {
		case f == nil:
		case first < fd:
			w.files[fd] = w.files[first]
		case f.IsStream() && f.stream == Stdin, !f.IsStream() && fd == int(Stdin):
			w.files[fd], err = w.connectInput(h.Use(f))
		default:
			w.files[fd], err = w.connectOutput(h.Use(f))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// underlying sees through a *File to its descriptor, or to the session's stream that it stands for.
func underlying(stream any) any {
	f, ok := stream.(*File)
	if !ok {
		return stream
	}
	if f.file == nil {
		return [...]any{(*stdinReader)(f.handle), (*stdoutWriter)(f.handle), (*stderrWriter)(f.handle)}[f.stream]
	}
	if file := vfs.OSFile(f.file); file != nil {
		return file
	}
	return f.file
}

func (w *wiring) connectInput(r io.Reader) (*os.File, error) {
	switch stream := underlying(r).(type) {
	case nil:
		return w.null(os.O_RDONLY)
	case *os.File:
		return stream, nil
	case *stdinReader:
		in := stream.host.stdin
		if in.file != nil {
			return in.file, nil
		}
		r = readerFunc(func(p []byte) (int, error) { return in.read(w.ctx, p) })
	}
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	w.theirs, w.ours = append(w.theirs, theirs), append(w.ours, ours)
	w.feed = func() {
		defer discard(ours)
		// A child need not read all its input, so only the reader can fail.
		_, _ = io.Copy(ours, readerFunc(func(p []byte) (int, error) {
			if err := w.ctx.Err(); err != nil {
				return 0, err
			}
			n, err := r.Read(p)
			if err != nil && err != io.EOF {
				w.fail(err)
			}
			return n, err
		}))
	}
	return theirs, nil
}

func (w *wiring) connectOutput(to io.Writer) (*os.File, error) {
	switch stream := underlying(to).(type) {
	case nil:
		return w.null(os.O_WRONLY)
	case *os.File:
		return stream, nil
	case *stdoutWriter:
		return w.connectSink((*Handle)(stream), &stream.host.output.stdout)
	case *stderrWriter:
		return w.connectSink((*Handle)(stream), &stream.host.output.stderr)
	}
	return w.drainTo(to)
}

func (w *wiring) connectSink(h *Handle, to *sink) (*os.File, error) {
	// Output that is limited has to be counted.
	if to.file != nil && h.budget.Limits().Output == 0 {
		return to.file, nil
	}
	if w.joint != nil {
		return w.joint, nil
	}
	theirs, err := w.drainTo(writerFunc(func(p []byte) (int, error) {
		if err := h.budget.Emit(len(p)); err != nil {
			return 0, err
		}
		return len(p), write(w.ctx, h.host.output, to, p)
	}))
	if o := h.host.output; SamePlace(o.stdout.w, o.stderr.w) { // two pipes would lose the order of what it writes
		w.joint = theirs
	}
	return theirs, err
}

// SamePlace reports whether two streams are one, as they are after 2>&1.
func SamePlace(a, b io.Writer) bool {
	first, isFile := a.(*os.File)
	second, isFileToo := b.(*os.File)
	if !isFile || !isFileToo {
		return reflect.ValueOf(a).Comparable() && a == b
	}
	one, err := first.Stat()
	other, otherErr := second.Stat()
	return err == nil && otherErr == nil && os.SameFile(one, other)
}

func (w *wiring) drainTo(to io.Writer) (*os.File, error) {
	ours, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	w.theirs, w.ours = append(w.theirs, theirs), append(w.ours, ours)
	w.drains = append(w.drains, func() {
		defer discard(ours)
		// When the reader has gone, closing the pipe tells the child so in the usual way.
		if _, err := io.Copy(to, ours); err != nil && !isReaderGone(err) {
			w.fail(err)
		}
	})
	return theirs, nil
}

func isReaderGone(err error) bool {
	code, _ := classify(err)
	return code == diag.OutputClosed
}

func (w *wiring) null(flag int) (*os.File, error) {
	f, err := os.OpenFile(os.DevNull, flag, 0)
	if err == nil {
		w.theirs = append(w.theirs, f)
	}
	return f, err
}

// fail ends the child, which must not take input that was cut short for the whole.
func (w *wiring) fail(err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.err == nil && w.ctx.Err() == nil {
		w.err = err
		w.stop(err)
	}
}

// start begins the copying, once the child has its descriptors.
func (w *wiring) start(stop context.CancelCauseFunc) {
	w.stop = stop
	for _, f := range w.theirs {
		discard(f)
	}
	if w.feed != nil {
		go w.feed()
	}
	var drains sync.WaitGroup
	for _, drain := range w.drains {
		drains.Go(drain)
	}
	go func() {
		drains.Wait()
		close(w.drained)
	}()
}

// finish stops the copying, even if a descendant that got away still holds a pipe.
func (w *wiring) finish() error {
	select {
	case <-w.drained:
	case <-time.After(lastWordsDelay):
	}
	w.close()
	<-w.drained
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.err
}

func (w *wiring) close() {
	w.cancel()
	for _, f := range append(w.ours, w.theirs...) {
		discard(f)
	}
}

type readerFunc func([]byte) (int, error)

func (read readerFunc) Read(p []byte) (int, error) { return read(p) }

type writerFunc func([]byte) (int, error)

func (write writerFunc) Write(p []byte) (int, error) { return write(p) }
