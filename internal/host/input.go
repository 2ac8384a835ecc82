package host

import (
	"context"
	"io"
	"os"
	"strings"
)

const inputChunkSize = 32 << 10

// An input reads from a stream that may block. A read that is called off loses nothing.
//
// A descriptor is polled, so nothing is taken from it unless it is wanted now.
// Any other reader is read by a goroutine, whose result waits for the next caller.
type input struct {
	r    io.Reader
	file *os.File // r, if it is a file

	turn    chan struct{} // a lock that one can give up waiting for
	pending chan struct{} // nil unless a goroutine's result has yet to be used up
	chunk   []byte
	unread  []byte // the result, to be read once pending is closed
	err     error
}

func newInput(r io.Reader) *input {
	if r == nil {
		r = strings.NewReader("")
	}
	file, _ := r.(*os.File)
	return &input{r: r, file: file, turn: make(chan struct{}, 1)}
}

func (in *input) read(ctx context.Context, p []byte) (int, error) {
	if err := ctx.Err(); err != nil || len(p) == 0 {
		return 0, err
	}
	select {
	case in.turn <- struct{}{}:
		defer func() { <-in.turn }()
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	if in.file != nil && !onWindows {
		return readWhenReady(ctx, in.file, p)
	}
	if in.pending == nil {
		in.fetch(len(p))
	}
	select {
	case <-in.pending:
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	n := copy(p, in.unread)
	if in.unread = in.unread[n:]; len(in.unread) > 0 {
		return n, nil
	}
	in.pending = nil
	return n, in.err
}

func (in *input) fetch(size int) {
	if in.chunk == nil {
		in.chunk = make([]byte, inputChunkSize)
	}
	done := make(chan struct{})
	in.pending = done
	go func() {
		defer close(done)
		n, err := in.r.Read(in.chunk[:min(size, len(in.chunk))])
		in.unread, in.err = in.chunk[:n], err
	}()
}
