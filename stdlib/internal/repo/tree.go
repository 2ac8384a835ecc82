package repo

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/value"
)

const (
	usualFolders = 30
	usualNames   = 20 // of each folder but the first, which gets three times as many
)

var treeDecl = &builtin.Decl{
	Signature: `repo.tree(path: String = ".", options?: {limit?: Int, ignore?: Bool}) -> {project: Array<String>, files: Int, dirs: Int, ` +
		`important: Array<String>, folders: Array<{path: String, files: Int, entries: Array<String>, more: Int}>, ` +
		`omitted: Int, ignored: Array<String>, ignored_count: Int, unreadable: Int}`,
	Effects: effect.ReadLocal,
	Summary: "Maps a project's folders, the shallowest first.",
	Detail: "A folder's files counts all that are below it, and more the entries that are not listed. limit is on folders, and omitted counts the rest. " +
		"Unless ignore is false, it leaves out what .gitignore names, installed packages, caches and a build's output.",
	Example: `mkdir("app")
file.write("app/.gitignore", "*.log\n")
file.write("app/run.log", "")
file.write("app/go.mod", "")
repo.tree("app").folders  #=> [{path: "app", files: 2, entries: [".gitignore", "go.mod"], more: 0}]`,
	Run: tree,
}

// A folder is one of those that a survey lists.
type folder struct {
	path    string
	parent  *folder
	entries []string // folders first, each with a final slash
	files   int      // at any depth
}

// A survey is what a walk of a whole project finds.
type survey struct {
	*walker
	folders            []*folder // the first is the root
	dirs               int
	project, important []string
}

// newSurvey walks breadth first, so that the folders within the limit are the shallowest.
func newSurvey(c *builtin.Context, path string, options value.Value, limit int) (*survey, error) {
	s := &survey{walker: newWalker(c, options)}
	s.skipsOutput = true
	root, err := s.root(path)
	if err != nil {
		return nil, err
	}
	type visit struct {
		place
		within *folder // the nearest listed folder above it
	}
	for queue := []visit{{place: root}}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		entries, err := s.list(&at.place)
		if at.within != nil {
			err = s.tolerate(err)
		}
		if err != nil {
			return nil, err
		}
		own := &folder{path: filepath.ToSlash(at.path), parent: at.within}
		if len(s.folders) < limit {
			s.folders, at.within = append(s.folders, own), own
		}
		var files []string
		for _, entry := range entries {
			if entry.IsDir() {
				s.dirs++
				queue, own.entries = append(queue, visit{at.child(entry.Name()), at.within}), append(own.entries, entry.Name()+"/")
			} else {
				files = append(files, entry.Name())
			}
		}
		own.entries = append(own.entries, files...)
		for f := at.within; f != nil; f = f.parent {
			f.files += len(files)
		}
	}
	s.recognize()
	return s, nil
}

func (s *survey) recognize() {
	for _, name := range s.folders[0].entries {
		kind := projectOf(name)
		if kind != "" && !slices.Contains(s.project, kind) {
			s.project = append(s.project, kind)
		}
		if kind != "" || strings.HasPrefix(name, "README") || slices.Contains([]string{"src/", "lib/", "app/", "cmd/", "test/", "tests/"}, name) {
			s.important = append(s.important, name)
		}
	}
}

func tree(c *builtin.Context, args []value.Value) (value.Value, error) {
	limit, err := limitOf(args[1], usualFolders)
	if err != nil {
		return value.Null(), err
	}
	s, err := newSurvey(c, args[0].Str(), args[1], limit)
	if err != nil {
		return value.Null(), err
	}
	shape := value.NewShape("path", "files", "entries", "more")
	rows := make([]value.Value, len(s.folders))
	for i, f := range s.folders {
		names := f.entries
		if limit != unlimited && i == 0 {
			names = capped(names, 3*usualNames)
		} else if limit != unlimited {
			names = capped(names, usualNames)
		}
		rows[i] = shape.New(value.String(f.path), value.Int(f.files), value.Strings(names), value.Int(len(f.entries)-len(names)))
	}
	return value.NewShape("project", "files", "dirs", "important", "folders", "omitted", "ignored", "ignored_count", "unreadable").New(
		value.Strings(s.project), value.Int(s.folders[0].files), value.Int(s.dirs), value.Strings(s.important), value.Array(rows),
		value.Int(s.dirs+1-len(rows)), value.Strings(capped(s.skipped, maxSkipped)), value.Int(len(s.skipped)), value.Int(s.unreadable),
	), nil
}
