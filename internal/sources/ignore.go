package sources

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/ish-lang/ish/internal/host"
)

// A rule is one line of a .gitignore.
type rule struct {
	folder               string // where the file is, with a final separator
	glob                 string // for a path from there
	negated, foldersOnly bool
}

// rules are in rising order of precedence.
type rules []rule

// inherited gives the rules that reach folder from above, if it is in a repository.
func inherited(h *host.Handle, folder string) rules {
	var above []string
	for !exists(h, filepath.Join(folder, ".git")) {
		parent := filepath.Dir(folder)
		if parent == folder {
			return nil
		}
		folder, above = parent, append(above, parent)
	}
	all := read(h, folder, filepath.Join(".git", "info", "exclude"))
	for _, parent := range slices.Backward(above) {
		all = all.with(h, parent)
	}
	return all
}

func exists(h *host.Handle, name string) bool {
	_, err := h.Lstat(name)
	return err == nil
}

// with adds the rules of a folder's own .gitignore.
func (r rules) with(h *host.Handle, folder string) rules {
	return append(slices.Clip(r), read(h, folder, ".gitignore")...)
}

// read gives no rules for what is not a readable, regular file, as Git does.
func read(h *host.Handle, folder, name string) (all rules) {
	name = filepath.Join(folder, name)
	if info, err := h.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	text, _ := h.ReadFile(name)
	folder = strings.TrimSuffix(folder, string(filepath.Separator)) + string(filepath.Separator)
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\uFEFF")) {
		if r, ok := parseRule(strings.TrimRight(line, "\r\n")); ok {
			r.folder = folder
			all = append(all, r)
		}
	}
	return all
}

func parseRule(line string) (r rule, ok bool) {
	glob := strings.TrimRight(line, " ")
	if strings.HasSuffix(glob, `\`) && glob != line {
		glob += " "
	}
	if glob == "" || glob[0] == '#' {
		return r, false
	}
	glob, r.negated = strings.CutPrefix(glob, "!")
	glob, r.foldersOnly = strings.CutSuffix(glob, "/")
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	if strings.HasSuffix(glob, "/**") { // what is in the folder, but not the folder itself
		glob += "/*"
	}
	r.glob = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`).Replace(strings.TrimPrefix(glob, "/"))
	return r, doublestar.ValidatePattern(r.glob)
}

func (r rules) match(path string, isFolder bool) bool {
	for _, rule := range slices.Backward(r) {
		if (isFolder || !rule.foldersOnly) && doublestar.MatchUnvalidated(rule.glob, filepath.ToSlash(path[len(rule.folder):])) {
			return !rule.negated
		}
	}
	return false
}
