package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/brace"
)

// zshWords lowers an argument. Zsh expands braces after substitutions, so that waits for run time unless nothing can tell.
func (t *translator) zshWords(w *syntax.Word) (words []word) {
	pieces := t.zshPieces(w.Parts, site{})
	if t.mayBeOn("magicequalsubst") && hasBare(pieces, "=") && (hasBare(pieces, "=~") || hasBare(pieces, ":~") || hasBare(pieces, "==")) {
		return []word{t.lateWord(pieces)}
	}
	if !hasBare(pieces, "{") || !hasBare(pieces, "}") {
		return []word{{pieces: t.withFolders(pieces, false)}}
	}
	if numbers := t.rangeOf(pieces); numbers != nil {
		return []word{{pieces: []piece{{operand: operand{x: numbers, kind: list}, quoted: true}}}}
	}
	parts := make([]brace.Part, len(pieces))
	for i, p := range pieces {
		if parts[i] = (brace.Part{Text: p.literal, Syntax: p.isBare(), Tag: i + 1}); !p.isLiteral() {
			parts[i].Text = hole + hole
		}
	}
	expanded, err := brace.Expand(parts, brace.Options{Most: mostAlternatives})
	if err != nil || t.mayBeOn("braceccl", "ignorebraces") || !t.areRepeatable(w, pieces) {
		return []word{t.lateWord(pieces)}
	}
	for n, alternative := range expanded {
		if n > 0 { // a node of the tree may stand in one place only
			pieces = t.zshPieces(w.Parts, site{})
		}
		words = append(words, word{pieces: t.withFolders(reassembled(alternative, pieces), false)})
	}
	return words
}

// mostAlternatives is how many words braces may give in translation.
const mostAlternatives = 16

func hasBare(pieces []piece, text string) bool {
	return slices.ContainsFunc(pieces, func(p piece) bool {
		return p.isBare() && strings.Contains(p.literal, text) || p.choice != nil && (hasBare(p.choice.then, text) || hasBare(p.choice.otherwise, text))
	})
}

// areRepeatable reports whether the expansions of a word give one text each, no range, and the same every time.
func (t *translator) areRepeatable(w *syntax.Word, pieces []piece) bool {
	if _, isConstant := constant(pieces); isConstant {
		return true
	}
	return !hasBare(pieces, "..") && !slices.ContainsFunc(pieces, func(p piece) bool { return p.kind >= list || p.handling > elided || p.choice != nil }) &&
		!contains(w, func(node syntax.Node) bool {
			switch n := node.(type) {
			case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.ArithmExp:
				return true
			case *syntax.ParamExp:
				z := t.Param(n)
				return z.Name == "RANDOM" || z.Op != "" || z.Subscripts != nil
			}
			return false
		})
}

func reassembled(parts []brace.Part, from []piece) []piece {
	pieces := []piece{}
	for _, part := range parts {
		p := piece{quoted: strings.Trim(part.Text, "-0123456789abcdefghijklmnopqrstuvwxyz") != ""}
		if part.Tag > 0 {
			p = from[part.Tag-1]
		}
		if p.handling &^= elided | special; p.isLiteral() {
			p.literal = part.Text
		}
		pieces = append(pieces, p)
	}
	if len(pieces) == 0 {
		return []piece{{quoted: true}}
	}
	return merged(pieces)
}

// rangeOf gives a word that is all of {first..last} as a call, if the ends are Ints and it is not short. Otherwise it gives nil.
func (t *translator) rangeOf(pieces []piece) ast.Expr {
	var shape strings.Builder
	var computed []ast.Expr
	for _, p := range pieces {
		switch {
		case p.isBare():
			shape.WriteString(p.literal)
		case p.kind == integer:
			shape.WriteString(hole)
			computed = append(computed, p.x)
		default:
			return nil
		}
	}
	if first, last, ok := sequenceOf(&syntax.Word{Parts: []syntax.WordPart{&syntax.Lit{Value: shape.String()}}}); ok && uint64(max(first, last)-min(first, last)) < longSequence {
		return nil
	}
	inside, opened := strings.CutPrefix(shape.String(), "{")
	inside, closed := strings.CutSuffix(inside, "}")
	var ends []ast.Expr
	for end := range strings.SplitSeq(inside, "..") {
		if n, ok := canonicalInt(end); ok {
			ends = append(ends, t.int(n))
		} else if end == hole {
			ends, computed = append(ends, computed[0]), computed[1:]
		} else {
			return nil
		}
	}
	if !opened || !closed || len(ends) != 2 || t.facts.mayTurnOn["ignorebraces"] {
		return nil
	}
	return t.call("zsh.sequence", ends...)
}

// lateWord leaves braces, tildes and wildcards to run time.
func (t *translator) lateWord(pieces []piece) word {
	return word{pieces: []piece{{operand: operand{x: t.call("zsh.words", t.zshMarked(pieces, true)...), kind: list}, quoted: true}}}
}

