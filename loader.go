package ish

import (
	"cmp"
	"path/filepath"

	"github.com/ish-lang/ish/grammar"
	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/host"
)

// A loader reads and parses the files of one program, each once.
type loader struct {
	host   *host.Handle
	files  map[string]*ast.File // by real path
	folder map[*ast.File]string // where each file's imports start from
}

func newLoader(h *host.Handle) *loader {
	return &loader{host: h, files: map[string]*ast.File{}, folder: map[*ast.File]string{}}
}

func (l *loader) script(script Script) (*ast.File, error) {
	if script.Path != "" {
		return l.file(script.Path, script.Path)
	}
	return grammar.Parse(&ast.Source{Name: cmp.Or(script.Name, "<script>"), Text: script.Source})
}

// imported finds path beside the real file that imports it, so that a link to a script works.
func (l *loader) imported(from *ast.File, path string) (*ast.File, error) {
	folder, isFile := l.folder[from]
	if !isFile || filepath.IsAbs(path) {
		return l.file(path, path)
	}
	return l.file(filepath.Join(folder, path), filepath.Join(filepath.Dir(from.Source.Name), path))
}

func (l *loader) file(path, name string) (*ast.File, error) {
	realPath, err := l.host.RealPath(path)
	if err != nil {
		realPath = path // a pipe has none, and reading explains any other failure
	}
	if file := l.files[realPath]; file != nil {
		return file, nil
	}
	text, err := l.host.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := grammar.Parse(&ast.Source{Name: name, Text: string(text)})
	if err != nil {
		return nil, err
	}
	l.files[realPath], l.folder[file] = file, filepath.Dir(realPath)
	return file, nil
}
