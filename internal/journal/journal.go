// Package journal records what runs change in a workspace, and takes it back.
//
// Before a builtin changes a path, that path is captured; before the first program starts, the whole
// workspace is. What a run or a transaction has done is then the difference between its captures and
// the disk, so one mechanism serves undo, rollback and recovery. docs/undo.md has the formats.
package journal

import (
	"cmp"
	"context"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/snapshot"
)

// The limits, unless the operator sets others.
const (
	DefaultMaxFile  = 64 << 20
	DefaultMaxTotal = 2 << 30
)

// A Config says what a journal covers.
type Config struct {
	State     func() (string, error) // gives the state folder
	Workspace string                 // absolute
	Temp      string                 // a folder whose changes do not matter, or ""
	On        bool                   // every run is recorded, and not only transactions

	MaxFile, MaxTotal int64
	Notice            func(kind, target, message string)
	Redact            func(string) string
}

// Programs are those of a session.
type Programs interface {
	HasPrograms() bool
	EndPrograms()
}

// A Journal is that of one session. It is safe for concurrent use, and costs nothing while it records nothing.
type Journal struct {
	Config
	Programs Programs

	recording atomic.Bool
	mu        sync.Mutex
	run       Run
	running   bool
	ledger    *ledger // opened on first use
	draft     *draft  // nil until the step in progress has something to record
	frames    []frame // the open transactions and their savepoints, outermost first
	writing   []openFile
}

// A Run is what the journal knows of the code that is running.
type Run struct {
	Context func() context.Context // ends when the run should
	What    string
	Atomic  bool // it is one transaction
	Lasts   bool // a transaction that it leaves open goes on into the next
}

// A Loss is something that cannot be taken back.
type Loss struct {
	What snapshot.Name `json:"what"`
	Why  string        `json:"why"`
}

// A Result says what an undo, a redo or a rollback did.
type Result struct {
	Steps   []Step // the ones that it reversed, or for a rollback its own
	Changes []snapshot.Change
	Lost    []Loss
}

// Count gives how many paths were put back, and how many removed.
func (r Result) Count() (restored, removed int) {
	for _, c := range r.Changes {
		if c.After.Kind == snapshot.Absent {
			removed++
		} else if !c.After.Same(c.Before) {
			restored++
		}
	}
	return restored, removed
}

// New gives a journal, and touches nothing.
func New(config Config) *Journal {
	j := &Journal{Config: config, run: Run{Context: context.Background}}
	j.MaxFile, j.MaxTotal = cmp.Or(j.MaxFile, DefaultMaxFile), cmp.Or(j.MaxTotal, DefaultMaxTotal)
	j.recording.Store(j.On)
	return j
}

// Start begins a run.
func (j *Journal) Start(run Run) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.run, j.running = run, true
	if run.Atomic {
		return j.push(frame{kind: wholeRun})
	}
	if len(j.frames) > 0 {
		return nil
	}
	return j.captureOngoing()
}

// End closes a run that ended with err, rolls back what has to be, and gives the run's outcome.
func (j *Journal) End(err error) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.run.Context = context.Background // the run's may have ended, and this must still be done
	started := j.running
	if j.running = false; !started || !j.recording.Load() { // a mistake in typing an entry leaves its transaction open
		return err
	}
	failed := err != nil && diag.From(err).Status != 0
	open := slices.ContainsFunc(j.frames, func(f frame) bool { return f.kind != wholeRun })
	if open && !failed && j.run.Lasts && !j.run.Atomic {
		return err
	}
	if open && !failed {
		err, failed = diag.New(diag.BadState, "the script ended inside a transaction").WithHint("end it with tx_commit()"), true
	}
	switch {
	case diag.Is(err, diag.NeedsApproval) && j.On:
		err = j.abandon(mark{}, err)
	case failed && len(j.frames) > 0:
		err = j.abandon(j.frames[0].mark, err)
	case len(j.frames) > 0:
		if ended := j.pop(0); ended != nil {
			return j.abandon(j.frames[0].mark, ended)
		}
	}
	if unrecorded := j.finish(); unrecorded != nil {
		j.Notice("not_recorded", j.Workspace, diag.From(unrecorded).Message+"; the next start will record this run")
	}
	return err
}

// abandon rolls back after an error that nothing caught, and has the error tell of it.
func (j *Journal) abandon(since mark, cause error) error {
	if j.draft == nil {
		j.frames = nil
		return tellRollback(cause, Result{}, j.Notice)
	}
	j.mu.Unlock() // the programs' output may be on its way to a file
	j.Programs.EndPrograms()
	j.mu.Lock()
	claim := claimAll
	if len(j.frames) == 0 {
		claim = claimCertain
	}
	result, err := j.rollBack(since, claim)
	if err == nil && len(j.frames) > 0 {
		err = j.pop(0)
	}
	if err != nil {
		j.release()
		return unfinished(err).With("cause", diag.From(cause).Message)
	}
	return tellRollback(cause, result, j.Notice)
}

// finish makes a step of what has been recorded since the last.
func (j *Journal) finish() error {
	d := j.draft
	defer j.release()
	if d == nil {
		return nil
	}
	return j.ledger.locked(j.run.Context(), func() error { return j.ledger.finish(j.run.Context(), d) })
}

// release lets go of the draft. If it is still there, the next start deals with it.
func (j *Journal) release() {
	if j.draft != nil {
		_ = j.draft.file.Close() // each record was written when it was made
	}
	j.draft, j.frames = nil, nil
	j.recording.Store(j.On)
}

// Close rolls back a transaction that is still open, and releases all that the journal holds.
func (j *Journal) Close() (err error) {
	if !j.mu.TryLock() { // code is still running
		return nil
	}
	open := len(j.frames) > 0 && j.run.Lasts
	j.run.Lasts, j.running = false, open
	if j.mu.Unlock(); open {
		err = j.End(nil)
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.release(); j.ledger != nil {
		j.ledger.close()
		j.ledger = nil
	}
	return err
}

// withLedger does work while no other process uses the workspace's journal.
func (j *Journal) withLedger(work func(ctx context.Context, l *ledger) error) (err error) {
	if j.ledger == nil {
		if j.ledger, err = openLedger(&j.Config, j.Workspace); err != nil {
			return err
		}
	}
	ctx := j.run.Context()
	return j.ledger.locked(ctx, func() error {
		if j.draft == nil {
			if err := j.ledger.recover(ctx); err != nil {
				return err
			}
		}
		return work(ctx, j.ledger)
	})
}

// open makes sure that there is a draft.
func (j *Journal) open() error {
	if j.draft != nil {
		return nil
	}
	return j.withLedger(func(_ context.Context, l *ledger) (err error) {
		j.draft, err = l.newDraft(j.Redact(j.run.What), time.Now())
		return err
	})
}

// An openFile can be written without the journal hearing of it again.
type openFile struct {
	path snapshot.Name
	file *os.File
}

func (f openFile) isClosed() bool {
	_, err := f.file.Stat()
	return err != nil
}
