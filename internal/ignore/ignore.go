// Package ignore matches paths against the rules of .gitignore files.
package ignore

import (
	"path/filepath"
	"regexp"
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

// Rules are in rising order of precedence. Their paths are absolute.
type Rules []rule

// Git is the name of Git's own file of rules.
const Git = ".gitignore"

// Inherited gives the rules that reach folder from the named files above it, if it is in a repository.
func Inherited(h *host.Handle, folder string, names ...string) (all Rules, inRepository bool) {
	var above []string
	for !IsRepository(h, folder) {
		parent := filepath.Dir(folder)
		if parent == folder {
			return nil, false
		}
		folder, above = parent, append(above, parent)
	}
	all = read(h, folder, filepath.Join(".git", "info", "exclude"))
	for _, parent := range slices.Backward(above) {
		all = all.With(h, parent, names...)
	}
	return all, true
}

// IsRepository reports whether folder is the top of one.
func IsRepository(h *host.Handle, folder string) bool {
	_, err := h.Lstat(filepath.Join(folder, ".git"))
	return err == nil
}

// With adds the rules of a folder's own files.
func (r Rules) With(h *host.Handle, folder string, names ...string) Rules {
	for _, name := range names {
		r = append(slices.Clip(r), read(h, folder, name)...)
	}
	return r
}

// read gives no rules for what is not a readable, regular file, as Git does.
func read(h *host.Handle, folder, name string) (all Rules) {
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
	if strings.Contains(r.glob, "[:") {
		r.glob = spellClasses(r.glob)
	}
	return r, doublestar.ValidatePattern(r.glob)
}

// spellClasses turns POSIX classes within brackets, which doublestar lacks, into ranges.
func spellClasses(glob string) string {
	ranges := strings.NewReplacer(
		"[:alnum:]", "0-9A-Za-z", "[:alpha:]", "A-Za-z", "[:blank:]", " \t", "[:cntrl:]", "\x01-\x1f\x7f",
		"[:digit:]", "0-9", "[:graph:]", `"-~!`, "[:lower:]", "a-z", "[:print:]", " -~",
		"[:punct:]", ":-@!-/[-`{-~", "[:space:]", " \t\n\r", "[:upper:]", "A-Z", "[:xdigit:]", "0-9A-Fa-f",
	)
	return regexp.MustCompile(`\\.|\[(?:\[:\w+:\]|\\.|[^]])+\]`).ReplaceAllStringFunc(glob, func(set string) string {
		return set[:1] + ranges.Replace(set[1:])
	})
}

// Match reports whether a path is left out.
func (r Rules) Match(path string, isFolder bool) bool {
	for _, rule := range slices.Backward(r) {
		if (isFolder || !rule.foldersOnly) && doublestar.MatchUnvalidated(rule.glob, filepath.ToSlash(path[len(rule.folder):])) {
			return !rule.negated
		}
	}
	return false
}
