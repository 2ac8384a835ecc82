package shparse

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

const (
	zshSpecials     = "@*#?-$!"
	zshBadExpansion = "bad substitution"
)

// parameterNameLength measures a name or a number.
func (p *zshParser) parameterNameLength() int { return max(p.nameLength(), p.span(0, isDigit)) }

// A paramReader reads one parameter expansion.
type paramReader struct {
	*zshParser
	*ZshParam
	mode   textMode // of the text around it
	braced bool
	name   *syntax.Lit
	braces int // that modifiers have opened
}

func (p *zshParser) shortParameter(mode textMode) *syntax.ParamExp {
	r := paramReader{zshParser: p, ZshParam: &ZshParam{}, mode: mode}
	start := p.token(1)
	r.prefixes()
	r.parameterName()
	if r.Name != "" && !isPositional(r.Name) && p.at("[") {
		r.subscript()
	}
	for mode != asOffset && r.Name != "" && r.Bad == "" && r.atModifier() {
		r.modifier()
	}
	return r.node(start)
}

func isPositional(name string) bool { return isDigit(name[0]) && name != "0" }

func (p *zshParser) bracedParameter(mode textMode) *syntax.ParamExp {
	r := paramReader{zshParser: p, ZshParam: &ZshParam{}, mode: mode, braced: true}
	start := p.token(2)
	if p.continuations(); p.accept("(") != "" {
		r.flags()
	}
	r.continuations()
	r.prefixes()
	r.subject()
	r.continuations()
	for r.Bad == "" && p.at("[") {
		r.subscript()
	}
	if r.Bad == "" {
		r.operator()
	}
	if !p.at("}") {
		r.fail(zshBadExpansion)
		r.operand(false, "")
	}
	p.closing("}", start)
	return r.node(start)
}

func (r *paramReader) fail(message string) {
	if r.Bad == "" {
		r.Bad = message
	}
}

// node makes the node that stands for the expansion in the tree.
func (r *paramReader) node(start syntax.Pos) *syntax.ParamExp {
	x := &syntax.ParamExp{Dollar: start, Rbrace: position(r.here() - 1), Param: r.name, NestedParam: r.Nested, Length: r.Length}
	x.Short = !r.braced && r.name != nil && r.name.End() == r.pos()
	reach := func(words ...*syntax.Word) {
		for _, word := range words {
			if word != nil {
				x.Subscripts = append(x.Subscripts, word)
			}
		}
	}
	for _, flag := range r.Flags {
		reach(flag.Number)
	}
	for _, subscript := range r.Subscripts {
		reach(wordOf(subscript.parts()...))
	}
	reach(r.Word, r.With)
	for _, m := range r.Modifiers {
		reach(m.Times, m.Old, m.New)
	}
	r.nodes.params[x] = r.ZshParam
	return x
}

func (r *paramReader) prefixes() {
	toggle := func(state *syntax.OptState) {
		*state = syntax.OptOn
		if r.peek(1) == r.peek(0) {
			*state = syntax.OptOff
			r.take(1)
		}
	}
	for ; ; r.take(1) {
		switch c, next := r.peek(0), r.peek(1); {
		case c == '=':
			toggle(&r.Split)
		case c == '~':
			toggle(&r.GlobSubst)
		case c == '^':
			toggle(&r.RcExpand)
		case c == '#' && !r.Length && r.atMeasured():
			r.Length = true
		case c == '+' && (isNameByte(next) || r.braced && oneOf(next, `$"`)):
			r.IsSet = true
		default:
			return
		}
	}
}

// atMeasured tells the # of a length from the parameter $#.
func (r *paramReader) atMeasured() bool {
	switch next := r.peek(1); next {
	case '#':
		return r.braced && r.peek(2) == '}'
	case ':':
		return r.braced && r.peek(2) == '-'
	case '"':
		return r.braced
	default:
		return isNameByte(next) || oneOf(next, "*@?$-")
	}
}

func (r *paramReader) parameterName() {
	n := r.parameterNameLength()
	if oneOf(r.peek(0), zshSpecials) {
		n = 1
	}
	if n > 0 {
		r.name = r.literal(n)
		r.Name = r.name.Value
	}
}

func (r *paramReader) subject() {
	switch {
	case r.at(`"`):
		r.Nested = r.doubleQuoted()
	case r.at("$'"):
		r.Nested = r.dollarQuoted()
	case r.at("$") && oneOf(r.peek(1), "{("):
		r.Nested = r.expansion(r.mode)
	case r.at("`"):
		r.Nested = r.backquoted(r.mode)
	default:
		r.parameterName()
	}
}

