package files

import (
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/value"
)

// walkOptions are the fields that every builtin which walks a tree takes.
const walkOptions = "depth?: Int, hidden?: Bool, exclude?: String | Array<String>, skip_unreadable?: Bool"

// A walker visits files and folders, as far as its options allow.
type walker struct {
	host           *host.Handle
	depth          int // 1 for only what is directly in the root
	skipHidden     bool
	exclude        globs
	skipUnreadable bool
}

// An entry is a file or folder that a walker met.
type entry struct {
	fs.DirEntry
	path  string
	below string // the path from the root, with slashes; empty for the root itself
}

func newWalker(c *builtin.Context, options value.Value) (w walker, err error) {
	w = walker{
		host:           c.Host,
		skipHidden:     builtin.Option(options, "hidden").IsFalse(),
		skipUnreadable: builtin.Option(options, "skip_unreadable").IsTrue(),
	}
	if w.depth, err = natural(builtin.Option(options, "depth"), "depth", math.MaxInt); err != nil {
		return w, err
	}
	w.exclude, err = parseGlobs(builtin.Option(options, "exclude"))
	return w, err
}

// walk visits root and then what is below it. visit may return [fs.SkipDir].
func (w walker) walk(root string, visit func(entry) error) error {
	prefix := len(vfs.Join(root, ""))
	first := true
	return w.host.Walk(root, func(name string, d fs.DirEntry, err error) error {
		if err != nil {
			if host.IsMissing(err) { // it was removed, perhaps by visit
				return nil
			}
			return w.unreadable(err)
		}
		e := entry{DirEntry: d, path: name}
		if !first {
			e.below = filepath.ToSlash(name[prefix:])
		}
		first = false
		excluded := e.below != "" && w.excludes(e)
		if !excluded {
			err = visit(e)
		}
		if err == nil && d.IsDir() && (excluded || e.depth() >= w.depth) {
			return fs.SkipDir
		}
		return err
	})
}

func (e entry) depth() int {
	if e.below == "" {
		return 0
	}
	return strings.Count(e.below, "/") + 1
}

func (w walker) excludes(e entry) bool {
	name := e.Name()
	// The draft of a file that this very walk is being piped into would feed the walk its own output.
	isDraft := strings.HasPrefix(name, ".ish-") && strings.HasSuffix(name, ".tmp")
	return isDraft || w.skipHidden && strings.HasPrefix(name, ".") || w.exclude.match(e)
}

// unreadable decides whether a failure to read one file or folder ends the walk.
func (w walker) unreadable(err error) error {
	switch {
	case !diag.Is(err, diag.OSDenied):
		return err
	case w.skipUnreadable:
		return nil
	}
	return diag.From(err).WithHint("ls, find, glob, grep, fs.du and fs.tree go on without it if given {skip_unreadable: true}")
}

// globs choose among the entries of a walk: by name, or by path if they hold a slash.
type globs []string

func parseGlobs(patterns value.Value) (g globs, err error) {
	for _, pattern := range oneOrMany(patterns) {
		alternatives, err := host.ExpandGlob(pattern.Str())
		if err != nil {
			return nil, err
		}
		for _, alternative := range alternatives {
			g = append(g, strings.TrimSuffix(alternative, "/"))
		}
	}
	return g, nil
}

func (g globs) match(e entry) bool {
	return slices.ContainsFunc(g, func(pattern string) bool {
		if !strings.Contains(pattern, "/") {
			return doublestar.MatchUnvalidated(pattern, e.Name())
		}
		pattern = path.Clean(pattern)
		return doublestar.MatchUnvalidated(pattern, e.below) ||
			doublestar.MatchUnvalidated(pattern, path.Clean(filepath.ToSlash(e.path)))
	})
}

// isPattern reports whether a name is to be read as a glob.
func isPattern(h *host.Handle, name string) bool {
	if !host.IsGlob(name) {
		return false
	}
	_, err := h.Lstat(name)
	return err != nil
}

// refuseTilde catches a path that was meant for the home folder, where a missing ~ would not be an error.
func refuseTilde(h *host.Handle, name string) error {
	if hint := host.TildeHint(name); hint != "" && !isFolder(h, "~") {
		return diag.New(diag.NotFound, `there is no folder "~"`).WithHint("%s", hint)
	}
	return nil
}

// glob is [host.Handle.Glob], except that it does not pass over what it cannot read.
func (w walker) glob(pattern string) ([]string, error) {
	if err := refuseTilde(w.host, pattern); err != nil {
		return nil, err
	}
	names, err := w.host.Glob(pattern)
	if err != nil || w.skipUnreadable {
		return names, err
	}
	if path.Base(pattern) == "**" {
		pattern = path.Join(pattern, "*")
	}
	for i := range len(pattern) {
		folder, rest := pattern[:i+1], pattern[i+1:]
		if pattern[i] != '/' || rest == "" || !doublestar.ValidatePattern(folder) {
			continue
		}
		need := vfs.Execute
		if next, _, _ := strings.Cut(rest, "/"); host.IsGlob(next) || path.Base(folder) == "**" {
			need |= vfs.Read
		}
		if err := w.requireAccess(folder, need); err != nil {
			return nil, err
		}
	}
	return names, nil
}

func (w walker) requireAccess(pattern string, need vfs.Permission) error {
	folders, err := w.host.Glob(pattern)
	for i := 0; i < len(folders) && err == nil; i++ {
		err = w.unreadable(w.host.Access(folders[i], need))
	}
	return err
}

// expand gives the matches of a glob, of which there must be some.
func (w walker) expand(pattern string) ([]string, error) {
	names, err := w.glob(pattern)
	if err == nil && len(names) == 0 {
		return nil, diag.New(diag.NotFound, "nothing matches %s", value.Quote(pattern)).
			WithHint("**/ looks in folders at any depth; glob(pattern) gives [] where no match is fine")
	}
	return names, err
}
