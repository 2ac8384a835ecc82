package bc

import (
	"errors"
	"fmt"
)

const maxNesting = 200

var errSyntax = errors.New("syntax error")

// A parser turns a program into closures over a machine. After its first error it sees no more tokens.
type parser struct {
	*scanner
	m        *machine
	token    token
	scanned  bool
	mistake  error
	function *function // the one being defined
	loops    int
	nesting  int
}

func (p *parser) next() token {
	if p.mistake != nil {
		return token{}
	}
	if !p.scanned {
		p.token, p.scanned = p.scan(), true
		if err := p.budget.Step(1); err != nil {
			p.err = err
		}
		if p.token.kind == illegal {
			p.reject(fmt.Errorf("illegal character: %s", visible(p.token.text[0])))
		}
	}
	return p.token
}

func visible(b byte) string {
	switch {
	case b < ' ':
		return "^" + string(b+'@')
	case b > '~':
		return fmt.Sprintf(`\%03o`, b)
	}
	return string(b)
}

func (p *parser) take() token {
	t := p.next()
	p.scanned = p.mistake != nil
	return t
}

func (p *parser) reject(err error) {
	if p.mistake == nil {
		p.mistake = err
	}
}

func (p *parser) at(text string) bool { return p.next() == token{punctuation, text} }

func (p *parser) accept(text string) bool {
	if !p.at(text) {
		return false
	}
	p.take()
	return true
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.reject(errSyntax)
	}
}

func (p *parser) name() *symbol {
	if p.next().kind != identifier {
		p.reject(errSyntax)
	}
	return p.m.symbol(p.take().text)
}

func (p *parser) nest() (leave func()) {
	if p.nesting++; p.nesting > maxNesting {
		p.reject(fmt.Errorf("nested more than %d deep", maxNesting))
	}
	if p.function != nil {
		p.function.depth = max(p.function.depth, p.nesting)
	}
	return func() { p.nesting-- }
}
