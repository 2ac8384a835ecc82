package sh

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/quote"
	"github.com/ish-lang/ish/internal/shell/wildcard"
)

// A handling says what Zsh does with a piece besides joining it to its neighbours.
// There a piece is quoted unless it is a pattern, since no other expansion is one.
type handling uint8

const (
	elided   handling = 1 << iota // an empty word that it gives is dropped
	split                         // at IFS
	crossed                       // each element is joined to the rest of the word: ${^a}
	optional                      // the options in force say whether it is split, crossed or a pattern
	special                       // bare text in which a command literal would miss something
)

// A site is where the parts of a word stand in Zsh.
type site struct {
	setting
	single bool // the word is one text, so nothing is split
}

// zshPieces lowers the parts of a word, but for its braces and tildes.
func (t *translator) zshPieces(parts []syntax.WordPart, at site) (pieces []piece) {
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			pieces = append(pieces, zshText(p.Value, at.setting)...)
		case *syntax.SglQuoted:
			pieces = append(pieces, piece{literal: zshSingleQuoted(p), quoted: true})
		case *syntax.DblQuoted:
			pieces = append(pieces, t.zshDoubleQuoted(p, at)...)
		case *syntax.ParamExp:
			pieces = append(pieces, t.zshParameter(p, at)...)
		case *syntax.CmdSubst:
			output := piece{operand: operand{x: t.substitution(p)}, quoted: true}
			if !at.isQuoted() && !at.single {
				output.handling = elided | split
			}
			if !at.isQuoted() && t.mayBeOn("globsubst") {
				output.handling |= optional
			}
			pieces = append(pieces, output)
		case *syntax.ArithmExp:
			pieces = append(pieces, piece{operand: t.arithmetic(p.X), quoted: true})
		case *syntax.ProcSubst:
			pieces = append(pieces, piece{operand: operand{x: t.processSubstitution(p)}, quoted: true})
		default:
			pieces = append(pieces, piece{operand: operand{x: t.refuse(part, "this kind of expansion is not supported")}, quoted: true})
		}
	}
	return t.markSpecial(merged(pieces))
}

func zshSingleQuoted(p *syntax.SglQuoted) string {
	if !p.Dollar {
		return p.Value
	}
	text, _ := quote.AppendZshDecoded(nil, p.Value, quote.ZshDollar)
	return string(text)
}

