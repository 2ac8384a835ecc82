//go:build linux && (amd64 || arm64)

package confine

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sys/unix"
)

func realKernel(t testing.TB) kernel {
	t.Helper()
	k := probeKernel()
	if s := k.support(); !s.Files {
		t.Skip(s.Missing)
	}
	return k
}

// eachKernel runs a test on this kernel, and on the older ones that need other means.
func eachKernel(t *testing.T, test func(*testing.T, kernel)) {
	newest := realKernel(t)
	for _, abi := range []int{1, abiRefer, abiTCP, abiScopes, abiUnix} {
		if abi <= newest.abi {
			k := newest
			k.abi = abi
			t.Run(fmt.Sprint("abi", abi), func(t *testing.T) { test(t, k) })
		}
	}
}

// A cell is a jail with a workspace, beside a folder that is not writable.
type cell struct {
	*Jail
	t             testing.TB
	work, outside string
}

func newCell(t testing.TB, k kernel, r Rules) *cell {
	t.Helper()
	c := &cell{t: t, work: tempDir(t), outside: tempDir(t)}
	r.Writable = append(r.Writable, c.work)
	var err error
	c.Jail, err = newJail(r, k)
	must(t, err)
	t.Cleanup(c.Close)
	return c
}

// tempDir is short enough to hold a Unix socket.
func tempDir(t testing.TB) string {
	dir, err := os.MkdirTemp("", "jail") //nolint:usetesting // t.TempDir includes the test's name
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	return dir
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func put(t testing.TB, path, content string) string {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

func start(j *Jail, cmd *exec.Cmd) (err error) {
	if closed := j.Run(func() { err = cmd.Start() }); closed != nil {
		return closed
	}
	return err
}

func (c *cell) child(args ...string) *exec.Cmd {
	self, err := os.Executable()
	must(c.t, err)
	cmd := exec.Command(self, append([]string{"child"}, args...)...)
	cmd.Dir = c.work
	cmd.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0", "GOCOVERDIR="+c.work)
	return cmd
}

func (c *cell) output(cmd *exec.Cmd) string {
	c.t.Helper()
	var out bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &out
	if err := errors.Join(start(c.Jail, cmd), cmd.Wait()); err != nil {
		c.t.Errorf("%v: %v\n%s", cmd.Args, err, &out)
	}
	return strings.TrimSpace(out.String())
}

// expect has a child make one of the attempts.
func (c *cell) expect(want string, attempt ...string) {
	c.t.Helper()
	if got := c.output(c.child(attempt...)); got != want {
		c.t.Errorf("%v: got %s, want %s", attempt, got, want)
	}
}

func TestWritesStayInside(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel) {
		granted := put(t, tempDir(t)+"/granted", "")
		c := newCell(t, k, Rules{Writable: []string{granted}})
		kept := put(t, c.outside+"/kept", "kept")
		must(t, os.Symlink(c.outside, c.work+"/door"))

		c.expect("ok", "read", kept)
		c.expect("ok", "write", "new")
		c.expect("ok", "write", granted)
		c.expect("ok", "write", "/dev/null")
		c.expect("ok", "mkdir", "sub")
		if k.abi >= abiRefer {
			c.expect("ok", "rename", "new", "sub/new")
		}
		for _, attempt := range [][]string{
			{"write", kept}, {"write", c.outside + "/new"}, {"write", "door/kept"}, {"write", granted + "2"},
			{"remove", kept}, {"mkdir", "door/sub"}, {"truncate", kept}, {"rename", kept, "taken"},
			{"open", kept, strconv.Itoa(unix.O_RDONLY | unix.O_TRUNC)}, {"open", kept, strconv.Itoa(unix.O_ACCMODE | unix.O_TRUNC)},
		} {
			c.expect("EACCES", attempt...)
		}
		c.expect("EXDEV", "link", kept, "alias")

		left, _ := os.ReadDir(c.outside)
		if content, _ := os.ReadFile(kept); string(content) != "kept" || len(left) != 1 {
			t.Errorf("outside holds %v, and the file %q", left, content)
		}
	})
}

