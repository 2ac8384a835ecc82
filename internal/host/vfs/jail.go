package vfs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// What a Jail refuses.
var (
	ErrOutside    = errors.New("it is outside the workspace")
	ErrHardLinked = errors.New("it has other hard links, which may be outside the workspace")
	ErrProtected  = errors.New("it is protected")
)

// A Jail is the real file system, with changes kept inside some folders and some content closed.
//
// Each change goes through a descriptor of its folder that was opened at the start, so nothing that
// happens to a path between its resolution and its use can lead outside.
type Jail struct {
	Real
	roots   []*os.Root
	mayRead func(resolved string) bool
}

// NewJail opens the writable folders, whose paths must be resolved.
func NewJail(writable []string, mayRead func(resolved string) bool) (*Jail, error) {
	j := &Jail{mayRead: mayRead}
	for _, folder := range writable {
		root, err := os.OpenRoot(folder)
		if err != nil {
			j.Close()
			return nil, err
		}
		j.roots = append(j.roots, root)
	}
	return j, nil
}

// Close releases the folders.
func (j *Jail) Close() {
	for _, root := range j.roots {
		_ = root.Close() // nothing was written through the descriptor itself
	}
}

// Within gives the path from a folder to a name at or below it. Both must be resolved.
func Within(folder, name string) (relative string, ok bool) {
	if name == folder {
		return ".", true
	}
	return strings.CutPrefix(name, Join(folder, ""))
}

// IsSink reports whether a name is a device that keeps nothing, and so may always be written.
func IsSink(name string) bool {
	return name == os.DevNull || name == "/dev/zero" || name == "/dev/full"
}

// Terminal is the name that every process has for its own terminal.
const Terminal = "/dev/tty"

// ResolveEntry is [Resolve], but leaves a symbolic link at the end as it is.
func ResolveEntry(fsys Links, name string) (string, error) {
	dir, base := Split(name)
	if base == "" || base == "." || base == ".." {
		return Resolve(fsys, name)
	}
	resolved, err := Resolve(fsys, dir)
	return filepath.Join(resolved, base), err
}

// locate gives the folder that a change to name may go through, and the way from there.
func (j *Jail) locate(name string, resolve func(Links, string) (string, error)) (*os.Root, string, error) {
	resolved, err := resolve(j.Real, name)
	if err != nil {
		return nil, "", err
	}
	for _, root := range j.roots {
		if relative, ok := Within(root.Name(), resolved); ok {
			return root, relative, nil
		}
	}
	return nil, "", pathError("change", name, ErrOutside)
}

func (j *Jail) onEntry(name string, change func(root *os.Root, relative string) error) error {
	root, relative, err := j.locate(name, ResolveEntry)
	if err != nil {
		return err
	}
	return change(root, relative)
}

// onFile changes what all of a file's names share.
func (j *Jail) onFile(name string, change func(root *os.Root, relative string) error) error {
	root, relative, err := j.locate(name, Resolve)
	if err != nil {
		return err
	}
	if info, err := root.Stat(relative); err == nil && IsHardLinked(info) {
		return pathError("change", name, ErrHardLinked)
	}
	return change(root, relative)
}

// OpenFile implements [FS].
func (j *Jail) OpenFile(name string, flag int, perm fs.FileMode) (File, error) {
	switch {
	case IsSink(name), name == Terminal && j.mayRead(name):
		return j.Real.OpenFile(name, flag&^os.O_CREATE, perm)
	case flag&(os.O_WRONLY|os.O_RDWR|os.O_CREATE|os.O_TRUNC) == 0:
		return j.openToRead(name, flag)
	}
	root, relative, err := j.locate(name, Resolve)
	if err != nil {
		return nil, err
	}
	if flag&os.O_RDWR != 0 && !j.mayRead(filepath.Join(root.Name(), relative)) {
		return nil, pathError("open", name, ErrProtected)
	}
	f, err := root.OpenFile(relative, flag&^os.O_TRUNC, perm.Perm())
	if err != nil {
		return nil, err
	}
	switch info, statErr := f.Stat(); {
	case statErr != nil:
		err = statErr
	case IsHardLinked(info):
		err = pathError("open", name, ErrHardLinked)
	case flag&os.O_TRUNC != 0 && info.Mode().IsRegular():
		err = f.Truncate(0)
	}
	if err != nil {
		_ = f.Close() // the first failure is the one to report
		return nil, err
	}
	return f, nil
}

