package host

import (
	"cmp"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// opStat is how scripts ask whether a file exists, so its failures are kept cheap: they suggest nothing.
const opStat = "find"

// Stat describes a file, following symbolic links. See [IsMissing].
func (h *Handle) Stat(name string) (fs.FileInfo, error) {
	return h.describeFile(name, h.host.fs.Stat)
}

// Lstat describes a file, or the link itself if it is a symbolic link.
func (h *Handle) Lstat(name string) (fs.FileInfo, error) {
	return h.describeFile(name, h.host.fs.Lstat)
}

func (h *Handle) describeFile(name string, stat func(abs string) (fs.FileInfo, error)) (fs.FileInfo, error) {
	return fromFile(h, opStat, name, func(abs string) (fs.FileInfo, error) {
		if f := h.descriptorNamed(abs); f != nil && h.host.task != nil { // those of this process are not a utility's
			return f.Stat()
		}
		return stat(abs)
	})
}

// IsMissing reports whether err says that nothing has the name, be it because a folder in it is a file.
func IsMissing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// Access fails unless the user may use the file in all the given ways.
func (h *Handle) Access(name string, want vfs.Permission) error {
	return h.onFile(effect.ReadLocal, "use", name, func(abs string) error {
		if h.host.task != nil && h.descriptorNamed(abs) != nil {
			return nil
		}
		return h.host.fs.Access(abs, want)
	})
}

// ReadDir lists a folder, sorted by name.
func (h *Handle) ReadDir(name string) ([]fs.DirEntry, error) { return h.readDir(h.locate(name)) }

func (h *Handle) readDir(dir path) ([]fs.DirEntry, error) { return h.listWith(dir, h.host.fs.ReadDir) }

func (h *Handle) listWith(dir path, read func(abs string) ([]fs.DirEntry, error)) ([]fs.DirEntry, error) {
	return obtain(h, action{effect: effect.ReadLocal, op: "list", path: dir, content: true}, func() ([]fs.DirEntry, error) {
		entries, err := read(dir.abs)
		if err != nil {
			return nil, err
		}
		wrapped := make([]dirEntry, len(entries))
		for i, entry := range entries {
			wrapped[i] = dirEntry{entry, h, &dir}
			entries[i] = &wrapped[i]
		}
		return entries, h.budget.Step(len(entries))
	})
}

// A dirEntry gives a code to the failure of Info.
type dirEntry struct {
	fs.DirEntry
	handle *Handle
	dir    *path
}

func (e *dirEntry) Info() (fs.FileInfo, error) {
	info, err := e.DirEntry.Info()
	if err != nil {
		return nil, e.handle.explain(action{op: opStat, path: e.dir.child(e.Name())}, err)
	}
	return info, nil
}

// Readlink gives the target of a symbolic link.
func (h *Handle) Readlink(name string) (string, error) {
	return fromFile(h, "read the link", name, func(abs string) (string, error) {
		target, err := h.host.fs.Readlink(abs)
		if errors.Is(err, syscall.EINVAL) {
			return "", diag.New(diag.BadArg, "%s is not a symbolic link", quote(name))
		}
		return target, err
	})
}

// Abs puts the working directory before a relative name. It cleans nothing, and the file need not exist.
func (h *Handle) Abs(name string) (string, error) {
	return fromFile(h, "resolve", name, func(abs string) (string, error) { return abs, nil })
}

// RealPath gives the absolute name of an existing file, with no symbolic link, "." or ".." in it.
func (h *Handle) RealPath(name string) (string, error) {
	return fromFile(h, "resolve", name, func(abs string) (string, error) {
		if _, err := h.host.fs.Stat(abs); err != nil {
			return "", err
		}
		return vfs.Resolve(h.host.fs, abs)
	})
}

// Mkdir makes a folder.
func (h *Handle) Mkdir(name string) error { return h.MkdirAs(name, newDirMode) }

// MkdirAll makes a folder and those above it, as far as they are missing.
func (h *Handle) MkdirAll(name string) error {
	a := action{effect: effect.WriteLocal, op: "make the folder", path: h.locate(name)}
	if info, err := h.host.fs.Stat(a.path.abs); err == nil && info.IsDir() {
		return h.perform(action{effect: a.effect, op: a.op, path: a.path, admitted: true}, func() error { return nil })
	}
	return h.perform(a, func() error { return h.mkdirAll(a.path.abs) })
}

func (h *Handle) mkdirAll(abs string) error {
	err := h.host.fs.Mkdir(abs, newDirMode)
	if parent, _ := vfs.Split(abs); errors.Is(err, fs.ErrNotExist) && parent != "" {
		if err = h.mkdirAll(parent); err == nil {
			err = h.host.fs.Mkdir(abs, newDirMode)
		}
	}
	if err != nil {
		if info, statErr := h.host.fs.Stat(abs); statErr == nil && info.IsDir() {
			return nil
		}
	}
	return err
}

// Remove removes a file, a link or an empty folder.
func (h *Handle) Remove(name string) error {
	return h.onEntry(effect.Destructive, "remove", name, h.host.fs.Remove)
}

// RemoveAll removes a file or a whole tree, following no link. That nothing has the name is an error.
// Like rm, it refuses the root and a name that ends in "." or "..".
func (h *Handle) RemoveAll(name string) error {
	return h.onEntry(effect.Destructive, "remove", name, func(abs string) error {
		dir, base := vfs.Split(abs)
		if base == "" || base == "." || base == ".." {
			return diag.New(diag.BadArg, `will not remove %s: it is the root, or ends in "." or ".."`, quote(name))
		}
		if _, err := h.host.fs.Lstat(abs); err != nil {
			return err
		}
		// With a final slash, a link would stand for its target.
		return h.host.fs.RemoveAll(dir + base)
	})
}

// Symlink makes name a symbolic link. The target is stored as it is written.
func (h *Handle) Symlink(target, name string) error {
	return h.onEntry(effect.WriteLocal, "make the link", name, func(abs string) error {
		if err := (path{target, abs}).check(); err != nil {
			return err
		}
		return h.host.fs.Symlink(target, abs)
	})
}

// ReplaceWithSymlink is [Handle.Symlink] in place of any file or link that has the name.
func (h *Handle) ReplaceWithSymlink(target, name string) error {
	return h.onEntry(effect.WriteLocal, "make the link", name, func(abs string) error {
		if err := (path{target, abs}).check(); err != nil {
			return err
		}
		return h.viaDraft(abs, func(draft string) error { return h.host.fs.Symlink(target, draft) })
	})
}

// Link makes name a hard link to an existing file.
func (h *Handle) Link(existing, name string) error {
	a := action{effect: effect.WriteLocal, op: "link", source: h.locate(existing), path: h.locate(name), entry: true}
	return h.perform(a, func() error { return h.host.fs.Link(a.source.abs, a.path.abs) })
}

// Chmod sets a file's permission bits. It is WriteLocal.
func (h *Handle) Chmod(name string, mode fs.FileMode) error {
	return h.onFile(effect.WriteLocal, "change the mode of", name, func(abs string) error {
		return h.host.fs.Chmod(abs, mode)
	})
}

// Chtimes sets a file's times. A zero time is left as it is.
func (h *Handle) Chtimes(name string, accessed, modified time.Time) error {
	return h.onFile(effect.WriteLocal, "change the times of", name, func(abs string) error {
		return h.host.fs.Chtimes(abs, accessed, modified)
	})
}

// TempFile makes an empty private file and gives its name, which is pattern with random
// text for its last "*", or else after it. If dir is "", the session's TMPDIR is used.
func (h *Handle) TempFile(dir, pattern string) (string, error) {
	return h.temp(dir, pattern, func(abs string) error {
		f, err := h.host.fs.OpenFile(abs, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		if err != nil {
			return err
		}
		return f.Close()
	})
}

// TempDir is [Handle.TempFile] for a folder.
func (h *Handle) TempDir(dir, pattern string) (string, error) {
	return h.temp(dir, pattern, func(abs string) error { return h.host.fs.Mkdir(abs, 0o700) })
}

func (h *Handle) temp(dir, pattern string, create func(abs string) error) (string, error) {
	if strings.ContainsAny(pattern, "/\x00"+string(os.PathSeparator)) {
		return "", diag.New(diag.BadArg, "%s is not a plain file name", quote(pattern))
	}
	if dir == "" && onWindows {
		dir = h.host.firstEnv("TMP", "TEMP")
	}
	p := h.locate(cmp.Or(dir, h.host.firstEnv("TMPDIR"), "/tmp"))
	made := p.child(randomName(pattern))
	return obtain(h, action{effect: effect.WriteLocal, op: "make the temporary file", path: made, entry: true}, func() (string, error) {
		return made.written, create(made.abs)
	})
}

// randomName has 64 random bits, so it is not worth trying another if it is taken.
func randomName(pattern string) string {
	random := strconv.FormatUint(rand.Uint64(), 36)
	if i := strings.LastIndexByte(pattern, '*'); i >= 0 {
		return pattern[:i] + random + pattern[i+1:]
	}
	return pattern + random
}
