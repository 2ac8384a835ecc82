package psparse

import "strings"

func (p *parser) scriptBlock() *ScriptBlock {
	b, start := &ScriptBlock{}, p.open("{")
	p.body(b)
	p.close(start, "}")
	b.Span = p.from(start)
	return b
}

// body reads param( … ), and then either named blocks or statements.
func (p *parser) body(b *ScriptBlock) {
	p.skipSeparators()
	if attributes, keyword := p.attributesOf("param"); keyword != "" {
		b.Attributes, b.HasParams, b.Params = attributes, true, p.params()
	}
	start := p.pos
	for p.skipSeparators(); p.namedBlock(b); p.skipSeparators() {
		b.HasNamedBlocks = true
	}
	if !b.HasNamedBlocks {
		p.pos = start
		b.End = p.statements()
	} else if !p.atEndOfStatement() {
		p.expected("`begin`, `process`, `end` or `clean`")
	}
}

func (p *parser) namedBlock(b *ScriptBlock) bool {
	var block **Block
	start, keyword := p.pos, p.keyword()
	switch keyword {
	case "dynamicparam":
		block = &b.DynamicParam
	case "begin":
		block = &b.Begin
	case "process":
		block = &b.Process
	case "end":
		block = &b.End
	case "clean":
		block = &b.Clean
	default:
		return false
	}
	if p.take(inName); *block != nil {
		p.failAt(p.from(start), "there is already a `%s` block", keyword)
	}
	*block = p.block()
	return true
}

func (p *parser) params() (params []*Param) {
	seen := map[string]bool{}
	p.list(p.open("("), func() {
		start := p.pos
		param := p.param(start, p.attributes())
		name := strings.ToLower(param.Name)
		if seen[name] {
			p.failAt(param, "there is already a parameter $%s", param.Name)
		}
		seen[name] = true
		params = append(params, &param)
	})
	return params
}

func (p *parser) param(start int, attributes []*Attribute) Param {
	if p.skipLines(); !p.atVariable() {
		p.expected("a parameter, such as $Name")
	}
	param := Param{Attributes: attributes, Name: p.variable().Name}
	if p.ahead("=") {
		param.Default = p.expression(withoutCommas)
	}
	param.Span = p.from(start)
	return param
}

// bodyAfter reads a body whose parameters came before it.
func (p *parser) bodyAfter(params []*Param) *ScriptBlock {
	b := p.scriptBlock()
	if params == nil {
		return b
	}
	if b.HasParams {
		p.failAt(params[0], "parameters go either here or in param( … ), not in both")
	}
	b.HasParams, b.Params = true, params
	return b
}

func (p *parser) function(start int, filter bool) Stmt {
	if p.skipLines(); endsWord(p.peek()) || isQuote(p.peek()) || p.at("$") {
		p.expected("the name of a function")
	}
	f := &Function{Filter: filter, Name: p.take(func(r rune) bool { return !endsWord(r) })}
	var params []*Param
	if p.skipLines(); p.at("(") {
		params = p.params()
	}
	if f.Body = p.bodyAfter(params); filter && !f.Body.HasNamedBlocks {
		f.Body.Process, f.Body.End = f.Body.End, nil
	}
	f.Span = p.from(start)
	return f
}

func (p *parser) class(start int, attributes []*Attribute) Stmt {
	c := &Class{Attributes: attributes, Name: p.name("the name of a class")}
	for more := p.ahead(":"); more; more = p.ahead(",") {
		c.Bases = append(c.Bases, p.typeName())
	}
	p.lines(p.open("{"), func() { p.classMember(c) })
	c.Span = p.from(start)
	return c
}

func (p *parser) classMember(c *Class) {
	start := p.pos
	var attributes []*Attribute
	var static, hidden bool
	for more := true; more; {
		switch {
		case p.atAttribute():
			attributes = append(attributes, p.attribute())
		case p.acceptKeyword("static"):
			static = true
		case p.acceptKeyword("hidden"):
			hidden = true
		default:
			more = false
		}
	}
	if p.skipLines(); !p.atVariable() {
		m := &Method{Static: static, Hidden: hidden}
		p.method(m, attributes)
		m.Span = p.from(start)
		c.Methods = append(c.Methods, m)
		return
	}
	property := &Property{Param: Param{Attributes: attributes, Name: p.variable().Name}, Static: static, Hidden: hidden}
	if p.onLine("=") {
		property.Default = p.expression(withCommas)
	}
	p.endStatement()
	property.Span = p.from(start)
	c.Properties = append(c.Properties, property)
}

func (p *parser) method(m *Method, attributes []*Attribute) {
	for _, a := range attributes {
		if a.IsType {
			m.Returns = a.Type
		} else {
			m.Attributes = append(m.Attributes, a)
		}
	}
	m.Name = p.name("a property or a method")
	params := p.params()
	if m.CallsBase = p.ahead(":"); m.CallsBase {
		if !p.acceptKeyword("base") {
			p.expected("`base`")
		}
		p.list(p.open("("), func() { m.BaseArgs = append(m.BaseArgs, p.expression(withoutCommas)) })
	}
	m.Body = p.bodyAfter(params)
}

func (p *parser) enum(start int, attributes []*Attribute) Stmt {
	e := &Enum{Attributes: attributes, Name: p.name("the name of an enum")}
	if p.ahead(":") {
		e.Base = p.typeName()
	}
	p.lines(p.open("{"), func() {
		e.Members = append(e.Members, p.namedArgument())
		p.endStatement()
	})
	e.Span = p.from(start)
	return e
}
