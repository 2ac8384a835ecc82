package sh

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/name"
	"github.com/ish-lang/ish/internal/shell/wildcard"
	"github.com/ish-lang/ish/transpile/internal/shparse"
)

// everyElement gives @ or * if a parameter stands for a whole list, and otherwise "".
func everyElement(p *syntax.ParamExp) string {
	written := p.Param.Value
	if w, ok := p.Index.(*syntax.Word); ok {
		written = w.Lit()
	}
	if written == "@" || written == "*" {
		return written
	}
	return ""
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// parameter lowers $name and ${…}.
func (t *translator) parameter(p *syntax.ParamExp, in setting) []piece {
	if p.Param == nil || p.Param.Value == shparse.BadSubstitution {
		at := t.span(p)
		return []piece{{operand: operand{x: t.call("bash.fail", t.str(t.source.Text[at.Start:at.End]+": bad substitution"), t.bool(false))}, quoted: true}}
	}
	if p.Exp != nil && p.Exp.Op <= syntax.AssignUnsetOrNull && p.Exp.Op >= syntax.AlternateUnset && !p.Length {
		return t.conditional(p, in)
	}
	return []piece{t.expansion(p, t.operated(p), in)}
}

// expansion makes a piece of a parameter's value.
func (t *translator) expansion(p *syntax.ParamExp, o operand, in setting) piece {
	result := piece{operand: o, quoted: in.isQuoted() || o.kind == integer && !t.facts.oddSeparators}
	if result.star = o.kind == list && (everyElement(p) == "*" || p.Names == syntax.NamesPrefix); result.star && result.quoted {
		result.operand = t.joined(result)
	}
	return result
}

// subject gives the value that a parameter's operator works on. Unless it is required, one that is unset is null.
func (t *translator) subject(p *syntax.ParamExp, required bool) operand {
	written, every := p.Param.Value, everyElement(p)
	switch {
	case p.Names != 0:
		return operand{x: t.call("bash.names", t.str(written)), kind: list}
	case p.Excl && every != "" && p.Index != nil && p.Exp == nil && p.Repl == nil && p.Slice == nil:
		return operand{x: t.call("bash.keys", t.str(t.byName(written, p))), kind: list}
	case p.Excl:
		args := []ast.Expr{t.str(t.byName(written, p)), t.subscript(written, p.Index), nil}
		if every != "" && p.Index != nil {
			args[1] = t.str(every)
		}
		if !required {
			if args[2] = t.bool(false); args[1] == nil {
				args[1] = t.null()
			}
		}
		return operand{x: t.call("bash.indirect", args...), kind: textOrList}
	case written == "@" || written == "*":
		return operand{x: t.call("bash.args"), kind: list}
	case written == "#":
		return operand{t.call("bash.count"), integer, smallBits}
	case written == "?":
		return operand{t.call("bash.status"), integer, smallBits}
	case written == "LINENO" && !t.fragment && p.Index == nil && t.facts.pins["LINENO"].mode != shellsOwn:
		return operand{t.int(int64(t.lineAt(t.span(p).Start))), integer, smallBits}
	case isDigits(written) && required && len(written) < 10:
		n, _ := strconv.ParseInt(written, 10, 64)
		return operand{x: t.call("bash.arg", t.int(n))}
	case every != "":
		return t.readList(written, p)
	case p.Index != nil:
		return t.readElement(written, p, t.subscript(written, p.Index), required)
	}
	reader := "bash.get"
	if required {
		reader = "bash.var"
	}
	if !name.IsValid(written) {
		return operand{x: t.call(reader, t.str(written))}
	}
	return t.read(written, p, reader)
}

// operated gives a parameter's value after its operator.
func (t *translator) operated(p *syntax.ParamExp) operand {
	written, every := p.Param.Value, everyElement(p)
	switch {
	case p.Length && (p.Exp != nil || p.Repl != nil || p.Slice != nil):
		return operand{x: t.call("bash.fail", t.str(t.written(p)+": bad substitution"), t.bool(false))}
	case p.Length && every != "":
		return operand{t.lengthOfList(written, p), integer, smallBits}
	case p.Length:
		return operand{t.call("bash.length", t.asText(t.subject(p, true))), integer, smallBits}
	case p.Slice != nil && every != "" && !p.Excl:
		if p.Index == nil {
			written = "@"
		}
		offset, length := t.bounds(p.Slice)
		return operand{x: t.call("bash.slice", t.str(t.byName(written, p)), offset, length), kind: list}
	case p.Exp != nil && p.Exp.Op == syntax.OtherParamOps:
		return t.transformed(p)
	}
	subject := t.subject(p, !t.sparesUnset(p))
	if p.Slice == nil && p.Repl == nil && p.Exp == nil {
		return subject
	}
	if subject.kind == integer {
		subject = operand{x: t.asText(subject)}
	}
	switch {
	case p.Slice != nil:
		offset, length := t.bounds(p.Slice)
		return operand{x: t.call("bash.substring", t.joined(piece{operand: subject}).x, offset, length)}
	case p.Repl != nil:
		subject.x = t.replaced(subject.x, p.Repl)
		return subject
	}
	operation := map[syntax.ParExpOperator]string{
		syntax.RemSmallPrefix: "trim_prefix", syntax.RemLargePrefix: "trim_longest_prefix",
		syntax.RemSmallSuffix: "trim_suffix", syntax.RemLargeSuffix: "trim_longest_suffix",
		syntax.UpperFirst: "upper_first", syntax.UpperAll: "upper", syntax.LowerFirst: "lower_first", syntax.LowerAll: "lower",
		shparse.ToggleFirst: "swap_first_case", shparse.ToggleAll: "swap_case",
	}[p.Exp.Op]
	var pattern ast.Expr
	if p.Exp.Word != nil || strings.HasPrefix(operation, "trim") {
		pattern = t.pattern(t.optionalPieces(p.Exp.Word, unquoted), inPattern)
	}
	subject.x = t.call("bash."+operation, subject.x, pattern)
	return subject
}

// sparesUnset reports whether a replacement must tell what is unset, which it leaves alone, from what is empty.
func (t *translator) sparesUnset(p *syntax.ParamExp) bool {
	if p.Repl == nil || p.Repl.Orig == nil || p.Repl.With == nil || t.facts.mayTurnOn["nounset"] || t.facts.opaque {
		return false
	}
	pattern, known := literalOf(p.Repl.Orig)
	return known && wildcard.Compile(strings.TrimLeft(pattern, "#%"), wildcard.Extended).Match("")
}

func (t *translator) optionalPieces(w *syntax.Word, in setting) []piece {
	if w == nil {
		return nil
	}
	return t.pieces(w.Parts, in)
}

func (t *translator) bounds(slice *syntax.Slice) (offset, length ast.Expr) {
	if offset = t.arithmetic(slice.Offset).x; slice.Length != nil {
		length = t.arithmetic(slice.Length).x
	}
	return offset, length
}

func (t *translator) replaced(subject ast.Expr, r *syntax.Replace) ast.Expr {
	pattern := t.optionalPieces(r.Orig, unquoted)
	var which ast.Expr
	if r.All {
		which = t.str("all")
	} else if len(pattern) > 0 && pattern[0].isBare() {
		if anchor := map[byte]string{'#': "prefix", '%': "suffix"}[pattern[0].literal[0]]; anchor != "" {
			which, pattern[0].literal = t.str(anchor), pattern[0].literal[1:]
		}
	}
	return t.call("bash.replace", subject, t.pattern(pattern, inPattern), t.pattern(t.optionalPieces(r.With, unquoted), inReplacement), which)
}

// transformed lowers ${name@letter}.
func (t *translator) transformed(p *syntax.ParamExp) operand {
	letter := ""
	if p.Exp.Word != nil {
		letter = p.Exp.Word.Lit()
	}
	if !slices.Contains([]string{"a", "A", "K", "k"}, letter) {
		subject := t.subject(p, t.facts.isCertain("nounset", offsetOf(p.Pos())))
		if subject.kind == integer {
			subject = operand{x: t.asText(subject)}
		}
		subject.x = t.call("bash.transform", subject.x, t.str(letter))
		return subject
	}
	reference := []piece{{literal: t.byName(p.Param.Value, p)}}
	if p.Index != nil {
		reference = slices.Concat(reference, []piece{{literal: "["}}, t.arithmeticText(p.Index, unquoted), []piece{{literal: "]"}})
	}
	x := t.text(reference)
	if p.Excl {
		x = t.call("bash.var", x)
	}
	return operand{x: t.call("bash.describe", x, t.str(letter)), kind: textOrList}
}

// conditional lowers ${name:-word} and its kin.
func (t *translator) conditional(p *syntax.ParamExp, in setting) []piece {
	op := p.Exp.Op
	orEmpty := strings.HasPrefix(op.String(), ":")
	if op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull {
		t.byName(p.Param.Value, p)
	}
	subject := t.subject(p, false)
	word := t.conditionalWord(p.Exp.Word, in)
	found, condition := t.presence(p, subject, orEmpty, in)
	var fallback operand
	switch op {
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		return t.alternative(condition, word, subject, in)
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		if p.Exp.Word == nil {
			word = []piece{{literal: map[bool]string{true: "parameter null or not set", false: "parameter not set"}[orEmpty]}}
		}
		fallback.x = t.call("bash.fail", t.text(append([]piece{{literal: p.Param.Value + ": "}}, word...)))
	case syntax.AssignUnset, syntax.AssignUnsetOrNull:
		fallback.x = t.assignedDefault(p, t.text(word))
	default:
		if !isUniform(word, in) {
			value := t.expansion(p, t.subject(p, true), in)
			return []piece{{choice: &choice{condition, []piece{value}, word}}}
		}
		fallback.x = t.text(word)
	}
	result := operand{x: t.binary(found, ast.Coalesce, fallback.x), kind: subject.kind}
	if literal, plain := fallback.x.(*ast.String); plain && subject.kind == text {
		result.x = t.defaulted(subject.x, literal, orEmpty)
	}
	if subject.kind == integer {
		return []piece{t.expansion(p, subject, in)}
	}
	expanded := t.expansion(p, result, in)
	if expanded.kind == list {
		expanded.kind = textOrList
	}
	return []piece{expanded}
}

// defaulted gives text, or a constant in place of what is unset or, if asked, empty.
func (t *translator) defaulted(subject ast.Expr, fallback *ast.String, orEmpty bool) ast.Expr {
	if orEmpty && fallback.Value != "" {
		return t.call("bash.default", subject, fallback)
	}
	switch x := subject.(type) {
	case *ast.Ident: // a lifted variable is only read where it is set
		return x
	case *ast.Binary: // an element, or else null
		subject = x.X
	}
	return t.binary(subject, ast.Coalesce, fallback)
}

// presence gives a subject that is null where the word is to be used, and the condition that it is not.
func (t *translator) presence(p *syntax.ParamExp, subject operand, orEmpty bool, in setting) (found, condition ast.Expr) {
	_, lifted := subject.x.(*ast.Ident)
	switch found = subject.x; {
	case subject.kind == integer:
		return found, t.binary(found, ast.Ne, t.null())
	case orEmpty && subject.kind == list && everyElement(p) == "*" && in.isQuoted():
		found = t.call("bash.nonempty", t.call("bash.join", found))
	case orEmpty:
		found = t.call("bash.nonempty", found)
	case subject.kind >= list:
		found = t.call("bash.present", found)
	}
	if lifted && orEmpty && subject.kind == text {
		return found, t.binary(subject.x, ast.Ne, t.str(""))
	}
	return found, t.binary(found, ast.Ne, t.null())
}

// conditionalWord lowers the word of such an expansion. Outside quotes, even its literal text is split.
func (t *translator) conditionalWord(w *syntax.Word, in setting) []piece {
	if in.isQuoted() {
		return t.optionalPieces(w, inQuotedBraces)
	}
	pieces := t.optionalPieces(w, in)
	for i, p := range pieces {
		if p.isBare() {
			pieces[i] = piece{operand: operand{x: t.str(p.literal)}}
		}
	}
	return pieces
}

// isUniform reports whether a word can be one String that is quoted, or not, as the expansion around it is.
func isUniform(word []piece, in setting) bool {
	return in == inValue || !slices.ContainsFunc(word, func(p piece) bool {
		return p.choice != nil || p.kind >= list || p.quoted != in.isQuoted() && p.kind != integer
	})
}

func (t *translator) alternative(condition ast.Expr, word []piece, subject operand, in setting) []piece {
	if isUniform(word, in) && (subject.kind < list || !in.isQuoted()) {
		return []piece{{operand: operand{x: t.choose(condition, t.text(word), t.str(""))}, quoted: in.isQuoted()}}
	}
	var otherwise []piece
	if in.isQuoted() && subject.kind < list {
		otherwise = []piece{{quoted: true}}
	}
	if in.isQuoted() && len(word) == 0 {
		word = []piece{{quoted: true}}
	}
	return []piece{{choice: &choice{condition, word, otherwise}}}
}

func (t *translator) assignedDefault(p *syntax.ParamExp, value ast.Expr) ast.Expr {
	target := p.Param.Value
	switch {
	case !name.IsValid(target) || everyElement(p) != "":
		return t.call("bash.fail", t.str("$"+target+": cannot assign in this way"), t.bool(false))
	case p.Excl:
		return t.call("bash.assign", t.call("bash.var", t.str(target)), value)
	}
	return t.call("bash.assign", t.str(target), value, t.subscript(target, p.Index))
}

// subscript gives an index as an Int. Where the array may be associative, only the shell can tell, so it gives text.
func (t *translator) subscript(array string, index syntax.ArithmExpr) ast.Expr {
	if index == nil {
		return nil
	}
	if s := t.zshSubscript(index); s != nil {
		return t.zshKey(s, t.mayBeAssociation(array))
	}
	if !t.facts.opaque && !t.facts.associative[array] {
		return t.arithmetic(index).x
	}
	key := t.value(t.arithmeticText(index, unquoted))
	if literal, ok := key.x.(*ast.String); ok {
		if n, ok := canonicalInt(literal.Value); ok {
			return t.int(n)
		}
	}
	return key.x
}
