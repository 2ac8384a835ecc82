package journal

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/ish-lang/ish/internal/filelock"
	"github.com/ish-lang/ish/internal/snapshot"
)

// A claim says how much a run takes for its own of what a snapshot of the whole shows, which others may have done too.
type claim uint8

const (
	claimAll        claim = iota // a transaction, which has promised to put everything back
	claimUnrecorded              // a step, so that undoing it does not undo those that ended while it ran
	claimCertain                 // a rollback that nobody asked for, which must not cost another run its work
)

// A difference is a change since a capture that was taken at some time.
type difference struct {
	snapshot.Change
	since    time.Time
	exact    bool // the run named the path, or a folder above it
	disputed bool // another's step has it too
}

// changesSince compares the captures since a mark with the disk. Where several hold a path, the first counts.
func (l *ledger) changesSince(ctx context.Context, d *draft, since mark, claim claim, hashOnly bool) (changes []snapshot.Change, lost []Loss, err error) {
	found, earlier := map[snapshot.Name]difference{}, map[coverage]bool{}
	covered := func(path snapshot.Name, deep bool) bool {
		return len(earlier) > 0 && isCovered(path, deep, func(c coverage) bool { return earlier[c] })
	}
	for _, loss := range d.lost[since.lost:] {
		if !slices.Contains(lost, loss) && len(lost) <= maxLosses {
			lost = append(lost, loss)
		}
	}
	for _, c := range d.captures[since.captures:] {
		if covered(c.path, !c.shallow) {
			continue
		}
		now, err := l.scan(ctx, snapshot.Scan{Path: c.path, Shallow: c.shallow, Cache: c.node, HashOnly: hashOnly})
		if errors.Is(err, fs.ErrPermission) && !l.tree.CanReach(c.path) {
			lost = append(lost, Loss{c.path, "it is in a folder that could not be read"})
			continue
		} else if err != nil {
			return nil, nil, err
		}
		snapshot.Compare(c.path, c.node, now, func(change snapshot.Change) {
			if !covered(change.Path, false) {
				found[change.Path] = difference{Change: change, since: c.time, exact: c.isExact()}
			}
		}, func(folder snapshot.Name) { lost = append(lost, Loss{folder, "the folder could not be read"}) })
		earlier[c.coverage()] = true
	}
	if len(found) > 0 {
		err = l.dropOthers(found, d.Run, d.captures[since.captures].time, claim)
	}
	if err == nil && claim == claimCertain {
		var doubtful []Loss
		doubtful, err = l.withoutDoubtful(found, d)
		lost = append(lost, doubtful...)
	}
	for _, ours := range found {
		changes = append(changes, ours.Change)
	}
	snapshot.Sort(changes)
	return changes, lost, err
}

// dropOthers takes out the changes that other runs have recorded meanwhile, as far as the claim allows.
func (l *ledger) dropOthers(found map[snapshot.Name]difference, run string, since time.Time, claim claim) error {
	recent, err := l.stepsSince(since)
	for _, step := range recent {
		if step.Run == run || !step.Exact && claim == claimAll {
			continue
		}
		theirs, err := l.readChanges(step.path)
		if err != nil {
			return err
		}
		for _, c := range theirs {
			switch ours, ok := found[c.Path]; {
			case !ok || !step.Time.After(ours.since), ours.exact && !step.Exact:
			case !step.Exact && claim == claimCertain:
				ours.disputed = true
				found[c.Path] = ours
			case ours.Before.Same(c.Before):
				ours.Before = c.After
				if found[c.Path] = ours; ours.Before.Same(ours.After) {
					delete(found, c.Path)
				}
			}
		}
	}
	return err
}

// withoutDoubtful takes out the changes that a run which overlapped this one may have made, and lists them.
func (l *ledger) withoutDoubtful(found map[snapshot.Name]difference, d *draft) (lost []Loss, err error) {
	paths, err := l.draftFiles()
	crowded := slices.ContainsFunc(paths, func(path string) bool {
		held, _ := filelock.IsHeld(path) // one that has gone is not running
		return held && path != d.file.Name()
	})
	for _, path := range slices.Sorted(maps.Keys(found)) {
		if ours := found[path]; ours.disputed || crowded && !ours.exact {
			if delete(found, path); len(lost) < maxLosses {
				lost = append(lost, Loss{path, "another run may have made this change"})
			}
		}
	}
	return lost, err
}
