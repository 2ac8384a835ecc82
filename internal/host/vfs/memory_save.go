package vfs

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"
)

// A SavedFile is a file of a [Memory] in a snapshot, under however many names.
type SavedFile struct {
	Mode               fs.FileMode
	Modified, Accessed time.Time
	Data               []byte
	Entries            map[string]int // the places of a folder's files, or 0 for one that an overlay hides

	Lower  string // the file under an overlay that has the rest of its content or entries
	System string // it is root's folder of "devices" or of "programs", which every sandbox has
}

// ErrMalformed is for saved files that make no tree.
var ErrMalformed = errors.New("its files make no tree")

// Save lists the files, each after its folder.
func (m *Memory) Save() (files []SavedFile) {
	m.mu.Lock()
	defer m.mu.Unlock()
	places, queue := map[*node]int{nil: 0}, []*node{m.root}
	for len(files) < len(queue) {
		n := queue[len(files)]
		file := SavedFile{Mode: n.mode, Modified: n.modified, Accessed: n.accessed, Data: slices.Clone(n.data), System: n.system()}
		if lower, ok := n.origin.(lowerFile); ok {
			file.Lower = lower.name
		}
		if file.System == "" && len(n.entries) > 0 {
			file.Entries = make(map[string]int, len(n.entries))
			for _, name := range slices.Sorted(maps.Keys(n.entries)) {
				child := n.entries[name]
				if _, seen := places[child]; !seen {
					places[child], queue = len(queue), append(queue, child)
				}
				file.Entries[name] = places[child]
			}
		}
		files = append(files, file)
	}
	return files
}

func (n *node) system() string {
	switch n.origin.(type) {
	case devices:
		return "devices"
	case programs:
		return "programs"
	}
	return ""
}

// Restore replaces all the files of a Memory that is not yet in use. If it fails, the Memory is of no more use.
func (m *Memory) Restore(files []SavedFile) error {
	system := map[string]*node{}
	m.vacate(m.root, system)
	lower, _ := m.root.origin.(lowerFile)
	nodes := make([]*node, len(files))
	for i, file := range files {
		var err error
		if nodes[i], err = m.revive(file, lower.fs, system); err != nil {
			return err
		}
	}
	if len(nodes) == 0 || nodes[0] == nil || !nodes[0].mode.IsDir() {
		return ErrMalformed
	}
	m.root = nodes[0]
	m.root.parent, m.root.names, m.root.number = m.root, 1, 1
	for i, file := range files {
		for name, place := range file.Entries {
			if nodes[i] == nil || !file.Mode.IsDir() || place < 0 || place >= len(nodes) || strings.Contains(name, "/") {
				return ErrMalformed
			}
			child := nodes[place]
			switch {
			case place == 0:
				child = nil
			case child == nil:
				continue
			case child.mode.IsDir() && (place <= i || child.names > 0):
				return ErrMalformed
			case child.origin == nil:
				if err := m.quota.add(1, 0); err != nil {
					return err
				}
			}
			m.set(nodes[i], name, child)
		}
	}
	return nil
}

// vacate gives back the room of the files that a sandbox starts with, and finds root's folders among them.
func (m *Memory) vacate(dir *node, system map[string]*node) {
	for _, n := range dir.entries {
		switch {
		case n == nil:
		case n.isRoots:
			system[n.system()], n.names = n, 0
		case n.origin != nil:
			m.vacate(n, system)
		case n.mode.IsRegular():
			m.quota.release(1, int64(len(n.data)))
		default:
			m.quota.release(1, 0)
			m.vacate(n, system)
		}
	}
}

// revive gives nil for an unchanged file that has gone from under an overlay.
func (m *Memory) revive(file SavedFile, lower FS, system map[string]*node) (*node, error) {
	n := &node{mode: file.Mode, modified: file.Modified, accessed: file.Accessed, changed: file.Modified, data: file.Data}
	switch {
	case file.System != "" && file.Entries == nil && system[file.System] != nil:
		return system[file.System], nil
	case file.System != "", file.Lower != "" && lower == nil:
		return nil, ErrMalformed
	case file.Lower != "":
		n.origin = lowerFile{lower, file.Lower}
		if info, err := lower.Lstat(file.Lower); err == nil && info.Mode().Type() == n.mode.Type() {
			n.size = info.Size()
		} else if n.origin = nil; !n.mode.IsDir() {
			return nil, nil
		}
	case n.mode.IsRegular():
		return n, m.quota.resize(0, int64(len(n.data)))
	}
	return n, nil
}
