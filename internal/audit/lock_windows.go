package audit

import (
	"os"

	"golang.org/x/sys/windows"
)

const (
	noFollow = windows.O_FILE_FLAG_OPEN_REPARSE_POINT
	noWait   = 0
)

// lock waits until no other open file holds the lock. The system releases it if the process dies.
func lock(file *os.File) error {
	return windows.LockFileEx(windows.Handle(file.Fd()), windows.LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, pastHead())
}

func unlock(file *os.File) { _ = windows.UnlockFileEx(windows.Handle(file.Fd()), 0, 1, 0, pastHead()) }

// pastHead is the byte to lock: one with no data, since Windows keeps others from reading what is locked.
func pastHead() *windows.Overlapped { return &windows.Overlapped{Offset: headSize} }
