//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAgentModeAllowsAsksAndDenies(t *testing.T) {
	p := newProject(t)
	p.agent(`file.write("b.txt", cat("a.txt")); null`).exits(0)
	p.holds("b.txt", "a\n")
	for _, code := range []string{`rm("a.txt")`, "`sh -c :`", `http_get("http://127.0.0.1:1/")`, `kill(2147483000)`} {
		if e := p.agent(code).exits(75).fails("E_NEEDS_APPROVAL"); e.Rule == "" || e.Target == "" || !strings.Contains(e.Hint, e.Approval.Token) {
			t.Errorf("%s: the refusal is incomplete: %+v", code, e)
		}
	}
	p.agent(`rbac_grant("me", "*:*")`).exits(77).fails("E_POLICY_DENY")
	p.with("IRONSHELL_MODE=agent").run("ish-bash", "-c", "rm a.txt").exits(75).fails("E_NEEDS_APPROVAL")
	p.holds("a.txt", "a\n")
	p.ish("--agent", "--policy", "contained", "-c", `rm("b.txt")`).exits(0)
	p.holds("b.txt", "")
}

func TestARefusalCannotBeCaught(t *testing.T) {
	p := newProject(t)
	p.keeps(".")
	p.agent(`try { rm("a.txt") } catch e { file.write("caught", "x") } finally { file.write("finally", "x") }`).exits(75)
	p.agent(`[1, 2] | par_map(fn(n) => try { rm("a.txt") } catch e { 0 }); file.write("after", "x")`).exits(75)
	for _, code := range []string{
		"rm a.txt || echo >after", "(rm a.txt); echo >after", "x=$(rm a.txt); echo >after", "rm a.txt | :; echo >after",
		"rm a.txt & wait; echo >after", "trap 'echo >after; exit 0' EXIT; rm a.txt", "eval 'rm a.txt' 2>/dev/null; exit 0",
	} {
		if o := p.ish("--agent", "--bash", "-c", code).exits(75); strings.Count(o.stderr, "\n") != 1 {
			t.Errorf("%s: the refusal is not one line: %s", code, o.stderr)
		}
	}
}

func TestAGrantWorksOnceForOneAction(t *testing.T) {
	p := newProject(t, "b.txt", "b")
	const remove = `rm("a.txt")`
	token := p.agent(remove).fails("E_NEEDS_APPROVAL").Approval.Token
	p.agent(remove).exits(75)
	p.ish("approve").says(token)
	p.ish("approve", token).says(filepath.Join(p.work, "a.txt"))
	p.agent(`rm("b.txt")`).exits(75)
	p.agent(remove).exits(0)
	p.holds("a.txt", "")
	p.write("a.txt", "again")
	p.agent(remove).exits(75)
	p.with("IRONSHELL_APPROVE=" + token).agent(remove).exits(75)
	p.ish("approve", token).exits(66)
	p.holds("a.txt", "again")
	p.holds("b.txt", "b")
}

func TestAGrantExpires(t *testing.T) {
	p := newProject(t)
	p.ish("approve", p.agent(`rm("a.txt")`).fails("E_NEEDS_APPROVAL").Approval.Token).exits(0)
	grants, _ := filepath.Glob(filepath.Join(p.home, ".local/state/ish/requests/*.granted"))
	must(t, os.Chtimes(grants[0], time.Time{}, time.Now().Add(-61*time.Minute)))
	p.agent(`rm("a.txt")`).exits(75)
	p.holds("a.txt", "a\n")
}

func TestOneRefusalListsAllThatIsNeeded(t *testing.T) {
	p := newProject(t, "b.txt", "b").withPrograms()
	for language, args := range map[string][]string{
		"ish":  {"--agent", "-c", "rm(\"a.txt\"); rm(\"b.txt\"); `touch made`"},
		"bash": {"--agent", "--bash", "-c", "rm a.txt; rm b.txt; touch made"},
	} {
		p.write("a.txt", "a")
		p.write("b.txt", "b")
		e := p.ish(args...).fails("E_NEEDS_APPROVAL")
		if len(e.AlsoNeeded) != 2 {
			t.Fatalf("%s: also needed: %+v", language, e.AlsoNeeded)
		}
		p.with("IRONSHELL_APPROVE=" + e.Approval.Token + "," + e.AlsoNeeded[0].Token + "," + e.AlsoNeeded[1].Token).ish(args...).exits(0)
		p.holds("b.txt", "")
	}
}

// approveAll runs Bash in agent mode, grants all that is asked for, and does so again until it passes.
func (p project) approveAll(code string, rounds int) {
	p.Helper()
	for range rounds {
		o := p.ish("--agent", "--bash", "-c", code)
		if o.status == 0 {
			return
		}
		e := o.fails("E_NEEDS_APPROVAL")
		for _, needed := range append(e.AlsoNeeded, e.Approval) {
			p.ish("approve", needed.Token).exits(0)
		}
	}
	p.ish("--agent", "--bash", "-c", code).exits(0)
}

