package host

import (
	"context"
	"errors"
	"os"

	"golang.org/x/sys/windows"
)

func readWhenReady(ctx context.Context, f *os.File, p []byte) (int, error) {
	return cancellable(ctx, f, f.Read, p)
}

func writeWhenReady(ctx context.Context, f *os.File, p []byte) (int, error) {
	return cancellable(ctx, f, f.Write, p)
}

func cancellable(ctx context.Context, f *os.File, transfer func([]byte) (int, error), p []byte) (int, error) {
	defer context.AfterFunc(ctx, func() {
		// These fail only if there is nothing left to cancel.
		_ = withDescriptor(f, func(fd int) { _ = windows.CancelIoEx(windows.Handle(fd), nil) })
	})()
	n, err := transfer(p)
	if err != nil && ctx.Err() != nil {
		err = ctx.Err()
	}
	return n, err
}

// isReady cannot tell, and so lets the read find out.
func isReady(*os.File) bool { return true }

func isBrokenPipe(err error) bool {
	return errors.Is(err, windows.ERROR_BROKEN_PIPE) || errors.Is(err, windows.ERROR_NO_DATA)
}
