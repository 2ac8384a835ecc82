package vfs

import (
	"errors"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// openResolved fails if a symbolic link has come into the path since it was resolved.
func openResolved(name string, flag int) (File, error) {
	how := unix.OpenHow{Flags: uint64(flag | unix.O_CLOEXEC), Resolve: unix.RESOLVE_NO_SYMLINKS}
	for {
		fd, err := unix.Openat2(unix.AT_FDCWD, name, &how)
		switch {
		case err == nil:
			return os.NewFile(uintptr(fd), name), nil
		case errors.Is(err, unix.ENOSYS): // a kernel that old cannot confine children either
			return Real{}.OpenFile(name, flag, 0)
		case !errors.Is(err, unix.EINTR):
			return nil, pathError("open", name, err)
		}
	}
}

// searchOnly opens a folder that need not be readable.
const searchOnly = unix.O_PATH

func mkfifoIn(root *os.Root, name string, perm fs.FileMode) error {
	return inFolderOf(root, name, func(dir *os.File, base string) error {
		return pathError("mkfifo", name, unix.Mkfifoat(int(dir.Fd()), base, uint32(perm.Perm())))
	})
}
