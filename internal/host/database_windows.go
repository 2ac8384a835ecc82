package host

import (
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

func lockRange(file *os.File, r ByteRange, kind LockKind) (bool, error) {
	handle, length := windows.Handle(file.Fd()), uint32(r.Length)
	start := windows.Overlapped{Offset: uint32(r.Start), OffsetHigh: uint32(r.Start >> 32)}
	// Windows cannot convert a lock. This fails where none is held.
	_ = windows.UnlockFileEx(handle, 0, length, 0, &start)
	flags := uint32(windows.LOCKFILE_FAIL_IMMEDIATELY)
	switch kind {
	case Unlocked:
		return true, nil
	case ExclusiveLock:
		flags |= windows.LOCKFILE_EXCLUSIVE_LOCK
	}
	err := windows.LockFileEx(handle, flags, 0, length, 0, &start)
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return false, nil
	}
	return err == nil, err
}
