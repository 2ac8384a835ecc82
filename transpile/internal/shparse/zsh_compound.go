package shparse

import "mvdan.cc/sh/v3/syntax"

// compound reads a compound command, or gives nil if none comes next.
func (p *zshParser) compound(stmt *syntax.Stmt) syntax.Command {
	switch {
	case p.at("()"):
		return p.function(stmt, &syntax.FuncDecl{Position: p.pos()}, nil)
	case p.atArithmetic(0):
		c := &syntax.ArithmCmd{Left: p.token(2), X: p.arithmeticUntil(")")}
		c.Right = p.closing("))", c.Left)
		return c
	case p.at("("):
		c := &syntax.Subshell{Lparen: p.token(1), Stmts: p.list()}
		c.Rparen = p.closing(")", c.Lparen)
		return c
	case p.at("{"):
		return p.blockOrTry()
	case p.atWord("[["):
		return p.condition()
	case p.atWord("if"):
		return p.ifClause()
	case p.atWord("while"), p.atWord("until"):
		c := &syntax.WhileClause{Until: p.at("until")}
		c.WhilePos, c.Cond = p.token(len("while")), p.list()
		b := p.loopBody(c.WhilePos)
		c.DoPos, c.Do, c.DonePos, c.Braces, c.Short = b.start, b.stmts, b.end, b.braces, b.short
		return c
	case p.atWord("for"), p.atWord("foreach"), p.atWord("select"):
		return p.forClause()
	case p.atWord("repeat"):
		c := &syntax.RepeatClause{RepeatPos: p.token(len("repeat")), Count: p.requiredWord()}
		b := p.loopBody(c.RepeatPos)
		c.DoPos, c.Do, c.DonePos, c.Braces, c.Short = b.start, b.stmts, b.end, b.braces, b.short
		return c
	case p.atWord("case"):
		return p.caseClause()
	case p.atWord("function"):
		return p.keywordFunction(stmt)
	case p.atWord("time"):
		c := &syntax.TimeClause{Time: p.token(len("time"))}
		if p.toCommand(); !p.atListEnd() {
			c.Stmt = p.pipeline()
		}
		return c
	case p.atWord("coproc"):
		return &syntax.CoprocClause{Coproc: p.token(len("coproc")), Stmt: p.pipeline()}
	}
	return nil
}

func (p *zshParser) block() *syntax.Block {
	b := &syntax.Block{Lbrace: p.require("{"), Stmts: p.list()}
	b.Rbrace = p.closing("}", b.Lbrace)
	return b
}

func (p *zshParser) blockOrTry() syntax.Command {
	b := p.block()
	if p.space(); !p.atWord("always") {
		return b
	}
	try := &syntax.TryClause{Try: b, AlwaysPos: p.token(len("always"))}
	p.separators()
	try.Always = p.block()
	return try
}

// A body is the commands of a loop or a branch, in whichever form they were written.
type body struct {
	start, end    syntax.Pos
	stmts         []*syntax.Stmt
	braces, short bool
}

// shortBody reads a list in braces, or else one statement.
func (p *zshParser) shortBody() body {
	if p.at("{") {
		b := p.block()
		return body{start: b.Lbrace, end: b.Rbrace, stmts: b.Stmts, braces: true}
	}
	b := body{start: p.pos(), short: true}
	if !p.atListEnd() {
		b.stmts = []*syntax.Stmt{p.andOr()}
	}
	b.end = position(max(p.here()-1, 0))
	return b
}

func (p *zshParser) loopBody(loop syntax.Pos) body {
	p.separators()
	if p.toCommand(); p.done() {
		p.unclosed(int(loop.Offset()), "`do`")
	}
	if !p.atWord("do") {
		return p.shortBody()
	}
	return body{start: p.token(len("do")), stmts: p.list(), end: p.closing("done", loop)}
}

func (p *zshParser) ifClause() *syntax.IfClause {
	first := &syntax.IfClause{Position: p.token(len("if"))}
	end := p.branches(first)
	for c := first; c != nil; c = c.Else {
		c.FiPos = end
	}
	return first
}

// branches reads all that follows if, and gives the place of its last two bytes, where fi would be.
func (p *zshParser) branches(c *syntax.IfClause) syntax.Pos {
	start := c.Position
	for {
		c.Cond = p.list()
		var b body
		switch {
		case p.atWord("then"):
			b = body{start: p.token(len("then")), stmts: p.list()}
		case p.atListEnd():
			p.unexpected("`then`")
		default:
			b = p.shortBody()
		}
		c.ThenPos, c.Then = b.start, b.stmts
		end := position(max(p.here()-len("fi"), 0))
		switch p.space(); {
		case b.short:
			return end
		case p.atWord("elif"):
			c.Else = &syntax.IfClause{Position: p.token(len("elif"))}
			c = c.Else
			continue
		case p.atWord("else") || p.at("else{"):
			c.Else = &syntax.IfClause{Position: p.token(len("else"))}
			if p.separators(); b.braces && p.at("{") {
				c.Else.Then = p.block().Stmts
				return position(p.here() - len("fi"))
			}
			c.Else.Then = p.list()
		case b.braces && !p.atWord("fi"):
			return end
		}
		return p.closing("fi", start)
	}
}

