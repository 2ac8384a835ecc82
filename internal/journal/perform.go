package journal

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/snapshot"
)

// The steps that are being performed wait in a folder whose name says which way the workspace is going.
// So one rename starts the work and one turns it round, and neither needs space.
const preparing, forward, backward = "preparing", "forward", "backward"

// reserveSize is the space that is set aside so that a transaction which fills the disk can still be rolled back.
const reserveSize = 512 << 10

// A move is a step that has yet to be performed.
type move struct {
	step    Step
	changes []snapshot.Change
}

// perform makes the changes of all the moves or of none, and adds their steps.
func (l *ledger) perform(moves []move) (result Result, err error) {
	id, err := l.nextID()
	for i := 0; i < len(moves) && err == nil; i++ {
		m := &moves[i]
		m.step.ID, m.step.Exact = id+int64(i), true
		var lost []Loss
		m.changes, lost, err = l.feasible(m.changes)
		result.Lost = append(result.Lost, lost...)
	}
	if result.Changes = net(moves); err != nil || len(result.Changes) == 0 && moves[0].step.Kind == Rollback {
		return result, err
	}
	if err = l.prepare(moves); snapshot.IsDiskFull(err) && l.spendReserve() {
		err = l.prepare(moves)
	}
	if err != nil {
		return result, err
	}
	left, err := l.tree.Restore(result.Changes, false)
	if snapshot.IsDiskFull(err) && l.spendReserve() {
		left, err = l.tree.Restore(result.Changes, true)
	}
	if err != nil {
		return Result{}, l.turnBack(err)
	}
	for _, path := range left {
		result.Lost = append(result.Lost, Loss{path, "it has just been changed, or holds other files"})
	}
	return result, l.settle()
}

// feasible leaves out the changes that would need content which was not kept.
func (l *ledger) feasible(changes []snapshot.Change) (_ []snapshot.Change, lost []Loss, err error) {
	if changes, err = l.tree.Prepare(changes); err != nil {
		return nil, nil, err
	}
	// A file that was too large to keep can still come back from where it was moved to.
	type likeness struct{ size, modified int64 }
	leaving, willBeKept := map[likeness]snapshot.Hash{}, map[snapshot.Hash]bool{}
	for _, c := range changes {
		if c.Before.Kind == snapshot.File && !c.Before.SameContent(c.After) {
			leaving[likeness{c.Before.Size, c.Before.Modified}], willBeKept[c.Before.Hash] = c.Before.Hash, true
		}
	}
	for i, c := range changes {
		if c.After.Kind == snapshot.File && !c.After.IsKept() {
			changes[i].After.Hash = leaving[likeness{c.After.Size, c.After.Modified}]
		}
	}
	changes = slices.DeleteFunc(changes, func(c snapshot.Change) bool {
		switch {
		case c.After.SameContent(c.Before):
			return false
		case !c.After.IsKept():
			lost = append(lost, l.unkept(c.Path, c.After))
		case c.After.Kind == snapshot.File && !willBeKept[c.After.Hash] && !l.tree.Store.Has(c.After):
			lost = append(lost, Loss{c.Path, "its stored copy is missing"})
			_ = os.Remove(l.path("index")) // it may vouch for others that are
		default:
			return false
		}
		return true
	})
	return changes, lost, nil
}

func (l *ledger) unkept(path snapshot.Name, e snapshot.Entry) Loss {
	switch {
	case e.Kind == snapshot.Special:
		return Loss{path, "it is a FIFO, a socket or a device"}
	case e.Size > l.MaxFile:
		return Loss{path, "it was over the journal's limit for one file"}
	}
	return Loss{path, "it could not be read, or the journal was full"}
}

// net gives what moves come to together.
func net(moves []move) []snapshot.Change {
	if len(moves) == 1 {
		return moves[0].changes
	}
	byPath := map[snapshot.Name]snapshot.Change{}
	for _, m := range moves {
		for _, c := range m.changes {
			if first, ok := byPath[c.Path]; ok {
				c.Before = first.Before
			}
			byPath[c.Path] = c
		}
	}
	changes := slices.DeleteFunc(slices.Collect(maps.Values(byPath)), func(c snapshot.Change) bool {
		return c.Before.Same(c.After) && c.After.Kind != snapshot.Folder
	})
	snapshot.Sort(changes)
	return changes
}

func (l *ledger) prepare(moves []move) error {
	folder := l.path(preparing)
	err := errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o700))
	for i := 0; i < len(moves) && err == nil; i++ {
		err = l.writeStep(folder, moves[i].step, moves[i].changes)
	}
	if err != nil {
		return err
	}
	return os.Rename(folder, l.path(forward))
}

// settle adds the steps that have been performed.
func (l *ledger) settle() error {
	paths, err := stepFiles(l.path(forward))
	for i := 0; i < len(paths) && err == nil; i++ {
		err = os.Rename(paths[i], l.path("steps", filepath.Base(paths[i])))
	}
	if err != nil {
		return err
	}
	return os.Remove(l.path(forward))
}

// turnBack puts the workspace as it was before steps that could not be performed.
func (l *ledger) turnBack(cause error) error {
	if err := os.Rename(l.path(forward), l.path(backward)); err != nil {
		return halfDone(errors.Join(cause, err))
	}
	if err := l.goOn(backward); err != nil {
		return halfDone(cause)
	}
	return diag.New(diag.IO, "cannot restore %w", cause).WithHint("nothing was changed; mend the cause, and try again")
}

func halfDone(err error) error {
	return diag.New(diag.IO, "the workspace is half restored: %w", err).WithHint("nothing is lost; mend the cause, and the next start of ish here finishes it")
}

// resume finishes what a killed process was performing.
func (l *ledger) resume() error {
	for _, way := range []string{forward, backward} {
		if _, err := os.Lstat(l.path(way)); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		switch err := l.goOn(way); {
		case err != nil && way == forward:
			return l.turnBack(err)
		case err != nil:
			return halfDone(err)
		}
		l.Notice("recovered", l.workspace, "an undo or a rollback was cut short, and has now been dealt with; see `ish journal`")
	}
	return nil
}

func (l *ledger) goOn(way string) error {
	paths, err := stepFiles(l.path(way))
	moves := make([]move, len(paths))
	for i := 0; i < len(paths) && err == nil; i++ {
		moves[i].changes, err = l.readChanges(paths[i])
	}
	if err != nil {
		return err
	}
	changes := net(moves)
	if way == backward {
		for i := range changes {
			changes[i] = changes[i].Reversed()
		}
	}
	if _, err := l.tree.Restore(changes, true); err != nil {
		return err
	}
	if way == forward {
		return l.settle()
	}
	if err := errors.Join(os.RemoveAll(l.path(preparing)), os.Rename(l.path(backward), l.path(preparing))); err != nil {
		return err
	}
	return os.RemoveAll(l.path(preparing))
}

func (l *ledger) reserve() {
	if info, err := os.Stat(l.path("reserve")); err != nil || info.Size() < reserveSize {
		_ = os.WriteFile(l.path("reserve"), make([]byte, reserveSize), 0o600) // a transaction can do without
	}
}

func (l *ledger) spendReserve() bool { return os.Remove(l.path("reserve")) == nil }
