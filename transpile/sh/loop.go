package sh

import (
	"slices"
	"strconv"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
)

// A loop is what a break or continue needs to know of one.
type loop struct {
	label *ast.Ident        // made when a jump from an inner loop needs it
	step  syntax.ArithmExpr // of a for (( )), which a continue must take first
	live  bool
	idle  *idleness
}

// An idleness gives a loop or a case the status 0 if it runs no commands.
type idleness struct {
	t    *translator
	flag func() *ast.Ident
}

// zeroIfIdle sets that status beforehand, and gives nil, unless the commands would see it. Then a flag says whether any ran.
func (t *translator) zeroIfIdle(live, seen bool) *idleness {
	switch {
	case live && seen:
		return &idleness{t, t.bind("idle", t.bool(true), true)}
	case live:
		t.ok()
	}
	return nil
}

// end goes before the commands.
func (i *idleness) end() {
	if i != nil {
		i.t.do(&ast.Assign{Range: i.t.at, Target: i.flag(), Value: i.t.bool(false)})
	}
}

// settle goes after the loop or the case.
func (i *idleness) settle() {
	if i != nil {
		i.t.do(&ast.If{Range: i.t.at, Cond: i.flag(), Then: i.t.gather(i.t.ok)})
	}
}

// loopBody lowers the body of l. before, if not nil, adds to its start.
func (t *translator) loopBody(l *loop, stmts []*syntax.Stmt, end syntax.Pos, before func()) *ast.Block {
	return t.gather(func() {
		if t.loops = append(slices.Clip(t.loops), l); before != nil {
			before()
		}
		l.idle.end()
		t.commands(stmts, offsetOf(end), l.live)
		if last := (&ast.Block{Stmts: *t.out}).Last(); !isJump(last) {
			t.step(l, nil)
		}
	})
}

func isJump(stmt ast.Stmt) bool {
	if s, ok := stmt.(*ast.ExprStmt); ok {
		switch s.X.(type) {
		case *ast.Branch, *ast.Return:
			return true
		}
	}
	return false
}

// step takes the step of a for (( )). An error in it ends the loop.
func (t *translator) step(l *loop, label *ast.Ident) {
	if succeeds := t.attempt(l.step); succeeds != nil {
		leave := &ast.Branch{Range: t.at}
		if label != nil {
			leave.Label = t.ident(label.Name)
		}
		t.do(&ast.If{Range: t.at, Cond: t.not(succeeds), Then: t.giving(leave)})
	}
}

func (t *translator) whileClause(c *syntax.WhileClause, live bool) {
	l := &loop{live: live || t.facts.listReadsStatus(c.Cond)}
	condition := func() ast.Expr {
		x := t.conditions(c.Cond, t.facts.listReadsStatus(c.Do))
		if c.Until {
			return t.not(x)
		}
		return x
	}
	l.idle = t.zeroIfIdle(live && !t.isEndless(c), t.facts.listReadsStatus(c.Cond))
	defer l.idle.settle()
	if t.escapes(c.Cond...) { // a jump must be inside the loop that it leaves
		body := t.loopBody(l, c.Do, c.DonePos, func() {
			leave := t.giving(&ast.Branch{Range: t.at})
			if live { // the loop's status is that of its body
				status := t.bind("status", t.call("bash.status"), false)
				leave.Stmts = append(t.giving(t.call("bash.test", t.lambda(status()))).Stmts, leave.Stmts...)
			}
			t.do(&ast.If{Range: t.at, Cond: t.not(condition()), Then: leave})
		})
		t.emit(&ast.While{Range: t.at, Label: l.label, Cond: t.bool(true), Body: body})
		return
	}
	x := condition()
	if live && setsStatus(x) {
		x = t.call("bash.goes_on", t.lambda(t.truth(x)))
	}
	body := t.loopBody(l, c.Do, c.DonePos, nil)
	t.emit(&ast.While{Range: t.at, Label: l.label, Cond: x, Body: body})
}

