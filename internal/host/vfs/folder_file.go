package vfs

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// A holding counts the times that a file is open. Until none is left, removing it frees no room.
type holding struct {
	opens    int
	nameless bool
}

func identity(file fs.FileInfo) [2]int64 {
	inode := InodeOf(file)
	return [2]int64{inode.Device, inode.Number}
}

// OpenFile implements [FS].
func (f *Folder) OpenFile(name string, flag int, perm fs.FileMode) (File, error) {
	var file *os.File
	existing, err := f.root.Lstat(inside(name))
	switch {
	case errors.Is(err, fs.ErrNotExist) && flag&os.O_CREATE != 0:
		err = f.createWith("open", name, perm, func(relative string) (err error) {
			file, err = f.root.OpenFile(relative, flag|os.O_EXCL, perm.Perm())
			return err
		})
		if errors.Is(err, fs.ErrExist) && flag&os.O_EXCL == 0 { // another has just made it
			return f.OpenFile(name, flag, perm)
		}
	case err != nil:
	case flag&os.O_EXCL != 0:
		err = syscall.EEXIST
	case existing.Mode()&fs.ModeDevice != 0:
		err = syscall.EACCES
	case !f.writable && (useOf(flag) != Read || flag&os.O_TRUNC != 0):
		err = syscall.EROFS
	default:
		file, err = f.root.OpenFile(inside(name), flag&^(os.O_CREATE|os.O_TRUNC), 0)
	}
	if err != nil {
		return nil, pathError("open", name, bare(err))
	}
	return f.hold(file, name, flag)
}

func (f *Folder) hold(file *os.File, name string, flag int) (File, error) {
	opened, err := file.Stat()
	if err == nil && opened.Mode()&fs.ModeDevice != 0 {
		err = syscall.EACCES
	}
	if err != nil {
		_ = file.Close() // the first failure is the one to report
		return nil, pathError("open", name, bare(err))
	}
	held := &folderFile{
		file: file, folder: f, id: identity(opened), appends: flag&os.O_APPEND != 0, metered: opened.Mode().IsRegular() && useOf(flag) != Read,
	}
	f.mu.Lock()
	if f.held[held.id] == nil {
		f.held[held.id] = new(holding)
	}
	f.held[held.id].opens++
	f.mu.Unlock()
	if held.metered && flag&os.O_TRUNC != 0 && opened.Size() > 0 {
		if err := held.Truncate(0); err != nil {
			_ = held.Close() // likewise
			return nil, err
		}
	}
	return held, nil
}

// A folderFile is an open file of a [Folder].
type folderFile struct {
	file    *os.File
	folder  *Folder
	id      [2]int64
	appends bool
	metered bool // it can grow
}

// OSFile gives the descriptor behind a file, or nil if it has none or must not be written past its quota.
func OSFile(file File) *os.File {
	if f, ok := file.(*folderFile); ok && !f.metered {
		return f.file
	}
	f, _ := file.(*os.File)
	return f
}

func (f *folderFile) Read(p []byte) (int, error)                 { return f.file.Read(p) }
func (f *folderFile) ReadAt(p []byte, offset int64) (int, error) { return f.file.ReadAt(p, offset) }
func (f *folderFile) Seek(offset int64, whence int) (int64, error) {
	return f.file.Seek(offset, whence)
}
func (f *folderFile) Stat() (fs.FileInfo, error) { return disguise(f.file.Stat()) }
func (f *folderFile) Sync() error                { return f.file.Sync() }

// resizing has the quota agree to the size that act will leave.
func (f *folderFile) resizing(sizeAfter func(before int64) int64, act func() error) error {
	if !f.metered {
		return act()
	}
	f.folder.mu.Lock()
	defer f.folder.mu.Unlock()
	before, err := f.file.Stat()
	if err != nil {
		return err
	}
	size := sizeAfter(before.Size())
	if err := f.folder.quota.resize(before.Size(), size); err != nil {
		return err
	}
	if err = act(); err != nil {
		if after, statErr := f.file.Stat(); statErr == nil {
			f.folder.quota.release(0, size-after.Size())
		}
	}
	return err
}

func (f *folderFile) Write(p []byte) (n int, err error) {
	err = f.resizing(func(size int64) int64 {
		offset := size
		if !f.appends {
			offset, _ = f.file.Seek(0, io.SeekCurrent) // the write would fail too
		}
		return sizeWith(size, offset, p)
	}, func() error {
		n, err = f.file.Write(p)
		return err
	})
	return n, err
}

func (f *folderFile) WriteAt(p []byte, offset int64) (n int, err error) {
	err = f.resizing(func(size int64) int64 { return sizeWith(size, offset, p) }, func() error {
		n, err = f.file.WriteAt(p, offset)
		return err
	})
	return n, err
}

func (f *folderFile) Truncate(size int64) error {
	return f.resizing(func(int64) int64 { return max(size, 0) }, func() error { return f.file.Truncate(size) })
}

func (f *folderFile) Close() error {
	f.folder.mu.Lock()
	defer f.folder.mu.Unlock()
	last, statErr := f.file.Stat()
	err := f.file.Close()
	if errors.Is(err, fs.ErrClosed) {
		return err
	}
	held := f.folder.held[f.id]
	if held.opens--; held.opens == 0 {
		if delete(f.folder.held, f.id); held.nameless && statErr == nil {
			f.folder.quota.release(0, last.Size())
		}
	}
	return err
}

// ForLocking gives the real file, whose locks other processes see.
func (f *folderFile) ForLocking() *os.File { return f.file }
