package awk

import (
	"unicode/utf8"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/awkparse"
	"github.com/ish-lang/ish/internal/diag"
)

// A role is what a builtin makes of an argument.
type role uint8

const (
	scalarRole role = iota
	arrayRole
	eitherRole
	regexRole
	separatorRole // as FS is read
)

func roleOf(builtin string, i int) role {
	var roles []role
	switch builtin {
	case "length", "isarray", "typeof":
		roles = []role{eitherRole}
	case "sub", "gsub", "gensub":
		roles = []role{regexRole}
	case "match":
		roles = []role{scalarRole, regexRole, arrayRole}
	case "split":
		roles = []role{scalarRole, arrayRole, separatorRole, arrayRole}
	case "patsplit":
		roles = []role{scalarRole, arrayRole, regexRole, arrayRole}
	case "asort", "asorti":
		roles = []role{arrayRole, arrayRole}
	}
	if i >= len(roles) {
		return scalarRole
	}
	return roles[i]
}

func (t *translator) callOf(call *awkparse.Call) (ast.Expr, kind) {
	if f := t.functions[call.Name]; f != nil {
		return t.userCall(f, call), anyKind
	}
	if call.Name == "sub" || call.Name == "gsub" {
		return t.substitution(call), numberKind
	}
	args := make([]ast.Expr, len(call.Args))
	for i, arg := range call.Args {
		args[i] = t.argument(arg, roleOf(call.Name, i))
	}
	if call.Name == "length" && len(args) == 0 || call.Name == "gensub" && len(args) == 3 {
		args = append(args, t.call("field", t.int(0)))
	}
	switch call.Name {
	case "gensub", "sprintf", "strftime", "substr", "tolower", "toupper", "typeof":
		return t.call(call.Name, args...), anyKind
	}
	return t.call(call.Name, args...), numberKind
}

func (t *translator) argument(arg awkparse.Expr, r role) ast.Expr {
	switch literal, _ := arg.(*awkparse.Regex); {
	case r == arrayRole:
		return t.array(arg)
	case r == separatorRole && literal != nil && utf8.RuneCountInString(literal.Text) == 1:
		return t.str("(" + literal.Text + ")") // one character would stand for itself
	case r == regexRole, r == separatorRole:
		return t.regex(arg)
	}
	return t.value(arg)
}

func (t *translator) userCall(f *function, call *awkparse.Call) ast.Expr {
	if len(call.Args) > len(f.Params) {
		t.fail(call, diag.Parse, "function `%s' called with more arguments than declared", f.Name)
		return t.null()
	}
	if t.function != nil && t.function.params.byName[f.Name] != nil {
		t.fail(call, diag.Parse, "attempt to use parameter `%s' as a function", f.Name)
	}
	result := &ast.Call{Range: t.at, Fn: t.ident(t.spell(f.Name))}
	for i, arg := range call.Args {
		if _, isElement := arg.(*awkparse.Element); isElement && f.params.inOrder[i].isArray() {
			result.Args = append(result.Args, t.array(arg))
		} else {
			result.Args = append(result.Args, t.value(arg))
		}
	}
	return result
}

func (t *translator) substitution(call *awkparse.Call) ast.Expr {
	return t.sequence(func() ast.Expr {
		args := []ast.Expr{t.regex(call.Args[0]), t.value(call.Args[1])}
		switch {
		case len(call.Args) == 2:
		case awkparse.IsPlace(call.Args[2]):
			p := t.place(call.Args[2])
			args = append(args, t.setter(p), p.get())
		default:
			if _, isLiteral := call.Args[2].(*awkparse.String); !isLiteral {
				t.fail(call.Args[2], diag.Parse, "%s third parameter is not a changeable object", call.Name)
			}
			args = append(args, t.setter(place{set: func(x ast.Expr) ast.Expr { return x }}), t.value(call.Args[2]))
		}
		return t.call(call.Name, args...)
	})
}

func (t *translator) getline(e *awkparse.Getline) ast.Expr {
	return t.sequence(func() ast.Expr {
		var set ast.Expr
		if e.Target != nil {
			set = t.setter(t.place(e.Target))
		}
		switch {
		case e.Command != nil:
			return t.call("getline_command", t.value(e.Command), set)
		case e.File != nil:
			return t.call("getline_file", t.value(e.File), set)
		}
		return t.call("getline", set)
	})
}
