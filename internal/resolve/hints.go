package resolve

import (
	"maps"
	"slices"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
)

// maxExplained bounds the work of suggesting names in a file that is full of unknown ones.
const maxExplained = 20

func (r *resolver) unknown(name string, code diag.Code) *diag.Error {
	what := "name"
	if code == diag.UnknownBuiltin {
		what = "function"
	}
	err := diag.New(code, "unknown %s %s", what, name)
	if len(r.Errors) >= maxExplained {
		return err
	}
	if spelling := ourSpelling(name); spelling != "" {
		err.Retryable = true
		return err.WithHint("in ish, write %s", spelling)
	}
	err.Suggest(name, append(r.visibleNames(), r.Library.Names()...))
	switch {
	case r.ended[name]:
		err.WithHint("%s belongs to a block that has ended; declare it before that block with let mut", name)
	case len(err.DidYouMean) > 0:
	case name == strings.ToUpper(name) && len(name) > 1:
		err.WithHint("for an environment variable, write env(%q)", name)
	case code == diag.UnknownBuiltin:
		err.WithHint("help() lists the builtins; to start a program, write `%s …` in backticks", name)
	}
	return err
}

// ourSpelling translates names from the languages that people come from.
func ourSpelling(name string) string {
	switch name {
	case "True", "False":
		return strings.ToLower(name)
	case "nil", "undefined", "NULL", "Null":
		return "null"
	case "echo", "println", "puts", "console":
		return "print(…)"
	case "length", "size":
		return "len(x), or for a row's field ." + name
	case "append":
		return "xs += [item]"
	case "it", "_":
		return ".field or fn(x) => … to read each item"
	case "awk":
		return "lines | map(words), or start the program in backticks"
	case "JSON":
		return "from_json(text) or to_json(value)"
	}
	return ""
}

func (r *resolver) visibleNames() []string {
	var names []string
	for s := r.scope; s != nil; s = s.parent {
		names = slices.AppendSeq(names, maps.Keys(s.names))
	}
	return names
}

// shellLine reports a line such as `ls -la`, which parses as a subtraction.
func (r *resolver) shellLine(e *ast.Binary) bool {
	name, ok := e.X.(*ast.Ident)
	if pipe, piped := e.X.(*ast.Pipe); piped && e.Op == ast.Sub {
		name, ok = pipe.Stage.(*ast.Ident)
		ok = ok && r.isUnknownName(e.Y)
	}
	spacedAsArgument := e.X.Span().End < e.OpRange.Start && e.OpRange.End == e.Y.Span().Start
	if !ok || e.Op != ast.Sub && e.Op != ast.Div && e.Op != ast.Mul || !spacedAsArgument {
		return false
	}
	if b := r.find(name.Name, false); b != nil && b.Kind != BuiltinName {
		return false
	}
	r.fail(e, diag.New(diag.Parse, "%s cannot take arguments without parentheses", name.Name).
		WithHint("to start a program, put the command in backticks; to call a builtin, write %s(…)", name.Name))
	return true
}

func (r *resolver) isUnknownName(expr ast.Expr) bool {
	name, ok := expr.(*ast.Ident)
	return ok && r.find(name.Name, false) == nil
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
