package guard

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host/vfs"
	"github.com/ish-lang/ish/internal/state"
)

// controlFiles are those in a workspace that decide what runs later, outside the gate.
var controlFiles = [...]string{
	".git/hooks", ".git/config", ".git/config.worktree", ".git/commondir", ".git/info/attributes", ".husky", ".ish", shieldName, ".envrc", ".mcp.json",
	".claude/settings.json", ".claude/settings.local.json", ".claude/hooks", ".codex", ".gemini/settings.json",
	".cursor/mcp.json", ".cursor/hooks.json", ".cursor/cli.json", "opencode.json", "opencode.jsonc", ".opencode",
	".vscode/settings.json", ".vscode/tasks.json", ".vscode/mcp.json",
}

// controlPath writes a path from the workspace for matching: between slashes, in lower case as some file systems ignore it,
// and after the last names of the workspace, which may itself be a folder such as .git/hooks.
func (g *Guard) controlPath(relative string) string {
	path := filepath.Join(filepath.Base(filepath.Dir(g.Workspace)), filepath.Base(g.Workspace), relative)
	return "/" + strings.ToLower(filepath.ToSlash(path)) + "/"
}

// isControl reports whether a controlPath is or lies in a control file, at any depth.
func isControl(path string) bool {
	if _, inside, ok := strings.Cut(path, "/.git/modules/"); ok && (strings.Contains(inside, "/hooks/") || strings.HasSuffix(inside, "/config/")) {
		return true
	}
	return slices.ContainsFunc(controlFiles[:], func(control string) bool { return strings.Contains(path, "/"+control+"/") })
}

// holdsControls reports whether a controlPath is a folder for control files, such as .git.
func holdsControls(path string) bool {
	return slices.ContainsFunc(controlFiles[:], func(control string) bool {
		folder, _, nested := strings.Cut(control, "/")
		return nested && strings.HasSuffix(path, "/"+folder+"/")
	})
}

// controlIn gives a control file that a request would change, or "".
func (g *Guard) controlIn(r *request) string {
	makesFolders := r.op == "make the folder" || r.Plain && len(r.Inner) == 0 && r.runs("mkdir")
	for _, p := range r.Paths {
		relative, inside := vfs.Within(g.Workspace, p.Name)
		switch {
		case !inside || p.Classes&changes == 0:
		case isControl(g.controlPath(relative)), slices.Contains(g.linkedControls(), p.Name):
			return p.Name
		case holdsControls(g.controlPath(relative)) && !makesFolders:
			return p.Name
		case relative == "." && p.Classes&effect.Destructive != 0 && r.Argv == nil:
			return p.Name
		}
	}
	return ""
}

// linkedControls gives what hooks that are symbolic links lead to, since changing that changes them.
func (g *Guard) linkedControls() []string {
	g.linksOnce.Do(func() {
		hooks := filepath.Join(g.Workspace, ".git", "hooks")
		entries, _ := os.ReadDir(hooks) // a workspace need have none
		for _, entry := range entries {
			if path := filepath.Join(hooks, entry.Name()); resolve(path, false) != path {
				g.links = append(g.links, resolve(path, false))
			}
		}
	})
	return g.links
}

// A fingerprint changes when a file's content, mode or target does.
type fingerprint string

// maxControls bounds the files that are compared in each control folder.
const maxControls = 2000

// controlRoots gives the control files at the top of the workspace.
func (g *Guard) controlRoots() (roots []string) {
	if isControl(g.controlPath(".")) {
		return []string{g.Workspace}
	}
	for _, control := range controlFiles {
		roots = append(roots, filepath.Join(g.Workspace, control))
		if folder, rest, nested := strings.Cut(control, "/"); nested && folder == filepath.Base(g.Workspace) {
			roots = append(roots, filepath.Join(g.Workspace, rest))
		}
	}
	return roots
}

func (g *Guard) fingerprints() map[string]fingerprint {
	found := map[string]fingerprint{}
	add := func(path string) {
		info, err := os.Lstat(path)
		if err != nil || info.IsDir() || strings.HasSuffix(path, ".sample") {
			return
		}
		target, _ := os.Readlink(path)
		content, _ := readPolicy(path) // what is too big or no plain file shows in its size and mode
		if len(content) == 0 {
			content = []byte(info.ModTime().String())
		}
		found[path] = fingerprint(state.Key(info.Mode().String() + target + string(content)))
	}
	add(filepath.Join(g.Workspace, ".git")) // as a file, it says where the repository is
	for _, root := range g.controlRoots() {
		before := len(found)
		_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error { // most are missing
			if add(path); len(found) > before+maxControls {
				return fs.SkipAll
			}
			return nil
		})
	}
	return found
}

// watchControls notes the control files before a run's first program starts.
func (g *Guard) watchControls() {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.run.controls == nil && g.Workspace != "" {
		g.run.controls = g.fingerprints()
	}
}

// reportControls tells of each that has changed since, unless a person approved that.
func (g *Guard) reportControls() {
	g.mu.Lock()
	before, approved := g.run.controls, g.run.approved
	g.run.controls = nil
	g.mu.Unlock()
	if before == nil {
		return
	}
	after := g.fingerprints()
	paths := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		if before[path] != after[path] && !slices.ContainsFunc(approved, func(a approval) bool { return a.covers(path) }) {
			g.notice("control_file_changed", path, "a program changed "+path+", which decides what runs outside the gate; look at it before it is used")
		}
	}
}
