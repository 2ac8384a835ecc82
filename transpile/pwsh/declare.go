package pwsh

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
)

// A site is a statement of the translation, and the way to it.
type site struct {
	parent *site
	block  *ast.Block
	index  int
	depth  int
	// A block repeats if it may run several times in one of PowerShell's scopes. A root is the body of such a scope.
	repeats, isRoot bool
	inTry           bool
}

// A reach is where a variable is used.
type reach struct {
	site   *site      // the first statement with a use, in the innermost block that has them all
	first  *ast.Ident // in the order of running
	writes int
}

// A declarer finds where the lifted variables are used.
type declarer struct {
	*translator
	reaches map[*variable]*reach
	order   []*variable
}

// declareVariables gives each lifted variable a let. That is its first assignment if it can be,
// and otherwise stands outside any loop, since PowerShell's variables last as long as their scope.
func (t *translator) declareVariables(body *ast.Block) {
	d := &declarer{translator: t, reaches: map[*variable]*reach{}}
	d.block(body, site{})
	added := map[*ast.Block]map[int][]ast.Stmt{}
	for _, v := range d.order {
		r := d.reaches[v]
		lasting := outermost(r.site, v.scope == t.top)
		if d.declareInPlace(v, r, lasting == r.site) {
			continue
		}
		block := lasting.block
		if added[block] == nil {
			added[block] = map[int][]ast.Stmt{}
		}
		t.at = r.first.Range
		i := aboveRemarks(block.Stmts, lasting.index)
		added[block][i] = append(added[block][i], &ast.Let{Range: t.at, Mut: true, Pattern: t.ident(v.ishName), Value: t.null()})
	}
	for block, lets := range added {
		var stmts []ast.Stmt
		for i, stmt := range block.Stmts {
			stmts = append(append(stmts, lets[i]...), stmt)
		}
		block.Stmts = stmts
	}
}

// outermost gives the nearest site around s that runs once in the scope of a variable.
func outermost(s *site, isTop bool) *site {
	lasting := s
	for ; s.parent != nil && (isTop || !s.isRoot); s = s.parent {
		if s.repeats || s.isRoot {
			lasting = s.parent
		}
	}
	return lasting
}

func (d *declarer) declareInPlace(v *variable, r *reach, runsOnce bool) bool {
	stmt, ok := r.site.block.Stmts[r.site.index].(*ast.ExprStmt)
	if !ok {
		return false
	}
	assign, ok := stmt.X.(*ast.Assign)
	if !ok || assign.Target != ast.Expr(r.first) || assign.Op != ast.NoOp {
		return false
	}
	// If the assignment fails and the script goes on, it finds the value from the turn before.
	replaces := cannotFail(assign.Value) || r.site.inTry || d.stopsAtErrors && !d.keepsGoing
	if !runsOnce && (!replaces || v.isUsedByFunctions) {
		return false
	}
	r.site.block.Stmts[r.site.index] = &ast.Let{Range: stmt.Range, Mut: r.writes > 1, Pattern: r.first, Value: assign.Value}
	return true
}

func cannotFail(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.Ident, *ast.Template:
		return true
	case *ast.Field:
		return cannotFail(x.X)
	case *ast.Array:
		return all(x.Items, cannotFail)
	case *ast.Record:
		return all(x.Entries, func(e *ast.Entry) bool { return cannotFail(e.Value) })
	}
	return isLiteral(x) || slices.Contains([]string{"var", "object", "ordered"}, calleeOf(x)) && all(x.(*ast.Call).Args, cannotFail)
}

// block visits statements, each at a site like the given one.
func (d *declarer) block(b *ast.Block, like site) {
	like.block, like.isRoot = b, d.roots[b]
	if like.parent != nil {
		like.depth = like.parent.depth + 1
	}
	for i, stmt := range b.Stmts {
		s := like
		s.index = i
		d.visit(stmt, &s)
	}
}

func (d *declarer) visit(node ast.Node, at *site) {
	inner := site{parent: at, inTry: at.inTry}
	switch n := node.(type) {
	case *ast.Ident:
		d.use(n, at)
	case *ast.Assign:
		d.visit(n.Value, at)
		d.visit(n.Target, at)
		if name, ok := n.Target.(*ast.Ident); ok && d.occurrences[name] != nil {
			d.reaches[d.occurrences[name]].writes++
		}
	case *ast.Block:
		d.block(n, inner)
	case *ast.Try:
		inner.inTry = true
		d.block(n.Body, inner)
		for _, b := range []*ast.Block{n.Catch, n.Finally} {
			if b != nil {
				d.visit(b, at)
			}
		}
	case *ast.While, *ast.For, *ast.Func:
		_, isFunc := n.(*ast.Func)
		inner.repeats, inner.inTry = true, at.inTry && !isFunc
		ast.Children(n, func(child ast.Node) {
			if body, ok := child.(*ast.Block); ok {
				d.block(body, inner)
			} else {
				// A condition, or a body after =>, has no statements, but it repeats too.
				d.visit(child, &site{parent: at, depth: at.depth + 1, repeats: true})
			}
		})
	default:
		ast.Children(n, func(child ast.Node) { d.visit(child, at) })
	}
}

func (d *declarer) use(name *ast.Ident, at *site) {
	v := d.occurrences[name]
	if v == nil {
		return
	}
	r := d.reaches[v]
	if r == nil {
		r = &reach{site: at, first: name}
		d.reaches[v], d.order = r, append(d.order, v)
	}
	for r.site.block != at.block || r.site.block == nil {
		if r.site.depth >= at.depth {
			r.site = r.site.parent
		} else {
			at = at.parent
		}
	}
}
