//go:build linux && (amd64 || arm64)

package confine

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/sys/unix"
)

// A job is ordinary work. It succeeds if it leaves the file "done" in the workspace.
type job struct {
	needs  []string
	files  map[string]string
	script string
	slow   bool
}

var jobs = map[string]job{
	"git": {
		needs:  []string{"git"},
		files:  map[string]string{"a": "a"},
		script: `git init -q . && git add a && git commit -qm first && git gc -q && git log --oneline | grep first >done`,
	},
	"make": {
		needs: []string{"make", "cc"},
		files: map[string]string{
			"Makefile": "done: hello\n\t./hello >done\n",
			"hello.c":  "#include <stdio.h>\nint main(void) { puts(\"hello\"); }\n",
		},
		script: `make -j2`,
	},
	"python": {
		needs: []string{"python3"},
		files: map[string]string{"work.py": `
import http.server, multiprocessing, tempfile, threading, urllib.request
if __name__ == "__main__":
    with tempfile.NamedTemporaryFile() as f:
        f.write(b"x")
    for method in "fork", "spawn", "forkserver":
        with multiprocessing.get_context(method).Pool(2) as pool:
            assert pool.map(abs, [-1, -2]) == [1, 2]
    server = http.server.HTTPServer(("", 0), http.server.SimpleHTTPRequestHandler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    urllib.request.urlretrieve(f"http://localhost:{server.server_port}/work.py", "done")
`},
		script: `python3 work.py`,
	},
	"npm": {
		needs: []string{"node", "npm"},
		files: map[string]string{
			"package.json": `{"scripts": {"test": "node test.js"}}`,
			"test.js": `
const server = require("http").createServer((_, res) => res.end("hello")).listen(0, async () => {
  const res = await fetch("http://localhost:" + server.address().port);
  require("fs").writeFileSync("done", await res.text() + Object.keys(require("os").networkInterfaces()));
  process.exit();
});`,
		},
		script: `! cat ~/.npmrc && npm_config_cache=$TMPDIR/npm npm_config_update_notifier=false npm test`,
	},
	"go": {
		needs: []string{"go"},
		slow:  true,
		files: map[string]string{
			"go.mod": "module example\n",
			"a_test.go": `package a
import ("net"; "testing")
func TestServer(t *testing.T) {
	s, err := net.Listen("tcp", "127.0.0.1:0")
	if err == nil { _, err = net.Dial("tcp", s.Addr().String()) }
	if err == nil { _, err = s.Accept() }
	if err != nil { t.Fatal(err) }
}`,
		},
		script: `GOCACHE=$TMPDIR/go CGO_ENABLED=0 go test -vet=off -gcflags='all=-N -l -dwarf=false' && echo passed >done`,
	},
}

func need(t *testing.T, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip("needs " + program)
		}
	}
}

func TestOrdinaryWork(t *testing.T) {
	for name, job := range jobs {
		t.Run(name, func(t *testing.T) {
			need(t, job.needs...)
			if !job.slow {
				eachSupervisedKernel(t, job.run)
			} else if k := supervisedKernel(t); testing.Short() {
				t.Skip("compiles the standard library")
			} else {
				job.run(t, k)
			}
		})
	}
}

func (j job) run(t *testing.T, k kernel) {
	home, temp := tempDir(t), tempDir(t)
	put(t, home+"/.gitconfig", "[user]\nname = A\nemail = a@example.com\n")
	c := newCell(t, k, Rules{Writable: []string{temp}, Unreadable: []string{put(t, home+"/.npmrc", "secret")}, NoTerminal: true})
	for name, content := range j.files {
		put(t, c.work+"/"+name, content)
	}
	cmd := exec.Command("sh", "-c", j.script)
	cmd.Dir, cmd.Env = c.work, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + temp}
	out := c.output(cmd)
	if done, err := os.ReadFile(c.work + "/done"); len(done) == 0 {
		t.Errorf("not done: %v\n%s", err, out)
	}
}

// onTerminal runs a child on a terminal of its own, types input, and returns what appeared.
func (c *cell) onTerminal(cmd *exec.Cmd, input string) string {
	keyboard, terminal, err := pty.Open()
	must(c.t, err)
	defer keyboard.Close()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = terminal, terminal, terminal
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	must(c.t, errors.Join(start(c.Jail, cmd), terminal.Close(), only(keyboard.WriteString(input))))
	defer time.AfterFunc(20*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
	screen, _ := io.ReadAll(keyboard) // ends in EIO
	if err := cmd.Wait(); err != nil {
		c.t.Errorf("%v\n%s", err, screen)
	}
	return strings.TrimSpace(string(screen))
}

func TestInteractiveShell(t *testing.T) {
	need(t, "bash")
	eachKernel(t, func(t *testing.T, k kernel) {
		c := newCell(t, k, Rules{})
		cmd := exec.Command("bash", "--norc", "-i")
		cmd.Dir, cmd.Env = c.work, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + c.outside, "TERM=dumb"}
		screen := c.onTerminal(cmd, "sleep 30 &\nkill -KILL %1; wait; stty size </dev/tty && cat <(echo $((6*7))x) >/dev/stdout\nexit\n")
		if !strings.Contains(screen, "42x") || strings.Contains(screen, "job control") {
			t.Errorf("the screen shows:\n%s", screen)
		}
	})
}

func TestTerminal(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel) {
		for want, r := range map[string]Rules{"ok": {}, "EACCES": {NoTerminal: true}} {
			c := newCell(t, k, r)
			if got := c.onTerminal(c.child("open", "/dev/tty", strconv.Itoa(unix.O_RDWR)), ""); got != want {
				t.Errorf("opening /dev/tty: got %s, want %s", got, want)
			}
			if got := c.onTerminal(c.child("type"), ""); got != "EPERM" {
				t.Errorf("typing: got %s", got)
			}
			c.expect("ok", "open", "/dev/ptmx", strconv.Itoa(unix.O_RDWR|unix.O_NOCTTY))
		}
	})
}
