package pwsh

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/transpile/internal/psparse"
)

// A gap is something that the script asks for, and that is not supported.
type gap struct {
	err      *diag.Error
	function string
	copes    bool // it may never be reached, even if its function is
}

// A gravity says when a gap keeps a script from starting.
type gravity uint8

const (
	fatal                  gravity = iota // always, as there is no translation
	ifReached                             // if the script is sure to get there
	unlessDefinedElsewhere                // the same, unless other code may supply the name
	never                                 // as it is an error that the script may catch, in PowerShell too
)

func unsupported(what string) *diag.Error {
	return diag.New(diag.Unimplemented, "%s is not supported", what)
}

// lack notes a gap. A nil err is none.
func (t *translator) lack(at psparse.Node, err error, g gravity) {
	if err == nil {
		return
	}
	found := gap{err: diag.New(diag.Unimplemented, "%s", diag.From(err).Message).At(t.source, at.Range())}
	if found.err.Hint = diag.From(err).Hint; g != fatal {
		found.function = t.function
		found.copes = g == never || t.guarded || t.probesAt < at.Range().Start || g == unlessDefinedElsewhere && t.opaque.text != ""
	}
	t.gaps = append(t.gaps, found)
}

// refuse gives code that fails when it is reached, for what has no translation.
func (t *translator) refuse(at psparse.Node, what, hint string) ast.Expr {
	err := unsupported(what)
	err.Hint = hint
	t.lack(at, err, ifReached)
	return t.call("unsupported", t.str(what))
}

// verdict gives the first gap that the script is sure to meet, or else all of them as warnings.
func (t *translator) verdict() (warnings []*diag.Error, err *diag.Error) {
	reached := map[string]bool{"": true}
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		for _, callee := range t.sureCalls[queue[0]] {
			if !reached[callee] {
				reached[callee], queue = true, append(queue, callee)
			}
		}
	}
	slices.SortStableFunc(t.gaps, func(a, b gap) int { return cmp.Compare(a.err.Range.Start, b.err.Range.Start) })
	seen := map[string]bool{}
	for _, g := range t.gaps {
		if !g.copes && reached[g.function] {
			return nil, g.err
		}
		if !seen[g.err.Message] {
			seen[g.err.Message], warnings = true, append(warnings, g.err)
		}
	}
	return warnings, nil
}

// typeName gives the name by which the run time will find a type, and checks that it will.
func (t *translator) typeName(n *psparse.TypeName) string {
	name := t.qualify(n.Name)
	checked := mapTypeWords(name, func(word string) string {
		if t.types[fold(word)] {
			return "object"
		}
		return word
	})
	if t.Catalog.CheckType(checked) != nil && (!t.usesModule || strings.Contains(n.Name, ".")) { // a module's class has a plain name
		t.lack(n, unsupported("the type ["+n.Name+"]").WithHint("check its name; docs/pwsh-support.md lists the types"), unlessDefinedElsewhere)
	}
	return name
}

// qualify adds the namespaces that `using namespace` lets a name leave out.
func (t *translator) qualify(name string) string {
	if len(t.namespaces) == 0 {
		return name
	}
	exists := func(word string) bool {
		return t.Catalog.CheckType(word) == nil || t.Catalog.CheckType(word+"[object]") == nil || t.Catalog.CheckType(word+"[object,object]") == nil
	}
	return mapTypeWords(name, func(word string) string {
		if t.types[fold(word)] {
			return word
		}
		for _, namespace := range t.namespaces {
			if exists(namespace + "." + word) {
				return namespace + "." + word
			}
		}
		return word
	})
}

func (t *translator) mentionsOwnType(name string) bool {
	return slices.ContainsFunc(typeWords(fold(name)), func(word string) bool { return t.types[word] })
}

func separatesTypes(r rune) bool { return r == '[' || r == ']' || r == ',' || r == ' ' }

// typeWords gives the names in one such as "List[int]".
func typeWords(name string) []string { return strings.FieldsFunc(name, separatesTypes) }

func mapTypeWords(name string, f func(string) string) string {
	var result strings.Builder
	for _, word := range typeWords(name) {
		before, after, _ := strings.Cut(name, word)
		result.WriteString(before + f(word))
		name = after
	}
	return result.String() + name
}

func (t *translator) using(u *psparse.Using) {
	defer t.enter(u)()
	t.remarksBefore(u.Start)
	name, isText := constantText(u.Name)
	switch {
	case u.Kind == "namespace":
		t.namespaces = append(t.namespaces, name)
	case u.Kind == "module" && isText:
		t.importModule(name, strings.ContainsAny(name, `/\`) && !strings.HasPrefix(name, "/"))
	default:
		t.lack(u, unsupported("this form of `using "+u.Kind+"`"), fatal)
	}
}

func (t *translator) importModule(name string, isRelative bool) {
	var path ast.Expr = t.str(name)
	if isRelative {
		path = t.template(ast.TemplatePart{Range: t.at, X: t.call("var", t.str("PSScriptRoot"))}, ast.TemplatePart{Range: t.at, Text: "/" + name})
	}
	t.do(t.pipe(t.call("import_module", path, t.record(field{"ErrorAction", t.str("Stop")})), t.call("write")))
}

// requires checks a #Requires line against PowerShell 7 on Linux, where -RunAsAdministrator asks for nothing.
func (t *translator) requires(c *psparse.Command) {
	defer t.enter(c)()
	const major = 7
	option := ""
	for _, arg := range c.Args {
		if p, ok := arg.(*psparse.Parameter); ok {
			option = fold(p.Name)
			continue
		}
		written := strings.Trim(t.source.Text[arg.Range().Start:arg.Range().End], `'"`)
		first, _, _ := strings.Cut(written, ".")
		switch version, _ := strconv.Atoi(first); {
		case abbreviates(option, "version") && version <= major, abbreviates(option, "psedition") && fold(written) == "core":
		case abbreviates(option, "modules"):
			psparse.Walk(arg, t.requireModule)
		default:
			t.lack(arg, unsupported("the requirement -"+option+" "+written), fatal)
		}
	}
}

func (t *translator) requireModule(n psparse.Node) bool {
	switch n := n.(type) {
	case *psparse.String:
		t.importModule(n.Value, false)
	case *psparse.Hash:
		for _, e := range n.Entries {
			if key, _ := constantText(e.Key); fold(key) == "modulename" {
				t.requireModule(e.Value)
			}
		}
		return false
	}
	return true
}
