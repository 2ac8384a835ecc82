//go:build unix

package host

import (
	"context"
	"errors"
	"os"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

// pollMillis is how often a wait looks at its context. Go's own poller is of no
// use here: it needs non-blocking mode, which other processes would inherit.
const pollMillis = 25

func readWhenReady(ctx context.Context, f *os.File, p []byte) (int, error) {
	if err := await(ctx, f, unix.POLLIN); err != nil {
		return 0, err
	}
	return f.Read(p)
}

func writeWhenReady(ctx context.Context, f *os.File, p []byte) (written int, err error) {
	room := 512 // what a pipe that polls as writable is sure to take
	if runtime.GOOS == "linux" {
		room = 4096
	}
	for written < len(p) && err == nil {
		if len(p)-written > room && ctx.Err() == nil {
			written += writeWhatFits(f, p[written:])
		}
		if written == len(p) {
			break
		}
		if err = await(ctx, f, unix.POLLOUT); err == nil {
			var n int
			n, err = f.Write(p[written:min(written+room, len(p))])
			written += n
		}
	}
	return written, err
}

func await(ctx context.Context, f *os.File, event int16) error {
	for ready := false; !ready && ctx.Err() == nil; {
		err := withDescriptor(f, func(fd int) {
			n, err := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: event}}, pollMillis)
			// Any other failure is for the read or write to report.
			ready = n != 0 && !errors.Is(err, unix.EINTR)
		})
		if err != nil {
			return os.ErrClosed
		}
	}
	return ctx.Err()
}

func isReady(f *os.File) (ready bool) {
	_ = withDescriptor(f, func(fd int) { // a closed file is not ready
		n, _ := unix.Poll([]unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}, 0)
		ready = n > 0
	})
	return ready
}

func isBrokenPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