func (t *translator) isEndless(c *syntax.WhileClause) bool {
	if len(c.Cond) == 0 {
		return false
	}
	call, simple := c.Cond[0].Cmd.(*syntax.CallExpr)
	return simple && len(c.Cond) == 1 && !c.Until && !c.Cond[0].Negated && (t.isBuiltin(call, "true") || t.isBuiltin(call, ":"))
}

// setsStatus reports whether computing a condition may change the status.
func setsStatus(condition ast.Expr) (found bool) {
	ast.Inspect(condition, func(node ast.Node) bool {
		_, isCommand := node.(*ast.Command)
		found = found || isCommand || slices.Contains([]string{"test", "holds", "negate", "capture", "read_file"}, calleeOf(node))
		return !found
	})
	return found
}

func (t *translator) forClause(c *syntax.ForClause, live bool) {
	l := &loop{live: live || t.facts.listReadsStatus(c.Do)}
	switch header := c.Loop.(type) {
	case *syntax.CStyleLoop:
		if succeeds := t.attempt(header.Init); succeeds != nil {
			t.do(&ast.If{Range: t.at, Cond: succeeds, Then: t.gather(func() { t.forArithmetic(c, header, l, live) })})
		} else {
			t.forArithmetic(c, header, l, live)
		}
	case *syntax.WordIter:
		if header.Name == nil {
			t.forSeveral(c, header, l, live)
		} else {
			t.forWords(c, header, l, live)
		}
	}
}

func (t *translator) forArithmetic(c *syntax.ForClause, header *syntax.CStyleLoop, l *loop, live bool) {
	var condition ast.Expr = t.bool(true)
	if header.Cond != nil && t.options.Zsh { // where an error in it ends the script
		condition = t.nonzero(header.Cond)
	} else if header.Cond != nil {
		condition = t.arithmeticCondition(header.Cond)
	}
	if t.facts.debugs && header.Cond != nil {
		condition = t.call("bash.calculate", t.lambda(t.gather(func() { t.mark(header.Cond); t.do(condition) })))
	}
	l.step, l.idle = header.Post, t.zeroIfIdle(live, t.facts.listReadsStatus(c.Do))
	body := t.loopBody(l, c.Do, c.DonePos, nil)
	t.emit(&ast.While{Range: t.at, Label: l.label, Cond: condition, Body: body})
	l.idle.settle()
}

func (t *translator) forWords(c *syntax.ForClause, header *syntax.WordIter, l *loop, live bool) {
	name := header.Name.Value
	v := t.variable(name)
	items, kind := t.loopItems(header, !c.Select && (!v.isLoopOnly() || v.kind() == integer))
	if live && kind != integer && !neverEmpty(items) {
		if t.facts.mentionsStatus(header) || t.substitutes(header) {
			items = t.bind("items", items, false)()
		}
		l.idle = t.zeroIfIdle(true, t.facts.listReadsStatus(c.Do))
		defer l.idle.settle()
	}
	if c.Select {
		choices, first := t.bind("choices", items, false), t.bind("first", t.bool(true), true)
		body := t.loopBody(l, c.Do, c.DonePos, func() { t.do(&ast.Assign{Range: t.at, Target: first(), Value: t.bool(false)}) })
		t.emit(&ast.While{Range: t.at, Label: l.label, Cond: t.call("bash.select", t.str(name), choices(), first()), Body: body})
		return
	}
	if t.planning {
		v.boundByLoop = true
		v.outsideLoop = v.outsideLoop || slices.Contains(t.binding, v)
	}
	native := v.isLoopOnly()
	item := t.ident(v.ishName)
	if !native {
		item = t.ident(t.temporary("item"))
		t.filledItems[item.Name] = t.isFilled(items)
	}
	body := t.loopBody(l, c.Do, c.DonePos, func() {
		t.binding = append(slices.Clip(t.binding), v)
		if t.facts.debugs {
			t.mark(c)
		}
		if t.facts.references[name] { // the loop points it at each item, rather than assigning through it
			target := []piece{{literal: name + "="}, {operand: operand{x: t.ident(item.Name)}, quoted: true}}
			t.simple(nil, []word{{pieces: []piece{{literal: "declare"}}}, {pieces: []piece{{literal: "-n"}}}, {pieces: target}}, nil)
		} else if !native {
			t.assignTo(v, "bash.assign", operand{x: t.ident(item.Name), kind: kind, bits: smallBits})
		}
	})
	t.emit(&ast.For{Range: t.at, Label: l.label, Pattern: item, Items: items, Body: body})
}

