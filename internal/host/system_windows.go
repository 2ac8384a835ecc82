package host

import (
	"io/fs"
	"syscall"
	"time"
)

// AccessTime gives when a file was last read, or else when it was last changed.
func AccessTime(info fs.FileInfo) time.Time {
	if data, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
		return time.Unix(0, data.LastAccessTime.Nanoseconds())
	}
	return info.ModTime()
}
