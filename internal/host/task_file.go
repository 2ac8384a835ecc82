package host

import (
	"io"
	"io/fs"
	"reflect"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/ish-lang/ish/internal/host/vfs"
)

// descriptorsFor gives the table that a utility starts with. It shares the very files of its parent.
func (h *Handle) descriptorsFor(c Command) []*File {
	if c.Program != "" && c.Files != nil {
		return c.Files
	}
	files := []*File{h.fileFor(c.Stdin), h.fileFor(c.Stdout), nil}
	if files[Stderr] = files[Stdout]; !reflect.ValueOf(c.Stdout).Comparable() || c.Stdout != c.Stderr {
		files[Stderr] = h.fileFor(c.Stderr)
	}
	if t := h.host.task; t != nil && len(t.files) > len(files) {
		files = append(files, t.files[len(files):]...)
	}
	return files
}

// fileFor makes a File of one of the streams of a [Command].
func (h *Handle) fileFor(stream any) *File {
	switch stream := stream.(type) {
	case *File:
		return stream
	case *stdinReader:
		return &File{handle: h, stream: Stdin}
	case *stdoutWriter:
		return &File{handle: h, stream: Stdout}
	case *stderrWriter:
		return &File{handle: h, stream: Stderr}
	}
	w, _ := stream.(io.Writer)
	f := h.PipeLike(nil, w)
	if r, ok := stream.(io.Reader); ok {
		f.input = newInput(r)
	}
	return f
}

// PipeLike gives a File that reads r, which must not wait, and writes w. Where either is nil, it is the null device.
func (h *Handle) PipeLike(r io.Reader, w io.Writer) *File {
	return &File{handle: h, file: &plainStream{r: r, w: w}}
}

// descriptor gives a utility's open file, which stays open until the utility ends.
func (h *Handle) descriptor(fd int) *File {
	f := &File{file: closedStream{}}
	if files := h.host.task.files; fd < len(files) && files[fd] != nil {
		*f = *files[fd]
	}
	f.handle, f.inherited = h, true
	return f
}

// descriptorNamed gives the open file that a name such as /dev/stdin or /dev/fd/63 stands for, or nil.
func (h *Handle) descriptorNamed(abs string) *File {
	if stream, ok := streamNamed(abs); ok {
		return h.StreamFile(stream)
	}
	if number, ok := strings.CutPrefix(abs, "/dev/fd/"); ok && h.host.task != nil {
		if fd, err := strconv.Atoi(number); err == nil && fd >= 0 {
			return h.descriptor(fd)
		}
	}
	return nil
}

// A plainStream is any reader or writer as an open file.
type plainStream struct {
	closedStream
	mu sync.Mutex
	r  io.Reader
	w  io.Writer
}

func (*plainStream) Seek(int64, int) (int64, error) { return 0, syscall.ESPIPE }
func (*plainStream) Stat() (fs.FileInfo, error)     { return pipeInfo{}, nil }

func (s *plainStream) Read(p []byte) (int, error) {
	if s.r == nil {
		return 0, io.EOF
	}
	return s.r.Read(p)
}

func (s *plainStream) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.w == nil {
		return len(p), nil
	}
	return s.w.Write(p)
}

// A pipeInfo describes a stream that is only in memory.
type pipeInfo struct{}

func (pipeInfo) Name() string       { return "" }
func (pipeInfo) Size() int64        { return 0 }
func (pipeInfo) Mode() fs.FileMode  { return fs.ModeNamedPipe | 0o600 }
func (pipeInfo) ModTime() time.Time { return time.Time{} }
func (pipeInfo) IsDir() bool        { return false }
func (pipeInfo) Sys() any           { return nil }

// A closedStream is a descriptor that is not open.
type closedStream struct{}

func (closedStream) Read([]byte) (int, error)       { return 0, syscall.EBADF }
func (closedStream) Write([]byte) (int, error)      { return 0, syscall.EBADF }
func (closedStream) Seek(int64, int) (int64, error) { return 0, syscall.EBADF }
func (closedStream) Stat() (fs.FileInfo, error)     { return nil, syscall.EBADF }
func (closedStream) Close() error                   { return nil }

// loans are the open files that utilities are using. A process would have descriptors of its own for them,
// so one that its owner closes stays open until the last utility has ended.
type loans struct {
	mu   sync.Mutex
	open map[vfs.File]loan
}

type loan struct {
	borrowers int
	closed    bool // by its owner
}

func (l *loans) borrow(files []*File) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.open == nil {
		l.open = map[vfs.File]loan{}
	}
	for _, f := range files {
		if f != nil && f.file != nil {
			before := l.open[f.file]
			l.open[f.file] = loan{before.borrowers + 1, before.closed}
		}
	}
}

func (l *loans) giveBack(files []*File) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, f := range files {
		if f == nil || f.file == nil {
			continue
		}
		before := l.open[f.file]
		if l.open[f.file] = (loan{before.borrowers - 1, before.closed}); before.borrowers == 1 {
			if delete(l.open, f.file); before.closed {
				discard(f.file)
			}
		}
	}
}

// closeLater reports whether a file is on loan, and if so has it closed when it comes back.
func (l *loans) closeLater(f vfs.File) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	current, isLent := l.open[f]
	if isLent {
		l.open[f] = loan{current.borrowers, true}
	}
	return isLent
}
