//go:build unix

package process

import (
	"cmp"
	"os"

	"golang.org/x/sys/unix"
)

// ClaimStreams takes standard input and output for a protocol. What then opens them by a name or a link
// finds no input, and writes to standard error.
func ClaimStreams() (in, out *os.File, err error) {
	null, err := os.Open(os.DevNull)
	if err != nil {
		return nil, nil, err
	}
	defer null.Close()
	in, inErr := divert(unix.Stdin, int(null.Fd()), "standard input")
	out, outErr := divert(unix.Stdout, unix.Stderr, "standard output")
	return in, out, cmp.Or(inErr, outErr)
}

func divert(fd, to int, name string) (*os.File, error) {
	private, err := unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 3)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(private), name), unix.Dup2(to, fd)
}
