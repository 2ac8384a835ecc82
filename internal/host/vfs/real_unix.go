//go:build unix

package vfs

import (
	"io/fs"
	"syscall"
)

func access(name string, want Permission) error {
	return pathError("access", name, syscall.Access(name, uint32(want)))
}

// Owner gives the user and group that own a file, if its file system has owners.
func Owner(info fs.FileInfo) (uid, gid int, ok bool) {
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok {
		return 0, 0, false
	}
	return int(stat.Uid), int(stat.Gid), true
}

// ErrCrossDevice is why a file cannot be renamed to another device.
const ErrCrossDevice = syscall.EXDEV

// IsHardLinked reports whether a plain file has other names.
func IsHardLinked(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && info.Mode().IsRegular() && stat.Nlink > 1
}
