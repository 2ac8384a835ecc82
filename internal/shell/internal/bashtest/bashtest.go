// Package bashtest compares answers with those of real Bash or Zsh, in one process for a whole batch.
package bashtest

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

// A Batch has questions for Bash, and our own answers.
type Batch struct {
	Dir   string // where the shell runs
	Zsh   bool   // ask Zsh 5.9 instead
	calls [][]string
	ours  []string
}

// Add asks what the function f prints for some arguments.
func (b *Batch) Add(ours string, args ...string) {
	b.calls, b.ours = append(b.calls, args), append(b.ours, ours)
}

// Compare runs a script that defines f, and then the calls. It skips the test without Bash 5.2 and a UTF-8 locale.
func (b *Batch) Compare(t *testing.T, script string) {
	t.Helper()
	shell, version := "bash 5.2", "$BASH_VERSION == 5.2.*"
	if b.Zsh {
		shell, version = "zsh 5.9", "$ZSH_VERSION == 5.9"
	}
	if b.run(t, `x=é; [[ `+version+` && $OSTYPE == linux-gnu* && ${#x} == 1 ]] && printf ok`) != "ok" {
		t.Skip("needs " + shell + " with the GNU C library and the locale C.UTF-8")
	}
	var source strings.Builder
	source.WriteString(script)
	for _, args := range b.calls {
		source.WriteString("\nf")
		for _, arg := range args {
			source.WriteString(" $'")
			for _, c := range []byte(arg) {
				fmt.Fprintf(&source, `\x%02x`, c)
			}
			source.WriteString("'")
		}
		source.WriteString("\nprintf '\\0\\0END'")
	}
	answers := strings.Split(b.run(t, source.String()), "\x00\x00END")
	if len(answers) != len(b.calls)+1 {
		t.Fatalf("%s gave %d answers to %d questions", shell, len(answers)-1, len(b.calls))
	}
	failures := 0
	for i, ours := range b.ours {
		if ours != answers[i] {
			if failures++; failures <= 20 {
				t.Errorf("%q\n got %q\nwant %q", b.calls[i], ours, answers[i])
			}
		}
	}
	if failures > 0 {
		t.Errorf("%d of %d differ", failures, len(b.calls))
	}
}

func (b *Batch) run(t *testing.T, script string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "bash")
	if b.Zsh {
		cmd = exec.CommandContext(t.Context(), "zsh", "-f")
	}
	cmd.Dir, cmd.Env, cmd.Stdin = b.Dir, []string{"LC_ALL=C.UTF-8"}, strings.NewReader(script)
	out, _ := cmd.Output() // the answers show whether it ran to the end
	return string(out)
}

// A Source makes the same choices on every run.
type Source struct{ *rand.Rand }

// NewSource starts the choices.
func NewSource() Source { return Source{rand.New(rand.NewPCG(1, 2))} } //nolint:gosec // it must repeat

// Pick chooses one.
func (s Source) Pick(choices ...string) string { return choices[s.IntN(len(choices))] }

// Join strings together up to some number of pieces.
func (s Source) Join(most int, pieces ...string) string {
	var out strings.Builder
	for range s.IntN(most + 1) {
		out.WriteString(s.Pick(pieces...))
	}
	return out.String()
}
