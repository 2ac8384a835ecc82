package psparse

import (
	"strings"
	"unicode"
)

// A mode is one of the two ways in which PowerShell reads text.
type mode uint8

const (
	inExpression mode = iota
	inArguments
)

// atBracketOrQuote says whether a value is next that both modes read alike.
func (p *parser) atBracketOrQuote() bool {
	r := p.peek()
	if r == '@' {
		r = p.second()
	}
	return isQuote(r) || isAny(r, "({") || p.at("$(") || p.escapedQuote() != ""
}

func (p *parser) primary() Expr {
	p.enter()
	defer p.leave()
	switch start := p.pos; {
	case p.atVariable():
		return p.variable()
	case isQuote(p.peek()), p.escapedQuote() != "":
		return p.quotedString()
	case p.at("$("), p.at("@("):
		return p.subExpression()
	case p.at("@{"):
		return p.hash()
	case p.at("{"):
		return p.scriptBlock()
	case p.at("("):
		body := p.condition()
		return &Paren{Span: p.from(start), Body: body}
	case p.at("@") && isQuote(p.second()):
		return p.hereString()
	case p.at("@") && inVariable(p.second()):
		p.failAt(p.variable(), "only an argument of a command can be splatted")
	}
	p.expected("a value")
	return nil
}

// condition reads a pipeline in parentheses.
func (p *parser) condition() Stmt {
	start := p.open("(")
	s := p.chain()
	p.close(start, ")")
	return s
}

func (p *parser) subExpression() Expr {
	start := p.pos
	asArray := p.next() == '@'
	p.next()
	body := p.statements()
	p.close(start, ")")
	return &SubExpr{Span: p.from(start), Body: body, AsArray: asArray}
}

func (p *parser) hash() Expr {
	h, start := &Hash{}, p.open("@{")
	seen := map[string]bool{}
	p.lines(start, func() {
		key := p.nameOrValue()
		if s, ok := key.(*String); ok {
			folded := strings.ToLower(s.Value)
			if seen[folded] {
				p.failAt(key, "the key %q is already in this hashtable", s.Value)
			}
			seen[folded] = true
		}
		if !p.onLine("=") {
			p.expected("`=` after the key")
		}
		p.skipLines()
		value := p.statement()
		h.Entries = append(h.Entries, Entry{Span: spanning(key, value), Key: key, Value: value})
	})
	h.Span = p.from(start)
	return h
}

// nameOrValue reads a key or a label.
func (p *parser) nameOrValue() Expr {
	if p.skipBlanks(); startsName(p.peek()) {
		return p.bareName()
	}
	return p.unary()
}

// accesses reads the members, calls and indexes that touch a value.
func (p *parser) accesses(target Expr, m mode) Expr {
	for start := target.Range().Start; ; {
		end := p.pos
		optional := p.accept("?")
		static := !optional && p.accept("::")
		switch {
		case !static && p.accept("["):
			opened := p.pos - 1
			key := p.expression(withCommas)
			p.close(opened, "]")
			target = &Index{Span: p.from(start), Target: target, Key: key, Optional: optional}
		case (static || !p.at("..") && p.accept(".")) && (m == inExpression || p.atMemberName()):
			name := p.memberName()
			target = p.call(&Member{Span: p.from(start), Target: target, Name: name, Static: static, Optional: optional})
		default:
			p.pos = end
			return target
		}
	}
}

func (p *parser) atMemberName() bool {
	return inName(p.peek()) || p.atVariable() || p.atBracketOrQuote()
}

func (p *parser) memberName() Expr {
	if p.skipLines(); !p.atMemberName() {
		p.expected("the name of a member")
	}
	if unicode.IsDigit(p.peek()) {
		start := p.pos
		if n := p.number(endsNumber); n != nil && !strings.Contains(n.Text, ".") {
			return n
		}
		p.pos = start
	}
	if inName(p.peek()) {
		return p.bareName()
	}
	return p.primary()
}

// call reads the arguments of a method, if the member has any.
func (p *parser) call(method *Member) Expr {
	c := &Call{Method: method}
	p.attempt(func() bool {
		types := p.typeArguments()
		if types != nil && p.at("(") {
			c.TypeArgs = types
		}
		return c.TypeArgs != nil
	})
	switch {
	case p.at("("):
		p.list(p.open("("), func() { c.Args = append(c.Args, p.expression(withoutCommas)) })
	case p.at("{"):
		c.Args = []Expr{p.primary()}
	default:
		return method
	}
	c.Span = p.from(method.Start)
	return c
}
