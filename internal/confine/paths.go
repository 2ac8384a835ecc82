//go:build linux && (amd64 || arm64)

package confine

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// pathSet holds absolute paths without symbolic links, each standing for all that is beneath it too.
type pathSet []string

// covers reports whether path is one of the set or lies beneath one.
func (s pathSet) covers(path string) bool {
	return slices.ContainsFunc(s, func(root string) bool { return within(path, root) })
}

// beneath returns the members that are dir or lie beneath it.
func (s pathSet) beneath(dir string) pathSet {
	return slices.DeleteFunc(slices.Clone(s), func(path string) bool { return !within(path, dir) })
}

func within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && (rest == "" || rest[0] == '/' || dir == "/")
}

type paths struct{ writable, readable, unreadable pathSet }

func resolvePaths(r Rules) (p paths, err error) {
	unreadable := r.Unreadable
	if r.NoTerminal {
		unreadable = append(slices.Clip(unreadable), "/dev/tty")
	}
	if p.writable, err = resolveAll(r.Writable); err != nil {
		return p, err
	}
	if p.readable, err = resolveAll(r.Readable); err != nil {
		return p, err
	}
	if p.unreadable, err = resolveAll(unreadable); err != nil {
		return p, err
	}
	for _, dir := range p.writable {
		if inside := p.unreadable.beneath(dir); len(inside) > 0 {
			return p, fmt.Errorf("%w: %s lies in %s", ErrOverlap, inside[0], dir)
		}
	}
	return p, nil
}

func resolveAll(names []string) (pathSet, error) {
	set := make(pathSet, len(names))
	for i, name := range names {
		if !filepath.IsAbs(name) {
			return nil, fmt.Errorf("a jail needs absolute paths, not %q", name)
		}
		var err error
		if set[i], err = resolve(name); err != nil {
			return nil, err
		}
	}
	return set, nil
}

// resolve follows the symbolic links of an absolute path. Unlike filepath.EvalSymlinks,
// it also says where a path that does not exist, or a dangling link, would lead.
func resolve(name string) (string, error) {
	const maxLinks = 40 // as in the kernel
	done, rest := "/", name
	for links := 0; rest != ""; {
		var part string
		part, rest, _ = strings.Cut(rest, "/")
		next := filepath.Join(done, part)
		target, err := os.Readlink(next)
		if err != nil {
			done = next
			continue
		}
		if links++; links > maxLinks {
			return "", &os.PathError{Op: "resolve", Path: name, Err: unix.ELOOP}
		}
		if filepath.IsAbs(target) {
			done = "/"
		}
		rest = target + "/" + rest
	}
	return done, nil
}
