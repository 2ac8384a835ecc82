package journal

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/snapshot"
	"github.com/ish-lang/ish/internal/value"
)

// maxFrames bounds open transactions and savepoints together.
const maxFrames = 1000

// A frame is a point that can be rolled back to.
type frame struct {
	mark
	kind frameKind
	name string // of a savepoint
}

type frameKind uint8

const (
	transaction frameKind = iota
	savepoint
	wholeRun // of --atomic
	bracket  // of Atomically; like wholeRun, no script can end it
)

func (j *Journal) innermost() mark {
	if len(j.frames) == 0 {
		return mark{}
	}
	return j.frames[len(j.frames)-1].mark
}

func (j *Journal) push(f frame) error {
	if len(j.frames) == maxFrames {
		return diag.New(diag.BadState, "%d transactions and savepoints are open, which is the most", maxFrames)
	}
	if err := j.open(); err != nil {
		return err
	}
	if len(j.frames) == 0 {
		j.ledger.reserve()
		if err := j.draft.write(record{Is: "begin"}, nil); err != nil {
			return j.ledger.explain(err)
		}
	}
	f.mark = j.draft.mark()
	j.frames = append(j.frames, f)
	j.recording.Store(true)
	err := j.captureOngoing()
	if err != nil {
		_ = j.pop(len(j.frames) - 1) // the first failure is the one to report
	}
	return err
}

// pop ends a frame and those within it. What they did becomes part of what is around them.
func (j *Journal) pop(i int) error {
	var around mark
	if i > 0 {
		around = j.frames[i-1].mark
	}
	err := j.draft.forget(j.frames[i].mark, around)
	if err == nil && i == 0 {
		if err = j.draft.write(record{Is: "end"}, nil); snapshot.IsDiskFull(err) && j.ledger.spendReserve() {
			err = j.draft.write(record{Is: "end"}, nil)
		}
	}
	if err == nil {
		j.frames = j.frames[:i]
	}
	return j.ledger.explain(err)
}

// end is pop for a run that goes on.
func (j *Journal) end(i int) error {
	if err := j.pop(i); err != nil || j.On || i > 0 {
		return err
	}
	if err := j.finish(); err != nil {
		j.Notice("not_recorded", j.Workspace, diag.From(err).Message+"; the next start will record this transaction")
	}
	return nil
}

// current finds the transaction that a script may end.
func (j *Journal) current() (int, error) {
	for i, f := range slices.Backward(j.frames) {
		if f.kind == transaction {
			return i, nil
		} else if f.kind != savepoint {
			break
		}
	}
	return 0, diag.New(diag.BadState, "no transaction is open").WithHint("start one with tx_begin()")
}

// A Status describes the innermost transaction.
type Status struct {
	Depth      int // 0 if there is none
	ID         string
	Savepoints []string
}

// Status describes the innermost transaction.
func (j *Journal) Status() (s Status) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, f := range j.frames {
		if f.kind == savepoint {
			s.Savepoints = append(s.Savepoints, f.name)
		} else {
			s = Status{Depth: s.Depth + 1, ID: fmt.Sprintf("tx_%s_%d", j.draft.Run[:8], f.size)}
		}
	}
	return s
}

// Begin starts a transaction, which may be within another.
func (j *Journal) Begin() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.push(frame{kind: transaction})
}

// Commit ends the innermost transaction, and keeps what it did.
func (j *Journal) Commit() error {
	j.mu.Lock()
	defer j.mu.Unlock()
	i, err := j.current()
	if err != nil {
		return err
	}
	return j.end(i)
}

// Rollback ends the innermost transaction, and takes back what it did.
func (j *Journal) Rollback() (Result, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	i, err := j.current()
	if err != nil {
		return Result{}, err
	}
	return j.cancel(i)
}

func (j *Journal) cancel(i int) (Result, error) {
	result, err := j.rollBack(j.frames[i].mark, claimAll)
	if err != nil {
		return result, err
	}
	return result, j.end(i)
}

// Savepoint names the present point of the innermost transaction.
func (j *Journal) Savepoint(name string) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if _, err := j.current(); err != nil {
		return err
	}
	return j.push(frame{kind: savepoint, name: name})
}

