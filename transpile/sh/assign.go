package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/name"
)

// assignments lowers a command that only assigns. Its status is that of its last substitution, or else 0.
func (t *translator) assignments(assigns []*syntax.Assign, live bool) {
	substitutes := slices.ContainsFunc(assigns, func(a *syntax.Assign) bool { return t.substitutes(a) })
	readsStatus := slices.ContainsFunc(assigns, func(a *syntax.Assign) bool { return t.facts.mentionsStatus(a) })
	early := !t.nested && !readsStatus // said first, it does not hide the status of an assignment that is abandoned
	last := assigns[len(assigns)-1]
	certain := slices.ContainsFunc(assigns, t.alwaysSubstitutes)
	checked := substitutes && (t.facts.mayExit() || live && !t.alwaysSubstitutes(last))
	// If no substitution runs, one that an earlier test or header ran must not count.
	if live && !substitutes && early || checked && !certain && !readsStatus {
		t.ok()
	}
	for _, assign := range assigns[:len(assigns)-1] {
		t.assignment(assign, "bash.assign", false)
	}
	if checked && t.trapMaySee(t.variable(last.Name.Value)) { // then the assignment must come first
		t.assignment(last, "bash.assign", false)
		t.do(t.call("bash.checked", t.null()))
	} else {
		t.decisive, _ = solePart(last.Value).(*syntax.CmdSubst)
		t.assignment(last, "bash.assign", checked)
	}
	if live && !substitutes && !early {
		t.ok()
	}
}

// trapMaySee reports whether a trap that runs for the command in progress may read a variable.
func (t *translator) trapMaySee(v *variable) bool {
	trapped := t.facts.firstTrap <= t.at.Start || t.function != nil && t.facts.firstTrap < len(t.source.Text)
	return trapped && (v.mode != lifted || len(v.users) > 0)
}

func (t *translator) alwaysSubstitutes(assign *syntax.Assign) bool {
	var always func(syntax.WordPart) bool
	always = func(part syntax.WordPart) bool {
		quoted, isQuoted := part.(*syntax.DblQuoted)
		_, substitutes := part.(*syntax.CmdSubst)
		return substitutes || isQuoted && slices.ContainsFunc(quoted.Parts, always)
	}
	return assign.Value != nil && slices.ContainsFunc(assign.Value.Parts, always)
}

// assignment lowers name=value. The setter is what assigns it in the shell, and checked concludes the command.
func (t *translator) assignment(assign *syntax.Assign, setter string, checked bool) {
	target := assign.Name.Value
	value := t.assignedValue(assign)
	if checked {
		value.x = t.call("bash.checked", value.x)
	}
	switch v := t.variable(target); {
	case assign.Index != nil, !name.IsValid(target) && t.options.Zsh:
		if assign.Append {
			setter = "bash.append"
		}
		t.do(t.call(setter, t.str(t.byName(target, assign)), value.x, t.subscript(target, assign.Index)))
	case assign.Append:
		t.appendTo(v, value, assign)
	default:
		t.assignTo(v, setter, value)
	}
}

func (t *translator) assignedValue(assign *syntax.Assign) operand {
	if assign.Array != nil {
		return operand{x: t.elements(assign.Array.Elems, assign.Name.Value), kind: list}
	}
	value := t.value(t.assignedPieces(assign.Value))
	if literal, ok := value.x.(*ast.String); ok && !assign.Append {
		if n, ok := canonicalInt(literal.Value); ok {
			return t.number(n)
		}
	}
	if t.options.Zsh && !assign.Append && t.guessesInteger(value.x) {
		return unbounded(value.x)
	}
	if sum, ok := solePart(assign.Value).(*syntax.ArithmExp); ok && t.planning && isStep(assign.Name.Value, sum.X) {
		value.bits = smallBits
	}
	return value
}

// solePart gives what a word consists of, quoted or not, if that is one thing.
func solePart(w *syntax.Word) syntax.WordPart {
	if w == nil || len(w.Parts) != 1 {
		return nil
	}
	if quoted, ok := w.Parts[0].(*syntax.DblQuoted); ok {
		return solePart(&syntax.Word{Parts: quoted.Parts})
	}
	return w.Parts[0]
}

