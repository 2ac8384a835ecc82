package secret

import (
	"io"
	"sync"
)

// A Redactor replaces known values and known shapes by [REDACTED].
// It is safe for concurrent use.
type Redactor struct{ index func() *index }

// NewRedactor makes a Redactor that also knows the given values, except those
// too short or plain to be told from ordinary text. It does no work until used.
func NewRedactor(known []string) *Redactor {
	return &Redactor{sync.OnceValue(func() *index { return newIndex(known) })}
}

// Redact returns text without its secrets. Lines are neither added nor removed,
// and valid JSON stays valid.
func (r *Redactor) Redact(text string) string {
	s := scanner{index: r.index(), text: []byte(text)}
	s.scan(true)
	if s.hidden == 0 {
		return text
	}
	return string(s.out)
}

// A Writer redacts a stream as Redact would, however the writes are cut. Each
// write is passed on at once, but for an end of its last line that may yet turn
// out to be a secret. It is safe for concurrent use.
type Writer struct {
	redactor *Redactor
	to       io.Writer

	mu      sync.Mutex
	scanner scanner
}

// Writer returns a Writer to w. Flush it when the stream ends.
func (r *Redactor) Writer(w io.Writer) *Writer { return &Writer{redactor: r, to: w} }

// pieceSize keeps a large write from growing the buffers.
const pieceSize = 64 << 10

func (w *Writer) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for done := 0; done < len(p); done += pieceSize {
		if err := w.pass(p[done:min(done+pieceSize, len(p))], false); err != nil {
			return done, err
		}
	}
	return len(p), nil
}

// Flush judges what is held back as if the line ended here, and writes it.
// The Writer can be used again, but may miss a secret that a Flush cuts in two.
func (w *Writer) Flush() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.scanner.text) == 0 {
		return nil
	}
	return w.pass(nil, true)
}

func (w *Writer) pass(p []byte, final bool) error {
	s := &w.scanner
	s.index, s.text, s.out = w.redactor.index(), append(s.text, p...), s.out[:0]
	s.scan(final)
	s.forget()
	if len(s.out) == 0 {
		return nil
	}
	_, err := w.to.Write(s.out)
	return err
}
