package text

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const extentFlags = "n|lines= c|bytes= q|quiet|silent v|verbose z|zero-terminated"

func head() *utility.Utility {
	return &utility.Utility{
		Name: "head", Effects: effect.ReadLocal, Flags: extentFlags, Rewrite: rewriteHead,
		Run: runHead, Exact: hasValidExtent, Touches: utility.ReadsOperands,
	}
}

// rewriteHead reads a first argument such as -5 or -5c.
func rewriteHead(args []string) []string {
	if len(args) == 0 || !strings.HasPrefix(args[0], "-") {
		return args
	}
	count, letters := cutDigits(args[0][1:])
	switch {
	case count == "":
	case letters == "" || letters == "l":
		args[0] = "-n" + count
	case letters == "c" || letters == "b" || letters == "k" || letters == "m":
		args[0] = "-c" + count + strings.TrimPrefix(letters, "c")
	case strings.Trim(letters, "qvz") == "":
		args[0] = "-" + letters + "n" + count
	}
	return args
}

// An extent is a number of lines or of bytes.
type extent struct {
	count   int64
	inBytes bool
	sign    byte // as it was written, or 0
	end     byte
}

func parseExtent(c *utility.Call) (extent, error) {
	e := extent{count: 10, end: lineEnd(c)}
	for _, f := range c.Flags {
		if !f.Is("n", "c") {
			continue
		}
		text, unit := f.Value, "lines"
		if e.inBytes, e.sign = f.Is("c"), 0; e.inBytes {
			unit = "bytes"
		}
		if strings.HasPrefix(text, "-") || strings.HasPrefix(text, "+") {
			e.sign, text = text[0], strings.TrimPrefix(text, "-")
		}
		var err error
		if e.count, err = c.Size(text); err != nil {
			return e, fmt.Errorf("invalid number of %s: %w", unit, err)
		}
	}
	return e, nil
}

func hasValidExtent(c *utility.Call) bool {
	_, err := parseExtent(c)
	return err == nil
}

// take counts off the start of a block, and gives its size.
func (e *extent) take(block []byte) (size int) {
	if e.inBytes {
		size = int(min(e.count, int64(len(block))))
		e.count -= int64(size)
		return size
	}
	for ; e.count > 0; e.count-- {
		i := bytes.IndexByte(block[size:], e.end)
		if i < 0 {
			return len(block)
		}
		size += i + 1
	}
	return size
}

// startOfLast gives where the last of a text's lines or bytes begin.
func (e extent) startOfLast(text []byte) int {
	if e.inBytes {
		return int(max(int64(len(text))-e.count, 0))
	}
	start := len(text)
	for n := e.count; n > 0 && start > 0; n-- {
		start = bytes.LastIndexByte(text[:start-1], e.end) + 1
	}
	return start
}

// holdBack copies a stream to w, all but its last lines or bytes, which it returns.
func (e extent) holdBack(c *utility.Call, w io.Writer, r io.Reader) (held []byte, err error) {
	kept := 0
	release := func() error {
		start := e.startOfLast(held)
		err := write(w, held[:start])
		kept = copy(held, held[start:])
		held = held[:kept]
		return err
	}
	err = eachBlock(r, func(block []byte) error {
		if held, err = grow(c, held, len(block)); err != nil {
			return err
		}
		if held = append(held, block...); len(held) < 2*kept { // so that a byte is looked at only a few times
			return nil
		}
		return release()
	})
	if err == nil {
		err = release()
	}
	return held, err
}

// headings announce each file, where there are several.
type headings struct {
	c          *utility.Call
	on, passed bool
}

func newHeadings(c *utility.Call) *headings {
	choice := c.Last("q", "v")
	return &headings{c: c, on: choice == "v" || choice == "" && len(c.Operands) > 1}
}

func (h *headings) announce(name string) {
	if !h.on {
		return
	}
	if name == "-" {
		name = "standard input"
	}
	if h.passed {
		h.c.Printf("\n")
	}
	h.c.Printf("==> %s <==\n", name)
	h.passed = true
}

// open opens a file and announces it, or reports why not and gives nil.
func (h *headings) open(name string) *utility.Input {
	switch in, err := h.c.Open(name); {
	case err == nil:
		h.announce(name)
		return in
	case errors.Is(err, host.EISDIR): // which the system would only tell a reader
		h.announce(name)
		h.c.Fail("error reading %s: %v", h.c.Quote(name), err)
	default:
		h.c.Fail("cannot open %s for reading: %v", h.c.Quote(name), err)
	}
	return nil
}

// showEach prints a part of each operand, under its heading.
func (h *headings) showEach(show func(io.Reader) error) error {
	for _, name := range operandsOrStdin(h.c) {
		if in := h.open(name); in != nil {
			err := show(in)
			_ = in.Close() // it was only read
			if failure := h.c.Stdout.Flush(); failure != nil {
				return failure
			} else if err != nil {
				h.c.Fail("error reading %s: %v", h.c.Quote(name), err)
			}
		}
	}
	return nil
}

func runHead(c *utility.Call) error {
	e, err := parseExtent(c)
	if err != nil {
		return err
	}
	return newHeadings(c).showEach(func(r io.Reader) error {
		if e.sign != '-' {
			return copyFirst(c, e, r)
		}
		held, err := e.holdBack(c, c.Stdout, r)
		giveBack(r, len(held))
		return err
	})
}

func copyFirst(c *utility.Call, e extent, r io.Reader) error {
	if e.count == 0 {
		return nil
	}
	if e.inBytes { // no more is taken from a pipe than is wanted
		_, err := c.Stdout.ReadFrom(io.LimitReader(r, e.count))
		return err
	}
	const readAhead = 8 << 10 // as GNU's does, which leaves the rest of a pipe for `(head; tail)`
	return eachBlockOf(readAhead, r, func(block []byte) error {
		size := e.take(block)
		if err := write(c.Stdout, block[:size]); err != nil || e.count > 0 {
			return err
		}
		giveBack(r, len(block)-size)
		return io.EOF
	})
}

// giveBack leaves the last bytes that were read for the next reader.
func giveBack(r io.Reader, n int) {
	if in, ok := r.(*utility.Input); ok && n > 0 && in.IsRegular() {
		_, _ = in.Seek(int64(-n), io.SeekCurrent) // a pipe loses them too
	}
}
