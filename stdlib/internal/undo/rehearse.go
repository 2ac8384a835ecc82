package undo

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/textdiff"
	"github.com/ish-lang/ish/internal/value"
)

// A draft is what would be at a path: the content of a real file, if any, and then more.
type draft struct {
	exists, isFolder bool
	from, more       string
}

// A rehearsal is the files that a plan touches, by their real paths, before and after it.
type rehearsal struct {
	*host.Handle
	before, after map[string]draft
	inside        map[string][]string
}

func rehearse(h *host.Handle, ops []operation) (*rehearsal, error) {
	r := &rehearsal{h, map[string]draft{}, map[string]draft{}, map[string][]string{}}
	for i, o := range ops {
		if err := r.perform(o); err != nil {
			return nil, inOperation(i+1, err)
		}
	}
	return r, nil
}

func (r *rehearsal) set(path string, d draft) {
	if _, known := r.after[path]; !known && filepath.Dir(path) != path {
		r.inside[filepath.Dir(path)] = append(r.inside[filepath.Dir(path)], path)
	}
	r.after[path] = d
}

// at gives what is at a path, and looks at the disk only the first time.
func (r *rehearsal) at(path string) draft {
	if _, known := r.after[path]; !known {
		if info, err := r.Lstat(path); err == nil {
			r.before[path] = draft{exists: true, isFolder: info.IsDir(), from: path}
		}
		r.set(path, r.before[path])
	}
	return r.after[path]
}

// tree gives a path and all that exists below it.
func (r *rehearsal) tree(path string) (paths []string, err error) {
	if !r.at(path).exists {
		return nil, nil
	}
	if r.before[path].isFolder {
		entries, err := r.ReadDir(path)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			r.at(filepath.Join(path, entry.Name()))
		}
	}
	paths = []string{path}
	for i := 0; i < len(r.inside[path]) && err == nil; i++ {
		var below []string
		below, err = r.tree(r.inside[path][i])
		paths = append(paths, below...)
	}
	return paths, err
}

// put makes a file or a folder, and those above it.
func (r *rehearsal) put(path string, d draft) error {
	switch now := r.at(path); {
	case now.exists && now.isFolder != d.isFolder:
		return diag.New(diag.IO, "%s is a %s", path, map[bool]string{true: "folder", false: "file"}[now.isFolder])
	case now.isFolder:
		return nil
	}
	r.set(path, d)
	return r.put(filepath.Dir(path), draft{exists: true, isFolder: true})
}

func (r *rehearsal) perform(o operation) error {
	path, err := resolve(r.Handle, o.path, o.op != "rm" && o.op != "move")
	if err != nil {
		return err
	}
	switch o.op {
	case "write":
		return r.put(path, draft{exists: true, more: o.content})
	case "append":
		return r.put(path, draft{exists: true, from: r.at(path).from, more: r.at(path).more + o.content})
	case "mkdir":
		return r.put(path, draft{exists: true, isFolder: true})
	}
	paths, err := r.tree(path)
	if err == nil && len(paths) == 0 {
		err = diag.New(diag.NotFound, "there is no %s", o.path)
	}
	if err == nil && o.op != "rm" {
		err = r.copy(o, paths)
	}
	for i := 0; i < len(paths) && o.op != "copy"; i++ {
		r.set(paths[i], draft{})
	}
	return err
}

func (r *rehearsal) copy(o operation, paths []string) error {
	dest, err := resolve(r.Handle, o.dest, o.op == "copy")
	if _, inside := vfs.Within(paths[0], dest); err == nil && inside {
		return diag.New(diag.BadArg, "%s cannot go inside itself", o.path)
	}
	if err == nil && o.op == "move" && r.at(dest).isFolder {
		return diag.New(diag.IO, "%s is a folder, which a move does not replace", o.dest)
	}
	for i := 0; i < len(paths) && err == nil; i++ {
		err = r.put(dest+paths[i][len(paths[0]):], r.at(paths[i]))
	}
	return err
}

func (r *rehearsal) text(d draft) (string, error) {
	if d.isFolder || d.from == "" {
		return d.more, nil
	}
	switch info, err := r.Lstat(d.from); {
	case err != nil:
		return "", err
	case info.Mode()&fs.ModeSymlink != 0:
		return r.Readlink(d.from)
	case !info.Mode().IsRegular():
		return d.more, nil
	}
	content, err := r.ReadFile(d.from)
	return string(content) + d.more, err
}

func planDiff(c *builtin.Context, args []value.Value) (value.Value, error) {
	ops, token, err := readPlan(c.Host, args[0])
	if err != nil {
		return value.Null(), err
	}
	r, err := rehearse(c.Host, ops)
	here, hereErr := c.Host.RealPath(".")
	if err = cmp.Or(err, hereErr); err != nil {
		return value.Null(), err
	}
	var out strings.Builder
	var added, removed int
	for _, path := range slices.Sorted(maps.Keys(r.after)) {
		was, is := r.before[path], r.after[path]
		if was == is || was.isFolder && is.isFolder {
			continue
		}
		before, err := r.text(was)
		after, afterErr := r.text(is)
		if err = cmp.Or(err, afterErr); err != nil {
			return value.Null(), err
		}
		if relative, inside := vfs.Within(here, path); inside {
			path = filepath.ToSlash(relative)
		}
		switch {
		case before == after && was.exists == is.exists && was.isFolder == is.isFolder:
		case before == after, strings.ContainsRune(before+after, 0):
			fmt.Fprintf(&out, "%s %s\n", textdiff.Verb(was.exists, is.exists), path)
		default:
			lines, err := textdiff.Compare(before, after, func() error { return c.Budget.Step(1) })
			if err != nil {
				return value.Null(), err
			}
			for _, block := range lines.Blocks {
				added, removed = added+block.ReplEnd-block.ReplStart, removed+block.End-block.Start
			}
			out.WriteString(lines.Patch(path, was.exists && !was.isFolder, is.exists && !is.isFolder))
		}
	}
	return value.NewShape("operations", "added", "removed", "diff", "token").New(
		value.Int(len(ops)), value.Int(added), value.Int(removed), value.String(out.String()), value.String(token),
	), nil
}
