//go:build unix

package vfs_test

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/ish-lang/ish/internal/host/vfs"
)

// A tree is a folder of one back end that holds a/b/, a/f, link -> a/b and dangling -> a/new.
type tree struct {
	*testing.T
	vfs.FS
	root string
}

// realFolder makes a folder on the disk.
func realFolder(t *testing.T) string {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func openFolder(t *testing.T, dir string, writable bool, quota *vfs.Quota) *vfs.Folder {
	t.Helper()
	folder, err := vfs.OpenFolder(dir, writable, quota)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = folder.Close() })
	return folder
}

// mounted gives a tree in which a file system is /tmp.
func mounted(t *testing.T, fsys vfs.FS) tree {
	t.Helper()
	table := vfs.NewTable(vfs.NewMemory())
	x := tree{t, table, "/tmp"}
	x.ok(second(table.Mount(x.root, fsys)))
	return x
}

func (x tree) planted() tree {
	x.ok(x.Mkdir(x.at("a"), 0o755))
	x.ok(x.Mkdir(x.at("a/b"), 0o755))
	x.write("a/f", os.O_CREATE, "hello")
	x.ok(x.Symlink("a/b", x.at("link")))
	x.ok(x.Symlink("a/new", x.at("dangling")))
	return x
}

func onDisk(t *testing.T) tree {
	t.Helper()
	return tree{t, vfs.Real{}, realFolder(t)}.planted()
}

func overlayOf(lower tree, quota *vfs.Quota) tree {
	overlay, err := vfs.NewOverlay(openFolder(lower.T, lower.root, false, nil), quota)
	lower.ok(err)
	return mounted(lower.T, overlay)
}

// onVirtual runs a test on each back end that a sandbox has. What a tree starts with is not charged to its quota.
func onVirtual(t *testing.T, newQuota func() *vfs.Quota, test func(tree)) {
	t.Helper()
	t.Run("memory", func(t *testing.T) {
		memory := vfs.NewMemory()
		x := tree{t, memory, "/tmp"}.planted()
		memory.Limit(newQuota())
		test(x)
	})
	t.Run("overlay", func(t *testing.T) {
		lower := onDisk(t)
		test(overlayOf(lower, newQuota()))
		lower.holds("a/f", "hello")
		lower.lists("", "d a/", "L dangling", "L link")
	})
	t.Run("mount", func(t *testing.T) { test(mounted(t, openFolder(t, onDisk(t).root, true, newQuota()))) })
}

func onAll(t *testing.T, test func(tree)) {
	t.Helper()
	t.Run("real", func(t *testing.T) { test(onDisk(t)) })
	onVirtual(t, func() *vfs.Quota { return nil }, test)
}

func (x tree) lists(name string, want ...string) {
	x.Helper()
	entries, err := x.ReadDir(x.at(name))
	x.ok(err)
	var got []string
	for _, entry := range entries {
		got = append(got, fs.FormatDirEntry(entry))
	}
	if !slices.Equal(got, want) {
		x.Errorf("got %q, want %q", got, want)
	}
}

func (x tree) at(name string) string { return x.root + "/" + name }

func (x tree) ok(err error) {
	x.Helper()
	if err != nil {
		x.Fatal(err)
	}
}

func (x tree) fails(err, want error) {
	x.Helper()
	if !errors.Is(err, want) {
		x.Errorf("got %v, want %v", err, want)
	}
}

func (x tree) open(name string, flag int) error {
	f, err := x.OpenFile(x.at(name), flag, 0o644)
	if err != nil {
		return err
	}
	return f.Close()
}

func (x tree) write(name string, flag int, content string) {
	x.Helper()
	f, err := x.OpenFile(x.at(name), os.O_WRONLY|flag, 0o644)
	x.ok(err)
	_, err = io.WriteString(f, content)
	x.ok(errors.Join(err, f.Close()))
}

