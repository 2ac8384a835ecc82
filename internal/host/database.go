package host

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// A DatabaseFile is read and written in place, and shared with other processes through locks.
//
// The gate judges a database once, and that covers its side files, whose names are its own and a suffix.
// An open one does not obey the budget, since work that was stopped still has to be rolled back.
type DatabaseFile struct {
	handle   *Handle
	path     path // abs is resolved
	file     vfs.RandomAccess
	writable bool
}

// Workspace gives the session's workspace, or else the folder that it started in.
func (h *Handle) Workspace() string { return h.host.workspace }

// OpenDatabase opens a regular file. One that is to be written is created if need be.
func (h *Handle) OpenDatabase(name string, writable bool) (*DatabaseFile, error) {
	a, flag := action{effect: effect.ReadLocal, op: "read", path: h.locate(name), content: true}, os.O_RDONLY
	if writable {
		a.effect, a.op, flag = effect.ReadLocal|effect.WriteLocal, "write", os.O_RDWR|os.O_CREATE
	}
	return obtain(h, a, func() (*DatabaseFile, error) {
		resolved, err := vfs.Resolve(h.host.fs, a.path.abs)
		if err != nil {
			return nil, err
		}
		return h.openRegular(path{name, resolved}, flag, newFileMode)
	})
}

var errIrregular = errors.New("it is not a regular file")

// openRegular follows no link, so that a side file cannot stand for one that the gate has not judged.
func (h *Handle) openRegular(p path, flag int, perm fs.FileMode) (*DatabaseFile, error) {
	if info, err := h.host.fs.Lstat(p.abs); err == nil && info.IsDir() {
		return nil, syscall.EISDIR
	} else if err == nil && !info.Mode().IsRegular() {
		return nil, errIrregular
	}
	opened, err := h.host.fs.OpenFile(p.abs, flag, perm)
	if err != nil {
		return nil, err
	}
	file, ok := opened.(vfs.RandomAccess)
	if !ok {
		discard(opened)
		return nil, errors.ErrUnsupported
	}
	return &DatabaseFile{h, p, file, flag&os.O_RDWR != 0}, nil
}

func (f *DatabaseFile) side(suffix string, changes bool) (path, error) {
	if !strings.HasPrefix(suffix, "-") || strings.ContainsAny(suffix, `/\`) || changes && !f.writable {
		return path{}, diag.New(diag.BadArg, "cannot use %s as a side file", quote(f.path.written+suffix))
	}
	return path{f.path.written + suffix, f.path.abs + suffix}, nil
}

// OpenSide opens a side file in the way that f is open. A new one gets the permissions of f.
func (f *DatabaseFile) OpenSide(suffix string, create bool) (*DatabaseFile, error) {
	p, err := f.side(suffix, create)
	if err != nil {
		return nil, err
	}
	info, err := f.file.Stat()
	if err != nil {
		return nil, f.explain("open", err)
	}
	flag := os.O_RDONLY
	if f.writable {
		flag = os.O_RDWR
	}
	if create {
		flag |= os.O_CREATE
	}
	side, err := f.handle.openRegular(p, flag, info.Mode().Perm())
	return side, f.handle.explain(action{op: "open", path: p}, err)
}

// HasSide reports whether a side file exists.
func (f *DatabaseFile) HasSide(suffix string) bool {
	_, err := f.handle.host.fs.Lstat(f.path.abs + suffix)
	return err == nil
}

// RemoveSide removes a side file, if there is one. That is part of writing the database, and so not Destructive.
func (f *DatabaseFile) RemoveSide(suffix string) error {
	p, err := f.side(suffix, true)
	if err != nil || !f.HasSide(suffix) {
		return err
	}
	return f.handle.explain(action{op: "remove", path: p}, f.handle.host.fs.Remove(p.abs))
}

func (f *DatabaseFile) explain(op string, err error) error {
	return f.handle.explain(action{op: op, path: f.path}, err)
}

// ReadAt implements [io.ReaderAt].
func (f *DatabaseFile) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.file.ReadAt(p, offset)
	if errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	return n, f.explain("read", err)
}

// WriteAt implements [io.WriterAt].
func (f *DatabaseFile) WriteAt(p []byte, offset int64) (int, error) {
	n, err := f.file.WriteAt(p, offset)
	return n, f.explain("write to", err)
}

// Truncate sets the size.
func (f *DatabaseFile) Truncate(size int64) error { return f.explain("resize", f.file.Truncate(size)) }

// Size gives the size.
func (f *DatabaseFile) Size() (int64, error) {
	size, err := f.file.Seek(0, io.SeekEnd)
	return size, f.explain("measure", err)
}

// Sync waits until the content is on the disk.
func (f *DatabaseFile) Sync() error { return f.explain("write to", f.file.Sync()) }

// SyncFolder does the same for the names in the file's folder, on systems that can.
func (f *DatabaseFile) SyncFolder() {
	dir, _ := vfs.Split(f.path.abs)
	if opened, err := f.handle.host.fs.OpenFile(dir, os.O_RDONLY, 0); err == nil {
		if folder, isReal := opened.(*os.File); isReal {
			_ = folder.Sync() // many file systems refuse
		}
		discard(opened)
	}
}

// Mappable gives the open file itself, for mapping into memory. It is nil in a sandbox.
func (f *DatabaseFile) Mappable() *os.File {
	file, _ := f.file.(*os.File)
	return file
}

// Close closes the file and releases its locks. Closing it again does nothing.
func (f *DatabaseFile) Close() error {
	f.handle.host.locks.release(f)
	if err := f.file.Close(); !errors.Is(err, fs.ErrClosed) {
		return f.explain("close", err)
	}
	return nil
}
