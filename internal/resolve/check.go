package resolve

import (
	"slices"

	"github.com/ish-lang/ish/grammar/ast"
	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/value"
)

// A checker finds what parses and resolves, yet cannot run.
type checker struct {
	*Program
	file  *ast.File
	top   *ast.Block
	loops []string // the labels of the enclosing loops in this function; "" where there is none
}

func check(f *Program, m *Module) {
	c := &checker{Program: f, file: m.File, top: m.Body}
	c.node(m.Body)
}

func (c *checker) fail(at ast.Node, format string, args ...any) *diag.Error {
	err := diag.New(diag.Parse, format, args...).At(c.file.Source, at.Span())
	c.Errors = append(c.Errors, err)
	return err
}

func (c *checker) node(node ast.Node) {
	switch n := node.(type) {
	case *ast.For:
		c.pattern(n.Pattern)
		c.node(n.Items)
		c.loop(n.Label, n.Body)
		return
	case *ast.While:
		c.node(n.Cond)
		c.loop(n.Label, n.Body)
		return
	case *ast.Func:
		c.function(n)
		return
	case *ast.Block:
		c.block(n)
	case *ast.Let:
		c.pattern(n.Pattern)
	case *ast.Arm:
		c.pattern(n.Pattern)
	case *ast.OrPattern:
		c.choices(n)
	case *ast.Branch:
		c.branch(n)
	case *ast.Assign:
		c.assign(n)
	case *ast.Record:
		c.record(n)
	case *ast.Type:
		c.typeNames(n)
	}
	ast.Children(node, c.child)
}

// child also enters the lambdas that leading dots stand for.
func (c *checker) child(node ast.Node) {
	if expr, ok := node.(ast.Expr); ok && c.rowBodies[expr] {
		defer func(outer []string) { c.loops = outer }(c.loops)
		c.loops = nil
	}
	c.node(node)
}

func (c *checker) loop(label *ast.Ident, body *ast.Block) {
	name := ""
	if label != nil {
		name = label.Name
	}
	c.loops = append(c.loops, name)
	c.node(body)
	c.loops = c.loops[:len(c.loops)-1]
}

func (c *checker) function(f *ast.Func) {
	var names []*ast.Ident
	for _, param := range f.Params {
		names = append(names, param.Name)
	}
	c.distinct(names, "there are two parameters named %s")
	outer := c.loops
	c.loops = nil
	ast.Children(f, c.child)
	c.loops = outer
}

func (c *checker) block(block *ast.Block) {
	var functions []*ast.Ident
	for _, stmt := range block.Stmts {
		keyword := ""
		switch stmt := stmt.(type) {
		case *ast.Import:
			keyword = "import"
		case *ast.Let:
			if stmt.Pub {
				keyword = "pub"
			}
		case *ast.FuncDecl:
			if functions = append(functions, stmt.Name); stmt.Pub {
				keyword = "pub"
			}
		}
		if keyword != "" && block != c.top {
			c.fail(stmt, "%s belongs at the top level of a file", keyword)
		}
	}
	c.distinct(functions, "there are two functions named %s in this block")
}

func (c *checker) distinct(names []*ast.Ident, format string) {
	if len(names) < 2 {
		return
	}
	seen := map[string]bool{}
	for _, name := range names {
		if seen[name.Name] && name.Name != "_" {
			c.fail(name, format, name.Name)
		}
		seen[name.Name] = true
	}
}

func (c *checker) pattern(pattern ast.Pattern) {
	c.distinct(PatternNames(pattern), "the pattern binds %s twice")
}

func (c *checker) choices(pattern *ast.OrPattern) {
	namesOf := func(choice ast.Pattern) (names []string) {
		for _, name := range PatternNames(choice) {
			names = append(names, name.Name)
		}
		slices.Sort(names)
		return names
	}
	first := namesOf(pattern.Choices[0])
	for _, choice := range pattern.Choices[1:] {
		if !slices.Equal(first, namesOf(choice)) {
			c.fail(choice, "each side of | must bind the same names")
		}
	}
}

func (c *checker) branch(branch *ast.Branch) {
	keyword := "break"
	if branch.Continue {
		keyword = "continue"
	}
	switch {
	case len(c.loops) == 0:
		c.fail(branch, "%s is outside a loop", keyword).WithHint("to leave a function, a lambda included, write return")
	case branch.Label != nil && !slices.Contains(c.loops, branch.Label.Name):
		name := branch.Label.Name
		c.fail(branch.Label, "no enclosing loop is labelled %s", name).
			Suggest(name, c.loops).WithHint("label one: %s: for x in xs { … }", name)
	}
}

func (c *checker) assign(assign *ast.Assign) {
	root, _ := SplitPlace(assign.Target)
	b := c.Names[root]
	switch {
	case b == nil:
	case b.Kind == ImportedModule, b.scope.imported && b.scope.function.Source != c.file.Source:
		c.fail(root, "%s is imported, and cannot be changed here", root.Name).
			WithHint("make a copy with let mut, or change it through a function of its own file")
	case b.Mutable:
	case b.Function != nil:
		c.fail(root, "%s is a function, and cannot be changed", root.Name).WithHint("use another name, or hide it with let")
	default:
		c.fail(root, "%s is immutable", root.Name).WithHint("declare it with let mut %s", root.Name)
	}
}

func (c *checker) record(record *ast.Record) {
	var keys []*ast.Ident
	for _, entry := range record.Entries {
		if key, ok := entry.Key.(*ast.String); ok && !entry.Computed {
			keys = append(keys, &ast.Ident{Range: key.Range, Name: value.Quote(key.Value)})
		}
	}
	c.distinct(keys, "the Record has the key %s twice")
}

func (c *checker) typeNames(t *ast.Type) {
	for _, name := range t.Names {
		if _, ok := value.KindsNamed(name.Name); !ok {
			c.fail(name, "unknown type %s", name.Name).Suggest(name.Name, value.TypeNames()).
				WithHint("the types are Any, Null, Bool, Int, Float, Number, String, Array, Record and Function")
		}
	}
}
