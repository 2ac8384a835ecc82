//go:build unix

package journal

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/state"
)

// A bench is a workspace and a state folder.
type bench struct {
	*testing.T
	work, state string
	most        int64
}

func newBench(t *testing.T) bench {
	t.Parallel()
	work, err := filepath.EvalSymlinks(t.TempDir())
	b := bench{T: t, work: filepath.Join(work, "work"), state: t.TempDir()}
	b.must(errors.Join(err, os.Mkdir(b.work, 0o750)))
	return b
}

func (b bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

type noPrograms struct{}

func (noPrograms) HasPrograms() bool { return false }
func (noPrograms) EndPrograms()      {}

// start gives a journal in the middle of a run, as another process would have.
func (b bench) start() *Journal {
	j := New(Config{
		State: func() (string, error) { return b.state, nil }, Workspace: b.work, On: true, MaxTotal: b.most,
		Notice: func(_, _, message string) { b.Log(message) }, Redact: func(text string) string { return text },
	})
	j.Programs = noPrograms{}
	b.Cleanup(func() { b.must(j.Close()) })
	b.must(j.Start(Run{Context: context.Background}))
	return j
}

func (b bench) path(name string) string { return filepath.Join(b.work, name) }
func (b bench) ledger(name string) string {
	return filepath.Join(journals(b.state), state.Key(b.work), name)
}

// put writes behind the journal's back, as a person or a program does.
func (b bench) put(name, content string) {
	b.must(errors.Join(os.WriteFile(b.path(name), []byte(content), 0o644), os.Chmod(b.path(name), 0o644)))
}

func (b bench) write(j *Journal, name, content string) {
	file, err := j.Watch(vfs.Real{}).OpenFile(b.path(name), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644)
	b.must(err)
	_, err = file.Write([]byte(content))
	b.must(errors.Join(err, file.Close()))
}

func (b bench) step(name, content string) {
	j := b.start()
	b.write(j, name, content)
	b.must(j.End(nil))
}

func (b bench) startProgram(j *Journal) {
	_, err := j.Acting(host.Action{Program: "true", Argv: []string{"true"}})
	b.must(err)
}

func (b bench) reverse(r Reversal) Result {
	b.Helper()
	r.Admit = func([]string) error { return nil }
	result, err := b.start().Reverse(r)
	b.must(err)
	return result
}

func (b bench) rollBack(j *Journal) {
	b.Helper()
	_, err := j.Rollback()
	b.must(err)
}

func (b bench) holds(name, want string) {
	b.Helper()
	if got, _ := os.ReadFile(b.path(name)); string(got) != want {
		b.Errorf("%s holds %.20q, want %.20q", name, got, want)
	}
}

// The stored journal has a step that changed a and removed dir and link, and then a transaction that was killed. Never regenerate it.
func TestVersionOneStillOpens(t *testing.T) {
	b := newBench(t)
	b.must(os.CopyFS(b.ledger(""), os.DirFS("testdata/v1/workspace")))
	b.must(os.CopyFS(drafts(b.state), os.DirFS("testdata/v1/open")))
	b.must(os.Rename(filepath.Join(drafts(b.state), "run"), filepath.Join(drafts(b.state), state.Key(b.work)+"-run")))
	b.put("a", "third\n")
	b.start().Recover()
	b.holds("a", "second\n")
	if result := b.reverse(Reversal{Count: 1}); len(result.Lost) > 0 {
		t.Error(result.Lost)
	}
	b.holds("a", "first\n")
	b.holds("link/b", "b\n")
}

func TestAHardLinkIsFollowedUnderANewName(t *testing.T) {
	for name, rename := range map[string]func(fsys vfs.FS, a, b string) error{
		"linked": vfs.FS.Link,
		"moved":  func(fsys vfs.FS, a, b string) error { return errors.Join(os.Link(a, a+"2"), fsys.Rename(a+"2", b)) },
	} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			b.put("a", "old")
			j := b.start()
			b.must(j.Begin())
			b.must(rename(j.Watch(vfs.Real{}), b.path("a"), b.path("b")))
			b.write(j, "b", "new")
			b.rollBack(j)
			b.holds("a", "old")
		})
	}
}

func TestTheWorkspaceItselfComesBack(t *testing.T) {
	b := newBench(t)
	b.put("a", "old")
	j := b.start()
	for _, change := range []func() error{
		func() error { return os.RemoveAll(b.work) },
		func() error { return errors.Join(os.Rename(b.work, b.work+"2"), os.Mkdir(b.work, 0o700)) },
	} {
		b.must(j.Begin())
		b.startProgram(j)
		b.must(change())
		b.rollBack(j)
		b.holds("a", "old")
	}
	b.must(os.RemoveAll(b.work))
	b.must(j.End(nil))
	b.must(os.Mkdir(b.work, 0o700))
	b.reverse(Reversal{Count: 1})
	b.holds("a", "old")
}

func TestAnEarlierStepOfAnotherIsNotRolledBackTo(t *testing.T) {
	b := newBench(t)
	j := b.start()
	b.write(j, "first", "x")
	b.step("a", "theirs")
	b.must(os.Remove(b.path("a")))
	b.must(j.Begin())
	b.write(j, "a", "ours")
	b.rollBack(j)
	b.holds("a", "")
}

