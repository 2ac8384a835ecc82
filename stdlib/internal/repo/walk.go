package repo

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/ignore"
	"github.com/ish-lang/ish/internal/value"
)

const maxSkipped = 10

// A walker lists the folders of a project, less what Git ignores and what tools have installed.
type walker struct {
	*builtin.Context
	noIgnore    bool
	skipsOutput bool     // also the folders that a build fills
	skipped     []string // the folders that it left out, each with a final slash
	unreadable  int
}

// A place is a folder, and the rules that reach it from above.
type place struct {
	path, abs string
	rules     ignore.Rules
}

func newWalker(c *builtin.Context, options value.Value) *walker {
	return &walker{Context: c, noIgnore: builtin.Option(options, "ignore").IsFalse()}
}

func (w *walker) root(path string) (place, error) {
	abs, err := w.Host.RealPath(path)
	p := place{path: filepath.Clean(path), abs: abs}
	if err == nil && !w.noIgnore {
		p.rules, _ = ignore.Inherited(w.Host, abs, ignore.Git)
	}
	return p, err
}

func (p place) child(name string) place {
	return place{filepath.Join(p.path, name), filepath.Join(p.abs, name), p.rules}
}

// list gives what is wanted of a folder, and adds the folder's own rules to p.
func (w *walker) list(p *place) ([]fs.DirEntry, error) {
	entries, err := w.Host.ReadDir(p.path)
	if err != nil {
		return nil, err
	}
	isProject := false
	for _, entry := range entries {
		if entry.Name() == ".git" && !w.noIgnore { // the rules above a repository do not reach into it
			p.rules, _ = ignore.Inherited(w.Host, p.abs, ignore.Git)
		}
		if entry.Name() == ignore.Git && !w.noIgnore {
			p.rules = p.rules.With(w.Host, p.abs, ignore.Git)
		}
		isProject = isProject || projectOf(entry.Name()) != ""
	}
	folder := strings.TrimSuffix(p.abs, string(filepath.Separator)) + string(filepath.Separator)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool {
		name := entry.Name()
		isNoise := entry.IsDir() && (isInstalled(name) || w.skipsOutput && isProject && isOutput(name))
		skip := !w.noIgnore && (isNoise || p.rules.Match(folder+name, entry.IsDir()))
		if name == ".git" || w.Host.Hides(folder+name) {
			return true
		}
		if skip && entry.IsDir() {
			w.skipped = append(w.skipped, filepath.ToSlash(filepath.Join(p.path, name))+"/")
		}
		return skip
	}), w.Budget.Step(len(entries))
}

// tolerate counts a file that cannot be read or has just gone, since that should not end a walk.
func (w *walker) tolerate(err error) error {
	if err != nil && (diag.Is(err, diag.OSDenied) || host.IsMissing(err)) {
		w.unreadable++
		return nil
	}
	return err
}

func isInstalled(name string) bool {
	switch name {
	case "node_modules", ".venv", "__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".tox", ".hg", ".svn":
		return true
	}
	return false
}

func isOutput(name string) bool { return name == "dist" || name == "build" || name == "target" }

// projectOf gives the kind of project that a file marks, or "".
func projectOf(name string) string {
	switch name {
	case "go.mod":
		return "go"
	case "package.json":
		return "node"
	case "pyproject.toml", "setup.py", "requirements.txt":
		return "python"
	case "Cargo.toml":
		return "rust"
	case "pom.xml", "build.gradle", "build.gradle.kts":
		return "java"
	case "Gemfile":
		return "ruby"
	case "composer.json":
		return "php"
	case "CMakeLists.txt":
		return "cmake"
	case "Makefile":
		return "make"
	}
	return ""
}
