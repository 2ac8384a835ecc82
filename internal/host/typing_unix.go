//go:build unix

package host

import "golang.org/x/sys/unix"

func setTyping(fd int, t Typing) (undo func(fd int)) {
	before, err := unix.IoctlGetTermios(fd, getTermios)
	if err != nil {
		return func(int) {}
	}
	mode := *before
	if t.Hidden {
		mode.Lflag &^= unix.ECHO | unix.ECHONL
	}
	if t.ByKey {
		mode.Lflag &^= unix.ICANON
		mode.Cc[unix.VMIN], mode.Cc[unix.VTIME] = 1, 0
	}
	// Only a terminal that has hung up refuses, and the next read says so.
	_ = unix.IoctlSetTermios(fd, setTermios, &mode)
	return func(fd int) { _ = unix.IoctlSetTermios(fd, setTermios, before) }
}
