package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/name"
)

// Plain ish sets no status, so each function here is told whether the status of what it
// lowers is live: whether something may read it before another command sets it.

// statements lowers a list that ends at an offset.
func (t *translator) statements(stmts []*syntax.Stmt, end int, live bool) {
	t.lastEnd = 0
	succeeded := !t.nested && !t.fragment // so far the status is known to be 0
	lineStart := 0
	for i, s := range stmts {
		start := int(s.Pos().Offset())
		if len(t.comments) > 0 || t.options.ForReading {
			t.remarksBefore(start)
			t.blankAbove(start)
		}
		if i == 0 || !t.sharesLine(stmts[i-1], s) {
			lineStart = len(*t.out)
		}
		needed, next := live, end
		if i+1 < len(stmts) {
			needed, next = t.facts.readsStatus(stmts[i+1]), int(stmts[i+1].Pos().Offset())
		}
		keepsZero := !t.nested && t.keepsZero(s)
		from := len(*t.out)
		t.statement(s, needed && (!succeeded || !keepsZero))
		succeeded = !t.nested && (succeeded && keepsZero || t.givesZero(s)) && !slices.ContainsFunc((*t.out)[from:], t.mayAbandon)
		if !t.nested && !t.options.Zsh && (i+1 == len(stmts) || !t.sharesLine(s, stmts[i+1])) {
			t.keepTogether(lineStart)
		}
		if t.lastEnd = min(int(s.End().Offset()), len(t.Text)); len(t.comments) > 0 {
			t.remarksBefore(min(next, t.lineEnd(s.End())))
		}
	}
	t.remarksBefore(end)
}

func (t *translator) sharesLine(a, b *syntax.Stmt) bool {
	return a.End().After(b.Pos()) || !strings.Contains(t.between(a.End(), b.Pos()), "\n")
}

// keepTogether makes one statement of those from an index on, if an error in one could otherwise let the next
// run. Bash abandons a whole line of the top level, where the dialect abandons a statement.
func (t *translator) keepTogether(from int) {
	line := (*t.out)[from:]
	if len(line) < 2 || !slices.ContainsFunc(line[:len(line)-1], t.mayAbandon) ||
		slices.ContainsFunc(line, func(stmt ast.Stmt) bool { _, declares := stmt.(*ast.FuncDecl); return declares }) {
		return
	}
	t.at = line[0].Span()
	together := t.call("bash.together", t.lambda(&ast.Block{Range: t.at, Stmts: slices.Clone(line)}))
	*t.out = (*t.out)[:from]
	t.do(together)
}

func (t *translator) mayAbandon(stmt ast.Stmt) (found bool) {
	if t.options.Zsh { // there an error ends the script
		return false
	}
	survives := !t.facts.isCertain("errexit", stmt.Span().Start) // set -e spares only errors in arithmetic
	ast.Inspect(stmt, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			return false
		case *ast.Command:
			parts := n.Programs[0].Words[0].Parts
			found = found || len(n.Programs) == 1 && len(parts) == 1 && t.abandoning[parts[0].Text]
		}
		switch calleeOf(node) {
		case "calculate", "capture", "subshell", "pipe", "background", "spawn", "define":
			return false
		case "int", "operand", "number", "increment", "divide", "remainder", "power":
			found = true
		case "fail", "indirect", "substring", "slice":
			found = found || survives
		case "assign", "append":
			found = found || survives && (t.facts.refusesAssignments || len(node.(*ast.Call).Args) > 2)
		case "glob", "words", "split":
			found = found || survives && t.facts.mayTurnOn["failglob"]
		}
		return !found
	})
	return found
}

func (t *translator) block(stmts []*syntax.Stmt, end int, live bool) *ast.Block {
	return t.gather(func() { t.commands(stmts, end, live) })
}

// commands lowers a list that succeeds if it is empty.
func (t *translator) commands(stmts []*syntax.Stmt, end int, live bool) {
	if t.statements(stmts, end, live); len(stmts) == 0 && live {
		t.ok()
	}
}

func offsetOf(pos syntax.Pos) int { return int(pos.Offset()) }

// subshell gives a function for commands that run in a copy of the shell.
func (t *translator) subshell(lower func()) *ast.Func {
	return t.lambda(t.gather(func() {
		t.loopBeyond, t.loops, t.captured, t.survivable = t.loopBeyond || len(t.loops) > 0, nil, false, true
		lower()
	}))
}

func (t *translator) statement(s *syntax.Stmt, live bool) {
	defer func(outer ast.Range) { t.at = outer }(t.at)
	t.at = t.span(s)
	switch {
	case t.options.Zsh && t.leaveOut(s, live):
	case s.Background && t.options.Zsh && isAndOr(s):
		t.statement(lastInBackground(s), live)
	case s.Background:
		t.background(s)
	case s.Negated:
		t.do(t.condition(s, true))
	default:
		t.redirected(s, live)
	}
}

