// Package sources finds the ish files under a folder.
package sources

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/ignore"
)

// ErrLimit comes with the files that a quick look found before it had to end.
var ErrLimit = errors.New("too many entries to search")

// Find lists the .ish files under root in order of name, or gives root itself if it is no folder.
// It leaves out .git, symbolic links and whatever a .gitignore names, in root, below it or above it
// in the same repository.
//
// A positive limit makes the search a quick look: it ends with [ErrLimit] after that many entries, and passes over
// hidden and unreadable folders.
func Find(h *host.Handle, root string, limit int) ([]string, error) {
	info, err := h.Stat(root)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []string{root}, nil
	}
	top, err := h.RealPath(root)
	if err != nil {
		return nil, err
	}
	s := search{host: h, limit: limit}
	ignored, _ := ignore.Inherited(h, top, ignore.Git)
	err = s.folder(root, top, ignored)
	return s.found, err
}

type search struct {
	host        *host.Handle
	limit, seen int
	found       []string
}

// folder searches the folder that is written as name and is really at path.
func (s *search) folder(name, path string, ignored ignore.Rules) error {
	quick := s.limit > 0
	entries, err := s.host.ReadDir(name)
	if err != nil && !quick {
		return err
	}
	ignored = ignored.With(s.host, path, ignore.Git)
	for _, entry := range entries {
		if s.seen++; quick && s.seen > s.limit {
			return ErrLimit
		}
		childName, childPath := filepath.Join(name, entry.Name()), filepath.Join(path, entry.Name())
		switch {
		case !isCandidate(entry, quick) || ignored.Match(childPath, entry.IsDir()):
		case entry.IsDir():
			if err := s.folder(childName, childPath, ignored); err != nil {
				return err
			}
		default:
			s.found = append(s.found, childName)
		}
	}
	return nil
}

func isCandidate(entry fs.DirEntry, quick bool) bool {
	name := entry.Name()
	if entry.IsDir() {
		return name != ".git" && (!quick || !strings.HasPrefix(name, "."))
	}
	return entry.Type().IsRegular() && filepath.Ext(name) == ".ish"
}
