package conformance

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ish-lang/ish"
)

// TestUtilities runs each case with ish's utilities alone, with those that claim to be exact, and with the real programs.
func TestUtilities(t *testing.T) {
	eachCase(t, "cases/utilities", "*.txt", func(c *testCase, t *testing.T) {
		t.Parallel()
		for name, run := range map[string]shellRun{"in the sandbox": runInSandbox, "directly": runDirectly, "under Bash": runUnderBash} {
			if only := c.sections["only"]; only != "" && !strings.Contains(only, name) {
				continue
			}
			t.Run(name, func(t *testing.T) {
				if name != "in the sandbox" {
					skipWithoutGNU(t)
					c.skipUnlessRunnable(t)
				}
				c.runShell(t, "bash", run)
			})
		}
	})
}

func runInSandbox(t *testing.T, options ish.Options, script ish.Script) int {
	options.Sandbox = &ish.Sandbox{
		Mounts: []ish.Mount{{Dir: options.Dir, Mode: ish.ReadWrite}, {Dir: filepath.Dir(script.Path)}},
		Hosts:  []string{strings.TrimPrefix(serverURL(), "http://")},
		Env: slices.DeleteFunc(slices.Clone(options.Env), func(entry string) bool {
			return strings.HasPrefix(entry, "PATH=") || strings.HasPrefix(entry, "TMPDIR=")
		}),
	}
	return runDirectly(t, options, script)
}

var hasGNU = sync.OnceValue(func() bool {
	version, err := exec.Command("cat", "--version").Output()
	return err == nil && strings.Contains(string(version), "GNU coreutils")
})

func skipWithoutGNU(t *testing.T) {
	if !hasGNU() {
		t.Skip("needs GNU's coreutils")
	}
}
