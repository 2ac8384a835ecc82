package host

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

const (
	newFileMode = 0o666
	newDirMode  = 0o777
	// readChunkSize bounds one read, so that a huge file can be interrupted.
	readChunkSize = 8 << 20
)

// A File is an open file, one end of a pipe or one of the session's streams.
// It is not buffered, and it obeys the budget of the handle that opened it.
type File struct {
	handle *Handle
	path   path

	file     vfs.File // nil for a stream of the session
	blocking *os.File // file, if using it may have to wait for another process
	stream   Stream
	size     int64 // when it was opened, if known

	input     *input // if not nil, the way to read file so that a wait can be called off
	inherited bool   // a utility was started with it, and does not close it
}

// Open opens a file for reading. /dev/stdin is the session's standard input.
func (h *Handle) Open(name string) (*File, error) {
	return h.open(effect.ReadLocal, "read", name, os.O_RDONLY)
}

// Create opens a file for writing in place, emptying it first. To change a file
// safely use [Handle.Replace]. /dev/stdout and /dev/stderr are the session's streams.
func (h *Handle) Create(name string) (*File, error) {
	return h.open(effect.WriteLocal, "write", name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
}

// Append opens a file for writing at its end, creating it if need be.
func (h *Handle) Append(name string) (*File, error) {
	return h.open(effect.WriteLocal, "append to", name, os.O_WRONLY|os.O_CREATE|os.O_APPEND)
}

func (h *Handle) open(class effect.Set, op, name string, flag int) (*File, error) {
	p := h.locate(name)
	return obtain(h, action{effect: class, op: op, path: p, content: true}, func() (*File, error) {
		return h.openPath(p, flag, newFileMode)
	})
}

func (h *Handle) openPath(p path, flag int, perm fs.FileMode) (*File, error) {
	return h.openIn(h.host.fs, p, flag, perm)
}

func (h *Handle) openIn(fsys vfs.FS, p path, flag int, perm fs.FileMode) (*File, error) {
	if f := h.descriptorNamed(p.abs); f != nil {
		if f.path = p; f.file == (closedStream{}) {
			return nil, syscall.ENOENT
		}
		return f, nil
	}
	f := &File{handle: h, path: p}
	info, err := fsys.Stat(p.abs)
	switch {
	case err != nil: // opening it either creates it or gives the reason
		f.file, err = fsys.OpenFile(p.abs, flag, perm)
	case info.IsDir():
		err = syscall.EISDIR
	case info.Mode().IsRegular():
		f.size = info.Size()
		f.file, err = fsys.OpenFile(p.abs, flag, perm)
	default:
		f.file, err = h.openSpecial(p.abs, flag, info.Mode())
		f.blocking = vfs.OSFile(f.file)
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

func streamNamed(abs string) (Stream, bool) {
	switch abs {
	case "/dev/stdin", "/dev/fd/0":
		return Stdin, true
	case "/dev/stdout", "/dev/fd/1":
		return Stdout, true
	case "/dev/stderr", "/dev/fd/2":
		return Stderr, true
	}
	return 0, false
}

// openSpecial opens a device, or a FIFO, which waits for its other end.
func (h *Handle) openSpecial(abs string, flag int, mode fs.FileMode) (vfs.File, error) {
	ctx, fsys := h.budget.Context(), h.host.fs
	// It may be the terminal, or lead to a process that shares our output.
	if err := h.host.output.flush(ctx); err != nil {
		return nil, err
	}
	if mode&fs.ModeNamedPipe == 0 {
		return fsys.OpenFile(abs, flag, 0)
	}
	var (
		file   vfs.File
		err    error
		opened = make(chan struct{})
	)
	go func() {
		defer close(opened)
		file, err = fsys.OpenFile(abs, flag, 0)
	}()
	select {
	case <-opened:
		return file, err
	case <-ctx.Done():
	}
	// Left waiting, the open would take the place of the FIFO's next user. Being its other end releases it.
	other, otherErr := fsys.OpenFile(abs, os.O_RDWR|syscall.O_NONBLOCK, 0)
	release := func() {
		if <-opened; err == nil {
			discard(file)
		}
	}
	if otherErr != nil {
		go release()
	} else {
		release()
		discard(other)
	}
	return nil, ctx.Err()
}

// discard closes something whose content no longer matters.
func discard(c io.Closer) { _ = c.Close() }

// Pipe makes a pipe, and needs no effect. An end that is given to [Handle.Start]
// becomes the child's descriptor; close it afterwards, or the other end never sees it go.
// Writing when no reader is left fails with E_OUTPUT_CLOSED.
func (h *Handle) Pipe() (r, w *File, err error) {
	err = h.perform(action{effect: effect.Pure, op: "make a pipe"}, func() error {
		if s := h.host.sandbox; !h.host.isReal && (s == nil || s.Launch == nil) { // no process will need it
			readEnd, writeEnd := vfs.NewPipe()
			r, w = &File{handle: h, file: readEnd}, &File{handle: h, file: writeEnd}
			return nil
		}
		readEnd, writeEnd, err := os.Pipe()
		if err == nil {
			r = &File{handle: h, file: readEnd, blocking: readEnd}
			w = &File{handle: h, file: writeEnd, blocking: writeEnd}
		}
		return err
	})
	return r, w, err
}

// Name gives the path as it was written, or "" for a pipe.
func (f *File) Name() string { return f.path.written }

func (f *File) action(op string) action {
	if f.path.written == "" {
		return action{op: op, name: "a pipe"}
	}
	return action{op: op, path: f.path}
}

func (f *File) Read(p []byte) (int, error) { return f.read(f.handle.budget.Context(), p) }

func (f *File) read(ctx context.Context, p []byte) (n int, err error) {
	h := f.handle
	switch end, isEnd := f.file.(*vfs.PipeEnd); {
	case ctx.Err() != nil:
		err = ctx.Err()
	case isEnd:
		n, err = end.ReadContext(ctx, p)
	case f.input != nil:
		n, err = f.input.read(ctx, p)
	case f.blocking != nil:
		n, err = readWhenReady(ctx, f.blocking, p)
	case f.file != nil:
		n, err = f.file.Read(p)
	case f.stream == Stdin:
		return (*stdinReader)(h).read(ctx, p)
	default:
		err = syscall.EBADF
	}
	return n, h.explainRead(f.action("read"), err)
}

func (f *File) Write(p []byte) (n int, err error) {
	h := f.handle
	end, isEnd := f.file.(*vfs.PipeEnd)
	switch ctx := h.budget.Context(); {
	case ctx.Err() != nil:
		err = ctx.Err()
	case isEnd:
		n, err = end.WriteContext(ctx, p)
	case f.blocking != nil:
		// Its reader may go on to write to our output.
		if err = h.host.output.flush(ctx); err == nil {
			n, err = writeWhenReady(ctx, f.blocking, p)
		}
	case f.file != nil:
		if !h.host.isReal {
			err = h.budget.Reserve(len(p))
		}
		if err == nil {
			n, err = f.file.Write(p)
		}
	case f.stream == Stdout:
		return (*stdoutWriter)(h).Write(p)
	case f.stream == Stderr:
		return (*stderrWriter)(h).Write(p)
	default:
		err = syscall.EBADF
	}
	return n, h.explain(f.action("write to"), err)
}

// Seek implements [io.Seeker]. It fails on a pipe.
func (f *File) Seek(offset int64, whence int) (position int64, err error) {
	if err = syscall.ESPIPE; f.backing() != nil {
		position, err = f.backing().Seek(offset, whence)
	}
	return position, f.handle.explain(f.action("seek in"), err)
}

// Close closes the file. Closing it again does nothing, and the session's streams stay open.
func (f *File) Close() error {
	if f.file == nil || f.inherited || f.handle.host.loans.closeLater(f.file) {
		return nil
	}
	if err := f.file.Close(); !errors.Is(err, fs.ErrClosed) {
		return f.handle.explain(f.action("close"), err)
	}
	return nil
}

// ReadFile gives the whole content of a file, in a slice that nothing else refers to.
func (h *Handle) ReadFile(name string) ([]byte, error) {
	f, err := h.Open(name)
	if err != nil {
		return nil, err
	}
	defer discard(f)
	return h.readAll(f, int(f.size))
}

// ReadAll is [io.ReadAll] within the budget's memory. It needs no effect.
func (h *Handle) ReadAll(r io.Reader) ([]byte, error) { return h.readAll(r, 0) }

func (h *Handle) readAll(r io.Reader, expected int) ([]byte, error) {
	// Growing one slice would hold the content several times over before the budget could object.
	var (
		chunks [][]byte
		total  int
	)
	// The spare byte lets a file of the expected size show its end.
	for size := max(expected+1, 512); ; size = min(max(total, 512), readChunkSize) {
		if err := h.budget.Reserve(size); err != nil {
			return nil, err
		}
		chunk, err := fill(r, make([]byte, 0, size))
		chunks, total = append(chunks, chunk), total+len(chunk)
		switch {
		case err == nil:
		case err != io.EOF: //nolint:errorlint // a wrapped EOF is a failure
			return nil, h.explain(action{op: "read"}, err)
		case len(chunks) == 1:
			return chunk, nil
		default:
			if err := h.budget.Reserve(total); err != nil {
				return nil, err
			}
			return slices.Concat(chunks...), nil
		}
	}
}

// fill reads until buffer is at its capacity.
func fill(r io.Reader, buffer []byte) (_ []byte, err error) {
	for len(buffer) < cap(buffer) && err == nil {
		var n int
		n, err = r.Read(buffer[len(buffer):min(cap(buffer), len(buffer)+readChunkSize)])
		buffer = buffer[:len(buffer)+n]
	}
	return buffer, err
}
