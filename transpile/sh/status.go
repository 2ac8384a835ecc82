package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// This file has the questions about a command that decide how little must be said of its status.

func (f *facts) listReadsStatus(stmts []*syntax.Stmt) bool {
	return len(stmts) > 0 && f.readsStatus(stmts[0])
}

// readsStatus reports whether a command may see the status from before it.
func (f *facts) readsStatus(s *syntax.Stmt) bool {
	list := f.listReadsStatus
	if slices.ContainsFunc(s.Redirs, func(r *syntax.Redirect) bool { return f.mentionsStatus(r) }) {
		return true
	}
	switch c := s.Cmd.(type) {
	case nil:
		return false
	case *syntax.FuncDecl:
		return namesOf(c)[0] == anonymous
	case *syntax.TryClause:
		return list(c.Try.Stmts)
	case *syntax.RepeatClause:
		return f.mentionsStatus(c.Count)
	case *syntax.Block:
		return list(c.Stmts)
	case *syntax.Subshell:
		return list(c.Stmts)
	case *syntax.IfClause:
		return list(c.Cond)
	case *syntax.WhileClause:
		return list(c.Cond)
	case *syntax.ForClause:
		return f.mentionsStatus(c.Loop) || list(c.Do)
	case *syntax.CaseClause:
		return f.mentionsStatus(c.Word) || slices.ContainsFunc(c.Items, func(item *syntax.CaseItem) bool {
			return list(item.Stmts) || slices.ContainsFunc(item.Patterns, func(w *syntax.Word) bool { return f.mentionsStatus(w) })
		})
	case *syntax.TimeClause:
		return c.Stmt != nil && f.readsStatus(c.Stmt)
	case *syntax.CoprocClause:
		return f.readsStatus(c.Stmt)
	case *syntax.BinaryCmd:
		return f.readsStatus(c.X) || (c.Op == syntax.Pipe || c.Op == syntax.PipeAll) && f.readsStatus(c.Y)
	case *syntax.CallExpr:
		if f.commandReadsStatus(c.Args) {
			return true
		}
	}
	return f.mentionsStatus(s.Cmd)
}

func (f *facts) commandReadsStatus(words []*syntax.Word) bool {
	if len(words) == 0 {
		return false
	}
	switch name, isLiteral := literalOf(words[0]); {
	case !isLiteral:
		return f.opaque || f.spellsExit || f.callReadsStatus(anyCommand, f.all)
	case name == "eval", name == "source", name == ".":
		return true
	case name == "exit", name == "return":
		return len(words) == 1 || mayVanish(words[1])
	case name == "command", name == "builtin":
		return f.commandReadsStatus(words[1:])
	default:
		return f.functions[name] != nil && f.callReadsStatus(name, f.functions[name])
	}
}

// mayVanish reports whether a word may expand to no argument at all, as in exit $code.
func mayVanish(w *syntax.Word) bool {
	_, bare := w.Parts[0].(*syntax.ParamExp)
	return bare && len(w.Parts) == 1
}

// callReadsStatus reports whether one of the functions that a name stands for starts by reading the status.
func (f *facts) callReadsStatus(name string, functions []*function) bool {
	if _, known := f.startsByReading[name]; !known {
		f.startsByReading[name] = true // the safe answer, should it lead back to itself
		f.startsByReading[name] = slices.ContainsFunc(functions, func(fn *function) bool { return f.readsStatus(fn.body) })
	}
	return f.startsByReading[name]
}

func (f *facts) namesPipeStatus() bool { return f.names["PIPESTATUS"] || f.names["pipestatus"] }

// mentionsStatus reports whether expanding a node may read the status.
func (f *facts) mentionsStatus(root syntax.Node) (found bool) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.ParamExp:
			found = found || n.Param != nil && (n.Param.Value == "?" || n.Param.Value == "PIPESTATUS" ||
				f.unit.options.Zsh && (n.Param.Value == "status" || n.Param.Value == "pipestatus"))
		case *syntax.Lit: // in arithmetic
			found = found || f.unit.options.Zsh && strings.Contains(n.Value, "status")
		case *syntax.CmdSubst:
			found = found || f.listReadsStatus(n.Stmts)
			return false
		case *syntax.ProcSubst:
			found = found || f.listReadsStatus(n.Stmts)
			return false
		}
		return !found
	})
	return found
}

