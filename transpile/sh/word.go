package sh

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/shell/ere"
	"github.com/ish-lang/ish/internal/shell/wildcard"
)

// A word is an argument of a command, once braces have been expanded.
type word struct {
	pieces []piece
	array  ast.Expr // the elements, where the pieces are name= in a declaration
}

// longSequence is the length from which {1..n} is left to run time.
const longSequence = 10

// mostCopies bounds how braces multiply, where they are in a substitution that other braces repeat.
const mostCopies = 1 << 12

func (t *translator) wordList(written []*syntax.Word) (words []word) {
	for _, w := range written {
		if t.options.Zsh {
			words = append(words, t.zshWords(w)...)
			continue
		}
		if first, last, ok := sequenceOf(w); ok && uint64(max(first, last)-min(first, last)) >= longSequence {
			numbers := operand{x: t.call("bash.sequence", t.int(first), t.int(last)), kind: list}
			words = append(words, word{pieces: []piece{{operand: numbers, quoted: true}}})
			continue
		}
		alternatives, copies := t.braces(w), t.copies
		t.copies = (copies+1)*len(alternatives) - 1
		for _, expanded := range alternatives {
			if len(expanded.Parts) > 0 {
				if pieces := t.argumentPieces(expanded.Parts); len(pieces) > 0 {
					words = append(words, word{pieces: pieces})
				}
			}
		}
		t.copies = copies
	}
	return words
}

// sequenceOf reads a word that is all of {first..last}, in plain decimals.
func sequenceOf(w *syntax.Word) (first, last int64, ok bool) {
	inside, opened := strings.CutPrefix(w.Lit(), "{")
	inside, closed := strings.CutSuffix(inside, "}")
	from, to, _ := strings.Cut(inside, "..")
	first, firstOK := canonicalInt(from)
	last, lastOK := canonicalInt(to)
	return first, last, opened && closed && firstOK && lastOK
}

// canonicalInt reads text that is exactly how its number prints.
func canonicalInt(s string) (int64, bool) {
	if s == "" || s[0] > '9' || s[0] < '-' {
		return 0, false
	}
	n, err := strconv.ParseInt(s, 10, 64)
	return n, err == nil && strconv.FormatInt(n, 10) == s
}

func (t *translator) braces(w *syntax.Word) (words []*syntax.Word) {
	hasBrace := slices.ContainsFunc(w.Parts, func(part syntax.WordPart) bool {
		lit, ok := part.(*syntax.Lit)
		return ok && strings.Contains(lit.Value, "{")
	})
	split := &syntax.Word{Parts: slices.Clone(w.Parts)}
	if !hasBrace || t.options.Zsh || !syntax.SplitBraces(split) {
		return []*syntax.Word{w}
	}
	if t.braceWords += countWords(split); t.braceWords > mostBraceWords {
		if t.err == nil || t.err.Code != diag.BudgetExceeded {
			t.err = diag.New(diag.BudgetExceeded, "the script's braces expand to more than %d words", mostBraceWords).
				At(t.source, t.span(w)).With("limit", "memory").WithHint("use a loop, or a word that is only {first..last}")
		}
		return []*syntax.Word{w}
	}
	for expanded, err := range expand.BracesSeq(nil, split) {
		if err != nil || t.copies > 0 && (t.copies*len(words) > mostCopies || t.err != nil) {
			t.do(t.refuse(w, "these braces expand to too many words"))
			return []*syntax.Word{w}
		}
		words = append(words, &syntax.Word{Parts: rejoined(expanded.Parts)})
	}
	return words
}

// rejoined makes one part of literal text that braces had split, so that a tilde sees all of its prefix.
func rejoined(parts []syntax.WordPart) (out []syntax.WordPart) {
	var last *syntax.Lit
	for _, part := range parts {
		switch lit, isLit := part.(*syntax.Lit); {
		case isLit && last != nil:
			last.Value += lit.Value
		case isLit:
			last = new(*lit)
			out = append(out, last)
		default:
			last, out = nil, append(out, part)
		}
	}
	return out
}

