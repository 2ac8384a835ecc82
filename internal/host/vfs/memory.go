package vfs

import (
	"io/fs"
	"strings"
	"sync"
	"syscall"
	"time"
)

// Memory is a file system that never changes the machine. It behaves as Linux
// does for an ordinary user whose umask is zero; see [Masked].
type Memory struct {
	mu       sync.Mutex // guards every node and open file
	root     *node
	quota    *Quota
	device   int64
	numbered int64 // the latest inode number
}

// NewMemory makes a file system that holds only /tmp and the devices in /dev.
func NewMemory() *Memory {
	m, dev := newMemory(newNode(fs.ModeDir|0o755), nil), newNode(fs.ModeDir|0o755)
	dev.isRoots, dev.origin = true, devices{}
	m.set(m.root, "tmp", newNode(fs.ModeDir|fs.ModeSticky|0o777))
	m.set(m.root, "dev", dev)
	return m
}

func newMemory(root *node, quota *Quota) *Memory {
	root.parent, root.names, root.number = root, 1, 1
	return &Memory{root: root, quota: quota, device: 1, numbered: 1}
}

// Limit holds all later changes to a quota.
func (m *Memory) Limit(quota *Quota) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.quota = quota
}

// A place is where a name leads: an entry of a folder, which may be vacant.
type place struct {
	dir       *node
	name      string
	node      *node // nil if vacant
	mustBeDir bool  // the name ended in a slash
}

// find follows a name from the root; follow says whether to go through a link at its end.
func (m *Memory) find(name string, follow bool) (p place, err error) {
	_, rest := splitRoot(name)
	p = place{dir: m.root, name: ".", node: m.root}
	for links := 0; rest != ""; {
		if err := p.node.permit(Execute); err != nil {
			return p, err
		}
		p.dir = p.node
		p.name, rest, p.mustBeDir = strings.Cut(rest, "/")
		rest = strings.TrimLeft(rest, "/")
		switch {
		case len(p.name) > maxName, len(name) > maxPath:
			return p, syscall.ENAMETOOLONG
		case p.name == "..":
			p.node = p.dir.parent
		case p.name != ".":
			if p.node, err = m.entry(p.dir, p.name); err != nil {
				return p, err
			}
		}
		switch {
		case p.node == nil && rest != "":
			return p, syscall.ENOENT
		case p.node == nil:
		case p.node.mode&fs.ModeSymlink != 0 && (follow || rest != ""):
			if links++; links > maxLinks {
				return p, syscall.ELOOP
			}
			target := string(p.node.data)
			if p.mustBeDir {
				target += "/" + rest
			}
			if p.node = p.dir; IsAbs(target) {
				p.node = m.root
			}
			_, rest = splitRoot(target)
		case p.mustBeDir && !p.node.mode.IsDir():
			return p, syscall.ENOTDIR
		}
	}
	return p, nil
}

// edit calls change on an existing file.
func (m *Memory) edit(op, name string, follow bool, change func(place) error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	p, err := m.find(name, follow)
	switch {
	case err != nil:
	case p.node == nil:
		err = syscall.ENOENT
	default:
		err = change(p)
	}
	return pathError(op, name, err)
}

// view calls read on an existing file.
func (m *Memory) view(op, name string, follow bool, read func(*node) error) error {
	return m.edit(op, name, follow || strings.HasSuffix(name, "/"), func(p place) error { return read(p.node) })
}

// alter changes what only a file's owner may.
func (m *Memory) alter(op, name string, change func(*node) error) error {
	return m.view(op, name, true, func(n *node) error {
		if n.isRoots {
			return syscall.EPERM
		}
		n.changed = time.Now()
		return change(n)
	})
}

func (m *Memory) create(op, name string, n *node) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return pathError(op, name, m.add(name, n))
}

// add gives n a name that is not yet taken.
func (m *Memory) add(name string, n *node) error {
	p, err := m.find(name, false)
	switch {
	case err != nil:
		return err
	case p.node != nil:
		return syscall.EEXIST
	}
	return m.fill(p, n)
}

func (m *Memory) fill(p place, n *node) error {
	err := p.takes(n)
	if err == nil {
		err = m.quota.add(1, 0)
	}
	if err == nil {
		m.set(p.dir, p.name, n)
		p.dir.touch()
	}
	return err
}

// takes fails unless n can be put here.
func (p place) takes(n *node) error {
	if p.mustBeDir && !n.mode.IsDir() {
		return syscall.ENOTDIR
	}
	return p.dir.permit(Write)
}

// removable fails unless the entry can be taken out of its folder.
func (p place) removable() error {
	if p.name == "." || p.name == ".." {
		return syscall.EINVAL
	}
	return p.dir.permit(Write)
}

// Stat implements [FS].
func (m *Memory) Stat(name string) (fs.FileInfo, error) { return m.stat(name, true) }

// Lstat implements [FS].
func (m *Memory) Lstat(name string) (fs.FileInfo, error) { return m.stat(name, false) }

func (m *Memory) stat(name string, follow bool) (file fs.FileInfo, err error) {
	err = m.view("stat", name, follow, func(n *node) error {
		file = m.describe(n, name)
		return nil
	})
	return file, err
}

// ReadDir implements [FS].
func (m *Memory) ReadDir(name string) (entries []fs.DirEntry, err error) {
	err = m.view("readdir", name, true, func(n *node) error {
		if !n.mode.IsDir() {
			return syscall.ENOTDIR
		}
		if err := n.permit(Read); err != nil {
			return err
		}
		names, err := m.list(n)
		for _, child := range names {
			entries = append(entries, fs.FileInfoToDirEntry(m.describe(n.entries[child], child)))
		}
		return err
	})
	return entries, err
}

// Readlink implements [FS].
func (m *Memory) Readlink(name string) (target string, err error) {
	err = m.view("readlink", name, false, func(n *node) error {
		if n.mode&fs.ModeSymlink == 0 {
			return syscall.EINVAL
		}
		target = string(n.data)
		return nil
	})
	return target, err
}

// Access implements [FS].
func (m *Memory) Access(name string, want Permission) error {
	return m.view("access", name, true, func(n *node) error { return n.permit(want) })
}
