package journal

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/snapshot"
	"github.com/ish-lang/ish/internal/value"
)

// A Reversal says which steps to reverse.
type Reversal struct {
	Redo  bool  // of undos and rollbacks, rather than of runs
	Count int   // the last so many
	ID    int64 // or else this one, of whatever kind
	Force bool  // overwrite later edits
	// Admit is asked about the absolute paths that would change.
	Admit func(paths []string) error
}

// Reverse undoes or redoes steps: all of them, or none.
func (j *Journal) Reverse(r Reversal) (result Result, err error) {
	err = j.betweenSteps(func(ctx context.Context, l *ledger) error {
		steps, err := l.choose(r)
		if err != nil {
			return err
		}
		p := planner{ledger: l, ctx: ctx}
		var moves []move
		var lost []Loss
		for _, step := range steps {
			made, err := l.readChanges(step.path)
			if err != nil {
				return err
			}
			m := move{step: Step{Kind: Undo, Run: j.draft.Run, What: step.What, Reverses: step.ID}}
			if !step.Kind.isForward() {
				m.step.Kind = Redo
			}
			for i := range made {
				made[i] = made[i].Reversed()
			}
			if m.changes, err = p.plan(made); err != nil {
				return err
			}
			if len(p.conflicts) > 0 && !r.Force {
				return conflict(fmt.Sprintf("cannot %s step %d", m.step.Kind, step.ID), p.conflicts).
					WithHint("nothing was changed; to overwrite, use --force or {force: true}, which can itself be taken back")
			}
			moves, lost = append(moves, m), append(lost, step.Lost...)
		}
		if err := r.Admit(l.pathsOf(net(moves))); err != nil {
			return err
		}
		result, err = l.perform(moves)
		result.Steps, result.Lost = steps, append(lost, result.Lost...)
		return err
	})
	return result, err
}

// betweenSteps closes the step in progress, and does work that is a step of its own.
func (j *Journal) betweenSteps(work func(context.Context, *ledger) error) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.frames) > 0 {
		return diag.New(diag.BadState, "steps cannot be undone or redone inside a transaction").WithHint("tx_rollback() takes back what it has done")
	}
	if err := j.finish(); err != nil {
		return err
	}
	if err := j.open(); err != nil { // an empty draft tells the next start if this is cut short
		return err
	}
	err := j.withLedger(work)
	if ended := j.finish(); err == nil && ended == nil {
		err = j.captureOngoing()
	}
	return err
}

func (l *ledger) pathsOf(changes []snapshot.Change) (paths []string) {
	for _, c := range changes {
		paths = append(paths, l.abs(c.Path))
	}
	return paths
}

// choose gives the steps to reverse, newest first.
func (l *ledger) choose(r Reversal) ([]Step, error) {
	steps, err := l.stepsSince(time.Time{})
	if err != nil {
		return nil, err
	}
	verb := map[bool]string{false: "undo", true: "redo"}[r.Redo]
	if r.ID != 0 {
		i := slices.IndexFunc(steps, func(s Step) bool { return s.ID == r.ID })
		if i < 0 {
			return nil, diag.New(diag.NotFound, "the journal has no step %d", r.ID).WithHint("`ish journal` lists those that it has")
		} else if steps[i].Reversed {
			return nil, diag.New(diag.BadState, "step %d has been reversed already", r.ID)
		}
		return steps[i : i+1], nil
	}
	steps = slices.DeleteFunc(steps, func(s Step) bool { return s.Reversed || s.Kind.isForward() == r.Redo })
	switch slices.Reverse(steps); {
	case len(steps) == 0 && !r.Redo && !l.On:
		return nil, diag.New(diag.BadState, "there is nothing to undo in %s", l.workspace).WithHint("runs are recorded in agent mode, or with IRONSHELL_JOURNAL=on")
	case len(steps) == 0:
		return nil, diag.New(diag.BadState, "there is nothing to %s in %s", verb, l.workspace)
	case len(steps) < r.Count:
		return nil, diag.New(diag.BadState, "cannot %s %d steps, as the journal has only %d", verb, r.Count, len(steps))
	}
	return steps[:r.Count], nil
}

