package value

import (
	"math"
	"strings"
	"sync/atomic"
	"unsafe"
)

// A Buffer builds a string, and asks its Meter each time that it grows.
type Buffer struct {
	Meter Meter
	text  strings.Builder
}

// Write implements [io.Writer].
func (b *Buffer) Write(p []byte) (int, error) {
	if err := b.Grow(len(p)); err != nil {
		return 0, err
	}
	return b.text.Write(p)
}

// WriteString implements [io.StringWriter].
func (b *Buffer) WriteString(s string) (int, error) {
	if err := b.Grow(len(s)); err != nil {
		return 0, err
	}
	return b.text.WriteString(s)
}

// Grow makes room for n more bytes.
func (b *Buffer) Grow(n int) error {
	if n > b.text.Cap()-b.text.Len() {
		if err := b.Meter.Reserve(2*b.text.Cap() + n); err != nil {
			return err
		}
		b.text.Grow(n)
	}
	return nil
}

// Len is the number of bytes written.
func (b *Buffer) Len() int { return b.text.Len() }

func (b *Buffer) String() string { return b.text.String() }

// A joinBuffer is followed in memory by the bytes of a growable String. Bytes are only
// ever added, so every String that is a prefix of them stays valid.
type joinBuffer struct {
	used     atomic.Int64
	capacity int64
}

const (
	joinBufferSize    = int(unsafe.Sizeof(joinBuffer{}))
	minGrowableLength = 128
)

// Join returns the String v followed by more. Joining again and again to the
// latest result takes amortised time in the length of more alone.
func (v Value) Join(more string, meter Meter) (Value, error) {
	text := v.Str()
	total := len(text) + len(more)
	if total < minGrowableLength {
		return String(text + more), nil
	}
	capacity := total
	if v.word&growable != 0 {
		buffer := (*joinBuffer)(unsafe.Add(v.ptr, -joinBufferSize))
		if int64(total) <= buffer.capacity && buffer.used.CompareAndSwap(int64(len(text)), int64(total)) {
			copy(unsafe.Slice((*byte)(v.ptr), total)[len(text):], more)
			v.word += uint64(len(more))
			return v, nil
		}
		capacity += len(text) / 2
	}
	if err := meter.Reserve(capacity); err != nil {
		return Null(), err
	}
	words := make([]int64, (joinBufferSize+capacity+7)/8) // words, so that used is aligned
	buffer := (*joinBuffer)(unsafe.Pointer(&words[0]))
	buffer.used.Store(int64(total))
	buffer.capacity = int64(capacity)
	bytes := unsafe.Slice((*byte)(unsafe.Add(unsafe.Pointer(buffer), joinBufferSize)), total)
	copy(bytes[copy(bytes, text):], more)
	joined := String(unsafe.String(&bytes[0], total))
	joined.word |= growable
	return joined, nil
}

// Product multiplies two sizes that are not negative, and gives math.MaxInt rather than overflow.
func Product(a, b int64) int {
	if a != 0 && b > math.MaxInt/a {
		return math.MaxInt
	}
	return int(a * b)
}
