package textdiff

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestPatchAppliesTheUnifiedDiff(t *testing.T) {
	if _, err := exec.LookPath("patch"); err != nil {
		t.Skip("needs patch")
	}
	r, path := rand.New(rand.NewPCG(1, 2)), filepath.Join(t.TempDir(), "f")
	some := func(most int, from ...string) string {
		var text strings.Builder
		for range r.IntN(most + 1) {
			text.WriteString(from[r.IntN(len(from))])
		}
		return text.String()
	}
	for i := range 120 {
		size := []int{3, 30, 2000}[i%3]
		var lines []string
		for range size {
			lines = append(lines, strconv.Itoa(r.IntN(size))+"\n")
		}
		before := some(size, lines...) + some(1, "last")
		changed := slices.Collect(strings.Lines(before))
		for range r.IntN(len(changed) + 1) {
			changed[r.IntN(len(changed))] = some(2, lines...)
		}
		after := strings.Join(changed, "") + some(1, "last")
		d, err := Compare(before, after, func() error { return nil })
		if err == nil {
			err = os.WriteFile(path, []byte(before), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
		patch := exec.CommandContext(t.Context(), "patch", "-F0", path)
		patch.Stdin = strings.NewReader(d.Unified("a", "b", 1+r.IntN(3)))
		if before != after {
			if out, err := patch.CombinedOutput(); err != nil || strings.Contains(string(out), "offset") {
				t.Fatalf("%q to %q: %v: %s", before, after, err, out)
			}
		}
		if got, err := os.ReadFile(path); err != nil || string(got) != after {
			t.Fatalf("%q to %q: got %q, %v", before, after, got, err)
		}
	}
}
