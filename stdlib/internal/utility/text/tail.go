package text

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

func tail() *utility.Utility {
	return &utility.Utility{
		Name: "tail", Effects: effect.ReadLocal, Rewrite: rewriteTail,
		Flags:      extentFlags + " f follow[=] F retry s|sleep-interval=",
		CannotOpen: "cannot open %s for reading", CannotRead: "error reading %s",
		Run: runTail, Touches: utility.ReadsOperands,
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
	return c.EachInput(c.Operands, func(name string, r io.Reader) error {
		titles.announce(name)
		return show(r)
	})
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

// A follower prints what is added to files.
type follower struct {
	c       *utility.Call
	titles  *headings
	names   []string
	files   []*utility.Input // nil for one that is missing
	current int              // whose heading was printed last
}

func follow(c *utility.Call, titles *headings, show func(io.Reader) error) error {
	seconds, err := strconv.ParseFloat(cmp.Or(c.Value("s"), "0.05"), 64)
	if err != nil || seconds < 0 {
		return fmt.Errorf("invalid number of seconds: %s", c.QuoteValue(c.Value("s")))
	}
	mode, err := c.Choose("--follow", cmp.Or(c.Value("follow"), "descriptor"), "descriptor", "name")
	if err != nil {
		return err
	}
	f := &follower{c: c, titles: titles}
	defer f.close()
	retries := c.Has("F", "retry")
	if err := f.start(show, retries); err != nil || len(f.names) == 0 {
		return err
	}
	for err == nil {
		for i := 0; i < len(f.names) && err == nil; i++ {
			if f.files[i] == nil || f.names[i] != "-" && (mode == "name" || c.Has("F")) {
				f.reopen(i)
			}
			err = f.poll(i)
		}
		if err == nil {
			err = cmp.Or(c.Stdout.Flush(), c.Budget.Step(1), c.Host.Sleep(time.Duration(seconds*float64(time.Second))))
		}
	}
	return err
}

func (f *follower) start(show func(io.Reader) error, retries bool) error {
	for _, name := range operandsOrStdin(f.c) {
		in, err := f.c.Open(name)
		if err != nil {
			if f.c.Fail("cannot open %s for reading: %v", f.c.Quote(name), err); retries {
				f.names, f.files = append(f.names, name), append(f.files, nil)
			}
			continue
		}
		f.titles.announce(name)
		if f.current = len(f.names); name != "-" || in.IsRegular() {
			f.names, f.files = append(f.names, name), append(f.files, in)
		}
		if err := show(in); err != nil {
			return fmt.Errorf("error reading %s: %w", f.c.Quote(name), err)
		}
	}
	if len(f.names) == 0 && f.c.Status != 0 {
		return errors.New("no files remaining")
	}
	return nil
}

// reopen turns to the file that has a name now, if that is another.
func (f *follower) reopen(i int) {
	in, err := f.c.Open(f.names[i])
	if err != nil {
		if utility.Ends(err) {
			f.c.Fail("%v", err)
		}
		return
	}
	event := "appeared"
	if old := f.files[i]; old != nil {
		if event = "been replaced"; sameFile(old, in) {
			_ = in.Close()
			return
		}
		_ = old.Close()
	}
	f.c.Warn("%s has %s;  following new file", f.c.Quote(f.names[i]), event)
	f.files[i] = in
}

func (f *follower) poll(i int) error {
	in := f.files[i]
	if in == nil {
		return nil
	}
	if info, err := in.Stat(); err == nil && in.IsRegular() {
		if at, err := in.Seek(0, io.SeekCurrent); err == nil && at > info.Size() {
			f.c.Warn("%s: file truncated", f.c.QuoteIfNeeded(f.names[i]))
			giveBack(in, int(at))
		}
	}
	return eachBlock(in, func(block []byte) error {
		if f.current != i || !f.titles.passed {
			f.titles.announce(f.names[i])
			f.current = i
		}
		return write(f.c.Stdout, block)
	})
}

func (f *follower) close() {
	for _, in := range f.files {
		if in != nil {
			_ = in.Close()
		}
	}
}

func sameFile(a, b *utility.Input) bool {
	first, err := a.Stat()
	if err != nil {
		return false
	}
	second, err := b.Stat()
	return err == nil && vfs.SameFile(first, second)
}
