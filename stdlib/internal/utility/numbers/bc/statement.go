package bc

import (
	"fmt"
	"strings"
)

// A flow says how a statement ended.
type flow uint8

const (
	onward flow = iota
	breaking
	continuing
	returning // also for an error, or halt
)

type statement func() flow

// item parses a definition or a line of statements. It gives nil at the end of the input.
func (p *parser) item() statement {
	switch {
	case p.next().kind == endOfInput:
		return nil
	case p.accept("define"):
		return p.definition()
	}
	return p.statements("\n")
}

// resume passes the rest of a line that has a mistake.
func (p *parser) resume() {
	for p.token.kind != endOfInput && p.token != (token{punctuation, "\n"}) {
		p.token = p.scan()
	}
	p.mistake, p.scanned = nil, false
}

func (p *parser) statements(closer string) statement {
	var list []statement
	for p.mistake == nil && !p.accept(closer) {
		if p.accept(";") || p.accept("\n") {
			continue
		}
		if list = append(list, p.statement()); !p.at(";") && !p.at("\n") && !p.at(closer) {
			p.reject(errSyntax)
		}
	}
	return p.m.sequence(list)
}

func (p *parser) skipLineEnds() {
	for p.at("\n") {
		p.take()
	}
}

func (p *parser) definition() statement {
	f := &function{isVoid: p.accept("void")}
	p.function = f
	defer func() { p.function = nil }()
	name := p.name()
	f.name = name.name
	if p.expect("("); !p.at(")") {
		f.parameters = p.locals()
	}
	p.expect(")")
	p.skipLineEnds()
	p.expect("{")
	if p.skipLineEnds(); p.accept("auto") {
		f.autos = p.locals()
	}
	f.body = p.statements("}")
	return action(func() { name.function = f })
}

func (p *parser) locals() (list []local) {
	for more := true; more; more = p.accept(",") {
		l := local{isShared: p.accept("*") || p.accept("&"), symbol: p.name()}
		if l.isArray = p.accept("["); l.isArray || l.isShared {
			p.expect("]")
		}
		list = append(list, l)
	}
	return list
}

func action(do func()) statement {
	return func() flow {
		do()
		return onward
	}
}

func (p *parser) statement() statement {
	defer p.nest()()
	m := p.m
	switch {
	case p.next().kind == quoted:
		text := p.take().text
		return action(func() { m.write(text) })
	case p.accept("{"):
		return p.statements("}")
	case p.accept("if"):
		return p.conditional()
	case p.accept("while"):
		return p.loop(nil, p.parenthesized(), nil)
	case p.accept("for"):
		p.expect("(")
		return p.loop(p.optional(";"), p.optional(";"), p.optional(")"))
	case p.accept("break"):
		return p.jump(breaking, "Break outside a for/while")
	case p.accept("continue"):
		return p.jump(continuing, "Continue outside a for")
	case p.accept("return"):
		return p.giveBack()
	case p.accept("print"):
		return p.print()
	case p.accept("halt"):
		return action(func() { m.fail(errHalt) })
	case p.accept("quit"): // acts when it is read, and not when it is reached
		p.reject(errHalt)
		return nil
	case p.at("limits"), p.at("warranty"):
		p.reject(fmt.Errorf("%s is not supported", p.token.text))
		return nil
	}
	e := p.expression(anyOperator)
	return action(func() {
		if n := e.value(); e.isShown == nil || e.isShown() {
			m.show(n, "\n")
		}
	})
}

func (p *parser) optional(closer string) (value func() number) {
	if !p.at(closer) {
		value = p.expression(anyOperator).value
	}
	p.expect(closer)
	return value
}

func (p *parser) body() statement {
	p.accept("\n")
	return p.statement()
}

func (p *parser) conditional() statement {
	condition, then, otherwise := p.parenthesized(), p.body(), p.m.sequence(nil)
	if p.accept("else") {
		otherwise = p.body()
	}
	return func() flow {
		if condition().sign() != 0 {
			return then()
		}
		return otherwise()
	}
}

func (p *parser) loop(start, condition, step func() number) statement {
	p.loops++
	m, body := p.m, p.body()
	p.loops--
	return func() flow {
		if start != nil {
			start()
		}
		for m.afford(0) && (condition == nil || condition().sign() != 0) {
			switch body() {
			case breaking:
				return onward
			case returning:
				return returning
			}
			if step != nil {
				step()
			}
		}
		return onward
	}
}

func (p *parser) jump(to flow, misplaced fault) statement {
	if p.loops == 0 {
		p.reject(misplaced)
	}
	return func() flow { return to }
}

func (p *parser) giveBack() statement {
	if p.function == nil {
		p.reject(fault("Return outside of a function."))
	}
	m, value := p.m, func() number { return whole(0) }
	if !p.at(";") && !p.at("\n") && !p.at("}") && !p.at("else") {
		value = p.expression(anyOperator).value
	}
	return func() flow {
		m.result = value()
		return returning
	}
}

func (p *parser) print() statement {
	var list []statement
	for m, more := p.m, true; more; more = p.accept(",") {
		if p.next().kind == quoted {
			text := unescape(p.take().text)
			list = append(list, action(func() { m.write(text) }))
		} else {
			value := p.expression(anyOperator).value
			list = append(list, action(func() { m.show(value(), "") }))
		}
	}
	return p.m.sequence(list)
}

// unescape decodes the escapes of print, and drops those that it does not know.
func unescape(text string) string {
	var out strings.Builder
	for {
		plain, rest, _ := strings.Cut(text, `\`)
		if out.WriteString(plain); rest == "" {
			return out.String()
		}
		if i := strings.IndexByte(`abfnqrt\`, rest[0]); i >= 0 {
			out.WriteByte("\a\b\f\n\"\r\t\\"[i])
		}
		text = rest[1:]
	}
}
