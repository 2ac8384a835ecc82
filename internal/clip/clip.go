// Package clip keeps the start and the end of output that may be of any length.
package clip

import "fmt"

// A Buffer keeps about Limit bytes: half from the start of what is written, and half from its end.
type Buffer struct {
	Limit int

	head, tail []byte
	size       int64 // of all that was written
}

// Keep adds to the output.
func (b *Buffer) Keep(p []byte) {
	half := b.Limit / 2
	b.size += int64(len(p))
	room := min(len(p), half-len(b.head))
	b.head, b.tail = append(b.head, p[:room]...), append(b.tail, p[room:]...)
	if len(b.tail) > 2*half { // moving it only now keeps the work linear
		b.tail = b.tail[:copy(b.tail, b.tail[len(b.tail)-half:])]
	}
}

// Take empties the buffer. Its text says how much was left out.
func (b *Buffer) Take() string {
	head, tail := b.head, b.tail[max(0, len(b.tail)-b.Limit/2):]
	lost := b.size - int64(len(head)+len(tail))
	b.head, b.tail, b.size = nil, nil, 0
	if lost > 0 {
		return fmt.Sprintf("%s\n[%d bytes left out; redirect the output to a file to keep it all]\n%s", head, lost, tail)
	}
	return string(head) + string(tail)
}