func (t *translator) background(s *syntax.Stmt) {
	foreground := *s
	foreground.Background = false
	body := t.subshell(func() { t.statement(&foreground, true) })
	start := "bash.background"
	if _, simple := s.Cmd.(*syntax.CallExpr); simple && !s.Negated && !t.substitutes(s) {
		start = "bash.spawn"
	}
	if t.do(t.call(start, body)); s.Disown {
		t.do(t.call("zsh.disown"))
	}
}

// redirected lowers a command with its redirections.
func (t *translator) redirected(s *syntax.Stmt, live bool) {
	switch command := s.Cmd.(type) {
	case nil:
		t.mark(s)
		t.simple(nil, nil, s.Redirs)
		return
	case *syntax.CallExpr:
		t.mark(s)
		t.callExpr(command, s, live)
		return
	case *syntax.DeclClause:
		t.mark(s)
		t.declaration(command, s.Redirs, live)
		return
	}
	if len(s.Redirs) == 0 {
		t.compound(s, live)
		return
	}
	redirections := t.redirections(t.lowerRedirects(s.Redirs))
	body := t.gather(func() { t.compound(s, live) })
	if !t.escapes(s) {
		t.do(t.call("bash.redirect", redirections, t.lambda(body)))
		return
	}
	t.do(&ast.If{Range: t.at, Cond: t.call("bash.redirect", redirections), Then: t.giving(t.restoring(body))})
}

// restoring runs a block that a jump may leave, and then undoes what was set up for it.
func (t *translator) restoring(body *ast.Block) ast.Expr {
	return &ast.Try{Range: t.at, Body: body, Finally: t.giving(t.call("bash.restore"))}
}

func (t *translator) compound(s *syntax.Stmt, live bool) {
	switch c := s.Cmd.(type) {
	case *syntax.Block:
		nested := t.nested
		t.nested = true
		t.commands(c.Stmts, offsetOf(c.Rbrace), live)
		t.nested = nested
	case *syntax.Subshell:
		t.do(t.call("bash.subshell", t.subshell(func() { t.commands(c.Stmts, offsetOf(c.Rparen), true) })))
	case *syntax.IfClause:
		t.do(t.ifClause(c, live))
	case *syntax.WhileClause:
		t.whileClause(c, live)
	case *syntax.ForClause:
		t.forClause(c, live)
	case *syntax.CaseClause:
		t.mark(s)
		t.caseClause(c, live)
	case *syntax.BinaryCmd:
		t.binaryCmd(c, live)
	case *syntax.FuncDecl:
		t.funcDecl(c, len(s.Redirs) == 0)
	case *syntax.TestClause:
		t.mark(s)
		t.do(t.call("bash.check", t.test(c.X)))
	case *syntax.ArithmCmd:
		t.mark(s)
		t.arithmeticCommand(c.X, live)
	case *syntax.TryClause:
		t.tryClause(c)
	case *syntax.RepeatClause:
		t.repeatClause(c, live)
	case *syntax.TimeClause:
		t.timeClause(c)
	case *syntax.CoprocClause:
		var label ast.Expr = t.str("COPROC")
		if c.Name != nil {
			label = t.wordText(c.Name)
		}
		t.do(t.call("bash.coproc", label, t.subshell(func() { t.statement(c.Stmt, true) })))
	default:
		t.do(t.refuse(s, "this kind of command is not supported"))
	}
}

// mark tells the shell where a command stands, in a script whose traps want to know.
func (t *translator) mark(node syntax.Node) {
	if !t.facts.marksLines {
		return
	}
	var text ast.Expr
	if t.facts.names["BASH_COMMAND"] || t.facts.names["ZSH_DEBUG_CMD"] {
		var redirections string
		if s, ok := node.(*syntax.Stmt); ok && s.Cmd != nil {
			node, redirections = s.Cmd, t.shownRedirections(s)
		}
		text = t.str(t.written(node) + redirections)
	}
	t.do(t.call("bash.line", t.int(t.lineNumber(node)), text))
}

// shownRedirections spells those that follow a simple command as Bash does, leaving out here-documents.
func (t *translator) shownRedirections(s *syntax.Stmt) (text string) {
	if _, simple := s.Cmd.(*syntax.CallExpr); !simple {
		return ""
	}
	for _, r := range s.Redirs {
		if !r.End().After(s.Cmd.End()) || r.Hdoc != nil {
			continue
		}
		gap := " "
		if r.Op == syntax.DplIn || r.Op == syntax.DplOut {
			gap = ""
		}
		if text += " "; r.N != nil {
			text += r.N.Value
		} else if r.Op == syntax.DplOut {
			text += "1"
		}
		text += r.Op.String() + gap + t.written(r.Word)
	}
	return text
}

