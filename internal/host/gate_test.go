//go:build unix

package host

import (
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
)

func TestEachOperationNeedsExactlyItsEffects(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	const read, write = effect.ReadLocal, effect.WriteLocal
	closing := func(f *File, err error) error {
		if err != nil {
			return err
		}
		return f.Close()
	}
	for name, c := range map[string]struct {
		needs effect.Set
		do    func(*Handle) error
	}{
		"Open":      {read, func(h *Handle) error { return closing(h.Open("f")) }},
		"ReadFile":  {read, func(h *Handle) error { return second(h.ReadFile("f")) }},
		"Stat":      {read, func(h *Handle) error { return second(h.Stat("f")) }},
		"ReadDir":   {read, func(h *Handle) error { return second(h.ReadDir(".")) }},
		"RealPath":  {read, func(h *Handle) error { return second(h.RealPath("f")) }},
		"Glob":      {read, func(h *Handle) error { return second(h.Glob("*")) }},
		"Walk":      {read, func(h *Handle) error { return h.Walk(".", func(string, fs.DirEntry, error) error { return nil }) }},
		"Chdir":     {read, func(h *Handle) error { return h.Chdir(".") }},
		"Environ":   {read, func(h *Handle) error { return second(h.Environ()) }},
		"Now":       {read, func(h *Handle) error { return second(h.Now()) }},
		"Random":    {read, func(h *Handle) error { return h.Random(make([]byte, 1)) }},
		"Platform":  {read, func(h *Handle) error { return second(h.Platform()) }},
		"LookPath":  {read, func(h *Handle) error { return second(h.LookPath("sh")) }},
		"Create":    {write, func(h *Handle) error { return closing(h.Create("g")) }},
		"Append":    {write, func(h *Handle) error { return closing(h.Append("g")) }},
		"WriteFile": {write, func(h *Handle) error { return h.WriteFile("g", nil) }},
		"MkdirAll":  {write, func(h *Handle) error { return h.MkdirAll("a/b") }},
		"Symlink":   {write, func(h *Handle) error { return h.Symlink("f", "g") }},
		"Link":      {write, func(h *Handle) error { return h.Link("f", "g") }},
		"Chmod":     {write, func(h *Handle) error { return h.Chmod("f", 0o600) }},
		"TempDir":   {write, func(h *Handle) error { return second(h.TempDir(".", "")) }},
		"Setenv":    {write, func(h *Handle) error { return h.Setenv("A", "1") }},
		"Copy":      {read | write, func(h *Handle) error { return h.Copy("f", "g") }},
		"Remove":    {effect.Destructive, func(h *Handle) error { return h.Remove("f") }},
		"RemoveAll": {effect.Destructive, func(h *Handle) error { return h.RemoveAll("f") }},
		"Rename":    {effect.Destructive, func(h *Handle) error { return h.Rename("f", "g") }},
		"Run":       {effect.Exec, func(h *Handle) error { return second(h.Run(shell(": >g"))) }},
		"SignalPID": {effect.Process, func(h *Handle) error { return h.SignalPID(os.Getpid(), 0) }},
		"HTTP":      {effect.Network, func(h *Handle) error { return second(get(h, server.URL)) }},
	} {
		t.Run(name, func(t *testing.T) {
			x := onReal(t)
			x.plant("f")
			x.fails(c.do(x.host.Handle(x.budget, effect.All&^c.needs)), diag.PolicyDeny, "declaration is wrong")
			x.budget.Interrupt()
			x.fails(c.do(x.Handle), diag.Interrupted, "")
			x.budget.Resume()
			x.equal(x.listing("."), ". f")
			x.ok(c.do(x.host.Handle(x.budget, c.needs)))
		})
	}
}

func TestMemorySessionCannotReachTheMachine(t *testing.T) {
	server := httptest.NewServer(http.NotFoundHandler())
	defer server.Close()
	x := newFixture(t, Config{FS: vfs.NewMemory()}, Limits{})
	for _, err := range []error{
		second(x.Run(shell(":"))), second(x.LookPath("sh")), second(x.Platform()), second(x.Processes()),
		x.SignalPID(os.Getpid(), 0), second(get(x.Handle, server.URL)),
	} {
		x.fails(err, diag.PolicyDeny, "cut off from the real machine")
	}
}

