package dotnet

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	textReaderType   = &ps.Type{Name: systemIO + "TextReader", Interfaces: []*ps.Type{ps.DisposableType}}
	streamReaderType = &ps.Type{Name: systemIO + "StreamReader", Base: textReaderType, Effects: effect.ReadLocal}
	stringReaderType = &ps.Type{Name: systemIO + "StringReader", Base: textReaderType}
)

// A TextReader is a StreamReader or a StringReader.
type TextReader struct {
	of     *ps.Type
	text   *bufio.Reader
	source *stream
	host   *host.Handle
}

// readAhead is how much of a file is read at once, and so how large a one a pipeline can write back to.
const readAhead = 16 << 20

// OpenText opens a file, whose byte order mark overrides the encoding. What is added to it later is not read.
func OpenText(c *ps.Context, name string, e Encoding) (*TextReader, error) {
	s, err := openStream(c, name, openMode, readAccess)
	if err != nil {
		return nil, FileError(c, name, err)
	}
	if size, _ := s.length(); size > 0 { // a pipe has none, nor has a file in /proc
		ahead := bufio.NewReaderSize(io.LimitReader(s.reader, size), int(min(size, readAhead)))
		start, _ := ahead.Peek(4) // the first read meets any error again
		s.reader, s.seeker, e = ahead, nil, markedEncoding(start, e)
	}
	return newTextReader(c, s, e), nil
}

// markedEncoding gives the encoding whose byte order mark starts some bytes, or else the other.
func markedEncoding(start []byte, other Encoding) Encoding {
	for _, name := range [...]string{"utf-8", "utf-32", "utf-16", "utf-16be", "utf-32be"} {
		if e, _ := EncodingNamed(name); bytes.HasPrefix(start, e.Preamble()) {
			return e
		}
	}
	return other
}

// EncodingOfFile gives the one that a file's byte order mark names, or else UTF-8.
func EncodingOfFile(c *ps.Context, name string) Encoding {
	start := make([]byte, 4)
	if info, err := c.Host.Stat(name); err != nil || !info.Mode().IsRegular() || c.Host.Hides(name) {
		return Encoding{}
	}
	file, err := c.Host.Open(name)
	if err != nil {
		return Encoding{}
	}
	defer file.Close()
	n, _ := io.ReadFull(file, start) // a short file has no mark
	return markedEncoding(start[:n], Encoding{})
}

// ReadText gives all the text of a file.
func ReadText(c *ps.Context, name string, e Encoding) (string, error) {
	r, err := OpenText(c, name, e)
	if err != nil {
		return "", err
	}
	defer r.Close()
	return r.ReadToEnd()
}

func newTextReader(c *ps.Context, s *stream, e Encoding) *TextReader {
	decoder := cmp.Or(e.codePage().charset, unicode.UTF8).NewDecoder()
	text := transform.NewReader(s, unicode.BOMOverride(decoder))
	if e.Type() == utf32Type { // its mark starts like that of UTF-16
		text = transform.NewReader(transform.NewReader(s, decoder), unicode.UTF8BOM.NewDecoder())
	}
	return &TextReader{of: streamReaderType, text: bufio.NewReader(text), source: s, host: c.Host}
}

// Type implements [ps.Typed].
func (r *TextReader) Type() *ps.Type { return r.of }

// Close implements [io.Closer].
func (r *TextReader) Close() error {
	r.text.Reset(r.source) // so that the next read fails
	return r.source.Close()
}

// ReadToEnd gives the rest of the text.
func (r *TextReader) ReadToEnd() (string, error) {
	data, err := r.host.ReadAll(r.text)
	return string(data), err
}

// ReadSome gives at most some bytes of the text, and none only at its end.
func (r *TextReader) ReadSome(most int) (string, error) {
	data, err := r.host.ReadAll(io.LimitReader(r.text, int64(most)))
	return string(data), err
}

// peek gives some of the text to come, which is none only at the end.
func (r *TextReader) peek() ([]byte, error) {
	if _, err := r.text.Peek(1); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	return r.text.Peek(r.text.Buffered())
}

