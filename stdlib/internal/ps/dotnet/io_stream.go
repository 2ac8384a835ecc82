package dotnet

import (
	"cmp"
	"errors"
	"io"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

var (
	streamType       = &ps.Type{Name: systemIO + "Stream", Interfaces: []*ps.Type{ps.DisposableType}}
	fileStreamType   = &ps.Type{Name: systemIO + "FileStream", Base: streamType, Effects: readsAndWrites}
	memoryStreamType = &ps.Type{Name: systemIO + "MemoryStream", Base: streamType}
)

// A stream keeps the access that it was opened with, so its members declare no effects. What it cannot do is nil.
type stream struct {
	of     *ps.Type
	name   string
	reader io.Reader
	writer io.Writer
	seeker io.Seeker
	closer func() error
	closed bool
}

func (s *stream) Type() *ps.Type { return s.of }

func (s *stream) check(able bool, what string) error {
	switch {
	case s.closed:
		return ps.Fail("System.ObjectDisposedException", "Cannot access a closed Stream.")
	case !able:
		return ps.Fail("System.NotSupportedException", "Stream does not support %s.", what)
	}
	return nil
}

func (s *stream) Read(p []byte) (int, error) {
	if err := s.check(s.reader != nil, "reading"); err != nil {
		return 0, err
	}
	return s.reader.Read(p)
}

func (s *stream) Write(p []byte) (int, error) {
	if err := s.check(s.writer != nil, "writing"); err != nil {
		return 0, err
	}
	return s.writer.Write(p)
}

func (s *stream) Seek(offset int64, whence int) (int64, error) {
	if err := s.check(s.seeker != nil, "seeking"); err != nil {
		return 0, err
	}
	return s.seeker.Seek(offset, whence)
}

func (s *stream) Close() error {
	wasClosed := s.closed
	if s.closed = true; wasClosed || s.closer == nil {
		return nil
	}
	return s.closer()
}

func (s *stream) length() (int64, error) {
	position, err := s.Seek(0, io.SeekCurrent)
	if err != nil {
		return 0, err
	}
	length, err := s.Seek(0, io.SeekEnd)
	_, backErr := s.Seek(position, io.SeekStart)
	return length, cmp.Or(err, backErr)
}

// extend pads a file with zeros to a size, and keeps its position.
func (s *stream) extend(size int64) error {
	length, err := s.length()
	if err != nil || size == length {
		return err
	}
	if size < length {
		return ps.Unsupported("SetLength cannot shorten a file")
	}
	position, err := s.Seek(0, io.SeekCurrent)
	if err == nil {
		_, err = s.Seek(size-1, io.SeekStart)
	}
	if err == nil {
		_, err = s.Write([]byte{0})
	}
	_, backErr := s.Seek(position, io.SeekStart)
	return cmp.Or(err, backErr)
}

// The numbers of FileMode and of FileAccess.
const (
	createNewMode = iota + 1
	createMode
	openMode
	openOrCreateMode
	truncateMode
	appendMode

	readAccess, writeAccess = 1, 2
)

// openStream opens a file. An access of zero is the most that the mode allows.
func openStream(c *ps.Context, name string, mode, access int) (*stream, error) {
	if mode == openMode || mode == truncateMode {
		if _, err := c.Host.Stat(name); err != nil {
			return nil, err
		}
	}
	var how []host.OpenMode // the last one stays open
	switch access = cmp.Or(access, readAccess|writeAccess); {
	case mode == appendMode:
		how, access = append(how, host.ForAppending), writeAccess
	case mode == createNewMode:
		how = append(how, host.ForCreating)
	case mode == createMode || mode == truncateMode:
		how = append(how, host.ForWriting)
	case mode == openMode && access == readAccess:
		how = append(how, host.ForReading)
	}
	if len(how) == 0 || how[0] != host.ForReading && access&readAccess != 0 {
		how = append(how, host.ForUpdating)
	}
	s := &stream{of: fileStreamType, name: name}
	for _, how := range how {
		file, err := c.Host.OpenFile(name, how, nil)
		if err = cmp.Or(err, s.Close()); err != nil {
			return nil, err
		}
		s.reader, s.writer, s.seeker, s.closer, s.closed = file, file, file, file.Close, false
	}
	if access&readAccess == 0 {
		s.reader = nil
	}
	if access&writeAccess == 0 {
		s.writer = nil
	}
	return s, nil
}

// disposable adds Close and Dispose.
func disposable(t *ps.Type) {
	for _, name := range [...]string{"Close()", "Dispose()"} {
		method(t, name, func(_ *ps.Context, self io.Closer, _ arguments) (ps.Value, error) { return ps.Void, self.Close() })
	}
}

func defineStreams() {
	ps.Register(streamType, fileStreamType, memoryStreamType)
	enumeration(systemIO+"FileMode", false, "CreateNew", 1, "Create", "Open", "OpenOrCreate", "Truncate", "Append")
	enumeration(systemIO+"FileAccess", true, "Read", 1, "Write", "ReadWrite")
	enumeration(systemIO+"FileShare", true, "None", "Read", "Write", "ReadWrite", "Delete")
	enumeration(systemIO+"SeekOrigin", false, "Begin", "Current", "End")
	constructor(fileStreamType, "new(string, IO.FileMode, IO.FileAccess?, IO.FileShare?, int?)", func(c *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		return pathOperation(openFile).call(c, a)
	})
	property(fileStreamType, "Name", func(s *stream) string { return s.name })
	method(fileStreamType, "SetLength(long)", func(_ *ps.Context, s *stream, a arguments) (ps.Value, error) {
		return ps.Void, s.extend(argument[int64](a, 0))
	})
	defineStreamMembers(streamType)
	defineMemoryStream(memoryStreamType)
	defineCompression()
}

func openFile(c *ps.Context, name string, a arguments) (ps.Value, error) {
	return openStream(c, name, a.enum(1), a.enum(2))
}

func defineStreamMembers(t *ps.Type) {
	disposable(t)
	property(t, "CanRead", func(s *stream) bool { return s.reader != nil && !s.closed })
	property(t, "CanWrite", func(s *stream) bool { return s.writer != nil && !s.closed })
	property(t, "CanSeek", func(s *stream) bool { return s.seeker != nil && !s.closed })
	t.Property("Length", func(_ *ps.Context, self ps.Value) (ps.Value, error) {
		s, err := receiver[*stream](self, "Length")
		if err != nil {
			return nil, err
		}
		return s.length()
	})
	t.Property("Position", func(c *ps.Context, self ps.Value) (ps.Value, error) {
		return ps.Call(c, self, "Seek", 0, "Current")
	}).Set = func(c *ps.Context, self, v ps.Value) error {
		_, err := ps.Call(c, self, "Seek", v, "Begin")
		return err
	}
	method(t, "Seek(long, IO.SeekOrigin)", func(_ *ps.Context, s *stream, a arguments) (ps.Value, error) {
		return s.Seek(argument[int64](a, 0), min(max(a.enum(1), io.SeekStart), io.SeekEnd))
	})
	method(t, "Read(byte[], int?, int?)", readInto)
	method(t, "ReadByte()", func(_ *ps.Context, s *stream, _ arguments) (ps.Value, error) {
		var one [1]byte
		_, err := io.ReadFull(s, one[:])
		if errors.Is(err, io.EOF) {
			return -1, nil
		}
		return int(one[0]), err
	})
	method(t, "Write(byte[], int?, int?)", func(_ *ps.Context, s *stream, a arguments) (ps.Value, error) {
		data, err := a.byteRange()
		if err == nil {
			_, err = s.Write(data)
		}
		return ps.Void, err
	})
	method(t, "WriteByte(byte)", func(_ *ps.Context, s *stream, a arguments) (ps.Value, error) {
		_, err := s.Write([]byte{argument[byte](a, 0)})
		return ps.Void, err
	})
	method(t, "CopyTo(IO.Stream, int?)", func(_ *ps.Context, s *stream, a arguments) (ps.Value, error) {
		_, err := io.Copy(argument[*stream](a, 0), s)
		return ps.Void, err
	})
	method(t, "Flush()", func(_ *ps.Context, s *stream, _ arguments) (ps.Value, error) {
		if packer, ok := s.writer.(interface{ Flush() error }); ok && !s.closed {
			return ps.Void, packer.Flush()
		}
		return ps.Void, s.check(true, "")
	})
}

func readInto(_ *ps.Context, s *stream, a arguments) (ps.Value, error) {
	items := argument[*ps.Array](a, 0).Own()
	from, to, err := a.span(1, len(items))
	if err != nil {
		return nil, err
	}
	data := make([]byte, to-from)
	n, err := io.ReadFull(s, data)
	for i, b := range data[:n] {
		items[from+i] = b
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return n, err
}
