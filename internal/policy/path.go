package policy

import (
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

// A pathPattern matches some paths and all that is below them. It is written with forward slashes.
type pathPattern struct {
	root string // absolute, and no glob, whatever characters it has
	glob string // below root; "" for root itself
}

func (at Places) parsePath(text string) (pathPattern, *diag.Error) {
	from, rest, err := at.start(filepath.ToSlash(text))
	if err != nil {
		return pathPattern{}, err
	}
	if !doublestar.ValidatePattern(rest) {
		return pathPattern{}, badGlob(text)
	}
	if alternatives(rest) > maxAlternatives {
		return pathPattern{}, invalid("the braces of this glob give more than %d alternatives", maxAlternatives).WithHint("write a list of simpler globs")
	}
	// With a last part of its own, all that is fixed falls to the folder.
	fixed, glob := doublestar.SplitPattern("./" + rest + "/**")
	if slices.Contains(strings.Split(glob, "/"), "..") {
		return pathPattern{}, invalid("%q has .. after a wildcard", text)
	}
	for glob = path.Clean(glob); path.Base(glob) == "**"; {
		glob = path.Dir(glob)
	}
	if glob == "." {
		glob = ""
	}
	return pathPattern{filepath.ToSlash(filepath.Join(from, fixed)), glob}, nil
}

// maxAlternatives keeps matching quick, since it tries each in turn.
const maxAlternatives = 1024

// alternatives estimates how many globs the braces stand for, and stops counting past the limit.
func alternatives(glob string) int {
	count := 1
	for _, group := range strings.Split(glob, "{")[1:] {
		count = min(count*(strings.Count(group, ",")+1), maxAlternatives+1)
	}
	return count
}

// start splits a path into the folder that it starts from and the rest.
func (at Places) start(text string) (from, rest string, err *diag.Error) {
	volume := filepath.VolumeName(text)
	switch first, rest, _ := strings.Cut(text[len(volume):], "/"); {
	case first == "":
		return volume + "/", rest, nil
	case first == "~" && at.Home != "":
		return at.Home, rest, nil
	case first == "~":
		return "", "", invalid("%q starts with ~, and there is no home folder", text).WithHint("set HOME, or write the whole path")
	case first[0] == '~' || first[0] == '$':
		return "", "", invalid("%s is not expanded in a path", first).WithHint("start with ~/ for the home folder, or with ./ to mean that very name")
	case at.Workspace == "":
		return "", "", invalid("%q is relative, and there is no workspace", text).WithHint("write the whole path")
	}
	return at.Workspace, text, nil
}

// parsePlace reads the path of one file or folder.
func (at Places) parsePlace(text string) (string, *diag.Error) {
	pattern, err := at.parsePath(text)
	if err == nil && pattern.glob != "" {
		return "", invalid("%q has a wildcard, and this must be one file or folder", text)
	}
	return filepath.FromSlash(pattern.root), err
}

func (p pathPattern) covers(name string) bool {
	rest, ok := below(p.root, filepath.ToSlash(name))
	if !ok || p.glob == "" {
		return ok
	}
	return rest != "" && (doublestar.MatchUnvalidated(p.glob, rest) || doublestar.MatchUnvalidated(p.glob+"/**", rest))
}

// stops also matches a folder that is removed or moved with the named path inside it.
// What a glob would match in there is for the caller to find and ask about.
func (p pathPattern) stops(target Path) bool {
	p = pathPattern{foldCase(p.root), foldCase(p.glob)}
	name := foldCase(filepath.ToSlash(target.Name))
	_, holds := below(name, p.root)
	return holds && p.glob == "" && target.Classes&effect.Destructive != 0 || p.covers(name)
}

// below gives the part of name that is under folder, which is empty for the folder itself.
func below(folder, name string) (rest string, ok bool) {
	rest, ok = strings.CutPrefix(name, strings.TrimSuffix(folder, "/"))
	return strings.TrimPrefix(rest, "/"), ok && (rest == "" || rest[0] == '/')
}

// foldCase makes names equal that the system's usual file system takes for the same.
func foldCase(name string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(name)
	}
	return name
}
