package serve

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"unicode/utf8"
)

// MaxOutput is how much of each stream one result keeps: half from its start, and half from its end.
const MaxOutput = 4 << 20

type stream int

const (
	stdout stream = iota
	stderr
)

func (s stream) String() string { return [...]string{"stdout", "stderr"}[s] }

// An output holds what a session has written and no result has yet taken.
type output struct {
	mu       sync.Mutex
	streams  [2]capture
	listener func(stream, text string)
}

type capture struct {
	head, tail []byte
	size       int64 // of all that was written

	heard   int    // how much the listener has been given
	partial []byte // the start of a character, which it gets with the rest
}

type writer struct {
	*output
	stream
}

func (o *output) writer(s stream) io.Writer { return writer{o, s} }

func (w writer) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	c := &w.streams[w.stream]
	c.keep(p)
	if w.listener != nil && c.heard < MaxOutput {
		part := p[:min(len(p), MaxOutput-c.heard)]
		c.heard += len(part)
		text := slices.Concat(c.partial, part)
		whole := wholeCharacters(text)
		if c.partial = text[whole:]; whole > 0 {
			w.listener(w.String(), string(text[:whole]))
		}
	}
	return len(p), nil
}

// wholeCharacters gives the length of text without an unfinished character at its end.
func wholeCharacters(text []byte) int {
	for i := len(text) - 1; i >= max(0, len(text)-utf8.UTFMax); i-- {
		if utf8.RuneStart(text[i]) && !utf8.FullRune(text[i:]) {
			return i
		}
	}
	return len(text)
}

func (c *capture) keep(p []byte) {
	const half = MaxOutput / 2
	c.size += int64(len(p))
	room := min(len(p), half-len(c.head))
	c.head, c.tail = append(c.head, p[:room]...), append(c.tail, p[room:]...)
	if len(c.tail) > 2*half { // moving it only now keeps the work linear
		c.tail = c.tail[:copy(c.tail, c.tail[len(c.tail)-half:])]
	}
}

func (o *output) listen(listener func(stream, text string)) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for s := range o.streams {
		c := &o.streams[s]
		if len(c.partial) > 0 {
			o.listener(stream(s).String(), string(c.partial))
		}
		c.heard, c.partial = 0, nil
	}
	o.listener = listener
}

func (o *output) take(s stream) string {
	o.mu.Lock()
	defer o.mu.Unlock()
	c := &o.streams[s]
	head, tail := c.head, c.tail[max(0, len(c.tail)-MaxOutput/2):]
	lost := c.size - int64(len(head)+len(tail))
	c.head, c.tail, c.size = nil, nil, 0
	if lost > 0 {
		return fmt.Sprintf("%s\n[%d bytes left out; redirect the output to a file to keep it all]\n%s", head, lost, tail)
	}
	return string(head) + string(tail)
}
