package snapshot

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"
)

// draftName is the same each time, so that going over a restore again clears up after one that was cut short.
const draftName = ".ish-restoring.tmp"

const ownersAccess = 0o700

// IsDiskFull reports whether an error comes of having no space.
func IsDiskFull(err error) bool { return errors.Is(err, errDiskFull) || errors.Is(err, errOverQuota) }

// Prepare makes changes fit for [Tree.Restore], which must be able to keep all that it overwrites and to be resumed.
// It hashes the files that were not read, and adds each folder whose mode will have to be opened for a while.
func (t *Tree) Prepare(changes []Change) ([]Change, error) {
	r := t.restorer(false)
	defer r.leave()
	listed := map[Name]bool{}
	for _, c := range changes {
		listed[c.Path] = true
	}
	for i, c := range changes {
		if c.Before.Kind == File && !c.Before.IsKept() && !c.Before.SameContent(c.After) {
			now, err := r.look(c.Path, Entry{})
			if err != nil {
				return nil, err
			}
			changes[i].Before = now
		}
		if folder, _ := c.Path.Split(); !listed[folder] {
			listed[folder] = true
			if now, err := r.look(folder, Entry{}); err != nil {
				return nil, err
			} else if now.Kind == Folder && now.Mode&ownersAccess != ownersAccess {
				changes = append(changes, Change{folder, now, now})
			}
		}
	}
	Sort(changes)
	return changes, nil
}

// Restore takes each path of sorted changes from Before to After. The store gets whatever is overwritten first.
// It gives the paths that it left alone because somebody else has changed them.
//
// It may be cut short at any point, and called again with the same changes or their reverse.
func (t *Tree) Restore(changes []Change, resumed bool) (left []Name, err error) {
	r := t.restorer(resumed)
	defer r.leave()
	backward := slices.Clone(changes)
	slices.Reverse(backward)
	// Removing comes before writing, so that a disk which the changes have filled has room.
	for i, pass := range []func(Change) error{r.openUp, r.clear, r.write, r.closeUp} {
		for _, c := range [][]Change{changes, backward}[i%2] {
			if err := pass(c); err != nil {
				return nil, fmt.Errorf("%s: %w", c.Path, err)
			}
		}
	}
	for _, c := range changes {
		if r.left[c.Path] {
			left = append(left, c.Path)
		}
	}
	return left, nil
}

type restorer struct {
	*Tree
	resumed bool
	found   map[Name]Entry // what stays in place after the removals
	left    map[Name]bool
	names   map[sharedFile]Name // where each file with several names was first put back

	folder   *os.Root // the last that was entered
	folderAt Name
}

func (t *Tree) restorer(resumed bool) *restorer {
	return &restorer{Tree: t, resumed: resumed, found: map[Name]Entry{}, left: map[Name]bool{}, names: map[sharedFile]Name{}}
}

type sharedFile struct {
	inode uint64
	hash  Hash
	mode  fs.FileMode
}

// enter gives the folder that a path is in, or nil if there is none, and the name in it.
func (r *restorer) enter(path Name) (folder *os.Root, name string, err error) {
	at, name := path.Split()
	if r.folder == nil || at != r.folderAt {
		r.leave()
		r.folder, err = r.openFolder(at)
		r.folderAt = at
	}
	return r.folder, cmp.Or(name, "."), err
}

func (r *restorer) leave() {
	if r.folder != nil {
		_ = r.folder.Close() // nothing is written through the descriptor itself
		r.folder = nil
	}
}

// look gives what is at a path. It takes the hash of a file from expected if their sizes and times agree.
func (r *restorer) look(path Name, expected Entry) (Entry, error) {
	folder, name, err := r.enter(path)
	if folder == nil {
		return Entry{}, err
	}
	e, _, err := describe(folder, name)
	switch {
	case isGone(err):
		return Entry{}, nil
	case err != nil || e.Kind != File:
		return e, err
	case e.SameContent(expected) && (!r.resumed || !expected.IsKept()):
		e.Hash = expected.Hash
		return e, nil
	}
	err = read(folder, name, func(f *os.File) (err error) {
		e.Hash, e.Size, err = hashOf(f)
		return err
	})
	return e, err
}

// read opens a file even if its mode keeps its owner out.
func read(folder *os.Root, name string, use func(*os.File) error) error {
	e, now, err := describe(folder, name)
	if err != nil {
		return err
	}
	f, err := openFile(folder, name, now.inode)
	if errors.Is(err, fs.ErrPermission) && folder.Chmod(name, e.Mode|0o400) == nil {
		f, err = openFile(folder, name, now.inode)
		_ = folder.Chmod(name, e.Mode) // it has just worked
	}
	if err != nil {
		return err
	}
	defer f.Close()
	return use(f)
}

func (r *restorer) openUp(c Change) error {
	folder, name, err := r.enter(c.Path)
	if folder == nil {
		return err
	}
	if r.resumed {
		_ = folder.Remove(draftName) // there is one at most, in some folder
	}
	if e, _, err := describe(folder, name); err == nil && e.Kind == Folder && e.Mode&ownersAccess != ownersAccess {
		_ = folder.Chmod(name, e.Mode|ownersAccess) // another's folder may let us in as it is
	}
	return nil
}

