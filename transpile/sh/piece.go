package sh

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/name"
	"github.com/ish-lang/ish/internal/shell/quote"
)

// A kind is the type of a lowered expansion.
type kind uint8

const (
	text kind = iota
	integer
	list       // an Array of Strings
	textOrList // which of them is only known at run time
)

// An operand is a lowered expansion.
type operand struct {
	x    ast.Expr
	kind kind
	bits int // of an integer: its magnitude is known to be below 2 to this power
}

// A piece is part of a word: literal text, an expansion, or a choice between two runs of pieces.
type piece struct {
	literal string
	operand
	quoted bool
	star   bool // a list such as $*, which IFS joins where there can only be one word
	home   bool // it is ~ alone
	choice *choice

	handling handling // in Zsh
}

type choice struct {
	condition       ast.Expr
	then, otherwise []piece
}

func (p piece) isLiteral() bool { return p.x == nil && p.choice == nil }
func (p piece) isBare() bool    { return p.isLiteral() && !p.quoted }

// A setting says what quoting surrounds the parts of a word.
type setting uint8

const (
	unquoted     setting = iota
	inAssignment         // where a ~ may follow any colon
	inValue              // as in an assignment, and nothing will be split
	inArithmetic         // as in quotes, but for the error that any quote left over will be
	inQuotes
	inDocument
	inQuotedBraces // the word of "${name:-word}"
)

func (s setting) isQuoted() bool { return s >= inArithmetic }

// pieces lowers the parts of a word. What becomes of them depends on where the word stands.
func (t *translator) pieces(parts []syntax.WordPart, in setting) (pieces []piece) {
	if t.options.Zsh { // an argument, which may be several words, goes to zshWords instead
		return t.withFolders(t.zshPieces(parts, site{in, true}), in == inValue)
	}
	for i, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			if in.isQuoted() {
				pieces = append(pieces, piece{literal: unescapeQuoted(p.Value, in), quoted: true})
			} else {
				pieces = append(pieces, t.unquotedText(p.Value, in, i == 0, i == len(parts)-1)...)
			}
		case *syntax.SglQuoted:
			pieces = append(pieces, t.singleQuoted(p, in)...)
		case *syntax.DblQuoted:
			inner := t.pieces(p.Parts, inQuotes)
			if len(inner) == 0 {
				inner = []piece{{quoted: true}}
			}
			pieces = append(pieces, inner...)
		case *syntax.ParamExp:
			pieces = append(pieces, t.parameter(p, in)...)
		case *syntax.CmdSubst:
			pieces = append(pieces, piece{operand: operand{x: t.substitution(p)}, quoted: in.isQuoted()})
		case *syntax.ArithmExp:
			pieces = append(pieces, piece{operand: t.arithmetic(p.X), quoted: in.isQuoted() || !t.facts.oddSeparators})
		case *syntax.ProcSubst:
			pieces = append(pieces, piece{operand: operand{x: t.processSubstitution(p)}, quoted: true})
		case *syntax.ExtGlob:
			pieces = append(pieces, piece{literal: p.Op.String(), quoted: in.isQuoted()})
			pieces = append(pieces, t.reread(p.Pattern.Pos(), p.Pattern.End(), in.isQuoted())...)
			pieces = append(pieces, piece{literal: ")", quoted: in.isQuoted()})
		default:
			pieces = append(pieces, piece{operand: operand{x: t.refuse(part, "this kind of expansion is not supported")}})
		}
	}
	return merged(pieces)
}

// reread lowers source that the parser left as plain text.
func (t *translator) reread(from, to syntax.Pos, quoted bool) []piece {
	if written := t.between(from, to); !strings.ContainsAny(written, "$`'\"\\") {
		return []piece{{literal: written, quoted: quoted}}
	}
	outer := t.Script
	defer func() { t.Script = outer }()
	if t.Script = outer.Fragment(offsetOf(from), offsetOf(to), quoted); quoted {
		return t.pieces(t.Word.Parts, inQuotedBraces)
	}
	return t.pieces(t.Word.Parts, unquoted)
}

func (t *translator) singleQuoted(p *syntax.SglQuoted, in setting) []piece {
	switch {
	case p.Dollar:
		return []piece{{literal: quote.Decode(p.Value), quoted: true}}
	case in == inQuotedBraces, in == inArithmetic: // there the quotes are plain characters
		return t.reread(p.Pos(), p.End(), true)
	}
	return []piece{{literal: p.Value, quoted: true}}
}

func merged(pieces []piece) []piece {
	out := pieces[:0]
	for i := 0; i < len(pieces); {
		p, end := pieces[i], i+1
		for p.isLiteral() && end < len(pieces) && pieces[end].isLiteral() && pieces[end].quoted == p.quoted {
			end++
		}
		if end > i+1 {
			p.literal, _ = constant(pieces[i:end])
		}
		out, i = append(out, p), end
	}
	return out
}

