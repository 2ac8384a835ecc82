package sources

import (
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
)

var tree = []string{"a.ish", "b c.ish", "{a}.ish", ".hidden/a.ish", "x/a.ish", "x/b.ish", "x/y/a.ish", "x/y/x/b.ish", "y/a.ish"}

func plant(t *testing.T, dir, name, text string) {
	t.Helper()
	name = filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func find(t *testing.T, dir, root string, limit int) []string {
	t.Helper()
	machine, err := host.New(host.Config{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	budget := host.NewBudget(t.Context(), host.Limits{})
	defer budget.Close()
	found, err := Find(machine.Handle(budget, effect.ReadLocal), root, limit)
	if err != nil && (limit == 0 || !errors.Is(err, ErrLimit)) {
		t.Fatal(err)
	}
	return found
}

func TestIgnoresWhatGitDoes(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	dir := t.TempDir()
	git := func(args ...string) string {
		out, err := exec.CommandContext(t.Context(), "git", append([]string{"-C", dir, "-c", "core.excludesFile="}, args...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return string(out)
	}
	git("init", "-q")
	for _, name := range tree {
		plant(t, dir, name, "")
	}
	globs := []string{
		"a.ish", "/a.ish", "*.ish", "x", "x/", "/y", "y/", "x/y", "x/*", "x/**", "**/x/b.ish", "x/**/a.ish", "[ab].ish",
		"?.ish  ", `b\ c.ish`, "{a}.ish", "# a.ish", "*", "*/", ".*/", "a.ish/", "[",
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		var written []string
		for _, name := range []string{".gitignore", "x/.gitignore"} {
			var text strings.Builder
			for range r.IntN(4) {
				text.WriteString([]string{"", "", "!"}[r.IntN(3)] + globs[r.IntN(len(globs))] + []string{"\n", "\r\n"}[r.IntN(2)])
			}
			plant(t, dir, name, text.String())
			written = append(written, text.String())
		}
		want := strings.FieldsFunc(git("ls-files", "-zo", "--exclude-standard", "*.ish"), func(r rune) bool { return r == 0 })
		if got := find(t, dir, ".", 0); !slices.Equal(got, want) {
			t.Fatalf("with %q:\n%s", written, cmp.Diff(want, got))
		}
	}
}

func TestQuickLookIsBounded(t *testing.T) {
	dir := t.TempDir()
	for _, name := range tree {
		plant(t, dir, name, "")
	}
	if got, want := find(t, dir, ".", 3), []string{"a.ish", "b c.ish"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
