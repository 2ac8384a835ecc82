package psparse

import "strings"

// statements reads up to a closing bracket or the end of the text.
func (p *parser) statements() *Block {
	b, start := &Block{}, p.pos
	for p.skipSeparators(); !p.atEndOfStatement(); p.skipSeparators() {
		b.Stmts = append(b.Stmts, p.statement())
	}
	b.Span = p.from(start)
	return b
}

func (p *parser) block() *Block {
	start := p.open("{")
	b := p.statements()
	p.close(start, "}")
	b.Span = p.from(start)
	return b
}

func (p *parser) statement() Stmt {
	p.enter()
	defer p.leave()
	start := p.pos
	if s := p.loop(); s != nil {
		return s
	}
	switch attributes, keyword := p.attributesOf("class", "enum"); keyword {
	case "class":
		return p.class(start, attributes)
	case "enum":
		return p.enum(start, attributes)
	}
	keyword := p.keyword()
	p.pos += len(keyword)
	switch keyword {
	case "if":
		return p.ifStatement(start)
	case "try":
		return p.try(start)
	case "trap":
		return p.trap(start)
	case "function", "filter":
		return p.function(start, keyword == "filter")
	case "data":
		return p.data(start)
	case "break", "continue", "return", "exit", "throw":
		return p.jump(start, keyword)
	case "using":
		p.failAt(p.from(start), "`using` must come before every other statement")
	case "workflow", "configuration", "from", "define", "var":
		p.failAt(p.from(start), "the keyword `%s` is not supported", keyword)
	}
	p.pos = start
	return p.chain()
}

// loop reads a statement that may have a label, or gives nil.
func (p *parser) loop() Stmt {
	start, label := p.pos, ""
	if p.accept(":") {
		label = p.take(inName)
		p.skipLines()
	}
	keyword := p.keyword()
	p.pos += len(keyword)
	switch keyword {
	case "while":
		s := &While{Label: label, Cond: p.condition(), Body: p.block()}
		s.Span = p.from(start)
		return s
	case "do":
		return p.do(start, label)
	case "for":
		return p.forLoop(start, label)
	case "foreach":
		return p.forEach(start, label)
	case "switch":
		return p.switchStatement(start, label)
	}
	p.pos = start
	return nil
}

func (p *parser) ifStatement(start int) Stmt {
	s := &If{}
	for more := true; more; more = p.acceptKeyword("elseif") {
		s.Clauses = append(s.Clauses, Clause{p.condition(), p.block()})
	}
	if p.acceptKeyword("else") {
		s.Else = p.block()
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) do(start int, label string) Stmt {
	s := &While{Label: label, Do: true, Body: p.block()}
	if s.Until = p.acceptKeyword("until"); !s.Until && !p.acceptKeyword("while") {
		p.expected("`while` or `until`")
	}
	s.Cond = p.condition()
	s.Span = p.from(start)
	return s
}

func (p *parser) forLoop(start int, label string) Stmt {
	s, opened := &For{Label: label}, p.open("(")
	for _, part := range []*Stmt{&s.Init, &s.Cond, &s.Step} {
		if p.skipLines(); !p.atEndOfStatement() {
			*part = p.chain()
		}
		if part != &s.Step {
			p.onLine(";")
		}
	}
	p.close(opened, ")")
	s.Body = p.block()
	s.Span = p.from(start)
	return s
}

func (p *parser) forEach(start int, label string) Stmt {
	s, opened := &ForEach{Label: label}, p.open("(")
	if p.skipLines(); !p.atVariable() {
		p.expected("a variable")
	}
	s.Variable = p.variable()
	if p.skipLines(); !p.attempt(func() bool { return strings.EqualFold(p.take(inName), "in") }) {
		p.expected("`in`")
	}
	s.Items = p.chain()
	p.close(opened, ")")
	s.Body = p.block()
	s.Span = p.from(start)
	return s
}

func (p *parser) switchStatement(start int, label string) Stmt {
	s := &Switch{Label: label}
	for p.skipLines(); p.atParameter(); p.skipLines() {
		p.switchOption(s)
	}
	if !s.File {
		s.Subject = p.condition()
	}
	p.lines(p.open("{"), func() {
		cond := p.argument("a condition")
		body := p.block()
		word, ok := cond.(*String)
		switch {
		case !ok || word.Quoting != Bare || !strings.EqualFold(word.Value, "default"):
			s.Clauses = append(s.Clauses, Clause{cond, body})
		case s.Default != nil:
			p.failAt(cond, "this switch already has a default")
		default:
			s.Default = body
		}
	})
	s.Span = p.from(start)
	return s
}

func (p *parser) switchOption(s *Switch) {
	start := p.pos
	p.next()
	prefix := strings.ToLower(p.take(inParameter))
	is := func(option string) bool { return strings.HasPrefix(option, prefix) }
	switch {
	case is("regex"), is("wildcard"), is("exact"):
		s.Regex, s.Wildcard = is("regex"), is("wildcard")
	case is("casesensitive"):
		s.CaseSensitive = true
	case is("file"):
		s.File, s.Subject = true, p.argument("the name of a file")
	default:
		p.failAt(p.from(start), "switch takes -Regex, -Wildcard, -Exact, -CaseSensitive and -File")
	}
}

func (p *parser) try(start int) Stmt {
	s := &Try{Body: p.block()}
	for p.acceptKeyword("catch") {
		c, start := &Catch{}, p.pos-len("catch")
		if n := len(s.Catches); n > 0 && s.Catches[n-1].Types == nil {
			p.failAt(p.from(start), "a catch with no type must be the last")
		}
		for more := p.atAttribute(); more; more = p.ahead(",") {
			c.Types = append(c.Types, p.bracketedType())
		}
		c.Body = p.block()
		c.Span = p.from(start)
		s.Catches = append(s.Catches, c)
	}
	if p.acceptKeyword("finally") {
		s.Finally = p.block()
	} else if s.Catches == nil {
		p.expected("`catch` or `finally`")
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) trap(start int) Stmt {
	s := &Trap{}
	if p.atAttribute() {
		s.Type = p.bracketedType()
	}
	s.Body = p.block()
	s.Span = p.from(start)
	return s
}

func (p *parser) jump(start int, keyword string) Stmt {
	s := &Jump{Keyword: keyword}
	switch {
	case p.atEndOfStatement():
	case keyword == "break" || keyword == "continue":
		if p.upcoming() != ':' { // in `break :a`, that is the next statement
			s.Value = p.nameOrValue()
		}
	default:
		s.Value = p.chain()
	}
	s.Span = p.from(start)
	return s
}

func (p *parser) data(start int) Stmt {
	s := &Data{}
	p.skipLines()
	s.Variable = p.take(inName)
	if p.skipLines(); p.atParameter() { // -SupportedCommand, which only loosens a check
		p.parameter()
		p.argumentList("a command")
	}
	s.Body = p.block()
	s.Span = p.from(start)
	return s
}

func (p *parser) using() *Using {
	start := p.pos
	p.acceptKeyword("using")
	p.skipBlanks()
	u := &Using{Kind: p.keyword()}
	if u.Kind != "namespace" && u.Kind != "module" && u.Kind != "assembly" {
		p.expected("`namespace`, `module` or `assembly`")
	}
	p.take(inName)
	switch u.Name = p.argument("a name"); u.Name.(type) {
	case *String, *Hash:
	default:
		p.failAt(u.Name, "`using` takes a constant name")
	}
	p.endStatement()
	u.Span = p.from(start)
	return u
}
