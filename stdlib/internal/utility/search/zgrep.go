package search

import (
	"bufio"
	"compress/gzip"
	"io"
)

// unpacked gives what zgrep searches: the content of a gzip stream, and anything else as it is.
func unpacked(in io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(in)
	if start, _ := buffered.Peek(2); string(start) != "\x1f\x8b" { // a failure comes again with the next read
		return buffered, nil
	}
	return gzip.NewReader(buffered)
}
