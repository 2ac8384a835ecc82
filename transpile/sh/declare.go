package sh

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
)

// A position is a statement of a block.
type position struct {
	block *ast.Block
	index int
}

// An extent is where a lifted variable occurs.
type extent struct {
	path   []position // to its first occurrence, as far as the innermost block that has them all
	first  ast.Node
	writes int
	shared bool // a function uses it, and it is not that function's own
}

// A placer finds the extent of each lifted variable.
type placer struct {
	*translator
	path    []position
	within  *function
	hoisted bool // inside a fn, which can use what is declared below it
	extents map[*variable]*extent
}

// declareVariables gives each lifted variable its let, as late and as deep as it can stand.
func (t *translator) declareVariables(body *ast.Block) {
	p := &placer{translator: t, extents: map[*variable]*extent{}}
	if len(t.occurrences) == 0 {
		return
	}
	p.visit(body)
	added := map[*ast.Block]map[int][]ast.Stmt{}
	for _, v := range t.ordered {
		e := p.extents[v]
		if e == nil || v.isLoopOnly() {
			continue
		}
		if e.shared && (len(e.path) == 0 || p.isCalledBy(v, body.Stmts[e.path[0].index])) {
			e.path, e.first = []position{{body, startOf(body)}}, nil
		}
		at := e.path[len(e.path)-1]
		if e.shared {
			at = e.path[0]
		}
		if let := t.letFor(v, e, at); let != nil {
			if added[at.block] == nil {
				added[at.block] = map[int][]ast.Stmt{}
			}
			index := aboveComments(at)
			added[at.block][index] = append(added[at.block][index], let)
		}
	}
	for block, lets := range added {
		var stmts []ast.Stmt
		for i, stmt := range block.Stmts {
			stmts = append(append(stmts, lets[i]...), stmt)
		}
		block.Stmts = stmts
	}
}

// letFor turns the first assignment into the declaration, or else gives one to put before it.
func (t *translator) letFor(v *variable, e *extent, at position) ast.Stmt {
	stmt := at.block.Stmts[at.index]
	t.at = stmt.Span()
	let := &ast.Let{Range: t.at, Mut: true, Pattern: t.ident(v.ishName)}
	if s, ok := stmt.(*ast.ExprStmt); ok && s.X == e.first {
		if assign, ok := s.X.(*ast.Assign); ok && assign.Op == ast.NoOp {
			let.Mut, let.Value, at.block.Stmts[at.index] = e.writes > 1, assign.Value, let
			return nil
		}
	}
	let.Value = map[kind]ast.Expr{text: t.str(""), integer: t.int(0), list: t.array()}[v.kind()]
	return let
}

// isCalledBy reports whether a function that uses a variable may run before a top-level statement is over.
func (p *placer) isCalledBy(v *variable, stmt ast.Stmt) bool {
	return slices.ContainsFunc(v.users, func(f *function) bool { return f.firstCall <= stmt.Span().Start })
}

// startOf gives the first statement that is no comment.
func startOf(body *ast.Block) int {
	return slices.IndexFunc(body.Stmts, func(stmt ast.Stmt) bool { _, remark := stmt.(*ast.Remark); return !remark })
}

// aboveComments gives the place before a statement that does not part it from the comment on it.
func aboveComments(at position) int {
	i := at.index
	for ; i > 0; i-- {
		if remark, ok := at.block.Stmts[i-1].(*ast.Remark); !ok || remark.Text == "" || remark.Trailing {
			return i
		}
	}
	return at.index // the comments that open a block stay first
}

func (p *placer) visit(node ast.Node) {
	switch n := node.(type) {
	case *ast.Block:
		for i, stmt := range n.Stmts {
			p.path = append(p.path, position{n, i})
			p.visit(stmt)
			p.path = p.path[:len(p.path)-1]
		}
		return
	case *ast.FuncDecl:
		p.hoisted = true
		defer func() { p.hoisted = false }()
	case *ast.Func:
		if f := p.bodies[n]; f != nil {
			defer func(outer *function) { p.within = outer }(p.within)
			p.within = f
		}
	}
	ast.Children(node, p.visit)
	if o, ok := p.occurrences[node]; ok {
		p.extend(o, node)
	}
}

func (p *placer) extend(o occurrence, node ast.Node) {
	e := p.extents[o.variable]
	if e == nil {
		e = &extent{}
		p.extents[o.variable] = e
	}
	if o.role == writing {
		e.writes++
	}
	if p.within != o.owner {
		if e.shared = true; p.hoisted {
			return
		}
	}
	if e.first == nil {
		e.path, e.first = slices.Clone(p.path), node
	}
	depth := 1
	for depth < min(len(e.path), len(p.path)) && e.path[depth].block == p.path[depth].block {
		depth++
	}
	e.path = e.path[:depth]
}
