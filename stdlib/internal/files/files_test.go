package files

import (
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/value"
)

// inMemory runs builtins where permissions bind even root, and where "/" is the test's own.
// The folder /tmp/t holds open/a.go and locked/b.go, which cannot be read.
func inMemory(t *testing.T) func(name string, args ...value.Value) (string, error) {
	t.Helper()
	session, err := host.New(host.Config{FS: vfs.NewMemory(), Dir: "/tmp"})
	if err != nil {
		t.Fatal(err)
	}
	budget := host.NewBudget(t.Context(), host.Limits{})
	t.Cleanup(budget.Close)
	h := session.Handle(budget, effect.All)
	for _, err := range []error{
		h.MkdirAll("t/open"), h.WriteFile("t/open/a.go", []byte("hit")),
		h.MkdirAll("t/locked"), h.WriteFile("t/locked/b.go", []byte("hit")), h.Chmod("t/locked", 0),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	library := builtin.NewLibrary(Family)
	return func(name string, args ...value.Value) (string, error) {
		d := library.Lookup(name)
		args = append(args, make([]value.Value, max(len(d.Parsed().Params)-len(args), 0))...)
		if err := d.Bind(args, budget); err != nil {
			t.Fatal(err)
		}
		result, err := d.Run(&builtin.Context{Host: session.Handle(budget, d.Effects), Budget: budget}, args)
		if err == nil {
			result, err = result.Collect(budget)
		}
		if err != nil {
			return "", err
		}
		return value.ToText(result, budget)
	}
}

func TestUnreadableFolderIsAnErrorUnlessSkipped(t *testing.T) {
	run := inMemory(t)
	skip := value.NewShape("skip_unreadable").New(value.Bool(true))
	for _, test := range []struct{ call, want string }{
		{"find t *.go", "a.go"},
		{"glob t/**/*.go", "a.go"},
		{"glob **/a.go", "a.go"},
		{"glob t/*/*.go", "a.go"},
		{"glob t/**", "a.go"},
		{"ls t/**/*.go", "a.go"},
		{"grep hit t", "a.go"},
		{"grep hit t/**/*.go", "a.go"},
		{"fs.tree t", "a.go"},
		{"fs.du t", "bytes: 3"},
	} {
		words := strings.Fields(test.call)
		args := value.Strings(words[1:]).Items()
		if _, err := run(words[0], args...); !diag.Is(err, diag.OSDenied) || !strings.Contains(err.Error(), "t/locked") {
			t.Errorf("%s: got %v, want a refusal that names the folder", test.call, err)
		}
		if got, err := run(words[0], append(args, skip)...); err != nil || !strings.Contains(got, test.want) {
			t.Errorf("%s, skipping: got %s, %v; want %s", test.call, got, err, test.want)
		}
	}
}

func TestUnreadableFolderMattersOnlyIfEntered(t *testing.T) {
	run := inMemory(t)
	for _, call := range []string{"ls t", "glob t/*", "glob t/*/", "glob t/o*/*.go"} {
		name, path, _ := strings.Cut(call, " ")
		if got, err := run(name, value.String(path)); err != nil || !strings.Contains(got, "t/open") {
			t.Errorf("%s: got %s, %v", call, got, err)
		}
	}
	if _, err := run("exists", value.String("t/locked/b.go")); !diag.Is(err, diag.OSDenied) {
		t.Errorf("exists: got %v, want a refusal, since the answer is unknown", err)
	}
}

func TestRootIsNotRemoved(t *testing.T) {
	run := inMemory(t)
	recursive := value.NewShape("recursive").New(value.Bool(true))
	for _, name := range []string{"rm", "rmdir"} {
		for _, path := range []string{"/", "//", "/.", "/tmp/.."} {
			if _, err := run(name, value.String(path), recursive); !diag.Is(err, diag.BadArg) {
				t.Errorf("%s(%q): got %v, want a refusal", name, path, err)
			}
		}
	}
	if got, err := run("is_file", value.String("t/open/a.go")); got != "true" {
		t.Errorf("a file has gone: %s, %v", got, err)
	}
}
