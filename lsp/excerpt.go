package lsp

import (
	"slices"
	"sort"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/resolve"
)

// maxExcerpt is how many bytes of other statements an excerpt takes in.
const maxExcerpt = 16 << 10

// analyseAround analyses as much of doc as bears on the cursor at the end of path, which is in a statement.
func (w *workspace) analyseAround(doc *document, path []ast.Node) *analysis {
	const topLevel = 2 // below the file and its body
	return w.analyse(doc, excerpt(doc.tree(), path[topLevel]))
}

// excerpt cuts a file down to one top-level statement and those that it depends on, the nearest first.
// Analysing that is quick in a file of any size.
func excerpt(file *ast.File, focus ast.Node) *ast.File {
	writers := map[string][]ast.Stmt{}
	for _, stmt := range file.Body.Stmts {
		for _, name := range namesWrittenBy(stmt) {
			writers[name] = append(writers[name], stmt)
		}
	}
	kept, size := map[ast.Node]bool{focus: true}, 0
	for queue := []ast.Node{focus}; len(queue) > 0 && size < maxExcerpt; queue = queue[1:] {
		ast.Inspect(queue[0], func(node ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok {
				for _, stmt := range reaching(writers[name.Name], queue[0]) {
					if !kept[stmt] && size < maxExcerpt {
						kept[stmt], queue = true, append(queue, stmt)
						size += stmt.Span().End - stmt.Span().Start
					}
				}
			}
			return true
		})
	}
	cut := *file
	cut.Body = &ast.Block{Range: file.Body.Range}
	cut.Body.Stmts = slices.DeleteFunc(slices.Clone(file.Body.Stmts), func(stmt ast.Stmt) bool {
		return !kept[stmt] && !is[*ast.Import](stmt)
	})
	return &cut
}

// reaching picks, of the statements that write a name, the declaration that user sees and the assignments since.
func reaching(writers []ast.Stmt, user ast.Node) []ast.Stmt {
	before := sort.Search(len(writers), func(i int) bool { return writers[i].Span().Start >= user.Span().Start })
	if before == 0 {
		return writers[:min(len(writers), 1)] // it is declared below
	}
	first := before - 1
	for first > 0 && is[*ast.ExprStmt](writers[first]) {
		first--
	}
	return writers[first:before]
}

func namesWrittenBy(stmt ast.Stmt) (names []string) {
	if stmt, ok := stmt.(*ast.ExprStmt); ok {
		if assign, ok := stmt.X.(*ast.Assign); ok {
			if root, _ := resolve.SplitPlace(assign.Target); root != nil {
				return []string{root.Name}
			}
		}
	}
	for _, d := range declaredBy(stmt) {
		names = append(names, d.Name)
	}
	return names
}
