package hostvfs

import (
	"cmp"
	"errors"
	"io"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"

	"github.com/ish-lang/ish/internal/host"
)

// unshared has the methods of a file that is never locked.
type unshared struct{}

func (unshared) Lock(vfs.LockLevel) error         { return nil }
func (unshared) Unlock(vfs.LockLevel) error       { return nil }
func (unshared) CheckReservedLock() (bool, error) { return false, nil }
func (unshared) SectorSize() int                  { return 4096 }

func (unshared) DeviceCharacteristics() vfs.DeviceCharacteristic {
	return vfs.IOCAP_POWERSAFE_OVERWRITE | vfs.IOCAP_SUBPAGE_READ
}

// An emptyFile stands for a log that a reader may not create.
type emptyFile struct{ unshared }

func (emptyFile) ReadAt([]byte, int64) (int, error)  { return 0, io.EOF }
func (emptyFile) WriteAt([]byte, int64) (int, error) { return 0, sqlite3.READONLY }
func (emptyFile) Truncate(int64) error               { return sqlite3.READONLY }
func (emptyFile) Sync(vfs.SyncFlag) error            { return nil }
func (emptyFile) Size() (int64, error)               { return 0, nil }
func (emptyFile) Close() error                       { return nil }

// A file is a journal or a log.
type file struct {
	*host.DatabaseFile
	unshared
	vfs   *VFS
	isNew bool // its name may not be on the disk yet
}

func (f *file) ReadAt(p []byte, offset int64) (int, error) {
	n, err := f.DatabaseFile.ReadAt(p, offset)
	if errors.Is(err, io.EOF) {
		return n, io.EOF
	}
	return n, f.vfs.note(err)
}

func (f *file) WriteAt(p []byte, offset int64) (int, error) {
	n, err := f.DatabaseFile.WriteAt(p, offset)
	return n, f.vfs.note(err)
}

func (f *file) Sync(vfs.SyncFlag) error {
	err := f.DatabaseFile.Sync()
	if f.isNew {
		f.isNew = false
		f.SyncFolder()
	}
	return f.vfs.note(err)
}

// A database is the file that is locked, on the bytes that every build of SQLite agrees on.
type database struct {
	file
	full     string
	writable bool
	level    vfs.LockLevel

	index     vfs.SharedMemory   // of a writer
	indexFile *host.DatabaseFile // once there is a log
	snapshot  *snapshot          // of a reader, once there is a log
}

var (
	pendingByte  = host.ByteRange{Start: 1 << 30, Length: 1}
	reservedByte = host.ByteRange{Start: 1<<30 + 1, Length: 1}
	sharedBytes  = host.ByteRange{Start: 1<<30 + 2, Length: 510}
)

// hold takes or releases a lock.
func (v *VFS) hold(f *host.DatabaseFile, r host.ByteRange, kind host.LockKind) error {
	ok, err := f.TryLock(r, kind)
	if !ok && err == nil {
		return sqlite3.BUSY
	}
	return v.note(err)
}

func (d *database) hold(r host.ByteRange, kind host.LockKind) error {
	return d.vfs.hold(d.DatabaseFile, r, kind)
}

func (d *database) Lock(level vfs.LockLevel) (err error) {
	switch {
	case level <= d.level:
		return nil
	case level == vfs.LOCK_SHARED:
		if err = d.hold(pendingByte, host.SharedLock); err == nil {
			err = cmp.Or(d.hold(sharedBytes, host.SharedLock), d.hold(pendingByte, host.Unlocked))
		}
	case !d.writable && level == vfs.LOCK_EXCLUSIVE:
		return d.takeSnapshot()
	case !d.writable:
		return sqlite3.READONLY
	case level == vfs.LOCK_RESERVED:
		err = d.hold(reservedByte, host.ExclusiveLock)
	default:
		err = d.lockExclusive()
	}
	if err == nil {
		d.level = level
	}
	return err
}

func (d *database) lockExclusive() error {
	if d.level < vfs.LOCK_PENDING {
		if err := d.hold(pendingByte, host.ExclusiveLock); err != nil {
			return err
		}
	}
	err := d.hold(sharedBytes, host.ExclusiveLock)
	if err == nil {
		return nil
	}
	if d.level == vfs.LOCK_SHARED {
		return cmp.Or(d.hold(sharedBytes, host.SharedLock), d.hold(pendingByte, host.Unlocked), err)
	}
	d.level = vfs.LOCK_PENDING // a writer keeps new readers out while it waits for the old
	return cmp.Or(d.hold(sharedBytes, host.SharedLock), err)
}

func (d *database) Unlock(level vfs.LockLevel) error {
	if level >= d.level {
		return nil
	}
	kept := host.Unlocked
	if d.level = level; level == vfs.LOCK_SHARED {
		kept = host.SharedLock
	}
	return cmp.Or(d.hold(sharedBytes, kept), d.hold(reservedByte, host.Unlocked), d.hold(pendingByte, host.Unlocked))
}

func (d *database) CheckReservedLock() (bool, error) {
	if d.level >= vfs.LOCK_RESERVED {
		return true, nil
	}
	if free, err := d.TryLock(reservedByte, host.SharedLock); !free {
		return true, d.vfs.note(err)
	}
	return false, d.hold(reservedByte, host.Unlocked)
}

func (d *database) Close() error {
	delete(d.vfs.databases, d.full)
	if d.index != nil {
		_ = d.index.Close() // an index can be rebuilt
	}
	d.closeIndex()
	return d.file.Close()
}