func neverEmpty(items ast.Expr) bool {
	array, ok := items.(*ast.Array)
	return ok && slices.ContainsFunc(array.Items, func(x ast.Expr) bool { _, spread := x.(*ast.Spread); return !spread })
}

// loopItems gives what a for goes through, and the kind of its items.
func (t *translator) loopItems(header *syntax.WordIter, numbers bool) (ast.Expr, kind) {
	if !header.InPos.IsValid() {
		return t.call("bash.args"), text
	}
	if len(header.Items) == 1 && numbers {
		if first, last, ok := sequenceOf(header.Items[0]); ok && first <= last && bitsOf(first) <= smallBits && bitsOf(last) <= smallBits {
			return t.call("range", t.int(first), t.int(last+1)), integer
		}
	}
	return t.list(t.wordList(header.Items)), text
}

// jumpCount gives how many loops a break or continue with these arguments leaves, if that is plain.
func jumpCount(args []*syntax.Word) (int, bool) {
	if len(args) == 0 {
		return 1, true
	}
	written, _ := literalOf(args[0])
	count, err := strconv.Atoi(written)
	return count, err == nil && count > 0 && len(args) == 1
}

// branch leaves count loops, or as many as there are, or goes on with the last of them.
func (t *translator) branch(continues bool, count int) {
	target := max(len(t.loops)-count, 0)
	l := t.loops[target]
	if l.live {
		t.ok()
	}
	jump := &ast.Branch{Range: t.at, Continue: continues}
	if target < len(t.loops)-1 {
		if l.label == nil {
			l.label = t.ident(t.temporary("outer"))
		}
		jump.Label = t.ident(l.label.Name)
	}
	if continues {
		t.step(l, jump.Label)
	}
	t.do(jump)
}

// mayJump reports whether a command may turn out to be a break or a continue.
func (t *translator) mayJump(call *syntax.CallExpr) bool {
	name, isLiteral := literalOf(call.Args[0])
	return name == "break" || name == "continue" || t.facts.functionsJump && t.facts.functions[name] != nil ||
		t.facts.spellsJump && (!isLiteral || slices.Contains([]string{"eval", "source", ".", "builtin", "command"}, name))
}

// awaitJump runs such a command in a loop, and then makes the jump that it came upon.
func (t *translator) awaitJump(command *ast.Block) {
	match := &ast.Match{Range: t.at, Subject: t.call("bash.jump", t.lambda(command))}
	arm := func(pattern ast.Pattern, body ast.Expr) {
		match.Arms = append(match.Arms, &ast.Arm{Range: t.at, Pattern: pattern, Body: body})
	}
	for count := 1; count <= len(t.loops); count++ {
		for _, continues := range []bool{false, true} {
			pattern := &ast.RecordPattern{Range: t.at, Fields: []*ast.FieldPattern{{Range: t.at, Key: t.str("continues"), Value: t.bool(continues)}}}
			if count < len(t.loops) {
				pattern.Fields = append(pattern.Fields, &ast.FieldPattern{Range: t.at, Key: t.str("loops"), Value: t.int(int64(count))})
			}
			arm(pattern, t.gather(func() { t.branch(continues, count) }))
		}
	}
	arm(t.ident("_"), t.null())
	t.do(match)
}
