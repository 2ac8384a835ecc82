package host

import (
	"bufio"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

const (
	writeBufferSize = 32 << 10
	draftPattern    = DraftPrefix + "*.tmp"
)

// DraftPrefix starts the name of a file that is about to take another's place.
const DraftPrefix = ".ish-"

// Replace gives a file the content that write produces, all or nothing: the
// content goes, buffered, to a draft beside the file, which then takes its
// place. If write fails, its error is returned as it is and nothing has changed.
//
// The file keeps its mode, and its owner where the system allows. Symbolic links
// are written through; other hard links keep the old content. What cannot be
// replaced, such as a device, a FIFO or /dev/stdout, is written in place.
func (h *Handle) Replace(name string, write func(io.Writer) error) error {
	p := h.locate(name)
	var writeErr error
	err := h.perform(action{effect: effect.WriteLocal, op: "write", path: p}, func() error {
		return h.replace(p, newFileMode, func(f *File) error {
			buffered := bufio.NewWriterSize(f, writeBufferSize)
			if writeErr = write(buffered); writeErr != nil {
				return writeErr
			}
			return buffered.Flush()
		})
	})
	if writeErr != nil {
		return writeErr
	}
	return err
}

// WriteFile is [Handle.Replace] for content that is already at hand.
func (h *Handle) WriteFile(name string, content []byte) error {
	p := h.locate(name)
	return h.perform(action{effect: effect.WriteLocal, op: "write", path: p}, func() error {
		return h.replace(p, newFileMode, func(f *File) error {
			_, err := f.Write(content)
			return err
		})
	})
}

// replace uses perm only for a file that is new.
func (h *Handle) replace(p path, perm fs.FileMode, write func(*File) error) error {
	fsys := h.host.fs
	if h.descriptorNamed(p.abs) != nil {
		return h.writePath(p, os.O_TRUNC, 0, write)
	}
	old, err := fsys.Stat(p.abs)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if old != nil && !old.Mode().IsRegular() {
		return h.writePath(p, os.O_TRUNC, 0, write)
	}
	target, err := vfs.Resolve(fsys, p.abs)
	if err != nil {
		return err
	}
	if old != nil {
		if h.host.isReal && isKernelFile(target) {
			return h.writePath(p, os.O_TRUNC, 0, write)
		}
		if err := fsys.Access(target, vfs.Write); err != nil {
			return err
		}
		perm = 0o600 // until it has the old file's owner
	}
	err = h.viaDraft(target, func(draft string) error {
		err := h.writePath(path{p.written, draft}, os.O_CREATE|os.O_EXCL, perm, write)
		if err != nil || old == nil {
			return err
		}
		return h.copyOwnerAndMode(draft, old)
	})
	if dir, _ := vfs.Split(target); old != nil && errors.Is(err, fs.ErrPermission) && fsys.Access(dir, vfs.Write) != nil {
		return diag.New(diag.OSDenied, "cannot write %s: %w", quote(p.written),
			reworded{"replacing it safely needs permission to write to its folder", err})
	}
	return err
}

// isKernelFile reports whether a file only looks regular.
func isKernelFile(resolved string) bool {
	return strings.HasPrefix(resolved, "/proc/") || strings.HasPrefix(resolved, "/sys/")
}

func (h *Handle) writePath(p path, flag int, perm fs.FileMode, write func(*File) error) error {
	f, err := h.openPath(p, os.O_WRONLY|flag, perm)
	if err != nil {
		return err
	}
	defer discard(f)
	if err := write(f); err != nil {
		return err
	}
	return f.Close()
}

// viaDraft has build make a file or tree beside target, and then renames it to target.
func (h *Handle) viaDraft(target string, build func(draft string) error) error {
	dir, _ := vfs.Split(target)
	draft, renamed := dir+randomName(draftPattern), false
	defer func() {
		if !renamed {
			_ = h.host.fs.RemoveAll(draft) // the first failure is the one to report
		}
	}()
	if err := build(draft); err != nil {
		return err
	}
	err := h.host.fs.Rename(draft, target)
	renamed = err == nil
	return err
}

func (h *Handle) copyOwnerAndMode(abs string, from fs.FileInfo) error {
	fsys, mode := h.host.fs, from.Mode()&vfs.ModeBits
	// Only root may give a file away, but anybody may keep a group that they are in.
	if uid, gid, ok := vfs.Owner(from); ok && fsys.Chown(abs, uid, gid) != nil {
		mode &^= fs.ModeSetuid
		if fsys.Chown(abs, -1, gid) != nil {
			mode &^= fs.ModeSetgid
		}
	}
	return fsys.Chmod(abs, mode)
}