func (j *Jail) openToRead(name string, flag int) (File, error) {
	resolved, err := Resolve(j.Real, name)
	switch {
	case err != nil:
		return nil, err
	case !j.mayRead(resolved):
		return nil, pathError("open", name, ErrProtected)
	case strings.HasPrefix(resolved, "/proc/") && strings.Contains(resolved, "/fd/pipe:["): // it has no other name
		return j.openPipe(name, flag)
	}
	return openResolved(resolved, flag)
}

func (j *Jail) openPipe(name string, flag int) (File, error) {
	f, err := j.Real.OpenFile(name, flag, 0)
	if err != nil {
		return nil, err
	}
	if info, err := f.Stat(); err != nil || info.Mode()&fs.ModeNamedPipe == 0 {
		_ = f.Close() // the name has come to lead somewhere else
		return nil, pathError("open", name, ErrProtected)
	}
	return f, nil
}

// Mkdir implements [FS].
func (j *Jail) Mkdir(name string, perm fs.FileMode) error {
	if _, err := j.Lstat(name); err == nil {
		return pathError("mkdir", name, syscall.EEXIST)
	}
	return j.onEntry(name, func(root *os.Root, relative string) error { return root.Mkdir(relative, perm.Perm()) })
}

// Mkfifo implements [FS].
func (j *Jail) Mkfifo(name string, perm fs.FileMode) error {
	return j.onEntry(name, func(root *os.Root, relative string) error { return mkfifoIn(root, relative, perm) })
}

// Symlink implements [FS].
func (j *Jail) Symlink(target, name string) error {
	return j.onEntry(name, func(root *os.Root, relative string) error { return root.Symlink(target, relative) })
}

// Remove implements [FS].
func (j *Jail) Remove(name string) error { return j.onEntry(name, (*os.Root).Remove) }

// RemoveAll implements [FS].
func (j *Jail) RemoveAll(name string) error { return j.onEntry(name, (*os.Root).RemoveAll) }

// Link implements [FS].
func (j *Jail) Link(existing, name string) error { return j.onBoth(existing, name, (*os.Root).Link) }

// Rename implements [FS].
func (j *Jail) Rename(from, to string) error { return j.onBoth(from, to, (*os.Root).Rename) }

// onBoth treats two writable folders as two devices.
func (j *Jail) onBoth(from, to string, change func(root *os.Root, from, to string) error) error {
	return j.onEntry(from, func(source *os.Root, old string) error {
		return j.onEntry(to, func(root *os.Root, relative string) error {
			if root != source {
				return &os.LinkError{Op: "rename", Old: from, New: to, Err: ErrCrossDevice}
			}
			return change(root, old, relative)
		})
	})
}

// Chmod implements [FS].
func (j *Jail) Chmod(name string, mode fs.FileMode) error {
	return j.onFile(name, func(root *os.Root, relative string) error { return root.Chmod(relative, mode) })
}

// Chown implements [FS].
func (j *Jail) Chown(name string, uid, gid int) error {
	return j.onFile(name, func(root *os.Root, relative string) error { return root.Chown(relative, uid, gid) })
}

// Chtimes implements [FS].
func (j *Jail) Chtimes(name string, accessed, modified time.Time) error {
	return j.onFile(name, func(root *os.Root, relative string) error { return root.Chtimes(relative, accessed, modified) })
}
