//go:build unix

package ish_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/ish-lang/ish"
)

func TestClassify(t *testing.T) {
	dir := t.TempDir()
	for _, program := range []string{"git", "ls", "make", "w", "import", "mine"} {
		if err := os.WriteFile(filepath.Join(dir, program), nil, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	session, err := ish.NewSession(ish.Options{Dir: dir, Env: []string{"PATH=" + dir}})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	for _, script := range []ish.Script{{Source: "let mine = 1"}, {Source: "greet() { :; }; alias ll=ls", Language: "bash"}} {
		if _, err := session.Eval(t.Context(), script); err != nil {
			t.Fatal(err)
		}
	}
	type verdict struct {
		language   string
		incomplete bool
	}
	for want, entries := range map[verdict][]string{
		{"bash", false}: {
			"git status", "git", "ls", "ls -la", "ls | head", "ls|head", "cd ..", "cd -", "cd /", "pwd", "export X=1", "FOO=1 make", "foo='a b' make",
			"X=$(pwd)", "./absent | head", "~/bin/x", dir + "/git log", ". env/activate", "greet", "ll", "exit", "true && git log", "$EDITOR x",
			"for f in *; do echo $f; done", "if git diff; then :; fi", "[ -e x ] && git log", "[[ -e x ]]", "f() { :; }", "(cd x && make)",
			"git commit -m fix(x)", "git log # it's", "time make", "git log\ngit status",
		},
		{"bash", true}: {"git log |", "git log &&", "echo 'a", `git \`, "for f in *; do", "git apply <<END\nline", "f() {", "case x in"},
		{"ish", false}: {
			"", `pritn("a")`, "ls()", "ls() | where(.size > nn)", "ls | where(.size > 1)", "git(1)", "git.x", "let x = nn", "let x 1", "w = nn", "w == nn",
			"w + 1", "x=nn", "x=1 + nn", `X=pritn("a")`, "X=1", "mine -nn", "gti status", "true", "import x", "if nn > 1 { 2 }", "for x in nn { x }",
			"[ 1, nn ]", "[[1], nn]", "(nn + 1)", "fn f() { nn }", "# git status", "help ls",
		},
		{"ish", true}: {"let x = ", "ls() |", "ls(", "for x in [1] {", "if true {", "[1,"},
	} {
		for _, entry := range entries {
			var got verdict
			if got.language, got.incomplete = session.Classify(ish.Script{Source: entry}); got != want {
				t.Errorf("%q: got %v, want %v", entry, got, want)
			}
		}
	}
}