// prefixAssignment lowers an assignment that bash.run makes. Before a command's words, it can only be of a scalar.
func (t *translator) prefixAssignment(assign *syntax.Assign, beforeWords bool) {
	t.byName(assign.Name.Value, assign)
	switch {
	case beforeWords && assign.Array != nil && !t.options.Zsh:
		t.do(t.call("bash.assign", t.str(assign.Name.Value), t.str(t.written(assign.Array))))
	case assign.Index != nil && beforeWords, strings.Contains(assign.Name.Value, "["): // Bash only complains

	default:
		t.assignment(assign, "bash.assign", false)
	}
}

// elements lowers what stands between the parentheses of an array.
func (t *translator) elements(elems []*syntax.ArrayElem, array string) ast.Expr {
	var items []ast.Expr
	var run []word
	flush := func() {
		switch list := t.list(run).(type) {
		case *ast.Array:
			items = append(items, list.Items...)
		default:
			items = append(items, &ast.Spread{Range: t.at, X: list})
		}
		run = nil
	}
	for _, e := range elems {
		if e.Index == nil {
			run = append(run, t.elementWords(e.Value)...)
			continue
		}
		flush()
		t.byName(array, e)
		items = append(items, t.keyedElement(e))
	}
	if len(items) == 0 {
		return t.list(run)
	}
	flush()
	return t.array(items...)
}

// elementWords differs from arguments in that no tilde expands after an =.
func (t *translator) elementWords(w *syntax.Word) []word {
	if w == nil {
		return nil
	}
	if lit, ok := w.Parts[0].(*syntax.Lit); ok && !t.options.Zsh && strings.Contains(lit.Value, "~") && strings.HasPrefix(lit.Value[name.Length(lit.Value):], "=") {
		return []word{{pieces: t.pieces(w.Parts, unquoted)}}
	}
	return t.wordList([]*syntax.Word{w})
}

func (t *translator) keyedElement(e *syntax.ArrayElem) ast.Expr {
	fields := []field{
		{"key", t.text(t.keyPieces(e.Index))},
		{"value", t.text(t.assignedPieces(e.Value))},
	}
	if t.Appends(e) {
		fields = append(fields, field{"append", t.bool(true)})
	}
	return t.record(fields...)
}

// declaration lowers declare, local, export and readonly.
func (t *translator) declaration(c *syntax.DeclClause, redirs []*syntax.Redirect, live bool) {
	if len(redirs) == 0 && t.integerDeclaration(c, live) {
		return
	}
	setter, assigns := t.plainDeclaration(c)
	if setter == "" || len(redirs) > 0 || len(c.Assigns) > 0 {
		for _, assign := range c.Args {
			if assign.Name != nil {
				t.pinVariable(assign.Name.Value, assign, "is given to "+c.Variant.Value)
			}
		}
		t.simple(c.Assigns, t.declarationWords(c.Variant, c.Args), redirs)
		return
	}
	if !t.planning && !slices.ContainsFunc(assigns, func(a *syntax.Assign) bool { return t.variable(a.Name.Value).mode != shellsOwn }) {
		t.simple(nil, t.declarationWords(c.Variant, c.Args), nil)
		return
	}
	options := c.Args[:len(c.Args)-len(assigns)]
	for _, assign := range assigns {
		v := t.variable(assign.Name.Value)
		if t.planning {
			t.planDeclaration(v, setter, assign, options)
		}
		switch {
		case t.options.Zsh && t.startsEmptyArray(v, assign, options):
			t.assignTo(v, setter, operand{x: t.array(), kind: list})
		case t.planning && assign.Naked, assign.Naked && v.mode == lifted:
		case !t.planning && (v.mode == shellsOwn || assign.Naked):
			t.simple(nil, t.declarationWords(c.Variant, append(slices.Clip(options), assign)), nil)
		default:
			t.assignment(assign, setter, false)
		}
	}
	if live {
		t.ok()
	}
}

