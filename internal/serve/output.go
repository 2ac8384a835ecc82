package serve

import (
	"io"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/ish-lang/ish/internal/clip"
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
	clip.Buffer

	heard   int    // how much the listener has been given
	partial []byte // the start of a character, which it gets with the rest
}

func newOutput() *output {
	empty := capture{Buffer: clip.Buffer{Limit: MaxOutput}}
	return &output{streams: [2]capture{empty, empty}}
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
	c.Keep(p)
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
	return o.streams[s].Take()
}
