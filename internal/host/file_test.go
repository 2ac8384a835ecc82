//go:build unix

package host

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host/vfs"
)

func TestReplace(t *testing.T) {
	onBoth(t, func(x fixture) {
		x.plant("d/f", "link -> d/f", "dangling -> d/new")
		x.ok(x.Chmod("d/f", 0o751))
		x.ok(x.Replace("link", func(w io.Writer) error {
			err := second(io.WriteString(w, strings.Repeat("x", 100_000)))
			x.equal(x.text("d/f"), "d/f")
			return err
		}))
		x.ok(x.WriteFile("dangling", []byte("new")))
		x.equal(len(x.text("d/f")), 100_000)
		x.equal(x.text("d/new"), "new")
		x.equal(x.mode("d/f"), fs.FileMode(0o751))
		x.equal(x.mode("link").Type()&x.mode("dangling").Type(), fs.ModeSymlink)
		x.equal(x.listing("d"), "d d/f d/new")
		x.ok(x.WriteFile("/dev/null", []byte("gone")))
		x.equal(x.text("/dev/null"), "")
		x.fails(x.WriteFile("d", nil), diag.IO, "it is a folder")
	})
}

func TestFailedReplaceLeavesNothingBehind(t *testing.T) {
	onBoth(t, func(x fixture) {
		x.plant("f")
		broken := errors.New("broken")
		for _, name := range []string{"f", "new"} {
			x.equal(x.Replace(name, func(w io.Writer) error {
				x.ok(second(w.Write(make([]byte, 100_000))))
				return broken
			}), broken)
			x.interrupts(func() error {
				return x.Replace(name, func(w io.Writer) error {
					<-x.budget.Context().Done()
					return second(w.Write([]byte("late")))
				})
			})
		}
		x.equal(x.text("f"), "f")
		x.equal(x.listing("."), ". f")
	})
}

func TestReplaceRespectsPermissions(t *testing.T) {
	onBoth(t, func(x fixture) {
		if x.host.isReal && os.Geteuid() == 0 {
			x.t.Skip("root may do anything")
		}
		x.plant("f", "d/f")
		x.ok(x.Chmod("f", 0o444))
		x.fails(x.WriteFile("f", nil), diag.OSDenied, `cannot write "f": permission denied`)
		x.ok(x.Chmod("d", 0o555))
		defer func() { x.ok(x.Chmod("d", 0o755)) }()
		x.fails(x.WriteFile("d/f", nil), diag.OSDenied, "write to its folder")
		x.equal(x.text("f")+x.text("d/f"), "fd/f")
	})
}

func TestReplaceKeepsTheOwner(t *testing.T) {
	if os.Geteuid() != 0 {
		t.Skip("only root can give a file away")
	}
	x := onReal(t)
	x.plant("f")
	x.ok(os.Chown(x.dir+"/f", 1234, 5678))
	x.ok(x.WriteFile("f", nil))
	uid, gid, _ := vfs.Owner(must(x.Stat("f")))
	x.equal([]int{uid, gid}, []int{1234, 5678})
}

func TestFIFO(t *testing.T) {
	x := onReal(t)
	x.ok(syscall.Mkfifo(x.dir+"/fifo", 0o600))
	x.interrupts(func() error { return second(x.Open("fifo")) })
	x.interrupts(func() error { return second(x.Create("fifo")) })

	written := make(chan error)
	go func() { written <- x.WriteFile("fifo", []byte("through")) }()
	x.equal(x.text("fifo"), "through")
	x.ok(<-written)
	x.equal(x.mode("fifo").Type(), fs.ModeNamedPipe)
}

func TestPipe(t *testing.T) {
	x := onReal(t)
	r, w, err := x.Pipe()
	x.ok(err)
	x.interrupts(func() error { return second(r.Read(make([]byte, 1))) })
	x.interrupts(func() error { return second(w.Write(make([]byte, 4<<20))) })
	x.ok(r.Close())
	x.fails(second(w.Write([]byte("x"))), diag.OutputClosed, "a pipe")
	x.ok(w.Close())
	x.ok(w.Close())
}

func TestEndlessFileExhaustsTheBudget(t *testing.T) {
	x := newFixture(t, Config{}, Limits{Memory: 64 << 20})
	x.fails(second(x.ReadFile("/dev/zero")), diag.BudgetExceeded, "memory")
	long := strings.Repeat("0123456789", 100_000)
	x.equal(string(must(x.ReadAll(strings.NewReader(long)))) == long, true)
}

func TestRemoveAll(t *testing.T) {
	onBoth(t, func(x fixture) {
		x.plant("keep/f", "d/sub/f", "d/link -> ../keep", "link -> keep")
		x.fails(x.RemoveAll("d/."), diag.BadArg, "will not remove")
		x.fails(x.RemoveAll("d/sub/../"), diag.BadArg, "will not remove")
		x.ok(x.RemoveAll("d/"))
		x.ok(x.RemoveAll("link/"))
		x.fails(x.RemoveAll("d"), diag.NotFound, `"d"`)
		x.equal(x.listing("."), ". keep keep/f")
	})
	x := newFixture(t, Config{FS: vfs.NewMemory()}, Limits{})
	x.fails(x.RemoveAll("/"), diag.BadArg, "will not remove")
}

