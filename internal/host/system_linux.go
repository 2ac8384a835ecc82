package host

import (
	"io/fs"
	"os"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const getTermios, setTermios = unix.TCGETS, unix.TCSETS

// writeWhatFits writes as much as it can without waiting. Where the kernel cannot promise that, it is nothing.
func writeWhatFits(f *os.File, p []byte) (n int) {
	_ = withDescriptor(f, func(fd int) { n, _ = unix.Pwritev2(fd, [][]byte{p}, -1, unix.RWF_NOWAIT) }) // the next write reports a failure
	return max(n, 0)
}

// InodeOf gives a file's, or one with a single link if its file system has none.
func InodeOf(info fs.FileInfo) Inode {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return Inode{
			int64(stat.Dev), int64(stat.Ino), int64(stat.Nlink), int64(stat.Rdev), int64(stat.Blksize), stat.Blocks, time.Unix(stat.Ctim.Unix()), //nolint:unconvert // the types vary by architecture
		}
	}
	return Inode{Links: 1, Changed: info.ModTime()}
}

// AccessTime gives when a file was last read, or else when it was last changed.
func AccessTime(info fs.FileInfo) time.Time {
	if stat, ok := info.Sys().(*syscall.Stat_t); ok {
		return time.Unix(stat.Atim.Unix())
	}
	return info.ModTime()
}

func furtherResources() []int {
	return []int{unix.RLIMIT_RTTIME, unix.RLIMIT_RTPRIO, unix.RLIMIT_NICE, unix.RLIMIT_SIGPENDING, unix.RLIMIT_MSGQUEUE, unix.RLIMIT_LOCKS}
}
