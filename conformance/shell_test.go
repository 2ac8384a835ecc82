package conformance

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	gocmp "github.com/google/go-cmp/cmp"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/check"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/stdlib"
)

// A shellRun is one way to run a case of another shell. It gives the exit status.
type shellRun func(t *testing.T, options ish.Options, script ish.Script) int

// TestBash runs each case directly, through its printed translation, and under real Bash.
func TestBash(t *testing.T) { testShell(t, "bash", "under Bash", runUnderBash) }

// TestZsh does the same for Zsh.
func TestZsh(t *testing.T) { testShell(t, "zsh", "under Zsh", runUnderZsh) }

func testShell(t *testing.T, language, underName string, under ...shellRun) {
	eachCase(t, "cases/"+language, "*.txt", func(c *testCase, t *testing.T) {
		t.Parallel()
		c.skipUnlessRunnable(t)
		for name, runs := range map[string][]shellRun{"directly": {runDirectly}, "as text": {runAsText}, underName: under} {
			if only := c.sections["only"]; only == "" || strings.Contains(only, name) {
				t.Run(name, func(t *testing.T) { c.runShell(t, language, runs...) })
			}
		}
	})
}

// A sharedBuffer takes output from programs that run side by side.
type sharedBuffer struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *sharedBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *sharedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

var extensions = map[string]string{"bash": ".sh", "zsh": ".zsh", "pwsh": ".ps1", "awk": ".awk"}

// runShell tries the runs in turn, and fails with what the last one got wrong unless one is right.
func (c *testCase) runShell(t *testing.T, language string, runs ...shellRun) {
	var faults []string
	for _, run := range runs {
		if faults = c.faults(t, language, run); faults == nil {
			return
		}
	}
	t.Errorf("%s: %s", c.where, strings.Join(faults, "\n"))
}

func (c *testCase) faults(t *testing.T, language string, run shellRun) (faults []string) {
	dir, path := c.folder(t), filepath.Join(t.TempDir(), "case"+extensions[language])
	if err := os.WriteFile(path, []byte(c.script), 0o600); err != nil {
		t.Fatal(err)
	}
	var stdout, stderr sharedBuffer
	status := run(t, ish.Options{
		Dir: dir,
		Env: []string{
			"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "TMPDIR=" + t.TempDir(), "TZ=UTC", "LC_ALL=C.UTF-8", "TEST_URL=" + serverURL(),
		},
		Stdin: strings.NewReader(c.sections["stdin"]), Stdout: &stdout, Stderr: &stderr, Limits: limits,
	}, ish.Script{Path: path, Args: strings.Fields(c.sections["args"])})

	if want := c.sections["stdout"]; stdout.String() != want {
		faults = append(faults, "stdout (-want +got):\n"+gocmp.Diff(want, stdout.String()))
	}
	if want := cmp.Or(strings.TrimSpace(c.sections["status"]), "0"); strconv.Itoa(status) != want {
		faults = append(faults, fmt.Sprintf("the status is %d, want %s", status, want))
	}
	if want := strings.TrimSpace(c.sections["stderr"]); !strings.Contains(stderr.String(), want) || faults != nil {
		faults = append(faults, fmt.Sprintf("stderr is %q, want it to contain %q", &stderr, want))
	}
	return faults
}

func sessionFor(t *testing.T, options ish.Options) *ish.Session {
	session, err := ish.NewSession(options)
	if err != nil {
		t.Fatal(err)
	}
	return session
}

func statusOf(t *testing.T, err error) int {
	failure, ok := errors.AsType[*ish.Error](err)
	if !ok {
		return 0
	}
	if failure.Code != "E_EXITED" {
		t.Log(err)
	}
	return failure.Status
}

func runDirectly(t *testing.T, options ish.Options, script ish.Script) int {
	session := sessionFor(t, options)
	_, err := session.Run(t.Context(), script)
	return statusOf(t, cmp.Or(err, session.Close()))
}

// runAsText also holds the translation to what ish check asks.
func runAsText(t *testing.T, options ish.Options, script ish.Script) int {
	translation, err := sessionFor(t, options).Transpile(t.Context(), script)
	if err != nil {
		return statusOf(t, err)
	}
	file, err := grammar.Parse(&ast.Source{Name: "translation", Text: translation.Text})
	if err != nil {
		t.Fatalf("%v in:\n%s", err, translation.Text)
	}
	for _, finding := range check.Program(resolve.File(file, resolve.Options{Library: stdlib.Library()})).Findings {
		t.Errorf("%v in:\n%s", finding.Error, translation.Text)
	}
	if err := os.WriteFile(script.Path, []byte(translation.Text), 0o600); err != nil {
		t.Fatal(err)
	}
	script.Language = "ish"
	return runDirectly(t, options, script)
}

var hasBash = sync.OnceValue(func() bool {
	return exec.Command("bash", "-c", `[[ $BASH_VERSION == 5.2.* ]]`).Run() == nil
})

func runUnderBash(t *testing.T, options ish.Options, script ish.Script) int {
	if !hasBash() {
		t.Skip("needs bash 5.2")
	}
	return runUnder(t, options, script, "bash")
}

var hasZsh = sync.OnceValue(func() bool {
	return exec.Command("zsh", "-fc", `[[ $ZSH_VERSION == 5.9* ]]`).Run() == nil
})

func runUnderZsh(t *testing.T, options ish.Options, script ish.Script) int {
	if !hasZsh() {
		t.Skip("needs zsh 5.9")
	}
	return runUnder(t, options, script, "zsh", "-f")
}

func runUnder(t *testing.T, options ish.Options, script ish.Script, shell string, flags ...string) int {
	peer := exec.CommandContext(t.Context(), shell, slices.Concat(flags, []string{script.Path}, script.Args)...)
	peer.Dir, peer.Env, peer.Stdin, peer.Stdout, peer.Stderr = options.Dir, options.Env, options.Stdin, options.Stdout, options.Stderr
	if err := peer.Run(); peer.ProcessState == nil {
		t.Fatal(err)
	}
	if status, ok := peer.ProcessState.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return peer.ProcessState.ExitCode()
}
