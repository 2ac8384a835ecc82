package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/transpile/internal/shparse"
)

// isConditional reports whether an operator asks if its subject is set.
func isConditional(op string) bool { return op != "" && strings.Contains("-+=?", op[len(op)-1:]) }

// operate applies the operator and the modifiers.
func (e *zshExpansion) operate() {
	if e.has("A") && !strings.HasSuffix(e.Op, "=") && e.value.kind != list {
		e.become(list, "all")
	}
	if e.Op == ":" {
		e.slice()
	}
	if isConditional(e.Op) {
		e.conditional()
		return
	}
	e.joinInQuotes()
	switch e.Op {
	case "#", "##", "%", "%%":
		e.trim()
	case ":#":
		e.apply(map[bool]string{true: "matching", false: "without"}[e.has("M")], e.pattern(), e.searchOptions("*"))
	case "/", "//", ":/":
		e.replace()
	case ":|", ":*", ":^", ":^^":
		e.combine()
	}
	for _, m := range e.Modifiers {
		e.modify(m)
	}
}

// operand lowers the word of an operator that is a value.
func (e *zshExpansion) operand(w *syntax.Word, single bool) []piece {
	if w == nil {
		return nil
	}
	if e.site.isQuoted() {
		return e.zshPieces(w.Parts, site{inQuotedBraces, single})
	}
	return e.withFolders(e.zshPieces(w.Parts, site{unquoted, single}), false)
}

// isFinalChoice reports whether the word of - or + goes unchanged into the word around it.
func (e *zshExpansion) isFinalChoice() bool {
	return (strings.HasSuffix(e.Op, "-") || strings.HasSuffix(e.Op, "+")) && e.hasOnly("@Pkvt") && !e.Length && !e.IsSet &&
		e.RcExpand != syntax.OptOn && !e.site.single && (e.Split != syntax.OptOn || !e.site.isQuoted())
}

// choice gives the pieces of such an expansion, if one value cannot stand for both the subject and the word.
func (e *zshExpansion) choice() (pieces []piece, needed bool) {
	isPlain := !contains(e.Word, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Lit:
			return !e.site.isQuoted() && strings.ContainsAny(n.Value, "*?[(|<#^{ ")
		case *syntax.SglQuoted, *syntax.DblQuoted, *syntax.CmdSubst:
			return !e.site.isQuoted()
		case *syntax.ParamExp:
			z := e.Param(n)
			return !e.isScalar(z.Name) || z.Nested != nil || z.Flags != nil || z.Split == syntax.OptOn || z.GlobSubst == syntax.OptOn
		}
		return false
	})
	if isPlain && e.Split != syntax.OptOn {
		return nil, false
	}
	e.fetch()
	condition := e.binary(e.found(), ast.Ne, e.null())
	word := e.splitOperand()
	var nothing []piece
	if e.site.isQuoted() {
		nothing = []piece{{quoted: true}}
		word = merged(append(word, nothing...))
	}
	if strings.HasSuffix(e.Op, "+") {
		return []piece{{choice: &choice{condition, word, nothing}}}, true
	}
	if e.Nested != nil { // it must not be expanded twice
		return []piece{e.eitherWord(word)}, true
	}
	e.Op = "" // now it is known to be set
	e.fetch()
	e.joinInQuotes()
	e.regroup()
	return []piece{{choice: &choice{condition, []piece{e.piece()}, word}}}, true
}

// eitherWord gives the value that has been found, or else what a word expands to.
func (e *zshExpansion) eitherWord(word []piece) piece {
	fallback := operand{x: e.str("")}
	if len(word) > 0 {
		fallback = e.fields(word)
	}
	e.value = operand{x: e.binary(e.value.x, ast.Coalesce, fallback.x), kind: textOrList}
	e.regroup()
	return e.piece()
}

// found makes the value null where the word is to be used.
func (e *zshExpansion) found() ast.Expr {
	if e.value.kind == integer {
		e.value = operand{x: e.asText(e.value)}
	}
	if e.joinInQuotes(); strings.HasPrefix(e.Op, ":") {
		e.apply("nonempty")
	}
	return e.value.x
}

