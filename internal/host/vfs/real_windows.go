package vfs

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// ErrCrossDevice is why a file cannot be renamed to another device.
const ErrCrossDevice = windows.ERROR_NOT_SAME_DEVICE

func access(name string, want Permission) error { return accessBy(os.Stat, name, want) }

func accessIn(root *os.Root, name string, want Permission) error {
	return accessBy(root.Stat, name, want)
}

func accessBy(stat func(string) (fs.FileInfo, error), name string, want Permission) error {
	file, err := stat(name)
	if err == nil && want&Write != 0 && file.Mode()&0o200 == 0 {
		return pathError("access", name, syscall.EACCES)
	}
	return err
}

func mkfifo(name string, _ fs.FileMode) error {
	return pathError("mkfifo", name, errors.ErrUnsupported)
}

func realOwner(fs.FileInfo) (uid, gid int, ok bool) { return 0, 0, false }

func realInode(file fs.FileInfo) Inode { return Inode{Links: 1, Changed: file.ModTime()} }

func realAccessTime(file fs.FileInfo) time.Time {
	if data, ok := file.Sys().(*syscall.Win32FileAttributeData); ok {
		return time.Unix(0, data.LastAccessTime.Nanoseconds())
	}
	return file.ModTime()
}
