package shell

import (
	"bytes"
	"errors"
	"io"
	"time"

	"github.com/ish-lang/ish/internal/host"
)

const (
	readAhead      = 16 << 10
	signalInterval = 20 * time.Millisecond // how long a trap may have to wait for a read
)

// An Input reads from a descriptor, and takes no more from other readers than it gives.
type Input struct {
	d        *Descriptor
	proc     *Proc
	Deadline time.Time // if set, a read that would wait past it fails with [host.ErrTimedOut]
}

// Input gives a way to read a descriptor.
func (p *Proc) Input(fd int) (Input, error) {
	d := p.descriptor(fd)
	if d == nil || d.capture != nil {
		return Input{}, Faultf("%d: invalid file descriptor: Bad file descriptor", fd)
	}
	return Input{d: d, proc: p}, nil
}

// Ready reports whether a read would not wait.
func (in Input) Ready() bool {
	in.d.mu.Lock()
	defer in.d.mu.Unlock()
	return len(in.d.unread) > 0 || in.d.file == nil || in.d.file.Ready()
}

// ReadByte gives the next byte, or io.EOF.
func (in Input) ReadByte() (byte, error) {
	var one [1]byte
	_, err := in.read(one[:0], func([]byte) (int, bool) { return 1, true })
	return one[0], err
}

// ReadSome gives what input is at hand, up to a size. It waits only if there is none.
func (in Input) ReadSome(most int) ([]byte, error) {
	return in.read(nil, func(unread []byte) (int, bool) { return min(len(unread), most), true })
}

// AppendUntil appends input up to and including a delimiter. If the input ends first, it gives io.EOF too.
func (in Input) AppendUntil(to []byte, delimiter byte) ([]byte, error) {
	return in.read(to, func(unread []byte) (int, bool) {
		if i := bytes.IndexByte(unread, delimiter); i >= 0 {
			return i + 1, true
		}
		return len(unread), false
	})
}

// read appends as much of what is at hand as take wants, and fetches more until it has had enough.
func (in Input) read(to []byte, take func(unread []byte) (n int, enough bool)) ([]byte, error) {
	d := in.d
	d.mu.Lock()
	defer d.mu.Unlock()
	for {
		if len(d.unread) > 0 {
			n, enough := take(d.unread)
			if to, d.unread = append(to, d.unread[:n]...), d.unread[n:]; enough {
				return to, nil
			}
		}
		file, size := d.file, 1
		if file == nil {
			return to, io.EOF
		}
		if d.private || d.canSeek() {
			size = readAhead
		}
		if err := in.proc.Host.Budget().Reserve(size); err != nil {
			return to, err
		}
		block := make([]byte, size)
		d.mu.Unlock() // it may wait, and others must be able to start programs meanwhile
		n, err := in.fetch(file, block)
		d.mu.Lock()
		if n == 0 && err != nil {
			return to, err
		}
		if len(d.unread) == 0 {
			d.unread = block[:n]
		} else {
			d.unread = append(d.unread, block[:n]...)
		}
	}
}

// fetch reads a block. While it waits, the traps for any signals that arrive run.
func (in Input) fetch(file *host.File, block []byte) (int, error) {
	p := in.proc
	for p.inbox.catches() && !file.Ready() {
		glance := p.Now().Add(signalInterval)
		if !in.Deadline.IsZero() && in.Deadline.Before(glance) {
			break
		}
		if n, err := p.Host.Use(file).ReadBefore(block, glance); !errors.Is(err, host.ErrTimedOut) {
			return n, err
		}
		if err := p.RunTraps(); err != nil {
			return 0, err
		}
	}
	return p.Host.Use(file).ReadBefore(block, in.Deadline)
}

// ReadFile gives all of a file, which may be one of the shell's descriptors.
func (p *Proc) ReadFile(path string) (string, error) {
	d, err := p.open(path, host.ForReading)
	if err != nil {
		return "", err
	}
	defer d.release()
	text, err := Input{d: d, proc: p}.read(nil, func(unread []byte) (int, bool) { return len(unread), false })
	if err != io.EOF { //nolint:errorlint // a wrapped EOF is a failure
		return "", OSFault(path, err)
	}
	return string(text), nil
}
