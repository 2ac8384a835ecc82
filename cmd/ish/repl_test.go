//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// prompt follows the carriage return that ends the REPL's search for a fresh line, so a redrawn line does not match.
const prompt = " \rish:~> "

func startREPL(t *testing.T, home string, flags ...string) *terminal {
	term := startTerminal(t, inHome(home, append([]string{"ish"}, flags...)...))
	term.expect(prompt)
	return term
}

// enter types a line, and checks what is printed before the next prompt.
func (term *terminal) enter(keys, want string) {
	term.t.Helper()
	term.send(keys + "\r")
	term.expect("\n")
	if got := term.expect(prompt); !strings.Contains(got, want) {
		term.t.Fatalf("%q printed %q, want %q", keys, got, want)
	}
}

func TestREPLKeepsDefinitions(t *testing.T) {
	term := startREPL(t, newHome(t))
	term.enter("let n = 20", "")
	term.enter("fn more(x) { x + n }", "")
	term.enter("more(nn)", "E_UNKNOWN_NAME")
	term.enter(`more("a")`, "fn more(x) { x + n }")
	term.enter("more(22)", "42\n")
	term.enter("[{count: n}]", "count\n─────\n   20\n")
	term.send("exit(3)\r")
	term.finish(3)
}

// begin types a line that leaves the entry unfinished.
func (term *terminal) begin(keys string) {
	term.t.Helper()
	term.send(keys + "\r")
	term.expect("\n  ...> ")
}

func TestREPLReadsSeveralLines(t *testing.T) {
	term := startREPL(t, newHome(t))
	term.begin("[1, 2] |")
	term.begin("\tmap(fn(x) {")
	term.enter("x * 2 })", "[2, 4]")

	term.begin("[1,")
	term.send(ctrlD)
	term.expect("E_PARSE")
	term.expect(prompt)
	term.send(ctrlD)
	term.finish(0)
}

func TestREPLSurvivesCtrlC(t *testing.T) {
	term := startREPL(t, newHome(t))
	term.enter("let kept = 42", "")

	term.begin("[1,")
	term.send("half")
	term.expect("half")
	term.send(ctrlC)
	term.expect(prompt)

	for _, code := range []string{`print("o" + "n"); while true {}`, "`sh -c 'echo o\\n; exec sleep 60'`", `print("o" + "n"); stdin()`} {
		term.send("try { " + code + ` } finally { print("tid" + "ied") }` + "\r")
		term.expect("on\n")
		term.send(ctrlC)
		term.expect("tidied")
		term.expect("E_INTERRUPTED")
		term.expect(prompt)
	}

	term.send(`"y\n" * 20M` + "\r")
	term.expect("y\ny\n")
	term.send(ctrlC)
	term.expect("E_INTERRUPTED")
	term.expect(prompt)
	term.enter("kept", "42")
}

func TestREPLLendsTheTerminal(t *testing.T) {
	term := startREPL(t, newHome(t))
	term.send(`print("o" + "n"); stdin() | lines` + "\r")
	term.expect("on\n")
	term.send("ab\x7fc\r" + ctrlD) // only the normal mode erases, and ends the input
	term.expect(`["ac"]`)
	term.expect(prompt)

	term.send("`printf 'no%s' ' newline'`\r")
	term.expect("no newline" + strings.Repeat(" ", 79) + prompt)
}

func TestREPLRunsAnEditor(t *testing.T) {
	need(t, "vi")
	home := newHome(t, "note.txt", "first\n")
	term := startREPL(t, home)
	term.send("`vi note.txt`\r")
	term.expect("first")
	term.send("osecond\x1b:wq\r")
	term.expect(prompt)
	term.enter(`file.read("note.txt") | lines`, `["first", "second"]`)
}

func TestREPLCompletes(t *testing.T) {
	term := startREPL(t, newHome(t, "some folder/data.txt", "content"))
	term.enter("let settings = {retries: 41}", "")
	term.enter("sett\t.ret\t + 1", "42")
	term.send("cd(\"so\t\")\r")
	term.expect(" \rish:~/some folder> ")
	term.send("`cat da\t`\r")
	term.expect("content")
}

func TestREPLKeepsHistory(t *testing.T) {
	home := newHome(t)
	first := startREPL(t, home)
	first.begin("40 + # a comment ends with its line")
	first.enter("2", "42")

	startREPL(t, home).enter(keyUp, "42")
	info, err := os.Stat(filepath.Join(home, ".local/state/ish/history"))
	must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the history has mode %v", info.Mode())
	}
}

func TestREPLWorksWithoutHistory(t *testing.T) {
	command := inHome(newHome(t, "file", ""), "ish")
	command.Env = append(command.Env, "IRONSHELL_STATE_DIR=file")
	term := startTerminal(t, command)
	term.expect("the history will not be saved")
	term.expect(prompt)
	term.enter("6 * 7", "42")
}

func TestREPLRunsTheRCFile(t *testing.T) {
	home := newHome(t, ".config/ish/init.ish", "let answer = 42\nthrow \"broken\"", "other.ish", "let answer = 43")
	term := startTerminal(t, inHome(home, "ish"))
	term.expect("init.ish:2:1")
	term.expect(prompt)
	term.enter("answer", "42")

	startREPL(t, home, "--no-rc").enter("answer", "E_UNKNOWN_NAME")

	command := inHome(home, "ish")
	command.Env = append(command.Env, "IRONSHELL_CONFIG=other.ish")
	term = startTerminal(t, command)
	term.expect(prompt)
	term.enter("answer", "43")
}

func TestREPLOnADumbTerminal(t *testing.T) {
	command := inHome(newHome(t), "ish")
	command.Env = append(command.Env, "TERM=dumb", "NO_COLOR=")
	term := startTerminal(t, command)
	term.expect("ish:~> ")
	term.send("nothing\r")
	if got := term.expect("ish:~> "); !strings.Contains(got, "E_UNKNOWN_NAME") || strings.Contains(got, "\x1b") {
		t.Errorf("got %q, want a plain error", got)
	}
}

func TestREPLEndsWhenAsked(t *testing.T) {
	term := startREPL(t, newHome(t))
	must(t, term.command.Process.Signal(syscall.SIGTERM))
	term.finish(128 + int(syscall.SIGTERM))
}

func TestREPLAsZsh(t *testing.T) {
	term := startREPL(t, newHome(t), "--zsh")
	term.enter("words=(a b); alias -g UP='| tr a-z A-Z'", "")
	term.enter("print none*; print after", "no matches found")
	term.begin("for word ($words) {")
	term.enter("print $word UP }", "A\nB\n")
	term.send("exit 1+2\r")
	term.finish(3)
}

func TestREPLAsPowerShell(t *testing.T) {
	term := startREPL(t, newHome(t), "--pwsh")
	term.enter("$words = 'a', 'b'; function Up($w) { $w.ToUpper() }", "")
	term.enter("throw 'st' + 'op'", "stop")
	term.begin("foreach ($word in $words) {")
	term.enter("Up $word }", "A\nB\n")
	term.send("exit 1+2\r")
	term.finish(3)
}
