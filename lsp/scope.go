package lsp

import (
	"slices"
	"strings"
	"sync"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/resolve"
)

// maxExcerpt is how many bytes of other statements an excerpt takes in.
const maxExcerpt = 16 << 10

var keywords = sync.OnceValue(func() []string {
	return strings.Fields(`and break catch continue else false finally fn for if import in
		let match mut not null or pub return throw true try while`)
})

// A declared is a name that a statement or a pattern introduces. The tree alone tells that
// much, so what is in scope is known without resolving the file.
type declared struct {
	*ast.Ident
	function *ast.Func // if it names one
	mutable  bool
	assigned bool // by a plain =, which declares only what is not in scope
}

func declaredBy(stmt ast.Stmt) []declared {
	var names []declared
	switch stmt := stmt.(type) {
	case *ast.FuncDecl:
		names = []declared{{Ident: stmt.Name, function: stmt.Func}}
	case *ast.Let:
		_, f := namedFunction(stmt)
		for _, name := range resolve.PatternNames(stmt.Pattern) {
			names = append(names, declared{Ident: name, function: f, mutable: stmt.Mut})
		}
	case *ast.ExprStmt:
		if assign, ok := stmt.X.(*ast.Assign); ok && assign.Op == ast.NoOp && is[*ast.Ident](assign.Target) {
			_, f := namedFunction(assign)
			names = []declared{{Ident: assign.Target.(*ast.Ident), function: f, mutable: true, assigned: true}}
		}
	}
	return slices.DeleteFunc(names, func(d declared) bool { return d.Name == "" })
}

// around lists the nodes that the cursor is in, from the file inward.
func around(file *ast.File, offset int) []ast.Node {
	path := []ast.Node{file}
	for {
		var inner ast.Node
		ast.Children(path[len(path)-1], func(child ast.Node) {
			if touches(child, offset) && !is[*ast.Row](child) {
				inner = child
			}
		})
		if inner == nil {
			return path
		}
		path = append(path, inner)
	}
}

// inScope visits the names that are declared for the cursor at the end of path, the innermost first.
func inScope(path []ast.Node, offset int, visit func(declared)) {
	var inner ast.Node
	bound := func(pattern ast.Pattern) {
		for _, name := range resolve.PatternNames(pattern) {
			visit(declared{Ident: name, mutable: true})
		}
	}
	for _, node := range slices.Backward(path) {
		switch node := node.(type) {
		case *ast.Block:
			for _, stmt := range slices.Backward(node.Stmts) {
				// Named functions are hoisted, and see what is below them.
				visible := stmt.Span().End < offset || is[*ast.FuncDecl](stmt) || is[*ast.FuncDecl](inner)
				for _, d := range declaredBy(stmt) {
					if visible || stmt == inner && d.function != nil && !d.assigned {
						visit(d)
					}
				}
			}
		case *ast.Func:
			for _, param := range node.Params {
				if param.End < offset {
					bound(param.Name)
				}
			}
		case *ast.For:
			if inner == node.Body {
				bound(node.Pattern)
			}
		case *ast.Arm:
			bound(node.Pattern)
		case *ast.Try:
			if node.Error != nil && inner == node.Catch {
				bound(node.Error)
			}
		}
		inner = node
	}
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
	for queue := []ast.Node{focus}; len(queue) > 0; queue = queue[1:] {
		ast.Inspect(queue[0], func(node ast.Node) bool {
			if name, ok := node.(*ast.Ident); ok {
				for _, stmt := range writers[name.Name] {
					if !kept[stmt] && size < maxExcerpt {
						kept[stmt], queue = true, append(queue, stmt)
						size += stmt.Span().End - stmt.Span().Start
					}
				}
				delete(writers, name.Name)
			}
			return true
		})
	}
	cut := *file
	cut.Body = &ast.Block{Range: file.Body.Range}
	for _, stmt := range file.Body.Stmts {
		if kept[stmt] || is[*ast.Import](stmt) {
			cut.Body.Stmts = append(cut.Body.Stmts, stmt)
		}
	}
	return &cut
}

func namesWrittenBy(stmt ast.Stmt) (names []string) {
	if stmt, ok := stmt.(*ast.ExprStmt); ok {
		if assign, ok := stmt.X.(*ast.Assign); ok {
			root, _ := resolve.SplitPlace(assign.Target)
			return []string{root.Name}
		}
	}
	for _, d := range declaredBy(stmt) {
		names = append(names, d.Name)
	}
	return names
}

// analyseAround analyses as much of doc as bears on the cursor at the end of path, which is in a statement.
func (w *workspace) analyseAround(doc *document, path []ast.Node) *analysis {
	const topLevel = 2 // below the file and its body
	return w.analyse(doc, excerpt(doc.tree(), path[topLevel]))
}
