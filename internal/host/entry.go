package host

import (
	"cmp"
	"io/fs"
	"os"
	"syscall"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// This file has the finer control over files that cp, ln and their like need.

// ReadDirUnsorted lists a folder in the order that programs see it in. Away from the real machine that is by name.
func (h *Handle) ReadDirUnsorted(name string) ([]fs.DirEntry, error) {
	return h.listWith(h.locate(name), func(abs string) ([]fs.DirEntry, error) {
		if info, err := h.host.fs.Stat(abs); !h.host.isReal || err != nil || !info.IsDir() { // opening a FIFO would wait
			return h.host.fs.ReadDir(abs)
		}
		f, err := h.host.fs.OpenFile(abs, os.O_RDONLY, 0)
		if err != nil {
			return nil, err
		}
		defer discard(f)
		if dir, ok := f.(fs.ReadDirFile); ok {
			return dir.ReadDir(-1)
		}
		return h.host.fs.ReadDir(abs)
	})
}

// OpenAs opens a file to write to it. A new one gets perm, less the umask.
func (h *Handle) OpenAs(name string, mode OpenMode, perm fs.FileMode) (*File, error) {
	p := h.locate(name)
	return obtain(h, action{effect: effect.WriteLocal, op: "write", path: p}, func() (*File, error) {
		return h.openPath(p, int(mode), perm)
	})
}

// MkdirAs makes a folder with perm, less the umask.
func (h *Handle) MkdirAs(name string, perm fs.FileMode) error {
	return h.onEntry(effect.WriteLocal, "make the folder", name, func(abs string) error { return h.host.fs.Mkdir(abs, perm) })
}

// Mkfifo makes a named pipe with perm, less the umask.
func (h *Handle) Mkfifo(name string, perm fs.FileMode) error {
	return h.onEntry(effect.WriteLocal, "make the FIFO", name, func(abs string) error { return h.host.fs.Mkfifo(abs, perm) })
}

// Truncate sets the size of a file, creating it if need be.
func (h *Handle) Truncate(name string, size int64) error {
	return h.onFile(effect.WriteLocal, "write", name, func(abs string) error {
		if info, err := h.host.fs.Stat(abs); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
			return syscall.EINVAL
		}
		f, err := h.openPath(path{name, abs}, os.O_WRONLY|os.O_CREATE, newFileMode)
		if err != nil {
			return err
		}
		err = syscall.EINVAL
		if file, ok := f.file.(vfs.RandomAccess); ok {
			err = file.Truncate(size)
		}
		return cmp.Or(err, f.Close())
	})
}

// MakeWay frees a name that is about to be given to another file: what has it is renamed to backup or, if that
// is empty, removed. It is WriteLocal, as overwriting the file would be.
func (h *Handle) MakeWay(name, backup string) error {
	if backup == "" {
		return h.onEntry(effect.WriteLocal, "write", name, h.host.fs.Remove)
	}
	if err := h.onEntry(effect.WriteLocal, "write", name, func(string) error { return nil }); err != nil {
		return err
	}
	a := action{effect: effect.WriteLocal, op: "move", source: h.locate(name), path: h.locate(backup), entry: true}
	return h.perform(a, func() error { return h.host.fs.Rename(a.source.abs, a.path.abs) })
}

// ReplaceWithLink is [Handle.Link] in place of any file or link that has the name.
func (h *Handle) ReplaceWithLink(existing, name string) error {
	a := action{effect: effect.WriteLocal, op: "link", source: h.locate(existing), path: h.locate(name), entry: true}
	return h.perform(a, func() error {
		source, err := h.host.fs.Lstat(a.source.abs)
		if err != nil {
			return err
		}
		if old, err := h.host.fs.Lstat(a.path.abs); err == nil && vfs.SameFile(source, old) {
			return nil // the rename would leave the draft behind
		}
		return h.viaDraft(a.path.abs, func(draft string) error { return h.host.fs.Link(a.source.abs, draft) })
	})
}

// CopyOwnerAndMode gives a file the mode of another, and its owner where the system allows. It is WriteLocal.
func (h *Handle) CopyOwnerAndMode(name string, from fs.FileInfo) error {
	return h.onFile(effect.WriteLocal, "change the mode of", name, func(abs string) error { return h.copyOwnerAndMode(abs, from) })
}
