package serve

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
	"weak"

	"github.com/ish-lang/ish"
	"github.com/ish-lang/ish/internal/confine"
	"github.com/ish-lang/ish/internal/diag"
)

func newConfig(t *testing.T, env ...string) Config {
	t.Helper()
	return Config{Options: ish.Options{Dir: t.TempDir(), Env: append(env, "HOME="+t.TempDir(), "PATH="+os.Getenv("PATH"))}}
}

func open(t *testing.T, config Config) *Conversation {
	t.Helper()
	c, err := Open(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := c.Close(); err != nil {
			t.Error(err)
		}
	})
	return c
}

func code(language, source string) Request {
	return Request{Script: ish.Script{Language: language, Source: source}}
}

// expect runs code, and checks what is shown, or for a failure its code.
func expect(t *testing.T, c *Conversation, request Request, want string) {
	t.Helper()
	result := c.Run(t.Context(), request)
	got, _ := c.Show(result)
	if got != want && (result.Err == nil || string(result.Err.Code) != want) {
		t.Errorf("%s\n got %s\nwant %s", request.Script.Source, got, want)
	}
}

// begun starts code, and returns once it has printed something.
func begun(start func(Request) *Call, request Request) *Call {
	printed := make(chan struct{}, 100)
	request.Output = func(string, string) { printed <- struct{}{} }
	call := start(request)
	select {
	case <-printed:
	case <-call.Done():
	}
	return call
}

func startJob(t *testing.T, c *Conversation) func(Request) *Call {
	t.Helper()
	return func(request Request) *Call {
		job, err := c.StartJob(request)
		if err != nil {
			t.Fatal(err)
		}
		return job
	}
}

func TestStateLastsInEveryLanguage(t *testing.T) {
	c := open(t, newConfig(t, "MY_TOKEN=not-for-the-model"))
	for _, step := range [][3]string{
		{"bash", "v=bash; export SHARED=1", ""},
		{"pwsh", "$v = 'pwsh'; $env:SHARED += '2'", ""},
		{"zsh", "v=(zsh); SHARED+=3", ""},
		{"ish", `let v = "ish"`, ""},
		{"bash", "echo x >../outside", "E_OUTSIDE_WORKSPACE"},
		{"ish", "exit(5)", "[exit status 5]"},
		{"ish", "try { `cd .` } catch e { }\nexit(6)", "[exit status 6]"},
		{"bash", "echo $v $SHARED; echo oops >&2; false", "bash 123\n[stderr]\noops\n[exit status 1]"},
		{"pwsh", "$v; exit 4", "pwsh\n[exit status 4]"},
		{"bash", "set -e; false; echo on", "[exit status 1; the shell has ended, and the next call gets a new one]"},
		{"bash", "read line; echo $? $v $SHARED $MY_TOKEN", "1 123 [REDACTED:MY_TOKEN]"},
		{"zsh", "echo $v[1]", "zsh"},
		{"pwsh", "$v", "pwsh"},
		{"ish", "print(1)\nv", "1\nish"},
	} {
		expect(t, c, code(step[0], step[1]), step[2])
	}
}

func TestADefinitionHidesNoBuiltinFromTheServer(t *testing.T) {
	c, request := open(t, newConfig(t)), code("ish", `upper("a")`)
	expect(t, c, code("ish", "let upper = 1"), "")
	request.Builtin = "upper"
	expect(t, c, request, "A")
}

func TestAConversationOutlivesItsCalls(t *testing.T) {
	c := open(t, newConfig(t))
	endless := code("bash", "n=$((n+1)); echo started; while :; do :; done")
	running, queued := begun(c.Begin, endless), c.Begin(endless)
	for _, call := range []*Call{queued, running} {
		call.Stop()
		if <-call.Done(); !call.Result().Stopped() {
			t.Errorf("a stopped call gave %+v", call.Result())
		}
	}
	timed := code("bash", "while :; do :; done")
	timed.Timeout = time.Millisecond
	expect(t, c, timed, "E_BUDGET_EXCEEDED")
	expect(t, c, code("bash", "{ until [[ -e go ]]; do :; done; echo late; } &"), "")
	expect(t, c, code("bash", ": >go; wait; echo $n"), "late\n1")
}

func TestHandlesCanBeApart(t *testing.T) {
	config := newConfig(t)
	config.Apart = true
	first, second := open(t, config), open(t, config)
	if text, _ := first.Show(first.Run(t.Context(), code("bash", "printf '%s\n' {1..2000}"))); !strings.HasPrefix(text, "@handle h1") {
		t.Fatalf("long output is shown as %.50s", text)
	}
	expect(t, first, code("ish", `handle("h1") | lines | len`), "2000")
	expect(t, second, code("ish", `len(handles())`), "0")
}

