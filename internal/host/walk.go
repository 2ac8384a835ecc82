package host

import (
	"errors"
	"io/fs"
)

// Walk visits root and all that is below it, in order of name and each folder
// before its content, as [fs.WalkDir] does: visit may return [fs.SkipDir] or
// [fs.SkipAll], and is called again with the error if a folder cannot be listed.
//
// Names begin with root as it was written, except below ".". No symbolic link
// is followed but root itself. If root is missing, Walk fails without a visit.
func (h *Handle) Walk(root string, visit fs.WalkDirFunc) error {
	info, err := fromFile(h, "search", root, h.host.fs.Stat)
	if err != nil {
		return err
	}
	err = h.walk(h.locate(root), fs.FileInfoToDirEntry(info), true, visit)
	if errors.Is(err, fs.SkipDir) || errors.Is(err, fs.SkipAll) {
		return nil
	}
	return err
}

func (h *Handle) walk(p path, entry fs.DirEntry, isRoot bool, visit fs.WalkDirFunc) error {
	err := visit(p.written, entry, nil)
	if !entry.IsDir() {
		return err
	}
	if err == nil && (isRoot || !h.Hides(p.abs)) {
		err = h.walkBelow(p, entry, visit)
	}
	if errors.Is(err, fs.SkipDir) {
		return nil
	}
	return err
}

func (h *Handle) walkBelow(dir path, entry fs.DirEntry, visit fs.WalkDirFunc) error {
	children, err := h.readDir(dir)
	if isFileFault(err) {
		return visit(dir.written, entry, err)
	}
	for i := 0; i < len(children) && err == nil; i++ {
		if err = h.budget.Err(); err == nil {
			err = h.walk(dir.child(children[i].Name()), children[i], false, visit)
		}
	}
	return err
}

// isFileFault reports whether err is about one file, so that a search may go on to others.
func isFileFault(err error) bool {
	_, ok := errors.AsType[*fs.PathError](err)
	return ok
}
