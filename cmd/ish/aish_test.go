//go:build unix

package main

import (
	"os/exec"
	"strings"
	"testing"
)

func TestAHookedSummaryGivesAHandleToTheWhole(t *testing.T) {
	p := newProject(t, "tool.sh", "seq 400; echo 'error: the disk is full'; seq 400; exit 7").confined()
	for _, command := range []string{"ish test --", "ish build --", "ish observe --timeout 60 --", "aish test --", "aish run --", "aish"} {
		summary := p.hooked(command + " sh tool.sh").exits(7).says("error: the disk is full").hides("\n200\n")
		_, recall, _ := strings.Cut(summary.stdout, "all 801 lines: ")
		p.hooked(recall).exits(0).says("\n399\n400\nerror: the disk is full\n1\n")
	}

	p.write("other.sh", "seq 900")
	summary := p.hooked("env ish test -- sh other.sh").exits(0).says("put env before")
	_, recall, _ := strings.Cut(summary.stdout, "all 900 lines: ")
	p.hooked("env " + recall).exits(0).says("\n700\n")
}

func TestAHookedAishKeepsItsStatusesAndTheGate(t *testing.T) {
	p := newProject(t).confined()
	p.keeps("../sibling")
	p.hooked("aish run --timeout 0.1 -- sleep 600").exits(124)
	p.hooked("aish tre").exits(127).says(`"tree"`)
	p.hooked("aish run true").exits(2)
	p.hooked("aish view absent").exits(3)
	p.hooked("aish skill print generic").exits(0).says("ish view")
	p.hooked("aish rm ../sibling/kept").fails("E_OUTSIDE_WORKSPACE")
	p.hooked("aish view ../.ssh/id_rsa").hides(sshKey).fails("E_POLICY_DENY")
	p.hooked("aish rm a.txt").exits(0)
	p.hooked("ish undo").exits(0)
	p.holds("a.txt", "a\n")
}

func TestAHookedCommandCanLookAtTheRepository(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	p := newProject(t).confined()
	p.run("sh", "-c", "git init -q -b trunk && git add a.txt && echo login >> a.txt").exits(0)
	for command, want := range map[string]string{
		"tree": "a.txt", "view a.txt:2-2": "login", "search login": "a.txt", "status --agent": "trunk", "diff a.txt": "+login", "inspect": "trunk",
	} {
		own := p.hooked("ish " + command).exits(0).says(want)
		p.hooked("aish " + command).prints(own.stdout)
	}
	p.hooked("aish search PASSWORD").hides(envSecret)
}
