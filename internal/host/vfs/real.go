package vfs

import (
	"io/fs"
	"os"
	"time"
)

// Real is the machine's own file system.
type Real struct{}

// OpenFile implements [FS].
func (Real) OpenFile(name string, flag int, perm fs.FileMode) (File, error) {
	f, err := os.OpenFile(name, flag, perm)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Stat implements [FS].
func (Real) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// Lstat implements [FS].
func (Real) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(name) }

// ReadDir implements [FS].
func (Real) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(name) }

// Readlink implements [FS].
func (Real) Readlink(name string) (string, error) { return os.Readlink(name) }

// Access implements [FS].
func (Real) Access(name string, want Permission) error { return access(name, want) }

// Mkdir implements [FS].
func (Real) Mkdir(name string, perm fs.FileMode) error { return os.Mkdir(name, perm) }

// Mkfifo implements [FS].
func (Real) Mkfifo(name string, perm fs.FileMode) error { return mkfifo(name, perm) }

// Symlink implements [FS].
func (Real) Symlink(target, name string) error { return os.Symlink(target, name) }

// Link implements [FS].
func (Real) Link(existing, name string) error { return os.Link(existing, name) }

// Rename implements [FS].
func (Real) Rename(from, to string) error { return os.Rename(from, to) }

// Remove implements [FS].
func (Real) Remove(name string) error { return os.Remove(name) }

// RemoveAll implements [FS].
func (Real) RemoveAll(name string) error { return os.RemoveAll(name) }

// Chmod implements [FS].
func (Real) Chmod(name string, mode fs.FileMode) error { return os.Chmod(name, mode) }

// Chown implements [FS].
func (Real) Chown(name string, uid, gid int) error { return os.Chown(name, uid, gid) }

// Chtimes implements [FS].
func (Real) Chtimes(name string, accessed, modified time.Time) error {
	return os.Chtimes(name, accessed, modified)
}
