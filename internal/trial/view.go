// Package trial gives a command a view of a workspace to change, while the real files stay as they are.
package trial

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/filelock"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/state"
)

// A View is a kernel overlay on a workspace, or else a copy of it.
type View struct {
	Scratch string   // a folder for all that the trial needs
	Root    *os.Root // the view, once there is one

	workspace string
	lock      *os.File
}

// New takes a scratch folder. It has the same name from one trial to the next, so that a
// grant for a path in it still fits, and what a killed trial left there is cleared.
func New(workspace string) (*View, error) {
	cache, err := os.UserCacheDir()
	if err == nil {
		cache = filepath.Join(cache, "ish", "try")
		err = os.MkdirAll(cache, 0o700)
	}
	if err == nil {
		cache, err = filepath.EvalSymlinks(cache)
	}
	if _, inside := vfs.Within(workspace, cache); inside {
		return nil, diag.New(diag.BadArg, "cannot try anything in %s, since the view of it would be kept inside it", workspace).
			WithHint("start in a project's own folder, or name one with --workspace")
	}
	for slot := 0; err == nil; slot++ {
		v := &View{Scratch: filepath.Join(cache, fmt.Sprint(state.Key(workspace)[:12], "-", slot)), workspace: workspace}
		if v.lock, err = os.OpenFile(v.Scratch+".lock", os.O_RDWR|os.O_CREATE, 0o600); err != nil {
			break
		}
		var taken bool
		if taken, err = filelock.TryLock(v.lock); taken {
			if err = errors.Join(removeAll(v.Scratch), os.Mkdir(v.Scratch, 0o700)); err == nil {
				return v, nil
			}
		}
		_ = v.lock.Close() // it is empty
	}
	return nil, diag.New(diag.IO, "cannot make a folder for the trial: %w", err)
}

// StartInCopy starts a command once fill has copied the workspace into a folder. prepare is told which.
func (v *View) StartInCopy(prepare func(copied string) *exec.Cmd, fill func(*os.Root) error) (*exec.Cmd, error) {
	copied := filepath.Join(v.Scratch, "copy", filepath.Base(v.workspace))
	err := os.MkdirAll(copied, 0o700)
	if err == nil {
		v.Root, err = os.OpenRoot(copied)
	}
	if err == nil {
		err = fill(v.Root)
	}
	if err != nil {
		return nil, diag.New(diag.IO, "cannot copy the workspace: %w", err)
	}
	command := prepare(copied)
	if err := command.Start(); err != nil {
		return nil, diag.New(diag.IO, "cannot start the trial: %w", err)
	}
	return command, nil
}

// Close discards the view.
func (v *View) Close() {
	if v.Root != nil {
		_ = v.Root.Close() // nothing is written through the descriptor itself
	}
	_ = removeAll(v.Scratch) // or else the next trial will
	_ = v.lock.Close()
}

// removeAll also removes folders whose modes keep their owner out.
func removeAll(path string) error {
	if os.RemoveAll(path) == nil {
		return nil
	}
	if root, err := os.OpenRoot(path); err == nil {
		_ = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
			if err == nil && entry.IsDir() {
				_ = root.Chmod(name, 0o700) // removing it says what is wrong
			}
			return nil
		})
		_ = root.Close()
	}
	return os.RemoveAll(path)
}