func TestStateBelongsToTheSession(t *testing.T) {
	t.Setenv("ISH_OUTER", "1")
	x, other, before := newFixture(t, Config{Env: []string{"B=1", "A=1", "B=2"}}, Limits{}), onReal(t), must(os.Getwd())
	x.plant("a/b/", "link -> a/b")
	x.ok(x.Chdir("link/.."))
	x.ok(x.Setenv("ISH_INNER", "x=y"))
	x.ok(x.Unsetenv("PATH"))
	x.equal(must(x.Cwd()), x.dir+"/a")
	x.equal(must(x.Environ()), []string{"A=1", "B=2", "ISH_INNER=x=y", "OLDPWD=" + x.dir, "PWD=" + x.dir + "/a"})
	x.equal(len(must(other.Environ())), 1)
	x.equal(must(os.Getwd()), before)
	x.equal(os.Getenv("ISH_INNER"), "")
	x.fails(x.Setenv("A=B", ""), diag.BadArg, "name")
	x.fails(x.Setenv("A", "\x00"), diag.BadArg, "NUL")
	x.fails(second(x.Home()), diag.NotFound, "HOME")
	x.fails(second(New(Config{Dir: "relative"})), diag.BadArg, "absolute")
}

func TestErrors(t *testing.T) {
	onBoth(t, func(x fixture) {
		x.plant("src/main.go")
		_, err := x.ReadFile("./src/mian.go")
		x.fails(err, diag.NotFound, `cannot read "./src/mian.go": no such file or folder`)
		x.equal(errors.Is(err, fs.ErrNotExist), true)
		x.equal(diag.From(err).DidYouMean, []string{"./src/main.go"})
		x.equal(diag.From(x.Rename("src/mian.go", "b")).DidYouMean, []string{"src/main.go"})
		x.equal(diag.From(x.WriteFile("out/f", nil)).Hint, `there is no folder "out/"`)
		x.equal(IsMissing(second(x.Stat("src/main.go/x"))), true)
		x.fails(second(x.Open("src")), diag.IO, "it is a folder")
		x.fails(x.Chdir("src/main.go"), diag.IO, "needs a folder")
		x.fails(x.Remove("src"), diag.IO, "not empty")
		x.fails(x.MkdirAll("src/main.go"), diag.IO, "already exists")
		x.fails(second(x.Readlink("src")), diag.BadArg, "not a symbolic link")
		x.fails(second(x.RealPath("missing")), diag.NotFound, "missing")
		x.fails(x.RemoveAll(""), diag.BadArg, "empty")
		x.fails(x.Copy("", "x"), diag.BadArg, "empty")
		x.fails(second(x.Stat("a\x00b")), diag.BadArg, "NUL")
	})
}

func TestZone(t *testing.T) {
	summer := time.Date(2024, 7, 1, 12, 0, 0, 0, time.UTC)
	for tz, want := range map[string]string{
		"": "12 UTC", "Asia/Tokyo": "21 JST", ":Europe/Paris": "14 CEST", "JST-9": "21 JST", "UTC0": "12 UTC",
		"CET-1CEST,M3.5.0,M10.5.0/3": "14 CEST",
	} {
		x := newFixture(t, Config{Env: []string{"TZ=" + tz}}, Limits{})
		x.equal(summer.In(must(x.Zone())).Format("15 MST"), want)
	}
	x := newFixture(t, Config{Env: []string{"TZ=Asia/Tokyo"}, Deterministic: true}, Limits{})
	x.equal(must(x.Zone()), time.UTC)
	x.fails(second(x.NamedZone("Mars/Olympus")), diag.BadArg, "unknown time zone")
}

func TestSleepEndsWithTheBudget(t *testing.T) {
	x := newFixture(t, Config{}, Limits{Time: 20 * time.Millisecond})
	x.fails(x.Sleep(time.Hour), diag.BudgetExceeded, "longer than")
}

func TestFacts(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has them all")
	}
	x := onReal(t)
	x.equal(must(x.Platform()).Hostname, must(os.Hostname()))
	x.equal(must(x.Platform()).Kernel+"\n", x.output("uname -r"))
	x.equal(must(x.User()).UID, os.Geteuid())
	m := must(x.Memory())
	x.equal(0 < m.Available && m.Available <= m.Total, true)
	x.equal(must(x.Uptime()) > 0, true)
	x.equal(must(x.Load()).One >= 0, true)
	x.equal(len(must(x.CPUs())) > 0, true)
	x.equal(slices.ContainsFunc(must(x.Disks()), func(d Disk) bool { return d.Total > 0 && d.Used <= d.Total }), true)
	x.equal(slices.ContainsFunc(must(x.Interfaces()), func(i Interface) bool { return i.Loopback }), true)

	x.ok(x.Symlink(must(x.LookPath("sh")), "a) (b"))
	input, _ := x.osPipe()
	p := must(x.Start(Command{Argv: []string{"./a) (b", "-c", ": >ready; read x"}, Stdin: input, Background: true}))
	x.awaitFile("ready")
	table := must(x.Processes())
	row := table[slices.IndexFunc(table, func(r ProcessInfo) bool { return r.PID == p.PID() })]
	x.equal([]any{row.PPID, row.Name, row.Command, row.User}, []any{os.Getpid(), "a) (b", "./a) (b -c : >ready; read x", must(x.User()).Name})
	x.equal(row.Memory > 0 && time.Since(row.Started).Abs() < time.Minute, true)
}
