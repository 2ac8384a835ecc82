package process

import (
	"errors"
	"io"
	"sync"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

// inletSize bounds the input that waits for a program to read it.
const inletSize = 64 << 10

// An exchange carries bytes between the VM and the programs of one pipeline.
//
// What makes the input and what takes the output may both run ish code, so both
// stay on the VM's goroutine. The host's goroutines do the blocking pipe I/O, and
// meet it at an inlet and an outlet. Whenever it waits it also serves the outlet,
// so a program is never stuck writing while we are stuck feeding it.
type exchange struct {
	inlet  *inlet    // for the first program to read
	stdout io.Writer // for the last to write
	outlet *outlet   // where output reaches the VM; it may belong to a pipeline that this one feeds

	over    chan struct{} // the programs have ended, and their output has been taken
	dropped chan struct{} // their output is no longer wanted
	full    error         // stops what makes the input; distinct, so that it is not taken for another pipeline's
	refused error         // the full of a pipeline that this one feeds, once that has turned output away
}

// An outlet hands each chunk of output to the VM's goroutine. The zero outlet never has any.
type outlet struct {
	w      io.Writer
	chunks chan []byte
	taken  chan struct{}
}

func newExchange(h *host.Handle, w io.Writer) *exchange {
	x := &exchange{
		inlet:   &inlet{filled: make(chan struct{}, 1), emptied: make(chan struct{}, 1)},
		stdout:  w,
		outlet:  new(outlet),
		over:    make(chan struct{}),
		dropped: make(chan struct{}),
		full:    diag.New(diag.OutputClosed, "the command has stopped reading"),
	}
	switch next, direct := unwrap(w).(*exchange); {
	case direct:
		// No ish code comes between `a` | `b`, so a's output need not pass through
		// the VM's goroutine, which is left free to take b's while a is silent.
		x.stdout, x.outlet = &bypass{x, next}, next.outlet
	case w != h.Stdout():
		x.stdout, x.outlet = &handover{x}, &outlet{w, make(chan []byte), make(chan struct{}, 1)}
	}
	return x
}

// unwrap sees through writers that pass every byte on unchanged, as the VM's own do.
func unwrap(w io.Writer) io.Writer {
	if wrapper, ok := w.(interface{ Unwrap() io.Writer }); ok {
		return unwrap(wrapper.Unwrap())
	}
	return w
}

// feed gives the programs their input, or as much of it as they read.
func (x *exchange) feed(input value.Value) error {
	if err := writeInput(x, input); err != nil && !errors.Is(err, x.full) {
		return err
	}
	x.inlet.close()
	return nil
}

// Write takes input from the VM's goroutine.
func (x *exchange) Write(p []byte) (int, error) {
	for rest := p; ; {
		select {
		case chunk := <-x.outlet.chunks:
			if err := x.outlet.deliver(chunk); err != nil {
				return 0, err
			}
		default:
		}
		if isClosed(x.over) {
			return 0, x.full
		}
		if rest = x.inlet.put(rest); len(rest) == 0 {
			return len(p), nil
		}
		if err := x.await(x.inlet.emptied); err != nil {
			return 0, err
		}
	}
}

// finish passes output on until the programs are over.
func (x *exchange) finish() error {
	if err := x.await(nil); err != nil {
		return err
	}
	return x.refused
}

// await passes output on until the event comes or the programs are over.
func (x *exchange) await(event <-chan struct{}) error {
	for {
		select {
		case chunk := <-x.outlet.chunks:
			if err := x.outlet.deliver(chunk); err != nil {
				return err
			}
		case <-event:
			return nil
		case <-x.over:
			return nil
		}
	}
}

// dropOutput throws further output away. Closing the pipe instead would make some programs complain as they end.
func (x *exchange) dropOutput() { close(x.dropped) }

// close releases a goroutine that is still waiting for input.
func (x *exchange) close() { x.inlet.close() }

func (o *outlet) deliver(chunk []byte) error {
	defer signal(o.taken)
	_, err := o.w.Write(chunk)
	return err
}

// A handover is the end of an outlet to which the host writes.
type handover struct{ from *exchange }

func (h *handover) Write(p []byte) (int, error) {
	select {
	case h.from.outlet.chunks <- p:
		<-h.from.outlet.taken
	case <-h.from.dropped:
	}
	return len(p), nil
}

// A bypass takes one pipeline's output from the host straight to the inlet of the next.
type bypass struct{ from, to *exchange }

func (b *bypass) Write(p []byte) (int, error) {
	for rest := p; !isClosed(b.to.over); {
		if rest = b.to.inlet.put(rest); len(rest) == 0 {
			return len(p), nil
		}
		select {
		case <-b.to.inlet.emptied:
		case <-b.to.over:
		case <-b.from.dropped:
			return len(p), nil
		}
	}
	b.from.refused = b.to.full
	return 0, b.to.full // the host closes the pipe
}

// An inlet is a bounded buffer with one writer and one reader. The reader takes whatever
// has gathered since its last visit, so a trickle goes on at once and a flood in batches.
type inlet struct {
	mu     sync.Mutex
	buffer []byte
	closed bool

	filled, emptied chan struct{}
}

// put takes as much as there is room for, and returns the rest.
func (in *inlet) put(p []byte) []byte {
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.buffer) == 0 {
		signal(in.filled)
	}
	n := min(len(p), inletSize-len(in.buffer))
	in.buffer = append(in.buffer, p[:n]...)
	return p[n:]
}

func (in *inlet) close() {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closed = true
	signal(in.filled)
}

func (in *inlet) Read(p []byte) (int, error) {
	for ; ; <-in.filled {
		in.mu.Lock()
		n, closed := copy(p, in.buffer), in.closed
		in.buffer = append(in.buffer[:0], in.buffer[n:]...)
		in.mu.Unlock()
		if n > 0 {
			signal(in.emptied)
			return n, nil
		}
		if closed {
			return 0, io.EOF
		}
	}
}

// signal wakes whoever waits on c, now or next.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
