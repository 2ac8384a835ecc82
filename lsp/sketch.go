package lsp

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
)

// sketch stands in for d in a completion at offset, and is quicker to get after an edit. A full tree
// must give each statement below the edit its new range, so a sketch borrows those from the previous
// tree as they were. Their ranges still lie past the cursor, but are in the previous text.
func (d *document) sketch(offset int) *document {
	old := d.previous
	if d.file != nil || old == nil {
		return d
	}
	growth := len(d.content) - len(old.content)
	unchanged := len(old.content) - commonSuffix(old.content, d.content)
	stmts := old.file.Body.Stmts
	first := slices.IndexFunc(stmts, func(stmt ast.Stmt) bool {
		start := stmt.Span().Start
		return start > max(unchanged, offset, offset-growth) && old.content[start-1] == '\n'
	})
	if first < 0 {
		return d
	}
	parser := d.parser // a copy, since it remembers only the last text
	file, _ := parser.Parse(&ast.Source{Name: d.path, Text: d.content[:stmts[first].Span().Start+growth]})
	file.Body.Stmts = append(file.Body.Stmts, stmts[first:]...)

	sketch := &document{text: d.text, uri: d.uri, path: d.path, file: file, previous: old, borrowed: map[*ast.Func]bool{}}
	for _, stmt := range stmts[first:] {
		for _, name := range declaredBy(stmt) {
			sketch.borrowed[name.function] = true
		}
	}
	return sketch
}

// holder gives the document whose text the ranges of f are in.
func (d *document) holder(f *ast.Func) *document {
	if d.borrowed[f] {
		return d.previous
	}
	return d
}

func commonSuffix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}
