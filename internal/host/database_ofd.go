//go:build linux || darwin

package host

import (
	"errors"
	"os"
	"runtime"

	"golang.org/x/sys/unix"
)

// lockRange takes locks that belong to the open file. Classic ones, which they also exclude, belong to the
// process: they would not keep threads apart, and closing any descriptor of the file would drop them.
func lockRange(file *os.File, r ByteRange, kind LockKind) (bool, error) {
	setLock := 37 // F_OFD_SETLK
	if runtime.GOOS == "darwin" {
		setLock = 90
	}
	types := [...]int16{Unlocked: unix.F_UNLCK, SharedLock: unix.F_RDLCK, ExclusiveLock: unix.F_WRLCK}
	for {
		switch err := unix.FcntlFlock(file.Fd(), setLock, &unix.Flock_t{Type: types[kind], Start: r.Start, Len: r.Length}); {
		case errors.Is(err, unix.EAGAIN), errors.Is(err, unix.EACCES):
			return false, nil
		case !errors.Is(err, unix.EINTR):
			return err == nil, err
		}
	}
}
