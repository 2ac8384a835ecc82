// Package archive has the utilities that pack and compress files.
package archive

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/stdlib/internal/utility"
)

const changesFiles = effect.ReadLocal | effect.WriteLocal | effect.Destructive

// All gives the family.
func All() []*utility.Utility {
	return []*utility.Utility{
		tarUtility(), gzipUtility("gzip"), gzipUtility("gunzip", "-d"), gzipUtility("zcat", "-dc"), zipUtility(), unzipUtility(),
	}
}

// metered charges the budget for what is unpacked, which may be far more than what is read.
type metered struct {
	r      io.Reader
	budget *host.Budget
}

func (m metered) Read(p []byte) (int, error) {
	n, err := m.r.Read(p)
	if spent := m.budget.Step(1 + n>>6); spent != nil {
		return n, spent
	}
	return n, err
}

// matchesAny reports whether one of the patterns, in which * also matches a slash, matches all of a name.
func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return wildcard.Compile(pattern, 0).Match(name) })
}

// level gives the last of the flags -0 to -9.
func level(c *utility.Call) int {
	if digit := c.Last(strings.Split("0123456789", "")...); digit != "" {
		return int(digit[0] - '0')
	}
	return 6
}

func copyFile(c *utility.Call, w io.Writer, name string) error {
	f, err := c.Host.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	_, err = io.Copy(w, f)
	return err
}

// A target is the folder that members are unpacked in. None can lead out of it, by its name or through a link.
type target struct {
	host   *host.Handle
	dir    string // resolved
	buffer []byte // for every member
}

// partSteps is the cost of each element of a member's path, which is resolved several times over.
const partSteps = 200

var errOutside = errors.New("it leads out of the folder")

func newTarget(h *host.Handle, dir string) (target, error) {
	resolved, err := h.RealPath(dir)
	return target{h, resolved, make([]byte, 32<<10)}, err
}

// place makes the folders above a member, and gives its path.
func (t target) place(member string) (string, error) {
	member = path.Clean(strings.TrimLeft(member, "/"))
	if !filepath.IsLocal(member) {
		return "", errOutside
	}
	dir, parts := t.dir, strings.Split(member, "/")
	if err := t.host.Budget().Work(partSteps * (strings.Count(dir, "/") + len(parts))); err != nil {
		return "", err
	}
	for _, part := range parts[:len(parts)-1] {
		dir = vfs.Join(dir, part)
		info, err := t.host.Lstat(dir)
		if host.IsMissing(err) {
			err = t.host.Mkdir(dir)
		} else if err == nil && info.Mode()&fs.ModeSymlink != 0 {
			dir, err = t.host.RealPath(dir)
			if within, _ := filepath.Rel(t.dir, dir); err == nil && !filepath.IsLocal(within) {
				err = errOutside
			}
		}
		if err != nil {
			return "", err
		}
	}
	return vfs.Join(dir, parts[len(parts)-1]), nil
}

// create makes a file, a folder or a symbolic link at a path from [target.place]. What is there is removed, never written through.
func (t target) create(path string, mode fs.FileMode, content io.Reader) error {
	if old, err := t.host.Lstat(path); err == nil && old.IsDir() && mode.IsDir() {
		return nil
	} else if err == nil {
		if err := t.host.Remove(path); err != nil {
			return err
		}
	}
	switch mode.Type() {
	case fs.ModeDir:
		return t.host.Mkdir(path)
	case fs.ModeSymlink:
		text, err := io.ReadAll(io.LimitReader(content, 1<<16))
		if err != nil {
			return err
		}
		return t.host.Symlink(string(text), path)
	case 0:
		umask := ^mode & fs.ModePerm // private from the start, if it is to be
		f, err := t.host.OpenFile(path, host.ForCreating, &umask)
		if err != nil {
			return err
		}
		defer f.Close()
		_, err = io.CopyBuffer(f, content, t.buffer)
		return err
	}
	return errors.New("devices and pipes are not supported")
}
