// Package hostvfs is a file system for SQLite whose every file is opened by a [host.Handle].
package hostvfs

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/ncruces/go-sqlite3"
	"github.com/ncruces/go-sqlite3/vfs"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
)

// A VFS serves one connection.
type VFS struct {
	host     *host.Handle
	name     string
	mayWrite func(name string) bool

	written   map[string]string    // names as they were given, by full path
	databases map[string]*database // those that are open, by full path
	refusal   error
}

// New registers a VFS, which opens a database to be read only unless mayWrite approves its name. Close it.
func New(h *host.Handle, mayWrite func(name string) bool) *VFS {
	v := &VFS{
		host: h, name: "ish" + strconv.FormatInt(made.Add(1), 10), mayWrite: mayWrite,
		written: map[string]string{}, databases: map[string]*database{},
	}
	vfs.Register(v.name, v)
	return v
}

var made atomic.Int64

// Close follows the close of the connection.
func (v *VFS) Close() { vfs.Unregister(v.name) }

// URI names a file of this VFS.
func (v *VFS) URI(name string) string { return "file:" + url.PathEscape(name) + "?vfs=" + v.name }

// Err gives the first failure of the host, which says more than SQLite's report of it.
func (v *VFS) Err() error { return v.refusal }

func (v *VFS) note(err error) error {
	v.refusal = cmp.Or(v.refusal, err)
	return err
}

// FullPathname implements [vfs.VFS].
func (v *VFS) FullPathname(name string) (string, error) {
	full, err := v.host.RealPath(name)
	if err != nil { // opening it either creates it or gives the reason
		full, err = v.host.Abs(name)
	}
	v.written[full] = name
	return full, v.note(err)
}

// Open implements [vfs.VFS].
func (v *VFS) Open(name string, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	if name == "" {
		return nil, 0, v.note(diag.New(diag.Unimplemented, "SQLite cannot have temporary files").WithHint("leave temp_store as it is"))
	}
	owner, suffix := v.ownerOf(name)
	if flags&vfs.OPEN_MAIN_DB != 0 {
		return v.openDatabase(name, flags)
	}
	if owner == nil { // the record of a commit to several databases, left by a crash
		opened, err := v.host.OpenDatabase(name, false)
		return &file{DatabaseFile: opened, vfs: v}, readOnly(flags), v.note(err)
	}
	if !owner.writable {
		if flags = readOnly(flags); suffix == walSuffix && !owner.HasSide(suffix) {
			return emptyFile{}, flags, nil
		}
	}
	create := flags&vfs.OPEN_CREATE != 0
	opened, err := owner.OpenSide(suffix, create)
	if diag.Is(err, diag.NotFound) { // its owner has just finished with it, as SQLite expects
		return nil, 0, sqlite3.CANTOPEN
	}
	if err == nil && suffix == walSuffix && owner.index != nil {
		if err = owner.shareIndex(); err != nil {
			_ = opened.Close() // nothing was written
		}
	}
	return &file{DatabaseFile: opened, vfs: v, isNew: create}, flags, v.note(err)
}

func (v *VFS) openDatabase(full string, flags vfs.OpenFlag) (vfs.File, vfs.OpenFlag, error) {
	name := cmp.Or(v.written[full], full)
	if v.databases[full] != nil { // it would wait for its own locks
		return nil, 0, v.note(diag.New(diag.BadArg, "the database %q is open already", name))
	}
	writable := v.mayWrite(name)
	opened, err := v.host.OpenDatabase(name, writable)
	if err != nil {
		return nil, 0, v.note(err)
	}
	d := &database{file: file{DatabaseFile: opened, vfs: v}, full: full, writable: writable}
	if v.databases[full] = d; !writable {
		return d, readOnly(flags), nil
	}
	if opened.Mappable() != nil {
		d.index = vfs.NewSharedMemory("", flags)
	}
	return d, flags, nil
}

func readOnly(flags vfs.OpenFlag) vfs.OpenFlag {
	return flags&^(vfs.OPEN_READWRITE|vfs.OPEN_CREATE) | vfs.OPEN_READONLY
}

const (
	journalSuffix = "-journal"
	walSuffix     = "-wal"
	indexSuffix   = "-shm"
	superSuffix   = "-mj" // and nine random digits
)

// ownerOf finds the open database that a name is a side file of.
func (v *VFS) ownerOf(name string) (owner *database, suffix string) {
	cut := max(strings.LastIndexByte(name, '-'), 0)
	suffix = name[cut:]
	digits, isSuper := strings.CutPrefix(suffix, superSuffix)
	isSuper = isSuper && len(digits) == 9 && strings.Trim(digits, "0123456789ABCDEF") == ""
	if suffix == journalSuffix || suffix == walSuffix || isSuper {
		owner = v.databases[name[:cut]]
	}
	return owner, suffix
}

// Delete implements [vfs.VFS].
func (v *VFS) Delete(name string, syncDir bool) error {
	owner, suffix := v.ownerOf(name)
	// A journal can name any file as the record of its commit. That, and what a reader finds stale, may as well stay.
	if owner == nil || !owner.writable {
		return nil
	}
	err := owner.RemoveSide(suffix)
	if suffix == walSuffix && err == nil {
		err = owner.RemoveSide(indexSuffix)
	}
	if syncDir {
		owner.SyncFolder()
	}
	return v.note(err)
}

// Access implements [vfs.VFS]. It only tells what exists: opening a file tells the rest.
func (v *VFS) Access(name string, _ vfs.AccessFlag) (bool, error) {
	if owner, suffix := v.ownerOf(name); owner != nil {
		return owner.HasSide(suffix), nil
	}
	_, err := v.host.Stat(name)
	if diag.Is(err, diag.NotFound) {
		return false, nil
	}
	return err == nil, v.note(err)
}
