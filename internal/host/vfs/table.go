package vfs

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A Table is one tree made of several file systems. It follows symbolic links and ".." itself,
// so they mean a place in this tree, whichever file system holds them.
type Table struct {
	mounts []mount // one comes before any that it lies in, and so the root is last
}

type mount struct {
	at string // with no final slash, and so "" for the root
	fs FS
}

// NewTable gives a tree that is root alone.
func NewTable(root FS) *Table { return &Table{[]mount{{"", root}}} }

// Mount shows a file system in place of an existing folder, and gives that folder's resolved name.
// Mount outer folders first, and all of them before the Table is shared.
func (t *Table) Mount(at string, fsys FS) (string, error) {
	resolved, err := Resolve(direct{t}, at+"/")
	if err != nil {
		return "", pathError("mount", at, bare(err))
	}
	if resolved = filepath.ToSlash(resolved); t.isPinned(resolved) {
		return "", pathError("mount", at, syscall.EBUSY)
	}
	if m, ok := fsys.(*Memory); ok {
		m.device = int64(len(t.mounts) + 1)
	}
	t.mounts = slices.Insert(t.mounts, 0, mount{resolved, fsys})
	return resolved, nil
}

// below gives the rest of a name that is dir or lies in it, from its slash on.
func below(dir, name string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(name, dir)
	return rest, ok && (rest == "" || rest[0] == '/')
}

// isPinned reports whether a file system is mounted at a folder or below it.
func (t *Table) isPinned(resolved string) bool {
	return slices.ContainsFunc(t.mounts, func(m mount) bool {
		_, ok := below(strings.TrimSuffix(resolved, "/"), m.at)
		return ok
	})
}

// A spot is a name in one of the file systems.
type spot struct {
	FS
	name     string
	resolved string // its name in the Table
}

// route finds the file system that has a resolved name.
func (t *Table) route(resolved string) spot {
	_, rest := splitRoot(resolved)
	resolved = "/" + rest
	for _, m := range t.mounts {
		if rest, ok := below(m.at, resolved); ok {
			return spot{m.fs, "/" + strings.TrimPrefix(rest, "/"), resolved}
		}
	}
	panic("a table has no root")
}

// direct is a Table for names that hold no link.
type direct struct{ table *Table }

func (d direct) Lstat(name string) (fs.FileInfo, error) {
	s := d.table.route(name)
	return s.Lstat(s.name)
}

func (d direct) Readlink(name string) (string, error) {
	s := d.table.route(name)
	return s.Readlink(s.name)
}

// locate finds where a name leads; follow says whether to go through a link at its end.
func (t *Table) locate(name string, follow bool) (spot, error) {
	resolve := ResolveEntry
	if follow {
		resolve = Resolve
	}
	if len(name) > maxPath {
		return spot{}, syscall.ENAMETOOLONG
	}
	resolved, err := resolve(direct{t}, name)
	if err != nil {
		return spot{}, err
	}
	s := t.route(resolved)
	if !follow && strings.HasSuffix(name, "/") {
		if file, err := s.Lstat(s.name); err == nil && !file.IsDir() {
			return s, syscall.ENOTDIR
		}
	}
	return s, nil
}

// at acts where a name leads. A failure has the name as it was given, and never a real path.
func (t *Table) at(op, name string, follow bool, act func(spot) error) error {
	s, err := t.locate(name, follow)
	if err == nil {
		err = act(s)
	}
	return pathError(op, name, bare(err))
}

// from is [Table.at] for a method of [FS] that has a result.
func from[T any](t *Table, op, name string, follow bool, read func(FS, string) (T, error)) (result T, err error) {
	err = t.at(op, name, follow || strings.HasSuffix(name, "/"), func(s spot) error {
		result, err = read(s.FS, s.name)
		return err
	})
	return result, err
}

// create makes something other than a folder.
func (t *Table) create(op, name string, act func(spot) error) error {
	return t.at(op, name, strings.HasSuffix(name, "/"), act)
}

// takeAway acts on an entry that is to leave its folder.
func (t *Table) takeAway(op, name string, act func(spot) error) error {
	return t.at(op, name, false, func(s spot) error {
		if _, base := Split(name); base == "." || base == ".." {
			return syscall.EINVAL
		}
		if t.isPinned(s.resolved) {
			return syscall.EBUSY
		}
		return act(s)
	})
}

