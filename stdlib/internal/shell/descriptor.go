package shell

import (
	"io"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

const (
	maxDescriptor = 1023
	pipeRoom      = 4096 // what any empty pipe takes without a reader
)

// A Descriptor is something open, which any number of shells may have under any numbers.
//
// A here-document and the output of a substitution stay in memory, and input is read in blocks, until
// a program needs the real thing. Then [Descriptor.real] puts the system's view right.
type Descriptor struct {
	users atomic.Int32

	mu       sync.Mutex
	file     *host.File // nil while it is in memory
	unread   []byte
	private  bool // no program has it, so it may be read ahead although it cannot seek
	seekable *bool
	own      bool // a coprocess's, which programs get only as a standard stream
	capture  *capture
	fed      atomic.Bool // a goroutine has more to write to it
	after    func()      // runs once it is closed
}

// A capture gathers what is written, until every writer has gone.
type capture struct {
	text value.Buffer
	err  error
	done chan struct{}
}

func newDescriptor(file *host.File) *Descriptor {
	d := &Descriptor{file: file}
	return d.retain()
}

func (d *Descriptor) retain() *Descriptor {
	if d != nil {
		d.users.Add(1)
	}
	return d
}

func (d *Descriptor) release() {
	if d == nil || d.users.Add(-1) > 0 {
		return
	}
	switch {
	case d.file != nil:
		d.rewind()
		_ = d.file.Close() // as in any shell, nobody is left to tell
	case d.capture != nil:
		close(d.capture.done)
	}
	if d.after != nil {
		d.after()
	}
}

func (d *Descriptor) canSeek() bool {
	if d.seekable == nil {
		info, err := d.file.Stat()
		d.seekable = new(err == nil && info.Mode().IsRegular())
	}
	return *d.seekable
}

// rewind gives back to a file what was read ahead.
func (d *Descriptor) rewind() {
	if len(d.unread) > 0 && d.file != nil && d.canSeek() {
		if _, err := d.file.Seek(-int64(len(d.unread)), io.SeekCurrent); err == nil {
			d.unread = nil
		}
	}
}

// real gives a file that a program can take over.
func (d *Descriptor) real(h *host.Handle) (*host.File, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.rewind()
	if d.private = false; d.file != nil && len(d.unread) == 0 {
		return d.file, nil
	}
	r, w, err := h.Pipe()
	if err != nil {
		return nil, err
	}
	if c := d.capture; c != nil {
		d.file = w
		go func() {
			defer close(c.done)
			defer r.Close()
			_, c.err = io.Copy(&c.text, r)
		}()
		return w, nil
	}
	unread, rest := d.unread, d.file
	d.file, d.unread = r, nil
	feed := func() {
		defer w.Close()
		// The reader need not want it all.
		if _, err := w.Write(unread); err == nil && rest != nil {
			_, _ = io.Copy(w, h.Use(rest))
		}
		if rest != nil {
			_ = rest.Close()
		}
	}
	if rest == nil && len(unread) <= pipeRoom {
		feed() // so that a program in the background has it even if the script ends first
	} else {
		d.fed.Store(true)
		go func() {
			defer d.fed.Store(false)
			feed()
		}()
	}
	return r, nil
}

// forUtility is [Descriptor.real] for a utility, which can use what is in memory where it is.
func (d *Descriptor) forUtility(h *host.Handle) (*host.File, error) {
	d.mu.Lock()
	inMemory := d.file == nil
	d.mu.Unlock()
	switch {
	case !inMemory:
		return d.real(h)
	case d.capture != nil:
		return h.PipeLike(nil, (*memoryEnd)(d)), nil
	}
	return h.PipeLike((*memoryEnd)(d), nil), nil
}

// A memoryEnd is a Descriptor that was in memory when a utility got it. A program may have made it real since.
type memoryEnd Descriptor

func (d *memoryEnd) Read(p []byte) (int, error) {
	d.mu.Lock()
	n, file := copy(p, d.unread), d.file
	d.unread = d.unread[n:]
	d.mu.Unlock()
	switch {
	case n > 0 || len(p) == 0:
		return n, nil
	case file != nil:
		return file.Read(p)
	}
	return 0, io.EOF
}

func (d *memoryEnd) Write(p []byte) (int, error) {
	d.mu.Lock()
	if file := d.file; file != nil {
		d.mu.Unlock()
		return file.Write(p)
	}
	defer d.mu.Unlock()
	return d.capture.text.Write(p)
}

// isTended reports whether its other end is in this process, and so would go with it.
func (d *Descriptor) isTended() bool { return d != nil && (d.capture != nil || d.fed.Load()) }

func (p *Proc) descriptor(fd int) *Descriptor {
	if fd < 0 || fd >= len(p.fds) {
		return nil
	}
	return p.fds[fd]
}

// swap puts d under a number and gives what was there, moving the caller's use of each.
func (p *Proc) swap(fd int, d *Descriptor) *Descriptor {
	for len(p.fds) <= fd {
		p.fds = append(p.fds, nil)
	}
	old := p.fds[fd]
	p.fds[fd] = d
	return old
}

// IsOpen reports whether a number has a descriptor.
func (p *Proc) IsOpen(fd int) bool { return p.descriptor(fd) != nil }

// File gives the file behind a number, or nil if it is closed or in memory.
func (p *Proc) File(fd int) *host.File {
	d := p.descriptor(fd)
	if d == nil {
		return nil
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.file
}

// descriptorNamed gives the number that a path such as /dev/stdin or /dev/fd/3 stands for.
// The system would look among the descriptors of the ish process, which are not the shell's.
func descriptorNamed(path string) (int, bool) {
	if !strings.HasPrefix(path, "/dev/") && !strings.HasPrefix(path, "/proc/self/fd/") {
		return 0, false
	}
	if fd := slices.Index([]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}, path); fd >= 0 {
		return fd, true
	}
	fd, err := strconv.Atoi(strings.TrimPrefix(strings.TrimPrefix(path, "/dev/fd/"), "/proc/self/fd/"))
	return fd, err == nil
}

// Stat describes a file as the shell sees it, following symbolic links.
func (p *Proc) Stat(path string) (fs.FileInfo, error) {
	fd, named := descriptorNamed(path)
	if !named {
		return p.Host.Stat(p.Abs(path))
	}
	d := p.descriptor(fd)
	if d == nil {
		return nil, fs.ErrNotExist
	}
	file, err := d.real(p.lasting)
	if err != nil {
		return nil, err
	}
	return file.Stat()
}

// NamesDescriptor reports whether a path stands for one of the shell's descriptors.
func NamesDescriptor(path string) bool {
	_, named := descriptorNamed(path)
	return named
}

// Write writes to a descriptor. If its reader has gone, the shell ends as SIGPIPE would end it.
func (p *Proc) Write(fd int, text string) error {
	d := p.descriptor(fd)
	if d == nil {
		return Faultf("write error: Bad file descriptor")
	}
	d.mu.Lock()
	d.rewind()
	file := d.file
	if file == nil {
		defer d.mu.Unlock()
		if d.capture == nil {
			return Faultf("write error: Bad file descriptor")
		}
		_, err := d.capture.text.WriteString(text)
		return err
	}
	d.mu.Unlock()
	err := p.writeWithin(p.Host.Use(file), text)
	if _, trapped := p.traps.actions["SIGPIPE"]; trapped && diag.Is(err, diag.OutputClosed) {
		p.inbox.post(host.SIGPIPE)
		return Faultf("write error: Broken pipe")
	}
	return OSFault("write error", err)
}
