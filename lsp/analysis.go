package lsp

import (
	"sync"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/check"
	"github.com/ish-lang/ish/internal/resolve"
	"github.com/ish-lang/ish/stdlib"
)

// An analysis is what is known of a document and its imports, for as long as none of them changes.
type analysis struct {
	*resolve.Program
	doc       *document
	file      *ast.File
	documents map[*ast.Source]*document // doc and all that it imports
	imported  map[string]*ast.File      // by the path that was tried; nil where that failed

	checked     func() *check.Result
	occurrences func() []occurrence
	compiles    func() bool
}

// analyse resolves file, which is the tree of doc or stands in for it.
func (w *workspace) analyse(doc *document, file *ast.File) *analysis {
	a := &analysis{
		doc: doc, file: file,
		documents: map[*ast.Source]*document{file.Source: doc}, imported: map[string]*ast.File{},
	}
	importFile := func(from *ast.File, name string) (*ast.File, error) {
		path := w.importPath(a.documents[from.Source], name)
		target, err := w.at(path)
		if a.imported[path] = nil; err != nil {
			return nil, err
		}
		if a.imported[path] = target.tree(); target.path == doc.path {
			return file, nil
		}
		a.documents[target.tree().Source] = target
		return target.tree(), nil
	}
	a.Program = resolve.File(file, resolve.Options{Library: stdlib.Library(), Import: importFile})
	a.checked = sync.OnceValue(func() *check.Result { return check.Program(a.Program) })
	a.occurrences = sync.OnceValue(a.findOccurrences)
	a.compiles = sync.OnceValue(a.compile)
	return a
}

// current gives an analysis of doc as it and its imports are now. Only an open document keeps one.
func (w *workspace) current(doc *document) *analysis {
	if a := doc.analysis; a != nil && a.file == doc.tree() && w.importsUnchanged(a) {
		return a
	}
	a := w.analyse(doc, doc.tree())
	if w.opened[doc.uri] == doc {
		doc.analysis = a
	}
	return a
}

func (w *workspace) importsUnchanged(a *analysis) bool {
	for path, before := range a.imported {
		var now *ast.File
		if doc, err := w.at(path); err == nil {
			now = doc.tree()
		}
		if now != before {
			return false
		}
	}
	return true
}

// analysisOf gives the analysis of the document that a request names.
func (w *workspace) analysisOf(id protocol.TextDocumentIdentifier) (*analysis, error) {
	doc, err := w.document(id)
	if err != nil {
		return nil, err
	}
	return w.current(doc), nil
}

// importsOf lists the import statements of a file.
func importsOf(file *ast.File) (imports []*ast.Import) {
	for _, stmt := range file.Body.Stmts {
		if stmt, ok := stmt.(*ast.Import); ok {
			imports = append(imports, stmt)
		}
	}
	return imports
}

// pathTo lists the nodes from root down to the one of type T that has the given range, or is empty.
func pathTo[T ast.Node](root ast.Node, at ast.Range) (path []ast.Node) {
	var search func(ast.Node)
	found := false
	search = func(node ast.Node) {
		if found || !touches(node, at.Start) {
			return
		}
		path = append(path, node)
		if found = is[T](node) && node.Span() == at; !found {
			ast.Children(node, search)
		}
		if !found {
			path = path[:len(path)-1]
		}
	}
	search(root)
	return path
}

func is[T ast.Node](node ast.Node) bool {
	_, ok := node.(T)
	return ok
}
