package awkparse

import "github.com/ish-lang/ish/internal/diag"

func (p *parser) block() *Block {
	p.expect("{")
	block := p.statementsUntil("}")
	p.advance()
	return block
}

func (p *parser) statementsUntil(kinds ...string) *Block {
	block := &Block{Range: p.token.Range}
	for p.skip(newlineKind, ";"); !p.at(kinds...); p.skip(newlineKind, ";") {
		block.Stmts = append(block.Stmts, p.statement())
	}
	return block
}

func (p *parser) statement() Stmt {
	defer p.restore(p.deepen())
	p.skip(newlineKind)
	at := p.token.Range
	switch {
	case p.at("{"):
		return p.block()
	case p.accept(";"):
		return &Block{Range: at}
	case p.accept("if"):
		s := &If{Range: at, Cond: p.condition(), Then: p.statement()}
		if p.skip(newlineKind); p.accept("else") {
			s.Else = p.statement()
		}
		return s
	case p.accept("while"):
		return &Loop{Range: at, Cond: p.condition(), Body: p.statement()}
	case p.accept("do"):
		s := &Loop{Range: at, BodyFirst: true, Body: p.statement()}
		p.skip(newlineKind)
		p.expect("while")
		s.Cond = p.condition()
		p.accept(";")
		return s
	case p.accept("for"):
		return p.forLoop(at)
	case p.accept("switch"):
		return p.switchStatement(at)
	}
	s := p.simple()
	if !p.at("}") {
		p.expect(";", newlineKind)
	}
	return s
}

func (p *parser) condition() Expr {
	p.expect("(")
	cond := p.expr()
	p.expect(")")
	return cond
}

func (p *parser) forLoop(at diag.Range) Stmt {
	p.expect("(")
	s := &Loop{Range: at}
	if !p.at(";") {
		s.Init = p.simple()
	}
	if in, ok := s.Init.(*In); ok && len(in.Keys) == 1 {
		if key, ok := in.Keys[0].(*Variable); ok && p.accept(")") {
			return &ForIn{at, key, in.Array, p.statement()}
		}
	}
	p.expect(";")
	if p.skip(newlineKind); !p.at(";") {
		s.Cond = p.expr()
	}
	p.expect(";")
	if p.skip(newlineKind); !p.at(")") {
		s.Post = p.simple()
	}
	if jump, ok := s.Post.(*Jump); ok {
		p.fail(jump.Range, diag.Parse, "syntax error: unexpected %s", jump.Word)
	}
	p.expect(")")
	s.Body = p.statement()
	return s
}

func (p *parser) switchStatement(at diag.Range) Stmt {
	s := &Switch{Range: at, Subject: p.condition()}
	p.skip(newlineKind)
	p.expect("{")
	for p.skip(newlineKind); !p.accept("}"); {
		var value Expr
		if p.deepen(); p.expect("case", "default").kind == "case" {
			value = p.unary()
		}
		p.expect(":")
		s.Cases = append(s.Cases, Case{value, p.statementsUntil("case", "default", "}")})
	}
	return s
}

func (p *parser) atEndOfStatement() bool { return p.at(";", newlineKind, "}", ")", endKind) }

func (p *parser) simple() Stmt {
	at := p.token.Range
	switch {
	case p.at("print", "printf"):
		return p.print()
	case p.accept("delete"):
		parenthesized := p.accept("(")
		s := &Delete{at, p.variable()}
		if parenthesized {
			p.expect(")")
		}
		return s
	case p.at("break", "continue", "next", "nextfile"):
		return &Jump{Range: at, Word: p.advance().text}
	case p.at("exit", "return"):
		s := &Jump{Range: at, Word: p.advance().text}
		if !p.atEndOfStatement() {
			s.Value = p.expr()
		}
		return s
	}
	return p.expr()
}

func (p *parser) print() Stmt {
	word := p.advance()
	s := &Print{Range: word.Range, Formatted: word.kind == "printf"}
	p.inPrint = true
	if !p.atEndOfStatement() && !p.at(">", ">>", "|") {
		s.Args = p.list()
	}
	if len(s.Args) == 1 {
		if group, ok := s.Args[0].(*Group); ok {
			s.Args = group.Items
			delete(p.lists, group)
		}
	}
	if p.at(">", ">>", "|") {
		s.Redirect, s.To = p.advance().text, p.concatenation()
	}
	if p.inPrint = false; s.Formatted && len(s.Args) == 0 {
		p.fail(s.Range, diag.Parse, "printf: no arguments")
	}
	return s
}