func TestAJobHasThePlaceAndTheGateOfItsConversation(t *testing.T) {
	config := newConfig(t)
	if err := os.Mkdir(filepath.Join(config.Options.Dir, "sub"), 0o700); err != nil {
		t.Fatal(err)
	}
	c := open(t, config)
	expect(t, c, code("bash", "cd sub; export A=1 IRONSHELL_POLICY=permissive IRONSHELL_WORKSPACE=/"), "")
	job := begun(startJob(t, c), code("bash", "echo ${PWD##*/} $A; until [[ -e go ]]; do :; done; echo on; : >../in; : >../../out"))
	if got := job.Result(); !got.Running || got.Stdout != "sub 1\n" {
		t.Errorf("at first the job gave %+v", got)
	}
	expect(t, c, code("bash", ": >go"), "")
	<-job.Done()
	if got := job.Result(); got.Running || got.Stdout != "on\n" || got.Err == nil || got.Err.Code != diag.OutsideWorkspace {
		t.Errorf("at last the job gave %+v", got)
	}
	expect(t, c, code("ish", `is_file("../in")`), "true")
}

func TestAJobsServerIsReached(t *testing.T) {
	if _, err := exec.LookPath("/usr/bin/python3"); err != nil || len(confine.Probe().Missing) > 0 {
		t.Skip("needs python3, and a kernel that confines programs")
	}
	c := open(t, newConfig(t, "IRONSHELL_POLICY=contained"))
	const server = `import socket, sys; s = socket.create_server(("127.0.0.1", 0)); sys.stdout.write(f"{s.getsockname()[1]}\n"); s.accept()[0].send(b"hi")`
	port := begun(startJob(t, c), code("bash", "/usr/bin/python3 -uSc '"+server+"'")).Result().Stdout
	expect(t, c, code("bash", `/usr/bin/python3 -Sc 'import socket; print(socket.create_connection(("127.0.0.1", `+port+`)).recv(2))'`), "b'hi'")
}

func TestJobsAreBounded(t *testing.T) {
	c, endless := open(t, newConfig(t)), code("ish", "sleep(600)")
	for range MaxJobs {
		startJob(t, c)(endless)
	}
	if _, err := c.StartJob(endless); !diag.Is(err, diag.BadState) {
		t.Errorf("one job too many gave %v", err)
	}
	job, err := c.Job("j2")
	if err != nil {
		t.Fatal(err)
	}
	job.Stop()
	<-job.Done()
	startJob(t, c)(endless)
	if _, err := c.Job("j2"); !diag.Is(err, diag.NotFound) {
		t.Errorf("the job that made way gave %v", err)
	}
}

func TestOutputIsBounded(t *testing.T) {
	o := newOutput()
	heard := 0
	o.listen(func(_, text string) { heard += len(text) })
	for _, letter := range "abcdef" {
		fmt.Fprint(o.writer(stdout), strings.Repeat(string(letter), MaxOutput/2))
	}
	want := fmt.Sprintf("a\n[%d bytes left out; redirect the output to a file to keep it all]\nf", 2*MaxOutput)
	if got := o.take(stdout); heard != MaxOutput || got[MaxOutput/2-1:len(got)-MaxOutput/2+1] != want {
		t.Errorf("streamed %d bytes, and kept %d", heard, len(got))
	}
}

func TestCharactersAreStreamedWhole(t *testing.T) {
	o := newOutput()
	var heard []string
	o.listen(func(_, text string) { heard = append(heard, text) })
	for _, b := range []byte("a€\xe2") {
		fmt.Fprintf(o.writer(stderr), "%s", []byte{b})
	}
	if o.listen(nil); strings.Join(heard, "|") != "a|€|\xe2" {
		t.Errorf("got %q", heard)
	}
}

func TestClosingStopsACall(t *testing.T) {
	c, err := Open(newConfig(t))
	if err != nil {
		t.Fatal(err)
	}
	running, queued := begun(c.Begin, code("bash", "echo started; while :; do :; done")), c.Begin(code("ish", "1"))
	if err := c.Close(); err != nil {
		t.Error(err)
	}
	for _, call := range []*Call{running, queued} {
		if got := call.Result(); !got.Stopped() || got.Err.Message != "the session was closed" {
			t.Errorf("got %+v", got)
		}
	}
}

func TestAShellKeepsNoCallAlive(t *testing.T) {
	c, request := open(t, newConfig(t)), code("bash", ":")
	request.Asks, request.Timeout = true, time.Hour
	first := weak.Make(c.Begin(request))
	expect(t, c, request, "")
	c.running.Wait()
	for range 100 { // its goroutine may be just ending
		if runtime.GC(); first.Value() == nil {
			return
		}
	}
	t.Error("a call that is done is still in memory")
}
