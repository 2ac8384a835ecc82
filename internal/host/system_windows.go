package host

import (
	"io/fs"
	"syscall"
	"time"
)

// InodeOf gives a file's, or one with a single link if its file system has none.
func InodeOf(info fs.FileInfo) Inode {
	return Inode{Links: 1, Changed: info.ModTime()}
}

// AccessTime gives when a file was last read, or else when it was last changed.
func AccessTime(info fs.FileInfo) time.Time {
	if data, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
		return time.Unix(0, data.LastAccessTime.Nanoseconds())
	}
	return info.ModTime()
}