// OpenFile implements [FS].
func (t *Table) OpenFile(name string, flag int, perm fs.FileMode) (File, error) {
	return from(t, "open", name, flag&os.O_EXCL == 0, func(fsys FS, name string) (File, error) { return fsys.OpenFile(name, flag, perm) })
}

// Stat implements [FS].
func (t *Table) Stat(name string) (fs.FileInfo, error) { return t.stat(name, true) }

// Lstat implements [FS].
func (t *Table) Lstat(name string) (fs.FileInfo, error) { return t.stat(name, false) }

func (t *Table) stat(name string, follow bool) (fs.FileInfo, error) {
	file, err := from(t, "stat", name, follow, FS.Lstat)
	if i, ok := file.(*info); ok {
		i.name = filepath.Base(name)
	}
	return file, err
}

// ReadDir implements [FS].
func (t *Table) ReadDir(name string) (entries []fs.DirEntry, err error) {
	err = t.at("readdir", name, true, func(s spot) error {
		if entries, err = s.ReadDir(s.name); err != nil || !t.isPinned(s.resolved) {
			return err
		}
		for i, entry := range entries { // a mount point is described by what is mounted there
			if file, err := t.Lstat(Join(s.resolved, entry.Name())); err == nil {
				entries[i] = fs.FileInfoToDirEntry(file)
			}
		}
		return nil
	})
	return entries, err
}

// Readlink implements [FS].
func (t *Table) Readlink(name string) (string, error) {
	return from(t, "readlink", name, false, FS.Readlink)
}

// Access implements [FS].
func (t *Table) Access(name string, want Permission) error {
	return t.at("access", name, true, func(s spot) error { return s.Access(s.name, want) })
}

// Mkdir implements [FS].
func (t *Table) Mkdir(name string, perm fs.FileMode) error {
	return t.at("mkdir", name, false, func(s spot) error { return s.Mkdir(s.name, perm) })
}

// Mkfifo implements [FS].
func (t *Table) Mkfifo(name string, perm fs.FileMode) error {
	return t.create("mkfifo", name, func(s spot) error { return s.Mkfifo(s.name, perm) })
}

// Symlink implements [FS].
func (t *Table) Symlink(target, name string) error {
	return t.create("symlink", name, func(s spot) error { return s.Symlink(target, s.name) })
}

// Link implements [FS].
func (t *Table) Link(existing, name string) error {
	return t.at("link", existing, false, func(old spot) error {
		return t.create("link", name, func(s spot) error { return old.across(s, FS.Link) })
	})
}

// Rename implements [FS].
func (t *Table) Rename(from, to string) error {
	return t.takeAway("rename", from, func(old spot) error {
		return t.at("rename", to, false, func(s spot) error {
			if file, err := old.Lstat(old.name); err != nil {
				return err
			} else if !file.IsDir() && strings.HasSuffix(to, "/") {
				return syscall.ENOTDIR
			}
			return old.across(s, FS.Rename)
		})
	})
}

func (s spot) across(to spot, act func(fsys FS, from, to string) error) error {
	if s.FS != to.FS {
		return ErrCrossDevice
	}
	return act(s.FS, s.name, to.name)
}

// Remove implements [FS].
func (t *Table) Remove(name string) error {
	return t.takeAway("remove", name, func(s spot) error { return s.Remove(s.name) })
}

// RemoveAll implements [FS].
func (t *Table) RemoveAll(name string) error {
	err := t.takeAway("remove", name, func(s spot) error { return s.RemoveAll(s.name) })
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// Chmod implements [FS].
func (t *Table) Chmod(name string, mode fs.FileMode) error {
	return t.at("chmod", name, true, func(s spot) error { return s.Chmod(s.name, mode) })
}

// Chown implements [FS].
func (t *Table) Chown(name string, uid, gid int) error {
	return t.at("chown", name, true, func(s spot) error { return s.Chown(s.name, uid, gid) })
}

// Chtimes implements [FS].
func (t *Table) Chtimes(name string, accessed, modified time.Time) error {
	return t.at("chtimes", name, true, func(s spot) error { return s.Chtimes(s.name, accessed, modified) })
}
