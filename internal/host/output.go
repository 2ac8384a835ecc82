package host

import (
	"bytes"
	"context"
	"io"
	"os"
	"sync"
	"time"

	"github.com/ish-lang/ish/internal/diag"
)

const (
	outputBufferSize = 64 << 10
	flushDelay       = 10 * time.Millisecond
	// stalledPatience is how long a reader that already held up the end of a run gets to catch up.
	stalledPatience = 250 * time.Millisecond
)

// An output is a session's standard output and standard error. They share one
// buffer, which keeps their order.
//
// A write to a stream that nobody reads cannot be called off, so another
// goroutine makes it, and only the wait for that goroutine ends with the budget.
type output struct {
	stdout, stderr sink

	mu       sync.Mutex
	target   *sink // where buffer is bound
	buffer   []byte
	spare    []byte        // the previous buffer, in use until inFlight is closed
	inFlight chan struct{} // nil unless a write has yet to be waited for
	failure  error         // of that write, to be read once inFlight is closed
	sentTo   *sink         // where that write went
	stalled  bool          // somebody gave up waiting for it
	timer    *time.Timer   // nil unless it is set
}

// A sink is one of the two streams.
type sink struct {
	name   string
	w      io.Writer
	file   *os.File // w, if it is a file
	byLine bool
	err    error // the first failure, after which nothing more is written
}

func newOutput(stdout, stderr io.Writer) *output {
	o := &output{stdout: newSink("standard output", stdout), stderr: newSink("standard error", stderr)}
	o.stdout.byLine = terminalOf(o.stdout.file).IsTerminal
	o.target = &o.stdout
	return o
}

func newSink(name string, w io.Writer) sink {
	if w == nil {
		w = io.Discard
	}
	file, _ := w.(*os.File)
	return sink{name: name, w: w, file: file}
}

func (s *sink) failure() error {
	if s.err == nil {
		return nil
	}
	return failure(action{op: "write to " + s.name}, s.err)
}

func write[T string | []byte](ctx context.Context, o *output, to *sink, data T) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.target != to {
		if err := o.send(ctx); err != nil {
			return err
		}
		o.target = to
	}
	for len(o.buffer)+len(data) > outputBufferSize && to.err == nil {
		room := outputBufferSize - len(o.buffer)
		o.buffer, data = append(o.buffer, data[:room]...), data[room:]
		if err := o.send(ctx); err != nil {
			return err
		}
	}
	if to.err != nil {
		return to.failure()
	}
	start := len(o.buffer)
	o.buffer = append(o.buffer, data...)
	if to == &o.stderr || to.byLine && bytes.IndexByte(o.buffer[start:], '\n') >= 0 {
		if err := o.empty(ctx); err != nil {
			return err
		}
		return to.failure()
	}
	o.setTimer()
	return nil
}

// settle waits until no write is in flight.
func (o *output) settle(ctx context.Context) error {
	if o.inFlight == nil {
		return nil
	}
	select {
	case <-o.inFlight:
	case <-ctx.Done():
		if !isClosed(o.inFlight) {
			o.stalled = true
			return ctx.Err()
		}
	}
	o.sentTo.err, o.inFlight, o.stalled = o.failure, nil, false
	return nil
}

// send starts writing the buffer, once the write before it is over.
func (o *output) send(ctx context.Context) error {
	if len(o.buffer) == 0 {
		return nil
	}
	if err := o.settle(ctx); err != nil {
		return err
	}
	data, to := o.buffer, o.target
	o.buffer, o.spare = o.spare[:0], data
	if to.err == nil {
		done := make(chan struct{})
		o.inFlight, o.sentTo = done, to
		go func() {
			defer close(done)
			_, o.failure = to.w.Write(data)
		}()
	}
	return nil
}

// empty returns when everything has been written.
func (o *output) empty(ctx context.Context) error {
	if err := o.send(ctx); err != nil {
		return err
	}
	return o.settle(ctx)
}

func (o *output) setTimer() {
	if o.timer == nil {
		o.timer = time.AfterFunc(flushDelay, o.onTimer)
	}
}

// onTimer never waits, since it would hold the lock with nothing to call it off.
func (o *output) onTimer() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.timer = nil
	if o.inFlight == nil || isClosed(o.inFlight) {
		_ = o.send(context.Background()) // fails only when its context ends
	} else if len(o.buffer) > 0 {
		o.setTimer()
	}
}

// flush lets something else use the streams. A failed write is left for the next one to report.
func (o *output) flush(ctx context.Context) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.empty(ctx)
}

// drain is flush outside a run.
func (o *output) drain() error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.timer != nil && o.timer.Stop() {
		o.timer = nil
	}
	if to := o.target; o.inFlight == nil && len(o.buffer) > 0 && to.err == nil { // nothing calls this wait off, so it needs no goroutine
		_, to.err = to.w.Write(o.buffer)
		o.buffer = o.buffer[:0]
	}
	ctx := context.Background()
	if o.stalled {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, stalledPatience)
		defer cancel()
	}
	if o.empty(ctx) != nil {
		return diag.New(diag.OutputClosed, "cannot write to %s: it is not being read", o.sentTo.name)
	}
	return o.stdout.failure()
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