func (p *zshParser) forClause() *syntax.ForClause {
	c := &syntax.ForClause{Select: p.at("select"), Foreach: p.at("foreach")}
	c.ForPos = p.token(p.nameLength())
	if p.space(); p.at("((") && !c.Select {
		c.Loop = p.loopHeader()
	} else {
		c.Loop = p.loopWords()
	}
	if p.separators(); c.Foreach && !p.atWord("do") && !p.at("{") {
		c.DoPos, c.Do, c.DonePos = p.pos(), p.list(), p.closing("end", c.ForPos)
		return c
	}
	b := p.loopBody(c.ForPos)
	c.DoPos, c.Do, c.DonePos, c.Braces, c.Short = b.start, b.stmts, b.end, b.braces, b.short
	return c
}

func (p *zshParser) loopHeader() *syntax.CStyleLoop {
	loop := &syntax.CStyleLoop{Lparen: p.token(2)}
	part := func(end string) (x syntax.ArithmExpr) {
		if p.take(p.span(0, isSpace)); !p.at(end) {
			x = p.arithmeticUntil(";)")
		}
		loop.Rparen = p.closing(end, loop.Lparen)
		return x
	}
	loop.Init, loop.Cond, loop.Post = part(";"), part(";"), part("))")
	return loop
}

func (p *zshParser) loopWords() *syntax.WordIter {
	loop := &syntax.WordIter{}
	for len(loop.Names) == 0 || p.parameterNameLength() > 0 && !p.atWord("in") && !p.atWord("do") {
		if n := p.parameterNameLength(); n == 0 || !p.endsAt(n) {
			p.unexpected("the name of a variable")
		}
		loop.Names = append(loop.Names, p.literal(p.parameterNameLength()))
		p.space()
	}
	if len(loop.Names) == 1 {
		loop.Name, loop.Names = loop.Names[0], nil
	}
	if p.at("(") {
		loop.Lparen = p.token(1)
		for p.atListedWord() {
			loop.Items = append(loop.Items, p.word(false))
		}
		loop.InPos, loop.Rparen = loop.Lparen, p.closing(")", loop.Lparen)
	} else if p.lines(); p.atWord("in") {
		loop.InPos = p.token(len("in"))
		for p.afterCommand(); p.atWordStart(); p.afterCommand() {
			loop.Items = append(loop.Items, p.word(false))
		}
	}
	return loop
}

func (p *zshParser) caseClause() *syntax.CaseClause {
	c := &syntax.CaseClause{Case: p.token(len("case")), Word: p.requiredWord()}
	p.separators()
	c.Braces = p.at("{")
	c.In = p.require(choose(c.Braces, "{", "in"))
	for p.separators(); !p.done() && !p.atWord("esac") && !p.atWord("}"); p.separators() {
		item := p.casePatterns()
		item.Stmts, item.Op = p.list(), syntax.Break
		c.Items = append(c.Items, item)
		at := p.pos()
		op := p.accept(";;", ";&", ";|")
		if op == "" {
			break
		}
		switch item.OpPos = at; op {
		case ";&":
			item.Op = syntax.Fallthrough
		case ";|":
			item.Op = syntax.Resume
		}
	}
	c.Esac = p.closing(choose(c.Braces, "}", "esac"), c.Case)
	return c
}

func (p *zshParser) casePatterns() *syntax.CaseItem {
	item := &syntax.CaseItem{}
	if p.at("(") && !p.atPatternGroup() {
		item.Lparen = p.token(1)
	}
	for more := true; more; more = p.accept("|") != "" {
		p.gap()
		pattern := p.word(false)
		// Between parentheses, blanks are part of a pattern unless they end it.
		for gap := p.here(); item.Lparen.IsValid(); gap = p.here() {
			if p.gap(); !p.atWordStart() {
				break
			}
			space := &syntax.Lit{ValuePos: position(gap), ValueEnd: p.pos(), Value: string(p.out[gap:])}
			pattern.Parts = append(append(pattern.Parts, space), p.word(false).Parts...)
		}
		item.Patterns = append(item.Patterns, pattern)
		p.gap()
	}
	p.require(")")
	return item
}

// atPatternGroup tells the parenthesis of (a|b)c) from that of (a|b).
func (p *zshParser) atPatternGroup() bool {
	end := p.matching(0, '(', ')') + 1
	if end == 0 {
		return false
	}
	return !p.endsAt(end) || oneOf(p.peek(end), "(<") || oneOf(p.peek(end+p.span(end, isBlank)), "|)")
}
