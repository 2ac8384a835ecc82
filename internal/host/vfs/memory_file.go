package vfs

import (
	"io"
	"io/fs"
	"math"
	"os"
	"syscall"
)

// useOf gives what the flags of OpenFile ask for.
func useOf(flag int) Permission {
	switch {
	case flag&os.O_WRONLY != 0:
		return Write
	case flag&os.O_RDWR != 0:
		return Read | Write
	}
	return Read
}

// OpenFile implements [FS].
func (m *Memory) OpenFile(name string, flag int, perm fs.FileMode) (File, error) {
	f, err := m.open(name, flag, perm)
	if err != nil {
		return nil, pathError("open", name, err)
	}
	if end, isFIFO := f.(*PipeEnd); isFIFO && flag&syscall.O_NONBLOCK == 0 {
		end.meet()
	}
	return f, nil
}

func (m *Memory) open(name string, flag int, perm fs.FileMode) (File, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	exclusive, use := flag&os.O_EXCL != 0, useOf(flag)
	p, err := m.find(name, !exclusive)
	n := p.node
	switch {
	case err != nil:
	case n == nil && flag&os.O_CREATE == 0:
		err = syscall.ENOENT
	case n == nil:
		n = newNode(perm & ModeBits)
		err = m.fill(p, n)
	case exclusive:
		err = syscall.EEXIST
	case n.mode.IsDir() && use != Read:
		err = syscall.EISDIR
	case n.mode&(fs.ModeDevice|fs.ModeSocket|fs.ModeIrregular) != 0 && !n.device.opens():
		err = syscall.ENXIO
	default:
		err = n.permit(use)
	}
	if err != nil {
		return nil, err
	}
	if n.mode&fs.ModeNamedPipe != 0 {
		if n.pipe == nil {
			n.pipe = new(pipe)
		}
		return n.pipe.open(use, m.describe(n, name)), nil
	}
	f := &memoryFile{fs: m, node: n, name: name, use: use, appends: flag&os.O_APPEND != 0}
	switch {
	case !n.mode.IsRegular():
	case flag&os.O_TRUNC != 0:
		err = m.resize(n, 0)
	case n.origin != nil && use&Read != 0:
		f.lower, err = n.origin.open()
	}
	if err != nil {
		return nil, err
	}
	n.opens++
	return f, nil
}

// resize gives a regular file a size, and its content a place in memory.
func (m *Memory) resize(n *node, size int64) error {
	old := int64(len(n.data))
	if err := m.quota.resize(old, size); err != nil {
		return err
	}
	switch {
	case size > math.MaxInt32:
		m.quota.release(0, size-old)
		return syscall.EFBIG
	case size < old:
		n.data = append([]byte(nil), n.data[:size]...) // or the room would stay taken
	default:
		n.data = append(n.data, make([]byte, size-old)...)
	}
	if n.origin != nil && size > 0 {
		if err := readOrigin(n.origin, n.data[:min(size, n.size)]); err != nil {
			m.quota.release(0, size)
			n.data = nil
			return err
		}
	}
	n.origin = nil
	n.touch()
	return nil
}

func readOrigin(o origin, into []byte) error {
	f, err := o.open()
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.ReadFull(f, into)
	return bare(err)
}

// A memoryFile is an open file of a [Memory].
type memoryFile struct {
	fs      *Memory
	node    *node
	lower   RandomAccess // has the content for as long as the node has an origin
	name    string
	use     Permission
	appends bool
	offset  int64
	closed  bool
}

// locked calls do if the file is open for the given use.
func (f *memoryFile) locked(op string, use Permission, do func() error) error {
	f.fs.mu.Lock()
	defer f.fs.mu.Unlock()
	switch {
	case f.closed:
		return pathError(op, f.name, fs.ErrClosed)
	case f.use&use != use:
		return pathError(op, f.name, syscall.EBADF)
	}
	err := do()
	if err == io.EOF { //nolint:errorlint // it is never wrapped
		return err
	}
	return pathError(op, f.name, err)
}

func (f *memoryFile) Read(p []byte) (n int, err error) {
	err = f.locked("read", Read, func() error {
		n, err = f.readAt(p, f.offset)
		if f.offset += int64(n); n > 0 || len(p) == 0 {
			return nil
		}
		return err
	})
	return n, err
}

func (f *memoryFile) ReadAt(p []byte, offset int64) (n int, err error) {
	err = f.locked("read", Read, func() error {
		n, err = f.readAt(p, offset)
		return err
	})
	return n, err
}

func (f *memoryFile) readAt(p []byte, offset int64) (n int, err error) {
	switch {
	case offset < 0:
		return 0, syscall.EINVAL
	case f.node.mode.IsDir():
		return 0, syscall.EISDIR
	case f.node.device != "":
		return f.node.device.read(p)
	case f.node.origin != nil:
		n, err = f.lower.ReadAt(p, offset)
		return n, bare(err)
	}
	if n = copy(p, f.node.data[min(offset, int64(len(f.node.data))):]); n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

func (f *memoryFile) Write(p []byte) (n int, err error) {
	err = f.locked("write", Write, func() error {
		if f.appends {
			f.offset = f.node.length()
		}
		n, err = f.writeAt(p, f.offset)
		f.offset += int64(n)
		return err
	})
	return n, err
}

func (f *memoryFile) WriteAt(p []byte, offset int64) (n int, err error) {
	err = f.locked("write", Write, func() error {
		n, err = f.writeAt(p, offset)
		return err
	})
	return n, err
}

func (f *memoryFile) writeAt(p []byte, offset int64) (int, error) {
	switch {
	case f.node.device != "":
		return f.node.device.write(p)
	case offset < 0:
		return 0, syscall.EINVAL
	case len(p) == 0:
		return 0, nil
	}
	if err := f.fs.resize(f.node, sizeWith(f.node.length(), offset, p)); err != nil {
		return 0, err
	}
	return copy(f.node.data[offset:], p), nil
}

// sizeWith gives the size of a file after a write, or as near to that as can be said.
func sizeWith(size, offset int64, p []byte) int64 {
	if len(p) == 0 || offset < 0 {
		return size
	}
	return max(size, offset+min(int64(len(p)), math.MaxInt64-offset))
}

func (f *memoryFile) Truncate(size int64) error {
	return f.locked("truncate", Write, func() error {
		if size < 0 || !f.node.mode.IsRegular() {
			return syscall.EINVAL
		}
		return f.fs.resize(f.node, size)
	})
}

func (f *memoryFile) Seek(offset int64, whence int) (int64, error) {
	err := f.locked("seek", 0, func() error {
		switch whence {
		case io.SeekCurrent:
			offset += f.offset
		case io.SeekEnd:
			offset += f.node.length()
		}
		if offset < 0 {
			return syscall.EINVAL
		}
		f.offset = offset
		return nil
	})
	return offset, err
}

func (f *memoryFile) Stat() (file fs.FileInfo, err error) {
	err = f.locked("stat", 0, func() error {
		file = f.fs.describe(f.node, f.name)
		return nil
	})
	return file, err
}

func (f *memoryFile) Sync() error { return f.locked("sync", 0, func() error { return nil }) }

func (f *memoryFile) Close() error {
	return f.locked("close", 0, func() error {
		f.closed = true
		f.node.opens--
		if f.fs.collect(f.node); f.lower != nil {
			return bare(f.lower.Close())
		}
		return nil
	})
}
