package host

import (
	"os"

	"golang.org/x/sys/unix"
)

const getTermios, setTermios = unix.TCGETS, unix.TCSETS

// writeWhatFits writes as much as it can without waiting. Where the kernel cannot promise that, it is nothing.
func writeWhatFits(f *os.File, p []byte) (n int) {
	_ = withDescriptor(f, func(fd int) { n, _ = unix.Pwritev2(fd, [][]byte{p}, -1, unix.RWF_NOWAIT) }) // the next write reports a failure
	return max(n, 0)
}

func furtherResources() []int {
	return []int{unix.RLIMIT_RTTIME, unix.RLIMIT_RTPRIO, unix.RLIMIT_NICE, unix.RLIMIT_SIGPENDING, unix.RLIMIT_MSGQUEUE, unix.RLIMIT_LOCKS}
}