func TestAStepLeavesOutTheStepsThatEndedWhileItRan(t *testing.T) {
	b := newBench(t)
	long, short := b.start(), b.start()
	b.startProgram(long)
	b.startProgram(short)
	b.put("short", "x")
	b.must(short.End(nil))
	b.put("long", "x")
	b.must(long.End(nil))
	b.reverse(Reversal{Count: 1})
	b.holds("long", "")
	b.holds("short", "x")
	b.reverse(Reversal{Count: 1})
	b.holds("short", "")
}

func TestStoppingForApprovalSparesOtherRuns(t *testing.T) {
	for name, ended := range map[string]bool{"ended": true, "running": false} {
		t.Run(name, func(t *testing.T) {
			b := newBench(t)
			refused, other := b.start(), b.start()
			b.startProgram(other)
			b.write(refused, "ours", "x")
			b.startProgram(refused)
			b.put("theirs", "x")
			if ended {
				b.must(other.End(nil))
			}
			failure := diag.From(refused.End(diag.New(diag.NeedsApproval, "ask")))
			b.holds("ours", "")
			b.holds("theirs", "x")
			if !slices.Contains(failure.Details, diag.Detail{Name: "safe_to_retry", Value: false}) {
				t.Errorf("the error has %v", failure.Details)
			}
		})
	}
}

func TestWhatWasJustOverwrittenOutlastsTheCap(t *testing.T) {
	large := strings.Repeat("x", 200<<10)
	t.Run("undo", func(t *testing.T) {
		b := newBench(t)
		b.most = 100 << 10
		b.step("a", "1")
		b.step("b", "2")
		b.put("b", large)
		b.reverse(Reversal{Count: 2, Force: true})
		b.reverse(Reversal{Count: 2, Redo: true})
		b.holds("b", large)
	})
	t.Run("rollback", func(t *testing.T) {
		b := newBench(t)
		b.most = 100 << 10
		j := b.start()
		b.write(j, "a", "1")
		b.must(j.Begin())
		b.write(j, "b", large)
		b.rollBack(j)
		b.must(j.End(nil))
		b.reverse(Reversal{Count: 1, Redo: true})
		b.holds("b", large)
	})
}

func TestAFileThatDoesNotFitIsForeseen(t *testing.T) {
	b := newBench(t)
	b.most = 100 << 10
	b.put("fits", strings.Repeat("x", 50<<10))
	b.put("spills", strings.Repeat("y", 60<<10))
	j := b.start()
	if fits, spills := j.Unkept(b.path("fits"), true), j.Unkept(b.path("spills"), true); fits != "" || spills == "" {
		t.Errorf("unkept: %q and %q", fits, spills)
	}
}

func TestMissingContentDoesNotHoldUpTheRest(t *testing.T) {
	b := newBench(t)
	b.put("a", "old")
	j := b.start()
	b.must(j.Begin())
	b.write(j, "a", "new")
	b.must(errors.Join(os.RemoveAll(b.ledger("contents")), os.Mkdir(b.ledger("contents"), 0o700)))
	b.write(j, "b", "made")
	if result, err := j.Rollback(); err != nil || len(result.Lost) != 1 {
		t.Errorf("lost %v: %v", result.Lost, err)
	}
	b.holds("a", "new")
	b.holds("b", "")
}

func TestAClosedFolderDoesNotHoldUpTheRest(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("no folder is closed to root")
	}
	b := newBench(t)
	b.must(os.Mkdir(b.path("shut"), 0o700))
	j := b.start()
	for _, mode := range []os.FileMode{0, 0o644} {
		b.must(j.Begin())
		b.write(j, "a", "made")
		b.write(j, "shut/b", mode.String())
		b.must(j.Watch(vfs.Real{}).Chmod(b.path("shut"), mode))
		if result, err := j.Rollback(); err != nil || len(result.Lost) != 1 {
			t.Errorf("lost %v: %v", result.Lost, err)
		}
		b.holds("a", "")
	}
}

func TestALoopOfTransactionsStaysBounded(t *testing.T) {
	b := newBench(t)
	j := b.start()
	for i := range keptSteps * 5 / 4 {
		b.must(j.Begin())
		b.write(j, "a", fmt.Sprint(i))
		b.rollBack(j)
	}
	if steps, _ := stepFiles(b.ledger("steps")); len(steps) > keptSteps*6/5 || len(j.draft.captures) > 1 {
		t.Errorf("%d steps, and %d captures", len(steps), len(j.draft.captures))
	}
}

func TestCollectingSparesWhatOthersNeed(t *testing.T) {
	b := newBench(t)
	b.most = 400 << 10
	var all sync.WaitGroup
	for _, name := range []string{"a", "b", "c"} {
		all.Go(func() {
			for i := range 15 {
				content := strings.Repeat(fmt.Sprintf("%s%03d", name, i), 5<<10)
				b.step(name, content)
				j := b.start()
				b.must(j.Begin())
				b.write(j, name, content+"more")
				b.rollBack(j)
				b.holds(name, content)
				b.must(j.End(nil))
			}
		})
	}
	all.Wait()
}

func TestAnIdleJournalGoesWithItsKilledRuns(t *testing.T) {
	b := newBench(t)
	j := b.start()
	b.write(j, "a", "x")
	killed, longAgo := j.draft.file.Name(), time.Now().Add(-2*idleLimit)
	j.release()
	for _, path := range []string{killed, b.ledger("steps"), b.ledger("lock")} {
		b.must(os.Chtimes(path, longAgo, longAgo))
	}
	other := b
	other.work = b.path("other")
	b.must(os.Mkdir(other.work, 0o700))
	other.step("a", "x")
	for _, path := range []string{killed, b.ledger("")} {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s is still there", path)
		}
	}
}
