package dotnet

import (
	"cmp"
	"compress/flate"
	"compress/gzip"
	"errors"
	"io"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/stdlib/internal/ps"
)

const compression = systemIO + "Compression."

// damaged gives .NET's exception for a failure to unpack. The host's own failures pass.
func damaged(err error) error {
	if _, isCoded := errors.AsType[*diag.Error](err); isCoded || err == nil || errors.Is(err, io.EOF) {
		return err
	}
	return ps.Fail(systemIO+"InvalidDataException", "The compressed data is damaged: %v.", err)
}

// An unpacker reads nothing, not even a header, until it is read itself.
type unpacker struct {
	open   func() (io.Reader, error)
	reader io.Reader
}

func (u *unpacker) Read(p []byte) (int, error) {
	if u.reader == nil {
		reader, err := u.open()
		if err != nil {
			return 0, damaged(err)
		}
		u.reader = reader
	}
	n, err := u.reader.Read(p)
	return n, damaged(err)
}

func defineCompression() {
	mode := enumeration(compression+"CompressionMode", false, "Decompress", "Compress")
	level := enumeration(compression+"CompressionLevel", false, "Optimal", "Fastest", "NoCompression", "SmallestSize")
	for _, name := range [...]string{"GZipStream", "DeflateStream"} {
		t := &ps.Type{Name: compression + name, Base: streamType}
		ps.Register(t)
		constructor(t, "new(IO.Stream, object, bool?)", func(c *ps.Context, _ *ps.Type, a arguments) (ps.Value, error) {
			how, err := ps.Convert(c, a[1], mode)
			if ps.TypeOf(a[1]) == level {
				how, err = a[1], nil
			}
			if err != nil {
				return nil, err
			}
			inner, s, finish := argument[*stream](a, 0), &stream{of: t}, func() error { return nil }
			switch unpacks := how == (ps.Enum{Of: mode}); {
			case unpacks && name == "GZipStream":
				s.reader = &unpacker{open: func() (io.Reader, error) { return gzip.NewReader(inner) }}
			case unpacks:
				s.reader = &unpacker{open: func() (io.Reader, error) { return flate.NewReader(inner), nil }}
			case name == "GZipStream":
				packer := gzip.NewWriter(inner)
				s.writer, finish = packer, packer.Close
			default:
				packer, _ := flate.NewWriter(inner, flate.DefaultCompression) // only a bad level fails
				s.writer, finish = packer, packer.Close
			}
			if s.closer = finish; !a.bool(2) {
				s.closer = func() error { return cmp.Or(finish(), inner.Close()) }
			}
			return s, nil
		})
	}
}
