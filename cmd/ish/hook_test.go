//go:build unix

package main

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ish-lang/ish/internal/shell/quote"
)

// A protocol is how a host names its shell tool, and where it finds the answers in a hook's reply.
type protocol struct{ host, tool, decision, input string }

func protocols() []protocol {
	claude := protocol{"claude", "Bash", "hookSpecificOutput.permissionDecision", "hookSpecificOutput.updatedInput"}
	return []protocol{
		claude, {"codex", "Bash", claude.decision, claude.input}, {"opencode", "bash", claude.decision, claude.input},
		{"gemini", "run_shell_command", "decision", "hookSpecificOutput.tool_input"}, {"cursor", "Shell", "permission", "updated_input"},
	}
}

// hook gives a host's decision on a command, and what it is to run.
func (p project) hook(h protocol, command string) (decision, rewritten string) {
	p.Helper()
	event, _ := json.Marshal(map[string]any{"cwd": p.work, "tool_name": h.tool, "tool_input": map[string]any{"command": command, "timeout": 5}})
	hook := p.command("ish", "hook", h.host)
	hook.Stdin = strings.NewReader(string(event))
	output, err := hook.Output()
	must(p.T, err)
	at := func(path string) (found any) {
		must(p.T, json.Unmarshal(output, &found))
		for key := range strings.SplitSeq(path, ".") {
			fields, _ := found.(map[string]any)
			found = fields[key]
		}
		return found
	}
	decision, _ = at(h.decision).(string)
	if rewritten, _ = at(h.input + ".command").(string); rewritten != "" && at(h.input+".timeout") != 5.0 {
		p.Fatalf("the rest of the input is gone from %s", output)
	}
	return decision, rewritten
}

// hooked runs a command as a host would after its hook.
func (p project) hooked(command string) ran {
	p.Helper()
	_, rewritten := p.hook(protocols()[0], command)
	return p.run("sh", "-c", rewritten)
}

func TestEachHostsCommandIsRewrittenOnce(t *testing.T) {
	p := newProject(t).with("API_TOKEN=a-long-secret-value")
	const command = "cd .; : a-long-secret-value\nprintf '%s|' \"it's\" '$(x) é' $((1+2)) <&0 # '\nexit 3"
	for _, h := range protocols() {
		decision, rewritten := p.hook(h, command)
		if _, again := p.hook(h, rewritten); decision != "allow" || again != rewritten || !strings.Contains(rewritten, "a-long-secret-value") {
			t.Fatalf("%s: %s, %q and then %q", h.host, decision, rewritten, again)
		}
		p.run("sh", "-c", rewritten).exits(3).says("it's|$(x) é|3|")
	}
}

func TestAHookedCommandIsConfinedAndCanBeUndone(t *testing.T) {
	p := newProject(t).confined()
	p.keeps("../sibling")
	p.hooked("echo x > ../sibling/kept").fails("E_OUTSIDE_WORKSPACE")
	_, rewritten := p.hook(protocols()[0], "true")
	p.hooked(rewritten + "; rm ../sibling/kept").fails("E_OUTSIDE_WORKSPACE")

	p.hooked("mkdir sub; rm a.txt").exits(0)
	p.hooked("cd sub && ish journal | head -1").says("rm a.txt")
	p.hooked("ish undo && cat a.txt").says("a\n")
	p.hooked("echo b > a.txt; ish undo > /dev/null; cat a.txt").prints("a\n")
	p.hooked(`N=7 ish -c 'file.write("n", env("N")); null'`).exits(0)
	p.holds("n", "7")
	p.hooked("ish undo").exits(0)
	p.holds("n", "")
	p.hooked("ish -c 'range(5000) | map(fn(n) => {id: n, text: str(n * 7919)})'").says("h1")
	p.hooked(`ish -c 'len(handle("h1"))'`).prints("5000\n")
	p.ish("audit", "verify").exits(0)
}