// plainDeclaration gives the builtin that does what a declaration does, and its assignments, if it is that simple.
func (t *translator) plainDeclaration(c *syntax.DeclClause) (setter string, assigns []*syntax.Assign) {
	variant, flags := c.Variant.Value, ""
	for assigns = c.Args; len(assigns) > 0 && assigns[0].Name == nil; assigns = assigns[1:] {
		flag, ok := strings.CutPrefix(assigns[0].Value.Lit(), "-")
		if flags += flag; !ok {
			return "", nil
		}
	}
	earlier := map[string]bool{}
	for i, a := range assigns {
		if a.Name == nil || a.Index != nil || a.Append || i > 0 && t.maySeeEarlier(a, earlier, variant) ||
			strings.Contains(flags, "a") && a.Array == nil && (!a.Naked || !t.options.Zsh) {
			return "", nil
		}
		earlier[a.Name.Value] = true
	}
	declares := variant == "declare" || variant == "typeset"
	switch flags = strings.ReplaceAll(flags, "a", ""); {
	case len(assigns) == 0 || t.facts.functions[variant] != nil:
	case t.function != nil && (variant == "local" || declares) && (flags == "" || flags == "r"):
		return "bash.local", assigns
	case variant == "export" && flags == "":
		return "bash.export", assigns
	case variant == "readonly" && flags == "", declares && flags == "r":
		return "bash.readonly", assigns
	case declares && flags == "":
		return "bash.assign", assigns
	}
	return "", nil
}

// maySeeEarlier reports whether an argument of a declaration could tell if those before it had taken effect. In Bash they have not.
func (t *translator) maySeeEarlier(assign *syntax.Assign, earlier map[string]bool, variant string) bool {
	return t.facts.mentionsStatus(assign) || contains(assign, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Lit:
			return earlier[n.Value]
		case *syntax.CallExpr:
			if len(n.Args) > 0 {
				command, isLiteral := literalOf(n.Args[0])
				return !isLiteral || variant == "export" || t.facts.functions[command] != nil
			}
		}
		return false
	})
}

// declarationWords gives a declaration's arguments. Those that look like assignments are not split.
func (t *translator) declarationWords(variant *syntax.Lit, args []*syntax.Assign) []word {
	words := []word{{pieces: []piece{{literal: variant.Value}}}}
	for _, a := range args {
		if a.Name == nil {
			words = append(words, t.wordList([]*syntax.Word{a.Value})...)
			continue
		}
		w := word{pieces: []piece{{literal: a.Name.Value}}}
		if a.Index != nil {
			key := t.value(t.keyPieces(a.Index))
			w.pieces = append(w.pieces, piece{literal: "[", quoted: true}, piece{operand: key, quoted: true}, piece{literal: "]", quoted: true})
		}
		if a.Append {
			w.pieces = append(w.pieces, piece{literal: "+"})
		}
		if !a.Naked {
			w.pieces = append(w.pieces, piece{literal: "="})
		}
		if a.Array != nil {
			w.array = t.elements(a.Array.Elems, a.Name.Value)
		}
		if a.Value != nil && len(t.braces(a.Value)) > 1 {
			for _, value := range t.braces(a.Value) {
				words = append(words, word{pieces: merged(slices.Concat(w.pieces, t.unsplit(t.assignedPieces(value))))})
			}
			continue
		}
		w.pieces = merged(append(w.pieces, t.unsplit(t.assignedPieces(a.Value))...))
		words = append(words, w)
	}
	return words
}

// unsplit keeps pieces from being split or globbed.
func (t *translator) unsplit(pieces []piece) []piece {
	for i, p := range pieces {
		if p.isLiteral() {
			pieces[i] = piece{literal: p.literal, quoted: p.quoted || p.handling != 0 || strings.ContainsAny(p.literal, "*?[(")}
		} else {
			pieces[i] = piece{operand: t.joined(p), quoted: true}
		}
	}
	return pieces
}
