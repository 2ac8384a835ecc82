package shparse

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A textMode says which bytes of some text are special.
type textMode uint8

const (
	asUnquoted      textMode = iota
	asQuotedPattern          // in "${a#…}", where quotes work as they do outside
	asQuotedValue            // in "${a:-…}"
	asQuoted                 // in "…"
	asDocumentText
	asArithmetic
	asOffset     // arithmetic that a colon ends
	asKey        // in a subscript
	asKeyPattern // in a subscript that searches
)

// A wordBuilder gathers the parts of a word, joining adjacent text in one Lit.
type wordBuilder struct {
	parts      []syntax.WordPart
	text       []byte
	start, end int
}

func (b *wordBuilder) flush() []syntax.WordPart {
	if len(b.text) > 0 {
		b.parts = append(b.parts, &syntax.Lit{ValuePos: position(b.start), ValueEnd: position(b.end), Value: string(b.text)})
		b.text = b.text[:0]
	}
	return b.parts
}

func (b *wordBuilder) add(part syntax.WordPart) { b.parts = append(b.flush(), part) }

// keep takes n bytes as text, after a prefix that the source does not have.
func (p *zshParser) keep(b *wordBuilder, prefix string, n int) {
	start := p.here()
	if p.take(n); len(b.text) == 0 {
		b.start = start
	}
	b.text, b.end = append(append(b.text, prefix...), p.out[start:]...), p.here()
}

func wordOf(parts ...syntax.WordPart) *syntax.Word { return &syntax.Word{Parts: parts} }

func (p *zshParser) nonEmpty(parts []syntax.WordPart) *syntax.Word {
	if len(parts) == 0 {
		return wordOf(p.literal(0))
	}
	return wordOf(parts...)
}

// text reads until ends, which is asked once before each byte, escape, quotation or expansion.
func (p *zshParser) text(mode textMode, ends func() bool) *syntax.Word {
	return p.nonEmpty(p.parts(mode, ends))
}

func (p *zshParser) parts(mode textMode, ends func() bool) []syntax.WordPart {
	var b wordBuilder
	for !p.done() && !ends() {
		p.part(&b, mode)
	}
	return b.flush()
}

// outside makes an end for text: any of the stops that no pair of brackets encloses.
func (p *zshParser) outside(left, right byte, stops string) func() bool {
	depth := 0
	return func() bool {
		switch c := p.peek(0); {
		case depth == 0 && oneOf(c, stops):
			return true
		case c == left:
			depth++
		case c == right && depth > 0:
			depth--
		}
		return false
	}
}

func (p *zshParser) atWordStart() bool {
	return !p.done() && (!isMeta(p.peek(0)) || p.at("(") && !p.at("()") || p.angleInWord(0) > 0)
}

// atClosingBrace says whether a } that ends a word comes next. It ends a list wherever it stands.
func (p *zshParser) atClosingBrace() bool { return p.at("}") && p.endsAt(1) }

// angleInWord measures the <( or >( or the <1-9> at index i.
func (p *zshParser) angleInWord(i int) int {
	switch {
	case oneOf(p.peek(i), "<>") && p.peek(i+1) == '(':
		return 2
	case p.peek(i) != '<':
		return 0
	}
	dash := i + 1 + p.span(i+1, isDigit)
	if end := dash + 1 + p.span(dash+1, isDigit); p.peek(dash) == '-' && p.peek(end) == '>' {
		return end + 1 - i
	}
	return 0
}

func (p *zshParser) requiredWord() *syntax.Word {
	if p.afterCommand(); !p.atWordStart() || p.atClosingBrace() {
		p.unexpected("a word")
	}
	return p.word(true)
}

// word reads a word. If it is an argument, a } at its end that closes nothing is left.
func (p *zshParser) word(argument bool) *syntax.Word {
	var b wordBuilder
	start, groups, braces := p.pos(), 0, 0
	if p.at("=(") {
		b.add(p.process(syntax.CmdInTemp))
	}
	for !p.done() {
		c, angle := p.peek(0), p.angleInWord(0)
		switch {
		case angle == 2 && c == '<':
			b.add(p.process(syntax.CmdIn))
		case angle == 2:
			b.add(p.process(syntax.CmdOut))
		case angle > 0:
			p.keep(&b, "", angle)
		case oneOf(c, ";&<>"), groups == 0 && (p.at("()") || isMeta(c) && c != '('),
			argument && groups+braces == 0 && p.atClosingBrace():
			return p.nonEmpty(b.flush())
		default:
			groups, braces = nested(groups, c, '(', ')'), nested(braces, c, '{', '}')
			p.part(&b, asUnquoted)
		}
	}
	if groups > 0 {
		p.closing(")", start)
	}
	return p.nonEmpty(b.flush())
}

// nested gives the depth of brackets after the byte c.
func nested(depth int, c, left, right byte) int {
	switch {
	case c == left:
		return depth + 1
	case c == right && depth > 0:
		return depth - 1
	}
	return depth
}

// part reads one byte, escape, quotation or expansion.
func (p *zshParser) part(b *wordBuilder, mode textMode) {
	switch c := p.peek(0); {
	case c == '\\':
		p.escape(b, mode)
	case c == '`':
		b.add(p.backquoted(mode))
	case c == '$':
		if part := p.expansion(mode); part != nil {
			b.add(part)
		} else {
			p.keep(b, "", 1)
		}
	case c == '\'' && (mode == asUnquoted || mode == asQuotedPattern && p.quoteCloses()):
		b.add(p.singleQuoted())
	case c == '"' && mode <= asQuotedValue:
		b.add(p.doubleQuoted())
	case c == '"' && (mode == asArithmetic || mode == asOffset):
		p.take(1)
	default:
		p.keep(b, "", 1)
	}
}

