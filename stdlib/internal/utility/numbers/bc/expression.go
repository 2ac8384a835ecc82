package bc

import "strings"

// The levels of binding, loosest first. Unlike C's, a comparison is looser than an assignment, and a sign is
// tighter than a power.
const (
	anyOperator = iota + 1
	conjunction
	comparison
	assignment
	sum
	product
	power
	unary
)

type expression struct {
	value   func() number
	isShown func() bool // whether it is printed as a statement; nil for yes
	array   *symbol     // set in place of value for an argument such as a[]
}

// A place finds a variable or an element, and gives its value and a way to change it.
type place func() (old number, set func(number))

func levelOf(t token) int {
	if t.kind != punctuation {
		return 0
	}
	switch t.text {
	case "||":
		return anyOperator
	case "&&":
		return conjunction
	case "==", "!=", "<", "<=", ">", ">=":
		return comparison
	case "+", "-":
		return sum
	case "*", "/", "%":
		return product
	case "^":
		return power
	}
	return 0
}

// expression parses as far as operators bind at least as tightly as a level. A chain of them runs as a loop,
// since a sum of a million terms is an ordinary use.
func (p *parser) expression(loosest int) expression {
	defer p.nest()()
	type link struct {
		operator string
		operand  func() number
	}
	m, first := p.m, p.operand()
	var chain []link
	for level := levelOf(p.next()); level >= loosest; level = levelOf(p.next()) {
		chain = append(chain, link{p.take().text, p.expression(min(level+1, power)).value})
	}
	if chain == nil {
		return first
	}
	return expression{value: func() number {
		n := first.value()
		for _, l := range chain {
			n = m.apply(n, l.operator, l.operand)
		}
		return n
	}}
}

func (p *parser) parenthesized() func() number {
	p.expect("(")
	defer p.expect(")")
	return p.expression(anyOperator).value
}

func mapped(operand func() number, f func(number) number) expression {
	return expression{value: func() number { return f(operand()) }}
}

func (p *parser) operand() expression {
	m := p.m
	switch {
	case p.next().kind == constant:
		return p.literal(p.take().text)
	case p.at("("):
		return expression{value: p.parenthesized()}
	case p.accept("-"):
		return mapped(p.expression(unary).value, number.negated)
	case p.accept("!"):
		return mapped(p.expression(comparison).value, func(n number) number { return truth(n.sign() == 0) })
	case p.at("++"), p.at("--"):
		return m.increment(p.take().text, p.place(), true)
	case p.accept("length"):
		return mapped(p.parenthesized(), m.length)
	case p.accept("sqrt"):
		return mapped(p.parenthesized(), m.sqrt)
	case p.accept("read"):
		p.expect("(")
		p.expect(")")
		return expression{value: m.read}
	case p.accept("scale"):
		if p.at("(") {
			return mapped(p.parenthesized(), func(n number) number { return whole(n.scale) })
		}
		return p.use(m.scalePlace())
	case p.next().kind == identifier:
		return p.named(p.name())
	}
	return p.use(p.place())
}

func (p *parser) literal(text string) expression {
	m, base, n := p.m, 0, number{}
	return expression{value: func() number {
		if base != m.constantBase() && m.err == nil {
			base = m.constantBase()
			n = m.parse(text, base)
		}
		if m.err != nil {
			base = 0
			return whole(0)
		}
		return n
	}}
}

func (p *parser) named(s *symbol) expression {
	switch m := p.m; {
	case p.accept("("):
		return p.call(s)
	case !p.accept("["):
		return p.use(s.place)
	case p.accept("]"):
		return expression{array: s, value: func() number { return m.fail(fault(s.name + "[] is not a number")) }}
	}
	return p.use(p.element(s))
}

func (p *parser) call(s *symbol) expression {
	var args []expression
	for more := !p.at(")"); more; more = p.accept(",") {
		args = append(args, p.expression(anyOperator))
	}
	p.expect(")")
	m := p.m
	return expression{
		value:   func() number { return m.call(s, args) },
		isShown: func() bool { return s.function != nil && !s.function.isVoid },
	}
}

func (p *parser) element(s *symbol) place {
	defer p.expect("]")
	return p.m.element(s, p.expression(anyOperator).value)
}

func (p *parser) place() place {
	switch m := p.m; {
	case p.accept("scale"):
		return m.scalePlace()
	case p.accept("ibase"):
		return m.setting(&m.inputBase, 2, len(digitNames), "ibase too small", "ibase too large")
	case p.accept("obase"):
		return m.setting(&m.outputBase, 2, maxSetting, "obase too small", "obase too large")
	case p.accept("last"), p.accept("."):
		return m.last.place
	}
	s := p.name()
	if p.accept("[") {
		return p.element(s)
	}
	return s.place
}

// use parses what is done with a place: it is read, stepped or assigned to.
func (p *parser) use(at place) expression {
	m, t := p.m, p.next()
	if p.at("++") || p.at("--") {
		return m.increment(p.take().text, at, false)
	}
	operator, assigns := strings.CutSuffix(t.text, "=")
	if t.kind != punctuation || !assigns || levelOf(t) == comparison {
		return expression{value: func() number {
			n, _ := at()
			return n
		}}
	}
	p.take()
	operand := p.expression(assignment).value
	return expression{isShown: func() bool { return false }, value: func() number {
		n, set := at()
		if n = m.apply(n, operator, operand); m.err == nil {
			set(n)
		}
		return n
	}}
}
