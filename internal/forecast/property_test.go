package forecast_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/bytecode"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/forecast"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/policy/profile"
	"github.com/ish-lang/ish/internal/value"
	"github.com/ish-lang/ish/stdlib"
	"github.com/ish-lang/ish/transpile/sh"
	"github.com/ish-lang/ish/vm"
)

// A witness is a guard that notes every action. It refuses the network, and changes outside its folder.
type witness struct {
	root, dir, home, output string

	mu      sync.Mutex
	actions []host.Action
}

func (w *witness) Admit(_ *host.Handle, a host.Action) error {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.actions = append(w.actions, a)
	for _, path := range []string{a.Path, a.Source} {
		if a.URL != nil || path != "" && !strings.HasPrefix(filepath.Clean(path), w.root) {
			return errors.New("not in this test")
		}
	}
	return nil
}

func (w *witness) Launch(h *host.Handle, a host.Action) (host.Launch, error) {
	return host.Launch{Env: a.Env}, w.Admit(h, a)
}

func (*witness) Refused(_ *host.Handle, _ host.Action, refusal *diag.Error) error { return refusal }
func (*witness) Hides(string) bool                                                { return false }

func (w *witness) Write(p []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.output += string(p)
	return len(p), nil
}

type translator struct{}

func (translator) Describe(body string, _ bool) string { return body }

func (translator) Compile(code builtin.ShellCode) (value.Value, error) {
	program, err := compile(sh.Fragment(code))
	if err != nil {
		return value.Null(), err
	}
	return value.NewFunction(program.Main, nil), bytecode.Verify(program)
}

// run runs a program among a few files. Its programs do nothing, since the gate sees only their words.
func run(t *testing.T, program *bytecode.Executable) *witness {
	t.Helper()
	nothing, err := exec.LookPath("true")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("needs true")
	}
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	root := t.TempDir()
	w := &witness{root: root, dir: root + "/work", home: root + "/home"}
	for _, dir := range []string{w.dir + "/d/d", w.home, root + "/bin", root + "/tmp"} {
		must(os.MkdirAll(dir, 0o700))
	}
	for _, name := range []string{"a", "b", "a.txt", "b.txt", "-n.txt", "d/c", "d/a"} {
		must(os.WriteFile(filepath.Join(w.dir, name), []byte("1\n"), 0o600))
	}
	for name := range strings.FieldsSeq("cat cp curl env git grep mv rm sed tee touch xargs") {
		must(os.Symlink(nothing, filepath.Join(root, "bin", name)))
	}
	env := []string{"PATH=" + root + "/bin", "HOME=" + w.home, "TMPDIR=" + root + "/tmp"}
	h, err := host.New(host.Config{Dir: w.dir, Env: env, Guard: w, Stdout: w})
	must(err)
	budget := host.NewBudget(t.Context(), host.Limits{Time: time.Minute})
	defer budget.Close()
	machine := &vm.Machine{Host: h, RunCommand: stdlib.RunCommand, EndShell: stdlib.EndShell}
	_, _ = machine.Run(program, &builtin.Script{Library: stdlib.Library(), Shell: translator{}}, budget) // it may well fail
	must(errors.Join(h.Flush(), h.Close()))
	return w
}

// names reports whether a word is one that a forecast's word may turn out to be.
func (w *witness) names(word, text string) bool {
	if word == "~" || strings.HasPrefix(word, "~/") {
		word = w.home + word[1:]
	}
	return profile.Fits(word, text)
}

func (w *witness) fitsArgv(words, argv []string) bool {
	switch {
	case len(words) == 0:
		return len(argv) == 0
	case !profile.IsComputed(words[0]):
		return len(argv) > 0 && w.names(words[0], argv[0]) && w.fitsArgv(words[1:], argv[1:])
	}
	return w.fitsArgv(words[1:], argv) || len(argv) > 0 && w.names(words[0], argv[0]) && w.fitsArgv(words, argv[1:])
}

// reaches reports whether a forecast's path stands for an actual one: itself, what is below it, or a folder on the way to it.
func (w *witness) reaches(name, actual string, makesFolder bool) bool {
	if !strings.HasPrefix(name, "~") {
		name = profile.Within(w.dir, name)
	}
	name, actual = filepath.Clean(name), filepath.Clean(actual)
	for above := name; makesFolder && above != filepath.Dir(above); above = filepath.Dir(above) {
		if w.names(above, actual) {
			return true
		}
	}
	return w.names(name, actual) || w.names(name+"/"+profile.Unknown, actual)
}

// covers reports whether an item foresees an action, with what the program's profile adds to it.
func (w *witness) covers(item forecast.Item, a host.Action) bool {
	seen := profile.Profile{Classes: a.Classes}
	switch {
	case item.Unknown != "":
		return true
	case a.Argv != nil:
		seen = profile.Of(a.Argv)
	case a.URL != nil:
		seen.Hosts = []string{a.URL.Host}
	case a.Op == "copy":
		seen.Paths = []profile.Path{{Name: a.Source, Classes: effect.ReadLocal}, {Name: a.Path, Classes: effect.WriteLocal}}
	default:
		seen.Paths = profile.AddPath(profile.AddPath(nil, a.Source, a.Classes), a.Path, a.Classes)
	}
	for _, path := range seen.Paths {
		for _, foreseen := range item.Paths {
			if w.reaches(foreseen.Name, profile.Within(a.Dir, path.Name), a.Op == "make the folder") {
				path.Classes &^= foreseen.Classes
			}
		}
		if path.Classes != 0 {
			return false
		}
	}
	for _, name := range seen.Hosts {
		if !slices.ContainsFunc(item.Hosts, func(word string) bool { return profile.Fits(word, name) }) {
			return false
		}
	}
	return item.Classes.Covers(seen.Classes) && w.fitsArgv(item.Argv, a.Argv) && (item.Argv == nil) == (a.Argv == nil)
}

func TestEffectsAreWithinTheForecast(t *testing.T) {
	for name, language := range languages {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var actions, exact, unknown int
			for seed := range uint64(300) {
				text := language.generate(rand.New(rand.NewPCG(seed, 5)), "program", 0)
				program := mustCompile(t, name, text)
				foreseen, w := read(program), run(t, program)
				for _, a := range w.actions {
					if !foreseen.Classes.Covers(a.Classes) {
						t.Fatalf("seed %d: %+v is beyond %v in\n%s", seed, a, foreseen.Classes, text)
					}
					// The folders that a glob goes through are listed on the way to the paths that it names.
					if a.Quiet || a.Op == "list" && a.Builtin != "ls" {
						continue
					}
					covering := slices.DeleteFunc(slices.Clone(foreseen.Items), func(item forecast.Item) bool { return !w.covers(item, a) })
					if a.Env = nil; len(covering) == 0 {
						t.Fatalf("seed %d: %+v is not within\n%s\nin\n%s", seed, a, summary(foreseen.Items), text)
					}
					if actions++; slices.ContainsFunc(covering, isExact) {
						exact++
					} else if !slices.ContainsFunc(covering, func(item forecast.Item) bool { return item.Unknown == "" }) {
						unknown++
					}
				}
			}
			// A forecast of "anything" would be sound too.
			t.Logf("%d actions, %d foreseen exactly, %d only as unknown", actions, exact, unknown)
			if actions < 1000 || exact < actions/4 || unknown > actions/20 {
				t.Error("too few were foreseen in detail")
			}
		})
	}
}

func isExact(item forecast.Item) bool {
	return item.Unknown == "" && !profile.IsComputed(summary([]forecast.Item{item}))
}
