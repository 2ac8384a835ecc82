package sh

import (
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/arith"
	"github.com/ish-lang/ish/transpile/internal/shparse"
)

// Zsh expands arithmetic as text and then reads it. Here it is read first, with a stand-in name for each expansion.

// The stand-ins are characters for private use, which arithmetic takes for letters.
const firstStandIn, lastStandIn = '\uE000', '\uF8FF'

func isStandIn(r rune) bool { return firstStandIn <= r && r <= lastStandIn }

// A formula is one of Zsh's expressions on its way to being lowered.
type formula struct {
	*translator
	word   *syntax.Word
	holes  []syntax.WordPart // the expansions, by stand-in
	root   *arith.Node       // nil if it has no shape until it has been expanded
	format arith.Format
}

func (t *translator) formula(x syntax.ArithmExpr) *formula {
	f := &formula{translator: t, word: x.(*syntax.Word)}
	var text strings.Builder
	for _, part := range f.word.Parts {
		lit, isLit := part.(*syntax.Lit)
		switch {
		case isLit && strings.ContainsFunc(lit.Value, isStandIn), t.pastesOperators(part), len(f.holes) > lastStandIn-firstStandIn:
			return f
		case isLit:
			text.WriteString(unescapeQuoted(lit.Value, inArithmetic))
		default:
			text.WriteRune(firstStandIn + rune(len(f.holes))) //nolint:gosec // it has been bounded
			f.holes = append(f.holes, part)
		}
	}
	if root, format := t.readArithmetic(text.String()); root != nil && f.isFaithful(root) {
		f.root, f.format = root, format
	}
	return f
}

// pastesOperators reports whether an expansion may be seen to give operators, as ${(j:+:)terms} does.
func (t *translator) pastesOperators(part syntax.WordPart) bool {
	const operators = "+-*/%|&^<>,"
	p, ok := part.(*syntax.ParamExp)
	if !ok {
		return false
	}
	z := t.Param(p)
	return !z.Length && (t.facts.holdsExpression[z.Name] || z.With != nil && z.Op != ":" && strings.ContainsAny(t.written(z.With), operators) ||
		slices.ContainsFunc(z.Flags, func(flag shparse.ZshFlag) bool { return strings.ContainsAny(strings.Join(flag.Args, ""), operators) }))
}

// readArithmetic gives the tree of an expression, or nil if it is malformed or the options may change what it means.
func (t *translator) readArithmetic(text string) (*arith.Node, arith.Format) {
	root, format, err := arith.ParseZsh(text, 0)
	if err != nil || t.facts.mayTurnOn["forcefloat"] {
		return nil, format
	}
	for name, option := range map[string]arith.ZshOptions{"cprecedences": arith.CPrecedences, "octalzeroes": arith.OctalZeroes} {
		if t.facts.opaque || t.facts.mayTurnOn[name] {
			if other, _, _ := arith.ParseZsh(text, option); !reflect.DeepEqual(root, other) {
				return nil, format
			}
		}
	}
	return root, format
}

// splitReference takes name[subscript] apart.
func splitReference(text string) (name, subscript string, indexed bool) {
	name, subscript, indexed = strings.Cut(text, "[")
	return name, strings.TrimSuffix(subscript, "]"), indexed
}

func changes(n *arith.Node) bool { return n.Shape == arith.Update || n.Shape == arith.Postfix }

// isFaithful reports whether a tree means what the expanded text will: every expansion is a whole operand
// or in a subscript, and the order in which things are read and changed does not show.
func (f *formula) isFaithful(root *arith.Node) bool {
	found, skips := 0, false
	unsound := root.Contains(func(n *arith.Node) bool {
		name, subscript, indexed := splitReference(n.Text)
		for _, r := range name + subscript {
			if isStandIn(r) {
				found++
			}
		}
		skips = skips || n.Shape == arith.Choice || n.Text == "&&" || n.Text == "||"
		switch {
		case indexed && !strings.HasSuffix(n.Text, "]"), n.Shape == arith.Call && f.facts.textFunctions:
			return true
		case strings.ContainsFunc(name, isStandIn):
			return n.Shape != arith.Reference || indexed || utf8.RuneCountInString(name) > 1
		case changes(n):
			target, _, _ := splitReference(n.Operands[0].Text)
			return f.holeOf(n.Operands[0]) != nil || n.Text == "&&" || n.Text == "||" || n.Text == "^^" || n != root && f.expands(target)
		case n.Shape == arith.Binary && n.Operands[0].Shape == arith.Reference: // it is read after the right side
			return n.Operands[1].Contains(func(inner *arith.Node) bool { return changes(inner) && inner.Operands[0].Text == n.Operands[0].Text })
		}
		return false
	})
	return !unsound && found == len(f.holes) && (!skips || !f.substitutes(f.word))
}

// expands reports whether an expansion in the formula may read a variable.
func (f *formula) expands(variable string) bool {
	return slices.ContainsFunc(f.holes, func(part syntax.WordPart) bool { return slices.Contains(namesIn(f.written(part)), variable) })
}

// holeOf gives the expansion that a node stands for, or nil.
func (f *formula) holeOf(n *arith.Node) syntax.WordPart {
	if r, _ := utf8.DecodeRuneInString(n.Text); n.Shape == arith.Reference && isStandIn(r) {
		return f.holes[r-firstStandIn]
	}
	return nil
}

// expanded gives part of the formula's text with the expansions back in it.
func (f *formula) expanded(text string) (pieces []piece) {
	for _, r := range text {
		if isStandIn(r) {
			pieces = append(pieces, f.pieces([]syntax.WordPart{f.holes[r-firstStandIn]}, inArithmetic)...)
		} else {
			pieces = append(pieces, piece{literal: string(r), quoted: true})
		}
	}
	return merged(pieces)
}

