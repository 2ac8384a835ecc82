package snapshot

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"time"
)

// Clone copies what a scan found into an empty folder. It gives the paths that it had to leave out:
// special files, and those that cannot be read.
func (t *Tree) Clone(ctx context.Context, scanned *Node, to *os.Root) (omitted map[Name]bool, err error) {
	omitted = map[Name]bool{}
	var clone func(path Name, n *Node) error
	clone = func(path Name, n *Node) (err error) {
		switch name := path.String(); n.Kind {
		case Link:
			return to.Symlink(string(n.Target), name)
		case File:
			err = t.cloneFile(name, n.Entry, to)
		case Folder:
			if path != "" {
				err = to.Mkdir(name, ownersAccess)
			}
			for i := 0; i < len(n.children) && err == nil; i++ {
				err = cmp.Or(ctx.Err(), clone(path.Child(n.children[i].name), n.children[i]))
			}
			return cmp.Or(err, to.Chtimes(name, time.Time{}, time.Unix(0, n.Modified)), to.Chmod(name, n.Mode))
		}
		if n.Kind == Special || errors.Is(err, fs.ErrPermission) || errors.Is(err, errReplaced) || isGone(err) {
			omitted[path], err = true, nil
		}
		return err
	}
	return omitted, clone("", scanned)
}

func (t *Tree) cloneFile(name string, e Entry, to *os.Root) error {
	_, now, err := describe(t.Root, name)
	if err != nil {
		return err
	}
	from, err := openFile(t.Root, name, now.inode)
	if err != nil {
		return err
	}
	defer from.Close()
	f, err := to.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, from)
	return cmp.Or(err, f.Chmod(e.Mode), f.Close(), to.Chtimes(name, time.Time{}, time.Unix(0, e.Modified)))
}

// Keep stores the files that changes end with, whatever their size, and gives each its hash.
func (t *Tree) Keep(changes []Change) error {
	for i, c := range changes {
		if c.After.Kind != File || c.After.SameContent(c.Before) || c.After.IsKept() && t.Store.Has(c.After) {
			continue
		}
		if err := read(t.Root, string(c.Path), func(f *os.File) error { return t.Store.put(f, &changes[i].After) }); err != nil {
			return err
		}
	}
	return nil
}
