package vfs

import (
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

// A node is a file of a [Memory], under however many names.
type node struct {
	mode                        fs.FileMode
	number                      int64
	names, opens                int  // it takes up room until both are zero
	isRoots                     bool // the user has only the rights of others
	modified, accessed, changed time.Time

	data    []byte           // a file's content or a link's target
	entries map[string]*node // of a folder; nil hides an entry of its origin
	parent  *node            // of a folder
	pipe    *pipe            // of a FIFO, once it has been opened
	device  device

	origin origin // has the content or the entries that are not yet here
	size   int64  // of the origin's content
}

// An origin stands behind a node that is filled in only as it is used.
type origin interface {
	// entry gives a new node for a name in a folder, or nil.
	entry(name string) (*node, error)
	list() ([]string, error)
	open() (RandomAccess, error)
}

func newNode(mode fs.FileMode) *node {
	now := time.Now()
	return &node{mode: mode, modified: now, accessed: now, changed: now}
}

func (n *node) touch() {
	n.modified = time.Now()
	n.changed = n.modified
}

func (n *node) length() int64 {
	if n.origin != nil {
		return n.size
	}
	return int64(len(n.data))
}

func (n *node) permit(want Permission) error {
	rights := Permission(n.mode.Perm())
	if !n.isRoots {
		rights >>= 6
	}
	if rights&want != want {
		return syscall.EACCES
	}
	return nil
}

// set puts child, or nothing, under a name in a folder.
func (m *Memory) set(dir *node, name string, child *node) {
	if child == nil && dir.origin == nil {
		delete(dir.entries, name)
		return
	}
	if dir.entries == nil {
		dir.entries = map[string]*node{}
	}
	if dir.entries[name] = child; child == nil {
		return
	}
	if child.names++; child.number == 0 {
		m.numbered++
		child.number = m.numbered
	}
	if child.mode.IsDir() {
		child.parent = dir
	}
}

// entry gives what has a name in a folder, or nil.
func (m *Memory) entry(dir *node, name string) (*node, error) {
	child, known := dir.entries[name]
	if known || dir.origin == nil {
		return child, nil
	}
	child, err := dir.origin.entry(name)
	if child != nil {
		m.set(dir, name, child)
	}
	return child, err
}

// list gives the names in a folder, sorted.
func (m *Memory) list(dir *node) ([]string, error) {
	if dir.origin != nil {
		names, err := dir.origin.list()
		for i := 0; i < len(names) && err == nil; i++ {
			_, err = m.entry(dir, names[i])
		}
		if err != nil {
			return nil, err
		}
	}
	names := slices.DeleteFunc(slices.Collect(maps.Keys(dir.entries)), func(name string) bool { return dir.entries[name] == nil })
	slices.Sort(names)
	return names, nil
}

// unlink takes an entry out of its folder.
func (m *Memory) unlink(p place) {
	m.set(p.dir, p.name, nil)
	p.dir.touch()
	p.node.names--
	p.node.changed = p.dir.changed
	m.quota.release(1, 0)
	m.collect(p.node)
}

// collect frees a file that can no longer be reached.
func (m *Memory) collect(n *node) {
	if n.names == 0 && n.opens == 0 && n.mode.IsRegular() {
		m.quota.release(0, int64(len(n.data)))
		n.data = nil
	}
}

func (m *Memory) describe(n *node, name string) fs.FileInfo {
	i := &info{
		name: filepath.Base(name), size: n.length(), mode: n.mode, modified: n.modified, accessed: n.accessed, owner: User,
		inode: Inode{Device: m.device, Number: n.number, Links: int64(n.names), BlockSize: BlockSize, Changed: n.changed},
	}
	if n.isRoots {
		i.owner = 0
	}
	if n.mode.IsDir() {
		i.size, i.inode.Links = BlockSize, 2
	}
	if n.mode.IsDir() || n.mode.IsRegular() {
		const sector = 512
		i.inode.Blocks = (i.size + BlockSize - 1) / BlockSize * (BlockSize / sector)
	}
	return i
}
