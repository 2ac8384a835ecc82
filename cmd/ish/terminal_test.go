//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
)

const (
	patience = 30 * time.Second
	ctrlC    = "\x03"
	ctrlD    = "\x04"
	keyUp    = "\x1b[A"
)

// A terminal is a program on a pty of 80 by 24.
type terminal struct {
	t       *testing.T
	command *exec.Cmd
	pty     *os.File
	chunks  chan []byte
	unread  []byte
}

// inHome prepares a program that has home as its home and its directory.
func inHome(home string, argv ...string) *exec.Cmd {
	command := exec.Command(argv[0], argv[1:]...)
	command.Dir = home
	command.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "PWD=" + home, "TERM=xterm", "NO_COLOR=1", noRaceSleep}
	return command
}

// newHome makes a folder with the given files, as names and contents in turn.
func newHome(t *testing.T, files ...string) string {
	home, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(home, files[i])
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(files[i+1]), 0o600))
	}
	return home
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func need(t *testing.T, program string) {
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not installed", program)
	}
}

func startTerminal(t *testing.T, command *exec.Cmd) *terminal {
	file, err := pty.StartWithSize(command, &pty.Winsize{Cols: 80, Rows: 24})
	must(t, err)
	term := &terminal{t: t, command: command, pty: file, chunks: make(chan []byte)}
	go func() {
		defer close(term.chunks)
		for {
			chunk := make([]byte, 4096)
			n, err := file.Read(chunk)
			if err != nil {
				return
			}
			select {
			case term.chunks <- chunk[:n]:
			case <-t.Context().Done():
				return
			}
		}
	}()
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = file.Close()
		_ = command.Wait()
	})
	return term
}

func (term *terminal) send(keys string) {
	_, err := term.pty.WriteString(keys)
	must(term.t, err)
}

// receive waits for more output, and reports false at its end.
func (term *terminal) receive(awaited string) bool {
	term.t.Helper()
	select {
	case chunk, ok := <-term.chunks:
		term.unread = bytes.ReplaceAll(append(term.unread, chunk...), []byte("\r\n"), []byte("\n"))
		return ok
	case <-time.After(patience):
		term.t.Fatalf("still waiting for %q after %q", awaited, term.unread)
		return false
	}
}

// expect waits for text, and gives what came before it.
func (term *terminal) expect(text string) string {
	term.t.Helper()
	for {
		if before, after, found := bytes.Cut(term.unread, []byte(text)); found {
			term.unread = after
			return string(before)
		}
		if !term.receive(text) {
			term.t.Fatalf("the output ended without %q: %q", text, term.unread)
		}
	}
}

// finish waits for the program to end, and gives the rest of its output.
func (term *terminal) finish(status int) string {
	term.t.Helper()
	for open := true; open; {
		open = term.receive("the end")
	}
	_ = term.command.Wait()
	if got := term.command.ProcessState.ExitCode(); got != status {
		term.t.Fatalf("exit status %d, want %d, after %q", got, status, term.unread)
	}
	return string(term.unread)
}

func TestTerminalOutput(t *testing.T) {
	const rows = `[{name: "a", size: 5, note: "x" * 100}, {name: "b", size: 120}]`
	table := "name  size  note\n────  ────  " + strings.Repeat("─", 68) + "\na        5  " + strings.Repeat("x", 67) + "…\nb      120\n"
	for name, test := range map[string]struct {
		env, args []string
		want      string
	}{
		"a table fits":   {nil, []string{"-c", rows}, table},
		"dumb":           {[]string{"NO_COLOR=", "TERM=dumb"}, []string{"-c", rows}, table},
		"colour":         {[]string{"NO_COLOR="}, []string{"-c", "[{a: 1}]"}, "\x1b[1ma\x1b[0m\n\x1b[2m─\x1b[0m\n1\n"},
		"json":           {nil, []string{"--json", "-c", "[{b: 1, a: 2}]"}, `[{"b":1,"a":2}]` + "\n"},
		"deterministic":  {nil, []string{"--deterministic", "-c", "[{b: 1, a: 2}]"}, `[{"a":2,"b":1}]` + "\n"},
		"print is plain": {nil, []string{"-c", "print([{a: 1}])"}, "[{a: 1}]\n"},
	} {
		t.Run(name, func(t *testing.T) {
			command := inHome(newHome(t), append([]string{"ish"}, test.args...)...)
			command.Env = append(command.Env, test.env...)
			if got := startTerminal(t, command).finish(0); got != test.want {
				t.Errorf("got\n%s\nwant\n%s", got, test.want)
			}
		})
	}
}

func TestCompletionInBash(t *testing.T) {
	const library = "/usr/share/bash-completion/bash_completion"
	need(t, "bash")
	if _, err := os.Stat(library); err != nil {
		t.Skip("bash-completion is not installed")
	}
	testShellCompletion(t, "source "+library+"; source <(ish completion bash)", "bash", "--norc")
}

func TestCompletionInZsh(t *testing.T) {
	need(t, "zsh")
	testShellCompletion(t, "autoload compinit; compinit -u -D; source <(ish completion zsh)", "zsh", "-f")
}

func testShellCompletion(t *testing.T, setUp string, shell ...string) {
	term := startTerminal(t, inHome(newHome(t, "report.ish", "6 * 7"), shell...))
	term.send(setUp + "; PS1=rea'dy> '\n")
	for keys, want := range map[string]string{
		"ish --determ\t-c '{b: 1, a: 2}'": `{"a":2,"b":1}`,
		"ish disa\t-c 1":                  "fn main",
		"ish repo\t":                      "42\n",
		"ish run repo\t":                  "42\n",
		"ish help sort_b\t":               "sort_by(",
	} {
		term.expect("ready> ")
		term.send(keys + "\n")
		term.expect(want)
	}
}
