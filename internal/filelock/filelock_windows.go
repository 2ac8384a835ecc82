package filelock

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

const shared, exclusive, noWait = 0, windows.LOCKFILE_EXCLUSIVE_LOCK, windows.LOCKFILE_FAIL_IMMEDIATELY

func lock(file *os.File, how uint32) (bool, error) {
	err := windows.LockFileEx(windows.Handle(file.Fd()), how, 0, 1, 0, pastAllData())
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return false, nil
	}
	return err == nil, err
}

// Unlock releases the lock, as closing the file does.
func Unlock(file *os.File) {
	_ = windows.UnlockFileEx(windows.Handle(file.Fd()), 0, 1, 0, pastAllData())
}

// pastAllData is the byte to lock, since Windows keeps others from reading what is locked.
func pastAllData() *windows.Overlapped { return &windows.Overlapped{OffsetHigh: 1 << 30} }
