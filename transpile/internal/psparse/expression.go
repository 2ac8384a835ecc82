package psparse

import (
	"strings"
	"unicode"
)

// A commaRule says whether a comma makes an array, or is left to separate arguments.
type commaRule bool

const (
	withCommas    commaRule = true
	withoutCommas commaRule = false
)

// The precedence of binary operators, from the loosest.
const (
	logical = iota + 1
	bitwise
	comparison
	coalescing
	additive
	multiplicative
	formatting
	ranging
)

// namedOperator gives the name in the tree and the precedence of a binary operator, or 0 if it is none.
func namedOperator(name string) (string, int) {
	switch name {
	case "and", "or", "xor":
		return name, logical
	case "band", "bor", "bxor":
		return name, bitwise
	case "is", "isnot", "as", "join", "shl", "shr":
		return name, comparison
	case "f":
		return name, formatting
	}
	switch {
	case mindsCase(name), strings.HasPrefix(name, "c") && mindsCase(name[1:]):
		return name, comparison
	case strings.HasPrefix(name, "i") && mindsCase(name[1:]):
		return name[1:], comparison
	}
	return name, 0
}

// mindsCase says whether an operator has forms with the prefixes c and i.
func mindsCase(name string) bool {
	switch name {
	case "eq", "ne", "lt", "le", "gt", "ge", "like", "notlike", "match", "notmatch",
		"contains", "notcontains", "in", "notin", "replace", "split":
		return true
	}
	return false
}

func (p *parser) binaryOperator() (op string, precedence int) {
	p.skipBlanks()
	start := p.pos
	switch r := p.next(); {
	case isDash(r) && unicode.IsLetter(p.peek()):
		op, precedence = namedOperator(strings.ToLower(p.take(unicode.IsLetter)))
		if precedence == 0 {
			p.failAt(p.from(start), "-%s is not an operator between two values", op)
		}
		return op, precedence
	case p.at("="), r == '*' && p.at(">"), p.at("?="):
	case isDash(r):
		return "-", additive
	case r == '+':
		return "+", additive
	case isAny(r, "*/%"):
		return string(r), multiplicative
	case r == '.' && p.accept("."):
		return "..", ranging
	case r == '?' && p.accept("?"):
		return "??", coalescing
	}
	return "", 0
}

// unaryOperator reads an operator that may stand before a value, if one is next.
func (p *parser) unaryOperator() (op string) {
	p.attempt(func() bool {
		switch r := p.next(); {
		case r == '!':
			op = "not"
		case r == '+' && p.accept("+"):
			op = "++"
		case r == '+' || r == ',':
			op = string(r)
		case !isDash(r):
		case isDash(p.peek()):
			p.next()
			op = "--"
		default:
			switch name := strings.ToLower(p.take(unicode.IsLetter)); name {
			case "":
				op = "-"
			case "not", "bnot", "join", "split":
				op = name
			case "isplit", "csplit":
				op = "split"
			}
		}
		return op != ""
	})
	return op
}

func (p *parser) atExpression() bool {
	start := p.pos
	defer func() { p.pos = start }()
	if p.atVariable() || p.atBracketOrQuote() || p.at("[") || p.at("@") {
		return true
	}
	_, isNumber := p.scanNumeral(endsNumber)
	return isNumber || p.unaryOperator() != ""
}

func (p *parser) expression(commas commaRule) Expr {
	p.enter()
	defer p.leave()
	cond := p.binary(logical, commas)
	if !p.attempt(func() bool { return p.onLine("?") && !p.at("?") }) {
		return cond
	}
	then := p.expression(commas)
	p.open(":")
	otherwise := p.expression(commas)
	return &Ternary{Span: spanning(cond, otherwise), Cond: cond, Then: then, Else: otherwise}
}

func (p *parser) binary(loosest int, commas commaRule) Expr {
	items := []Expr{p.unary()}
	for commas == withCommas && p.onLine(",") {
		items = append(items, p.unary())
	}
	left := arrayOf(items)
	for {
		end := p.pos
		op, precedence := p.binaryOperator()
		if precedence < loosest {
			p.pos = end
			return left
		}
		right := p.binary(precedence+1, commas)
		left = &Binary{Span: spanning(left, right), Op: op, Left: left, Right: right}
	}
}

func (p *parser) unary() Expr {
	p.enter()
	defer p.leave()
	p.skipLines()
	start := p.pos
	if n := p.number(endsNumber); n != nil {
		return p.accesses(n, inExpression)
	}
	if p.at("[") {
		return p.typed()
	}
	op := p.unaryOperator()
	if op == "" {
		return p.postfix(p.accesses(p.primary(), inExpression))
	}
	operand := p.unary()
	switch op {
	case ",":
		return &Array{Span: p.from(start), Items: []Expr{operand}}
	case "++", "--":
		p.checkTarget(operand)
	}
	return &Unary{Span: p.from(start), Op: op, Operand: operand}
}

func (p *parser) postfix(operand Expr) Expr {
	var op string
	if !p.attempt(func() bool {
		p.skipBlanks()
		op = p.unaryOperator()
		return (op == "++" || op == "--") && assignable(operand)
	}) {
		return operand
	}
	return &Unary{Span: p.from(operand.Range().Start), Op: op, Operand: operand, Postfix: true}
}

// typed reads what starts with `[`: a type, a cast, or a value with an attribute.
func (p *parser) typed() Expr {
	a := p.attribute()
	if !a.IsType {
		operand := p.unary()
		return &Attributed{Span: spanning(a, operand), Attribute: a, Operand: operand}
	}
	if p.attempt(func() bool { p.skipBlanks(); return !p.at(",") && p.atExpression() }) {
		operand := p.unary()
		return &Cast{Span: spanning(a, operand), Type: a.Type, Operand: operand}
	}
	return p.postfix(p.accesses(&TypeLiteral{Span: a.Span, Type: a.Type}, inExpression))
}