// ReadLine gives the text up to an LF, a CR or both, and false at the end.
func (r *TextReader) ReadLine() (string, bool, error) {
	var line strings.Builder
	for {
		ahead, err := r.peek()
		if err != nil || len(ahead) == 0 {
			return line.String(), line.Len() > 0, err
		}
		end := bytes.IndexAny(ahead, "\r\n")
		if end < 0 {
			if line.Len()+len(ahead) > line.Cap() {
				if err := r.host.Budget().Reserve(2 * line.Cap()); err != nil {
					return "", false, err
				}
			}
			line.Write(ahead)
			_, _ = r.text.Discard(len(ahead)) // what has been peeked at is there
			continue
		}
		line.Write(ahead[:end])
		isCR := ahead[end] == '\r'
		if _, _ = r.text.Discard(end + 1); isCR {
			if next, _ := r.text.Peek(1); string(next) == "\n" {
				_, _ = r.text.Discard(1)
			}
		}
		return line.String(), true, nil
	}
}

// EachLine calls f with each of the remaining lines.
func (r *TextReader) EachLine(f func(line string) error) error {
	for {
		line, ok, err := r.ReadLine()
		if ok && err == nil {
			err = cmp.Or(r.host.Budget().Step(1), f(line))
		}
		if !ok || err != nil {
			return err
		}
	}
}

func (r *TextReader) readChar(consumes bool) (ps.Value, error) {
	char, _, err := r.text.ReadRune()
	switch {
	case errors.Is(err, io.EOF):
		return -1, nil
	case err != nil || consumes:
		return int(char), err
	}
	return int(char), r.text.UnreadRune()
}

// streamOrFile gives the first argument of a reader's or a writer's constructor as a stream.
func streamOrFile(c *ps.Context, v ps.Value, mode, access int) (*stream, error) {
	if s, ok := v.(*stream); ok {
		return s, nil
	}
	name, err := ps.Text(c, v)
	if err == nil {
		name, err = fullPath(c, name)
	}
	if err != nil {
		return nil, err
	}
	s, err := openStream(c, name, mode, access)
	return s, FileError(c, name, err)
}

// borrowed gives a stream whose Close leaves s open.
func borrowed(s *stream) *stream { return &stream{of: s.of, reader: s, writer: s, seeker: s} }

func defineReaders() {
	t := textReaderType
	ps.Register(t, streamReaderType, stringReaderType)
	constructor(streamReaderType, "new(object, Text.Encoding?, bool?, int?, bool?)", func(c *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		s, err := streamOrFile(c, a[0], openMode, readAccess)
		if err != nil {
			return nil, err
		}
		if a.bool(4) {
			s = borrowed(s)
		}
		return newTextReader(c, s, argument[Encoding](a, 1)), nil
	})
	constructor(stringReaderType, "new(string)", func(c *ps.Context, t *ps.Type, a arguments) (ps.Value, error) {
		s := &stream{reader: strings.NewReader(a.text(0))}
		return &TextReader{of: t, text: bufio.NewReader(s), source: s, host: c.Host}, nil
	})
	disposable(t)
	method(t, "ReadToEnd()", func(_ *ps.Context, r *TextReader, _ arguments) (ps.Value, error) { return r.ReadToEnd() })
	method(t, "Read()", func(_ *ps.Context, r *TextReader, _ arguments) (ps.Value, error) { return r.readChar(true) })
	method(t, "Peek()", func(_ *ps.Context, r *TextReader, _ arguments) (ps.Value, error) { return r.readChar(false) })
	method(t, "ReadLine()", func(_ *ps.Context, r *TextReader, _ arguments) (ps.Value, error) {
		line, ok, err := r.ReadLine()
		if !ok {
			return nil, err
		}
		return line, err
	})
	property(streamReaderType, "BaseStream", func(r *TextReader) *stream { return r.source })
	property(streamReaderType, "EndOfStream", func(r *TextReader) bool {
		ahead, _ := r.peek() // a failure ends it too
		return len(ahead) == 0
	})
}