// zshFields gives the Array that a word expands to.
func (t *translator) zshFields(pieces []piece) ast.Expr {
	switch p := pieces[0]; {
	case len(pieces) > 1 || p.choice != nil:
	case p.isLiteral():
		return t.call("zsh.glob", t.str(p.literal))
	case p.quoted && p.handling&^crossed == 0 && p.kind == list:
		return p.x
	case p.quoted && p.handling&^crossed == 0 && calleeOf(p.x) == "value":
		return t.renamed(p.x, "zsh.items")
	case p.quoted && p.handling&^crossed == 0:
		return t.call("zsh.all", p.x)
	case p.quoted && p.handling&^crossed == elided:
		return t.call("zsh.fields", p.x)
	case p.quoted && p.handling == elided|split:
		return t.call("zsh.split", p.x)
	}
	return t.call("zsh.words", t.zshMarked(pieces, false)...)
}

// zshMarked gives pieces as zsh.words takes them.
func (t *translator) zshMarked(pieces []piece, late bool) (args []ast.Expr) {
	specials := map[bool]string{true: "{},:=", false: ""}[late] + "*?[]()|<>#^~!@+-"
	wild := late || isWild(pieces)
	plain := func(p piece) bool {
		if p.isLiteral() {
			return p.quoted || !wild || !strings.ContainsAny(p.literal, specials)
		}
		return p.choice == nil && p.quoted && p.kind < list && p.handling <= elided
	}
	for len(pieces) > 0 {
		p, run := pieces[0], 1
		switch {
		case plain(p):
			for run < len(pieces) && plain(pieces[run]) {
				run++
			}
			if x := t.text(pieces[:run]); allElided(pieces[:run]) {
				args = append(args, t.record(field{"fields", x}))
			} else {
				args = append(args, x)
			}
		case p.choice != nil:
			then, otherwise := t.array(t.zshMarked(p.choice.then, late)...), t.array(t.zshMarked(p.choice.otherwise, late)...)
			args = append(args, &ast.Spread{Range: t.at, X: t.choose(p.choice.condition, then, otherwise)})
		case p.isLiteral():
			args = append(args, t.record(field{map[bool]string{true: "bare", false: "glob"}[late], t.str(p.literal)}))
		default:
			args = append(args, t.markedExpansion(p))
		}
		pieces = pieces[run:]
	}
	return args
}

func (t *translator) markedExpansion(p piece) ast.Expr {
	fields := []field{{"quoted", p.x}}
	switch {
	case p.quoted && p.handling == 0:
		return p.x
	case p.handling&split != 0:
		fields[0].key = "split"
	case p.handling&elided != 0:
		fields[0].key = "fields"
	}
	if !p.quoted {
		fields = append(fields, field{"wild", t.bool(true)})
	}
	if p.handling&crossed != 0 {
		fields = append(fields, field{"each", t.bool(true)})
	}
	if p.handling&optional != 0 {
		fields = append(fields, field{"options", t.bool(true)})
	}
	return t.record(fields...)
}

// allElided reports whether pieces that give one text may give no word at all.
func allElided(pieces []piece) bool {
	return len(pieces) > 0 && !slices.ContainsFunc(pieces, func(p piece) bool { return p.handling&elided == 0 })
}

// nestedValue gives what pieces expand to within another expansion, where nothing is globbed.
func (t *translator) nestedValue(pieces []piece) operand {
	pieces = unwild(pieces)
	if !slices.ContainsFunc(pieces, func(p piece) bool { return p.kind >= list || p.handling&split != 0 || p.choice != nil }) {
		return t.value(pieces)
	}
	switch p := pieces[0]; {
	case len(pieces) > 1, p.handling&split != 0:
		return operand{x: t.call("zsh.collapse", t.zshFields(pieces)), kind: textOrList}
	case p.choice != nil:
		return operand{x: t.choose(p.choice.condition, t.nestedValue(p.choice.then).x, t.nestedValue(p.choice.otherwise).x), kind: textOrList}
	case p.handling&elided != 0:
		return operand{x: t.call("zsh.compact", p.x), kind: p.kind}
	default:
		return p.operand
	}
}

// unwild makes pieces stand for themselves.
func unwild(pieces []piece) []piece {
	pieces = slices.Clone(pieces)
	for i, p := range pieces {
		if pieces[i].quoted, pieces[i].handling = true, p.handling&^(special|optional); p.choice != nil {
			pieces[i].choice = &choice{p.choice.condition, unwild(p.choice.then), unwild(p.choice.otherwise)}
		}
	}
	return pieces
}

// isFilled reports whether a text, or every item of an Array, is certain not to be empty, so that Zsh drops none.
func (t *translator) isFilled(x ast.Expr) bool {
	switch n := x.(type) {
	case *ast.String:
		return n.Value != ""
	case *ast.Template:
		return slices.ContainsFunc(n.Parts, func(part ast.TemplatePart) bool { return part.Text != "" })
	case *ast.Array:
		return !slices.ContainsFunc(n.Items, func(item ast.Expr) bool { return !t.isFilled(item) })
	case *ast.Spread:
		return t.isFilled(n.X)
	case *ast.Ident:
		if o, isVariable := t.occurrences[n]; isVariable {
			return !o.mayBeEmpty
		}
		return t.filledItems[n.Name]
	}
	switch calleeOf(x) {
	case "fields", "sequence":
		return true
	case "glob": // but a modifier among its qualifiers may leave nothing
		pattern, ok := x.(*ast.Call).Args[0].(*ast.String)
		return ok && !strings.Contains(pattern.Value, ":")
	case "sorted", "reversed", "unique", "lower", "upper", "capitalize":
		return t.isFilled(x.(*ast.Call).Args[0])
	}
	return false
}