func (x tree) holds(name, want string) {
	x.Helper()
	f, err := x.OpenFile(x.at(name), os.O_RDONLY, 0)
	x.ok(err)
	got, err := io.ReadAll(f)
	x.ok(errors.Join(err, f.Close()))
	if string(got) != want {
		x.Errorf("%s holds %q, want %q", name, got, want)
	}
}

func (x tree) stat(name string) fs.FileInfo {
	x.Helper()
	info, err := x.Lstat(x.at(name))
	x.ok(err)
	return info
}

func second[T any](_ T, err error) error { return err }

func TestWriting(t *testing.T) {
	onAll(t, func(x tree) {
		x.write("a/f", 0, "J")
		x.holds("a/f", "Jello")
		x.write("a/f", os.O_APPEND, "!")
		x.holds("a/f", "Jello!")
		x.write("a/f", os.O_TRUNC, "x")
		x.holds("a/f", "x")
		x.write("dangling", os.O_CREATE, "made")
		x.holds("a/new", "made")

		f, err := x.OpenFile(x.at("a/f"), os.O_WRONLY, 0)
		x.ok(err)
		x.ok(second(f.Seek(2, io.SeekEnd)))
		x.ok(second(f.Write([]byte("y"))))
		x.fails(second(f.Read(make([]byte, 1))), syscall.EBADF)
		x.ok(f.Close())
		x.fails(f.Close(), fs.ErrClosed)
		x.holds("a/f", "x\x00\x00y")
	})
}

func TestNullDevice(t *testing.T) {
	onAll(t, func(x tree) {
		x.ok(x.Symlink("/dev/null", x.at("null")))
		x.write("null", os.O_TRUNC, "gone")
		x.holds("null", "")
	})
}

func TestFailures(t *testing.T) {
	onAll(t, func(x tree) {
		x.ok(x.Symlink("loop", x.at("loop")))
		x.fails(x.open("missing", os.O_RDONLY), fs.ErrNotExist)
		x.fails(x.open("missing/f", os.O_CREATE|os.O_WRONLY), fs.ErrNotExist)
		x.fails(x.open("missing/../a/f", os.O_RDONLY), fs.ErrNotExist)
		x.fails(x.open("a/f/x", os.O_RDONLY), syscall.ENOTDIR)
		x.fails(x.open("a/f/", os.O_RDONLY), syscall.ENOTDIR)
		x.fails(x.open("a", os.O_WRONLY), syscall.EISDIR)
		x.fails(x.open("dangling", os.O_CREATE|os.O_EXCL|os.O_WRONLY), fs.ErrExist)
		x.fails(x.open("loop", os.O_RDONLY), syscall.ELOOP)
		x.fails(second(x.Stat(x.at("dangling"))), fs.ErrNotExist)
		x.fails(second(x.ReadDir(x.at("a/f"))), syscall.ENOTDIR)
		x.fails(second(x.Readlink(x.at("a/f"))), syscall.EINVAL)
		x.fails(x.Mkdir(x.at("dangling"), 0o755), fs.ErrExist)
		x.fails(x.Symlink("x", x.at("a/f")), fs.ErrExist)
		x.fails(x.Remove(x.at("a")), syscall.ENOTEMPTY)
		x.fails(x.Rename(x.at("a"), x.at("a/b/c")), syscall.EINVAL)
		x.fails(x.Rename(x.at("a/f"), x.at("a/b")), fs.ErrExist)
		x.fails(x.Rename(x.at("a/b"), x.at("a/f")), syscall.ENOTDIR)
		x.fails(x.Access(x.at("a/f"), vfs.Execute), fs.ErrPermission)
	})
}

