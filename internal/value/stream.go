package value

import (
	"errors"
	"io"
	"iter"
	"strings"
	"unsafe"
)

// A Stream makes the items of an Array one at a time, and is run at most once. When
// yield fails, it must stop and return that error as it is. It should acquire nothing
// until it runs, since it may never run.
type Stream func(yield func(Value) error) error

// Value wraps the Stream.
func (s Stream) Value() Value { return tagged(StreamKind, unsafe.Pointer(&s)) }

// Text makes the bytes of a String piece by piece, under the rules of a [Stream].
type Text struct {
	WriteTo func(w io.Writer) error
	// Trimmed text loses its trailing newlines when it is gathered into a String,
	// as the output of a command does.
	Trimmed bool
}

// Value wraps the Text.
func (t Text) Value() Value { return tagged(TextKind, unsafe.Pointer(&t)) }

// Text undoes [Text.Value].
func (v Value) Text() Text { return *(*Text)(v.pointer(TextKind)) }

// HasItems reports whether v is an Array or a Stream.
func (v Value) HasItems() bool { return v.IsArray() || v.is(StreamKind) }

// HasText reports whether v is a String or Text.
func (v Value) HasText() bool { return v.IsString() || v.is(TextKind) }

// Each calls f for every item of an Array or a Stream, until f fails.
func (v Value) Each(f func(Value) error) error {
	if !v.IsArray() {
		return (*(*Stream)(v.pointer(StreamKind)))(f)
	}
	for _, item := range v.Items() {
		if err := f(item); err != nil {
			return err
		}
	}
	return nil
}

// EachWhile is like [Value.Each], but f may also stop it by returning false.
func (v Value) EachWhile(f func(Value) (more bool, err error)) error {
	enough := errors.New("enough") // distinct, so that it is not taken for a later stage's
	err := v.Each(func(item Value) error {
		more, err := f(item)
		if err == nil && !more {
			return enough
		}
		return err
	})
	if errors.Is(err, enough) {
		return nil
	}
	return err
}

// An Iterator gives the items of an Array or a Stream on demand.
type Iterator struct {
	next func() (Value, bool)
	stop func()
	err  error
}

// Iterate starts on the items of v. Close the result.
func (v Value) Iterate() *Iterator {
	it := new(Iterator)
	it.next, it.stop = iter.Pull(func(yield func(Value) bool) {
		it.err = v.EachWhile(func(item Value) (bool, error) { return yield(item), nil })
	})
	return it
}

// Next returns the next item, or false at the end or on an error.
func (it *Iterator) Next() (Value, bool, error) {
	item, ok := it.next()
	return item, ok, it.err
}

// Close stops the Stream if it is still running.
func (it *Iterator) Close() { it.stop() }

// WriteText writes a String or Text to w.
func (v Value) WriteText(w io.Writer) error {
	if !v.IsString() {
		return v.Text().WriteTo(w)
	}
	_, err := io.WriteString(w, v.Str())
	return err
}

// TextReader reads a String or Text. Close it.
func (v Value) TextReader() io.ReadCloser {
	if v.IsString() {
		return io.NopCloser(strings.NewReader(v.Str()))
	}
	// A piece is only valid during its Write, which lasts until the next piece is asked for.
	pieces := Stream(func(yield func(Value) error) error { return v.WriteText(pieceWriter(yield)) })
	return &textReader{pieces: pieces.Value().Iterate()}
}

type pieceWriter func(Value) error

func (w pieceWriter) Write(p []byte) (int, error) {
	if err := w(String(unsafe.String(unsafe.SliceData(p), len(p)))); err != nil {
		return 0, err
	}
	return len(p), nil
}

type textReader struct {
	pieces *Iterator
	unread string
}

func (r *textReader) Read(p []byte) (int, error) {
	for r.unread == "" {
		piece, ok, err := r.pieces.Next()
		if err != nil {
			return 0, err
		}
		if !ok {
			return 0, io.EOF
		}
		r.unread = piece.Str()
	}
	n := copy(p, r.unread)
	r.unread = r.unread[n:]
	return n, nil
}

func (r *textReader) Close() error {
	r.pieces.Close()
	return nil
}

// Collect gathers a Stream into an Array, or Text into a String. Other values stay as they are.
func (v Value) Collect(meter Meter) (Value, error) {
	switch v.Kind() {
	case StreamKind:
		items, err := v.Gather(meter)
		return Array(items), err
	case TextKind:
		text := Buffer{Meter: meter}
		err := v.WriteText(&text)
		if v.Text().Trimmed {
			return String(strings.TrimRight(text.String(), "\n")), err
		}
		return String(text.String()), err
	default:
		return v, nil
	}
}

// Gather returns the items of an Array or a Stream in a new slice.
func (v Value) Gather(meter Meter) ([]Value, error) {
	if v.IsArray() {
		items, err := Grow(nil, len(v.Items()), meter)
		if err != nil {
			return nil, err
		}
		return append(items, v.Items()...), nil
	}
	var items []Value
	err := v.Each(func(item Value) (err error) {
		if items, err = Grow(items, 1, meter); err == nil {
			items = append(items, item)
		}
		return err
	})
	return items, err
}
