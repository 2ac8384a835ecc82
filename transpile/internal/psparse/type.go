package psparse

import "strings"

// scanType reads the name of a type, or gives nil.
func (p *parser) scanType() *TypeName {
	p.enter()
	defer p.leave()
	if p.skipLines(); !startsName(p.peek()) {
		return nil
	}
	start := p.pos
	var name strings.Builder
	name.WriteString(p.take(func(r rune) bool { return inName(r) || isAny(r, ".+`") }))
	var args []*TypeName
	if p.attempt(func() bool { args = p.typeArguments(); return args != nil }) {
		separator := "["
		for _, arg := range args {
			name.WriteString(separator + arg.Name)
			separator = ","
		}
		name.WriteString("]")
	}
	for p.at("[]") || p.at("[,") {
		p.next()
		name.WriteString("[" + p.take(func(r rune) bool { return r == ',' }) + "]")
		if !p.accept("]") {
			return nil
		}
	}
	return &TypeName{Span: p.from(start), Name: name.String()}
}

// typeArguments reads [A, [B]], or gives nil.
func (p *parser) typeArguments() (types []*TypeName) {
	for more := p.accept("["); more; more = p.ahead(",") {
		bracketed := p.ahead("[")
		t := p.scanType()
		if t == nil || bracketed && !p.endType() {
			return nil
		}
		types = append(types, t)
	}
	if types == nil || !p.ahead("]") {
		return nil
	}
	return types
}

// endType reads the `]` after a type, and the name of an assembly before it.
func (p *parser) endType() bool {
	if p.onLine(",") {
		p.take(func(r rune) bool { return r != ']' && !isNewline(r) })
	}
	return p.ahead("]")
}

func (p *parser) typeName() *TypeName {
	t := p.scanType()
	if t == nil {
		p.expected("the name of a type")
	}
	return t
}

// bracketedType reads [Type].
func (p *parser) bracketedType() *TypeName {
	a := p.attribute()
	if !a.IsType {
		p.failAt(a, "expected a type, found an attribute")
	}
	return a.Type
}

func (p *parser) attribute() *Attribute {
	start := p.open("[")
	if a := p.attributeAt[start]; a != nil {
		p.pos = a.End
		return a
	}
	a := &Attribute{Type: p.typeName()}
	if a.IsType = !p.onLine("("); !a.IsType {
		p.list(p.pos-1, func() { p.attributeArgument(a) })
	}
	if !p.endType() {
		p.close(start, "]")
	}
	a.Span = p.from(start)
	p.attributeAt[start] = a
	return a
}

func (p *parser) attributeArgument(a *Attribute) {
	if startsName(p.peek()) {
		a.Named = append(a.Named, p.namedArgument())
	} else {
		a.Args = append(a.Args, p.expression(withoutCommas))
	}
}

// namedArgument reads Name or Name = value.
func (p *parser) namedArgument() NamedArg {
	start := p.pos
	arg := NamedArg{Name: p.name("a name")}
	if p.onLine("=") {
		arg.Value = p.expression(withoutCommas)
	}
	arg.Span = p.from(start)
	return arg
}

func (p *parser) atAttribute() bool {
	return p.attempt(func() bool { p.skipLines(); return p.at("[") })
}

func (p *parser) attributes() (list []*Attribute) {
	for p.atAttribute() {
		list = append(list, p.attribute())
	}
	return list
}

// attributesOf reads attributes and then one of the keywords. If there is none of those, it reads nothing.
func (p *parser) attributesOf(keywords ...string) (list []*Attribute, keyword string) {
	start := p.pos
	if start < p.strayUntil {
		return nil, ""
	}
	list = p.attributes()
	for _, keyword := range keywords {
		if p.acceptKeyword(keyword) {
			return list, keyword
		}
	}
	if next := p.pos; !p.acceptKeyword("class") && !p.acceptKeyword("enum") {
		p.strayUntil = next
	}
	p.pos = start
	return nil, ""
}
