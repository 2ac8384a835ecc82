//go:build unix

package filelock

import (
	"errors"
	"os"
	"syscall"
)

const shared, exclusive, noWait = syscall.LOCK_SH, syscall.LOCK_EX, syscall.LOCK_NB

func lock(file *os.File, how int) (bool, error) {
	for {
		switch err := syscall.Flock(int(file.Fd()), how); {
		case errors.Is(err, syscall.EWOULDBLOCK):
			return false, nil
		case !errors.Is(err, syscall.EINTR):
			return err == nil, err
		}
	}
}

// Unlock releases the lock, as closing the file does.
func Unlock(file *os.File) { _, _ = lock(file, syscall.LOCK_UN) }
