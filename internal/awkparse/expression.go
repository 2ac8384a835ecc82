package awkparse

import (
	"strings"

	"github.com/ish-lang/ish/internal/diag"
)

// Each level below reads the operators that bind more tightly than those of the one before.
// An assignment is read as an operand, since awk takes `a && b = c` for `a && (b = c)`.

func (p *parser) list() []Expr {
	items := []Expr{p.expr()}
	for p.accept(",") {
		p.skip(newlineKind)
		items = append(items, p.expr())
	}
	return items
}

// listUntil reads a list and the bracket that closes it.
func (p *parser) listUntil(closer string) []Expr {
	outer := p.inPrint
	p.inPrint = false
	items := p.list()
	p.expect(closer)
	p.inPrint = outer
	return items
}

func (p *parser) expr() Expr {
	defer p.restore(p.deepen())
	cond := p.chain(p.conjunction, "||")
	if !p.accept("?") {
		return cond
	}
	p.skip(newlineKind)
	then := p.expr()
	p.expect(":")
	p.skip(newlineKind)
	otherwise := p.expr()
	return &Choice{p.since(cond.Span().Start), cond, then, otherwise}
}

// chain reads operators that associate to the left.
func (p *parser) chain(operand func() Expr, ops ...string) Expr {
	defer p.restore(p.depth)
	x := operand()
	for p.at(ops...) {
		p.deepen()
		op := p.advance().kind
		if op == "&&" || op == "||" {
			p.skip(newlineKind)
		}
		y := operand()
		x = &Binary{p.since(x.Span().Start), op, x, y}
	}
	return x
}

func (p *parser) conjunction() Expr {
	return p.chain(func() Expr { return p.chain(p.comparison, "~", "!~") }, "&&")
}

// comparison also reads `in`, since awk lets either be an operand of the other.
func (p *parser) comparison() Expr {
	defer p.restore(p.depth)
	x := p.piped()
	for start := x.Span().Start; ; p.deepen() {
		switch {
		case p.accept("in"):
			array := p.variable()
			x = &In{p.since(start), array, []Expr{x}}
		case p.at("<", "<=", "==", "!=", ">="), p.at(">") && !p.inPrint:
			op, y := p.advance().kind, p.piped()
			x = &Binary{p.since(start), op, x, y}
		default:
			return x
		}
	}
}

func (p *parser) piped() Expr {
	defer p.restore(p.depth)
	x := p.concatenation()
	for ; p.at("|") && p.peek().kind == "getline"; p.deepen() {
		p.advance()
		getline := p.getline()
		getline.Command, x = x, getline
	}
	return x
}

func (p *parser) concatenation() Expr {
	parts := []Expr{p.sum()}
	for p.at(numberKind, stringKind, nameKind, functionKind, builtinKind, "$", "(", "!", "++", "--") {
		parts = append(parts, p.sum())
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return &Concat{p.since(parts[0].Span().Start), parts}
}

func (p *parser) sum() Expr {
	return p.chain(func() Expr { return p.chain(p.unary, "*", "/", "%") }, "+", "-")
}

func (p *parser) unary() Expr {
	if p.at("!", "-", "+") {
		return p.prefixed(p.unary)
	}
	x := p.operand()
	if !p.accept("^") {
		return x
	}
	defer p.restore(p.deepen())
	y := p.unary()
	return &Binary{p.since(x.Span().Start), "^", x, y}
}

func (p *parser) prefixed(operand func() Expr) Expr {
	defer p.restore(p.deepen())
	op, x := p.advance(), operand()
	return &Unary{p.since(op.Start), op.kind, x}
}

func (p *parser) operand() Expr {
	x := p.primary()
	switch start := x.Span().Start; {
	case !IsPlace(x):
	case p.at("++", "--"):
		op := p.advance()
		return &Assign{p.since(start), op.kind[:1], x, &Number{op.Range, 1}, true}
	case p.at("=", "+=", "-=", "*=", "/=", "%=", "^="):
		op, value := p.advance(), p.expr()
		return &Assign{p.since(start), strings.TrimSuffix(op.kind, "="), x, value, false}
	}
	return x
}

func (p *parser) primary() Expr {
	defer p.restore(p.deepen())
	first := p.token
	switch first.kind {
	case numberKind:
		n, _ := Literal(p.advance().text)
		return &Number{first.Range, n}
	case stringKind:
		p.advance()
		return &String{first.Range, Unescape(first.text[1:len(first.text)-1], func(message string) { p.warn(first.Range, message) })}
	case "/", "/=":
		return p.regex()
	case "$":
		p.advance()
		index := p.fieldIndex()
		return &Field{p.since(first.Start), index}
	case "++", "--":
		p.advance()
		target := p.primary()
		if !IsPlace(target) {
			p.fail(target.Span(), diag.Parse, "syntax error: %s needs a variable, a field or an element", first.text)
		}
		return &Assign{p.since(first.Start), first.kind[:1], target, &Number{first.Range, 1}, false}
	case "(":
		return p.group()
	case "getline":
		getline := p.getline()
		if p.accept("<") {
			getline.File = p.sum()
		}
		return getline
	case functionKind, builtinKind:
		return p.call()
	}
	return p.variable()
}

func (p *parser) fieldIndex() Expr {
	if p.at("!", "-", "+") {
		return p.prefixed(p.fieldIndex)
	}
	return p.primary()
}

// variable reads a name and any subscripts.
func (p *parser) variable() Expr {
	defer p.restore(p.depth)
	name := p.expect(nameKind)
	var x Expr = &Variable{name.Range, name.text}
	for ; p.accept("["); p.deepen() {
		keys := p.listUntil("]")
		x = &Element{p.since(name.Start), x, keys}
	}
	return x
}

func (p *parser) group() Expr {
	start := p.advance().Start
	items := p.listUntil(")")
	if len(items) > 1 && p.accept("in") {
		array := p.variable()
		return &In{p.since(start), array, items}
	}
	group := &Group{p.since(start), items}
	if len(items) > 1 {
		p.lists[group] = true
	}
	return group
}

func (p *parser) getline() *Getline {
	getline := &Getline{Range: p.advance().Range}
	if p.at(nameKind, "$") {
		getline.Target = p.primary()
	}
	return getline
}

func (p *parser) call() Expr {
	name := p.advance()
	call := &Call{Name: name.text}
	if call.Name != "length" || p.at("(") {
		if p.expect("("); !p.accept(")") {
			call.Args = p.listUntil(")")
		}
	}
	call.Range = p.since(name.Start)
	if least, most, isBuiltin := arity(call.Name); isBuiltin && (len(call.Args) < least || len(call.Args) > most) {
		p.fail(call.Range, diag.Parse, "%d is invalid as number of arguments for %s", len(call.Args), call.Name)
	}
	return call
}