func unescapeQuoted(s string, in setting) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	special := "$`\\"
	if in != inDocument {
		special += `"`
	}
	if in == inQuotedBraces {
		special += "}"
	}
	var out strings.Builder
	for i := 0; i < len(s); i++ {
		switch {
		case s[i] != '\\' || i+1 == len(s):
			out.WriteByte(s[i])
		case s[i+1] == '\n':
			i++
		case strings.IndexByte(special, s[i+1]) >= 0:
			i++
			out.WriteByte(s[i])
		default:
			out.WriteByte('\\')
		}
	}
	return out.String()
}

// unquotedText takes the backslashes and tildes out of literal text.
func (t *translator) unquotedText(s string, in setting, startsWord, endsWord bool) (pieces []piece) {
	for mayExpand := startsWord; s != ""; {
		if mayExpand && s[0] == '~' {
			end := strings.IndexAny(s, "/:")
			if end < 0 && endsWord {
				end = len(s)
			}
			if end > 0 && !strings.ContainsAny(s[:end], `\*?[`) {
				pieces, s = append(pieces, t.tilde(s[:end])), s[end:]
			}
		}
		end := strings.IndexByte(s, '\\')
		if colon := strings.Index(s, ":~"); in != unquoted && colon >= 0 && (end < 0 || colon < end) {
			pieces, s, mayExpand = append(pieces, piece{literal: s[:colon+1]}), s[colon+1:], true
			continue
		}
		if mayExpand = false; end < 0 {
			end = len(s)
		}
		if end > 0 {
			pieces = append(pieces, piece{literal: s[:end]})
		}
		switch s = s[end:]; {
		case s == "":
		case s == `\`:
			pieces, s = append(pieces, piece{literal: s, quoted: true}), ""
		case s[1] == '\n':
			s = s[2:]
		default:
			_, size := utf8.DecodeRuneInString(s[1:])
			pieces, s = append(pieces, piece{literal: s[1 : 1+size], quoted: true}), s[1+size:]
		}
	}
	return pieces
}

func (t *translator) tilde(prefix string) piece {
	if prefix == "~" {
		return piece{operand: operand{x: t.call("bash.tilde")}, quoted: true, home: true}
	}
	return piece{operand: operand{x: t.call("bash.tilde", t.str(prefix))}, quoted: true}
}

// assignedPieces lowers what follows the = of an assignment.
func (t *translator) assignedPieces(value *syntax.Word) []piece {
	if value == nil {
		return nil
	}
	return t.pieces(value.Parts, inValue)
}

// argumentPieces lowers an argument. In one that looks like an assignment, tildes expand as they do there.
func (t *translator) argumentPieces(parts []syntax.WordPart) []piece {
	if lit, ok := parts[0].(*syntax.Lit); ok {
		if n := name.Length(lit.Value); n > 0 && strings.HasPrefix(lit.Value[n:], "=") {
			value := slices.Clone(parts)
			value[0] = &syntax.Lit{ValuePos: lit.ValuePos, ValueEnd: lit.ValueEnd, Value: lit.Value[n+1:]}
			return merged(append([]piece{{literal: lit.Value[:n+1]}}, t.pieces(value, inAssignment)...))
		}
	}
	return t.pieces(parts, unquoted)
}

// constant gives the text of pieces that hold no expansion.
func constant(pieces []piece) (string, bool) {
	var out strings.Builder
	for _, p := range pieces {
		if !p.isLiteral() {
			return "", false
		}
		out.WriteString(p.literal)
	}
	return out.String(), true
}

// isWild reports whether pieces may be more than plain text to a pattern.
func isWild(pieces []piece) bool {
	bracket := false
	return slices.ContainsFunc(pieces, func(p piece) bool {
		if p.handling&(special|optional) != 0 {
			return true
		}
		if p.quoted && p.choice == nil || p.kind == integer {
			return false
		}
		_, closes, _ := strings.Cut(p.literal, "[")
		wild := !p.isLiteral() || strings.ContainsAny(p.literal, "*?(") || strings.Contains(closes, "]") || bracket && strings.Contains(p.literal, "]")
		bracket = bracket || strings.Contains(p.literal, "[")
		return wild
	})
}

// literalOf gives the text of a word that holds no expansion, less its quotes.
func literalOf(word *syntax.Word) (string, bool) {
	written := outline(word.Parts)
	return written, !strings.Contains(written, hole)
}

// hole stands for an expansion in the outline of a word.
const hole = "\x00"

// outline gives the literal text of a word, less its quotes.
func outline(parts []syntax.WordPart) string {
	if len(parts) == 1 {
		if lit, ok := parts[0].(*syntax.Lit); ok && !strings.Contains(lit.Value, `\`) {
			return lit.Value
		}
	}
	var out strings.Builder
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			out.WriteString(strings.NewReplacer(`\\`, `\`, `\`, "").Replace(p.Value))
		case *syntax.SglQuoted:
			if p.Dollar {
				out.WriteString(quote.Decode(p.Value))
			} else {
				out.WriteString(p.Value)
			}
		case *syntax.DblQuoted:
			for _, inner := range p.Parts {
				if lit, ok := inner.(*syntax.Lit); ok {
					out.WriteString(unescapeQuoted(lit.Value, inQuotes))
				} else {
					out.WriteString(hole)
				}
			}
		default:
			out.WriteString(hole)
		}
	}
	return out.String()
}
