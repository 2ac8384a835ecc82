package conformance

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"
)

// A calculator writes programs in which numbers of every kind flow between a few variables, so that some can be lifted and some cannot.
type calculator struct{ *rand.Rand }

func (g calculator) oneOf(choices ...string) string { return choices[g.IntN(len(choices))] }

func (g calculator) variable() string { return g.oneOf("a", "b", "c", "d", "e") }

func (g calculator) expression(depth int) string {
	switch n := g.IntN(12); {
	case depth > 0 && n < 6:
		return g.expression(depth-1) + g.oneOf(" + ", " - ", " * ", " & ", " | ", " < ", " == ", " && ", " || ") + g.expression(depth-1)
	case depth > 0 && n == 6:
		return "(" + g.expression(depth-1) + ")" + g.oneOf(" / 2", " % 7", " ** 2", " >> 1")
	case depth > 0 && n == 7:
		return fmt.Sprintf("(%s ? %s : %s)", g.expression(depth-1), g.expression(depth-1), g.expression(depth-1))
	case g.IntN(40) == 0:
		return g.oneOf("0.5", "2.25", g.variable()+"++")
	case n%2 == 0:
		return g.oneOf("", "", "", "$", "!", "-") + g.variable()
	}
	return g.oneOf("1", "2", "3", "10")
}

func (g calculator) statement() string {
	name := g.variable()
	switch g.IntN(12) {
	case 0, 1, 2:
		return fmt.Sprintf("(( %s %s %s ))", name, g.oneOf("=", "+=", "-="), g.expression(2))
	case 3, 4, 5:
		return fmt.Sprintf("%s=$(( %s ))", name, g.expression(2))
	case 6:
		return name + "=$" + g.variable()
	case 7:
		return fmt.Sprintf("if (( %s )); then %s; fi", g.expression(1), g.statement())
	case 8:
		return "repeat 2 { " + g.statement() + " }"
	case 9:
		return fmt.Sprintf("() { %s %s=2; %s; print $%[2]s }", g.oneOf("local", "integer"), name, g.statement())
	}
	return fmt.Sprintf("(( %s%s )); print $?", name, g.oneOf("++", "--"))
}

func (g calculator) program() string {
	lines := []string{g.oneOf("", "integer ") + "a=1 b=2", g.oneOf("c=3 d=4 e=5", "(( c = 3, d = 4, e = 5 ))")}
	for range 6 {
		lines = append(lines, g.statement())
	}
	return strings.Join(lines, "\n") + "\nprint $a $b $c $d $e\n"
}

func TestArithmeticAgreesWithZsh(t *testing.T) {
	if !hasZsh() {
		t.Skip("needs zsh 5.9")
	}
	for seed := range uint64(60) {
		script := calculator{rand.New(rand.NewPCG(seed, 0))}.program()
		var complaints strings.Builder
		peer := exec.CommandContext(t.Context(), "zsh", "-fc", script)
		peer.Stderr = &complaints
		want, err := peer.Output()
		if err != nil || complaints.Len() > 0 {
			t.Fatalf("%v: %s in:\n%s", err, &complaints, script)
		}
		c := &testCase{script: script, where: script, sections: map[string]string{"stdout": string(want)}}
		c.runShell(t, "zsh", runDirectly)
		if c.runShell(t, "zsh", runAsText); t.Failed() {
			return
		}
	}
}