// RollbackTo takes back what was done since the last savepoint of a name, which stays.
func (j *Journal) RollbackTo(name string) (Result, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	first, err := j.current()
	if err != nil {
		return Result{}, err
	}
	var names []string
	for i := len(j.frames) - 1; i > first; i-- {
		if names = append(names, j.frames[i].name); j.frames[i].name == name {
			j.frames = j.frames[:i+1]
			return j.rollBack(j.frames[i].mark, claimAll)
		}
	}
	return Result{}, diag.New(diag.NotFound, "this transaction has no savepoint %q", name).Suggest(name, names)
}

// Atomically does work in a transaction of its own, and gives its failure once that has been rolled back.
// A failure that ends the run is left for [Journal.End], which first ends the programs.
func (j *Journal) Atomically(work func() error) (rolledBack Result, failure, err error) {
	j.mu.Lock()
	i := len(j.frames)
	err = j.push(frame{kind: bracket})
	if j.mu.Unlock(); err != nil {
		return Result{}, nil, err
	}
	failure = work()
	j.mu.Lock()
	defer j.mu.Unlock()
	switch {
	case failure != nil && diag.From(failure).Code.Unwinding() != diag.Catchable:
		return Result{}, nil, failure
	case i >= len(j.frames) || j.frames[i].kind != bracket:
		return Result{}, nil, diag.New(diag.BadState, "transactions on two threads have overlapped").WithHint("use one, around the parallel work")
	case failure == nil && i == len(j.frames)-1:
		return Result{}, nil, j.end(i)
	case failure == nil:
		failure = diag.New(diag.BadState, "a transaction was left open").WithHint("end it with tx_commit()")
	}
	rolledBack, err = j.cancel(i)
	return rolledBack, failure, err
}

func (j *Journal) rollBack(since mark, claim claim) (result Result, err error) {
	err = j.withLedger(func(ctx context.Context, l *ledger) (err error) {
		if result, err = l.rollBack(ctx, j.draft, since, claim); err == nil && len(result.Changes) > 0 {
			_ = l.tidy() // a loop of these keeps to the limits; the end of the run reports a failure
		}
		return err
	})
	return result, err
}

func (l *ledger) rollBack(ctx context.Context, d *draft, since mark, claim claim) (Result, error) {
	made, lost, err := l.changesSince(ctx, d, since, claim, true)
	if err != nil {
		return Result{}, err
	}
	for i := range made {
		made[i] = made[i].Reversed()
	}
	result, err := l.perform([]move{{Step{Kind: Rollback, Run: d.Run, What: d.What}, made}})
	result.Lost = append(lost, result.Lost...)
	return result, err
}

func unfinished(err error) *diag.Error {
	return diag.New(diag.IO, "a rollback is not finished: %s", diag.From(err).Message).
		WithHint("nothing is lost; mend the cause, and the next start of ish here finishes it")
}

func summary(r Result) string {
	restored, removed := r.Count()
	text := fmt.Sprintf("rolled back: %d restored, %d removed", restored, removed)
	if len(r.Changes) > 0 {
		text += " (`ish redo` brings the changes back)"
	}
	if len(r.Lost) > 0 {
		text += "; not rolled back: " + strings.Join(describe(r.Lost), "; ")
	}
	return text
}

func describe(lost []Loss) []string {
	lines := make([]string, len(lost))
	for i, loss := range lost {
		lines[i] = fmt.Sprintf("%s (%s)", loss.What, loss.Why)
	}
	return lines
}

// tellRollback adds to an error what was rolled back because of it. One that shows nothing, such as an exit, gets a notice.
func tellRollback(cause error, r Result, notice func(kind, target, message string)) error {
	e := new(*diag.From(cause))
	e.Details = slices.Clone(e.Details)
	e.With("rolled_back", len(r.Changes)).With("safe_to_retry", len(r.Lost) == 0)
	if len(r.Lost) > 0 {
		e.With("not_rolled_back", value.Strings(describe(r.Lost)))
	}
	if e.Code != diag.NeedsApproval && (len(r.Changes) > 0 || len(r.Lost) > 0) {
		notice("rolled_back", "", summary(r))
	}
	return e
}
