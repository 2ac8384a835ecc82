package search

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

// A walk visits the plain files below a folder.
type walk[State any] struct {
	*searcher
	follow bool // symbolic links
	list   func(folder string) ([]fs.DirEntry, error)
	// enter gives the state within a folder, and wants says whether an entry of one is searched.
	enter func(outer State, folder string) State
	wants func(state State, path string, isFolder bool, depth int) bool
	visit func(path string) error

	above []string
}

// folder takes "" for the current folder, whose entries then have bare names.
func (w *walk[State]) folder(path string, outer State) error {
	opened, prefix := ".", ""
	if path != "" {
		opened, prefix = path, strings.TrimRight(path, "/")+"/"
	}
	if w.follow && slices.ContainsFunc(w.above, func(above string) bool { return w.Host.SameFile(above, opened) }) {
		w.Warn("%s: warning: recursive directory loop", path)
		return nil
	}
	entries, err := w.list(opened)
	if err != nil {
		return w.complain(opened, err)
	}
	w.above = append(w.above, opened)
	defer func() { w.above = w.above[:len(w.above)-1] }()
	state := w.enter(outer, opened)
	for _, entry := range entries {
		if err := w.entry(prefix+entry.Name(), entry.Type(), state); err != nil {
			return err
		}
	}
	return w.Budget.Step(len(entries))
}

func (w *walk[State]) entry(path string, kind fs.FileMode, state State) error {
	if kind&fs.ModeSymlink != 0 && w.follow {
		info, err := w.Host.Stat(path)
		if err != nil {
			return w.complain(path, err)
		}
		kind = info.Mode()
	}
	switch {
	case !kind.IsDir() && !kind.IsRegular() || !w.wants(state, path, kind.IsDir(), len(w.above)) || w.Host.Hides(path):
		return nil
	case kind.IsDir():
		return w.folder(path, state)
	}
	return w.visit(path)
}

func (s *searcher) isFolder(name string) bool {
	if name == "-" {
		return false
	}
	info, err := s.Host.Stat(name)
	return err == nil && info.IsDir()
}

// searchFile opens and searches a file, and calls conclude unless it could not be opened.
func (s *searcher) searchFile(path, shown string, conclude func() error) error {
	in, err := s.Open(path)
	if errors.Is(err, host.EISDIR) { // which the system would open, and fail to read
		s.file = file{name: shown}
		return cmp.Or(s.complain(shown, err), conclude())
	} else if err != nil {
		return s.complain(shown, err)
	}
	defer in.Close()
	if s.report == lines && s.most != 1 && in.IsRegular() && s.isOutput(in) {
		return s.complain(shown, errIsOutput)
	}
	if err := s.complain(shown, s.search(shown, in)); err != nil {
		return err
	}
	return conclude()
}

var errIsOutput = errors.New("input file is also the output")

// isOutput reports whether searching a file would feed on its own results.
func (s *searcher) isOutput(in *utility.Input) bool {
	output, err := s.Host.StreamFile(host.Stdout).Stat()
	if err != nil {
		return false
	}
	input, err := in.Stat()
	return err == nil && vfs.SameFile(input, output)
}
