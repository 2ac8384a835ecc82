//go:build unix

package guard

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/confine"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
)

// open gives a handle on a session in a new workspace. With no policy, the gate is off.
func open(tb testing.TB, policy string) (h *host.Handle, workspace string) {
	home, workspace := tb.TempDir(), tb.TempDir()
	config := host.Config{Dir: workspace, Env: []string{"PATH=/usr/bin:/bin", "HOME=" + home, "TMPDIR=" + tb.TempDir()}}
	g, err := New(Settings{Agent: policy != "", Policy: policy, Dir: workspace, Env: config.Env}, &config)
	if err != nil {
		tb.Fatal(err)
	}
	machine, err := host.New(config)
	if err != nil {
		tb.Fatal(err)
	}
	budget := host.NewBudget(tb.Context(), host.Limits{})
	tb.Cleanup(func() {
		budget.Close()
		_, _ = machine.Close(), g.Close()
	})
	return machine.Handle(budget, effect.All), workspace
}

func TestWithNoConfinementEveryProgramIsAskedFor(t *testing.T) {
	newJail = func(confine.Rules) (*confine.Jail, error) { return nil, confine.ErrUnsupported }
	defer func() { newJail = confine.New }()
	for _, policy := range []string{"contained", "permissive"} {
		h, workspace := open(t, policy)
		_, err := h.Run(host.Command{Argv: []string{"touch", "made"}})
		if !diag.Is(err, diag.NeedsApproval) {
			t.Fatalf("%s: got %v", policy, err)
		}
		var rule string
		for _, detail := range diag.From(err).Details {
			if detail.Name == "rule" {
				rule, _ = detail.Value.(string)
			}
		}
		if _, err := os.Stat(filepath.Join(workspace, "made")); err == nil || !strings.Contains(rule, "cannot confine") {
			t.Errorf("%s: the program ran, or the rule %q does not say why it was asked for", policy, rule)
		}
	}
}

func BenchmarkProgram(b *testing.B) {
	for _, policy := range []string{"", "contained"} {
		b.Run("policy="+policy, func(b *testing.B) {
			h, _ := open(b, policy)
			for b.Loop() {
				if exit, err := h.Run(host.Command{Argv: []string{"true"}}); err != nil || exit.Code != 0 {
					b.Fatal(exit, err)
				}
			}
		})
	}
}
