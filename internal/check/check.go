// Package check finds mistakes in a program without running it, and infers its types.
//
// It walks the program twice. The first walk assumes nothing about a variable that is
// assigned or a function that it has yet to meet, and gathers what they can be. The
// second starts from that, and reports. Both give upper bounds, so no fixed point is
// needed and the time is linear.
package check

import (
	"cmp"
	"strings"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/builtin"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/resolve"
)

// A Result is what is known of a program.
type Result struct {
	Findings []*Finding // of all its files, sorted

	exprs    map[ast.Expr]*Type
	bindings map[*resolve.Binding]*variable
}

// Program checks a program, which may have errors. They are among the findings.
func Program(program *resolve.Program) *Result {
	c := &checker{
		Program:  program,
		Result:   &Result{bindings: make(map[*resolve.Binding]*variable, len(program.Names)/3)},
		declared: map[*builtin.Type]*Type{},
		asked:    map[string]bool{},
	}
	c.walk()
	c.settle()
	c.reporting, c.exprs = true, make(map[ast.Expr]*Type, c.expressions)
	c.walk()
	c.addResolverErrors()
	c.Findings = Sort(c.Findings)
	return c.Result
}

// TypeOf gives the type of an expression, which is Any where nothing is known.
// That of an [*ast.Row] is the row of its stage.
func (r *Result) TypeOf(expr ast.Expr) *Type {
	return cmp.Or(literalType(expr), r.exprs[expr], anything)
}

// TypeOfBinding gives the type of all that a name ever stands for.
func (r *Result) TypeOfBinding(b *resolve.Binding) *Type {
	if v := r.bindings[b]; v != nil {
		return v.current
	}
	return anything
}

type checker struct {
	*resolve.Program
	*Result
	reporting   bool // this is the second walk
	expressions int  // how many have been walked

	declared map[*builtin.Type]*Type // of the types in signatures that have no variables
	asked    map[string]bool         // fields whose presence the program tests

	module    *resolve.Module
	statement ast.Stmt     // the innermost
	scope     names        // the variables in scope
	locals    []*ast.Ident // the module's declarations that something should read
	frame     *frame
	reachable bool
	guard     guard
	effects   int // counts what may be worth doing for more than its value
	breaks    int
}

// A guard is what stands between a failure and the end of the program.
type guard uint8

const (
	unguarded guard = iota
	caught          // a catch block may get it
	expected        // the code is there to see whether it fails
)

// A use is what becomes of a value.
type use uint8

const (
	used      use = iota
	returned      // to a caller that may not want it
	discarded     // by a statement
)

func (c *checker) walk() {
	for _, m := range c.Modules {
		c.module, c.frame, c.reachable, c.locals = m, &frame{result: never}, true, nil
		c.block(m.Body, returned)
		if c.reporting {
			c.unusedVariables()
			c.unusedImports()
		}
	}
}

// addResolverErrors leaves out only the unknown names that an import would have brought, had it loaded.
func (c *checker) addResolverErrors() {
	type lostName struct {
		source *diag.Source
		name   string // empty for any
	}
	lost := map[lostName]bool{}
	for _, m := range c.Modules {
		for _, stmt := range m.File.Body.Stmts {
			if stmt, ok := stmt.(*ast.Import); ok && c.Imported[stmt] == nil {
				for _, name := range importedNames(stmt) {
					lost[lostName{m.File.Source, name}] = true
				}
			}
		}
	}
	for _, err := range c.Errors {
		unknown := err.Code == diag.UnknownName || err.Code == diag.UnknownBuiltin
		if !unknown || !lost[lostName{err.Source, ""}] && !lost[lostName{err.Source, excerpt(err.Source, err.Range)}] {
			c.Findings = append(c.Findings, &Finding{Error: err, Severity: Error, Fixes: respellings(err)})
		}
	}
}

// importedNames gives one empty name for an import of all that a file has.
func importedNames(stmt *ast.Import) (names []string) {
	switch {
	case stmt.Alias != nil:
		return []string{stmt.Alias.Name}
	case stmt.Names == nil:
		return []string{""}
	}
	for _, name := range stmt.Names {
		names = append(names, cmp.Or(name.Alias, name.Name).Name)
	}
	return names
}

// fail reports an error that is raised whenever the code at a node is reached.
func (c *checker) fail(at ast.Node, err *diag.Error) {
	switch {
	case !c.reachable, c.guard == expected && len(err.DidYouMean) == 0:
	case c.guard == unguarded:
		c.report(at, err, Error)
	default:
		c.report(at, err, Warning)
	}
}

func (c *checker) warn(at ast.Node, code diag.Code, format string, args ...any) *Finding {
	return c.report(at, diag.New(code, format, args...), Warning)
}

func (c *checker) report(at ast.Node, err *diag.Error, severity Severity) *Finding {
	finding := &Finding{Error: err.At(c.module.File.Source, at.Span()), Severity: severity}
	// In a dialect, a $ is for the shell, and dead code and a command at the end of a function are the original's.
	inherited := c.module.Dialect != nil && (err.Code == Unreachable || err.Code == NotInterpolated || err.Code == NullCommand)
	// In a dialect with a rewrite, a pure call may change an object, and a variable may be the translation's own.
	inherited = inherited || c.module.Dialect != nil && c.module.Dialect.Rewrite != nil && (err.Code == Discarded || err.Code == Unused)
	if c.reporting && !inherited {
		finding.Fixes = respellings(err)
		c.Findings = append(c.Findings, finding)
	}
	return finding
}

// respellings makes a fix of each suggestion, where the error is at just the misspelt name.
func respellings(err *diag.Error) (fixes []Fix) {
	at := err.Range
	text := excerpt(err.Source, at)
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		at.Start, at.End = at.Start+1, at.End-1
		text = excerpt(err.Source, at)
	}
	if text == "" || nameLength(text) != len(text) {
		return nil
	}
	for _, name := range err.DidYouMean {
		if first, _, _ := strings.Cut(name, "."); first != "" && nameLength(first) == len(first) {
			fixes = append(fixes, Fix{"Change to " + name, []Edit{{at, name}}})
		}
	}
	return fixes
}

func (c *checker) text(node ast.Node) string { return excerpt(c.module.File.Source, node.Span()) }

// excerpt is empty for a node that a program built, which has no place in the source.
func excerpt(source *diag.Source, at diag.Range) string {
	if source == nil || at.Start < 0 || at.Start > at.End || at.End > len(source.Text) {
		return ""
	}
	return source.Text[at.Start:at.End]
}
