package journal

import (
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/policy/profile"
	"github.com/ish-lang/ish/internal/snapshot"
)

const outside = "it is outside the workspace"

// Watch implements [host.Journal].
func (j *Journal) Watch(fsys vfs.FS) vfs.FS { return watched{fsys, j} }

// watched captures each path before it changes.
type watched struct {
	vfs.FS
	j *Journal
}

// A reach is how much a change can affect.
type reach uint8

const (
	theName      reach = iota // a name that is made
	theFile                   // what the name leads to
	theWholeTree              // the name, and all below it
)

// change captures names, and then acts. No transaction can begin or end between the two.
func (w watched) change(how reach, act func() error, names ...string) error {
	if !w.j.recording.Load() {
		return act()
	}
	w.j.mu.Lock()
	defer w.j.mu.Unlock()
	for _, name := range names {
		if err := w.j.changing(name, how); err != nil {
			return err
		}
	}
	return act()
}

func (w watched) OpenFile(name string, flag int, perm fs.FileMode) (file vfs.File, err error) {
	if flag&(os.O_WRONLY|os.O_RDWR|os.O_CREATE|os.O_TRUNC) == 0 || vfs.IsSink(name) {
		return w.FS.OpenFile(name, flag, perm)
	}
	if w.j.recording.Load() {
		if info, err := w.Stat(name); err == nil && !info.Mode().IsRegular() { // opening a FIFO waits
			return w.FS.OpenFile(name, flag, perm)
		}
	}
	err = w.change(theFile, func() (err error) {
		file, err = w.FS.OpenFile(name, flag, perm)
		return err
	}, name)
	if onDisk, ok := file.(*os.File); ok && flag&os.O_EXCL == 0 {
		w.j.opened(name, onDisk)
	}
	return file, err
}

func (w watched) Mkdir(name string, perm fs.FileMode) error {
	return w.change(theName, func() error { return w.FS.Mkdir(name, perm) }, name)
}

func (w watched) Mkfifo(name string, perm fs.FileMode) error {
	return w.change(theName, func() error { return w.FS.Mkfifo(name, perm) }, name)
}

func (w watched) Symlink(target, name string) error {
	return w.change(theName, func() error { return w.FS.Symlink(target, name) }, name)
}

func (w watched) Link(existing, name string) error {
	return w.change(theName, func() error { return w.FS.Link(existing, name) }, name)
}

func (w watched) Rename(from, to string) error {
	return w.change(theWholeTree, func() error { return w.FS.Rename(from, to) }, from, to)
}

func (w watched) Remove(name string) error {
	return w.change(theWholeTree, func() error { return w.FS.Remove(name) }, name)
}

func (w watched) RemoveAll(name string) error {
	return w.change(theWholeTree, func() error { return w.FS.RemoveAll(name) }, name)
}

func (w watched) Chmod(name string, mode fs.FileMode) error {
	return w.change(theFile, func() error { return w.FS.Chmod(name, mode) }, name)
}

// opened remembers a file until it is closed, since a later transaction must capture it anew.
func (j *Journal) opened(name string, file *os.File) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(j.writing) == cap(j.writing) {
		j.writing = slices.Grow(slices.DeleteFunc(j.writing, openFile.isClosed), len(j.writing)/2+64)
	}
	j.writing = append(j.writing, openFile{snapshot.Name(name), file})
}

// captureOngoing captures what may change without asking: open files, and all if a program is still running.
func (j *Journal) captureOngoing() error {
	if !j.recording.Load() {
		return nil
	}
	if j.Programs != nil && j.Programs.HasPrograms() {
		return j.captureAll()
	}
	j.writing = slices.DeleteFunc(j.writing, openFile.isClosed)
	for _, f := range j.writing {
		if err := j.changing(string(f.path), theFile); err != nil {
			return err
		}
	}
	return nil
}

func (j *Journal) changing(name string, how reach) error {
	resolve := vfs.ResolveEntry
	if how == theFile {
		resolve = vfs.Resolve
	}
	resolved, err := resolve(vfs.Real{}, name)
	if err != nil || j.Temp != "" && isWithin(j.Temp, resolved) || !j.recording.Load() {
		return nil //nolint:nilerr // a path that leads nowhere cannot be changed either
	}
	if err := j.open(); err != nil {
		return err
	}
	path, inside := j.ledger.relative(resolved)
	info, err := os.Lstat(resolved)
	switch exists := err == nil; {
	case inside && how == theFile && exists && info.Mode().IsRegular() && vfs.IsHardLinked(info): // its other names change too
		return j.captureAll()
	case inside && j.draft.covers(path, how == theWholeTree, j.innermost()):
		return nil
	case how == theName && exists, how == theFile && exists && !info.IsDir() && !info.Mode().IsRegular():
		return nil
	case !inside && isWithin(resolved, j.ledger.workspace) && how == theWholeTree:
		return j.captureAll()
	case inside:
		return j.capture(path, exists && info.IsDir() && how != theWholeTree)
	case strings.HasPrefix(filepath.Base(resolved), host.DraftPrefix):
		return nil
	}
	return j.lose(Loss{snapshot.Name(resolved), outside})
}

