package hostvfs

import (
	"cmp"
	"errors"
	"io"
	"reflect"

	"github.com/ncruces/go-sqlite3/vfs"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

// A database in WAL mode has a log, and an index of the log that processes share by mapping a file.
// https://sqlite.org/walformat.html describes both, and their locks.

// SharedMemory implements [vfs.FileSharedMemory].
func (d *database) SharedMemory() vfs.SharedMemory { return d.index }

// shareIndex gives a writer the index. The library lets nobody else implement one, and its own would open the
// file by name, behind the host's back. So it is given no name, and the open file is put in its place.
func (d *database) shareIndex() (err error) {
	d.closeIndex()
	if d.indexFile, err = d.OpenSide(indexSuffix, true); err != nil {
		return err
	}
	if index := reflect.Indirect(reflect.ValueOf(d.index)); index.Kind() == reflect.Struct {
		opened := reflect.ValueOf(d.indexFile.Mappable())
		if field := index.FieldByName("File"); field.CanSet() && field.Type() == opened.Type() {
			field.Set(opened)
			return nil
		}
	}
	return diag.New(diag.Unimplemented, "a database in WAL mode cannot be written on this system")
}

// NeedsOwnIndex reports whether a database that has a log, or is about to, cannot share its index, as in a sandbox.
// A writer must then be in exclusive locking mode.
func (v *VFS) NeedsOwnIndex(startsLog bool) bool {
	const versionOffset, walVersion = 18, 2
	for _, d := range v.databases {
		var version [1]byte
		if d.index == nil {
			_, _ = d.DatabaseFile.ReadAt(version[:], versionOffset) // an empty file has none
			return startsLog || version[0] == walVersion
		}
	}
	return false
}

func (d *database) closeIndex() {
	if d.indexFile != nil {
		_ = d.indexFile.Close() // an index can be rebuilt
		d.indexFile = nil
	}
}

// A snapshot lets a reader do without the shared index, which it would have to write to.
//
// In exclusive locking mode SQLite builds an index of its own, and asks for the database to itself. It is enough
// that what it reads stays as it is. Two read locks in the shared index see to that: writers may add to the log,
// but can neither copy it to the database nor start it again. [VFS.Overtaken] covers what they cannot.
type snapshot struct{ logHeader [32]byte }

var firstReadLocks = [...]host.ByteRange{{Start: 123, Length: 1}, {Start: 124, Length: 1}}

func (d *database) takeSnapshot() (err error) {
	if d.closeIndex(); d.HasSide(indexSuffix) {
		if d.indexFile, err = d.OpenSide(indexSuffix, false); err != nil {
			return d.vfs.note(err)
		}
		for _, r := range firstReadLocks {
			if err := d.vfs.hold(d.indexFile, r, host.SharedLock); err != nil {
				d.closeIndex()
				return err
			}
		}
	}
	taken, err := d.look()
	d.snapshot = &taken
	return d.vfs.note(err)
}

func (d *database) look() (s snapshot, err error) {
	if !d.HasSide(walSuffix) {
		return s, nil
	}
	log, err := d.OpenSide(walSuffix, false)
	if err != nil {
		return s, err
	}
	if _, err = log.ReadAt(s.logHeader[:], 0); errors.Is(err, io.EOF) {
		err = nil
	}
	return s, cmp.Or(err, log.Close())
}

// Overtaken reports whether a writer may have changed what was read, so that it has to be read again: one that
// came when there was no index to lock, or that had already decided to start the log again.
func (v *VFS) Overtaken() bool {
	for _, d := range v.databases {
		switch {
		case d.snapshot == nil:
		case d.indexFile == nil:
			if d.HasSide(indexSuffix) {
				return true
			}
		case *d.snapshot != snapshot{}:
			if now, err := d.look(); err != nil || now != *d.snapshot {
				return true
			}
		}
	}
	return false
}
