package audit

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/filelock"
)

// Verify checks a log against its key and its head, and counts the entries before the first fault.
// A fault is E_BAD_VALUE, with the details "problem" (edited, removed, reordered, inserted, cut or head) and "entry".
func Verify(f Files) (entries int64, err error) {
	if isAbsent(f) {
		return 0, diag.New(diag.NotFound, "there is no audit log at %s", f.Log)
	}
	return walk(f, func(Entry) error { return nil })
}

// Read calls each on the entries that the key sealed, in the order of the file, and stops if each fails.
// It reads on past damage, and then returns what Verify would. A log that was never written has no entries.
func Read(f Files, each func(Entry) error) error {
	if isAbsent(f) {
		return nil
	}
	_, err := walk(f, each)
	return err
}

func isAbsent(f Files) bool {
	_, logErr := os.Stat(f.Log)
	_, headErr := os.Stat(f.Head)
	return errors.Is(logErr, fs.ErrNotExist) && errors.Is(headErr, fs.ErrNotExist)
}

func walk(f Files, each func(Entry) error) (entries int64, err error) {
	sealer, err := loadKey(f.Key, false)
	if err != nil {
		return 0, err
	}
	s, err := takeSnapshot(f, sealer)
	if err != nil {
		return 0, err
	}
	c := chain{anchor: s.head, last: noSeal}
	if s.log == nil {
		return 0, c.finish(f)
	}
	defer s.log.Close()
	scanner := lines(s.log, 0, s.size)
	for scanner.Scan() {
		r, seal, ok := sealer.decode(scanner.Bytes())
		if !ok {
			c.addUnsealed(scanner.Bytes())
			continue
		}
		if r.Version > version {
			return c.entries, laterVersion(f.Log, r.Version)
		}
		c.add(r, seal)
		if err := each(r.Entry); err != nil {
			return c.entries, err
		}
	}
	if err := scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
		c.addUnsealed(nil)
	} else if err != nil {
		return c.entries, ioError(err)
	}
	return c.entries, c.finish(f)
}

// A snapshot is a head and a length of log that belong together, though writers carry on. What is missing is nil.
type snapshot struct {
	head *head
	log  *os.File
	size int64
}

func takeSnapshot(f Files, sealer *sealer) (s snapshot, err error) {
	switch file, _, err := openRegular(f.Head, os.O_RDONLY); {
	case err == nil:
		defer file.Close()
		if err := filelock.Lock(file); err != nil {
			return s, ioError(err)
		}
		defer filelock.Unlock(file)
		if s.head, err = sealer.readHead(file); err != nil {
			return s, err
		}
	case !errors.Is(err, fs.ErrNotExist):
		return s, ioError(err)
	}
	switch file, info, err := openRegular(f.Log, os.O_RDONLY); {
	case err == nil:
		s.log, s.size = file, info.Size()
	case !errors.Is(err, fs.ErrNotExist):
		return s, ioError(err)
	}
	return s, nil
}

// A chain follows lines up to the first that is wrong. Later lines only tell what kind of fault that was.
type chain struct {
	anchor  *head
	entries int64  // that were right
	last    string // the seal of the last of those
	problem string // with the next; "" for none
	story   string // the problem, in words
}

func (c *chain) fail(problem, format string, args ...any) {
	c.problem, c.story = problem, fmt.Sprintf(format, args...)
}

func (c *chain) failInserted() {
	c.fail("inserted", "line %d was inserted", c.entries+1)
}

func (c *chain) add(r record, seal string) {
	next, follows := c.entries+1, r.Prev == c.last
	switch {
	case c.problem == "removed" && follows:
		c.fail("reordered", "entry %d is out of order", next)
	case c.problem != "":
		if follows && c.problem == "edited" {
			c.failInserted()
		}
	case r.Seq > next:
		c.fail("removed", "%s removed", were(next, r.Seq-1))
	case r.Seq < next:
		c.fail("inserted", "line %d was inserted, or starts a new chain: it holds entry %d", next, r.Seq)
	case !follows, c.anchor != nil && c.anchor.Seq == next && c.anchor.Last != seal:
		c.fail("edited", "entry %d belongs to another log", next)
	default:
		c.entries, c.last = next, seal
	}
}

func (c *chain) addUnsealed(line []byte) {
	switch {
	case c.problem != "":
	case c.anchor != nil && c.entries >= c.anchor.Seq:
		c.failInserted()
	case bytes.HasSuffix(line, []byte("\r")) || bytes.HasPrefix(line, []byte("\ufeff")):
		c.fail("edited", "entry %d was edited: it was saved with CRLF or a byte order mark", c.entries+1)
	default:
		c.fail("edited", "entry %d was edited", c.entries+1)
	}
}

// finish holds the chain to its anchor, and reports the fault if there is one.
func (c *chain) finish(f Files) error {
	switch {
	case c.problem != "":
	case c.anchor == nil && c.entries > 0, c.anchor != nil && c.anchor.Seq == 0 && c.anchor.Size > 0:
		c.fail("head", "its head, %s, was lost, so entries after %d may have been cut off", f.Head, c.entries)
	case c.anchor != nil && c.entries < c.anchor.Seq:
		c.fail("cut", "%s cut off its end", were(c.entries+1, c.anchor.Seq))
	default:
		return nil
	}
	return diag.New(diag.BadValue, "the audit log %s does not verify: %s", f.Log, c.story).
		With("problem", c.problem).With("entry", int(c.entries+1))
}

func were(first, last int64) string {
	if first == last {
		return fmt.Sprintf("entry %d was", first)
	}
	return fmt.Sprintf("entries %d to %d were", first, last)
}
