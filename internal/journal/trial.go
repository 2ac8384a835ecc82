package journal

import (
	"context"
	"os"

	"github.com/ish-lang/ish/internal/snapshot"
)

// A Trial brings changes that were made in a view of the workspace into the real one.
type Trial struct {
	Changes []snapshot.Change // once it has been reviewed

	j       *Journal
	before  *snapshot.Node
	omitted map[snapshot.Name]bool
	view    snapshot.Tree
}

// Try notes what is in the workspace, before a view of it is made.
func (j *Journal) Try(ctx context.Context) (*Trial, error) {
	t := &Trial{j: j}
	j.run.Context = func() context.Context { return ctx }
	return t, j.withLedger(func(ctx context.Context, l *ledger) (err error) {
		t.before, err = l.scan(ctx, snapshot.Scan{})
		return err
	})
}

// CopyTo fills an empty folder with the workspace.
func (t *Trial) CopyTo(view *os.Root) (err error) {
	t.omitted, err = t.j.ledger.tree.Clone(t.j.run.Context(), t.before, view)
	return err
}

// Review finds what has changed in the view, and gives it as a diff.
func (t *Trial) Review(view *os.Root, hides func(abs string) bool) (diff string, err error) {
	t.j.run.Context = context.Background
	err = t.j.withLedger(func(ctx context.Context, l *ledger) error {
		t.view = l.tree
		t.view.Root, t.view.Progress = view, nil
		after, err := t.view.Scan(ctx, snapshot.Scan{Cache: t.before, HashOnly: true})
		if err != nil {
			return err
		}
		snapshot.Compare("", t.before, after, func(c snapshot.Change) {
			if !t.omitted[c.Path] || c.After.Kind != snapshot.Absent {
				t.Changes = append(t.Changes, c)
			}
		}, func(folder snapshot.Name) {
			l.Notice("try_unseen", l.abs(folder), folder.String()+" cannot be read, so what changed in it is neither shown nor applied")
		})
		snapshot.Sort(t.Changes)
		if err := t.view.Keep(t.Changes); err != nil {
			return err
		}
		diff, err = l.diff(ctx, t.Changes, hides)
		return err
	})
	return diff, err
}

// Apply makes the reviewed changes as one step, unless somebody has changed the same files meanwhile.
func (t *Trial) Apply(what string) (result Result, err error) {
	err = t.j.betweenSteps(func(ctx context.Context, l *ledger) error {
		if err := t.view.Keep(t.Changes); err != nil { // a collection may have come between
			return err
		}
		p := planner{ledger: l, ctx: ctx}
		changes, err := p.plan(t.Changes)
		if err != nil {
			return err
		}
		if len(p.conflicts) > 0 {
			return conflict("cannot apply the trial", p.conflicts).WithHint("nothing was changed; try it again")
		}
		result, err = l.perform([]move{{Step{Kind: Ran, What: shorten(t.j.Redact(what))}, changes}})
		return err
	})
	return result, err
}
