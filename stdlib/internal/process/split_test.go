package process

import (
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Whatever split accepts, it divides as a real shell does.
func TestSplitAgreesWithSh(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs sh")
	}
	pieces := []string{"a", "é", " ", "\t", "'", `"`, `\a`, `\\`, `\'`, `\"`, `\ `, `\$`, "\\\n", "="}
	random := rand.New(rand.NewPCG(1, 2))
	var script, want strings.Builder
	for range 3000 {
		line := "printf '[%s]' first "
		for range random.IntN(10) {
			line += pieces[random.IntN(len(pieces))]
		}
		if words, err := split(line); err == nil {
			script.WriteString(line + " ; echo\n")
			want.WriteString("[" + strings.Join(words[2:], "][") + "]\n")
		}
	}
	shell := exec.Command("sh")
	shell.Dir, shell.Stdin = t.TempDir(), strings.NewReader(script.String())
	got, err := shell.Output()
	if err != nil || want.Len() == 0 {
		t.Fatalf("%d bytes expected; %v", want.Len(), err)
	}
	if diff := cmp.Diff(want.String(), string(got)); diff != "" {
		t.Errorf("-split +sh:\n%s", diff)
	}
}