func TestUnreadable(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel) {
		home, elsewhere := tempDir(t), tempDir(t)
		secrets := []string{put(t, home+"/.ssh/key", "x"), put(t, home+"/.netrc", "x"), put(t, elsewhere+"/aws/key", "x")}
		open := []string{put(t, home+"/.sshrc", "x"), put(t, home+"/.config/git/config", "x"), put(t, elsewhere+"/notes", "x")}
		put(t, home+"/.ssh/scratch/file", "x")
		must(t, os.Symlink(elsewhere+"/aws", home+"/.aws"))
		must(t, os.Symlink("../"+filepath.Base(elsewhere)+"/later", home+"/.dangling"))
		must(t, os.Symlink(".ssh", home+"/shortcut"))
		c := newCell(t, k, Rules{
			Writable:   []string{home + "/.ssh/scratch"},
			Unreadable: []string{home + "/.ssh/", home + "/.netrc", home + "/.aws", home + "/.dangling", home + "/.config/gh/hosts"},
		})
		secrets = append(secrets, put(t, elsewhere+"/later/key", "x"), put(t, home+"/.config/gh/hosts", "x"),
			home+"/.aws/key", home+"/shortcut/key", "/proc/self/root"+secrets[0])
		for _, path := range secrets {
			c.expect("EACCES", "read", path)
		}
		for _, path := range open {
			c.expect("ok", "read", path)
		}
		c.expect("EXDEV", "link", secrets[0], "alias")
		c.expect("ok", "list", home)
		c.expect("ok", "write", home+"/.ssh/scratch/file")
	})
}

// TestKnownLimits keeps the documented limits true.
func TestKnownLimits(t *testing.T) {
	home := tempDir(t)
	key := put(t, home+"/.ssh/key", "x")
	must(t, os.Link(key, home+"/alias"))
	c := newCell(t, realKernel(t), Rules{Unreadable: []string{home + "/.ssh"}})
	c.expect("ok", "list", home+"/.ssh")
	c.expect("ok", "chmod", key)
	c.expect("ok", "read", home+"/alias")
	c.expect("EACCES", "read", put(t, home+"/later", "x"))

	cmd := c.child("write", "/dev/stdin")
	redirected, err := os.Create(c.outside + "/log")
	must(t, err)
	defer redirected.Close()
	cmd.Stdin = redirected
	if got := c.output(cmd); got != "EACCES" {
		t.Errorf("opening an inherited file anew: %s", got)
	}
}

func TestRulesThatCannotHoldAreRefused(t *testing.T) {
	k, dir := realKernel(t), tempDir(t)
	must(t, os.Symlink("loop", dir+"/loop"))
	for _, c := range []struct {
		rules  Rules
		kernel kernel
		want   string
	}{
		{Rules{Writable: []string{dir}, Unreadable: []string{dir + "/.env"}}, k, ".env lies in"},
		{Rules{Writable: []string{dir + "/none"}}, k, "none: no such file"},
		{Rules{Unreadable: []string{"~/.ssh"}}, k, "absolute paths"},
		{Rules{Unreadable: []string{dir + "/loop"}}, k, "too many levels"},
		{Rules{}, kernel{noLandlock: errors.New("no Landlock")}, "cannot confine programs: files, network and signals: no Landlock"},
		{Rules{OpenNetwork: true}, kernel{abi: 6, noSeccomp: errors.New("no seccomp")}, "no seccomp"},
	} {
		if _, err := newJail(c.rules, c.kernel); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %q", c.rules, err, c.want)
		}
	}
}

func TestSupportNamesWhatIsMissing(t *testing.T) {
	for want, k := range map[string]kernel{
		"":                                {abi: abiUnix},
		"loopback":                        {abi: abiUnix, noSupervisor: errors.New("Yama")},
		"sockets":                         {abi: abiScopes},
		"signals sockets":                 {abi: abiTruncate},
		"signals sockets truncate rename": {abi: 1},
	} {
		s := k.support()
		var topics []string
		for _, line := range s.Missing {
			topic, _, _ := strings.Cut(line, ":")
			topics = append(topics, topic)
		}
		if strings.Join(topics, " ") != want || s.Signals == strings.Contains(want, "signals") || s.Loopback == (want == "loopback") {
			t.Errorf("%+v: got %+v, want %q missing", k, s, want)
		}
	}
}

