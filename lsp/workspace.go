package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
	"github.com/ish-lang/ish/internal/host"
	"github.com/ish-lang/ish/internal/sources"
	"github.com/ish-lang/ish/lsp/internal/reparse"
)

// These bound what is read from disk, since a root may be a home folder and an import may name anything.
const (
	maxFileSize    = 4 << 20
	maxScanEntries = 20_000 // in each root
	maxScanBytes   = 16 << 20
	maxScanTime    = 5 * time.Second
)

// A workspace is the scripts that the client has open, laid over those on disk.
type workspace struct {
	disk   *host.Handle // can only read
	roots  []root
	opened map[protocol.DocumentUri]*document
	saved  map[string]*document // by real path
}

// A root is a folder that the client has open.
type root struct{ path, realPath string }

// A document is one script.
type document struct {
	*text
	uri     protocol.DocumentUri
	path    string           // the real one; the URI, for what is not a file
	version protocol.Integer // if it is open
	onDisk  fs.FileInfo      // if it is not

	parser       reparse.Document
	file         *ast.File // nil until the text is parsed
	syntaxErrors []*diag.Error
	previous     *document          // the text and tree that were last parsed, while file is nil
	borrowed     map[*ast.Func]bool // by a sketch, from previous

	analysis    *analysis
	diagnosed   *analysis // what the client's diagnostics come from
	lastEffects map[string]effect.Set
}

func (d *document) tree() *ast.File {
	if d.file == nil {
		d.file, d.syntaxErrors = d.parser.Parse(&ast.Source{Name: d.path, Text: d.content})
		d.previous = nil
	}
	return d.file
}

func (d *document) location(node ast.Node) protocol.Location {
	return protocol.Location{URI: d.uri, Range: d.rangeOf(node)}
}

func newWorkspace() (*workspace, error) {
	h, err := host.New(host.Config{Dir: host.System().Dir})
	if err != nil {
		return nil, err
	}
	return &workspace{
		disk:   h.Handle(host.NewBudget(context.Background(), host.Limits{}), effect.ReadLocal),
		opened: map[protocol.DocumentUri]*document{},
		saved:  map[string]*document{},
	}, nil
}

func (w *workspace) close() { w.disk.Budget().Close() }

// forget drops all that was worked out from the texts.
func (w *workspace) forget() {
	clear(w.saved)
	for _, doc := range w.opened {
		*doc = document{text: doc.text, uri: doc.uri, path: doc.path, version: doc.version}
	}
}

func (w *workspace) addRoot(uri string) {
	if path, ok := filePath(uri); ok {
		w.roots = append(w.roots, root{path, w.realPath(path)})
	}
}

// realPath follows links, as far as the path exists: a new file may not have been saved yet.
func (w *workspace) realPath(path string) string {
	if resolved, err := w.disk.RealPath(path); err == nil {
		return resolved
	}
	if folder := filepath.Dir(path); folder != path {
		return filepath.Join(w.realPath(folder), filepath.Base(path))
	}
	return path
}

// importPath starts beside the real file, as running does. A text that is no file starts at the first root.
func (w *workspace) importPath(from *document, name string) string {
	switch {
	case filepath.IsAbs(name):
		return name
	case from.path != from.uri:
		return filepath.Join(filepath.Dir(from.path), name)
	case len(w.roots) > 0:
		return filepath.Join(w.roots[0].path, name)
	}
	return name
}

func (w *workspace) document(id protocol.TextDocumentIdentifier) (*document, error) {
	if doc := w.opened[id.URI]; doc != nil {
		return doc, nil
	}
	if path, ok := filePath(id.URI); ok {
		return w.at(path)
	}
	return nil, fmt.Errorf("the document %q is not open", id.URI)
}

// at gives the script at path as the user sees it now.
func (w *workspace) at(path string) (*document, error) {
	path = w.realPath(path)
	for _, doc := range w.openDocuments() {
		if doc.path == path {
			return doc, nil
		}
	}
	info, err := w.disk.Stat(path)
	switch {
	case err != nil:
		delete(w.saved, path)
		return nil, err
	case !info.Mode().IsRegular():
		return nil, diag.New(diag.BadArg, "%s is not a regular file, so the language server does not read it", path)
	case info.Size() > maxFileSize:
		return nil, diag.New(diag.BadArg, "%s is over %d MiB, so the language server does not read it", path, maxFileSize>>20)
	}
	if doc := w.saved[path]; doc != nil && doc.onDisk.Size() == info.Size() && doc.onDisk.ModTime().Equal(info.ModTime()) {
		return doc, nil
	}
	content, err := w.read(path, info.Size())
	if err != nil {
		return nil, err
	}
	// An editor hides a byte order mark, and does not count it as a column.
	w.saved[path] = &document{text: newText(strings.TrimPrefix(content, "\ufeff")), uri: w.uriOf(path), path: path, onDisk: info}
	return w.saved[path], nil
}

// read stops at the size that the file claims: some in /proc look regular and empty, and never end.
func (w *workspace) read(path string, size int64) (string, error) {
	file, err := w.disk.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, size))
	return string(content), err
}

// uriOf spells a real path as the client would, which may reach its root through a link.
func (w *workspace) uriOf(path string) protocol.DocumentUri {
	for _, r := range w.roots {
		if below, err := filepath.Rel(r.realPath, path); err == nil && filepath.IsLocal(below) {
			return fileURI(filepath.Join(r.path, below))
		}
	}
	return fileURI(path)
}

func (w *workspace) openDocuments() []*document {
	return slices.SortedFunc(maps.Values(w.opened), func(a, b *document) int { return strings.Compare(a.uri, b.uri) })
}

// eachScript visits the open scripts, then near (if not nil) and those in and below its folder,
// then those in the roots. It reports whether it got through them all within the limits.
func (w *workspace) eachScript(near *document, visit func(*document)) (complete bool) {
	seen := map[string]bool{}
	visitOnce := func(doc *document) {
		if !seen[doc.path] {
			seen[doc.path] = true
			visit(doc)
		}
	}
	for _, doc := range w.openDocuments() {
		visitOnce(doc)
	}
	var folders []string
	if near != nil && near.path != near.uri {
		visitOnce(near)
		folders = append(folders, filepath.Dir(near.path))
	}
	for _, r := range w.roots {
		if !slices.Contains(folders, r.realPath) {
			folders = append(folders, r.realPath)
		}
	}

	complete = true
	deadline, size := time.Now().Add(maxScanTime), 0
	for _, folder := range folders {
		paths, err := sources.Find(w.disk, folder, maxScanEntries)
		complete = complete && !errors.Is(err, sources.ErrLimit)
		for _, path := range paths {
			if size > maxScanBytes || time.Now().After(deadline) {
				return false
			}
			if doc, err := w.at(path); err != nil {
				complete = false
			} else if !seen[doc.path] {
				size += len(doc.content)
				visitOnce(doc)
			}
		}
	}
	return complete
}