// list gives the Array of all that words expand to.
func (t *translator) list(words []word) ast.Expr {
	array := t.array()
	for _, w := range words {
		switch o := t.fields(w.pieces); {
		case w.array != nil:
			array.Items = append(array.Items, t.record(field{"name", t.text(w.pieces)}, field{"items", w.array}))
		case o.kind != list:
			array.Items = append(array.Items, t.asText(o))
		case len(words) == 1:
			return o.x
		default:
			array.Items = append(array.Items, &ast.Spread{Range: t.at, X: o.x})
		}
	}
	return array
}

// isOneField reports whether a word gives exactly one argument, which is its text.
func isOneField(pieces []piece) bool {
	return !isWild(pieces) && !allElided(pieces) && !slices.ContainsFunc(pieces, piece.mayBeSeveral)
}

// mayBeSeveral reports whether an expansion may give other than one text.
func (p piece) mayBeSeveral() bool {
	return !p.isLiteral() && (!p.quoted || p.choice != nil || p.kind >= list || p.handling > elided)
}

// fields gives what a word expands to: one value, or a list.
func (t *translator) fields(pieces []piece) operand {
	if isOneField(pieces) {
		return t.value(pieces)
	}
	switch p := pieces[0]; {
	case t.options.Zsh:
		return operand{x: t.zshFields(pieces), kind: list}
	case len(pieces) == 1 && p.kind == list && p.quoted:
		return p.operand
	case len(pieces) == 1 && p.x != nil && !p.quoted:
		return operand{x: t.call("bash.split", p.x), kind: list}
	case len(pieces) == 1 && p.isLiteral():
		return operand{x: t.call("bash.glob", t.str(p.literal)), kind: list}
	}
	return operand{x: t.call("bash.words", t.marked(pieces)...), kind: list}
}

// marked gives pieces as bash.words takes them.
func (t *translator) marked(pieces []piece) (args []ast.Expr) {
	for len(pieces) > 0 {
		p, run := pieces[0], 1
		plain := func(p piece) bool {
			return p.choice == nil && (p.quoted && p.kind < list || p.isLiteral() && !strings.ContainsAny(p.literal, "*?[]()|!@+^-"))
		}
		switch {
		case plain(p):
			for run < len(pieces) && plain(pieces[run]) {
				run++
			}
			args = append(args, t.text(pieces[:run]))
		case p.choice != nil:
			then, otherwise := t.array(t.marked(p.choice.then)...), t.array(t.marked(p.choice.otherwise)...)
			args = append(args, &ast.Spread{Range: t.at, X: t.choose(p.choice.condition, then, otherwise)})
		case p.isLiteral():
			args = append(args, t.record(field{"glob", t.str(p.literal)}))
		case p.quoted:
			args = append(args, p.x)
		default:
			args = append(args, t.record(field{"split", p.x}))
		}
		pieces = pieces[run:]
	}
	return args
}

// commandWord gives a word of a command literal, which can glob but not split.
func (t *translator) commandWord(pieces []piece) *ast.Word {
	if allElided(pieces) || slices.ContainsFunc(pieces, func(p piece) bool {
		return p.isBare() && strings.Contains(p.literal, "(") || p.handling&special != 0 || p.mayBeSeveral()
	}) {
		return &ast.Word{Range: t.at, Parts: []ast.WordPart{{Range: t.at, X: t.fields(pieces).x}}}
	}
	return t.spell(pieces, true)
}

func (t *translator) plainWord(s string) *ast.Word { return t.spell([]piece{{literal: s}}, true) }

// spell writes pieces that are not split as one word.
func (t *translator) spell(pieces []piece, globs bool) *ast.Word {
	w := &ast.Word{Range: t.at}
	wild := globs && isWild(pieces)
	// Unless a wildcard needs to stay bare, one pair of quotes around it all reads best.
	quoted := !wild && slices.ContainsFunc(pieces, func(p piece) bool { return p.isLiteral() && p.quoted })
	for i, p := range pieces {
		switch {
		case i == 0 && p.home && !quoted && (len(pieces) == 1 || pieces[1].isBare() && strings.HasPrefix(pieces[1].literal, "/")):
			w.Parts = append(w.Parts, ast.WordPart{Range: t.at, Text: "~"})
		case !p.isLiteral():
			w.Parts = append(w.Parts, ast.WordPart{Range: t.at, X: t.joined(p).x, Quoted: quoted})
		case i == 1 && w.Parts[0].X == nil && pieces[0].home:
			w.Parts[0].Text += p.literal
		case i == 0 && !p.quoted && !quoted && strings.HasPrefix(p.literal, "~"):
			w.Parts = append(w.Parts, ast.WordPart{Range: t.at, Text: "~", Quoted: true}, ast.WordPart{Range: t.at, Text: p.literal[1:]})
		default:
			w.Parts = append(w.Parts, ast.WordPart{Range: t.at, Text: p.literal, Quoted: p.quoted || quoted})
		}
	}
	return w
}

