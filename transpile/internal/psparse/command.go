package psparse

import "strings"

// chain reads an assignment, or pipelines joined by && and ||.
func (p *parser) chain() Stmt {
	p.skipLines()
	first := p.element()
	if target, ok := first.Body.(Expr); ok && first.Redirects == nil {
		if op := p.assignmentOperator(); op != "" {
			target = asElement(target)
			p.checkTarget(target)
			p.skipLines()
			value := p.statement()
			return &Assign{Span: spanning(target, value), Op: op, Target: target, Value: value}
		}
	}
	s := p.pipeline(first)
	for p.onLine("&&") || p.onLine("||") {
		op := p.text[p.pos-2 : p.pos]
		p.skipLines()
		right := p.pipeline(p.element())
		s = &Chain{Span: spanning(s, right), Op: op, Left: s, Right: right}
	}
	if p.onLine("&") {
		return &Background{Span: p.from(s.Range().Start), Body: s}
	}
	p.endStatement()
	return s
}

func (p *parser) assignmentOperator() (op string) {
	p.attempt(func() bool {
		p.skipBlanks()
		switch r := p.next(); {
		case r == '=' && !p.at("="):
			op = "="
		case isDash(r) && p.accept("="):
			op = "-="
		case isAny(r, "+*/%") && p.accept("="):
			op = string(r) + "="
		case r == '?' && p.accept("?="):
			op = "??="
		}
		return op != ""
	})
	return op
}

// asElement reads the target x.Item(key) as x[key], which it stands for.
func asElement(target Expr) Expr {
	if c, ok := target.(*Call); ok && len(c.Args) == 1 && !c.Method.Static {
		if name, ok := c.Method.Name.(*String); ok && strings.EqualFold(name.Value, "Item") {
			return &Index{Span: c.Span, Target: c.Method.Target, Key: c.Args[0]}
		}
	}
	return target
}

func (p *parser) checkTarget(target Expr) {
	if !assignable(target) {
		p.failAt(target, "only a variable, a property or an element can be assigned")
	}
}

func assignable(n Node) bool {
	switch n := n.(type) {
	case *Variable, *Member, *Index:
		return true
	case *Cast:
		return assignable(n.Operand)
	case *Attributed:
		return assignable(n.Operand)
	case *Paren:
		return assignable(n.Body)
	case *Array:
		for _, item := range n.Items {
			if !assignable(item) {
				return false
			}
		}
		return true
	}
	return false
}

func (p *parser) pipeline(first Element) Stmt {
	elements := []Element{first}
	for p.attempt(func() bool { p.skipLines(); return !p.at("||") && p.accept("|") }) {
		p.skipLines()
		e := p.element()
		if _, ok := e.Body.(Expr); ok {
			p.failAt(e, "an expression can only be the first element of a pipeline")
		}
		elements = append(elements, e)
	}
	if len(elements) == 1 && first.Redirects == nil {
		return first.Body
	}
	return &Pipeline{Span: spanning(first, elements[len(elements)-1]), Elements: elements}
}

// element is where the mode is chosen: what cannot start an expression starts a command.
func (p *parser) element() Element {
	var e Element
	start := p.pos
	if p.atExpression() {
		e.Body = p.expression(withCommas)
		for p.redirect(&e) {
		}
	} else {
		e.Body = p.command(&e)
	}
	e.Span = p.from(start)
	return e
}

func (p *parser) command(e *Element) *Command {
	c, start := &Command{}, p.pos
	switch {
	case p.at("&") && !p.at("&&"), p.at(".") && (endsWord(p.second()) || isQuote(p.second()) || p.second() == '$'):
		c.Op = string(p.next())
		c.Name = p.argument("a command")
	case p.at("|"):
		p.unexpected()
	case endsWord(p.peek()) || isAny(p.peek(), "<>"):
		p.expected("a command or an expression")
	default:
		c.Name = p.word()
		if _, expands := c.Name.(*Expandable); expands { // only & does that
			c.Name = &String{Span: p.from(start), Value: p.text[start:p.pos]}
		}
	}
	c.Args = p.arguments(e)
	c.Span = p.from(start)
	return c
}

