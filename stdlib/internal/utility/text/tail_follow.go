package text

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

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
		in := f.titles.open(name)
		if in == nil {
			if retries {
				f.names, f.files = append(f.names, name), append(f.files, nil)
			}
			continue
		}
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