func TestParentIsOutOfReach(t *testing.T) {
	eachKernel(t, func(t *testing.T, k kernel) {
		c := newCell(t, k, Rules{})
		var confined int
		must(t, c.Run(func() { confined = unix.Gettid() }))
		pid, tid := strconv.Itoa(os.Getpid()), strconv.Itoa(confined)
		for _, thread := range []string{pid, tid} {
			task := "/proc/" + pid + "/task/" + thread
			c.expect("EACCES", "read", task+"/environ")
			c.expect("EACCES", "read", task+"/mem")
			c.expect("EACCES", "readlink", task+"/fd/1")
			for _, attempt := range []string{"ptrace", "peek", "limit"} {
				c.expect("EPERM", attempt, thread)
			}
			if k.abi >= abiScopes {
				c.expect("EPERM", "signal", thread)
				c.expect("EPERM", "tgkill", pid, thread)
			}
		}
	})
}

func TestSignalsStayInside(t *testing.T) {
	k := realKernel(t)
	if k.abi < abiScopes {
		t.Skip("Landlock has no scopes")
	}
	c := newCell(t, k, Rules{})
	sibling, _, _ := c.serve("unix", "a")
	stranger, _, _ := newCell(t, k, Rules{}).serve("unix", "a")
	c.expect("ok", "signal", strconv.Itoa(sibling))
	c.expect("EPERM", "signal", strconv.Itoa(stranger))
}

func TestChildrenKeepOnlyFileCapabilities(t *testing.T) {
	c := newCell(t, realKernel(t), Rules{})
	_, status, _ := strings.Cut(c.output(exec.Command("cat", "/proc/self/status")), "CapPrm:")
	var permitted uint64
	if _, err := fmt.Sscanf(status, "%x", &permitted); err != nil || permitted&^0b11011 != 0 {
		t.Errorf("permitted %b: %v", permitted, err)
	}
}

func TestOtherThreadsStayFree(t *testing.T) {
	c := newCell(t, realKernel(t), Rules{})
	var all sync.WaitGroup
	for i := range 16 {
		all.Go(func() {
			path := fmt.Sprint(c.outside, "/", i)
			c.expect("EACCES", "write", path)
			if out, err := c.child("write", path).Output(); string(out) != "ok\n" {
				t.Errorf("a free child: %s, %v", out, err)
			}
		})
	}
	all.Wait()
}

func TestPanicAndClose(t *testing.T) {
	c := newCell(t, realKernel(t), Rules{})
	if got := catch(func() { _ = c.Run(func() { panic("mine") }) }); got != "mine" {
		t.Errorf("recovered %v", got)
	}
	c.expect("ok", "write", "still-works")
	c.Close()
	if err := c.Run(func() { t.Error("ran") }); !errors.Is(err, ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestNestedJailCannotLoosen(t *testing.T) {
	c := newCell(t, supervisedKernel(t), Rules{})
	c.expect("EACCES\nEACCES\nok", "nest", c.outside, c.outside+"/new")
}

func BenchmarkStart(b *testing.B) {
	c := newCell(b, realKernel(b), Rules{})
	program, err := exec.LookPath("true")
	must(b, err)
	free := func(f func()) error { f(); return nil } //nolint:unparam // it stands in for Run
	for name, run := range map[string]func(func()) error{"free": free, "confined": c.Run} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				var child *os.Process
				must(b, run(func() { child, err = os.StartProcess(program, []string{"true"}, &os.ProcAttr{}) }))
				must(b, err)
				must(b, only(child.Wait()))
			}
		})
	}
}

func BenchmarkNew(b *testing.B) {
	realKernel(b)
	home := tempDir(b)
	for i := range 100 {
		put(b, fmt.Sprint(home, "/", i), "")
	}
	for b.Loop() {
		j, err := New(Rules{Writable: []string{home + "/0"}, Unreadable: []string{home + "/.ssh", home + "/.config/gh"}})
		must(b, err)
		j.Close()
	}
}

func BenchmarkProbe(b *testing.B) {
	for b.Loop() {
		Probe()
	}
}
