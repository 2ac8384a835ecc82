package handles

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/value"
)

type fixture struct {
	*testing.T
	Store
	folder string
}

func storeIn(t *testing.T, parent, name string) fixture {
	folder := filepath.Join(parent, name)
	return fixture{t, Store{func() (string, error) { return folder, nil }}, folder}
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Error(err)
	}
}

func (f fixture) put(n int) string {
	f.Helper()
	id, err := f.Put(strconv.Itoa(n), Info{Shape: "int"})
	f.must(err)
	return id
}

func (f fixture) get(id string) (value.Value, error) {
	budget := host.NewBudget(context.Background(), host.Limits{})
	defer budget.Close()
	return f.Get(id, budget)
}

func (f fixture) has(first string, count int) {
	f.Helper()
	if all, err := f.List(); err != nil || len(all) != count || all[0].ID != first {
		f.Errorf("got %v, %v; want %d handles from %s", all, err, count, first)
	}
}

func TestConcurrentHandlesKeepTheirOwnValues(t *testing.T) {
	f := storeIn(t, t.TempDir(), "a")
	var all sync.WaitGroup
	for n := range 40 {
		all.Go(func() {
			if got, err := f.get(f.put(n)); err != nil || got.Int() != int64(n) {
				t.Errorf("put %d, and got %v, %v", n, got, err)
			}
		})
	}
	all.Wait()
	f.has("h1", 40)
}

func TestIDsAreNeverReused(t *testing.T) {
	f := storeIn(t, t.TempDir(), "a")
	if dropped, err := f.Drop(f.put(1)); !dropped || err != nil {
		t.Errorf("got %v, %v", dropped, err)
	}
	f.put(2)
	f.must(os.Truncate(filepath.Join(f.folder, counterName), 0))
	f.put(3)
	f.has("h2", 2)
}

func TestTheOldestMakeRoom(t *testing.T) {
	f := storeIn(t, t.TempDir(), "a")
	for n := range maxHandles + 2 {
		f.put(n)
	}
	f.has("h3", maxHandles)
	f.must(os.Truncate(filepath.Join(f.folder, idOf(maxHandles)), maxStore))
	f.put(0)
	f.has(idOf(maxHandles+1), 3)
	if _, err := f.Put(strings.Repeat("1", maxValue+1), Info{}); !diag.Is(err, diag.BudgetExceeded) {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestAnIdleStoreIsEmptied(t *testing.T) {
	parent := t.TempDir()
	idle, busy := storeIn(t, parent, "idle"), storeIn(t, parent, "busy")
	idle.put(1)
	busy.put(1)
	idle.must(os.Chtimes(filepath.Join(idle.folder, counterName), time.Time{}, time.Now().Add(-lifetime-time.Hour)))
	storeIn(t, parent, "new").put(1)
	idle.put(2)
	idle.has("h2", 1)
	busy.has("h1", 1)
}

func TestWhatIsNotAHandleIsRefused(t *testing.T) {
	f := storeIn(t, t.TempDir(), "a")
	f.put(1)
	for _, id := range []string{"", "1", "h01", "h+1", "h2", "../a/h1", counterName} {
		if _, err := f.get(id); !diag.Is(err, diag.BadArg) {
			t.Errorf("get %q: %v", id, err)
		}
		if dropped, err := f.Drop(id); dropped || err != nil {
			t.Errorf("drop %q: %v, %v", id, dropped, err)
		}
	}
	for content, want := range map[string]string{
		"": "damaged", `{"version":1,"length":9}` + "\n123": "damaged", `{"version":1,"length":-1}`: "damaged", `{"version":2}`: "format 2",
	} {
		f.must(os.WriteFile(filepath.Join(f.folder, "h1"), []byte(content), 0o600))
		if _, err := f.get("h1"); !diag.Is(err, diag.BadState) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", content, err, want)
		}
	}
	f.must(os.WriteFile(filepath.Join(f.folder, counterName), []byte(`{"version":2}`), 0o600))
	if _, err := f.Put("1", Info{}); !diag.Is(err, diag.BadState) {
		t.Errorf("got %v, want a newer store to be refused", err)
	}
}
