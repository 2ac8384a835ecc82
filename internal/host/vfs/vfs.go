// Package vfs is a file system behind an interface, with real, in-memory and overlay back ends
// and a table that mounts them.
//
// Names are absolute and are never cleaned: link/.. is the parent of what link
// points to. Failures are those of package os, a *fs.PathError or *os.LinkError
// around a syscall.Errno.
package vfs

import (
	"io"
	"io/fs"
	"time"
)

// An FS is a tree of files. Each method but Access and Mkfifo means what its namesake in package os does.
// An FS is safe for concurrent use.
type FS interface {
	OpenFile(name string, flag int, perm fs.FileMode) (File, error)
	Stat(name string) (fs.FileInfo, error)
	Lstat(name string) (fs.FileInfo, error)
	ReadDir(name string) ([]fs.DirEntry, error)
	Readlink(name string) (string, error)
	// Access fails unless the user may use the file in all the given ways.
	Access(name string, want Permission) error

	Mkdir(name string, perm fs.FileMode) error
	Mkfifo(name string, perm fs.FileMode) error
	Symlink(target, name string) error
	Link(existing, name string) error
	Rename(from, to string) error
	Remove(name string) error
	RemoveAll(name string) error

	Chmod(name string, mode fs.FileMode) error
	Chown(name string, uid, gid int) error
	Chtimes(name string, accessed, modified time.Time) error
}

// A File is an open file. Those of the real file system are *os.File.
type File interface {
	io.ReadWriteCloser
	io.Seeker
	Stat() (fs.FileInfo, error)
}

// RandomAccess is what every regular [File] also has.
type RandomAccess interface {
	File
	io.ReaderAt
	io.WriterAt
	Truncate(size int64) error
	Sync() error
}

// A Permission is a set of ways to use a file.
type Permission uint32

// The values are those of the mode bits.
const (
	Execute Permission = 1 << iota
	Write
	Read
)

// ModeBits are the bits of a mode that Chmod sets.
const ModeBits = fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky
