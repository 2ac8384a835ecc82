package vfs

import "io/fs"

// Masked gives a umask to a file system that has none.
type Masked struct {
	FS
	Mask fs.FileMode
}

// OpenFile implements [FS].
func (m Masked) OpenFile(name string, flag int, perm fs.FileMode) (File, error) {
	return m.FS.OpenFile(name, flag, perm&^m.Mask)
}

// Mkdir implements [FS].
func (m Masked) Mkdir(name string, perm fs.FileMode) error { return m.FS.Mkdir(name, perm&^m.Mask) }

// Mkfifo implements [FS].
func (m Masked) Mkfifo(name string, perm fs.FileMode) error { return m.FS.Mkfifo(name, perm&^m.Mask) }