func isWithin(folder, path string) bool {
	_, ok := vfs.Within(folder, path)
	return ok
}

func (j *Journal) captureAll() error {
	if err := j.open(); err != nil || j.draft.covers("", true, j.innermost()) {
		return err
	}
	return j.capture("", false)
}

func (j *Journal) capture(path snapshot.Name, shallow bool) error {
	return j.withLedger(func(ctx context.Context, l *ledger) error {
		node, err := l.scan(ctx, snapshot.Scan{Path: path, Shallow: shallow})
		if err != nil {
			return err
		}
		return j.draft.addCapture(capture{path: path, shallow: shallow, node: node, time: time.Now()})
	})
}

// Acting implements [host.Journal].
func (j *Journal) Acting(a host.Action) (env []string, err error) {
	if !j.recording.Load() {
		return nil, nil
	}
	j.mu.Lock()
	defer j.mu.Unlock()
	if !j.recording.Load() {
		return nil, nil
	}
	switch {
	case a.URL != nil:
		return nil, j.lose(Loss{snapshot.Name(a.Op + " " + a.URL.Redacted()), usedNetwork})
	case a.Argv == nil:
		return nil, j.lose(Loss{snapshot.Name(a.Op + " " + a.Name), "it changed no file"})
	}
	if err := j.captureAll(); err != nil {
		return nil, err
	}
	for _, loss := range j.foreseenLosses(a) {
		if err := j.lose(loss); err != nil {
			return nil, err
		}
	}
	if len(j.frames) > 0 {
		env = []string{j.draft.marker()}
	}
	return env, nil
}

const usedNetwork = "it used the network"

// foreseenLosses gives what a program is known to do that no snapshot can hold.
func (j *Journal) foreseenLosses(a host.Action) (lost []Loss) {
	known, command := profile.Of(append([]string{a.Program}, a.Argv[1:]...)), snapshot.Name(strings.Join(a.Argv, " "))
	switch {
	case known.Classes&effect.Network != 0:
		lost = append(lost, Loss{command, "it may have used the network"})
	case known.Classes&effect.Privileged != 0:
		lost = append(lost, Loss{command, "it may have changed the system"})
	}
	for _, p := range known.Paths {
		if !vfs.IsAbs(p.Name) {
			p.Name = vfs.Join(a.Dir, p.Name)
		}
		if p.Classes&(effect.WriteLocal|effect.Destructive) == 0 || profile.IsComputed(p.Name) {
			continue
		}
		resolved, err := vfs.ResolveEntry(vfs.Real{}, p.Name)
		if _, inside := j.ledger.relative(resolved); err == nil && !inside && (j.Temp == "" || !isWithin(j.Temp, resolved)) {
			lost = append(lost, Loss{snapshot.Name(resolved), outside})
		}
	}
	return lost
}

// Connecting records that a program is about to reach a host.
func (j *Journal) Connecting(address string) error {
	j.mu.Lock()
	defer j.mu.Unlock()
	if !j.recording.Load() {
		return nil
	}
	return j.lose(Loss{snapshot.Name("connect to " + address), usedNetwork})
}

func (j *Journal) lose(loss Loss) error {
	if err := j.open(); err != nil {
		return err
	}
	loss.What = snapshot.Name(shorten(j.Redact(string(loss.What))))
	return j.ledger.explain(j.draft.addLoss(loss, j.innermost()))
}

// Oversized gives a file at or below a resolved path that is over the limit for one, or "".
func (j *Journal) Oversized(path string) string {
	return j.findUnkept(path, func(string) bool { return false })
}

// Unkept is like Oversized, and also finds a file that is unreadable or does not fit.
// Only a capture shows what there is room for, so it takes the one that a builtin or a program is about to need.
func (j *Journal) Unkept(path string, byProgram bool) string {
	j.mu.Lock()
	defer j.mu.Unlock()
	if j.running && j.recording.Load() && j.Covers(path) { // a failure will stop the change itself
		if byProgram {
			_ = j.captureAll()
		} else {
			_ = j.changing(path, theWholeTree)
		}
	}
	return j.findUnkept(path, j.wasLeftOut)
}

func (j *Journal) findUnkept(path string, wasLeftOut func(string) bool) (found string) {
	if j.Temp != "" && isWithin(j.Temp, path) {
		return ""
	}
	_ = filepath.WalkDir(path, func(path string, entry fs.DirEntry, err error) error { // what cannot be listed cannot be removed
		if err != nil || !entry.Type().IsRegular() {
			return nil //nolint:nilerr // the rest still counts
		}
		if info, err := entry.Info(); err == nil && info.Size() > j.MaxFile || wasLeftOut(path) {
			found = path
			return fs.SkipAll
		}
		return nil
	})
	return found
}

func (j *Journal) wasLeftOut(resolved string) bool {
	if j.draft == nil {
		return false
	}
	path, inside := j.ledger.relative(resolved)
	return inside && !j.draft.captured(path).IsKept()
}

// Covers reports whether a resolved path is in the workspace.
func (j *Journal) Covers(path string) bool {
	workspace, err := vfs.Resolve(vfs.Real{}, j.Workspace)
	return err == nil && isWithin(workspace, path)
}
