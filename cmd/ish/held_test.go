//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestAnAgentsTerminalGetsLongOutputInShort(t *testing.T) {
	p := newProject(t)
	const long = `seq 3000; echo "main.c:3:1: error: expected ';'" >&2; seq 3000 | tee all; exit 3`
	shown := startTerminal(t, p.command("ish", "--agent", "--bash", "-c", long)).finish(3)
	if !strings.Contains(shown, "@handle h1") || !strings.Contains(shown, "main.c:3:1: error: expected ';'") || len(shown) > 1000 {
		t.Errorf("it showed %d bytes: %.400q", len(shown), shown)
	}
	if whole := startTerminal(t, p.command("ish", "--agent", "-c", `print(handle("h1"))`)).finish(0); strings.Count(whole, "\n") < 6001 {
		t.Errorf("the handle gave %d bytes", len(whole))
	}
	p.ish("--agent", "-c", `cat("all") | lines | len`).prints("3000\n")
	p.ish("--agent", "--bash", "-c", "printf %9000s").prints(strings.Repeat(" ", 9000))

	short := startTerminal(t, p.command("ish", "--agent", "--bash", "-c", "echo ready; until [ -e go ]; do sleep 0.05; done; echo got it"))
	short.expect("ready")
	p.ish("-c", `touch("go"); print(1)`).prints("1\n")
	if shown := short.finish(0); !strings.Contains(shown, "got it") || strings.Contains(shown, "ready") {
		t.Errorf("the rest was %q", shown)
	}
}
