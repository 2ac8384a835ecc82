package vfs

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

func access(name string, want Permission) error {
	info, err := os.Stat(name)
	if err == nil && want&Write != 0 && info.Mode()&0o200 == 0 {
		return pathError("access", name, syscall.EACCES)
	}
	return err
}

// Owner gives the user and group that own a file, if its file system has owners.
func Owner(fs.FileInfo) (uid, gid int, ok bool) { return 0, 0, false }

// ErrCrossDevice is why a file cannot be renamed to another device.
const ErrCrossDevice = windows.ERROR_NOT_SAME_DEVICE

// IsHardLinked cannot tell from what Stat gives.
func IsHardLinked(fs.FileInfo) bool { return false }
