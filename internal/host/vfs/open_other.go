//go:build !linux

package vfs

import (
	"errors"
	"io/fs"
	"os"
)

// openResolved has no way here to refuse a symbolic link that has come into the path since it was resolved.
func openResolved(name string, flag int) (File, error) { return Real{}.OpenFile(name, flag, 0) }

const searchOnly = os.O_RDONLY

func mkfifoIn(_ *os.Root, name string, _ fs.FileMode) error {
	return pathError("mkfifo", name, errors.ErrUnsupported)
}