func TestAnAgentsOwnIshCannotLoosenTheGate(t *testing.T) {
	p := newProject(t).confined()
	p.keeps("../sibling")
	const write = ` -c 'file.write("../sibling/kept", "x")'`
	p.hooked("ish --policy permissive" + write).fails("E_POLICY_DENY")
	p.hooked("ish --workspace ../sibling" + write).fails("E_POLICY_DENY")
	p.hooked("IRONSHELL_MODE=human IRONSHELL_WORKSPACE=.. ish" + write).fails("E_OUTSIDE_WORKSPACE")
	p.hooked(`HOME=$PWD ish -c 'cat("../.ssh/id_rsa")'`).hides(sshKey).fails("E_POLICY_DENY")
	p.hooked("ish init").exits(77)
	p.hooked("ish trust").exits(77)
}

func TestTheProjectsPolicyOutlivesItsFile(t *testing.T) {
	p := newProject(t, ".ish/policy.yaml", "version: 1\nbase: strict\n")
	p.ish("trust").exits(0)
	p.run("rm", "-r", ".ish").exits(0)
	p.hooked("rm a.txt").fails("E_NEEDS_APPROVAL")
}

func TestTheWorkspaceDoesNotMoveWithTheDirectory(t *testing.T) {
	p := newProject(t, "sub/x", "")
	below := p.with("CLAUDE_PROJECT_DIR=" + p.work)
	below.work = filepath.Join(p.work, "sub")
	below.hooked("echo b > ../a.txt").exits(0)
	p.holds("a.txt", "b\n")
}

func TestAHookKeepsTheHostsOwnRules(t *testing.T) {
	p := newProject(t,
		".claude/settings.json", `{"permissions": {"deny": ["Bash(git push:*)"], "ask": ["Bash(git tag *)"]}}`,
		".codex/rules/a.rules", `prefix_rule(["git", "push"], "forbidden"); prefix_rule(["git", "tag"], "prompt")`,
		"opencode.json", `{"permission": {"bash": {"git push *": "deny", "git tag *": "ask"}}}`,
		".gemini/settings.json", `{"tools": {"exclude": ["run_shell_command(git push)"]}}`,
		".cursor/cli.json", `{"permissions": {"deny": ["Shell(git push)"]}}`)
	for _, h := range protocols() {
		if decision, rewritten := p.hook(h, "ls && git push origin"); decision != "deny" || rewritten != "" {
			t.Errorf("%s: %s %q", h.host, decision, rewritten)
		}
	}
	for i, want := range []string{"ask", "deny", "deny"} {
		if got, _ := p.hook(protocols()[i], "git tag v1"); got != want {
			t.Errorf("%s: %s, want %s", protocols()[i].host, got, want)
		}
	}
	p.write(".claude/settings.local.json", "{")
	if got, _ := p.hook(protocols()[0], "ls"); got != "deny" {
		t.Errorf("with rules that cannot be read: %s", got)
	}
}

// The hosts' own command lines, around a command and a file of their state.
const (
	claudeWrapper = `source ./snapshot.sh 2>/dev/null || true && shopt -u extglob 2>/dev/null || true && eval COMMAND < /dev/null && pwd -P >| "$TMPDIR/cwd"`
	codexWrapper  = `. ./snapshot.sh; exec "$0" -c COMMAND`
	geminiWrapper = "shopt -u promptvars nullglob extglob nocaseglob dotglob; _bgpids_file=$TMPDIR/pids\n" +
		"(\n  trap 'jobs -p > \"$_bgpids_file\"' EXIT\neval COMMAND\n)\n__code=$?\nexit $__code"
	cursorWrapper = `snap=$(command cat <&3) && builtin shopt -s extglob && builtin eval -- "$snap" && ` +
		`{ builtin set +u 2>/dev/null || true; builtin export PWD="$(builtin pwd)"; builtin eval "$1" < /dev/null; }; ` +
		`COMMAND_EXIT_CODE=$?; dump_bash_state >&4; builtin exit $COMMAND_EXIT_CODE`
	shellSnapshot = "unalias -a 2>/dev/null || true\ngreet() { echo \"hello $WHO\"; }\nshopt -s expand_aliases\nset -o hashall\nalias -- ll='ls -l'\n" +
		"export WHO=world\ndump_bash_state() { pwd; export -p; declare -f; set +o; shopt -p; alias; }\n"
)

