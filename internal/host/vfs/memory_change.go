package vfs

import (
	"errors"
	"io/fs"
	"syscall"
	"time"
)

// Mkdir implements [FS].
func (m *Memory) Mkdir(name string, perm fs.FileMode) error {
	return m.create("mkdir", name, newNode(fs.ModeDir|perm&ModeBits))
}

// Mkfifo implements [FS].
func (m *Memory) Mkfifo(name string, perm fs.FileMode) error {
	return m.create("mkfifo", name, newNode(fs.ModeNamedPipe|perm.Perm()))
}

// Symlink implements [FS].
func (m *Memory) Symlink(target, name string) error {
	switch {
	case target == "":
		return pathError("symlink", name, syscall.ENOENT)
	case len(target) > maxPath:
		return pathError("symlink", name, syscall.ENAMETOOLONG)
	}
	link := newNode(fs.ModeSymlink | 0o777)
	link.data = []byte(target)
	return m.create("symlink", name, link)
}

// Link implements [FS].
func (m *Memory) Link(existing, name string) error {
	return m.edit("link", existing, false, func(p place) error {
		if p.node.mode.IsDir() || p.node.isRoots {
			return syscall.EPERM
		}
		return m.add(name, p.node)
	})
}

// Rename implements [FS].
func (m *Memory) Rename(from, to string) error {
	return m.edit("rename", from, false, func(old place) error {
		p, err := m.find(to, false)
		switch {
		case err != nil || p.node == old.node:
			return err
		case p.node != nil && p.node.mode.IsDir():
			return syscall.EEXIST
		case p.node != nil && old.node.mode.IsDir():
			return syscall.ENOTDIR
		}
		for dir := p.dir; dir != m.root; dir = dir.parent {
			if dir == old.node {
				return syscall.EINVAL
			}
		}
		if err := old.removable(); err != nil {
			return err
		}
		if err := p.takes(old.node); err != nil {
			return err
		}
		if p.node != nil {
			m.unlink(p)
		}
		old.node.names--
		m.set(old.dir, old.name, nil)
		m.set(p.dir, p.name, old.node)
		old.dir.touch()
		p.dir.touch()
		return nil
	})
}

// Remove implements [FS].
func (m *Memory) Remove(name string) error {
	return m.edit("remove", name, false, func(p place) error { return m.remove(p, false) })
}

// RemoveAll implements [FS].
func (m *Memory) RemoveAll(name string) error {
	err := m.edit("remove", name, false, func(p place) error { return m.remove(p, true) })
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (m *Memory) remove(p place, whole bool) error {
	if err := p.removable(); err != nil {
		return err
	}
	if p.node.mode.IsDir() {
		names, err := m.list(p.node)
		if len(names) > 0 && !whole {
			return syscall.ENOTEMPTY
		}
		for i := 0; i < len(names) && err == nil; i++ {
			err = m.remove(place{dir: p.node, name: names[i], node: p.node.entries[names[i]]}, true)
		}
		if err != nil {
			return err
		}
	}
	m.unlink(p)
	return nil
}

// Chmod implements [FS].
func (m *Memory) Chmod(name string, mode fs.FileMode) error {
	return m.alter("chmod", name, func(n *node) error {
		n.mode = n.mode&^ModeBits | mode&ModeBits
		return nil
	})
}

// Chown implements [FS]. The user cannot give a file away.
func (m *Memory) Chown(name string, uid, gid int) error {
	return m.alter("chown", name, func(*node) error { return keepsOwner(uid, gid) })
}

func keepsOwner(uid, gid int) error {
	if uid != -1 && uid != User || gid != -1 && gid != User {
		return syscall.EPERM
	}
	return nil
}

// Chtimes implements [FS]. Reading a file does not change its time of access.
func (m *Memory) Chtimes(name string, accessed, modified time.Time) error {
	return m.alter("chtimes", name, func(n *node) error {
		if !accessed.IsZero() {
			n.accessed = accessed
		}
		if !modified.IsZero() {
			n.modified = modified
		}
		return nil
	})
}
