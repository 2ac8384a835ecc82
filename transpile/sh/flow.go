package sh

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
)

// A fact holds for a variable at some point of the script, whichever way led there.
type fact struct {
	*variable
	local bool // it has been made local, as opposed to assigned
}

// A flow finds the reads that are certain to follow an assignment.
type flow struct {
	*translator
	known   map[fact]bool
	learnt  []fact // in order, so that what a branch added can be taken back
	stopped bool   // the way here has ended in a jump or an exit
	within  *function
	later   []*ast.Func
}

func (f *flow) topLevel(body *ast.Block) {
	for _, stmt := range body.Stmts {
		before := len(f.learnt)
		if mayDivideByZero(stmt) { // then it is abandoned, and the script goes on
			f.branches(stmt, nil)
			continue
		}
		f.visit(stmt)
		for _, fact := range f.learnt[before:] {
			fact.setAt = stmt.Span().Start
		}
	}
	for len(f.later) > 0 {
		lambda := f.later[0]
		f.later, f.known, f.learnt, f.stopped, f.within = f.later[1:], map[fact]bool{}, nil, false, f.bodies[lambda]
		f.visit(lambda.Body)
	}
}

func (f *flow) learn(facts ...fact) {
	for _, fact := range facts {
		if !f.known[fact] {
			f.known[fact], f.learnt = true, append(f.learnt, fact)
		}
	}
}

// branches visits ways of which one is taken, and keeps what holds after them all. A nil one does nothing.
func (f *flow) branches(ways ...ast.Node) {
	var common []fact
	before, stopped, goesOn := len(f.learnt), f.stopped, false
	for _, way := range ways {
		if f.stopped = false; way != nil {
			f.visit(way)
		}
		added := f.learnt[before:]
		switch {
		case f.stopped:
		case !goesOn:
			common, goesOn = slices.Clone(added), true
		default:
			common = slices.DeleteFunc(common, func(fact fact) bool { return !f.known[fact] })
		}
		for _, fact := range added {
			delete(f.known, fact)
		}
		f.learnt = f.learnt[:before]
	}
	f.stopped = stopped || !goesOn
	f.learn(common...)
}

func (f *flow) visit(node ast.Node) {
	switch n := node.(type) {
	case *ast.If:
		f.visit(n.Cond)
		f.branches(n.Then, n.Else)
	case *ast.Match:
		f.visit(n.Subject)
		var arms []ast.Node
		for _, arm := range n.Arms {
			arms = append(arms, arm)
		}
		f.branches(arms...)
	case *ast.While:
		f.visit(n.Cond)
		f.branches(n.Body, nil)
	case *ast.For:
		f.visit(n.Items)
		f.branches(n.Body, nil)
	case *ast.Binary:
		if f.visit(n.X); n.Op <= ast.And {
			f.branches(n.Y, nil)
		} else {
			f.visit(n.Y)
		}
	case *ast.Func:
		if f.bodies[n] != nil {
			f.later = append(f.later, n)
		} else {
			f.branches(n.Body, nil)
		}
	case *ast.Return, *ast.Branch, *ast.Throw:
		f.stopped = true
	case *ast.ExprStmt:
		f.visit(n.X)
		f.stopped = f.stopped || f.exits(n.X)
	default:
		if callee := calleeOf(node); callee == "test" || callee == "goes_on" || callee == "together" { // these call their function at once
			f.visit(node.(*ast.Call).Args[0].(*ast.Func).Body)
			return
		}
		ast.Children(node, f.visit)
		if o, ok := f.occurrences[node]; ok {
			f.occurrence(o)
		}
	}
}

func (f *flow) exits(x ast.Expr) bool {
	command, ok := x.(*ast.Command)
	if !ok || len(command.Programs) > 1 || len(command.Programs[0].Redirects) > 0 || len(command.Programs[0].Words) > 2 || f.facts.functions["exit"] != nil {
		return false
	}
	parts := command.Programs[0].Words[0].Parts
	return len(parts) == 1 && parts[0].Text == "exit"
}

func (f *flow) occurrence(o occurrence) {
	v := o.variable
	if o.role == declaring {
		f.learn(fact{v, true})
		return
	}
	if v.owner != nil && !f.known[fact{v, true}] {
		early := pin{shellsOwn, "is used in " + v.owner.name + " where it may not be local yet", v.offset}
		f.facts.pinName(v.name, early)
	}
	switch {
	case o.role == writing:
		f.learn(fact{v, false})
	case f.known[fact{v, false}], v.owner == nil && f.within != nil && v.setAt < f.within.firstCall:
		if o.role == reading {
			v.sureReads++
		}
	default:
		if v.unsure == nil {
			v.unsure = map[int]bool{}
		}
		v.unsure[o.offset], v.appendsUnsurely = true, v.appendsUnsurely || o.role == appending
	}
}
