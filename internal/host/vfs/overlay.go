package vfs

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
)

// NewOverlay gives a file system that starts out as lower is, and keeps every change in memory.
// It looks at a file of lower when that is first used, and copies the content when that is first changed.
func NewOverlay(lower FS, quota *Quota) (*Memory, error) {
	root, err := lowerFile{lower, "/"}.node()
	if err != nil {
		return nil, err
	}
	return newMemory(root, quota), nil
}

// A lowerFile is the origin of an overlay's node.
type lowerFile struct {
	fs   FS
	name string
}

func (l lowerFile) node() (*node, error) {
	file, err := l.fs.Lstat(l.name)
	if err != nil {
		return nil, err
	}
	n := &node{mode: file.Mode(), modified: file.ModTime(), accessed: AccessTime(file), changed: InodeOf(file).Changed}
	switch {
	case n.mode.IsDir(), n.mode.IsRegular():
		n.origin, n.size = l, file.Size()
	case n.mode&fs.ModeSymlink != 0:
		target, err := l.fs.Readlink(l.name)
		if err != nil {
			return nil, err
		}
		n.data = []byte(target)
	}
	return n, nil
}

func (l lowerFile) entry(name string) (*node, error) {
	n, err := lowerFile{l.fs, Join(l.name, name)}.node()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return n, bare(err)
}

func (l lowerFile) list() ([]string, error) {
	entries, err := l.fs.ReadDir(l.name)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name()
	}
	return names, bare(err)
}

func (l lowerFile) open() (RandomAccess, error) {
	f, err := l.fs.OpenFile(l.name, os.O_RDONLY|syscall.O_NONBLOCK, 0) // it may have become a FIFO
	if err != nil {
		return nil, bare(err)
	}
	content, ok := f.(RandomAccess)
	if !ok {
		_ = f.Close() // it was only opened
		return nil, syscall.ESTALE
	}
	return content, nil
}

// ListPrograms makes an existing folder root's, and has it hold an executable file for each of some sorted names.
// It costs nothing until the folder is used.
func (m *Memory) ListPrograms(dir string, names func() []string) error {
	return m.edit("mount", dir, true, func(p place) error {
		p.node.isRoots, p.node.origin = true, programs(names)
		return nil
	})
}

// programs are the origin of a folder of executable files.
type programs func() []string

// programHeader starts the content of a file that [Memory.ListPrograms] shows. Its name and a newline follow.
const programHeader = "\x7fish\x00"

// ProgramNamed gives the name of the listed program whose content starts with a line.
func ProgramNamed(line string) (name string, ok bool) { return strings.CutPrefix(line, programHeader) }

func (p programs) entry(name string) (*node, error) {
	if _, found := slices.BinarySearch(p(), name); !found {
		return nil, nil
	}
	n := newNode(0o755)
	n.isRoots, n.data = true, []byte(programHeader+name+"\n")
	return n, nil
}

func (p programs) list() ([]string, error)   { return p(), nil }
func (programs) open() (RandomAccess, error) { return nil, syscall.EISDIR }
