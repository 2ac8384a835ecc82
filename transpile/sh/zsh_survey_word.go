package sh

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// zshParameter notes the flags that reach variables by a name that is only known at run time.
func (s *surveyor) zshParameter(node *syntax.ParamExp) {
	e := zshExpansion{ZshParam: s.unit.whole.Param(node)}
	if isConditional(e.Op) && !strings.HasSuffix(e.Op, "?") {
		s.data(e.Word)
	}
	switch {
	case e.has("P") && strings.HasSuffix(e.Op, "="):
		s.hide(node, "${(P)name=…} assigns a variable by its computed name")
	case e.has("e"):
		s.hide(node, "${(e)name} may be any code")
	case e.has("P") && e.has("t"), e.Name == "parameters":
		s.everything.raise(pin{shellsOwn, "may be asked for its type", s.offset(node)})
	case e.has("P"):
		s.expose(node, "an indirect expansion")
	case e.count("%") > 1:
		s.expose(node, "a prompt's expansion")
	}
}

var codeQualifier = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\([^|()]*(e[^\w)*?|-]|\+\w)`) })

// zshWord notes the variables that a word reads other than by expansion: in ~name, and in the code of a qualifier.
func (s *surveyor) zshWord(w *syntax.Word) {
	if lit, ok := w.Parts[0].(*syntax.Lit); ok && strings.HasPrefix(lit.Value, "~") {
		prefix, _, _ := strings.Cut(lit.Value, "/")
		s.pinAll(prefix, w, "names a directory", true)
	}
	last, ok := w.Parts[len(w.Parts)-1].(*syntax.Lit)
	if !ok || !strings.HasSuffix(last.Value, ")") {
		return
	}
	written := outline(w.Parts)
	if at := strings.LastIndexByte(written, '('); at > 0 && strings.Contains(written[at:], "[") {
		s.pinAll(written[at:], w, "is used in a qualifier", true)
	}
	if codeQualifier().MatchString(strings.TrimLeft(written, "(")) {
		s.hide(w, "a glob's qualifier may be any code")
	}
}

// findArrays gives the names that the script may make arrays of.
func (u *unit) findArrays() map[string]bool {
	arrays := map[string]bool{}
	noteAll := func(within syntax.Node) {
		contains(within, func(node syntax.Node) bool {
			if w, ok := node.(*syntax.Word); ok {
				for _, name := range namesIn(outline(w.Parts)) {
					arrays[name] = true
				}
			} else if a, ok := node.(*syntax.Assign); ok && a.Name != nil {
				arrays[a.Name.Value] = true
			}
			return false
		})
	}
	visit := func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.Assign:
			if n.Name != nil && (n.Array != nil || n.Index != nil) {
				arrays[n.Name.Value] = true
			}
		case *syntax.DeclClause:
			if slices.ContainsFunc(n.Args, func(a *syntax.Assign) bool { return a.Name == nil && mayMakeArrays(a.Value) }) {
				noteAll(n)
			}
		case *syntax.CallExpr:
			if slices.ContainsFunc(n.Args, mayMakeArrays) {
				noteAll(n)
			}
		case *syntax.ParamExp:
			if z := u.whole.Param(n); strings.HasSuffix(z.Op, "=") && len(z.Flags)+len(z.Subscripts) > 0 {
				arrays[z.Name] = true
			}
		case *syntax.Lit: // arithmetic may assign an element
			for before := range strings.SplitSeq(n.Value[:max(strings.LastIndexByte(n.Value, '['), 0)], "[") {
				if names := namesIn(before); len(names) > 0 {
					arrays[names[len(names)-1]] = true
				}
			}
		}
		return true
	}
	for _, stmt := range u.whole.Stmts {
		syntax.Walk(stmt, visit)
	}
	return arrays
}

// mayMakeArrays reports whether a word of a command is a sign that the command assigns an array by name.
func mayMakeArrays(w *syntax.Word) bool {
	written := outline(w.Parts)
	return strings.IndexAny(written, "-+") == 0 && !strings.HasPrefix(written, "--") && strings.ContainsAny(written, "aATv") ||
		isAmong(" zparseopts zstyle zstat stat zregexparse ", written)
}
