package vfs

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"
)

const umask = 0o022

// Memory is a file system that never touches the machine. It behaves as Linux
// does for an ordinary user who owns every file and has the umask 022.
type Memory struct {
	mu   sync.RWMutex // guards every node and open file
	root *node
}

// A node is a file, under however many names.
type node struct {
	mode     fs.FileMode
	modified time.Time
	data     []byte           // a file's content or a link's target
	entries  map[string]*node // of a folder
	parent   *node            // of a folder
}

// NewMemory makes a file system that holds only /tmp and /dev/null.
func NewMemory() *Memory {
	root, dev := newNode(fs.ModeDir|0o755), newNode(fs.ModeDir|0o755)
	root.parent = root
	root.attach("tmp", newNode(fs.ModeDir|fs.ModeSticky|0o777))
	root.attach("dev", dev)
	dev.attach("null", newNode(fs.ModeDevice|fs.ModeCharDevice|0o666))
	return &Memory{root: root}
}

func newNode(mode fs.FileMode) *node {
	n := &node{mode: mode, modified: time.Now()}
	if mode.IsDir() {
		n.entries = map[string]*node{}
	}
	return n
}

func (n *node) attach(name string, child *node) {
	n.entries[name], n.modified = child, time.Now()
	if child.mode.IsDir() {
		child.parent = n
	}
}

func (n *node) detach(name string) {
	delete(n.entries, name)
	n.modified = time.Now()
}

func (n *node) permit(want Permission) error {
	if Permission(n.mode.Perm()>>6)&want != want {
		return syscall.EACCES
	}
	return nil
}

// A place is where a name leads: an entry of a folder, which may be vacant.
type place struct {
	dir       *node
	name      string
	node      *node // nil if vacant
	mustBeDir bool  // the name ended in a slash
}