func contains(root syntax.Node, wanted func(syntax.Node) bool) (found bool) {
	syntax.Walk(root, func(node syntax.Node) bool {
		found = found || node != nil && wanted(node)
		return !found
	})
	return found
}

// substitutes reports whether expanding a node may run commands.
func (t *translator) substitutes(node syntax.Node) bool {
	return contains(node, func(node syntax.Node) bool {
		_, ok := node.(*syntax.CmdSubst)
		return ok
	})
}

// isStrict reports whether set -e is certain to be on at a top-level command.
func (t *translator) isStrict(node syntax.Node) bool {
	return t.facts.isCertain("errexit", offsetOf(node.Pos()))
}

// givesZero reports whether the status after a top-level command must be 0, as the script would have ended otherwise.
func (t *translator) givesZero(s *syntax.Stmt) bool {
	call, simple := s.Cmd.(*syntax.CallExpr)
	if !simple || s.Negated || len(call.Args) == 0 {
		return false
	}
	return t.facts.isCertain("errexit", offsetOf(s.End())) && t.plainTestWords(call) == nil
}

// keepsZero reports whether a top-level command leaves a status of 0 as it is, even if it is lowered as not live.
func (t *translator) keepsZero(s *syntax.Stmt) bool {
	all := func(stmts []*syntax.Stmt) bool {
		return !slices.ContainsFunc(stmts, func(s *syntax.Stmt) bool { return !t.keepsZero(s) })
	}
	pure := func(stmts []*syntax.Stmt) bool {
		if len(stmts) != 1 || len(stmts[0].Redirs) > 0 || t.substitutes(stmts[0]) || t.facts.debugs || t.facts.names["?"] {
			return false
		}
		_, isTest := stmts[0].Cmd.(*syntax.TestClause)
		return isTest
	}
	if s.Negated {
		return false
	}
	switch c := s.Cmd.(type) {
	case *syntax.FuncDecl:
		return namesOf(c)[0] != anonymous
	case *syntax.CallExpr:
		return len(c.Args) == 0 && len(s.Redirs) == 0 && !t.substitutes(c) || t.isStrict(s)
	case *syntax.Block:
		return all(c.Stmts)
	case *syntax.ForClause:
		_, overWords := c.Loop.(*syntax.WordIter)
		return overWords && !c.Select && !t.substitutes(c.Loop) && all(c.Do)
	case *syntax.IfClause:
		for ; c != nil; c = c.Else {
			if len(c.Cond) > 0 && !pure(c.Cond) || !all(c.Then) {
				return false
			}
		}
		return true
	}
	return false
}

// escapes reports whether a break, continue or return may leave the commands.
func (t *translator) escapes(stmts ...*syntax.Stmt) bool {
	return slices.ContainsFunc(stmts, func(s *syntax.Stmt) bool { return anyCall(s, 0, t.jumpsOut) })
}

// anyCall reports whether a simple command that runs as part of root is wanted, given how many loops are around it.
func anyCall(root syntax.Node, loops int, wanted func(call *syntax.CallExpr, loops int) bool) (found bool) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.FuncDecl, *syntax.Subshell, *syntax.Word, *syntax.Assign:
			return false
		case *syntax.WhileClause, *syntax.ForClause, *syntax.RepeatClause:
			if node != root {
				found = found || anyCall(node, loops+1, wanted)
				return false
			}
		case *syntax.CallExpr:
			found = found || wanted(n, loops)
		}
		return !found
	})
	return found
}

func (t *translator) jumpsOut(call *syntax.CallExpr, loops int) bool {
	if len(call.Args) == 0 {
		return false
	}
	switch name, _ := literalOf(call.Args[0]); name {
	case "return":
		return t.function != nil
	case "break", "continue":
		count, known := jumpCount(call.Args[1:])
		return !known || count > loops
	}
	return t.mayJump(call) && len(t.loops) > 0
}
