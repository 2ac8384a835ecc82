package vfs

import (
	"context"
	"io"
	"io/fs"
	"sync"
	"syscall"
	"time"
)

// As on Linux.
const (
	pipeCapacity = 64 << 10
	atomicWrite  = 4096 // a write up to this size is not mixed with others
)

// A pipe is a queue of bytes in memory, which takes no more room than it has held.
type pipe struct {
	mu      sync.Mutex
	data    []byte // from start on, it has yet to be read
	start   int
	changed chan struct{} // nil while nobody waits

	readers, writers side
}

// A side counts the ends of one kind.
type side struct{ open, ever int }

// A PipeEnd is an open pipe or FIFO in memory.
type PipeEnd struct {
	pipe   *pipe
	use    Permission
	fifo   fs.FileInfo // nil for a pipe
	awaits int         // how many opposite ends there must have been, for this one to be met
	closed bool
}

// NewPipe makes a pipe that needs no descriptor.
func NewPipe() (r, w *PipeEnd) {
	p := new(pipe)
	return p.open(Read, nil), p.open(Write, nil)
}

func (p *pipe) open(use Permission, fifo fs.FileInfo) *PipeEnd {
	p.mu.Lock()
	defer p.mu.Unlock()
	e := &PipeEnd{pipe: p, use: use, fifo: fifo}
	e.count(1)
	if other := e.opposite(); other.open == 0 {
		e.awaits = other.ever + 1
	}
	return e
}

func (e *PipeEnd) opposite() *side {
	if e.use == Read {
		return &e.pipe.writers
	}
	return &e.pipe.readers
}

func (e *PipeEnd) count(change int) {
	p := e.pipe
	if e.use&Read != 0 {
		p.readers = side{p.readers.open + change, p.readers.ever + max(change, 0)}
	}
	if e.use&Write != 0 {
		p.writers = side{p.writers.open + change, p.writers.ever + max(change, 0)}
	}
	if p.readers.open+p.writers.open == 0 {
		p.data, p.start = nil, 0
	}
	p.announce()
}

// meet waits until a FIFO's other end has been opened.
func (e *PipeEnd) meet() {
	e.pipe.mu.Lock()
	defer e.pipe.mu.Unlock()
	for e.opposite().ever < e.awaits {
		_ = e.pipe.wait(context.Background()) // which never ends
	}
}

func (p *pipe) announce() {
	if p.changed != nil {
		close(p.changed)
		p.changed = nil
	}
}

// wait gives up the lock until something changes.
func (p *pipe) wait(ctx context.Context) error {
	if p.changed == nil {
		p.changed = make(chan struct{})
	}
	changed := p.changed
	p.mu.Unlock()
	defer p.mu.Lock()
	select {
	case <-changed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (e *PipeEnd) usable(use Permission) error {
	switch {
	case e.closed:
		return fs.ErrClosed
	case e.use&use == 0:
		return syscall.EBADF
	}
	return nil
}

// Ready reports whether a read would not wait.
func (e *PipeEnd) Ready() bool {
	p := e.pipe
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.data) > 0 || p.writers.open == 0
}

// ReadContext is Read, but gives up when ctx ends.
func (e *PipeEnd) ReadContext(ctx context.Context, into []byte) (int, error) {
	p := e.pipe
	p.mu.Lock()
	defer p.mu.Unlock()
	for {
		switch err := e.usable(Read); {
		case err != nil || len(into) == 0:
			return 0, err
		case len(p.data) > 0:
			n := copy(into, p.data[p.start:])
			if p.start += n; p.start == len(p.data) {
				p.data, p.start = p.data[:0], 0
			}
			p.announce()
			return n, nil
		case p.writers.open == 0:
			return 0, io.EOF
		}
		if err := p.wait(ctx); err != nil {
			return 0, err
		}
	}
}

// WriteContext is Write, but gives up when ctx ends.
func (e *PipeEnd) WriteContext(ctx context.Context, from []byte) (written int, err error) {
	p := e.pipe
	p.mu.Lock()
	defer p.mu.Unlock()
	for written < len(from) && err == nil {
		rest, room := from[written:], pipeCapacity-(len(p.data)-p.start)
		switch err = e.usable(Write); {
		case err != nil:
		case p.readers.open == 0:
			err = syscall.EPIPE
		case room < min(len(rest), atomicWrite):
			err = p.wait(ctx)
		default:
			n := min(len(rest), room)
			if len(p.data)+n > pipeCapacity {
				p.data, p.start = append(p.data[:0], p.data[p.start:]...), 0
			}
			p.data, written = append(p.data, rest[:n]...), written+n
			p.announce()
		}
	}
	return written, err
}

func (e *PipeEnd) Read(p []byte) (int, error)  { return e.ReadContext(context.Background(), p) }
func (e *PipeEnd) Write(p []byte) (int, error) { return e.WriteContext(context.Background(), p) }

// Seek fails, as a pipe has no positions.
func (*PipeEnd) Seek(int64, int) (int64, error) { return 0, syscall.ESPIPE }

// Stat implements [File].
func (e *PipeEnd) Stat() (fs.FileInfo, error) {
	if e.fifo != nil {
		return e.fifo, nil
	}
	now := time.Now()
	inode := Inode{Links: 1, BlockSize: BlockSize, Changed: now}
	return &info{name: "pipe", mode: fs.ModeNamedPipe | 0o600, modified: now, accessed: now, owner: User, inode: inode}, nil
}

// Close implements [File].
func (e *PipeEnd) Close() error {
	e.pipe.mu.Lock()
	defer e.pipe.mu.Unlock()
	if e.closed {
		return fs.ErrClosed
	}
	e.closed = true
	e.count(-1)
	return nil
}
