package journal

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/snapshot"
	"github.com/ish-lang/ish/internal/textdiff"
)

// maxDiffed is the size of the largest file whose lines are compared.
const maxDiffed = 4 << 20

// A Listed step has its changes, and among its losses the files that it could not bring back.
type Listed struct {
	Step
	Changes []snapshot.Change
	Diff    string
}

// CanUndo reports whether the step is one that undo would come to.
func (s Step) CanUndo() bool { return s.Kind.isForward() && !s.Reversed }

// A Listing says what to tell of the journal.
type Listing struct {
	Last  int // how many steps
	Diff  bool
	Hides func(abs string) bool // the content of these is left out of diffs
}

// List gives the last steps, oldest first, and how many of all the steps can be undone.
func (j *Journal) List(what Listing) (listed []Listed, undoable int, err error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	err = j.withLedger(func(ctx context.Context, l *ledger) error {
		steps, err := l.stepsSince(time.Time{})
		for i, step := range steps {
			if step.CanUndo() {
				undoable++
			}
			if i >= len(steps)-what.Last && err == nil {
				var one Listed
				one, err = l.list(ctx, step, what)
				listed = append(listed, one)
			}
		}
		return err
	})
	return listed, undoable, err
}

func (l *ledger) list(ctx context.Context, step Step, what Listing) (Listed, error) {
	changes, err := l.readChanges(step.path)
	one := Listed{Step: step}
	for _, c := range changes {
		if !c.Before.Same(c.After) {
			one.Changes = append(one.Changes, c)
		}
		if !c.Before.IsKept() && !c.Before.SameContent(c.After) {
			one.Lost = append(one.Lost, l.unkept(c.Path, c.Before))
		}
	}
	if what.Diff && err == nil {
		one.Diff, err = l.diff(ctx, one.Changes, what.Hides)
	}
	return one, err
}

func (l *ledger) abs(path snapshot.Name) string {
	return filepath.Join(l.workspace, filepath.FromSlash(string(path)))
}

// Verb says in a word what a change did.
func Verb(c snapshot.Change) string {
	return textdiff.Verb(c.Before.Kind != snapshot.Absent, c.After.Kind != snapshot.Absent)
}

// diff gives changes as patch reads them, with a line in words for each that patch cannot make.
func (l *ledger) diff(ctx context.Context, changes []snapshot.Change, hides func(string) bool) (string, error) {
	var out strings.Builder
	for _, c := range changes {
		before, isText := l.text(c.Before)
		after, isStillText := l.text(c.After)
		if c.Before.Kind == c.After.Kind && c.Before.Mode != c.After.Mode {
			fmt.Fprintf(&out, "mode of %s: %o to %o\n", c.Path, c.Before.Mode.Perm(), c.After.Mode.Perm())
		}
		switch {
		case c.Before.SameContent(c.After):
		case !isText || !isStillText || before == after || hides(l.abs(c.Path)):
			fmt.Fprintf(&out, "%s %s: %s\n", Verb(c), c.Path, transition(c))
		default:
			lines, err := textdiff.Compare(before, after, ctx.Err)
			if err != nil {
				return "", err
			}
			out.WriteString(lines.Patch(string(c.Path), c.Before.Kind != snapshot.Absent, c.After.Kind != snapshot.Absent))
		}
	}
	return out.String(), nil
}

func transition(c snapshot.Change) string {
	var sides []string
	for _, e := range []snapshot.Entry{c.Before, c.After} {
		switch e.Kind {
		case snapshot.Absent:
		case snapshot.File:
			sides = append(sides, fmt.Sprintf("%d bytes", e.Size))
		case snapshot.Link:
			sides = append(sides, "link to "+string(e.Target))
		default:
			sides = append(sides, string(e.Kind))
		}
	}
	return strings.Join(sides, ", now ")
}

func (l *ledger) text(e snapshot.Entry) (string, bool) {
	if e.Kind != snapshot.File || e.Size > maxDiffed {
		return "", e.Kind == snapshot.Absent
	}
	file, err := l.tree.Store.Open(e)
	if err != nil {
		return "", false
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	return string(content), err == nil && bytes.IndexByte(content, 0) < 0
}
