package dotnet

import (
	"io"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

// A memory holds the bytes of a MemoryStream.
type memory struct {
	budget   *host.Budget
	data     []byte
	position int
}

// MemoryStream makes one that starts with data, and keeps the slice.
func MemoryStream(c *ps.Context, data []byte) ps.Value {
	m := &memory{budget: c.Budget, data: data}
	return &stream{of: memoryStreamType, reader: m, writer: m, seeker: m}
}

func (m *memory) Read(p []byte) (int, error) {
	if m.position >= len(m.data) {
		return 0, io.EOF
	}
	n := copy(p, m.data[m.position:])
	m.position += n
	return n, nil
}

func (m *memory) Write(p []byte) (int, error) {
	if err := m.resize(max(m.position+len(p), len(m.data))); err != nil {
		return 0, err
	}
	m.position += copy(m.data[m.position:], p)
	return len(p), nil
}

func (m *memory) resize(size int) error {
	if size > cap(m.data) {
		if err := m.budget.Reserve(2 * size); err != nil {
			return err
		}
	}
	kept := min(size, len(m.data))
	m.data = append(m.data[:kept], make([]byte, size-kept)...)
	return nil
}

func (m *memory) Seek(offset int64, whence int) (int64, error) {
	position := offset + int64([...]int{0, m.position, len(m.data)}[whence])
	if position < 0 || position > 1<<31 {
		return 0, ps.Fail(ioException, "An attempt was made to move the position outside the stream.")
	}
	m.position = int(position)
	return position, nil
}

func defineMemoryStream(t *ps.Type) {
	constructor(t, "new(object?)", func(c *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
		if _, isCapacity := a[0].(int); isCapacity || !a.has(0) {
			return MemoryStream(c, nil), nil
		}
		data, err := BytesOf(c, a[0])
		return MemoryStream(c, data), err
	})
	method(t, "ToArray()", func(c *ps.Context, s *stream, _ arguments) (ps.Value, error) {
		return newBytes(c, s.seeker.(*memory).data)
	})
	method(t, "SetLength(int)", func(_ *ps.Context, s *stream, a arguments) (ps.Value, error) {
		if a.int(0) < 0 {
			return nil, negative("value", a.int(0))
		}
		m := s.seeker.(*memory)
		m.position = min(m.position, a.int(0))
		return ps.Void, m.resize(a.int(0))
	})
	method(t, "WriteTo(IO.Stream)", func(_ *ps.Context, s *stream, a arguments) (ps.Value, error) {
		_, err := argument[*stream](a, 0).Write(s.seeker.(*memory).data)
		return ps.Void, err
	})
}
