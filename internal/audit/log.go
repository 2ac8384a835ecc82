package audit

import (
	"errors"
	"os"
	"sync"
	"time"

	"github.com/ish-lang/ish/internal/filelock"
)

// A Log is open for appending. Any number of goroutines and processes may append to the same files.
type Log struct {
	mu        sync.Mutex
	sealer    *sealer
	log, head heldFile // the lock is on the head, where nothing that is being audited can hold it
	closed    bool
}

// Open opens a log, and creates it and its head, for their owner alone, if they are not there.
func Open(f Files, createKey bool) (*Log, error) {
	sealer, err := loadKey(f.Key, createKey)
	if err != nil {
		return nil, err
	}
	l := &Log{sealer: sealer, log: heldFile{path: f.Log}, head: heldFile{path: f.Head}}
	if err := l.atEnd(func(head) error { return nil }); err != nil {
		_ = l.Close() // the first failure says more
		return nil, err
	}
	return l, nil
}

// Append adds e, with the next Seq and the present Time. It does not wait for the disk.
func (l *Log) Append(e Entry) error {
	return l.atEnd(func(end head) error {
		e.Seq, e.Time = end.Seq+1, time.Now().UTC()
		line, seal, err := l.sealer.encode(e, end.Last)
		if err != nil {
			return err
		}
		if _, err := l.log.WriteAt(line, end.Size); err != nil {
			return ioError(err)
		}
		return l.sealer.writeHead(l.head.File, head{Seq: e.Seq, Size: end.Size + int64(len(line)), Last: seal})
	})
}

// Close closes the files.
func (l *Log) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return nil
	}
	l.closed = true
	return ioError(errors.Join(l.log.close(), l.head.close()))
}

// atEnd calls do, with all other writers shut out, on the place where the next entry goes.
func (l *Log) atEnd(do func(end head) error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return ioError(os.ErrClosed)
	}
	if _, err := l.head.refresh(); err != nil {
		return ioError(err)
	}
	if err := filelock.Lock(l.head.File); err != nil {
		return ioError(err)
	}
	defer filelock.Unlock(l.head.File)
	size, err := l.log.refresh()
	if err != nil {
		return ioError(err)
	}
	end, err := l.sealer.readHead(l.head.File)
	switch {
	case err != nil:
		return err
	case end == nil:
		// Entries that are already here may have been cut short, so the new head does not vouch for them.
		end = &head{Size: size, Last: noSeal}
		if err := l.sealer.writeHead(l.head.File, *end); err != nil {
			return err
		}
	case end.Size != size:
		if err := l.catchUp(end, size); err != nil {
			return ioError(err)
		}
	}
	return do(*end)
}

// catchUp moves end to the end of a log that is not as the head left it. What a crash leaves
// is mended: whole entries count, and half a line goes. Other damage stays for Verify to find.
func (l *Log) catchUp(end *head, size int64) error {
	if end.Size == 0 || endsWith(l.log, end.Size, trailer(end.Last)+"\n") {
		if l.adopt(end, size) {
			return l.log.Truncate(end.Size)
		}
	}
	end.Size = size
	if size == 0 || endsWith(l.log, size, "\n") {
		return nil
	}
	end.Size++
	_, err := l.log.WriteAt([]byte{'\n'}, size)
	return err
}

// adopt moves end past the entries that follow it, and reports whether those were all the finished lines.
func (l *Log) adopt(end *head, size int64) bool {
	scanner := lines(l.log, end.Size, size)
	for scanner.Scan() {
		r, seal, ok := l.sealer.decode(scanner.Bytes())
		if !ok || r.Prev != end.Last {
			return false
		}
		*end = head{Seq: r.Seq, Size: end.Size + int64(len(scanner.Bytes())) + 1, Last: seal}
	}
	return scanner.Err() == nil
}
