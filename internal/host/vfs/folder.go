package vfs

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

// A Folder is a real folder as a file system of its own, for a [Table] to mount. Every name goes through a
// descriptor of the folder, so none leads out. It opens no device, and shows neither the machine's users nor its paths.
// Like a [Memory], it has no umask.
type Folder struct {
	root     *os.Root
	writable bool
	quota    *Quota

	mu   sync.Mutex            // held while a size changes, so that the quota hears of it once
	held map[[2]int64]*holding // the files that are open, by device and number
}

// OpenFolder opens a real folder. The quota is charged with how much it grows.
func OpenFolder(dir string, writable bool, quota *Quota) (*Folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	return &Folder{root: root, writable: writable, quota: quota, held: map[[2]int64]*holding{}}, nil
}

// Close releases the folder.
func (f *Folder) Close() error { return f.root.Close() }

// inside gives a name as [os.Root] takes it.
func inside(name string) string {
	if _, rest := splitRoot(name); rest != "" {
		return rest
	}
	return "."
}

// disguise makes a real file the user's if it is this process's, and otherwise root's.
func disguise(file fs.FileInfo, err error) (fs.FileInfo, error) {
	if err != nil {
		return nil, err
	}
	i := &info{file.Name(), file.Size(), file.Mode(), file.ModTime(), AccessTime(file), User, InodeOf(file)}
	if uid, _, ok := Owner(file); ok && uid != os.Geteuid() {
		i.owner = 0
	}
	return i, nil
}

// Stat implements [FS].
func (f *Folder) Stat(name string) (fs.FileInfo, error) { return disguise(f.root.Stat(inside(name))) }

// Lstat implements [FS].
func (f *Folder) Lstat(name string) (fs.FileInfo, error) { return disguise(f.root.Lstat(inside(name))) }

// Readlink implements [FS].
func (f *Folder) Readlink(name string) (string, error) { return f.root.Readlink(inside(name)) }

// ReadDir implements [FS].
func (f *Folder) ReadDir(name string) ([]fs.DirEntry, error) {
	dir, err := f.root.OpenFile(inside(name), os.O_RDONLY|syscall.O_NONBLOCK, 0) // a FIFO would wait
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	files, err := dir.Readdir(0) // a DirEntry would look its file up later, and by its real path
	entries := make([]fs.DirEntry, len(files))
	for i, file := range files {
		file, _ = disguise(file, nil)
		entries[i] = fs.FileInfoToDirEntry(file)
	}
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return entries, err
}

// Access implements [FS].
func (f *Folder) Access(name string, want Permission) error {
	err := accessIn(f.root, inside(name), want)
	if err == nil && want&Write != 0 && !f.writable {
		return pathError("access", name, syscall.EROFS)
	}
	return err
}

func (f *Folder) change(op, name string, act func(relative string) error) error {
	if !f.writable {
		return pathError(op, name, syscall.EROFS)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	return pathError(op, name, bare(act(inside(name))))
}

// create has act make a name.
func (f *Folder) create(op, name string, act func(relative string) error) error {
	if _, err := f.root.Lstat(inside(name)); err == nil {
		return pathError(op, name, syscall.EEXIST)
	}
	return f.change(op, name, func(relative string) error {
		if err := f.quota.add(1, 0); err != nil {
			return err
		}
		err := act(relative)
		if err != nil {
			f.quota.release(1, 0)
		}
		return err
	})
}

// createWith also gives back the permissions that this process's umask took away.
func (f *Folder) createWith(op, name string, perm fs.FileMode, act func(relative string) error) error {
	return f.create(op, name, func(relative string) error {
		if err := act(relative); err != nil {
			return err
		}
		if file, err := f.root.Lstat(relative); err == nil && file.Mode().Perm() != perm.Perm() {
			_ = f.root.Chmod(relative, file.Mode()&fs.ModeSetgid|perm.Perm()) // some file systems have no modes
		}
		return nil
	})
}

// Mkdir implements [FS].
func (f *Folder) Mkdir(name string, perm fs.FileMode) error {
	return f.createWith("mkdir", name, perm, func(relative string) error { return f.root.Mkdir(relative, perm.Perm()) })
}

// Mkfifo implements [FS].
func (f *Folder) Mkfifo(name string, perm fs.FileMode) error {
	return f.createWith("mkfifo", name, perm, func(relative string) error { return mkfifoIn(f.root, relative, perm) })
}

// Symlink implements [FS].
func (f *Folder) Symlink(target, name string) error {
	return f.create("symlink", name, func(relative string) error { return f.root.Symlink(target, relative) })
}

// Link implements [FS].
func (f *Folder) Link(existing, name string) error {
	return f.create("link", name, func(relative string) error { return f.root.Link(inside(existing), relative) })
}

// Rename implements [FS].
func (f *Folder) Rename(from, to string) error {
	return f.change("rename", to, func(relative string) error {
		if moved, err := f.Lstat(from); err == nil {
			if replaced, err := f.Lstat(to); err == nil && SameFile(moved, replaced) {
				return f.root.Rename(inside(from), relative) // which at most changes the case of the name
			}
		}
		return f.displace(relative, func() error { return f.root.Rename(inside(from), relative) })
	})
}

// Remove implements [FS].
func (f *Folder) Remove(name string) error {
	return f.change("remove", name, func(relative string) error {
		return f.displace(relative, func() error { return f.root.Remove(relative) })
	})
}

// displace tells the quota of the file, if any, whose name act takes away.
func (f *Folder) displace(relative string, act func() error) error {
	file, statErr := f.root.Lstat(relative)
	if err := act(); err != nil || statErr != nil {
		return err
	}
	f.quota.release(1, 0)
	switch open := f.held[identity(file)]; {
	case !file.Mode().IsRegular() || IsHardLinked(file):
	case open != nil:
		open.nameless = true
	default:
		f.quota.release(0, file.Size())
	}
	return nil
}

// RemoveAll implements [FS].
func (f *Folder) RemoveAll(name string) error {
	file, err := f.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil && file.IsDir() {
		entries, _ := f.ReadDir(name) // one that is empty can be removed unread
		for i := 0; i < len(entries) && err == nil; i++ {
			err = f.RemoveAll(path.Join(name, entries[i].Name()))
		}
	}
	if err != nil {
		return err
	}
	return f.Remove(name)
}

// Chmod implements [FS]. It makes no program that would run as this process's user or group.
func (f *Folder) Chmod(name string, mode fs.FileMode) error {
	return f.change("chmod", name, func(relative string) error {
		if mode&(fs.ModeSetuid|fs.ModeSetgid) != 0 {
			if file, err := f.root.Stat(relative); err == nil && !file.IsDir() {
				return syscall.EPERM
			}
		}
		return f.root.Chmod(relative, mode)
	})
}

// Chown implements [FS]. The user cannot give a file away.
func (f *Folder) Chown(name string, uid, gid int) error {
	return f.change("chown", name, func(relative string) error {
		if _, err := f.root.Stat(relative); err != nil {
			return err
		}
		return keepsOwner(uid, gid)
	})
}

// Chtimes implements [FS].
func (f *Folder) Chtimes(name string, accessed, modified time.Time) error {
	return f.change("chtimes", name, func(relative string) error { return f.root.Chtimes(relative, accessed, modified) })
}