func wrapped(wrapper, command string) string {
	return strings.Replace(wrapper, "COMMAND", quote.Verbatim(command), 1)
}

func (p project) asCursor(shell, state, command string) ran {
	return p.run("sh", "-c", `exec "$@" 3< `+state+` 4> "$TMPDIR/next"`, "sh", shell, "-O", "extglob", "-c", cursorWrapper, "--", command)
}

func TestTheHostsWrappersRunUnderIshBash(t *testing.T) {
	p := newProject(t, "snapshot.sh", shellSnapshot, "sub/x", "")
	p.run("ish-bash", "-c", "env").says("TMPDIR=")
	p.run("ish-bash", "--noprofile", "-c", "-l", wrapped(claudeWrapper, "cd sub; greet; cat")).prints("hello world\n")
	p.holds("../tmp/cwd", p.work+"/sub\n")
	p.run("ish-bash", "-c", wrapped(claudeWrapper, "(exit 4)")).exits(4)

	p.run("ish-bash", "--noprofile", "-lc", wrapped(codexWrapper, "echo $WHO; exit 5")).exits(5).says("world")

	p.run("ish-bash", "-c", wrapped(geminiWrapper, "sleep 0.1 > /dev/null 2>&1 & echo $! > pid; exit 6")).exits(6)
	p.holds("../tmp/pids", p.read("pid"))

	p.asCursor("ish-bash", "snapshot.sh", "export WHO=again; cd sub; (exit 7)").exits(7)
	dir, state, _ := strings.Cut(p.read("../tmp/next"), "\n")
	p.write("state", state)
	p.asCursor("ish-bash", "state", "greet; echo "+dir).prints("hello again\n" + p.work + "/sub\n")

	p.run("ish-bash", "-c", "echo $((6 * 7)) | cat").prints("42\n") // OpenCode has no wrapper
}

func TestClaudeCodeGetsItsDirectoryFromBehindTheGate(t *testing.T) {
	p := newProject(t, "snapshot.sh", shellSnapshot, "sub/x", "").with("IRONSHELL_MODE=agent", "CLAUDECODE=1")
	run := func(command, file string) ran {
		return p.run("ish-bash", "-c", wrapped(strings.Replace(claudeWrapper, `"$TMPDIR/cwd"`, filepath.Join(p.home, file), 1), command))
	}
	run("(exit 4)", "tmp/claude-1f2e-cwd").exits(4)
	run("cd sub; greet", "tmp/claude-1f2e-cwd").prints("hello world\n")
	run(":", "tmp/claude-1f2e-cwd").says("exists")
	p.holds("../tmp/claude-1f2e-cwd", p.work+"/sub\n")
	run(":", "tmp/other").exits(77)
	run(":", "sibling/claude-1f2e-cwd").exits(77)
}

func TestTheDirectoryIsHandedBack(t *testing.T) {
	const odd = "it's $(odd)\n"
	p := newProject(t, "snapshot.sh", shellSnapshot, odd+"/x", "")
	_, rewritten := p.hook(protocols()[0], "cd it*; echo out; echo no >&9; export WHO=changed")
	for _, shell := range []string{"ish-bash", "bash", "zsh"} {
		if _, err := exec.LookPath(shell); err != nil {
			t.Logf("skipping %s, which is not installed", shell)
			continue
		}
		p.run(shell, "-c", wrapped(claudeWrapper, rewritten+"; greet")).prints("out\nhello world\n")
		p.holds("../tmp/cwd", filepath.Join(p.work, odd)+"\n")
	}
	_, rewritten = p.hook(protocols()[4], "cd it*; exit 3")
	p.asCursor("ish-bash", "snapshot.sh", rewritten).exits(3)
	if !strings.HasPrefix(p.read("../tmp/next"), filepath.Join(p.work, odd)) {
		t.Errorf("Cursor's state starts %.80q", p.read("../tmp/next"))
	}
}
