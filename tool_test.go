package ish_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/ish-lang/ish"
)

func TestToolCalls(t *testing.T) {
	var live strings.Builder
	tool := newTool(t, ish.Options{Sandbox: &ish.Sandbox{}, Stdout: &live})
	for _, c := range []struct {
		arguments, want string
		failed          bool
	}{
		{`{"code": "x=1; echo a"}`, "a", false},
		{`{"code": "echo $x; exit 0"}`, "1\n[exit status 0; the shell has ended", false},
		{`{"code": "print(1); {a: 2}", "language": "ish"}`, "1\n{a: 2}", false},
		{`{"code": "printf '\\xff'"}`, "\uFFFD", false},
		{`{"code": "seq 20000"}`, "bytes left out", false},
		{`{"code": "lenn([])", "language": "ish"}`, "E_UNKNOWN_BUILTIN", true},
		{`{"code": "", "language": "perl"}`, "there is no language", true},
		{`{"command": "ls"}`, `unknown field "command"`, true},
		{`{}`, "code is missing", true},
		{``, "E_BAD_ARG", true},
	} {
		if text, failed := tool.Call(t.Context(), json.RawMessage(c.arguments)); !strings.Contains(text, c.want) || failed != c.failed {
			t.Errorf("%s gave %.200q, %t", c.arguments, text, failed)
		}
	}
	if !strings.Contains(live.String(), "\n10000\n") {
		t.Error("the embedder's stream was shortened")
	}
}

func TestPromptDescribesTheSession(t *testing.T) {
	prompt := newTool(t, ish.Options{
		Sandbox:  &ish.Sandbox{Mounts: []ish.Mount{{Dir: t.TempDir(), At: "/data"}}},
		Commands: testCommands(), Builtins: []ish.Builtin{giving("mine() -> Int", ish.Pure, 1, nil)},
	}).SystemPrompt
	for _, want := range []string{"/home/user", "/data is a real folder: read-only", " grep ", "no network", "- shout:", "- mine() -> Int: Serves", "where("} {
		if !strings.Contains(prompt, want) {
			t.Errorf("the prompt lacks %q:\n%s", want, prompt)
		}
	}
}

func TestFilesInAndOut(t *testing.T) {
	session := newTool(t, ish.Options{Sandbox: &ish.Sandbox{MaxFileSize: 4, Files: map[string]string{"a/b/c": "\xff"}}}).Session
	if err := session.WriteFile(t.Context(), "a/new", nil); err != nil {
		t.Error(err)
	}
	if entries, err := session.ReadDir(t.Context(), "a"); len(entries) != 2 || !entries[0].IsDir() || entries[1].Name() != "new" {
		t.Errorf("got %v, %v", entries, err)
	}
	if content, err := session.ReadFile(t.Context(), "/home/user/a/b/c"); string(content) != "\xff" {
		t.Errorf("got %q, %v", content, err)
	}
	if _, err := session.ReadFile(t.Context(), "none"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
	if err := session.WriteFile(t.Context(), "large", []byte("12345")); codeOf(err) != "E_BUDGET_EXCEEDED" {
		t.Errorf("a file past the limit gave %v", err)
	}
}

func TestAThousandSandboxesAtOnce(t *testing.T) {
	const count = 1000
	options := ish.Options{Sandbox: &ish.Sandbox{}, Commands: testCommands(), Builtins: []ish.Builtin{giving("one() -> Int", ish.Pure, 1, nil)}}
	var started, done sync.WaitGroup
	started.Add(count)
	for i := range count {
		done.Go(func() {
			tool, err := ish.NewTool(options)
			if err != nil {
				started.Done()
				t.Error(err)
				return
			}
			defer tool.Session.Close()
			shown(t, tool, "bash", fmt.Sprintf("export N=%d; f() { echo n$N; }; mkdir d; cd d; f >> /tmp/mine", i))
			shown(t, tool, "ish", `let mine = int(env("N")) + one()`)
			started.Done()
			started.Wait()
			got := shown(t, tool, "bash", "f | cat - /tmp/mine | grep n | shout") + shown(t, tool, "ish", "mine") +
				shown(t, tool, "zsh", "print ${PWD:t}") + shown(t, tool, "pwsh", "$env:N")
			if want := fmt.Sprintf("N%d\nN%[1]d%dd%[1]d", i, i+1); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
	done.Wait()
}

func TestTheManualShowsTheExamples(t *testing.T) {
	page, err := os.ReadFile("docs/embedding.md")
	examples, otherErr := os.ReadFile("example_sandbox_test.go")
	if err != nil || otherErr != nil {
		t.Fatal(err, otherErr)
	}
	bodies := strings.ReplaceAll(string(examples), "\n\t", "\n")
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if want := strings.Count(bodies, "func Example"); len(blocks) != want {
		t.Errorf("the page has %d examples, want %d", len(blocks), want)
	}
	for _, block := range blocks {
		if !strings.Contains(bodies, "() {\n"+block[1]+"}\n") {
			t.Errorf("no example runs this:\n%s", block[1])
		}
	}
}