func (p *zshParser) escape(b *wordBuilder, mode textMode) {
	switch next := p.peek(1); {
	case next == '\n':
		p.take(2)
	case mode == asQuotedValue && !oneOf(next, "$`\\\"}"), mode == asKey && !oneOf(next, "$`\\[](){}"):
		p.keep(b, `\`, 2)
	default:
		p.keep(b, "", 2)
	}
}

// quoteCloses says whether an apostrophe in "${…}" has a partner there.
func (p *zshParser) quoteCloses() bool {
	return p.peek(1+p.span(1, func(c byte) bool { return c != '\'' && c != '}' })) == '\''
}

func (p *zshParser) singleQuoted() *syntax.SglQuoted {
	q := &syntax.SglQuoted{Left: p.token(1)}
	var value strings.Builder
	for {
		value.WriteString(p.literal(p.span(0, func(c byte) bool { return c != '\'' })).Value)
		if !p.state.rcQuotes || p.accept("''") == "" {
			break
		}
		value.WriteByte('\'')
	}
	q.Value, q.Right = value.String(), p.closing("'", q.Left)
	return q
}

func (p *zshParser) dollarQuoted() *syntax.SglQuoted {
	q := &syntax.SglQuoted{Dollar: true, Left: p.token(2)}
	start := p.here()
	for !p.done() && !p.at("'") {
		p.accept(`\`)
		p.take(1)
	}
	q.Value = string(p.out[start:])
	q.Right = p.closing("'", q.Left)
	return q
}

func (p *zshParser) doubleQuoted() *syntax.DblQuoted {
	q := &syntax.DblQuoted{Left: p.token(1), Parts: p.parts(asQuoted, func() bool { return p.at(`"`) })}
	q.Right = p.closing(`"`, q.Left)
	return q
}

// expansion reads what a $ starts, or gives nil if it is only a $.
func (p *zshParser) expansion(mode textMode) syntax.WordPart {
	p.enter()
	defer p.leave()
	switch c := p.peek(1); {
	case c == '\'' && mode <= asQuotedPattern:
		return p.dollarQuoted()
	case p.atArithmetic(1):
		x := &syntax.ArithmExp{Left: p.token(3), X: p.arithmeticUntil(")")}
		x.Right = p.closing("))", x.Left)
		return x
	case c == '[':
		x := &syntax.ArithmExp{Bracket: true, Left: p.token(2), X: p.text(asArithmetic, p.outside('[', ']', "]"))}
		x.Right = p.closing("]", x.Left)
		return x
	case c == '(':
		x := &syntax.CmdSubst{Left: p.token(2)}
		x.Stmts, x.Right = p.substituted(x.Left)
		return x
	case c == '{':
		return p.bracedParameter(mode)
	case isNameByte(c), oneOf(c, zshSpecials+"=~^"), c == '+' && isNameByte(p.peek(2)):
		return p.shortParameter(mode)
	}
	return nil
}

// atArithmetic looks at index i, where (( is two parentheses unless the second is closed just before the first.
func (p *zshParser) atArithmetic(i int) bool {
	if p.peek(i) != '(' || p.peek(i+1) != '(' {
		return false
	}
	end := p.matching(i+1, '(', ')')
	return end < 0 || p.peek(end+1) == ')'
}

func (p *zshParser) arithmeticUntil(stops string) *syntax.Word {
	return p.text(asArithmetic, p.outside('(', ')', stops))
}

// substituted reads commands and the parenthesis that closes them.
func (p *zshParser) substituted(start syntax.Pos) ([]*syntax.Stmt, syntax.Pos) {
	outer := p.documents // their bodies follow the line on which the substitution ends
	p.documents = nil
	stmts := p.list()
	p.documents = append(outer, p.documents...)
	return stmts, p.closing(")", start)
}

func (p *zshParser) process(op syntax.ProcOperator) *syntax.ProcSubst {
	x := &syntax.ProcSubst{Op: op, OpPos: p.token(2)}
	x.Stmts, x.Rparen = p.substituted(x.OpPos)
	return x
}

// backquoted reads `…` as the $(…) that is left when a level of escapes is removed.
func (p *zshParser) backquoted(mode textMode) *syntax.CmdSubst {
	x := &syntax.CmdSubst{Left: p.pos()}
	var commands strings.Builder
	n := 1
	for ; n < len(p.rest()) && p.peek(n) != '`'; n++ {
		if next := p.peek(n + 1); p.peek(n) == '\\' && (oneOf(next, "$`\\") || next == '"' && mode == asQuoted) {
			n++
		}
		commands.WriteByte(p.peek(n))
	}
	if n >= len(p.rest()) {
		p.take(n)
		p.unclosed(int(x.Left.Offset()), "a closing backquote")
		return x
	}
	text := commands.String()
	left := choose(strings.HasPrefix(text, "("), "$( ", "$(")
	right := choose(strings.Contains(text, "#") || strings.Contains(text, "<<"), "\n)", ")")
	p.instead(n+1, left+text+right, func() {
		p.take(2)
		if x.Stmts, x.Right = p.substituted(x.Left); !p.done() {
			p.unexpected("")
		}
	})
	return x
}
