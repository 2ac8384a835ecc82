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

// isControl reports whether a path from the workspace is or lies in a control file, or is a folder for one, at any depth.
func isControl(relative string) bool {
	path := "/" + strings.ToLower(filepath.ToSlash(relative)) + "/" // some file systems ignore case
	if _, inside, ok := strings.Cut(path, "/.git/modules/"); ok && (strings.Contains(inside, "/hooks/") || strings.HasSuffix(inside, "/config/")) {
		return true
	}
	return slices.ContainsFunc(controlFiles[:], func(control string) bool {
		folder, _, nested := strings.Cut(control, "/")
		return strings.Contains(path, "/"+control+"/") || nested && strings.HasSuffix(path, "/"+folder+"/")
	})
}

// controlIn gives a control file that a request would change, or "".
func (g *Guard) controlIn(r *request) string {
	for _, p := range r.Paths {
		relative, inside := vfs.Within(g.Workspace, p.Name)
		switch {
		case !inside || p.Classes&changes == 0:
		case isControl(relative), slices.Contains(g.linkedControls(), p.Name):
			return p.Name
		case relative == "." && p.Classes&effect.Destructive != 0 && r.Argv == nil:
			return p.Name
		case relative == "." && r.op == "copy": // a tree is merged into the workspace
			for _, control := range controlFiles {
				if exists(filepath.Join(r.Paths[0].Name, control)) {
					return filepath.Join(p.Name, control)
				}
			}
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
	for _, control := range controlFiles {
		before := len(found)
		_ = filepath.WalkDir(filepath.Join(g.Workspace, control), func(path string, _ fs.DirEntry, _ error) error { // most are missing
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
