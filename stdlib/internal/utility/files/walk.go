package files

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// A node is a file that a walk has reached.
type node struct {
	path   string
	kind   fs.FileMode // the type bits
	depth  int
	parent *node

	entry fs.DirEntry
	info  fs.FileInfo // nil until it is needed
}

func (n *node) stat() (_ fs.FileInfo, err error) {
	if n.info == nil {
		n.info, err = n.entry.Info()
	}
	return n.info, err
}

// A following says which symbolic links a walk follows. The values are the usual flags.
type following string

const (
	followOperands following = "H"
	followAll      following = "L"
)

func (f following) at(depth int) bool { return f == followAll || f == followOperands && depth == 0 }

// A walker visits trees in the order that the file system lists them. Failures are reported, and the walk goes on.
type walker struct {
	*utility.Call
	follow    following
	oneDevice bool

	// enter comes before a folder's content, and may give fs.SkipDir to leave that out or fs.SkipAll to stop.
	enter func(*node) error
	// leave, if not nil, comes after it, for every node that enter did not fail on.
	leave func(*node) error
	// trouble words the failure to look at a file or, if listing, to list a folder.
	trouble func(err error, name string, listing bool) error
}

func (w *walker) walk(roots []string) error {
	for _, root := range roots {
		if err := w.visit(&node{path: root}); err != nil {
			return choose(errors.Is(err, fs.SkipAll), nil, err)
		}
	}
	return nil
}

func (w *walker) visit(n *node) error {
	err := w.look(n)
	if err == nil {
		err = w.enter(n)
	}
	if errors.Is(err, fs.SkipDir) {
		err = nil
	} else if err == nil && n.kind.IsDir() && !w.leavesDevice(n) {
		err = w.descend(n)
	}
	if err == nil && w.leave != nil {
		err = w.leave(n)
	}
	if errors.Is(err, fs.SkipAll) {
		return err
	}
	return report(w.Call, err)
}

// look finds out what a node is. A link that leads nowhere stands for itself.
func (w *walker) look(n *node) (err error) {
	follows := w.follow.at(n.depth)
	if n.entry != nil {
		if n.kind = n.entry.Type(); !follows || n.kind&(fs.ModeSymlink|fs.ModeDir) == 0 {
			return nil
		}
	}
	if n.info, err = describe(w.Call, n.path, follows); follows && host.IsMissing(err) {
		n.info, err = w.Host.Lstat(n.path)
	}
	if err != nil {
		return w.trouble(err, n.path, false)
	}
	n.kind = n.info.Mode().Type()
	for above := n.parent; above != nil && follows; above = above.parent {
		if vfs.SameFile(above.info, n.info) {
			return fmt.Errorf("File system loop detected; %s is part of the same file system loop as %s.", //nolint:revive,staticcheck // GNU's words
				w.QuoteValue(n.path), w.QuoteValue(above.path))
		}
	}
	return nil
}

func (w *walker) leavesDevice(n *node) bool {
	if !w.oneDevice || n.parent == nil {
		return false
	}
	info, err := n.stat()
	return err == nil && identify(info).device != identify(n.parent.info).device
}

func (w *walker) descend(n *node) error {
	entries, err := list(w.Call, n.path)
	if err != nil {
		return report(w.Call, w.trouble(err, n.path, true))
	}
	for _, entry := range entries {
		if err := w.visit(&node{path: join(n.path, entry.Name()), depth: n.depth + 1, parent: n, entry: entry}); err != nil {
			return err
		}
	}
	return nil
}

// list reads a folder. One that the gate protects is merely unreadable, as it is to a confined program.
func list(c *utility.Call, dir string) ([]fs.DirEntry, error) {
	if c.Host.Hides(dir) {
		return nil, host.EACCES
	}
	return c.Host.ReadDirUnsorted(dir)
}

// cannotAccess is the trouble of most utilities.
func cannotAccess(c *utility.Call) func(error, string, bool) error {
	return func(err error, name string, listing bool) error {
		return because(err, "cannot %s %s", choose(listing, "read directory", "access"), c.Quote(name))
	}
}