// find follows a name from the root; follow says whether to go through a link at its end.
func (m *Memory) find(name string, follow bool) (place, error) {
	_, rest := splitRoot(name)
	p := place{dir: m.root, name: ".", node: m.root}
	for links := 0; rest != ""; {
		if err := p.node.permit(Execute); err != nil {
			return p, err
		}
		p.dir = p.node
		p.name, rest, p.mustBeDir = strings.Cut(rest, "/")
		rest = strings.TrimLeft(rest, "/")
		switch p.name {
		case ".":
		case "..":
			p.node = p.dir.parent
		default:
			p.node = p.dir.entries[p.name]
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

// existing is find for a file that has to be there.
func (m *Memory) existing(name string, follow bool) (place, error) {
	p, err := m.find(name, follow)
	if err == nil && p.node == nil {
		err = syscall.ENOENT
	}
	return p, err
}

// view calls read on an existing file.
func (m *Memory) view(op, name string, follow bool, read func(*node) error) error {
	m.mu.RLock()
	defer m.mu.RUnlock()
	p, err := m.existing(name, follow || strings.HasSuffix(name, "/"))
	if err == nil {
		err = read(p.node)
	}
	return pathError(op, name, err)
}

// edit calls change on an existing file.
func (m *Memory) edit(op, name string, follow bool, change func(place) error) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	p, err := m.existing(name, follow)
	if err == nil {
		err = change(p)
	}
	return pathError(op, name, err)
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
	return p.fill(n)
}

func (p place) fill(n *node) error {
	if p.mustBeDir && !n.mode.IsDir() {
		return syscall.ENOTDIR
	}
	if err := p.dir.permit(Write); err != nil {
		return err
	}
	p.dir.attach(p.name, n)
	return nil
}

// removable fails unless the entry can be taken out of its folder.
func (p place) removable() error {
	if p.name == "." || p.name == ".." {
		return syscall.EINVAL
	}
	return p.dir.permit(Write)
}

// OpenFile implements [FS].
func (m *Memory) OpenFile(name string, flag int, perm fs.FileMode) (File, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f := &memoryFile{mu: &m.mu, name: name, use: Read, appends: flag&os.O_APPEND != 0}
	switch {
	case flag&os.O_WRONLY != 0:
		f.use = Write
	case flag&os.O_RDWR != 0:
		f.use = Read | Write
	}
	exclusive := flag&os.O_EXCL != 0
	p, err := m.find(name, !exclusive)
	switch f.node = p.node; {
	case err != nil:
	case f.node == nil && flag&os.O_CREATE == 0:
		err = syscall.ENOENT
	case f.node == nil:
		f.node = newNode(perm & ModeBits &^ umask)
		err = p.fill(f.node)
	case exclusive:
		err = syscall.EEXIST
	case f.node.mode.IsDir() && f.use != Read:
		err = syscall.EISDIR
	default:
		if err = f.node.permit(f.use); err == nil && flag&os.O_TRUNC != 0 {
			f.node.data, f.node.modified = nil, time.Now()
		}
	}
	if err != nil {
		return nil, pathError("open", name, err)
	}
	return f, nil
}

// Stat implements [FS].
func (m *Memory) Stat(name string) (fs.FileInfo, error) { return m.stat(name, true) }

// Lstat implements [FS].
func (m *Memory) Lstat(name string) (fs.FileInfo, error) { return m.stat(name, false) }

func (m *Memory) stat(name string, follow bool) (info fs.FileInfo, err error) {
	err = m.view("stat", name, follow, func(n *node) error {
		info = n.info(name)
		return nil
	})
	return info, err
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
		for _, child := range slices.Sorted(maps.Keys(n.entries)) {
			entries = append(entries, fs.FileInfoToDirEntry(n.entries[child].info(child)))
		}
		return nil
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

// Mkdir implements [FS].
func (m *Memory) Mkdir(name string, perm fs.FileMode) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return pathError("mkdir", name, m.add(name, newNode(fs.ModeDir|perm&ModeBits&^umask)))
}

// Symlink implements [FS].
func (m *Memory) Symlink(target, name string) error {
	if target == "" {
		return pathError("symlink", name, syscall.ENOENT)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	link := newNode(fs.ModeSymlink | 0o777)
	link.data = []byte(target)
	return pathError("symlink", name, m.add(name, link))
}

// Link implements [FS].
func (m *Memory) Link(existing, name string) error {
	return m.edit("link", existing, false, func(p place) error {
		if p.node.mode.IsDir() {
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
		if err := p.fill(old.node); err != nil {
			return err
		}
		old.dir.detach(old.name)
		return nil
	})
}

// Remove implements [FS].
func (m *Memory) Remove(name string) error { return m.edit("remove", name, false, place.remove) }

func (p place) remove() error {
	if err := p.removable(); err != nil {
		return err
	}
	if len(p.node.entries) > 0 {
		return syscall.ENOTEMPTY
	}
	p.dir.detach(p.name)
	return nil
}

// RemoveAll implements [FS].
func (m *Memory) RemoveAll(name string) error {
	if err := m.edit("remove", name, false, place.removeAll); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

func (p place) removeAll() error {
	if err := p.removable(); err != nil {
		return err
	}
	for name, child := range p.node.entries {
		if err := (place{dir: p.node, name: name, node: child}).removeAll(); err != nil {
			return err
		}
	}
	return p.remove()
}

// Chmod implements [FS].
func (m *Memory) Chmod(name string, mode fs.FileMode) error {
	return m.edit("chmod", name, true, func(p place) error {
		p.node.mode = p.node.mode&^ModeBits | mode&ModeBits
		return nil
	})
}

// Chown implements [FS]. It always fails, as there is no other user.
func (m *Memory) Chown(name string, _, _ int) error {
	return m.edit("chown", name, true, func(place) error { return syscall.EPERM })
}

// Chtimes implements [FS]. Times of access are not kept.
func (m *Memory) Chtimes(name string, _, modified time.Time) error {
	return m.edit("chtimes", name, true, func(p place) error {
		if !modified.IsZero() {
			p.node.modified = modified
		}
		return nil
	})
}
