package sh

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/shell/name"
	"github.com/ish-lang/ish/transpile/internal/shparse"
)

// The variables that Zsh, or a builtin that is not told their names, reads or sets.
const (
	zshAssociations = " aliases galiases saliases builtins commands functions functions_source nameddirs options parameters modules" +
		" dis_aliases dis_builtins dis_functions jobstates jobtexts" +
		" userdirs usergroups jobdirs mapfile sysparams terminfo termcap langinfo widgets" +
		" color colour fg fg_bold fg_no_bold bg bg_bold bg_no_bold "
	zshArrays = " argv path fpath cdpath manpath mailpath module_path fignore psvar watch pipestatus dirstack signals reswords errnos epochtime" +
		" funcstack functrace funcfiletrace funcsourcetrace zsh_eval_context match mbegin mend reply BASH_REMATCH "
	zshScalars = " ARGC status MATCH MBEGIN MEND FPATH MANPATH MAILPATH MODULE_PATH FIGNORE PSVAR NULLCMD READNULLCMD TMPPREFIX TIMEFMT" +
		" TRY_BLOCK_ERROR TRY_BLOCK_INTERRUPT ERRNO GID EGID HOST USERNAME COLUMNS LINES SHLVL HISTSIZE SAVEHIST PROMPT PROMPT2 PROMPT3 PROMPT4 reset_color bold_color "
)

func isAmong(names, name string) bool { return strings.Contains(names, " "+name+" ") }

func isZshVariable(name string) bool {
	return isAmong(zshAssociations+zshArrays+zshScalars, name) || strings.HasPrefix(name, "ZSH_") || strings.HasSuffix(name, "_functions")
}

func (t *translator) mayBeAssociation(name string) bool {
	return t.facts.opaque || t.facts.associative[name] || isAmong(zshAssociations, name)
}

// isScalar reports whether a parameter cannot be an array.
func (t *translator) isScalar(parameter string) bool {
	if !name.IsValid(parameter) {
		return parameter != "@" && parameter != "*"
	}
	if t.arrays == nil {
		t.arrays = t.findArrays()
	}
	return !t.mayBeAssociation(parameter) && !t.arrays[parameter] && !isAmong(zshArrays, parameter)
}

// zshKey lowers a subscript. Only the shell can tell whether that of an association is arithmetic, so then it is text.
func (t *translator) zshKey(s *shparse.ZshSubscript, mayBeKey bool) ast.Expr {
	if s.To == nil && s.From.Flags == nil {
		return t.bound(s.From, mayBeKey)
	}
	fields := t.boundFields(s.From, mayBeKey)
	switch {
	case s.To == nil:
	case s.To.Flags == nil:
		fields = append(fields, field{"to", t.bound(*s.To, mayBeKey)})
	default:
		fields = append(fields, field{"to", t.record(t.boundFields(*s.To, mayBeKey)...)})
	}
	return t.record(fields...)
}

func (t *translator) boundFields(index shparse.ZshIndex, mayBeKey bool) []field {
	var letters string
	var more []field
	for _, f := range index.Flags {
		switch f.Name {
		case "n":
			more = append(more, field{"nth", t.wholeNumber(f.Number).x})
		case "b":
			more = append(more, field{"begin", t.wholeNumber(f.Number).x})
		case "s":
			more = append(more, field{"separator", t.flagText(f.Args[0], strings.Contains(letters, "p"))})
		default:
			letters += f.Name
		}
	}
	fields := []field{{"at", t.bound(index, mayBeKey)}}
	if letters != "" {
		fields = append(fields, field{"flags", t.str(letters)})
	}
	return append(fields, more...)
}

func (t *translator) bound(index shparse.ZshIndex, mayBeKey bool) ast.Expr {
	if !mayBeKey && !index.Has("rRiIkK") {
		return t.wholeNumber(index.Word).x
	}
	pieces := t.subscriptPieces(index.Word)
	if index.Has("rRiI") && !index.Has("e") {
		for i, p := range pieces { // here the value of a parameter is a pattern
			pieces[i].quoted = p.quoted && p.isLiteral()
		}
		return t.patternOf(pieces)
	}
	written, isConstant := constant(pieces)
	if n, ok := canonicalInt(written); ok && isConstant {
		return t.int(n)
	}
	for _, p := range pieces {
		for _, name := range namesIn(p.literal) {
			t.spelt(name, index.Word)
		}
	}
	return t.value(pieces).x
}

// subscriptPieces lowers a key or a pattern in brackets, where parameters expand as they do in double quotes.
func (t *translator) subscriptPieces(w *syntax.Word) (pieces []piece) {
	for _, part := range w.Parts {
		in := unquoted
		if _, isParameter := part.(*syntax.ParamExp); isParameter {
			in = inQuotedBraces
		}
		pieces = append(pieces, t.zshPieces([]syntax.WordPart{part}, site{in, true})...)
	}
	return merged(pieces)
}

// keyPieces gives the subscript of an argument of a declaration, as text.
func (t *translator) keyPieces(index syntax.ArithmExpr) []piece {
	if !t.options.Zsh {
		return t.arithmeticText(index, unquoted)
	}
	w := index.(*syntax.Word)
	if s := t.zshSubscript(index); s != nil {
		w = s.Key
	}
	pieces := t.subscriptPieces(w)
	for _, p := range pieces {
		for _, name := range namesIn(p.literal) {
			t.spelt(name, w)
		}
	}
	return pieces
}

// zshSubscript gives the parts of the subscript of an assignment in Zsh, or else nil.
func (t *translator) zshSubscript(index syntax.ArithmExpr) *shparse.ZshSubscript {
	if !t.options.Zsh {
		return nil
	}
	return t.Subscript(index)
}

// startsEmptyArray reports whether a declaration with no value is as good as name=(). One that finds its variable
// declared already keeps the value and may print it, which is left to the shell.
func (t *translator) startsEmptyArray(v *variable, assign *syntax.Assign, options []*syntax.Assign) bool {
	at := t.span(assign).Start
	if t.planning && v.declaredAt == 0 && v.writes == 0 && len(t.loops) == 0 && !t.loopBeyond && (v.owner != nil || t.function == nil) {
		v.declaredAt = at
	}
	if !assign.Naked {
		return false
	}
	if v.declaredAt != at && t.planning {
		v.raise(pin{shellsOwn, "may be declared twice", at})
	}
	isArray := slices.ContainsFunc(options, func(a *syntax.Assign) bool { return strings.Contains(a.Value.Lit(), "a") })
	return isArray && (t.planning || v.mode != shellsOwn)
}

// renamed has another member read a variable. The node stays the same, since planning knows it as an occurrence.
func (t *translator) renamed(read ast.Expr, member string) ast.Expr {
	read.(*ast.Call).Fn = t.call(member).Fn
	return read
}
