package dotnet

import (
	"bufio"
	"cmp"

	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	textWriterType   = &ps.Type{Name: systemIO + "TextWriter", Interfaces: []*ps.Type{ps.DisposableType}}
	streamWriterType = &ps.Type{Name: systemIO + "StreamWriter", Base: textWriterType, Effects: readsAndWrites}
	stringWriterType = &ps.Type{Name: systemIO + "StringWriter", Base: textWriterType}
)

// A TextWriter is a StreamWriter or a StringWriter. It also takes bytes, which it passes on as they are.
type TextWriter struct {
	of        *ps.Type
	buffer    *bufio.Writer
	target    *stream
	encoding  Encoding
	newLine   string
	autoFlush bool
}

// CreateText opens a file to replace its text, or to add to it.
func CreateText(c *ps.Context, name string, e Encoding, appends bool) (*TextWriter, error) {
	s, err := openStream(c, name, modeFor(appends), writeAccess)
	if err != nil {
		return nil, FileError(c, name, err)
	}
	return newTextWriter(streamWriterType, s, e), nil
}

func modeFor(appends bool) int {
	if appends {
		return appendMode
	}
	return createMode
}

func newTextWriter(of *ps.Type, s *stream, e Encoding) *TextWriter {
	w := &TextWriter{of: of, buffer: bufio.NewWriter(s), target: s, encoding: e, newLine: "\n"}
	if e.Marked {
		if length, _ := s.length(); length == 0 {
			_, _ = w.buffer.Write(e.Preamble()) // it fits in the buffer
		}
	}
	return w
}

// Type implements [ps.Typed].
func (w *TextWriter) Type() *ps.Type { return w.of }

func (w *TextWriter) Write(p []byte) (int, error) {
	if w.target.closed {
		return 0, ps.Fail("System.ObjectDisposedException", "Cannot write to a closed TextWriter.")
	}
	n, err := w.buffer.Write(p)
	if w.autoFlush && err == nil {
		err = w.Flush()
	}
	return n, err
}

// WriteText encodes text.
func (w *TextWriter) WriteText(text string) error {
	_, err := w.Write(w.encoding.Encode(text))
	return err
}

// Flush writes what is buffered.
func (w *TextWriter) Flush() error { return w.buffer.Flush() }

// Close implements [io.Closer].
func (w *TextWriter) Close() error { return cmp.Or(w.Flush(), w.target.Close()) }

// print is Write or WriteLine: of a value, or of a format and what it takes.
func (w *TextWriter) print(c *ps.Context, args []ps.Value, end string) (ps.Value, error) {
	text, err := ps.Value(""), error(nil)
	if len(args) == 1 {
		text, err = appended(c, args[0])
	} else if len(args) > 1 {
		text, err = ps.CallStatic(c, ps.StringType, "Format", args...)
	}
	if err != nil {
		return nil, err
	}
	return ps.Void, w.WriteText(text.(string) + end)
}

func defineWriters() {
	t := textWriterType
	ps.Register(t, streamWriterType, stringWriterType)
	constructor(streamWriterType, "new(object, bool?, Text.Encoding?, int?, bool?)", func(c *ps.Context, t *ps.Type, a arguments) (ps.Value, error) {
		s, err := streamOrFile(c, a[0], modeFor(a.bool(1)), writeAccess)
		if err != nil {
			return nil, err
		}
		if a.bool(4) {
			s = borrowed(s)
		}
		return newTextWriter(t, s, argument[Encoding](a, 2)), nil
	})
	constructor(stringWriterType, "new()", func(c *ps.Context, t *ps.Type, _ arguments) (ps.Value, error) {
		return newTextWriter(t, MemoryStream(c, nil).(*stream), Encoding{}), nil
	})
	disposable(t)
	method(t, "Flush()", func(_ *ps.Context, w *TextWriter, _ arguments) (ps.Value, error) { return ps.Void, w.Flush() })
	for least, name := range [...]string{"WriteLine", "Write"} {
		t.Method(name, least, -1, func(c *ps.Context, self ps.Value, args []ps.Value) (ps.Value, error) {
			w, err := receiver[*TextWriter](self, name)
			if err != nil {
				return nil, err
			}
			if name == "Write" {
				return w.print(c, args, "")
			}
			return w.print(c, args, w.newLine)
		})
	}
	property(t, "Encoding", func(w *TextWriter) Encoding { return w.encoding })
	property(t, "NewLine", func(w *TextWriter) string { return w.newLine }).Set = func(c *ps.Context, self, v ps.Value) (err error) {
		self.(*TextWriter).newLine, err = ps.Text(c, v)
		return err
	}
	property(streamWriterType, "BaseStream", func(w *TextWriter) *stream { return w.target })
	property(streamWriterType, "AutoFlush", func(w *TextWriter) bool { return w.autoFlush }).Set = func(_ *ps.Context, self, v ps.Value) error {
		w := self.(*TextWriter)
		w.autoFlush = ps.Truth(v)
		return w.Flush()
	}
	method(stringWriterType, "ToString()", func(_ *ps.Context, w *TextWriter, _ arguments) (ps.Value, error) {
		err := w.Flush()
		return string(w.target.seeker.(*memory).data), err
	})
}
