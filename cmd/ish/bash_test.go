//go:build unix

package main

import (
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestBashSignals(t *testing.T) {
	const (
		busy     = "echo on; while :; do :; done"
		sleeping = "sh -c 'echo on; exec sleep 60'; echo unreached"
		waiting  = "sleep 60 >/dev/null 2>&1 & job=$!; (sleep 0.3; echo on) & wait; echo $?; kill $job"
	)
	for name, test := range map[string]struct {
		sig               syscall.Signal
		code, output, end string
	}{
		"INT runs EXIT":               {syscall.SIGINT, "trap 'echo bye' EXIT; " + busy, "bye\n", "signal: interrupt"},
		"TERM runs EXIT":              {syscall.SIGTERM, "trap 'echo bye' EXIT; " + busy, "bye\n", "exit status 143"},
		"INT runs EXIT in a program":  {syscall.SIGINT, "trap 'echo bye' EXIT; " + sleeping, "bye\n", "signal: interrupt"},
		"TERM runs EXIT in a program": {syscall.SIGTERM, "trap 'echo bye' EXIT; " + sleeping, "bye\n", "exit status 143"},
		"INT is trapped":              {syscall.SIGINT, "trap 'echo bye $?' EXIT; trap 'exit 7' INT; " + busy, "bye 7\n", "exit status 7"},
		"TERM is trapped":             {syscall.SIGTERM, "trap 'stop=1' TERM; echo on; until [[ $stop ]]; do :; done; echo off", "off\n", "exit status 0"},
		"TERM ends wait":              {syscall.SIGTERM, "trap 'echo caught' TERM; " + waiting, "caught\n143\n", "exit status 0"},
	} {
		t.Run(name, func(t *testing.T) {
			needSignal(t, test.sig)
			p := startPiped(t, "ish-bash", "-c", test.code)
			p.line()
			p.signal(test.sig)
			output, err := io.ReadAll(p.stdout)
			must(t, err)
			p.endsWith(test.end)
			if string(output) != test.output || p.stderr.Len() > 0 {
				t.Errorf("got %q and the errors %q, want %q", output, p.stderr.String(), test.output)
			}
		})
	}
}

func TestREPLRunsCommandsAsBash(t *testing.T) {
	home := newHome(t, "run.sh", "#!/bin/sh\necho $FOO; echo second", "sub/file", "")
	must(t, os.Chmod(filepath.Join(home, "run.sh"), 0o700))
	term := startREPL(t, home)
	term.enter("ls -1a sub", "[bash]\n.\n..\nfile\n")
	term.enter("FOO=first ./run.sh | head -1", "[bash]\nfirst\n")
	term.enter("test -e absent", "[status 1]")
	term.enter("1 + 1", "2")
	term.enter("echo was $?", "was 1\n")
	term.enter("echo ${nothing?}; echo on", "nothing")
	term.enter(`pritn("a")`, "did you mean print")
	term.enter("alias echo='echo said'", "")
	term.enter("echo it", "said it")

	term.begin("for n in 1 2; do")
	term.begin(`echo \`)
	term.enter("$n; done", "said 1\nsaid 2\n")
	term.begin("cat <<END")
	term.begin("$((6 * 7))")
	term.enter("END", "42\n")

	term.enter("trap 'echo bye' EXIT", "")
	term.send("exit 3\r")
	term.expect("said bye")
	term.finish(3)
}

func TestREPLSharesItsPlaceWithBash(t *testing.T) {
	const activate = `OLD=$PATH; export PATH=$PWD/venv:$PATH VENV=on
deactivate() { PATH=$OLD; unset VENV; unset -f deactivate; }`
	home := newHome(t, "venv/activate", activate, "venv/tool", "#!/bin/sh\necho from venv")
	must(t, os.Chmod(filepath.Join(home, "venv/tool"), 0o700))
	term := startREPL(t, home)
	term.enter("source venv/activate", "")
	term.enter("tool", "from venv")
	term.enter("`tool` + env(\"VENV\")", "from venvon")
	term.enter(`set_env("GIVEN", "by ish")`, "")
	term.enter(`echo "$GIVEN"`, "by ish")
	term.enter("deactivate", "[bash]")
	term.enter("tool", "E_UNKNOWN_NAME")
	term.enter(`env("VENV") ?? "off"`, "off")

	term.send("cd(\"venv\")\r")
	term.expect(" \rish:~/venv> ")
	term.enter("echo * $PWD; cd ..", "activate tool "+home+"/venv\n")
}

func TestREPLKeepsBashJobs(t *testing.T) {
	term := startREPL(t, newHome(t))
	term.enter("job() { until [[ -e go ]]; do sleep 0.01; done; return 5; }", "")
	term.enter("job &", "")
	term.send("echo o''n; while :; do :; done\r")
	term.expect("on\n")
	term.send(ctrlC)
	term.expect(prompt)
	term.enter("echo $?; touch go; wait $!; echo $?", "130\n5\n")

	term.enter("rm go; job & trap 'echo b''ye' EXIT", "")
	term.send(ctrlD)
	term.expect("bye")
	term.finish(0)
}

func TestIshBashOnATerminal(t *testing.T) {
	term := startTerminal(t, inHome(newHome(t, ".bashrc", "alias hi='echo hello'"), "ish-bash"))
	term.expect(prompt)
	term.enter("n=41", "")
	term.enter("hi $((n + 1))", "hello 42")
	term.send("exit\r")
	term.finish(0)
}
