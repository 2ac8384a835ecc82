//go:build unix

package vfs

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

func TestJailHoldsWhileAFolderIsSwappedForALink(t *testing.T) {
	top, err := filepath.EvalSymlinks(t.TempDir())
	inside, outside := filepath.Join(top, "inside"), filepath.Join(top, "outside")
	folder := filepath.Join(inside, "folder")
	for _, step := range []error{
		err, os.MkdirAll(folder, 0o700), os.Mkdir(outside, 0o700), os.Symlink(outside, folder+".link"),
		os.WriteFile(filepath.Join(outside, "kept"), nil, 0o600),
	} {
		if step != nil {
			t.Fatal(step)
		}
	}
	jail, err := NewJail([]string{inside}, func(string) bool { return true })
	if err != nil {
		t.Fatal(err)
	}
	defer jail.Close()
	var swapping sync.WaitGroup
	var done atomic.Bool
	swapping.Go(func() {
		for !done.Load() {
			for _, move := range [][2]string{{"", ".real"}, {".link", ""}, {"", ".link"}, {".real", ""}} {
				_ = os.Rename(folder+move[0], folder+move[1])
			}
		}
	})
	for range 3000 {
		if f, err := jail.OpenFile(filepath.Join(folder, "new"), os.O_WRONLY|os.O_CREATE, 0o600); err == nil {
			_ = f.Close()
		}
		_ = jail.Remove(filepath.Join(folder, "kept"))
	}
	done.Store(true)
	swapping.Wait()
	if entries, _ := os.ReadDir(outside); len(entries) != 1 || entries[0].Name() != "kept" {
		t.Errorf("outside there is now %v", entries)
	}
}
