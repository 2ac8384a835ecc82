//go:build unix

package vfs

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// ErrCrossDevice is why a file cannot be renamed to another device.
const ErrCrossDevice = syscall.EXDEV

func access(name string, want Permission) error {
	return pathError("access", name, syscall.Access(name, uint32(want)))
}

func realOwner(file fs.FileInfo) (uid, gid int, ok bool) {
	stat, ok := file.Sys().(*syscall.Stat_t)
	if !ok {
		return 0, 0, false
	}
	return int(stat.Uid), int(stat.Gid), true
}

func mkfifo(name string, perm fs.FileMode) error {
	return pathError("mkfifo", name, syscall.Mkfifo(name, uint32(perm.Perm())))
}

// inFolderOf calls act with a descriptor of the folder that holds name, for what [os.Root] has no method.
func inFolderOf(root *os.Root, name string, act func(dir *os.File, base string) error) error {
	dir, err := root.OpenFile(filepath.Dir(name), searchOnly|syscall.O_DIRECTORY, 0)
	if err != nil {
		return err
	}
	defer dir.Close()
	return act(dir, filepath.Base(name))
}

func accessIn(root *os.Root, name string, want Permission) error {
	return inFolderOf(root, name, func(dir *os.File, base string) error {
		return pathError("access", name, unix.Faccessat(int(dir.Fd()), base, uint32(want), unix.AT_SYMLINK_NOFOLLOW))
	})
}
