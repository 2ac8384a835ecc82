//go:build unix

package host

import (
	"io/fs"
	"sync"
	"syscall"
)

// umaskLock is held while the process has another mask than its own.
var umaskLock sync.Mutex

// withUmask runs act with a mask in force, or with the process's own if that is nil.
func withUmask(mask *fs.FileMode, act func()) {
	if mask == nil {
		act()
		return
	}
	umaskLock.Lock()
	defer umaskLock.Unlock()
	defer syscall.Umask(syscall.Umask(int(*mask)))
	act()
}

func processUmask() fs.FileMode {
	umaskLock.Lock()
	defer umaskLock.Unlock()
	const strict = 0o077 // for the moment that it takes to ask
	mask := syscall.Umask(strict)
	syscall.Umask(mask)
	return fs.FileMode(mask)
}