// zshText takes the backslashes out of literal text.
func zshText(s string, in setting) (pieces []piece) {
	if in == inQuotes || in == inDocument {
		return []piece{{literal: unescapeQuoted(s, in), quoted: true}}
	}
	for s != "" {
		before, after, _ := strings.Cut(s, `\`)
		if before != "" {
			pieces = append(pieces, piece{literal: before, quoted: in.isQuoted()})
		}
		_, size := utf8.DecodeRuneInString(after)
		if size > 0 && after[0] != '\n' {
			pieces = append(pieces, piece{literal: after[:size], quoted: true})
		}
		s = after[size:]
	}
	return pieces
}

// zshDoubleQuoted lowers "…". The quotes keep an empty word at either end, even of an expansion that drops the others.
func (t *translator) zshDoubleQuoted(p *syntax.DblQuoted, at site) []piece {
	pieces, mark := t.zshPieces(p.Parts, site{inQuotes, at.single}), piece{quoted: true}
	if len(pieces) == 0 || pieces[0].handling&elided != 0 {
		pieces = slices.Insert(pieces, 0, mark)
	}
	if pieces[len(pieces)-1].handling&elided != 0 {
		pieces = append(pieces, mark)
	}
	return pieces
}

func (t *translator) markSpecial(pieces []piece) []piece {
	for i, p := range pieces {
		if p.isBare() && (strings.ContainsAny(p.literal, "(|<") || strings.ContainsAny(p.literal, "#^~") && t.isExtended(p.literal, len(pieces) > 1)) {
			pieces[i].handling |= special
		}
	}
	return pieces
}

// isExtended reports whether text may be a pattern of EXTENDED_GLOB. A tilde that starts a word excludes nothing.
func (t *translator) isExtended(bare string, hasNeighbours bool) bool {
	return (t.facts.opaque || t.mayBeOn("extendedglob")) && (strings.ContainsAny(bare, "#^") || strings.LastIndex(bare, "~") > 0 || hasNeighbours && bare[0] != '~')
}

// mayBeOn reports whether one of the options may be on. Code that cannot be seen is trusted to leave them as it found them,
// but knows nothing of the script that runs it.
func (t *translator) mayBeOn(options ...string) bool {
	return t.options.Open || slices.ContainsFunc(options, func(option string) bool { return t.facts.mayTurnOn[option] })
}

// withFolders expands ~ and = at the start of pieces, and in a value after each colon too.
func (t *translator) withFolders(pieces []piece, afterColons bool) (out []piece) {
	for i := 0; i < len(pieces); i++ {
		p := pieces[i]
		if p.choice != nil && i == 0 {
			p.choice = &choice{p.choice.condition, t.withFolders(p.choice.then, afterColons), t.withFolders(p.choice.otherwise, afterColons)}
		}
		if p.x != nil && !p.quoted && i == 0 && afterColons { // ${~name}
			p.operand = operand{x: t.call("zsh.tilde", t.asText(t.joined(p)))}
		}
		if !p.isBare() {
			out = append(out, p)
			continue
		}
		runs := []string{p.literal}
		if afterColons {
			runs = strings.SplitAfter(p.literal, ":")
		}
		for n, run := range runs {
			rest := []piece{{literal: run}}
			if n == len(runs)-1 {
				rest = append(rest, pieces[i+1:]...)
			}
			if folder, used, tail, ok := t.folder(rest); ok && (i == 0 || n > 0) {
				out, i, run = append(out, folder), i+used, tail
			}
			if run != "" {
				out = append(out, piece{literal: run})
			}
		}
	}
	return t.markSpecial(merged(out))
}

// folder lowers the ~name or =name that pieces start with. It uses up that many after the first, but for a tail of bare text.
func (t *translator) folder(pieces []piece) (folder piece, used int, tail string, ok bool) {
	head := pieces[0].literal
	stops := map[bool]string{true: "/:(", false: ":("}[strings.HasPrefix(head, "~")]
	if strings.IndexAny(head, "~=") != 0 || head == "=" && len(pieces) == 1 {
		return piece{}, 0, "", false
	}
	var prefix []piece
	for used = range pieces {
		p := pieces[used]
		if end := strings.IndexAny(p.literal, stops); end >= 0 && p.isBare() {
			prefix, tail = append(prefix, piece{literal: p.literal[:end]}), p.literal[end:]
			break
		} else if end == 0 {
			used--
			break
		}
		prefix = append(prefix, p)
	}
	switch written, isConstant := constant(prefix); {
	case written == "~":
		return t.tilde(written), used, tail, true
	case written == "=", isConstant && head[0] == '~' && strings.ContainsAny(written, "*?["):
		return piece{}, 0, "", false
	}
	return piece{operand: operand{x: t.call("zsh.tilde", t.text(prefix))}, quoted: true}, used, tail, true
}

// operandPattern gives the pattern of an operator, at whose start = is plain text.
func (t *translator) operandPattern(pieces []piece) ast.Expr {
	if len(pieces) > 0 && !strings.HasPrefix(pieces[0].literal, "=") {
		pieces = t.withFolders(pieces, false)
	}
	return t.patternOf(pieces)
}

func (t *translator) patternOf(pieces []piece) ast.Expr {
	escaped := make([]piece, len(pieces))
	for i, p := range pieces {
		switch {
		case p.choice != nil:
			p = piece{operand: operand{x: t.choose(p.choice.condition, t.patternOf(p.choice.then), t.patternOf(p.choice.otherwise))}}
		case !p.quoted || p.kind == integer:
		case p.isLiteral():
			p.literal = wildcard.QuoteZsh(p.literal)
		case p.handling&optional != 0:
			p = piece{operand: operand{x: t.call("zsh.substituted", t.joined(p).x)}}
		default:
			p = piece{operand: operand{x: t.call("zsh.literal", t.joined(p).x)}}
		}
		escaped[i] = p
	}
	return t.text(escaped)
}
