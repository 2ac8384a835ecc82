//go:build unix

package host

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

// A fixture is a session in an empty folder, with a handle that allows everything.
type fixture struct {
	*Handle
	t   *testing.T
	dir string
}

func newFixture(t *testing.T, config Config, limits Limits) fixture {
	t.Helper()
	if config.Dir = "/tmp"; config.FS == nil {
		config.Dir = must(filepath.EvalSymlinks(t.TempDir()))
	}
	config.Env = append([]string{"PATH=" + os.Getenv("PATH")}, config.Env...)
	h, budget := must(New(config)), NewBudget(t.Context(), limits)
	t.Cleanup(func() {
		budget.Close()
		discard(h)
	})
	return fixture{h.Handle(budget, effect.All), t, config.Dir}
}

func onReal(t *testing.T) fixture {
	t.Helper()
	return newFixture(t, Config{}, Limits{})
}

func onBoth(t *testing.T, test func(fixture)) {
	t.Helper()
	t.Run("real", func(t *testing.T) { test(onReal(t)) })
	t.Run("memory", func(t *testing.T) { test(newFixture(t, Config{FS: vfs.NewMemory()}, Limits{})) })
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func second[T any](_ T, err error) error { return err }

func (x fixture) ok(err error) {
	x.t.Helper()
	if err != nil {
		x.t.Fatal(err)
	}
}

func (x fixture) equal(got, want any) {
	x.t.Helper()
	if !reflect.DeepEqual(got, want) {
		x.t.Errorf("got %#v, want %#v", got, want)
	}
}

func (x fixture) fails(err error, code diag.Code, words string) {
	x.t.Helper()
	if !diag.Is(err, code) || !strings.Contains(err.Error(), words) {
		x.t.Fatalf("got %v, want %s with %q", err, code, words)
	}
}

// plant makes "folder/", "link -> target" and files, each of which holds its own name.
func (x fixture) plant(entries ...string) {
	x.t.Helper()
	for _, entry := range entries {
		name, target, isLink := strings.Cut(entry, " -> ")
		x.ok(x.MkdirAll(filepath.Dir(name)))
		if isLink {
			x.ok(x.Symlink(target, name))
		} else if !strings.HasSuffix(name, "/") {
			x.ok(x.WriteFile(name, []byte(name)))
		}
	}
}

func (x fixture) text(name string) string { return string(must(x.ReadFile(name))) }

func (x fixture) mode(name string) fs.FileMode { return must(x.Lstat(name)).Mode() }

func (x fixture) listing(root string) string {
	x.t.Helper()
	var names []string
	x.ok(x.Walk(root, func(name string, _ fs.DirEntry, err error) error {
		names = append(names, name)
		return err
	}))
	return strings.Join(names, " ")
}

// interrupts checks that an operation blocks until the run is interrupted, and then resumes the run.
func (x fixture) interrupts(operation func() error) {
	x.t.Helper()
	time.AfterFunc(30*time.Millisecond, x.budget.Interrupt)
	x.fails(operation(), diag.Interrupted, "")
	x.budget.Resume()
}

func (x fixture) eventually(what string, holds func() bool) {
	x.t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			x.t.Fatal("gave up waiting until " + what)
		}
	}
}

func (x fixture) osPipe() (r, w *os.File) {
	r, w, err := os.Pipe()
	x.ok(err)
	x.t.Cleanup(func() {
		discard(r)
		discard(w)
	})
	return r, w
}

// A transcript is a buffer that may be read while it is written.
type transcript struct {
	mu     sync.Mutex
	buffer bytes.Buffer
}

func (s *transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.buffer.Write(p)
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.buffer.String()
}
