// Package textio is the one place where builtins turn bytes into text and text into lines.
package textio

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/ish-lang/ish/internal/value"
)

const bufferSize = 64 << 10

// Decode drops a byte order mark, and turns the UTF-16 that one announces into UTF-8.
// Other bytes pass unchanged.
func Decode(r io.Reader) io.Reader { return Encoding{}.Decode(r) }

// EachLine calls yield with each line of r, less its LF or CRLF, as soon as the line has
// arrived. A last line needs no line end. The bytes are valid only during the call.
func EachLine(r io.Reader, meter value.Meter, yield func(line []byte) error) error {
	return eachLine(r, meter, yield, yield)
}

// EachSavedLine is like [EachLine], but in a text with no LF at all, as old Macs saved it, CR ends a line.
func EachSavedLine(r io.Reader, meter value.Meter, yield func(line []byte) error) error {
	return eachLine(r, meter, yield, func(text []byte) error {
		for line := range bytes.SplitSeq(bytes.TrimSuffix(text, []byte("\r")), []byte("\r")) {
			if err := yield(line); err != nil {
				return err
			}
		}
		return nil
	})
}

// eachLine hands a text that has no LF to whole.
func eachLine(r io.Reader, meter value.Meter, yield, whole func([]byte) error) error {
	last := whole
	reader := bufio.NewReaderSize(r, bufferSize)
	var long []byte // the start of a line that is longer than the buffer
	for {
		line, readErr := reader.ReadSlice('\n')
		full := errors.Is(readErr, bufio.ErrBufferFull)
		if full || len(long) > 0 {
			if len(long)+len(line) > cap(long) {
				if err := meter.Reserve(2 * (len(long) + len(line))); err != nil {
					return err
				}
			}
			if long = append(long, line...); full {
				continue
			}
			line, long = long, long[:0]
		}
		switch {
		case readErr == nil:
			if line = line[:len(line)-1]; len(line) > 0 && line[len(line)-1] == '\r' {
				line = line[:len(line)-1]
			}
			if err := yield(line); err != nil {
				return err
			}
			last = yield
		case !errors.Is(readErr, io.EOF):
			return readErr
		case len(line) > 0:
			return last(line)
		default:
			return nil
		}
	}
}
