package host

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// This file has what a shell needs in order to keep a table of descriptors.

// Failures that a shell tells apart.
var (
	ErrTimedOut         = errors.New("timed out")
	ErrNotProgram error = syscall.ENOEXEC
)

// An Errno is one of the system's reasons for a failure.
type Errno = syscall.Errno

// The reasons that utilities give themselves, or tell apart.
const (
	ENOENT  = syscall.ENOENT
	EISDIR  = syscall.EISDIR
	ENOTDIR = syscall.ENOTDIR
	EACCES  = syscall.EACCES
	EPERM   = syscall.EPERM
	EINVAL  = syscall.EINVAL
	ELOOP   = syscall.ELOOP
	EBUSY   = syscall.EBUSY
)

// An OpenMode is one of the ways in which a redirection opens a file.
type OpenMode int

// The modes.
const (
	ForReading   = OpenMode(os.O_RDONLY)
	ForWriting   = OpenMode(os.O_WRONLY | os.O_CREATE | os.O_TRUNC)
	ForAppending = OpenMode(os.O_WRONLY | os.O_CREATE | os.O_APPEND)
	ForCreating  = OpenMode(os.O_WRONLY | os.O_CREATE | os.O_EXCL)
	ForUpdating  = OpenMode(os.O_RDWR | os.O_CREATE)
)

// OpenFile opens a file. If umask is not nil, it stands in for the process's.
func (h *Handle) OpenFile(name string, mode OpenMode, umask *fs.FileMode) (*File, error) {
	if mode == ForReading {
		return h.Open(name)
	}
	if _, statErr := h.host.fs.Stat(h.locate(name).abs); umask != nil && statErr == nil {
		umask = nil // nothing is created, and opening a FIFO must not wait with the mask in force
	}
	a := action{effect: effect.WriteLocal, op: "write", path: h.locate(name)}
	if mode == ForUpdating {
		a.effect |= effect.ReadLocal
	}
	return obtain(h, a, func() (f *File, err error) {
		switch {
		case umask == nil:
			return h.openPath(a.path, int(mode), newFileMode)
		case !h.host.isReal:
			return h.openIn(h.host.masking(umask), a.path, int(mode), newFileMode)
		}
		withUmask(umask, func() { f, err = h.openIn(h.host.machine.fs, a.path, int(mode), newFileMode) })
		return f, err
	})
}

// OpenDir opens a folder, for [Command.OpenDir]. It is ReadLocal.
func (h *Handle) OpenDir(name string) (*File, error) {
	p := h.locate(name)
	return obtain(h, action{effect: effect.ReadLocal, op: "enter", path: p}, func() (*File, error) {
		file, err := h.host.fs.OpenFile(p.abs, os.O_RDONLY, 0)
		if errors.Is(err, vfs.ErrProtected) { // standing in a folder reads nothing, so this is no refusal
			err = fs.ErrPermission
		}
		return &File{handle: h, path: p, file: file}, err
	})
}

// StreamFile gives one of the session's streams as a File.
func (h *Handle) StreamFile(s Stream) *File {
	if h.host.task != nil {
		return h.descriptor(int(s))
	}
	return &File{handle: h, stream: s}
}

// InheritedFiles claims the descriptors above 2 and up to highest that the process was started with, if the session owns it.
func (h *Handle) InheritedFiles(highest int) map[int]*File {
	files := map[int]*File{}
	if t := h.host.task; t != nil {
		for fd, f := range t.files {
			if fd > int(Stderr) && f != nil {
				files[fd] = h.descriptor(fd)
			}
		}
		return files
	}
	if !h.host.ownsProcess {
		return nil
	}
	entries, _ := os.ReadDir("/dev/fd") // where there is no such folder, none are known
	for _, entry := range entries {
		if fd, err := strconv.Atoi(entry.Name()); err == nil && fd <= highest {
			if file := Claim(fd); file != nil {
				files[fd] = &File{handle: h, path: path{file.Name(), file.Name()}, file: file, blocking: file}
			}
		}
	}
	return files
}

// Use gives the same open file under the budget of h.
func (h *Handle) Use(f *File) *File {
	same := *f
	same.handle = h
	return &same
}

// IsStream reports whether it is one of the session's streams.
func (f *File) IsStream() bool { return f.file == nil }

// backing gives the open file behind f, or nil for a stream that has none.
func (f *File) backing() vfs.File {
	if f.file != nil {
		return f.file
	}
	if file := f.handle.host.streamFile(f.stream); file != nil {
		return file
	}
	return nil
}

// leadingTo gives a path to an open folder: the one that it was opened by, if that still leads anywhere.
func (f *File) leadingTo(dir string) string {
	if file, ok := f.file.(*os.File); ok && runtime.GOOS == "linux" {
		if _, err := os.Stat(dir); err != nil {
			return "/proc/self/fd/" + strconv.Itoa(int(file.Fd()))
		}
	}
	return dir
}

// Stat describes the open file. A stream with no file behind it passes for a pipe.
func (f *File) Stat() (fs.FileInfo, error) {
	if file := f.backing(); file != nil {
		return file.Stat()
	}
	return pipeInfo{}, nil
}

// IsTerminal reports whether the file is a terminal.
func (f *File) IsTerminal() bool {
	file, _ := f.backing().(*os.File)
	return terminalOf(file).IsTerminal
}

// Ready reports whether a read would not wait.
func (f *File) Ready() bool {
	if end, ok := f.file.(*vfs.PipeEnd); ok {
		return end.Ready()
	}
	file := vfs.OSFile(f.backing())
	return file == nil || isReady(file)
}

// ReadBefore is Read, but gives up with [ErrTimedOut] at a deadline that is not zero.
func (f *File) ReadBefore(p []byte, deadline time.Time) (int, error) {
	if deadline.IsZero() {
		return f.Read(p)
	}
	ctx, cancel := context.WithDeadline(f.handle.budget.Context(), deadline)
	defer cancel()
	n, err := f.read(ctx, p)
	if errors.Is(err, context.DeadlineExceeded) && f.handle.budget.Err() == nil {
		return n, ErrTimedOut
	}
	return n, err
}

// WriteString implements [io.StringWriter].
func (f *File) WriteString(s string) (int, error) {
	if f.IsStream() && f.stream == Stdout {
		return (*stdoutWriter)(f.handle).WriteString(s)
	}
	return f.Write([]byte(s))
}

// SameFile reports whether two names lead to one file.
func (h *Handle) SameFile(a, b string) bool {
	first, err := h.Stat(a)
	if err != nil {
		return false
	}
	second, err := h.Stat(b)
	return err == nil && vfs.SameFile(first, second)
}

// Reason gives the system's own words for a failure, such as "No such file or directory".
func Reason(err error) string {
	if errors.Is(err, os.ErrProcessDone) {
		err = syscall.ESRCH
	}
	words := ""
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		words = errno.Error()
	} else if errors.Is(err, fs.ErrNotExist) {
		words = syscall.ENOENT.Error()
	} else {
		return diag.From(err).Message
	}
	return strings.ToUpper(words[:1]) + words[1:]
}
