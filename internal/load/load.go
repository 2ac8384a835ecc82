// Package load reads and parses the files of a program.
package load

import (
	"path/filepath"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
)

// Files is where a Loader reads from. A *host.Handle is one.
type Files interface {
	RealPath(path string) (string, error)
	ReadFile(path string) ([]byte, error)
}

// A Loader reads and parses files, each once.
type Loader struct {
	from   Files
	files  map[string]*ast.File // by real path
	folder map[*ast.File]string // where each file's imports start from
}

// New makes a Loader that has read nothing.
func New(from Files) *Loader {
	return &Loader{from: from, files: map[string]*ast.File{}, folder: map[*ast.File]string{}}
}

// Add makes file stand for what is at path, as an editor's unsaved text does.
func (l *Loader) Add(path string, file *ast.File) { l.add(l.realPath(path), file) }

// File gives the file at path.
func (l *Loader) File(path string) (*ast.File, error) { return l.file(path, path) }

// Import finds path beside the real file that imports it, so that a link to a script works.
// From a source that is no file, it starts at the working directory.
func (l *Loader) Import(from *ast.File, path string) (*ast.File, error) {
	folder, isFile := l.folder[from]
	if !isFile || filepath.IsAbs(path) {
		return l.File(path)
	}
	return l.file(filepath.Join(folder, path), filepath.Join(filepath.Dir(from.Source.Name), path))
}

func (l *Loader) file(path, name string) (*ast.File, error) {
	realPath := l.realPath(path)
	if file := l.files[realPath]; file != nil {
		return file, nil
	}
	text, err := l.from.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := grammar.Parse(&ast.Source{Name: name, Text: string(text)})
	if err != nil {
		return nil, err
	}
	l.add(realPath, file)
	return file, nil
}

func (l *Loader) add(realPath string, file *ast.File) {
	l.files[realPath], l.folder[file] = file, filepath.Dir(realPath)
}

func (l *Loader) realPath(path string) string {
	if realPath, err := l.from.RealPath(path); err == nil {
		return realPath
	}
	return path // a pipe has none, and reading explains any other failure
}
