package guard

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
)

// explainRepository says beforehand why Git is going to be denied its own files, as it is in
// a linked worktree or a subfolder. They are not granted unasked, since a script can write the .git that names them.
func (g *Guard) explainRepository(r *request) {
	if !r.runs("git") || r.Classes&effect.WriteLocal == 0 ||
		slices.ContainsFunc(r.Argv, func(word string) bool { return word == "init" || word == "clone" || word == "-C" }) {
		return
	}
	if repository := repositoryOf(cmp.Or(r.dir, g.Workspace)); repository != "" && !g.isWritable(repository) {
		g.notice("repository_outside", repository, "git cannot change "+repository+
			", which is outside the workspace; the operator can name a workspace that holds it, or list it as writable in the policy")
	}
}

// repositoryOf gives where Git keeps its files for a folder, or "".
func repositoryOf(dir string) string {
	for !exists(filepath.Join(dir, ".git")) {
		if dir == filepath.Dir(dir) {
			return ""
		}
		dir = filepath.Dir(dir)
	}
	path := filepath.Join(dir, ".git")
	text, _ := readPolicy(path) // most often it is a folder
	if named, ok := strings.CutPrefix(strings.TrimSpace(string(text)), "gitdir: "); ok {
		if path = named; !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		if worktrees := filepath.Dir(path); filepath.Base(worktrees) == "worktrees" {
			path = filepath.Dir(worktrees)
		}
	}
	return resolve(path, false)
}