func (t *translator) wordText(w *syntax.Word) ast.Expr { return t.text(t.pieces(w.Parts, unquoted)) }

// text gives pieces as one String.
func (t *translator) text(pieces []piece) ast.Expr { return t.asText(t.value(pieces)) }

func (t *translator) asText(o operand) ast.Expr {
	if n, ok := o.x.(*ast.Int); ok {
		return t.str(strconv.FormatInt(n.Value, 10))
	}
	if o.kind == integer {
		return t.call("str", o.x)
	}
	return o.x
}

// value gives pieces as one String, or as the Int that they are.
func (t *translator) value(pieces []piece) operand {
	if literal, ok := constant(pieces); ok {
		return operand{x: t.str(literal)}
	}
	if len(pieces) == 1 {
		return t.joined(pieces[0])
	}
	var parts []ast.TemplatePart
	for _, p := range pieces {
		if s, ok := p.x.(*ast.String); ok {
			p = piece{literal: s.Value}
		}
		switch n := len(parts); {
		case !p.isLiteral():
			parts = append(parts, ast.TemplatePart{Range: t.at, X: t.joined(p).x})
		case n > 0 && parts[n-1].X == nil:
			parts[n-1].Text += p.literal
		case p.literal != "":
			parts = append(parts, ast.TemplatePart{Range: t.at, Text: p.literal})
		}
	}
	switch {
	case len(parts) == 0:
		return operand{x: t.str("")}
	case len(parts) == 1 && parts[0].X == nil:
		return operand{x: t.str(parts[0].Text)}
	}
	return operand{x: t.template(parts)}
}

// joined gives an expansion as a single value.
func (t *translator) joined(p piece) operand {
	switch {
	case p.choice != nil:
		return operand{x: t.choose(p.choice.condition, t.text(p.choice.then), t.text(p.choice.otherwise))}
	case p.kind < list:
		return p.operand
	case t.options.Zsh && calleeOf(p.x) == "value":
		return operand{x: t.renamed(p.x, "zsh.var")}
	case p.star, t.options.Zsh:
		return operand{x: t.call("bash.join", p.x)}
	}
	return operand{x: t.call("bash.text", p.x)}
}

// A language is one in which quoted text must be made to stand for itself. The values are those of bash.literal.
type language string

const (
	inPattern     language = "pattern"
	inRegex       language = "regex"
	inReplacement language = "replacement"
)

func (l language) quote(s string) string {
	switch l {
	case inPattern:
		return wildcard.Quote(s)
	case inRegex:
		return ere.Quote(s)
	}
	return strings.NewReplacer(`\`, `\\`, "&", `\&`).Replace(s)
}

// pattern gives pieces as a String in which only what was not quoted is special.
func (t *translator) pattern(pieces []piece, in language) ast.Expr {
	if t.options.Zsh && in == inPattern {
		return t.patternOf(pieces)
	}
	escaped := make([]piece, len(pieces))
	for i, p := range pieces {
		switch {
		case p.choice != nil:
			p = piece{operand: operand{x: t.choose(p.choice.condition, t.pattern(p.choice.then, in), t.pattern(p.choice.otherwise, in))}}
		case !p.quoted || p.kind == integer:
		case p.isLiteral():
			p.literal = in.quote(p.literal)
		case in == inPattern:
			p = piece{operand: operand{x: t.call("bash.literal", t.joined(p).x)}}
		default:
			p = piece{operand: operand{x: t.call("bash.literal", t.joined(p).x, t.str(string(in)))}}
		}
		escaped[i] = p
	}
	return t.text(escaped)
}
