package repl

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newHistory(t *testing.T, content string) *history {
	h := &history{filepath.Join(t.TempDir(), "history")}
	check(t, os.WriteFile(h.path, []byte(content), 0o600))
	return h
}

func loaded(t *testing.T, h *history) []string {
	entries, err := h.load()
	check(t, err)
	return entries
}

func TestHistoryKeepsEntriesWholeAfterATornLine(t *testing.T) {
	h := newHistory(t, historyHeader+`"torn`)
	want := []string{"1 + 1", "fn f() {\n\t\"\\n\" # é\n}", "`ls`", "\xff"}
	for _, entry := range want {
		check(t, h.add(entry))
	}
	if diff := cmp.Diff(want, loaded(t, h)); diff != "" {
		t.Error(diff)
	}
}

func TestHistoryIsShared(t *testing.T) {
	const writers, each = 4, 50
	path := filepath.Join(t.TempDir(), "new", "history")
	var group sync.WaitGroup
	for writer := range writers {
		group.Go(func() {
			for i := range each {
				if err := (&history{path}).add(fmt.Sprint(writer, i)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	if got := len(loaded(t, &history{path})); got != writers*each {
		t.Errorf("%d entries survived, want %d", got, writers*each)
	}
}

func TestHistoryIsBounded(t *testing.T) {
	h := newHistory(t, "")
	var added []string
	for i := range 100 {
		added = append(added, fmt.Sprint(i, strings.Repeat("x", maxHistoryBytes/40)))
		check(t, h.add(added[i]))
	}
	check(t, h.add(strings.Repeat("x", maxHistoryBytes)))
	info, err := os.Stat(h.path)
	check(t, err)
	got := loaded(t, h)
	if info.Size() > maxHistoryBytes || len(got) < 19 || !cmp.Equal(got, added[len(added)-len(got):]) {
		t.Errorf("%d bytes hold %d entries, want the newest within %d bytes", info.Size(), len(got), maxHistoryBytes)
	}
}

func TestHistoryLeavesAnotherVersionAlone(t *testing.T) {
	const newer = "ish history 2\nentry\n"
	h := newHistory(t, newer)
	err := h.add("1")
	if content, _ := os.ReadFile(h.path); err == nil || string(content) != newer {
		t.Errorf("got %v, and the file has %q", err, content)
	}
}