func conflict(cannot string, paths []snapshot.Name) *diag.Error {
	const listed = 20
	slices.Sort(paths)
	paths = slices.Compact(paths)
	var names []string
	for _, path := range paths[:min(len(paths), listed)] {
		names = append(names, path.String())
	}
	which := strings.Join(names[:min(len(names), 3)], ", ")
	if len(paths) > 3 {
		which += fmt.Sprintf(" and %d more", len(paths)-3)
	}
	return diag.New(diag.BadState, "%s: %s changed since", cannot, which).With("conflicts", value.Strings(names))
}

// A planner works out changes against the workspace as the changes that it has planned so far will leave it.
type planner struct {
	*ledger
	ctx       context.Context
	now       map[snapshot.Name]snapshot.Entry
	listed    map[snapshot.Name]bool // all that is below these is in now
	inside    map[snapshot.Name][]snapshot.Name
	conflicts []snapshot.Name
}

func (p *planner) set(path snapshot.Name, e snapshot.Entry) {
	if _, known := p.now[path]; !known && path != "" {
		folder, _ := path.Split()
		p.inside[folder] = append(p.inside[folder], path)
	}
	p.now[path] = e
}

// at gives what is at a path. If deep, it also learns all that is below it.
func (p *planner) at(path snapshot.Name, deep bool) (snapshot.Entry, error) {
	e, known := p.now[path]
	if known && (!deep || e.Kind != snapshot.Folder) || isCovered(path, true, func(c coverage) bool { return p.listed[c.path] }) {
		return e, nil
	}
	node, err := p.scan(p.ctx, snapshot.Scan{Path: path, Shallow: !deep, HashOnly: true})
	node.Walk(path, func(path snapshot.Name, e snapshot.Entry) {
		if _, known := p.now[path]; !known {
			p.set(path, e)
		}
	})
	p.listed[path] = deep || node.Get().Kind != snapshot.Folder
	return p.now[path], err
}

// plan gives the changes that reach the After of each wanted one from what is really there, and notes where that is not its Before.
func (p *planner) plan(wanted []snapshot.Change) ([]snapshot.Change, error) {
	if p.now == nil {
		p.now, p.listed, p.inside = map[snapshot.Name]snapshot.Entry{}, map[snapshot.Name]bool{}, map[snapshot.Name][]snapshot.Name{}
	}
	targets := map[snapshot.Name]snapshot.Entry{}
	for _, c := range wanted {
		if !c.Before.Same(c.After) {
			targets[c.Path] = c.After
		}
	}
	for _, c := range wanted {
		if c.Before.Same(c.After) {
			continue
		}
		now, err := p.at(c.Path, c.After.Kind != snapshot.Folder)
		if err != nil {
			return nil, err
		}
		remade := c.Path == "" && c.Before.Kind == snapshot.Absent // so that ish could start in it
		if !now.Same(c.Before) && !now.Same(c.After) && c.After.IsKept() && !remade {
			p.conflicts = append(p.conflicts, c.Path)
		}
		if c.After.Kind != snapshot.Folder && now.Kind == snapshot.Folder {
			p.empty(c.Path, targets)
		}
		if c.After.Kind != snapshot.Absent {
			if err := p.house(c.Path, targets); err != nil {
				return nil, err
			}
		}
	}
	var changes []snapshot.Change
	for _, path := range slices.Sorted(maps.Keys(targets)) {
		if now, target := p.now[path], targets[path]; !now.Same(target) {
			if changes = append(changes, snapshot.Change{Path: path, Before: now, After: target}); target.IsKept() {
				p.set(path, target)
			}
		}
	}
	return changes, nil
}

// empty plans to remove what has since been put in a folder that is to go.
func (p *planner) empty(folder snapshot.Name, targets map[snapshot.Name]snapshot.Entry) {
	for _, path := range p.inside[folder] {
		if _, planned := targets[path]; !planned && p.now[path].Kind != snapshot.Absent {
			p.conflicts, targets[path] = append(p.conflicts, path), snapshot.Entry{}
			p.empty(path, targets)
		}
	}
}

// house plans to make the folders above a path again, if they have since gone.
func (p *planner) house(path snapshot.Name, targets map[snapshot.Name]snapshot.Entry) error {
	folder, _ := path.Split()
	if _, planned := targets[folder]; planned || folder == "" {
		return nil
	}
	if now, err := p.at(folder, false); err != nil || now.Kind == snapshot.Folder {
		return err
	}
	owner := targets[path]
	p.conflicts = append(p.conflicts, folder)
	targets[folder] = snapshot.Entry{Kind: snapshot.Folder, Mode: 0o755, User: owner.User, Group: owner.Group}
	return p.house(folder, targets)
}
