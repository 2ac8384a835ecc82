//go:build linux

package main

import (
	"os/exec"
	"strings"
	"testing"
)

// withGNU skips the test where no utility stands in for a program.
func (p project) withGNU() project {
	if version, _ := exec.Command("/bin/cat", "--version").Output(); !strings.Contains(string(version), "GNU coreutils") {
		p.Skip("needs GNU's coreutils")
	}
	return p.with("LC_ALL=C.UTF-8", "LANG=C.UTF-8", "LANGUAGE=")
}

func (p project) strict(code string) ran { return p.ish("--agent", "--bash", "-c", code) }

func TestUtilitiesNeedNoApproval(t *testing.T) {
	p := newProject(t, "f", "x\ny\nx\n").withGNU()
	const code = `grep x f | wc -l; n=$(sort f | head -n 1); mkdir -p out; cp f "out/$n"; cat <(tail -n 1 f)`
	p.strict(code).prints("2\nx\n")
	p.holds("out/x", "x\ny\nx\n")
	p.ish("check", "--effects", "--bash", "-c", code).exits(0).says("allow").hides("ask")
	p.ish("undo").exits(0)
	p.holds("out/x", "")

	off := p.withPrograms()
	off.strict("wc -l f").fails("E_NEEDS_APPROVAL")
	off.ish("check", "--effects", "--bash", "-c", "wc -l f").says("ask")
	for _, code := range []string{"rm f", "wc -l f &", "LD_PRELOAD=libc.so.6 wc -l f", "ulimit -n 100; wc -l f"} {
		if e := p.strict(code + "\nwait").fails("E_NEEDS_APPROVAL"); !strings.HasPrefix(e.Approval.What, "run ") {
			t.Errorf("%s: it asks to %s, and not for the command", code, e.Approval.What)
		}
	}
}

func TestRulesOnCommandsHoldForUtilities(t *testing.T) {
	const policy = "version: 1\nbase: strict\nallow:\n  - command: rm\nask:\n  - command: sort\ndeny:\n  - command: head\n"
	p := newProject(t, "../policy.yaml", policy).withGNU().confined().with("IRONSHELL_POLICY=../policy.yaml")
	p.strict("head a.txt").fails("E_POLICY_DENY")
	p.strict("sort a.txt").fails("E_NEEDS_APPROVAL")
	p.with("IRONSHELL_UTILITIES=always").strict("head a.txt").fails("E_POLICY_DENY")
	p.strict("cat a.txt; rm a.txt").prints("a\n")
	p.holds("a.txt", "")
}

func TestAUtilityPassesOverWhatIsClosed(t *testing.T) {
	p := newProject(t).withGNU()
	p.strict("grep -r PASSWORD . && echo went on").exits(0).hides(envSecret).says(`"skipped"`).says("went on")
	p.strict("cat .env").hides(envSecret).fails("E_POLICY_DENY")
	p.strict("cp a.txt ../sibling/kept").fails("E_OUTSIDE_WORKSPACE")
	p.holds("../sibling/kept", "kept")
}

func TestTheRealProgramTakesWhatAUtilityLacks(t *testing.T) {
	p := newProject(t).withGNU()
	p.ish("--bash", "-c", "sort --version").says("GNU coreutils")
	p.with("IRONSHELL_UTILITIES=always").ish("--bash", "-c", "sort --version").says("(ish")
}