// lineNumber gives $LINENO at a node.
func (t *translator) lineNumber(node syntax.Node) int64 {
	line := t.lineAt(t.span(node).Start)
	if t.function != nil {
		line -= t.function.line
	}
	return int64(line)
}

func (t *translator) ifClause(c *syntax.IfClause, live bool) *ast.If {
	end, statusRead := offsetOf(c.FiPos), t.facts.listReadsStatus(c.Then)
	if next := c.Else; next != nil {
		end, statusRead = offsetOf(next.Position), statusRead || t.facts.listReadsStatus(next.Cond) || t.facts.listReadsStatus(next.Then)
	}
	result := &ast.If{Range: t.at, Cond: t.conditions(c.Cond, statusRead), Then: t.block(c.Then, end, live)}
	switch next := c.Else; {
	case next == nil && live:
		result.Else = t.block(nil, 0, true)
	case next == nil:
	case len(next.Cond) == 0:
		result.Else = t.block(next.Then, offsetOf(next.FiPos), live)
	default:
		result.Else = t.ifClause(next, live)
	}
	return result
}

func (t *translator) binaryCmd(c *syntax.BinaryCmd, live bool) {
	if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
		t.pipeline(c)
		return
	}
	condition := t.condition(c.X, live || t.facts.readsStatus(c.Y))
	if c.Op == syntax.OrStmt {
		condition = t.not(condition)
	}
	t.do(&ast.If{Range: t.at, Cond: condition, Then: t.gather(func() { t.statement(c.Y, live) })})
}

func (t *translator) timeClause(c *syntax.TimeClause) {
	var detail ast.Expr
	switch {
	case t.options.Zsh && c.Stmt == nil:
		detail = t.str("shell")
	case t.options.Zsh:
		detail = t.str(strings.TrimRight(t.written(c.Stmt), "; "))
	case c.PosixFormat:
		detail = t.bool(true)
	}
	body := t.gather(func() {
		if t.loops = nil; c.Stmt == nil {
			t.ok()
			return
		}
		t.wrapped = true
		t.statement(c.Stmt, true)
	})
	t.do(t.call("bash.time", t.lambda(body), detail))
}

// funcDecl gives fn where that says the same: at the top level, for a name that is defined once.
func (t *translator) funcDecl(c *syntax.FuncDecl, plain bool) {
	f := t.facts.declared[c]
	if f == nil { // in a fragment of a word, which the survey did not enter
		f = &function{name: namesOf(c)[0]}
	}
	if t.options.Zsh {
		f.line = t.lineAt(t.span(c).Start)
	}
	lambda := t.lambda(t.gather(func() {
		t.function, t.loops, t.loopBeyond, t.binding, t.wrapped, t.survivable = f, nil, false, nil, false, true
		t.statement(c.Body, true)
	}))
	t.bodies[lambda] = f
	t.abandoning[f.name] = t.abandoning[f.name] || t.mayAbandon(&ast.ExprStmt{Range: t.at, X: lambda})
	if c.Name == nil || t.options.Zsh && t.ComputedName(c.Name) != nil {
		t.otherFunction(c, lambda)
		return
	}
	if plain && !t.nested && len(t.facts.functions[f.name]) == 1 && name.IsValid(f.name) && !isReserved(f.name) {
		t.emit(&ast.FuncDecl{Range: t.at, Name: t.ident(f.name), Func: lambda})
	} else {
		t.do(t.call("bash.define", t.str(f.name), lambda))
	}
	if t.facts.showsFunctions || t.facts.isCertain("allexport", t.at.Start) || !t.options.ForReading {
		t.do(t.call("bash.keep_source", t.str(f.name), t.str(t.bodyText(c.Body))))
	}
}

// bodyText gives the source of a function's body, less what ends the declaration.
func (t *translator) bodyText(body *syntax.Stmt) string {
	end := body.End()
	if body.Cmd != nil {
		end = body.Cmd.End()
	}
	for _, r := range body.Redirs {
		end = r.End()
	}
	syntax.Walk(body, func(node syntax.Node) bool { // a here-document may follow the closing brace
		if r, ok := node.(*syntax.Redirect); ok && r.ClosePos.After(end) {
			end = syntax.NewPos(uint(t.lineEnd(r.ClosePos)), 1, 1)
		}
		return true
	})
	return t.between(body.Pos(), end)
}
