package sandbox

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// memories gives what holds the files at the root and at each mount, or nil where they are real.
func (s *Sandbox) memories() map[string]*vfs.Memory {
	if s == nil {
		return nil
	}
	byPlace := map[string]*vfs.Memory{"/": s.root}
	for _, m := range s.mounts {
		byPlace[m.At] = m.overlay
	}
	return byPlace
}

// Save gives the files that are in memory, by where they are mounted, and says which others scripts may have changed.
func (s *Sandbox) Save() (trees map[string][]vfs.SavedFile, omitted []string) {
	if s == nil {
		return nil, nil
	}
	trees = map[string][]vfs.SavedFile{}
	for place, memory := range s.memories() {
		if trees[place] = nil; memory != nil {
			trees[place] = memory.Save()
		}
	}
	for _, m := range s.mounts {
		if m.Mode == ReadWrite {
			omitted = append(omitted, "the real files under "+m.At)
		}
	}
	return trees, omitted
}

// Restore puts saved files into a sandbox that is not yet in use.
func (s *Sandbox) Restore(trees map[string][]vfs.SavedFile) error {
	memories := s.memories()
	if !maps.EqualFunc(trees, memories, func(tree []vfs.SavedFile, memory *vfs.Memory) bool { return (len(tree) == 0) == (memory == nil) }) {
		want := "no sandbox"
		if len(trees) > 0 {
			want = "a sandbox with the same mounts and overlays: " + strings.Join(slices.Sorted(maps.Keys(trees)), ", ")
		}
		return diag.New(diag.BadArg, "the snapshot needs a session with %s", want)
	}
	for place, memory := range memories {
		if memory == nil {
			continue
		}
		if err := memory.Restore(trees[place]); errors.Is(err, vfs.ErrMalformed) {
			return diag.New(diag.BadValue, "the snapshot is damaged: %w", err)
		} else if err != nil {
			return diag.New(diag.BudgetExceeded, "cannot restore the snapshot: %w", err)
		}
	}
	return nil
}