func (r *restorer) clear(c Change) error {
	now, err := r.look(c.Path, c.Before)
	r.found[c.Path] = now
	switch {
	case err != nil || now.Kind == Absent || now.SameContent(c.After):
		return err
	case !now.SameContent(c.Before):
		r.left[c.Path] = true
		return nil
	}
	folder, name, _ := r.enter(c.Path) // as look did
	if now.Kind == File && !r.Store.Has(now) {
		if err := r.keep(folder, name, now); err != nil {
			return err
		}
	}
	if now.Kind == c.After.Kind { // it will be replaced in one step
		return nil
	}
	if err = r.remove(folder, name); errors.Is(err, fs.ErrExist) { // somebody has put something in the folder
		r.left[c.Path] = true
		return folder.Chmod(name, c.Before.Mode)
	}
	if delete(r.found, c.Path); isGone(err) {
		return nil
	}
	return err
}

func (r *restorer) remove(folder *os.Root, name string) error {
	if name != "." {
		return folder.Remove(name)
	}
	err := os.Remove(r.Dir)
	if err == nil {
		r.leave()
		r.Close()
	}
	return err
}

// keep stores a file that is about to go. On a full disk it is moved there, which takes no space.
func (r *restorer) keep(folder *os.Root, name string, e Entry) error {
	kept := e
	err := read(folder, name, func(f *os.File) error { return r.Store.put(f, &kept) })
	if err == nil && kept.Hash != e.Hash {
		return errReplaced
	}
	if IsDiskFull(err) && e.Inode == 0 && r.Store.place(e, func(to string) error { return moveOut(folder, name, to) }) == nil {
		return nil
	}
	return err
}

func (r *restorer) write(c Change) error {
	now := r.found[c.Path]
	if r.left[c.Path] || c.After.Kind == Absent || now.Same(c.After) {
		return nil
	}
	folder, name, err := r.enter(c.Path)
	switch {
	case c.Path == "" && r.Root == nil:
		if err = cmp.Or(os.MkdirAll(r.Dir, ownersAccess), r.Open()); err == nil && r.Root != nil {
			giveTo(r.Root, name, c.After)
		}
		return err
	case folder == nil:
		r.left[c.Path] = true
		return err
	case now.SameContent(c.After) && now.Kind == Folder:
		return nil
	case now.SameContent(c.After):
		return folder.Chmod(name, c.After.Mode)
	case c.After.Kind == Folder:
		err = folder.Mkdir(name, ownersAccess)
		giveTo(folder, name, c.After)
		return err
	}
	err = r.replace(folder, name, c)
	if IsDiskFull(err) && r.isKept(folder, name, c.Path) && folder.Remove(name) == nil {
		err = r.replace(folder, name, c)
	}
	if errors.Is(err, errReplaced) {
		r.left[c.Path], err = true, nil
	}
	return err
}

// isKept reports whether the store has what is at a path. Somebody may have saved a file since the removals.
func (r *restorer) isKept(folder *os.Root, name string, path Name) bool {
	now, _, err := describe(folder, name)
	return isGone(err) || now.SameContent(r.found[path])
}

func giveTo(folder *os.Root, name string, e Entry) {
	if int(e.User) != os.Geteuid() || int(e.Group) != os.Getegid() {
		_ = folder.Lchown(name, int(e.User), int(e.Group)) // only root always may
	}
}

func (r *restorer) replace(folder *os.Root, name string, c Change) (err error) {
	at, _ := c.Path.Split()
	shared := sharedFile{c.After.Inode, c.After.Hash, c.After.Mode}
	_ = folder.Remove(draftName) // usually there is none
	switch first, isShared := r.names[shared]; {
	case c.After.Kind == Link:
		err = folder.Symlink(string(c.After.Target), draftName)
		giveTo(folder, draftName, c.After)
	case !isShared || r.Root.Link(string(first), string(at.Child(draftName))) != nil:
		err = r.draft(folder, c)
	}
	if err == nil && !r.isKept(folder, name, c.Path) {
		err = errReplaced
	}
	if err == nil {
		err = folder.Rename(draftName, name)
	}
	if err != nil {
		_ = folder.Remove(draftName) // the first failure is the one to report
	} else if shared.inode != 0 {
		r.names[shared] = c.Path
	}
	return err
}

func (r *restorer) draft(folder *os.Root, c Change) error {
	f, err := folder.OpenFile(draftName, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	err = r.Store.copyTo(f, c.After)
	giveTo(folder, draftName, c.After)
	if err = cmp.Or(err, f.Chmod(c.After.Mode), f.Close()); err != nil || c.Before.Kind != Absent {
		return err // content that takes the place of other content is new, or make would not notice
	}
	return folder.Chtimes(draftName, time.Time{}, time.Unix(0, c.After.Modified))
}

func (r *restorer) closeUp(c Change) error {
	if c.After.Kind != Folder || r.left[c.Path] {
		return nil
	}
	folder, name, err := r.enter(c.Path)
	if folder == nil {
		return err
	}
	if e, _, err := describe(folder, name); err != nil || e.Mode == c.After.Mode {
		return err
	}
	return folder.Chmod(name, c.After.Mode)
}
