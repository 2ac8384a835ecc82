package sh

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
)

// This file has the commands that only Zsh has.

// aside gives a function for commands that the shell runs for itself, which a return or a break leaves by unwinding.
func (t *translator) aside(lower func()) *ast.Func {
	return t.lambda(t.gather(func() {
		t.loops, t.loopBeyond, t.wrapped = nil, false, true
		lower()
	}))
}

// doAside adds a call with such functions, and makes any jump that their commands come upon.
func (t *translator) doAside(call ast.Expr, stmts ...*syntax.Stmt) {
	function := t.function
	t.function = nil // so that a return does not count
	jumps := len(t.loops) > 0 && t.escapes(stmts...)
	if t.function = function; jumps {
		t.awaitJump(t.gather(func() { t.do(call) }))
	} else {
		t.do(call)
	}
}

func (t *translator) tryClause(c *syntax.TryClause) {
	part := func(block *syntax.Block) *ast.Func {
		return t.aside(func() {
			t.survivable = true
			*t.out = t.block(block.Stmts, offsetOf(block.Rbrace), true).Stmts
		})
	}
	t.doAside(t.call("zsh.always", part(c.Try), part(c.Always)), slices.Concat(c.Try.Stmts, c.Always.Stmts)...)
}

func (t *translator) repeatClause(c *syntax.RepeatClause, live bool) {
	l := &loop{live: live || t.facts.listReadsStatus(c.Do)}
	count := t.wordText(c.Count)
	if n, ok := canonicalInt(c.Count.Lit()); ok {
		count = t.int(n)
	} else if count = t.call("zsh.int", count); l.live {
		count = t.bind("count", count, false)()
	}
	if l.live {
		t.ok()
	}
	body := t.loopBody(l, c.Do, c.End(), nil)
	t.emit(&ast.For{Range: t.at, Label: l.label, Pattern: t.ident("_"), Items: t.call("range", t.int(0), count), Body: body})
}

// forSeveral lowers a loop that takes its words a few at a time.
func (t *translator) forSeveral(c *syntax.ForClause, header *syntax.WordIter, l *loop, live bool) {
	items, _ := t.loopItems(header, false)
	if live {
		items = t.bind("items", items, false)()
		t.ok()
	}
	row := &ast.ArrayPattern{Range: t.at}
	body := t.loopBody(l, c.Do, c.DonePos, func() {
		for _, name := range header.Names {
			item := t.temporary("item")
			row.Items = append(row.Items, t.ident(item))
			t.assignTo(t.variable(name.Value), "bash.assign", operand{x: t.ident(item), kind: text})
		}
	})
	t.emit(&ast.For{Range: t.at, Label: l.label, Pattern: row, Items: t.call("zsh.rows", items, t.int(int64(len(header.Names)))), Body: body})
}

func isAndOr(s *syntax.Stmt) bool {
	both, ok := s.Cmd.(*syntax.BinaryCmd)
	return ok && (both.Op == syntax.AndStmt || both.Op == syntax.OrStmt)
}

// lastInBackground gives a && b & as Zsh takes it: only b goes to the background.
func lastInBackground(s *syntax.Stmt) *syntax.Stmt {
	both := *s.Cmd.(*syntax.BinaryCmd)
	both.Y = new(*both.Y)
	both.Y.Background, both.Y.Disown = true, s.Disown
	return &syntax.Stmt{Position: s.Position, Cmd: &both}
}

const anonymous = "(anon)"

// namesOf gives the names that a declaration gives its function.
func namesOf(decl *syntax.FuncDecl) (names []string) {
	if decl.Name != nil {
		return []string{decl.Name.Value}
	}
	for _, name := range decl.Names {
		names = append(names, name.Value)
	}
	if names == nil {
		return []string{anonymous}
	}
	return names
}

// otherFunction calls a function that has no name, or defines one that has several or a computed one.
func (t *translator) otherFunction(c *syntax.FuncDecl, body *ast.Func) {
	if c.Name == nil && len(c.Names) == 0 {
		var args ast.Expr
		if len(c.Args) > 0 {
			args = t.list(t.wordList(c.Args))
		}
		if call := t.call("zsh.call", body, args); len(t.loops) > 0 && t.facts.functionsJump {
			t.awaitJump(t.gather(func() { t.do(call) }))
		} else {
			t.do(call)
		}
		return
	}
	var words []word
	for _, each := range append(slices.Clip(c.Names), c.Name) {
		if computed := t.ComputedName(each); computed != nil {
			words = append(words, t.wordList([]*syntax.Word{computed})...)
		} else if each != nil {
			words = append(words, word{pieces: []piece{{literal: each.Value, quoted: true}}})
		}
	}
	names, name := t.list(words), t.temporary("name")
	t.emit(&ast.For{Range: t.at, Pattern: t.ident(name), Items: names, Body: t.gather(func() {
		if t.do(t.call("zsh.define", t.ident(name), body)); t.facts.showsFunctions || !t.options.ForReading {
			t.do(t.call("zsh.keep_source", t.ident(name), t.str(t.bodyText(c.Body))))
		}
	})})
}

// functionIn gives the body of the function that a file in fpath is for: the file, unless that only defines the function.
func functionIn(file string, stmts []*syntax.Stmt) []*syntax.Stmt {
	if len(stmts) == 1 {
		if decl, ok := stmts[0].Cmd.(*syntax.FuncDecl); ok && decl.Name != nil && decl.Name.Value == path.Base(file) {
			return []*syntax.Stmt{decl.Body}
		}
	}
	return stmts
}

// withPipes names a stage's pipes among its redirections, where MULTIOS joins them to others for the same descriptors.
func withPipes(stage *syntax.Stmt, first, last bool) *syntax.Stmt {
	redirects := func(fd, operators string) bool {
		return slices.ContainsFunc(stage.Redirs, func(r *syntax.Redirect) bool {
			return strings.ContainsAny(r.Op.String()[:1], operators) && (r.N == nil || r.N.Value == fd)
		})
	}
	piped := *stage
	add := func(op syntax.RedirOperator, fd string) {
		at := stage.Pos()
		pipe := &syntax.Redirect{OpPos: at, Op: op, Word: &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{ValuePos: at, ValueEnd: at, Value: fd}}}}
		piped.Redirs = append([]*syntax.Redirect{pipe}, piped.Redirs...)
	}
	if !last && redirects("1", ">&") {
		add(syntax.DplOut, "1")
	}
	if !first && redirects("0", "<") {
		add(syntax.DplIn, "0")
	}
	return &piped
}

// lastStage gives the function for the stage that runs in the shell itself. The pipeline, not the stage, is what fails.
func (t *translator) lastStage(stage *syntax.Stmt) *ast.Func {
	return t.aside(func() {
		t.survivable = true
		t.statement(stage, true)
	})
}
