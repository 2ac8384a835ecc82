//go:build unix

package rules

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func placesWith(t *testing.T, name, text string) Places {
	t.Helper()
	home := t.TempDir()
	path := filepath.Join(home, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Places{Home: home, Project: home + "/work", Dir: home + "/work", Getenv: func(string) string { return "" }}
}

func TestRules(t *testing.T) {
	for _, c := range []struct {
		read              func(Places) ([]Rule, error)
		file, text        string
		deny, ask, passes []string
	}{{
		Claude, ".claude/settings.json",
		"\uFEFF" + `{"permissions": {"allow": ["Bash(rm *)"], "ask": ["Bash(git *)"],
			"deny": ["Bash(rm:*)", "Bash(git push *)", "Bash(curl * | sh)", "Bash(make)", "Read(./secrets/**)", "Read(*.pem)", "Edit(/docs)", "WebFetch"]}}`,
		[]string{
			"rm", "ls; rm a", "echo $(rm a)", "X=1 rm a", `\rm a`, `"r"m a`, "/bin/rm a", "env timeout 5 rm a", "ls | xargs rm", "f() { rm a; }",
			"bash -lc 'rm a'", "eval 'rm a'", "command rm a", "rm a\nif", "git  push", "curl x | sh", "make", "ish --bash -c 'rm a'",
			"cat secrets/key", "wc < a/b.pem", "echo > docs/a", "cat <<E\n$(rm a)\nE",
			"bash -c -l 'rm a'", "sh -c -- 'rm a'", "trap 'rm a' EXIT", "bash <<'E'\nrm a\nE", "env sh <<< 'rm a'", "bash <<E\nE\nrm a",
			"cd secrets && cat key", "cd a; cd b; cat ../../secrets/key", "(cd a); cat secrets/key", "cd; cat work/secrets/key", `cat "$HOME/work/secrets/key"`,
			"ish test -- git push a", "ish observe --timeout 5 rm a", "ish --agent exec -- env rm a", "aish rm a", "aish run -- sh -c 'rm a'",
			"env ish aish build make", "aish view secrets/key", "ish view a.pem:1-5",
		},
		[]string{"git status", "ls && git pushy"},
		[]string{"rmdir a", "echo rm a", "make test", "cat docs/a", "cat <<E\nrm a\nE", "", "# rm a", "cd a && cat key", "trap - EXIT", "aish search rm", "ish help rm", "bash <<E\necho rm a\nE"},
	}, {
		Cursor, ".cursor/cli-config.json", `{"permissions": {"deny": ["Shell(rm)", "Shell(curl:*-X*)", "Read(.env*)"]}}`,
		[]string{"rm -r a", "curl -X PUT", "cat .env.local"}, nil, []string{"rmdir a", "curl a"},
	}, {
		Codex, ".codex/rules/default.rules",
		"prefix_rule(\n  pattern = ['git', ['push', 'fetch']], # both\n  decision = 'forbidden',\n)\nprefix_rule(['git'], 'prompt')\nprefix_rule(pattern = x)\n",
		[]string{"git fetch a"}, []string{"git log"}, []string{"ls git"},
	}, {
		Gemini, ".gemini/policies/a.toml", `rule = [
			{toolName = "run_shell_command", commandPrefix = "git log", decision = "allow", priority = 20},
			{toolName = "run_shell_command", commandPrefix = ["git", "rm"], decision = "deny", priority = 10},
			{toolName = ["run_shell_command"], commandRegex = "npm (i|ci)", decision = "ask_user"},
			{toolName = "run_shell_command", decision = "deny", modes = ["plan"]},
			{toolName = "write_file", decision = "deny"}]`,
		[]string{"git push", "git log; rm a"}, []string{"npm ci"}, []string{"git log -1", "github", "echo npm i"},
	}, {
		OpenCode, ".config/opencode/opencode.jsonc", `{"permission": {"bash": {"*": "ask", "git *": "deny", "git l?g *": "allow", "rm *": "ask",}}}`,
		[]string{"git push"}, []string{"rm a"}, []string{"git log", "ls"},
	}} {
		at := placesWith(t, c.file, c.text)
		rules, err := c.read(at)
		if err != nil {
			t.Fatal(err)
		}
		for want, scripts := range map[Decision][]string{Deny: c.deny, Ask: c.ask, Allow: c.passes} {
			for _, script := range scripts {
				if got := max(Judge(rules, script, at).Decision, Allow); got != want {
					t.Errorf("%s: %q gives %s, want %s", c.file, script, got, want)
				}
			}
		}
	}
}

func TestAComputedRuleIsNotPassedOver(t *testing.T) {
	_, err := Codex(placesWith(t, ".codex/rules/a.rules", "tool = 'rm'\nprefix_rule([tool], 'forbidden')\n"))
	if err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("got %v", err)
	}
}
