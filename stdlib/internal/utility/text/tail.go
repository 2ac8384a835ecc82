package text

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func tail() *utility.Utility {
	return &utility.Utility{
		Name: "tail", Effects: effect.ReadLocal, Rewrite: rewriteTail,
		Flags: extentFlags + " f follow[=] F retry s|sleep-interval=",
		Run:   runTail, Touches: utility.ReadsOperands,
		Exact: func(c *utility.Call) bool { return c.HasOnly("n", "c", "q", "v", "z") && hasValidExtent(c) },
	}
}

// rewriteTail reads a first argument such as -5, +5 or -5f, which may be followed by one file.
func rewriteTail(args []string) []string {
	switch {
	case len(args) == 0 || len(args[0]) < 2 || args[0][0] != '-' && args[0][0] != '+':
		return args
	case len(args) == 1, len(args) <= 3 && args[1] == "--":
	case len(args) > 2 || len(args[1]) > 1 && args[1][0] == '-':
		return args
	}
	count, letters := cutDigits(args[0][1:])
	unit, follows := strings.CutSuffix(letters, "f")
	flag := "-"
	if follows {
		flag = "-f"
	}
	switch {
	case count == "":
	case unit == "" || unit == "l":
		args[0] = flag + "n" + args[0][:1] + count
	case unit == "c" || unit == "b":
		args[0] = flag + "c" + args[0][:1] + count + strings.TrimPrefix(unit, "c")
	}
	return args
}

func runTail(c *utility.Call) error {
	e, err := parseExtent(c)
	if err != nil {
		return err
	}
	// GNU's counts from the start once any count has had a plus.
	fromStart := slices.ContainsFunc(c.Flags, func(f utility.Flag) bool {
		return f.Is("n", "c") && strings.HasPrefix(f.Value, "+")
	})
	show := func(r io.Reader) error {
		if fromStart {
			return copyFrom(c, e, r)
		}
		return copyLast(c, e, r)
	}
	titles := newHeadings(c)
	switch {
	case c.Has("f", "follow", "F"):
		return follow(c, titles, show)
	case e.count == 0 && !fromStart:
		return nil
	}
	return titles.showEach(show)
}

func copyFrom(c *utility.Call, e extent, r io.Reader) error {
	e.count = max(e.count-1, 0)
	if skipped := min(e.count, remaining(r)); e.inBytes && skipped > blockSize {
		if _, err := r.(io.Seeker).Seek(skipped, io.SeekCurrent); err != nil {
			return err
		}
		e.count -= skipped
	}
	return eachBlock(r, func(block []byte) error { return write(c.Stdout, block[e.take(block):]) })
}

func copyLast(c *utility.Call, e extent, r io.Reader) error {
	if size := remaining(r); size > blockSize {
		if err := e.seekLast(r.(io.ReadSeeker), size); err != nil {
			return err
		}
		_, err := c.Stdout.ReadFrom(r)
		return err
	}
	held, err := e.holdBack(c, io.Discard, r)
	if err != nil {
		return err
	}
	return write(c.Stdout, held)
}

// seekLast moves to the last lines or bytes of the size bytes that are left in a file.
func (e extent) seekLast(f io.ReadSeeker, size int64) error {
	if e.inBytes || e.count == 0 {
		_, err := f.Seek(max(size-e.count, 0), io.SeekCurrent)
		return err
	}
	first, err := f.Seek(0, io.SeekCurrent)
	if err != nil {
		return err
	}
	buffer := make([]byte, blockSize)
	at := first + size - 1 // the last byte ends a line, whatever it is
	for at > first && e.count > 0 {
		block := buffer[:min(at-first, blockSize)]
		if at, err = f.Seek(at-int64(len(block)), io.SeekStart); err != nil {
			return err
		}
		if _, err := io.ReadFull(f, block); err != nil {
			return err
		}
		for i := bytes.LastIndexByte(block, e.end); i >= 0; i = bytes.LastIndexByte(block[:i], e.end) {
			if e.count--; e.count == 0 {
				at += int64(i) + 1
				break
			}
		}
	}
	_, err = f.Seek(at, io.SeekStart)
	return err
}
