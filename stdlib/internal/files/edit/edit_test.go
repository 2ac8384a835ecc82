package edit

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

type unlimited struct{}

func (unlimited) Reserve(int) error { return nil }

func randomText(r *rand.Rand, most int, pieces ...string) string {
	var text strings.Builder
	for range r.IntN(most + 1) {
		text.WriteString(pieces[r.IntN(len(pieces))])
	}
	return text.String()
}

func edited(t *testing.T, content string, change func(*Document) error) string {
	t.Helper()
	d, err := Parse("f", content, unlimited{})
	if err == nil {
		err = change(d)
	}
	if err != nil {
		t.Fatalf("%q: %v", content, err)
	}
	result, err := d.Content()
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestReplaceIsTheSameWithEitherLineEnd(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		find, with := "a"+randomText(r, 2, "a", "b", "\n"), randomText(r, 4, "c", "\n")
		text := randomText(r, 10, "a", "b", "\n") + "\n" + find + randomText(r, 10, "a", "b", "\n")
		for _, end := range []string{"\n", "\r\n"} {
			got := edited(t, strings.ReplaceAll(text, "\n", end), func(d *Document) error {
				_, err := d.Replace(Replacement{Find: find, With: with})
				return err
			})
			if want := strings.ReplaceAll(strings.ReplaceAll(text, find, with), "\n", end); got != want {
				t.Fatalf("%q for %q in %q: got %q, want %q", with, find, text, got, want)
			}
		}
	}
}

func TestDeletingAnInsertedLineRestoresTheFile(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		content := randomText(r, 1, "\xef\xbb\xbf") + randomText(r, 10, "a", "\xff", "\n\rb\n", "\n", "\r\n")
		line := 0
		longer := edited(t, content, func(d *Document) error {
			line = 1 + r.IntN(d.Lines()+1)
			return d.Change(Change{Line: line, Text: "new\n"})
		})
		if got := edited(t, longer, func(d *Document) error { return d.Change(Change{Line: line, Removed: 1}) }); got != content {
			t.Fatalf("line %d of %q: got %q by way of %q", line, content, got, longer)
		}
	}
}

func TestPatchAppliesTheUnifiedDiff(t *testing.T) {
	if _, err := exec.LookPath("patch"); err != nil {
		t.Skip("needs patch")
	}
	r, path := rand.New(rand.NewPCG(1, 2)), filepath.Join(t.TempDir(), "f")
	for i := range 120 {
		size := []int{3, 30, 2000}[i%3]
		var lines []string
		for range size {
			lines = append(lines, strconv.Itoa(r.IntN(size))+"\n")
		}
		before := randomText(r, size, lines...) + randomText(r, 1, "last")
		changed := slices.Collect(strings.Lines(before))
		for range r.IntN(len(changed) + 1) {
			changed[r.IntN(len(changed))] = randomText(r, 2, lines...)
		}
		after := strings.Join(changed, "") + randomText(r, 1, "last")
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