func TestCopy(t *testing.T) {
	onBoth(t, func(x fixture) {
		x.plant("a/run", "a/sub/f", "a/link -> run", "b/own", "b/run", "alias -> a")
		x.ok(x.Chmod("a/run", 0o700))
		x.ok(x.Copy("a", "b"))
		x.equal(x.listing("b"), "b b/link b/own b/run b/sub b/sub/f")
		x.equal(x.text("b/run")+" "+must(x.Readlink("b/link")), "a/run run")
		x.ok(x.Copy("a/link", "file"))
		x.equal(x.mode("file"), fs.FileMode(0o700))
		x.fails(x.Copy("a", "alias/sub/copy"), diag.BadArg, "inside")
		x.fails(x.Copy("a/run", "a/link"), diag.BadArg, "the original")
		x.fails(x.Rename("a", "a/sub/a"), diag.BadArg, "inside itself")
		x.fails(x.Copy("a/run", "b"), diag.IO, "folder")
	})
}

// twoDevices puts /tmp/far on a device of its own.
type twoDevices struct{ vfs.FS }

func (d twoDevices) Rename(from, to string) error {
	if strings.HasPrefix(from, "/tmp/far/") != strings.HasPrefix(to, "/tmp/far/") {
		return syscall.EXDEV
	}
	return d.FS.Rename(from, to)
}

func TestRenameAcrossDevices(t *testing.T) {
	x := newFixture(t, Config{FS: twoDevices{vfs.NewMemory()}}, Limits{})
	x.plant("far/", "a/f", "a/link -> f", "a/secret")
	then := time.Unix(1_000_000_000, 0)
	x.ok(x.Chmod("a/f", 0o777))
	x.ok(x.Chtimes("a/f", then, then))

	x.ok(x.Chmod("a/secret", 0))
	x.fails(x.Rename("a", "far/a"), diag.OSDenied, "a/secret")
	x.equal(x.listing("."), ". a a/f a/link a/secret far")

	x.ok(x.Chmod("a/secret", 0o600))
	x.ok(x.Rename("a", "far/a"))
	x.equal(x.listing("."), ". far far/a far/a/f far/a/link far/a/secret")
	info := must(x.Stat("far/a/link"))
	x.equal([]any{info.Mode(), info.ModTime(), x.text("far/a/f")}, []any{fs.FileMode(0o777), then, "a/f"})
}

func TestTemp(t *testing.T) {
	onBoth(t, func(x fixture) {
		x.ok(x.Setenv("TMPDIR", x.dir))
		file, dir := must(x.TempFile("", "a-*.txt")), must(x.TempDir(".", "d"))
		x.equal(must(x.Glob(QuoteGlob(x.dir)+"/a-?*.txt")), []string{file})
		x.equal([]fs.FileMode{x.mode(file), x.mode(dir)}, []fs.FileMode{0o600, fs.ModeDir | 0o700})
		x.fails(second(x.TempFile("", "../*")), diag.BadArg, "plain file name")
	})
}

func TestWalk(t *testing.T) {
	onBoth(t, func(x fixture) {
		x.plant("d/b/f", "d/a", "d/.h", "d/up -> ..", "d/z", "link -> d/b")
		x.equal(x.listing("./d/"), "./d/ ./d/.h ./d/a ./d/b ./d/b/f ./d/up ./d/z")
		x.equal(x.listing("link"), "link link/f")
		var seen []string
		x.ok(x.Walk("d", func(name string, _ fs.DirEntry, _ error) error {
			seen = append(seen, name)
			return map[string]error{"d/b": fs.SkipDir, "d/up": fs.SkipAll}[name]
		}))
		x.equal(seen, []string{"d", "d/.h", "d/a", "d/b", "d/up"})
		x.fails(x.Walk("missing", nil), diag.NotFound, "missing")
	})
}

func TestSearchesGoPastAnUnreadableFolder(t *testing.T) {
	x := newFixture(t, Config{FS: vfs.NewMemory()}, Limits{})
	x.plant("a/f", "b/f")
	x.ok(x.Chmod("a", 0))
	x.equal(must(x.Glob("**/f")), []string{"b/f"})
	var seen []string
	x.ok(x.Walk(".", func(name string, _ fs.DirEntry, err error) error {
		if diag.Is(err, diag.OSDenied) {
			name += "!"
		}
		seen = append(seen, name)
		return nil
	}))
	x.equal(seen, []string{".", "a", "a!", "b", "b/f"})
}

func TestGlob(t *testing.T) {
	onBoth(t, func(x fixture) {
		x.plant("a.go", "b.txt", ".h.go", "[x].md", "src/c.go", "src/deep/d.go", "src/.git/e.go", "link -> src/deep", "lost -> nowhere")
		for pattern, want := range map[string]string{
			"*.go":               "a.go",
			".*":                 ".h.go",
			"./?.*":              "./a.go ./b.txt",
			"[!a].*":             "b.txt",
			"l*":                 "link lost",
			"*/":                 "link/ src/",
			"*/*.go":             "link/d.go src/c.go",
			"**/*.go":            "a.go src/c.go src/deep/d.go",
			"**/**/d.go":         "src/deep/d.go",
			"**/.git/*":          "src/.git/e.go",
			"src/**":             "src/c.go src/deep src/deep/d.go",
			"link/../*.go":       "link/../c.go",
			"*.{txt,go,go}":      "a.go b.txt",
			"{src/{c,x},a,z}.go": "a.go src/c.go",
			"missing/*":          "",
			"a.go/*":             "",
			QuoteGlob("[x].md"):  "[x].md",
		} {
			if got := strings.Join(must(x.Glob(pattern)), " "); got != want {
				x.t.Errorf("%s matches %q, want %q", pattern, got, want)
			}
		}
		x.fails(second(x.Glob("[a")), diag.BadArg, "unmatched")
		x.fails(second(x.Glob(strings.Repeat("{a,b}", 50))), diag.BadArg, "too many")
	})
}