// arguments reads to the end of a command. Redirections go to e.
func (p *parser) arguments(e *Element) (args []Expr) {
	parameters := true
	for !p.atEndOfStatement() && !isAny(p.upcoming(), "|&") {
		if p.redirect(e) {
			continue
		}
		p.skipBlanks()
		var arg Expr
		switch start := p.pos; {
		case p.attempt(func() bool { return p.accept("--%") && endsWord(p.peek()) }):
			arg = p.verbatim(start)
		case p.at("@") && inVariable(p.second()):
			arg = p.splat()
		case parameters && p.atParameter():
			arg = p.parameter()
		default:
			arg = p.argumentList("an argument")
			parameters = parameters && p.text[start:p.pos] != "--"
		}
		args = append(args, arg)
	}
	return args
}

func (p *parser) splat() Expr {
	start := p.pos
	v := p.variable()
	switch {
	case isAny(p.peek(), ".["):
		p.failAt(v, "only a whole variable can be splatted")
	case !endsWord(p.peek()):
		p.pos = start
		return p.word()
	}
	return v
}

func (p *parser) verbatim(start int) Expr {
	inQuotes := false
	text := p.take(func(r rune) bool {
		inQuotes = inQuotes != isDoubleQuote(r)
		return !isNewline(r) && (inQuotes || r != '|' && !p.at("&&"))
	})
	return &Verbatim{Span: p.from(start), Text: strings.TrimSpace(text)}
}

func inParameter(r rune) bool { return !endsWord(r) && !isQuote(r) && !isAny(r, ".[:`") }

// atParameter is false for -a"b", which is a word.
func (p *parser) atParameter() bool {
	if !isDash(p.peek()) || !startsName(p.second()) && p.second() != '?' {
		return false
	}
	return !isQuote(firstRune(strings.TrimLeftFunc(p.rest(), inParameter)))
}

func (p *parser) parameter() Expr {
	start := p.pos
	p.next()
	param := &Parameter{Name: p.take(inParameter)}
	if p.accept(":") {
		param.Value = p.argumentList("a value for -" + param.Name)
	}
	param.Span = p.from(start)
	return param
}

func (p *parser) argumentList(what string) Expr {
	items := []Expr{p.argument(what)}
	for p.onLine(",") {
		p.skipLines()
		items = append(items, p.argument("a value after `,`"))
	}
	return arrayOf(items)
}

func arrayOf(items []Expr) Expr {
	if len(items) == 1 {
		return items[0]
	}
	return &Array{Span: spanning(items[0], items[len(items)-1]), Items: items}
}

// argument reads one value in the mode of arguments.
func (p *parser) argument(what string) Expr {
	p.skipBlanks()
	start := p.pos
	switch r := p.peek(); {
	case p.atVariable():
		if v := p.variable(); endsWord(p.peek()) || isAny(p.peek(), ".[=") || p.at("::") || p.at("?.") || p.at("?[") {
			return p.accesses(v, inArguments)
		}
		p.pos = start
	case p.atBracketOrQuote():
		return p.accesses(p.primary(), inArguments)
	case r == '<':
		p.unexpected()
	case endsWord(r) || r == '>':
		p.expected(what)
	case r == '.' && (p.second() == '$' || isQuote(p.second())):
		p.next()
		return &String{Span: p.from(start), Value: "."}
	case isDigit(r) || r == '.':
		if n, ok := p.scanNumeral(endsWord); ok && n.value() != nil {
			return &Number{Span: p.from(start), Value: n.value(), Text: p.text[start:p.pos]}
		}
		p.pos = start
	}
	return p.word()
}

// redirect reads a redirection into e, if one is next.
func (p *parser) redirect(e *Element) bool {
	r := &Redirect{From: '1'}
	if e == nil || !p.attempt(func() bool {
		p.skipBlanks()
		if r.Start = p.pos; isAny(p.peek(), "123456*") {
			r.From = byte(p.next())
		}
		return p.accept(">")
	}) {
		return false
	}
	if p.accept("&") {
		if p.next() != '1' || r.From == '1' {
			p.failAt(p.from(r.Start), "a stream can only be merged into the output, as in 2>&1")
		}
	} else {
		r.Append = p.accept(">")
		r.Target = p.argument("a file to redirect to")
	}
	r.End = p.pos
	for _, earlier := range e.Redirects {
		if earlier.From == r.From {
			p.failAt(r, "this stream is already redirected")
		}
	}
	e.Redirects = append(e.Redirects, r)
	return true
}
