package vfs

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"
)

// A memoryFile is an open file of a [Memory].
type memoryFile struct {
	mu      *sync.RWMutex
	node    *node
	name    string
	use     Permission
	appends bool
	offset  int64
	closed  bool
}

// locked calls do if the file is open for the given use.
func (f *memoryFile) locked(op string, use Permission, do func() error) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.closed:
		return pathError(op, f.name, fs.ErrClosed)
	case f.use&use != use:
		return pathError(op, f.name, syscall.EBADF)
	}
	return do()
}

func (f *memoryFile) Read(p []byte) (n int, err error) {
	err = f.locked("read", Read, func() error {
		switch {
		case f.node.mode.IsDir():
			return pathError("read", f.name, syscall.EISDIR)
		case f.offset >= int64(len(f.node.data)):
			return io.EOF
		}
		n = copy(p, f.node.data[f.offset:])
		f.offset += int64(n)
		return nil
	})
	return n, err
}

func (f *memoryFile) Write(p []byte) (n int, err error) {
	err = f.locked("write", Write, func() error {
		if n = len(p); f.node.mode&fs.ModeDevice != 0 {
			return nil
		}
		data := f.node.data
		if f.appends {
			f.offset = int64(len(data))
		}
		if gap := f.offset - int64(len(data)); gap > 0 {
			data = append(data, make([]byte, gap)...)
		}
		overwritten := copy(data[f.offset:], p)
		data = append(data, p[overwritten:]...)
		f.node.data, f.node.modified = data, time.Now()
		f.offset += int64(n)
		return nil
	})
	return n, err
}

func (f *memoryFile) Seek(offset int64, whence int) (int64, error) {
	err := f.locked("seek", 0, func() error {
		switch whence {
		case io.SeekCurrent:
			offset += f.offset
		case io.SeekEnd:
			offset += int64(len(f.node.data))
		}
		if offset < 0 {
			return pathError("seek", f.name, syscall.EINVAL)
		}
		f.offset = offset
		return nil
	})
	return offset, err
}

func (f *memoryFile) Stat() (info fs.FileInfo, err error) {
	err = f.locked("stat", 0, func() error {
		info = f.node.info(f.name)
		return nil
	})
	return info, err
}

func (f *memoryFile) Close() error {
	return f.locked("close", 0, func() error {
		f.closed = true
		return nil
	})
}

// A memoryInfo describes a node as it was at one moment.
type memoryInfo struct {
	node     *node // only its identity
	name     string
	size     int64
	mode     fs.FileMode
	modified time.Time
}

func (n *node) info(name string) fs.FileInfo {
	return &memoryInfo{n, filepath.Base(name), int64(len(n.data)), n.mode, n.modified}
}

func (i *memoryInfo) Name() string       { return i.name }
func (i *memoryInfo) Size() int64        { return i.size }
func (i *memoryInfo) Mode() fs.FileMode  { return i.mode }
func (i *memoryInfo) ModTime() time.Time { return i.modified }
func (i *memoryInfo) IsDir() bool        { return i.mode.IsDir() }
func (i *memoryInfo) Sys() any           { return i.node }

// SameFile reports whether a and b describe one file.
func SameFile(a, b fs.FileInfo) bool {
	if n, ok := a.Sys().(*node); ok {
		return b.Sys() == any(n)
	}
	return os.SameFile(a, b)
}
