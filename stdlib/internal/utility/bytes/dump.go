package bytes

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// maxBlock bounds the bytes that one line of a dump stands for.
const maxBlock = 1 << 16

// A dump cuts its inputs, as one stream, into the blocks that lines are made of.
type dump struct {
	out         io.Writer
	size        int
	skip, limit int64
	squeezes    bool // a run of equal blocks is a star
	format      func(line, block []byte, offset int64) []byte

	offset          int64 // of the next block
	block, previous []byte
	line            []byte
	starred         bool
	inputs          int // that could be opened
}

func (d *dump) run(c *utility.Call, names []string) error {
	err := c.EachInput(names, func(_ string, r io.Reader) error {
		d.inputs++
		skipped, err := io.Copy(io.Discard, io.LimitReader(r, d.skip))
		if d.skip, d.offset = d.skip-skipped, d.offset+skipped; err != nil {
			return err
		}
		n, err := io.Copy(d, io.LimitReader(r, d.limit))
		d.limit -= n
		return err
	})
	if err != nil || len(d.block) == 0 {
		return err
	}
	return d.flush()
}

func (d *dump) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		n := min(len(rest), d.size-len(d.block))
		if d.block, rest = append(d.block, rest[:n]...), rest[n:]; len(d.block) == d.size {
			if err := d.flush(); err != nil {
				return 0, err
			}
		}
	}
	return len(p), nil
}

func (d *dump) flush() error {
	repeats := d.squeezes && bytes.Equal(d.block, d.previous)
	if d.line = d.line[:0]; !repeats {
		d.line = d.format(d.line, d.block, d.offset)
	} else if !d.starred {
		d.line = append(d.line, "*\n"...)
	}
	d.offset, d.starred = d.offset+int64(len(d.block)), repeats
	d.block, d.previous = d.previous[:0], d.block
	_, err := d.out.Write(d.line)
	return err
}

// count gives the value of a flag: a number in C's notation, with a multiplier if it likes.
func count(c *utility.Call, flag string, otherwise int64) (int64, error) {
	if !c.Has(flag) {
		return otherwise, nil
	}
	text, unit := c.Value(flag), int64(1)
	if digits := strings.TrimRight(text, "bkKmMGiB"); !strings.HasPrefix(text, "0x") {
		units := map[string]int64{
			"": 1, "b": 512, "K": 1 << 10, "M": 1 << 20, "G": 1 << 30, "KIB": 1 << 10, "MIB": 1 << 20, "GIB": 1 << 30, "KB": 1e3, "MB": 1e6, "GB": 1e9,
		}
		text, unit = digits, cmp.Or(units[text[len(digits):]], units[strings.ToUpper(text[len(digits):])])
	}
	n, err := strconv.ParseInt(text, 0, 64)
	if err != nil || n < 0 || unit == 0 || n > math.MaxInt64/unit {
		return 0, fmt.Errorf("invalid -%s argument '%s'", flag, c.Value(flag))
	}
	return n * unit, nil
}

// word gives the unsigned number at the start of some bytes. Those that are missing count as zero.
func word(b []byte, size int, bigEndian bool) (n uint64) {
	for i, part := range b[:min(size, len(b))] {
		if bigEndian {
			i = size - 1 - i
		}
		n |= uint64(part) << (8 * i)
	}
	return n
}

func signed(n uint64, size int) int64 { return int64(n<<(64-8*size)) >> (64 - 8*size) }

func appendNumber(line []byte, n uint64, base, digits int) []byte {
	var buffer [64]byte
	text := strconv.AppendUint(buffer[:0], n, base)
	return append(appendRepeated(line, '0', digits-len(text)), text...)
}

func appendRepeated(line []byte, b byte, times int) []byte {
	for range times {
		line = append(line, b)
	}
	return line
}

func isVisible(b byte) bool { return ' ' <= b && b <= '~' }

func appendVisible(line, block []byte) []byte {
	for _, b := range block {
		if !isVisible(b) {
			b = '.'
		}
		line = append(line, b)
	}
	return line
}

// appendCharacter writes a byte as itself, as a C escape or in octal.
func appendCharacter(line []byte, b byte) []byte {
	if i := strings.IndexByte("\x00\a\b\t\n\v\f\r", b); i >= 0 {
		return append(line, '\\', "0abtnvfr"[i])
	} else if isVisible(b) {
		return append(line, b)
	}
	return appendNumber(line, uint64(b), 8, 3)
}
