//go:build unix

package vfs_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"math"
	"os"
	"runtime"
	"syscall"
	"testing"

	"github.com/ish-lang/ish/internal/host/vfs"
)

func (x tree) hold(name string, flag int) vfs.RandomAccess {
	x.Helper()
	f, err := x.OpenFile(x.at(name), flag, 0o644)
	x.ok(err)
	x.Cleanup(func() { _ = f.Close() })
	return f.(vfs.RandomAccess)
}

func (x tree) passes(err error, limit string) {
	x.Helper()
	if full, ok := errors.AsType[*vfs.QuotaError](err); !ok || full.Limit != limit {
		x.Errorf("got %v, want to pass the limit %s", err, limit)
	}
}

func TestRandomAccess(t *testing.T) {
	onAll(t, func(x tree) {
		reader, f := x.hold("a/f", os.O_RDONLY), x.hold("a/f", os.O_RDWR)
		x.ok(second(f.WriteAt([]byte("J"), 0)))
		x.ok(f.Truncate(2))
		x.ok(f.Truncate(3))
		x.ok(x.Remove(x.at("a/f")))
		got := make([]byte, 4)
		n, err := reader.ReadAt(got, 0)
		if x.fails(err, io.EOF); string(got[:n]) != "Je\x00" {
			x.Errorf("an earlier reader got %q", got[:n])
		}
	})
}

func TestInodes(t *testing.T) {
	onAll(t, func(x tree) {
		x.ok(x.Link(x.at("a/f"), x.at("hard")))
		before := vfs.InodeOf(x.stat("a/f"))
		x.ok(x.Rename(x.at("a"), x.at("z")))
		x.ok(x.Remove(x.at("hard")))
		after := vfs.InodeOf(x.stat("z/f"))
		if before.Links != 2 || after.Links != 1 || before.Number != after.Number || after.Number == vfs.InodeOf(x.stat("z")).Number {
			x.Errorf("got %+v, and then %+v", before, after)
		}
	})
}

func TestRemovedFolderComesBackEmpty(t *testing.T) {
	onAll(t, func(x tree) {
		x.ok(x.RemoveAll(x.at("a")))
		x.lists("", "L dangling", "L link")
		x.ok(x.Mkdir(x.at("a/"), 0o755))
		x.lists("a")
		x.fails(x.Remove(x.at("a/.")), syscall.EINVAL)
	})
}

func TestFIFO(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux can make a FIFO in a mount")
	}
	onAll(t, func(x tree) {
		x.ok(x.Mkfifo(x.at("fifo"), 0o600))
		x.fails(x.Mkfifo(x.at("fifo"), 0o600), fs.ErrExist)
		text := bytes.Repeat([]byte("more than a pipe holds\n"), 10_000)
		written := make(chan error)
		go func() {
			f, err := x.OpenFile(x.at("fifo"), os.O_WRONLY, 0)
			if err == nil {
				err = errors.Join(second(f.Write(text)), f.Close())
			}
			written <- err
		}()
		x.holds("fifo", string(text))
		x.ok(<-written)
	})
}

func TestPipe(t *testing.T) {
	x := tree{T: t}
	r, w := vfs.NewPipe()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	x.fails(second(r.ReadContext(ended, make([]byte, 1))), context.Canceled)
	if n, err := w.WriteContext(ended, make([]byte, 1<<20)); n != 64<<10 || !errors.Is(err, context.Canceled) || !r.Ready() {
		t.Errorf("a pipe took %d bytes unread, and said %v", n, err)
	}
	x.ok(r.Close())
	x.fails(second(w.Write([]byte("x"))), syscall.EPIPE)
}

func TestQuota(t *testing.T) {
	onVirtual(t, func() *vfs.Quota { return &vfs.Quota{FileSize: 10, Files: 3, Bytes: 15} }, func(x tree) {
		one, two := x.hold("one", os.O_CREATE|os.O_RDWR), x.hold("two", os.O_CREATE|os.O_RDWR)
		x.ok(second(one.Write(make([]byte, 10))))
		x.passes(second(one.Write([]byte("x"))), "file_size")
		x.passes(second(two.WriteAt([]byte("xx"), math.MaxInt64-1)), "file_size")
		x.passes(two.Truncate(6), "total_bytes")

		x.ok(x.Remove(x.at("one")))
		x.passes(two.Truncate(6), "total_bytes")
		x.ok(one.Close())
		x.ok(two.Truncate(10))

		x.ok(x.Mkdir(x.at("dir"), 0o755))
		x.ok(x.Symlink("two", x.at("dir/link")))
		x.passes(x.Link(x.at("two"), x.at("hard")), "files")
		x.ok(x.Rename(x.at("two"), x.at("dir/link")))
		x.ok(x.Link(x.at("dir/link"), x.at("hard")))
	})
}

func TestNothingLeadsOutOfAMount(t *testing.T) {
	disk := onDisk(t)
	disk.ok(disk.Symlink("../f", disk.at("a/b/up")))
	disk.ok(disk.Symlink(disk.at("a/f"), disk.at("a/b/absolute")))
	disk.ok(disk.Symlink("..", disk.at("a/b/parent")))
	inner := tree{t, disk.FS, disk.at("a/b")}
	for _, x := range []tree{mounted(t, openFolder(t, inner.root, true, nil)), overlayOf(inner, nil)} {
		for _, name := range []string{"../f", "up", "absolute", "parent/f"} {
			x.fails(x.open(name, os.O_RDONLY), fs.ErrNotExist)
			x.fails(x.Chmod(x.at(name), 0), fs.ErrNotExist)
		}
		x.write("up", os.O_CREATE, "in memory")
		x.holds("parent/f", "in memory")
		x.fails(x.Rename(x.at("up"), x.at("../moved")), vfs.ErrCrossDevice)
		x.fails(x.Link(x.at("../f"), x.at("linked")), vfs.ErrCrossDevice)
		x.fails(x.Rename(x.root, "/elsewhere"), syscall.EBUSY)
		x.fails(x.RemoveAll(x.root), syscall.EBUSY)
	}
	disk.holds("a/f", "hello")
	disk.lists("a", "d b/", "- f")
}

func TestReadOnlyMount(t *testing.T) {
	x := mounted(t, openFolder(t, onDisk(t).root, false, nil))
	x.holds("link/../f", "hello")
	f, fresh := x.at("a/f"), x.at("new")
	for _, err := range []error{
		x.open("a/f", os.O_WRONLY), x.open("a/f", os.O_RDONLY|os.O_TRUNC), x.open("dangling", os.O_CREATE), x.Access(f, vfs.Write),
		x.Mkdir(fresh, 0o755), x.Mkfifo(fresh, 0o644), x.Symlink("a", fresh), x.Link(f, fresh), x.Rename(f, fresh),
		x.Remove(f), x.RemoveAll(x.at("a")), x.Chmod(f, 0), x.Chown(f, -1, -1), x.Chtimes(f, x.stat("a").ModTime(), x.stat("a").ModTime()),
	} {
		x.fails(err, syscall.EROFS)
	}
}

func TestMountMakesNoPrivilegedProgram(t *testing.T) {
	x := mounted(t, openFolder(t, onDisk(t).root, true, nil))
	x.fails(x.Chmod(x.at("a/f"), 0o755|fs.ModeSetuid), fs.ErrPermission)
	x.fails(x.Chown(x.at("a/f"), 0, 0), fs.ErrPermission)
}
