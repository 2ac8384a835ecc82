package journal

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/ish-lang/ish/internal/filelock"
	"github.com/ish-lang/ish/internal/snapshot"
)

const (
	keptSteps = 500
	// slack is how much garbage is not worth a collection.
	slack = 64 << 20
	// idleLimit is how long the journal of a workspace that nobody uses is kept.
	idleLimit = 30 * 24 * time.Hour
)

// snapshotShare is as much of the cap as one snapshot may fill. The rest is for history.
func snapshotShare(total int64) int64 { return total / 4 * 3 }

// room is [snapshot.Tree.Room]. It drops old steps to make some.
func (l *ledger) room(wanted, held int64) (int64, error) {
	wanted = min(wanted, snapshotShare(l.MaxTotal)-held)
	// The spare sixteenth keeps a journal that is full from being collected at every step.
	if l.used()+wanted > l.MaxTotal && l.usage.Now != l.usage.AfterCollection || l.used()+wanted > l.MaxTotal+l.MaxTotal/16 {
		if err := l.collect(l.MaxTotal - l.MaxTotal/16 - wanted); err != nil {
			return 0, err
		}
	}
	return min(wanted, l.MaxTotal-l.used()), nil
}

// tidy collects if there is reason to.
func (l *ledger) tidy() error {
	steps, err := stepFiles(l.path("steps"))
	if used := l.used(); len(steps) > keptSteps+keptSteps/5 || used > 2*l.usage.AfterCollection+slack || used > max(l.MaxTotal, l.usage.AfterCollection) {
		return l.collect(l.MaxTotal - l.MaxTotal/16)
	}
	return err
}

// collect keeps what the index and the drafts need, and then the newest steps that fit in a size. The last command's always stay.
func (l *ledger) collect(fit int64) error {
	var size int64
	wanted := map[snapshot.Hash]bool{}
	var added []snapshot.Hash
	want := func(_ snapshot.Name, e snapshot.Entry) {
		if !e.Hash.IsZero() && !wanted[e.Hash] {
			wanted[e.Hash], size, added = true, size+snapshot.DiskSize(e.Size), append(added, e.Hash)
		}
	}
	l.index().Walk("", want)
	open, err := l.draftFiles()
	for _, path := range open {
		d, readErr := readDraft(path)
		if err = errors.Join(err, readErr); readErr == nil {
			for _, c := range d.captures {
				c.node.Walk("", want)
			}
		}
	}
	steps, listErr := stepFiles(l.path("steps"))
	if err = errors.Join(err, listErr); err != nil {
		return err
	}
	dropped, pinned := 0, lastCommand(steps)
	for i, path := range slices.Backward(steps) {
		changes, err := l.readChanges(path)
		info, statErr := os.Stat(path)
		if err = errors.Join(err, statErr); err != nil {
			return err
		}
		before := size
		added, size = added[:0], size+snapshot.DiskSize(info.Size())
		for _, c := range changes {
			want(c.Path, c.Before)
			want(c.Path, c.After)
		}
		if kept := len(steps) - i; kept > pinned && (size > fit || kept > keptSteps) {
			for _, hash := range added {
				delete(wanted, hash)
			}
			size, dropped = before, i+1
			break
		}
	}
	strays, _ := filepath.Glob(l.path("steps", draftPrefix+"*"))
	for _, path := range slices.Concat(steps[:dropped], strays) {
		if err := os.Remove(path); err != nil {
			return err
		}
	}
	l.usage = usage{size, size}
	l.tree.Store.Added.Store(0)
	return l.tree.Store.Sweep(func(hash snapshot.Hash) bool { return wanted[hash] })
}

// lastCommand counts the steps at the end that may hold the only copy of what has just been overwritten:
// all those of one undo or redo, or a rollback and the step of its run.
func lastCommand(paths []string) (count int) {
	var last Step
	for _, path := range slices.Backward(paths) {
		step, _ := readStep(path) // reading its changes reports the damage
		if count == 0 {
			last = step
		} else if step.Run != last.Run || step.Run == "" || step.Reverses == 0 && (count > 1 || last.Kind != Ran) {
			break
		}
		count++
	}
	return count
}

// dropIdleJournals removes those of other workspaces that have long had no step. Failing to is no reason to stop.
func (l *ledger) dropIdleJournals() {
	others, _ := os.ReadDir(filepath.Dir(l.dir))
	for _, entry := range others {
		other := &ledger{key: entry.Name(), dir: filepath.Join(filepath.Dir(l.dir), entry.Name()), drafts: l.drafts}
		isIdle := func(name string) bool {
			info, err := os.Stat(other.path(name))
			return err == nil && time.Since(info.ModTime()) > idleLimit || name == "index" && errors.Is(err, fs.ErrNotExist)
		}
		if !isIdle("steps") || !isIdle("index") || !isIdle("lock") {
			continue
		}
		if lock, err := os.Open(other.path("lock")); err == nil {
			if taken, _ := filelock.TryLock(lock); taken {
				other.dropUnlessInUse()
			}
			_ = lock.Close()
		}
	}
}

// dropUnlessInUse also removes the drafts of killed runs, which every start of ish would otherwise look at for ever.
func (l *ledger) dropUnlessInUse() {
	open, err := l.draftFiles()
	inUse := func(path string) bool {
		held, heldErr := filelock.IsHeld(path)
		info, err := os.Stat(path)
		return held || heldErr != nil || err != nil || time.Since(info.ModTime()) <= idleLimit
	}
	if err == nil && !slices.ContainsFunc(open, inUse) {
		for _, path := range append(open, l.dir) {
			_ = os.RemoveAll(path)
		}
	}
}