func TestLinks(t *testing.T) {
	onAll(t, func(x tree) {
		x.holds("link/../f", "hello")
		if x.stat("link").Mode().Type() != fs.ModeSymlink || !x.stat("link/").IsDir() {
			x.Error("Lstat should follow a link only before a slash")
		}
		x.ok(x.Link(x.at("a/f"), x.at("hard")))
		x.write("hard", os.O_APPEND, "!")
		x.holds("a/f", "hello!")
		if !vfs.SameFile(x.stat("hard"), x.stat("a/f")) || vfs.SameFile(x.stat("hard"), x.stat("a")) {
			x.Error("SameFile is wrong")
		}
		x.ok(x.RemoveAll(x.at("link")))
		x.stat("a/b")
		x.ok(x.RemoveAll(x.at("a")))
		x.ok(x.RemoveAll(x.at("a")))
		x.fails(second(x.Stat(x.at("a"))), fs.ErrNotExist)
		x.holds("hard", "hello!")
	})
}

func TestResolve(t *testing.T) {
	onAll(t, func(x tree) {
		x.ok(x.Symlink(x.at("link"), x.at("absolute")))
		x.ok(x.Symlink("loop", x.at("loop")))
		for name, want := range map[string]string{
			"link": "a/b", "link/": "a/b", "link/../f": "a/f", "absolute/..": "a", ".//a/./b": "a/b",
			"dangling": "a/new", "link/new": "a/b/new",
		} {
			if got, err := vfs.Resolve(x.FS, x.at(name)); err != nil || got != x.at(want) {
				x.Errorf("%s resolves to %q, %v; want %s", name, got, err, want)
			}
		}
		x.fails(second(vfs.Resolve(x.FS, x.at("missing/f"))), fs.ErrNotExist)
		x.fails(second(vfs.Resolve(x.FS, x.at("a/f/.."))), syscall.ENOTDIR)
		x.fails(second(vfs.Resolve(x.FS, x.at("loop"))), syscall.ELOOP)
	})
}

func TestRename(t *testing.T) {
	onAll(t, func(x tree) {
		x.write("top", os.O_CREATE, "top")
		x.ok(x.Rename(x.at("a/b"), x.at("B")))
		x.holds("B/../top", "top")
		x.ok(x.Rename(x.at("a/f"), x.at("top")))
		x.ok(x.Rename(x.at("top"), x.at("top")))
		x.holds("top", "hello")
		x.lists("", "d B/", "d a/", "L dangling", "L link", "- top")
	})
}

func TestModesAndTimes(t *testing.T) {
	onAll(t, func(x tree) {
		then := time.Unix(1_000_000_000, 0)
		x.ok(x.Chmod(x.at("a/f"), 0o751))
		x.ok(x.Chtimes(x.at("a/f"), then, then))
		if info := x.stat("a/f"); info.Mode() != 0o751 || !info.ModTime().Equal(then) || info.Size() != 5 || info.Name() != "f" {
			x.Errorf("got %s", fs.FormatFileInfo(info))
		}
		if x.write("a/f", os.O_APPEND, "!"); !x.stat("a/f").ModTime().After(then) {
			x.Error("writing left the time as it was")
		}
	})
}

func TestPermissions(t *testing.T) {
	onAll(t, func(x tree) {
		if (path.Base(x.Name()) == "real" || path.Base(x.Name()) == "mount") && os.Geteuid() == 0 {
			x.Skip("root may do anything")
		}
		defer func() { x.ok(x.Chmod(x.at("a"), 0o755)) }()
		x.ok(x.Chmod(x.at("a/f"), 0o444))
		x.fails(x.open("a/f", os.O_WRONLY), fs.ErrPermission)
		x.ok(x.Chmod(x.at("a"), 0o555))
		x.fails(x.Remove(x.at("a/f")), fs.ErrPermission)
		x.fails(x.Mkdir(x.at("a/c"), 0o755), fs.ErrPermission)
		x.ok(x.Chmod(x.at("a"), 0o311))
		x.fails(second(x.ReadDir(x.at("a"))), fs.ErrPermission)
		x.holds("a/f", "hello")
		x.ok(x.Chmod(x.at("a"), 0o644))
		x.fails(x.open("a/f", os.O_RDONLY), fs.ErrPermission)
	})
}
