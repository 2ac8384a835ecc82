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
	// A slip for one of the script's own names is likelier than a habit from elsewhere.
	if err.Suggest(name, r.visibleNames()); len(err.DidYouMean) == 0 || code == diag.UnknownBuiltin {
		err = err.SuggestBuiltin(name, append(r.visibleNames(), r.Library.Names()...))
	}
	switch {
	case r.ended[name]:
		err.WithHint("%s belongs to a block that has ended; declare it before that block with let mut", name)
	case len(err.DidYouMean) > 0, err.Hint != "":
	case name == strings.ToUpper(name) && len(name) > 1:
		err.WithHint("for an environment variable, write env(%q)", name)
	case code == diag.UnknownBuiltin:
		err.WithHint("help() lists the builtins; to start a program, write `%s …` in backticks", name)
	}
	return err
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

// hyphenated reports a stage such as `| sort-by("size")`, which parses as a subtraction.
func (r *resolver) hyphenated(e *ast.Binary) bool {
	left, right := e.X, e.Y
	if pipe, ok := left.(*ast.Pipe); ok {
		left = pipe.Stage
	}
	if call, ok := right.(*ast.Call); ok {
		right = call.Fn
	}
	first, isName := left.(*ast.Ident)
	if !isName || e.Op != ast.Sub || !r.isUnknownName(right) || first.End+1 != right.Span().Start {
		return false
	}
	name := first.Name + "_" + right.(*ast.Ident).Name
	if r.find(name, true) == nil {
		return false
	}
	err := diag.New(diag.Parse, "a name cannot hold a -")
	err.DidYouMean = []string{name}
	r.fail(e, err)
	return true
}

// comparesNone reports `x == None`, which would compare x with the function None and never be true.
func (r *resolver) comparesNone(e *ast.Binary) bool {
	name, ok := e.Y.(*ast.Ident)
	if !ok || name.Name != "None" || e.Op != ast.Eq && e.Op != ast.Ne || r.find(name.Name, false).Kind != BuiltinName {
		return false
	}
	r.fail(name, diag.New(diag.Parse, "None is a function, and equals no data").WithHint("in ish, write null"))
	return true
}

func (r *resolver) isUnknownName(expr ast.Expr) bool {
	name, ok := expr.(*ast.Ident)
	return ok && r.find(name.Name, false) == nil
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
