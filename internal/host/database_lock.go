package host

import (
	"maps"
	"os"
	"sync"
)

// A LockKind is how a range of bytes is held.
type LockKind int

// The kinds.
const (
	Unlocked LockKind = iota
	SharedLock
	ExclusiveLock
)

// A ByteRange is a part of a file to lock. It may lie past the end.
type ByteRange struct{ Start, Length int64 }

// TryLock changes how a range is held, and reports false if another open file, in any process, stands in the way.
// A refusal may cost the lock that was held on the range before.
func (f *DatabaseFile) TryLock(r ByteRange, kind LockKind) (bool, error) {
	file := f.Mappable()
	if mounted, ok := f.file.(interface{ ForLocking() *os.File }); ok {
		file = mounted.ForLocking()
	}
	if file == nil {
		return f.handle.host.locks.try(lock{f, r}, kind), nil
	}
	ok, err := lockRange(file, r, kind)
	return ok, f.explain("lock", err)
}

// A lockTable has the locks on the files that only a session can reach.
type lockTable struct {
	mu   sync.Mutex
	held map[lock]LockKind
}

type lock struct {
	file *DatabaseFile
	ByteRange
}

func (t *lockTable) try(wanted lock, kind LockKind) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if kind == Unlocked {
		delete(t.held, wanted)
		return true
	}
	for other, otherKind := range t.held {
		overlaps := other.Start < wanted.Start+wanted.Length && wanted.Start < other.Start+other.Length
		if overlaps && other.file != wanted.file && other.file.path.abs == wanted.file.path.abs && max(kind, otherKind) == ExclusiveLock {
			return false
		}
	}
	if t.held == nil {
		t.held = map[lock]LockKind{}
	}
	t.held[wanted] = kind
	return true
}

func (t *lockTable) release(f *DatabaseFile) {
	t.mu.Lock()
	defer t.mu.Unlock()
	maps.DeleteFunc(t.held, func(l lock, _ LockKind) bool { return l.file == f })
}
