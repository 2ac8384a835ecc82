package psparse

import (
	"strconv"
	"strings"
	"unicode"
)

// A template gathers the parts of a string.
type template struct {
	*parser
	start   int
	parts   []Expr
	literal strings.Builder
	since   int // where the literal started
}

func (p *parser) newTemplate() *template { return &template{parser: p, start: p.pos, since: p.pos} }

// copyNext takes the next character as it is, even if it is not UTF-8.
func (t *template) copyNext() {
	start := t.pos
	t.next()
	t.literal.WriteString(t.text[start:t.pos])
}

func (t *template) flush() {
	if t.literal.Len() > 0 {
		t.parts = append(t.parts, &String{Span: t.from(t.since), Value: t.literal.String(), Quoting: Quoted})
		t.literal.Reset()
	}
}

func (t *template) finish(quoting Quoting) Expr {
	if t.parts == nil {
		return &String{Span: t.from(t.start), Value: t.literal.String(), Quoting: quoting}
	}
	t.flush()
	return &Expandable{Span: t.from(t.start), Parts: t.parts, Quoting: quoting}
}

// expandNext takes an escape, a variable, a subexpression or a plain character.
func (t *template) expandNext() {
	switch {
	case t.at("`") && t.second() != endOfText:
		t.escape(&t.literal)
	case t.at("$("):
		t.flush()
		t.parts, t.since = append(t.parts, t.subExpression()), t.pos
	case t.atVariable():
		t.flush()
		t.parts, t.since = append(t.parts, t.variable()), t.pos
	default:
		t.copyNext()
	}
}

func (p *parser) escape(to *strings.Builder) {
	start := p.pos
	p.next()
	if p.accept("u{") {
		digits := p.take(inName)
		code, err := strconv.ParseUint(digits, 16, 32)
		if err != nil || len(digits) > 6 || code > unicode.MaxRune || !p.accept("}") {
			p.failAt(p.from(start), "expected `u{…} with up to six hex digits, and at most 10FFFF")
		}
		to.WriteRune(rune(code))
		return
	}
	r := p.next()
	if i := strings.IndexRune("0abefnrtv", r); i >= 0 {
		r = rune("\x00\a\b\x1b\f\n\r\t\v"[i])
	}
	to.WriteRune(r)
}

// escapedQuote gives the mark, if one is next, that opens a string in "$($h[`"a`"])" or "$($h[""a""])".
func (p *parser) escapedQuote() string {
	switch {
	case p.inString && p.at("`\""):
		return "`\""
	case p.inString && p.at(`""`) && inName(firstRune(p.rest()[2:])):
		return `""`
	}
	return ""
}

// quoted takes '…' or "…", in which a doubled quote stands for one.
func (t *template) quoted() {
	defer func(outer bool) { t.inString = outer }(t.inString)
	start := t.pos
	if mark := t.escapedQuote(); mark != "" {
		for t.pos += len(mark); !t.accept(mark); t.expandNext() {
			if t.done() {
				t.unclosed(start, mark)
			}
		}
		return
	}
	closer, closes, takeNext := "'", isSingleQuote, t.copyNext
	if isDoubleQuote(t.next()) {
		closer, closes, takeNext, t.inString = `"`, isDoubleQuote, t.expandNext, true
	}
	for !t.done() {
		if !closes(t.peek()) {
			takeNext()
			continue
		}
		if t.next(); !closes(t.peek()) {
			return
		}
		t.copyNext()
	}
	t.unclosed(start, closer)
}

func (p *parser) quotedString() Expr {
	t := p.newTemplate()
	t.quoted()
	return t.finish(Quoted)
}

func (p *parser) hereString() Expr {
	t := p.newTemplate()
	p.next()
	closer, closes, takeNext := `"@`, isDoubleQuote, t.expandNext
	if isSingleQuote(p.next()) {
		closer, closes, takeNext = "'@", isSingleQuote, t.copyNext
	}
	lineBreak := func() bool { return p.accept("\r\n") || p.accept("\n") || p.accept("\r") }
	footer := func() bool { return closes(p.next()) && p.accept("@") }
	if p.take(isBlank); !lineBreak() && !p.done() {
		p.failAt(p.from(t.start), "the text of a here-string starts on the next line")
	}
	if p.attempt(footer) {
		return t.finish(Here)
	}
	for !p.attempt(func() bool { return lineBreak() && footer() }) {
		switch {
		case p.done():
			err := p.errorAt(Span{t.start, t.start + 1}, "this has no closing `%s`", closer)
			err.Incomplete = true
			panic(refusal{err.WithHint("it must be at the very start of a line")})
		case p.at("`") && isNewline(p.second()) && closer == `"@`:
			p.next() // it does not hide the end
		default:
			takeNext()
		}
	}
	return t.finish(Here)
}

// word reads an argument that does not start with a quote.
func (p *parser) word() Expr {
	t := p.newTemplate()
	for !endsWord(p.peek()) && !p.at("`\n") && !p.at("`\r") {
		if isQuote(p.peek()) {
			t.quoted()
		} else {
			t.expandNext()
		}
	}
	return t.finish(Bare)
}

func inVariable(r rune) bool { return inName(r) || r == '?' }

func (p *parser) atVariable() bool {
	return p.at("$") && (inVariable(p.second()) || isAny(p.second(), "{$^"))
}

// variable reads $name, ${name} or @name.
func (p *parser) variable() *Variable {
	start := p.pos
	v := &Variable{Splat: p.next() == '@'}
	switch {
	case p.accept("{"):
		v.Name = p.bracedName(start)
	case isAny(p.peek(), "$^?"):
		v.Name = string(p.next())
	default:
		v.Name = p.take(func(r rune) bool { return inVariable(r) || r == ':' && p.second() != ':' })
	}
	v.Span = p.from(start)
	if scope, name, found := strings.Cut(v.Name, ":"); found && scope != "" {
		v.Scope, v.Name = strings.ToLower(scope), name
	}
	if v.Name == "" {
		err := p.errorAt(v, "this variable has no name")
		if v.Scope != "" {
			err.Hint = "before a colon, write the name in braces: ${name}:"
		}
		panic(refusal{err})
	}
	return v
}

func (p *parser) bracedName(start int) string {
	var name strings.Builder
	for !p.accept("}") {
		switch {
		case p.done():
			p.unclosed(start, "}")
		case p.at("`"):
			p.escape(&name)
		default:
			name.WriteRune(p.next())
		}
	}
	return name.String()
}
