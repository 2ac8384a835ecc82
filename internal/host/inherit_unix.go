//go:build unix

package host

import (
	"os"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"
)

// claiming makes sure that each inherited descriptor has one owner.
var claiming sync.Mutex

// Claim takes a descriptor that this process was started with, so that programs no longer get it unasked.
// It gives nil if there is none under that number, or it has been claimed.
func Claim(fd int) *os.File {
	claiming.Lock()
	defer claiming.Unlock()
	// All that Go opens is closed on exec, so what is not came from the parent.
	if flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFD, 0); err != nil || flags&unix.FD_CLOEXEC != 0 || fd <= 2 {
		return nil
	}
	unix.CloseOnExec(fd)
	return os.NewFile(uintptr(fd), "/dev/fd/"+strconv.Itoa(fd))
}