// conditional is ${name:-word} and its kin.
func (e *zshExpansion) conditional() {
	e.joinInQuotes()
	subject := e.value
	found := e.found()
	var word operand
	switch e.Op[len(e.Op)-1] {
	case '?':
		message := e.operand(e.Word, true)
		if written, isConstant := constant(message); isConstant && written == "" {
			message = []piece{{literal: "parameter not set"}}
		}
		word.x = e.call("zsh.fail", e.text(append([]piece{{literal: e.Name + ": "}}, message...)))
	case '=':
		word = e.assigned()
	default:
		word = e.nestedValue(e.operand(e.Word, false))
	}
	if word.kind == integer {
		word = operand{x: e.asText(word)}
	}
	literal, isLiteral := word.x.(*ast.String)
	switch {
	case e.Op == "::=", e.Op == ":-" && e.Name == "" && e.Nested == nil:
		e.value = word
	case strings.HasSuffix(e.Op, "+"):
		e.value = operand{x: e.choose(e.binary(found, ast.Ne, e.null()), word.x, e.str("")), kind: eitherKind(word.kind, text)}
	case isLiteral && subject.kind == text:
		e.value.x = e.defaulted(subject.x, literal, strings.HasPrefix(e.Op, ":"))
	default:
		e.value = operand{x: e.binary(found, ast.Coalesce, word.x), kind: eitherKind(e.value.kind, word.kind)}
	}
}

func eitherKind(a, b kind) kind {
	if a == b {
		return a
	}
	return textOrList
}

// splitOperand lowers a word of which whatever is not quoted may be split, even its literal text.
func (e *zshExpansion) splitOperand() []piece {
	pieces := e.operand(e.Word, false)
	for i, p := range pieces {
		isSpaced := p.isBare() && strings.ContainsAny(p.literal, " \t\n:")
		if isSpaced && (e.Split == syntax.OptOn || e.mayBeOn("shwordsplit")) {
			p = piece{operand: operand{x: e.str(p.literal)}, handling: elided | optional}
		}
		if p.handling&elided != 0 && e.Split == syntax.OptOn {
			p.handling = p.handling&^optional | split
		}
		pieces[i] = p
	}
	return pieces
}

// assigned gives the assignment of ${name=word}.
func (e *zshExpansion) assigned() operand {
	var value operand
	if e.has("A") {
		if value = e.nestedValue(e.splitOperand()); e.has("sf0") {
			value.x = e.call("zsh.split_at", value.x, e.separator("sf0"))
		} else if e.Split == syntax.OptOn && e.site.isQuoted() {
			value.x = e.call("zsh.split", value.x)
		}
		value = operand{x: e.call("zsh.all", value.x), kind: list}
	} else {
		value.x = e.text(e.operand(e.Word, true))
	}
	var target, key ast.Expr = e.str(e.Name), nil
	switch {
	case e.has("P"):
		named := *e
		named.value, _ = e.subject(e.Name, e.Subscripts, true, false)
		target = e.asText(e.joined(piece{operand: named.value}))
	case e.Nested != nil || e.Name == "":
		return operand{x: e.call("zsh.fail", e.str("not an identifier: "), e.bool(false))}
	case e.Subscripts != nil && !isEvery(e.Subscripts[0]):
		key = e.zshKey(e.Subscripts[0], e.mayBeAssociation(e.Name))
	}
	if e.byName(e.Name, e.node); e.count("A") > 1 {
		value.x = e.call("zsh.associate", target, value.x)
	} else {
		value.x = e.call("zsh.assign", target, value.x, key)
	}
	return value
}

func (e *zshExpansion) slice() {
	if (e.Name == "@" || e.Name == "*") && !e.has("P") && len(e.Subscripts) < 2 &&
		(e.Subscripts == nil || isEvery(e.Subscripts[0]) || e.Subscripts[0].To != nil) { // there the offset 0 is $0
		e.value.x = e.array(e.call("zsh.arg", e.int(0)), &ast.Spread{Range: e.at, X: e.value.x})
	}
	offset, length := e.arithmetic(e.Word).x, ast.Expr(nil)
	if e.With != nil {
		length = e.arithmetic(e.With).x
	}
	e.apply("slice", offset, length)
}

// searchOptions gives what the flags say of a search, or nil.
func (e *zshExpansion) searchOptions(letters string) ast.Expr {
	var fields []field
	var flags string
	for _, letter := range letters {
		if e.has(string(letter)) {
			flags += string(letter)
		}
	}
	if flags != "" {
		fields = append(fields, field{"flags", e.str(flags)})
	}
	if nth := e.last("I"); nth != nil {
		fields = append(fields, field{"nth", e.arithmetic(nth.Number).x})
	}
	if fields == nil {
		return nil
	}
	return e.record(fields...)
}

func (e *zshExpansion) pattern() ast.Expr {
	return e.operandPattern(e.zshPieces(e.Word.Parts, site{unquoted, true}))
}