func (r *paramReader) operator() {
	if r.continuations(); r.at(`\:`) {
		r.take(1)
	}
	r.Op = r.accept("::=", ":-", ":+", ":=", ":?", ":#", ":|", ":*", ":^^", ":^", ":/",
		"-", "+", "=", "?", "##", "#", "%%", "%", "//", "/")
	switch r.Op {
	case "":
		r.slice()
	case "#", "##", "%", "%%", ":#":
		r.Word = r.operand(true, "")
	case "/", "//", ":/":
		if r.Word = r.operand(true, "/"); r.accept("/") != "" {
			r.With = r.operand(false, "")
		}
	default:
		r.Word = r.operand(false, "")
	}
}

// operand reads up to the closing brace, or to one of the stops.
func (r *paramReader) operand(pattern bool, stops string) *syntax.Word {
	if r.mode == asUnquoted {
		closes := r.outside('{', '}', "}")
		return r.text(asUnquoted, func() bool { return oneOf(r.peek(0), stops) || closes() })
	}
	mode := asQuotedValue
	if pattern {
		mode = asQuotedPattern
	}
	return r.text(mode, func() bool { return r.at("}") || oneOf(r.peek(0), stops) })
}

// slice reads :offset:length and modifiers.
func (r *paramReader) slice() {
	atNumber := func() bool {
		c := r.peek(1)
		return r.at(":") && (isDigit(c) || !isNameByte(c) && c != '&' && c != '}' || c == '_')
	}
	number := func() *syntax.Word {
		r.take(1)
		ends := r.outside('(', ')', ":")
		return r.text(asOffset, func() bool { return r.at("}") || ends() })
	}
	if atNumber() {
		if r.Op, r.Word = ":", number(); atNumber() {
			r.With = number()
		}
	}
	for r.Bad == "" && r.at(":") {
		if c := r.peek(1); r.atModifier() {
			r.modifier()
		} else {
			r.fail("unrecognized modifier" + choose(isNameByte(c), " `"+string(c)+"'", ""))
		}
	}
}

func (r *paramReader) flags() {
	for r.Bad == "" && r.accept(")") == "" {
		if !oneOf(r.peek(0), "#%@AabcCDefFikLnoOPqQtuUvVwWXz0p~mSBEMNR*-+gjsZ_Ilr") {
			r.fail("error in flags")
			return
		}
		flag := ZshFlag{Name: r.accept("q-", "q+")}
		if flag.Name == "" {
			flag.Name = r.literal(1).Value
		}
		opener, _ := r.delimiters(0)
		switch flag.Name {
		case "g", "j", "s", "Z", "_":
			flag.Args = []string{r.flagText()}
		case "I":
			flag.Number = r.flagNumber()
		case "l", "r":
			for flag.Number = r.flagNumber(); len(flag.Args) < 2 && r.Bad == "" && r.at(opener); {
				flag.Args = append(flag.Args, r.flagText())
			}
		}
		r.Flags = append(r.Flags, flag)
	}
}

// delimiters gives the character at index i, and the one that closes an argument that it opens.
func (p *zshParser) delimiters(i int) (left, right string) {
	rest := p.rest()[min(i, len(p.rest())):]
	_, n := utf8.DecodeRune(rest)
	left = string(rest[:n])
	if pair := strings.Index("([{<", left); n == 1 && pair >= 0 {
		return left, ")]}>"[pair : pair+1]
	}
	return left, left
}

// argumentEnd looks for the end of the delimited argument at index i, and gives the index after it or -1.
func (p *zshParser) argumentEnd(i int) int {
	const longest = 1 << 10
	left, right := p.delimiters(i)
	rest := p.rest()[min(i+len(left), len(p.rest())):]
	n := bytes.Index(rest[:min(len(rest), longest)], []byte(right))
	if left == "" || n < 0 {
		return -1
	}
	return i + len(left) + n + len(right)
}

func (r *paramReader) flagText() string {
	end := r.argumentEnd(0)
	if end < 0 {
		r.fail("error in flags")
		return ""
	}
	left, right := r.delimiters(0)
	return r.literal(end).Value[len(left) : end-len(right)]
}

func (r *paramReader) flagNumber() *syntax.Word {
	left, right := r.delimiters(0)
	r.take(len(left))
	mode := asArithmetic
	if right == ":" {
		mode = asOffset
	}
	number := r.text(mode, func() bool { return r.at(right) || r.at("}") })
	if r.accept(right) == "" {
		r.fail("error in flags")
	}
	return number
}
