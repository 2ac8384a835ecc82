package lsp

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/resolve"
)

var keywords = []string{
	"and", "break", "catch", "continue", "else", "false", "finally", "fn", "for", "if", "import", "in",
	"let", "match", "mut", "not", "null", "or", "pub", "return", "throw", "true", "try", "while",
}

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
			// Just before a block, which mending may have supplied, the cursor is still in the header.
			ahead := inner != nil && is[*ast.Block](child) && child.Span().Start == offset
			if touches(child, offset) && !is[*ast.Row](child) && !ahead {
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