func TestAGrantFitsATemporaryFileOfAnotherName(t *testing.T) {
	p := newProject(t).confined()
	p.approveAll(`d=$(mktemp -d); echo x > "$d/f"; cp "$d/f" copied; rm -r "$d"`, 3)
	p.holds("copied", "x\n")
	p.ish("approve", p.ish("--agent", "--bash", "-c", `rm -rf "$TMPDIR/a"`).fails("E_NEEDS_APPROVAL").Approval.Token).exits(0)
	for _, code := range []string{`rm -rf "$TMPDIR/"`, `rm -rf "$TMPDIR/a/../../../work/a.txt"`, `rm -rf a.txt`} {
		p.ish("--agent", "--bash", "-c", code).exits(75)
	}
	p.holds("a.txt", "a\n")
}

func TestARefusedRunLosesNoGrantToItsOtherBranches(t *testing.T) {
	p := newProject(t).confined()
	for range 10 {
		p.approveAll(`diff <(sort a.txt) <(sort a.txt)`, 2)
	}
}

func TestNothingUnderTheGateCanGrant(t *testing.T) {
	p := newProject(t, ".ish/policy.yaml", "version: 1\nbase: permissive\n").confined()
	token := p.agent(`rm("a.txt")`).fails("E_NEEDS_APPROVAL").Approval.Token
	state := filepath.Join(p.home, ".local/state/ish")
	p.keeps("../sibling")
	p.agent(`approve("` + token + `")`).exits(77)
	p.ish("--agent", "--policy", "permissive", "-c", `approve("`+token+`")`).exits(77)
	p.with("IRONSHELL_MODE=agent").ish("approve", token).exits(77)
	p.agent(`set_env("IRONSHELL_APPROVE", "` + token + `"); set_env("IRONSHELL_POLICY", "permissive"); rm("a.txt")`).exits(75)
	unmarked := "unset IRONSHELL_GATED; export IRONSHELL_STATE_DIR=" + state + "; "
	for _, code := range []string{
		"ish approve " + token, "ish trust",
		"sh -c '" + unmarked + "ish approve " + token + "'", "sh -c '" + unmarked + "ish trust'",
		"sh -c '" + unmarked + `ish --policy permissive -c "rm(\"../sibling/kept\")"'`,
	} {
		if o := p.contained(code); o.status == 0 {
			t.Errorf("%s succeeded: %s", code, o.stdout)
		}
	}
	p.agent(`rm("a.txt")`).exits(75)
	p.holds("a.txt", "a\n")
}

func TestAPersonAtATerminalIsAsked(t *testing.T) {
	p := newProject(t)
	for _, step := range []struct {
		answer, left string
		status       int
	}{{"\n", "a\n", 77}, {"y\n", "", 0}} {
		term := startTerminal(t, p.command("ish", "--policy", "strict", "-c", `rm("a.txt")`))
		term.expect("remove " + filepath.Join(p.work, "a.txt"))
		term.expect("[y/N] ")
		term.send(step.answer)
		term.finish(step.status)
		p.holds("a.txt", step.left)
	}
}

func TestTheREPLGoesOnAfterARefusal(t *testing.T) {
	p := newProject(t).confined()
	term := startTerminal(t, p.command("ish", "--policy", "contained"))
	for _, step := range [][2]string{
		{"export x=1; echo no > ../sibling/new", "E_OUTSIDE_WORKSPACE"}, {"echo $((x + 41)) | cat", "42"}, {"6 * 9", "54"},
	} {
		term.expect("> ")
		term.send(step[0] + "\n")
		term.expect(step[1])
	}
	p.holds("../sibling/new", "")
}

func TestAgentModeNeverWaitsForAPerson(t *testing.T) {
	p := newProject(t).confined()
	startTerminal(t, p.command("ish", "--agent", "-c", `rm("a.txt")`)).finish(75)
	term := startTerminal(t, p.command("ish", "--agent", "--policy", "contained", "--bash", "-c",
		`read x; sh -c 'read x; read x </dev/tty; echo "pager=$GIT_PAGER"'`))
	term.expect("pager=cat")
}

func TestTheTerminalIsNoFileOutsideTheWorkspace(t *testing.T) {
	p := newProject(t)
	const script = "echo $((6 * 7)) > /dev/tty || echo nobody; read -t 0.01 x < /dev/tty || echo silence"
	for flag, shown := range map[string]string{"--policy=strict": "42", "--agent": "nobody"} {
		term := startTerminal(t, p.command("ish", flag, "--bash", "-c", script))
		term.expect(shown)
		term.expect("silence")
		term.finish(0)
	}
}

