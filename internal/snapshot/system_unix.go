//go:build unix

package snapshot

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// identify gives a file's stamp, says whether it has other names, and puts its owner in e.
func identify(info fs.FileInfo, e *Entry) (now stamp, isShared bool) {
	stat, _ := info.Sys().(*syscall.Stat_t)
	e.User, e.Group = stat.Uid, stat.Gid
	return stamp{changeTime(stat).Nano(), stat.Ino}, stat.Nlink > 1
}

func moveOut(folder *os.Root, name, to string) error {
	f, err := folder.Open(".")
	if err != nil {
		return err
	}
	defer f.Close()
	return unix.Renameat(int(f.Fd()), name, unix.AT_FDCWD, to)
}

const errDiskFull, errOverQuota = syscall.ENOSPC, syscall.EDQUOT
