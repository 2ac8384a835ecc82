package journal

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/filelock"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/state"
)

// Recover finishes what killed processes have left half done in the workspace, or in one that holds it.
// Where there is nothing, it costs one look at a folder.
func (j *Journal) Recover() {
	stateDir, err := j.State()
	if err != nil {
		return
	}
	entries, _ := os.ReadDir(drafts(stateDir)) // usually there is no such folder
	abandoned := map[string]bool{}
	for _, entry := range entries {
		if held, err := filelock.IsHeld(filepath.Join(drafts(stateDir), entry.Name())); err == nil && !held {
			key, _, _ := strings.Cut(entry.Name(), "-")
			abandoned[key] = true
		}
	}
	if len(abandoned) == 0 {
		return
	}
	for _, workspace := range enclosing(j.Workspace) {
		if !abandoned[state.Key(workspace)] {
			continue
		}
		config := j.Config
		config.Workspace = workspace
		other := New(config)
		if err := other.withLedger(func(context.Context, *ledger) error { return nil }); err != nil {
			j.Notice("not_recovered", workspace, diag.From(err).Message)
		}
		_ = other.Close() // it has no transaction
	}
}

// enclosing gives a folder, resolved, and those above it.
func enclosing(folder string) (all []string) {
	folder, err := vfs.Resolve(vfs.Real{}, folder)
	for ; err == nil && !slices.Contains(all, folder); folder = filepath.Dir(folder) {
		all = append(all, folder)
	}
	return all
}

// Nearest gives the closest folder at or above one that has a journal, or "".
func Nearest(stateDir, folder string) string {
	for _, workspace := range enclosing(folder) {
		if steps, _ := stepFiles(filepath.Join(journals(stateDir), state.Key(workspace), "steps")); len(steps) > 0 {
			return workspace
		}
	}
	return ""
}

func (l *ledger) draftFiles() (paths []string, err error) {
	entries, err := os.ReadDir(l.drafts)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), l.key+"-") {
			paths = append(paths, filepath.Join(l.drafts, entry.Name()))
		}
	}
	return paths, err
}

// recover deals with each draft whose process has gone, newest first.
func (l *ledger) recover(ctx context.Context) error {
	paths, err := l.draftFiles()
	var abandoned []*draft
	for _, path := range paths {
		if held, err := filelock.IsHeld(path); held || errors.Is(err, fs.ErrNotExist) {
			continue
		}
		d, err := readDraft(path)
		if err != nil {
			return err
		}
		abandoned = append(abandoned, d)
	}
	slices.SortFunc(abandoned, func(a, b *draft) int { return b.Began.Compare(a.Began) })
	for i := 0; i < len(abandoned) && err == nil; i++ {
		err = l.recoverDraft(ctx, abandoned[i])
	}
	return err
}

func (l *ledger) recoverDraft(ctx context.Context, d *draft) error {
	if len(d.captures) == 0 && len(d.lost) == 0 {
		return d.remove()
	}
	recent, err := l.stepsSince(d.Began)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(recent, func(s Step) bool { return s.Run == d.Run && s.Kind == Ran }) {
		return d.remove()
	}
	if d.transaction != nil {
		endMarked(d.marker())
		result, err := l.rollBack(ctx, d, *d.transaction, claimAll)
		if err != nil {
			return unfinished(l.explain(err))
		}
		if len(result.Changes) > 0 || len(result.Lost) > 0 {
			l.Notice("rolled_back", l.workspace, "a transaction was cut short ("+d.What+"); "+summary(result))
		}
	}
	return l.finish(ctx, d)
}
