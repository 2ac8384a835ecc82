package conformance

import (
	"os/exec"
	"testing"

	"github.com/ish-lang/ish"
)

func TestAwk(t *testing.T) {
	eachCase(t, "cases/awk", "*.txt", func(c *testCase, t *testing.T) {
		t.Parallel()
		for name, run := range map[string]shellRun{"directly": runByAwk, "as text": runAsText, "under gawk": runUnderGawk} {
			t.Run(name, func(t *testing.T) { c.runShell(t, "awk", run) })
		}
	})
}

func runByAwk(t *testing.T, options ish.Options, script ish.Script) int {
	options.Env = append(options.Env, "IRONSHELL_UTILITIES=always")
	return runDirectly(t, options, ish.Script{Language: "bash", Source: `awk -f "$@"`, Args: append([]string{script.Path}, script.Args...)})
}

func runUnderGawk(t *testing.T, options ish.Options, script ish.Script) int {
	if _, err := exec.LookPath("gawk"); err != nil {
		t.Skip("needs gawk")
	}
	return runUnder(t, options, script, "gawk", "-f")
}