// asWritten gives a call that leaves the whole formula to the shell.
func (f *formula) asWritten(evaluator string) ast.Expr {
	pieces := f.pieces(f.word.Parts, inArithmetic)
	text := strings.NewReplacer("==", "", "!=", "", " <=", "", " >=", "").Replace(outline(f.word.Parts))
	if strings.Contains(text, hole) && (strings.Contains(text, "=") || strings.Contains(text, "++") || strings.Contains(text, "--")) {
		f.facts.everything.raise(pin{shellsOwn, "may be assigned by arithmetic under a computed name", f.at.Start})
	}
	if n := len(pieces); n > 0 {
		pieces[0].literal = strings.TrimLeft(pieces[0].literal, " ")
		pieces[n-1].literal = strings.TrimRight(pieces[n-1].literal, " ")
	}
	return f.call(evaluator, f.evaluatedLater(pieces))
}

// evaluatedLater gives text that the shell is going to evaluate, and so look up the names in.
func (t *translator) evaluatedLater(pieces []piece) ast.Expr {
	t.spellsNames(pieces)
	t.evaluatesText()
	return t.text(pieces)
}

// value lowers the formula to an Int or a Float.
func (f *formula) value() quantity {
	if f.root == nil {
		return quantity{x: f.asWritten("zsh.evaluate")}
	}
	q := f.term(f.root)
	if f.isResult() {
		q.x = f.call("zsh.result", q.x)
	}
	return q
}

// isResult reports whether the formula may be the last of a function that arithmetic calls.
func (f *formula) isResult() bool { return f.function != nil && (f.facts.mathFunctions || f.fragment) }

// expansion lowers $(( … )).
func (f *formula) expansion() operand {
	if f.root == nil {
		return operand{x: f.asWritten("zsh.arithmetic")}
	}
	q := f.value()
	if f.format.InputBase = 0; q.isInt && f.format == (arith.Format{}) {
		return q.operand()
	}
	return operand{x: f.call("zsh.numeral", q.x, f.formatRecord())}
}

// formatRecord gives the format as the module takes it, or nil for plain decimal.
func (f *formula) formatRecord() ast.Expr {
	var fields []field
	add := func(key string, n int) {
		if n != 0 {
			fields = append(fields, field{key, f.int(int64(n))})
		}
	}
	if add("base", f.format.Base); f.format.Bare {
		fields = append(fields, field{"bare", f.bool(true)})
	}
	add("group", f.format.Group)
	if add("read_in", f.format.InputBase); fields == nil {
		return nil
	}
	return f.record(fields...)
}

// wholeNumber lowers arithmetic of which only the whole part counts, such as a subscript or an offset.
func (t *translator) wholeNumber(w *syntax.Word) operand {
	f := t.formula(w)
	if f.root == nil {
		return unbounded(f.asWritten("zsh.int"))
	}
	return f.truncated(f.term(f.root))
}

// condition lowers the formula to a Bool.
func (f *formula) condition() ast.Expr {
	if f.root == nil || f.isResult() {
		return f.binary(f.value().x, ast.Ne, f.int(0))
	}
	return f.holds(f.root, false)
}

// command is [translator.calculation] for Zsh.
func (f *formula) command(wanted bool) ast.Expr {
	switch {
	case f.root != nil && !f.isResult():
		return f.statements(f.root, wanted)
	case wanted:
		return f.condition()
	}
	return f.value().x
}

func (f *formula) statements(n *arith.Node, wanted bool) ast.Expr {
	if n.Shape == arith.Binary && n.Text == "," {
		if first := f.statements(n.Operands[0], false); first != nil && hasEffect(first) {
			f.do(first)
		}
		return f.statements(n.Operands[1], wanted)
	}
	if !changes(n) {
		return f.holds(n, false)
	}
	target, _, indexed := splitReference(n.Operands[0].Text)
	v := f.variable(target)
	if indexed || f.formatRecord() != nil || !f.planning && v.mode == shellsOwn {
		if wanted {
			return f.holds(n, false)
		}
		return f.term(n).x
	}
	q := f.updated(n)
	if f.integers[v] {
		q = exactly(f.truncated(q))
	}
	if f.planning && movesLittle(target, n) {
		q.bits = smallBits
	}
	if f.planning {
		f.typed, v.holdsText = append(f.typed, v), v.holdsText || !q.isInt
	}
	if f.assignTo(v, "zsh.store", operand{q.x, integer, q.bits}); !wanted {
		return nil
	}
	var ifFalse int64
	if n.Shape == arith.Postfix {
		ifFalse = stepOf(n)
	}
	return f.binary(f.term(n.Operands[0]).x, ast.Ne, f.int(ifFalse))
}

func stepOf(postfix *arith.Node) int64 { return map[string]int64{"+": 1, "-": -1}[postfix.Text] }

// movesLittle is [isStep] for Zsh.
func movesLittle(variable string, n *arith.Node) bool {
	switch {
	case n.Shape == arith.Postfix:
		return true
	case n.Shape == arith.Update && n.Text == "":
		return movesLittle(variable, n.Operands[1])
	case n.Shape != arith.Update && n.Shape != arith.Binary, n.Text != "+" && n.Text != "-":
		return false
	}
	by := n.Operands[1]
	return n.Operands[0].Text == variable && by.Shape == arith.Constant && bitsOf(by.Number.Int()) <= stepBits
}