func (e *zshExpansion) trim() {
	member := map[string]string{"#": "trim_prefix", "##": "trim_longest_prefix", "%": "trim_suffix", "%%": "trim_longest_suffix"}[e.Op]
	e.apply(member, e.pattern(), e.searchOptions("SMRBEN*"))
}

func (e *zshExpansion) replace() {
	pattern := e.zshPieces(e.Word.Parts, site{unquoted, true})
	which := map[string]string{"/": "first", "//": "all", ":/": "whole"}[e.Op]
	if len(pattern) > 0 && pattern[0].isBare() {
		for _, anchor := range [...][2]string{{"#%", "whole"}, {"#", "prefix"}, {"%", "suffix"}} {
			if rest, anchored := strings.CutPrefix(pattern[0].literal, anchor[0]); anchored {
				if pattern[0].literal = rest; which != "whole" {
					which = anchor[1]
				}
				break
			}
		}
	}
	with := e.text(e.operand(e.With, true))
	_, isConstant := with.(*ast.String)
	if !isConstant && (hasBare(pattern, "(#") || slices.ContainsFunc(pattern, func(p piece) bool { return !p.quoted && !p.isLiteral() })) {
		with = e.lambda(e.giving(with)) // it may read what each match sets
	}
	options := e.searchOptions("S*")
	args := []ast.Expr{e.operandPattern(pattern), with, nil, options}
	if which != "first" || options != nil {
		args[2] = e.str(which)
	}
	e.apply("replace", args...)
}

// combine is the operators whose operand names another array.
func (e *zshExpansion) combine() {
	written, _ := literalOf(e.Word)
	if !isVariableName(written) {
		e.value = operand{x: e.call("zsh.fail", e.str("not an identifier: "+e.written(e.Word)), e.bool(false))}
		return
	}
	other, _ := e.lookUp(e.str(written), written, []*shparse.ZshSubscript{{Key: &syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: "@"}}}}}, false, false)
	switch e.Op {
	case ":|":
		e.apply("difference", other.x)
	case ":*":
		e.apply("intersection", other.x)
	default:
		e.become(textOrList, "zip", other.x, e.trueIf(e.Op == ":^^"))
	}
}

func (e *zshExpansion) modify(m shparse.ZshModifier) {
	if m.Repeat || m.Times != nil || m.EachWord {
		name := e.temporary("text")
		each, once := *e, m
		each.value = operand{x: e.ident(name)}
		member, argument := "repeatedly", ast.Expr(nil)
		switch {
		case m.Times != nil:
			once.Times, argument = nil, e.arithmetic(m.Times).x
		case m.Repeat:
			once.Repeat = false
		default:
			if once.EachWord, member = false, "each_word"; m.Sep != "" {
				argument = e.str(m.Sep)
			}
		}
		each.modify(once)
		e.apply(member, &ast.Func{Range: e.at, Params: []*ast.Param{{Range: e.at, Name: e.ident(name)}}, Body: each.value.x}, argument)
		return
	}
	switch m.Name {
	case 's', '&':
		e.substitute(m)
	case 'q':
		e.apply("quote", e.str("modifier"))
	case 'h', 't':
		var count ast.Expr
		if m.Count > 0 {
			count = e.int(int64(m.Count))
		}
		e.apply(map[byte]string{'h': "head", 't': "tail"}[m.Name], count)
	default:
		e.apply(map[byte]string{
			'a': "absolute", 'A': "resolved", 'P': "real_path", 'c': "program", 'e': "extension", 'r': "root",
			'l': "lower", 'u': "upper", 'Q': "unquote",
		}[m.Name])
	}
}

// substitute is :s/old/new/. Where it leaves something out, the last one in the source has it.
func (e *zshExpansion) substitute(m shparse.ZshModifier) {
	if m.Name == '&' {
		m.New = e.lastSubstitution.New
	}
	if m.Name == '&' || outline(m.Old.Parts) == "" {
		m.Old = e.lastSubstitution.Old
	}
	if m.Old == nil {
		e.value = operand{x: e.call("zsh.fail", e.str("no previous substitution"), e.bool(false))}
		return
	}
	e.lastSubstitution = m
	side := func(w *syntax.Word) []piece { return e.zshPieces(w.Parts, site{unquoted, true}) }
	var with []piece
	for _, p := range side(m.New) {
		if !p.isBare() {
			with = append(with, p)
			continue
		}
		for i, between := range strings.Split(p.literal, "&") {
			if i > 0 {
				with = append(with, side(m.Old)...)
			}
			with = append(with, piece{literal: between})
		}
	}
	var all ast.Expr
	if m.Global {
		all = e.bool(true)
	}
	e.apply("substitute", e.text(side(m.Old)), e.text(with), all)
}
