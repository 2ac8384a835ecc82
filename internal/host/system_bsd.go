//go:build darwin || freebsd || netbsd

package host

import (
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const getTermios, setTermios = unix.TIOCGETA, unix.TIOCSETA

// writeWhatFits writes nothing, as only Linux can promise not to wait.
func writeWhatFits(*os.File, []byte) int { return 0 }

// InodeOf gives a file's, or one with a single link if its file system has none.
func InodeOf(info fs.FileInfo) Inode {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return Inode{
			int64(stat.Dev), int64(stat.Ino), int64(stat.Nlink), int64(stat.Rdev), int64(stat.Blksize), stat.Blocks, time.Unix(stat.Ctimespec.Unix()),
		}
	}
	return Inode{Links: 1, Changed: info.ModTime()}
}

// AccessTime gives when a file was last read, or else when it was last changed.
func AccessTime(info fs.FileInfo) time.Time {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return time.Unix(stat.Atimespec.Unix())
	}
	return info.ModTime()
}

func furtherResources() []int { return nil }
