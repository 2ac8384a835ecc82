package host

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// Copy makes to a copy of the file or tree from, and is ReadLocal and WriteLocal.
// to names the copy itself, not a folder to put it in. A tree is merged into one
// that exists, and the links within it stay links. Each file is written as by
// [Handle.Replace], and a new one gets the permissions of its original.
func (h *Handle) Copy(from, to string) error {
	a := action{effect: effect.ReadLocal | effect.WriteLocal, op: "copy", source: h.locate(from), path: h.locate(to)}
	return h.perform(a, func() error {
		if h.descriptorNamed(a.source.abs) != nil {
			return h.copyFile(a.source, a.path, newFileMode)
		}
		info, err := h.host.fs.Stat(a.source.abs)
		switch {
		case err != nil:
			return err
		case h.isWithin(a.path.abs, a.source.abs):
			return diag.New(diag.BadArg, "cannot %s: the copy would be the original, or inside it", a)
		case !info.IsDir():
			return h.copyFile(a.source, a.path, info.Mode().Perm())
		}
		return h.copyTree(a.source, a.path, info, false)
	})
}

// Rename moves a file or tree to the name to, replacing a file but never a folder.
// Across devices it copies, and removes the original once the copy is whole.
func (h *Handle) Rename(from, to string) error {
	a := action{effect: effect.Destructive, op: "move", source: h.locate(from), path: h.locate(to), entry: true}
	return h.perform(a, func() error {
		err := h.host.fs.Rename(a.source.abs, a.path.abs)
		switch {
		case errors.Is(err, syscall.EINVAL) && h.isWithin(a.path.abs, a.source.abs):
			return diag.New(diag.BadArg, "cannot %s: a folder cannot go inside itself", a)
		case !errors.Is(err, vfs.ErrCrossDevice):
			return err
		}
		// Devices are compared before names are, so this has yet to be refused.
		dir, base := vfs.Split(a.source.abs)
		info, err := h.host.fs.Lstat(dir + base)
		if err != nil {
			return err
		}
		if base == "" || base == "." || base == ".." {
			return syscall.EBUSY
		}
		err = h.viaDraft(a.path.abs, func(draft string) error {
			return h.copyTree(path{from, dir + base}, path{to, draft}, info, true)
		})
		if err != nil {
			return err
		}
		return h.host.fs.RemoveAll(dir + base)
	})
}

// isWithin reports whether inner is outer or lies below it.
func (h *Handle) isWithin(inner, outer string) bool {
	dir, base := vfs.Split(inner)
	inner, innerErr := vfs.Resolve(h.host.fs, dir+base)
	outer, outerErr := vfs.Resolve(h.host.fs, outer)
	return innerErr == nil && outerErr == nil && (inner == outer || strings.HasPrefix(inner, vfs.Join(outer, "")))
}

func (h *Handle) copyFile(from, to path, perm fs.FileMode) error {
	source, err := h.openPath(from, os.O_RDONLY, 0)
	if err != nil {
		return h.explain(action{op: "read", path: from}, err)
	}
	defer discard(source)
	return h.replace(to, perm, func(f *File) error {
		_, err := io.Copy(f, source)
		return err
	})
}

// copyTree copies what info describes. An exact copy also keeps owners, whole modes and times.
func (h *Handle) copyTree(from, to path, info fs.FileInfo, exact bool) error {
	err := h.budget.Step(1)
	switch mode := info.Mode(); {
	case err != nil:
	case mode.IsRegular():
		err = h.copyFile(from, to, mode.Perm())
	case mode.IsDir():
		err = h.copyDir(from, to, mode.Perm(), exact)
	case mode&fs.ModeSymlink != 0:
		exact = false // the calls below would follow the link
		err = h.copyLink(from, to)
	default:
		err = diag.New(diag.IO, "cannot copy %s: it is a device, a socket or a FIFO", quote(from.written))
	}
	if err == nil && exact {
		if err = h.copyOwnerAndMode(to.abs, info); err == nil {
			err = h.host.fs.Chtimes(to.abs, time.Time{}, info.ModTime())
		}
	}
	return h.explain(action{op: "copy", source: from, path: to}, err)
}

func (h *Handle) copyLink(from, to path) error {
	target, err := h.host.fs.Readlink(from.abs)
	if err != nil {
		return err
	}
	return h.viaDraft(to.abs, func(draft string) error { return h.host.fs.Symlink(target, draft) })
}

func (h *Handle) copyDir(from, to path, perm fs.FileMode, exact bool) error {
	const ownerBits = 0o700 // needed to fill it
	fsys := h.host.fs
	entries, err := fsys.ReadDir(from.abs)
	if err != nil {
		return err
	}
	err = fsys.Mkdir(to.abs, perm|ownerBits)
	isNew := err == nil
	if errors.Is(err, fs.ErrExist) {
		err = h.enterable(to.abs)
	}
	if err != nil {
		return err
	}
	for _, entry := range entries {
		info, err := entry.Info()
		if err == nil {
			err = h.copyTree(from.child(entry.Name()), to.child(entry.Name()), info, exact)
		}
		if err != nil {
			return err
		}
	}
	if !isNew || perm&ownerBits == ownerBits {
		return nil
	}
	made, err := fsys.Stat(to.abs)
	if err != nil {
		return err
	}
	return fsys.Chmod(to.abs, made.Mode()&^(ownerBits&^perm))
}
