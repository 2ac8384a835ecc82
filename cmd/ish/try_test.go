//go:build unix

package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// inEachView runs a test with the overlay, where the system allows one, and with a copy.
func inEachView(t *testing.T, test func(p project, try func(args ...string) ran)) {
	for name, flags := range map[string][]string{"overlay": {"try"}, "copy": {"try", "--copy"}} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, "src/b.txt", "b\n", "src/deep/c.txt", "c\n").confined()
			p.unlock()
			probe := p.ish(append(flags, "-c", "1")...).exits(0)
			if inCopy := strings.Contains(probe.stderr, "in a copy"); inCopy != (name == "copy") {
				t.Skip(probe.stderr)
			}
			test(p, func(args ...string) ran { return p.ish(append(flags[:len(flags):len(flags)], args...)...) })
		})
	}
}

func TestTryShowsAndThenAppliesOrDiscards(t *testing.T) {
	const script = "set -e; sed -i s/a/A/ a.txt; mv src moved; rm -r moved/deep; ln -s a.txt link; mkdir -m 555 empty; chmod 640 .env.example; cat a.txt\n"
	inEachView(t, func(p project, try func(...string) ran) {
		p.write("../change.sh", script)
		before := p.tree(".")
		p.with("IRONSHELL_JOURNAL=on").ish("../change.sh").exits(0)
		after := p.tree(".")
		p.ish("undo").exits(0)
		try("../change.sh").exits(0).says("A\n").says("--- a/a.txt\n+++ b/a.txt\n").says("-c\n").says("added link: link to a.txt").says("discarded")
		try("--diff", "--", "sh", p.home+"/change.sh").exits(0).says("+A\n")
		try("--apply", "--", "sh", "-c", "rm a.txt; exit 3").exits(3).says("discarded")
		p.matches(".", before)
		try("--apply", "../change.sh").exits(0).says("applied")
		p.matches(".", after)
		p.ish("undo").says("try ../change.sh")
		p.matches(".", before)
		if left, _ := filepath.Glob(filepath.Join(p.home, ".cache/ish/try/*/*")); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
}

func TestTryLeavesTheRealFilesAlone(t *testing.T) {
	inEachView(t, func(p project, try func(...string) ran) {
		p.keeps(".")
		p.keeps("../sibling")
		p.write("../policy.yaml", "version: 1\nbase: contained\ndeny:\n  - path: src\n")
		try("--", "sh", "-c", "echo x > "+p.work+"/a.txt; echo x > "+p.home+"/sibling/kept")
		try("-c", `file.write("`+p.work+`/a.txt", "x")`)
		try("-c", `tx_begin(); rm("a.txt"); tx_commit(); undo(); rm("a.txt")`).exits(0).says("-a\n")
		try("--apply", "--policy", "../policy.yaml", "-c", `rm("src/b.txt")`).exits(77)
		p.eval("journal().entries").prints("[]\n")
	})
}

func TestTryAsksAndKeepsAnEditMadeMeanwhile(t *testing.T) {
	p := newProject(t).confined()
	before := p.tree(".")
	ask := func() *terminal {
		term := startTerminal(t, p.command("ish", "try", "--", "sh", "-c", "echo tried > a.txt"))
		term.expect("+tried")
		term.expect("[y/N] ")
		if !maps.Equal(before, p.tree(".")) {
			t.Fatal("the real files have changed already")
		}
		return term
	}
	term := ask()
	must(t, os.WriteFile(filepath.Join(p.work, "a.txt"), []byte("mine"), 0o600))
	term.send("y\n")
	term.expect("a.txt changed since")
	term.finish(76)
	p.holds("a.txt", "mine")
	before = p.tree(".")
	term = ask()
	term.send("y\n")
	term.finish(0)
	p.holds("a.txt", "tried\n")
}