func TestAskingWhetherAProcessIsThereIsFree(t *testing.T) {
	newProject(t).ish("--agent", "--bash", "-c", "kill -0 $PPID && echo there").prints("there\n")
}

func TestTheOperatorSeesWhereAProgramWouldRun(t *testing.T) {
	p := newProject(t, "data/db", "rows").confined()
	token := p.ish("--agent", "--bash", "-c", "cd data; rm db").fails("E_NEEDS_APPROVAL").Approval.Token
	p.ish("approve", token).says("run rm db from " + filepath.Join(p.work, "data"))
	p.ish("--agent", "--bash", "-c", "rm db").exits(75)
	p.ish("--agent", "--bash", "-c", "cd data; rm db").exits(0)
	p.holds("data/db", "")
}

func TestOnlyTheTrustedPolicyLoosens(t *testing.T) {
	const allowing = "version: 1\nallow:\n  - class: destructive\n"
	p := newProject(t, ".ish/policy.yaml", allowing, "b.txt", "b").withPrograms()
	p.agent(`rm("a.txt")`).exits(75).says("policy_untrusted")
	p.ish("--agent", "--policy", ".ish/policy.yaml", "-c", `rm("a.txt")`).exits(77)
	p.ish("trust").says("+allow:")
	p.agent(`rm("a.txt")`).exits(0)
	p.write(".ish/policy.yaml", "version: 1\nbase: permissive\n")
	p.agent("`touch made`").exits(75).says("policy_changed")
	p.ish("trust", "--revoke").exits(0)
	p.write(".ish/policy.yaml", "version: 1\ndeny:\n  - path: b.txt\n")
	p.agent(`file.write("b.txt", "changed")`).exits(77)
	p.holds("b.txt", "b")
	p.write(".ish/policy.yaml", "version: 1\ndenny: []\n")
	p.agent(`1`).says("deny").hides(`"code":"E_UNKNOWN"`)
	if p.ish("trust").status == 0 {
		t.Error("a policy with a mistake was trusted")
	}
}

func TestDenyWinsAfterExpansion(t *testing.T) {
	p := newProject(t, "data/db", "rows", "../policy.yaml", "version: 1\nbase: contained\nallow:\n  - command: rm\ndeny:\n  - command: touch\n  - path: data/db\n").confined()
	p.keeps(".")
	for _, code := range []string{
		"touch x", "t=tou; ${t}ch x", "env touch x", "echo x | xargs touch", `"$(command -v touch)" x`, `find . -exec touch x \;`,
		"rm data/d*", "cd data; rm ./db", "rm -r data", "echo > data/../data/db",
	} {
		p.ish("--agent", "--policy", "../policy.yaml", "--bash", "-c", code).exits(77).fails("E_POLICY_DENY")
	}
}

func TestSteeringVariablesDoNotStretchARule(t *testing.T) {
	p := newProject(t, "../policy.yaml", "version: 1\nallow:\n  - command: ls\n").withPrograms()
	p.write("bin/ls", "#!/bin/sh\necho > stretched\n")
	bash := func(code string) ran { return p.ish("--agent", "--policy", "../policy.yaml", "--bash", "-c", code) }
	p.confined()
	bash("ls a.txt").prints("a.txt\n")
	for _, code := range []string{"PATH=$PWD/bin:$PATH; ls", "bin/ls", "LD_PRELOAD=$PWD/x.so ls", "export GIT_SSH=x; ls", "exec -a ls bin/ls", "hash -p bin/ls ls; ls"} {
		bash(code).exits(75)
	}
	p.holds("stretched", "")
}

func TestARoleSkipsApprovalButNotTheJail(t *testing.T) {
	p := newProject(t)
	p.keeps("../sibling")
	p.ish("-c", `rbac_grant("ci", "effect:destructive")`).exits(0)
	p.with("IRONSHELL_PRINCIPAL=other").agent(`rm("a.txt")`).exits(75)
	ci := p.with("IRONSHELL_PRINCIPAL=ci")
	ci.agent(`rm("../sibling/kept")`).fails("E_OUTSIDE_WORKSPACE")
	ci.agent(`rm("a.txt")`).exits(0)
	p.holds("a.txt", "")
}

func TestApprovalsAreListedForTheFolderThatTheScriptEntered(t *testing.T) {
	p := newProject(t, "sub/b.txt", "b").withPrograms()
	args := []string{"--agent", "--bash", "-c", "cd sub && ls && uname"}
	e := p.ish(args...).fails("E_NEEDS_APPROVAL")
	if len(e.AlsoNeeded) != 1 {
		t.Fatalf("also needed: %+v", e.AlsoNeeded)
	}
	p.with("IRONSHELL_APPROVE=" + e.Approval.Token + "," + e.AlsoNeeded[0].Token).ish(args...).exits(0).says("b.txt")
}
